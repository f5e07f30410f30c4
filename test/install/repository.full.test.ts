import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, test } from 'vitest'
import { emptyProject, PACKAGES, ROOT, sh } from '../support/install.js'
import { testCommand, testImport } from './working.js'

/** A repository of the files as they are now, committed or not. */
function freshClone(): string {
  const clone = emptyProject()
  const files = sh(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file))
  sh(clone, 'git', ['init', '-q'])
  sh(clone, 'git', ['add', '-A'])
  sh(clone, 'git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-qm', 'As it is'])
  return clone
}

describe('npm install of the git URL', () => {
  const folder = emptyProject()
  let url: string
  beforeAll(() => {
    url = `git+${pathToFileURL(freshClone())}`
    sh(folder, 'npm', ['install', url])
  })
  testCommand(() => join(folder, 'node_modules/.bin/moot'))
  testImport(() => folder, '@mootbook/sdk')
  testImport(() => folder, 'mootbook')

  test('npm finds the tree whole, and a further install keeps it so', () => {
    sh(folder, 'npm', ['install'])
    expect(sh(folder, 'npm', ['ls', '--all'])).toContain('@mootbook/sdk')
  })

  test('with --global alone, it says what to add', () => {
    const args = ['install', '--global', '--prefix', emptyProject(), url]
    expect(() => sh(folder, 'npm', args)).toThrow('Add --install-links')
  })
})

describe('in a fresh clone', () => {
  let clone: string
  beforeAll(() => {
    clone = freshClone()
    // The git URL's check makes the one build from nothing.
    const cache = '.turbo/cache'
    if (existsSync(join(ROOT, cache))) cpSync(join(ROOT, cache), join(clone, cache), { recursive: true })
    sh(clone, 'npm', ['install'])
  })

  test('npm install builds moot, can be repeated, and changes no file', () => {
    sh(clone, 'npm', ['install'])
    const found = sh(clone, process.execPath, ['packages/adapter-cli/dist/moot.cjs', 'latest', '--json'])
    expect(JSON.parse(found).entries).not.toEqual([])
    expect(sh(clone, 'git', ['status', '--porcelain'])).toBe('')
  })

  describe('npm run pack, then a global install of mootbook.tgz', () => {
    const prefix = emptyProject()
    const tarball = () => join(clone, 'tarballs/mootbook.tgz')
    beforeAll(() => {
      const listed = sh(clone, 'npm', ['run', '--silent', 'pack'])
      expect(listed.trim().split('\n')).toHaveLength(PACKAGES.length + 1)
      sh(prefix, 'npm', ['install', '--global', '--prefix', prefix, tarball()])
    })
    testCommand(() => join(prefix, 'bin/moot'))
  })
})
