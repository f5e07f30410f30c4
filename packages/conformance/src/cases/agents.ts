import assert from 'node:assert/strict'
import type { Entry, MemoryStore, Proposal, Voice } from '@mootbook/core'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertRefused,
  assertSame,
  assertVoice,
} from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { listAll, read, write } from '../support/entries.js'
import { apply, supports, testVerb, type Verb, writeInStatus } from '../support/verbs.js'

const AGENT: Voice = { author: 'alice', agent: 'pi' }
const RULE = 'Deploys need two approvals'
const PROPOSED = 'Deploys need one approval'
const ACTIONS: readonly Proposal['action'][] = ['edit', 'supersede', 'remove', 'retract']

/** Makes the agent's change, and says whether the reply called it a proposal. */
async function attempt(
  store: MemoryStore,
  action: Proposal['action'],
  id: string,
  text: string = PROPOSED,
): Promise<boolean> {
  if (action === 'remove') return (await store.remove({ ids: [id], ...AGENT })).proposed?.length === 1
  const request = { id, ...AGENT }
  const result =
    action === 'retract'
      ? store.resolve({ ...request, verdict: 'retract' })
      : store[action]({ ...request, text })
  return (await result).proposed === true
}

async function propose(store: MemoryStore, action: Proposal['action'], { id, text }: Entry): Promise<void> {
  assert.ok(
    await attempt(store, action, id),
    `the reply to the ${action} does not say that it was only proposed`,
  )
  const entry = await read(store, id)
  assertFields(entry, { text, status: 'contested', supersededBy: null })
  const proposal = entry.contests.at(-1)
  assertVoice(proposal, 'alice', 'pi')
  const hasText = action === 'edit' || action === 'supersede'
  assertSame(
    [proposal?.open, proposal?.proposal?.action, proposal?.proposal?.content?.text],
    [true, action, hasText ? PROPOSED : undefined],
    'the proposal',
  )
}

const TAKEN: Record<Proposal['action'], [status: string, text: string][]> = {
  edit: [['proposed', PROPOSED]],
  supersede: [
    ['proposed', PROPOSED],
    ['superseded', RULE],
  ],
  remove: [],
  retract: [['retracted', RULE]],
}

async function standings(store: MemoryStore): Promise<string[][]> {
  return (await listAll(store, { all: true })).map(({ status, text }) => [status, text]).sort()
}

function casesFor(action: Proposal['action']): Case[] {
  const check = (title: string, run: Case['run']) =>
    action === 'edit' || action === 'remove' ? testVerb(action, title, run) : test(title, run)
  return [
    check(
      `F35 an agent's ${action} of a person's entry waits as a proposal, which a person takes`,
      async ({ store }) => {
        const entry = await write(store, RULE)
        await propose(store, action, entry)
        await assertFinds(store, 'two approvals', [entry])
        await attempt(store, action, entry.id)
        assertSame((await read(store, entry.id)).contests.length, 1, 'the proposals after a repeat')
        for (const verdict of ['take', 'decline'] as const)
          await assertRefused(store, 'DENIED', () => store.resolve({ id: entry.id, verdict, ...AGENT }))

        const { entry: taken } = await store.resolve({ id: entry.id, verdict: 'take', author: 'bob' })
        assertFields(taken.contests[0]?.answeredBy, { type: 'take' })
        assertSame(await standings(store), TAKEN[action], 'the entries')
      },
    ),
    check(`a declined ${action} leaves an accepted entry accepted, and stays in view`, async ({ store }) => {
      const { id } = await write(store, RULE, AGENT)
      await apply(store, 'accept', id, 'bob')
      const accepted = await read(store, id)
      await propose(store, action, accepted)
      await store.resolve({ id, verdict: 'decline', note: 'Audit wants two', author: 'carol' })
      const entry = await read(store, id)
      assertFields(entry, { text: RULE, status: 'accepted', resolution: accepted.resolution })
      assertFields(entry.contests[0]?.answeredBy, { type: 'decline', note: 'Audit wants two' })
    }),
    check(`an agent's ${action} of an agent's entry takes effect`, async ({ store }) => {
      const { id } = await write(store, RULE, { author: 'bob', agent: 'reviewer' })
      assert.ok(!(await attempt(store, action, id)), 'it was only proposed')
      assertSame(await standings(store), TAKEN[action], 'the entries')
    }),
  ]
}

export const AGENTS: Case[] = group('agents', [
  ...ACTIONS.flatMap(casesFor),
  test("F34 an agent accepts nothing, and leaves a person's objection open", async ({ store }) => {
    const { id } = await write(store, RULE, AGENT)
    await assertRefused(store, 'DENIED', () => store.resolve({ id, verdict: 'accept', ...AGENT }))
    await apply(store, 'contest', id, 'bob')
    await assertRefused(store, 'DENIED', () => store.resolve({ id, verdict: 'accept', ...AGENT }))
    await propose(store, 'retract', await read(store, id))
    const { entry } = await store.supersede({ id, text: PROPOSED, ...AGENT })
    assertFields(entry, { status: 'contested', supersedes: id })
    assertFields(entry.contests[0], { reason: 'Doubted by bob', open: true })
  }),
  testVerb('purge', 'F35 an agent purges nothing, not even its own entry', async ({ store }) => {
    const { id } = await write(store, RULE, AGENT)
    await assertRefused(store, 'DENIED', () => store.remove({ ids: [id], purge: true, ...AGENT }))
  }),
  testVerb(
    'edit',
    "F37 an edited entry names its editors, and a person's edit makes it theirs",
    async ({ store }) => {
      const { id } = await write(store, 'Deploys need approval', AGENT)
      assertFields((await store.edit({ id, text: 'Deploys need approvals', ...AGENT })).entry, {
        editedBy: undefined,
      })
      await store.edit({ id, text: RULE, author: 'bob' })
      const { entry } = await store.edit({ id, kind: 'constraint', author: 'carol' })
      assertVoice(entry, 'alice', 'pi')
      assertSame(entry.editedBy, [{ author: 'bob' }, { author: 'carol' }], 'the editors')
      await propose(store, 'edit', entry)
    },
  ),
  test('a proposal that is taken on an accepted entry replaces or retracts it', async ({ store }) => {
    for (const [action, status] of [
      ['edit', 'superseded'],
      ['remove', 'retracted'],
    ] as const) {
      const entry = await writeInStatus(store, 'accepted', RULE)
      const fallback: Record<typeof action, Verb & Proposal['action']> = {
        edit: 'supersede',
        remove: 'retract',
      }
      await propose(store, supports(store, action) ? action : fallback[action], entry)
      await store.resolve({ id: entry.id, verdict: 'take', author: 'bob' })
      assertFields(await read(store, entry.id), { text: RULE, status })
    }
  }),
  test('of several proposals a person picks one, and every other contest stays open', async ({ store }) => {
    const { id } = await write(store, RULE, { evidence: ['The audit'], confidence: 90 })
    await assertRefused(store, 'REFUSED', () => store.resolve({ id, verdict: 'take', author: 'bob' }))
    await apply(store, 'contest', id, 'carol')
    for (const text of ['Deploys need none', PROPOSED]) await attempt(store, 'supersede', id, text)
    await assertRefused(store, 'PICK_REQUIRED', () => store.resolve({ id, verdict: 'take', author: 'bob' }))
    const pick = (await read(store, id)).contests[2]?.id
    const { entry } = await store.resolve({ id, verdict: 'take', pick, author: 'bob' })
    assertFields(entry, {
      text: PROPOSED,
      status: 'contested',
      confidence: 90,
      evidence: [{ ref: 'The audit' }],
    })
    assertSame(
      entry.contests.map(({ open }) => open),
      [true, true, false],
      'which contests are open',
    )
  }),
  testVerb(
    'purge',
    'a replacement that was proposed is purged together with its proposal',
    async ({ store }) => {
      const old = await write(store, RULE)
      await propose(store, 'supersede', old)
      const { entry } = await store.resolve({ id: old.id, verdict: 'take', author: 'bob' })
      await assertRefused(store, 'REFUSED', () => apply(store, 'purge', entry.id, 'bob'))
      await apply(store, 'purge', old.id, 'bob')
      assertFields(await read(store, entry.id), { text: PROPOSED, status: 'proposed' })
      await apply(store, 'purge', entry.id, 'bob')
      for await (const batch of store.dump()) assert.doesNotMatch(JSON.stringify(batch), /approval/)
    },
  ),
  test("an agent's load brings new entries, and settles none that are here", async ({ store }) => {
    const { id, key } = await write(store, RULE)
    const envelope = { v: 1, at: '2025-01-02T03:04:05.000Z', author: 'bob' }
    const retraction = { ...envelope, type: 'resolve', id: 'r'.repeat(26), verdict: 'retract' }
    const { events } = await store.history({ id })
    const overruling = { ...retraction, entry: key, seen: events.map((event) => event.id) }
    await assertRefused(store, 'DENIED', () => store.load({ batches: [{ events: [overruling] }], ...AGENT }))

    const written = {
      ...envelope,
      type: 'write',
      id: 'w'.repeat(26),
      seen: [],
      topics: ['old'],
      text: 'Elsewhere',
    }
    const settled = { ...retraction, entry: written.id, seen: [written.id] }
    await store.load({ batches: [{ events: [written] }, { events: [settled] }], ...AGENT })
    assertFields(await read(store, written.id), { status: 'retracted' })
  }),
  test('F36 an accepted entry is contested again, and keeps the earlier objection with its answer', async ({
    store,
  }) => {
    const { id } = await writeInStatus(store, 'contested', RULE)
    await store.resolve({ id, verdict: 'accept', note: 'Audit wants two', author: 'alice' })
    await apply(store, 'contest', id, 'carol')
    assertFields(await read(store, id), { status: 'contested' })
    await store.resolve({ id, verdict: 'accept', note: 'Still does', author: 'alice' })
    const { status, contests } = await read(store, id)
    assertSame(
      [status, contests.map(({ reason, answeredBy }) => [reason, answeredBy?.note])],
      [
        'accepted',
        [
          ['Doubted by bob', 'Audit wants two'],
          ['Doubted by carol', 'Still does'],
        ],
      ],
      'the status and the contests',
    )
  }),
  test('what waits for a person is listed and counted, each entry once', async ({ store }) => {
    await write(store, 'By a person')
    const fresh = await write(store, 'By an agent', AGENT)
    const vouched = await write(store, 'By an agent, and supported', AGENT)
    await store.support({ id: vouched.id, author: 'bob' })
    const doubted = await write(store, 'By an agent, and contested', AGENT)
    await store.contest({ id: doubted.id, reason: 'No', author: 'bob' })
    const rule = await write(store, RULE)
    await propose(store, 'supersede', rule)
    assertEntries(await listAll(store, { waiting: 'new' }), [fresh], 'new')
    assertEntries(await listAll(store, { waiting: 'contest' }), [doubted], 'contest')
    assertEntries(await listAll(store, { waiting: 'proposal' }), [rule], 'proposal')
    await store.resolve({ id: fresh.id, verdict: 'accept' })
    const counts = ['contest', 'proposal'].map((value) => ({ value, count: 1 }))
    assertSame((await store.count({ by: 'waiting' })).counts, counts, 'the counts')
  }),
  test('only a person merges entries, and the one that stays shows their contests', async ({ store }) => {
    const [kept, first, second] = [
      await write(store, RULE),
      await write(store, 'Two'),
      await write(store, 'Three'),
    ]
    await store.contest({ id: first.id, reason: 'Too slow', author: 'bob' })
    await assertRefused(store, 'DENIED', () => store.supersede({ id: first.id, by: kept.id, ...AGENT }))
    await assertRefused(store, 'INVALID_INPUT', () => store.supersede({ id: kept.id, by: kept.id }))
    for (const { id } of [first, second]) await store.supersede({ id, by: kept.id })
    await assertRefused(store, 'REFUSED', () => store.supersede({ id: kept.id, by: first.id }))
    assertFields(await read(store, first.id), { status: 'superseded', supersededBy: kept.id, text: 'Two' })
    const { text, status, contests, supersedes, alsoSupersedes = [] } = await read(store, kept.id)
    assertSame([text, status, contests[0]?.reason], [RULE, 'contested', 'Too slow'], 'the entry that stays')
    assertSame([supersedes, ...alsoSupersedes].sort(), [first.id, second.id].sort(), 'what it replaces')
    await assertFinds(store, 'three', [kept])
  }),
])
