import { dirname, resolve } from 'node:path'
import { expandHome } from '@mootbook/node'
import { textOf } from './fields.js'
import { badConfig } from './json-file.js'

export function isUrl(text: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(text)
}

/** A path in the user's config is relative to that file, and never to the repository. */
export function pathOf(file: string, field: string, value: unknown): string | undefined {
  const path = textOf(file, field, value)
  if (path === undefined) return undefined
  // Messages quote paths, and a URL may hold a password.
  if (isUrl(path)) throw badConfig(file, `"${field}" must be a path on this machine, not a URL.`)
  return resolve(dirname(file), expandHome(path))
}
