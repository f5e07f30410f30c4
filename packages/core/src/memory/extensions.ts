// Routes calls for documents and SQL to the KBs in scope whose stores have them.

import { hasCode, MootError } from '../errors.js'
import type { Documents } from '../extensions/documents.js'
import type { Sql, SqlRequest, SqlResult } from '../extensions/sql.js'
import { checkRequest, invalid } from '../input.js'
import type { MemoryStore } from '../store/api.js'
import type { Across } from './api.js'
import { type Found, type Kb, listNames, lookUp, type Scope } from './kbs.js'

export function requireDocuments({ documents }: MemoryStore): Documents {
  if (documents) return documents
  const message =
    'This KB keeps entries, not documents. Edit or supersede an entry, or use a KB that has documents.'
  throw new MootError('UNSUPPORTED', message)
}

/** Like `lookUp`, for an id that may also be a block's. */
async function lookUpBlock(store: MemoryStore, id: string): Promise<Found> {
  const entry = await lookUp(store, id)
  if (entry || !store.documents) return entry
  try {
    await store.documents.read({ id, outline: true })
  } catch (error) {
    if (!hasCode(error, 'NOT_FOUND', 'REFUSED')) throw error
    if (error.code === 'NOT_FOUND') return undefined
  }
  return { id, key: id }
}

/**
 * Returns the KB that holds `id`, or without an id the KB for a new document. If none fits, returns one whose
 * store will say why.
 */
export async function locateDocument(scope: Scope, name: unknown, id: unknown): Promise<Kb> {
  const kbs = scope.select(name)
  if (kbs.length === 1) return kbs[0]
  const stores = await Promise.all(kbs.map((kb) => kb.store().catch(() => undefined)))
  const capable = kbs.filter((_, at) => stores[at]?.documents)
  const fallback = capable[0] ?? kbs[stores.indexOf(undefined)] ?? kbs[0]
  if (id === undefined) {
    if (capable.includes(scope.home)) return scope.home
    if (capable.length > 1) throw invalid(`kb must say which KB is meant: ${listNames(capable)}.`)
    return fallback
  }
  const kb = await scope.locate(name, id, lookUpBlock)
  return capable.includes(kb) || (await kb.run((store) => lookUp(store, String(id)))) ? kb : fallback
}

/** Runs one query over the KBs that share a database with the home KB, or else with the first that has SQL. */
export async function queryKbs(scope: Scope, name: unknown, request: SqlRequest): Promise<Across<SqlResult>> {
  checkRequest(request, ['sql', 'limit', 'offset'])
  const { answers, missing } = await scope.ask(
    name,
    async ({ sql }) => sql && { sql, ...(await sql.source()) },
  )
  const capable = answers.flatMap(({ kb, result }) => (result ? { kb, ...result } : []))
  const unanswered = missing.unanswered ?? []
  const first = capable.find(({ kb }) => kb === scope.home) ?? capable[0]
  if (!first) {
    const [failed] = unanswered
    const message = failed?.message ?? 'No KB in scope can be queried in SQL. Use search instead.'
    throw new MootError(failed?.code ?? 'UNSUPPORTED', message)
  }
  const kbs: [string, Sql][] = []
  const message = 'It is on another server. Name it to query it by itself.'
  for (const { kb, sql, database } of capable) {
    if (database === first.database) kbs.push([kb.name, sql])
    else unanswered.push({ kb: kb.name, code: 'UNSUPPORTED', message })
  }
  const result = await first.kb.run(() => first.sql.query({ ...request, kbs: Object.fromEntries(kbs) }))
  return { ...result, ...(unanswered.length > 0 && { unanswered }) }
}
