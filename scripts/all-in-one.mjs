// The root package, `mootbook`, holds the others in dist/node_modules. Node finds them there by their usual
// names, and npm leaves that folder alone, so it never asks a registry for one of them.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { EMBEDDINGS, hasBuiltInSqlite, manifestIn, packageFolders, root } from './workspace.mjs'

/** What is needed to run better-sqlite3 once it has been compiled. */
const SQLITE_FILES = ['LICENSE', 'lib', 'build/Release/better_sqlite3.node']

/** @returns {string[]} */
function heldFolders() {
  return packageFolders().filter((folder) => manifestIn(folder).name !== EMBEDDINGS)
}

/** @returns {[name: string, range: string][]} What the root's `dependencies` must provide. */
export function neededDependencies() {
  return heldFolders()
    .flatMap((folder) => Object.entries(manifestIn(folder).dependencies ?? {}))
    .filter(([name]) => !name.startsWith('@mootbook/'))
}

/**
 * @param {string} folder A built package.
 * @param {string} modules
 * @returns {void}
 */
function copyPackage(folder, modules) {
  const { name, files } = manifestIn(folder)
  for (const part of ['package.json', ...files]) {
    if (part.startsWith('!')) rmSync(join(modules, name, part.slice(1)), { force: true })
    else cpSync(join(folder, part), join(modules, name, part), { recursive: true })
  }
}

/**
 * @param {string} folder
 * @param {string} source
 * @returns {void}
 */
function writeReexport(folder, source) {
  mkdirSync(folder, { recursive: true })
  for (const file of ['index.js', 'index.d.ts'])
    writeFileSync(join(folder, file), `export * from '${source}'\n`)
}

/**
 * Spares the install a second compile, and with it the install script that npm 12 and pnpm would block.
 * @param {string} folder
 * @returns {void}
 */
function copyBetterSqlite(folder) {
  const source = join(root, 'node_modules', 'better-sqlite3')
  for (const part of SQLITE_FILES) cpSync(join(source, part), join(folder, part), { recursive: true })
  const { name, version, license, main } = manifestIn(source)
  // Without its scripts and dependencies, which only serve to compile it.
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, version, license, main }))
}

/** @returns {void} */
export function assemble() {
  const dist = join(root, 'dist')
  rmSync(dist, { recursive: true, force: true })
  for (const folder of heldFolders()) copyPackage(folder, join(dist, 'node_modules'))
  if (!hasBuiltInSqlite()) copyBetterSqlite(join(dist, 'node_modules', 'better-sqlite3'))
  writeReexport(dist, '@mootbook/sdk')

  // The root's optional dependency names this folder, so npm links it into the user's project as the sdk.
  const { name, version } = manifestIn(join(root, 'packages', 'sdk'))
  const manifest = {
    name,
    version,
    license: 'MIT',
    type: 'module',
    main: './index.js',
    exports: './index.js',
  }
  writeReexport(join(dist, 'sdk'), '../index.js')
  writeFileSync(join(dist, 'sdk', 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
}
