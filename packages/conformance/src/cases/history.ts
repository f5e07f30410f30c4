import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertVoice } from '../support/assertions.js'
import { idsOf } from '../support/entries.js'
import { apply, supports, writeInStatus } from '../support/verbs.js'

export const HISTORY: readonly Case[] = [
  {
    title: 'holds each event of the entry, after those that it had seen',
    async run({ store }: Context): Promise<void> {
      const written = await store.write({ topics: ['general'], text: 'Storied', author: 'alice' })
      const target = { id: written.entry.id, author: 'bob', agent: 'pi' }
      await writeInStatus(store, 'contested', 'Another story')
      const results = [
        written,
        await store.support(target),
        await store.contest({ ...target, reason: 'No.' }),
        await store.addEvidence({ ...target, evidence: ['a.ts'] }),
        await store.resolve({ ...target, agent: undefined, verdict: 'accept' }),
        await store.supersede({ ...target, agent: undefined, text: 'Sequel' }),
      ]
      const { events } = await store.history({ id: target.id })
      assert.deepEqual(
        idsOf(events),
        results.map(({ event }) => event),
      )
      assert.deepEqual(
        events.map(({ type }) => type),
        ['write', 'support', 'contest', 'evidence', 'resolve', 'supersede'],
      )
      assertVoice(events[0], 'alice')
      for (const [index, event] of events.slice(1).entries()) {
        assertVoice(event, 'bob', index < 3 ? 'pi' : undefined)
        assert.ok(
          event.seen.includes(events[index]?.id ?? ''),
          `the ${event.type} did not see the event before`,
        )
      }
    },
  },
  {
    title: 'later changes leave earlier events as they were',
    async run({ store }: Context): Promise<void> {
      const { id } = await writeInStatus(store, 'supported', 'First wording')
      const { events } = await store.history({ id })
      await apply(store, supports(store, 'edit') ? 'edit' : 'contest', id, 'carol')
      await apply(store, 'retract', id, 'carol')
      assert.deepEqual((await store.history({ id })).events.slice(0, -2), events)
      assert.match(JSON.stringify(events[0]), /First wording/)
    },
  },
  {
    title: 'a replacement begins with the one event that superseded the entry before',
    async run({ store }: Context): Promise<void> {
      const { id } = await writeInStatus(store, 'contested', 'Old')
      const { entry, event } = await store.supersede({ id, text: 'New', author: 'alice' })
      assert.deepEqual(idsOf((await store.history({ id: entry.id })).events), [event])
    },
  },
]
