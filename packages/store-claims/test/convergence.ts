import { createHash, createPrivateKey } from 'node:crypto'
import { STATUSES } from '@mootbook/core'
import type { Policy } from '@mootbook/core/extensions'
import { expect } from 'vitest'
import { seeded } from '../../core/test/support/random.js'
import type { SignedEvent } from '../src/signing.js'
import { ALL, Copy, policyOf, Signer } from './support.js'

// Fixed keys and times make every id, and so every tie, the same on each run.
const signers = ['Ada', 'Bob', 'Cy', 'Di', 'Eve'].map((name) => {
  const key = Buffer.concat([
    Buffer.from('302e020100300506032b657004220420', 'hex'),
    createHash('sha256').update(name).digest(),
  ])
  return new Signer(name, createPrivateKey({ key, format: 'der', type: 'pkcs8' }))
})

/** Each key signs whatever it likes on its own copy, and now and then learns what another knows. */
function historyOf({ below, pick }: ReturnType<typeof seeded>) {
  const [ada, bob, cy, di] = signers as [Signer, Signer, Signer, Signer]
  const first = bob.sign([], 'write')
  const members = [ada.member(), bob.member(), cy.member(ALL.slice(0, 4)), di.member(ALL.slice(0, 3))]
  const founding = ada.sign([first], 'policy', { amends: null, policy: policyOf(members) })
  const copies = signers.map((signer) => ({ signer, known: new Set([first, founding]) }))
  for (let step = 0; step < 45; step++) {
    const { signer, known } = pick(copies)
    if (below(4) > 0) for (const event of [...pick(copies).known, ...pick(copies).known]) known.add(event)
    const events = [...known]
    const ofType = (...types: string[]) => events.filter(({ type }) => types.includes(type))
    const entry = pick(ofType('write', 'supersede')).id
    const answers = ofType('contest')
      .filter((each) => 'entry' in each && each.entry === entry)
      .map(({ id }) => id)
    const evidence = [{ ref: 'e' }]
    const claim = { subject: 's', predicate: 'p', object: String(below(3)) }
    const base = pick(ofType('policy').slice(-2)) as SignedEvent & { policy: Policy }
    const { key } = pick(signers.slice(1))
    const others = base.policy.members.filter((each) => each.key !== key)
    const last = pick([null, ...events.filter((each) => each.signer === key).map(({ id }) => id)])
    const change = pick([
      { budget: 3 + below(5) },
      { anyone: ['support', 'contest'] },
      { review: { quorum: 1, share: [1, 2], advocates: below(2) ? [] : [key] } },
      { members: [...others, { key, name: 'x', rights: ALL.filter(() => below(3) > 0) }] },
      { members: others, revoked: [...base.policy.revoked, { key, last }] },
    ])
    const amendment = { amends: below(10) ? base.id : null, policy: { ...base.policy, ...change } }
    const [type, fields] = pick<[string, object]>([
      ['write', { claim }],
      ['support', { entry, evidence }],
      ['support', { entry, evidence }],
      ['contest', { entry, evidence }],
      ['supersede', { entry, answers, claim }],
      ['resolve', { entry, answers, verdict: 'accept' }],
      ['resolve', { entry, answers, verdict: pick(['accept', 'retract']) }],
      ['remove', { entry }],
      ['policy', amendment],
      ['policy', amendment],
    ])
    known.add(
      signer.sign(events, type, {
        ...fields,
        nonce: String(step),
        ...(below(12) === 0 && { prev: [], seq: 1 }),
      }),
    )
  }
  return { founding, events: [...new Set(copies.flatMap(({ known }) => [...known]))] }
}

async function graphOf({ store, ledger }: Copy) {
  const lists = []
  for (const status of STATUSES) lists.push((await store.list({ status: [status], limit: 100 })).entries)
  return {
    lists,
    topics: await store.topics(),
    policy: await ledger.policy(),
    verification: await ledger.verify(),
  }
}

async function pinned(founding: SignedEvent) {
  const copy = new Copy().add(founding)
  expect((await copy.ledger.policy()).pinned).toBe(founding.id)
  return copy
}

export async function expectConvergence(seed: number) {
  const random = seeded(seed)
  const { founding, events } = historyOf(random)
  async function expectSameWhenCold(copy: Copy) {
    const cold = (await pinned(founding)).replace(random.shuffle(copy.events()))
    await cold.store.reindex()
    expect(await graphOf(copy)).toEqual(await graphOf(cold))
  }

  const warm = await pinned(founding)
  const pending = random.shuffle([...events, ...events.slice(0, 5)])
  // A policy that comes last must change the verdict on entries that gain no event.
  if (seed % 2 === 1) pending.sort((a, b) => Number(a.type === 'policy') - Number(b.type === 'policy'))
  for (let batch = 0; pending.length > 0; batch++) {
    await warm.add(...pending.splice(0, 1 + random.below(8))).store.topics()
    if (batch === 5) await expectSameWhenCold(warm)
  }
  await expectSameWhenCold(warm)
  expect(await warm.ledger.verify()).toMatchObject({ ok: true, events: events.length })
  // As when an older branch is checked out, or lines are deleted.
  await expectSameWhenCold(warm.replace(events.filter(() => random.below(5) > 0)))
}
