import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { project } from './support/cli.js'
import { lines, withNotes } from './support/sources.js'

/** Every entry, by the first line of its text. */
async function readEntries(p) {
  const { entries } = await p.json('latest', '--all', '--limit', '100')
  return Object.fromEntries(entries.map((entry) => [entry.text.split('\n')[0], entry]))
}

test('a rule governs the files that its host applies it to', async () => {
  const rules = [
    [
      '.cursor/rules/001-adr.mdc',
      'globs: *.sql, db/**/*.{ts,js}',
      'constraint',
      ['**/*.sql', 'db/**/*.{ts,js}'],
    ],
    ['.cursor/rules/core.mdc', 'globs: src/**\nalwaysApply: true', 'constraint', undefined],
    ['.cursor/rules/deep/RULE.md', 'globs: null\nalwaysApply: false', 'note', undefined],
    [
      '.cursor/rules/make.mdc',
      'globs:\n  - **/*.mk\n  - Makefile # any',
      'constraint',
      ['**/*.mk', '**/Makefile'],
    ],
    ['.cursor/rules/note.mdc', 'globs: **/*.js, *.ts # code', 'constraint', ['**/*.js', '**/*.ts']],
    ['.cursorrules', undefined, 'constraint', undefined],
    ['web/.cursor/rules/all.mdc', 'alwaysApply: true', 'constraint', ['web']],
    [
      'web/.cursor/rules/ui.mdc',
      'globs: ["*.tsx", "app/**", "web/lib/**"]',
      'constraint',
      ['web/**/*.tsx', 'web/app/**', 'web/lib/**'],
    ],
    ['.github/copilot-instructions.md', undefined, 'constraint', undefined],
    ['.github/instructions/all.instructions.md', "applyTo: '**'", 'constraint', undefined],
    [
      '.github/instructions/py.instructions.md',
      'applyTo: "**/*.py,bin/*"',
      'constraint',
      ['**/*.py', 'bin/*'],
    ],
  ]
  const p = project()
  for (const [path, front] of rules) p.put(path, `${front ? `---\n${front}\n---\n` : ''}Obey ${path}\n`)
  expect((await p.json('import', '.')).formats).toEqual({ rules: rules.length })
  const entries = await readEntries(p)
  const read = rules.map(([path, front]) => {
    const { kind, scope } = entries[`Obey ${path}`]
    return [path, front, kind, scope]
  })
  expect(read).toEqual(rules)
})

test("an agent's index gives its own facts, and none of its links", async () => {
  const p = withNotes()
  const index =
    '# Memory\n\n## Notes\n- [Ann](ann.md) — her\n  health\n\n## Build\n- [Staging](staging.md)\n- Make needs -j1.\n'
  await p.ok('import', p.put(join(p.claude, 'MEMORY.md'), index))
  const { entries } = await p.json('latest')
  expect(entries.map(({ text }) => text)).toEqual(['Build\n\n- Make needs -j1.'])
})

describe('mulch', () => {
  const LIVE = '.mulch/expertise/db.jsonl'
  const record = (id, type, fields) => ({
    id: `mx-00000${id}`,
    type,
    classification: 'tactical',
    recorded_at: '2026-01-02T03:04:05.000Z',
    ...fields,
  })

  test('types, files, outcomes and links become kinds, scope, evidence and links', async () => {
    const p = project()
    p.put('.mulch/README.md', '# Mulch\n\nRun ml prime.\n')
    p.put(
      LIVE,
      lines(
        record(1, 'convention', { content: 'Use WAL.', dir_anchors: ['src/db'], owner: '@bo' }),
        record(2, 'failure', {
          description: 'It locks.',
          resolution: 'Retry.',
          relates_to: ['db:mx-000001'],
        }),
        record(3, 'decision', { title: 'Postgres', rationale: 'It scales.' }),
        record(4, 'decision', { title: 'SQLite', rationale: 'No server.', supersedes: ['mx-000003'] }),
        record(5, 'pattern', {
          name: 'One pool',
          description: 'Share it.',
          files: ['src/pool.ts', '/Users/bo/x.ts'],
          evidence: { commit: 'abc1234', gh: '#7' },
          outcomes: [{ status: 'failure', agent: 'builder', notes: 'Deadlock' }],
        }),
        record(6, 'flake_symptom', { description: 'Slow.', flake_rate: '1 in 3', status: 'deprecated' }),
        record(7, 'pattern', { name: '', description: 'First without a name.' }),
        record(7, 'pattern', { name: '', description: 'Second without a name.' }),
        { type: 'pattern' },
      ),
    )
    const report = await p.json('import', '.mulch')
    expect(report).toMatchObject({ taken: 8, notes: [{ line: 5 }] })
    expect(report.items).toContainEqual(expect.objectContaining({ code: 'MALFORMED', line: 9 }))
    const entries = await readEntries(p)
    expect(entries).toMatchObject({
      'Use WAL.': {
        kind: 'constraint',
        scope: ['src/db'],
        author: '@bo',
        createdAt: '2026-01-02T03:04:05.000Z',
      },
      'It locks.': {
        kind: 'finding',
        text: 'It locks.\n\nResolution: Retry.',
        related: [entries['Use WAL.'].id],
      },
      Postgres: { status: 'superseded', supersededBy: entries.SQLite.id },
      SQLite: { kind: 'decision', topics: ['db'] },
      'One pool': { kind: 'pattern', scope: ['src/pool.ts'] },
      'Slow.': { kind: 'flake-symptom', text: 'Slow.\n\nFlake rate: 1 in 3', status: 'retracted' },
    })
    expect(entries['One pool'].evidence.map(({ ref }) => ref)).toEqual([
      LIVE,
      'abc1234',
      'gh #7',
      'outcome: failure, by builder, Deadlock',
    ])
    expect(await p.json('import', '.mulch')).toMatchObject({ taken: 0, updated: 0, unchanged: 8 })
  })

  test('an entry follows its record to a new outcome and into the archive, which brings no new entries', async () => {
    const p = project()
    const [wal, pool] = [
      record(1, 'convention', { content: 'Use WAL.' }),
      record(2, 'guide', { name: 'Pool' }),
    ]
    p.put(LIVE, lines(wal, pool))
    await p.ok('import', '.mulch')
    p.put(LIVE, lines({ ...pool, outcomes: [{ status: 'success' }] }))
    const archived = [wal, record(3, 'convention', { content: 'Old.' })].map((each) => ({
      ...each,
      status: 'archived',
    }))
    p.put('.mulch/archive/db.jsonl', `# ARCHIVED\n${lines(...archived)}`)
    expect(await p.json('import', '.mulch')).toMatchObject({ taken: 0, updated: 2, skipped: 1, gone: 0 })
    expect(await readEntries(p)).toEqual({
      'Use WAL.': expect.objectContaining({ status: 'retracted' }),
      Pool: expect.objectContaining({ evidence: expect.arrayContaining([{ ref: 'outcome: success' }]) }),
    })
  })
})
