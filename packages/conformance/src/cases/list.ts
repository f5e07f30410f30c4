import assert from 'node:assert/strict'
import type { Entry, Page } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertSame } from '../support/assertions.js'
import { idsOf, listAll, numbered, retract, textsOf, write, writeAll } from '../support/entries.js'
import { apply, writeInStatus } from '../support/verbs.js'

/** More than 64, a common cap on one reply from a database or an API. */
const MANY: number = 70

export const LIST: readonly Case[] = [
  {
    title: 'newest first, whatever changed since',
    async run({ store }: Context): Promise<void> {
      const oldest = await write(store, 'Oldest')
      const later = await writeAll(store, numbered('Later', 5))
      await apply(store, 'contest', oldest.id, 'bob')
      assert.deepEqual(textsOf((await store.list()).entries), textsOf([oldest, ...later]).reverse())
    },
  },
  {
    title: 'pages of any size cover many entries once, 20 by default',
    async run({ store }: Context): Promise<void> {
      const newestFirst = textsOf(await writeAll(store, numbered('Walrus', MANY))).reverse()
      assertSame(textsOf((await store.list()).entries), newestFirst.slice(0, 20), 'the default page')
      for (const limit of [1, 7, 64, MANY - 1]) {
        assertSame((await store.list({ limit })).entries.length, limit, 'the size of a page')
        assertSame(textsOf(await listAll(store, { limit })), newestFirst, `pages of ${limit}`)
      }
      for (const limit of [MANY, 10_000]) {
        const { entries, cursor } = await store.list({ limit })
        assertSame([textsOf(entries), cursor], [newestFirst, null], `one page of ${limit}`)
      }
      assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: MANY }])
    },
  },
  {
    title: 'changes between pages repeat no entry and skip none',
    async run({ store }: Context): Promise<void> {
      const unseen = new Set(idsOf(await writeAll(store, numbered('At the start', 12))))
      const seen = new Set<string>()
      let cursor: string | null = null
      for (let turn = 0; turn === 0 || cursor !== null; turn++) {
        assert.ok(turn < 50, 'the pages never end')
        const page: Page = await store.list({ limit: 3, cursor })
        for (const { id } of page.entries) {
          assert.ok(!seen.has(id), `${id} was listed twice`)
          seen.add(id)
          unseen.delete(id)
        }
        cursor = page.cursor
        // In turn the list grows, and loses the very entry that the cursor stands on.
        const last = page.entries.at(-1)
        if (turn % 2 === 0) await write(store, 'Written between pages')
        else if (last) await retract(store, last.id)
        for (const id of [...unseen].slice(0, 1)) await apply(store, 'support', id, `voice ${turn}`)
      }
      assertSame([...unseen], [], 'entries that were skipped')
    },
  },
  {
    title: 'a page is full however many entries are hidden or filtered out',
    async run({ store }: Context): Promise<void> {
      const wanted: Entry[] = []
      for (const text of numbered('Wanted', 4)) {
        wanted.unshift(await write(store, text))
        await write(store, 'Elsewhere', { topics: ['other'] })
        await writeInStatus(store, 'retracted', 'Withdrawn')
      }
      const first = await store.list({ topic: 'general', limit: 2 })
      const second = await store.list({ topic: 'general', limit: 2, cursor: first.cursor })
      assert.deepEqual(first.entries, wanted.slice(0, 2))
      assert.deepEqual(second, { entries: wanted.slice(2), cursor: null })
    },
  },
]
