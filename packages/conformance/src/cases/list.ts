import assert from 'node:assert/strict'
import type { Entry, Filter, MemoryStore, Page } from '@mootbook/core'
import { assertEntries, assertFinds, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { listAll, numbered, retract, supersede, toIds, toTexts, write, writeAll } from '../support/entries.js'
import { apply, writeInStatus } from '../support/verbs.js'

/** More than 64, a common cap on one reply from a database or an API. */
const MANY: number = 70

export const LIST: Case[] = group('list', [
  test('newest first, whatever changed since', async ({ store }) => {
    const oldest = await write(store, 'Oldest')
    const later = await writeAll(store, numbered('Later', 5))
    await apply(store, 'contest', oldest.id, 'bob')
    assert.deepEqual(toTexts((await store.list()).entries), toTexts([oldest, ...later]).reverse())
  }),
  test('pages of any size cover many entries once, 20 by default', async ({ store }) => {
    const newestFirst = toTexts(await writeAll(store, numbered('Walrus', MANY))).reverse()
    assertSame(toTexts((await store.list()).entries), newestFirst.slice(0, 20), 'the default page')
    for (const limit of [1, 7, 64, MANY - 1]) {
      assertSame((await store.list({ limit })).entries.length, limit, 'the size of a page')
      assertSame(toTexts(await listAll(store, { limit })), newestFirst, `pages of ${limit}`)
    }
    for (const limit of [MANY, 10_000]) {
      const { entries, cursor } = await store.list({ limit })
      assertSame([toTexts(entries), cursor], [newestFirst, null], `one page of ${limit}`)
    }
    assert.deepEqual((await store.topics()).topics, [{ topic: 'general', count: MANY }])
  }),
  test('changes between pages repeat no entry and skip none', async ({ store }) => {
    const unseen = new Set(toIds(await writeAll(store, numbered('At the start', 12))))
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
  }),
  test('a page is full however many entries are hidden or filtered out', async ({ store }) => {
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
  }),
])

/** List and search take the same filters, so each is checked on both. */
async function assertSelects(store: MemoryStore, filter: Filter, expected: readonly Entry[]): Promise<void> {
  assertEntries(await listAll(store, filter), expected, `list with ${JSON.stringify(filter)}`)
  await assertFinds(store, { query: 'walrus', ...filter }, expected)
}

export const FILTERS: Case[] = group('filters', [
  test('topic, kind and author match whole values, and all must hold', async ({ store }) => {
    const a = await write(store, 'Walrus A', { topics: ['auth', 'db'], kind: 'decision', author: 'ann' })
    const b = await write(store, 'Walrus B', { topics: ['auth'], author: 'anna' })
    const c = await write(store, 'Walrus C, on auth', {
      topics: ['auth-tokens'],
      kind: 'decision',
      author: 'anna',
    })
    await assertSelects(store, { topic: 'auth' }, [a, b])
    await assertSelects(store, { topic: 'db' }, [a])
    await assertSelects(store, { kind: 'decision' }, [a, c])
    await assertSelects(store, { kind: 'note' }, [b])
    await assertSelects(store, { author: a.author }, [a])
    await assertSelects(store, { author: b.author, kind: 'decision' }, [c])
    await assertSelects(store, { topic: 'db', author: b.author }, [])
    await assertSelects(store, { topic: 'decision' }, [])
    await assertSelects(store, { topic: 'au%' }, [])
  }),
  test('a file matches the entries that cite it, or whose supports or contests do', async ({ store }) => {
    const a = await write(store, 'Walrus A', { evidence: ['src/db.ts:40-55', 'src/old.ts:1'] })
    const b = await write(store, 'Walrus B')
    const c = await write(store, 'Walrus C', { evidence: ['src/db.tsx', 'https://example.com/src/db.ts'] })
    const d = await write(store, 'Walrus D')
    await store.contest({ id: b.id, author: 'bob', reason: 'No', evidence: ['src/db.ts'] })
    await store.support({ id: d.id, author: 'bob', evidence: ['src/db.ts#L3'] })
    await store.addEvidence({
      id: a.id,
      evidence: ['src/new.ts:1'],
      upkeep: true,
      replaces: 'src/old.ts:1',
    })
    await assertSelects(store, { file: 'src/db.ts' }, [a, b, d])
    await assertSelects(store, { file: './src\\db.tsx' }, [c])
    await assertSelects(store, { file: 'src/new.ts' }, [a])
    await assertSelects(store, { file: 'src/old.ts' }, [])
    await assertSelects(store, { file: 'db.ts' }, [])
  }),
  test('a claim matches by any of its parts', async ({ store }) => {
    const claiming = (subject: string, object: string): Promise<Entry> =>
      write(store, `Walrus: ${subject}, ${object}`, { claim: { subject, predicate: 'calls', object } })
    const a = await claiming('api', 'db')
    const b = await claiming('api', `Bob's "cache"`)
    const c = await claiming('db', 'api')
    await write(store, 'Walrus without a claim')
    await assertSelects(store, { claim: { subject: 'api' } }, [a, b])
    await assertSelects(store, { claim: { predicate: 'calls' } }, [a, b, c])
    await assertSelects(store, { claim: { object: b.claim?.object } }, [b])
    await assertSelects(store, { claim: { subject: 'db', object: 'db' } }, [])
  }),
  test('by whole text, apart from spacing, and as it is once replaced', async ({ store }) => {
    const a = await write(store, 'Walrus tusks\ngrow')
    const b = await write(store, ' Walrus  tusks grow')
    await write(store, 'Walrus tusks grow slowly')
    await write(store, 'walrus tusks grow')
    await assertSelects(store, { text: 'Walrus tusks grow' }, [a, b])
    await assertSelects(store, { text: 'Walrus' }, [])
    const next = await supersede(store, a.id, 'Walrus tusks break')
    await assertSelects(store, { text: 'Walrus tusks break' }, [next])
  }),
  test('live entries by default, every status with all, and exactly those asked for with status', async ({
    store,
  }) => {
    const live: Entry[] = []
    for (const status of ['proposed', 'supported', 'contested', 'accepted'] as const) {
      live.push(await writeInStatus(store, status, `Walrus, ${status}`))
    }
    const retracted = await writeInStatus(store, 'retracted', 'Walrus, retracted')
    const superseded = await write(store, 'Walrus, superseded')
    live.push(await supersede(store, superseded.id, 'Walrus, the replacement'))
    await assertSelects(store, {}, live)
    await assertSelects(store, { all: true }, [...live, retracted, superseded])
    await assertSelects(store, { status: ['retracted', 'superseded'] }, [retracted, superseded])
    await assertSelects(store, { status: [] }, [])
    const contested = live.filter(({ status }) => status === 'contested')
    await assertSelects(store, { status: ['contested'], all: true }, contested)
  }),
])
