import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ESC, project } from './support/cli.js'
import { disputed } from './transfer-support.js'

test('import reports what it takes and skips, from any folder, and a dry run writes nothing', async () => {
  const { put, ok, json, root } = project()
  put('docs/adr/0001-queues.md', '# 1. Use queues\n\n## Status\n\nAccepted\n\n## Decision\n\nQueues.\n')
  put('docs/adr/template.md', '# Title\n')
  put(`docs/${ESC}[2Jmemory.jsonl`, '{"type":"entity","name":"Api","observations":["Up"]}\n{"type":\n')

  const dry = await ok('import', 'docs', '--dry-run')
  expect(dry).toContain('docs/adr/template.md: it is a template')
  expect(dry).toContain('memory.jsonl:2: it is only part of a record')
  expect(dry).toContain('2 taken, 0 updated, 0 unchanged, 2 skipped')
  expect(dry).not.toContain(ESC)
  expect(existsSync(join(root, '.moot'))).toBe(false)

  expect(await json('import', 'docs')).toMatchObject({ taken: 2, skipped: 2, dryRun: false })
  expect(await json('-C', 'docs', 'import', 'adr')).toMatchObject({ taken: 0, unchanged: 1 })
  expect((await json('search', 'queues')).hits).toMatchObject([{ entry: { status: 'accepted' } }])
})

test('F54, F63: a record has its own day or none, and an import can be narrowed and taken back', async () => {
  const { put, ok, json } = project()
  put('adr/0001-a.md', '# Aardvark\n\nStatus: Accepted\nDate: 2024-03-05\n')
  put('adr/0002-b.md', '# Badger\n\nStatus: Accepted\n')
  for (const name of ['c', 'd']) put(`adr/${name}.md`, 'Not this.')
  expect(await ok('import', 'adr', '--exclude', 'c.md', '--exclude', 'd*')).toMatch(
    /adr\/c.md: it is excluded.*adr\/d.md: it is excluded.*4 files: 2 imported, 0 unchanged, 2 left out/s,
  )
  expect(await ok('latest')).toMatch(/2024-03-05.*Aardvark.*undated.*Badger/s)
  expect(await ok('import', 'adr', '--undo')).toContain('2 entries taken back')
  expect((await json('latest', '--all')).entries).toEqual([])
})

test('a wrong path fails, and a wrong option is wrong usage', async () => {
  const { run } = project()
  expect(await run(['import', 'nowhere'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('nowhere'),
  })
  expect(await run(['import', '.', '--format', 'csv'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('gnosis'),
  })
})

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
])(
  '%s carries status, open contests and replacements, to standard output or a file',
  async (format, parts) => {
    const p = disputed()
    const text = await p.ok('export', '--format', format)
    for (const part of parts) expect(text).toContain(part)
    expect(text).not.toContain(ESC)
    expect(await p.json('export', '--format', format)).toEqual({ format, entries: 2, text })
    expect(await p.ok('export', '--format', format, '-o', 'out')).toBe('Exported 2 entries to out.\n')
    expect(p.files().out).toBe(text)
  },
)

test('an export is refused a place in the memory itself, a missing folder and an unknown format', async () => {
  const p = disputed()
  const before = p.files()
  expect((await p.run(['export', '.moot/log/sample.jsonl'])).status).toBe(1)
  expect((await p.run(['export', 'no/such/file'])).err).toContain('Could not write')
  expect((await p.run(['export', '--format', 'pdf'])).status).toBe(2)
  expect(p.files()).toEqual(before)
})

test('migrate tells the losses before it copies', async () => {
  const p = disputed()
  expect(await p.ok('migrate', '--store', 'claims', '--dry-run')).toMatch(
    /cannot keep:\n(.*\n)*.*never be purged(.*\n)*Nothing was changed/,
  )
  expect(await p.json('migrate', '--to', 'claims')).toMatchObject({
    outcome: 'migrated',
    entries: 2,
    added: 3,
  })
  expect((await p.run(['migrate'])).err).toContain('Name the store')
})

test('promote says what it would do, does it once, and refuses a contested entry', async () => {
  const { add, ok, json, run, files, seed } = project()
  const id = await add('Use SQLite.')
  const path = 'docs/adr/0001-the-index.md'
  const preview = await ok('promote', id, '--title', 'The index', '--dry-run')
  expect(preview).toContain(`${id}  proposed\n  would promote to ${path}\n\n# 1. The index\n`)
  expect(files()).not.toHaveProperty(['docs'])
  const { text, ...result } = await json('promote', id, '--title', 'The index')
  expect(result).toMatchObject({ path, created: true, entry: { evidence: [{ ref: path }] } })
  expect(files()[path]).toBe(text)
  expect(await ok('promote', id)).toBe(`${id}  proposed\n  already in ${path}\n`)

  await seed((memory) => memory.contest({ id, reason: 'No.' }))
  const { status, out } = await run(['--json', 'promote', id, '--to', 'agents'])
  expect([status, JSON.parse(out).error.code]).toEqual([1, 'REFUSED'])
})

test('F69 a line that a merge leaves behind fails the check, and one command mends it', async () => {
  const { root, add, git, ok, run } = project()
  const commit = () => [git('add', '-A'), git('commit', '-qm', 'Work')]
  const id = await add('Use tabs.')
  commit()
  git('switch', '-qc', 'rules')
  await ok('promote', id, '--to', 'agents')
  commit()
  git('switch', '-q', 'main')
  await ok('resolve', id, 'retract')
  commit()
  git('merge', '-q', '--no-edit', 'rules')
  expect(await run(['check'])).toMatchObject({
    status: 1,
    out: expect.stringContaining('moot promote --sync'),
  })
  expect(await ok('promote', '--sync')).toContain('updated AGENTS.md:3')
  expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).not.toContain('tabs')
  await ok('check')
})

test('F70 a purge does not say "erased" while an export holds the text, and the check fails until it is renewed', async () => {
  const { add, ok, run } = project()
  const id = await add('The marmoset is called Bob.')
  await ok('export', 'MEMORY.md')
  await ok('view', '--out', 'site')
  const { err } = await run(['rm', id, '--purge'])
  expect(err).toContain('MEMORY.md still holds the text.')
  expect(err).not.toContain('erased')
  expect(await run(['check'])).toMatchObject({ status: 1, out: expect.stringContaining('MEMORY.md') })
  await ok('export', 'MEMORY.md')
  expect(await run(['check'])).toMatchObject({ status: 1, out: expect.stringContaining('site/data.js') })
  await ok('view', '--out', 'site')
  await ok('check')
  expect((await run(['rm', id, '--purge'])).err).toContain('The text is erased.')
})

test("an agent's rm of a person's entry says that nothing was removed", async () => {
  const { add, ok, json } = project()
  const id = await add('Use tabs.')
  expect(await ok('--agent', 'bot', 'rm', id)).toMatch(
    new RegExp(`^${id} was not removed.*moot resolve ${id} take`),
  )
  expect(await json('--agent', 'bot', 'rm', id)).toMatchObject({
    entries: [],
    proposed: [{ id, status: 'contested' }],
  })
})

test('the built program exports, imports, promotes and migrates', async () => {
  const [from, to] = [disputed(), project()]
  to.put('in/all.jsonl', from.spawn(['export']).out)
  to.put('in/notes.md', '# Queues\n\nUse them.\n')
  const json = (...args) => JSON.parse(to.spawn(['--json', ...args]).out)
  const { taken, items } = json('import', 'in')
  expect(taken).toBe(3)
  expect(json('promote', items[0].id)).toMatchObject({ created: true })
  expect(json('migrate', '--to', 'gnosis')).toMatchObject({ outcome: 'migrated', entries: 3 })
})
