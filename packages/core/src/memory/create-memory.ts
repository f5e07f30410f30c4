import { context } from '../context/context.js'
import { MootError } from '../errors.js'
import { summed, summedTopics } from '../store/counts.js'
import { checkLimit, checkRequest } from '../store/input.js'
import type { Health, MemoryStore } from '../store/memory-store.js'
import type { ConfirmRequest, ConfirmResult, InKb, KbDefinition, Memory } from './api.js'
import { documentCalls } from './documents.js'
import { type GateOptions, WriteGate } from './gate.js'
import { Kb } from './kb.js'
import { locate, locateAll } from './locate.js'
import { mergeHits, mergePages } from './merge.js'
import { Scope } from './scope.js'

const WORST_FIRST: readonly Health['state'][] = ['unreachable', 'problem', 'ready']

export interface MemoryOptions extends GateOptions {
  kbs: readonly KbDefinition[]
  /** The home KB; the first by default. */
  kb?: string
  /** The KBs that start on; the home KB by default. */
  scope?: readonly string[]
  /** Re-anchors an entry's citations. That takes the cited files, which core cannot read. */
  confirm?(store: MemoryStore, request: ConfirmRequest): Promise<ConfirmResult>
}

function split<Request extends InKb<object>>(request: Request): [kb: unknown, rest: Omit<Request, 'kb'>] {
  checkRequest(request)
  const { kb, ...rest } = request
  return [kb, rest]
}

function cannotConfirm(): never {
  throw new MootError('UNSUPPORTED', 'This memory does not check citations, so it has none to confirm.')
}

/** Opens the home KB, and the others when they are first used. `openProject` does this from the configs. */
export async function createMemory(options: MemoryOptions): Promise<Memory> {
  const gate = new WriteGate(options)
  const kbs = options.kbs.map((definition) => new Kb(definition, gate))
  const scope = new Scope(kbs, options.kb ?? kbs[0]?.name ?? '')
  scope.set(options.scope ?? [scope.home.name])
  const { capabilities, ledger, documents, sql, compact } = await scope.home.store()

  const byId =
    <Request extends { id: string }, Result>(
      work: (store: MemoryStore, request: Request) => Promise<Result>,
    ) =>
    async (request: InKb<Request>): Promise<Result> => {
      const [name, rest] = split(request)
      const kb = await locate(scope, name, request.id)
      return kb.use((store) => work(store, rest as unknown as Request))
    }

  return {
    capabilities,
    ...(ledger && { ledger }),
    ...(documents && { documents }),
    ...(sql && { sql }),
    ...(compact && { compact }),
    kb: scope.home.name,
    agent: options.agent,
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
      const { answers, missing } = await scope.ask(name, (store) => store.list(rest))
      const pages = answers.map(({ result }) => result)
      return { ...mergePages(pages, checkLimit(rest.limit)), ...missing }
    },
    async topics(request = {}) {
      checkRequest(request, ['kb'])
      const { answers, missing } = await scope.ask(request.kb, (store) => store.topics())
      return { topics: summedTopics(answers.flatMap(({ result }) => result.topics)), ...missing }
    },
    async facets(request = {}) {
      checkRequest(request, ['kb'])
      const { answers, missing } = await scope.ask(request.kb, (store) => store.facets())
      const [kinds, authors] = [
        answers.flatMap(({ result }) => result.kinds),
        answers.flatMap(({ result }) => result.authors),
      ]
      return { kinds: summed(kinds), authors: summed(authors), ...missing }
    },
    context: (request = {}) => context(scope, request),
    get: byId((store, request) => store.get(request)),
    history: byId((store, request) => store.history(request)),

    async write(request) {
      const [name, rest] = split(request)
      return scope.target(name).use((store) => store.write(rest))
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
      return (await locateAll(scope, name, rest)).use((store) => store.remove(rest))
    },

    async *dump(request = {}) {
      yield* (await scope.target(split(request)[0]).store()).dump()
    },
    async load(request) {
      const [name, rest] = split(request)
      return scope.target(name).use((store) => store.load(rest))
    },

    ...documentCalls(scope),

    async probe() {
      // A closed memory rejects, where a KB would only report it.
      await scope.home.store()
      const answers = await Promise.all(scope.active.map((kb) => kb.probe()))
      answers.sort((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state))
      return answers[0] ?? { state: 'ready' }
    },
    async reindex() {
      for (const kb of scope.reach(undefined)) await kb.use((store) => store.reindex())
    },
    async close() {
      gate.endInteraction()
      const outcomes = await Promise.allSettled(kbs.map((kb) => kb.close()))
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    },
  }
}
