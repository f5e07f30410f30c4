import { expect, test } from 'vitest'
import { createMemoryStore } from '../src/index.js'

async function scoresOf(query, texts) {
  const store = createMemoryStore({ author: 'ada' })
  for (const text of texts) await store.write({ topics: ['notes'], text })
  const { hits } = await store.search({ query })
  return texts.map((text) => hits.find(({ entry }) => entry.text === text)?.score ?? 0)
}

test.each([
  ['a word in the title', 'walrus', 'Walrus notes\nGecko too', 'Gecko notes\nWalrus too'],
  ['words that stand together', 'pool size', 'size of pool one two three', 'size of one two three pool'],
  ['a word that the query repeats', 'walrus gecko heron walrus', 'walrus', 'gecko'],
  ['a word that every entry has, twice', 'walrus', 'walrus walrus', 'walrus gecko'],
])('%s ranks higher', async (_, query, better, worse) => {
  const [first, second] = await scoresOf(query, [better, worse])
  expect(second).toBeGreaterThan(0)
  expect(first).toBeGreaterThan(second)
})

test('a first line is no title when it is long or nothing follows it', async () => {
  const filler = 'word '.repeat(50)
  const [long, plain] = await scoresOf('walrus', [`walrus ${filler}\nmore`, `walrus ${filler} more`])
  expect(long).toBe(plain)
  const [ended, bare] = await scoresOf('walrus', ['walrus one\n', 'walrus two'])
  expect(ended).toBe(bare)
})

test.each([
  ['write', 'Ann wrote it'],
  ['broken', 'It breaks on NFS'],
  ['indices', 'Drop the index'],
  ['wrot*', 'Ann wrote it'],
])('%s finds "%s"', async (query, text) => {
  expect((await scoresOf(query, [text, 'Bystander'])).map(Boolean)).toEqual([true, false])
})
