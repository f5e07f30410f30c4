// The root package, `mootbook`, holds the others in dist/node_modules. Node finds them there by their usual
// names, and npm leaves that folder alone, so it never asks a registry for one of them.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { manifestIn, packageFolders, root } from './workspace.mjs'

/** Its model runtime is larger than all the rest, so only those who want it install it. */
export const LEFT_OUT = '@mootbook/embed-local'

/** @returns {string[]} */
function heldFolders() {
  return packageFolders().filter((folder) => manifestIn(folder).name !== LEFT_OUT)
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

/** @returns {void} */
export function assemble() {
  const dist = join(root, 'dist')
  rmSync(dist, { recursive: true, force: true })
  for (const folder of heldFolders()) copyPackage(folder, join(dist, 'node_modules'))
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
