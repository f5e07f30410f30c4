import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setUp, undoSetup } from '@mootbook/sdk/setup'
import { parse as parseJson } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect } from 'vitest'
import { seeded } from '../../../core/test/support/random.js'
import { folder } from '../support/cli.js'
import { snapshot } from '../support/setup.js'

/** Files as people keep them, drawn from a seed: each one's bytes, and what it says. */
function filesFrom(seed) {
  const { below } = seeded(seed)
  const pick = (...choices) => choices[below(choices.length)]
  const some = (object) => Object.fromEntries(Object.entries(object).filter(() => below(3) > 0))

  function json(value, step, indent = '') {
    if (typeof value !== 'object') return JSON.stringify(value)
    const isList = Array.isArray(value)
    const newline = step && below(4) > 0 ? `\n${indent}` : ''
    const noise = () => pick('', '', '', '', ' ', ' /* a, } */', ' // b, "] \n', '\n', '/* c\n */')
    const members = Object.entries(value).map(
      ([key, inner]) =>
        `${newline && newline + step}${isList ? '' : `"${key}":${pick(' ', '')}`}${json(inner, step, indent + step)}${noise()}`,
    )
    const comma = members.length > 0 ? pick('', '', ',') : ''
    return `${isList ? '[' : '{'}${members.join(`,${noise()}`)}${comma}${noise()}${newline}${isList ? ']' : '}'}`
  }
  const servers = (section) =>
    some({ [section]: some({ db: { command: 'db', args: ['//é', '/*'] }, web: {} }), other: [1] })
  const hooks = (...events) => {
    const list = () => pick([], [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] }])
    return some({ model: 'x', hooks: some(Object.fromEntries(events.map((event) => [event, list()]))) })
  }
  const settings = {
    '.mcp.json': servers('mcpServers'),
    '.claude/settings.json': hooks('SessionStart', 'PreToolUse', 'Stop'),
    '.codex/hooks.json': hooks('UserPromptSubmit'),
    '.gemini/settings.json': { ...hooks('AfterTool'), ...servers('mcpServers') },
    '.cursor/mcp.json': servers('mcpServers'),
    '.cursor/hooks.json': { ...some({ version: 1 }), ...hooks('preToolUse') },
    '.vscode/mcp.json': servers('servers'),
    [pick('opencode.json', 'opencode.jsonc')]: servers('mcp'),
  }
  const prose = () => pick('# Règles\n\nBe brief.', 'One line', '- a\n- b  ', '')
  const texts = {
    ...Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [
        name,
        below(8) > 0
          ? pick('', '// Top\n') + json(value, pick('', '  ', '    ', '\t'))
          : pick('', '// None', '{}'),
      ]),
    ),
    '.codex/config.toml': pick(
      '',
      '# None',
      'a = 1',
      '[mcp_servers]',
      'mcp_servers.db.command = "db"',
      '[mcp_servers.db]\nargs = [\n]\n[[b]]',
    ),
    'AGENTS.md': prose(),
    'CLAUDE.md': prose(),
    'GEMINI.md': prose(),
  }
  return Object.entries(some(texts)).map(([name, body]) => {
    const ends = pick(['\n'], ['\n'], ['\r\n'], ['\n', '\r\n'])
    const text = (body + pick('', '\n', '\n', '\n\n', '\n  ')).replaceAll('\n', () => pick(...ends))
    const encoding = pick('utf8', 'utf8', 'utf8', 'utf16le')
    const mark = encoding === 'utf16le' || (encoding === 'utf8' && below(4) === 0) ? '\ufeff' : ''
    return { name, encoding, bytes: Buffer.from(mark + text, encoding), mode: pick(0o644, 0o600, 0o775) }
  })
}

function said(root, { name, encoding }) {
  const text = readFileSync(join(root, name), encoding).replace('\ufeff', '')
  if (name.endsWith('.md')) return { text }
  if (name.endsWith('.toml')) return parseToml(text)
  const errors = []
  const value = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  expect(errors).toEqual([])
  return { ...value, comments: text.match(/\/\* a, } \*\/|\/\/ b, "] /g) }
}

/** Whether all that `before` says is still said, first and in the same order. */
function startsWith(after, before) {
  if (typeof before === 'string') return after.startsWith(before)
  if (typeof before !== 'object' || before === null) return after === before
  return Object.keys(before).every((key) => startsWith(after[key], before[key]))
}

export async function roundTrip(seed, root, init, undoInit) {
  const files = filesFrom(seed)
  for (const { name, bytes, mode } of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), bytes)
    chmodSync(join(root, name), mode)
  }
  const before = snapshot(root)
  const meanings = files.map((file) => said(root, file))
  await init()
  for (const [index, file] of files.entries()) {
    const after = said(root, file)
    expect(startsWith(after, meanings[index]), `seed ${seed}, ${file.name}`).toBe(true)
    expect(JSON.stringify(after), `seed ${seed}, ${file.name}`).toMatch(/moot|AGENTS/)
  }
  expect((await init()).files, `seed ${seed}`).toEqual([])
  await undoInit()
  expect(snapshot(root), `seed ${seed}`).toEqual(before)
  rmSync(root, { recursive: true })
}

/** Through the library, for each seed from 1 to `count`. */
export async function roundTrips(count) {
  const hosts = ['claude', 'codex', 'gemini', 'cursor', 'vscode', 'opencode']
  for (let seed = 1; seed <= count; seed++) {
    const dir = folder()
    await roundTrip(
      seed,
      dir,
      () => setUp(dir, { hosts }),
      () => undoSetup(dir),
    )
  }
}
