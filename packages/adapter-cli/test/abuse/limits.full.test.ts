import { readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '@mootbook/core'
import { expect, test } from 'vitest'
import { folder, key, project } from '../support/cli.js'

const MB = 2 ** 20
const REPORT_USAGE = `process.on('exit', () => require('node:fs').writeFileSync(process.env.USAGE, JSON.stringify(process.resourceUsage())))`

/**
 * Runs a shell line whose `moot` has a heap of 128 MB. Buffers and the JSON parser's stack lie outside the heap,
 * so its peak size is checked too, and its CPU time, which a busy machine does not stretch.
 */
function capped(p, line, input?) {
  const USAGE = join(folder(), 'usage')
  const NODE_OPTIONS = `--max-old-space-size=128 --require "${p.put(join(folder(), 'usage.cjs'), REPORT_USAGE)}"`
  const result = p.shell(line, { input, env: { NODE_OPTIONS, USAGE, MOOT_HOOK_SECONDS: '50' } })
  const { maxRSS, userCPUTime } = JSON.parse(readFileSync(USAGE, 'utf8'))
  expect(maxRSS / 1024).toBeLessThan(400)
  expect(userCPUTime / 1e6).toBeLessThan(5)
  return result
}

/** A file that begins with `start`, and takes no room on disk for the rest. */
const huge = (start) => (p, name) => truncateSync(p.put(name, start), 600 * MB)
const holding = (make) => (p, name) => p.put(name, make())
const deep = (levels) => '['.repeat(levels) + ']'.repeat(levels)
const deepEvent = `{"v":1,"type":"write","id":"zzzzzz","at":"","author":"","seen":[],"topics":[],"text":"","evidence":[{"ref":"a","b":${deep(50_000)}}]}`

test.each([
  ['endless text', 'yes | moot write db', undefined, 'limit of 1 MB'],
  ['endless input to a hook', 'yes | moot hook codex', undefined, 'limit of 32 MB'],
  [
    'input to a hook that always seems to end',
    'moot hook codex',
    () => `{"a":"${'}'.repeat(33 * MB)}`,
    'limit of 32 MB',
  ],
  ['deep input to a hook', 'moot hook codex', () => `{"a":${'['.repeat(30 * MB)}}`, '250,000 values'],
  ['a huge MCP message', `head -c ${300 * MB} /dev/zero | moot mcp`, undefined, 'limit of 8 MB'],
  ['a wide MCP message', 'moot mcp', () => `[${'{},'.repeat(2.5 * MB)}{}]`, '250,000 values'],
  ['a long query', `moot search ${'x'.repeat(LIMITS.queryLength + 1)}`, undefined, 'limit of 100,000'],
])('%s is refused', (_, line, input, cause) => {
  const p = project()
  expect(capped(p, line, input?.()).err).toContain(cause)
  expect(p.files()).toEqual({})
})

test.each([
  ['huge', huge('{'), 'over 8 MB'],
  [
    'huge, in UTF-16',
    (p, name) => {
      p.put(name, '')
      p.shell(`printf '\\377\\376' > ${name}`)
      truncateSync(join(p.root, name), 600 * MB)
    },
    'over 8 MB',
  ],
  ['wide', holding(() => `[${'{},'.repeat(2 * MB)}{}]`), '250,000 values'],
  ['deep', holding(() => deepEvent), 'nested more than 64'],
  ['endless', (p, name) => p.shell(`mkfifo ${name}`), 'not a plain file'],
])('a log line that is %s is skipped, and the rest is read', (_, make, cause) => {
  const p = project()
  p.segment([{ id: key('abcdef'), topics: ['db'], text: 'Sound.' }])
  make(p, '.moot/log/bad.jsonl')
  const { out, err } = capped(p, 'moot latest --json')
  expect(JSON.parse(out).entries).toMatchObject([{ text: 'Sound.' }])
  expect(err).toContain(cause)
})

const manyKbs = () =>
  Object.fromEntries(Array.from({ length: 30_000 }, (_, n) => [`k${n}`, { store: 'jsonl' }]))

test.each([
  ['huge', huge('{'), 'limit of 1 MB'],
  ['deep', holding(() => `{"a":${deep(400_000)}}`), 'nested more than 64'],
  ['full of KBs', holding(() => ({ kbs: manyKbs() })), 'limit of 100 KBs'],
  ['endless', (p, name) => p.shell(`mkdir .moot; mkfifo ${name}`), 'not a plain file'],
])('a config that is %s is refused', (_, make, cause) => {
  const p = project()
  make(p, '.moot/config.json')
  expect(capped(p, 'moot latest --kb all')).toMatchObject({ status: 1, err: expect.stringContaining(cause) })
})

test("a host's settings that are huge, deep or endless are named by init and doctor", () => {
  const p = project()
  huge('{')(p, '.claude/settings.json')
  p.put('.mcp.json', `{"a":${deep(400_000)}}`)
  p.shell('mkfifo CLAUDE.md')
  const { status, err } = capped(p, 'moot init --host claude')
  expect(status).toBe(1)
  for (const cause of [
    /settings\.json.*limit of 4 MB/,
    /\.mcp\.json.*nested/,
    /CLAUDE\.md.*not a plain file/,
  ])
    expect(err).toMatch(cause)
  expect(capped(p, 'moot doctor').out).toMatch(/fault.*\.mcp\.json.*nested/)
})
