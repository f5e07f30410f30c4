import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { answerHook, diagnose, listHosts, setUp, undoSetup } from '../src/setup/index.js'
import { failure, folder, NOTE, open, put, repo } from './folders.js'

test('an embedder sets up, diagnoses and undoes, and the git hook never runs the embedder', async () => {
  const root = folder()
  execFileSync('git', ['init', '-q', root])
  expect(await listHosts()).toContainEqual({ name: 'claude', title: 'Claude Code' })
  expect(await setUp(root, { hosts: ['claude'] })).toMatchObject({ changed: true, hosts: ['claude'] })
  expect(readFileSync(join(root, '.git/mootbook-commit'), 'utf8')).toContain('{ moot hook git; }')
  expect((await diagnose(root)).checks).toContainEqual(
    expect.objectContaining({ subject: 'Claude Code', status: 'ok' }),
  )
  await undoSetup(root)
  expect(readdirSync(root)).toEqual(['.git'])
})

test('an embedder answers a hook call, once for each session', async () => {
  const root = repo()
  await (await open(root)).write(NOTE)
  const call = { hook_event_name: 'UserPromptSubmit', session_id: root, cwd: root, prompt: 'why sqlite?' }
  expect(await answerHook('cursor', call, { timeoutMs: 50_000 })).toEqual({
    reply: { additional_context: expect.stringContaining(NOTE.text) },
    warnings: [],
  })
  expect(await answerHook('cursor', call, { timeoutMs: 50_000 })).toEqual({ warnings: [] })
})

test('an unknown host is refused', async () => {
  expect((await failure(setUp(repo(), { hosts: ['emacs'] }))).code).toBe('INVALID_INPUT')
  expect((await failure(answerHook('emacs', {}))).code).toBe('INVALID_INPUT')
})

test('a file in a legacy code page is refused only if it has to be edited', async () => {
  const root = repo()
  const save = (name, text) => put(join(root, name), Buffer.from(`# Été\n${text}\n`, 'latin1'))
  save('CLAUDE.md', 'Rules.')
  expect(await failure(setUp(root, { hosts: ['claude'] }))).toEqual({
    code: 'INVALID_INPUT',
    message: expect.stringMatching(/^CLAUDE.md is not valid UTF-8.*\nNothing was changed/),
  })
  expect(readdirSync(root)).toEqual(['.git', 'CLAUDE.md'])

  save('CLAUDE.md', '@AGENTS.md')
  save('AGENTS.md', 'Run `moot help plan` and `moot help review`.')
  const { files } = await setUp(root, { hosts: ['claude'] })
  expect(files.filter(({ path }) => path.endsWith('.md'))).toEqual([])
  const { checks } = await diagnose(root)
  for (const subject of ['AGENTS.md', 'Claude Code'])
    expect(checks).toContainEqual(expect.objectContaining({ subject, status: 'ok' }))
  await undoSetup(root)
  expect(readdirSync(root)).toEqual(['.git', 'AGENTS.md', 'CLAUDE.md'])
})
