import assert from 'node:assert/strict'
import type { ErrorCode, MemoryStore, WriteMode } from '@mootbook/core'
import { assertSame, assertUnchangedBy } from '../support/assertions.js'
import { listAll, read } from '../support/entries.js'
import type { Adapter, AdapterCall, AdapterReply } from './adapter.js'

export interface Setting {
  adapter: Adapter
  /** The same KB, reached directly and past the write gate. */
  store: MemoryStore
}

export interface Scenario {
  title: string
  /** `allow` by default. */
  writes?: WriteMode
  /** What the user answers when asked. Without it, there is nobody to ask. */
  approves?: boolean
  run(setting: Setting): Promise<void>
}

function scenario(
  title: string,
  run: Scenario['run'],
  gate: Pick<Scenario, 'writes' | 'approves'> = {},
): Scenario {
  return { title, run, ...gate }
}

const NOTE = { topics: ['storage'], text: 'We chose SQLite because it needs no server.' }

async function succeeds(adapter: Adapter, call: AdapterCall): Promise<AdapterReply> {
  const reply = await adapter.call(call)
  assert.equal(reply.error, undefined, `${call.verb} failed: ${reply.text}`)
  return reply
}

/** The one entry that the reply is about. */
async function entryFrom(adapter: Adapter, call: AdapterCall): Promise<AdapterReply['entries'][number]> {
  const { entries, text } = await succeeds(adapter, call)
  const [entry] = entries
  assert.ok(entry && entries.length === 1, `${call.verb} should give one entry: ${text}`)
  assert.ok(text.includes(entry.id), `${call.verb} does not show the id: ${text}`)
  return entry
}

/** The call fails with the code, and stores nothing. */
async function fails({ adapter, store }: Setting, code: ErrorCode, call: AdapterCall): Promise<string> {
  let shown = ''
  await assertUnchangedBy(store, `a ${call.verb} that should fail`, async () => {
    const { error, text } = await adapter.call(call)
    assertSame(error, code, `the error of ${call.verb} (${text})`)
    shown = text
  })
  return shown
}

/** Every way of reading the entry shows its status and the reason, as text and as data. */
async function assertShowsDissent(
  adapter: Adapter,
  id: string,
  status: string,
  reason: string,
): Promise<void> {
  const reads: AdapterCall[] = [
    { verb: 'read', id },
    { verb: 'search', query: 'why sqlite?' },
    { verb: 'list' },
  ]
  for (const call of reads) {
    const { entries, text } = await succeeds(adapter, call)
    const entry = entries.find((each) => each.id === id)
    assertSame(
      [entry?.status, entry?.contests?.map((each) => each.reason)],
      [status, [reason]],
      `the data of ${call.verb}`,
    )
    assert.ok(text.includes(status) && text.includes(reason), `${call.verb} hides the dissent: ${text}`)
  }
}

const REASON = 'It locks up on NFS.'

/** Another agent wrote it, so the adapter's agent is free to change it. */
async function writeAsOtherAgent({ store }: Setting): Promise<string> {
  return (await store.write({ ...NOTE, author: 'bob', agent: 'reviewer' })).entry.id
}

/** Every change is denied, and reading still works. */
async function assertReadOnly(setting: Setting, removal: ErrorCode): Promise<void> {
  const id = await writeAsOtherAgent(setting)
  const changes: AdapterCall[] = [
    { verb: 'write', topics: ['cache'], text: 'Redis.' },
    { verb: 'contest', id, reason: REASON },
    { verb: 'supersede', id, text: 'Postgres.' },
  ]
  for (const call of changes) await fails(setting, 'DENIED', call)
  await fails(setting, removal, { verb: 'remove', id })
  assertSame((await entryFrom(setting.adapter, { verb: 'read', id })).text, NOTE.text, 'the text')
}

export const SCENARIOS: readonly Scenario[] = [
  scenario(
    'a write is stored with its fields and its agent, and a question finds it',
    async ({ adapter, store }) => {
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
  ),
  scenario('text stays as it was typed, and reaches no screen as a control', async ({ adapter, store }) => {
    const text = '--force "Décision" 清空缓存 🦭\n\t$(true) `x` <b> %s \\n \x1b[2J'
    const { id } = await entryFrom(adapter, { verb: 'write', topics: ['odd'], text })
    assertSame((await read(store, id)).text, text, 'the stored text')
    const reply = await succeeds(adapter, { verb: 'read', id })
    assertSame(reply.entries[0]?.text, text, 'the text that was read')
    assert.ok(!reply.text.includes('\x1b'), 'an escape character is shown')
    assertSame((await entryFrom(adapter, { verb: 'search', query: '缓存 "AND' })).id, id, 'the hit')
  }),
  scenario(
    "a contest shows on every read, another writer's too, and support does not clear it",
    async (setting) => {
      const { adapter, store } = setting
      const id = await writeAsOtherAgent(setting)
      assertSame(
        (await entryFrom(adapter, { verb: 'support', id, text: 'Seen.' })).status,
        'supported',
        'the status',
      )
      await store.contest({ id, reason: REASON, author: 'carol' })
      await succeeds(adapter, { verb: 'support', id, text: 'Seen again.' })
      await assertShowsDissent(adapter, id, 'contested', REASON)
    },
  ),
  scenario('a replacement answers for the old entry, and keeps its dissent', async (setting) => {
    const { adapter } = setting
    const id = await writeAsOtherAgent(setting)
    await succeeds(adapter, { verb: 'contest', id, reason: REASON })
    const next = await entryFrom(adapter, { verb: 'supersede', id, text: 'We moved to Postgres.' })
    await assertShowsDissent(adapter, next.id, next.status, REASON)
    const old = await succeeds(adapter, { verb: 'read', id })
    assert.ok(
      old.text.includes('superseded') && old.text.includes(next.id),
      `no replacement is shown: ${old.text}`,
    )
    await fails(setting, 'REFUSED', { verb: 'contest', id, reason: REASON })
  }),
  scenario(
    'evidence is added, a verdict settles, and a retracted entry is found only on request',
    async (setting) => {
      const { adapter, store } = setting
      const id = await writeAsOtherAgent(setting)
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
  ),
  scenario("edit, remove and redact follow the store's capabilities and the lifecycle", async (setting) => {
    const { adapter, store } = setting
    const { edit, remove, erase } = store.capabilities
    const attempt = (can: boolean, call: AdapterCall): Promise<unknown> =>
      can ? succeeds(adapter, call) : fails(setting, 'UNSUPPORTED', call)
    const [id, disputed] = [await writeAsOtherAgent(setting), await writeAsOtherAgent(setting)]
    await store.contest({ id: disputed, reason: REASON })
    await attempt(edit, { verb: 'edit', id, text: 'Reworded.' })
    assertSame((await read(store, id)).text, edit ? 'Reworded.' : NOTE.text, 'the text')
    await fails(setting, edit ? 'REFUSED' : 'UNSUPPORTED', { verb: 'edit', id: disputed, text: 'Reworded.' })
    await fails(setting, remove ? 'REFUSED' : 'UNSUPPORTED', { verb: 'remove', id: disputed })
    await attempt(remove, { verb: 'remove', id })
    await fails(setting, erase ? 'DENIED' : 'UNSUPPORTED', { verb: 'redact', id: disputed })
    assertSame((await listAll(store)).length, Number(!remove) + 1, 'the entries left')
  }),
  scenario(
    "an agent only proposes a change to a person's entry, and an answered objection still shows",
    async (setting) => {
      const { adapter, store } = setting
      const { id } = (await store.write({ ...NOTE, author: 'bob' })).entry
      await store.contest({ id, reason: REASON, author: 'carol' })
      await fails(setting, 'DENIED', { verb: 'resolve', id, verdict: 'accept' })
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
  ),
  scenario('bad input, a secret and a repeat store nothing, and the next call works', async (setting) => {
    const id = await writeAsOtherAgent(setting)
    await fails(setting, 'NOT_FOUND', { verb: 'contest', id: 'zzzzzzzz', reason: REASON })
    const shown = await fails(setting, 'INVALID_INPUT', { verb: 'write', ...NOTE, confidence: 101 })
    assert.match(shown, /confidence/)
    const refusal = await fails(setting, 'SECRET', {
      verb: 'contest',
      id,
      reason: 'Try postgres://app:tusk42@db/app',
    })
    assert.doesNotMatch(refusal, /tusk42/)
    assertSame((await entryFrom(setting.adapter, { verb: 'write', ...NOTE })).id, id, 'the id of a repeat')
    assertSame((await listAll(setting.store)).length, 1, 'the number of entries')
  }),
  scenario('deny stops every change', (setting) => assertReadOnly(setting, 'DENIED'), { writes: 'deny' }),
  scenario('ask denies when there is nobody to ask', (setting) => assertReadOnly(setting, 'DENIED'), {
    writes: 'ask',
  }),
  // Nobody is asked about a change that the store cannot make.
  scenario(
    'ask denies when the user says no',
    (setting) => assertReadOnly(setting, setting.store.capabilities.remove ? 'DENIED' : 'UNSUPPORTED'),
    { writes: 'ask', approves: false },
  ),
  scenario(
    'ask stores what the user approves',
    async ({ adapter, store }) => {
      const { id } = await entryFrom(adapter, { verb: 'write', ...NOTE })
      assertSame((await read(store, id)).text, NOTE.text, 'the stored text')
    },
    { writes: 'ask', approves: true },
  ),
]

/** What one adapter writes, another reads and contests, and the first sees that without a restart. */
export async function exchange({ adapter, store }: Setting, peer: Adapter): Promise<void> {
  const { id } = await entryFrom(adapter, { verb: 'write', ...NOTE })
  assertSame((await entryFrom(peer, { verb: 'search', query: 'why sqlite?' })).id, id, "the peer's hit")
  assertSame((await entryFrom(peer, { verb: 'read', id })).text, NOTE.text, 'the text that the peer read')
  await succeeds(peer, { verb: 'contest', id, reason: REASON })
  await assertShowsDissent(adapter, id, 'contested', REASON)
  const { agent, contests } = await read(store, id)
  assertSame([agent, contests[0]?.agent], [adapter.agent, peer.agent], 'the agents')
}
