// The parsing that the importers of notes and of decision records share: front matter, headings, code and dates.

import { basename } from 'node:path'
import { isObject } from '@mootbook/core/driver'
import MarkdownIt, { type Token } from 'markdown-it'
import { parse } from 'yaml'
import { stripMarkup } from '../../promoted/status.js'
import type { DateOrder } from './api.js'
import { shortHash } from './importer.js'

export const MARKDOWN_FILE: RegExp =
  /\.(?:md|mdx|mdc|markdown|mdown|mkd)$|^\.(?:cursor|windsurf|cline)rules$/i

export interface Heading {
  level: number
  /** Without marks or links. */
  text: string
  /** The index of its first line, and of the line after it: a setext heading takes two. */
  start: number
  end: number
}

/** A Markdown file, as far as importing needs to understand it. */
export interface Outline {
  /** The front matter, by `normaliseLabel`. A list has one value for each of its items. */
  fields: Map<string, string[]>
  /** As in the file, but with front matter and comments made blank. */
  lines: string[]
  /** The indexes of the lines of code blocks. */
  code: Set<number>
  headings: Heading[]
  /** Where each reference link leads, by its label in upper case. */
  references: Map<string, string>
  /** A hash of the whole file, apart from its spacing. */
  digest: string
}

/** Longer front matter is read line by line, which costs no more than its length. */
const MAX_YAML_LENGTH = 8192
const FIELD: RegExp = /^([\w -]{1,40})[:=](.*)$/
const KEPT: ReadonlySet<string> = new Set(['heading_open', 'fence', 'code_block'])
const MAX_HEADING_LENGTH = 2000

let parser: MarkdownIt | undefined

export function fileStem(path: string): string {
  return basename(path).replace(/(?<=.)\.\w+$/, '')
}

/** A list of tags has commas between them, or else spaces. */
export function splitTags(values: readonly string[] = []): string[] {
  return values.flatMap((value) => value.split(values.length > 1 || value.includes(',') ? ',' : ' '))
}

/** `Decision-Makers`, `decision_makers` and `Decision maker(s)` are one field. */
export function normaliseLabel(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}]/gu, '')
}

function parseYaml(text: string): [string, unknown][] | undefined {
  try {
    const value: unknown = parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false })
    return isObject(value) ? Object.entries(value) : undefined
  } catch {
    return undefined
  }
}

/** Reads TOML, and what is meant as YAML but is not valid, such as a title with a colon in it. */
function parseByLine(lines: readonly string[]): [string, unknown][] {
  return lines.flatMap((line): [string, unknown][] => {
    const [, name, value = ''] = FIELD.exec(line) ?? []
    return name === undefined ? [] : [[name, value.trim().replace(/^(["'])(.*)\1$/, '$2')]]
  })
}

/** `length` is the number of lines that it takes, with its fences. */
function parseFrontMatter(lines: readonly string[]): { fields: Outline['fields']; length: number } {
  const start = lines.findIndex((line) => line.trim() !== '')
  const fence = lines[start]?.trimEnd()
  const closes = (line: string, at: number): boolean => at > start && [fence, '...'].includes(line.trimEnd())
  const end = fence === '---' || fence === '+++' ? lines.findIndex(closes) : -1
  const inner = end < 0 ? [] : lines.slice(start + 1, end)
  const text = inner.join('\n')
  const isData = (line: string): boolean => FIELD.test(line) || /^(?:\s|#|-|\[|$)/.test(line)
  const yaml = fence === '---' && end > 0 && text.length <= MAX_YAML_LENGTH ? parseYaml(text) : undefined
  const pairs = yaml ?? (inner.every(isData) ? parseByLine(inner) : [])
  // Prose between two rules is text.
  const isComment = end > 0 && inner.every((line) => /^(?:#|$)/.test(line))
  if (pairs.length === 0 && !isComment) return { fields: new Map(), length: 0 }
  const texts = (value: unknown): string[] =>
    [value].flat().filter((each): each is string => typeof each === 'string' && each.trim() !== '')
  return {
    fields: new Map(pairs.map(([name, value]) => [normaliseLabel(name), texts(value)])),
    length: end + 1,
  }
}

/** Returns the tokens of headings, of their text and of code blocks. Other tokens are dropped as they come, to bound memory. */
function parseBlocks(text: string, env: object): Token[] {
  parser ??= new MarkdownIt('commonmark')
  const kept: Token[] = []
  const sink: Token[] = []
  sink.push = (token) =>
    KEPT.has(token.type) || kept.at(-1)?.type === 'heading_open' ? kept.push(token) : kept.length
  parser.block.parse(text, parser, env, sink)
  return kept
}

/** Takes out comments, which are a template's hints or a tool's marks. One that never closes is kept as text. */
function blankComments(lines: string[], code: ReadonlySet<number>): void {
  const lastClose = lines.findLastIndex((line) => line.includes('-->'))
  let isOpen = false
  for (let at = 0; at <= lastClose; at++) {
    const line = lines[at] ?? ''
    if (!isOpen && (code.has(at) || !line.includes('<!--'))) continue
    let kept = ''
    let inCode = false
    const pieces = line.split(/(<!--|-->|`)/)
    const lastCloser = at < lastClose ? pieces.length : pieces.lastIndexOf('-->')
    pieces.forEach((piece, index) => {
      if (isOpen) isOpen = piece !== '-->'
      else if (piece === '<!--' && !inCode && index < lastCloser) isOpen = true
      else {
        if (piece === '`') inCode = !inCode
        kept += piece
      }
    })
    lines[at] = kept.trimEnd()
  }
}

export function parseOutline(fileLines: readonly string[]): Outline {
  const { fields, length } = parseFrontMatter(fileLines)
  // On some keyboards, the key that types # makes the next space a no-break one.
  const lines = fileLines.map((line, at) => (at < length ? '' : line.replace(/^(#{1,6})\u00a0/, '$1 ')))
  const env: { references?: Record<string, { href: string }> } = {}
  const tokens = parseBlocks(lines.join('\n'), env)
  const code = new Set<number>()
  const headings: Heading[] = []
  tokens.forEach(({ type, tag, level, map }, index) => {
    const [start = 0, end = 0] = map ?? []
    if (type === 'fence' || type === 'code_block') for (let at = start; at < end; at++) code.add(at)
    const said = [tokens[index + 1]?.content ?? '']
    // A paragraph with a rule right under it is, to its writer, no heading.
    if (type !== 'heading_open' || level > 0 || end - start > 2) return
    if (said.join().length > MAX_HEADING_LENGTH) return
    blankComments(said, new Set())
    headings.push({ level: Number(tag.slice(1)), text: stripMarkup(said.join()), start, end })
  })
  blankComments(lines, code)
  const references = Object.entries(env.references ?? {}).map(([label, { href }]) => [label, href] as const)
  const digest = shortHash(fileLines.map((line) => line.trim()).filter(Boolean))
  return { fields, lines, code, headings, references: new Map(references), digest }
}

/** Joins the lines from `start` up to `end`, without those `omitted` and without runs of blank lines. */
export function joinLines(
  { lines, code }: Outline,
  start: number,
  end: number,
  omitted: ReadonlySet<number> = new Set(),
): string {
  const kept: string[] = []
  for (let at = start; at < end; at++) {
    const line = code.has(at) ? (lines[at] ?? '') : (lines[at] ?? '').trimEnd()
    if (!omitted.has(at) && (line !== '' || code.has(at) || kept.at(-1))) kept.push(line)
  }
  return kept.join('\n').trimEnd()
}

/** A date as midnight UTC, for each order in which it can be read. Both are undefined if the text has no date. */
type DateReadings = Partial<Record<DateOrder, string>>

const MAX_DATE_LENGTH = 200
/** How each month begins in English, German, French, Spanish, Italian, Portuguese and Dutch, without accents. */
const MONTHS: readonly RegExp[] = [
  /^(?:jan|ene|gen)/,
  /^fe[bv]/,
  /^(?:m(?:aa|a|ae)r|mrt|mrz)/,
  /^a[pvb]r/,
  /^m(?:a[yig]|ei)/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^a(?:ug|ou|go)/,
  /^se[pt]/,
  /^o(?:[ckt]|u)t/,
  /^nov/,
  /^d[ei][cz]/,
]
const YEAR_FIRST: RegExp = /(?<!\d)(\d{4}) ?[-/.年년 ] ?(\d\d?) ?[-/.月월 ] ?(\d\d?)(?!\d)/
const COMPACT: RegExp = /(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)/
const YEAR_LAST: RegExp = /(?<!\d)(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])/
const DAY_MONTH: RegExp = /(?<!\d)(\d\d?)[-/. ]{0,2}([a-z]{3,10})[-/., ]{0,3}(\d{4}|\d\d)(?![\d:])/
const MONTH_DAY: RegExp =
  /([a-z]{3,10})[-/. ]{0,2}(\d\d?)[-/., ]{1,3}(?:[\d:]{5,8} (?:\S{1,6} )?)?(\d{4})(?!\d)/
const YEAR_MONTH: RegExp = /(?<!\d)(\d{4})[-/., ]{1,2}([a-z]{3,10})[-/. ]{1,2}(\d\d?)(?!\d)/

function toIsoDay(year: string = '', month: string = '', day: string = ''): string | undefined {
  const number = /^\d/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.test(month)) + 1
  const fullYear = Number(year) + (year.length > 2 ? 0 : Number(year) < 70 ? 2000 : 1900)
  const date = new Date(Date.UTC(fullYear, number - 1, Number(day)))
  const isReal = date.getUTCFullYear() === fullYear && date.getUTCMonth() === number - 1
  return isReal ? date.toISOString() : undefined
}

function inBothOrders(date: string | undefined): DateReadings {
  return date === undefined ? {} : { dmy: date, mdy: date }
}

/** Reads the first date in a text. A time of day is left out. */
export function parseDate(typed: string): DateReadings {
  const text = typed
    .slice(0, MAX_DATE_LENGTH)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\p{Pd}|−/gu, '-')
    .replace(/(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b/g, '')
    .replace(/\s+/g, ' ')
  const iso = YEAR_FIRST.exec(text) ?? COMPACT.exec(text)
  if (iso) return inBothOrders(toIsoDay(iso[1], iso[2], iso[3]))
  const [, first, mark, second, year = ''] = YEAR_LAST.exec(text) ?? []
  // 17-06-30 may begin with its year, too.
  if (year.length === 4 || mark === '/' || mark === '.') {
    const [dmy, mdy] = [toIsoDay(year, second, first), toIsoDay(year, first, second)]
    return mark === '.' && dmy ? inBothOrders(dmy) : { dmy, mdy }
  }
  const [a, b, c] = [YEAR_MONTH.exec(text), MONTH_DAY.exec(text), DAY_MONTH.exec(text)]
  return inBothOrders(
    toIsoDay(a?.[1], a?.[2], a?.[3]) ?? toIsoDay(b?.[3], b?.[1], b?.[2]) ?? toIsoDay(c?.[3], c?.[2], c?.[1]),
  )
}

/** Finds the order that these dates prove, as 25/04/2021 does. Returns undefined if they prove none, or both. */
export function inferOrder(dates: readonly DateReadings[]): DateOrder | undefined {
  const proven = (['dmy', 'mdy'] as const).filter((order) =>
    dates.some((date) => date[order] !== undefined && !(date.dmy && date.mdy)),
  )
  return proven.length === 1 ? proven[0] : undefined
}
