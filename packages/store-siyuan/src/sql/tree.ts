import { MootError } from '@mootbook/core'

/** A node of the parser's tree, whose own typings do not match what it returns. Read one only through `fields`. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Node = any

export function refuse(message: string): never {
  throw new MootError('INVALID_INPUT', message)
}

function unsupported(what: string): never {
  const words = what.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('_', ' ')
  return refuse(`This SQL uses something that is not allowed here (${words}). Write it as a plain SELECT.`)
}

/** The name and content of a node that is one of several kinds. */
export function variant(node: Node): [string, Node] {
  return typeof node === 'string' ? [node, undefined] : (Object.entries(node)[0] as [string, Node])
}

function isBlank(value: unknown): boolean {
  return (
    value === undefined || value === null || value === false || (Array.isArray(value) && value.length === 0)
  )
}

/** The node, once it is known to say nothing beyond these fields. So no clause is ever dropped in silence. */
export function fields(node: Node, ...known: string[]): Node {
  for (const [field, value] of Object.entries(node)) {
    if (!known.includes(field) && !isBlank(value) && !/^span$|token$/.test(field)) unsupported(field)
  }
  return node
}

export function pick<Value>(table: Readonly<Record<string, Value>>, kind: unknown): Value {
  if (typeof kind === 'string' && Object.hasOwn(table, kind)) return table[kind] as Value
  return unsupported(variant(kind)[0])
}

/** The last part of a name that must have only one. */
export function plainName(parts: Node[], what: string): string {
  const names = parts.map((part) => String(fields(part, 'Identifier').Identifier.value))
  if (names.length !== 1) refuse(`Name the ${what} without a schema: ${JSON.stringify(names.at(-1))}.`)
  return names[0] as string
}

/** Backticks, because SQLite would take a misspelt name in double quotes for text. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``
}

/** SQLite folds the case of ASCII letters only. */
export function folded(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
}

/** The parts that are there, with spaces between. */
export function spaced(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}
