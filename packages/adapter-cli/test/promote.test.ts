import { expect, test } from 'vitest'
import { project } from './support/cli.js'

test('promote says what it would do, does it once, and refuses a contested entry', async () => {
  const { add, ok, json, run, files, seed } = project()
  const id = await add('Use SQLite.')
  const path = 'docs/adr/0001-the-index.md'
  const preview = ok('promote', id, '--title', 'The index', '--dry-run')
  expect(preview).toContain(`${id}  proposed\n  would promote to ${path}\n\n# 1. The index\n`)
  expect(files()).not.toHaveProperty(['docs'])
  const { text, ...result } = json('promote', id, '--title', 'The index')
  expect(result).toMatchObject({ path, created: true, entry: { evidence: [{ ref: path }] } })
  expect(files()[path]).toBe(text)
  expect(ok('promote', id)).toBe(`${id}  proposed\n  already in ${path}\n`)

  await seed((memory) => memory.contest({ id, reason: 'No.' }))
  const { status, out } = run(['--json', 'promote', id, '--to', 'agents'])
  expect([status, JSON.parse(out).error.code]).toEqual([1, 'REFUSED'])
})
