import { isObject } from '@mootbook/core/driver'
import { parse, TomlError } from 'smol-toml'
import type { Draft } from '../../files/drafts.js'
import { plainValue, treeOf, unreadable } from './json-tree.js'

type Source = Pick<Draft, 'name' | 'text'>

export function isToml({ name }: Source): boolean {
  return name.endsWith('.toml')
}

/** What a JSON or TOML file says. A missing or blank one says nothing. */
export function settingsOf(source: Source): unknown {
  const { name, text = '' } = source
  if (!isToml(source)) {
    const tree = treeOf(name, text)
    return tree ? plainValue(tree) : {}
  }
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    throw error instanceof TomlError ? unreadable(name, text, 'TOML', error.line) : error
  }
}

export function fieldOf(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce(
    (inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  )
}

/** A list as it is, a lone value as a list of one, and nothing as none. */
export function listOf(value: unknown): unknown[] {
  return [value ?? []].flat()
}
