// An entry's words as Markdown, for a decision record or a line of AGENTS.md.
// These files are read raw as often as rendered, so only what would act as markup is escaped.
import { type Entry, safe, safeLine } from '@mootbook/core'
import { formatDay, formatFullVoice, listTerms, viewEntry } from '@mootbook/core/view'

/** The longest text that a line of AGENTS.md quotes, since the whole file is read at the start of every task. */
export const MAX_LINE_LENGTH = 1000
/** Matches what `formatNotes` writes. */
export const NOTES: RegExp =
  / \((?:(?:Contested|What it replaced was contested)[^()]*: see entry \S+|(?:Tried or turned down|Governs `|Holds until \d).*)\.\)$/
/** Matches what `formatOrigin` writes. */
export const ORIGIN: RegExp = /^From the entry \S+ of this project's memory, .*/m
/** How a record begins to tell of a contest on an entry that its own entry replaced. */
export const INHERITED_CONTEST = 'What it replaced was contested'

const TITLE_LENGTH = 80
/** A span of code, unless it could be read as a marker. */
const CODE: RegExp = /((?<!`)`(?:(?!<!--)[^`]){1,500}`(?!`))/
const FENCE: RegExp = /^```[\w+-]*$/

function escapeWords(words: string): string {
  return (
    words
      .replace(/[\\`*[~]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#?\w+;)/gu, '\\$&')
      .replaceAll('<', '&lt;')
      // A coding agent reads `@path` in its instructions as a file to include.
      .replace(/(?<![\p{L}\d])@/gu, '&#64;')
  )
}

/** Makes one line that a renderer shows as it was written. Spans of code keep their meaning. */
export function escapeLine(text: string): string {
  return safeLine(text)
    .split(CODE)
    .map((part, index) => (index % 2 === 1 ? part : escapeWords(part)))
    .join('')
    .replace(/^[#>=|:+-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
}

/** Escapes each line of a text. Lists and closed blocks of code keep their meaning. */
export function escapeText(text: string): string[] {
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
      const [bullet = ''] = /^ {0,8}(?:[-*+]|\d{1,9}[.)]) (?=\S)/.exec(line) ?? []
      shown.push(bullet + escapeLine(line.slice(bullet.length)))
    }
  }
  return shown
}

/** Escapes a record's title, which other records use as the words of a link. */
export function escapeTitle(title: string): string {
  return escapeLine(title).replaceAll(']', '\\]')
}

export function cutAtWord(text: string, length: number, gap: string): string {
  const letters = [...text]
  if (letters.length <= length) return text
  const start = letters.slice(0, length + 1).join('')
  return start.includes(gap) ? start.slice(0, start.lastIndexOf(gap)) : letters.slice(0, length).join('')
}

/** Takes a text's first sentence, up to the reason that it gives. */
export function makeTitle(text: string): string {
  const [line = ''] = text.trimStart().slice(0, 1000).split('\n')
  const [sentence = ''] = safeLine(line)
    .replace(/^#+ /, '')
    .split(/(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?: |$)|[。;]|,? because /)
  return cutAtWord(sentence || safeLine(line), TITLE_LENGTH, ' ')
}

export function formatOrigin(entry: Entry): string {
  const [id, topics, day] = [entry.id, entry.topics.join(', '), formatDay(entry.createdAt)].map(escapeLine)
  const editors = entry.editedBy
    ? `, edited by ${escapeLine(entry.editedBy.map(formatFullVoice).join(' and '))}`
    : ''
  return `From the entry ${id} of this project's memory, on ${topics}, by ${escapeLine(formatFullVoice(entry))} on ${day}${editors}.`
}

/** Says how, where and how long an entry applies, in a sentence each. A pin means nothing outside memory. */
export function describeTerms(entry: Entry): string[] {
  const terms = listTerms({ ...entry, pinned: undefined }, (pattern) => `\`${pattern}\``)
  return terms.map((term) => escapeLine(`${term.charAt(0).toUpperCase()}${term.slice(1)}.`))
}

/** What follows an entry's words in AGENTS.md, where they would otherwise read as a rule for everywhere and ever. */
export function formatNotes(entry: Entry): string {
  const terms = describeTerms(entry).join(' ')
  return (terms && ` (${terms})`) + formatDissentNote(entry)
}

/** Points to an objection and never quotes it, since an agent reads every word of AGENTS.md as an instruction. */
function formatDissentNote(entry: Entry): string {
  const see = `see entry ${escapeLine(entry.id)}.`
  if (entry.status === 'contested') return ` (Contested, and not yet resolved: ${see})`
  return viewEntry(entry).dissent.length > 0 ? ` (${INHERITED_CONTEST}: ${see})` : ''
}
