import assert from 'node:assert/strict'
import type { WriteRequest } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFinds, assertUnchangedBy } from '../support/assertions.js'
import { read, write } from '../support/entries.js'
import { apply } from '../support/verbs.js'

/** Alters every object and list that can be reached from `value`. */
function scribbleOn(value: unknown): void {
  if (typeof value !== 'object' || value === null) return
  for (const [field, inner] of Object.entries(value)) {
    scribbleOn(inner)
    if (typeof inner === 'string') Object.assign(value, { [field]: 'scribble' })
  }
  if (Array.isArray(value)) value.push('scribble')
}

function richRequest(): WriteRequest {
  return {
    topics: ['general'],
    text: 'Walrus',
    author: 'alice',
    claim: { subject: 'walrus', predicate: 'eats', object: 'clams' },
    evidence: [{ ref: 'a.ts', lines: { from: 'here' } }],
  }
}

export const COPIES: readonly Case[] = [
  {
    title: 'altering a result does not alter the store',
    async run({ store }: Context): Promise<void> {
      const written = await store.write(richRequest())
      const { id } = written.entry
      const results = [
        written,
        await store.contest({ id, author: 'bob', reason: 'No.', evidence: ['b.ts'] }),
        await store.get({ id }),
        await store.list(),
        await store.search({ query: 'walrus' }),
        await store.topics(),
        await store.history({ id }),
      ]
      await assertUnchangedBy(store, 'altering results', async () => scribbleOn(results))
      await assertFinds(store, { query: 'walrus', topic: 'general' }, [await read(store, id)])
    },
  },
  {
    title: 'a request is left as it was, and altering it later does not alter the store',
    async run({ store }: Context): Promise<void> {
      const request = richRequest()
      await store.write(request)
      assert.deepEqual(request, richRequest())
      await assertUnchangedBy(store, 'altering a request', async () => scribbleOn(request))
    },
  },
  {
    title: 'a later change does not alter an earlier result',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Walrus')
      const results = [await store.get({ id }), await store.list(), await store.history({ id })]
      const copy = structuredClone(results)
      for (const verb of ['support', 'contest', 'supersede'] as const) await apply(store, verb, id, 'bob')
      assert.deepEqual(results, copy)
    },
  },
]
