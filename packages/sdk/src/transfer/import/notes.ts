// Imports Markdown notes and instruction files: one entry for each section.
import { basename, dirname } from 'node:path'
import { LIMITS } from '@mootbook/core'
import {
  deriveId,
  type FoundFile,
  type Importer,
  type Item,
  makeTopics,
  type Skip,
  type SourceFile,
  shortHash,
  skip,
} from './importer.js'
import {
  fileStem,
  type Heading,
  joinLines,
  MARKDOWN_FILE,
  type Outline,
  parseDate,
  parseOutline,
  splitTags,
} from './markdown.js'
import { readTextLines } from './sources.js'

/** In UTF-16 units, none of which takes over three bytes. The rest of the limit is room for the headings. */
const PART_LENGTH: number = LIMITS.textBytes / 4
/** In a file with more sections, each cites only the file's name, since fingerprinting one reads the whole file. */
const MAX_CITED_SECTIONS = 300
const HAS_WORDS: RegExp = /[\p{L}\p{N}]/u

interface Section {
  /** Its heading, after those that it stands under. */
  trail: Heading[]
  start: number
  body: number
  end: number
}

export const importer: Importer = {
  fileName: MARKDOWN_FILE,
  async read(files, { marked, onRead }) {
    const promoted = new Map<FoundFile, Set<number>>()
    for (const file of files)
      for (const [line, key] of file.markers ?? [])
        if (await marked.find(key)) promoted.set(file, (promoted.get(file) ?? new Set()).add(line))
    return (function* () {
      for (const file of files) {
        const lines = readTextLines(file)
        if (Array.isArray(lines)) yield* readNotes(file, parseOutline(lines), promoted.get(file) ?? new Set())
        else yield lines
        onRead(file, 1)
      }
    })()
  },
}

function splitSections({ headings, lines }: Outline): Section[] {
  const sections: Section[] = [{ trail: [], start: 0, body: 0, end: headings[0]?.start ?? lines.length }]
  headings.forEach((heading, at) => {
    const above = sections.at(-1)?.trail.filter(({ level }) => level < heading.level) ?? []
    const end = headings[at + 1]?.start ?? lines.length
    sections.push({ trail: [...above, heading], start: heading.start, body: heading.end, end })
  })
  return sections
}

/** Splits between paragraphs, else between lines, else between words, else between characters. */
function splitLongText(text: string): string[] {
  const parts: string[] = []
  let rest = text
  while (rest.length > PART_LENGTH) {
    const head = rest.slice(0, PART_LENGTH)
    const gap = ['\n\n', '\n', ' '].map((mark) => head.lastIndexOf(mark)).find((at) => at > PART_LENGTH / 2)
    const end = gap ?? PART_LENGTH - Number(/[\ud800-\udbff]/.test(head.slice(-1)))
    parts.push(rest.slice(0, end))
    rest = rest.slice(end)
  }
  return [...parts, rest]
}

/** Makes one item for each heading that has text of its own. `promoted` are the lines that came from entries here. */
export function* readNotes(
  file: SourceFile,
  outline: Outline,
  promoted: ReadonlySet<number>,
): Generator<Item | Skip> {
  const { fields, headings, lines } = outline
  const sections = splitSections(outline)
  const [first, ...others] = headings
  // A document's title is left out of its sections' identities, so that it can be reworded.
  const title = first?.level === 1 && others.every(({ level }) => level > 1) ? first : undefined
  const stem = fileStem(file.path)
  const folder = basename(dirname(file.inProject ?? file.path))
  const fileTopics = [/^(?:readme|index)$/i.test(stem) && folder !== '.' ? folder : stem]
  const tags = splitTags(fields.get('tags') ?? fields.get('topics'))
  const date = parseDate(fields.get('date')?.[0] ?? fields.get('created')?.[0] ?? '')
  const createdAt = date.dmy && date.mdy && date.dmy !== date.mdy ? undefined : (date.dmy ?? date.mdy)
  const repeats = new Map<string, number>()
  let isEmpty = promoted.size === 0

  for (const at of promoted)
    yield skip(file, 'PROMOTED', 'it was promoted from an entry that is here', at + 1)
  for (const { trail, start, body, end } of sections) {
    const text = joinLines(outline, body, end, promoted)
    if (!HAS_WORDS.test(text)) continue
    isEmpty = false
    const own = trail.filter((heading) => heading !== title).map((heading) => heading.text)
    const name = JSON.stringify(own.map((words) => words.normalize('NFC').toLowerCase()))
    const repeat = repeats.get(name) ?? 0
    repeats.set(name, repeat + 1)
    const caption = (own.length > 0 ? own : [trail[0]?.text ?? fields.get('title')?.[0]]).join(' › ')
    const span = lines.slice(start, end)
    const line = start + span.findIndex((each) => each.trim() !== '') + 1
    const last = start + span.findLastIndex((each) => each.trim() !== '') + 1
    const parts = splitLongText(text)
    for (const [index, part] of parts.entries()) {
      const heading = parts.length > 1 ? `${caption} (part ${index + 1})`.trim() : caption
      const wording = heading ? `${heading}\n\n${part}` : part
      const isCited = sections.length <= MAX_CITED_SECTIONS && parts.length === 1
      yield {
        identity: deriveId('markdown', file.origin, name, repeat, index),
        file,
        line,
        content: {
          topics: makeTopics([...fileTopics, ...own.slice(-1), ...tags], 'notes'),
          text: wording,
          kind: 'note',
          related: [],
        },
        fate: { is: 'live' },
        author: fields.get('author')?.join(', ') || undefined,
        createdAt,
        cites: isCited ? { start: line, end: last } : 'name',
        cited: isCited ? shortHash(span.map((each) => each.trim()).filter(Boolean)) : undefined,
        likeness: shortHash(wording),
        notes:
          index === 1 ? [`The section is too long for one entry, and became ${parts.length}.`] : undefined,
      }
    }
  }
  if (isEmpty) yield skip(file, 'EMPTY', 'it has no text under any heading')
}
