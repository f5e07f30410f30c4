import { join } from 'node:path'
import { setup } from './setup.js'

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

export const SQL_RULE = 'Every migration must be reversible, with a down script.'
export const STYLE_RULE = 'Invoices are rounded half to even, never half up.'
export const NOTE = 'The staging database is restored from production every Sunday.'
export const GEMINI_NOTE = 'Flaky checkout tests come from the frozen clock.'

/** One of each source that a repository can hold. */
export const SOURCES = {
  'docs/adr/0001-use-sqlite.md':
    '# 1. Use SQLite\n\n## Status\n\nAccepted\n\n## Context\n\nNobody runs servers.\n\n## Decision\n\nWe use SQLite.\n',
  '.cursor/rules/sql.mdc': `---\ndescription: Migrations\nglobs: *.sql, db/**/*.{ts,js}\nalwaysApply: false\n---\n# SQL\n\n${SQL_RULE}\n`,
  '.github/instructions/money.instructions.md': `---\napplyTo: "src/billing/**"\n---\n${STYLE_RULE}\n`,
  'memory-bank/systemPatterns.md': '# Patterns\n\n## Queues\n\nExports go through one queue.\n',
  '.mulch/expertise/cli.jsonl': lines({
    id: 'mx-000001',
    type: 'convention',
    content: 'Exit with 2 on wrong usage.',
    classification: 'foundational',
    recorded_at: '2026-01-02T03:04:05.000Z',
  }),
  '.ai/memory.jsonl': lines({ type: 'entity', name: 'Cron', entityType: 'job', observations: ['Runs at 3'] }),
}

export const fact = (type, text) =>
  `---\nname: a-${type}-note\ndescription: What was learnt\nmetadata:\n  type: ${type}\n---\n\n${text}\n`

export const claudeFolder = (home, root) =>
  join(home, '.claude/projects', root.replace(/[^a-z\d]/gi, '-'), 'memory')

/** A repository with these files, whose user has notes on it, and on another project, in Claude Code and Gemini CLI. */
export function withNotes(files = {}) {
  const p = setup(files)
  const claude = claudeFolder(p.home, p.root)
  p.put(
    join(claude, 'MEMORY.md'),
    '# Memory\n\n- [Staging](staging.md) — on Sundays\n- [Ann](ann.md) — her health\n',
  )
  p.put(join(claude, 'staging.md'), fact('project', NOTE))
  p.put(join(claude, 'ann.md'), fact('user', 'Ann has migraines.'))
  p.put(join(claudeFolder(p.home, `${p.root}-2`), 'MEMORY.md'), 'Another client pays late.\n')
  for (const [name, owner, text] of [
    ['shop', `${p.root}-2`, 'Another client pays late.'],
    ['shop-1', p.root, GEMINI_NOTE],
  ]) {
    p.put(join(p.home, '.gemini/tmp', name, '.project_root'), owner)
    p.put(join(p.home, '.gemini/tmp', name, 'memory/MEMORY.md'), `- ${text}\n`)
  }
  return {
    ...p,
    claude,
    /** Runs init in a terminal, where a person gives these answers. */
    answer: (answers, ...args) => p.run(['init', ...args], { terminal: true, input: answers.join('\n') }),
    stored: () => JSON.stringify(p.files()),
  }
}
