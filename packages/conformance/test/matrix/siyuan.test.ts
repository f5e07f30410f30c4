import { createSiyuanStore } from '@mootbook/store-siyuan'
import { forEachKernel } from '../../../store-siyuan/test/support/kernels.js'
import { testEveryAdapter } from './matrix.js'

forEachKernel(({ start }) =>
  testEveryAdapter('siyuan', async () => {
    const { url, token, newNotebook } = await start()
    const settings = { url, token, notebook: await newNotebook() }
    return { settings, direct: createSiyuanStore({ ...settings, author: 'dan' }) }
  }),
)
