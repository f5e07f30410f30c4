import { readFileSync, utimesSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeExample } from './support/example.js'
import { folder, project, put, serve } from './support/project.js'

const opened = vi.hoisted(() => [])
vi.mock('open', () => ({ default: async (url) => opened.push(url) }))

function send(url, { method = 'POST', headers = {} } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method, headers }, async (response) => {
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: (await response.toArray()).join(''),
      })
    })
      .on('error', reject)
      .end(method === 'POST' ? '{}' : undefined)
  })
}

const ids = ({ cards }) => cards.map(({ id }) => id)
const change = (action, { kb, key, revision }, fields = {}) => ({
  action,
  kb,
  id: key,
  revision,
  attempt: crypto.randomUUID(),
  ...fields,
})

test("memory needs the token, the server's own Host and its own Origin", async () => {
  const shop = project()
  await shop.add('A private matter.')
  const { origin, token } = await serve(shop)
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
  const authorization = `Bearer ${token}`
  for (const [headers, status] of [
    [{ authorization }, 200],
    [{ authorization, origin }, 200],
    [{}, 401],
    [{ authorization: `${authorization}x` }, 401],
    [{ authorization, host: 'rebound.test' }, 403],
    [{ authorization, origin: 'http://other.test' }, 403],
    [{ authorization, origin: 'http://127.0.0.1:1' }, 403],
    [{ authorization, origin: 'null' }, 403],
  ]) {
    const reply = await send(`${origin}/api/entries`, { headers })
    expect([reply.status, reply.body.includes('private')], JSON.stringify(headers)).toEqual([
      status,
      status === 200,
    ])
  }
  expect((await send(origin, { method: 'GET', headers: { host: 'rebound.test' } })).status).toBe(403)
  expect((await send(`${origin}/package.json`, { method: 'GET', headers: { authorization } })).status).toBe(
    404,
  )

  const page = await send(origin, { method: 'GET' })
  expect(page.body).not.toMatch(new RegExp(`${token}|private|shop`))
  expect(page.headers['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/)
  expect(page.headers['content-security-policy']).not.toContain('unsafe')
})

test('the browser is opened with an address that works once, and holds no token', async () => {
  const server = await serve(project())
  await server.open()
  expect(opened[0]).not.toContain(server.token)
  expect((await send(opened[0], { method: 'GET' })).headers.location).toBe(`/?token=${server.token}`)
  expect((await send(opened[0], { method: 'GET' })).status).toBe(401)
})

test('an address that no browser came for runs out', async () => {
  const server = await serve(project())
  vi.useFakeTimers({ toFake: ['setTimeout'] })
  try {
    await server.open()
    vi.advanceTimersByTime(120_000)
  } finally {
    vi.useRealTimers()
  }
  expect((await send(opened.at(-1), { method: 'GET' })).status).toBe(401)
})

test('a project keeps its port and not its token, and a taken port is reported', async () => {
  const shop = project()
  const warnings = []
  const options = { port: undefined, onWarning: ({ code }) => warnings.push(code) }
  const first = await serve(shop, options)
  const second = await serve(shop, options)
  expect(second.origin).not.toBe(first.origin)
  expect(warnings).toContain('PORT_TAKEN')
  await expect(serve(shop, { port: Number(new URL(first.origin).port) })).rejects.toThrow(/in use/)
  await first.close()
  const third = await serve(shop, options)
  expect([third.origin, third.token === first.token]).toEqual([first.origin, false])
})

test('bad requests are refused by code, and change nothing', async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const { call } = await serve(shop)
  for (const [name, body, code] of [
    ['entries', '{"q":', 'INVALID_INPUT'],
    ['entries', '[]', 'INVALID_INPUT'],
    ['entries', { q: 7 }, 'INVALID_INPUT'],
    ['entries', { status: 'odd' }, 'INVALID_INPUT'],
    ['entries', { q: 'sqlite', cursor: '-1' }, 'INVALID_INPUT'],
    ['inbox', { kb: 7 }, 'INVALID_INPUT'],
    ['pairs', { limit: 'many' }, 'INVALID_INPUT'],
    ['branch', { since: '--output=x' }, 'NOT_FOUND'],
    ['constructor', {}, 'NOT_FOUND'],
    ['entry', { kb: 'project', id: 'zzzzzz' }, 'NOT_FOUND'],
    ['answer', { approval: 'once' }, 'NOT_FOUND'],
    ['change', change('purge', entry), 'INVALID_INPUT'],
    ['change', change('remove', entry, { revision: 'old' }), 'CONFLICT'],
    ['change', change('confirm', entry, { code: 'other' }), 'CONFLICT'],
    ['change', change('support', entry, { attempt: undefined }), 'INVALID_INPUT'],
    ['change', change('write', entry), 'INVALID_INPUT'],
    ['change', change('support', entry, { revision: undefined }), 'INVALID_INPUT'],
    ['change', change('support', entry, { revision: 'old' }), 'CONFLICT'],
    ['change', change('contest', entry), 'INVALID_INPUT'],
    ['change', change('contest', entry, { text: 'Try postgres://app:tusk42@db/app' }), 'SECRET'],
    ['change', change('contest', entry, { text: 'x'.repeat(9 << 20) }), 'TOO_LARGE'],
  ])
    expect((await call(name, body)).error?.code, `${name} ${JSON.stringify(body).slice(0, 99)}`).toBe(code)
  expect(await shop.get(entry)).toEqual(entry)
})

test('a question that nobody answers stores nothing, and holds up neither the next change nor the stop', async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const server = await serve(shop)
  shop.configure({ project: { writes: 'ask' } })
  const first = await server.call('change', change('contest', entry, { text: 'First.' }))
  const second = await server.call('change', change('contest', entry, { text: 'Second.' }))
  expect((await server.call('answer', { id: first.question.id, approval: 'once' })).error.code).toBe(
    'NOT_FOUND',
  )
  expect(second.question.summary).toContain('Second.')
  await server.close()
  expect(await shop.get(entry)).toEqual(entry)
})

test('deny holds from the moment that it is set', async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const { call } = await serve(shop)
  shop.configure({ project: { writes: 'deny' } })
  expect((await call('change', change('support', entry))).error.code).toBe('DENIED')
  expect(await shop.get(entry)).toEqual(entry)
})

test('moved citations are updated in every KB that may be changed', async () => {
  const shop = project({ project: {}, signed: { store: 'claims' } })
  const code = 'export const kept = measure(10)\n'
  shop.put('kept.ts', code)
  for (const kb of ['project', 'signed']) await shop.add(`In ${kb}.`, { kb, evidence: ['kept.ts:1'] })
  shop.put('kept.ts', `// Moved.\n${code}`)
  shop.configure({ project: {}, signed: { store: 'claims', writes: 'deny' } })
  const { call } = await serve(shop, { kb: 'all' })
  expect(await call('change', { action: 'confirm-moved', attempt: 'one' })).toMatchObject({ isSaved: true })
  expect((await call('inbox')).parts).toMatchObject([{ reason: 'moved', cards: [{ kb: 'signed' }] }])
})

test('search finds a half-typed word, a pasted id, and the replacement of a match', async () => {
  const shop = project()
  const { ten, four, old, jobs, stale } = await writeExample(shop.root)
  const { call } = await serve(shop)
  expect(ids(await call('entries', { q: 'conne' })).sort()).toEqual([ten.id, four.id].sort())
  expect(ids(await call('entries', { q: 'why do we retry webh' }))[0]).toBe(stale.id)
  expect(ids(await call('entries', { q: ` ${old.id} ` }))[0]).toBe(old.id)
  const { cards } = await call('entries', { q: 'redis' })
  expect(cards).toMatchObject([{ id: jobs.id, status: 'contested', flags: '1 open contest' }])
  expect(cards[0].notices[0].label).toBe(`replaces ${old.id}, which matched`)
  expect(cards[0].snippet).toContain('with FOR UPDATE SKIP LOCKED. A job now commits with the')
})

test('every answer is bounded, and paging reaches every entry once', async () => {
  const shop = project()
  const keyOf = shop.fill(400, (at, keyOf) => ({
    text: `Rule ${at} about caches.`,
    author: `author ${at % 2}`,
    related: [keyOf(0), keyOf(Math.max(0, at - 1))],
    evidence: [{ ref: 'kept.ts', fingerprint: 'unread' }],
  }))
  await shop.use((memory) => memory.contest({ id: keyOf(0), reason: 'No.', author: 'bob' }))
  const { call } = await serve(shop)
  async function all(name, body) {
    const pages = []
    for (let cursor: unknown; cursor !== null; cursor = pages.at(-1).cursor)
      pages.push(await call(name, { ...body, cursor }))
    return pages.map(ids)
  }
  const pages = await all('entries', {})
  expect([pages[0].length, new Set(pages.flat()).size, pages.flat().length]).toEqual([30, 400, 400])
  expect(new Set((await all('entries', { q: 'caches' })).flat()).size).toBe(300)
  for (const graph of [await call('graph'), await call('neighbourhood', { kb: 'project', id: keyOf(0) })]) {
    expect(graph.isCut).toBe(true)
    expect(graph.nodes.length).toBeGreaterThan(8)
    expect(graph.nodes.length).toBeLessThanOrEqual(60)
  }
  expect((await call('choices')).authors.map(({ count }) => count)).toEqual([200, 200])
})

test('the inbox counts all that waits, however old, and shows the newest of each part', async () => {
  const shop = project()
  shop.put('kept.ts', 'export const kept = measure(10)\n')
  const [{ fingerprint }] = (await shop.add('First.', { evidence: ['kept.ts:1'] })).evidence
  const kinds = [{ agent: 'pi' }, { until: '2020-01-01' }, { evidence: [{ ref: 'kept.ts:1', fingerprint }] }]
  shop.fill(1800, (at) => ({ text: `Rule ${at}.`, ...(at < 1200 && kinds[at % 3]) }))
  const { call } = await serve(shop)
  const parts = async (request) =>
    (await call('inbox', request)).parts.map(({ reason, count, cards }) => [reason, count, cards.length])
  expect(await parts({})).toEqual([
    ['expired', 400, 10],
    ['new', 400, 10],
  ])
  shop.put('kept.ts', 'export const other = 4\n')
  expect((await call('pulse')).total).toBe(1201)
  expect((await parts({ stale: '250' }))[0]).toEqual(['stale', 401, 250])
})

test('a change that is sent twice is made once, and one that was altered in between is refused', async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const { call } = await serve(shop)
  const request = change('contest', entry, { text: 'No.' })
  const [first, second] = await Promise.all([call('change', request), call('change', request)])
  expect([first.isSaved, second]).toEqual([true, first])
  const { revision } = await shop.get(entry)
  expect((await call('change', { ...request, revision, text: 'No!' })).error.code).toBe('REFUSED')
  expect(await shop.events(entry)).toEqual(['write', 'contest'])
})

test("the view of a branch leaves git's index alone, since the user's own commands need its lock", async () => {
  const shop = project()
  await shop.add('We chose SQLite.')
  shop.commit()
  utimesSync(join(shop.root, '.moot/config.json'), 1000, 1000)
  const before = readFileSync(join(shop.root, '.git/index'))
  expect((await (await serve(shop)).call('branch')).counts).toEqual([])
  expect(readFileSync(join(shop.root, '.git/index'))).toEqual(before)
})

test('what was not saved is not called saved', async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const [asAnn, asAgent] = [await serve(shop, { author: 'ann' }), await serve(shop, { agent: 'pi' })]
  for (const [{ call }, action, fields, words] of [
    [
      asAnn,
      'write',
      { content: { topics: ['db'], text: entry.text, kind: 'decision' } },
      /says this already.*kind/,
    ],
    [asAnn, 'edit', { content: {} }, /nothing to change/],
    [asAnn, 'support', {}, /does not count/],
    [asAgent, 'edit', { content: { text: 'We chose Redis.' } }, /Only proposed/],
    [asAgent, 'remove', {}, /Only proposed/],
  ])
    expect(await call('change', change(action, await shop.get(entry), fields))).toMatchObject({
      isSaved: false,
      message: expect.stringMatching(words),
    })
})

test('the graph shows a replacement that is older than all the entries it looks at', async () => {
  const shop = project()
  shop.fill(250, (at, keyOf) => ({
    text: `Rule ${at}.`,
    ...(at === 1 && { type: 'supersede', entry: keyOf(0), seen: [keyOf(0)] }),
  }))
  const { call } = await serve(shop)
  expect((await call('graph')).edges).toMatchObject([{ type: 'supersedes' }])
  expect((await call('graph', { topic: 'other' })).edges).toEqual([])
})

test('a KB that fails is named, and the others still answer', async () => {
  const [shop, config] = [project(), folder()]
  const entry = await shop.add('We chose SQLite.')
  vi.stubEnv('XDG_CONFIG_HOME', config)
  onTestFinished(() => void vi.unstubAllEnvs())
  put(join(config, 'mootbook/config.json'), { kbs: { notes: { store: 'store-that-is-absent' } } })
  const { call } = await serve(shop, { kb: 'all' })
  for (const request of [{}, { q: 'sqlite' }])
    expect(await call('entries', request)).toMatchObject({
      cards: [{ id: entry.id }],
      unanswered: [{ kb: 'notes' }],
    })
})
