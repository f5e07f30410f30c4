import assert from 'node:assert/strict'
import type { ErrorCode } from '@mootbook/core'
import { assertSame } from '../support/assertions.js'
import { listAll, read } from '../support/entries.js'
import type { Adapter, AdapterCall } from './adapter.js'
import {
  assertShowsDissent,
  entryFrom,
  fails,
  NOTE,
  type Scenario,
  type Stage,
  succeeds,
} from './scenario.js'

const REASON = 'It locks up on NFS.'

/** Another agent wrote it, so the adapter's agent is free to change it. */
async function seeded({ store }: Stage): Promise<string> {
  return (await store.write({ ...NOTE, author: 'bob', agent: 'reviewer' })).entry.id
}

/** Every change is denied, and reading still works. */
async function isReadOnly(stage: Stage, removal: ErrorCode): Promise<void> {
  const id = await seeded(stage)
  const changes: AdapterCall[] = [
    { verb: 'write', topics: ['cache'], text: 'Redis.' },
    { verb: 'contest', id, reason: REASON },
    { verb: 'supersede', id, text: 'Postgres.' },
  ]
  for (const call of changes) await fails(stage, 'DENIED', call)
  await fails(stage, removal, { verb: 'remove', id })
  assertSame((await entryFrom(stage.adapter, { verb: 'read', id })).text, NOTE.text, 'the text')
}

export const SCENARIOS: readonly Scenario[] = [
  {
    title: 'a write is stored with its fields and its agent, and a question finds it',
    async run({ adapter, store }: Stage): Promise<void> {
      assertSame(
        (await succeeds(adapter, { verb: 'search', query: 'sqlite' })).entries,
        [],
        'hits in an empty KB',
      )
      const fields = { kind: 'decision', confidence: 80, evidence: ['a load test'] }
      const { id } = await entryFrom(adapter, {
        verb: 'write',
        ...NOTE,
        topics: ['DataStorage', 'db'],
        ...fields,
      })
      const { topics, text, kind, confidence, evidence, agent } = await read(store, id)
      assertSame(
        { topics, text, kind, confidence, evidence: evidence.map(({ ref }) => ref), agent },
        { topics: ['data-storage', 'db'], text: NOTE.text, ...fields, agent: adapter.agent },
        'the stored entry',
      )
      assertSame(
        (await entryFrom(adapter, { verb: 'search', query: 'why did we pick sqlite?' })).id,
        id,
        'the hit',
      )
    },
  },
  {
    title: 'text stays as it was typed, and reaches no screen as a control',
    async run({ adapter, store }: Stage): Promise<void> {
      const text = '--force "Décision" 清空缓存 🦭\n\t$(true) `x` <b> %s \\n \x1b[2J'
      const { id } = await entryFrom(adapter, { verb: 'write', topics: ['odd'], text })
      assertSame((await read(store, id)).text, text, 'the stored text')
      const reply = await succeeds(adapter, { verb: 'read', id })
      assertSame(reply.entries[0]?.text, text, 'the text that was read')
      assert.ok(!reply.text.includes('\x1b'), 'an escape character is shown')
      assertSame((await entryFrom(adapter, { verb: 'search', query: '缓存 "AND' })).id, id, 'the hit')
    },
  },
  {
    title: "a contest shows on every read, another writer's too, and support does not clear it",
    async run(stage: Stage): Promise<void> {
      const { adapter, store } = stage
      const id = await seeded(stage)
      assertSame(
        (await entryFrom(adapter, { verb: 'support', id, text: 'Seen.' })).status,
        'supported',
        'the status',
      )
      await store.contest({ id, reason: REASON, author: 'carol' })
      await succeeds(adapter, { verb: 'support', id, text: 'Seen again.' })
      await assertShowsDissent(adapter, id, 'contested', REASON)
    },
  },
  {
    title: 'a replacement answers for the old entry, and keeps its dissent',
    async run(stage: Stage): Promise<void> {
      const { adapter } = stage
      const id = await seeded(stage)
      await succeeds(adapter, { verb: 'contest', id, reason: REASON })
      const next = await entryFrom(adapter, { verb: 'supersede', id, text: 'We moved to Postgres.' })
      await assertShowsDissent(adapter, next.id, next.status, REASON)
      const old = await succeeds(adapter, { verb: 'read', id })
      assert.ok(
        old.text.includes('superseded') && old.text.includes(next.id),
        `no replacement is shown: ${old.text}`,
      )
      await fails(stage, 'REFUSED', { verb: 'contest', id, reason: REASON })
    },
  },
  {
    title: 'evidence is added, a verdict settles, and a retracted entry is found only on request',
    async run(stage: Stage): Promise<void> {
      const { adapter, store } = stage
      const id = await seeded(stage)
      await succeeds(adapter, { verb: 'evidence', id, evidence: ['https://example.com/nfs'] })
      assertSame((await read(store, id)).evidence[0]?.ref, 'https://example.com/nfs', 'the evidence')
      assertSame(
        (await entryFrom(adapter, { verb: 'resolve', id, verdict: 'retract' })).status,
        'retracted',
        'the status',
      )
      assertSame((await read(store, id)).resolution?.agent, adapter.agent, "the resolution's agent")
      assertSame((await succeeds(adapter, { verb: 'search', query: 'sqlite' })).entries, [], 'the hits')
      assertSame(
        (await entryFrom(adapter, { verb: 'search', query: 'sqlite', all: true })).id,
        id,
        'the hit with all',
      )
    },
  },
  {
    title: "edit, remove and redact follow the store's capabilities and the lifecycle",
    async run(stage: Stage): Promise<void> {
      const { adapter, store } = stage
      const { edit, remove, erase } = store.capabilities
      const attempt = (can: boolean, call: AdapterCall): Promise<unknown> =>
        can ? succeeds(adapter, call) : fails(stage, 'UNSUPPORTED', call)
      const [id, disputed] = [await seeded(stage), await seeded(stage)]
      await store.contest({ id: disputed, reason: REASON })
      await attempt(edit, { verb: 'edit', id, text: 'Reworded.' })
      assertSame((await read(store, id)).text, edit ? 'Reworded.' : NOTE.text, 'the text')
      await fails(stage, edit ? 'REFUSED' : 'UNSUPPORTED', { verb: 'edit', id: disputed, text: 'Reworded.' })
      await fails(stage, remove ? 'REFUSED' : 'UNSUPPORTED', { verb: 'remove', id: disputed })
      await attempt(remove, { verb: 'remove', id })
      await fails(stage, erase ? 'DENIED' : 'UNSUPPORTED', { verb: 'redact', id: disputed })
      assertSame((await listAll(store)).length, Number(!remove) + 1, 'the entries left')
    },
  },
  {
    title: "an agent only proposes a change to a person's entry, and an answered objection still shows",
    async run(stage: Stage): Promise<void> {
      const { adapter, store } = stage
      const { id } = (await store.write({ ...NOTE, author: 'bob' })).entry
      await store.contest({ id, reason: REASON, author: 'carol' })
      await fails(stage, 'DENIED', { verb: 'resolve', id, verdict: 'accept' })
      await assertShowsDissent(adapter, id, 'contested', REASON)
      const { text } = await succeeds(adapter, { verb: 'supersede', id, text: 'We moved to Postgres.' })
      assert.match(text, /proposal/)
      assertSame((await read(store, id)).status, 'contested', "the status of the person's entry")
      await store.resolve({ id, verdict: 'accept', author: 'bob' })
      for (const call of [
        { verb: 'read', id },
        { verb: 'search', query: 'sqlite' },
        { verb: 'list' },
      ] as const) {
        const { text } = await succeeds(adapter, call)
        assert.ok(text.includes(REASON), `${call.verb} hides the answered objection: ${text}`)
      }
    },
  },
  {
    title: 'bad input, a secret and a repeat store nothing, and the next call works',
    async run(stage: Stage): Promise<void> {
      const id = await seeded(stage)
      await fails(stage, 'NOT_FOUND', { verb: 'contest', id: 'zzzzzzzz', reason: REASON })
      const shown = await fails(stage, 'INVALID_INPUT', { verb: 'write', ...NOTE, confidence: 101 })
      assert.match(shown, /confidence/)
      const refusal = await fails(stage, 'SECRET', {
        verb: 'contest',
        id,
        reason: 'Try postgres://app:tusk42@db/app',
      })
      assert.doesNotMatch(refusal, /tusk42/)
      assertSame((await entryFrom(stage.adapter, { verb: 'write', ...NOTE })).id, id, 'the id of a repeat')
      assertSame((await listAll(stage.store)).length, 1, 'the number of entries')
    },
  },
  {
    title: 'deny stops every change',
    writes: 'deny',
    run: (stage: Stage): Promise<void> => isReadOnly(stage, 'DENIED'),
  },
  {
    title: 'ask denies when there is nobody to ask',
    writes: 'ask',
    run: (stage: Stage): Promise<void> => isReadOnly(stage, 'DENIED'),
  },
  {
    title: 'ask denies when the user says no',
    writes: 'ask',
    approves: false,
    // Nobody is asked about a change that the store cannot make.
    run: (stage: Stage): Promise<void> =>
      isReadOnly(stage, stage.store.capabilities.remove ? 'DENIED' : 'UNSUPPORTED'),
  },
  {
    title: 'ask stores what the user approves',
    writes: 'ask',
    approves: true,
    async run({ adapter, store }: Stage): Promise<void> {
      const { id } = await entryFrom(adapter, { verb: 'write', ...NOTE })
      assertSame((await read(store, id)).text, NOTE.text, 'the stored text')
    },
  },
]

/** What one adapter writes, another reads and contests, and the first sees that without a restart. */
export async function exchange({ adapter, store }: Stage, peer: Adapter): Promise<void> {
  const { id } = await entryFrom(adapter, { verb: 'write', ...NOTE })
  assertSame((await entryFrom(peer, { verb: 'search', query: 'why sqlite?' })).id, id, "the peer's hit")
  assertSame((await entryFrom(peer, { verb: 'read', id })).text, NOTE.text, 'the text that the peer read')
  await succeeds(peer, { verb: 'contest', id, reason: REASON })
  await assertShowsDissent(adapter, id, 'contested', REASON)
  const { agent, contests } = await read(store, id)
  assertSame([agent, contests[0]?.agent], [adapter.agent, peer.agent], 'the agents')
}
