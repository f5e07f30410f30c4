import { type Entry, safe, safeLine } from '@mootbook/core'
import { PLAIN } from '../terminal/style.js'
import { argumentOf, type Line } from './argument.js'
import { fieldsOf } from './entry.js'
import type { Branch } from './tree.js'

/** One line of text that no Markdown renderer will take for markup. */
function literal(line: string): string {
  return (
    line
      .trim()
      .replace(/[\\`*_[\]<>&~|#$]/g, '\\$&')
      // GitHub would make a link of an address, with the backslashes above left in it.
      .replace(/(?<=\w):(?=\/\/)|(?<=www)\./gi, '\\$&')
      .replace(/^[-+=:]/, '\\$&')
      .replace(/^(\d+)([.)])/, '$1\\$2')
  )
}

export function heading(level: number, text: string): string {
  return `${'#'.repeat(level)} ${literal(text)}`
}

/** Plain spaces would be dropped, or begin a code block. */
function indentOf(line: string): string {
  const lead = /^[ \t]*(?=\S)/.exec(line)?.[0] ?? ''
  return '&nbsp;'.repeat(lead.replaceAll('\t', '    ').length)
}

/** Two spaces keep the text's own line breaks. */
function quote(text: string, indent: string): string[] {
  return text
    .split('\n')
    .map(
      (line, index, lines) =>
        `${indent}> ${indentOf(line)}${literal(line)}${index < lines.length - 1 ? '  ' : ''}`,
    )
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
