import { type Entry, safe, safeLine } from '@mootbook/core'
import type { Line } from '@mootbook/core/view'
import { literal, quote } from '@mootbook/sdk/internal'
import { PLAIN } from '../terminal/style.js'
import { argumentOf } from './argument.js'
import { fieldsOf } from './entry.js'
import type { Branch } from './tree.js'

/** GitHub acts on these even when they are escaped: mentions, e-mail addresses and references to issues. */
const LIVE_WORD: RegExp = /((?:[\w.+/-]{0,64}[@#][\w./-]+|\bGH-\d+)+)/i

/** As `literal`, for a comment on GitHub: what would notify somebody or become a link is set as code. */
export function inert(line: string): string {
  const parts = line.trim().split(LIVE_WORD)
  return parts
    .map((part, at) => (at % 2 === 1 ? `\`${part}\`` : part.replace(/\S.*\S|\S/s, literal)))
    .join('')
}

export function heading(level: number, text: string): string {
  return `${'#'.repeat(level)} ${literal(text)}`
}

export function treeAsMarkdown(branches: readonly Branch[], indent: string = ''): string[] {
  return branches.flatMap(({ label, body, branches: children = [] }) => [
    `${indent}- ${literal(label)}`,
    ...(body ? quote(body, `${indent}  `) : []),
    ...treeAsMarkdown(children, `${indent}  `),
  ])
}

export function entryAsMarkdown(entry: Entry, line: Line): string[] {
  const tree = treeAsMarkdown(argumentOf(entry, line, PLAIN))
  return [
    heading(2, safeLine(`${entry.id}: ${entry.status} ${entry.kind}`)),
    '',
    ...quote(safe(entry.text), ''),
    '',
    ...fieldsOf(entry, PLAIN).map(([name, value]) => `- **${name}:** ${literal(value)}`),
    ...(tree.length > 0 ? ['', heading(3, 'Argument'), '', ...tree] : []),
  ]
}
