// Everything that the page reads. None of it does I/O of its own, so a static site runs it in the browser.

import { type ListRequest, type Memory, MootError } from '@mootbook/core'
import { followReplacements, type View, viewEntry } from '@mootbook/core/view'
import {
  type Address,
  type Cards,
  type Detail,
  type Overview,
  QUEUE_PARTS,
  type QueuePart,
  type Views,
} from './api.js'
import { getLinked, listCards, PAGE_SIZE, toCard, toCards } from './cards.js'
import { readGraph, readNeighbourhood } from './graph.js'

/** A filter offers this many of its most used values. Any other is a click away, on an entry that has it. */
const MAX_CHOICES = 500
/** One call reads at most this many pages of the queue, so that a long queue never holds up a search. */
const QUEUE_PAGES = 5

/** For each part of the queue: which entries to look through, and which of them need a person. */
const QUEUE: Record<QueuePart, { among: ListRequest; needsPerson(view: View): boolean }> = {
  conflicts: { among: { status: ['contested'] }, needsPerson: ({ conflict }) => conflict !== null },
  contests: { among: { status: ['contested'] }, needsPerson: ({ conflict }) => conflict === null },
  citations: { among: { citesCode: true }, needsPerson: ({ stale }) => stale.length > 0 },
}

export function createViews(memory: Memory, about: Omit<Overview, 'kbs'>): Views {
  return {
    overview: async () => ({ ...about, kbs: memory.kbs() }),
    async choices({ kb }) {
      const { topics } = await memory.topics({ kb })
      const { kinds, authors, unanswered } = await memory.facets({ kb })
      const first = <Item>(items: Item[]): Item[] => items.slice(0, MAX_CHOICES)
      return { topics: first(topics), kinds: first(kinds), authors: first(authors), unanswered }
    },
    entries: (request) => listCards(memory, request),
    queue: (request) => readQueue(memory, request),
    entry: (request) => readDetail(memory, request),
    neighbourhood: (request) => readNeighbourhood(memory, request),
    graph: (request) => readGraph(memory, request),
  }
}

async function readQueue(
  memory: Memory,
  { part, kb, cursor }: Parameters<Views['queue']>[0],
): Promise<Cards> {
  if (!QUEUE_PARTS.includes(part))
    throw new MootError('INVALID_INPUT', `part must be one of ${QUEUE_PARTS.join(', ')}.`)
  const { among, needsPerson } = QUEUE[part]
  const result: Cards = { cards: [], cursor: cursor ?? null }
  for (let read = 0; read < QUEUE_PAGES && result.cards.length < PAGE_SIZE; read++) {
    const page = await memory.list({ ...among, kb, limit: PAGE_SIZE, cursor: result.cursor })
    result.cards.push(...toCards(page.entries.filter((entry) => needsPerson(viewEntry(entry)))))
    result.unanswered ??= page.unanswered
    result.cursor = page.cursor
    if (page.cursor === null) break
  }
  return result
}

async function readDetail(memory: Memory, address: Address): Promise<Detail> {
  const { entry } = await memory.get({ kb: address.kb, id: address.id })
  const { kb = memory.kb, key } = entry
  const { earlier, later } = await followReplacements(memory, entry)
  const related: Detail['related'] = []
  for (const id of entry.related) {
    const other = await getLinked(memory, kb, id)
    related.push(other ? toCard(other) : id)
  }
  const { entries } = await memory.list({ kb, relatedTo: key, limit: PAGE_SIZE })
  return {
    entry: { ...entry, kb },
    earlier: toCards(earlier),
    later: toCards(later),
    related,
    linkedFrom: toCards(entries),
  }
}
