// `Memory` sends each call to the right KBs (kbs.ts) and merges their answers. A KB runs its hooks (store/hooks.ts)
// around its store (store/define-store.ts), which calls its driver.

import { buildContext } from '../context/context.js'
import { MootError } from '../errors.js'
import type { DocumentRequest, Documents } from '../extensions/documents.js'
import { checkLimit, checkRequest } from '../input.js'
import type { Entry } from '../model/entry.js'
import { isUntrustedAgent } from '../model/lifecycle.js'
import type { QueryNode } from '../search/query.js'
import { HISTORY_WEIGHT, rankEntries } from '../search/rank.js'
import { joinWidenings, parseAnswered } from '../search/widenings.js'
import type {
  Facets,
  Health,
  Hit,
  MemoryStore,
  Page,
  SearchResult,
  ValueCount,
  WriteRequest,
} from '../store/api.js'
import { newestFirst } from '../store/driver.js'
import { cursorAt, parseCursor, sumCounts, toTopicCounts } from '../store/reads.js'
import { withTimeout } from '../util.js'
import type { ConfirmRequest, ConfirmResult, InKb, KbDefinition, Memory } from './api.js'
import { type GateOptions, WriteGate } from './gate.js'
import { Kb, lookUp, Scope } from './kbs.js'

const WORST_FIRST: readonly Health['state'][] = ['unreachable', 'problem', 'ready']

interface MemoryOptions extends GateOptions {
  /** The first also keeps what is said about the entries of read-only KBs. */
  kbs: readonly KbDefinition[]
  /** The home KB; the first by default. */
  kb?: string
  /** The KBs that start on; the home KB by default. */
  scope?: readonly string[]
  /** Re-anchors an entry's citations. That needs the cited files, which core cannot read. */
  confirm?(store: MemoryStore, request: ConfirmRequest): Promise<ConfirmResult>
}

/** Separates a request's `kb` from the rest, which is for the store. */
function split<Request extends object>(request: InKb<Request>): [kb: unknown, rest: Request] {
  checkRequest(request)
  const { kb, ...rest } = request
  return [kb, rest as Request]
}

function cannotConfirm(): never {
  throw new MootError('UNSUPPORTED', 'This memory does not check citations, so it has none to confirm.')
}

/** Opens the home KB now, and the others when they are first used. `openProject` calls this with the configs. */
export async function createMemory(options: MemoryOptions): Promise<Memory> {
  const gate = new WriteGate(options)
  const kbs = options.kbs.map((definition) => new Kb(definition, gate, () => scope))
  const scope: Scope = new Scope(kbs, options.kb ?? kbs[0]?.name ?? '')
  scope.set(options.scope ?? [scope.home.name])
  const { capabilities, ledger, documents, sql, compact } = await scope.home.store()

  /** Builds a method that goes to the KB which holds the request's entry. */
  const byId =
    <Request extends { id: string }, Result>(
      work: (store: MemoryStore, request: Request) => Promise<Result>,
    ) =>
    async (request: InKb<Request>): Promise<Result> => {
      const [name, rest] = split<Request>(request)
      return (await scope.locate(name, rest.id)).run((store) => work(store, rest))
    }

  async function inDocuments<Result>(
    name: unknown,
    id: unknown,
    work: (documents: Documents) => Promise<Result>,
  ): Promise<Result> {
    const { locateDocument, requireDocuments } = await import('./extensions.js')
    return (await locateDocument(scope, name, id)).run((store) => work(requireDocuments(store)))
  }

  return {
    capabilities,
    ...(ledger && { ledger }),
    ...(documents && { documents }),
    ...(sql && { sql }),
    ...(compact && { compact }),
    kb: scope.home.name,
    agent: options.agent,
    trusts: (agent) => !isUntrustedAgent({ agent }, options.trustedAgents),
    scope: () => scope.active.map(({ name }) => name),
    setScope: (names) => scope.set(names),
    kbs: () => kbs.map((kb) => kb.status(scope.active.includes(kb))),
    store: async (request = {}) => scope.target(split(request)[0]).store(),
    endInteraction: () => gate.endInteraction(),

    async search(request) {
      const [name, rest] = split(request)
      const { answers, missing } = await scope.ask(name, (store) => store.search(rest))
      const results = answers.map(({ result }) => result)
      return { ...mergeHits(results, rest.query, checkLimit(rest.limit)), ...missing }
    },
    async list(request = {}) {
      const [name, rest] = split(request)
      const { answers, missing } = await scope.askWritable(name, (store) => store.list(rest))
      const pages = answers.map(({ result }) => result)
      return { ...mergePages(pages, checkLimit(rest.limit)), ...missing }
    },
    async topics(request = {}) {
      checkRequest(request, ['kb'])
      const { answers, missing } = await scope.askWritable(request.kb, (store) => store.topics())
      const counts = answers.flatMap(({ result }) =>
        result.topics.map(({ topic, count }) => ({ value: topic, count })),
      )
      return { topics: toTopicCounts(sumCounts(counts)), ...missing }
    },
    async facets(request = {}) {
      checkRequest(request, ['kb'])
      const { answers, missing } = await scope.askWritable(request.kb, (store) => store.facets())
      const sum = (facet: keyof Facets): ValueCount[] =>
        sumCounts(answers.flatMap(({ result }) => result[facet]))
      return { kinds: sum('kinds'), authors: sum('authors'), ...missing }
    },
    async count(request) {
      const [name, rest] = split(request)
      const { answers, missing } = await scope.askWritable(name, (store) => store.count(rest))
      return { counts: sumCounts(answers.flatMap(({ result }) => result.counts)), ...missing }
    },
    context: (request = {}) =>
      buildContext(request, (read) => {
        const { kb, timeoutMs, query, files } = request
        const isOrientation = query === undefined && files === undefined
        return scope[isOrientation ? 'askWritable' : 'ask'](kb, (store) =>
          timeoutMs === undefined ? read(store) : withTimeout(timeoutMs, read(store)),
        )
      }),
    get: byId((store, request) => store.get(request)),
    history: byId((store, request) => store.history(request)),

    async write(request) {
      const [name, rest] = split(request)
      const target = scope.target(name)
      const linked = await citeRelatedCommits(scope, rest)
      return target.run((store) => store.write(linked))
    },
    contest: byId((store, request) => store.contest(request)),
    support: byId((store, request) => store.support(request)),
    addEvidence: byId((store, request) => store.addEvidence(request)),
    confirm: byId(options.confirm ?? cannotConfirm),
    edit: byId((store, request) => store.edit(request)),
    supersede: byId((store, request) => store.supersede(request)),
    resolve: byId((store, request) => store.resolve(request)),
    async remove(request) {
      const [name, rest] = split(request)
      return (await scope.locateAll(name, rest)).run((store) => store.remove(rest))
    },

    async *dump(request = {}) {
      yield* (await scope.target(split(request)[0]).store()).dump()
    },
    async load(request) {
      const [name, rest] = split(request)
      return scope.target(name).run((store) => store.load(rest))
    },

    async readDocument(request) {
      const [name, rest] = split(request)
      return inDocuments(name, rest.id ?? '', (documents) => documents.read(rest))
    },
    async changeDocument(request) {
      const [name, rest] = split<DocumentRequest>(request)
      return inDocuments(name, rest.mode === 'create' ? rest.to : rest.id, (documents) =>
        documents.change(rest),
      )
    },
    query: async (request) => (await import('./extensions.js')).queryKbs(scope, ...split(request)),

    async probe() {
      // This rejects if the memory is closed, which a KB's probe would only report.
      await scope.home.store()
      const answers = await Promise.all(scope.active.map((kb) => kb.probe()))
      answers.sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state))
      return answers[0] ?? { state: 'ready' }
    },
    async reindex() {
      for (const kb of scope.select(undefined)) await kb.run((store) => store.reindex())
    },
    async close() {
      gate.close()
      const outcomes = await Promise.allSettled(kbs.map((kb) => kb.close()))
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    },
  }
}

/** A link cannot lead to another KB, so a commit that is given as related becomes evidence. */
async function citeRelatedCommits(scope: Scope, request: WriteRequest): Promise<WriteRequest> {
  const { related, evidence = [] } = request
  if (!Array.isArray(related) || !Array.isArray(evidence)) return request
  const commits = new Map<string, string>()
  for (const id of related.filter((each) => /^[\da-f]{7,64}$/.test(each))) {
    const { answers } = await scope.ask(undefined, (store) => lookUp(store, id))
    for (const { result } of answers)
      if (typeof result === 'object' && result.commit) commits.set(id, result.commit)
  }
  if (commits.size === 0) return request
  return {
    ...request,
    related: related.filter((id) => !commits.has(id)),
    evidence: [...evidence, ...commits.values()],
  }
}

/** Nearly every commit has a title, and its topic repeats a word of that, so neither may earn it a better place. */
function flattenCommit(entry: Entry): Entry {
  return entry.commit ? { ...entry, topics: [], text: entry.text.replaceAll('\n', ' ') } : entry
}

/**
 * Scores from different stores cannot be compared, so all hits are scored again as one small corpus. That only
 * decides which places each KB gets. Its own hits keep their order, since the store knows them better.
 */
function interleave(lists: readonly Hit[][], plain: QueryNode | null): Hit[] {
  const pool = lists.flatMap((hits, kb) =>
    hits.map(({ entry }, at) => ({ ...flattenCommit(entry), key: `${kb}/${at}` })),
  )
  const scores = new Map((plain ? rankEntries(pool, plain) : []).map(({ key, score }) => [key, score]))
  const best = [...scores.values()][0] ?? 1
  const placed = lists.flatMap((hits, kb) => {
    const places = hits
      .map(({ meaning = 0 }, at) => Math.max(0, (scores.get(`${kb}/${at}`) ?? 0) + best * meaning))
      .sort((a, b) => b - a)
    return hits.map((hit, at) => {
      const score = (places[at] ?? 0) * (hit.entry.commit ? HISTORY_WEIGHT : 1)
      return { at, hit: { ...hit, score } }
    })
  })
  placed.sort((a, b) => b.hit.score - a.hit.score || a.at - b.at)
  // A read-only KB may answer with the same entry as its keeper.
  const seen = new Set<string>()
  return placed.flatMap(({ hit }) =>
    seen.size < seen.add(`${hit.entry.kb}/${hit.entry.key}`).size ? hit : [],
  )
}

function mergeHits(results: readonly SearchResult[], query: string, limit: number): SearchResult {
  const found = results.filter(({ hits }) => hits.length > 0)
  // As in one store, plain words are tried only where the operators find nothing at all.
  const exact = found.filter(({ relaxed }) => !relaxed)
  const kept = exact.length > 0 ? exact : found
  if (kept.length <= 1) return kept[0] ?? { hits: [] }
  const { lists, widened } = joinWidenings(query, kept)
  const hits = interleave(lists, parseAnswered(query, { relaxed: true, widened })).slice(0, limit)
  return { hits, ...(exact.length === 0 && { relaxed: true }), ...(widened.length > 0 && { widened }) }
}

/** All KBs list in the same order, so one cursor serves each of them. */
function mergePages(pages: readonly Page[], limit: number): Page {
  const [horizon] = pages.flatMap(({ cursor }) => parseCursor(cursor) ?? []).sort(newestFirst)
  const known = pages
    .flatMap(({ entries }) => entries)
    .filter((entry) => !horizon || newestFirst(entry, horizon) <= 0)
    .sort(newestFirst)
  const end = known.length > limit ? known[limit - 1] : horizon
  return { entries: known.slice(0, limit), cursor: end ? cursorAt(end) : null }
}
