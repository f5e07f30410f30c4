import { basename, dirname } from 'node:path'
import { LIMITS } from '@mootbook/core'
import { readDate } from '../dates.js'
import { derivedId, type Item, type Skip, shortHash, skip, tagsIn, topicsFrom } from '../item.js'
import type { SourceFile } from '../sources.js'
import { type Heading, type Outline, textOf } from './outline.js'

/** In UTF-16 units, of which none takes over three bytes. The rest of the limit is room for the headings. */
const PART_LENGTH: number = LIMITS.textBytes / 4
/** Fingerprinting a section reads its whole file, so in a file with more, sections cite only its name. */
const MOST_CITED = 300
const HAS_WORDS: RegExp = /[\p{L}\p{N}]/u

interface Section {
  /** Its heading, after those that it stands under. */
  trail: Heading[]
  start: number
  body: number
  end: number
}

function sectionsOf({ headings, lines }: Outline): Section[] {
  const sections: Section[] = [{ trail: [], start: 0, body: 0, end: headings[0]?.start ?? lines.length }]
  headings.forEach((heading, at) => {
    const above = sections.at(-1)?.trail.filter(({ level }) => level < heading.level) ?? []
    const end = headings[at + 1]?.start ?? lines.length
    sections.push({ trail: [...above, heading], start: heading.start, body: heading.end, end })
  })
  return sections
}

/** Splits between paragraphs, else between lines, else between words, else between characters. */
function partsOf(text: string): string[] {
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

export function stemOf(path: string): string {
  return basename(path).replace(/(?<=.)\.\w+$/, '')
}

/** One item for each heading that has text of its own. `promoted` are the lines that came from entries. */
export function* readNotes(
  file: SourceFile,
  outline: Outline,
  promoted: ReadonlySet<number>,
): Generator<Item | Skip> {
  const { fields, headings, lines } = outline
  const sections = sectionsOf(outline)
  const [first, ...others] = headings
  // A document's title is left out of its sections' identities, so that it can be reworded.
  const title = first?.level === 1 && others.every(({ level }) => level > 1) ? first : undefined
  const stem = stemOf(file.path)
  const folder =
    file.inProject === undefined ? basename(dirname(file.path)) : basename(dirname(file.inProject))
  const fileTopics = [/^(?:readme|index)$/i.test(stem) && folder !== '.' ? folder : stem]
  const tags = tagsIn(fields.get('tags') ?? fields.get('topics'))
  const date = readDate(fields.get('date')?.[0] ?? fields.get('created')?.[0] ?? '')
  const createdAt = date.dmy && date.mdy && date.dmy !== date.mdy ? undefined : (date.dmy ?? date.mdy)
  const repeats = new Map<string, number>()
  let isEmpty = promoted.size === 0

  for (const at of promoted)
    yield skip(file, 'PROMOTED', 'it was promoted from an entry that is here', at + 1)
  for (const { trail, start, body, end } of sections) {
    const text = textOf(outline, body, end, promoted)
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
    const parts = partsOf(text)
    for (const [index, part] of parts.entries()) {
      const heading = parts.length > 1 ? `${caption} (part ${index + 1})`.trim() : caption
      const said = heading ? `${heading}\n\n${part}` : part
      const isCited = sections.length <= MOST_CITED && parts.length === 1
      yield {
        identity: derivedId('markdown', file.origin, name, repeat, index),
        file,
        line,
        content: {
          topics: topicsFrom([...fileTopics, ...own.slice(-1), ...tags], 'notes'),
          text: said,
          kind: 'note',
          related: [],
        },
        fate: { is: 'live' },
        author: fields.get('author')?.join(', ') || undefined,
        createdAt,
        cites: isCited ? { start: line, end: last } : 'name',
        cited: isCited ? shortHash(span.map((each) => each.trim()).filter(Boolean)) : undefined,
        likeness: shortHash(said),
        notes:
          index === 1 ? [`The section is too long for one entry, and became ${parts.length}.`] : undefined,
      }
    }
  }
  if (isEmpty) yield skip(file, 'EMPTY', 'it has no text under any heading')
}
