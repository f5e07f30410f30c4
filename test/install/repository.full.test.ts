// Each way of docs/install.md, from a copy of the repository and outside it.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, test } from 'vitest'
import { emptyProject, PACKAGES, ROOT, sh } from '../support/install.js'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../support/node.js'
import { environmentOf, type Installer, NPM_10, NPM_12, PNPM_10, PNPM_12 } from './installers.js'
import { testCommand, testImport } from './working.js'

/** The first build is from nothing, and the others reuse it. */
const BUILDS = { TURBO_CACHE_DIR: mkdtempSync(join(tmpdir(), 'builds-')) }
/** Under these, a compile fails. */
const NO_COMPILER = { CC: 'false', CXX: 'false', npm_config_better_sqlite3_local_prebuilds: 'none' }

function commitAll(folder: string): void {
  sh(folder, 'git', ['init', '-q'])
  sh(folder, 'git', ['add', '-A'])
  sh(folder, 'git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-qm', 'As it is'])
}

/** A repository of the files as they are now, committed or not. */
function freshClone(): string {
  const clone = mkdtempSync(join(tmpdir(), 'clone-'))
  const files = sh(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const file of files)
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file))
  commitAll(clone)
  return clone
}

const environments = new Map<Installer, Record<string, string>>()

/** Runs a command line with an installer and its Node on PATH. */
function run(installer: Installer, cwd: string, line: string, env: object = {}): string {
  if (!environments.has(installer)) environments.set(installer, environmentOf(installer))
  return sh(cwd, 'sh', ['-c', line], { ...environments.get(installer), ...BUILDS, ...env })
}

function expectToWork(installer: Installer, moot: string): void {
  const line = `git init -q && "${moot}" write --author ann db "It is SQLite." && "${moot}" search sqlite`
  expect(run(installer, emptyProject(), line)).toContain('It is SQLite.')
}

const titled = (installer: Installer, what: string) =>
  `${installer.title} ${what}${installer.node ? '' : NEW_NODE_SKIP_REASON}`

// A folder with a space in its name, as a user's may have.
const clone = join(emptyProject(), 'mootbook')
let url: string
beforeAll(() => {
  const source = freshClone()
  url = `git+${pathToFileURL(source)}#${sh(source, 'git', ['rev-parse', 'HEAD']).trim()}`
  sh(source, 'git', ['clone', '-q', '.', clone])
})

describe('in a fresh clone', () => {
  test.skipIf(!NEW_NODE)(titled(NPM_12, 'starts moot with no compiler, and writes no declarations'), () => {
    expect(run(NPM_12, clone, 'npm start -- search "why sqlite"', NO_COMPILER)).toContain('FTS5')
    expect(existsSync(join(clone, 'node_modules/better-sqlite3/lib'))).toBe(true)
    expect(existsSync(join(clone, 'node_modules/better-sqlite3/build'))).toBe(false)
    expect(existsSync(join(clone, 'packages/sdk/dist/index.d.ts'))).toBe(false)
  })

  test('npm install builds moot, can be repeated, and changes no file', () => {
    run(NPM_10, clone, 'npm install && npm install')
    const found = sh(clone, process.execPath, ['packages/adapter-cli/dist/moot.cjs', 'latest', '--json'])
    expect(JSON.parse(found).entries).not.toEqual([])
    expect(sh(clone, 'git', ['status', '--porcelain'])).toBe('')
  })
})

describe('mootbook.tgz', () => {
  const tarball = join(clone, 'tarballs/mootbook.tgz')
  const prefix = emptyProject()
  beforeAll(() => {
    const listed = run(NPM_10, clone, 'npm run --silent pack')
    expect(listed.trim().split('\n')).toHaveLength(PACKAGES.length + 1)
    run(NPM_10, prefix, `npm install --global --prefix . "${tarball}"`, NO_COMPILER)
  })
  testCommand(() => join(prefix, 'bin/moot'))

  test('brings about 30 packages, with no install script, web framework or database driver', () => {
    const folder = emptyProject()
    run(NPM_10, folder, `npm install --package-lock-only "${tarball}"`)
    const packages = Object.entries(
      JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages,
    )
    expect(packages.length).toBeLessThan(38)
    const isUnwanted = ([path, { hasInstallScript }]) =>
      hasInstallScript || /hono|express|\/pg\b|sql/.test(path)
    expect(packages.filter(isUnwanted)).toEqual([])
  })

  for (const installer of [NPM_12, PNPM_10, PNPM_12])
    test.skipIf(!installer.node)(titled(installer, 'installs it globally'), () => {
      run(installer, emptyProject(), `${installer.program} add --global "${tarball}"`, NO_COMPILER)
      expectToWork(installer, join(environments.get(installer).PNPM_HOME, 'bin/moot'))
    })

  for (const installer of [NPM_10, NPM_12, PNPM_10, PNPM_12])
    test.skipIf(!installer.node)(
      titled(installer, 'pins it, and a teammate installs from the lockfile'),
      () => {
        const { program } = installer
        const folder = emptyProject()
        cpSync(tarball, join(folder, 'vendor/mootbook.tgz'))
        run(installer, folder, `${program} add --save-dev ./vendor/mootbook.tgz`, NO_COMPILER)
        rmSync(join(folder, 'node_modules'), { recursive: true })
        run(installer, folder, program === 'npm' ? 'npm ci' : 'pnpm install --frozen-lockfile', NO_COMPILER)
        expectToWork(installer, join(folder, 'node_modules/.bin/moot'))
        const use = `import('mootbook').then(({ openProject }) => console.log(typeof openProject))`
        expect(run(installer, folder, `node -e "${use}"`)).toBe('function\n')
        run(installer, folder, 'git init -q && node_modules/.bin/moot init --host claude')
        expect(run(installer, join(folder, 'vendor'), 'node ../.moot/moot.cjs --version')).toMatch(/^\d/)
      },
    )
})

describe('the git URL', () => {
  describe('with npm 10', () => {
    const folder = emptyProject()
    beforeAll(() => void run(NPM_10, folder, `npm install --allow-git=root "${url}"`))
    testCommand(() => join(folder, 'node_modules/.bin/moot'))
    testImport(() => folder, '@mootbook/sdk')
    testImport(() => folder, 'mootbook')

    test('npm finds the tree whole, and a further install keeps it so', () => {
      expect(run(NPM_10, folder, 'npm install && npm ls --all')).toContain('@mootbook/sdk')
    })

    test('with --global alone, it says what to add', () => {
      expect(() => run(NPM_10, folder, `npm install --global "${url}"`)).toThrow('Add --install-links')
    })
  })

  test.skipIf(!NEW_NODE)(titled(NPM_12, 'installs it globally, with no compiler'), () => {
    const prefix = emptyProject()
    run(
      NPM_12,
      prefix,
      `npm install --global --prefix . --install-links --allow-git=root "${url}"`,
      NO_COMPILER,
    )
    expectToWork(NPM_12, join(prefix, 'bin/moot'))
    expect(readdirSync(join(prefix, 'lib/node_modules/mootbook/dist/node_modules'))).toEqual(['@mootbook'])
  })

  // pnpm 12 would switch to the workspace's pnpm for the build, and the registry has no @pnpm/exe of that version.
  const pnpm = { ...PNPM_10, node: NEW_NODE }
  test.skipIf(!NEW_NODE)(titled(pnpm, 'installs it in a project, with no compiler'), () => {
    const folder = emptyProject()
    run(pnpm, folder, `pnpm add --save-dev --allow-build="mootbook@${url}" "${url}"`, NO_COMPILER)
    expectToWork(pnpm, join(folder, 'node_modules/.bin/moot'))
  })
})
