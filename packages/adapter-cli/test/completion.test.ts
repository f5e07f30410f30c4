import { expect, test } from 'vitest'
import { project } from './support/cli.js'

const here = project()

async function offered(...words) {
  const { out } = await here.run(['--json', 'completion', 'bash', '--', ...words])
  return JSON.parse(out).candidates.map(([word]) => word)
}

test('every command of the program is offered, and no project is made', async () => {
  expect(await offered('')).toEqual((await here.ok('help')).match(/(?<=^ {2})[a-z]+/gm))
  expect(Object.keys(here.files())).toEqual([])
})

test.each([
  [
    ['-C', 'search', '--json', 'sup'],
    ['support', 'supersede'],
  ],
  [['search', '--li'], ['--limit']],
  [['search', '--he'], ['--help']],
  [
    ['resolve', '--pick', 'a', 'abc', ''],
    ['accept', 'retract', 'take', 'decline'],
  ],
  [['check', '--format', '=', 'g'], ['github']],
  [['check', '--format=g'], ['--format=github']],
  [
    ['hook', 'c'],
    ['claude', 'codex', 'copilot', 'cursor'],
  ],
  [['policy', 'un'], ['unpin']],
  [['help', 'pl'], ['plan']],
  [['help', 'sea'], ['search']],
  [['show', ''], []],
  [['search', '--', '--li'], []],
  [['nonsense', '--'], []],
])('after %j come %j', async (words, expected) => {
  expect(await offered(...words)).toEqual(expected)
})

test('another shell is wrong usage', async () => {
  expect(await here.run(['completion', 'csh'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('zsh or fish'),
  })
})
