import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkProject } from '../src/index.js'
import { codebase, DB } from './cited.js'
import { NOTE, open } from './folders.js'

test.each(['--no-sparse-index', '--sparse-index'])(
  'F44 code that a sparse checkout leaves out is not missing, and fails no check (%s)',
  async (index) => {
    const { root, git, save, commit, cite, states } = codebase()
    save('app/old.ts', DB.replaceAll('database', 'pool'))
    save('app/gone.py', 'print("soon to be deleted")\n')
    commit()
    const entry = await cite('src/db.ts:3-7', 'app/old.ts:3-7', 'app/gone.py:1')
    await (await open(root)).write({ ...NOTE, evidence: ['src/db.ts:3-7'] })
    git('mv', 'app/old.ts', 'src/new.ts')
    rmSync(join(root, 'app/gone.py'))
    commit()
    git('sparse-checkout', 'set', index, 'app', '.moot')
    expect(await states(entry)).toEqual([undefined, undefined, 'missing'])
    expect(await checkProject(root)).toMatchObject({ ok: true, citations: [] })
    git('sparse-checkout', 'disable')
    expect(await states(entry)).toEqual(['fresh', 'moved to src/new.ts:3-7', 'missing'])
  },
)

test('F44 code in a submodule is missing only when the submodule is there without it', async () => {
  const { root, git, commit, cite, states } = codebase()
  rmSync(join(root, 'src/db.ts'))
  git('-c', 'protocol.file.allow=always', 'submodule', 'add', codebase().root, 'lib')
  commit()
  const entry = await cite('lib/src/db.ts:3-7')
  git('submodule', 'deinit', 'lib')
  expect(await states(entry)).toEqual([undefined])
  git('submodule', 'update', '--init')
  expect(await states(entry)).toEqual(['fresh'])
  rmSync(join(root, 'lib/src/db.ts'))
  expect(await states(entry)).toEqual(['missing'])
})
