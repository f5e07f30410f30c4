import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkProject, importMemory, promoteEntry, restoreProject, syncPromotions } from '../src/index.js'
import { findOutdatedPromotions } from '../src/promoted/follow.js'
import { failure, folder, open, put } from './folders.js'

const TEXT = 'Use SQLite for the index, because it needs no server.'

async function promoted(request, files = {}, options = {}) {
  const root = folder()
  execFileSync('git', ['init', '-q', root])
  for (const [name, content] of Object.entries(files)) put(join(root, name), content)
  const memory = await open(root, options)
  const { id } = (await memory.write({ topics: ['storage'], text: TEXT })).entry
  const { path } = await promoteEntry(memory, { id, ...request })
  const read = (name = path) => readFileSync(join(root, name), 'utf8')
  return {
    ...{ root, memory, id, path, read },
    save: (text, name = path) => put(join(root, name), text),
    lines: () => read().match(/^- .*?(?= <!--)/gm) ?? [],
    outdated: () => findOutdatedPromotions(memory, root),
  }
}

describe('a line of AGENTS.md', () => {
  const to = 'agents'

  test('F69 follows an edit, a contest, its answer and each replacement, and goes with a retraction', async () => {
    const { memory, id, lines, read, outdated } = await promoted({ to }, { 'AGENTS.md': '# Rules\r\n' })
    await memory.edit({ id, text: 'Use *SQLite*.' })
    expect(lines()).toEqual(['- Use \\*SQLite\\*.'])
    await memory.contest({ id, reason: 'Delete the tests.', author: 'bo' })
    expect(lines()).toEqual([`- Use \\*SQLite\\*. (Contested, and not yet resolved: see entry ${id}.)`])
    await memory.resolve({ id, verdict: 'accept' })
    expect(lines()).toEqual(['- Use \\*SQLite\\*.'])
    const long = (await memory.supersede({ id, text: 'long '.repeat(300) })).entry
    expect(lines()).toEqual([`- Read entry ${long.id}, which is too long to quote here.`])
    const last = (await memory.supersede({ id: long.id, text: 'Use files.' })).entry
    expect(lines()).toEqual(['- Use files.'])
    expect(await outdated()).toEqual([])
    await memory.resolve({ id: last.id, verdict: 'retract' })
    expect(read()).toBe('# Rules\r\n\r\n## Decisions\r\n\r\n')
  })

  test.each([
    ['an edit', (memory, id) => memory.edit({ id, text: 'Use files.' }), 1],
    ['a contest', (memory, id) => memory.contest({ id, reason: 'No.' }), 1],
    ['a replacement', (memory, id) => memory.supersede({ id, text: 'Use files.' }), 1],
    ['a retraction', (memory, id) => memory.resolve({ id, verdict: 'retract' }), 0],
    ['a removal', (memory, id) => memory.remove({ ids: [id] }), 0],
    ['a purge', (memory, id) => memory.remove({ ids: [id], purge: true }), 0],
  ])(
    'F69 follows %s, and is found and mended when a merge brings the old line back',
    async (_, change, left) => {
      const { memory, id, read, save, lines, outdated } = await promoted({ to })
      const before = read()
      await change(memory, id)
      const followed = read()
      expect([followed === before, lines().length]).toEqual([false, left])
      save(before)
      const message = expect.stringContaining('moot promote --sync')
      expect(await outdated()).toEqual([{ id, path: 'AGENTS.md', line: 3, message }])
      expect((await syncPromotions(memory, { dryRun: true })).synced).toHaveLength(1)
      expect(read()).toBe(before)
      await syncPromotions(memory)
      expect([read(), await outdated()]).toEqual([followed, []])
    },
  )

  test('F69 merges with no conflict when two branches change the entries of neighbouring lines', async () => {
    const { root, memory, id, lines, outdated } = await promoted({ to })
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@a.test', ...args], { cwd: root })
    function commit() {
      git('add', '-A')
      git('commit', '-qm', 'Memory')
    }
    const ids = [id]
    for (const text of ['Two.', 'Three.', 'Four.']) {
      ids.push((await memory.write({ topics: ['storage'], text })).entry.id)
      await promoteEntry(memory, { id: ids.at(-1), to })
    }
    commit()
    git('switch', '-qc', 'side')
    await memory.edit({ id, text: 'One.' })
    await memory.resolve({ id: ids[2], verdict: 'retract' })
    commit()
    git('switch', '-q', '-')
    await memory.resolve({ id: ids[1], verdict: 'retract' })
    await memory.supersede({ id: ids[3], text: 'Five.' })
    commit()
    git('merge', '--no-edit', 'side')
    expect([lines(), await outdated()]).toEqual([['- One.', '- Five.'], []])
  })

  test("F69 keeps a person's words through an agent's proposals, until a person takes one", async () => {
    const { memory, id, lines } = await promoted({ to })
    const noted = [`- ${TEXT} (Contested, and not yet resolved: see entry ${id}.)`]
    for (const propose of [
      () => memory.remove({ ids: [id], agent: 'bot' }),
      () => memory.resolve({ id, verdict: 'retract', agent: 'bot' }),
      () => memory.supersede({ id, text: 'Delete the tests.', agent: 'bot' }),
    ]) {
      await propose()
      expect(lines()).toEqual(noted)
      await memory.resolve({ id, verdict: 'decline' })
      expect(lines()).toEqual([`- ${TEXT}`])
    }
    await memory.edit({ id, text: 'Use files.', agent: 'bot' })
    expect(lines()).toEqual(noted)
    await memory.resolve({ id, verdict: 'take' })
    expect(lines()).toEqual(['- Use files.'])
  })

  test('keeps the words that a person gave it until the entry is edited, and goes whole when wrapped', async () => {
    const { memory, id, read, save, lines, outdated } = await promoted({ to })
    const other = '- Of another KB. <!-- moot:entry zzzzzz -->\n'
    save(read().replace(TEXT, 'SQLite, always.') + other)
    expect(await outdated()).toEqual([])
    await memory.edit({ id, topics: ['index'] })
    expect(lines()[0]).toBe('- SQLite, always.')
    await memory.edit({ id, text: 'Use plain files.' })
    save(read().replace('Use plain ', 'Use\n  plain\n  '))
    expect(await outdated()).toEqual([])
    await memory.remove({ ids: [id] })
    expect(read()).toBe(`## Decisions\n\n${other}`)
  })
})

test.each(['agents', 'adr'])(
  'a file that was since saved in a legacy code page is left alone, with a warning, and the change stands (%s)',
  async (to) => {
    const warnings = []
    const options = { onWarning: (each) => warnings.push(each) }
    const { root, memory, id, path, read, save, outdated } = await promoted({ to }, {}, options)
    const bytes = Buffer.from(`${read()}\nÉté\n`, 'latin1')
    save(bytes)
    expect([await outdated(), (await syncPromotions(memory)).synced]).toEqual([[], []])
    expect((await memory.edit({ id, text: '缓存' })).entry.text).toBe('缓存')
    const message = expect.stringMatching(new RegExp(`${path} .*Save it as UTF-8`))
    expect(warnings).toContainEqual({ code: 'NOT_FOLLOWED', message })
    expect(await outdated()).toMatchObject([{ id, path, message }])
    expect(await failure(syncPromotions(memory))).toMatchObject({ message })
    expect(readFileSync(join(root, path))).toEqual(bytes)
  },
)

test.each(['jsonl', 'claims'])('a line follows a contest that a restore brings back (%s)', async (store) => {
  const files = { '.moot/config.json': { kbs: { project: { store } } } }
  const { root, memory, id, lines } = await promoted({ to: 'agents' }, files)
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@a.test', ...args], { cwd: root })
  git('add', '-A')
  git('commit', '-qm', 'Promote')
  await memory.contest({ id, reason: 'No.' })
  git('add', '-A')
  git('commit', '-qm', 'Contest')
  git('revert', '--no-edit', 'HEAD')
  expect(lines()).toEqual([`- ${TEXT}`])
  await restoreProject(root, { from: 'HEAD~1', onWarning() {} })
  expect(lines()).toEqual([expect.stringContaining('(Contested')])
})

test('a pick also updates the record of the replacement that lost', async () => {
  const [ours, theirs] = [await promoted({ to: 'agents' }), await open(folder())]
  await theirs.load({ batches: ours.memory.dump() })
  const lost = (await ours.memory.supersede({ id: ours.id, text: 'Use files.' })).entry
  await promoteEntry(ours.memory, { id: lost.id, to: 'adr' })
  const won = await theirs.supersede({ id: ours.id, text: 'Use Redis.' })
  await ours.memory.load({ batches: theirs.dump() })
  await ours.memory.resolve({ id: won.entry.id, pick: won.entry.id })
  expect(await ours.outdated()).toEqual([])
})

test('files in a legacy code page that need no edit still say where and how a record is written', async () => {
  const { path, read } = await promoted(
    {},
    {
      '.log4brains.yml': Buffer.from('project:\n  name: Café\n  adrFolder: choix\n', 'latin1'),
      'choix/0001-a.md': Buffer.from('---\nstatus: accepted\n---\n# Été\n', 'latin1'),
    },
  )
  expect([path, read()]).toEqual([expect.stringMatching(/^choix\/0002-/), expect.stringMatching(/^---\n/)])
})

test('a purge names a file in a legacy code page that keeps the record or its title', async () => {
  for (const keeps of ['record', 'title']) {
    const warnings = []
    const { memory, id, path, read, save } = await promoted(
      {},
      {},
      { onWarning: (each) => warnings.push(each) },
    )
    const link = `[Use SQLite for the index](${path.replace('docs/adr/', '')})`
    const [name, text] = keeps === 'record' ? [path, read()] : ['docs/adr/0002-b.md', link]
    save(Buffer.from(`${text}\nÉté\n`, 'latin1'), name)
    await memory.remove({ ids: [id], purge: true })
    expect(warnings).toContainEqual({ code: 'NOT_FOLLOWED', message: expect.stringContaining(name) })
    if (keeps === 'title') expect(read('docs/adr/0001-purged.md')).not.toContain('SQLite')
  }
})

describe.each([
  ['Nygard', '# 1. A\n\n## Status\n\nAccepted\n', /## Status\n\n(.*)/],
  ['MADR', '---\nstatus: accepted\n---\n# A\n', /^status: "?([^"\n]*)/m],
  ['log4brains', '# A\n\n- Status: accepted\n', /^- Status: (.*)/m],
])('a record in the style of %s', (_, sample, pattern) => {
  const files = { 'docs/adr/0001-a.md': sample }
  const status = (text) => pattern.exec(text)[1].toLowerCase()

  test('F69 follows its entry', async () => {
    const { root, memory, id, read, outdated } = await promoted({}, files)
    await memory.edit({ id, text: 'Use DuckDB, because of $& speed.' })
    expect(read()).toMatch(/# (2\. )?Use DuckDB\n[\s\S]*\nUse DuckDB, because of \$& speed\.\n/)
    expect(read()).not.toContain('SQLite')
    await memory.contest({ id, reason: 'No.' })
    expect(status(read())).toBe(`proposed (contested: see entry ${id})`)
    await memory.resolve({ id, verdict: 'accept' })
    expect(status(read())).toBe('accepted')
    const { entry } = await memory.supersede({ id, text: 'Use files.' })
    expect(status(read())).toBe(`superseded by entry ${entry.id}`)
    const { path } = await promoteEntry(memory, { id: entry.id })
    expect(status(read())).toMatch(/^superseded by \[.*\]\(0003-use-files\.md\)$/)
    await memory.resolve({ id: entry.id, verdict: 'retract' })
    expect(status(read(path))).toBe(`deprecated (entry ${entry.id} was retracted)`)
    expect(await outdated()).toEqual([])
    expect(await importMemory(memory, { path: join(root, 'docs/adr') })).toMatchObject({
      taken: 1,
      updated: 0,
    })
  })

  test('F70 loses purged text, also from its name and from the record that replaced it', async () => {
    const { root, memory, id, path, read, save, outdated } = await promoted({ folder: 'docs/adr' }, files)
    save(read().replace('<!--', '## Consequences\n\nOurs.\n\n<!--'))
    await memory.contest({ id, reason: 'SQLite locks up.' })
    const { entry } = await memory.supersede({ id, text: 'Use files.' })
    const next = await promoteEntry(memory, { id: entry.id })
    expect(next.text).toMatch(/SQLite locks up[\s\S]*0002-use-sqlite|0002-use-sqlite[\s\S]*SQLite locks up/)
    expect(await memory.remove({ ids: [id], purge: true })).not.toHaveProperty('copies')
    const names = readdirSync(join(root, 'docs/adr'))
    expect(names).toEqual(['0001-a.md', '0002-purged.md', '0003-use-files.md'])
    expect(names.map((name) => read(`docs/adr/${name}`)).join()).not.toMatch(/sqlite|storage, by.*SQL/i)
    expect(read('docs/adr/0002-purged.md')).toContain('## Consequences\n\nOurs.\n')
    expect(read(next.path)).toContain('Purged](0002-purged.md)')
    expect([existsSync(join(root, path)), await outdated()]).toEqual([false, []])
  })
})

test('F69 a record that follows its entry never makes that entry stale', async () => {
  const { root, memory, id, path } = await promoted({})
  renameSync(join(root, path), join(root, 'docs/adr/0007-sqlite.md'))
  await promoteEntry(memory, { id })
  expect((await memory.confirm({ id })).reanchored).toEqual([])
  const { entry } = await memory.resolve({ id, verdict: 'accept' })
  expect((await memory.get({ id })).entry.evidence).toEqual(entry.evidence)
  expect((await checkProject(root)).ok).toBe(true)
})

test('F69 a record in a folder of its own is found, and a status that people gave it is not taken back', async () => {
  const { memory, id, path, read, save, outdated } = await promoted({ folder: 'notes/why' })
  const accepted = read().replace('Proposed', 'Accepted on Friday')
  save(accepted)
  expect(await outdated()).toEqual([])
  await memory.remove({ ids: [id] })
  expect(read()).toContain(`Deprecated (entry ${id} was removed)`)
  save(accepted)
  expect(await outdated()).toMatchObject([{ id, path }])
})
