import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { openProject } from '@mootbook/sdk'
import { expect } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }

export const BIN = fileURLToPath(new URL(`../../${manifest.bin.moot}`, import.meta.url))
export const ESC = '\x1b'
export const HAS_SCRIPT = /util-linux/.test(
  spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '',
)
export const NO_SCRIPT = "a terminal needs util-linux's `script`, which is not installed"

export const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`

/** A scratch git repository, and ways to run the built CLI in it. */
export function project() {
  const root = folder()
  const env = { ...process.env, MOOT_AUTHOR: 'ann', XDG_CONFIG_HOME: folder(), TERM: 'xterm' }
  const identity = ['-c', 'user.name=git', '-c', 'user.email=git@example.com']
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: root, stdio: 'pipe' })
  git('init', '-q', '-b', 'main')

  const spawn = (command, args, options = {}) => {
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
  const run = (args, options?) => spawn(process.execPath, [BIN, ...args], options)
  const withMoot = (line) => `moot() { ${quoted(process.execPath)} ${quoted(BIN)} "$@"; }; ${line}`
  const ok = (...args) => {
    const { status, out, err } = run(args)
    expect(status, out + err).toBe(0)
    return out
  }
  const put = (name, content) => {
    const file = name.startsWith('/') ? name : join(root, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content))
    return file
  }
  /** Through the library, which is quicker than a process. */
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
    git,
    run,
    ok,
    put,
    seed,
    json: (...args) => JSON.parse(ok('--json', ...args)),
    shell: (line, options?) => spawn('sh', ['-c', withMoot(line)], options),
    /** Runs a shell line in a real terminal, 60 columns wide. `out` is all that reached the screen. */
    terminal: (line, options = {}) => {
      const args = ['-qec', `stty cols 60 rows 40; ${withMoot(line)}`, '/dev/null']
      const { status, out } = spawn('script', args, { ...options, env: { SHELL: '/bin/sh', ...options.env } })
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
