// What the scripts share. Plain JavaScript, because it runs before any compiler is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
/** Its model runtime is larger than all the rest, so only those who want it install it. */
export const EMBEDDINGS = '@mootbook/embed-local'
export const BENCH = 'mootbook-bench'

/**
 * @typedef {{ name: string, version: string, files: string[], private?: boolean, license?: string, main?: string,
 *   packageManager?: string,
 *   dependencies?: Record<string, string>, exports?: Record<string, { types?: string }> }} Manifest
 */

/**
 * @param {string} folder
 * @returns {Manifest}
 */
export function manifestIn(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

/** @returns {string[]} The folder of each package that is published. */
export function packageFolders() {
  return readdirSync(join(root, 'packages'))
    .map((name) => join(root, 'packages', name))
    .filter((folder) => existsSync(join(folder, 'package.json')) && !manifestIn(folder).private)
}

/**
 * @param {string} specifier One of our packages' entries, such as `@mootbook/core/view`.
 * @returns {string | undefined} Its source file.
 */
export function findSource(specifier) {
  const [, name = '', entry = 'index'] = specifier.split('/')
  return [`${entry}.ts`, `${entry}/index.ts`]
    .map((file) => join(root, 'packages', name, 'src', file))
    .find(existsSync)
}

/** @returns {NodeJS.ProcessEnv} */
function stepEnvironment() {
  // What the user told npm about installing Mootbook must not redirect the installs made here.
  const redirects =
    /^(path|npm_config_(force|global|location|install_links|omit|dry_run|package_lock_only))$/i
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !redirects.test(name))),
    PATH: `${join(root, 'node_modules', '.bin')}${delimiter}${process.env.PATH}`,
    TURBO_TELEMETRY_DISABLED: '1',
    TURBO_NO_UPDATE_NOTIFIER: '1',
  }
}

/**
 * Runs one step, keeping standard output free for the command that follows.
 * @param {string} command A fixed command line; the shell finds `.cmd` shims on Windows.
 * @param {{ quiet: boolean }} options A quiet step prints only when it fails.
 * @returns {void}
 */
export function run(command, { quiet }) {
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: root,
    shell: true,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['ignore', 2, 2],
    env: stepEnvironment(),
  })
  if (status === 0) return
  process.stderr.write(`${stdout ?? ''}${stderr ?? ''}\nSet-up failed at: ${command}\n`)
  process.exit(1)
}

/**
 * @param {string} line What follows `pnpm`, which is fetched at the version that package.json names.
 * @returns {void}
 */
function pnpm(line) {
  run(`npx --yes ${manifestIn(root).packageManager} ${line}`, { quiet: false })
}

/** @returns {boolean} Whether this Node has a SQLite of its own. The test is in pnpm's file, which must be CommonJS. */
export function hasBuiltInSqlite() {
  return createRequire(import.meta.url)('../.pnpmfile.cjs').hasBuiltInSqlite()
}

/** @returns {boolean} Whether better-sqlite3 has been compiled for this Node. */
function hasBetterSqlite() {
  return (
    spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"], { cwd: root }).status === 0
  )
}

/**
 * @param {string} flags Further flags for pnpm.
 * @returns {void}
 */
function install(flags) {
  const modules = join(root, 'node_modules')
  // npm's own install holds a pnpm, which would take away its own files as it ran.
  if (!existsSync(join(modules, '.modules.yaml'))) rmSync(modules, { recursive: true, force: true })
  // With no lockfile of its own, a later `npm install` would try to make sense of pnpm's tree.
  const npmLock = join(root, 'package-lock.json')
  if (!existsSync(npmLock)) writeFileSync(npmLock, '{ "lockfileVersion": 3, "packages": {} }\n')
  pnpm(`install --frozen-lockfile --prod=false ${flags}`)
}

/**
 * Installs and builds whatever is out of date.
 * @param {object} [needs]
 * @param {boolean} [needs.betterSqlite] Compile it even where Node has its own SQLite, as tests and benchmarks need.
 * @param {boolean} [needs.declarations] Write the declaration files, which only packing needs.
 * @param {string[]} [needs.without] Packages to leave out, unless they are installed already.
 * @returns {void}
 */
export function setUp({ betterSqlite = false, declarations = false, without = [] } = {}) {
  const filters = without.map((name) => `--filter "!${name}"`).join(' ')
  const compiles = betterSqlite || !hasBuiltInSqlite()
  if (compiles) Object.assign(process.env, { MOOT_COMPILE_SQLITE: '1' })
  const stampFile = join(root, 'node_modules', '.installed')
  const whole = readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8')
  const installed = existsSync(stampFile) ? readFileSync(stampFile, 'utf8') : ''
  if (installed !== whole && installed !== whole + filters) {
    if (compiles)
      process.stderr.write('Installing. If SQLite has to be compiled, this takes about two minutes.\n')
    install(filters)
    writeFileSync(stampFile, whole + filters)
  }
  if (compiles && !hasBetterSqlite()) pnpm('rebuild -r better-sqlite3')
  run(`turbo run build --output-logs=errors-only ${filters}`, { quiet: true })
  if (declarations) run('turbo run declarations --output-logs=errors-only', { quiet: true })
}
