import assert from 'node:assert/strict'
import { inspect } from 'node:util'
import { LIMITS, type MemoryStore } from '@mootbook/core'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertRefused,
  assertRejects,
  assertUnchangedBy,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { listAll, numbered, read, write } from '../support/entries.js'
import { testVerb } from '../support/verbs.js'

const BAD_CONTENT: readonly object[] = [
  { text: '' },
  { text: ' \n\t' },
  { text: 42 },
  { text: 'a NUL \0 byte' },
  { text: 'half a pair \ud83d' },
  { topics: [] },
  { topics: [' '] },
  { topics: ['---'] },
  { topics: 'not-a-list' },
  { kind: '' },
  { confidence: 101 },
  { confidence: -1 },
  { confidence: Number.NaN },
  { confidence: '50' },
  { claim: { subject: 'only a subject' } },
  { claim: { subject: 's', predicate: 'p', object: ' ' } },
  { related: 'not-a-list' },
  { author: ' ' },
  { author: 'two\nlines' },
  { agent: '' },
  { confidense: 50 },
]

/** Lets a test pass what the types forbid, as JavaScript or a model's tool call can. */
function untyped(request: unknown): never {
  return request as never
}

async function assertBadContentRefused(
  store: MemoryStore,
  change: (fields: object) => Promise<unknown>,
): Promise<void> {
  await assertUnchangedBy(store, 'bad content', async () => {
    for (const fields of BAD_CONTENT)
      await assertRejects('INVALID_INPUT', () => change(fields), inspect(fields))
  })
}

export const INPUT: Case[] = group('input', [
  test('bad content is refused by write and supersede', async ({ store }) => {
    const { id } = await write(store, 'Untouched')
    await assertBadContentRefused(store, (fields) => write(store, 'Fine', fields))
    await assertBadContentRefused(store, (fields) =>
      store.supersede({ id, text: 'Fine', author: 'bob', ...fields }),
    )
  }),
  testVerb('edit', 'bad content is refused by edit', async ({ store }) => {
    const { id } = await write(store, 'Untouched')
    await assertBadContentRefused(store, (fields) =>
      store.edit({ id, text: 'Fine', author: 'bob', ...fields }),
    )
  }),
  test('a change with a missing or senseless field is refused', async ({ store }) => {
    const target = { id: (await write(store, 'Untouched', { evidence: ['a.ts'] })).id, author: 'bob' }
    await assertRefused(
      store,
      'INVALID_INPUT',
      () => store.write(untyped(undefined)),
      () => store.write(untyped({ topics: ['general'], author: 'bob' })),
      () => store.write(untyped({ text: 'No topics', author: 'bob' })),
      () => store.contest({ ...target, reason: ' ' }),
      () => store.contest(untyped(target)),
      () => store.contest({ ...target, id: '', reason: 'No id' }),
      () => store.support({ ...target, evidence: [' '] }),
      () => store.support(untyped({ ...target, reason: 'Meant as a note' })),
      () => store.addEvidence({ ...target, evidence: [] }),
      () => store.addEvidence({ ...target, evidence: [untyped({ path: 'no ref' })] }),
      () => store.addEvidence({ ...target, evidence: ['b.ts'], replaces: 'a.ts' }),
      () => store.resolve(target),
      () => store.resolve({ ...target, verdict: untyped('maybe') }),
      () => store.resolve({ ...target, pick: 'nothing-to-pick' }),
      () => store.remove({ ids: [], author: 'bob' }),
    )
  }),
  test('a read with a bad id, query, limit, status or cursor is refused', async ({ store }) => {
    await write(store, 'Untouched')
    await assertRefused(
      store,
      'INVALID_INPUT',
      () => store.get({ id: '' }),
      () => store.history(untyped({})),
      () => store.search(untyped({})),
      () => store.list({ status: [untyped('pending')] }),
      () => store.list({ cursor: 'not a cursor' }),
      ...[0, -1, 1.5, Number.NaN].flatMap((limit) => [
        () => store.list({ limit }),
        () => store.search({ query: 'untouched', limit }),
      ]),
    )
  }),
])

function prose(length: number): string {
  return 'lorem ipsum '.repeat(Math.ceil(length / 12)).slice(0, length)
}

export const SIZE_LIMITS: Case[] = group('limits', [
  test('the longest text is stored whole, and its last word is found', async ({ store }) => {
    const ending = ' zeppelin'
    const text = prose(LIMITS.textBytes - ending.length) + ending
    const entry = await write(store, text)
    // Not `equal`, whose report would print two megabytes.
    assert.ok((await read(store, entry.id)).text === text, 'the text came back changed')
    await assertFinds(store, 'zeppelin', [entry])
  }),
  test('the longest names and lists are stored whole', async ({ store }) => {
    const kind = 'k'.repeat(LIMITS.nameLength)
    const topics = Array.from({ length: LIMITS.listLength }, (_, index) => (index ? `t${index}` : kind))
    const evidence = numbered('Source', LIMITS.listLength).map((ref) => ({ ref }))
    const claim = { subject: 's', predicate: 'p', object: 'o'.repeat(LIMITS.refLength) }
    const entry = await write(store, 'Full to the brim', { topics, kind, evidence, claim })
    assertFields(await read(store, entry.id), { topics, kind, evidence, claim })
    assertEntries(await listAll(store, { topic: topics.at(-1), kind, claim }), [entry], 'list')
  }),
  test('anything past a limit is TOO_LARGE', async ({ store }) => {
    const target = { id: (await write(store, 'Untouched')).id, author: 'bob' }
    const text = prose(LIMITS.textBytes + 1)
    const name = 'n'.repeat(LIMITS.nameLength + 1)
    const ref = 'r'.repeat(LIMITS.refLength + 1)
    const list = numbered('item', LIMITS.listLength + 1)
    await assertRefused(
      store,
      'TOO_LARGE',
      () => write(store, text),
      () => write(store, '字'.repeat(Math.floor(LIMITS.textBytes / 3) + 1)),
      () => write(store, 'Fine', { topics: [name] }),
      () => write(store, 'Fine', { topics: list }),
      () => write(store, 'Fine', { kind: name }),
      () => write(store, 'Fine', { author: name }),
      () => write(store, 'Fine', { related: list }),
      () => write(store, 'Fine', { evidence: list }),
      () => write(store, 'Fine', { evidence: [{ ref: 'short', quote: ref }] }),
      () => write(store, 'Fine', { claim: { subject: ref, predicate: 'p', object: 'o' } }),
      () => store.contest({ ...target, reason: text }),
      () => store.support({ ...target, note: text }),
      () => store.supersede({ ...target, text }),
      () => store.remove({ ids: Array(LIMITS.removals + 1).fill(target.id), author: 'bob' }),
      () => store.search({ query: prose(LIMITS.queryLength + 1) }),
    )
  }),
])
