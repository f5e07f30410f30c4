// What the scripts share. Plain JavaScript, because it runs before any compiler is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/**
 * @typedef {{ name: string, version: string, files: string[], private?: boolean, packageManager?: string,
 *   dependencies?: Record<string, string> }} Manifest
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

/**
 * @param {string} [flags] Further flags for pnpm.
 * @returns {void}
 */
export function install(flags = '') {
  const modules = join(root, 'node_modules')
  // npm's own install holds a pnpm, which would take away its own files as it ran.
  if (!existsSync(join(modules, '.modules.yaml'))) rmSync(modules, { recursive: true, force: true })
  // With no lockfile of its own, a later `npm install` would try to make sense of pnpm's tree.
  const npmLock = join(root, 'package-lock.json')
  if (!existsSync(npmLock)) writeFileSync(npmLock, '{ "lockfileVersion": 3, "packages": {} }\n')
  pnpm(`install --frozen-lockfile --prod=false ${flags}`)
}

/**
 * @param {string} [flags] Further flags for turbo.
 * @returns {void}
 */
export function build(flags = '') {
  run(`turbo run build --output-logs=errors-only ${flags}`, { quiet: true })
}

/** @returns {void} Installs and builds whatever is out of date. */
export function setUp() {
  const stampFile = join(root, 'node_modules', '.installed')
  // SQLite's binding is compiled for one Node ABI, so the ABI is part of what was installed.
  const abi = `abi ${process.versions.modules}\n`
  const wanted = abi + readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8')
  const installed = existsSync(stampFile) ? readFileSync(stampFile, 'utf8') : undefined
  if (installed !== wanted) {
    process.stderr.write('Installing. Where SQLite has to be compiled, this takes about two minutes.\n')
    install()
    if (installed && !installed.startsWith(abi)) pnpm('rebuild -r better-sqlite3')
    writeFileSync(stampFile, wanted)
  }
  build()
}
