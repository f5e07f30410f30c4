import { once } from 'node:events'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { CLIENTS, CURRENT, connectTo, eventually, NOTE, project, rootsOf } from './support.js'

const never = () => new Promise(() => {})
const accept = (allow?) => () => ({ action: 'accept', ...(allow && { content: { allow } }) })

/** With no event stream of its own, a client hears only what is sent on the stream of its call. */
const withoutEventStream = (url, init) =>
  init?.method === 'GET' ? Promise.resolve(new Response(null, { status: 405 })) : fetch(url, init)

const WAYS = ['one stream', 'HTTP'].flatMap((transport) =>
  CLIENTS.map((client) => ({ transport, ...client })),
)

describe.each(WAYS)('approval over $transport, SDK $sdk, revision $revision', ({ transport, ...client }) => {
  /** For what needs a call that waits for its answer. round-trip.test.ts has the current revision's counterparts. */
  const testWaiting = client.revision === CURRENT ? () => {} : test

  async function asking(elicit, config = {}) {
    const repo = project()
    repo.userConfig({ writes: 'ask', ...config })
    const host =
      transport === 'one stream'
        ? await repo.connect({ ...client, elicit })
        : await connectTo(await repo.serve(), { ...client, elicit, fetch: withoutEventStream })
    return { repo, ...host }
  }

  test('a yes shows the change, and covers that change alone', async () => {
    const answers = [accept('once'), accept(), accept('once')]
    const { repo, ok, questions } = await asking(() => answers.shift()())
    await ok('memory_write', NOTE)
    expect(questions[0].message).toMatch(/^Change the KB "project"\?\nwrite · .*$/)
    expect(questions[0].message).toContain(NOTE.text)
    await Promise.all(['two', 'three'].map((text) => ok('memory_write', { ...NOTE, text })))
    await ok('memory_search', { query: 'sqlite' })
    expect(questions).toHaveLength(3)
    expect(await repo.stored()).toHaveLength(3)
  })

  testWaiting('a yes for the session is asked for once', async () => {
    const { ok, questions } = await asking(accept('session'))
    const { entry } = await ok('memory_write', NOTE)
    await ok('memory_write', { ...NOTE, text: 'Another.' })
    await ok('memory_contest', { id: entry.id, reason: 'It locks up on NFS.' })
    expect(questions).toHaveLength(1)
  })

  testWaiting(
    'a no, a dismissal and a faulty answer each refuse one call, even with unattended writes on',
    async () => {
      const answers = [
        () => ({ action: 'decline' }),
        () => ({ action: 'cancel' }),
        accept('forever'),
        () => Promise.reject(new Error('no dialog')),
        accept(),
      ]
      const { repo, ok, refused } = await asking(() => answers.shift()(), { allowUnattendedWrites: true })
      while (answers.length > 1)
        expect(await refused('memory_write', NOTE)).toMatch(/^DENIED: .*not approved/)
      expect(await repo.stored()).toEqual([])
      await ok('memory_write', NOTE)
    },
  )

  testWaiting('silence refuses the change and withdraws the question', async () => {
    const { repo, refused, questions } = await asking(never, { writeConfirmTimeout: 0.2 })
    expect(await refused('memory_write', NOTE)).toContain('no answer came in 0.2 s')
    await eventually(() => questions[0].signal.aborted).toBe(true)
    expect(await repo.stored()).toEqual([])
  })

  test('a cancelled call withdraws its question, and the next call is asked afresh', async () => {
    const answers = [(signal) => once(signal, 'abort').then(accept()), accept()]
    const config = { writeConfirmTimeout: 0, allowUnattendedWrites: true }
    const { call, ok, texts, questions } = await asking((_, signal) => answers.shift()(signal), config)
    const cancel = new AbortController()
    const cancelled = call('memory_write', NOTE, { signal: cancel.signal })
    await eventually(() => questions).toHaveLength(1)
    cancel.abort()
    await expect(cancelled).rejects.toThrow()
    await eventually(() => questions[0].signal.aborted).toBe(true)
    await ok('memory_write', { ...NOTE, text: 'Wanted.' })
    expect(await texts()).toEqual(['Wanted.'])
  })

  test('a read that ends while a question waits leaves the question standing', async () => {
    let answer: (result: object) => void
    const { ok, questions } = await asking(() => new Promise((resolve) => (answer = resolve)))
    const written = ok('memory_write', NOTE)
    await eventually(() => questions).toHaveLength(1)
    await ok('memory_list')
    answer({ action: 'accept' })
    expect((await written).entry.text).toBe(NOTE.text)
  })
})

test('a no covers the calls that overlap it', async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask' })
  const { client, refused, questions } = await repo.connect({
    elicit: () => client.ping().then(() => ({ action: 'decline' })),
  })
  await Promise.all(['one', 'two', 'three'].map((text) => refused('memory_write', { ...NOTE, text })))
  expect(questions).toHaveLength(1)
})

test.each(CLIENTS)('a client without elicitation is nobody to ask: SDK $sdk, $revision', async (client) => {
  const repo = project()
  repo.userConfig({ writes: 'ask' })
  const { ok, refused } = await repo.connect(client)
  expect(await refused('memory_write', NOTE)).toContain('nobody to ask')
  repo.userConfig({ writes: 'ask', allowUnattendedWrites: true })
  await ok('memory_write', NOTE)
})

test('each HTTP session has its own approvals and its own agent', async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask' })
  const url = await repo.serve()
  const first = await connectTo(url, { name: 'first', elicit: accept('session') })
  const second = await connectTo(url, { name: 'second', elicit: () => ({ action: 'decline' }) })
  await first.ok('memory_write', NOTE)
  await second.refused('memory_write', { ...NOTE, text: 'Not approved.' })
  await first.ok('memory_write', { ...NOTE, text: 'Approved.' })
  expect([first.questions.length, second.questions.length]).toEqual([1, 1])
  expect((await repo.stored()).map(({ agent }) => agent)).toEqual(['first', 'first'])
})

test('a yes for the session does not follow the client to another project', async () => {
  const [first, second] = [project(), project()]
  first.userConfig({ writes: 'ask' })
  let dir = first.root
  const { client, ok, questions } = await first.connect({
    elicit: accept('session'),
    roots: () => rootsOf(dir),
  })
  await ok('memory_write', NOTE)
  dir = second.root
  await client.sendRootsListChanged()
  await ok('memory_write', NOTE)
  expect(questions).toHaveLength(2)
})

test("a question outlasts the SDK's own minute when the setting is longer", async () => {
  const repo = project()
  repo.userConfig({ writes: 'ask', writeConfirmTimeout: 300 })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const elicit = () => vi.advanceTimersByTimeAsync(200_000).then(accept())
  const { call } = await repo.connect({ elicit })
  expect(await call('memory_write', NOTE, { timeout: 600_000 })).toMatchObject({ isError: false })
})
