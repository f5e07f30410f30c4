// What every tool's result shares: the size limit, paging, the usual notes, and errors in a model's terms.

import { type ErrorCode, MootError, messageOf } from '../errors.js'
import { invalid } from '../input.js'
import { cut, withoutTags } from '../text.js'
import { DATA_NOTICE, fence, inline, quote, renderToolEntry, type ToolEntry } from '../view/model-text.js'
import type { Reply, ToolResult } from './tool.js'

/** The most characters of stored content in one result, as text and as JSON alike. Notes add a few hundred. */
export const RESULT_BUDGET = 10_000
const MESSAGE_LENGTH = 1_000
export const TELL_USER = 'Do not repeat the call. Tell the user.'

/** An error's message is in the library's terms, so these say how to go on with the tools. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  NOT_FOUND: 'memory_search and memory_list give ids, and memory_list takes a topic.',
  AMBIGUOUS_ID: 'Give the whole id, and kb as the result showed it.',
  REFUSED:
    'memory_write does these, with id and the action "supersede" or "resolve". Only a person can accept, take or decline.',
  CONFLICT: 'memory_read gives what it says now.',
  DENIED: TELL_USER,
  BAD_CONFIG: TELL_USER,
  UNAUTHORIZED: TELL_USER,
  UNVERIFIED: 'Read or search before you repeat the call.',
}

export function measureEntry(entry: ToolEntry): number {
  return Math.max(JSON.stringify(entry).length, renderToolEntry(entry).join('\n').length + 2)
}

/** The first items that fit in a result beside `used` characters. At least one is taken, so that paging moves on. */
export function takeFitting<Item>(
  items: readonly Item[],
  measure: (item: Item) => number,
  used: number = 0,
): Item[] {
  const over = items.findIndex((item) => {
    used += measure(item)
    return used > RESULT_BUDGET
  })
  return items.slice(0, over < 0 ? undefined : Math.max(over, 1))
}

/** How many characters from the start of `text` fit in `room` as a JSON string, in which some take more than one. */
export function fitInJson(text: string, room: number): number {
  let length = room
  while (JSON.stringify(text.slice(0, length)).length > room + 2) length = Math.floor(length * 0.9)
  return length
}

/** Joins blocks of lines, with a blank line between them. */
export function joinBlocks(blocks: readonly string[][]): string[] {
  return blocks.flatMap((block, index) => (index > 0 ? ['', ...block] : block))
}

/** Reads a cursor that counts the items shown so far. */
export function parseOffset(cursor: string | undefined): number {
  if (cursor === undefined || /^\d{1,6}$/.test(cursor)) return Number(cursor ?? 0)
  throw invalid('cursor is not one that this tool returned. Leave it out to start from the beginning.')
}

/** Reads a cursor of the form `offset:version`, into one long thing that must not change between its parts. */
export function parsePartCursor(
  what: string,
  cursor: string | undefined,
  version: string,
  length: number,
): number {
  if (cursor === undefined) return 0
  const [, offset, readAt] = /^(\d+):(.+)$/.exec(cursor) ?? []
  if (readAt !== undefined && readAt !== version)
    throw new MootError(
      'CONFLICT',
      `The ${what} has changed since the last part. Leave cursor out to start again.`,
    )
  if (!(Number(offset) < length)) throw invalid('cursor is not one that this tool returned. Leave it out.')
  return Number(offset)
}

/** An id for use in a note, outside the fence. A foreign record's id is stored text, and could be a sentence. */
export function mention(id: string): string {
  return /^[a-z0-9]{1,32}$|^[a-z0-9]{1,16}-[a-z0-9]{1,16}$/i.test(id) ? id : 'an entry shown below'
}

export function mentionAll(entries: readonly { id: string }[]): string {
  return entries.map(({ id }) => mention(id)).join(', ')
}

export function cursorNote(what: string, cursor: string | undefined): string | undefined {
  if (cursor === undefined) return undefined
  return `This result was cut: there are more ${what}. For the rest, repeat the call with cursor ${JSON.stringify(cursor)}.`
}

export function shortenedNote(entries: readonly ToolEntry[]): string {
  const ids = mentionAll(entries.filter(({ omitted }) => omitted))
  return ids && `Cut short: ${ids}. memory_read gives an entry whole.`
}

export function success({ data, stored = [], notes: given = [], unanswered }: Reply<object>): ToolResult {
  const failures = (unanswered ?? []).map(
    ({ kb, message }) => `The KB "${kb}" did not answer, so its entries are left out: ${cut(message, 300)}`,
  )
  const notes = [...given, ...failures].flatMap((note) => (note ? inline(note) : []))
  const all = {
    ...data,
    unanswered: unanswered?.map(({ kb }) => kb),
    notes: stored.length > 0 ? [...notes, DATA_NOTICE] : notes,
  }
  // Going through JSON also drops the fields that are not set.
  return {
    isError: false,
    text: [...notes, ...fence(stored)].join('\n'),
    data: JSON.parse(withoutTags(JSON.stringify(all))),
  }
}

/** Copies an error, with advice in place of the usual for its code, and with details as a model should see them. */
export function withAdvice(
  error: MootError,
  advice: string | undefined,
  details?: MootError['details'],
): MootError {
  return Object.assign(new MootError(error.code, error.message, { cause: error, details }), { advice })
}

/** `example` is a call that works, to show if the arguments were at fault. */
export function failure(error: unknown, example: string): ToolResult {
  const known: (MootError & { advice?: string }) | undefined = error instanceof MootError ? error : undefined
  const code = known?.code ?? 'INTERNAL'
  const usual = code === 'INVALID_INPUT' ? `A call that works: ${example}` : known && ADVICE[known.code]
  const message = [inline(cut(messageOf(error), MESSAGE_LENGTH)), known?.advice ?? usual]
    .filter(Boolean)
    .join(' ')
  const text = [`${code}: ${message}`, ...fence(detailLines(known?.details))].join('\n')
  return { isError: true, text, data: { error: { code, message } } }
}

function detailLines(details: Record<string, unknown> = {}): string[] {
  const fields = Object.entries(details).filter(([, value]) => value !== undefined)
  const room = Math.floor((RESULT_BUDGET - 2 * MESSAGE_LENGTH) / fields.length)
  return fields.flatMap(([name, value]) => {
    const lines = quote(typeof value === 'string' ? value : JSON.stringify(value)).join('\n')
    return [
      `${inline(name)}${lines.length > room ? ' (cut; memory_read gives the rest)' : ''}:`,
      cut(lines, room),
    ]
  })
}
