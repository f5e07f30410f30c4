import { expect, test } from 'vitest'
import { project } from './support/cli.js'

test.each([
  ['jsonl', true],
  ['claims', false],
])('the built-in store %s passes, and the project stays as it was', (name, declared) => {
  const p = project()
  expect(
    JSON.parse(p.spawn(['--json', 'conformance', name, '--only', 'remove']).out).capabilities,
  ).toMatchObject([{ declared, failed: 0 }])
  expect(p.files()).toEqual({})
})

test.each([
  [['nowhere'], 1, 'no installed package of that name'],
  [['./nowhere.js'], 1, 'There is no'],
  [['postgres'], 1, 'Name a scratch database'],
  [['postgres', '--set', 'url=postgres://unused.invalid', '--set', 'sharedName=team'], 1, 'no sharedName'],
  [['siyuan'], 1, 'one of your notebooks'],
  [['jsonl', '--only', 'nothing like it'], 1, 'none of: entries, lifecycle'],
  [['jsonl', '--timeout', '0'], 2, '--timeout must be'],
  [['jsonl', '--seed', '1.5'], 2, '--seed must be'],
  [['jsonl', '--set', 'port'], 2, '--set takes'],
  [[''], 2, 'Name a store'],
])('conformance %j is refused', async (args, status, cause) => {
  expect(await project().run(['conformance', ...args])).toEqual({
    status,
    out: '',
    err: expect.stringContaining(cause),
  })
})
