import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from './support/cli.js'

test('F69 a line that a merge leaves behind fails the check, and one command mends it', async () => {
  const { root, add, git, ok, run } = project()
  const commit = () => [git('add', '-A'), git('commit', '-qm', 'Work')]
  const id = await add('Use tabs.')
  commit()
  git('switch', '-qc', 'rules')
  ok('promote', id, '--to', 'agents')
  commit()
  git('switch', '-q', 'main')
  ok('resolve', id, 'retract')
  commit()
  git('merge', '-q', '--no-edit', 'rules')
  expect(run(['check'])).toMatchObject({ status: 1, out: expect.stringContaining('moot promote --sync') })
  expect(ok('promote', '--sync')).toContain('updated AGENTS.md:3')
  expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).not.toContain('tabs')
  ok('check')
})

test('F70 a purge does not say "erased" while an export holds the text, and the check fails until it is renewed', async () => {
  const { add, ok, run } = project()
  const id = await add('The marmoset is called Bob.')
  ok('export', 'MEMORY.md')
  ok('view', '--out', 'site')
  const { err } = run(['rm', id, '--purge'])
  expect(err).toContain('MEMORY.md still holds the text.')
  expect(err).not.toContain('erased')
  expect(run(['check'])).toMatchObject({ status: 1, out: expect.stringContaining('MEMORY.md') })
  ok('export', 'MEMORY.md')
  expect(run(['check'])).toMatchObject({ status: 1, out: expect.stringContaining('site/data.js') })
  ok('view', '--out', 'site')
  ok('check')
  expect(run(['rm', id, '--purge']).err).toContain('The text is erased.')
})

test("an agent's rm of a person's entry says that nothing was removed", async () => {
  const { add, ok, json } = project()
  const id = await add('Use tabs.')
  expect(ok('--agent', 'bot', 'rm', id)).toMatch(
    new RegExp(`^${id} was not removed.*moot resolve ${id} take`),
  )
  expect(json('--agent', 'bot', 'rm', id)).toMatchObject({
    entries: [],
    proposed: [{ id, status: 'contested' }],
  })
})
