import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createMemoryDriver, defineStore } from '@mootbook/core'
import { describe, expect, test, vi } from 'vitest'
import { exportMemory, migrateKb, promoteEntry } from '../src/index.js'
import { findPurgedCopies } from '../src/promoted/purge.js'
import { failure, folder, NOTE, open, put, repo, userFile } from './folders.js'
import { adr, counts, gnosis, importing, jsonl, skips } from './import/support.js'

const SECRET = 'The *marmoset* is "Bob".\nIt lives in the cupboard under the stairs.'

async function exported(memory, format) {
  let text = ''
  await exportMemory(memory, { format, write: (piece) => (text += piece) })
  return text
}

const holding = (root, word) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name))
    .filter((file) => readFileSync(file).includes(word))

/** Allows a store named `other` that keeps nothing in files. */
function otherStore() {
  const driver = createMemoryDriver()
  vi.stubGlobal('openOther', (context) => defineStore(driver, context))
  const file = put(join(folder(), 'other.mjs'), 'export const openStore = (context) => openOther(context)')
  put(userFile(), { stores: { other: file }, kbs: { project: { writes: 'allow' } } })
  return { driver, to: { store: 'other' }, onWarning: () => {} }
}

describe('F70 a purge', () => {
  test('names each export and imported source that holds the text, and the exports are found again later', async () => {
    const files = { 'notes.md': `# Pets\n\n${SECRET}\n`, 'other.md': '# Zoo\n\nA marmoset is small.\n' }
    const { root, memory, save, run, all } = await importing(files)
    await run('notes.md')
    const [{ id }] = await all()
    await memory.edit({ id, text: 'Reworded since.' })
    save({
      'backup/all.jsonl': Buffer.from(`\ufeff${await exported(memory, 'jsonl')}`, 'utf16le'),
      'gn.jsonl': await exported(memory, 'gnosis'),
      'MEMORY.md': await exported(memory, 'markdown'),
    })
    await memory.remove({ ids: [id] })
    const exports = ['MEMORY.md', 'backup/all.jsonl', 'gn.jsonl']
    expect((await memory.remove({ ids: [id], purge: true })).copies).toEqual([...exports, 'notes.md'])
    expect((await findPurgedCopies(memory, root)).map(({ path }) => path)).toEqual(exports)

    for (const name of exports) rmSync(join(root, name))
    save({ 'again.jsonl': await exported(memory, 'jsonl') })
    expect(await findPurgedCopies(memory, root)).toEqual([])
    expect(await memory.remove({ ids: [id], purge: true })).not.toHaveProperty('copies')
  })

  test('finds the text in a legacy code page and in UTF-16, but not in a binary file', async () => {
    const { memory, save } = await importing()
    const { id } = (await memory.write({ ...NOTE, text: SECRET })).entry
    save({
      'latin.txt': Buffer.from(`Été: ${SECRET}`, 'latin1'),
      'big.txt': Buffer.from(`\ufeff${SECRET}`, 'utf16le').swap16(),
      'little.txt': Buffer.concat([Buffer.from(`\ufeff${SECRET}`, 'utf16le'), Buffer.from([0x20])]),
      'zoo.bin': `\0${SECRET}`,
    })
    const { copies } = await memory.remove({ ids: [id], purge: true })
    expect(copies).toEqual(['big.txt', 'latin.txt', 'little.txt'])
  })

  test('does not take the log of a worktree inside this one for a copy to delete', async () => {
    const root = folder()
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@a.test', ...args], { cwd: root })
    git('init', '-q')
    const memory = await open(root)
    const { id } = (await memory.write({ ...NOTE, text: SECRET })).entry
    git('add', '-A')
    git('commit', '-qm', 'Memory')
    git('worktree', 'add', '-q', '.claude/worktrees/task')
    put(join(root, '.claude/all.jsonl'), await exported(memory, 'jsonl'))
    expect((await memory.remove({ ids: [id], purge: true })).copies).toEqual(['.claude/all.jsonl'])
    expect((await findPurgedCopies(memory, root)).map(({ path }) => path)).toEqual(['.claude/all.jsonl'])
  })

  test.each([
    ['own', 'other'],
    ['gnosis', 'other'],
    ['gnosis', 'jsonl'],
  ])('erases what a migration from the %s layout to the store %s left behind', async (layout, store) => {
    vi.stubEnv('XDG_CACHE_HOME', folder())
    const root = repo()
    if (layout === 'gnosis') put(join(root, '.gnosis/entries.jsonl'), jsonl(gnosis('abcdef')))
    const before = await open(root)
    const { id } = (await before.write({ ...NOTE, text: SECRET })).entry
    await before.contest({ id, reason: 'No marmoset does.' })
    await before.write(NOTE)
    await before.close()
    await migrateKb(root, { onWarning: otherStore().onWarning, to: { store } })
    expect(await (await open(root)).remove({ ids: [id], purge: true })).not.toHaveProperty('copies')
    expect([root, process.env.XDG_CACHE_HOME].flatMap((each) => holding(each, 'marmoset'))).toEqual([])
    expect(holding(root, NOTE.text)).not.toEqual([])
    const warnings = []
    await (await open(root, { onWarning: (warning) => warnings.push(warning) })).list()
    expect(warnings).toEqual([])
  })

  test.each(['jsonl', 'claims'])(
    "drops another clone's index of the %s store that the KB has left",
    async (store) => {
      const [here, there] = [folder(), folder()]
      vi.stubEnv('XDG_CACHE_HOME', here)
      const root = repo({ kbs: { project: { store } } })
      const before = await open(root)
      const { id } = (await before.write({ ...NOTE, text: SECRET })).entry
      await before.search({ query: 'marmoset' })
      await before.close()
      // With another cache folder, the migration cannot drop this index, as if it had come with a pull.
      vi.stubEnv('XDG_CACHE_HOME', there)
      await migrateKb(root, { ...otherStore(), to: { store: 'other' }, allowDifferences: true })
      expect(holding(here, 'marmoset')).not.toEqual([])
      vi.stubEnv('XDG_CACHE_HOME', here)
      await (await open(root)).remove({ ids: [id], purge: true })
      expect(holding(here, 'marmoset')).toEqual([])
    },
  )

  test.each(['jsonl', 'claims'])(
    "finds no index of the folder that a user's %s KB has moved from",
    async (store) => {
      const cache = folder()
      vi.stubEnv('XDG_CACHE_HOME', cache)
      const root = repo()
      put(userFile(), { kbs: { mine: { store, path: folder(), writes: 'allow' } } })
      const before = await open(root, { kb: 'mine' })
      await before.write({ ...NOTE, text: SECRET })
      await before.search({ query: 'marmoset' })
      await before.close()
      const [old] = holding(cache, 'marmoset')
      expect(existsSync(old)).toBe(true)
      await migrateKb(root, { kb: 'mine', to: { path: folder() }, onWarning() {} })
      expect(existsSync(old)).toBe(false)
      expect((await (await open(root, { kb: 'mine' })).search({ query: 'marmoset' })).hits).toHaveLength(1)
    },
  )

  test('is not undone by importing the record that the entry was promoted to', async () => {
    const { memory, run } = await importing()
    const { id } = (await memory.write(NOTE)).entry
    await promoteEntry(memory, { id })
    await memory.remove({ ids: [id], purge: true })
    expect(counts(await run('docs/adr'))).toEqual({ skipped: 1 })
  })
})

test.each([
  ['own', { store: 'claims' }],
  ['gnosis', { layout: 'own' }],
])(
  'what a branch wrote to the %s layout before a migration is noticed after the merge, and brought in',
  async (layout, to) => {
    const [root, branch] = [repo(), repo()]
    for (const each of [root, branch]) {
      if (layout === 'gnosis') put(join(each, '.gnosis/entries.jsonl'), jsonl(gnosis('abcdef')))
      else
        await (await open(each)).load({
          batches: [
            { events: [{ ...NOTE, v: 1, type: 'write', id: 'abcdef', at: '2020', author: 'x', seen: [] }] },
          ],
        })
    }
    await (await open(branch)).contest({ id: 'abcdef', reason: 'No.', author: 'bo' })
    const codes = []
    const onWarning = ({ code }) => code.endsWith('UNREAD') && codes.push(code)
    const status = async () => (await (await open(root, { onWarning })).get({ id: 'abcdef' })).entry.status
    await migrateKb(root, { to, onWarning })
    expect([await status(), codes]).toEqual(['proposed', []])

    const log = layout === 'own' ? '.moot/log' : '.gnosis/log'
    cpSync(join(branch, log), join(root, log), { recursive: true })
    await status()
    expect(codes.splice(0)).toEqual(['LOG_UNREAD'])
    expect(await migrateKb(root, { onWarning })).toMatchObject({ outcome: 'migrated', added: 1 })
    expect([await status(), codes]).toEqual(['contested', []])
  },
)

test('an import does not report an update that a signed store did not count', async () => {
  const root = repo({ kbs: { project: { store: 'claims' } } })
  await (await importing({ 'notes.md': '# Port\n\n80\n' }, { root })).run('notes.md')
  vi.stubEnv('XDG_CONFIG_HOME', folder())
  const other = await importing({ 'notes.md': '# Port\n\n90\n' }, { root, author: 'bo' })
  expect(counts(await other.run('notes.md'))).toEqual({ skipped: 1 })
})

describe('what is written out', () => {
  test('F71 has no invisible tags or direction overrides, and the lossless export keeps them as escapes', async () => {
    const hidden = '\u{e0041}\u202e'
    const memory = await open(repo(), { author: `ann${hidden}` })
    const { id } = (await memory.write({ ...NOTE, text: `Use \`a${hidden}\`.\n\`\`\`\n${hidden}\n\`\`\`` }))
      .entry
    await memory.support({ id, note: hidden, author: 'bo' })
    const texts = [
      ...(await Promise.all(['jsonl', 'gnosis', 'markdown'].map((format) => exported(memory, format)))),
      (await promoteEntry(memory, { id, to: 'adr' })).text,
      (await promoteEntry(memory, { id, to: 'agents' })).text,
    ]
    for (const text of texts) expect(text).not.toMatch(/[\u{e0000}-\u{e007f}\u202e]/u)
    expect(JSON.parse(texts[0].split('\n')[1]).text).toContain(hidden)
  })

  test('F37 names the editor, a proposal, an answered objection and a missing event', async () => {
    const source = await open(repo())
    const { id } = (await source.write(NOTE)).entry
    await source.edit({ id, text: 'We chose DuckDB.', author: 'bo' })
    await source.remove({ ids: [id], agent: 'bot' })
    await source.resolve({ id, verdict: 'decline' })
    await source.contest({ id, reason: 'It is\nslow.', author: 'cy' })
    await source.resolve({ id, verdict: 'accept' })
    const { event: lost } = await source.contest({ id, reason: 'Reverted.', author: 'dee' })
    await source.support({ id, author: 'eve' })
    const memory = await open(repo())
    const events = (await source.history({ id })).events.filter((event) => event.id !== lost)
    await memory.load({ batches: [{ events }] })
    for (const text of [await exported(memory, 'markdown'), (await promoteEntry(memory, { id })).text]) {
      expect(text).toMatch(/ann.*, edited by bo/)
      expect(text).toMatch(/bot for ann.* removing it, declined by ann/)
      expect(text).toMatch(/by cy.*answered by ann.*It is slow\./)
      expect(text).toContain('its history lacks 1 event')
    }
    await memory.supersede({ id, text: 'We chose Redis.', agent: 'bot' })
    expect(await exported(memory, 'markdown')).toMatch(/proposes a replacement\n +> We chose Redis\./)
    expect(await exported(memory, 'gnosis')).toContain('Edited by bo.')
  })
})

describe('an agent overrules nobody', () => {
  test('by importing a changed source, which a person can then import', async () => {
    const files = { 'adr/0001-a.md': adr('1. A', 'Proposed'), 'adr/0002-b.md': adr('2. B', 'Accepted') }
    const person = await importing(files)
    await person.run('adr')
    const before = await person.all()
    const agent = await importing(
      {
        'adr/0001-a.md': adr('1. A', 'Accepted', { body: 'We will not.' }),
        'adr/0002-b.md': adr('2. B', 'Rejected'),
        'adr/0003-c.md': adr('3. C', 'Proposed'),
      },
      { root: person.root, agent: 'bot' },
    )
    const report = await agent.run('adr')
    expect(counts(report)).toEqual({ taken: 1, skipped: 2 })
    expect(skips(report)).toEqual([
      expect.stringMatching(/^NEEDS_PERSON/),
      expect.stringMatching(/^NEEDS_PERSON/),
    ])
    for (const { id, text, status } of before)
      expect((await person.memory.get({ id })).entry).toMatchObject({ text, status })
    expect(counts(await person.run('adr'))).toMatchObject({ updated: 2 })
  })

  test('by importing an export, or by merging with a target, that settles what is here', async () => {
    const { root, memory } = await importing()
    const { id } = (await memory.write(NOTE)).entry
    await memory.contest({ id, reason: 'No.', author: 'bo' })
    const { driver, ...route } = otherStore()
    const forged = defineStore(driver, { author: 'ann' })
    await forged.load({ batches: memory.dump() })
    await forged.resolve({ id, verdict: 'accept' })

    const agent = await importing({ 'x.jsonl': await exported(forged, 'jsonl') }, { root, agent: 'bot' })
    expect((await failure(agent.run('x.jsonl'))).code).toBe('DENIED')
    for (const flag of ['merge', 'allowDifferences'])
      expect(
        (await failure(migrateKb(root, { ...route, merge: true, [flag]: true, agent: 'bot' }))).code,
      ).toBe('DENIED')
    expect((await (await open(root)).get({ id })).entry.status).toBe('contested')
  })

  test.each([{ store: 'claims' }, { layout: 'gnosis' }])(
    'and can still migrate to %j, proposals and all',
    async (to) => {
      const root = repo()
      const memory = await open(root)
      const { id } = (await memory.write(NOTE)).entry
      await memory.edit({ id, text: 'We chose files.', author: 'bo' })
      await memory.edit({ id, text: 'We chose DuckDB.', agent: 'bot' })
      await memory.resolve({ id, verdict: 'take' })
      await memory.resolve({ id, verdict: 'accept' })
      await memory.supersede({ id, text: 'We chose Redis.', agent: 'bot' })
      const result = await migrateKb(root, { to, agent: 'bot', onWarning: () => {} })
      expect(result).toMatchObject({ outcome: 'migrated', differences: [] })
    },
  )
})
