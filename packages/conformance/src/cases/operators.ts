import assert from 'node:assert/strict'
import type { Entry, MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertEntries, assertSame } from '../support/assertions.js'
import { found, idsOf, write, writeAll } from '../support/entries.js'

async function assertAnswers(
  store: MemoryStore,
  query: string,
  expected: readonly Entry[],
  relaxed?: true,
): Promise<void> {
  const result = await store.search({ query })
  assertEntries(
    result.hits.map(({ entry }) => entry),
    expected,
    `search for ${query}`,
  )
  assertSame(result.relaxed, relaxed, `relaxed, for ${query}`)
}

export const OPERATORS: readonly Case[] = [
  {
    title: 'a quoted phrase needs its words together and in order',
    async run({ store }: Context): Promise<void> {
      const exact = await write(store, 'Drain the connection pool first')
      await writeAll(store, [
        'Drain each pool connection',
        'One connection for the pool',
        'Drain a pool first',
      ])
      await assertAnswers(store, '"connection pool"', [exact])
      await assertAnswers(store, '"drain the connection"', [exact])
    },
  },
  {
    title: 'prefix* matches the beginning of a word',
    async run({ store }: Context): Promise<void> {
      const matching = await writeAll(store, ['Kubernetes runs it', 'Use kubectl'])
      const migration = await write(store, 'One migration a day')
      await assertAnswers(store, 'kube*', matching)
      // Longer than the word's stem, which is all that some indexes hold.
      await assertAnswers(store, 'migrati*', [migration])
    },
  },
  {
    title: 'AND, OR, NOT and brackets are honoured, in uppercase only',
    async run({ store }: Context): Promise<void> {
      const both = await write(store, 'walrus gecko')
      const walrus = await write(store, 'walrus heron')
      const gecko = await write(store, 'gecko bison')
      await write(store, 'lemur')
      await assertAnswers(store, 'walrus AND gecko', [both])
      await assertAnswers(store, 'heron OR bison', [walrus, gecko])
      await assertAnswers(store, 'walrus NOT gecko', [walrus])
      await assertAnswers(store, 'walrus AND NOT gecko', [walrus])
      await assertAnswers(store, '(heron OR bison) AND gecko', [gecko])
      await assertAnswers(store, 'heron OR bison AND gecko', [walrus, gecko])
      await assertAnswers(store, 'walrus and gecko', [both, walrus, gecko])
    },
  },
  {
    title: 'where operators find nothing, the words are tried plain',
    async run({ store }: Context): Promise<void> {
      const entries = await writeAll(store, ['walrus dives', 'gecko climbs'])
      await assertAnswers(store, 'walrus AND gecko', entries, true)
      await assertAnswers(store, '"gecko walrus"', entries, true)
      await assertAnswers(store, 'unicorn AND dragon', [])
    },
  },
  {
    title: 'a pasted error with NOT in it finds its entry',
    async run({ store }: Context): Promise<void> {
      const entry = await write(
        store,
        'Import dies with SqliteError: NOT NULL constraint failed: users.email',
      )
      await write(store, 'SqliteError also means a full disk')
      for (const query of [
        'NOT NULL constraint failed',
        'SqliteError: NOT NULL constraint failed: users.email',
      ]) {
        assert.ok(idsOf(await found(store, query)).includes(entry.id), `nothing for ${query}`)
      }
    },
  },
]
