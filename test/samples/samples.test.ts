import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { STATUSES } from '@mootbook/core'
import { addKb, importMemory, listKbs } from '@mootbook/sdk'
import { describe, expect, test } from 'vitest'
import { copyOf, eventsOf, readJson, SAMPLES } from './open.js'

// The first release made these samples. If a test here fails, mend the code: users' stores are like them.

const STORES = ['own', 'gnosis', 'claims', 'siyuan', 'postgres', 'export', 'export-signed']
const EVENT_TYPES = 'write edit remove redact support contest evidence supersede resolve'.split(' ')

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')
const entriesOf = async (memory) => (await memory.list({ status: STATUSES, limit: 1000 })).entries
const found = async (memory, query) => (await memory.search({ query })).hits.map(({ entry }) => entry.text)

function checksumsOf(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name !== 'SHA256SUMS' && statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => `${sha256(readFileSync(join(folder, name)))}  ${name}\n`)
    .join('')
}

describe('the samples', () => {
  test('are byte for byte as they were made', () => {
    const recorded = readFileSync(join(SAMPLES, 'SHA256SUMS'), 'utf8')
    expect(checksumsOf(SAMPLES)).toBe(recorded)
    expect(sha256(recorded)).toBe('2ec05af21fdb8316c04e321e1ce2b4cc24ed06caed15886e2037fcf98da91076')
  })

  test.skipIf(!existsSync(join(SAMPLES, '../../../.git')))(
    'keep their line ends in any checkout (needs a clone)',
    () => {
      const args = ['check-attr', 'text', 'own/.moot/config.json']
      expect(execFileSync('git', args, { cwd: SAMPLES, encoding: 'utf8' })).toMatch(/text: unset/)
    },
  )
})

// `toMatchObject`, since a later release may add fields. It may not add, drop or reorder entries.
test.for(STORES)('%s reads as it did, and takes changes', { timeout: 600_000 }, async (name) => {
  const { root, open, settings, warnings } = await copyOf(name)
  const expected = readJson(root, 'expected.json')
  const memory = await open()
  const entries = await entriesOf(memory)
  expect(entries).toMatchObject(expected.entries)
  expect(warnings.filter((code) => code !== 'NEW_KEY')).toEqual([])
  expect(new Set(entries.map(({ status }) => status))).toEqual(new Set(STATUSES))
  expect(await found(memory, 'sessions in files')).toContain('Sessions live in the database.')
  expect(await found(memory, '缓存')).toEqual([expect.stringMatching(/^Café/)])
  if (expected.policy) {
    expect(await memory.ledger.policy()).toMatchObject(expected.policy)
    expect(await memory.ledger.verify()).toMatchObject({ ok: true, problems: [] })
  }
  const before = await eventsOf(memory)
  expect(before.map(({ type }) => type)).toEqual(expect.arrayContaining([...EVENT_TYPES, 'later-type']))
  expect(before.filter(({ laterField }) => laterField?.kept)).toHaveLength(2)

  // What an import and a promotion left behind is recognised, so nothing comes in twice.
  const again = await importMemory(memory, { path: join(root, 'docs/adr'), dryRun: true })
  // A server knows a file by its repository's first commit. The copy has none, so there the files have moved.
  expect(again).toMatchObject({ taken: 0, [settings ? 'updated' : 'unchanged']: 2, skipped: 1, gone: 0 })

  const { key } = entries.find(({ status }) => status === 'supported')
  await memory.contest({ id: key, reason: 'Four are too few now.' })
  const { entry } = await memory.write({
    topics: ['later'],
    text: 'Written by a later build.',
    related: [key],
  })
  await memory.close()

  const reopened = await open()
  await reopened.reindex()
  const isUntouched = (each) => ![key, entry.key].includes(each.key) && !each.rivals?.length
  expect((await entriesOf(reopened)).filter(isUntouched)).toMatchObject(expected.entries.filter(isUntouched))
  expect((await reopened.get({ id: key })).entry).toMatchObject({
    status: 'contested',
    contests: [{ reason: 'Four are too few now.', open: true }],
  })
  expect(await found(reopened, '"a later build"')).toEqual([entry.text])
  expect(await eventsOf(reopened)).toEqual(expect.arrayContaining(before))
  if (expected.policy) expect((await reopened.ledger.verify()).ok).toBe(true)
})

test('both configs mean what they did, and take a further KB', async () => {
  const { root, user, open, warnings } = await copyOf('configs')
  const expected = readJson(root, 'expected.json')
  const memory = await open()
  expect(await listKbs(root)).toMatchObject(expected.kbs)
  expect(memory.scope()).toEqual(expected.scope)
  expect(await entriesOf(memory)).toMatchObject(expected.entries)
  // It has "allowUntestedKernel", which is no longer a setting.
  expect(warnings).toEqual(['IGNORED_SETTING'])

  const files = [join(root, '.moot/config.json'), join(user, 'config.json')]
  const before = files.map((file) => readJson(file))
  await addKb(root, { name: 'shared', store: 'jsonl' })
  await addKb(root, { name: 'mine', path: join(user, 'notes') })
  expect(files.map((file) => readJson(file))).toMatchObject(before)
  expect(files.map((file) => Object.keys(readJson(file).kbs).at(-1))).toEqual(['shared', 'mine'])
})

// No key is among the samples. Under another name, its owner would silently become another author.
test("an author's key is kept under the name that it had", async () => {
  const { user, open } = await copyOf('claims')
  await (await open()).ledger.identity({ author: 'Zoë Sam' })
  expect(readdirSync(join(user, 'keys'))).toEqual(['zo-sam-ejhdejjjmujusf.pem'])
})

test('an export of a newer version is refused, and nothing of it is imported', async () => {
  const { root, open } = await copyOf('own')
  const path = join(root, 'newer.jsonl')
  const text = readFileSync(join(SAMPLES, 'export/export.jsonl'), 'utf8')
  writeFileSync(path, text.replace('"version":1', '"version":2'))
  const before = checksumsOf(root)
  await expect(importMemory(await open(), { path })).rejects.toMatchObject({
    code: 'UNSUPPORTED',
    message: expect.stringMatching(/version 2.*Upgrade Mootbook/),
  })
  expect(checksumsOf(root)).toBe(before)
})
