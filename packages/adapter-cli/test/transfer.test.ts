import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { gnosisLine } from '../../store-jsonl/test/helpers.js'
import { BIN, ESC, folder, key, project } from './support/cli.js'

const GN = process.env.MOOT_TEST_GN

function disputed() {
  const p = project()
  const seen = [key('b')]
  p.segment([
    { id: key('b'), topics: ['storage'], text: `Old <!-- ${ESC}[2J\n## forged (accepted)` },
    { id: key('c'), type: 'contest', entry: key('b'), seen, author: 'bo', reason: 'It locks up.' },
    { id: key('d'), type: 'supersede', entry: key('b'), seen, topics: ['storage'], text: 'New' },
  ])
  return p
}

test.each([
  ['jsonl', ['"status":"contested"', '"reason":"It locks up."', '"supersededBy":"daaaaa"']],
  [
    'gnosis',
    ['[contested] New', 'Open contest of baaaaa by bo on 2025-01-02: It locks up.', 'Superseded by daaaaa'],
  ],
  [
    'markdown',
    ['## daaaaa (contested): New', '  > It locks up.', 'Superseded by daaaaa', '> \\#\\# forged', '\\<!--'],
  ],
])('%s carries status, open contests and replacements, to standard output or a file', (format, parts) => {
  const p = disputed()
  const text = p.ok('export', '--format', format)
  for (const part of parts) expect(text).toContain(part)
  expect(text).not.toContain(ESC)
  expect(p.json('export', '--format', format)).toEqual({ format, entries: 2, text })
  expect(p.ok('export', '--format', format, '-o', 'out')).toBe('Exported 2 entries to out.\n')
  expect(p.files().out).toBe(text)
})

test('an export is refused a place in the memory itself, a missing folder and an unknown format', () => {
  const p = disputed()
  const before = p.files()
  expect(p.run(['export', '.moot/log/sample.jsonl']).status).toBe(1)
  expect(p.run(['export', 'no/such/file']).err).toContain('Could not write')
  expect(p.run(['export', '--format', 'pdf']).status).toBe(2)
  expect(p.files()).toEqual(before)
})

test.skipIf(!GN)('gn reads an export and a migrated file (needs MOOT_TEST_GN)', () => {
  const [p, other] = [disputed(), project()]
  other.put('.gnosis/entries.jsonl', p.ok('export', '--format', 'gnosis'))
  p.ok('migrate', '--to', 'gnosis')
  const gn = ({ root }, ...args) => execFileSync(GN, args, { cwd: root, encoding: 'utf8' })
  expect(gn(other, 'show', 'daaaaa')).toContain('It locks up.')
  expect(gn(other, 'search', 'locks')).toContain('daaaaa')
  expect(gn(p, 'show', 'daaaaa')).toContain('New')
})

test('migrate tells the losses before it copies', () => {
  const p = disputed()
  expect(p.ok('migrate', '--store', 'claims', '--dry-run')).toMatch(
    /cannot keep:\n(.*\n)*.*never be purged(.*\n)*Nothing was changed/,
  )
  expect(p.json('migrate', '--to', 'claims')).toMatchObject({ outcome: 'migrated', entries: 2, added: 3 })
  expect(p.run(['migrate']).err).toContain('Name the store')
})

test('a migration that is killed is finished by the next run', async () => {
  const p = project()
  const count = 160
  const lines = Array.from({ length: count }, (_, at) =>
    gnosisLine(`id${at}`, `Entry ${at} ${'word '.repeat(6_000)}`),
  )
  p.put('.gnosis/entries.jsonl', lines.join('\n'))
  const env = { ...process.env, XDG_CONFIG_HOME: folder(), MOOT_AUTHOR: 'ann' }
  const child = spawn(process.execPath, [BIN, 'migrate'], { cwd: p.root, env, stdio: 'ignore' })
  const exited = once(child, 'exit')
  const log = join(p.root, '.moot/log')
  while (child.exitCode === null && !(existsSync(log) && readdirSync(log).length > 0)) await sleep(2)
  child.kill('SIGKILL')
  await exited

  const { status, err } = p.run(['migrate'])
  expect([status, err]).toEqual([0, expect.not.stringContaining('skipped')])
  const segments = readdirSync(log).filter((name) => name.endsWith('.jsonl'))
  expect(segments.flatMap((name) => readFileSync(join(log, name), 'utf8').trim().split('\n'))).toHaveLength(
    count,
  )
  expect(p.files()['.moot/config.json']).toContain('"own"')
})
