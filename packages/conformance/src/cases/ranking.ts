import assert from 'node:assert/strict'
import type { Entry, Filter, MemoryStore } from '@mootbook/core'
import { assertFields, assertFinds, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { numbered, read, retract, supersede, toTexts, write, writeAll } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

export const VISIBILITY: Case[] = group('visibility', [
  test('a retracted entry is found only when asked for', async ({ store }) => {
    const entry = await writeInStatus(store, 'retracted', 'Walrus')
    await assertFinds(store, 'walrus', [])
    await assertFinds(store, { query: 'walrus', all: true }, [entry])
  }),
  test('a match on a superseded entry is answered by its current replacement', async ({ store }) => {
    const first = await write(store, 'Use walrus')
    const second = await supersede(store, first.id, 'Use gecko')
    const third = await supersede(store, second.id, 'Use heron')
    const { hits } = await store.search({ query: 'walrus' })
    assert.equal(hits.length, 1)
    assertFields(hits[0], { entry: third, via: first.id, snippet: 'Use heron' })
    await assertFinds(store, 'walrus gecko heron', [third])
  }),
  test('with all or status, a superseded entry answers for itself', async ({ store }) => {
    const old = await write(store, 'Use walrus')
    await supersede(store, old.id, 'Use gecko')
    for (const filter of [{ all: true }, { status: ['superseded', 'proposed'] }] satisfies Filter[]) {
      const { hits } = await store.search({ query: 'walrus', ...filter })
      assert.equal(hits.length, 1)
      assertFields(hits[0], { entry: await read(store, old.id), via: undefined })
    }
  }),
  test('a replacement that is retracted or filtered out answers for nothing', async ({ store }) => {
    const { id } = await write(store, 'Use walrus')
    const { entry } = await store.supersede({ id, text: 'Use gecko', topics: ['moved'], author: 'alice' })
    await assertFinds(store, { query: 'walrus', topic: 'general' }, [])
    await retract(store, entry.id)
    await assertFinds(store, 'walrus', [])
  }),
  test('the limit is filled although better matches are hidden', async ({ store }) => {
    const strong = 'walrus walrus walrus'
    const weak = 'A walrus, in a much longer text that ranks below all of the rest'
    // Wanted entries at both ends, since an engine of its own may order by age.
    const wanted = [await write(store, weak)]
    let current = await write(store, strong)
    for (let round = 0; round < 6; round++) {
      current = await supersede(store, current.id, strong)
      await writeInStatus(store, 'retracted', strong)
      await write(store, strong, { topics: ['other'] })
    }
    wanted.push(current, await write(store, weak))
    await assertFinds(store, { query: 'walrus', topic: 'general', limit: 3 }, wanted)
  }),
])

/** BM25 gives no weight to a word that most entries have, so each case starts with entries that lack it. */
async function addBackground(store: MemoryStore): Promise<void> {
  await writeAll(store, numbered('Some unrelated background text', 8))
}

/** With `bm25` the hits come in this order. An engine of its own must only find them. */
async function assertRanks(store: MemoryStore, query: string, bestFirst: readonly Entry[]): Promise<void> {
  await assertFinds(store, query, bestFirst)
  if (store.capabilities.ranking === 'own') return
  const { hits } = await store.search({ query })
  assertSame(toTexts(hits.map(({ entry }) => entry)), toTexts(bestFirst), `the order for ${query}`)
  const scores = hits.map(({ score }) => score)
  assertSame(
    scores,
    [...new Set(scores)].sort((a, b) => b - a),
    'scores must fall',
  )
  await assertFinds(store, { query, limit: 1 }, bestFirst.slice(0, 1))
}

// Each case has the older entry win once and the newer once, so that no order by age or id passes.
export const RANKING: Case[] = group('ranking', [
  test('entries that match more words come first', async ({ store }) => {
    await addBackground(store)
    const older = await write(store, 'walrus gecko heron')
    const newer = await write(store, 'walrus bison lemur')
    await assertRanks(store, 'is the walrus near a gecko?', [older, newer])
    await assertRanks(store, 'is the walrus near a bison?', [newer, older])
  }),
  test('a repeated word counts for more', async ({ store }) => {
    await addBackground(store)
    const older = await write(store, 'walrus walrus walrus gecko')
    const newer = await write(store, 'walrus gecko gecko gecko')
    await assertRanks(store, 'walrus', [older, newer])
    await assertRanks(store, 'gecko', [newer, older])
  }),
  test('a rare word counts for more than a common one', async ({ store }) => {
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
  }),
  test('a word in the topics counts for more than one in the text', async ({ store }) => {
    await addBackground(store)
    const older = await write(store, 'Notes about gecko', { topics: ['walrus'] })
    const newer = await write(store, 'Notes about walrus', { topics: ['gecko'] })
    await assertRanks(store, 'walrus', [older, newer])
    await assertRanks(store, 'gecko', [newer, older])
  }),
  test('a word is found as written, and with bm25 by its stem', async ({ store }) => {
    const entry = await write(store, 'Deploying retries the failed migrations')
    await write(store, 'Bystander')
    const queries = ['deploying', 'retries', 'migrations']
    if (store.capabilities.ranking === 'bm25') queries.push('deployed', 'retry', 'failing', 'migrate')
    for (const query of queries) await assertFinds(store, query, [entry])
  }),
])
