import type { Memory } from '../memory/api.js'
import { STATUSES, type Status } from '../model/entry.js'
import { invalid } from '../store/input.js'
import { cursorAt } from '../store/queries.js'
import { cut } from '../text/cut.js'
import { fitting, omissionNote, restNote, sizeOf, unansweredNotes } from './bounds.js'
import { inline } from './fence.js'
import { ALL, CURSOR, KB, LIMIT, offsetOf, pageSize, TOPIC, withClaimSpread } from './parameters.js'
import { renderViews } from './render.js'
import type { Reply, ToolDefinition } from './tool.js'
import { viewOf } from './view.js'

interface Args {
  what?: 'entries' | 'topics' | 'kbs'
  topic?: string
  kind?: string
  status?: Status
  file?: string
  subject?: string
  predicate?: string
  object?: string
  kb?: string
  all?: boolean
  limit?: number
  cursor?: string
}

async function listEntries(memory: Memory, args: Omit<Args, 'what'>): Promise<Reply> {
  const { subject, predicate, object, status, limit, ...request } = args
  const page = await memory.list({
    ...request,
    claim: { subject, predicate, object },
    status: status && [status],
    limit: pageSize(limit),
  })
  const entries = fitting(
    page.entries.map((entry) => viewOf(entry)),
    sizeOf,
  )
  const last = entries.length < page.entries.length ? page.entries[entries.length - 1] : undefined
  const cursor = last ? cursorAt(last) : (page.cursor ?? undefined)
  return {
    data: { entries, cursor, unanswered: page.unanswered?.map(({ kb }) => kb) },
    stored: renderViews(entries),
    notes: [
      ...(entries.length === 0 ? ['No entries.'] : []),
      ...unansweredNotes(page.unanswered),
      ...omissionNote(entries),
      ...restNote('entries', cursor),
    ],
  }
}

async function listTopics(memory: Memory, { kb, limit, cursor: from }: Args): Promise<Reply> {
  const start = offsetOf(from)
  const { topics: all, unanswered } = await memory.topics({ kb })
  const wanted = all.slice(start, limit && limit > 0 ? start + limit : undefined)
  const topics = fitting(
    wanted.map(({ topic, count }) => ({ topic: cut(topic, 256), count })),
    (each) => JSON.stringify(each).length + 1,
  )
  const cursor = start + topics.length < all.length ? String(start + topics.length) : undefined
  return {
    data: { topics, cursor, unanswered: unanswered?.map(({ kb: name }) => name) },
    stored: topics.map(({ topic, count }) => inline(`${count} ${topic}`)),
    notes: [
      ...(topics.length === 0 ? ['No topics.'] : []),
      ...unansweredNotes(unanswered),
      ...restNote('topics', cursor),
    ],
  }
}

/** A model is not told of the KBs that the user has left off. */
function listKbs(memory: Memory): Reply {
  const on = memory.kbs().filter(({ state }) => state !== 'off')
  const kbs = fitting(
    on.map(({ name, store, writes, state }) => ({ name, store, writes, state })),
    (each) => JSON.stringify(each).length,
  )
  const lines = kbs.map(
    ({ name, store, writes, state }) =>
      `${name}${name === memory.kb ? ' (default)' : ''}: store ${store}, writes ${writes}${state === 'unprobed' ? '' : `, ${state}`}`,
  )
  const rest = on.length > kbs.length ? [`${on.length - kbs.length} more KBs are on.`] : []
  return { data: { kbs }, notes: lines.length > 0 ? [...lines, ...rest] : ['Every KB is off.'] }
}

export const list: ToolDefinition<Args> = {
  name: 'memory_list',
  title: 'List memory',
  description: 'List the newest entries that fit every filter given, or the topics, or the knowledge bases.',
  effect: 'reads',
  parameters: {
    what: { type: 'string', enum: ['entries', 'topics', 'kbs'] },
    topic: TOPIC,
    kind: { type: 'string' },
    status: { type: 'string', enum: STATUSES.filter((status) => status !== 'removed') },
    file: { type: 'string', description: 'Entries that cite this path', aliases: ['path'] },
    subject: { type: 'string' },
    predicate: { type: 'string' },
    object: { type: 'string' },
    kb: KB,
    all: ALL,
    limit: LIMIT,
    cursor: CURSOR,
  },
  output: { entries: 'array', topics: 'array', kbs: 'array', cursor: 'string' },
  example: { topic: 'storage' },
  reshape: ({ kb, ...args }) => ({ ...withClaimSpread(args), ...(kb === 'kbs' ? { what: kb } : { kb }) }),

  async run(memory, { what = 'entries', ...args }) {
    if (what === 'kbs') return listKbs(memory)
    if (what === 'entries') return listEntries(memory, args)
    const { kb, limit, cursor, ...filter } = args
    const [stray] = Object.entries(filter).filter(([, value]) => value !== false)
    if (stray) throw invalid(`${stray[0]} filters entries, not topics. Leave it out, or leave out what.`)
    return listTopics(memory, { kb, limit, cursor })
  },
}
