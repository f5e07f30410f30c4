// Turns entries into cards, and finds the cards for the page's list and its search box.

import {
  type Across,
  type Capabilities,
  type Entry,
  type ErrorCode,
  type Filter,
  type Hit,
  type InKb,
  type Memory,
  MootError,
  parseQuery,
  type QueryNode,
  type SearchResult,
} from '@mootbook/core'
import { ignoreRefusal } from '@mootbook/core/driver'
import {
  findMatches,
  listFlags,
  listNotices,
  makeSnippet,
  parseAnswered,
  viewEntry,
} from '@mootbook/core/view'
import type { Card, Cards, Filters, Views } from './api.js'

/** A short line that stands alone, is no sentence, and starts with no mark of Markdown. */
const TITLE: RegExp = /^[\p{L}\p{N}][^\n]{0,120}(?<![\s.:!?])\r?\n\r?\n/u

/** A text with headings, such as a decision record. Its lines were wrapped for an editor. */
export function isDocument(text: string): boolean {
  return /^#{1,6} \S/m.test(text)
}

/** Makes a heading of an imported document's title, which is a bare first line. */
export function withTitleMarked(text: string): string {
  return TITLE.test(text) && isDocument(text) ? `# ${text}` : text
}

/** The most lines that a card gives to each of contests, sides, rivals and citations. */
const NOTICE_LIMIT = 2
/** Without a query, a snippet is taken from this many characters at the start of the text. */
const OPENING = 2000
const HEADING: RegExp = /^#{1,6} (.{1,200})$(?=\s+\S)/gm
const CODE_OR_BOLD: RegExp = /(?<!`)`([^`\n]{1,200})`(?!`)|(?<![\w*/])\*\*(\w[^*\n]{0,200})\*\*(?![\w*/])/g
const LINK: RegExp = /(?<![\w\]])!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/g

/** Removes the commonest Markdown marks, which only clutter a snippet. */
function stripMarkdown(text: string): string {
  return withTitleMarked(text).replace(HEADING, '$1 ·').replace(LINK, '$1').replace(CODE_OR_BOLD, '$1$2')
}

/** For a search hit, the snippet is the part of the text that fits `query` best, and `via` is the hit's. */
export function toCard(entry: Entry, query?: QueryNode | null, via?: string): Card {
  const view = viewEntry(entry)
  const { id, key, kb = '', status, kind, topics, author, agent, editedBy, createdAt } = view
  // A commit's subject has no full stop, and would run into its body.
  const text = view.commit ? view.text.replace('\n\n', ' · ') : view.text
  const snippet = makeSnippet(stripMarkdown(query ? text : text.trimStart().slice(0, OPENING)), query)
  return {
    ...{ id, key, kb, status, kind, topics, author, agent, editedBy, createdAt, snippet },
    marks: query ? findMatches(snippet, query) : [],
    commit: view.commit,
    supersedes: view.supersedes,
    alsoSupersedes: view.alsoSupersedes,
    supersededBy: view.supersededBy,
    supports: view.supports.length,
    notices: listNotices(view, { limit: NOTICE_LIMIT, via }),
    flags: listFlags(view)
      .map(({ label }) => label)
      .join(', '),
  }
}

export function toCards(entries: readonly Entry[]): Card[] {
  return entries.map((entry) => toCard(entry))
}

const DEAD_ENDS: readonly ErrorCode[] = ['NOT_FOUND', 'AMBIGUOUS_ID', 'INVALID_INPUT', 'TOO_LARGE']

/** A link may lead nowhere: an entry can be removed, and a stored id or claim may be one that no request can name. */
export function ignoreDeadEnd(error: unknown): undefined {
  if (error instanceof MootError && DEAD_ENDS.includes(error.code)) return undefined
  throw error
}

export async function getLinked(
  memory: Memory,
  kb: string | undefined,
  id: string,
): Promise<Entry | undefined> {
  return (await memory.get({ kb, id }).catch(ignoreDeadEnd))?.entry
}

export const PAGE_SIZE = 30
/** A search has no cursor, so each page repeats it with a higher limit, up to this one. */
const MAX_HITS = 300
const LAST_WORD: RegExp = /(?:^|[^\p{L}\p{N}])([\p{L}\p{N}]{2,40})$/u

export function toFilter({ topic, kind, author, status, kb, file }: Filters): InKb<Filter> {
  if (status === 'removed') throw new MootError('INVALID_INPUT', 'Removed entries are not listed.')
  return {
    topic,
    kind,
    author,
    kb,
    file,
    ...(status === 'all' ? { all: true } : status && { status: [status] }),
  }
}

/** The hits are those of `moot search`. The last word may be half typed, so the words that begin so fill the page. */
export async function searchAsTyped(
  memory: Memory,
  query: string,
  filter: InKb<Filter>,
  limit: number,
): Promise<Across<SearchResult> & { asked: QueryNode | null }> {
  const result = await memory.search({ ...filter, query, limit })
  const { hits } = result
  const asked = parseAnswered(query, result)
  const last = parseQuery(query).strict ? undefined : LAST_WORD.exec(query.slice(-80))?.[1]
  const prefix = last && parseQuery(`${last}*`).strict
  if (!asked || !prefix) return { ...result, asked }

  const more =
    hits.length < limit
      ? (await memory.search({ ...filter, query: `${last}*`, limit, wordsOnly: true })).hits
      : []
  const isNew = ({ entry }: Hit): boolean =>
    !hits.some((hit) => hit.entry.key === entry.key && hit.entry.kb === entry.kb)
  return {
    ...result,
    hits: [...hits, ...more.filter(isNew)].slice(0, limit),
    asked: { type: 'or', of: [asked, prefix] },
  }
}

export async function readCapabilities(memory: Memory, kb: string): Promise<Capabilities | undefined> {
  return (await memory.store({ kb }).catch(ignoreRefusal))?.capabilities
}

/** Returns none if no other KB is on. */
async function listReadOnlyKbs(memory: Memory): Promise<string[]> {
  const names: string[] = []
  for (const kb of memory.scope()) if ((await readCapabilities(memory, kb))?.readOnly) names.push(kb)
  return names.length < memory.scope().length ? names : []
}

const COMMITS_SHOWN = 3

export async function searchCommits(memory: Memory, filters: Filters): ReturnType<Views['commits']> {
  const found = (await listReadOnlyKbs(memory)).map(async (kb) => {
    const { hits, asked } = await searchAsTyped(
      memory,
      filters.q ?? '',
      toFilter({ ...filters, kb }),
      COMMITS_SHOWN,
    )
    // A commit that somebody has spoken about is among the entries already.
    return { kb, cards: hits.flatMap(({ entry }) => (entry.kb === kb ? toCard(entry, asked) : [])) }
  })
  return Promise.all(found)
}

/** Finds the entry whose whole id was pasted. A prefix does not count, since it is more likely a word. */
async function findById(memory: Memory, word: string, kb: string | undefined): Promise<Entry | undefined> {
  if (!/^[\w-]{6,}$/.test(word)) return undefined
  // The search has already reported any KB that fails.
  const entry = await getLinked(memory, kb, word).catch(() => undefined)
  return entry?.id === word || entry?.key === word ? entry : undefined
}

async function searchCards(
  memory: Memory,
  query: string,
  filter: InKb<Filter>,
  cursor: string = '0',
): Promise<Cards> {
  const start = Number(cursor)
  if (!Number.isInteger(start) || start < 0 || start >= MAX_HITS)
    throw new MootError(
      'INVALID_INPUT',
      'cursor is not one that a search returned. Leave it out to start again.',
    )
  const end = start + PAGE_SIZE
  // A repository has far more commits than entries, so they are listed apart unless their KB is chosen.
  const apart = filter.kb === undefined ? await listReadOnlyKbs(memory) : []
  const [only, another] = memory.scope().filter((name) => !apart.includes(name))
  const kb = filter.kb ?? (another ? undefined : only)
  const { hits, asked, ...rest } = await searchAsTyped(memory, query, { ...filter, kb }, end)
  const cards = hits
    .slice(start)
    .map(({ entry, via }) => toCard(entry, asked, via))
    .filter((card) => !apart.includes(card.kb))
  const named = start === 0 ? await findById(memory, query.trim(), filter.kb) : undefined
  if (named) cards.unshift(toCard(named))
  return { ...rest, cards, cursor: hits.length === end && end < MAX_HITS ? String(end) : null }
}

export async function listCards(memory: Memory, request: Filters & { cursor?: string }): Promise<Cards> {
  const { q, cursor } = request
  if (q?.trim()) return searchCards(memory, q, toFilter(request), cursor)
  const { entries, ...rest } = await memory.list({ ...toFilter(request), limit: PAGE_SIZE, cursor })
  return { ...rest, cards: toCards(entries) }
}
