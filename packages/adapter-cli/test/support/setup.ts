import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect } from 'vitest'
import { BIN, folder, project } from './cli.js'

export const GIT_HOOK = ['.git/mootbook-commit', '.git/hooks/pre-commit']

const IDENTITY = {
  GIT_AUTHOR_NAME: 'ann',
  GIT_AUTHOR_EMAIL: 'ann@example.com',
  GIT_COMMITTER_NAME: 'ann',
  GIT_COMMITTER_EMAIL: 'ann@example.com',
  GIT_EDITOR: 'true',
}

/** Every byte, mode and link outside .git, by name. */
export function snapshot(root) {
  const names = readdirSync(root, { recursive: true }).filter((name) => !/^\.git($|\/)/.test(name))
  return Object.fromEntries(
    names.map((name) => {
      const path = join(root, name)
      const stats = lstatSync(path)
      if (stats.isSymbolicLink()) return [name, `-> ${readlinkSync(path)}`]
      return [name, stats.isFile() ? `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}` : 'folder']
    }),
  )
}

/** A repository of a user with an empty home, and `moot` on PATH. */
export function setup(files = {}) {
  const p = project()
  const [home, bin] = [folder(), folder()]
  symlinkSync(BIN, join(bin, 'moot'))
  const env = {
    HOME: home,
    PATH: bin + delimiter + process.env.PATH,
    CLAUDE_CONFIG_DIR: '',
    CODEX_HOME: '',
    COPILOT_HOME: '',
    GEMINI_CLI_TRUST_WORKSPACE: '',
    OPENCODE_CONFIG_DIR: '',
    PI_CODING_AGENT_DIR: '',
  }
  for (const [name, content] of Object.entries(files)) p.put(name, content)
  const run = (args, options = {}) => p.run(args, { ...options, env: { ...env, ...options.env } })
  const ok = async (...args) => {
    const { status, out, err } = await run(args)
    expect(status, out + err).toBe(0)
    return out
  }
  const read = (name) => readFileSync(join(p.root, name), 'utf8')
  return {
    ...p,
    home,
    bin,
    env,
    run,
    ok,
    /** Runs a shell line that must succeed, as a user would, and gives its output. */
    sh(line, options = {}) {
      const { status, out, err } = p.shell(`set -e; ${line}`, {
        ...options,
        env: { ...env, ...IDENTITY, ...options.env },
      })
      expect(status, `${line}\n${out}${err}`).toBe(0)
      return out
    },
    read,
    json: async (...args) => JSON.parse(await ok('--json', ...args)),
    settings: (name) => JSON.parse(read(name)),
    snapshot: () => snapshot(p.root),
    /** Doctor's exit status, and each check that is not ok as one line. */
    async doctor(options?) {
      const { status, out } = await run(['doctor', '--json'], options)
      const found = JSON.parse(out).checks.filter((check) => check.status !== 'ok')
      return {
        status,
        found: found.map((each) => `${each.status} ${each.subject}: ${each.message} ${each.fix ?? ''}`),
      }
    },
  }
}
