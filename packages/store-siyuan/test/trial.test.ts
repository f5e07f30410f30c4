import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { failure, openNotebook } from './notebook.js'
import { forEachKernel } from './support/kernels.js'
import { faults, reportVersion, rewrite } from './support/proxy.js'

const isTrial = ({ endpoint, body }) => endpoint === 'filetree/createDoc' && body.title === 'Mootbook trial'

forEachKernel(({ start, test }) => {
  /** A notebook with one note, on a kernel that claims a version which nobody has met. */
  async function open() {
    // An earlier test's proxy may have had the same port.
    rmSync(join(process.env.XDG_CACHE_HOME, 'mootbook/siyuan'), { recursive: true, force: true })
    const notebook = await openNotebook(await start())
    await notebook.note('/Seals', 'Walrus')
    const upgrade = (version) => {
      notebook.proxy.reset()
      notebook.proxy.on('system/version', reportVersion(version))
    }
    upgrade('9.0.0')
    const titles = async () =>
      (await notebook.rows('content', "type = 'd' AND id <> box ORDER BY 1")).map(({ content }) => content)
    return { ...notebook, upgrade, titles }
  }

  test('a new version is read without a trial, and written to after one that leaves nothing behind', async () => {
    const { store, open: another, write, found, proxy, upgrade, titles, warnings } = await open()
    expect([(await found('walrus')).length, (await store.probe()).state]).toEqual([1, 'ready'])
    expect(proxy.count(/create|insert|update|set/i)).toBe(0)

    await write('Gecko')
    await another().write({ topics: ['a'], text: 'Newt' })
    expect([proxy.count(isTrial), warnings]).toEqual([1, []])
    expect(await titles()).toEqual(['Gecko', 'Mootbook', 'Newt', 'Seals'])

    upgrade('9.0.1')
    await store.documents.change({ mode: 'create', title: 'Plan' })
    expect(proxy.count(isTrial)).toBe(1)
  })

  const deletesNeighbour = (kernel) => async (forward, request) => {
    const [{ id }] = await kernel.data('block/getChildBlocks', { id: request.body.id })
    await kernel.data('block/deleteBlock', { id })
    return forward()
  }
  const cutsRows = rewrite((reply) => void reply.data.splice(64))
  for (const [step, match, fault] of [
    ['a write reads back', 'block/updateBlock', () => faults.swallow],
    ['attributes survive', 'attr/setBlockAttrs', () => faults.swallow],
    ['deleting a block spares its neighbours', 'block/deleteBlock', deletesNeighbour],
    ['SQL pages', 'query/sql', () => cutsRows],
  ]) {
    test(`a kernel that fails "${step}" stays read-only, until a reindex`, async () => {
      const { kernel, store, open: another, write, found, proxy, upgrade, titles } = await open()
      proxy.on(match, fault(kernel), { times: match === 'block/deleteBlock' ? 1 : Infinity })
      const refusal = { code: 'UNSUPPORTED', message: expect.stringMatching(`9.0.0.*${step}`) }
      expect(await failure(write('Gecko'))).toMatchObject(refusal)
      expect([await titles(), (await found('walrus')).length]).toEqual([['Seals'], 1])

      upgrade('9.0.0')
      expect(await failure(another().documents.change({ mode: 'create', title: 'Plan' }))).toMatchObject(
        refusal,
      )
      expect(await another().probe()).toEqual({ state: 'problem', message: refusal.message })
      expect(proxy.count(isTrial)).toBe(0)
      await store.reindex()
      expect((await write('Gecko')).text).toBe('Gecko')
    })
  }

  test('a scratch document that cannot be removed fails the trial, and is no entry', async () => {
    const { store, write, proxy } = await open()
    proxy.on('filetree/removeDocByID', faults.swallow)
    expect((await failure(write('Gecko'))).message).toMatch('a document can be removed')
    expect((await store.list()).entries).toHaveLength(1)
  })

  test('a trial that loses its connection gives no verdict', async () => {
    const { write, proxy, titles } = await open()
    proxy.once('block/deleteBlock', faults.dropBefore)
    expect(await failure(write('Gecko'))).toMatchObject({
      code: 'UNREACHABLE',
      message: expect.stringContaining('Nothing was stored'),
    })
    expect(await titles()).toEqual(['Seals'])
    expect((await write('Gecko')).text).toBe('Gecko')
  })
})
