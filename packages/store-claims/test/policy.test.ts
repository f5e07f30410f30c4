import type { Amendment, Right } from '@mootbook/core/extensions'
import { expect, test } from 'vitest'
import { ALL, Copy, codes, governed, policyOf, refused, Signer } from './support.js'

const DENIED = refused('DENIED')

test('the founder holds every right, earlier events stand, and other keys have none', async () => {
  const copy = new Copy('Ada')
  await expect(copy.amend({ action: 'set', budget: 1 })).rejects.toMatchObject(refused('REFUSED'))
  const id = await copy.claim('early', { author: 'Eve' })
  await copy.store.resolve({ id, verdict: 'accept', author: 'Eve' })
  const state = await copy.amend({ action: 'found' })
  expect(state).toMatchObject({
    members: [{ name: 'Ada', rights: ALL, used: 0 }],
    pinned: state.history[0]?.id,
  })
  expect(await copy.status(id)).toBe('accepted')
  await expect(copy.amend({ action: 'found' })).rejects.toMatchObject(refused('REFUSED'))
  await expect(copy.claim('late', { author: 'Eve' })).rejects.toMatchObject(DENIED)
  await copy.amend({ action: 'set', anyone: ['write'] })
  expect(await copy.status(await copy.claim('late', { author: 'Eve' }))).toBe('proposed')
  const { fingerprint } = await copy.ledger.identity({ author: 'Eve' })
  await expect(copy.amend({ action: 'admit', member: 'Eve' })).rejects.toMatchObject(refused('NOT_FOUND'))
  expect((await copy.amend({ action: 'admit', member: fingerprint })).members[1]).toMatchObject({
    name: 'Eve',
    rights: ['write', 'support', 'contest'],
  })
})

test.each<[Right, string[]]>([
  ['write', ['write', 'evidence']],
  ['support', ['support', 'evidence']],
  ['contest', ['contest', 'evidence', 'supersede']],
  ['adjudicate', ['evidence', 'supersede', 'resolve']],
  ['admin', ['policy']],
])('the right %s allows %j and no more, through the store and by hand', async (right, allowed) => {
  const copy = await governed()
  await copy.admit('Bob', [right])
  const [bob, asBob] = [await copy.signer('Bob'), { author: 'Bob' }]
  const calls: Record<string, (id: string) => Promise<unknown>> = {
    write: () => copy.claim('x', asBob),
    support: (id) => copy.store.support({ id, ...asBob }),
    contest: (id) => copy.store.contest({ id, reason: 'no', ...asBob }),
    evidence: (id) => copy.store.addEvidence({ id, evidence: ['e'], ...asBob }),
    supersede: (id) => copy.store.supersede({ id, text: 'y', ...asBob }),
    resolve: (id) => copy.store.resolve({ id, verdict: 'retract', ...asBob }),
    policy: () => copy.amend({ action: 'set', budget: 99, ...asBob }),
  }
  for (const [type, call] of Object.entries(calls)) {
    const entry = await copy.claim()
    const count = copy.events().length
    if (allowed.includes(type)) {
      await call(entry)
      expect(
        (await copy.ledger.verify()).notices.filter(({ message }) => message.includes(`the ${type} `)),
      ).toEqual([])
      continue
    }
    await expect(call(entry)).rejects.toMatchObject(DENIED)
    expect(copy.events()).toHaveLength(count)
    const { policy, history } = await copy.ledger.policy()
    const fields =
      type === 'policy'
        ? { amends: history.at(-1)?.id, policy }
        : { entry, verdict: 'retract', evidence: [{ ref: 'e' }] }
    const { id } = bob.put(copy, type, fields)
    expect((await copy.ledger.verify()).notices).toContainEqual(
      expect.objectContaining({ code: 'UNCOUNTED', event: id }),
    )
    const uncounted = type === 'write' || type === 'policy' ? [] : [{ id }]
    expect(await copy.entry(entry)).toMatchObject({ status: 'proposed', evidence: [], uncounted })
    await expect(copy.entry(id)).rejects.toMatchObject(refused('NOT_FOUND'))
  }
})

test('F31: a policy that gives its signer the right changes nothing, nor does what follows from it', async () => {
  const copy = await governed('Bob')
  const id = await copy.claim()
  const [bob, before] = [await copy.signer('Bob'), await copy.ledger.policy()]
  const policy = policyOf([bob.member()])
  const coup = bob.put(copy, 'policy', { amends: before.history.at(-1)?.id, policy })
  bob.put(copy, 'policy', { amends: coup.id, policy })
  bob.put(copy, 'resolve', { entry: id, verdict: 'accept' })
  expect((await copy.ledger.policy()).history).toEqual(before.history)
  expect(await copy.entry(id)).toMatchObject({ status: 'proposed', uncounted: [{ type: 'resolve' }] })
  expect(codes((await copy.ledger.verify()).notices)).toEqual(['UNCOUNTED', 'UNCOUNTED', 'UNCOUNTED'])
  await expect(copy.ledger.pin({ event: coup.id })).rejects.toMatchObject(refused('REFUSED'))
  expect((await copy.ledger.policy()).pinned).toBe(before.pinned)
})

test('F31: an event that claims to be from before the policy is judged by it, also after admission', async () => {
  const copy = new Copy('Ada')
  const id = await copy.claim()
  await copy.amend({ action: 'found' })
  const eve = new Signer('Eve')
  eve.put(copy, 'resolve', { entry: id, verdict: 'retract', prev: [], at: '2000-01-01T00:00:00.000Z' })
  expect(await copy.status(id)).toBe('proposed')
  await copy.amend({ action: 'admit', member: eve.key, rights: ALL })
  expect(await copy.status(id)).toBe('proposed')
})

test('a change of policy spares what its admin had seen, and applies to the rest', async () => {
  const [ada, bob] = [await governed(), new Copy('Bob')]
  await ada.admit('Bob', undefined, bob)
  const seen = await bob.pull(ada).claim('seen')
  ada.pull(bob)
  await bob.claim('unseen')
  await ada.amend({ action: 'admit', member: 'Bob', rights: [] })
  for (const copy of [ada.pull(bob), bob.pull(ada)])
    expect((await copy.store.list()).entries).toMatchObject([{ key: seen }])
})

test('a budget counts events after the founding, policy changes aside', async () => {
  const copy = new Copy('Ada')
  await copy.claim('free', { author: 'Bob' })
  await copy.amend({ action: 'found' })
  await copy.admit('Bob')
  await copy.amend({ action: 'set', budget: 1 })
  const id = await copy.claim()
  await copy.store.support({ id, author: 'Bob' })
  const contest = () => copy.store.contest({ id, reason: 'no', author: 'Bob' })
  await expect(contest()).rejects.toMatchObject(refused('DENIED', 'budget of 1'))
  ;(await copy.signer('Bob')).put(copy, 'contest', { entry: id, prev: [] })
  expect(await copy.entry(id)).toMatchObject({ status: 'supported', uncounted: [{ type: 'contest' }] })
  const { members } = await copy.amend({ action: 'admit', member: 'Bob', budget: 3 })
  expect(members.map(({ used }) => used)).toEqual([1, 2])
  expect((await contest()).entry.contests).toHaveLength(1)
  await expect(contest()).rejects.toMatchObject(refused('DENIED', 'budget of 3'))
  await copy.amend({ action: 'admit', member: 'Bob', budget: null })
  await copy.amend({ action: 'set', budget: null })
  expect((await contest()).entry.contests).toHaveLength(2)
})

test.each([
  ['its newest event', 2],
  ['an earlier event', 1],
  ['none', 0],
])('a revocation at %s keeps %i claims, for good', async (_, kept) => {
  const copy = await governed('Bob')
  await copy.amend({ action: 'set', anyone: ['write'] })
  const ids = [await copy.claim('one', { author: 'Bob' }), await copy.claim('two', { author: 'Bob' })]
  const bob = await copy.signer('Bob')
  await copy.amend({ action: 'revoke', member: 'Bob', last: [null, ids[0]?.slice(0, 8), undefined][kept] })
  await expect(copy.claim('x', { author: 'Bob' })).rejects.toMatchObject(refused('DENIED', 'revoked'))
  bob.put(copy, 'write')
  bob.put(copy, 'write', { seq: 1, prev: [] })
  const keys = async () => (await copy.store.list()).entries.map(({ key }) => key).reverse()
  expect(await keys()).toEqual(ids.slice(0, kept))
  await expect(copy.amend({ action: 'admit', member: bob.key })).rejects.toMatchObject(
    refused('INVALID_INPUT'),
  )
  const { policy, history } = await copy.amend({ action: 'revoke', member: bob.key })
  ;(await copy.signer()).put(copy, 'policy', {
    amends: history.at(-1)?.id,
    policy: { ...policy, revoked: [] },
  })
  expect(await keys()).toEqual(ids.slice(0, kept))
})

test('a supersede without the right to adjudicate is a contest with a proposed replacement', async () => {
  const copy = await governed('Bob')
  const id = await copy.claim()
  await copy.store.contest({ id, reason: 'earlier', author: 'Bob' })
  const { entry: proposal } = await copy.store.supersede({ id, text: 'unsafe', author: 'Bob' })
  expect(proposal).toMatchObject({ status: 'proposed', supersedes: null, related: [id.slice(0, 6)] })
  expect(await copy.entry(id)).toMatchObject({
    status: 'contested',
    contests: [{ open: true }, { reason: 'unsafe', replacement: proposal.id, open: true }],
  })
  await copy.amend({ action: 'admit', member: 'Bob', rights: ALL })
  expect(await copy.status(id)).toBe('contested')
  await copy.store.resolve({ id, verdict: 'retract' })
  expect((await copy.store.list()).entries).toMatchObject([{ key: proposal.key }])
})

test('a decision that had seen the entry settled does not reopen it', async () => {
  const copy = await governed()
  const id = await copy.claim()
  await copy.store.resolve({ id, verdict: 'retract' })
  const ada = await copy.signer()
  ada.put(copy, 'resolve', { entry: id, verdict: 'accept' })
  ada.put(copy, 'supersede', { entry: id })
  const why = 'its author had seen that the entry was retracted'
  expect((await copy.store.list({ all: true })).entries).toMatchObject([
    { status: 'retracted', uncounted: [{ why }, { why }] },
  ])
})

test('naming a retraction only in `past` does not reopen the entry either', async () => {
  const copy = await governed()
  const id = await copy.claim()
  const { event } = await copy.store.resolve({ id, verdict: 'retract' })
  ;(await copy.signer()).put(copy, 'resolve', {
    entry: id,
    verdict: 'accept',
    seen: [id],
    past: { [event]: 'resolve' },
  })
  expect(await copy.entry(id)).toMatchObject({ status: 'retracted', uncounted: [{ type: 'resolve' }] })
})

test('an accepted claim can be contested, accepted again and retracted', async () => {
  const copy = await governed('Bob')
  const id = await copy.claim()
  const resolve = async (verdict) => (await copy.store.resolve({ id, verdict })).entry.status
  await resolve('accept')
  expect((await copy.store.contest({ id, reason: 'no', author: 'Bob' })).entry.status).toBe('contested')
  expect([await resolve('accept'), await resolve('retract')]).toEqual(['accepted', 'retracted'])
})

test('only an adjudicator answers a proposal, and declining one needs no review', async () => {
  const copy = await governed('Bob')
  await copy.amend({ action: 'set', review: { quorum: 1 } })
  const id = await copy.claim()
  const { event } = await copy.store.supersede({ id, text: 'instead', agent: 'bot' })
  for (const verdict of ['take', 'decline'])
    await expect(copy.store.resolve({ id, verdict, author: 'Bob' })).rejects.toMatchObject(refused('DENIED'))
  ;(await copy.signer('Bob')).put(copy, 'supersede', { entry: id, takes: event })
  expect((await copy.entry(id)).contests).toMatchObject([{ open: true }])
  expect((await copy.store.resolve({ id, verdict: 'decline' })).entry.status).toBe('proposed')
})

test('an accepted replacement that a late contest reopens can be settled again', async () => {
  const [ada, bob] = [new Copy('Ada'), new Copy('Bob')]
  const old = await ada.claim()
  await bob.pull(ada).store.contest({ id: old, reason: 'late' })
  const { id } = (await ada.store.supersede({ id: old, text: 'new' })).entry
  await ada.store.resolve({ id, verdict: 'accept' })
  expect(await ada.pull(bob).status(id)).toBe('contested')
  expect((await ada.store.resolve({ id, verdict: 'retract' })).entry.status).toBe('retracted')
})

test('malformed policies are named and change nothing', async () => {
  const copy = await governed()
  const [ada, before] = [await copy.signer(), await copy.ledger.policy()]
  const review = { quorum: 1, share: [1, 2], advocates: [] }
  const changes = [
    ...[
      null,
      [],
      [null],
      [ada.member(), ada.member()],
      [{ ...ada.member(), key: 'x' }],
      [{ ...ada.member(), name: 5 }],
    ].map((members) => ({ members })),
    ...[null, { ...review, share: [1, 0] }, { ...review, quorum: 0 }, { ...review, advocates: 5 }].map(
      (review) => ({ review }),
    ),
    { anyone: ['admin'] },
    { budget: '1' },
    { revoked: [{ key: ada.key, last: null }] },
    { revoked: [5] },
  ]
  const policies = [undefined, null, 'x', ...changes.map((change) => ({ ...before.policy, ...change }))]
  for (const policy of policies) ada.put(copy, 'policy', { amends: before.pinned, policy })
  expect(await copy.ledger.policy()).toEqual(before)
  expect((await copy.ledger.verify()).notices).toMatchObject(
    policies.map(() => refused('UNCOUNTED', 'no valid policy')),
  )
})

test('bad arguments to amend are refused, and nothing is signed', async () => {
  const copy = await governed('Bob')
  const count = copy.events().length
  const onBob = (action: string, changes: object[]) =>
    changes.map((change) => ({ action, member: 'Bob', ...change }))
  const invalid = [
    null,
    {},
    { action: 'dissolve' },
    { action: 'revoke', member: 'Ada' },
    { action: 'admit', member: new Signer('x').key },
    ...onBob('admit', [
      { member: 5 },
      { rights: 5 },
      { rights: '' },
      { rights: ['rule'] },
      { right: [] },
      { name: ' ' },
      { name: 'a\nb' },
      { budget: -1 },
      { budget: Number.NaN },
    ]),
    ...onBob('revoke', [{ last: 5 }, { last: false }, { last: '' }]),
    ...[{ anyone: ['admin'] }, { anyone: 5 }, { quorum: 2 }, { budget: 1.5 }].map((change) => ({
      action: 'set',
      ...change,
    })),
    ...[
      5,
      { quorum: 0 },
      { qourum: 3 },
      { share: 0.5 },
      { share: [3, 2] },
      { advocates: 'Bob' },
      { advocates: [new Signer('x').key] },
    ].map((review) => ({ action: 'set', review })),
  ]
  for (const change of invalid)
    await expect(copy.amend(change as Amendment), JSON.stringify(change)).rejects.toMatchObject(
      refused('INVALID_INPUT'),
    )
  await expect(copy.amend({ action: 'revoke', member: 'Bob', last: 'zzz' })).rejects.toMatchObject(
    refused('NOT_FOUND'),
  )
  expect(copy.events()).toHaveLength(count)
})

test("deleting an unrelated event does not void a revoked key's last valid one", async () => {
  const copy = await governed('Dan')
  const id = await copy.claim()
  await copy.store.support({ id, author: 'Dan' })
  const unrelated = await copy.claim('first')
  await copy.claim('second')
  await copy.amend({ action: 'revoke', member: 'Dan' })
  copy.replace(copy.events().filter((event) => event.id !== unrelated))
  expect(await copy.status(id)).toBe('supported')
  expect((await copy.ledger.verify()).ok).toBe(false)
})

test('links to nothing fail verify until an admin revokes their key, and no later deletion hides behind that', async () => {
  const copy = await governed('Ben')
  const id = await copy.claim()
  const { event: contest } = await copy.store.contest({ id, reason: 'no', author: 'Ben' })
  const mal = new Signer('Mal')
  const nothing = 'a'.repeat(57)
  mal.put(copy, 'support', { entry: id, seq: 5, prev: [contest, nothing], seen: ['nowhere'] })
  expect(codes((await copy.ledger.verify()).problems)).toEqual(['MISSING', 'MISSING', 'MISSING'])

  await copy.amend({ action: 'revoke', member: mal.key })
  expect((await copy.ledger.verify()).ok).toBe(false)
  await copy.amend({ action: 'revoke', member: mal.key, last: null })
  const fresh = new Copy().pull(copy)
  const { ok, notices } = await fresh.ledger.verify()
  expect([ok, codes(notices)]).toEqual([true, ['DANGLING', 'DANGLING', 'DANGLING', 'UNCOUNTED']])
  expect(codes(fresh.warnings)).not.toContain('MISSING_EVENTS')

  // Only the revoked key's event had seen the contest.
  fresh.replace(copy.events().filter((each) => each.id !== contest))
  expect((await fresh.ledger.verify()).problems).toMatchObject([{ code: 'MISSING', event: contest }])

  mal.put(copy, 'write', { prev: ['b'.repeat(57)] })
  expect((await copy.ledger.verify()).ok).toBe(false)
  await copy.amend({ action: 'revoke', member: mal.key })
  expect((await copy.ledger.verify()).ok).toBe(true)
  ;(await copy.signer('Ben')).put(copy, 'write', { seen: [nothing] })
  expect((await copy.ledger.verify()).problems).toMatchObject([{ code: 'MISSING', event: nothing }])
})
