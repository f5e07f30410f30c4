import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { openProject } from '@mootbook/sdk'
import { describe, expect, onTestFinished } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../../test/support/node.js'
import { newAgentDir, type Pi, runPi, startPi } from './pi.js'

export const TOOLS = ['memory_search', 'memory_read', 'memory_list', 'memory_write', 'memory_contest']
export const BUILT_IN = ['read', 'bash', 'edit', 'write']

export const withPi = (title, body) => describe.skipIf(!NEW_NODE)(title + NEW_NODE_SKIP_REASON, body)
export const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))
export const note = (text, fields = {}) => ['memory_write', { topics: ['notes'], text, ...fields }]
export const toolsOf = (pi) => pi.received().tools.map(({ name }) => name)
export const plain = stripVTControlCharacters

/** Waits until the footer says this, colours aside, and gives it with them. */
export const footer = (pi: Pi, text: string) =>
  pi.until(() => plain(pi.statuses().at(-1) ?? '') === text && pi.statuses().at(-1))

/** A scratch repository with a user's config and a pi folder of its own. */
export function project() {
  const root = folder()
  execFileSync('git', ['init', '-q'], { cwd: root })
  const env = { MOOT_AUTHOR: 'ann', XDG_CONFIG_HOME: folder() }
  const base = { cwd: root, agentDir: newAgentDir() }
  const put = (name, content) => {
    const file = name.startsWith('/') ? name : join(root, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content))
    return file
  }
  const userConfig = (config) => put(join(env.XDG_CONFIG_HOME, 'mootbook/config.json'), config)
  const use = async (dir, work) => {
    const memory = await openProject(dir, { author: 'bo', onWarning: () => undefined })
    try {
      return await work(memory)
    } finally {
      await memory.close()
    }
  }
  const entries = (dir = root) => use(dir, async (memory) => (await memory.list()).entries)
  return {
    ...base,
    root,
    put,
    userConfig,
    entries,
    use: (work) => use(root, work),
    texts: async (dir = root) => (await entries(dir)).map(({ text }) => text).sort(),
    add: (text, fields = {}, dir = root) =>
      use(dir, async (memory) => (await memory.write({ topics: ['notes'], text, ...fields })).entry),
    /** Gives the user a KB named `team`, which is on and asks before a write. Returns its folder. */
    team(settings = {}) {
      const path = folder()
      userConfig({ kbs: { team: { store: 'jsonl', path } }, defaultKBs: ['team'], ...settings })
      return path
    },
    /** pi is closed when the test ends, and must have had no trouble with the extension. */
    async start(options = {}) {
      const pi = await startPi({ ...base, ...options, env: { ...env, ...options.env } })
      onTestFinished(async () => {
        expect(await pi.close()).toBe(0)
        expect(pi.events.filter(({ type }) => type === 'extension_error')).toEqual([])
        expect(pi.output.err).toBe('')
      })
      return pi
    },
    run: (args, calls, prompt?) => runPi({ ...base, env, args }, calls, prompt),
  }
}
