import { expect, test } from 'vitest'
import { confirmEntry } from '../src/index.js'
import { codebase } from './cited.js'
import { NOTE } from './folders.js'

const PYTHON = `def close(account):
    if account.is_empty():
        # Nothing is owed.
        notify(account.owner)
        delete_everything(account)
    log_the_closing(account)
`
const YAML = `jobs:
  deploy:
    steps:
    - run: make release
      if: github.ref == 'refs/heads/main'
`
const MAKE = 'release:\n\tnpm publish --access public\n'

const shift = (text, by, from = 1, to = 99) =>
  text
    .split('\n')
    .map((line, at) => (at + 1 < from || at >= to ? line : by > 0 ? ' '.repeat(by) + line : line.slice(-by)))
    .join('\n')

test.each([
  ['the only cited line leaves its if', 'a.py:5', PYTHON, shift(PYTHON, -4, 5, 5), 'stale'],
  ['one of the cited lines leaves its if', 'a.py:2-5', PYTHON, shift(PYTHON, -4, 5, 5), 'stale'],
  ['a line of a cited file leaves its if', 'a.py', PYTHON, shift(PYTHON, -4, 5, 5), 'stale'],
  ['a line joins the if before it', 'a.py:6', PYTHON, shift(PYTHON, 4, 6, 6), 'stale'],
  ['the last cited line joins the if', 'a.py:5-6', PYTHON, shift(PYTHON, 4, 6, 6), 'stale'],
  ['a key leaves its step', 'ci.yml:5', YAML, shift(YAML, -2, 5, 5), 'stale'],
  ["a recipe's tab becomes spaces", 'Makefile:2', MAKE, MAKE.replace('\t', '        '), 'stale'],
  ['the whole file is indented', 'a.py:5', PYTHON, shift(PYTHON, 4), 'fresh'],
  ['the cited block is indented', 'a.py:2-6', PYTHON, shift(PYTHON, 4, 2), 'fresh'],
  ['indents get narrower', 'a.py:4-6', PYTHON, PYTHON.replaceAll('    ', '  '), 'fresh'],
  ['indents become tabs', 'a.py:5', PYTHON, PYTHON.replaceAll('    ', '\t'), 'fresh'],
  ['a comment is shifted', 'a.py:2-5', PYTHON, shift(PYTHON, -8, 3, 3), 'fresh'],
  ['the if is reworded', 'a.py:5', PYTHON, PYTHON.replace('is_empty', 'is_done'), 'fresh'],
  ['a list is indented under its key', 'ci.yml:3-5', YAML, shift(YAML, 2, 4), 'fresh'],
  ['indentation has no meaning', 'a.ts:5', PYTHON, shift(PYTHON, -4, 5, 5), 'fresh'],
  ['the block is put in a class', 'a.py:2-5', PYTHON, `class A:\n${shift(PYTHON, 4)}`, 'moved to a.py:3-6'],
])('F74 when %s, %s is judged rightly', async (_, ref, before, after, state) => {
  const { cite, save, states, memory } = codebase({ withGit: false })
  const [path] = ref.split(':')
  save(path, before)
  const entry = await cite(ref)
  expect(await states(entry)).toEqual(['fresh'])
  save(path, after)
  expect(await states(entry)).toEqual([state])
  await confirmEntry(memory, { id: entry.id })
  expect(await states(entry)).toEqual(['fresh'])
})

test('F74 a fingerprint without indentation stays fresh, and confirming gives it one', async () => {
  const { cite, save, states, memory } = codebase({ withGit: false })
  save('a.py', PYTHON)
  const [{ fingerprint }] = (await cite('a.py:5')).evidence
  const earlier = fingerprint.replace(/~.*/, '')
  const { entry } = await memory.write({ ...NOTE, evidence: [{ ref: 'a.py:5', fingerprint: earlier }] })
  expect([earlier === fingerprint, ...(await states(entry))]).toEqual([false, 'fresh'])
  expect((await confirmEntry(memory, { id: entry.id })).entry.evidence).toMatchObject([{ fingerprint }])
})
