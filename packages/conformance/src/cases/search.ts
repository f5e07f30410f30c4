import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertFinds } from '../support/assertions.js'
import { found, numbered, textsOf, write, writeAll } from '../support/entries.js'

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

export const SEARCH: readonly Case[] = [
  {
    title: 'any word of the text or topics matches, in any case',
    async run({ store }: Context): Promise<void> {
      const walrus = await write(store, 'The Walrus dives', { topics: ['polar-regions'] })
      const gecko = await write(store, 'A gecko climbs')
      await assertFinds(store, 'wALRUS', [walrus])
      await assertFinds(store, 'polar', [walrus])
      await assertFinds(store, 'walrus gecko unicorn', [walrus, gecko])
      for (const query of ['unicorn', '', '  ', '?!']) await assertFinds(store, query, [])
    },
  },
  {
    title: 'a whole question finds its answer, and its stop words find nothing',
    async run({ store }: Context): Promise<void> {
      const answer = await write(store, 'Webhooks retry three times')
      await write(store, 'Why do our builds fail so?')
      await assertFinds(store, 'why do our webhooks retry so often?', [answer])
    },
  },
  {
    title: 'a query of stop words alone still matches',
    async run({ store }: Context): Promise<void> {
      const entry = await write(store, 'What would they do')
      await write(store, 'Gecko')
      await assertFinds(store, 'what would they', [entry])
    },
  },
  {
    title: 'an identifier is found whole and by its parts',
    async run({ store }: Context): Promise<void> {
      const camel = await write(store, 'Call parseHttpReply first')
      const snake = await write(store, 'Raise socket_idle_timeout')
      for (const query of ['parseHttpReply', 'parsehttpreply', 'reply'])
        await assertFinds(store, query, [camel])
      for (const query of ['socket_idle_timeout', 'idle', 'idleTimeout'])
        await assertFinds(store, query, [snake])
    },
  },
  {
    title: 'a claim, evidence and the reason of a contest find their entry',
    async run({ store }: Context): Promise<void> {
      const claim = { subject: 'walrus', predicate: 'eats', object: 'clams' }
      const entry = await write(store, 'Plain', { claim, evidence: ['src/harpoon.ts'] })
      await write(store, 'Bystander')
      await store.contest({ id: entry.id, author: 'bob', reason: 'It prefers mussels' })
      for (const query of ['clams', 'harpoon', 'mussels']) await assertFinds(store, query, [entry])
    },
  },
  {
    title: 'a term with punctuation finds the entry that holds it',
    async run({ store }: Context): Promise<void> {
      await writeAll(
        store,
        PUNCTUATED.map((term) => `Mind ${term} here`),
      )
      for (const term of PUNCTUATED) {
        for (const query of [term, `${term} AND`]) {
          assert.ok(textsOf(await found(store, query)).includes(`Mind ${term} here`), `nothing for ${query}`)
        }
      }
    },
  },
  {
    title: 'no query is a syntax error',
    async run({ store }: Context): Promise<void> {
      const entry = await write(store, 'Walrus')
      for (const stray of STRAY_SYNTAX) {
        await store.search({ query: stray })
        await assertFinds(store, `walrus ${stray}`, [entry])
        await assertFinds(store, `${stray} walrus`, [entry])
      }
      await assertFinds(store, `walrus ${numbered('pasted log line', 2000).join('\n')}`, [entry])
    },
  },
  {
    title: 'a hit has a score, and a snippet of its text on one line',
    async run({ store }: Context): Promise<void> {
      await write(
        store,
        `${'Some opening words.\n'.repeat(60)}The walrus\r\n\tdives.${' Closing words.'.repeat(60)}`,
      )
      const [hit] = (await store.search({ query: 'walrus' })).hits
      assert.ok(hit && Number.isFinite(hit.score), 'expected a hit with a score')
      assert.match(hit.snippet, /^.*The walrus dives\..*$/)
      assert.ok(hit.snippet.length < hit.entry.text.length / 2, 'the snippet is most of the text')
      assert.equal(hit.via, undefined)
    },
  },
  {
    title: 'the limit is 20 by default, and can be any size',
    async run({ store }: Context): Promise<void> {
      const entries = await writeAll(store, numbered('Walrus', 70))
      assert.equal((await found(store, 'walrus')).length, 20)
      assert.equal((await found(store, { query: 'walrus', limit: 3 })).length, 3)
      await assertFinds(store, { query: 'walrus', limit: 10_000 }, entries)
    },
  },
]
