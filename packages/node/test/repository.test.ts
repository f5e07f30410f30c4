import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commit, git, put, repository } from '../../store-jsonl/test/helpers.js'
import { findRepository, listRecentChanges, parsePatches, patchOptions, runGit } from '../src/index.js'

const texts = (lines) => lines.map((line) => line.toString().trim())

test('patches hold the changed lines and no headers, whatever the lines and files are called', async () => {
  const root = repository()
  put(root, 'commit x/a', '-- old\nkept\n')
  commit(root)
  put(root, 'commit x/a', 'kept\n++ new\ndiff\n@@\n')
  commit(root)
  const { stdout } = await runGit(root, ['log', ...patchOptions('%an'), '--', 'commit x'])
  expect(
    parsePatches(stdout).map(({ header, added, removed }) => [header, texts(added), texts(removed)]),
  ).toEqual([
    ['Ada', ['++ new', 'diff', '@@'], ['-- old']],
    ['Ada', ['-- old', 'kept'], []],
  ])
})

test('what a stash holds is told apart from what was committed', () => {
  const root = repository()
  put(root, 'commit x/a', 'one\n')
  commit(root)
  put(root, 'commit x/a', 'one\ntwo\n')
  put(root, 'commit x/b', 'three\n')
  git(root, 'stash', '-u')
  const changes = (detail) => listRecentChanges(findRepository(root), [join(root, 'commit x')], detail)
  const files = Object.values(changes('files')).map((patches) =>
    patches.flatMap((patch) => patch.files).sort(),
  )
  expect(files).toEqual([['commit x/a'], ['commit x/a', 'commit x/b']])
  const { stashed } = changes('lines')
  expect(stashed.flatMap(({ added }) => texts(added)).sort()).toEqual(['three', 'two'])
})
