// The calls of a store that only read, apart from search: get, list, history and the counts, and their filters.

import { quoted } from '../errors.js'
import { Causality, isGap } from '../fold/causality.js'
import { redactedKeys, withoutRedacted } from '../fold/history.js'
import { checkFlag, checkLimit, checkList, checkName, checkRequest, checkText, invalid } from '../input.js'
import { CLAIM_PARTS, checkClaimPart, checkTopic } from '../model/content.js'
import { type Entry, LIVE_STATUSES, STATUSES, type Status, UNREMOVED_STATUSES } from '../model/entry.js'
import type { MemoryEvent } from '../model/events.js'
import { STORED_REASONS } from '../model/waiting.js'
import { compareText, isObject } from '../util.js'
import type * as api from './api.js'
import {
  ANCHORED,
  CITES_CODE,
  countLabelsIn,
  type Driver,
  type DriverMatch,
  isSelected,
  label,
  newestFirst,
  PINNED,
  type Position,
  type Selection,
  textLabel,
} from './driver.js'
import { bearsOn, checkFiles, splitByFiles } from './file-filter.js'
import type { Reader } from './reader.js'

export const FILTER_FIELDS: readonly string[] = [
  'topic',
  'kind',
  'author',
  'file',
  'text',
  'claim',
  'pinned',
  'status',
  'all',
]
const PAGE_SIZE = 500

const COUNTED: readonly api.CountRequest['by'][] = ['topic', 'kind', 'author', 'waiting', 'claim']

function checkOneOf<Word extends string>(value: unknown, field: string, words: readonly Word[]): Word {
  const word = words.find((known) => known === value)
  if (!word) throw invalid(`${field} ${quoted(String(value))} is not one of ${words.join(', ')}.`)
  return word
}

function checkStatus(value: unknown): Status {
  return checkOneOf(value, 'status', STATUSES)
}

/** Checks a caller's filter, and turns it into the statuses and labels that a driver understands. `file` is left out. */
function parseFilter({ topic, kind, author, text, claim, pinned, status, all }: api.Filter): Selection {
  const labels: string[] = []
  if (topic !== undefined) labels.push(label('topic', checkTopic(topic)))
  if (kind !== undefined) labels.push(label('kind', checkTopic(kind, 'kind')))
  if (author !== undefined) labels.push(label('author', checkName(author, 'author')))
  if (text !== undefined) labels.push(textLabel(checkText(text, 'text')))
  if (checkFlag(pinned, 'pinned')) labels.push(PINNED)
  if (claim !== undefined) {
    if (!isObject(claim)) throw invalid('claim must be an object with subject, predicate or object.')
    checkRequest(claim, CLAIM_PARTS)
    for (const part of CLAIM_PARTS)
      if (claim[part] !== undefined) labels.push(label(part, checkClaimPart(claim, part)))
  }
  if (status !== undefined) return { labels, statuses: checkList(status, 'status').map(checkStatus) }
  return { labels, statuses: checkFlag(all, 'all') ? UNREMOVED_STATUSES : LIVE_STATUSES }
}

/** A search's filter. Unless it asks for certain statuses, a superseded entry is answered with its replacement. */
export interface SearchFilter {
  /** The entries whose text may match. */
  matchable: Selection
  /** The paths of the `file` filter, which `matchable` cannot express. */
  paths?: string[]
  redirects: boolean
  /** Returns the entry to show for one that matched, or undefined if the filter rejects it. */
  answerFor(matched: Entry, entries: ReadonlyMap<string, Entry>): Entry | undefined
}

export function parseSearchFilter(filter: api.Filter): SearchFilter {
  const selection = parseFilter(filter)
  const paths = checkFiles(filter.file)
  const redirects = !filter.all && filter.status === undefined
  return {
    matchable: redirects ? { ...selection, statuses: [...selection.statuses, 'superseded'] } : selection,
    paths,
    redirects,
    answerFor(matched, entries) {
      const entry = redirects ? latestReplacement(matched, entries) : matched
      return isSelected(entry, selection) && (!paths || bearsOn(entry, paths)) ? entry : undefined
    },
  }
}

/** Asks the driver for the best matches that may pass a filter. Fewer than `limit` means that there are no more. */
export async function searchDriver(
  driver: Driver,
  { matchable, paths }: SearchFilter,
  request: Omit<Parameters<Driver['search']>[0], keyof Selection>,
): Promise<DriverMatch[]> {
  if (!paths) return driver.search({ ...matchable, ...request })
  const lists: DriverMatch[][] = []
  for (const selection of await splitByFiles(driver, matchable, paths))
    lists.push(await driver.search({ ...selection, ...request }))
  const matches = lists.flat().sort((a, b) => b.score - a.score)
  return matches.slice(0, request.limit)
}

function latestReplacement(entry: Entry, entries: ReadonlyMap<string, Entry>): Entry {
  // A set, so that a forged loop of replacements ends.
  const line = new Set([entry])
  let latest = entry
  for (latest of line) {
    const next = latest.supersededBy === null ? undefined : entries.get(latest.supersededBy)
    if (next) line.add(next)
  }
  return latest
}

export async function get(reader: Reader, request: { id: string }): Promise<{ entry: Entry }> {
  checkRequest(request)
  return { entry: await reader.present(await reader.findEntry(request.id)) }
}

export async function history(
  reader: Reader,
  request: api.HistoryRequest,
): Promise<{ events: MemoryEvent[] }> {
  checkRequest(request)
  const key = await reader.find(request.id, { removed: checkFlag(request.removed, 'removed') })
  const { events, rule } = await reader.load([key])
  const redacted = redactedKeys(events, rule)
  const own = Causality.forEntry(key, events)
    .ordered.filter((event) => !isGap(event))
    .map((event) => withoutRedacted(event, redacted))
  return { events: JSON.parse(JSON.stringify(own)) }
}

export function cursorAt({ createdAt, key }: Position): string {
  return encodeURIComponent(JSON.stringify([createdAt, key]))
}

export function parseCursor(cursor: unknown): Position | undefined {
  if (cursor === undefined || cursor === null) return undefined
  try {
    const [createdAt, key]: unknown[] = JSON.parse(decodeURIComponent(String(cursor)))
    if (typeof createdAt === 'string' && typeof key === 'string') return { createdAt, key }
  } catch {
    // Reported below, like any other cursor that is not ours.
  }
  throw invalid('cursor is not one that list returned. Leave it out to start from the first page.')
}

/** Returns the first entries after a position that bear on one of the paths: more than `limit`, if there are more. */
async function listByFiles(
  reader: Reader,
  selection: Selection,
  paths: readonly string[],
  { after: start, limit }: { after?: Position; limit: number },
): Promise<Entry[]> {
  const found = new Map<string, Entry>()
  const size = Math.min(limit + 1, PAGE_SIZE)
  for (const part of await splitByFiles(reader.driver, selection, paths)) {
    let after = start
    for (let count = 0; count <= limit; ) {
      const keys = await reader.driver.list({ ...part, after, limit: size })
      const page = keys.length > 0 ? await reader.entries(keys) : []
      const kept = page.filter((entry) => isSelected(entry, selection) && bearsOn(entry, paths))
      for (const entry of kept) found.set(entry.key, entry)
      count += kept.length
      const last = page.at(-1)
      if (!last || keys.length < size) break
      after = { createdAt: last.createdAt, key: last.key }
    }
  }
  return [...found.values()].sort(newestFirst)
}

export async function list(reader: Reader, request: api.ListRequest): Promise<api.Page> {
  checkRequest(request, [
    'limit',
    'cursor',
    'relatedTo',
    'citesCode',
    'anchored',
    'waiting',
    'keys',
    ...FILTER_FIELDS,
  ])
  const { statuses, labels } = parseFilter(request)
  const links =
    request.relatedTo === undefined ? [] : [label('related', await reader.find(request.relatedTo))]
  if (checkFlag(request.citesCode, 'citesCode')) links.push(CITES_CODE)
  if (checkFlag(request.anchored, 'anchored')) links.push(ANCHORED)
  if (request.waiting !== undefined)
    links.push(label('waiting', checkOneOf(request.waiting, 'waiting', STORED_REASONS)))
  const selection: Selection = { statuses, labels: [...links, ...labels] }
  const given = request.keys && checkList(request.keys, 'keys', Infinity).map((key) => checkName(key, 'key'))
  const limit = given?.length ?? checkLimit(request.limit)
  const after = parseCursor(request.cursor)
  const paths = checkFiles(request.file)
  if (paths && !given) {
    const found = await listByFiles(reader, selection, paths, { after, limit })
    const last = found.length > limit ? found[limit - 1] : undefined
    const entries = found.slice(0, limit)
    return { entries: entries.map(await reader.presenter(entries)), cursor: last ? cursorAt(last) : null }
  }
  // One key more than the limit shows whether there is another page.
  const keys =
    given ??
    (await reader.driver.list({
      ...selection,
      after,
      limit: Math.min(limit + 1, Number.MAX_SAFE_INTEGER),
    }))
  const page = await reader.entries(keys.slice(0, limit))
  const last = keys.length > limit ? page.at(-1) : undefined
  const entries = page.filter((entry) => isSelected(entry, selection) && (!paths || bearsOn(entry, paths)))
  return { entries: entries.map(await reader.presenter(entries)), cursor: last ? cursorAt(last) : null }
}

/** Yields every page of a listing, newest first. */
export async function* listPages<Request extends api.ListRequest>(
  store: { list(request: NoInfer<Request>): Promise<api.Page> },
  request: Request,
): AsyncGenerator<Entry[]> {
  let cursor: string | null = null
  do {
    const page: api.Page = await store.list({ limit: PAGE_SIZE, ...request, cursor })
    yield page.entries
    cursor = page.cursor
  } while (cursor !== null)
}

export async function listAll(
  store: Pick<api.MemoryStore, 'list'>,
  request: api.ListRequest,
): Promise<Entry[]> {
  const pages: Entry[][] = []
  for await (const page of listPages(store, request)) pages.push(page)
  return pages.flat()
}

/** Adds up the counts of each value. Returns the most used first, then by name. */
export function sumCounts(counts: readonly api.ValueCount[]): api.ValueCount[] {
  const sums = new Map<string, number>()
  for (const { value, count } of counts) sums.set(value, (sums.get(value) ?? 0) + count)
  return Array.from(sums, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || compareText(a.value, b.value),
  )
}

/** Counts the entries that have each value of a field. */
export async function countValues(
  reader: Reader,
  field: api.CountRequest['by'] | 'language' | 'file',
  statuses: readonly Status[] = LIVE_STATUSES,
): Promise<api.ValueCount[]> {
  const prefix = label(field, '')
  if (reader.driver.countLabels) return sumCounts(await reader.driver.countLabels(prefix, statuses))
  const counts: api.ValueCount[][] = []
  for await (const { page } of reader.scan({ statuses, labels: [] }))
    counts.push(countLabelsIn(page, prefix, statuses))
  return sumCounts(counts.flat())
}

export async function count(
  reader: Reader,
  request: api.CountRequest,
): Promise<{ counts: api.ValueCount[] }> {
  checkRequest(request, ['by', 'status', 'all'])
  const { statuses } = parseFilter(request)
  if (statuses.includes('removed')) throw invalid('Removed entries are not counted.')
  return { counts: await countValues(reader, checkOneOf(request.by, 'by', COUNTED), statuses) }
}

export function toTopicCounts(counts: readonly api.ValueCount[]): api.TopicCount[] {
  return counts.map(({ value, count }) => ({ topic: value, count }))
}
