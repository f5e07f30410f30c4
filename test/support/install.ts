import { execFileSync, execSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url))

let prebuilds: string | undefined

/** The workspace's SQLite, where its install script looks for a prebuilt one. Compiling it takes minutes. */
function lentSqlite(): string {
  if (prebuilds) return prebuilds
  const manifest = createRequire(import.meta.url).resolve('better-sqlite3/package.json')
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'))
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`
  prebuilds = mkdtempSync(join(tmpdir(), 'prebuilds-'))
  const args = ['-czf', `${name}.tar.gz`, '-C', dirname(manifest), 'build/Release/better_sqlite3.node']
  execFileSync('tar', args, { cwd: prebuilds })
  return prebuilds
}

let downloads: NodeJS.ProcessEnv | undefined

/** Each test file has an empty home, but need not download every package again. */
function sharedDownloads(): NodeJS.ProcessEnv {
  const env = { ...process.env, HOME: process.env.MOOT_TEST_REAL_HOME }
  const ask = (command: string): string => execSync(command, { cwd: ROOT, env, encoding: 'utf8' }).trim()
  downloads ??= {
    npm_config_cache: ask('npm config get cache'),
    npm_config_store_dir: dirname(ask('npx pnpm store path')),
  }
  return downloads
}

/** As a user's shell has it: without what `npm test` adds, and with no registry for our own names. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const isNpms = /^npm_(package|lifecycle|execpath|command|config_(local_prefix|package_lock))/i
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isNpms.test(name))),
    ...sharedDownloads(),
    'npm_config_@mootbook:registry': 'not-on-npm',
    npm_config_better_sqlite3_local_prebuilds: lentSqlite(),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
  }
}

/** Runs a program to its end, and returns its standard output. A failure throws with all that it printed. */
export function sh(cwd: string, program: string, args: readonly string[], env: object = {}): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...userEnvironment(), ...env },
    maxBuffer: 2 ** 26,
    timeout: 20 * 60_000,
  })
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}\n${error ?? ''}${stdout}${stderr}`)
  return stdout
}

export function manifestOf(name: string) {
  return JSON.parse(readFileSync(join(ROOT, 'packages', name, 'package.json'), 'utf8'))
}

/** The folder names of the packages that are published. */
export const PACKAGES: readonly string[] = readdirSync(join(ROOT, 'packages')).filter(
  (name) => !manifestOf(name).private,
)

let packed: string | undefined

/** The tarball of a package as it is built now. All are packed at the first call. */
export function tarballOf(name: string): string {
  if (!packed) {
    packed = mkdtempSync(join(tmpdir(), 'tarballs-'))
    const pnpm = join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs')
    sh(ROOT, process.execPath, [
      pnpm,
      ...PACKAGES.map((each) => `--filter=@mootbook/${each}`),
      'pack',
      '--pack-destination',
      packed,
    ])
  }
  return join(packed, `mootbook-${name}-${manifestOf(name).version}.tgz`)
}

function withDependencies(name: string): string[] {
  const { dependencies, peerDependencies } = manifestOf(name)
  const ours = Object.keys({ ...dependencies, ...peerDependencies }).filter((each) =>
    each.startsWith('@mootbook/'),
  )
  return [name, ...ours.flatMap((each) => withDependencies(each.replace('@mootbook/', '')))]
}

export function emptyProject(): string {
  const folder = mkdtempSync(join(tmpdir(), 'a project '))
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n')
  return folder
}

/**
 * Installs packages such as `core` and `adapter-cli`, and those of ours that they need, from their tarballs
 * into a new folder outside the checkout. `others` are further packages from the registry.
 */
export function installTarballs(names: readonly string[], others: readonly string[] = []): string {
  const folder = emptyProject()
  const tarballs = [...new Set(names.flatMap(withDependencies))].map(tarballOf)
  sh(folder, 'npm', ['install', ...tarballs, ...others])
  return folder
}
