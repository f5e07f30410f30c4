// Parses one document from its rows in SiYuan's index, and reads it as the record of an entry.
import {
  digest,
  type ForeignRecord,
  type KnownEvent,
  type MemoryEvent,
  type NewerFormat,
} from '@mootbook/core'
import { createdKey } from '@mootbook/core/driver'
import {
  EVENT_PREFIX,
  KEY_ATTRIBUTE,
  LOG_ATTRIBUTE,
  parseAttributes,
  parseEvent,
  parseStamp,
  ROLE_ATTRIBUTE,
  STAMP_ATTRIBUTE,
  STATUS_ATTRIBUTE,
  type Stamp,
  tagsToTopics,
} from '../format/attributes.js'
import { canonical, escapeMarkdown, unescapeMarkdown } from '../format/markdown.js'
import type { Attributes } from '../kernel/api.js'

export interface BlockRow {
  id: string
  rootId: string
  parentId: string
  type: string
  markdown: string
  /** The attribute list. Empty if it holds only the id and the time, as most do. */
  ial: string
}

export interface Block {
  id: string
  type: string
  markdown: string
  attributes: Attributes
}

/** One document as it was last read. */
export interface Doc {
  id: string
  attributes: Attributes
  /** The top-level blocks that have text, without the status block. */
  blocks: Block[]
  status: Block | undefined
  /** Each event, with the id of the block whose attribute holds it. */
  events: { event: MemoryEvent; block: string }[]
  /** Set if a later release wrote one of its events. */
  newer: NewerFormat | undefined
  /** A sentence for each attribute that should hold an event and does not. */
  faults: string[]
  stamp: Stamp | undefined
  /** The key of the entry that it was written for. A note of the user's has none. */
  key: string | undefined
  /** See `ROLE_ATTRIBUTE`. */
  role: string | undefined
}

type Creation = Extract<KnownEvent, { type: 'write' | 'supersede' }>

function parseEvents(blocks: readonly Block[]): Pick<Doc, 'events' | 'newer' | 'faults'> {
  const faults: string[] = []
  const events: Doc['events'] = []
  let newer: NewerFormat | undefined
  // Copies of an event are parsed once. They are looked up by name, since a value is long to hash.
  const parsed = new Map<string, { value: string; event: ReturnType<typeof parseEvent> }>()
  for (const { id, attributes } of blocks) {
    for (const [name, value] of Object.entries(attributes)) {
      if (!name.startsWith(EVENT_PREFIX)) continue
      const copy = parsed.get(name)
      const event = copy?.value === value ? copy.event : parseEvent(value)
      parsed.set(name, { value, event })
      if (typeof event === 'object') events.push({ event, block: id })
      else if (typeof event === 'number') newer ??= { place: `SiYuan block ${id}`, version: event }
      else faults.push(`The attribute ${name} of SiYuan block ${id} was skipped: ${event}.`)
    }
  }
  return { events, newer, faults }
}

/** Takes the lines of a status block out of the list or super block that it was dragged into. */
function withoutStatus(block: Block, status: Block): Block {
  const statusLines = status.markdown.split('\n').flatMap((line) => line.replace(/^[\s>]+/, '') || [])
  const lines = block.markdown.split('\n').filter((line) => !statusLines.some((each) => line.endsWith(each)))
  return { ...block, markdown: lines.join('\n') }
}

/** A block's own attribute list follows all that it holds, so the last mention of its id marks its place. */
function sortBlocks(doc: Doc, kramdown: string): Doc {
  const places = new Map<string | undefined, number>()
  for (const { 1: id, index } of kramdown.matchAll(/ id="(\d{14}-\w{7})"/g)) places.set(id, index)
  const place = ({ id }: Block): number => places.get(id) ?? 0
  const blocks = doc.blocks.filter(({ id }) => places.has(id)).sort((a, b) => place(a) - place(b))
  return { ...doc, blocks }
}

/** The index keeps no order, so `kramdown` is required for several blocks, and for a block that it holds twice. */
export function parseDoc(rows: readonly BlockRow[], kramdown: string | undefined): Doc | undefined {
  const roots = rows.filter(({ type }) => type === 'd')
  const root = roots.at(-1)
  if (!root) return undefined
  const { id } = root
  const list = roots.length > 1 && kramdown ? kramdown.slice(kramdown.lastIndexOf('\n{: ')) : root.ial
  const attributes = parseAttributes(list)

  const byId = new Map(rows.map((row) => [row.id, row]))
  // In the index, a heading is the parent of its section.
  const isTopLevel = (block: { id: string }): boolean => {
    const parent = byId.get(byId.get(block.id)?.parentId ?? '')
    return parent === root || (parent?.type === 'h' && isTopLevel(parent))
  }
  const all: Block[] = [...byId.values()]
    .filter((row) => row !== root)
    .map(({ id, type, markdown, ial }) => ({
      id,
      type,
      markdown,
      attributes: ial ? parseAttributes(ial) : {},
    }))
  const statuses = all.filter((block) => STATUS_ATTRIBUTE in block.attributes)
  const nestedStatuses = statuses.filter((block) => !isTopLevel(block))
  const blocks = all
    .filter((block) => isTopLevel(block) && !statuses.includes(block))
    .map((block) => nestedStatuses.reduce(withoutStatus, block))
    .filter(({ markdown }) => markdown.trim() !== '')

  // A document gets its own attributes in a second request. Until then its blocks say what it is.
  const [statusOwner, statusKey = ''] = statuses[0]?.attributes[STATUS_ATTRIBUTE]?.split(' ') ?? []
  const logMark = all.map((block) => block.attributes[LOG_ATTRIBUTE]).find((value) => value?.startsWith(id))
  const doc: Doc = {
    id,
    attributes,
    blocks,
    status: statuses[0],
    ...parseEvents([{ id, type: 'd', markdown: '', attributes }, ...all]),
    stamp: parseStamp(attributes[STAMP_ATTRIBUTE]),
    key: attributes[KEY_ATTRIBUTE] ?? (statusOwner === id ? statusKey : undefined),
    role: attributes[ROLE_ATTRIBUTE] ?? logMark?.replace(id, 'log'),
  }
  return kramdown === undefined ? doc : sortBlocks(doc, kramdown)
}

export function hasEvent({ events }: Doc, { id }: MemoryEvent): boolean {
  return events.some(({ event }) => event.id === id)
}

/** Whether the event holds a record exactly as it was loaded from another store. */
export function isLoadedRecord({ type, about }: MemoryEvent): boolean {
  return type === 'record' && about !== undefined
}

/** A user's note is given as the markdown that it is. In an entry, the store added the escapes. */
export function blockText(doc: Doc, { type, markdown }: Block): string {
  return doc.key === undefined || type === 'c' || type === 'm' ? markdown : unescapeMarkdown(markdown)
}

/** The title of a note is part of its text. That of an entry only repeats its text, and is left out. */
export function titleHeading(doc: Doc, key: string): string {
  return doc.key === key ? '' : `# ${doc.attributes.title ?? ''}\n\n`
}

export function shownText(doc: Doc, key: string): string {
  return titleHeading(doc, key) + doc.blocks.map((block) => blockText(doc, block)).join('\n\n')
}

export function canonicalText(blocks: readonly Block[]): string {
  return blocks.map(({ markdown }) => canonical(markdown)).join('')
}

/** SiYuan's times are local and have no zone, so the kernel is taken to share ours. */
function parseTime(stamp: string): string {
  const time = new Date(stamp.slice(0, 14).replace(/^(.{4})(..)(..)(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6'))
  return new Date(time.getTime() || 0).toISOString()
}

/** Returns the text exactly as it was written, or nothing if the document has been edited since. */
function findExactText(
  doc: Doc,
  shown: string,
  events: readonly MemoryEvent[],
  first?: string,
): string | undefined {
  const { stamp } = doc
  if (!stamp)
    return first !== undefined && canonical(escapeMarkdown(first)) === canonicalText(doc.blocks)
      ? first
      : undefined
  if (stamp.shown !== digest(shown)) return undefined
  if (stamp.text === stamp.shown) return shown
  return events
    .flatMap((event) => [(event as Partial<Creation>).text, event.about?.text])
    .find((text) => typeof text === 'string' && digest(text) === stamp.text)
}

/** Returns what a document says now, as the record of the entry `key`, which has these events. */
export function toRecord(doc: Doc, key: string, events: readonly MemoryEvent[]): ForeignRecord {
  const creation = events.find((event): event is Creation => createdKey(event) === key)
  const origin = events.find(({ about }) => about?.key === key)?.about
  const shown = shownText(doc, key)
  const first = events.find(isLoadedRecord)?.about ?? (creation && { ...creation, updatedAt: creation.at })
  const exact = findExactText(doc, shown, events, first?.text)
  const written = doc.stamp ?? first
  const author = creation?.author ?? origin?.author
  // A new document gets its tags in a second request, along with its stamp.
  const isUntagged = written && !doc.stamp && doc.attributes.tags === undefined
  const topics = isUntagged ? written.topics : tagsToTopics(doc.attributes.tags, written?.topics)
  const isUnchanged = written && exact !== undefined && topics === written.topics
  const times = [written?.updatedAt ?? '', isUnchanged ? '' : parseTime(doc.attributes.updated ?? doc.id)]
  return {
    key,
    topics,
    text: exact ?? shown,
    related: written?.related ?? [],
    ...(author !== undefined && { author }),
    createdAt: creation?.at ?? origin?.createdAt ?? parseTime(doc.id),
    updatedAt: times.sort().at(-1) ?? '',
  }
}
