// Puts stored text into Markdown so that it stays text: it can neither hide other entries nor pass for a status.

import { safe, safeLine } from '../text.js'

/** GitHub acts on mentions, e-mail addresses and references to issues even if they are escaped. */
const LIVE_WORD: RegExp = /((?:[\w.+/-]{0,64}[@#][\w./-]+|\bGH-\d+)+)/i

/** Escapes one line of safe text, so that no Markdown renderer takes any of it for markup. */
export function escapeMarkdown(line: string): string {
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

/** Like `escapeMarkdown`, for a comment on GitHub: what would notify somebody or become a link is set as code. */
export function escapeForGitHub(line: string): string {
  return line
    .trim()
    .split(LIVE_WORD)
    .map((part, at) => (at % 2 === 1 ? `\`${part}\`` : part.replace(/\S.*\S|\S/s, escapeMarkdown)))
    .join('')
}

/** A block quote that keeps the text's line breaks and indentation. */
export function quoteMarkdown(text: string, indent: string = ''): string[] {
  const lines = safe(text).split('\n')
  return lines.map((line, index) => {
    // Plain spaces would be dropped, or would begin a code block.
    const lead = (/^[ \t]*(?=\S)/.exec(line)?.[0] ?? '').replaceAll('\t', '    ').replaceAll(' ', '&nbsp;')
    return `${indent}> ${lead}${escapeMarkdown(line)}${index < lines.length - 1 ? '  ' : ''}`
  })
}

/** A list of names and values. A field without a value is left out. */
export function markdownFields(fields: Record<string, string | undefined>): string[] {
  return Object.entries(fields).flatMap(([name, value]) =>
    value ? `- **${name}:** ${escapeMarkdown(safeLine(value))}` : [],
  )
}
