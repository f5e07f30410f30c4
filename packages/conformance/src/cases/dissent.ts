import assert from 'node:assert/strict'
import type { Voice, WriteRequest } from '@mootbook/core'
import { assertFields, assertSame, assertVoice } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { found, listAll, read, supersede, toIds, write } from '../support/entries.js'
import { apply, writeInStatus } from '../support/verbs.js'

export const VOICES: Case[] = group('voices', [
  test('support keeps its voice, note and evidence', async ({ store }) => {
    const { id } = await write(store, 'Backed')
    const evidence = [{ ref: 'bench.log', run: 3 }]
    const result = await store.support({ id, author: 'bob', agent: 'pi', note: 'Saw it too', evidence })
    const [support] = result.entry.supports
    assertFields(support, { id: result.event ?? '', note: 'Saw it too', evidence })
    assertVoice(support, 'bob', 'pi')
    assert.deepEqual(await read(store, id), result.entry)
  }),
  test('a voice counts once, and its repeat is kept as uncounted', async ({ store }) => {
    const { id } = await write(store, 'Backed twice')
    const first = await store.support({ id, author: 'bob' })
    const second = await store.support({ id, author: 'bob', note: 'Once more' })
    const { supports, uncounted } = await read(store, id)
    assert.deepEqual([toIds(supports), toIds(uncounted)], [[first.event], [second.event]])
    assertFields(uncounted[0], { type: 'support', note: 'Once more' })
    assert.ok(uncounted[0]?.why, 'uncounted support must give the reason')
  }),
  test('a voice does not count on its own entry', async ({ store }) => {
    for (const voice of [{ author: 'alice' }, { author: 'alice', agent: 'pi' }]) {
      const { id } = await write(store, 'Backed by its author', voice)
      const { event } = await store.support({ id, ...voice })
      const entry = await read(store, id)
      assertFields(entry, { status: 'proposed', supports: [] })
      assert.deepEqual(toIds(entry.uncounted), [event])
    }
  }),
  test('an author and each agent acting for them are voices of their own', async ({ store }) => {
    const { id } = await write(store, 'Backed by many', { agent: 'pi' })
    const voices: Voice[] = [
      { author: 'alice' },
      { author: 'alice', agent: 'reviewer' },
      { author: 'bob', agent: 'pi' },
      { author: 'bob' },
    ]
    for (const voice of voices) await store.support({ id, ...voice })
    const { supports } = await read(store, id)
    assert.equal(supports.length, voices.length)
    for (const [index, { author, agent }] of voices.entries()) assertVoice(supports[index], author, agent)
  }),
])

export const CONTESTS: Case[] = group('contests', [
  test('a contest keeps its voice, reason and evidence, and leaves the text alone', async ({ store }) => {
    const { id, text, createdAt } = await write(store, 'SQLite is enough')
    const body = { reason: 'It locks up on NFS.', evidence: [{ ref: 'incident.md', severity: 2 }] }
    const { event } = await store.contest({ id, author: 'bob', agent: 'pi', ...body })
    const entry = await read(store, id)
    const [contest] = entry.contests
    assertFields(entry, { status: 'contested', text, createdAt, updatedAt: contest?.at })
    assertVoice(entry, 'alice')
    assertFields(contest, { ...body, id: event ?? '', on: id, open: true, answeredBy: null })
    assertVoice(contest, 'bob', 'pi')
  }),
  test('every read shows the dissent', async ({ store }) => {
    const { id } = await write(store, 'SQLite is enough')
    const { entry } = await store.contest({ id, author: 'bob', reason: 'It locks up on NFS.' })
    assert.equal(entry.contests.length, 1)
    assertSame(await read(store, id), entry, 'get')
    assertSame(await listAll(store), [entry], 'list')
    assertSame(await found(store, 'sqlite'), [entry], 'search')
  }),
  test('no amount of support clears a contest', async ({ store }) => {
    const { id } = await writeInStatus(store, 'contested', 'Popular')
    for (const author of ['bob', 'carol', 'dave']) await store.support({ id, author })
    const { status, supports, contests } = await read(store, id)
    assert.deepEqual([status, supports.length, contests[0]?.open], ['contested', 3, true])
  }),
  test('the same contest twice makes two events', async ({ store }) => {
    const request = { id: (await write(store, 'Doubted twice')).id, author: 'bob', reason: 'No.' }
    const events = [(await store.contest(request)).event, (await store.contest(request)).event]
    assert.notEqual(events[0], events[1])
    assert.deepEqual(toIds((await read(store, request.id)).contests), events)
  }),
  ...(['accept', 'retract'] as const).map((verdict) =>
    test(`a resolution to ${verdict} records who made it and answers the open contests`, async ({
      store,
    }) => {
      const { id } = await writeInStatus(store, 'contested', 'Argued over')
      const { entry } = await store.contest({ id, author: 'carol', reason: 'I doubt it too.' })
      const { event } = await store.resolve({ id, verdict, note: 'Tried it.', author: 'dave' })
      const { status, resolution, contests } = await read(store, id)
      assert.equal(status, `${verdict}ed`)
      assertFields(resolution, {
        id: event ?? '',
        verdict,
        note: 'Tried it.',
        answers: toIds(entry.contests),
      })
      assertVoice(resolution, 'dave')
      assert.deepEqual(
        contests.map(({ reason, open, answeredBy }) => [reason, open, answeredBy?.type, answeredBy?.id]),
        [
          ['Doubted by bob', false, 'resolve', event],
          ['I doubt it too.', false, 'resolve', event],
        ],
      )
    }),
  ),
])

const ORIGINAL: Partial<WriteRequest> = {
  topics: ['storage', 'auth'],
  kind: 'decision',
  confidence: 90,
  claim: { subject: 'sessions', predicate: 'live in', object: 'SQLite' },
  evidence: ['ADR 7'],
}

export const SUPERSEDE: Case[] = group('supersede', [
  test('the replacement is a new proposed entry, linked both ways', async ({ store }) => {
    const old = await write(store, 'Old', { agent: 'reviewer' })
    await apply(store, 'support', old.id, 'bob')
    const { entry } = await store.supersede({ id: old.id, text: 'New', author: 'carol', agent: 'pi' })
    assert.notEqual(entry.key, old.key)
    assertFields(entry, {
      text: 'New',
      status: 'proposed',
      supports: [],
      supersedes: old.id,
      supersededBy: null,
    })
    assertVoice(entry, 'carol', 'pi')
    assert.deepEqual(await read(store, entry.id), entry)
    assertFields(await read(store, old.id), { text: 'Old', status: 'superseded', supersededBy: entry.id })
  }),
  test('F38 every field that is not given carries over, and can be cleared', async ({ store }) => {
    const related = [(await write(store, 'Neighbour')).id]
    const old = await write(store, 'Old', { ...ORIGINAL, related })
    await apply(store, 'upkeep', old.id, 'bob')
    const { id } = await supersede(store, old.id, 'New')
    const { topics, kind, confidence, claim } = old
    assertFields(await read(store, id), {
      topics,
      kind,
      related,
      confidence,
      claim,
      evidence: [{ ref: 'ADR 7' }],
    })
    const { entry } = await store.supersede({
      id,
      text: 'Newer',
      confidence: null,
      claim: null,
      evidence: [],
    })
    assertFields(entry, { confidence: undefined, claim: undefined, evidence: [] })
  }),
  test('fields that are given go to the replacement alone', async ({ store }) => {
    const old = await write(store, 'Old', { ...ORIGINAL, related: [(await write(store, 'Neighbour')).id] })
    const fields = {
      text: 'New',
      topics: ['scaling'],
      kind: 'finding',
      related: [],
      confidence: 40,
      claim: { subject: 'sessions', predicate: 'live in', object: 'Postgres' },
      evidence: [{ ref: 'ADR 9', page: 2 }],
    }
    const { entry } = await store.supersede({ id: old.id, author: 'bob', ...fields })
    assertFields(await read(store, entry.id), fields)
    const { topics, kind, related, confidence, claim, evidence } = old
    assertFields(await read(store, old.id), { topics, kind, related, confidence, claim, evidence })
  }),
  test('a replacement shows the contests of every entry before it', async ({ store }) => {
    const first = await writeInStatus(store, 'contested', 'First')
    const second = await store.supersede({ id: first.id, text: 'Second', author: 'alice' })
    await apply(store, 'contest', second.entry.id, 'carol')
    const third = await store.supersede({ id: second.entry.id, text: 'Third', author: 'alice' })
    const entry = await read(store, third.entry.id)
    assert.equal(entry.status, 'proposed')
    assert.deepEqual(
      entry.contests.map(({ reason, on, open, answeredBy }) => [
        reason,
        on,
        open,
        answeredBy?.type,
        answeredBy?.id,
      ]),
      [
        ['Doubted by bob', first.id, false, 'supersede', second.event],
        ['Doubted by carol', second.entry.id, false, 'supersede', third.event],
      ],
    )
    assertSame(await listAll(store), [entry], 'list')
    assertSame(await found(store, 'third'), [entry], 'search')
  }),
  test('a contest that a resolution answered stays answered in the replacement', async ({ store }) => {
    const { id } = await writeInStatus(store, 'contested', 'Old')
    const { entry: accepted } = await store.resolve({ id, verdict: 'accept', author: 'carol' })
    const replacement = await supersede(store, id, 'New')
    assert.equal(replacement.contests[0]?.answeredBy?.type, 'resolve')
    assertFields(replacement, { status: 'proposed', resolution: null, contests: accepted.contests })
  }),
])
