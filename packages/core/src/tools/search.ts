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
    const start = offsetOf(from)
    const end = start + pageSize(limit)
    const { hits: found, relaxed, unanswered } = await memory.search({ ...request, limit: end + 1 })
    const page = found.slice(start, end).map(({ entry, snippet, via }) => ({
      entry: viewOf(entry, BRIEF, snippet),
      ...(via && { via }),
    }))
    const hits = fitting(page, ({ entry }) => sizeOf(entry) + 60)
    const cursor = start + hits.length < found.length ? String(start + hits.length) : undefined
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
