import { expect, test } from 'vitest'
import { folder } from './support/cli.js'
import { NOTE, SOURCES, SQL_RULE, STYLE_RULE, withNotes } from './support/sources.js'

const HOSTS = ['claude', 'codex', 'gemini', 'cursor', 'vscode']
let sessions = 0

/** Whether a new session of the host is given the text, for a prompt that is that text. */
async function isGiven(p, text, host, { env = {}, ...fields } = {}) {
  const call = {
    hook_event_name: 'UserPromptSubmit',
    session_id: `s${sessions++}`,
    cwd: p.root,
    prompt: text,
  }
  const input = JSON.stringify({ ...call, ...fields })
  return (await p.run(['hook', host], { input, env: { MOOT_HOOK_SECONDS: '50', ...env } })).out.includes(text)
}

async function listSpared(p, text) {
  const spared = []
  for (const host of HOSTS) if (!(await isGiven(p, text, host))) spared.push(host)
  return spared
}

const idOf = async (p, text) => (await p.json('search', text)).hits[0].entry.id

test('a rule reaches every host but its own, and that one too once it is contested', async () => {
  const p = withNotes({ ...SOURCES, 'web/.cursorrules': 'Buttons never submit forms twice.\r\n' })
  await p.ok('init', '--yes', '--host', 'none')
  expect(await listSpared(p, SQL_RULE)).toEqual(['cursor'])
  expect(await listSpared(p, 'Buttons never submit forms twice.')).toEqual(['cursor'])
  expect(await listSpared(p, STYLE_RULE)).toEqual(['vscode'])
  // Both editors also run the hooks that were set up for Claude Code.
  expect(await isGiven(p, SQL_RULE, 'claude', { cursor_version: '2' })).toBe(false)
  expect(await isGiven(p, STYLE_RULE, 'claude', { timestamp: '2026-01-01T00:00:00Z' })).toBe(false)

  await p.ok('contest', await idOf(p, SQL_RULE), 'Dropping a column cannot be undone.', '--author', 'bo')
  expect(await listSpared(p, SQL_RULE)).toEqual([])
})

test('a replacement that only cuts a rule short is news to its host', async () => {
  const p = withNotes(SOURCES)
  await p.ok('import', '.github/instructions')
  const shorter = 'Invoices are rounded half to even'
  await p.ok('supersede', await idOf(p, STYLE_RULE), shorter)
  expect(await isGiven(p, shorter, 'vscode')).toBe(true)
})

test("a user's notes are not repeated to their own Claude Code, and do reach a teammate's", async () => {
  const p = withNotes()
  await p.ok('import', p.claude)
  expect(await listSpared(p, NOTE)).toEqual(['claude'])
  expect(await isGiven(p, NOTE, 'claude', { env: { HOME: folder() } })).toBe(true)
})

test('a promoted line is not repeated to the hosts that read AGENTS.md', async () => {
  const p = withNotes({ 'GEMINI.md': 'Be brief.\n' })
  const text = 'Webhook retries for @shop stop at 3*2 attempts.'
  await p.ok('init', '--host', 'claude,gemini')
  await p.ok('promote', await p.add(text), '--to', 'agents')
  expect(await listSpared(p, text)).toEqual(['claude', 'codex', 'cursor', 'vscode'])
  p.put('.gemini/settings.json', { context: { fileName: ['AGENTS.md'] } })
  p.put('AGENTS.override.md', 'Be brief.\n')
  expect(await listSpared(p, text)).toEqual(['claude', 'gemini', 'cursor', 'vscode'])
})
