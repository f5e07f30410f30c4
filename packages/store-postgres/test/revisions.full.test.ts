import { expect, test } from 'vitest'
import { forEachServer, newKb, open } from './support/servers.js'

forEachServer(({ url }) => {
  test('revisions gives what has changed, and everything for a cursor from elsewhere', async () => {
    const [store, other] = [open(newKb(await url())), open(newKb(await url()))]
    const write = async (to, text) => (await to.write({ topics: ['notes'], text })).entry.key
    const [kept, edited, removed] = [
      await write(store, 'One.'),
      await write(store, 'Two.'),
      await write(store, 'Three.'),
    ]
    const first = await store.revisions()
    expect([first.isWhole, first.entries.length]).toEqual([true, 3])
    expect(await store.revisions(first.cursor)).toEqual({ cursor: first.cursor, entries: [], isWhole: false })

    await store.edit({ id: edited, text: 'Second.' })
    await store.remove({ ids: [removed], purge: true })
    const { entries, isWhole } = await store.revisions(first.cursor)
    const revisionIn = (list, key) => list.find((entry) => entry.key === key)?.revision
    expect([isWhole, revisionIn(entries, kept), revisionIn(entries, removed)]).toEqual([
      false,
      undefined,
      null,
    ])
    expect([undefined, null, revisionIn(first.entries, edited)]).not.toContain(revisionIn(entries, edited))

    await write(other, 'Elsewhere.')
    const foreign = await store.revisions((await other.revisions()).cursor)
    expect([foreign.isWhole, foreign.entries.length]).toEqual([true, 3])
  })
})
