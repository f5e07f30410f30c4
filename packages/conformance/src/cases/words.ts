import type { Entry, MemoryStore, SearchResult } from '@mootbook/core'
import { assertFinds, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { found, supersede, toIds, write, writeAll } from '../support/entries.js'

async function assertWidens(
  store: MemoryStore,
  query: string,
  expected: readonly Entry[],
  widened: SearchResult['widened'],
): Promise<void> {
  const result = await assertFinds(store, query, expected)
  assertSame(result.widened, widened, `widened, for ${query}`)
}

/** A text, a word as it is written there, and another form of that word. */
const INFLECTED: readonly (readonly [string, string, string])[] = [
  ['Очистку таблицы запускаем ночью', 'очистку таблицы', 'очистка таблиц'],
  ['Die Verbindungen werden nachts getrennt', 'Verbindungen', 'Verbindung'],
  ['Las migraciones se aplican por la noche', 'migraciones', 'migración'],
  ['Les sauvegardes sont chiffrées', 'chiffrées', 'chiffrer'],
]

export const WORDS: Case[] = group('words', [
  test('a word of another language is found as written, and with bm25 in any form', async ({ store }) => {
    for (const [text, written, other] of INFLECTED) {
      const entry = await write(store, text)
      await assertWidens(store, store.capabilities.ranking === 'bm25' ? other : written, [entry], undefined)
    }
  }),
  test('the function words of another language find nothing', async ({ store }) => {
    const answer = await write(store, 'Der Cache wird nachts geleert')
    await write(store, 'Warum wird der Bau nicht fertig')
    await assertFinds(store, { query: 'warum wird der Cache nicht kleiner?', wordsOnly: true }, [answer])
  }),
  test('a prefix is tried for a word that no entry has, and the result says so', async ({ store }) => {
    const entry = await write(store, 'Authentication uses tokens')
    await write(store, 'Bystander')
    await assertWidens(store, 'auth', [entry], [{ word: 'auth', to: ['auth*'] }])
    await assertFinds(store, { query: 'auth', wordsOnly: true }, [])
    await assertWidens(store, 'auth', [await write(store, 'Ask the auth team')], undefined)
  }),
  test('with bm25 a typo is tried too, also beside words that are found', async ({ store }) => {
    const both = await write(store, 'Kerberos has a timeout')
    const one = await write(store, 'Uploads have a timeout')
    if (store.capabilities.ranking !== 'bm25') return assertWidens(store, 'kerberos', [both], undefined)
    await assertWidens(store, 'kerbreos', [both], [{ word: 'kerbreos', to: ['kerberos'] }])
    await assertWidens(store, 'kerbros timeout', [both, one], [{ word: 'kerbros', to: ['kerberos'] }])
    await assertWidens(store, 'unicorn timeout', [both, one], undefined)
  }),
  test('a version is found, and with bm25 only as a whole', async ({ store }) => {
    const [, exact] = await writeAll(store, ['Fixed in 3.8.1', 'Fixed in v3.1.8', 'Fixed in 13.1.80'])
    for (const query of ['3.1.8', 'v3.1.8', '3.1']) {
      const ids = toIds(await found(store, query))
      const judged = store.capabilities.ranking === 'bm25' ? ids : ids.filter((id) => id === exact?.id)
      assertSame(judged, [exact?.id], `search for ${query}`)
    }
  }),
  test('NOT and filters apply to the replacement that is shown', async ({ store }) => {
    const old = await write(store, 'The walrus lives on ice')
    const moved = await store.supersede({
      id: old.id,
      text: 'Moved to rock',
      topics: ['coast'],
      author: 'alice',
    })
    const entry = await supersede(store, moved.entry.id, 'Moved to sand')
    await assertFinds(store, 'walrus NOT sand', [])
    await assertWidens(store, 'walrus NOT ice', [entry], undefined)
    await assertFinds(store, { query: 'walrus', topic: 'coast' }, [entry])
  }),
])
