// Reads a text file into what the importers of notes and of decision records need: front matter, and blocks from
// markdown-it's tokens.
import { basename } from 'node:path'
import { checkScope, isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import MarkdownIt, { type Token } from 'markdown-it'
import { parse as parseToml } from 'smol-toml'
import { parse as parseYaml } from 'yaml'
import { stripMarkup } from '../../promoted/status.js'
import { type Skip, type SourceFile, shortHash } from './importer.js'
import { toMarkdown } from './markup.js'
import { readTextLines } from './sources.js'

export const DOCUMENT_FILE: RegExp =
  /\.(?:md|mdx|mdc|markdown|mdown|mkd|rst|adoc|asciidoc)$|^\.(?:cursor|windsurf|cline)rules$/i

export interface Block {
  /** An `item` is a paragraph in a list, and a `row` is a table's. */
  type: 'heading' | 'paragraph' | 'item' | 'row'
  /** A heading's rank, or how deep any other block is nested. */
  level: number
  /** The inline Markdown of each line, or of each cell. A heading has one part, without marks or links. */
  parts: string[]
  /** The index of its first line, and of the line after it. */
  start: number
  end: number
}

export interface Document {
  /** The front matter, by `normaliseLabel`. A list has one value for each of its items. */
  fields: Map<string, string[]>
  /** As Markdown, and numbered as in the file. Front matter, comments and embedded data are made blank. */
  lines: string[]
  /** The indexes of the lines of code blocks. */
  codeLines: Set<number>
  blocks: Block[]
  /** Reduces inline Markdown to its words and its links, as `[words](target)`. What is struck out is dropped. */
  flatten(markdown: string): string
  /** Names what was made blank, apart from the front matter. */
  omissions: string[]
  /** A hash of the whole file, apart from its spacing. */
  digest: string
}

const MAX_FRONT_MATTER_LENGTH = 32_768
const MAX_HEADING_LENGTH = 2000
const MAX_INLINE_LENGTH = 20_000
const EMBEDDED_DATA: RegExp = /(?<=\bdata:[\w/+.;=-]{1,100};base64,)[\w+/=%-]+/gi
const BADGE: RegExp = /\/badge\/([^?.]*)/
/** As a scope, these would bring an entry up at every edit. */
const ALL_FILES: RegExp = /^[*/]+(?:\.\*)?$/
const SCOPE_FIELDS: readonly string[] = ['globs', 'applyto', 'paths']
const SUMMARY_FIELDS: readonly string[] = ['name', 'description', 'summary']

const parser: MarkdownIt = new MarkdownIt('commonmark').enable(['table', 'strikethrough'])

export function fileStem(path: string): string {
  return basename(path).replace(/(?<=.)\.\w+$/, '')
}

/** A list of tags has commas between them, or else spaces. */
export function splitTags(values: readonly string[] = []): string[] {
  return values.flatMap((value) => value.split(values.length > 1 || value.includes(',') ? ',' : ' '))
}

/** `Decision-Makers`, `decision_makers` and `Décision maker(s)` are one field. */
export function normaliseLabel(label: string): string {
  return label.normalize('NFKD').toLowerCase().replace(/\P{L}/gu, '')
}

function listValues(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => (Array.isArray(each) ? [] : listValues(each)))
  if (value instanceof Date) return [value.toISOString()]
  if (isObject(value)) return typeof value.name === 'string' ? [value.name] : []
  return String(value ?? '').trim() === '' ? [] : [String(value).trim()]
}

/** Returns undefined for a text that is not valid. */
function parseData(text: string, isToml: boolean = false): unknown {
  try {
    const options = { schema: 'failsafe', logLevel: 'error', uniqueKeys: false } as const
    return isToml ? parseToml(text) : (parseYaml(text, options) ?? {})
  } catch {
    return undefined
  }
}

/** People, and Cursor, leave out the quotes that YAML needs: `globs: *.ts`, `title: ADR 1: Queues`. */
function addQuotes(yaml: string): string {
  return yaml.replace(/^( *-(?= )|[\w -]{1,40}:) *(\S.*)/gm, (_, lead, value) =>
    parseData(`key: ${value}`) ? `${lead} ${value}` : `${lead} ${JSON.stringify(value)}`,
  )
}

/** Reads YAML or TOML front matter, and makes its lines blank. */
function takeFrontMatter(lines: string[]): Document['fields'] {
  const start = lines.findIndex((line) => line.trim() !== '')
  const fence = lines[start]?.trimEnd()
  const closes = (line: string, at: number): boolean => at > start && [fence, '...'].includes(line.trimEnd())
  const end = fence === '---' || fence === '+++' ? lines.findIndex(closes) : -1
  const text = lines.slice(start + 1, Math.max(end, 0)).join('\n')
  if (end < 0 || text.length > MAX_FRONT_MATTER_LENGTH) return new Map()
  const strict = parseData(text, fence === '+++')
  const data = isObject(strict) ? strict : parseData(addQuotes(text))
  // Prose between two rules is text.
  if (!isObject(data)) return new Map()
  lines.fill('', 0, end + 1)
  const pairs = Object.entries({ ...(isObject(data.metadata) && data.metadata), ...data })
  return new Map(pairs.map(([name, value]) => [normaliseLabel(name), listValues(value)]))
}

function flattenTokens(tokens: readonly Token[]): string {
  let text = ''
  let target = ''
  let isStruck = false
  for (const token of tokens) {
    const { type, content } = token
    const tag = type === 'html_inline' ? content.toLowerCase() : type
    if (/^(?:s_|<\/?(?:s|del|strike)>)/.test(tag)) isStruck = /^(?:s_open|<\w)/.test(tag)
    else if (isStruck) continue
    else if (type === 'link_open') {
      target = (token.attrGet('href') ?? '').replaceAll('(', '%28').replaceAll(')', '%29')
      text += '['
    } else if (type === 'link_close') text += `](${target || '#'})`
    // A status may be a badge, whose words are in its address.
    else if (type === 'image')
      text += [content, ...(BADGE.exec(token.attrGet('src') ?? '')?.[1]?.split(/[-/]/) ?? [])].join(', ')
    else if (/^(?:text|code_inline)/.test(type)) text += content
    else if (/^<t[dh]\b/.test(tag)) text += '|'
    else if (/break$|^<br/.test(tag)) text += ' '
  }
  return text.replace(/\s+/g, ' ').trim()
}

/** Takes the comments out of a block's lines, and counts them. One that never closes is text. */
function blankComments(lines: string[], start: number, end: number): number {
  let count = 0
  const source = lines.slice(start, end).join('\n')
  const kept = source.replace(/`[^`\n]*`|<!--[\s\S]*?(?:-->|$)/g, (found) => {
    if (!found.endsWith('-->')) return found
    count += Number(!found.startsWith('<!-- moot:'))
    return found.replace(/[^\n]+/g, '')
  })
  for (const [offset, line] of kept.split('\n').entries()) lines[start + offset] = line
  return count
}

/** Shows each block token with the two before it. None is kept, since a long file has a million. */
function readTokens(text: string, env: object, visit: (token: Token, ...before: Token[]) => void): void {
  let recent: Token[] = []
  const sink: Token[] = []
  // The parser fills a token in after it pushes it, so each is shown when the next comes.
  const flush = (): void => recent[0] && visit(recent[0], ...recent.slice(1))
  sink.push = (token) => {
    flush()
    recent = [token, ...recent.slice(0, 2)]
    return 0
  }
  parser.block.parse(text, parser, env, sink)
  flush()
}

export function parseDocument(fileLines: readonly string[], name: string): Document {
  let embedded = 0
  const source = fileLines.map((line) =>
    // On some keyboards, the key that types # makes the next space a no-break one.
    line.replace(/^(#{1,6})\u00a0/, '$1 ').replace(EMBEDDED_DATA, () => {
      embedded++
      return '…'
    }),
  )
  const fields = takeFrontMatter(source)
  const lines = toMarkdown(source, name)
  const env = {}
  const codeLines = new Set<number>()
  const blocks: Block[] = []
  let comments = 0
  readTokens(lines.join('\n'), env, ({ type, level, map, content }, opener, container) => {
    const [start = 0, end = 0] = (opener?.type === 'heading_open' ? opener.map : map) ?? []
    if (type === 'fence' || type === 'code_block') for (let at = start; at < end; at++) codeLines.add(at)
    else if (type === 'tr_open' || content.includes('<!--')) comments += blankComments(lines, start, end)
    const add = (type: Block['type'], parts: string[], rank: number = level): number =>
      blocks.push({ type, level: rank, parts, start, end })
    // A paragraph with a rule right under it is, to its writer, no heading.
    const isHeading = opener?.type === 'heading_open' && level === 1 && end - start <= 2

    if (type === 'tr_open') add('row', [])
    else if (type === 'html_block') add('paragraph', lines.slice(start, end))
    else if (type !== 'inline') return
    else if (opener?.tag === 'td' || opener?.tag === 'th') blocks.at(-1)?.parts.push(content)
    else if (isHeading && content.length <= MAX_HEADING_LENGTH)
      add(
        'heading',
        [stripMarkup(content.replace(/(`[^`]*`)|<!--.*?-->/g, '$1'))],
        Number(opener.tag.slice(1)),
      )
    else add(container?.type === 'list_item_open' ? 'item' : 'paragraph', content.split('\n'))
  })
  return {
    fields,
    lines,
    codeLines,
    blocks,
    flatten: (markdown) =>
      flattenTokens(parser.parseInline(markdown.slice(0, MAX_INLINE_LENGTH), env)[0]?.children ?? []),
    omissions: [
      ...(comments > 0 ? [counted(comments, 'comment')] : []),
      ...(embedded > 0 ? [`the data of ${counted(embedded, 'embedded file')}`] : []),
    ],
    digest: shortHash(fileLines.map((line) => line.trim()).filter(Boolean)),
  }
}

export function readDocument(file: SourceFile): Document | Skip {
  const lines = readTextLines(file)
  return Array.isArray(lines) ? parseDocument(lines, file.path) : lines
}

/** What front matter gives any entry, and a note on all that is left out. `isUsed` names the caller's own fields. */
export function readFrontMatter(
  { fields, omissions }: Document,
  isUsed: (field: string) => boolean,
): { summary: string[]; scope: string[] | undefined; notes: string[] } {
  const left = [...omissions]
  const typed = SCOPE_FIELDS.flatMap((field) => fields.get(field) ?? [])
  // A comma separates patterns, except in braces.
  const patterns = typed.flatMap((list) => list.match(/(?:\{[^{}]*\}|[^,\n])+/g) ?? [])
  const scope = patterns.flatMap((each) => {
    const pattern = each
      .replace(/ #.*/, '')
      .trim()
      .replace(/^\[?["']|["']\]?$/g, '')
    try {
      return /^(?:null|~|)$/.test(pattern) ? [] : (checkScope([pattern.replace(/^\/(?=.)/, './')]) ?? [])
    } catch {
      left.push('a pattern that a scope cannot hold')
      return []
    }
  })
  const known = [...SCOPE_FIELDS, ...SUMMARY_FIELDS, 'title']
  const unused = [...fields].filter(
    ([field, { length }]) => length > 0 && !known.includes(field) && !isUsed(field),
  )
  if (unused.length > 0)
    left.push(`the front matter's ${unused.map(([field]) => field.slice(0, 20)).join(', ')}`)
  return {
    summary: SUMMARY_FIELDS.flatMap((field) => fields.get(field) ?? []),
    scope: scope.length > 0 && !scope.some((each) => ALL_FILES.test(each)) ? [...new Set(scope)] : undefined,
    notes: left.length > 0 ? [`Left out: ${left.join('; ')}.`] : [],
  }
}

/** Joins the lines from `start` up to `end`, without those `omitted` and without runs of blank lines. */
export function joinLines(
  { lines, codeLines }: Document,
  start: number,
  end: number,
  omitted: ReadonlySet<number> = new Set(),
): string {
  const kept: string[] = []
  for (let at = start; at < end; at++) {
    const line = codeLines.has(at) ? (lines[at] ?? '') : (lines[at] ?? '').trimEnd()
    if (!omitted.has(at) && (line !== '' || codeLines.has(at) || kept.at(-1))) kept.push(line)
  }
  return kept.join('\n').trimEnd()
}
