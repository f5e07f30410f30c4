import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import {
  assertEntries,
  assertFinds,
  assertRefused,
  assertRejects,
  assertSame,
  type Call,
  readContents,
} from '../support/assertions.js'
import { type Case, group, test, testReopening } from '../support/case.js'
import { listAll, numbered, read, retract, toTexts, write } from '../support/entries.js'
import { apply, populate, VERBS } from '../support/verbs.js'

async function everythingIn(store: MemoryStore): Promise<unknown> {
  const searches: unknown[] = []
  for (const all of [false, true]) {
    const { hits } = await store.search({ query: 'quartz reworded', all })
    // Without scores, which compare only within one result, and without the order of ties.
    searches.push(
      Object.fromEntries(hits.map(({ entry, via, snippet }) => [entry.id, { entry, via, snippet }])),
    )
  }
  return { contents: await readContents(store), searches }
}

export const HANDLES: Case[] = group('handles', [
  testReopening('everything is there after closing and reopening', async ({ store, reopen }) => {
    await populate(store)
    const claim = { subject: 'quartz', predicate: 'is', object: 'hard' }
    const fields = {
      kind: 'finding',
      confidence: 0,
      claim,
      agent: 'pi',
      evidence: [{ ref: 'a.ts', lines: [1] }],
    }
    const { id, revision } = await write(store, ' Zu\u0308rich\r\n石英 💎\n', fields)
    const before = await everythingIn(store)
    await store.close()
    const reopened = await reopen()
    assertSame(await everythingIn(reopened), before, 'after reopening')
    const { entry } = await reopened.contest({ id, revision, author: 'bob', reason: 'Later doubts' })
    await reopened.close()
    assert.deepEqual(await read(await reopen(), id), entry)
  }),
  testReopening('the next read through another handle sees a change', async ({ store, reopen }) => {
    const other = await reopen()
    assertEntries(await listAll(other), [], 'a new store')
    // Each kind of read comes first once, so that none relies on another to catch up.
    const entry = await write(store, 'Walrus')
    assertSame(await read(other, entry.id), entry, 'get')
    const gecko = await write(store, 'Gecko')
    await assertFinds(other, 'gecko', [gecko])
    const heron = await write(store, 'Heron')
    assertEntries(await listAll(other), [entry, gecko, heron], 'list')
    await retract(store, heron.id)
    assertSame((await other.topics()).topics, [{ topic: 'general', count: 2 }], 'topics')
    await apply(other, 'accept', entry.id, 'bob')
    assertSame((await store.history({ id: entry.id })).events.length, 2, 'history')
    await retract(other, gecko.id)
    await assertRefused(other, 'REFUSED', () => apply(store, 'support', gecko.id, 'bob'))
  }),
  testReopening('closing one handle leaves another working', async ({ store, reopen }) => {
    const other = await reopen()
    const before = await write(store, 'Walrus before')
    await store.close()
    await assertFinds(other, 'walrus', [before, await write(other, 'Walrus after')])
  }),
  test('reindex changes no result, and the store works on', async ({ store }) => {
    await store.reindex()
    await populate(store)
    const before = await everythingIn(store)
    await store.reindex()
    assertSame(await everythingIn(store), before, 'after reindex')
    const [entry] = await Promise.all([write(store, 'Walrus'), store.reindex()])
    await assertFinds(store, 'walrus', [entry])
  }),
  test('after close every call is CLOSED, and close can be repeated', async ({ store }) => {
    const { id } = await write(store, 'Walrus')
    await Promise.all([store.close(), store.close()])
    await store.close()
    const calls: Call[] = [
      () => store.search({ query: 'walrus' }),
      () => store.get({ id }),
      () => store.list(),
      () => store.topics(),
      () => store.history({ id }),
      () => store.reindex(),
      () => write(store, 'Too late'),
    ]
    for (const call of calls) await assertRejects('CLOSED', call)
    for (const verb of VERBS) await assertRejects('CLOSED', () => apply(store, verb, id, 'bob'), verb)
  }),
  testReopening('close waits for calls under way', async ({ store, reopen }) => {
    const texts = numbered('Under way', 5)
    const writes = Promise.allSettled(texts.map((text) => write(store, text)))
    await store.close()
    const stored = await listAll(await reopen())
    assertSame(toTexts(stored).sort(), texts, 'entries stored once close had resolved')
    assertSame(
      (await writes).filter(({ status }) => status === 'rejected'),
      [],
      'writes that failed',
    )
  }),
])
