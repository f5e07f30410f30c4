import { describe, expect, test } from 'vitest'
import { createMemory, createMemoryStore, createTools, defineStore } from '../src/index.js'
import { createMemoryDriver } from '../src/store/in-memory.js'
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

  test.each([
    '<task-notification>\n<summary>Webhook retries fixed</summary>\n</task-notification>\nRead the webhook retries log.',
    '<system-reminder>\nWebhook retries stop.\n</system-reminder>\nyes',
    '<local-command-stdout>webhook retries</local-command-stdout>',
    '<ide_opened_file>The user opened src/webhook.ts</ide_opened_file>go on',
    'This session is being continued from a previous conversation. Summary: webhook retries.',
  ])("a host's notice brings nothing (F52): %j", async (query) => {
    const { add, ids } = await open()
    await add(RETRIES, { evidence: ['src/webhook.ts'] })
    expect(await ids({ query })).toEqual([])
  })

  test.each([
    '<system-reminder>Many other words stand here, about sidebars and logos.</system-reminder>\nwebhook retries?',
    '<command-name>/review</command-name><command-args>webhook retries</command-args>',
    'does a <task-notification> or <system-reminder> count among webhook retries to the provider?',
    '<retry-banner>webhook retries</retry-banner>',
  ])('what the user typed is read, whatever tags it has: %j', async (query) => {
    const { add, ids } = await open()
    const id = await add(RETRIES)
    expect(await ids({ query })).toEqual([id])
  })

  test.each([
    [
      'Los pagos se reintentan porque el banco falla.',
      '¿por qué se van los gatos? porque el sol',
      'por qué falla el pago',
    ],
    [
      'Die Verbindungen werden nicht mehr nachts getrennt.',
      'werden die nicht mehr rot?',
      'warum wird die Verbindung getrennt?',
    ],
    ['Очистку таблицы мы запускаем только когда ночь.', 'мы только когда поедим', 'когда очистка таблиц?'],
  ])('function words of other languages do not count (F52): %s', async (text, unrelated, related) => {
    const { add, ids } = await open()
    const id = await add(text)
    expect([await ids({ query: unrelated }), await ids({ query: related })]).toEqual([[], [id]])
  })

  test.each([
    ['Facciamo la pulizia come prima, ma non si cancella mai il registro.', 'come mai?', 'pulizia registro'],
    ['Tudo o que não está no cache fica com ele, para os pedidos.', 'tudo bem com ele', 'pedidos cache'],
    ['Los pagos se hacen con otro banco, para que todos lleguen.', 'otro, todos', 'pagos banco'],
  ])(
    "a prompt too short to show its language is read in its matches' (F52): %s",
    async (text, unrelated, related) => {
      const { add, ids } = await open()
      const id = await add(text)
      expect([await ids({ query: unrelated }), await ids({ query: related })]).toEqual([[], [id]])
    },
  )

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

describe('long entries', () => {
  const BACKGROUND = 'Some background follows here. '.repeat(20)

  test('a lone word finds one only if it is stressed there', async () => {
    const { add, ids } = await open()
    const id = await add(
      `Pooling\n\n${BACKGROUND}A minimal setup runs \`pgbouncer\`. Replicas lag, so replicas serve only reports.`,
    )
    await add(RETRIES)
    const queries = ['fix the pooling', 'use pgbouncer', 'add a replica', 'keep it minimal']
    expect(await Promise.all(queries.map((query) => ids({ query })))).toEqual([[id], [id], [id], []])
  })

  test.each(['squash and merge', 'run the linter', 'looks good, ship it'])(
    'the routine step %j brings a short rule on it, and no record that mentions it',
    async (query) => {
      const { add, ids } = await open()
      const steps = 'run the linter, then squash and merge, and ship on Tuesdays.'
      await add(`${BACKGROUND}We will ${steps} Again: ${steps}`)
      expect(await ids({ query })).toEqual([])
      const rule = await add(`Always ${steps}`)
      expect(await ids({ query })).toEqual([rule])
    },
  )

  test('a question on a routine step finds the record about it', async () => {
    const { add, ids } = await open()
    const id = await add(`How we deploy\n\n${BACKGROUND}`)
    expect([await ids({ query: 'how do we deploy?' }), await ids({ query: 'deploy it' })]).toEqual([[id], []])
  })

  test('one sentence of a long prompt is enough, where words from all over it are not', async () => {
    const { add, ids } = await open()
    const id = await add(`Webhook retries\n\n${BACKGROUND}`)
    const rest =
      'Our standup starts shortly, and the designer wants sidebar icons, avatars, tooltips and a calendar widget before Friday. Consult the glossary rather than guessing.'
    expect(await ids({ query: `Fix the webhook retries. ${rest}` })).toEqual([id])
    expect(await ids({ query: `Draw a webhook logo. ${rest} Count the retries of the quiz.` })).toEqual([])
  })
})

describe('files', () => {
  test('words and files make one score', async () => {
    const { add, ids } = await open()
    const both = await add('Webhook retries share one connection.', { evidence: ['src/pool.ts'] })
    const matching = await add(RETRIES)
    const naming = [await add('Never import pool.ts.'), await add('Ten at most.', { topics: ['pool'] })]
    const citing = await add('One connection only.', { evidence: ['src/pool.ts:1-2'] })
    for (const text of ['See test/pool.ts.', 'See pool.tsx and my-pool.ts.', 'The pool is small.'])
      await add(text)
    const found = await ids({ files: ['src/pool.ts'], query: 'webhook retries' })
    expect(found.slice(0, 3)).toEqual([both, matching, citing])
    expect(found.slice(3).sort()).toEqual(naming.sort())
  })

  test('a file that few entries cite says more than one that many do', async () => {
    const { add, ids } = await open()
    const id = await add('Round half to even.', { evidence: ['src/tax.ts'] })
    for (let at = 0; at < 60; at++) await add(`Note ${at}.`, { evidence: ['package.json'] })
    expect((await ids({ files: ['package.json', 'src/tax.ts'] }))[0]).toBe(id)
  })

  test('a sibling or a neighbour lifts a match, and is not relevant alone', async () => {
    const { add, ids } = await open()
    const cited = ['test/pool.test.ts', 'src/queue.ts', 'docs/guide.md']
    const expected = []
    for (const [at, file] of cited.entries())
      expected.push(await add(`Webhook retries, part ${at}.`, { evidence: [file] }))
    expect(await ids({ query: 'webhook retries', files: ['src/pool.ts'] })).toEqual(expected)
    expect(await ids({ files: ['src/pool.ts'] })).toEqual([])
  })

  test('a word that an unrelated prompt happens to share brings no entry from elsewhere', async () => {
    const { add, ids } = await open()
    const id = await add('One connection only.', { evidence: ['src/pool.ts'] })
    await add(RETRIES)
    expect(await ids({ query: 'draw the provider logo in the sidebar', files: ['src/pool.ts'] })).toEqual([
      id,
    ])
  })

  test('a scope brings its rule for a file that is not yet written, the narrower one first', async () => {
    const { add, ids } = await open()
    const folder = await add('Amounts are integers.', { scope: ['src/billing/**'] })
    const kind = await add('No default exports.', { scope: ['*.ts'] })
    await add('Migrations only add.', { scope: ['*.sql', 'src/bil'] })
    await add('Frozen.', { scope: ['src'], until: '2020-01-01' })
    expect(await ids({ files: ['src/billing/new/refund.ts'] })).toEqual([folder, kind])
    expect(await ids({ query: 'please create `src/billing/refund.ts`.' })).toEqual([folder, kind])
    expect(await ids({ query: 'see https://example.com/src/billing/refund.ts' })).toEqual([])
    await add('Only modules.', { scope: ['*.js'] })
    expect(await ids({ query: 'is Node.js installed?' })).toEqual([])
  })

  test('a folder brings the entries that cite a file in it', async () => {
    const { add, ids } = await open()
    const id = await add('Round half to even.', { evidence: ['src/billing/tax.ts'] })
    await add('Ten at most.', { evidence: ['src/billing-old/tax.ts'] })
    expect(await ids({ files: ['src/billing'] })).toEqual([id])
  })

  test('a file brings a few entries once, but every one of its rules in the end', async () => {
    const { memory, add } = await open()
    const rules = []
    for (let at = 0; at < 10; at++)
      rules.push(await add(`Rule ${at}.`, { kind: 'constraint', scope: ['src'] }))
    for (let at = 0; at < 60; at++) await add(`Note ${at}.`, { evidence: ['src/a.ts', 'b.ts'] })
    const exclude = []
    async function edit(file) {
      const { entries, marks } = await memory.context({ files: [file], exclude })
      exclude.push(...marks)
      return entries.map(({ id }) => id)
    }
    expect([(await edit('b.ts')).length, await edit('b.ts')]).toEqual([5, []])
    const [first, second] = [await edit('src/a.ts'), await edit('src/a.ts')]
    expect([first.length, await edit('src/a.ts')]).toEqual([8, []])
    expect([...first, ...second].sort()).toEqual(rules.sort())
  })

  test('a store with its own engine, which reports no terms, is judged too', async () => {
    const driver = createMemoryDriver()
    const search = async (request) => (await driver.search(request)).map(({ key, score }) => ({ key, score }))
    const { add, ids } = await open(kbOf('project', defineStore({ ...driver, search }, { author: 'ann' })))
    const id = await add(RETRIES)
    expect(await ids({ query: 'why do webhook retries stop?' })).toEqual([id])
    expect(await ids({ query: 'draw the provider logo in the sidebar' })).toEqual([])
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

describe('an orientation', () => {
  test('gives pins from every KB, then constraints and disputes, and nothing expired or scoped (F53)', async () => {
    const { memory, add, ids } = await open(kbOf('project'), kbOf('personal'))
    const accepted = await add('No ORM.', { kind: 'constraint' })
    await memory.resolve({ id: accepted, verdict: 'accept' })
    const pins = [
      await add('Ship on Tuesdays.', { pinned: true }),
      await add('Be brief.', { pinned: true, kb: 'personal' }),
    ]
    const [proposed, disputed] = [await add('No globals.', { kind: 'constraint' }), await add(RETRIES)]
    await memory.contest({ id: disputed, reason: 'No longer.' })
    await add('Release freeze.', { kind: 'constraint', pinned: true, until: '2020-01-03' })
    await add('Amounts are integers.', { kind: 'constraint', scope: ['src/billing'] })
    for (let at = 0; at < 50; at++) await add(`Note ${at}.`)
    expect(await ids()).toEqual([...pins, accepted, proposed, disputed])
    expect((await memory.context()).text).toMatch(/<\/memory>\nSearch this project's memory before/)
    expect(await ids({ query: 'release freeze' })).toEqual([])
    expect(await ids({ files: [] })).toEqual([])
  })

  test.each([30, 130])('says how many of %i constraints did not fit', async (count) => {
    const { memory, add } = await open()
    const oldest = await add('No ORM.', { kind: 'constraint' })
    await memory.resolve({ id: oldest, verdict: 'accept' })
    await add('No globals.', { kind: 'constraint', pinned: true })
    for (let at = 2; at < count; at++) await add(`Rule ${at}.`, { kind: 'constraint' })
    const { text, entries, more } = await memory.context({ budget: 1500 })
    expect([entries[1].id, more]).toEqual([oldest, true])
    expect(text).toContain(`did not fit: ${count - entries.length}. `)
  })

  test('gives the newest entries until there is a rule, and is empty for an empty memory', async () => {
    const { memory, add, ids } = await open()
    expect((await memory.context()).text).toBe('')
    for (let at = 0; at < 9; at++) await add(`Note ${at}.`)
    expect(await ids()).toHaveLength(5)
  })

  test('tells of a memory in which every entry waits for its files', async () => {
    const { memory, add } = await open()
    await add('Amounts are integers.', { kind: 'constraint', scope: ['src/billing'] })
    expect((await memory.context()).text).toMatch(/^Search this project's memory before/)
  })

  test('leaves out what the reader has from elsewhere', async () => {
    const { add, ids } = await open()
    const [known, other] = [
      await add('No ORM.', { pinned: true }),
      await add('No globals.', { pinned: true }),
    ]
    expect(await ids({ isKnown: ({ id }) => id === known })).toEqual([other])
  })
})

test('a small budget keeps the passage that matched of a short entry too', async () => {
  const { memory, add } = await open()
  await add(`${'Some background follows here. '.repeat(17)}The gateway times out.`)
  const { text } = await memory.context({ query: 'gateway timing out', budget: 700 })
  expect(text).toMatch(/The gateway times out\.\nnot shown/)
})

describe('a shortened entry keeps its decision and the passage that matched (F66)', () => {
  const FILLER = 'Some background follows here. '.repeat(60)
  test.each([
    '## Decision\n\nExports go to a queue.',
    '## 3. Decision Outcome\r\n\r\nExports go to a queue.',
    'Decision\n--------\n\nExports go to a queue.',
    '## Proposal\n\nExports go to a queue.',
    '**Decision:** Exports go to a queue.',
    '== Entscheidung\n\nExports go to a queue.',
    'After all that we decided this. Exports go to a queue.',
  ])('%j', async (decision) => {
    const { memory, add } = await open()
    await add(
      `# Slow reports\n\n## Decision Drivers\n\n${FILLER}The gateway times out. ${FILLER}\n\n${decision}`,
    )
    for (const budget of [900, 1200, 6000]) {
      const { text } = await memory.context({ query: 'gateway timing out', budget })
      for (const part of ['Slow reports', 'Exports go to a queue.', 'The gateway times out.'])
        expect(text).toContain(part)
    }
    const search = (await createTools(memory)).find(({ name }) => name === 'memory_search')
    const { text } = await search.execute({ query: 'gateway timing out' })
    for (const part of ['Slow reports', 'Exports go to a queue.', 'The gateway times out.'])
      expect(text).toContain(part)
  })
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
  [{ query: null }, 'query'],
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
