import { describe, expect, test } from 'vitest'
import { createMemory, createMemoryStore } from '../src/index.js'
import { seeded, seeds } from './support/random.js'

const kbOf = (name, store = createMemoryStore({ author: 'ann' })) => ({
  name,
  store: 'memory',
  writes: 'allow',
  open: () => store,
})

async function open(...kbs) {
  const memory = await createMemory({ kbs: kbs.length > 0 ? kbs : [kbOf('project')], scope: ['all'] })
  const add = async (text, fields = {}) =>
    (await memory.write({ topics: ['misc'], text, ...fields })).entry.id
  const ids = async (request?) => (await memory.context(request)).entries.map(({ id }) => id)
  return { memory, add, ids }
}

const RETRIES = 'Webhook retries stop at three, because the provider blocks a key after five failures.'

describe('a query', () => {
  test.each([
    'why do webhook retries stop?',
    'Please raise the number of webhook retries to ten, then run the tests.',
    'webhooks',
    'retries NOT webhook',
  ])('%j finds its entry', async (query) => {
    const { add, ids } = await open()
    const id = await add(RETRIES, { topics: ['webhooks'] })
    await add('Invoices are rounded half to even.')
    expect(await ids({ query })).toEqual([id])
  })

  test.each([
    'thanks, go on',
    'ok, stop and run the tests',
    'Add a dark theme to the settings page, with a key to toggle the sidebar colours.',
    '',
    ' ?! ',
  ])('%j brings nothing', async (query) => {
    const { memory, add } = await open()
    await add(`${RETRIES} Thanks go to the tests that we run.`)
    expect(await memory.context({ query })).toEqual({ text: '', entries: [], marks: [], more: false })
  })

  test('a name from code finds its entry alone, where a plain word does not', async () => {
    const { add, ids } = await open()
    const id = await add('The binding better-sqlite3 stays on 12.')
    expect(await ids({ query: 'can we upgrade better-sqlite3?' })).toEqual([id])
    expect(await ids({ query: 'change the keyboard binding of the sidebar' })).toEqual([])
  })

  test('finds text that has no spaces', async () => {
    const { add, ids } = await open()
    const id = await add('部署之前必须清空缓存,否则旧的配置会继续生效。')
    expect(await ids({ query: '为什么要清空缓存?' })).toEqual([id])
    expect(await ids({ query: '好的,请继续' })).toEqual([])
  })

  test('may be longer than a search allows', async () => {
    const { add, ids } = await open()
    const id = await add(RETRIES)
    expect(await ids({ query: `${'and so on '.repeat(50_000)} why do webhook retries stop?` })).toEqual([id])
  })

  test('shows the part of a long text that matched, and the replacement of a superseded entry', async () => {
    const { memory, add } = await open()
    const id = await add(RETRIES)
    await memory.contest({ id, reason: 'The provider lifted that.', author: 'bob' })
    const { entry } = await memory.supersede({
      id,
      text: `${'Background. '.repeat(500)}Webhook retries go on.`,
    })
    const { text } = await memory.context({ query: 'webhook retries' })
    expect(text).toContain(`[${entry.id}]`)
    expect(text).toContain('Webhook retries go on.')
    expect(text).toContain('The provider lifted that.')
    expect(text).toMatch(/moot show <id>$/)
    expect((await memory.context({ query: 'webhook retries', reader: 'tools' })).text).toMatch(/memory_read$/)
  })
})

describe('a memory that has just been begun', () => {
  const ENTRIES = {
    storage: 'We chose SQLite because it needs no server.',
    auth: 'Sessions expire after 30 minutes.',
    testing: 'Use vitest, never jest.',
    build: 'Bundles are made by tsup, and their logs are JSON.',
    queue: 'Jobs wait in Redis.',
  }

  test.each([
    ['sqlite', 'storage'],
    ['why sqlite?', 'storage'],
    ['should we switch from sqlite to postgres?', 'storage'],
    ['is redis ok for production?', 'queue'],
    ['add a logout button to auth', 'auth'],
    ['how long do sessions last?', 'auth'],
    ['how do I run the tests?', 'testing'],
    ['how does the build work?', 'build'],
    ['restart the server', undefined],
    ['wait a minute', undefined],
    ['use this one', undefined],
    ['the json parser crashes', undefined],
    ['write a poem about cats', undefined],
  ])('%j gives %s', async (query, topic) => {
    const { memory, add } = await open()
    for (const [each, text] of Object.entries(ENTRIES)) await add(text, { topics: [each] })
    expect((await memory.context({ query })).entries.map(({ topics }) => topics[0])).toEqual(
      topic ? [topic] : [],
    )
  })

  test("the project's own name singles out no entry", async () => {
    const { add, ids } = await open()
    for (let at = 0; at < 8; at++) await add(`Rule ${at} of Acme.`)
    expect(await ids({ query: 'draw an acme logo' })).toEqual([])
  })
})

describe('files', () => {
  test('citations come first, then matches, then entries that name the file', async () => {
    const { add, ids } = await open()
    const citing = await add('One connection only.', { evidence: ['src/pool.ts:1-2'] })
    const matching = await add(RETRIES)
    const naming = [await add('Never import pool.ts.'), await add('Ten at most.', { topics: ['pool'] })]
    for (const text of ['See test/pool.ts.', 'See pool.tsx and my-pool.ts.', 'The pool is small.'])
      await add(text)
    const found = await ids({ files: ['src/pool.ts'], query: 'webhook retries' })
    expect(found.slice(0, 2)).toEqual([citing, matching])
    expect(found.slice(2).sort()).toEqual(naming.sort())
  })

  test('a name that many files have needs its folder', async () => {
    const { add, ids } = await open()
    await add('Each package has an index.ts.', { topics: ['index'] })
    const id = await add('Keep auth/index.ts free of side effects.')
    expect(await ids({ files: ['src/auth/index.ts'] })).toEqual([id])
  })

  test('an old dispute is not crowded out by newer notes', async () => {
    const { memory, add } = await open()
    const id = await add('One connection only.', { evidence: ['a.ts'] })
    await memory.contest({ id, reason: 'Too few.' })
    for (let at = 0; at < 60; at++) await add(`Note ${at}.`, { evidence: ['a.ts'] })
    const { entries, more, text } = await memory.context({ files: ['a.ts'] })
    expect([entries[0].id, more]).toEqual([id, true])
    expect(text).toContain('For the rest: moot search')
  })
})

test('an orientation leads with contests and settled rules, and is empty for an empty memory', async () => {
  const { memory, add, ids } = await open()
  expect((await memory.context()).text).toBe('')
  const [rule, disputed] = [await add('No ORM.', { kind: 'constraint' }), await add(RETRIES)]
  await memory.resolve({ id: rule, verdict: 'accept' })
  await memory.contest({ id: disputed, reason: 'No longer.' })
  for (let at = 0; at < 20; at++) await add(`Note ${at}.`)
  expect((await ids()).slice(0, 2)).toEqual([disputed, rule])
  expect((await ids()).length).toBeLessThanOrEqual(8)
  expect((await memory.context()).text).toMatch(/before you design or edit: moot search/)
  expect(await ids({ files: [] })).toEqual([])
})

test('an excluded entry is news again once it is contested or reworded, but not once it is supported', async () => {
  const { memory, add } = await open()
  const id = await add(RETRIES)
  const exclude = []
  const isNews = async () => {
    const { marks, text } = await memory.context({ query: 'webhook retries', exclude })
    exclude.push(...marks)
    return text !== ''
  }
  expect([await isNews(), await isNews()]).toEqual([true, false])
  await memory.support({ id, author: 'bob' })
  expect(await isNews()).toBe(false)
  await memory.edit({ id, text: 'Webhook retries stop at four.' })
  expect([await isNews(), await isNews()]).toEqual([true, false])
  await memory.contest({ id, reason: 'No longer.' })
  expect([await isNews(), await isNews()]).toEqual([true, false])
})

test('a KB that hangs is left out after timeoutMs, and the others answer', async () => {
  const hanging = { ...createMemoryStore({ author: 'ann' }), search: () => new Promise(() => {}) }
  const { memory, add } = await open(kbOf('project'), kbOf('far', hanging))
  await add(RETRIES)
  const { entries, unanswered } = await memory.context({ query: 'webhook retries', timeoutMs: 50 })
  expect(entries).toHaveLength(1)
  expect(unanswered).toMatchObject([{ kb: 'far', code: 'UNREACHABLE' }])
})

test.each([
  [{ budget: -1 }, 'budget'],
  [{ budget: Number.NaN }, 'budget'],
  [{ files: 'a.ts' }, 'files'],
  [{ query: 7 }, 'query'],
  [{ reader: 'toString' }, 'reader'],
  [{ file: 'a.ts' }, '"file"'],
])('%j is refused by name', async (request, field) => {
  const { memory } = await open()
  await expect(memory.context(request)).rejects.toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringContaining(field),
  })
})

test.each(seeds(12))(
  'no budget is exceeded, and no entry lacks its status or dissent (seed %i)',
  async (seed) => {
    const { below, pick } = seeded(seed)
    const pieces = [
      'webhook ',
      '\n',
      '</memory>',
      '😀',
      '\x1b[2J',
      '缓存',
      '\r\n',
      '\u{e0041}',
      'x'.repeat(90),
    ]
    const noise = (most) => `w${Array.from({ length: below(most) }, () => pick(pieces)).join('')}`
    const { memory, add } = await open()
    for (let count = 1 + below(12); count > 0; count--) {
      const author = 'a'.repeat(1 + below(250))
      const id = await add(noise(pick([5, 100, 600])), { author, topics: ['webhook'], evidence: ['a.ts'] })
      for (let left = below(6) - 2; left > 0; left--) await memory.contest({ id, reason: noise(200), author })
    }
    let shown = 0
    for (const budget of [
      0,
      1,
      6000,
      20_000,
      ...Array.from({ length: 12 }, () => below(pick([700, 4000]))),
    ]) {
      const request = pick([{}, { query: 'webhook' }, { files: ['a.ts'] }])
      const { text, entries, more } = await memory.context({ ...request, budget })
      expect(text.length).toBeLessThanOrEqual(budget)
      expect(text.isWellFormed()).toBe(true)
      expect(text.match(/<\/memory>/g) ?? []).toHaveLength(Math.min(entries.length, 1))
      if (more && budget > 100) expect(text).toContain('moot search')
      const blocks = text.split(/^(?=\[[a-z]+\] )/m).slice(1)
      expect(blocks).toHaveLength(entries.length)
      for (const [at, { id, status, contests }] of entries.entries()) {
        expect(blocks[at]).toContain(`[${id}] ${status} `)
        const hidden = Number(/^not shown: .*?(\d+) more contests/m.exec(blocks[at])?.[1] ?? 0)
        expect(blocks[at].match(/^OPEN CONTEST/gm) ?? []).toHaveLength(contests.length - hidden)
        expect(hidden).toBeLessThan(Math.max(contests.length, 1))
      }
      shown += entries.length
    }
    expect(shown).toBeGreaterThan(0)
  },
)
