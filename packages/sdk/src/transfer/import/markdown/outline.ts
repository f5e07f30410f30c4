import MarkdownIt, { type Token } from 'markdown-it'
import { shortHash } from '../item.js'
import { frontMatterOf } from './front-matter.js'
import { plain } from './inline.js'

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
  fields: Map<string, string[]>
  /** As in the file, but with front matter and comments made blank. */
  lines: string[]
  /** The indexes of the lines of code blocks. */
  code: Set<number>
  headings: Heading[]
  /** Where each reference link leads, by its label in upper case. */
  references: Map<string, string>
  /** Of all of the file, apart from its spacing. */
  digest: string
}

const KEPT: ReadonlySet<string> = new Set(['heading_open', 'fence', 'code_block'])
const MAX_HEADING_LENGTH = 2000

let parser: MarkdownIt | undefined

/** The headings with their text, and the code blocks. Other tokens are dropped as they come, to bound memory. */
function blocksOf(text: string, env: object): Token[] {
  parser ??= new MarkdownIt('commonmark')
  const kept: Token[] = []
  const sink: Token[] = []
  sink.push = (token) =>
    KEPT.has(token.type) || kept.at(-1)?.type === 'heading_open' ? kept.push(token) : kept.length
  parser.block.parse(text, parser, env, sink)
  return kept
}

/** Comments are a template's hints or a tool's marks. One that never closes is text. */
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

export function outlineOf(fileLines: readonly string[]): Outline {
  const { fields, length } = frontMatterOf(fileLines)
  // On some keyboards, the key that types # makes the next space a no-break one.
  const lines = fileLines.map((line, at) => (at < length ? '' : line.replace(/^(#{1,6})\u00a0/, '$1 ')))
  const env: { references?: Record<string, { href: string }> } = {}
  const tokens = blocksOf(lines.join('\n'), env)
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
    headings.push({ level: Number(tag.slice(1)), text: plain(said.join()), start, end })
  })
  blankComments(lines, code)
  const references = Object.entries(env.references ?? {}).map(([label, { href }]) => [label, href] as const)
  const digest = shortHash(fileLines.map((line) => line.trim()).filter(Boolean))
  return { fields, lines, code, headings, references: new Map(references), digest }
}

/** The lines from `start` up to `end` as one text, without those `omitted` and without runs of blank lines. */
export function textOf(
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
