import { expect } from 'vitest'
import { forEachKernel } from '../support/kernels.js'
import { GUIDE, itemised, notes, refused } from '../support/notes.js'
import { after, faults } from '../support/proxy.js'

/** Each write, as [endpoint, mode, what it names, the rest of the request]. */
const WRITES = [
  ['block/updateBlock', 'edit', 'Use apt.', () => ({ text: 'Use **apt**.' })],
  ['block/appendBlock', 'append', 'doc', () => ({ text: 'More.' })],
  ['block/insertBlock', 'append', '## Linux', () => ({ text: 'More.' })],
  ['block/deleteBlock', 'delete', 'Use apt.', () => ({})],
  ['block/moveBlock', 'move', 'Use apt.', (ids) => ({ to: ids['# Usage'] })],
  ['filetree/moveDocsByID', 'move', 'doc', (ids) => ({ to: ids.other })],
  ['filetree/removeDocByID', 'delete', 'doc', () => ({})],
  ['filetree/createDoc', 'create', '', () => ({ title: 'Fresh', text: 'New.' })],
] as const

forEachKernel(({ test, start, startOwn }) => {
  for (const [endpoint, mode, target, rest] of WRITES) {
    const setUp = async (fault) => {
      const user = await notes(await start())
      const { doc, ids } = await user.note()
      Object.assign(ids, { doc, other: await user.create('/Other') })
      user.proxy.on(endpoint, fault)
      const pending =
        mode === 'create'
          ? user.documents.change({ mode, ...rest() })
          : user.change(mode, ids[target], rest(ids))
      return { ...user, doc, pending }
    }

    test(`${endpoint}: a lost reply is looked up, and the write is not repeated`, async () => {
      const { pending, proxy } = await setUp(faults.dropAfter)
      expect((await pending).blocks).not.toEqual([])
      expect(proxy.count(endpoint)).toBe(1)
    })

    for (const [what, fault] of [
      ['trap 3: success for nothing done', faults.swallow],
      ['a lost request', faults.dropBefore],
    ]) {
      test(`${endpoint}: ${what} is not reported as a change`, async () => {
        const { pending, proxy, texts, doc } = await setUp(fault)
        await refused(pending, 'UNVERIFIED')
        expect(proxy.count(endpoint)).toBe(1)
        expect((await texts(doc)).join('\n\n')).toBe(GUIDE)
      })
    }
  }

  test('a write that hangs, or is answered with no JSON, is looked up', async () => {
    const { note, change, proxy, texts } = await notes(await start(), { timeoutSeconds: 3 })
    const { doc } = await note('One.')
    proxy.once('block/appendBlock', faults.hangAfter)
    await change('append', doc, { text: 'Two.' })
    proxy.once('block/appendBlock', (forward) => forward().then(faults.notJson))
    await change('append', doc, { text: 'Three.' })
    expect(await texts(doc)).toEqual(['One.', 'Two.', 'Three.'])
  })

  test('a delete that the kernel refuses keeps its own error', async () => {
    const { note, change, proxy } = await notes(await start())
    const { ids } = await note()
    proxy.once('block/deleteBlock', faults.unauthorized)
    await refused(change('delete', ids['Run it.']), 'UNAUTHORIZED')
  })

  test('text that the kernel stored only in part is not reported as landed', async () => {
    const { note, change, proxy, kernel } = await notes(await start())
    const { doc } = await note()
    proxy.once('block/appendBlock', async (_, { body }) => {
      await kernel.data('block/appendBlock', { ...body, data: 'First.' })
      return faults.swallow()
    })
    await refused(change('append', doc, { text: 'First.\n\nSecond.' }), 'UNVERIFIED')
  })

  test('a section that is replaced in part keeps its old text, and the error says how far it got', async () => {
    const { note, change, proxy, texts } = await notes(await start())
    const { doc, ids } = await note()
    proxy.on('block/deleteBlock', faults.dropBefore, { skip: 1 })
    const { details } = await refused(
      change('replace-section', ids['## Linux'], { text: 'Use nix.' }),
      'UNVERIFIED',
    )
    expect(itemised(details)).toEqual(['added Use nix.', 'removed Use apt.'])
    expect((await texts(doc)).slice(2, 5)).toEqual(['## Linux', 'Then reboot.', 'Use nix.'])
  })

  test('a kernel that dies in mid-write gives UNVERIFIED, with the text of all that may be gone', async () => {
    const kernel = await startOwn()
    const { note, change, proxy } = await notes(kernel)
    const { ids } = await note()
    proxy.once(
      'block/deleteBlock',
      after(() => kernel.stop()),
    )
    const { details } = await refused(
      change('replace-section', ids['## Linux'], { text: 'Use nix.' }),
      'UNVERIFIED',
    )
    expect(itemised(details)).toEqual(['added Use nix.'])
    expect(details.unknown.map(({ text }) => text)).toEqual(['Use apt.', 'Then reboot.'])
  }, 150_000)
})
