import { readFileSync, writeFileSync } from 'node:fs'
import { crypto } from '@mootbook/node'
import { expect, test, vi } from 'vitest'
import { Copy, codes, folder, governed, refused, Signer } from './support.js'

const claim = { subject: 'foo/v2', predicate: 'is', object: 'safe' }

async function argument() {
  const copy = new Copy('Ada')
  const id = await copy.claim()
  const { event: contest } = await copy.store.contest({ id, reason: 'it leaks', author: 'Bob' })
  await copy.store.support({ id, author: 'Cy' })
  return { copy, id, contest }
}

test.each([
  ['text', 'is safe"', 'is sane"'],
  ['author', '"Ada [', '"Adb ['],
  ['agent', '"bot"', '"bat"'],
  ['time', '"at":"2', '"at":"3'],
  ['topics', '"deploy"', '"deplox"'],
  ['confidence', ':82', ':83'],
  ['claim', '"object":"safe"', '"object":"sane"'],
  ['evidence', '"report"', '"retort"'],
  ['number', '"seq":1', '"seq":2'],
  ['links', '"prev":[]', `"prev":["${'a'.repeat(57)}"]`],
  ['seen', '"seen":[]', '"seen":["a"]'],
  ['fields', '{"v":1', '{"__proto__":{},"v":1'],
  ['signer', /"signer":"\w+"/, `"signer":"${new Signer('Eve').key}"`],
  ['signature', /"sig":".{8}/, '"sig":"AAAAAAAA'],
])(
  'F25: a change to the %s of a claim is named, and never counts in a warm or cold index',
  async (_, from, to) => {
    const copy = new Copy('Ada')
    const id = await copy.claim('foo/v2 is safe', {
      claim,
      confidence: 82,
      evidence: ['report'],
      agent: 'bot',
    })
    const [file = ''] = copy.files()
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to))
    for (const store of [copy.store, copy.open({ cacheDir: folder() })]) {
      copy.warnings.length = 0
      expect((await store.list({ all: true })).entries).toEqual([])
      expect((await store.search({ query: 'foo' })).hits).toEqual([])
      await expect(store.get({ id })).rejects.toMatchObject(refused('NOT_FOUND'))
      expect(copy.warnings[0]?.message).toContain(id.slice(0, 12))
      expect(await store.ledger.verify()).toMatchObject({
        ok: false,
        problems: [{ code: 'ALTERED', event: id, line: 1 }],
      })
    }
  },
)

test.each(['before', 'after'])(
  'F25: an altered copy %s the genuine one does not displace it',
  async (place) => {
    const { copy, id, contest } = await argument()
    const before = await copy.entry(id)
    const events = copy.events()
    const altered = events.map((each) => (each.id === contest ? { ...each, reason: 'all fine' } : each))
    copy.replace(place === 'before' ? [...altered, ...events] : [...events, ...altered])
    expect(await copy.entry(id)).toEqual(before)
    expect((await copy.ledger.verify()).problems).toMatchObject([{ code: 'ALTERED', event: contest }])
  },
)

test('F26: a deleted contest that a later event had seen is named, until it is back', async () => {
  const { copy, id, contest } = await argument()
  const events = copy.events()
  copy.replace(events.filter((each) => each.id !== contest))
  expect(await copy.status(id)).toBe('supported')
  expect(codes(copy.warnings)).toContain('MISSING_EVENTS')
  expect(await copy.ledger.verify()).toMatchObject({
    ok: false,
    problems: [{ code: 'MISSING', event: contest }],
  })
  copy.add(...events)
  expect([await copy.status(id), (await copy.ledger.verify()).ok]).toEqual(['contested', true])
})

test('F26: a whole deleted claim shows through an event about another, and a gap in numbers shows', async () => {
  const copy = new Copy('Ada')
  const first = await copy.claim()
  await copy.claim('another')
  copy.replace(copy.events().filter(({ id }) => id !== first))
  const { problems } = await copy.ledger.verify()
  expect(problems).toMatchObject([{ code: 'MISSING', event: first }, refused('MISSING', 'lacks number 1')])
})

test('F28: reordered, repeated, split and renamed lines are the same graph', async () => {
  const { copy, id } = await argument()
  const before = await copy.entry(id)
  const events = copy.events()
  copy.replace([...events, ...events].reverse().slice(0, 2)).add(...events.toReversed(), ...events)
  expect(await copy.entry(id)).toEqual(before)
  expect(await copy.ledger.verify()).toEqual({ ok: true, events: 3, problems: [], notices: [] })
})

test.each(['2000-01-01T00:00:00.000Z', '2999-01-01T00:00:00.000Z'])(
  'F29: a clock at %s wins nothing',
  async (at) => {
    const { copy, id } = await argument()
    const eve = new Signer('Eve')
    copy.add(
      eve.sign(
        copy.events().filter((each) => each.id === id),
        'resolve',
        { entry: id, verdict: 'accept', at },
      ),
    )
    expect(await copy.status(id)).toBe('contested')

    const other = await copy.claim('another')
    const known = copy.events()
    await copy.store.resolve({ id: other, verdict: 'retract' })
    copy.add(eve.sign(known, 'resolve', { entry: other, verdict: 'accept', at }))
    expect((await copy.entry(other)).conflict?.sides).toHaveLength(2)

    const ruled = await governed()
    const third = await ruled.claim()
    eve.put(ruled, 'resolve', { entry: third, verdict: 'retract', at })
    expect(await ruled.status(third)).toBe('proposed')
  },
)

test('F32: an acceptance and an offline contest leave both copies contested', async () => {
  const [ada, bob] = [new Copy('Ada'), new Copy('Bob')]
  const id = await ada.claim()
  await bob.pull(ada).store.contest({ id, reason: 'it leaks' })
  expect((await ada.store.resolve({ id, verdict: 'accept' })).entry.status).toBe('accepted')
  const entry = await ada.pull(bob).entry(id)
  expect(entry).toMatchObject({ status: 'contested', contests: [{ open: true }] })
  expect(await bob.pull(ada).entry(id)).toEqual(entry)
  expect((await ada.store.resolve({ id, verdict: 'accept' })).entry.status).toBe('accepted')
})

test('F33: two keys with one name are two authors', async () => {
  const [ada, other] = [new Copy('Ada'), new Copy('Ada')]
  const id = await ada.claim()
  await other.pull(ada).store.support({ id })
  await other.claim('by the other')
  const [real, fake] = await Promise.all(
    [ada, other].map(async ({ ledger }) => `Ada [${(await ledger.identity()).fingerprint}]`),
  )
  expect(real).not.toBe(fake)
  expect(await ada.pull(other).entry(id)).toMatchObject({ author: real, supports: [{ author: fake }] })
  expect((await ada.store.list({ author: real })).entries).toMatchObject([{ key: id }])
  await ada.amend({ action: 'found' })
  await ada.admit('Ada', undefined, other)
  await expect(ada.amend({ action: 'revoke', member: 'Ada' })).rejects.toMatchObject(refused('AMBIGUOUS_ID'))
})

test('reads verify only new lines, and verify checks them all', async () => {
  const { copy, id } = await argument()
  const checks = vi.spyOn(crypto(), 'verify')
  await copy.open().get({ id })
  expect(checks).toHaveBeenCalledTimes(0)
  new Signer('Di').put(copy, 'support', { entry: id })
  expect((await copy.entry(id)).supports).toHaveLength(2)
  expect(checks).toHaveBeenCalledTimes(1)
  await copy.ledger.verify()
  expect(checks).toHaveBeenCalledTimes(5)
  checks.mockRestore()
})

test('a fork shows in the same words whatever the order, and both histories count', async () => {
  const eve = new Signer('Eve')
  const events = ['one', 'two', 'three'].map((text) => eve.sign([], 'write', { text }))
  const copy = new Copy().add(...events)
  const report = await copy.ledger.verify()
  expect(report).toMatchObject({ ok: true, notices: [refused('FORK', 'Eve [')] })
  expect(await new Copy().add(...events.toReversed()).ledger.verify()).toEqual(report)
  expect((await copy.store.list()).entries).toHaveLength(3)
})

test('nothing is edited or removed, even by a well-signed event', async () => {
  const copy = new Copy('Ada')
  const id = await copy.claim()
  await expect(copy.store.edit({ id, text: 'x' })).rejects.toMatchObject(refused('UNSUPPORTED'))
  await expect(copy.store.remove({ ids: [id], purge: true })).rejects.toMatchObject(refused('UNSUPPORTED'))
  const ada = await copy.signer()
  for (const type of ['edit', 'remove', 'redact'])
    ada.put(copy, type, { entry: id, topics: ['t'], text: 'x' })
  const { text, status, uncounted } = await copy.entry(id)
  expect([text, status, uncounted.length]).toEqual(['foo/v2 is safe', 'proposed', 3])
})

test('odd but well-signed events crash no read, and stop no write', async () => {
  const copy = await governed()
  await copy.amend({ action: 'set', review: { quorum: 1 } })
  const id = await copy.claim('foo/v2 is safe', { claim })
  const [founding] = copy.events()
  const ada = await copy.signer()
  const odd: [string, Record<string, unknown>][] = [
    [
      'write',
      {
        topics: [],
        text: '',
        at: 'never',
        related: ['', 'x', id],
        entry: id,
        claim: { ...claim, object: '\0\ud800' },
      },
    ],
    [
      'write',
      {
        topics: ['\0', '__proto__'],
        at: '+275760-09-13T00:00:00-10:00',
        evidence: [
          { ref: '\0', sha256: 'x' },
          { ref: '', sha256: 5 },
        ],
      },
    ],
    ['resolve', { entry: 'nothing', verdict: 'accept' }],
    ['resolve', { entry: founding?.id, verdict: 'accept' }],
    [
      'resolve',
      {
        entry: id,
        verdict: 'perhaps',
        evidence: [null, 5, { sha256: 'x' }, { sha256: 'x', ref: { toString: 1 } }],
      },
    ],
    ['resolve', { entry: id, pick: 'nothing', answers: ['', id] }],
    ['supersede', { entry: 'nothing', answers: ['x'] }],
    ['contest', { entry: id, replacement: 'nothing', seen: ['', 'x'] }],
    ['constructor', { entry: id, evidence: 5, note: {} }],
    ['policy', { entry: id, amends: {}, policy: 5 }],
  ]
  for (const [type, fields] of odd) ada.put(copy, type, fields)
  expect((await copy.store.list({ all: true })).entries).toHaveLength(4)
  expect((await copy.store.search({ query: 'safe' })).hits[0]?.entry.key).toBe(id)
  expect(new Set(codes((await copy.ledger.verify()).problems))).toEqual(new Set(['MISSING']))
  expect((await copy.store.resolve({ id, verdict: 'retract' })).entry.status).toBe('retracted')
})

test('nesting has a fixed limit, so that no event can overflow a reader', async () => {
  const copy = new Copy('Ada')
  const nested = (depth: number) => ({
    evidence: [{ ref: 'r', deep: JSON.parse('['.repeat(depth) + ']'.repeat(depth)) }],
  })
  await copy.claim('just fits', nested(61))
  await expect(copy.claim('too deep', nested(62))).rejects.toMatchObject(refused('INVALID_INPUT', 'nested'))
  copy.add({ ...copy.events()[0], ...nested(62) })
  expect((await copy.ledger.verify()).problems).toMatchObject([refused('ALTERED', 'nested')])
})
