import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ESC, project } from './support/cli.js'

test('import reports what it takes and skips, from any folder, and a dry run writes nothing', () => {
  const { put, ok, json, root } = project()
  put('docs/adr/0001-queues.md', '# 1. Use queues\n\n## Status\n\nAccepted\n\n## Decision\n\nQueues.\n')
  put('docs/adr/template.md', '# Title\n')
  put(`docs/${ESC}[2Jmemory.jsonl`, '{"type":"entity","name":"Api","observations":["Up"]}\n{"type":\n')

  const dry = ok('import', 'docs', '--dry-run')
  expect(dry).toContain('docs/adr/template.md: it is a template')
  expect(dry).toContain('memory.jsonl:2: it is only part of a record')
  expect(dry).toContain('2 taken, 0 updated, 0 unchanged, 2 skipped')
  expect(dry).not.toContain(ESC)
  expect(existsSync(join(root, '.moot'))).toBe(false)

  expect(json('import', 'docs')).toMatchObject({ taken: 2, skipped: 2, dryRun: false })
  expect(json('-C', 'docs', 'import', 'adr')).toMatchObject({ taken: 0, unchanged: 1 })
  expect(json('search', 'queues').hits).toMatchObject([{ entry: { status: 'accepted' } }])
})

test('a wrong path fails, and a wrong option is wrong usage', () => {
  const { run } = project()
  expect(run(['import', 'nowhere'])).toMatchObject({ status: 1, err: expect.stringContaining('nowhere') })
  expect(run(['import', '.', '--format', 'csv'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('gnosis'),
  })
})
