// Turns an entry's text into markdown that SiYuan shows and does not run, and compares texts across its rewriting.

/** A paragraph, a list or a fenced block of an entry's text. */
export interface Passage {
  start: number
  end: number
  /** What to send to SiYuan: the passage, escaped. */
  markdown: string
  /** Whether SiYuan is sure to make exactly one block of it. */
  isOneBlock: boolean
}

const LINE: RegExp = /([^\r\n]*)(?:\r\n|\r|\n|$)/g
const FENCE: RegExp = /^(`{3,}|~{3,})[ \t]*([\w+#.-]*)[ \t]*$/
/** SiYuan runs a code block in these languages, or sends it to a server, instead of showing it. */
const DIAGRAM: RegExp = /^(abc|echarts|flowchart|graphviz|infographic|mermaid|mindmap|plantuml)$/i
/** The start of a heading or a list item. */
const MARKER: RegExp = /^(?:#{1,6}| {0,8}(?:[-*+]|\d{1,9}\.)) (?=[\p{L}\p{N}`]|\*\*[\p{L}\p{N}])/u
/** Code and bold that are harmless even if SiYuan does not take them as such. */
const SAFE_SPAN: RegExp =
  /((?<=^|[ (])(?:`[\w./-][\w ./=,@-]*(?<! )`|\*\*[\p{L}\p{N}][\p{L}\p{N} ,.'-]*(?<=[\p{L}\p{N}])\*\*)(?=$|[ ).,;:]))/u
const INLINE_SYNTAX: RegExp =
  /[\\`*<{}[\]#$~^|]|&(?! )|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|=(?==)|(?<==)=|\((?=\()|(?<=\()\(|:(?=[\w+-]+:)/g
/** Would begin a quote, a rule, a table, a list or a block of SiYuan's own. */
const BLOCK_SYNTAX: RegExp = /^(\s*)(?:([>+=;:-])|(\d+)([.)])(?=\s|$))/
/** Control characters, line separators, and U+2038, which SiYuan takes for the caret and drops. */
const UNPRINTABLE: RegExp = /[^\P{Cc}\t\n]|[\u2038\u2028\u2029]/gu
const VISIBLE: RegExp = /[^\s\p{C}\p{M}]/u
const TITLE_LENGTH = 60
/** Past this many pairs of blocks, texts are not compared, and every block is replaced. */
const MAX_PAIRS = 4_000_000

function printable(text: string): string {
  // SiYuan drops a zero-width space, which could join what is around it into syntax.
  return text.replaceAll('\u200b', '').replace(UNPRINTABLE, '\ufffd')
}

function truncate(text: string, length: number): string {
  const letters = [...text.slice(0, 2 * length + 2)]
  return letters.length > length ? `${letters.slice(0, length).join('').trimEnd()}…` : text
}

function escapeLine(line: string): string {
  const [marker = ''] = MARKER.exec(line) ?? []
  const rest = line
    .slice(marker.length)
    .split(SAFE_SPAN)
    .map((piece, at) => (at % 2 ? piece : piece.replace(INLINE_SYNTAX, '\\$&')))
    .join('')
  return marker + rest.replace(BLOCK_SYNTAX, '$1$3\\$2$4')
}

/** Escapes any text as part of one line, cut to `length` characters. */
export function escapeInline(text: string, length: number): string {
  return truncate(printable(text.replace(/\s+/g, ' ').trim()), length).replace(INLINE_SYNTAX, '\\$&')
}

function codeBlock(language: string, lines: readonly string[]): string {
  const code = printable(lines.join('\n'))
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${DIAGRAM.test(language) ? '' : language}\n${code}\n${fence}`
}

/** Splits a text at its blank lines. Headings, lists, bold and code keep their look; all other syntax is escaped. */
export function splitPassages(text: string): Passage[] {
  const lines = [...text.matchAll(LINE)].map(({ 1: line = '', index }) => ({ line, index }))
  const passages: Passage[] = []
  const unclosed = new Set<string>()
  const findFenceEnd = (from: number): number => {
    const [, fence] = FENCE.exec(lines[from]?.line ?? '') ?? []
    if (!fence || unclosed.has(fence)) return -1
    for (let at = from + 1; at < lines.length; at++) if (lines[at]?.line.trimEnd() === fence) return at
    unclosed.add(fence)
    return -1
  }
  const isProse = (at: number): boolean => VISIBLE.test(lines[at]?.line ?? '') && findFenceEnd(at) < 0

  for (let first = 0, last = 0; first < lines.length; first = last + 1) {
    const fenceEnd = findFenceEnd(first)
    const isCode = fenceEnd >= 0
    last = isCode ? fenceEnd : first
    if (!isCode && !isProse(first)) continue
    while (!isCode && isProse(last + 1)) last++
    const own = lines.slice(first, last + 1).map(({ line }) => line)
    passages.push({
      start: lines[first]?.index ?? 0,
      end: (lines[last]?.index ?? 0) + (own.at(-1)?.length ?? 0),
      markdown: isCode
        ? codeBlock(FENCE.exec(own[0] ?? '')?.[2] ?? '', own.slice(1, -1))
        : own.map((line) => escapeLine(printable(line))).join('\n'),
      isOneBlock: isCode || !own.some((line) => MARKER.test(line)),
    })
  }
  // A document without a visible block would count as deleted.
  return passages.length > 0
    ? passages
    : [{ start: 0, end: text.length, markdown: '\ufffd', isOneBlock: true }]
}

export function joinPassages(passages: readonly Passage[]): string {
  return passages.map(({ markdown }) => markdown).join('\n\n')
}

export function escapeMarkdown(text: string): string {
  return joinPassages(splitPassages(text))
}

/** Returns markdown as it reads in SiYuan: without escapes, except in code. */
export function unescapeMarkdown(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])|(`+)[^`][\s\S]*?\2/g, (all, mark) => mark ?? all)
}

/** Returns the part of markdown that survives SiYuan's rewriting, so that two texts can be compared. */
export function canonical(markdown: string): string {
  return markdown.replace(/^[ \t>]*(?:(?:[-*+]|\d+\.) +)*/gm, '').replace(/[\s\p{C}\p{M}\\`]+/gu, '')
}

/** Makes a title from the first line of a text. It has no `/`, which would nest the document. */
export function makeTitle(text: string): string {
  const [line = ''] = /[^\r\n]*[\p{L}\p{N}][^\r\n]*/u.exec(text.slice(0, 2000)) ?? []
  const plain = line
    .replace(/^[\s#>*.-]+|[`*]/g, '')
    .replaceAll('/', '∕')
    .replace(/[\s\p{C}]+/gu, ' ')
  // The kernel takes a final `.sy` for its own file ending.
  return (
    truncate(plain.trim(), TITLE_LENGTH).replace(/\.(sy)?$/, (end) => (end === '.' ? '' : `${end}…`)) ||
    'Entry'
  )
}

/** Maps the index of each new block to that of the old one that it repeats: their longest common subsequence. */
export function matchBlocks(old: readonly string[], fresh: readonly string[]): Map<number, number> {
  const found = new Map<number, number>()
  if (old.length * fresh.length > MAX_PAIRS) return found
  const width = fresh.length + 1
  const lengths = new Uint16Array((old.length + 1) * width)
  const from = (a: number, b: number): number => lengths[a * width + b] as number
  for (let a = old.length - 1; a >= 0; a--) {
    for (let b = fresh.length - 1; b >= 0; b--)
      lengths[a * width + b] =
        old[a] === fresh[b] ? from(a + 1, b + 1) + 1 : Math.max(from(a + 1, b), from(a, b + 1))
  }
  for (let a = 0, b = 0; a < old.length && b < fresh.length; ) {
    if (old[a] === fresh[b]) found.set(b++, a++)
    else if (from(a + 1, b) >= from(a, b + 1)) a++
    else b++
  }
  return found
}
