import assert from 'node:assert/strict'
import type { Entry, MemoryStore } from '@mootbook/core'
import {
  assertEntries,
  assertFinds,
  assertSame,
  assertStoredExactly,
  assertVoice,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { found, listAll, numbered, read, toIds, toTexts, write, writeAll } from '../support/entries.js'

const PUNCTUATED: readonly string[] = [
  'rate-limit',
  'app.config.ts',
  'src/db',
  'node:fs',
  "can't",
  'size"10',
  'retry-loop',
  'MAX_POOL_WIDTH',
  'user@example.com',
  '--no-verify',
  'close()',
]

const STRAY_SYNTAX: readonly string[] = [
  ...`" ' \\ ( ) () )( * ** ^ : - + , ; -- % _ ? $1 ! & | <-> {a} [a] /* :* text: NEAR( AND OR NOT "" “`.split(
    ' ',
  ),
  'AND OR NOT',
  '('.repeat(500),
  '\0',
  '\ud83d',
]

export const SEARCH: Case[] = group('search', [
  test('any word of the text or topics matches, in any case', async ({ store }) => {
    const walrus = await write(store, 'The Walrus dives', { topics: ['polar-regions'] })
    const gecko = await write(store, 'A gecko climbs')
    await assertFinds(store, 'wALRUS', [walrus])
    await assertFinds(store, 'polar', [walrus])
    await assertFinds(store, 'walrus gecko unicorn', [walrus, gecko])
    for (const query of ['unicorn', '', '  ', '?!']) await assertFinds(store, query, [])
  }),
  test('a whole question finds its answer, and its stop words find nothing', async ({ store }) => {
    const answer = await write(store, 'Webhooks retry three times')
    await write(store, 'Why do our builds fail so?')
    await assertFinds(store, 'why do our webhooks retry so often?', [answer])
  }),
  test('a query of stop words alone still matches', async ({ store }) => {
    const entry = await write(store, 'What would they do')
    await write(store, 'Gecko')
    await assertFinds(store, 'what would they', [entry])
  }),
  test('an identifier is found whole and by its parts', async ({ store }) => {
    const camel = await write(store, 'Call parseHttpReply first')
    const snake = await write(store, 'Raise socket_idle_timeout')
    for (const query of ['parseHttpReply', 'parsehttpreply', 'reply'])
      await assertFinds(store, query, [camel])
    for (const query of ['socket_idle_timeout', 'idle', 'idleTimeout'])
      await assertFinds(store, query, [snake])
  }),
  test('a claim, evidence and the reason of a contest find their entry', async ({ store }) => {
    const claim = { subject: 'walrus', predicate: 'eats', object: 'clams' }
    const entry = await write(store, 'Plain', { claim, evidence: ['src/harpoon.ts'] })
    await write(store, 'Bystander')
    await store.contest({ id: entry.id, author: 'bob', reason: 'It prefers mussels' })
    for (const query of ['clams', 'harpoon', 'mussels']) await assertFinds(store, query, [entry])
  }),
  test('a term with punctuation finds the entry that holds it', async ({ store }) => {
    await writeAll(
      store,
      PUNCTUATED.map((term) => `Mind ${term} here`),
    )
    for (const term of PUNCTUATED) {
      for (const query of [term, `${term} AND`]) {
        assert.ok(toTexts(await found(store, query)).includes(`Mind ${term} here`), `nothing for ${query}`)
      }
    }
  }),
  test('no query is a syntax error', async ({ store }) => {
    const entry = await write(store, 'Walrus')
    for (const stray of STRAY_SYNTAX) {
      await store.search({ query: stray })
      await assertFinds(store, `walrus ${stray}`, [entry])
      await assertFinds(store, `${stray} walrus`, [entry])
    }
    await assertFinds(store, `walrus ${numbered('pasted log line', 2000).join('\n')}`, [entry])
  }),
  test('a hit has a score, and a snippet of its text on one line', async ({ store }) => {
    await write(
      store,
      `${'Some opening words.\n'.repeat(60)}The walrus\r\n\tdives.${' Closing words.'.repeat(60)}`,
    )
    const [hit] = (await store.search({ query: 'walrus' })).hits
    assert.ok(hit && Number.isFinite(hit.score), 'expected a hit with a score')
    assert.match(hit.snippet, /^.*The walrus dives\..*$/)
    assert.ok(hit.snippet.length < hit.entry.text.length / 2, 'the snippet is most of the text')
    assert.equal(hit.via, undefined)
  }),
  test('the limit is 20 by default, and can be any size', async ({ store }) => {
    const entries = await writeAll(store, numbered('Walrus', 70))
    assert.equal((await found(store, 'walrus')).length, 20)
    assert.equal((await found(store, { query: 'walrus', limit: 3 })).length, 3)
    await assertFinds(store, { query: 'walrus', limit: 10_000 }, entries)
  }),
])

async function assertAnswers(
  store: MemoryStore,
  query: string,
  expected: readonly Entry[],
  relaxed?: true,
): Promise<void> {
  const result = await assertFinds(store, query, expected)
  assertSame(result.relaxed, relaxed, `relaxed, for ${query}`)
}

export const OPERATORS: Case[] = group('operators', [
  test('a quoted phrase needs its words together and in order', async ({ store }) => {
    const exact = await write(store, 'Drain the connection pool first')
    await writeAll(store, ['Drain each pool connection', 'One connection for the pool', 'Drain a pool first'])
    await assertAnswers(store, '"connection pool"', [exact])
    await assertAnswers(store, '"drain the connection"', [exact])
  }),
  test('prefix* matches the beginning of a word', async ({ store }) => {
    const matching = await writeAll(store, ['Kubernetes runs it', 'Use kubectl'])
    const migration = await write(store, 'One migration a day')
    await assertAnswers(store, 'kube*', matching)
    // Longer than the word's stem, which is all that some indexes hold.
    await assertAnswers(store, 'migrati*', [migration])
  }),
  test('AND, OR, NOT and brackets are honoured, in uppercase only', async ({ store }) => {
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
  }),
  test('where operators find nothing, the words are tried plain', async ({ store }) => {
    const entries = await writeAll(store, ['walrus dives', 'gecko climbs'])
    await assertAnswers(store, 'walrus AND gecko', entries, true)
    await assertAnswers(store, '"gecko walrus"', entries, true)
    await assertAnswers(store, 'unicorn AND dragon', [])
  }),
  test('a pasted error with NOT in it finds its entry', async ({ store }) => {
    const entry = await write(store, 'Import dies with SqliteError: NOT NULL constraint failed: users.email')
    await write(store, 'SqliteError also means a full disk')
    for (const query of [
      'NOT NULL constraint failed',
      'SqliteError: NOT NULL constraint failed: users.email',
    ]) {
      assert.ok(toIds(await found(store, query)).includes(entry.id), `nothing for ${query}`)
    }
  }),
])

const EXACT_TEXTS: readonly string[] = [
  'Z\u00fcrich, composed',
  'Zu\u0308rich, with a combining accent',
  'Ｆｕｌｌ width, a ﬁ ligature and İstanbul',
  '👩‍👩‍👧 🇨🇭 👍🏽 ❤️ 𠮷',
  'שלום עולם \u200f مرحبا',
  '\ufeffa BOM, a line\u2028separator, a no-break\u00a0space and a zero\u200bwidth one',
]

export const UNICODE: Case[] = group('unicode', [
  test('text is stored exactly, not normalised', ({ store }) => assertStoredExactly(store, EXACT_TEXTS)),
  test('accents match in either form, or left out', async ({ store }) => {
    const text = 'Décision: keep the Zürich mirror'
    const entries = await writeAll(store, [text.normalize('NFC'), text.normalize('NFD')])
    await write(store, 'Bystander')
    for (const query of ['decision', 'zurich', 'Z\u00fcrich', 'Zu\u0308rich', 'DÉCISION']) {
      await assertFinds(store, query, entries)
    }
  }),
  test('Chinese, Japanese and Korean words are found inside a sentence', async ({ store }) => {
    const chinese = await write(store, '部署之前必须清空缓存')
    const japanese = await write(store, '本番ではキャッシュを使わない')
    const korean = await write(store, '배포하기 전에 캐시를 비운다')
    const mixed = await write(store, '使用Redis保存会话')
    for (const query of ['缓存', '清空缓存', '部署']) await assertFinds(store, query, [chinese])
    for (const query of ['キャッシュ', '本番']) await assertFinds(store, query, [japanese])
    for (const query of ['캐시', '배포']) await assertFinds(store, query, [korean])
    for (const query of ['redis', '会话']) await assertFinds(store, query, [mixed])
  }),
  test('other alphabets match in any case, and emoji match too', async ({ store }) => {
    const russian = await write(store, 'Очистить Кеш')
    const rocket = await write(store, 'Ship it🚀today')
    await write(store, 'Hold it 🛑')
    await assertFinds(store, 'кеш', [russian])
    await assertFinds(store, '🚀', [rocket])
    await assertFinds(store, 'today', [rocket])
  }),
  test('topics and authors can be in any script', async ({ store }) => {
    const entry = await write(store, 'Worldly', { topics: ['缓存', 'Cafe\u0301'], author: 'Zoë 山田' })
    await write(store, 'Bystander')
    assert.deepEqual(entry.topics, ['缓存', 'caf\u00e9'])
    assertVoice(await read(store, entry.id), 'Zoë 山田')
    for (const filter of [{ topic: '缓存' }, { topic: 'Caf\u00e9' }, { author: entry.author }]) {
      assertEntries(await listAll(store, filter), [entry], `list with ${JSON.stringify(filter)}`)
    }
  }),
])
