import { safe, safeLine } from '@mootbook/core'

const TITLE_LENGTH = 80
const SLUG_LENGTH = 60
/** A span of code, unless it could be read as a marker. */
const CODE: RegExp = /((?<!`)`(?:(?!<!--)[^`]){1,500}`(?!`))/
const FENCE: RegExp = /^```[\w+-]*$/

/** These files are read raw as often as rendered, so only what would act as markup is escaped. */
function escaped(words: string): string {
  return (
    words
      .replace(/[\\`*[~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)/gu, '\\$&')
      .replaceAll('<', '&lt;')
      // A coding agent reads `@path` in its instructions as a file to include.
      .replace(/(?<![\p{L}\d])@/gu, '&#64;')
  )
}

/** One line that a renderer shows as it was written, but for its spans of code. */
export function inline(text: string): string {
  return safeLine(text)
    .split(CODE)
    .map((part, index) => (index % 2 === 1 ? part : escaped(part)))
    .join('')
    .replace(/^[#>=|:+-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
}

/** The lines of a text, of which only lists and closed blocks of code keep their meaning in Markdown. */
export function paragraphs(text: string): string[] {
  const lines = safe(text).trim().split('\n')
  const shown: string[] = []
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    let end = at + 1
    if (FENCE.test(line)) while (end < lines.length && !/```|<!--/.test(lines[end] ?? '')) end++
    if (FENCE.test(line) && lines[end] === '```') {
      for (; at < end; at++) shown.push(lines[at] ?? '')
      shown.push('```')
    } else {
      const [item = ''] = /^ {0,8}(?:[-*+]|\d{1,9}[.)]) (?=\S)/.exec(line) ?? []
      shown.push(item + inline(line.slice(item.length)))
    }
  }
  return shown
}

function cutAtWord(text: string, length: number, gap: string): string {
  const letters = [...text]
  if (letters.length <= length) return text
  const start = letters.slice(0, length + 1).join('')
  return start.includes(gap) ? start.slice(0, start.lastIndexOf(gap)) : letters.slice(0, length).join('')
}

/** The first sentence, up to the reason that it gives. */
export function titleOf(text: string): string {
  const [line = ''] = text.trimStart().slice(0, 1000).split('\n')
  const [sentence = ''] = safeLine(line)
    .replace(/^#+ /, '')
    .split(/(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?: |$)|[。;]|,? because /)
  return cutAtWord(sentence || safeLine(line), TITLE_LENGTH, ' ')
}

/** For a file's name. */
export function slugOf(title: string): string {
  const words = title
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+|['’]/gu, '')
    .normalize('NFC')
    .match(/[\p{L}\p{N}\p{M}]+/gu)
  const slug = words?.join('-') ?? 'decision'
  // File systems count bytes.
  return cutAtWord(slug, /^[\w-]*$/.test(slug) ? SLUG_LENGTH : SLUG_LENGTH / 2, '-')
}
