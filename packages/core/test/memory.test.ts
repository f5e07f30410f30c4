import { createMemory, createMemoryDriver, createMemoryStore, defineStore, MootError } from '@mootbook/core'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { codeOf, flaky, memoryOf, NOTE } from './support/memory.js'

const TWO = { project: 'allow', team: 'allow' }
const add = async (store, text, fields = {}) =>
  (await store.write({ topics: ['misc'], text, ...fields })).entry
const shown = (entries) => entries.map(({ kb, text }) => `${kb}: ${text}`)
const found = async (memory, request) => shown((await memory.search(request)).hits.map(({ entry }) => entry))
/** A store whose first entry gets a key that begins so. */
const keyed = (start) =>
  defineStore({
    ...createMemoryDriver(),
    seal: (event) => (event.type === 'write' ? { ...event, id: start.padEnd(26, 'a') } : event),
  })

afterEach(() => vi.useRealTimers())

describe('scope', () => {
  test('starts as the home KB, and opens no other', async () => {
    const open = vi.fn(() => createMemoryStore())
    const memory = await createMemory({
      kbs: ['a', 'b'].map((name) => ({ name, store: 'memory', writes: 'allow', open })),
    })
    await memory.search({ query: 'x' })
    expect([memory.kb, memory.scope(), open.mock.calls.length]).toEqual(['a', ['a'], 1])
  })

  test.each(['all', 'tools', 'kbs'])('%s cannot name a KB', async (name) => {
    await expect(memoryOf({ [name]: 'allow' })).rejects.toThrow(/reserved/)
  })

  test('a KB that is off is neither read nor changed, by name or by id', async () => {
    const { memory, stores } = await memoryOf(TWO)
    const { id } = await add(stores.team, 'Walrus')
    memory.setScope(['project'])
    expect(await found(memory, { query: 'walrus' })).toEqual([])
    expect(await codeOf(memory.contest({ id, reason: 'No.' }))).toBe('NOT_FOUND')
    for (const call of [
      memory.search({ query: 'walrus', kb: 'team' }),
      memory.get({ id, kb: 'team' }),
      memory.write({ ...NOTE, kb: 'team' }),
      memory.store({ kb: 'team' }),
    ])
      expect(await codeOf(call)).toBe('DENIED')
  })

  test('an unknown name changes nothing, and lists the known ones', async () => {
    const { memory } = await memoryOf(TWO)
    expect(() => memory.setScope(['team', 'nope'])).toThrow(/"nope".*project, team/)
    expect(memory.scope()).toEqual(['project', 'team'])
  })

  test('a write goes home, or to the only KB that is on, and is never guessed', async () => {
    const { memory } = await memoryOf({ ...TWO, mine: 'allow' })
    expect((await memory.write(NOTE)).entry.kb).toBe('project')
    memory.setScope(['team', 'mine'])
    await expect(memory.write(NOTE)).rejects.toThrow(/which KB.*team, mine/)
    memory.setScope(['mine'])
    expect((await memory.write(NOTE)).entry.kb).toBe('mine')
    memory.setScope([])
    expect(await codeOf(memory.write(NOTE))).toBe('DENIED')
  })

  test('closing closes every store that was opened', async () => {
    const { memory, stores } = await memoryOf(TWO)
    await memory.list()
    await memory.close()
    for (const call of [memory.list(), memory.probe(), stores.project.list(), stores.team.list()])
      expect(await codeOf(call)).toBe('CLOSED')
  })
})

describe('reading across KBs', () => {
  test("hits are ranked together, whatever each store's scores are", async () => {
    const driver = createMemoryDriver()
    const loud = defineStore({
      ...driver,
      search: (request) => driver.search(request).map((hit) => ({ ...hit, score: hit.score * 1e6 })),
    })
    const { memory, stores } = await memoryOf(TWO, { stores: { project: loud } })
    await add(stores.project, 'Webhooks are signed')
    await add(stores.project, 'Webhooks retry at night')
    await add(stores.team, 'Webhooks retry three times')
    const query = 'do webhooks retry three times?'
    expect(await found(memory, { query })).toEqual([
      'team: Webhooks retry three times',
      'project: Webhooks retry at night',
      'project: Webhooks are signed',
    ])
    expect(await found(memory, { query, limit: 1 })).toEqual(['team: Webhooks retry three times'])
    expect(await found(memory, { query, kb: 'project' })).toHaveLength(2)
  })

  test('an exact match in one KB keeps out the loose ones of another', async () => {
    const { memory, stores } = await memoryOf(TWO)
    await add(stores.project, 'limit of the rate')
    await add(stores.team, 'the rate limit')
    expect(await found(memory, { query: '"rate limit"' })).toEqual(['team: the rate limit'])
    expect(await memory.search({ query: '"limit rate"' })).toMatchObject({ relaxed: true, hits: [{}, {}] })
  })

  test.each([1, 2, 3, 7, 50])('pages of %i hold every entry once, newest first', async (limit) => {
    const { memory, stores } = await memoryOf({ ...TWO, empty: 'allow' })
    for (let n = 0; n < 14; n++) await add(n % 3 ? stores.team : stores.project, `entry ${n}`)
    const seen = []
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page = await memory.list({ limit, cursor })
      expect(page.entries.length).toBeLessThanOrEqual(limit)
      seen.push(...page.entries)
      cursor = page.cursor
    }
    expect([seen.length, new Set(seen.map(({ key }) => key)).size]).toEqual([14, 14])
    const times = seen.map(({ createdAt }) => createdAt)
    expect(times).toEqual(times.toSorted().reverse())
  })

  test('topics are summed', async () => {
    const { memory, stores } = await memoryOf(TWO)
    await add(stores.project, 'a', { topics: ['ci', 'db'] })
    await add(stores.team, 'b', { topics: ['db'] })
    expect(await memory.topics()).toEqual({
      topics: [
        { topic: 'db', count: 2 },
        { topic: 'ci', count: 1 },
      ],
    })
  })

  test('a KB that fails is named, and the others answer', async () => {
    const team = flaky()
    const { memory } = await memoryOf(TWO, { stores: { team: team.store } })
    await memory.write(NOTE)
    const unanswered = [{ kb: 'team', code: 'UNREACHABLE', message: 'The server is down.' }]
    expect(await memory.search({ query: 'sqlite' })).toMatchObject({ hits: [{}], unanswered })
    expect(await memory.list()).toMatchObject({ entries: [{}], unanswered })
    expect(await memory.topics()).toMatchObject({ topics: [{}], unanswered })
    expect(await codeOf(memory.search({ query: 'sqlite', kb: 'team' }))).toBe('UNREACHABLE')
    team.state.down = false
    expect(await memory.search({ query: 'sqlite' })).not.toHaveProperty('unanswered')
  })

  test('a KB that hangs is given up on', async () => {
    vi.useFakeTimers()
    const team = { ...createMemoryStore(), search: () => new Promise(() => {}) }
    const { memory } = await memoryOf(TWO, { stores: { team } })
    const pending = memory.search({ query: 'x' })
    await vi.advanceTimersByTimeAsync(30_000)
    expect((await pending).unanswered).toMatchObject([{ kb: 'team', code: 'UNREACHABLE' }])
  })

  test('so is one that hangs while it opens, which is closed if it opens after all', async () => {
    vi.useFakeTimers()
    const close = vi.fn(async () => {})
    let opened: (store: object) => void
    const team = new Promise((resolve) => (opened = resolve))
    const kbs = Object.entries({ project: createMemoryStore(), team }).map(([name, store]) => ({
      name,
      store: 'memory',
      writes: 'allow',
      open: () => store,
    }))
    const memory = await createMemory({ kbs, scope: ['all'] })
    const pending = memory.search({ query: 'x' })
    await vi.advanceTimersByTimeAsync(30_000)
    expect((await pending).unanswered).toMatchObject([{ kb: 'team', code: 'UNREACHABLE' }])
    opened({ close })
    await memory.close()
    expect(close).toHaveBeenCalledOnce()
  })

  test('when all fail the call rejects, and bad input is said once', async () => {
    const { memory } = await memoryOf(TWO, {
      stores: { project: flaky().store, team: flaky('STORAGE').store },
    })
    expect(await codeOf(memory.list())).toBe('UNREACHABLE')
    await expect((await memoryOf(TWO)).memory.search({ query: 'x', limit: 0 })).rejects.toThrow(/^limit must/)
  })
})

describe('an id', () => {
  test('takes every verb to the KB that has it', async () => {
    const { memory, stores } = await memoryOf(TWO)
    const { id } = await add(stores.team, 'Walrus')
    const results = [
      await memory.get({ id }),
      await memory.edit({ id, text: 'Walruses' }),
      await memory.support({ id, author: 'bob' }),
      await memory.addEvidence({ id, evidence: ['seen'] }),
      await memory.contest({ id, reason: 'No.' }),
      await memory.resolve({ id, verdict: 'accept' }),
      await memory.supersede({ id, text: 'Seals' }),
    ]
    expect(results.map(({ entry }) => entry.kb)).toEqual(Array(7).fill('team'))
    expect((await memory.history({ id })).events).toHaveLength(7)
    expect((await stores.project.list()).entries).toEqual([])
  })

  test('that two KBs have is refused until one is named', async () => {
    const { memory, stores } = await memoryOf(TWO, {
      stores: { project: keyed('abcdefg'), team: keyed('abcdefh') },
    })
    await add(stores.project, 'Ours')
    await add(stores.team, 'Theirs')
    await expect(memory.contest({ id: 'abcdef', reason: 'No.' })).rejects.toThrow(
      /several KBs: project, team/,
    )
    expect((await memory.get({ id: 'abcdef', kb: 'team' })).entry.text).toBe('Theirs')
    expect((await memory.get({ id: 'abcdefg' })).entry.text).toBe('Ours')
  })

  test('is trusted whole, but not as a prefix, while a KB is silent', async () => {
    const { memory } = await memoryOf(TWO, { stores: { team: flaky().store } })
    const { id } = (await memory.write(NOTE)).entry
    expect(await codeOf(memory.get({ id }))).toBe('ok')
    await expect(memory.get({ id: id.slice(0, 3) })).rejects.toThrow(/may be in the KB "team"/)
  })

  test('takes a purge to the KB from which the entry was removed', async () => {
    const { memory, stores } = await memoryOf(TWO)
    const [a, b] = [await add(stores.project, 'a'), await add(stores.team, 'hunter2')]
    await memory.remove({ ids: [b.id] })
    await expect(memory.remove({ ids: [b.id, a.id], purge: true })).rejects.toThrow(/different KBs/)
    const removed = async () => JSON.stringify(await stores.team.list({ status: ['removed'] }))
    expect(await removed()).toContain('hunter2')
    expect((await memory.remove({ ids: [b.id], purge: true })).entries).toMatchObject([{ kb: 'team' }])
    expect(await removed()).not.toContain('hunter2')
  })

  test('removes from one KB at a time, all or none', async () => {
    const { memory, stores } = await memoryOf(TWO)
    const [a, b] = [await add(stores.project, 'a'), await add(stores.team, 'b')]
    await expect(memory.remove({ ids: [a.id, b.id] })).rejects.toThrow(/different KBs/)
    expect(await codeOf(memory.remove({ ids: [b.id, 'zzzzzzzz'] }))).toBe('NOT_FOUND')
    expect((await memory.list()).entries).toHaveLength(2)
    expect((await memory.remove({ ids: [b.id] })).entries).toMatchObject([{ kb: 'team', status: 'removed' }])
  })
})

describe('the state of a KB', () => {
  const states = (memory) => memory.kbs().map(({ state }) => state)

  test('is unprobed until it is used, and then says whether a write could go through', async () => {
    const modes = { a: 'allow', b: 'ask', c: 'deny', d: 'allow' }
    const { memory } = await memoryOf(modes, { scope: ['a', 'b', 'c'] })
    expect(states(memory)).toEqual(['unprobed', 'unprobed', 'unprobed', 'off'])
    expect(await memory.probe()).toEqual({ state: 'ready' })
    expect(states(memory)).toEqual(['writable', 'read-only', 'read-only', 'off'])
    const attended = (await memoryOf(modes, { approve: () => true })).memory
    await attended.list()
    expect(states(attended)).toEqual(['writable', 'writable', 'read-only', 'writable'])
  })

  test.each([
    ['UNREACHABLE', 'unreachable'],
    ['UNAUTHORIZED', 'problem'],
    ['BAD_CONFIG', 'problem'],
  ])('after %s is %s, until it answers again', async (code, state) => {
    const team = flaky(code)
    const { memory } = await memoryOf(TWO, { stores: { team: team.store } })
    await memory.list()
    expect(memory.kbs()[1]).toMatchObject({ state, message: 'The server is down.' })
    expect((await memory.probe()).state).toBe(state)
    team.state.down = false
    await memory.probe()
    expect(states(memory)).toEqual(['writable', 'writable'])
  })

  test('keeps a problem that reads do not show', async () => {
    const store = defineStore({
      ...createMemoryDriver(),
      probe: () => ({ state: 'problem', message: 'Untested.' }),
    })
    const { memory } = await memoryOf(undefined, { stores: { project: store } })
    await memory.probe()
    await memory.list()
    expect(states(memory)).toEqual(['problem'])
  })

  test('a KB that would not open is tried again', async () => {
    const open = vi
      .fn(() => createMemoryStore())
      .mockRejectedValueOnce(new MootError('BAD_CONFIG', 'No folder.'))
    const home = { name: 'a', store: 'memory', writes: 'allow', open: createMemoryStore }
    const memory = await createMemory({ kbs: [home, { ...home, name: 'b', open }], scope: ['all'] })
    expect((await memory.list()).unanswered).toMatchObject([{ kb: 'b', code: 'BAD_CONFIG' }])
    expect(await memory.list()).not.toHaveProperty('unanswered')
  })
})
