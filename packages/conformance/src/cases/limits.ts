import assert from 'node:assert/strict'
import { LIMITS } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertEntries, assertFields, assertFinds, assertRefused } from '../support/assertions.js'
import { listAll, numbered, read, write } from '../support/entries.js'

function prose(length: number): string {
  return 'lorem ipsum '.repeat(Math.ceil(length / 12)).slice(0, length)
}

export const SIZE_LIMITS: readonly Case[] = [
  {
    title: 'the longest text is stored whole, and its last word is found',
    async run({ store }: Context): Promise<void> {
      const ending = ' zeppelin'
      const text = prose(LIMITS.textBytes - ending.length) + ending
      const entry = await write(store, text)
      // Not `equal`, whose report would print two megabytes.
      assert.ok((await read(store, entry.id)).text === text, 'the text came back changed')
      await assertFinds(store, 'zeppelin', [entry])
    },
  },
  {
    title: 'the longest names and lists are stored whole',
    async run({ store }: Context): Promise<void> {
      const kind = 'k'.repeat(LIMITS.nameLength)
      const topics = Array.from({ length: LIMITS.listLength }, (_, index) => (index ? `t${index}` : kind))
      const evidence = numbered('Source', LIMITS.listLength).map((ref) => ({ ref }))
      const claim = { subject: 's', predicate: 'p', object: 'o'.repeat(LIMITS.refLength) }
      const entry = await write(store, 'Full to the brim', { topics, kind, evidence, claim })
      assertFields(await read(store, entry.id), { topics, kind, evidence, claim })
      assertEntries(await listAll(store, { topic: topics.at(-1), kind, claim }), [entry], 'list')
    },
  },
  {
    title: 'anything past a limit is TOO_LARGE',
    async run({ store }: Context): Promise<void> {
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
    },
  },
]
