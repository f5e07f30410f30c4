import type { Entry } from '../model/entry.js'
import type { Block, DocumentRef, DocumentView } from '../store/documents.js'
import { boundary, cut } from '../text/cut.js'
import { fitting, sizeOf } from './bounds.js'
import { inline, quote } from './fence.js'
import { renderView } from './render.js'
import { BRIEF, type Detail, type EntryView, viewOf } from './view.js'

/** Short enough that a piece fits a result even if each character must be escaped. */
const PIECE_LENGTH = 1_000
const LABEL_LENGTH = 300
const STANDING: Detail = { ...BRIEF, note: 200, items: 2 }

/** One thing in a result: where it goes in the data, and how it reads as text. */
export interface Item {
  list: string
  data: object
  lines: string[]
}

export function refItem(list: string, label: string, { id, title, path }: DocumentRef): Item {
  const data = { id, title: cut(title, LABEL_LENGTH), path: cut(path, LABEL_LENGTH) }
  return { list, data, lines: [inline(`${label} ${id}: ${data.path}`)] }
}

/** A long block comes in several pieces. Each but the first is marked `continued`. */
export function blockItems(list: string, label: string, block: Block & { change?: string }): Item[] {
  const { id, type, text, change } = block
  const items: Item[] = []
  for (let start = 0; start === 0 || start < text.length; ) {
    const end = start + PIECE_LENGTH < text.length ? boundary(text, start + PIECE_LENGTH) : text.length
    const piece = text.slice(start, end)
    const continued = start > 0 || undefined
    const head = inline(`${label} [${id}] ${type}${continued ? ', continued with no break' : ''}:`)
    items.push({ list, data: { change, id, type, text: piece, continued }, lines: [head, ...quote(piece)] })
    start = Math.max(end, 1)
  }
  return items
}

/** An entry's status and dissent, with a label in place of its text, which the result gives in another form. */
export function standingOf(entry: Entry, label: string = entry.text): EntryView {
  return viewOf({ ...entry, text: cut(label, 80).replace(/\s+/g, ' ') }, STANDING)
}

export function sizeOfItem({ data, lines }: Pick<Item, 'data' | 'lines'>): number {
  return Math.max(JSON.stringify(data).length, lines.join('\n').length) + 1
}

export interface Page {
  data: Record<string, unknown>
  lines: string[]
  /** How many of the items it holds. */
  count: number
}

/** The document and its standing, then as many of the items as fit. `reserved` is room kept for other text. */
export function pageOf(
  { document, entry }: Pick<DocumentView, 'document' | 'entry'>,
  items: readonly Item[],
  reserved: number = 0,
): Page {
  const head = refItem('', 'document', document)
  const view = entry ? standingOf(entry, document.title) : undefined
  const used = sizeOfItem(head) + (view ? sizeOf(view) : 0) + reserved
  const shown = fitting(items, (item) => sizeOfItem(item) + (item === items[0] ? used : 0))
  const data: Record<string, unknown> = { document: head.data, entry: view }
  for (const list of new Set(shown.map((item) => item.list)))
    data[list] = shown.filter((item) => item.list === list).map((item) => item.data)
  const lines = [...head.lines, ...(view ? renderView(view) : []), '', ...shown.flatMap((item) => item.lines)]
  return { data, lines, count: shown.length }
}

export function itemsOf(view: DocumentView, outline: boolean): Item[] {
  const headings = view.outline.map(({ id, level, text }) => {
    const data = { id, level, text: cut(text, LABEL_LENGTH) }
    return { list: 'outline', data, lines: [inline(`[${id}] ${'#'.repeat(level)} ${data.text}`)] }
  })
  return [
    ...(outline ? headings : view.blocks.flatMap((block) => blockItems('blocks', '', block))),
    ...view.subdocuments.map((ref) => refItem('subdocuments', 'sub-document', ref)),
  ]
}
