import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import {
  assertFields,
  assertFinds,
  assertRefused,
  assertRejects,
  assertSame,
  assertUnchangedBy,
  assertVoice,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { listAll, read, retract, supersede, toIds, write } from '../support/entries.js'
import {
  apply,
  SHOWN_STATUSES,
  type ShownStatus,
  statusAfter,
  supports,
  VERBS,
  type Verb,
  writeInStatus,
} from '../support/verbs.js'

async function checkCell(store: MemoryStore, status: ShownStatus, verb: Verb): Promise<void> {
  const cell = `${verb} on an entry that is ${status}`
  const before = await writeInStatus(store, status, `Waiting for ${verb}`)
  const { id } = before
  assertSame(before.status, status, `before ${cell}`)
  const change = (): Promise<unknown> => apply(store, verb, id, 'carol')
  const expected = statusAfter(status, verb)

  if (!supports(store, verb) || expected === null) {
    const code = supports(store, verb) ? 'REFUSED' : 'UNSUPPORTED'
    await assertUnchangedBy(store, cell, () => assertRejects(code, change, cell))
    return
  }
  await change()
  assert.ok(
    toIds(await listAll(store, { status: [expected] })).includes(id),
    `${cell}: not listed as ${expected}`,
  )
  if (expected === 'removed') await assertRejects('NOT_FOUND', () => store.get({ id }), `get after ${cell}`)
  else assertFields(await read(store, id), { id, key: before.key, status: expected })
}

export const LIFECYCLE: Case[] = group('lifecycle', [
  ...SHOWN_STATUSES.map((status) =>
    test(`every verb on an entry that is ${status}`, async ({ store }) => {
      for (const verb of VERBS) await checkCell(store, status, verb)
    }),
  ),
  test('the refusal on a superseded entry names its replacement', async ({ store }) => {
    const old = await write(store, 'Old')
    const { id } = await supersede(store, old.id, 'New')
    const { message } = await assertRejects('REFUSED', () => apply(store, 'contest', old.id, 'bob'))
    assert.ok(message.includes(id), `"${message}" does not name ${id}`)
  }),
  test('the text of a retired entry can be written anew, and each keeps its status', async ({ store }) => {
    const text = 'Pin the compiler version'
    const retired = await retract(store, (await write(store, text)).id)
    const fresh = await write(store, text)
    await store.reindex()
    assert.equal((await read(store, retired.id)).status, 'retracted')
    assert.equal((await read(store, fresh.id)).status, 'proposed')
    await assertFinds(store, 'compiler', [fresh])
  }),
])

export const EVIDENCE: Case[] = group('evidence', [
  test('evidence adds up in order, with its extra fields, each ref once', async ({ store }) => {
    const { id } = await write(store, 'Cited', { evidence: ['src/a.ts:1-5'] })
    const link = { ref: 'https://example.com/a?b=1#c', title: 'Ünïcode', seen: [1, { deep: true }] }
    await store.addEvidence({ id, author: 'bob', evidence: [link, 'src/a.ts:1-5'] })
    await store.addEvidence({ id, author: 'carol', evidence: ['Heard in a review'] })
    const { evidence } = await read(store, id)
    assert.deepEqual(evidence, [{ ref: 'src/a.ts:1-5' }, link, { ref: 'Heard in a review' }])
  }),
  test('upkeep re-anchors a citation in any status, and changes nothing else', async ({ store }) => {
    for (const status of SHOWN_STATUSES) {
      const { id, text, supports, contests, resolution } = await writeInStatus(store, status, 'Cited')
      const upkeep = { id, author: 'carol', upkeep: true }
      await store.addEvidence({ ...upkeep, evidence: ['ADR 7', 'a.ts:1-5'] })
      await store.addEvidence({ ...upkeep, evidence: ['a.ts:11-15'], replaces: 'a.ts:1-5' })
      const evidence = [{ ref: 'ADR 7' }, { ref: 'a.ts:11-15' }]
      assertFields(await read(store, id), { status, text, supports, contests, resolution, evidence })
    }
  }),
  test('replacing evidence that is not there is NOT_FOUND', async ({ store }) => {
    const { id } = await write(store, 'Cited', { evidence: ['a.ts'] })
    await assertRefused(store, 'NOT_FOUND', () =>
      store.addEvidence({ id, author: 'bob', evidence: ['c.ts'], upkeep: true, replaces: 'b.ts' }),
    )
  }),
])

export const REVISIONS: Case[] = group('revisions', [
  test('every change to an entry or its replacements gives a new revision', async ({ store }) => {
    const { id, revision } = await write(store, 'Changing')
    const seen = new Set([revision])
    const assertNew = async (change: string): Promise<void> => {
      const entry = await read(store, id)
      assert.ok(!seen.has(entry.revision), `${change} did not give a new revision`)
      seen.add(entry.revision)
    }
    const verbs: Verb[] = [
      'edit',
      'support',
      'support',
      'evidence',
      'contest',
      'accept',
      'upkeep',
      'supersede',
    ]
    for (const verb of verbs.filter((each) => supports(store, each))) {
      await apply(store, verb, id, 'bob')
      await assertNew(verb)
    }
    await apply(store, 'contest', (await read(store, id)).supersededBy ?? '', 'carol')
    await assertNew('a contest of the replacement')
  }),
  test('a change at the current revision lands, whatever happened to other entries', async ({ store }) => {
    const { id, revision } = await write(store, 'Quiet')
    await writeInStatus(store, 'contested', 'Busy')
    const first = await store.support({ id, revision, author: 'bob' })
    const second = await store.contest({
      id,
      revision: first.entry.revision,
      author: 'carol',
      reason: 'No.',
    })
    assert.equal(second.entry.status, 'contested')
  }),
  test('a change at an old revision is a CONFLICT', async ({ store }) => {
    const { id, revision } = await write(store, 'Moved on')
    await apply(store, 'support', id, 'bob')
    const stale = { id, revision, author: 'carol' }
    await assertRefused(
      store,
      'CONFLICT',
      () => store.support(stale),
      () => store.contest({ ...stale, reason: 'Late' }),
      () => store.addEvidence({ ...stale, evidence: ['Late'] }),
      () => store.supersede({ ...stale, text: 'Late' }),
      () => store.resolve({ ...stale, verdict: 'accept' }),
    )
    const editRefusal = supports(store, 'edit') ? 'CONFLICT' : 'UNSUPPORTED'
    await assertRefused(store, editRefusal, () => store.edit({ ...stale, text: 'Late' }))
  }),
])

export const HISTORY: Case[] = group('history', [
  test('holds each event of the entry, after those that it had seen', async ({ store }) => {
    const written = await store.write({ topics: ['general'], text: 'Storied', author: 'alice' })
    const target = { id: written.entry.id, author: 'bob', agent: 'pi' }
    await writeInStatus(store, 'contested', 'Another story')
    const results = [
      written,
      await store.support(target),
      await store.contest({ ...target, reason: 'No.' }),
      await store.addEvidence({ ...target, evidence: ['a.ts'] }),
      await store.resolve({ ...target, agent: undefined, verdict: 'accept' }),
      await store.supersede({ ...target, agent: undefined, text: 'Sequel' }),
    ]
    const { events } = await store.history({ id: target.id })
    assert.deepEqual(
      toIds(events),
      results.map(({ event }) => event),
    )
    assert.deepEqual(
      events.map(({ type }) => type),
      ['write', 'support', 'contest', 'evidence', 'resolve', 'supersede'],
    )
    assertVoice(events[0], 'alice')
    for (const [index, event] of events.slice(1).entries()) {
      assertVoice(event, 'bob', index < 3 ? 'pi' : undefined)
      assert.ok(
        event.seen.includes(events[index]?.id ?? ''),
        `the ${event.type} did not see the event before`,
      )
    }
  }),
  test('later changes leave earlier events as they were', async ({ store }) => {
    const { id } = await writeInStatus(store, 'supported', 'First wording')
    const { events } = await store.history({ id })
    await apply(store, supports(store, 'edit') ? 'edit' : 'contest', id, 'carol')
    await apply(store, 'retract', id, 'carol')
    assert.deepEqual((await store.history({ id })).events.slice(0, -2), events)
    assert.match(JSON.stringify(events[0]), /First wording/)
  }),
  test('a replacement begins with the one event that superseded the entry before', async ({ store }) => {
    const { id } = await writeInStatus(store, 'contested', 'Old')
    const { entry, event } = await store.supersede({ id, text: 'New', author: 'alice' })
    assert.deepEqual(toIds((await store.history({ id: entry.id })).events), [event])
  }),
])
