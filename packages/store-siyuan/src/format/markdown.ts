/** A paragraph, a list or a fenced block of an entry's text. */
export interface Passage {
  start: number
  end: number
  /** What to send to SiYuan: it shows the passage, and nothing in it takes effect. */
  markdown: string
  /** Whether SiYuan is sure to make exactly one block of it. */
  single: boolean
}

const LINE: RegExp = /([^\r\n]*)(?:\r\n|\r|\n|$)/g
const FENCE: RegExp = /^(`{3,}|~{3,})[ \t]*([\w+#.-]*)[ \t]*$/
/** SiYuan runs a code block in these languages, or sends it to a server, instead of showing it. */
const DRAWN: RegExp = /^(abc|echarts|flowchart|graphviz|infographic|mermaid|mindmap|plantuml)$/i
const MARKER: RegExp = /^(?:#{1,6}| {0,8}(?:[-*+]|\d{1,9}\.)) (?=[\p{L}\p{N}`]|\*\*[\p{L}\p{N}])/u
/** Code and bold that are harmless even if SiYuan does not take them as such. */
const SPAN: RegExp =
  /((?<=^|[ (])(?:`[\w./-][\w ./=,@-]*(?<! )`|\*\*[\p{L}\p{N}][\p{L}\p{N} ,.'-]*(?<=[\p{L}\p{N}])\*\*)(?=$|[ ).,;:]))/u
const ACTIVE: RegExp =
  /[\\`*<{}[\]#$~^|]|&(?! )|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|=(?==)|(?<==)=|\((?=\()|(?<=\()\(|:(?=[\w+-]+:)/g
/** Would begin a quote, a rule, a table, a list or a block of SiYuan's own. */
const ACTIVE_START: RegExp = /^(\s*)(?:([>+=;:-])|(\d+)([.)])(?=\s|$))/
const CONTROL: RegExp = /[^\P{Cc}\t\n]/gu
/** Lute takes the first for the caret and drops it. */
const UNSHOWN: RegExp = /[\u2038\u2028\u2029]/g
const VISIBLE: RegExp = /[^\s\p{C}\p{M}]/u

function legible(text: string): string {
  // SiYuan drops a zero-width space, which could join what is around it into syntax.
  return text.replaceAll('\u200b', '').replace(CONTROL, '\ufffd').replace(UNSHOWN, '\ufffd')
}

function escaped(text: string): string {
  return text.replace(ACTIVE, '\\$&')
}

function inertStart(line: string): string {
  return line.replace(ACTIVE_START, (_, space, mark, digits, dot) =>
    mark ? `${space}\\${mark}` : `${space}${digits}\\${dot}`,
  )
}

function inertLine(line: string): string {
  const [marker = ''] = MARKER.exec(line) ?? []
  const pieces = line.slice(marker.length).split(SPAN)
  return marker + inertStart(pieces.map((piece, at) => (at % 2 ? piece : escaped(piece))).join(''))
}

/** Any text as part of one line of markdown, cut to `length` characters. */
export function inertPhrase(text: string, length: number): string {
  return escaped(clipped(legible(text.replace(/\s+/g, ' ').trim()), length))
}

export function clipped(text: string, length: number): string {
  const letters = [...text.slice(0, 2 * length + 2)]
  return letters.length > length ? `${letters.slice(0, length).join('').trimEnd()}…` : text
}

function codeBlock(language: string, lines: readonly string[]): string {
  const code = legible(lines.join('\n'))
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${DRAWN.test(language) ? '' : language}\n${code}\n${fence}`
}

/** Splits a text at its blank lines. Headings, lists, bold and code keep their look; all other syntax is escaped. */
export function passagesOf(text: string): Passage[] {
  const lines = [...text.matchAll(LINE)].map(({ 1: line = '', index }) => ({ line, index }))
  const passages: Passage[] = []
  const unclosed = new Set<string>()
  const fenceEnd = (from: number): number => {
    const [, fence] = FENCE.exec(lines[from]?.line ?? '') ?? []
    if (!fence || unclosed.has(fence)) return -1
    for (let at = from + 1; at < lines.length; at++) if (lines[at]?.line.trimEnd() === fence) return at
    unclosed.add(fence)
    return -1
  }
  const isProse = (at: number): boolean => VISIBLE.test(lines[at]?.line ?? '') && fenceEnd(at) < 0

  for (let first = 0, last = 0; first < lines.length; first = last + 1) {
    const closing = fenceEnd(first)
    last = Math.max(first, closing)
    if (closing < 0 && !isProse(first)) continue
    while (closing < 0 && isProse(last + 1)) last++
    const own = lines.slice(first, last + 1).map(({ line }) => line)
    passages.push({
      start: lines[first]?.index ?? 0,
      end: (lines[last]?.index ?? 0) + (own.at(-1)?.length ?? 0),
      markdown:
        closing < 0
          ? own.map((line) => inertLine(legible(line))).join('\n')
          : codeBlock(FENCE.exec(own[0] ?? '')?.[2] ?? '', own.slice(1, -1)),
      single: closing >= 0 || !own.some((line) => MARKER.test(line)),
    })
  }
  // A document without a visible block would count as deleted.
  return passages.length > 0 ? passages : [{ start: 0, end: text.length, markdown: '\ufffd', single: true }]
}

export function markdownOf(passages: readonly Passage[]): string {
  return passages.map(({ markdown }) => markdown).join('\n\n')
}

/** Markdown as it reads in SiYuan: without escapes, except in code. */
export function unescaped(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])|(`+)[^`][\s\S]*?\2/g, (all, mark) => mark ?? all)
}

/** What survives SiYuan's rewriting of markdown. Two texts with the same skeleton say the same. */
export function skeletonOf(markdown: string): string {
  return markdown.replace(/^[ \t>]*(?:(?:[-*+]|\d+\.) +)*/gm, '').replace(/[\s\p{C}\p{M}\\`]+/gu, '')
}
