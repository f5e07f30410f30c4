import { execFileSync, spawn } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { randomId } from '@mootbook/core/driver'
import { onTestFinished, vi } from 'vitest'
import { createJsonlStore } from '../src/index.js'

export const ENTRIES = '.gnosis/entries.jsonl'
export const WORKER = fileURLToPath(new URL('worker.mjs', import.meta.url))

export const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))

export function put(root, name, content) {
  mkdirSync(dirname(join(root, name)), { recursive: true })
  writeFileSync(join(root, name), content)
  return join(root, name)
}

export function project(layout = 'own') {
  const root = folder()
  if (layout === 'gnosis') put(root, ENTRIES, '')
  return root
}

/** A store that is closed when the test ends, with the warnings that it gave. */
export function open(root, options = {}) {
  const warnings = []
  const store = createJsonlStore({
    root,
    author: 'ada',
    onWarning: (each) => warnings.push(each),
    ...options,
  })
  onTestFinished(() => store.close())
  return { ...store, warnings, save: async (text) => (await store.write({ topics: ['notes'], text })).entry }
}

export async function entriesOf(store) {
  const entries = []
  let cursor = null
  do {
    const page = await store.list({ all: true, limit: 100, cursor })
    entries.push(...page.entries)
    cursor = page.cursor
  } while (cursor)
  return entries
}

export const textsOf = async (store) => (await entriesOf(store)).map(({ text }) => text).sort()
export const found = async (store, query) =>
  (await store.search({ query })).hits.map(({ entry }) => entry.text)
export const badLines = ({ warnings }) => warnings.filter(({ code }) => code === 'BAD_LINE')

export function filesIn(dir) {
  return readdirSync(dir, { withFileTypes: true }).flatMap((each) => {
    if (each.name === '.git') return []
    return each.isDirectory() ? filesIn(join(dir, each.name)) : [join(dir, each.name)]
  })
}

/** Every file's bytes, by name. Never use it on a live index: closing a file drops SQLite's locks on it. */
export const snapshot = (dir) =>
  Object.fromEntries(filesIn(dir).map((path) => [relative(dir, path), readFileSync(path, 'latin1')]))

export const eventLine = (text, fields = {}) =>
  JSON.stringify({
    ...{ v: 1, type: 'write', id: randomId(), at: '2026-01-01T00:00:00.000Z', author: 'bo', seen: [] },
    ...{ topics: ['notes'], text, ...fields },
  })

export const gnosisLine = (id, text, fields = {}) =>
  JSON.stringify({
    ...{ id, topics: ['old-notes'], text, related: null },
    ...{ created_at: '2025-03-04T05:06:07.123456789Z', updated_at: '2025-03-04T05:06:07.123456789Z' },
    ...fields,
  })

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()

export function commit(root) {
  git(root, 'add', '-A')
  git(root, 'commit', '--allow-empty', '-m', randomId())
}

let template: string | undefined

/** A repository with one empty commit on `main`. Copying one is much cheaper than running git. */
export function repository() {
  if (!template) {
    template = mkdtempSync(join(process.env.MOOT_TEST_SCRATCH, 'repository-'))
    git(template, 'init', '--template=', '-b', 'main')
    git(template, 'config', 'maintenance.auto', 'false')
    commit(template)
  }
  const root = folder()
  cpSync(template, root, { recursive: true })
  return root
}

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  let state = seed
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * bound)
  }
}

/** Starts a process. `spoke` settles on its first output, and `done` gives its whole lines. */
export function start(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'], ...options })
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  child.stdout.on('data', (data) => {
    output += data
  })
  const done = new Promise((resolve) => child.on('close', () => resolve(output.split('\n').slice(0, -1))))
  const spoke = Promise.race([done, new Promise((resolve) => child.stdout.once('data', resolve))])
  return { child, spoke, done }
}

/** Runs worker.mjs, which uses the built package, perhaps under a wrapping command. */
export function worker(job, wrapper = []) {
  const [command, ...args] = [...wrapper, process.execPath, WORKER, JSON.stringify(job)]
  const started = start(command, args)
  return { ...started, done: started.done.then((lines) => lines.map((line) => JSON.parse(line))) }
}

/** Runs `work` with a `git` that only records that it was started. */
export async function startsGit(work) {
  const bin = folder()
  writeFileSync(join(bin, 'git'), `#!/bin/sh\n: > ${bin}/started\nexit 1\n`, { mode: 0o755 })
  vi.stubEnv('PATH', bin)
  try {
    await work()
  } finally {
    vi.unstubAllEnvs()
  }
  return existsSync(join(bin, 'started'))
}
