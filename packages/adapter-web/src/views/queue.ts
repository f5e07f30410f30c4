import { type Entry, type ListRequest, type Memory, MootError } from '@mootbook/core'
import { isLost } from '@mootbook/core/view'
import { type Cards, QUEUE_PARTS, type QueuePart, type Views } from './api.js'
import { cardOf } from './card.js'
import { PAGE_SIZE } from './listing.js'

/** One answer looks at no more pages than this, so that a long queue never holds up a search. */
const PAGES_READ = 5

const PARTS: Record<QueuePart, { among: ListRequest; needsPerson(entry: Entry): boolean }> = {
  conflicts: { among: { status: ['contested'] }, needsPerson: ({ conflict }) => conflict !== null },
  contests: { among: { status: ['contested'] }, needsPerson: ({ conflict }) => conflict === null },
  citations: { among: { citesCode: true }, needsPerson: ({ evidence }) => evidence.some(isLost) },
}

export async function queue(
  memory: Memory,
  { part, kb, cursor }: Parameters<Views['queue']>[0],
): Promise<Cards> {
  if (!QUEUE_PARTS.includes(part))
    throw new MootError('INVALID_INPUT', `part must be one of ${QUEUE_PARTS.join(', ')}.`)
  const { among, needsPerson } = PARTS[part]
  const result: Cards = { cards: [], cursor: cursor ?? null }
  for (let read = 0; read < PAGES_READ && result.cards.length < PAGE_SIZE; read++) {
    const page = await memory.list({ ...among, kb, limit: PAGE_SIZE, cursor: result.cursor })
    result.cards.push(...page.entries.filter(needsPerson).map((each) => cardOf(each)))
    result.unanswered ??= page.unanswered
    result.cursor = page.cursor
    if (page.cursor === null) break
  }
  return result
}
