import {
  createMemoryStore,
  type Entry,
  type MemoryEvent,
  type MemoryStore,
  type Stored,
} from '@mootbook/core'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Copy, cited, codes, folder, governed, refused, Signer } from './support.js'

const AT = '2020-02-02T00:00:00.000Z'
const event = (type: string, id: string, fields: object = {}) =>
  ({ v: 1, type, id, at: AT, author: 'Old', seen: [], ...fields }) as MemoryEvent
const write = (id = 'old', text = 'as it was') => event('write', id, { topics: ['t'], text })
const edit = (entry: string, text = 'reworded', fields = {}) =>
  event('edit', 'edit', { entry, topics: ['t'], text, ...fields })
const record = (text: string, updatedAt = AT) => ({
  ...{ key: 'gnosis', topics: ['t'], text, related: [] },
  ...{ author: 'Old', createdAt: AT, updatedAt },
})
const load = (copy: Copy, ...events: MemoryEvent[]) => copy.store.load({ batches: [{ events }] })
const reasons = ({ contests }: Entry) => contests.filter(({ open }) => open).map(({ reason }) => reason)
const CLEAN = { ok: true, problems: [], notices: [] }

async function dumped(store: MemoryStore) {
  const batches: Stored[] = []
  for await (const batch of store.dump()) batches.push(batch)
  return batches
    .flatMap(({ events, records = [] }) => [...events, ...records])
    .map((each) => JSON.stringify(each))
    .sort()
}

async function entries(store: MemoryStore) {
  return (await store.list({ all: true, limit: 100 })).entries
}

function jsonl() {
  const store = createJsonlStore({ root: folder(), author: 'Jo' })
  onTestFinished(() => store.close())
  return store
}

async function argued() {
  const store = createMemoryStore({ author: 'Old <old@example.com>' })
  const add = async (text: string) => (await store.write({ topics: ['t'], text })).entry.key
  const [edited, contested, accepted, replaced, removed, purged] = await Promise.all(
    ['one', 'two', 'three', 'four', 'five', 'a secret'].map(add),
  )
  await store.edit({ id: edited, text: 'one, reworded' })
  await store.support({ id: edited, author: 'Sue', agent: 'bot' })
  for (const id of [contested, accepted, replaced]) await store.contest({ id, reason: 'no', author: 'Con' })
  await store.resolve({ id: accepted, verdict: 'accept' })
  await store.supersede({ id: replaced, text: 'four, better' })
  await store.remove({ ids: [removed] })
  await store.remove({ ids: [purged], purge: true })
  await store.load({
    batches: [{ events: [event('later', 'unknown', { z: 1, a: [null] })], records: [record('a line')] }],
  })
  return store
}

describe('a history from another store', () => {
  test('keeps its entries, names its loader on every voice, and comes back byte for byte', async () => {
    const source = await argued()
    const copy = new Copy('Ada')
    const size = (await dumped(source)).length
    expect(await copy.store.load({ batches: source.dump() })).toEqual({ added: size, known: 0 })
    const { fingerprint } = await copy.ledger.identity()
    const marked = JSON.stringify(await entries(source), (field, value) =>
      field === 'author' ? `[unsigned] ${value} (imported by Ada [${fingerprint}])` : value,
    )
    expect(await entries(copy.store)).toEqual(JSON.parse(marked))
    expect(await entries(copy.open({ cacheDir: folder() }))).toEqual(JSON.parse(marked))
    expect(await dumped(copy.store)).toEqual(await dumped(source))
    expect(await copy.ledger.verify()).toEqual({ ...CLEAN, events: size })
    expect((await copy.store.search({ query: 'reworded' })).hits).toHaveLength(1)

    for (const author of ['Ada', 'Ben'])
      expect(await copy.store.load({ batches: source.dump(), author })).toEqual({ added: 0, known: size })
    expect(copy.events()).toHaveLength(size)
  })

  test('an author who is spelt like a signed one, or an event with a borrowed signature, does not pass', async () => {
    const copy = new Copy('Ada')
    await copy.claim()
    const [{ author, sig, signer }] = copy.events()
    await copy.store.load({
      author: 'Mal',
      batches: [{ events: [{ ...write(), author, agent: author, sig, signer }] }],
    })
    const entry = await copy.entry('old')
    expect(entry.author).toMatch(/^\[unsigned\] Ada \([a-z]{16}\) \(imported by Mal \[[a-z]{16}\]\)$/)
    expect(entry.agent).toMatch(/^Ada \([a-z]{16}\)$/)
    expect((await copy.store.list({ author })).entries).toHaveLength(1)
    expect((await copy.store.history({ id: 'old' })).events[0]).not.toHaveProperty('sig')
  })

  test('an event that is here with other content is refused, and purged text is never signed', async () => {
    const copy = new Copy()
    await load(copy, write(), write('gone', 'a secret'), event('redact', 'purge', { entry: 'gone' }))
    await expect(load(copy, write('new'), write('old', 'other'))).rejects.toMatchObject(
      refused('INVALID_INPUT'),
    )
    expect(JSON.stringify(copy.events())).not.toMatch(/secret|"new"/)
  })

  test.each([
    ['an event', { events: [write('gnosis', 'a line')] }],
    ['a foreign record', { events: [], records: [record('a line')] }],
  ])(
    'signed events work on an entry that came as %s, and mean the same in the next store',
    async (_, batch) => {
      const copy = new Copy('Ada')
      await copy.store.load({ batches: [batch] })
      const id = 'gnosis'
      expect((await copy.store.support({ id, author: 'Ben' })).entry.status).toBe('supported')
      expect((await copy.store.contest({ id, reason: 'no', author: 'Cy' })).entry.status).toBe('contested')
      await copy.store.resolve({ id, verdict: 'accept' })
      expect(await copy.entry(id)).toMatchObject({
        status: 'accepted',
        text: 'a line',
        author: expect.stringMatching(/^\[unsigned\] Old/),
      })
      const next = jsonl()
      await next.load({ batches: copy.store.dump() })
      expect((await next.get({ id })).entry).toMatchObject({
        status: 'accepted',
        text: 'a line',
        author: 'Old',
      })
      const back = new Copy('Dee')
      await back.store.load({ batches: next.dump() })
      expect(await entries(back.store)).toEqual(await entries(copy.store))
      expect((await copy.store.supersede({ id, text: 'better' })).entry.supersedes).toBe(id)
      expect(await copy.ledger.verify()).toMatchObject(CLEAN)
    },
  )

  test('its loader can bring in later edits, records and replacements', async () => {
    const copy = new Copy('Ada')
    await copy.store.load({ batches: [{ events: [write()], records: [record('first')] }] })
    const { event: support } = await copy.store.support({ id: 'old', author: 'Ben' })
    await copy.store.load({
      batches: [
        { events: [edit('old', 'reworded', { seen: [support] })], records: [record('second', '2021')] },
      ],
    })
    expect(await copy.entry('old')).toMatchObject({ text: 'reworded', status: 'proposed' })
    expect(await copy.entry('gnosis')).toMatchObject({ text: 'second', status: 'proposed' })
    await load(
      copy,
      event('supersede', 'by', { entry: 'old', by: 'gnosis', topics: [], text: '', seen: ['edit'] }),
    )
    expect(await copy.entry('old')).toMatchObject({ status: 'superseded', supersededBy: 'gnosis' })
  })

  test('deleting an import that a later event had seen fails verify', async () => {
    const copy = new Copy()
    await load(copy, write(), event('contest', 'no', { entry: 'old', reason: 'no' }))
    await copy.claim()
    const [first, contest, last] = copy.events()
    expect((await copy.replace([first, last]).ledger.verify()).problems[0]).toMatchObject({
      code: 'MISSING',
      event: contest.id,
    })
  })
})

describe('signed events', () => {
  async function signed() {
    const copy = await governed('Ben')
    await load(copy, write())
    await copy.store.contest({ id: 'old', reason: 'no', author: 'Ben' })
    const key = await copy.claim()
    await load(copy, write('last', 'the newest'))
    const between = jsonl()
    await between.load({ batches: copy.store.dump() })
    return { copy, key, between }
  }

  test('stay genuine through another store, with their policy and their imports', async () => {
    const { copy, between } = await signed()
    expect((await dumped(between)).join().match(/as it was/g)).toHaveLength(1)
    const back = new Copy('Dee')
    const size = (await dumped(between)).length
    expect(await back.store.load({ batches: between.dump() })).toEqual({ added: size, known: 0 })
    expect(await back.store.load({ batches: between.dump() })).toEqual({ added: 0, known: size })
    const lines = (each: Copy) =>
      each
        .events()
        .map((line) => JSON.stringify(line))
        .sort()
    expect(lines(back)).toEqual(lines(copy))
    expect(await entries(back.store)).toEqual(await entries(copy.store))
    expect(await back.ledger.verify()).toMatchObject(CLEAN)
  })

  test.each<[string, (each: { between: MemoryStore; key: string; target: Copy }) => Promise<unknown>]>([
    ['missing or were altered', ({ between }) => between.remove({ ids: ['old'], purge: true })],
    ['changed their entries', ({ between, key }) => between.edit({ id: key, text: 'reworded' })],
    ['another KB', ({ target }) => target.claim('its own')],
  ])('are imported as unsigned when the warning says "%s"', async (why, change) => {
    const { key, between } = await signed()
    const target = new Copy('Dee')
    await change({ between, key, target })
    await target.store.load({ batches: between.dump() })
    expect(target.warnings.find(({ code }) => code === 'LOADED_UNSIGNED')?.message).toContain(why)
    const { text, status } = (await between.get({ id: key })).entry
    expect(await target.entry(key)).toMatchObject({
      text,
      status,
      author: expect.stringMatching(/^\[unsigned\] Ada/),
    })
    expect(await target.ledger.verify()).toMatchObject(CLEAN)
    expect((await target.ledger.policy()).policy).toBeNull()
    expect(await target.store.load({ batches: between.dump() })).toMatchObject({ added: 0 })
    expect(await dumped(target.store)).toEqual(expect.arrayContaining(await dumped(between)))
  })
})

describe('a loader', () => {
  const carry = (copy: Copy, signer: Signer, ...events: MemoryEvent[]) =>
    events.map((each) => signer.put(copy, 'import', { event: each }))
  const changes = (entry: string): [string, MemoryEvent][] => [
    ['contested', edit(entry)],
    ['contested', event('remove', 'x', { entry })],
    ['contested', event('redact', 'x', { entry })],
    ['contested', event('resolve', 'x', { entry, verdict: 'retract' })],
    ['contested', event('supersede', 'x', { entry, topics: ['t'], text: 'instead' })],
    ['contested', event('record', 'x', { entry })],
    [
      'contested',
      event('contest', 'x', { entry, reason: 'no', about: { ...record('swapped'), key: entry } }),
    ],
    ['proposed', event('resolve', 'x', { entry, verdict: 'accept' })],
    ['proposed', event('support', 'x', { entry, author: 'Sue' })],
  ]

  test.each(['signed', 'imported'])('can at most contest an entry that another key %s', async (how) => {
    const origin = new Copy('Ada')
    const id = how === 'signed' ? await origin.claim('as it was') : 'old'
    if (how === 'imported') await load(origin, write())
    for (const [status, change] of changes(id)) {
      const copy = new Copy('Mal').pull(origin)
      await load(copy, change)
      expect(await copy.entry(id), change.type).toMatchObject({ status, text: 'as it was' })
      expect(codes(copy.warnings).includes('NOT_THE_LOADER')).toBe(change.type !== 'contest')
    }
  })

  test('gains nothing by pretending to have loaded the entry too', async () => {
    const origin = new Copy('Ada')
    await load(origin, write())
    for (const [status, change] of changes('old').filter(([, { about }]) => !about)) {
      const copy = new Copy().pull(origin)
      carry(copy, new Signer('Mal'), write(), change)
      expect(await copy.entry('old'), change.type).toMatchObject({ status, text: 'as it was' })
    }
  })

  test('cannot take the key of a signed claim', async () => {
    const copy = new Copy('Ada')
    const key = await copy.claim('as it was')
    const about = { ...record('swapped'), key }
    carry(copy, new Signer('Mal'), write(key, 'swapped'), { ...write('a', 'swapped'), key })
    new Signer('Mal').put(copy, 'evidence', { entry: key, evidence: [], about })
    new Signer('Mal').put(copy, 'record', { entry: key })
    const entry = await copy.entry(key)
    expect(entry).toMatchObject({
      text: 'as it was',
      status: 'proposed',
      author: copy.events().find(({ id }) => id === key)?.author,
    })
    expect(entry.uncounted).toHaveLength(3)
  })

  test('who brings other words under an imported key leaves it contested, with both in view and no support', async () => {
    const copy = new Copy('Ada')
    await load(copy, write())
    await copy.store.support({ id: 'old', author: 'Ben' })
    carry(copy, new Signer('Mal'), write('old', 'swapped'))
    const entry = await copy.entry('old')
    expect(entry).toMatchObject({ status: 'contested', supports: [] })
    expect(reasons(entry).join()).toMatch(/as it was.*swapped|swapped.*as it was/)
    await expect(copy.store.resolve({ id: 'old', verdict: 'accept' })).rejects.toMatchObject(
      refused('DENIED', 'differing words'),
    )
    expect((await copy.store.supersede({ id: 'old', text: 'as it was' })).entry.status).toBe('proposed')
    expect(await copy.ledger.verify()).toMatchObject(CLEAN)
  })

  test('cannot displace a contest by giving its id to another event', async () => {
    const copy = new Copy('Ada')
    await load(copy, write(), event('contest', 'no', { entry: 'old', reason: 'imported' }))
    const { event: id } = await copy.store.contest({ id: 'old', reason: 'signed' })
    const clashes = ['no', String(id)].map((each) =>
      event('evidence', each, { at: '', entry: 'own', evidence: [] }),
    )
    carry(copy, new Signer('Mal'), write('own'), ...clashes)
    expect(reasons((await entries(copy.store)).filter(({ key }) => key === 'old')[0])).toEqual([
      'imported',
      'signed',
    ])
    expect((await copy.store.resolve({ id: 'old', verdict: 'accept' })).entry.status).toBe('accepted')
    expect(await copy.status('old')).toBe('accepted')
    expect(await copy.ledger.verify()).toMatchObject(CLEAN)
    await jsonl().load({ batches: copy.store.dump() })
  })

  test('cannot answer, hide or override signed events on its own entry', async () => {
    const copy = new Copy('Ada')
    await load(copy, write(), write('other'))
    const { event: contest } = await copy.store.contest({ id: 'old', reason: 'no', author: 'Ben' })
    await load(
      copy,
      event('resolve', 'r', { entry: 'old', verdict: 'accept', answers: [contest], seen: [contest] }),
      event('redact', 'x', { entry: 'old' }),
    )
    expect(reasons(await copy.entry('old'))).toEqual(['no'])
    const { event: verdict } = await copy.store.resolve({ id: 'other', verdict: 'accept', author: 'Ben' })
    await load(copy, edit('other', 'reworded', { seen: [verdict] }))
    expect(await copy.entry('other')).toMatchObject({ status: 'contested', text: 'as it was' })
  })

  test('cannot hang a reader with links that lead in a loop', async () => {
    const copy = new Copy('Ada')
    await load(copy, write())
    const mal = new Signer('Mal')
    const first = mal.put(copy, 'resolve', { entry: 'old', verdict: 'retract', seen: ['loop'] })
    const second = mal.put(copy, 'resolve', { entry: 'old', verdict: 'accept', seen: [first.id] })
    carry(copy, mal, event('evidence', 'loop', { entry: 'old', evidence: [], seen: [second.id] }))
    expect(await copy.status('old')).toBe('retracted')
  })

  test('two copies that import one source at once converge on one entry', async () => {
    const [ada, ben] = [new Copy('Ada'), new Copy('Ben')]
    await load(ada, write())
    await load(ben, { ...write(), author: 'Ben', at: '2021' })
    expect(await entries(ada.pull(ben).store)).toEqual(await entries(ben.pull(ada).store))
    expect(await entries(ada.store)).toMatchObject([{ status: 'proposed', uncounted: [] }])
    await load(ada, edit('old'))
    expect(reasons(await ada.entry('old'))).toEqual(['The imported history words it: reworded'])
    expect(await load(ben.pull(ada), edit('old'))).toEqual({ added: 1, known: 0 })
    expect(await ben.entry('old')).toMatchObject({ status: 'proposed', text: 'reworded' })
  })
})

describe('under a policy', () => {
  test('a load needs an admin, and one that arrives without changes nothing', async () => {
    const copy = await governed('Ben')
    await load(copy, write())
    await expect(
      copy.store.load({ author: 'Ben', batches: [{ events: [write('new')] }] }),
    ).rejects.toMatchObject(refused('DENIED', '"admin"'))
    const ben = await copy.signer('Ben')
    for (const each of [write('new'), write('old', 'swapped')]) ben.put(copy, 'import', { event: each })
    expect(await entries(copy.store)).toMatchObject([{ text: 'as it was', status: 'proposed' }])
    expect(codes((await copy.ledger.verify()).notices)).toEqual(['UNCOUNTED', 'UNCOUNTED'])
    const next = jsonl()
    await next.load({ batches: copy.store.dump() })
    expect(await entries(next)).toMatchObject([{ text: 'as it was' }])
  })

  test('each event is charged to the budget, and a load that would pass it stores nothing', async () => {
    const copy = await governed()
    await copy.amend({ action: 'set', budget: 2 })
    await expect(load(copy, write('a'), write('b'), write('c'))).rejects.toMatchObject(
      refused('DENIED', 'budget'),
    )
    expect(await entries(copy.store)).toEqual([])
    await load(copy, write('a'), write('b'))
    await expect(copy.claim()).rejects.toMatchObject(refused('DENIED', 'budget'))
  })

  test('imported voices and the loader have no vote in a review', async () => {
    const copy = await governed('Ben', 'Cy')
    await copy.amend({ action: 'set', review: { quorum: 2 } })
    const votes = ['Ben', 'Cy'].map((author) =>
      event('support', author, { entry: 'old', author, evidence: [{ ref: 'x' }] }),
    )
    await load(copy, write(), ...votes)
    const accept = () => copy.store.resolve({ id: 'old', verdict: 'accept' })
    for (const author of ['Ada', 'Ben']) await copy.store.support({ id: 'old', author, ...cited })
    await expect(accept()).rejects.toMatchObject(refused('DENIED', 'and has 1'))
    await copy.store.support({ id: 'old', author: 'Cy', ...cited })
    expect((await accept()).entry.status).toBe('accepted')
  })

  test("revoking a loader's key takes its imports out", async () => {
    const copy = await governed()
    await copy.admit('Ben', ['admin'])
    await copy.store.load({ author: 'Ben', batches: [{ events: [write()] }] })
    expect(await entries(copy.store)).toHaveLength(1)
    await copy.amend({ action: 'revoke', member: 'Ben', last: null })
    expect((await copy.store.topics()).topics).toEqual([])
  })
})

test('an imported event overrides no signed decision through `past`, and takes no signed proposal', async () => {
  const copy = new Copy('Ada')
  await load(copy, write())
  await copy.store.resolve({ id: 'old', verdict: 'accept' })
  const { event: proposal } = await copy.store.supersede({ id: 'old', text: 'instead', agent: 'bot' })
  const accepted = copy.events().find(({ type }) => type === 'resolve')
  await load(copy, edit('old', 'reworded', { past: { [accepted.id]: 'resolve' }, takes: proposal }))
  const entry = await copy.entry('old')
  expect(entry.conflict.sides.map(({ type }) => type).sort()).toEqual(['accept', 'edit'])
  expect(reasons(entry)).toEqual(['instead'])
})
