import { existsSync } from 'node:fs'
import { isPackageName, type PackageName, packageNameOf } from '../third-party/packages.js'
import { sectionOf } from './fields.js'
import { badConfig } from './json-file.js'
import { pathOf } from './paths.js'

/** The path of a module or of a package's folder, or else a package that is yet to be found. */
export type StoreSource = string | PackageName

const FORMS = 'true for the package of that name, or else the name or path of a package or module'

function sourceOf(file: string, name: string, value: unknown): StoreSource | undefined {
  if (value === false || value === null) return undefined
  if (value === true) {
    if (isPackageName(name)) return { name, subpath: '.' }
    throw badConfig(file, `a name under "stores" that is set to true must be a package's name.`)
  }
  if (typeof value !== 'string') throw badConfig(file, `"stores.${name}" must be ${FORMS}.`)
  const path = pathOf(file, `stores.${name}`, value) ?? ''
  const isPath = existsSync(path) || /\.[cm]?[jt]s$/.test(path)
  return isPath ? path : (packageNameOf(value.trim()) ?? path)
}

/** The third-party stores that the user allows, by name. */
export function storesOf(file: string, value: unknown): Map<string, StoreSource> {
  if (Array.isArray(value)) throw badConfig(file, '"stores" must be an object, such as { "my-store": true }.')
  const stores = new Map<string, StoreSource>()
  for (const [name, given] of Object.entries(sectionOf(file, 'stores', value))) {
    const source = sourceOf(file, name, given)
    if (source !== undefined) stores.set(name.toLowerCase(), source)
  }
  return stores
}
