import type { Entry } from '../model/entry.js'
import type { Awaitable } from './driver.js'
import type { MemoryStore } from './memory-store.js'
import type { NamedEntry } from './sql.js'

export type ChangeMethod =
  | 'write'
  | 'contest'
  | 'support'
  | 'addEvidence'
  | 'edit'
  | 'supersede'
  | 'resolve'
  | 'remove'
  | 'load'
  | 'sync'
  | 'amend'
  | 'pin'
  | 'compact'
  | 'changeDocument'

export interface StoreHooks {
  /** Runs before every change, and gives the request to go on with. It refuses a change by throwing. */
  before?(method: ChangeMethod, request: unknown): Awaitable<unknown>
  /** Gives the entries of one result as the caller is to see them: as many, in the same order. */
  present?(entries: Entry[]): Awaitable<Entry[]>
}

/** The same store, with hooks on every change that goes in and every entry that comes out. */
export function wrapStore(
  store: MemoryStore,
  { before = (_, request) => request, present = (entries) => entries }: StoreHooks,
): MemoryStore {
  const change =
    <Request, Result>(method: ChangeMethod, run: (request: Request) => Promise<Result>) =>
    async (request: Request): Promise<Result> =>
      run((await before(method, request)) as Request)
  const withEntry = async <Result extends { entry: Entry }>(pending: Promise<Result>): Promise<Result> => {
    const result = await pending
    const [entry = result.entry] = await present([result.entry])
    return { ...result, entry }
  }
  const withEntries = async <Result extends { entries: Entry[] }>(
    pending: Promise<Result>,
  ): Promise<Result> => {
    const result = await pending
    return { ...result, entries: await present(result.entries) }
  }
  const withAnyEntry = async <Result extends { entry: Entry | null }>(
    pending: Promise<Result>,
  ): Promise<Result> => {
    const result = await pending
    return result.entry ? withEntry(Promise.resolve({ ...result, entry: result.entry })) : result
  }
  const withNamed = async (named: NamedEntry[]): Promise<NamedEntry[]> => {
    const entries = await present(named.map(({ entry }) => entry))
    return named.map((each, at) => ({ ...each, entry: entries[at] ?? each.entry }))
  }
  const { ledger, documents, sql } = store
  const compact = store.compact?.bind(store)
  return {
    capabilities: store.capabilities,
    ...(compact && { compact: () => change('compact', compact)({}) }),
    ...(ledger && {
      ledger: {
        verify: (request) => ledger.verify(request),
        identity: (request) => ledger.identity(request),
        policy: () => ledger.policy(),
        sync: change('sync', (request) => ledger.sync(request)),
        amend: change('amend', (request) => ledger.amend(request)),
        pin: change('pin', (request) => ledger.pin(request)),
      },
    }),
    ...(documents && {
      documents: {
        read: (request) => withAnyEntry(documents.read(request)),
        change: change('changeDocument', (request) => withAnyEntry(documents.change(request))),
      },
    }),
    ...(sql && {
      sql: {
        tables: sql.tables,
        source: () => sql.source(),
        entriesIn: async (rows) => withNamed(await sql.entriesIn(rows)),
        async query(request) {
          const result = await sql.query(request)
          // Each of `kbs` has presented its own.
          return request.kbs ? result : { ...result, entries: await withNamed(result.entries) }
        },
      },
    }),
    async search(request) {
      const result = await store.search(request)
      const entries = await present(result.hits.map(({ entry }) => entry))
      return { ...result, hits: result.hits.map((hit, at) => ({ ...hit, entry: entries[at] ?? hit.entry })) }
    },
    get: (request) => withEntry(store.get(request)),
    list: (request) => withEntries(store.list(request)),
    topics: () => store.topics(),
    facets: () => store.facets(),
    history: (request) => store.history(request),
    dump: (request) => store.dump(request),
    load: change('load', (request) => store.load(request)),
    probe: () => store.probe(),
    reindex: () => store.reindex(),
    close: () => store.close(),
    write: change('write', async (request) => {
      const result = await withEntry(store.write(request))
      return result.similar ? { ...result, similar: await present(result.similar) } : result
    }),
    contest: change('contest', (request) => withEntry(store.contest(request))),
    support: change('support', (request) => withEntry(store.support(request))),
    addEvidence: change('addEvidence', (request) => withEntry(store.addEvidence(request))),
    edit: change('edit', (request) => withEntry(store.edit(request))),
    supersede: change('supersede', (request) => withEntry(store.supersede(request))),
    resolve: change('resolve', (request) => withEntry(store.resolve(request))),
    remove: change('remove', async (request) => {
      const result = await withEntries(store.remove(request))
      return result.proposed ? { ...result, proposed: await present(result.proposed) } : result
    }),
  }
}

/** The same store, with `permit` awaited before every change. It refuses a change by throwing. */
export function guardWrites(
  store: MemoryStore,
  permit: (method: ChangeMethod, request: unknown) => Awaitable<void>,
): MemoryStore {
  return wrapStore(store, {
    async before(method, request) {
      await permit(method, request)
      return request
    },
  })
}
