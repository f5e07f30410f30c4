// The tools that read entries: memory_search, memory_list and memory_read.

import { hasCode } from '../errors.js'
import { invalid } from '../input.js'
import type { Memory } from '../memory/api.js'
import type { Claim } from '../model/content.js'
import { type Entry, STATUSES, type Status } from '../model/entry.js'
import { describeOutcome } from '../search/widenings.js'
import { cursorAt } from '../store/reads.js'
import { boundary, cut } from '../text.js'
import { viewEntry } from '../view/entry.js'
import {
  BRIEF,
  type Detail,
  inline,
  QUOTE_MARK,
  renderHeadline,
  renderToolEntry,
  type ToolEntry,
  toToolEntry,
  WHOLE,
} from '../view/model-text.js'
import { listFlags } from '../view/notices.js'
import { ALL, CURSOR, ID, KB, LIMIT, spreadClaim, TOPIC } from './arguments.js'
import { type ReadArgs, readDocument } from './documents.js'
import {
  cursorNote,
  fitInJson,
  joinBlocks,
  measureEntry,
  parseOffset,
  parsePartCursor,
  RESULT_BUDGET,
  shortenedNote,
  takeFitting,
  withAdvice,
} from './results.js'
import type { Reply, ToolData, ToolDefinition } from './tool.js'

const DEFAULT_LIMIT = 10
const MAX_LIMIT = 50

interface PageArgs {
  topic?: string
  kb?: string
  all?: boolean
  limit?: number
  cursor?: string
}

/** Too high a limit is no error, since the result says how to get the rest. */
function pageSize(limit: number | undefined): number {
  if (limit !== undefined && limit < 0) throw invalid('limit must be 1 or more.')
  return Math.min(limit || DEFAULT_LIMIT, MAX_LIMIT)
}

export const search: ToolDefinition<'memory_search', PageArgs & { query: string }> = {
  name: 'memory_search',
  title: 'Search memory',
  description:
    "Search the project's memory of what its code cannot say: why choices were made, what failed, which limits hold. Use it before you design or edit. Each hit has its status and any dissent.",
  effect: 'reads',
  parameters: {
    query: {
      type: 'string',
      required: true,
      description: 'A question, words or error text. "Phrases", prefix*, AND, OR and NOT work',
      aliases: ['q', 'text', 'search', 'question', 'keywords'],
      mend: (value) =>
        Array.isArray(value) && value.every((word) => typeof word === 'string') ? value.join(' ') : value,
    },
    topic: TOPIC,
    kb: KB,
    all: ALL,
    limit: LIMIT,
    cursor: CURSOR,
  },
  output: { hits: 'array', cursor: 'string' },
  example: () => ({ query: 'why do webhooks retry?' }),

  async run(memory, { limit, cursor: from, ...request }) {
    const shown = parseSearchCursor(from)
    const size = pageSize(limit)
    const end = [...shown.values()].reduce((sum, count) => sum + count, size)
    const { hits: all, unanswered, ...outcome } = await memory.search({ ...request, limit: end + 1 })
    const skipped = new Map<string, number>()
    const unseen = all.filter(({ entry: { kb = '' } }) => increment(skipped, kb) > (shown.get(kb) ?? 0))
    const page = unseen
      .slice(0, size)
      .map(({ entry, snippet, via }) => ({ entry: toToolEntry(entry, BRIEF, snippet), via }))
    const hits = takeFitting(page, ({ entry }) => measureEntry(entry) + 60)
    for (const { entry } of hits) increment(shown, entry.kb ?? '')
    const cursor =
      hits.length < unseen.length ? [...shown].map((pair) => pair.join(':')).join(',') : undefined
    const blocks = hits.map(({ entry, via }) =>
      renderToolEntry(entry).concat(via ? inline(`found through ${via}, an earlier version`) : []),
    )
    return {
      data: { hits, cursor },
      unanswered,
      stored: joinBlocks(blocks),
      notes: [
        hits.length === 0 && 'No entries match. Try other words, or memory_list with what "topics".',
        describeOutcome(outcome),
        shortenedNote(hits.map(({ entry }) => entry)),
        cursorNote('hits', cursor),
      ],
    }
  },
}

/**
 * A search's cursor counts the hits shown from each KB, as in `project:7,wiki:3`. One count would repeat some
 * hits and skip others, because a longer search can interleave the KBs differently.
 */
function parseSearchCursor(cursor: string | undefined): Map<string, number> {
  const parts = cursor === undefined || cursor === '0' ? [] : cursor.split(',')
  return new Map(
    parts.map((part) => [part.replace(/:\d+$/, ''), parseOffset(/:(\d+)$/.exec(part)?.[1] ?? '')]),
  )
}

function increment(counts: Map<string, number>, kb: string): number {
  const count = (counts.get(kb) ?? 0) + 1
  counts.set(kb, count)
  return count
}

type ListArgs = PageArgs &
  Partial<Claim> & { kind?: string; status?: Status; file?: string; pinned?: boolean }
type ListReply = Reply<ToolData['memory_list']>

export const list: ToolDefinition<'memory_list', ListArgs & { what?: 'entries' | 'topics' | 'kbs' }> = {
  name: 'memory_list',
  title: 'List memory',
  description: 'List the newest entries that fit every filter given, or the topics, or the knowledge bases.',
  effect: 'reads',
  parameters: {
    what: { type: 'string', enum: ['entries', 'topics', 'kbs'] },
    topic: TOPIC,
    kind: { type: 'string' },
    status: { type: 'string', enum: STATUSES.filter((status) => status !== 'removed') },
    file: { type: 'string', description: 'Entries that cite or govern this path', aliases: ['path'] },
    pinned: { type: 'boolean' },
    subject: { type: 'string' },
    predicate: { type: 'string' },
    object: { type: 'string' },
    kb: KB,
    all: ALL,
    limit: LIMIT,
    cursor: CURSOR,
  },
  output: { entries: 'array', topics: 'array', kbs: 'array', cursor: 'string' },
  example: () => ({ topic: 'storage' }),
  reshape: ({ kb, ...args }) => ({ ...spreadClaim(args), ...(kb === 'kbs' ? { what: kb } : { kb }) }),

  async run(memory, { what, ...args }) {
    if (what === 'kbs') return listKbs(memory)
    return what === 'topics' ? listTopics(memory, args) : listEntries(memory, args)
  },
}

async function listEntries(memory: Memory, args: ListArgs): Promise<ListReply> {
  const { subject, predicate, object, status, limit, ...request } = args
  const claim = { subject, predicate, object }
  const page = await memory.list({ ...request, claim, status: status && [status], limit: pageSize(limit) })
  const entries = takeFitting(
    page.entries.map((entry) => toToolEntry(entry)),
    measureEntry,
  )
  const last = entries.length < page.entries.length ? page.entries[entries.length - 1] : undefined
  const cursor = last ? cursorAt(last) : (page.cursor ?? undefined)
  return {
    data: { entries, cursor },
    unanswered: page.unanswered,
    stored: joinBlocks(entries.map(renderToolEntry)),
    notes: [
      entries.length === 0 && 'No entries.',

      shortenedNote(entries),
      cursorNote('entries', cursor),
    ],
  }
}

async function listTopics(
  memory: Memory,
  { kb, limit, cursor: from, ...filter }: ListArgs,
): Promise<ListReply> {
  const [stray] = Object.entries(filter).filter(([, value]) => value !== false)
  if (stray) throw invalid(`${stray[0]} filters entries, not topics. Leave it out, or leave out what.`)
  const start = parseOffset(from)
  const { topics: all, unanswered } = await memory.topics({ kb })
  const wanted = all.slice(start, limit && limit > 0 ? start + limit : undefined)
  const topics = takeFitting(
    wanted.map(({ topic, count }) => ({ topic: cut(topic, 256), count })),
    (topic) => JSON.stringify(topic).length + 1,
  )
  const cursor = start + topics.length < all.length ? String(start + topics.length) : undefined
  return {
    data: { topics, cursor },
    unanswered,
    stored: topics.map(({ topic, count }) => inline(`${count} ${topic}`)),
    notes: [
      topics.length === 0 && 'No topics.',

      cursorNote('topics', cursor),
    ],
  }
}

/** A model is not told of the KBs that the user has left off. */
function listKbs(memory: Memory): ListReply {
  const on = memory
    .kbs()
    .flatMap(({ name, store, writes, state }) => (state === 'off' ? [] : { name, store, writes, state }))
  const kbs = takeFitting(on, (kb) => JSON.stringify(kb).length)
  const lines = kbs.map(
    ({ name, store, writes, state }) =>
      `${name}${name === memory.kb ? ' (default)' : ''}: store ${store}, writes ${writes}${state === 'unprobed' ? '' : `, ${state}`}`,
  )
  const rest = on.length > kbs.length && `${on.length - kbs.length} more KBs are on.`
  return { data: { kbs }, notes: lines.length > 0 ? [...lines, rest] : ['Every KB is off.'] }
}

export const read: ToolDefinition<'memory_read', ReadArgs> = {
  name: 'memory_read',
  title: 'Read an entry',
  description: 'Read one entry whole, with its evidence, supports, contests and what replaced it.',
  effect: 'reads',
  parameters: {
    id: { ...ID, required: true },
    view: {
      type: 'string',
      enum: ['blocks', 'outline'],
      description: 'For a notebook document or heading: with block ids and a revision, to change it',
      needs: 'documents',
    },
    kb: KB,
    cursor: CURSOR,
  },
  output: { entry: 'object', cursor: 'string' },
  example: () => ({ id: 'kbdzdj' }),

  async run(memory, args) {
    if (args.view)
      return readDocument(memory, args).catch((error: unknown) => {
        throw hasCode(error, 'UNSUPPORTED') ? withAdvice(error, 'To read an entry, leave view out.') : error
      })
    let entry: Entry
    try {
      entry = (await memory.get({ id: args.id, kb: args.kb })).entry
    } catch (error) {
      if (!hasCode(error, 'NOT_FOUND')) throw error
      // The id may be a block's. If it is not, the first error is the more useful one.
      return readDocument(memory, args).catch((second: unknown) => {
        throw hasCode(second, 'NOT_FOUND', 'UNSUPPORTED') ? error : second
      })
    }
    const whole = toToolEntry(entry, WHOLE)
    if (measureEntry(whole) > RESULT_BUDGET) return readPart(entry, whole, args.cursor)
    return { data: { entry: whole }, stored: renderToolEntry(whole) }
  },
}

/** What stands above every part of a long entry, so that no part is read without its dissent. */
const REMINDER: Detail = { ...BRIEF, text: 200, items: 1 }
const PART_LENGTH: number = RESULT_BUDGET - 2_500

function readPart(entry: Entry, whole: ToolEntry, from: string | undefined): Reply<ToolData['memory_read']> {
  const text = renderToolEntry(whole).join('\n')
  const start = parsePartCursor('entry', from, entry.revision, text.length)
  const end = findPartEnd(text, start)
  const startsMidLine = start > 0 && text[start - 1] !== '\n'
  const part = (startsMidLine ? QUOTE_MARK : '') + text.slice(start, end).replace(/\n$/, '')
  const cursor = end < text.length ? `${end}:${entry.revision}` : undefined
  const reminder = toToolEntry(entry, REMINDER)
  const isInDoubt = listFlags(viewEntry(entry)).length > 0
  return {
    data: { entry: reminder, part, cursor },
    stored: [
      ...(isInDoubt ? renderToolEntry(reminder) : [renderHeadline(reminder)]),
      '',
      `In full, characters ${start + 1} to ${end} of ${text.length}${startsMidLine ? ', from the middle of a line' : ''}:`,
      part,
    ],
    notes: [cursorNote('parts', cursor)],
  }
}

/** A part ends at the end of a line, if one is near. */
function findPartEnd(text: string, start: number): number {
  const length = fitInJson(text.slice(start), PART_LENGTH)
  if (start + length >= text.length) return text.length
  const lineEnd = text.lastIndexOf('\n', start + length - 1) + 1
  return lineEnd > start + length / 2 ? lineEnd : boundary(text, start + length)
}
