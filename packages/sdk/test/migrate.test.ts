import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { snapshot } from '../../store-jsonl/test/helpers.js'
import { failure, folder, NOTE, open, projectFile, put, repo, texts, userFile } from './folders.js'
import { entriesOf } from './histories.js'
import {
  disputed,
  expectLateWriteBroughtIn,
  json,
  line,
  migrate,
  otherStore,
  sorted,
} from './migrate-support.js'

test('from the Gnosis layout to the own and back, with what gn and moot wrote in between', async () => {
  const root = repo()
  const file = put(
    join(root, '.gnosis/entries.jsonl'),
    line('abcdef', 'By gn.') + line('bcdefg', 'To be reworded.'),
  )
  const before = await entriesOf((await disputed(root)).memory)
  const source = snapshot(join(root, '.gnosis'))
  expect(await migrate(root)).toMatchObject({
    outcome: 'migrated',
    entries: 4,
    losses: [],
    to: { layout: 'own' },
  })
  expect(snapshot(join(root, '.gnosis'))).toEqual(source)

  const warnings = []
  const onWarning = ({ code, message }) => code === 'GNOSIS_UNREAD' && warnings.push(message)
  const own = await open(root, { onWarning })
  expect(await entriesOf(own)).toEqual(before)
  await own.edit({ id: 'bcdefg', text: 'Reworded.' })
  await own.write({ ...NOTE, text: 'Only in the own log.' })
  expect(warnings).toEqual([])
  expect((await migrate(root)).outcome).toBe('unneeded')

  appendFileSync(file, line('cdefgh', 'Late.'))
  await own.list()
  expect(warnings).toEqual([expect.stringContaining('moot migrate')])
  expect(await migrate(root)).toMatchObject({ outcome: 'migrated', added: 1 })
  const all = ['By gn.', 'Late.', 'Only in the own log.', 'Reworded.', 'We chose Postgres.']
  expect(await sorted(root, { onWarning })).toEqual(all)
  expect(warnings).toHaveLength(1)

  await migrate(root, { to: { layout: 'gnosis' } })
  expect(json(projectFile(root)).kbs.project).toEqual({ store: 'jsonl', layout: 'gnosis' })
  expect(await sorted(root)).toEqual(all)
  for (const text of all) expect(readFileSync(file, 'utf8')).toContain(text)
})

test('from the Gnosis layout to claims: a later write by gn is told, and brought in', () =>
  expectLateWriteBroughtIn({ store: 'claims' }))

test('to claims and back: the losses are told first, and nobody is shown to have signed', async () => {
  const { root, memory } = await disputed()
  const before = await entriesOf(memory)
  const files = snapshot(root)
  const { losses } = await migrate(root, { to: { store: 'claims' }, dryRun: true })
  expect(losses.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['UNSIGNED', 'EDIT', 'REMOVE', 'ERASE']),
  )
  expect(snapshot(root)).toEqual(files)

  await migrate(root, { to: { store: 'claims' } })
  const signed = await open(root)
  expect((await signed.list()).entries[0].contests[0].author).toMatch(/bo \(imported by ann/)
  expect((await signed.ledger.verify()).ok).toBe(true)
  await signed.write({ ...NOTE, text: 'Signed.' })

  expect((await migrate(root, { to: { store: 'jsonl' } })).losses).toMatchObject([{ code: 'SIGNATURES' }])
  expect((await entriesOf(await open(root))).slice(1)).toEqual(before)
  expect(await sorted(root)).toEqual(['Signed.', 'We chose Postgres.'])
})

test('a KB of the user’s own is switched in the user’s config', async () => {
  const [root, first, second] = [repo(), folder(), folder()]
  put(userFile(), { kbs: { mine: { store: 'jsonl', path: first, writes: 'allow' } } })
  await (await open(root, { kb: 'mine' })).write(NOTE)
  await migrate(root, { kb: 'mine', to: { store: 'claims', path: second } })
  expect(json(userFile()).kbs.mine).toMatchObject({ store: 'claims', writes: 'allow' })
  expect(readdirSync(join(second, '.moot'))).toContain('claims')
  expect(await sorted(root, { kb: 'mine' })).toEqual([NOTE.text])
  expect(existsSync(projectFile(root))).toBe(false)
})

test('a failure leaves the config alone, and the next run goes on from there', async () => {
  const { root } = await disputed()
  let isBroken = true
  const options = otherStore((driver) => ({
    append(change) {
      driver.append(change)
      if (isBroken) throw new Error('The line went dead.')
    },
  }))
  expect(await failure(migrate(root, options))).toMatchObject({ code: 'STORAGE' })
  expect(existsSync(projectFile(root))).toBe(false)
  isBroken = false
  expect(await migrate(root, options)).toMatchObject({ outcome: 'migrated', added: 0, onlyInTarget: 0 })
})

test.each([
  ['drops', (event) => (event.type === 'contest' ? [] : event)],
  ['alters', (event) => ({ ...event, at: '2001-01-01T00:00:00.000Z' })],
])('a target that %s an event is never switched to', async (_, spoil) => {
  const { root } = await disputed()
  const options = otherStore((driver) => ({
    append: (change) => driver.append({ ...change, events: change.events.flatMap(spoil) }),
  }))
  expect(await failure(migrate(root, { ...options, allowDifferences: true }))).toMatchObject({
    code: 'UNVERIFIED',
  })
  expect(existsSync(projectFile(root))).toBe(false)
})

test('entries that read otherwise need allowDifferences', async () => {
  const { root } = await disputed()
  const options = otherStore(() => ({
    rule: () => (event) => (event.type === 'contest' ? { counts: false, why: 'no' } : { counts: true }),
  }))
  expect(await failure(migrate(root, options))).toMatchObject({ code: 'UNVERIFIED' })
  expect((await migrate(root, { ...options, allowDifferences: true })).differences).toHaveLength(2)
})

test('a write to the source during the copy is copied too, and endless ones stop the switch', async () => {
  const { root, memory } = await disputed()
  let left = 100
  const options = otherStore((driver) => ({
    async append(change) {
      driver.append(change)
      if (left-- > 0) await memory.write({ ...NOTE, text: `Meanwhile ${left}` })
    },
  }))
  expect(await failure(migrate(root, options))).toMatchObject({ code: 'BUSY' })
  expect(existsSync(projectFile(root))).toBe(false)
  left = 1
  await migrate(root, options)
  expect(await sorted(root)).toEqual((await texts(memory)).sort())
  expect(await sorted(root)).toContain('Meanwhile 0')
})

test('a target with other entries needs merge', async () => {
  const { root } = await disputed()
  const options = otherStore()
  await globalThis.openOther({}).write({ ...NOTE, text: 'Theirs.' })
  expect(await failure(migrate(root, options))).toMatchObject({ code: 'REFUSED' })
  expect(await migrate(root, { ...options, merge: true })).toMatchObject({ onlyInTarget: 1 })
  expect(await sorted(root)).toEqual(['Theirs.', 'We chose Postgres.'])
})

test('nothing is copied past a secret, a denial, a store that is not allowed or a config with comments', async () => {
  const { root } = await disputed()
  const refusal = async (to = { store: 'claims' }) => (await failure(migrate(root, { to }))).code
  expect(await refusal({ store: 'some-package' })).toBe('UNSUPPORTED')
  put(projectFile(root), '// ours\n{}')
  expect(await refusal()).toBe('REFUSED')
  put(projectFile(root), { writes: 'deny' })
  expect(await refusal()).toBe('DENIED')
  put(projectFile(root), {})
  await (await open(root, { allowSecrets: true })).write({ ...NOTE, text: `ghp_${'a1B2c3D4e5F6'.repeat(3)}` })
  expect(await refusal()).toBe('SECRET')
  expect(existsSync(join(root, '.moot/claims'))).toBe(false)
})
