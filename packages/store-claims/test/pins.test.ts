import type { Policy } from '@mootbook/core/extensions'
import { expect, test } from 'vitest'
import type { SignedEvent } from '../src/signing.js'
import { Copy, codes, governed, policyOf, refused, Signer } from './support.js'

const [ada, bob, cy, eve] = [new Signer('Ada'), new Signer('Bob'), new Signer('Cy'), new Signer('Eve')]
const admins = (...signers: Signer[]) => policyOf(signers.map((each) => each.member()))
const founding = ada.sign([], 'policy', { amends: null, policy: admins(ada, bob, cy) })
const present = async (copy: Copy) => (await copy.ledger.policy()).history.at(-1)?.id
const inForce = (...events: SignedEvent[]) => present(new Copy().add(founding, ...events))

function amend(signer: Signer, base: SignedEvent, change: (policy: Policy) => Partial<Policy>) {
  const { policy } = base as unknown as { policy: Policy }
  return signer.sign([base], 'policy', { amends: base.id, policy: { ...policy, ...change(policy) } })
}
const budget = (budget: number) => () => ({ budget })
const revoke =
  ({ key }: Signer) =>
  ({ members, revoked }: Policy) => ({
    members: members.filter((each) => each.key !== key),
    revoked: [...revoked, { key, last: null }],
  })
const demote =
  ({ key }: Signer) =>
  ({ members }: Policy) => ({
    members: members.map((each) => (each.key === key ? { ...each, rights: [] } : each)),
  })

test('a pinned copy ignores a rival founding, and a fresh one adjudicates nothing until it pins', async () => {
  const copy = await governed()
  const id = await copy.claim()
  await copy.store.resolve({ id, verdict: 'accept' })
  const real = String(await present(copy))
  copy.add(eve.sign([], 'policy', { amends: null, policy: admins(eve) }))
  expect([await present(copy), await copy.status(id)]).toEqual([real, 'accepted'])
  expect(await copy.ledger.verify()).toMatchObject({ ok: true, notices: [{ code: 'UNCOUNTED' }] })

  const fresh = new Copy().pull(copy)
  expect(await fresh.status(id)).toBe('proposed')
  expect((await fresh.ledger.verify()).problems).toMatchObject([refused('POLICY', 'rival founding')])
  await expect(fresh.store.resolve({ id, verdict: 'retract' })).rejects.toMatchObject(refused('DENIED'))
  await expect(fresh.amend({ action: 'found' })).rejects.toMatchObject(refused('REFUSED'))
  await expect(fresh.ledger.pin({ event: id })).rejects.toMatchObject(refused('NOT_FOUND'))
  await fresh.ledger.pin({ event: real.slice(0, 10) })
  expect((await fresh.store.list({ status: ['accepted'] })).entries).toHaveLength(1)
  expect(await fresh.ledger.pin({ event: null })).toMatchObject({ policy: null, pinned: null })
})

test('a founding that had seen another is no rival', async () => {
  expect(await inForce(eve.sign([founding], 'policy', { amends: null, policy: admins(eve) }))).toBe(
    founding.id,
  )
})

test('a deleted policy is noticed, and a substitute adjudicates nothing', async () => {
  const copy = new Copy('Ada')
  const id = await copy.claim()
  const early = copy.events()
  await copy.amend({ action: 'found' })
  expect((await copy.replace(early).ledger.verify()).problems).toMatchObject([
    refused('POLICY', 'is not here'),
  ])
  expect(codes(copy.warnings)).toContain('POLICY')
  await expect(copy.amend({ action: 'found' })).rejects.toMatchObject(refused('REFUSED'))
  eve.put(copy, 'policy', { amends: null, policy: admins(eve) })
  eve.put(copy, 'resolve', { entry: id, verdict: 'retract' })
  expect([await copy.status(id), await present(copy)]).toEqual(['proposed', undefined])
})

test("of concurrent amendments the senior admin's wins, then the lower id, and the loser shows", async () => {
  const [senior, junior, twin] = [
    amend(bob, founding, budget(1)),
    amend(cy, founding, budget(2)),
    amend(bob, founding, budget(3)),
  ]
  const copy = new Copy().add(founding, junior)
  expect(await present(copy)).toBe(junior.id)
  expect(await present(copy.add(senior))).toBe(senior.id)
  expect((await copy.ledger.verify()).notices).toMatchObject([{ code: 'UNCOUNTED', event: junior.id }])
  expect(await inForce(senior, twin)).toBe([senior.id, twin.id].sort()[0])
})

test('two handles that amend at once both take effect', async () => {
  const copy = await governed()
  await Promise.all([
    copy.amend({ action: 'set', budget: 5 }),
    copy.open().ledger.amend({ action: 'set', anyone: ['write'] }),
  ])
  expect((await copy.ledger.policy()).policy).toMatchObject({ budget: 5, anyone: ['write'] })
})

test.each([
  ['revoked', revoke],
  ['demoted', demote],
])('a %s admin loses, unless senior and striking back, which a pin rules out', async (_, remove) => {
  const removal = amend(bob, founding, remove(ada))
  expect(await inForce(removal, amend(ada, founding, budget(1)))).toBe(removal.id)
  const reply = amend(ada, founding, revoke(bob))
  const copy = new Copy().add(founding, removal, reply)
  expect(await present(copy)).toBe(reply.id)
  await copy.ledger.pin({ event: removal.id })
  expect(await present(copy)).toBe(removal.id)

  const ofJunior = amend(ada, founding, remove(bob))
  expect(await inForce(ofJunior, amend(bob, founding, revoke(ada)))).toBe(ofJunior.id)
})

test('a revoked junior admin cannot come back through an older version', async () => {
  const byCy = amend(cy, founding, budget(1))
  const afterCy = amend(ada, byCy, revoke(bob))
  expect(await inForce(byCy, afterCy, amend(bob, founding, revoke(cy)))).toBe(afterCy.id)
})

test('a revoked junior admin cannot revive an amendment that lost', async () => {
  const [removal, lost] = [amend(ada, founding, revoke(bob)), amend(cy, founding, budget(1))]
  expect(await inForce(removal, lost, amend(bob, lost, revoke(ada)))).toBe(removal.id)
  expect(await inForce(removal, lost, amend(bob, founding, revoke(ada)))).toBe(removal.id)
})

test("a revoked junior admin cannot borrow a revoked senior's rank", async () => {
  const lost = amend(ada, founding, budget(1))
  const first = amend(bob, founding, revoke(ada))
  const second = amend(bob, first, revoke(cy))
  expect(await inForce(first, second, lost, amend(cy, lost, revoke(bob)))).toBe(second.id)
})
