import { readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folder } from '../support/cli.js'
import { setup } from '../support/setup.js'
import { fact, GEMINI_NOTE, lines, NOTE, SOURCES, withNotes } from '../support/sources.js'

const COMMANDS = [
  'docs/adr',
  '.cursor/rules',
  '.github/instructions',
  'memory-bank',
  '.mulch',
  '.ai/memory.jsonl',
].map((path) => `moot import ${path}`)
const RULE = SOURCES['.cursor/rules/sql.mdc']

const count = async (p) => (await p.json('latest', '--limit', '100')).entries.length
const commands = async (p, ...args) => (await p.json('init', ...args)).found.map(({ command }) => command)

describe('what the repository holds', () => {
  test('without a terminal nothing is imported, and each printed command imports its source', async () => {
    const p = setup(SOURCES)
    const printed = (await p.ok('init')).match(/moot import .*/g)
    expect([printed, await count(p)]).toEqual([COMMANDS, 0])
    for (const command of printed) await p.ok(...command.split(' ').slice(1))
    expect([await count(p), await commands(p)]).toEqual([6, []])
  })

  test('a person picks sources by number, and a second run offers only the rest and what has changed', async () => {
    const p = setup(SOURCES)
    const first = await p.run(['init'], { terminal: true, input: 'maybe\n7\n1, 2' })
    expect([first.err.match(/Import them\?/g).length, await count(p)]).toEqual([3, 2])
    p.put('.cursor/rules/logs.mdc', 'Logs are JSON.\n')
    expect(await commands(p)).toEqual(COMMANDS.slice(1))
    await p.run(['init'], { terminal: true, input: '\n' })
    expect(await count(p)).toBe(7)
  })

  test('--yes imports them, but not in a dry run; no and the end of input import nothing', async () => {
    const p = setup(SOURCES)
    const before = p.snapshot()
    const dry = await p.run(['init', '--dry-run', '--yes'], { terminal: true, input: 'y' })
    expect([dry.out.match(/moot import .*/g), dry.err, p.snapshot()]).toEqual([COMMANDS, '', before])
    for (const input of ['n', '']) await p.run(['init'], { terminal: true, input })
    expect(await count(p)).toBe(0)
    const { found } = await p.json('init', '--yes')
    expect(found.map(({ entries, imported }) => [entries, imported])).toEqual(Array(6).fill([1, true]))
    expect(await count(p)).toBe(6)
  })

  test('undo keeps the entries, and names the command that takes them back', async () => {
    const p = setup({ '.cursor/rules/sql.mdc': RULE })
    await p.ok('init', '--yes')
    const [command] = (await p.ok('init', '--undo')).match(/moot import .*/)
    expect(await count(p)).toBe(1)
    await p.ok(...command.split(' ').slice(1))
    expect(await count(p)).toBe(0)
  })

  test('what is ignored, vendored, outside or only named like a source is not offered', async () => {
    const p = setup({
      '.gitignore': 'scratch/\nmine.mdc\n',
      'scratch/.cursorrules': RULE,
      'vendor/lib/.cursor/rules/a.mdc': RULE,
      'test/fixtures/adr/0001-use-sqlite.md': SOURCES['docs/adr/0001-use-sqlite.md'],
      'src/decisions/README.md': '# The rules engine\n\nIt decides.\n',
      'bench/memory.json': '{"rss": 5}',
      'web/.cursor/rules/a.mdc': RULE,
      'web/.cursor/rules/mine.mdc': 'Call me Captain.\n',
    })
    symlinkSync(p.put(join(p.home, 'rules'), 'Call me Captain.\n'), join(p.root, '.cursorrules'))
    expect(await commands(p, '--yes')).toEqual(['moot import web/.cursor/rules'])
    expect(JSON.stringify(await p.json('latest'))).not.toContain('Captain')
  })

  test("a place that the project's settings name is found, from a subfolder and without git too", async () => {
    const env = { MEMORY_FILE_PATH: '/Users/bo/shop/notes/graph.json' }
    const p = setup({
      '.adr-dir': 'design/log\n',
      'design/log/0001-use-sqlite.md': SOURCES['docs/adr/0001-use-sqlite.md'],
      '.mcp.json': { mcpServers: { memory: { env } } },
      'notes/graph.json': lines({ type: 'entity', name: 'Cron', observations: [] }),
    })
    await p.ok('init')
    rmSync(join(p.root, '.git'), { recursive: true })
    expect(await commands(p, '-C', 'design')).toEqual(['moot import log', 'moot import ../notes/graph.json'])
  })
})

describe("the notes in the user's home", () => {
  test("are shown before the question, and only this project's reach the repository, on a yes", async () => {
    const p = withNotes()
    const declined = await p.answer(['', 'no', ''])
    expect(declined.out.replace(/\s+/g, ' ')).toContain(NOTE)
    expect(p.stored()).not.toMatch(/staging|checkout/i)
    const { out } = await p.answer(['y', 'yes'])
    expect(p.stored()).toContain(NOTE)
    expect(p.stored()).toContain(GEMINI_NOTE)
    expect(out + p.stored()).not.toMatch(/migraines|health|pays late/)
    expect(p.stored()).not.toContain(p.home)
    expect(await commands(p)).toEqual([])
  })

  test('can be picked one by one', async () => {
    const p = withNotes()
    p.put(join(p.claude, 'boss.md'), fact('feedback', 'Never trust the estimates of Bo.'))
    await p.answer(['2', 'n'])
    expect((await p.json('latest')).entries).toMatchObject([{ text: expect.stringContaining(NOTE) }])
  })

  test('stay out if they were saved or changed while the question waited', async () => {
    const p = withNotes()
    const answer = () => {
      p.put(join(p.claude, 'staging.md'), fact('project', 'Bo broke staging.'))
      p.put(join(p.claude, 'later.md'), fact('project', 'Bo broke it again.'))
      return 'y'
    }
    const { err } = await p.run(['init'], { terminal: true, answer })
    expect(err).toContain('staging.md has changed')
    expect(p.stored()).not.toContain('Bo broke')
  })

  test.each([
    ['with --yes', ['--yes'], { terminal: true }],
    ['with --json', ['--json'], { terminal: true }],
    ['in a dry run', ['--dry-run'], { terminal: true }],
    ['without a terminal', [], {}],
    ['by an agent', [], { terminal: true, env: { CODEX_THREAD_ID: '1' } }],
  ])('are named, and neither shown nor imported, %s', async (_, args, options) => {
    const p = withNotes()
    const { status, out, err } = await p.run(['init', ...args], { ...options, input: 'y\ny\ny' })
    expect([status, out]).toEqual([0, expect.stringContaining(`moot import ${p.claude}`)])
    expect(out + err + p.stored()).not.toMatch(/staging|checkout tests/i)
  })

  test('can be imported by name by a person, and not by an agent', async () => {
    const p = withNotes()
    const refused = await p.json('import', p.claude, '--agent', 'claude-code')
    expect([refused.taken, refused.items[0].code]).toEqual([0, 'NEEDS_PERSON'])
    await p.ok('import', p.claude)
    expect((await p.json('latest')).entries).toMatchObject([{ author: 'Claude Code' }])
  })

  test("of the main worktree are found from a linked one, and under each host's variable", async () => {
    const p = withNotes()
    const linked = join(folder(), 'linked')
    p.sh(`git commit -q --allow-empty -m start; git worktree add -q ${linked}`)
    expect((await p.json('init', '--dry-run', '-C', linked)).found).toMatchObject([{ path: p.claude }])
    const env = { HOME: folder(), CLAUDE_CONFIG_DIR: join(p.home, '.claude'), GEMINI_CLI_HOME: p.home }
    expect(JSON.parse((await p.run(['init', '--json', '--dry-run'], { env })).out).found).toHaveLength(2)
  })
})

describe('the history', () => {
  const names = async (p) => (await p.json('kb', 'list')).kbs.map(({ name }) => name)

  test('gives the closing answer, which the printed search gives too, and undo leaves no trace of it', async () => {
    const p = setup({ 'pool.ts': '1' })
    p.sh(`git add .; git commit -qm start; echo 2 > pool.ts
      git commit -qam 'Pool the connections' -m 'Opening one for each request takes most of its time.'
      git revert -n HEAD; git commit -qm 'Revert "Pool the connections"' -m "This reverts commit $(git rev-parse HEAD).

The pooler drops prepared statements, so checkout failed under load."`)
    const before = p.snapshot()
    const out = await p.ok('init')
    expect(out).toMatch(/Has this been tried\?.*drops prepared statements/s)
    const [, query] = /moot search "(.*)"/.exec(out)
    expect((await p.json('search', query)).hits[0].entry).toMatchObject({ kb: 'history', kind: 'rejected' })
    expect(readdirSync(join(p.root, '.moot'))).toEqual(['config.json', 'init.json'])
    await p.ok('init', '--undo')
    expect(p.snapshot()).toEqual(before)
  })

  test('is added to an earlier set-up, and stays away once it has been removed', async () => {
    const p = setup({ '.moot/config.json': { version: 1, kbs: { project: { store: 'jsonl' } } } })
    expect(await p.ok('init')).toContain('moot write')
    expect(await names(p)).toEqual(['project', 'history'])
    await p.ok('kb', 'remove', 'history')
    await p.ok('init')
    expect(await names(p)).toEqual(['project'])
  })

  test('is not added where it is there under another name, or there is no repository', async () => {
    const [named, plain] = [setup(), setup()]
    await named.ok('kb', 'add', 'commits', '--store', 'git')
    rmSync(join(plain.root, '.git'), { recursive: true })
    for (const p of [named, plain]) await p.ok('init')
    expect([await names(named), await names(plain)]).toEqual([['project', 'commits'], ['project']])
  })
})
