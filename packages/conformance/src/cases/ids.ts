import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFields, assertRefused, assertSame, type Call } from '../support/assertions.js'
import { numbered, read, UNKNOWN_ID, write, writeAll } from '../support/entries.js'
import { VERBS } from '../support/tables.js'
import { apply, supports } from '../support/verbs.js'

function shortestUniquePrefix(key: string, keys: readonly string[]): string {
  const others = keys.filter((other) => other !== key).map((other) => other.toLowerCase())
  const isShared = (prefix: string): boolean => others.some((other) => other.startsWith(prefix.toLowerCase()))
  let length = 1
  while (length < key.length && isShared(key.slice(0, length))) length++
  return key.slice(0, length)
}

/** Whatever keys are made of, two soon begin alike. */
async function sharedPrefix(store: MemoryStore): Promise<string> {
  const initials = new Set<string>()
  for (;;) {
    const initial = (await write(store, `Candidate ${initials.size}`)).key.charAt(0)
    if (initials.has(initial)) return initial
    initials.add(initial)
  }
}

function everyUseOf(store: MemoryStore, id: string): Call[] {
  return [
    () => store.get({ id }),
    () => store.history({ id }),
    () => write(store, 'Linked', { related: [id] }),
    ...VERBS.filter((verb) => supports(store, verb)).map((verb) => () => apply(store, verb, id, 'bob')),
  ]
}

export const IDS: readonly Case[] = [
  {
    title: 'an id, a key and any unique prefix name the same entry',
    async run({ store }: Context): Promise<void> {
      const entries = await writeAll(store, numbered('Entry', 8))
      const keys = entries.map(({ key }) => key)
      for (const entry of entries) {
        assert.ok(entry.id !== '' && entry.key.startsWith(entry.id), `${entry.id} must begin ${entry.key}`)
        const prefix = shortestUniquePrefix(entry.key, keys)
        for (const id of [entry.id, entry.key, prefix]) assertSame(await read(store, id), entry, `get ${id}`)
        const changed = await store.support({ id: prefix, author: 'bob' })
        assertFields(changed.entry, { id: entry.id, key: entry.key, status: 'supported' })
      }
    },
  },
  {
    title: 'a link given as a key or a prefix shows as the id, once',
    async run({ store }: Context): Promise<void> {
      const { id, key } = await write(store, 'Target')
      const linking = await write(store, 'Source', { related: [key.slice(0, 1), key, id] })
      assert.deepEqual((await read(store, linking.id)).related, [id])
    },
  },
  {
    title: 'a prefix that fits several entries is AMBIGUOUS_ID everywhere',
    async run({ store }: Context): Promise<void> {
      await assertRefused(store, 'AMBIGUOUS_ID', ...everyUseOf(store, await sharedPrefix(store)))
    },
  },
  {
    title: 'an unknown id is NOT_FOUND everywhere, and is never a pattern',
    async run({ store }: Context): Promise<void> {
      const { key } = await write(store, 'The only entry')
      const patterns = ['%', '*', '.*', `${key.slice(0, -1)}?`, `${key}x`, "it's"]
      await assertRefused(
        store,
        'NOT_FOUND',
        ...everyUseOf(store, UNKNOWN_ID),
        ...patterns.map((id) => () => store.get({ id })),
      )
    },
  },
]
