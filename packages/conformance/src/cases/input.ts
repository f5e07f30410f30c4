import { inspect } from 'node:util'
import type { MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertRefused, assertRejects, assertUnchangedBy } from '../support/assertions.js'
import { write } from '../support/entries.js'
import { caseWithVerb } from '../support/verbs.js'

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

export const INPUT: readonly Case[] = [
  {
    title: 'bad content is refused by write and supersede',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Untouched')
      await assertBadContentRefused(store, (fields) => write(store, 'Fine', fields))
      await assertBadContentRefused(store, (fields) =>
        store.supersede({ id, text: 'Fine', author: 'bob', ...fields }),
      )
    },
  },
  caseWithVerb('edit', 'bad content is refused by edit', async ({ store }) => {
    const { id } = await write(store, 'Untouched')
    await assertBadContentRefused(store, (fields) =>
      store.edit({ id, text: 'Fine', author: 'bob', ...fields }),
    )
  }),
  {
    title: 'a change with a missing or senseless field is refused',
    async run({ store }: Context): Promise<void> {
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
    },
  },
  {
    title: 'a read with a bad id, query, limit, status or cursor is refused',
    async run({ store }: Context): Promise<void> {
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
    },
  },
]
