import { expect, test } from 'vitest'
import { cited, governed, refused, Signer } from './support.js'

async function underReview(review: { quorum: number; share?: [number, number]; advocates?: string[] }) {
  const copy = await governed('Bob', 'Cy', 'Di')
  await copy.amend({ action: 'set', anyone: ['support'], review })
  const id = await copy.claim()
  const accept = async () => (await copy.store.resolve({ id, verdict: 'accept' })).entry.status
  return {
    copy,
    id,
    accept,
    support: (author: string, fields: object = cited) => copy.store.support({ id, author, ...fields }),
    contest: (author: string, fields: object = cited) =>
      copy.store.contest({ id, author, reason: 'no', ...fields }),
    lacks: (text: string) => expect(accept()).rejects.toMatchObject(refused('DENIED', text)),
  }
}

test('F30: one key three times, three outsiders, the author and bare support make no quorum', async () => {
  const { copy, id, support, accept, lacks } = await underReview({ quorum: 2 })
  for (const agent of ['a', 'b', 'c']) await support('Bob', { ...cited, agent })
  new Signer('Alias', (await copy.signer('Bob')).privateKey).put(copy, 'support', {
    entry: id,
    evidence: [{ ref: 'e' }],
  })
  for (const outsider of ['X', 'Y', 'Z']) await support(outsider)
  await support('Ada', { ...cited, agent: 'bot' })
  await support('Cy', {})
  await lacks('and has 1')
  ;(await copy.signer()).put(copy, 'resolve', { entry: id, verdict: 'accept' })
  // Support that comes later does not rescue a resolution that had not seen it.
  await support('Cy')
  expect(await copy.entry(id)).toMatchObject({ status: 'supported', resolution: null })
  expect(await accept()).toBe('accepted')
})

test("the share is of each member's latest word, and a proposed replacement is against", async () => {
  const { copy, id, support, contest, accept, lacks } = await underReview({ quorum: 3, share: [2, 3] })
  await support('Bob')
  await support('Cy')
  await copy.store.supersede({ id, text: 'instead', author: 'Di', ...cited })
  await contest('Cy', {})
  await lacks('has 1 of 3')
  await support('Cy')
  expect(await accept()).toBe('accepted')
})

test("the id picks a devil's advocate, who must contest with evidence and may then support", async () => {
  const { copy, id, support, contest, accept, lacks } = await underReview({
    quorum: 1,
    share: [1, 2],
    advocates: ['Ada', 'Bob', 'Cy'],
  })
  const [advocate, other] =
    'abcdefghjkmnpqrstuvwxyz'.indexOf(id.charAt(0)) % 2 === 0 ? ['Bob', 'Cy'] : ['Cy', 'Bob']
  await contest(String(other))
  await contest(String(advocate), {})
  await lacks(`${advocate} [${(await copy.ledger.identity({ author: advocate })).fingerprint}]`)
  await contest(String(advocate))
  await lacks('share')
  await support(String(advocate))
  expect(await accept()).toBe('accepted')
})

test("when the only advocate wrote the claim, any other member's contest serves", async () => {
  const { support, contest, accept, lacks } = await underReview({
    quorum: 1,
    share: [1, 2],
    advocates: ['Ada'],
  })
  await support('Bob')
  await lacks("a member acting as devil's advocate")
  await contest('Cy')
  expect(await accept()).toBe('accepted')
})

test('F32: a contest that a reviewed acceptance had not seen stays open, and only a new review closes it', async () => {
  const { copy, id, support, accept, lacks } = await underReview({ quorum: 1, share: [1, 1] })
  await support('Bob')
  const late = (await copy.signer('Cy')).sign(copy.events(), 'contest', {
    entry: id,
    evidence: [{ ref: 'e' }],
  })
  await accept()
  const { resolution, status } = await copy.add(late).entry(id)
  expect(status).toBe('contested')
  await lacks('has 1 of 2')
  const ada = await copy.signer()
  ada.put(copy, 'resolve', { entry: id, verdict: 'accept', seen: [resolution?.id], answers: [late.id] })
  ada.put(copy, 'resolve', { entry: id, pick: resolution?.id, answers: [late.id] })
  expect(await copy.status(id)).toBe('contested')
})

test('an acceptance outlasts a stricter review, but not the revocation of its votes', async () => {
  const { copy, id, support, accept } = await underReview({ quorum: 1 })
  await support('Bob')
  await accept()
  await copy.amend({ action: 'set', review: { quorum: 3 } })
  expect(await copy.status(id)).toBe('accepted')
  await copy.amend({ action: 'revoke', member: 'Bob', last: null })
  expect((await copy.store.list({ status: ['proposed'] })).entries).toMatchObject([{ key: id }])
})

test('retracting, superseding and picking a replacement need no review, and the review can be cleared', async () => {
  const { copy, id } = await underReview({ quorum: 3 })
  await copy.store.resolve({ id: await copy.claim(), verdict: 'retract' })
  const rival = (await copy.signer()).sign(copy.events(), 'supersede', { entry: id })
  await copy.store.supersede({ id, text: 'new' })
  await copy.add(rival).store.resolve({ id, pick: rival.id, verdict: 'accept' })
  const accept = () => copy.store.resolve({ id: rival.id, verdict: 'accept' })
  await expect(accept()).rejects.toMatchObject(refused('DENIED'))
  await copy.amend({ action: 'set', review: null })
  expect((await accept()).entry.status).toBe('accepted')
})
