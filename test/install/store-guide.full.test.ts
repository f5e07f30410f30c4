import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { blocksIn, readPage } from '../docs/pages.js'
import { replay, stepsOf } from '../docs/transcript.js'
import { installTarballs, sh, userEnvironment } from '../support/install.js'

const guide = readPage('docs/stores.md')

test('the store of the guide is built from tarballs, passes under node:test, and serves moot search', () => {
  const folder = installTarballs(['core', 'conformance', 'adapter-cli'], ['typescript@5.9', '@types/node@20'])
  const [home, project] = ['home-', 'project-'].map((name) => mkdtempSync(join(tmpdir(), name)))
  const PATH = [join(folder, 'node_modules/.bin'), process.env.PATH].join(delimiter)
  const env = { ...userEnvironment(), PATH, HOME: home, XDG_CONFIG_HOME: '', MOOT_AUTHOR: 'Ann' }
  for (const { title, text } of guide.blocks.filter(({ title }) => title)) {
    const file = title.startsWith('~') ? join(home, title.slice(1)) : join(folder, title)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text)
  }
  const [build, install, use] = blocksIn([guide], 'console').map(stepsOf)

  replay(build, { cwd: folder, env })

  const tap = sh(folder, process.execPath, ['--test', '--test-reporter=tap'])
  const [tests, passed] = ['tests', 'pass'].map((name) =>
    Number(new RegExp(`^# ${name} (\\d+)`, 'm').exec(tap)[1]),
  )
  expect(tests).toBeGreaterThan(100)
  expect(passed).toBe(tests)

  replay(install, { cwd: folder, env })
  sh(project, 'git', ['init', '-q'])
  replay(use, { cwd: project, env })
  expect(sh(home, 'sh', ['-c', 'cat .folder-store/*/project/1.json'])).toContain('a folder of files')
})
