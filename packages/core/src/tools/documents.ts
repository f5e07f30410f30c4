// memory_read with `view` and memory_write with `mode`: for a KB whose entries are documents made of blocks.

import { type ErrorCode, MootError } from '../errors.js'
import type {
  Block,
  ChangedBlock,
  DocumentChange,
  DocumentMode,
  DocumentRef,
  DocumentRequest,
  DocumentView,
} from '../extensions/documents.js'
import { invalid } from '../input.js'
import type { Memory } from '../memory/api.js'
import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { boundary, cut } from '../text.js'
import { BRIEF, inline, quote, renderToolEntry, type ToolEntry, toToolEntry } from '../view/model-text.js'
import { cursorNote, measureEntry, parsePartCursor, takeFitting, withAdvice } from './results.js'
import type { DocumentData, Reply } from './tool.js'

/** Short enough that a piece of a block fits in a result even if each character must be escaped. */
const PIECE_LENGTH = 1_000
const LABEL_LENGTH = 300
/** An error's details have this much less room than a result, since each of their lines is quoted once more. */
const ERROR_RESERVE = 5_500

const TARGET = '"id":"<block id>","revision":"<from memory_read>"'
const EXAMPLES: Record<DocumentMode, string> = {
  create: '"title":"Deploying","text":"# Linux"',
  edit: `${TARGET},"text":"New words."`,
  append: `${TARGET},"text":"More."`,
  'replace-section': `${TARGET},"text":"New body."`,
  'delete-section': TARGET,
  delete: TARGET,
  move: `${TARGET},"to":"<block id>"`,
}

export interface ReadArgs {
  id: string
  view?: 'blocks' | 'outline'
  kb?: string
  cursor?: string
}

/** One thing in a result, as data and as text. `list` is the field of the data that it goes in. */
interface Item {
  list: 'outline' | 'blocks' | 'subdocuments' | 'brokenReferences'
  data: object
  lines: string[]
}

/** Only the last part has the revision, so that a model cannot change text that it has not been shown. */
export async function readDocument(memory: Memory, args: ReadArgs): Promise<Reply<DocumentData>> {
  const outline = args.view === 'outline'
  const view = await memory.readDocument({ id: args.id, kb: args.kb, outline })
  const items = documentItems(view, outline)
  const version = digest(view.revision)
  const start = parsePartCursor('document', args.cursor, version, items.length)
  const { data, stored, count } = fillPage(view, items.slice(start))
  if (start + count < items.length) {
    const cursor = `${start + count}:${version}`
    const advice = 'The last part has the revision. To change just one section or block, read that by its id.'
    return { data: { ...data, cursor }, stored, notes: [cursorNote('parts', cursor), advice] }
  }
  const use = outline
    ? 'It lets you append. To change text, read its heading or block by id.'
    : 'Give it to memory_write with mode.'
  const { revision } = view
  return {
    data: { ...data, revision },
    stored,
    notes: [`The revision of what was read is ${revision}. ${use}`],
  }
}

export async function changeDocument(
  memory: Memory,
  { action, ...request }: { mode: DocumentMode; action?: string },
): Promise<Reply<DocumentData>> {
  try {
    if (action !== undefined && action !== request.mode)
      throw invalid('Give mode for a document or action for an entry, not both.')
    // Memory refuses any field that the mode would drop.
    return reportChange(await memory.changeDocument(request as DocumentRequest))
  } catch (error) {
    throw error instanceof MootError ? explainError(error, request.mode) : error
  }
}

function reportChange(change: DocumentChange): Reply<DocumentData> {
  const { blocks, brokenReferences, revision, snapshot } = change
  const broken = brokenReferences.map((data): Item => {
    const line = `BROKEN reference to ${data.to} from ${data.from ?? 'a block outside this KB'}`
    return { list: 'brokenReferences', data, lines: [inline(line)] }
  })
  const items = [...broken, ...blocks.flatMap(blockItems)]
  const { data, stored, count } = fillPage(change, items)
  const counts = ['added', 'edited', 'moved', 'removed'].flatMap((kind) => {
    const total = blocks.filter((block) => block.change === kind).length
    return total > 0 ? `${total} ${kind}` : []
  })
  return {
    data: { ...data, revision: revision ?? undefined, snapshot },
    stored,
    notes: [
      counts.length > 0 ? `Done, and read back: ${counts.join(', ')}.` : 'There was nothing to change.',
      broken.length > 0 && `References that now point at nothing: ${broken.length}. Tell the user.`,
      revision !== null && `The revision of what you read is now ${revision}.`,
      count < items.length &&
        `This list was cut. memory_read gives what is there now${snapshot ? ", and the store's history has what was" : ''}.`,
    ],
  }
}

/** Puts a refusal's advice in terms of the tools, and its details in the form that results have. */
function explainError(error: MootError, mode: DocumentMode): MootError {
  const { current, matches, blocks, unknown, ...rest } = (error.details ?? {}) as {
    current?: DocumentView
    matches?: DocumentRef[]
    blocks?: ChangedBlock[]
    unknown?: Block[]
  }
  const asText = (items: Item[] = []): string | undefined =>
    items.flatMap(({ lines }) => lines).join('\n') || undefined
  const advice: Partial<Record<ErrorCode, string>> = {
    INVALID_INPUT: `The form of the call: memory_write {"mode":"${mode}",${EXAMPLES[mode]}}`,
    CONFLICT: matches ? 'Use the mode "append" on a match, or repeat the call with confirm true.' : '',
    NOT_FOUND: 'memory_read with view "blocks" gives the ids of blocks.',
    REFUSED: '',
    UNSUPPORTED: 'For an entry, leave mode out: give topics and text, or action and id.',
  }
  return withAdvice(error, advice[error.code], {
    ...rest,
    current: current && describeCurrent(current),
    matches: asText(matches?.map((ref) => refItem('document', ref))),
    landed: asText(blocks?.flatMap(blockItems)),
    unknown: asText(unknown?.flatMap(blockItems)),
  })
}

function describeCurrent(view: DocumentView): string {
  const items = documentItems(view, false)
  const { stored, count } = fillPage(view, items, ERROR_RESERVE)
  const rest = `Cut. memory_read with id ${view.id} and view "blocks" gives all of it, and its revision.`
  return [count === items.length ? `revision ${view.revision}` : rest, ...stored].join('\n')
}

/** An entry's status and dissent with only a label for its text, for a result that gives the text in another form. */
export function toLabelledEntry(entry: Entry, label: string): ToolEntry {
  return toToolEntry(
    { ...entry, text: cut(label, 80).replace(/\s+/g, ' ') },
    { ...BRIEF, note: 200, items: 2 },
  )
}

export function measureItem({ data, lines }: Pick<Item, 'data' | 'lines'>): number {
  return Math.max(JSON.stringify(data).length, lines.join('\n').length) + 1
}

/** The document and its entry, then the `count` items that fit. `reserved` is room kept for other text. */
function fillPage(
  view: Pick<DocumentView, 'document' | 'entry'>,
  items: readonly Item[],
  reserved: number = 0,
): { data: DocumentData; stored: string[]; count: number } {
  const head = refItem('document', view.document)
  const entry = view.entry ? toLabelledEntry(view.entry, view.document.title) : undefined
  const shown = takeFitting(
    items,
    measureItem,
    measureItem(head) + (entry ? measureEntry(entry) : 0) + reserved,
  )
  const lists: Partial<Record<Item['list'], object[]>> = {}
  for (const { list, data } of shown) lists[list] = [...(lists[list] ?? []), data]
  return {
    data: { document: head.data, entry, ...lists } as DocumentData,
    stored: [
      ...head.lines,
      ...(entry ? renderToolEntry(entry) : []),
      '',
      ...shown.flatMap(({ lines }) => lines),
    ],
    count: shown.length,
  }
}

function documentItems(view: DocumentView, outline: boolean): Item[] {
  const headings = view.outline.map(({ id, level, text }): Item => {
    const data = { id, level, text: cut(text, LABEL_LENGTH) }
    return { list: 'outline', data, lines: [inline(`[${id}] ${'#'.repeat(level)} ${data.text}`)] }
  })
  const subdocuments = view.subdocuments.map((ref) => refItem('sub-document', ref))
  return [...(outline ? headings : view.blocks.flatMap(blockItems)), ...subdocuments]
}

function refItem(label: string, { id, title, path }: DocumentRef): Item {
  const data = { id, title: cut(title, LABEL_LENGTH), path: cut(path, LABEL_LENGTH) }
  return { list: 'subdocuments', data, lines: [inline(`${label} ${id}: ${data.path}`)] }
}

function blockItems({ id, type, text, change }: Block & { change?: string }): Item[] {
  const items: Item[] = []
  for (let start = 0; start === 0 || start < text.length; ) {
    const end = start + PIECE_LENGTH < text.length ? boundary(text, start + PIECE_LENGTH) : text.length
    const piece = text.slice(start, end)
    const continued = start > 0 || undefined
    const head = inline(`${change ?? ''} [${id}] ${type}${continued ? ', continued with no break' : ''}:`)
    items.push({
      list: 'blocks',
      data: { change, id, type, text: piece, continued },
      lines: [head, ...quote(piece)],
    })
    start = Math.max(end, 1)
  }
  return items
}
