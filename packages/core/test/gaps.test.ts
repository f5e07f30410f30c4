import { describe, expect, test } from 'vitest'
import { absentIds, createGap } from '../src/driver.js'
import { Clone } from './support/clone.js'
import { memoryOf } from './support/memory.js'

/** One entry after these changes, and the id of the event that each made. */
async function after(...changes) {
  const clone = new Clone()
  const id = await clone.write('port is 1')
  const { store } = clone.fork('bo')
  const verbs = {
    edit: (text) => store.edit({ id, text }),
    support: () => store.support({ id }),
    contest: () => store.contest({ id, reason: 'No.' }),
    accept: () => store.resolve({ id, verdict: 'accept' }),
    retract: () => store.resolve({ id, verdict: 'retract' }),
  }
  for (const change of changes) await (verbs[change] ?? verbs.edit)(change)
  const { events } = await store.history({ id })
  return { id, events }
}

const without = (events, ...places) => new Clone({ events: events.filter((_, at) => !places.includes(at)) })
/** As release e18da3b stored them. */
const old = (events) => events.map(({ past: _, ...event }) => event)

describe('F67 a gap among new events', () => {
  test('where a support was leaves the entry retracted, with no conflict', async () => {
    const { id, events } = await after('port is 2', 'support', 'retract')
    const entry = without(events, 2).entry(id)
    expect(entry).toMatchObject({ text: 'port is 2', status: 'retracted', conflict: null })
    expect(entry.missing).toBeUndefined()
    expect(absentIds(without(events, 2).events)).toEqual([])
  })

  test('between two edits leaves the later one, and nothing in doubt', async () => {
    const { id, events } = await after('port is 2', 'port is 3', 'support', 'port is 4', 'accept')
    const entry = without(events, 2, 3).entry(id)
    expect(entry).toMatchObject({ text: 'port is 4', status: 'accepted', conflict: null, uncounted: [] })
    expect(entry.missing).toBeUndefined()
  })

  test('where the edit was never lets the old text pass as supported or accepted', async () => {
    const { id, events } = await after('port is 2', 'support', 'accept')
    for (const clone of [without(events, 1), without(events, 1, 2)]) {
      expect(clone.entry(id)).toMatchObject({
        text: 'port is 1',
        status: 'proposed',
        resolution: null,
        missing: [{ id: events[1].id, type: 'edit' }],
      })
      expect(clone.entry(id).uncounted.at(-1)).toMatchObject({ type: 'resolve' })
    }
  })

  test('is told on every read, until a person decides with it in view', async () => {
    const { id, events } = await after('port is 2', 'accept')
    const clone = without(events, 1)
    const { call, memory } = await memoryOf(undefined, { stores: { project: clone.store } })
    const reads = [await call('read', { id }), await call('list'), await memory.context({ query: 'port is' })]
    for (const { text } of reads) expect(text).toContain('INCOMPLETE: its history lacks 1 event (edit)')
    await clone.store.support({ id, author: 'cy' })
    expect(clone.entry(id)).toMatchObject({ status: 'supported', missing: [{ type: 'edit' }] })
    await clone.store.resolve({ id, verdict: 'accept' })
    expect(clone.entry(id)).toMatchObject({ text: 'port is 1', status: 'accepted' })
    expect(clone.entry(id).missing).toBeUndefined()
  })

  test.each([
    ['an acceptance', (store, id) => store.resolve({ id, verdict: 'accept' }), 'port is 1'],
    ['an edit', (store, id) => store.edit({ id, text: 'port is 3' }), 'port is 3'],
  ])('%s made meanwhile conflicts with the edit once that is back', async (_, change, text) => {
    const { id, events } = await after('port is 2', 'support')
    const clone = without(events, 1)
    await change(clone.store, id)
    clone.events.push(events[1])
    const sides = clone.entry(id).conflict?.sides ?? []
    expect(sides.map(({ content }) => content.text).sort()).toEqual([text, 'port is 2'].sort())
    await clone.store.resolve({ id, pick: events[1].id })
    expect(clone.entry(id)).toMatchObject({ text: 'port is 2', conflict: null })
  })

  test('a support given meanwhile does not pass to the wording that comes back', async () => {
    const { id, events } = await after('port is 2', 'support')
    const clone = without(events, 1)
    await clone.store.support({ id, author: 'cy' })
    clone.events.push(events[1])
    expect(clone.entry(id)).toMatchObject({ text: 'port is 2', supports: [{ author: 'bo' }] })
  })

  test.each([14, 15, 16, 17])(
    '%i edits made meanwhile leave no conflict that a pick cannot end',
    async (count) => {
      const { id, events } = await after('port is 2', 'support')
      const clone = without(events, 1)
      for (let at = 0; at < count; at++) await clone.store.edit({ id, text: `try ${at}` })
      clone.events.push(events[1])
      if (clone.entry(id).conflict) await clone.store.resolve({ id, pick: clone.events.at(-2).id })
      expect(clone.entry(id)).toMatchObject({ text: `try ${count - 1}`, conflict: null })
    },
  )

  test('where an answered objection was is told, and the acceptance stands', async () => {
    const { id, events } = await after('contest', 'accept')
    expect(without(events, 1).entry(id)).toMatchObject({ status: 'accepted', missing: [{ type: 'contest' }] })
  })
})

describe('F67 a gap among events that list no past', () => {
  test('is bridged by a placeholder, which is never shown or dumped', async () => {
    const { id, events } = await after('port is 2', 'support', 'retract')
    const clone = without(old(events), 2)
    expect(absentIds(clone.events)).toEqual([events[2].id])
    clone.events.push(createGap(events[2]))
    const entry = clone.entry(id)
    expect(entry).toMatchObject({ text: 'port is 2', status: 'retracted', conflict: null, uncounted: [] })
    expect(entry.missing).toBeUndefined()
    expect((await clone.store.history({ id })).events).toHaveLength(3)
    for await (const batch of clone.store.dump()) expect(batch.events).toHaveLength(3)

    expect(await clone.store.load({ batches: [{ events: old(events) }] })).toMatchObject({ added: 1 })
    expect(clone.entry(id).supports).toHaveLength(1)
  })

  test('that nothing explains is told, and no acceptance after it counts', async () => {
    const { id, events } = await after('port is 2', 'support', 'accept')
    expect(without(old(events), 1).entry(id)).toMatchObject({
      status: 'proposed',
      missing: [{ id: events[1].id }],
    })
  })
})
