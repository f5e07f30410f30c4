import { MootError, quoted } from '../errors.js'
import { Causality } from '../fold/causality.js'
import { isGap } from '../fold/gaps.js'
import { redactedKeys, withoutRedacted } from '../fold/redaction.js'
import { normalisePath } from '../model/citation.js'
import { type Entry, LIVE_STATUSES, STATUSES, type Status } from '../model/entry.js'
import { isObject } from '../model/event-shape.js'
import { createdKey, keysOf, type MemoryEvent } from '../model/events.js'
import type { Position, Selection } from './driver.js'
import {
  checkClaimPart,
  checkFlag,
  checkLimit,
  checkList,
  checkName,
  checkRequest,
  checkText,
  checkTopic,
  invalid,
  LIMITS,
} from './input.js'
import type { Filter, HistoryRequest, ListRequest, Page } from './memory-store.js'
import type { Reader, Snapshot } from './reader.js'
import { CITES_CODE, CLAIM_PARTS, isSelected, label, textLabel } from './selection.js'

export const UNREMOVED: readonly Status[] = STATUSES.filter((status) => status !== 'removed')

export const FILTER_FIELDS: readonly string[] = [
  'topic',
  'kind',
  'author',
  'file',
  'text',
  'claim',
  'status',
  'all',
]

function checkStatus(value: unknown): Status {
  const status = STATUSES.find((known) => known === value)
  if (!status) throw invalid(`status ${quoted(String(value))} is not one of ${STATUSES.join(', ')}.`)
  return status
}

export function selectionOf({ topic, kind, author, file, text, claim, status, all }: Filter): Selection {
  const labels: string[] = []
  if (topic !== undefined) labels.push(label('topic', checkTopic(topic)))
  if (kind !== undefined) labels.push(label('kind', checkTopic(kind, 'kind')))
  if (author !== undefined) labels.push(label('author', checkName(author, 'author')))
  if (file !== undefined) labels.push(label('file', normalisePath(checkName(file, 'file', LIMITS.refLength))))
  if (text !== undefined) labels.push(textLabel(checkText(text, 'text')))
  if (claim !== undefined && !isObject(claim))
    throw invalid('claim must be an object with subject, predicate or object.')
  if (claim !== undefined) checkRequest(claim, CLAIM_PARTS)
  for (const part of CLAIM_PARTS) {
    if (claim?.[part] !== undefined) labels.push(label(part, checkClaimPart(claim[part], part)))
  }
  if (status !== undefined) return { labels, statuses: checkList(status, 'status').map(checkStatus) }
  return { labels, statuses: checkFlag(all, 'all') ? UNREMOVED : LIVE_STATUSES }
}

/** The entry can vanish between finding its key and reading it, as when a branch is checked out. */
export function entryIn({ entries }: Pick<Snapshot, 'entries'>, key: string): Entry {
  const entry = entries.get(key)
  if (!entry) throw new MootError('NOT_FOUND', `Entry ${quoted(key)} is gone. Search or list to find an id.`)
  return entry
}

export function causalityOf(events: readonly MemoryEvent[], key: string): Causality {
  const own = events.filter((event) => keysOf(event).includes(key))
  return new Causality(
    own,
    own.find((event) => createdKey(event) === key),
  )
}

export async function get(reader: Reader, request: { id: string }): Promise<{ entry: Entry }> {
  checkRequest(request)
  const key = await reader.find(request.id)
  return { entry: await reader.present(entryIn(await reader.load([key]), key)) }
}

export async function history(reader: Reader, request: HistoryRequest): Promise<{ events: MemoryEvent[] }> {
  checkRequest(request)
  const key = await reader.find(request.id, { removed: checkFlag(request.removed, 'removed') })
  const { events, rule } = await reader.load([key])
  const redacted = redactedKeys(events, rule)
  const own = causalityOf(events, key)
    .ordered.filter((event) => !isGap(event))
    .map((event) => withoutRedacted(event, redacted))
  return { events: JSON.parse(JSON.stringify(own)) }
}

export function cursorAt({ createdAt, key }: Position): string {
  return encodeURIComponent(JSON.stringify([createdAt, key]))
}

export function positionOf(cursor: unknown): Position | undefined {
  if (cursor === undefined || cursor === null) return undefined
  try {
    const [createdAt, key]: unknown[] = JSON.parse(decodeURIComponent(String(cursor)))
    if (typeof createdAt === 'string' && typeof key === 'string') return { createdAt, key }
  } catch {
    // Reported below, like any other cursor that is not ours.
  }
  throw invalid('cursor is not one that list returned. Leave it out to start from the first page.')
}

async function linkLabels(reader: Reader, { relatedTo, citesCode }: ListRequest): Promise<string[]> {
  return [
    ...(relatedTo === undefined ? [] : [label('related', await reader.find(relatedTo))]),
    ...(checkFlag(citesCode, 'citesCode') ? [CITES_CODE] : []),
  ]
}

export async function list(reader: Reader, request: ListRequest): Promise<Page> {
  checkRequest(request, ['limit', 'cursor', 'relatedTo', 'citesCode', ...FILTER_FIELDS])
  const { statuses, labels } = selectionOf(request)
  const selection: Selection = { statuses, labels: [...(await linkLabels(reader, request)), ...labels] }
  const limit = checkLimit(request.limit)
  const keys = await reader.driver.list({
    ...selection,
    after: positionOf(request.cursor),
    limit: Math.min(limit + 1, Number.MAX_SAFE_INTEGER),
  })
  const page = await reader.entries(keys.slice(0, limit))
  const last = keys.length > limit ? page.at(-1) : undefined
  const entries = page.filter((entry) => isSelected(entry, selection))
  return {
    entries: entries.map(await reader.presenter(entries)),
    cursor: last ? cursorAt(last) : null,
  }
}
