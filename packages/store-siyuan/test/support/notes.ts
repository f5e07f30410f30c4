import { expect, onTestFinished } from 'vitest'
import { createSiyuanStore } from '../../src/index.js'
import type { Kernel } from './kernels.js'
import { startProxy } from './proxy.js'
import { skipHttp, skipSnapshotWaits } from './shortcuts.js'

export const GUIDE = '# Setup\n\nInstall it.\n\n## Linux\n\nUse apt.\n\nThen reboot.\n\n# Usage\n\nRun it.'

/** A new notebook, a store on it behind a proxy, and what its user can do in SiYuan meanwhile. */
export async function notes(kernel: Kernel, { realTime = false, ...options } = {}) {
  if (!realTime) skipSnapshotWaits(kernel)
  const notebook = await kernel.newNotebook()
  const proxy = await startProxy(kernel)
  skipHttp(proxy)
  const open = (more = {}) => {
    const store = createSiyuanStore({
      url: proxy.url,
      token: kernel.token,
      notebook,
      author: 'ann',
      ...options,
      ...more,
    })
    onTestFinished(() => store.close())
    return store
  }
  const store = open()
  const documents = store.documents as NonNullable<typeof store.documents>
  const children = (id) => kernel.data('block/getChildBlocks', { id })
  const texts = async (id) => (await children(id)).map(({ markdown = '' }) => markdown)
  const create = (path, markdown = GUIDE, box = notebook) =>
    kernel.data('filetree/createDocWithMd', { notebook: box, path, markdown })
  return {
    kernel,
    notebook,
    proxy,
    open,
    store,
    documents,
    children,
    texts,
    create,
    /** A document, and the id of each of its top-level blocks by its text. */
    async note(markdown = GUIDE, path = '/Guide') {
      const doc = await create(path, markdown)
      return { doc, ids: Object.fromEntries((await children(doc)).map(({ id, markdown }) => [markdown, id])) }
    },
    /** Reads the id, and changes it at the revision read. */
    change: async (mode, id, rest = {}) =>
      documents.change({ mode, id, revision: (await documents.read({ id })).revision, ...rest }),
    retype: (id, data) => kernel.data('block/updateBlock', { id, dataType: 'markdown', data }),
    typeAfter: (previousID, data) =>
      kernel.data('block/insertBlock', { previousID, dataType: 'markdown', data }),
    attributes: (id) => kernel.data('attr/getBlockAttrs', { id }),
    mark: (id, attrs) => kernel.data('attr/setBlockAttrs', { id, attrs }),
  }
}

/** The error that the call rejects with, which must have this code. */
export async function refused(pending: Promise<unknown>, code: string) {
  const error = await pending.then(
    (result) => expect.fail(`Expected ${code}, got ${JSON.stringify(result)}`),
    (error) => error,
  )
  expect(error.code, error.message).toBe(code)
  return error
}

export const itemised = ({ blocks }) => blocks.map(({ change, text }) => `${change} ${text}`)
