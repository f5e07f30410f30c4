import { MootError } from '../errors.js'
import type { Documents } from '../store/documents.js'
import { checkRequest, invalid } from '../store/input.js'
import type { MemoryStore } from '../store/memory-store.js'
import type { Sql } from '../store/sql.js'
import type { InKb, Memory, Unanswered } from './api.js'
import type { Kb } from './kb.js'
import { type Found, locate, lookUp } from './locate.js'
import type { Scope } from './scope.js'

function documentsIn({ documents }: MemoryStore): Documents {
  if (documents) return documents
  const message = 'This KB keeps entries, not documents. Edit or supersede an entry, or use a SiYuan KB.'
  throw new MootError('UNSUPPORTED', message)
}

/** Like `lookUp`, for an id that may also be a block's. */
async function lookUpBlock(store: MemoryStore, id: string): Promise<Found> {
  const entry = await lookUp(store, id)
  if (entry || !store.documents) return entry
  try {
    await store.documents.read({ id, outline: true })
  } catch (error) {
    if (error instanceof MootError && error.code === 'NOT_FOUND') return undefined
    if (!(error instanceof MootError) || error.code !== 'REFUSED') throw error
  }
  return { id, key: id }
}

/** The KB that holds the id, or with none the one for a new document. When none fits, one whose refusal will say why. */
async function kbFor(scope: Scope, name: unknown, id: unknown): Promise<Kb> {
  const kbs = scope.reach(name)
  if (kbs.length === 1) return kbs[0]
  const stores = await Promise.all(kbs.map((kb) => kb.store().catch(() => undefined)))
  const able = kbs.filter((_, at) => stores[at]?.documents)
  const [first = kbs[stores.indexOf(undefined)] ?? kbs[0]] = able
  if (id === undefined) {
    if (able.includes(scope.home)) return scope.home
    if (able.length > 1)
      throw invalid(`kb must say which KB is meant: ${able.map((kb) => kb.name).join(', ')}.`)
    return first
  }
  const kb = await locate(scope, name, id, lookUpBlock)
  return able.includes(kb) || (await kb.use((store) => lookUp(store, String(id)))) ? kb : first
}

/** The calls of `Memory` that reach the documents and the SQL of the KBs in scope. */
export function documentCalls(scope: Scope): Pick<Memory, 'readDocument' | 'changeDocument' | 'query'> {
  const split = <Request extends object>(request: InKb<Request>): [unknown, Request] => {
    checkRequest(request)
    const { kb, ...rest } = request
    return [kb, rest as Request]
  }
  return {
    async readDocument(request) {
      const [name, rest] = split(request)
      return (await kbFor(scope, name, rest.id ?? '')).use((store) => documentsIn(store).read(rest))
    },

    async changeDocument(request) {
      const [name, rest] = split(request)
      const kb = await kbFor(scope, name, rest.mode === 'create' ? rest.to : rest.id)
      return kb.use((store) => documentsIn(store).change(rest))
    },

    async query(request) {
      const [name, rest] = split(request)
      checkRequest(rest, ['sql', 'limit', 'offset'])
      const { answers, missing } = await scope.ask(
        name,
        async ({ sql }) => sql && { sql, ...(await sql.source()) },
      )
      const able = answers.flatMap(({ kb, result }) => (result ? { kb, ...result } : []))
      const unanswered: Unanswered[] = missing.unanswered ?? []
      const first = able.find(({ kb }) => kb === scope.home) ?? able[0]
      if (!first) {
        const [
          { code, message } = {
            code: 'UNSUPPORTED' as const,
            message: 'SQL needs a SiYuan KB. Use search instead.',
          },
        ] = unanswered
        throw new MootError(code, message)
      }
      const kbs: [string, Sql][] = []
      for (const { kb, sql, database } of able) {
        if (database === first.database) kbs.push([kb.name, sql])
        else
          unanswered.push({
            kb: kb.name,
            code: 'UNSUPPORTED',
            message: 'It is on another server. Name it to query it by itself.',
          })
      }
      const result = await first.kb.use(() => first.sql.query({ ...rest, kbs: Object.fromEntries(kbs) }))
      return { ...result, ...(unanswered.length > 0 && { unanswered }) }
    },
  }
}
