// Turns folders and globs, as people type them, into patterns from the project's root.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { LIMITS, MootError } from '@mootbook/core'
import { normalisePattern } from '@mootbook/core/driver'
import { pathInProject, pickFolder, resolveTyped } from './source.js'

/** Returns undefined if the pattern leads outside the project, or into `.git`. */
export function resolvePattern(given: string, root: string, dir: string): string | undefined {
  const typed = given.trim().replaceAll('\\', '/')
  // A kind of file is meant everywhere, wherever it was typed.
  if (/^\*\*\/|^[^/]*[*?][^/]*\/?$/.test(typed)) return normalisePattern(typed)
  const segments = typed.split('/')
  const wild = segments.findIndex((segment) => /[*?]|\{[^}]*(?:,|$)/.test(segment))
  const rest = wild < 0 ? [] : segments.splice(wild)
  const fixed = segments.map((segment) => `${segment}/`).join('')
  const path = pathInProject(root, resolveTyped(fixed, [pickFolder(root, dir, fixed)]))
  return path === undefined ? undefined : normalisePattern([path || '.', ...rest].join('/'))
}

/** Returns the scope to store. Malformed items are passed on, for the store to refuse. */
export function resolveScope(scope: readonly unknown[], root: string, dir: string): unknown[] {
  if (scope.length > LIMITS.listLength) return [...scope]
  return scope.flatMap((item) => {
    if (typeof item !== 'string' || item.length > LIMITS.refLength || /^[\s,]*$|^!|:\/\/|\0/.test(item))
      return [item]
    // As in a list of topics, a comma separates, unless it is in braces or in a file's name.
    const patterns = existsSync(resolve(dir, item)) ? [item] : item.split(/,(?![^{]*\})/)
    return patterns
      .filter((typed) => typed.trim() !== '')
      .map((typed) => {
        const pattern = resolvePattern(typed, root, dir)
        if (pattern !== undefined) return pattern
        throw new MootError(
          'INVALID_INPUT',
          `scope ${JSON.stringify(typed.slice(0, 200))} is outside the project, or in .git. Give a folder, a file or a glob in it, such as src/billing/**.`,
        )
      })
  })
}
