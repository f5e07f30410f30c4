import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { gnosisLine } from '../../store-jsonl/test/helpers.js'
import { project } from './support/cli.js'
import { disputed } from './transfer-support.js'

const GN = process.env.MOOT_TEST_GN

test.skipIf(!GN)('gn reads an export and a migrated file (needs MOOT_TEST_GN)', async () => {
  const [p, other] = [disputed(), project()]
  other.put('.gnosis/entries.jsonl', await p.ok('export', '--format', 'gnosis'))
  await p.ok('migrate', '--to', 'gnosis')
  const gn = ({ root }, ...args) => execFileSync(GN, args, { cwd: root, encoding: 'utf8' })
  expect(gn(other, 'show', 'daaaaa')).toContain('It locks up.')
  expect(gn(other, 'search', 'locks')).toContain('daaaaa')
  expect(gn(p, 'show', 'daaaaa')).toContain('New')
})

test('a migration that is killed is finished by the next run', async () => {
  const p = project()
  const count = 160
  const lines = Array.from({ length: count }, (_, at) =>
    gnosisLine(`id${at}`, `Entry ${at} ${'word '.repeat(6_000)}`),
  )
  p.put('.gnosis/entries.jsonl', lines.join('\n'))
  const child = p.start(['migrate'], { stdio: 'ignore' })
  const exited = once(child, 'exit')
  const log = join(p.root, '.moot/log')
  while (child.exitCode === null && !(existsSync(log) && readdirSync(log).length > 0)) await sleep(2)
  child.kill('SIGKILL')
  await exited

  const { status, err } = await p.run(['migrate'])
  expect([status, err]).toEqual([0, expect.not.stringContaining('skipped')])
  const segments = readdirSync(log).filter((name) => name.endsWith('.jsonl'))
  expect(segments.flatMap((name) => readFileSync(join(log, name), 'utf8').trim().split('\n'))).toHaveLength(
    count,
  )
  expect(p.files()['.moot/config.json']).toContain('"own"')
})
