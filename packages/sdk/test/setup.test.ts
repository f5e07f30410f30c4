import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { answerHook, diagnose, listHosts, setUp, undoSetup } from '../src/setup/index.js'
import { failure, folder, NOTE, open, repo } from './folders.js'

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
