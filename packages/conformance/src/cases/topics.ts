import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertEntries, assertFields } from '../support/assertions.js'
import { listAll, read, retract, write } from '../support/entries.js'
import { SHOWN_STATUSES, writeInStatus } from '../support/verbs.js'

export const TOPICS: readonly Case[] = [
  {
    title: 'facets count the kinds and authors of live entries',
    async run({ store }: Context): Promise<void> {
      await write(store, 'One', { kind: 'decision', author: 'bob' })
      await write(store, 'Two', { kind: 'finding', author: 'bob' })
      await write(store, 'Three', { kind: 'finding', author: 'bob' })
      await retract(store, (await write(store, 'Given up', { kind: 'guess', author: 'carol' })).id)
      const { kinds, authors } = await store.facets()
      assert.deepEqual(kinds, [
        { value: 'finding', count: 2 },
        { value: 'decision', count: 1 },
      ])
      assert.deepEqual(
        authors.map(({ count }) => count),
        [3],
      )
      assert.equal((await listAll(store, { author: authors[0]?.value })).length, 3)
    },
  },
  {
    title: 'list finds the entries that link to one, and those that cite code',
    async run({ store }: Context): Promise<void> {
      const target = await write(store, 'Linked to', { evidence: ['src/plain.ts'] })
      const source = await write(store, 'Links', { related: [target.id] })
      const citing = await write(store, 'Cites', { evidence: [{ ref: 'src/a.ts:1', fingerprint: 'opaque' }] })
      assertEntries((await store.list({ relatedTo: target.id })).entries, [source], 'relatedTo')
      assertEntries((await store.list({ relatedTo: source.key })).entries, [], 'relatedTo, the other way')
      assertEntries((await store.list({ citesCode: true })).entries, [citing], 'citesCode')
    },
  },
  {
    title: 'topics and kinds are lowercase with dashes',
    async run({ store }: Context): Promise<void> {
      const topics = ['KeymasterAuth', 'keymaster_auth', 'Rate Limits', 'db']
      const entry = await write(store, 'Spelt many ways', { topics, kind: 'OpenQuestion' })
      assertFields(await read(store, entry.id), {
        topics: ['keymaster-auth', 'rate-limits', 'db'],
        kind: 'open-question',
      })
      assertEntries(await listAll(store, { topic: 'KEYMASTER_AUTH', kind: 'open_question' }), [entry], 'list')
    },
  },
  {
    title: 'the most used come first, then by name',
    async run({ store }: Context): Promise<void> {
      for (const topics of [['zebra', 'mango'], ['zebra'], ['zebra', 'apple', 'yak'], ['yak']]) {
        await write(store, 'Counted', { topics })
      }
      assert.deepEqual((await store.topics()).topics, [
        { topic: 'zebra', count: 3 },
        { topic: 'yak', count: 2 },
        { topic: 'apple', count: 1 },
        { topic: 'mango', count: 1 },
      ])
    },
  },
  {
    title: 'only live entries are counted',
    async run({ store }: Context): Promise<void> {
      for (const status of SHOWN_STATUSES) await writeInStatus(store, status, `It is ${status}`)
      await retract(store, (await write(store, 'Withdrawn', { topics: ['forgotten'] })).id)
      // Four live statuses, and the replacement of the superseded entry.
      assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: 5 }])
    },
  },
]
