import { existsSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ESC, folder, key, project } from './support/cli.js'

const HOSTILE = `${ESC}[2J${ESC}]0;title\x07\x9b1m\r\x08\u202e`
const obeyed = (text) => [...HOSTILE].filter((char) => /[^ -~]/.test(char) && text.includes(char))

/** A log with terminal escapes in every field that can hold them. */
function hostileProject() {
  const p = project()
  const bad = (word) => word + HOSTILE
  const voice = { author: bad('author'), agent: bad('agent'), at: HOSTILE }
  const evidence = [{ ref: bad('ref') }]
  const claim = { subject: HOSTILE, predicate: HOSTILE, object: HOSTILE }
  const content = (text) => ({
    topics: ['db1', bad(text)],
    text: bad(`needle ${text}`),
    kind: bad(text),
    related: [HOSTILE],
    claim,
  })
  const [a, b, c] = [bad('a'), bad('b'), bad('c')]
  const on = (entry, type, id, fields) => ({ id: bad(id), type, entry, seen: [entry], ...voice, ...fields })
  p.segment([
    ...[a, b, c].map((id) => ({ id, ...voice, ...content('first'), evidence })),
    on(a, 'support', 'd', { author: bad('other'), note: bad('note'), evidence }),
    on(a, 'contest', 'e', { reason: bad('reason'), evidence }),
    on(a, 'edit', 'f', content('left')),
    on(a, 'edit', 'g', content('right')),
    on(a, bad('type'), 'h', { note: HOSTILE }),
    on(b, 'supersede', 'j', content('next')),
    on(c, 'resolve', 'k', { verdict: 'accept', note: bad('settled') }),
    on(c, 'resolve', 'm', { verdict: HOSTILE }),
  ])
  p.put(`.moot/log/${HOSTILE}.jsonl`, `${HOSTILE}\n`)
  p.put('.moot/config.json', { [HOSTILE]: 1 })
  return p
}

const READS = 'show db1 --all; search needle --all; latest --all; topics; edit a x; rm b; latest --json'

/** Runs commands one after another. The status is that of the last. */
async function runEach(p, commands, options = {}) {
  const all = { status: 0, out: '', err: '' }
  for (const command of commands.split('; ')) {
    const { status, out, err } = await p.run(command.split(' '), options)
    Object.assign(all, { status, out: all.out + out, err: all.err + err })
  }
  return all
}

test('escapes in stored fields never reach the output, and JSON keeps them as data', async () => {
  const p = hostileProject()
  const { out, err } = await runEach(p, READS)
  for (const word of ['author', 'agent', 'ref', 'reason', 'left', 'right', 'next', 'settled'])
    expect(out).toContain(`${word}\ufffd`)
  expect(err).toMatch(/was skipped.*Cannot edit/s)
  expect(obeyed(out + err)).toEqual([])
  expect((await p.json('show', 'a')).entry.text).toBe(`needle first${HOSTILE}`)
})

test('a pipe is compact and plain, unless FORCE_COLOR is set', async () => {
  const p = project()
  const text = 'word '.repeat(25).trim()
  p.segment([{ id: key('abcdef'), topics: ['db', 'ci'], text }])
  expect(await p.run(['latest'])).toEqual({
    status: 0,
    out: `abcdef  proposed  2025-01-02  db,ci  ${text}\n`,
    err: '',
  })
  expect(await p.run(['search', 'absent'])).toEqual({ status: 0, out: '', err: '' })
  expect((await p.run(['latest'], { env: { FORCE_COLOR: '1' } })).out).toContain(ESC)
  expect((await p.run(['latest'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).out).not.toContain(ESC)
})

test('large output arrives whole, and a reader may leave early', async () => {
  const p = project()
  const text = `${'wordy 1\n'.repeat(2 ** 17 - 1)}the end.`
  const id = (await p.run(['write', 'db'], { input: text })).out.trim()
  expect(JSON.parse(p.shell(`moot show ${id} --json | (sleep 0.3; cat)`).out).entry.text === text).toBe(true)
  expect(p.shell(`(moot show ${id}; echo "exit $?" >&2) | head -c 6`)).toEqual({
    status: 0,
    out: id,
    err: 'exit 0\n',
  })
})

test('output that cannot be written is a failure', ({ skip }) => {
  skip(!existsSync('/dev/full'), 'this system has no /dev/full')
  expect(project().shell('moot latest --json > /dev/full')).toMatchObject({
    status: 1,
    err: expect.stringMatching(/^moot: .*no space/),
  })
})

/** The speed of the machine must not decide whether a rebuild is long, so each look at the clock moves it on. */
function rebuilding(tickMs) {
  const p = project()
  // Each log differs, or its index would be copied from another test's.
  const text = `${p.root} ${'filler '.repeat(600)}`
  p.segment(Array.from({ length: 600 }, (_, n) => ({ id: `entry${n}`, topics: ['db'], text })))
  let now = Date.now()
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += tickMs))
  onTestFinished(() => clock.mockRestore())
  return p
}

test.each([
  ['a long rebuild shows progress on standard error', 500, /^(moot: indexing, \d+%\n){1,4}$/],
  ['a short rebuild is quiet', 0, /^$/],
])('%s', async (_, tickMs, shown) => {
  expect(await rebuilding(tickMs).run(['topics'])).toEqual({
    status: 0,
    out: '600  db\n',
    err: expect.stringMatching(shown),
  })
})

test.each(['jsonl', 'claims'])(
  'a %s search in a pipe loads no streams, tty, child_process or crypto',
  async (store) => {
    const p = project()
    await p.ok('init', '--store', store)
    const id = await p.add('We chose SQLite.')
    const report = "process.on('exit', () => require('fs').writeSync(2, process.moduleLoadList.join('\\n')))"
    const env = { NODE_OPTIONS: `--require "${p.put(`${folder()}/report.cjs`, report)}"` }
    // A file that is indexed within 20 ms of a write is hashed again by the next call. Starting a process takes longer.
    expect(p.spawn(['reindex']).status).toBe(0)
    const { out, err } = p.spawn(['search', 'why sqlite?'], { env })
    const loaded = err.split('\n').map((line) => line.replace('NativeModule ', ''))
    expect([out, loaded]).toEqual([expect.stringContaining(id), expect.arrayContaining(['fs'])])
    expect(
      loaded.filter((name) => ['stream', 'tty', 'net', 'child_process', 'crypto'].includes(name)),
    ).toEqual([])
  },
)

describe('in a terminal', () => {
  const plain = { env: { NO_COLOR: '1' } }
  async function screen(p, commands, options = {}) {
    const { status, out, err } = await runEach(p, commands, { ...options, terminal: true })
    return { status, out: err + out }
  }

  test('escapes in stored fields never reach the screen', async () => {
    const { out } = await screen(hostileProject(), READS, plain)
    expect(out).toMatch(/open contest.*conflicting edit/s)
    expect(obeyed(out)).toEqual([])
  })

  test('matches are bold, unless NO_COLOR or a dumb terminal says no', async () => {
    const p = project()
    await p.add('We chose SQLite.')
    expect((await screen(p, 'search sqlite')).out).toContain(`${ESC}[1mSQLite${ESC}[22m`)
    for (const env of [{ NO_COLOR: '1' }, { TERM: 'dumb' }])
      expect((await screen(p, 'search sqlite', { env })).out).toMatch(/^[ -~\n]+SQLite\.\n$/)
  })

  test('entries, contests and help fit the width', async () => {
    const p = project()
    const id = await p.add('A long sentence. '.repeat(20))
    await p.seed((memory) => memory.contest({ id, reason: 'A long objection. '.repeat(20) }))
    const { out } = await screen(p, `search long; show ${id}; help`, plain)
    expect(out).toMatch(/! contested by ann.*open contest.*Everyday:/s)
    expect(out.split('\n').filter((line) => line.length > 60)).toEqual([])
  })

  test('an empty result is said in words, and missing text is not waited for', async () => {
    const { status, out, err } = await runEach(project(), 'search x; latest; topics; write db', {
      ...plain,
      terminal: true,
    })
    expect([status, out + err]).toEqual([
      2,
      expect.stringMatching(/No entries match.*No entries\..*No topics yet.*text is missing/s),
    ])
  })

  test('a long rebuild draws a bar, then clears it', async () => {
    const { out } = await screen(rebuilding(500), 'topics', plain)
    expect(out).toMatch(/Indexing [█░]+ \d+%/)
    expect(out.split(`\r${ESC}[K`).at(-1)).toBe('600  db\n')
  })

  test.each([
    ['y\n', 0, 1],
    ['\n', 1, 0],
  ])('a KB that asks takes the answer %j', async (input, status, entries) => {
    const p = project()
    p.put('.moot/config.json', { writes: 'ask' })
    expect(await screen(p, 'write db Text', { input })).toEqual({
      status,
      out: expect.stringContaining('[y/N]'),
    })
    expect((await p.json('latest')).entries).toHaveLength(entries)
  })
})
