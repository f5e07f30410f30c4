// Finds and loads the module of a third-party store. A clone can ship a package of any name, so a store
// loads only if the user's config allows it, and is never looked for in the project.
//
// Node's own lookup will not do: `require.resolve` misses ESM-only exports and obeys NODE_PATH, which may
// point into the working directory, and `import.meta.resolve` cannot be told where to start.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { MootError, messageOf, type StoreModule } from '@mootbook/core'
import { exports as resolveExports } from 'resolve.exports'
import { decodeText } from '../text.js'
import { BUILT_IN } from './built-in.js'
import { badConfig } from './json-file.js'
import { isPackageName, isUrl, parsePackageName, type UserConfig } from './read.js'

/** The file of a store that the user has allowed, or undefined for a built-in store. It runs no code. */
export function findStoreModule(store: string, user: UserConfig, root: string): string | undefined {
  if (BUILT_IN.has(store)) return undefined
  const source = user.stores.get(store.toLowerCase())
  if (source === undefined) throw notAllowed(store, user, root)
  const { name, subpath } = typeof source === 'string' ? { name: store, subpath: '.' } : source
  const path = typeof source === 'string' ? source : findPackage(name, trustedFolders(user))
  if (path === undefined) {
    const problem = `the store "${store}" is allowed, but the package ${name} is not installed beside this file or beside Mootbook.`
    throw badConfig(user.file, `${problem} ${installAdvice(store, name, user, root)}`)
  }
  try {
    return findEntryFile(path, subpath)
  } catch (error) {
    throw notLoaded(store, user, error)
  }
}

export async function loadThirdParty(store: string, user: UserConfig, root: string): Promise<StoreModule> {
  const file = findStoreModule(store, user, root) ?? ''
  const loaded = await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw notLoaded(store, user, error)
  })
  // Node cannot always tell the names that a CommonJS module exports.
  const exported = loaded.openStore ? loaded : loaded.default
  if (typeof exported?.openStore === 'function') return exported
  throw badConfig(user.file, `${file} does not export an openStore function.`)
}

/**
 * The file of a module that the user has named in order to run it: a store that their config allows, a path,
 * or a package. Unlike a name in a project's config, this one may be found in `dir`.
 */
export function findNamedModule(given: string, dir: string, user: UserConfig): string {
  const allowed = user.stores.has(given.toLowerCase()) ? findStoreModule(given, user, dir) : undefined
  if (allowed) return allowed
  const path = resolve(dir, given)
  const named = existsSync(path) ? undefined : parsePackageName(given)
  const found = named
    ? findPackage(named.name, [...withParents(resolve(dir)), ...trustedFolders(user)])
    : path
  if (found === undefined || !existsSync(found)) {
    const advice = named ? ', and no installed package of that name. Check the path, or install it' : ''
    throw new MootError('NOT_FOUND', `There is no ${path}${advice}.`)
  }
  try {
    return findEntryFile(found, named?.subpath)
  } catch (error) {
    throw new MootError('INVALID_INPUT', `The store could not be loaded: ${messageOf(error)}`)
  }
}

/** Beside the user's config, and wherever this program's own dependencies may be. */
function trustedFolders(user: UserConfig): string[] {
  return [dirname(user.file), ...withParents(dirname(fileURLToPath(import.meta.url)))]
}

function withParents(folder: string): string[] {
  const parent = dirname(folder)
  return parent === folder ? [folder] : [folder, ...withParents(parent)]
}

/** The package's folder, in the `node_modules` of the first of `folders` that has it. */
function findPackage(name: string, folders: readonly string[]): string | undefined {
  return folders.map((folder) => join(folder, 'node_modules', name)).find((path) => existsSync(path))
}

/** The file to import, for the path of a module or of a package's folder. */
function findEntryFile(path: string, subpath: string = '.'): string {
  const isFile = (each: string): boolean => existsSync(each) && statSync(each).isFile()
  if (!existsSync(path)) throw new Error(`there is no ${path}.`)
  if (isFile(path)) return path
  const file = join(path, 'package.json')
  const manifest = existsSync(file) ? JSON.parse(decodeText(readFileSync(file), file)) : {}
  const [exported] = resolveExports(manifest, subpath) ?? []
  const target: string = exported ?? (subpath === '.' ? (manifest.main ?? 'index.js') : subpath)
  const entry = [target, `${target}.js`, `${target}/index.js`].map((each) => join(path, each)).find(isFile)
  if (entry === undefined) throw new Error(`${path} has no ${target}. Build it, or install it again.`)
  return entry
}

function notLoaded(store: string, user: UserConfig, error: unknown): MootError {
  return badConfig(user.file, `the store "${store}" could not be loaded: ${messageOf(error)}`)
}

function notAllowed(store: string, user: UserConfig, root: string): MootError {
  const known = [...BUILT_IN.keys(), ...user.stores.keys()].join(', ')
  const sentences = [
    `The store ${isUrl(store) ? 'that was given as a URL' : JSON.stringify(store.slice(0, 80))} is neither built in nor allowed. The stores here are: ${known}.`,
  ]
  if (isPackageName(store)) {
    sentences.push(
      `If it is a package whose code you trust, add "stores": { "${store}": true } to ${user.file}.`,
    )
    if (!findPackage(store, trustedFolders(user))) sentences.push(installAdvice(store, store, user, root))
  } else sentences.push(`To use a module, give it a name under "stores" in ${user.file}.`)
  return new MootError('UNSUPPORTED', sentences.join(' '))
}

function installAdvice(store: string, name: string, user: UserConfig, root: string): string {
  const install = `npm install --prefix "${dirname(user.file)}" ${name}`
  const copy = findPackage(name, withParents(root))
  if (copy === undefined) return `Install it with: ${install}`
  const grant = `"stores": { ${JSON.stringify(store)}: ${JSON.stringify(copy)} }`
  return `The project's own copy is not loaded, since a clone can bring any code under that name. If you installed that copy yourself, put ${grant} in your config. Otherwise run: ${install}`
}
