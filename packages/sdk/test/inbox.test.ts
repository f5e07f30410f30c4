import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { keepBoth } from '@mootbook/core/driver'
import { expect, onTestFinished, test, vi } from 'vitest'
import { compareCitations, logEntry, openInbox, openProject } from '../src/index.js'

const CODE =
  'export function delay(attempt) {\n  const ceiling = 15 * minutes\n  return Math.min(ceiling, attempt)\n}\n'

async function open() {
  const root = mkdtempSync(join(tmpdir(), 'inbox-'))
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Ann', '-c', 'user.email=a@example.com', ...args], {
      cwd: root,
      stdio: 'pipe',
    })
  const commit = () => git('add', '-A') && git('commit', '-qm', 'Work')
  const put = (text, path = 'src/retry.ts') => writeFileSync(join(root, path), text)
  git('init', '-qb', 'main')
  mkdirSync(join(root, 'src'))
  put(CODE)
  const memory = await openProject(root, { author: 'ann', onWarning() {} })
  onTestFinished(() => memory.close())
  const add = async (text, fields = {}) => (await memory.write({ topics: ['db'], text, ...fields })).entry
  const inbox = await openInbox(memory)
  const counts = async () =>
    Object.fromEntries(Object.entries((await inbox.count()).counts).filter(([, n]) => n))
  return { root, git, commit, put, memory, add, inbox, counts }
}

test('the counts follow entries, cited files and the day, and hold each entry once', async () => {
  const { put, memory, add, inbox, counts } = await open()
  const cited = await add('Retries are capped.', { agent: 'pi', evidence: ['src/retry.ts:1-4'] })
  expect(await counts()).toEqual({ new: 1 })
  const { stamp } = await inbox.count()
  expect((await inbox.count()).stamp).toBe(stamp)
  put(CODE.replace('15', '60'))
  expect(await counts()).toEqual({ stale: 1 })
  expect((await inbox.count()).stamp).not.toBe(stamp)
  expect((await inbox.list({ reason: 'new' })).entries).toEqual([])
  expect((await inbox.list({ reason: 'stale' })).entries).toMatchObject([{ id: cited.id }])
  await memory.contest({ id: cited.id, reason: 'No.' })
  expect(await counts()).toEqual({ contest: 1 })
  await memory.resolve({ id: cited.id, verdict: 'accept' })
  put(`// Retries.\n${CODE}`)
  expect(await counts()).toEqual({ moved: 1 })
  await memory.confirm({ id: cited.id })
  await add('A freeze.', { until: '2999-01-01' })
  expect(await counts()).toEqual({})
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2999-01-03') })
  onTestFinished(() => void vi.useRealTimers())
  expect(await counts()).toEqual({ expired: 1 })
})

test('a switch of branch is followed, and rival replacements are one conflict', async () => {
  const { git, commit, memory, add, inbox, counts } = await open()
  const { id } = await add('Exports are kept a week.')
  commit()
  git('switch', '-qc', 'side')
  await memory.supersede({ id, text: 'A month.' })
  await add('An old freeze.', { until: '2020-01-01' })
  commit()
  expect(await counts()).toEqual({ expired: 1 })
  git('switch', '-q', 'main')
  expect(await counts()).toEqual({})
  await memory.supersede({ id, text: 'A day.' })
  commit()
  git('merge', '-q', 'side')
  expect(await counts()).toEqual({ conflict: 1, expired: 1 })
  expect((await inbox.list({ reason: 'conflict' })).entries).toMatchObject([{ id }])
})

test('a folder counts an entry once, however many of its files that cites', async () => {
  const { put, memory, add, inbox } = await open()
  put('export const other = 1\n', 'src/other.ts')
  await add('Both.', { evidence: ['src/retry.ts', 'src/other.ts'] })
  await memory.contest({ id: (await add('A rule.', { scope: ['src/**/*.ts'] })).id, reason: 'No.' })
  put('changed\n')
  const { countAt } = await inbox.places()
  expect(countAt('src')).toEqual({ known: 2, contested: 1, stale: 1 })
  expect(countAt('src/other.ts')).toEqual({ known: 2, contested: 1, stale: 0 })
})

test('a place counts the entries that are listed for it, those that govern it from above too', async () => {
  const { memory, add, inbox } = await open()
  await add('Retries are capped.', { evidence: ['src/retry.ts:1-4'] })
  await add('Amounts are cents.', { scope: ['src/billing'] })
  await add('Migrations never drop a column.', { scope: ['*.sql'] })
  const { countAt } = await inbox.places()
  const expected = { src: 2, 'src/billing/tax': 1, 'src/billing/a.sql': 2, 'db/b.sql': 1, 'README.md': 0 }
  for (const [file, known] of Object.entries(expected))
    expect([countAt(file).known, (await memory.list({ file })).entries.length], file).toEqual([known, known])
})

test('look-alikes are offered until they are merged or kept', async () => {
  const { memory, add, inbox } = await open()
  const pool = (object) => ({ claim: { subject: 'pool', predicate: 'holds', object } })
  const [ten, four] = [await add('Ten.', pool('10')), await add('Four.', pool('4'))]
  const old = await add('Deploys need the office VPN.')
  const again = await add('Deploys always need the VPN of the office.')
  await add('Money is in cents.')
  const pairs = async () =>
    (await inbox.lookAlikes()).pairs.map(({ why, entries }) => [why, ...entries.map(({ id }) => id)])
  expect(await pairs()).toEqual([
    ['rival', four.id, ten.id],
    ['repeat', again.id, old.id],
  ])
  await keepBoth(memory, { id: ten.id }, four)
  await memory.supersede({ id: again.id, by: old.id })
  expect(await pairs()).toEqual([])
  await memory.supersede({ id: ten.id, by: old.id })
  const { changes } = await logEntry(memory, { id: old.id })
  expect(changes.filter(({ change }) => change === 'superseded')).toHaveLength(2)
})

test('cited code is found in git, however many versions ago, and never made up', async () => {
  const { root, commit, put, memory, add } = await open()
  const { id } = await add('Retries are capped.', { evidence: ['src/retry.ts:2-3'] })
  const compare = async () => compareCitations(memory, (await memory.get({ id })).entry)
  expect(await compare()).toEqual([])
  put(CODE.replace('15', '20'))
  expect(await compare()).toMatchObject([{ cited: undefined, now: { ref: 'src/retry.ts:2-3' } }])
  for (let minutes = 15; minutes < 28; minutes++) {
    put(CODE.replace('15', String(minutes)))
    commit()
  }
  const [{ cited, now }] = await compare()
  expect([cited.lines[0], now.lines[0]]).toEqual([
    '  const ceiling = 15 * minutes',
    '  const ceiling = 27 * minutes',
  ])
  rmSync(join(root, 'src/retry.ts'))
  expect(await compare()).toEqual([{ ref: 'src/retry.ts:2-3', cited, now: undefined }])
})
