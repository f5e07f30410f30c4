import type { MemoryEvent, NewerFormat } from '@mootbook/core'
import {
  EVENT_PREFIX,
  LOG_ATTRIBUTE,
  parseAttributes,
  readEvent,
  readStamp,
  STAMP_ATTRIBUTE,
  type Stamp,
} from '../format/attributes.js'
import { readStatusMark } from '../format/status.js'
import type { Attributes } from '../kernel/endpoints.js'
import { isStatusBlock, KEY_ATTRIBUTE, ROLE_ATTRIBUTE, STATUS_ATTRIBUTE } from '../ours.js'

export interface BlockRow {
  id: string
  root_id: string
  parent_id: string
  type: string
  markdown: string
  /** Empty if it holds only the id and the time, as most do. */
  ial: string
  /** Only for a document. */
  path: string | null
  hpath: string | null
}

export interface Block {
  id: string
  type: string
  markdown: string
  attributes: Attributes
}

/** An event, and the block whose attribute holds it. */
export interface Held {
  event: MemoryEvent
  block: string
}

/** One document as it was last read. */
export interface Page {
  id: string
  parent: string | undefined
  hpath: string
  attributes: Attributes
  /** The top-level blocks that have text, in order, without the status. */
  blocks: Block[]
  /** False until the kramdown has been read, if there are several `blocks`: they may be in any order. */
  ordered: boolean
  status: Block | undefined
  held: Held[]
  /** The first of its events that a later release wrote. */
  newer: NewerFormat | undefined
  stamp: Stamp | undefined
  /** The key of the entry that it was written for. A note of the user's has none. */
  key: string | undefined
  /** `entries` or `logs` for a parent, and `log <key>` for the log of one entry. */
  role: string | undefined
}

/** Told about an attribute that should hold an event and does not. */
export type OnFault = (block: string, attribute: string, why: string) => void

function heldBy(blocks: readonly Block[], onFault: OnFault): Pick<Page, 'held' | 'newer'> {
  const held: Held[] = []
  let newer: NewerFormat | undefined
  // By name, since a value is long to hash.
  const decoded = new Map<string, { value: string; event: ReturnType<typeof readEvent> }>()
  for (const { id, attributes } of blocks) {
    for (const [name, value] of Object.entries(attributes)) {
      if (!name.startsWith(EVENT_PREFIX)) continue
      const copy = decoded.get(name)
      const event = copy?.value === value ? copy.event : readEvent(value)
      decoded.set(name, { value, event })
      if (typeof event === 'string') onFault(id, name, event)
      else if (typeof event === 'number') newer ??= { place: `SiYuan block ${id}`, version: event }
      else held.push({ event, block: id })
    }
  }
  return { held, newer }
}

/** For a status that was dragged into a list or a super block. */
function withoutLinesOf(status: Block, block: Block): Block {
  const bare = (line: string): string => line.replace(/^[\s>]+/, '')
  const ours = new Set(status.markdown.split('\n').map(bare).filter(Boolean))
  const lines = block.markdown.split('\n')
  const kept = lines.filter((line) => ![...ours].some((our) => line.endsWith(our)))
  return kept.length === lines.length ? block : { ...block, markdown: kept.join('\n') }
}

/** A block's own attribute list follows all that it holds, so the last mention of its id marks its place. */
export function inOrderOf(kramdown: string, page: Page): Page {
  const places = new Map<string | undefined, number>()
  for (const { 1: id, index } of kramdown.matchAll(/ id="(\d{14}-\w{7})"/g)) places.set(id, index)
  const placeOf = ({ id }: Block): number => places.get(id) ?? 0
  const blocks = page.blocks.filter(({ id }) => places.has(id)).sort((a, b) => placeOf(a) - placeOf(b))
  return { ...page, blocks, ordered: true }
}

/** The index may hold a block twice, in two versions. */
export function hasRepeats(rows: readonly BlockRow[]): boolean {
  return new Set(rows.map(({ id }) => id)).size < rows.length
}

/** The index does not keep the order of blocks. */
export function hasSeveralTexts(rows: readonly BlockRow[]): boolean {
  return (
    rows.filter(({ type, markdown, ial }) => type !== 'd' && markdown && !ial.includes(STATUS_ATTRIBUTE))
      .length > 1
  )
}

/** Builds a document from its rows in the index, and from its kramdown, which it needs if it `hasRepeats`. */
export function pageOf(
  rows: readonly BlockRow[],
  kramdown: string | undefined,
  onFault: OnFault,
): Page | undefined {
  const byId = new Map(rows.map((row) => [row.id, row]))
  const root = rows.findLast(({ type }) => type === 'd')
  if (!root) return undefined
  const { id } = root
  const isTop = ({ parent_id: parent }: BlockRow): boolean => {
    const above = byId.get(parent)
    return parent === id || (above?.type === 'h' && isTop(above))
  }
  const top = new Set([...byId.values()].filter((row) => row !== root && isTop(row)).map((row) => row.id))
  const all = [...byId.values()]
    .filter((row) => row !== root)
    .map(
      ({ id, type, markdown, ial }): Block => ({
        id,
        type,
        markdown,
        attributes: ial ? parseAttributes(ial) : {},
      }),
    )

  const twice = rows.filter(({ type }) => type === 'd').length > 1
  const attributes = parseAttributes(
    twice && kramdown ? kramdown.slice(kramdown.lastIndexOf('\n{: ')) : root.ial,
  )
  const statuses = all.filter((block) => isStatusBlock(block.attributes))
  const nested = statuses.filter((block) => !top.has(block.id))
  const texts = all
    .filter((block) => top.has(block.id) && !statuses.includes(block))
    .map((block) => nested.reduce((rest, status) => withoutLinesOf(status, rest), block))
    .filter(({ markdown }) => markdown.trim() !== '')

  // A document is created with its blocks in one step, and gets its own attributes in a second.
  const mark = readStatusMark(statuses[0]?.attributes[STATUS_ATTRIBUTE] ?? '')
  const logged = all.map((block) => block.attributes[LOG_ATTRIBUTE]).find((value) => value?.startsWith(id))
  const page: Page = {
    id,
    parent: root.path?.split('/').at(-2) || undefined,
    hpath: root.hpath ?? '',
    attributes,
    blocks: texts,
    ordered: texts.length < 2,
    status: statuses[0],
    ...heldBy([{ id, type: 'd', markdown: '', attributes }, ...all], onFault),
    stamp: readStamp(attributes[STAMP_ATTRIBUTE]),
    key: attributes[KEY_ATTRIBUTE] ?? (mark.document === id ? mark.key : undefined),
    role: attributes[ROLE_ATTRIBUTE] ?? logged?.replace(id, 'log'),
  }
  return kramdown === undefined ? page : inOrderOf(kramdown, page)
}
