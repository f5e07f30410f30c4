import {
  type Across,
  type Entry,
  type Filter,
  type Hit,
  type InKb,
  type Memory,
  MootError,
  parseQuery,
  type SearchResult,
} from '@mootbook/core'
import type { Card, Cards, Filters } from './api.js'
import { cardOf } from './card.js'
import { linked } from './linked.js'

export const PAGE_SIZE = 30
/** A search has no cursor, so each page searches afresh. Past this, better words serve more than paging. */
const MOST_HITS = 300
const LAST_WORD: RegExp = /(?:^|[^\p{L}\p{N}])([\p{L}\p{N}]{2,40})$/u

export function filterOf({ topic, kind, author, status, kb }: Filters): InKb<Filter> {
  return { topic, kind, author, kb, ...(status === 'all' ? { all: true } : status && { status: [status] }) }
}

/**
 * The last word may be half typed. While no entry has it, it stands for the words that begin so. Once one
 * does, the hits are those of `moot search`, and longer words only fill the page.
 */
export async function searchAsTyped(
  memory: Memory,
  query: string,
  filter: InKb<Filter>,
  limit: number,
): Promise<Across<SearchResult> & { widened: string }> {
  const search = (text: string): Promise<Across<SearchResult>> =>
    memory.search({ ...filter, query: text, limit })
  const last = parseQuery(query).strict ? undefined : LAST_WORD.exec(query.slice(-80))?.[1]
  if (last === undefined) return { ...(await search(query)), widened: query }

  const widened = `${query} ${last}*`
  const { hits: known } = await memory.search({ ...filter, query: last, limit: 1, wordsOnly: true })
  const [first, second] = known.length > 0 ? [query, widened] : [widened, query]
  const { hits, unanswered } = await search(first)
  const more = hits.length < limit ? (await search(second)).hits : []
  const isNew = ({ entry }: Hit): boolean =>
    !hits.some((hit) => hit.entry.key === entry.key && hit.entry.kb === entry.kb)
  return { hits: [...hits, ...more.filter(isNew)].slice(0, limit), unanswered, widened }
}

/** An id that was pasted from a terminal or a pull request. A mere prefix is more likely a word. */
async function namedBy(memory: Memory, word: string, kb: string | undefined): Promise<Entry | undefined> {
  if (!/^[\w-]{6,}$/.test(word)) return undefined
  // The search has told of any KB that fails.
  const entry = await linked(memory, kb, word).catch(() => undefined)
  return entry?.id === word || entry?.key === word ? entry : undefined
}

async function found(
  memory: Memory,
  query: string,
  filter: InKb<Filter>,
  cursor: string = '0',
): Promise<Cards> {
  const start = Number(cursor)
  if (!Number.isInteger(start) || start < 0 || start >= MOST_HITS)
    throw new MootError(
      'INVALID_INPUT',
      'cursor is not one that a search returned. Leave it out to start again.',
    )
  const end = start + PAGE_SIZE
  const { hits, widened, ...rest } = await searchAsTyped(memory, query, filter, end)
  const { plain, strict } = parseQuery(widened)
  const asked = (rest.relaxed ? plain : strict) ?? plain
  const cards = hits.slice(start).map(({ entry, via }): Card => ({ ...cardOf(entry, asked), via }))
  const named = start === 0 ? await namedBy(memory, query.trim(), filter.kb) : undefined
  if (named) cards.unshift(cardOf(named))
  return { ...rest, cards, cursor: hits.length === end && end < MOST_HITS ? String(end) : null }
}

export async function listing(memory: Memory, request: Filters & { cursor?: string }): Promise<Cards> {
  const { q, cursor } = request
  if (q?.trim()) return found(memory, q, filterOf(request), cursor)
  const { entries, ...rest } = await memory.list({ ...filterOf(request), limit: PAGE_SIZE, cursor })
  return { ...rest, cards: entries.map((each) => cardOf(each)) }
}
