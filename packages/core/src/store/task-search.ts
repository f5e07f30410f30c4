// A store's search for a task: gathers candidates by its words, its files and their scopes, and has them judged.

import { checkLimit, checkList, checkName, LIMITS } from '../input.js'
import { normalisePath } from '../model/citation.js'
import { LIVE_STATUSES } from '../model/entry.js'
import { basesAbove } from '../model/scope.js'
import type { Phrase, QueryNode } from '../search/query.js'
import { rankEntries } from '../search/rank.js'
import { makeSnippet } from '../search/snippet.js'
import { baseName, namePhrase, pathPhrase } from '../task/files.js'
import { findTerms, trimPrompt } from '../task/prompt.js'
import { judge } from '../task/rank.js'
import { CANDIDATES } from '../task/wording.js'
import type * as api from './api.js'
import { label, type Selection } from './driver.js'
import { type Answer, type Found, find, findAnyForm, toHits } from './find.js'
import type { Reader } from './reader.js'
import { parseSearchFilter } from './reads.js'

export const MAX_FILES = 10_000
/** A change to more files than this is too wide for their names to say much. The rest are looked up by label. */
const NAMES_SOUGHT = 20
/** How many of the newest entries on the files are read, beside those that the search finds. */
const NEWEST_READ = 10
/** How many of the rules on one folder are read. Those on a kind of file, such as `*.sql`, are all on the root. */
const RULES_READ = 200

/** In characters. The snippet of a text this short is its opening. */
const SHORT_TEXT = 600

/** However many notes a file has, these are read. */
const STANDING: readonly Selection[] = [
  { statuses: ['contested', 'accepted'], labels: [] },
  { statuses: LIVE_STATUSES, labels: [label('kind', 'constraint')] },
  { statuses: LIVE_STATUSES, labels: [label('kind', 'rejected')] },
]

function anyOf(phrases: readonly Phrase[]): QueryNode | null {
  const of = phrases.filter(({ words }) => words.length > 0)
  return of.length > 0 ? { type: 'or', of } : null
}

/** Returns the keys of the entries that may govern the files, and of the newest and weightiest that cite them. */
async function listByFiles({ driver }: Reader, files: readonly string[]): Promise<string[]> {
  const list = async (first: string, limit: number, more?: Selection): Promise<string[]> =>
    driver.list({
      statuses: more?.statuses ?? LIVE_STATUSES,
      labels: [first, ...(more?.labels ?? [])],
      limit,
    })
  async function listLabel(first: string, limit: number): Promise<string[]> {
    const newest = await list(first, limit + 1)
    if (newest.length <= limit) return newest
    return newest.concat(...(await Promise.all(STANDING.map((more) => list(first, NEWEST_READ, more)))))
  }
  const each = Math.ceil(NEWEST_READ / files.length)
  const folders = new Set(files.flatMap((file) => basesAbove(file).slice(0, -1)))
  const lists = await Promise.all([
    ...files.flatMap((file) => [listLabel(label('file', file), each), listLabel(label('scope', file), each)]),
    ...[...folders].map((folder) => listLabel(label('scope', folder), RULES_READ)),
  ])
  return [...new Set(lists.flat())]
}

export async function searchForTask(reader: Reader, request: api.SearchRequest): Promise<api.SearchResult> {
  const filter = parseSearchFilter(request)
  const limit = checkLimit(request.limit)
  const given = checkList(request.files, 'files', 2 * MAX_FILES).map((file) =>
    normalisePath(checkName(file, 'file', LIMITS.refLength)),
  )
  const files = [...new Set(given)].filter(Boolean)
  const prompt = trimPrompt(request.query)
  const terms = await findTerms(prompt)
  const words = terms.map(({ phrase }) => phrase)
  const named = files.slice(0, NAMES_SOUGHT)
  const query = anyOf([...words, ...named.map(pathPhrase), ...named.map(namePhrase)])
  if (!query) return { hits: [] }

  const text = [prompt, ...named].join(' ').trim()
  // Without words, the best matches are hardly ranked again, so no more than the limit are needed.
  const asked = { query, text, limit: words.length > 0 ? Math.max(limit, CANDIDATES) : limit }
  const [{ found, query: sought, languages }, keys] = await Promise.all([
    // Only prose has other forms, and paths would be taken for words of an unknown language.
    words.length > 0
      ? findAnyForm(reader, filter, asked)
      : find(reader, filter, asked).then((all): Answer => ({ query, found: all })),
    listByFiles(reader, files),
  ])
  const known = new Set(found.map(({ entry }) => entry.key))
  const listed = (await reader.entries(keys.filter((key) => !known.has(key))))
    .filter((entry) => filter.answerFor(entry, new Map()))
    .map((entry): Found => ({ entry, matched: entry, match: { key: entry.key, score: 0 } }))
  // A store with its own engine tells nothing of terms, so its matches are scored again as a small corpus.
  if (found.some(({ match }) => !match.terms)) {
    const matched = found.map((each) => each.matched)
    const again = new Map(rankEntries(matched, sought).map((match) => [match.key, match]))
    for (const each of found) each.match = again.get(each.matched.key) ?? each.match
  }

  const candidates = [...found, ...listed]
  const best = judge({ terms: languages ? await findTerms(prompt, languages) : terms, files }, candidates)
    .map((judgement, at) => ({ ...judgement, found: candidates[at] as Found }))
    .sort((a, b) => Number(b.isRelevant) - Number(a.isRelevant) || b.score - a.score)
    .slice(0, limit)
  const hits = await toHits(
    reader,
    best.map((each) => each.found),
    null,
  )
  return {
    hits: hits.map((hit, at) => {
      const { score = 0, isRelevant } = best[at] ?? {}
      const body = hit.entry.text
      // Finding the passage that matched is slow, and a short text is shown whole.
      const isWorthIt = isRelevant && body.length > SHORT_TEXT
      const hasPassage =
        isWorthIt && (words.length > 0 || named.some((file) => body.includes(baseName(file))))
      return { ...hit, score, isRelevant, ...(hasPassage && { snippet: makeSnippet(body, sought) }) }
    }),
  }
}
