import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BIN, ESC, folder, project } from './support/cli.js'

const CORE = new URL('../../core/dist/index.js', import.meta.url).href

/** A correct store. `methods` go over its driver's, and `top` runs when it loads. */
const storeWith = (methods = '', top = '') => `
  import fs from 'node:fs'
  import { createMemoryDriver, defineStore } from '${CORE}'
  const drivers = new Map()
  ${top}
  export function openStore(context) {
    if (!drivers.has(context.kb)) drivers.set(context.kb, createMemoryDriver())
    const driver = drivers.get(context.kb)
    return defineStore({ ...driver, ${methods} }, context)
  }`

function check(code, ...args) {
  const p = project()
  p.put('store.mjs', code)
  const { status, out, err } = p.spawn(['conformance', 'store.mjs', '--json', ...args])
  return { status, err, ...JSON.parse(out) }
}

const statuses = ({ tests }) => tests.map(({ status }) => status)

test('a broken store gets each failure explained, above a table by capability', () => {
  const p = project()
  p.put(
    'store.mjs',
    storeWith(`append(change) { driver.append({ ...change, erase: change.erase.length ? null.key : [] }) }`),
  )
  const { status, out } = p.spawn(['conformance', './store.mjs', '--only', 'UNSUPPORTED'])
  expect(status).toBe(1)
  expect(out).toMatch(
    /^FAILED purge: erases text.*\n {2}STORAGE: .*reading 'key'.*\n {2}at .*store\.mjs:\d+/m,
  )
  expect(out).toMatch(/^edit +yes +(\d+)\/\1 +ok$/m)
  expect(out).toMatch(/^erase +yes +\d+\/\d+ +FAILED$/m)
  expect(out).toMatch(/^--json explains the other \d+\.$/m)
})

test('what a store prints goes to standard error, without control characters', () => {
  const noise = `console.log('loading \\x1b[2J'); fs.writeSync(1, 'raw\\n'); process.send('stray'); setInterval(() => {}, 1000)`
  const report = check(storeWith('', noise), '--only', 'ranking')
  expect(report).toMatchObject({
    status: 0,
    ok: true,
    capabilities: [{ name: 'ranking', declared: 'bm25', failed: 0 }],
  })
  expect(report.err).toMatch(/loading.*\nraw\n/)
  expect(report.err).not.toContain(ESC)
})

test.each([
  [`throw new Error('no licence key')`, 'could not be loaded. Error: no licence key'],
  ['export const = 1', 'SyntaxError'],
  [`import 'left-out'`, "Cannot find package 'left-out'"],
  ['process.exit(0)', 'ended its process, with status 0'],
  ['export const open = 1', 'does not export an openStore'],
  ['export function openStore() {}', 'did not return a store'],
  [`export function openStore() { throw 'no server' }`, 'could not be opened and listed. no server'],
])('the run stops with the cause for the module: %s', (code, cause) => {
  const report = check(code)
  expect(report).toMatchObject({ status: 1, ok: false, error: { code: 'CHECK_FAILED' } })
  expect([report.stopped, new Set(statuses(report))]).toEqual([
    expect.stringContaining(cause),
    new Set(['skipped']),
  ])
})

test('an endless loop fails its test, and the rest still run', () => {
  const once = JSON.stringify(join(folder(), 'hung'))
  const hang = `refresh() { if (!fs.existsSync(${once})) { fs.writeFileSync(${once}, ''); for (;;); } }`
  const report = check(storeWith(hang), '--only', 'ranking', '--timeout', '2')
  expect(report.tests[0].message).toContain('No answer in 2 s')
  // On a busy machine the second may run out of time too.
  expect([report.status, report.tests[1].status]).toEqual([1, expect.stringMatching(/passed|failed/)])
})

test.each([
  ['process.exit(3)', 'with status 3'],
  [
    `return new Promise(() => setTimeout(() => { throw new Error('late') }))`,
    'outside any call: Error: late',
  ],
])('the third crash ends the run: %s', (crash, cause) => {
  const report = check(storeWith(`append() { ${crash} }`), '--only', 'ranking')
  expect(statuses(report).slice(0, 4)).toEqual(['failed', 'failed', 'failed', 'skipped'])
  expect([report.tests[2].message, report.stopped]).toEqual([
    expect.stringContaining(cause),
    expect.stringContaining('in 3 tests'),
  ])
})

test('a KB that has entries is neither written to nor dropped', () => {
  const touched = join(folder(), 'touched')
  const touch = `fs.writeFileSync(${JSON.stringify(touched)}, '')`
  const top = `const mine = createMemoryDriver()
    await defineStore(mine).write({ topics: ['a'], text: 'Precious' })
    export const dropStore = () => ${touch}`
  const report = check(storeWith(`...mine, append: () => ${touch}`, top))
  expect([report.status, report.stopped, existsSync(touched)]).toEqual([
    1,
    expect.stringContaining('has entries already'),
    false,
  ])
})

test("each test gets a new KB with the --set values, and nothing of the user's", () => {
  const [p, log, temporary] = [project(), join(folder(), 'log'), folder()]
  const seen = `{ ...context, home: process.env.HOME, config: process.env.XDG_CONFIG_HOME, cwd: process.cwd(), token: process.env.MOOT_SIYUAN_TOKEN }`
  const drop = `export const dropStore = (context) => fs.appendFileSync(context.settings.log, JSON.stringify(${seen}) + '\\n')`
  p.userConfig({
    stores: { theirs: p.put(join(folder(), 's.mjs'), storeWith('', drop)) },
    kbs: { project: { token: 'mine' } },
  })
  const args = [
    'conformance',
    'theirs',
    '--only',
    'ranking',
    '--set',
    `log=${log}`,
    '--set',
    'port=1',
    '--set',
    'a=b=c',
  ]
  expect(p.spawn(args, { env: { TMPDIR: temporary, MOOT_SIYUAN_TOKEN: 'mine' } }).status).toBe(0)
  const contexts = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const throwaway = expect.stringContaining(temporary)
  for (const context of contexts) {
    const folders = { root: throwaway, home: throwaway, config: throwaway, cwd: throwaway }
    expect(context).toEqual({ ...folders, kb: expect.any(String), settings: { log, port: 1, a: 'b=c' } })
  }
  expect(new Set(contexts.flatMap(({ kb, root }) => [kb, root])).size).toBe(10)
  expect([p.files(), readdirSync(temporary)]).toEqual([{}, []])
})

test('an interrupted run reports what was done, and leaves no folder or process', async () => {
  const [p, temporary] = [project(), folder()]
  const module = p.put('store.mjs', storeWith('append() { fs.writeSync(2, String(process.pid)); for (;;); }'))
  const run = spawn(process.execPath, [BIN, 'conformance', module, '--timeout', '100'], {
    env: { ...process.env, TMPDIR: temporary },
  })
  const out = run.stdout.toArray()
  const [pid] = await once(run.stderr, 'data')
  run.kill('SIGTERM')
  expect([await once(run, 'exit'), readdirSync(temporary)]).toEqual([[1, null], []])
  expect((await out).join('')).toContain('The run was interrupted.')
  expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH')
})

test.each([
  ['@acme/store', { exports: { import: './lib/store.mjs' } }, storeWith()],
  ['./node_modules/@acme/store', { exports: './lib/store.mjs' }, storeWith()],
  [
    '@acme/store',
    { main: 'lib/store.cjs' },
    `Object.assign(module.exports, { openStore: async (context) => (await import('${CORE}')).createMemoryStore(context) })`,
  ],
])('the package %s is found with %j', (name, manifest, code) => {
  const p = project()
  p.put('node_modules/@acme/store/package.json', manifest)
  const module = p.put(`node_modules/@acme/store/${manifest.main ?? 'lib/store.mjs'}`, code)
  expect(JSON.parse(p.spawn(['--json', 'conformance', name, '--only', 'ranking']).out)).toMatchObject({
    module,
    ok: true,
  })
})
