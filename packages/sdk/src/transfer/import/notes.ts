// Imports Markdown notes and instruction files: one entry for each section.
import { basename, dirname } from 'node:path'
import { LIMITS } from '@mootbook/core'
import type { DateOrder } from './api.js'
import { parseDate, settleDate } from './dates.js'
import {
  type Block,
  DOCUMENT_FILE,
  type Document,
  fileStem,
  joinLines,
  normaliseLabel,
  readDocument,
  readFrontMatter,
  splitTags,
} from './document.js'
import {
  deriveId,
  type FoundFile,
  type Importer,
  type Item,
  limitTopics,
  makeTopics,
  type Skip,
  type SourceFile,
  shortHash,
  skip,
} from './importer.js'

/** In UTF-16 units, none of which takes over three bytes. The rest of the limit is room for the headings. */
const PART_LENGTH: number = LIMITS.textBytes / 4
/** In a file with more sections, each cites only the file's name, since fingerprinting one reads the whole file. */
const MAX_CITED_SECTIONS = 300
const HAS_WORDS: RegExp = /[\p{L}\p{N}]/u

const USED_FIELDS: RegExp = /^(?:tags|topics|date|created|authors?)$/

interface Section {
  /** Its heading, after those that it stands under. */
  trail: Block[]
  start: number
  body: number
  end: number
}

/** What a reader of one tool's notes knows better than their text. */
interface NoteOptions {
  topics?: string[]
  kind?: string
  /** Makes one entry of the file. */
  isWhole?: boolean
  dateOrder?: DateOrder
  /** The lines that came from entries here. */
  promoted?: ReadonlySet<number>
}

export const importer: Importer = {
  fileName: DOCUMENT_FILE,
  async read(files, { marked, dateOrder, onRead }) {
    const promoted = new Map<FoundFile, Set<number>>()
    for (const file of files)
      for (const [line, key] of file.markers ?? [])
        if (await marked.find(key)) promoted.set(file, (promoted.get(file) ?? new Set()).add(line))
    const pickTopics = limitTopics(
      files.map((file) => [...listTopics(file, file.tags), ...folderTopic(file)]),
    )
    return (function* () {
      for (const file of files) {
        const document = readDocument(file)
        const topics = pickTopics(listTopics(file, file.tags)) ?? pickTopics(folderTopic(file)) ?? ['notes']
        if ('code' in document) yield document
        else
          for (const each of readNotes(file, document, { promoted: promoted.get(file), dateOrder }))
            yield 'content' in each ? { ...each, topics } : each
        onRead(file, 1)
      }
    })()
  },
}

function folderTopic({ name }: SourceFile): string[] {
  return makeTopics([basename(dirname(name))], 'notes')
}

function listTopics(file: SourceFile, tags: readonly string[] = []): string[] {
  const stem = fileStem(file.path)
  const isNamedByFolder = /^(?:readme|index|skill)$/i.test(stem) && file.name.includes('/')
  return makeTopics([...(isNamedByFolder ? folderTopic(file) : [stem]), ...tags], 'notes')
}

export function readTags({ fields }: Document): string[] {
  return splitTags(fields.get('tags') ?? fields.get('topics'))
}

function splitSections(headings: readonly Block[], length: number): Section[] {
  const sections: Section[] = [{ trail: [], start: 0, body: 0, end: headings[0]?.start ?? length }]
  headings.forEach((heading, at) => {
    const above = sections.at(-1)?.trail.filter(({ level }) => level < heading.level) ?? []
    const end = headings[at + 1]?.start ?? length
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

/** Makes one item for each section. A heading with nothing but sections under it begins the text of each of those. */
export function* readNotes(
  file: SourceFile,
  document: Document,
  { promoted = new Set(), kind = 'note', isWhole, ...given }: NoteOptions = {},
): Generator<Item | Skip> {
  const { fields, lines } = document
  const headings = isWhole ? [] : document.blocks.filter(({ type }) => type === 'heading')
  const sections = splitSections(headings, lines.length)
  const [first, ...others] = headings
  // A document's title is left out of its sections' identities, so that it can be reworded.
  const title = first?.level === 1 && others.every(({ level }) => level > 1) ? first : undefined
  const front = readFrontMatter(document, (field) => USED_FIELDS.test(field))
  const { scope } = front
  const topics = given.topics ?? listTopics(file, readTags(document))
  const [date] = fields.get('date') ?? fields.get('created') ?? []
  const createdAt = settleDate(parseDate(date ?? ''), given.dateOrder)
  if (date && !createdAt) front.notes.push('Its date is not a day such as 2021-04-30, so it was not used.')
  const repeats = new Map<string, number>()
  const promotedLines = [...promoted]
  /** What the next item begins with, since no section holds it. */
  let lead = [...(fields.get('title') ?? []), ...front.summary]

  for (const at of promoted)
    yield skip(file, 'PROMOTED', 'it was promoted from an entry that is here', at + 1)
  for (const [at, { trail, start, body, end }] of sections.entries()) {
    const written = joinLines(document, body, end, promoted)
    const text = HAS_WORDS.test(written) ? written : ''
    const own = trail.filter((heading) => heading !== title).flatMap(({ parts }) => parts)
    const caption = (own.length > 0 ? own : (trail[0]?.parts ?? [])).join(' › ')
    if (text === '') {
      const hasSections = (sections[at + 1]?.trail.length ?? 0) > trail.length
      const isFileName = normaliseLabel(fileStem(caption)) === normaliseLabel(fileStem(file.path))
      if (hasSections && own.length === 0 && !isFileName) lead.push(caption)
      const isPromoted = promotedLines.some((line) => line >= body && line < end)
      if (hasSections || isPromoted || !HAS_WORDS.test(caption + lead.join(''))) continue
    }
    const name = JSON.stringify(own.map((words) => words.normalize('NFC').toLowerCase()))
    // Sections without text are counted apart, so that they change no other's identity.
    const tally = text === '' ? `${name} alone` : name
    const repeat = repeats.get(tally) ?? 0
    repeats.set(tally, repeat + 1)
    const span = lines.slice(start, end)
    const line =
      start +
      Math.max(
        span.findIndex((each) => each.trim() !== ''),
        0,
      ) +
      1
    const last = start + span.findLastIndex((each) => each.trim() !== '') + 1
    const parts = splitLongText(text)
    for (const [index, part] of parts.entries()) {
      const heading = parts.length > 1 ? `${caption} (part ${index + 1})`.trim() : caption
      const wording = [heading, part].filter(Boolean).join('\n\n')
      const isCited = sections.length <= MAX_CITED_SECTIONS && parts.length === 1 && wording !== ''
      const notes = front.notes.splice(0)
      if (index === 1) notes.push(`The section is too long for one entry, and became ${parts.length}.`)
      const paragraphs = [...new Set(lead.filter((each) => each !== caption)), wording].filter(Boolean)
      lead = []
      yield {
        identity: deriveId('markdown', file.origin, tally, repeat, index),
        file,
        line,
        content: { topics, text: paragraphs.join('\n\n'), kind, related: [], ...(scope && { scope }) },
        fate: { is: 'live' },
        author: (fields.get('author') ?? fields.get('authors'))?.join(', ') || undefined,
        createdAt,
        cites: isCited ? { start: line, end: last } : 'name',
        cited: isCited ? shortHash(span.map((each) => each.trim()).filter(Boolean)) : undefined,
        likeness: shortHash(wording || paragraphs),
        notes,
      }
    }
  }
  if (repeats.size + promoted.size === 0) yield skip(file, 'EMPTY', 'it has no text')
}
