import type { Entry, MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFinds, assertSame } from '../support/assertions.js'
import { numbered, textsOf, write, writeAll } from '../support/entries.js'

/** BM25 gives no weight to a word that most entries have, so each case starts with entries that lack it. */
async function addBackground(store: MemoryStore): Promise<void> {
  await writeAll(store, numbered('Some unrelated background text', 8))
}

/** With `bm25` the hits come in this order. An engine of its own must only find them. */
async function assertRanks(store: MemoryStore, query: string, bestFirst: readonly Entry[]): Promise<void> {
  await assertFinds(store, query, bestFirst)
  if (store.capabilities.ranking === 'own') return
  const { hits } = await store.search({ query })
  assertSame(textsOf(hits.map(({ entry }) => entry)), textsOf(bestFirst), `the order for ${query}`)
  const scores = hits.map(({ score }) => score)
  assertSame(
    scores,
    [...new Set(scores)].sort((a, b) => b - a),
    'scores must fall',
  )
  await assertFinds(store, { query, limit: 1 }, bestFirst.slice(0, 1))
}

// Each case has the older entry win once and the newer once, so that no order by age or id passes.
export const RANKING: readonly Case[] = [
  {
    title: 'entries that match more words come first',
    async run({ store }: Context): Promise<void> {
      await addBackground(store)
      const older = await write(store, 'walrus gecko heron')
      const newer = await write(store, 'walrus bison lemur')
      await assertRanks(store, 'is the walrus near a gecko?', [older, newer])
      await assertRanks(store, 'is the walrus near a bison?', [newer, older])
    },
  },
  {
    title: 'a repeated word counts for more',
    async run({ store }: Context): Promise<void> {
      await addBackground(store)
      const older = await write(store, 'walrus walrus walrus gecko')
      const newer = await write(store, 'walrus gecko gecko gecko')
      await assertRanks(store, 'walrus', [older, newer])
      await assertRanks(store, 'gecko', [newer, older])
    },
  },
  {
    title: 'a rare word counts for more than a common one',
    async run({ store }: Context): Promise<void> {
      await addBackground(store)
      const before = await write(store, 'walrus sighting')
      const common = await writeAll(store, ['gecko sighting', 'gecko nest', 'gecko tracks'])
      const after = await write(store, 'heron sighting')
      for (const [word, rare] of [
        ['walrus', before],
        ['heron', after],
      ] as const) {
        const query = `gecko ${word}`
        await assertFinds(store, query, [rare, ...common])
        if (store.capabilities.ranking === 'bm25') await assertFinds(store, { query, limit: 1 }, [rare])
      }
    },
  },
  {
    title: 'a word in the topics counts for more than one in the text',
    async run({ store }: Context): Promise<void> {
      await addBackground(store)
      const older = await write(store, 'Notes about gecko', { topics: ['walrus'] })
      const newer = await write(store, 'Notes about walrus', { topics: ['gecko'] })
      await assertRanks(store, 'walrus', [older, newer])
      await assertRanks(store, 'gecko', [newer, older])
    },
  },
  {
    title: 'a word is found as written, and with bm25 by its stem',
    async run({ store }: Context): Promise<void> {
      const entry = await write(store, 'Deploying retries the failed migrations')
      await write(store, 'Bystander')
      const queries = ['deploying', 'retries', 'migrations']
      if (store.capabilities.ranking === 'bm25') queries.push('deployed', 'retry', 'failing', 'migrate')
      for (const query of queries) await assertFinds(store, query, [entry])
    },
  },
]
