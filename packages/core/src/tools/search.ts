import type { Hit } from '../store/memory-store.js'
import { fitting, omissionNote, restNote, sizeOf, unansweredNotes } from './bounds.js'
import { inline } from './fence.js'
import { ALL, CURSOR, KB, LIMIT, offsetOf, pageSize, TOPIC } from './parameters.js'
import { renderView } from './render.js'
import type { ToolDefinition } from './tool.js'
import { BRIEF, viewOf } from './view.js'

interface Args {
  query: string
  topic?: string
  kb?: string
  all?: boolean
  limit?: number
  cursor?: string
}

/**
 * How many of each KB's hits have been shown. A longer search can rank the KBs against each other
 * differently, so one count would repeat some hits and skip others. Each KB's own order holds.
 */
function countsIn(cursor: string | undefined): Map<string, number> {
  const parts = cursor === undefined || cursor === '0' ? [] : cursor.split(',')
  return new Map(parts.map((part) => [part.replace(/:\d+$/, ''), offsetOf(/:(\d+)$/.exec(part)?.[1] ?? '')]))
}

function cursorAfter(
  earlier: ReadonlyMap<string, number>,
  shown: readonly { entry: { kb?: string } }[],
): string {
  const counts = new Map(earlier)
  for (const {
    entry: { kb = '' },
  } of shown)
    counts.set(kb, (counts.get(kb) ?? 0) + 1)
  return [...counts].map(([kb, count]) => `${kb}:${count}`).join(',')
}

function notYetShown(hits: readonly Hit[], counts: ReadonlyMap<string, number>): Hit[] {
  const left = new Map(counts)
  return hits.filter(({ entry: { kb = '' } }) => {
    const count = left.get(kb) ?? 0
    left.set(kb, count - 1)
    return count <= 0
  })
}

export const search: ToolDefinition<Args> = {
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
  example: { query: 'why do webhooks retry?' },

  async run(memory, { limit, cursor: from, ...request }) {
    const counts = countsIn(from)
    const size = pageSize(limit)
    const end = [...counts.values()].reduce((sum, count) => sum + count, size)
    const { hits: all, relaxed, unanswered } = await memory.search({ ...request, limit: end + 1 })
    const found = notYetShown(all, counts)
    const page = found.slice(0, size).map(({ entry, snippet, via }) => ({
      entry: viewOf(entry, BRIEF, snippet),
      ...(via && { via }),
    }))
    const hits = fitting(page, ({ entry }) => sizeOf(entry) + 60)
    const cursor = hits.length < found.length ? cursorAfter(counts, hits) : undefined
    return {
      data: { hits, cursor, unanswered: unanswered?.map(({ kb }) => kb) },
      stored: hits.flatMap(({ entry, via }, index) => [
        ...(index > 0 ? [''] : []),
        ...renderView(entry),
        ...(via ? [inline(`found through ${via}, an earlier version`)] : []),
      ]),
      notes: [
        ...(hits.length === 0
          ? ['No entries match. Try other words, or memory_list with what "topics".']
          : []),
        ...(relaxed ? ['Nothing matches the query exactly. These entries have some of its words.'] : []),
        ...unansweredNotes(unanswered),
        ...omissionNote(hits.map(({ entry }) => entry)),
        ...restNote('hits', cursor),
      ],
    }
  },
}
