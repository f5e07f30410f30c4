import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { openProject } from '@mootbook/sdk'
import { expect } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { run as runInProcess } from '../../src/run.js'

export const BIN = fileURLToPath(new URL(`../../${manifest.bin.moot}`, import.meta.url))
export const ESC = '\x1b'
export const HAS_SCRIPT = /util-linux/.test(
  spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '',
)
export const NO_SCRIPT = "a terminal needs util-linux's `script`, which is not installed"

export const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`

function replaceEnv(env) {
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name]
  for (const [name, value] of Object.entries(env))
    if (value !== undefined && process.env[name] !== value) process.env[name] = value
}

let queue = Promise.resolve()

/**
 * Runs `work` as if this process were `moot`, started in `cwd` with `env`. Git and the libraries read these from
 * the process itself, so calls wait for each other.
 */
export function asMoot({ cwd, env }, work) {
  const result = queue.then(async () => {
    const before = { cwd: process.cwd(), env: { ...process.env }, argv: process.argv }
    process.chdir(cwd)
    replaceEnv(env)
    process.argv = [process.execPath, BIN]
    try {
      return await work()
    } finally {
      process.argv = before.argv
      replaceEnv(before.env)
      process.chdir(before.cwd)
    }
  })
  queue = result.catch(() => {})
  return result
}

/**
 * Runs one command line in this process. With `terminal`, all three streams are a terminal 60 columns wide, and
 * each line of `input` answers one question, unless `answer` is called for it. Aborting `signal` is Ctrl+C.
 */
export function runMoot(args, { cwd, env = process.env, input = '', terminal = false, answer, signal }) {
  const printed = ['', '', '']
  const answers = terminal && input ? String(input).replace(/\n$/, '').split('\n') : []
  const io = {
    cwd: () => process.cwd(),
    env: process.env,
    stdin: () => Readable.from([Buffer.from(input)]),
    write(descriptor, text) {
      // Through bytes, as in a pipe, which replaces a lone surrogate.
      printed[descriptor] += Buffer.from(text).toString()
    },
    isTerminal: () => terminal,
    columns: () => 60,
    async ask(question) {
      printed[2] += question
      return answer ? answer() : answers.shift()
    },
    onStop(stop) {
      signal?.addEventListener('abort', stop)
      return () => signal?.removeEventListener('abort', stop)
    },
  }
  return asMoot({ cwd, env: { ...env } }, async () => {
    const status = await runInProcess(args.map(String), io)
    return { status, out: printed[1], err: printed[2] }
  })
}

/**
 * A scratch git repository, and ways to run the CLI in it. `run`, `ok` and `json` run it in this process. `spawn`,
 * `start`, `shell` and `terminal` start the built program, which is much slower.
 */
export function project(moreEnv = {}) {
  const root = folder()
  const env = { ...process.env, MOOT_AUTHOR: 'ann', XDG_CONFIG_HOME: folder(), TERM: 'xterm', ...moreEnv }
  const identity = ['-c', 'user.name=git', '-c', 'user.email=git@example.com']
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, stdio: 'pipe' })
  git('init', '-q', '-b', 'main')

  const exec = (command, args, options = {}) => {
    const { status, stdout, stderr } = spawnSync(command, args, {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
      timeout: 60_000,
      ...options,
      env: { ...env, ...options.env },
    })
    return { status, out: stdout, err: stderr }
  }
  const run = (args, options = {}) =>
    runMoot(args, { cwd: root, ...options, env: { ...env, ...options.env } })
  const withMoot = (line) => `moot() { ${quoted(process.execPath)} ${quoted(BIN)} "$@"; }; ${line}`
  const ok = async (...args) => {
    const { status, out, err } = await run(args)
    expect(status, out + err).toBe(0)
    return out
  }
  const put = (name, content) => {
    const file = name.startsWith('/') ? name : join(root, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content))
    return file
  }
  /** Works on the memory through the library. */
  const seed = async (work) => {
    const memory = await openProject(root, { author: 'ann' })
    try {
      return await work(memory)
    } finally {
      await memory.close()
    }
  }
  return {
    root,
    env,
    git,
    run,
    ok,
    put,
    seed,
    json: async (...args) => JSON.parse(await ok('--json', ...args)),
    /** Runs the built program to its end. */
    spawn: (args, options?) => exec(process.execPath, [BIN, ...args], options),
    /** Starts the built program, and returns the child process. */
    start: (args, options = {}) =>
      spawn(process.execPath, [BIN, ...args], { cwd: root, ...options, env: { ...env, ...options.env } }),
    shell: (line, options?) => exec('sh', ['-c', withMoot(line)], options),
    /** Runs a shell line in a real terminal, 60 columns wide. `out` is all that reached the screen. */
    terminal: (line, options = {}) => {
      const args = ['-qec', `stty cols 60 rows 40; ${withMoot(line)}`, '/dev/null']
      const { status, out } = exec('script', args, { ...options, env: { SHELL: '/bin/sh', ...options.env } })
      return { status, out: out.replaceAll('\r\n', '\n') }
    },
    userConfig: (config) => put(join(env.XDG_CONFIG_HOME, 'mootbook/config.json'), config),
    add: (text, fields = {}) =>
      seed(async (memory) => (await memory.write({ topics: ['db1'], text, ...fields })).entry.id),
    get: (id) => seed(async (memory) => (await memory.get({ id })).entry),
    /** A segment written by hand, for fixed ids and for what no command would store. */
    segment: (events) =>
      put(
        '.moot/log/sample.jsonl',
        events
          .map(
            (event) =>
              `${JSON.stringify({ v: 1, type: 'write', at: '2025-01-02T03:04:05.000Z', author: 'ann', seen: [], ...event })}\n`,
          )
          .join(''),
      ),
    /** The content of everything outside .git, by name. */
    files: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true })
          .filter((name) => !/^\.git($|\/)/.test(name))
          .map((name) => [
            name,
            statSync(join(root, name)).isFile() ? readFileSync(join(root, name), 'utf8') : '',
          ]),
      ),
  }
}

export const key = (id) => id.padEnd(26, 'a')
