// What a KB adds to a plain store (the write gate, citations, promoted records, embeddings) is a list of hooks.
// `withHooks` runs them all in one fixed order:
//
//   a change:  permit → prepare → the store → afterChange → present
//   a read:    prepareRead → the store, or rank → present

import type { Documents } from '../extensions/documents.js'
import type { Ledger } from '../extensions/signing.js'
import type { Sql } from '../extensions/sql.js'
import type { Entry } from '../model/entry.js'
import { type Awaitable, trackCalls } from '../util.js'
import type * as api from './api.js'

type EntryVerb = 'write' | 'contest' | 'support' | 'addEvidence' | 'edit' | 'supersede' | 'resolve' | 'remove'

/** Every call that changes a store. */
type ChangeCalls = Pick<api.MemoryStore, EntryVerb | 'load'> &
  Pick<Ledger, 'sync' | 'amend' | 'pin'> & {
    compact(request: object): Promise<api.Compaction>
    changeDocument: Documents['change']
  }

export type ChangeMethod = keyof ChangeCalls

/** A change that the store has accepted. Checking `method` narrows `request` and `result`. */
export type CompletedChange = {
  [Method in ChangeMethod]: {
    method: Method
    request: Parameters<ChangeCalls[Method]>[0]
    result: Awaited<ReturnType<ChangeCalls[Method]>>
  }
}[ChangeMethod]

/** A change that has been asked for. */
export type ChangeRequest = {
  [Method in ChangeMethod]: { method: Method; request: Parameters<ChangeCalls[Method]>[0] }
}[ChangeMethod]

/**
 * Every hook is optional, and one that throws fails the call. Hooks of the same name run in the order of their
 * list. The store validates a request after the hooks have seen it, so a hook must allow for malformed ones.
 */
export interface KbHooks {
  /** Refuses a change by throwing. */
  permit?(method: ChangeMethod, request: unknown): Awaitable<void>
  /** Returns the request that the store should get in place of this one. */
  prepare?(method: ChangeMethod, request: unknown): Awaitable<unknown>
  /** Surrounds a permitted and prepared write. `save` stores it, and need not be called. */
  write?(request: api.WriteRequest, save: () => Promise<api.WriteResult>): Promise<api.WriteResult>
  /** Surrounds a permitted purge, to erase other copies of the text. `erase` purges the store. */
  purge?(request: api.RemoveRequest, erase: () => Promise<api.RemoveResult>): Promise<api.RemoveResult>
  /** Runs after each change that the store accepted, a purge included. */
  afterChange?(change: CompletedChange): Awaitable<void>
  afterReindex?(): Awaitable<void>

  /** Returns the request that the store should get for a search or a list. */
  prepareRead?<Request extends api.Filter>(method: 'search' | 'list', request: Request): Awaitable<Request>
  /** Answers a search in the store's place, which makes the ranking `own`. Only the first in a list is used. */
  rank?(request: api.SearchRequest): Promise<api.SearchResult>
  /** Returns the entries of one result as the caller should see them: as many, in the same order. */
  present?(entries: Entry[]): Awaitable<Entry[]>
}

/** Returns a store that runs the hooks around each call of `store`. */
export function withHooks(store: api.MemoryStore, hooks: readonly KbHooks[]): api.MemoryStore {
  // A hook may use the store several times in one call, so the store must not close in between.
  const { run, close } = trackCalls(() => store.close())
  const rank = hooks.find((hook) => hook.rank)?.rank

  async function permit(method: ChangeMethod, request: unknown): Promise<void> {
    for (const hook of hooks) await hook.permit?.(method, request)
  }

  async function prepare<Request>(method: ChangeMethod, request: Request): Promise<Request> {
    for (const hook of hooks) if (hook.prepare) request = (await hook.prepare(method, request)) as Request
    return request
  }

  async function save<Request, Result>(
    method: ChangeMethod,
    request: Request,
    send: (request: Request) => Promise<Result>,
  ): Promise<Result> {
    const result = await send(request)
    for (const hook of hooks) await hook.afterChange?.({ method, request, result } as CompletedChange)
    return result
  }

  /** Builds the method for one kind of change. `show` presents the entries in its result. */
  function change<Request, Result>(
    method: ChangeMethod,
    send: (request: Request) => Promise<Result>,
    show?: (result: Result) => Promise<Result>,
  ): (request: Request) => Promise<Result> {
    return (request) =>
      run(async () => {
        await permit(method, request)
        const result = await save(method, await prepare(method, request), send)
        return show ? show(result) : result
      })
  }

  async function write(given: api.WriteRequest): Promise<api.WriteResult> {
    await permit('write', given)
    const request = await prepare('write', given)
    const surrounded = hooks.reduce(
      (inner, hook) => () => hook.write?.(request, inner) ?? inner(),
      () => save('write', request, (prepared) => store.write(prepared)),
    )
    const result = await presentEntry(await surrounded())
    return result.similar ? { ...result, similar: await present(result.similar) } : result
  }

  function remove(request: api.RemoveRequest): Promise<api.RemoveResult> {
    const surrounded = (request?.purge === true ? hooks : []).reduce(
      (inner, hook) => () => hook.purge?.(request, inner) ?? inner(),
      () => store.remove(request),
    )
    return surrounded()
  }

  async function prepareRead<Request extends api.Filter>(
    method: 'search' | 'list',
    request: Request,
  ): Promise<Request> {
    for (const hook of hooks) if (hook.prepareRead) request = await hook.prepareRead(method, request)
    return request
  }

  async function search(given: api.SearchRequest): Promise<api.SearchResult> {
    const request = await prepareRead('search', given)
    const result = await (rank ? rank(request) : store.search(request))
    return { ...result, hits: await presentEach(result.hits) }
  }

  async function present(entries: Entry[]): Promise<Entry[]> {
    for (const hook of hooks) if (hook.present) entries = await hook.present(entries)
    return entries
  }

  async function presentEntry<Result extends { entry: Entry | null }>(result: Result): Promise<Result> {
    return result.entry ? { ...result, entry: (await present([result.entry]))[0] } : result
  }

  async function presentEach<Item extends { entry: Entry }>(items: Item[]): Promise<Item[]> {
    const entries = await present(items.map(({ entry }) => entry))
    return items.map((item, at) => ({ ...item, entry: entries[at] }))
  }

  async function presentLists<Result extends { entries: Entry[]; proposed?: Entry[] }>(
    result: Result,
  ): Promise<Result> {
    const { entries, proposed } = result
    return {
      ...result,
      entries: await present(entries),
      ...(proposed && { proposed: await present(proposed) }),
    }
  }

  const hookLedger = (ledger: Ledger): Ledger => ({
    verify: (request) => ledger.verify(request),
    identity: (request) => ledger.identity(request),
    policy: () => ledger.policy(),
    sync: change('sync', (request) => ledger.sync(request)),
    amend: change('amend', (request) => ledger.amend(request)),
    pin: change('pin', (request) => ledger.pin(request)),
  })

  const hookDocuments = (documents: Documents): Documents => ({
    read: (request) => run(() => documents.read(request).then(presentEntry)),
    change: change('changeDocument', (request) => documents.change(request), presentEntry),
  })

  const hookSql = (sql: Sql): Sql => ({
    tables: sql.tables,
    source: () => sql.source(),
    entriesIn: (rows) => sql.entriesIn(rows).then(presentEach),
    async query(request) {
      const result = await sql.query(request)
      // With `kbs`, each KB has already presented its own entries.
      return request.kbs ? result : { ...result, entries: await presentEach(result.entries) }
    },
  })

  const { capabilities, ledger, documents, sql, revisions } = store
  const compact = store.compact?.bind(store)
  return {
    capabilities: rank ? Object.freeze({ ...capabilities, ranking: 'own' }) : capabilities,
    ...(ledger && { ledger: hookLedger(ledger) }),
    ...(documents && { documents: hookDocuments(documents) }),
    ...(sql && { sql: hookSql(sql) }),
    ...(revisions && { revisions }),
    ...(compact && { compact: () => change('compact', compact)({}) }),

    search: (request) => run(() => search(request)),
    get: (request) => run(() => store.get(request).then(presentEntry)),
    list: (request = {}) =>
      run(async () => presentLists(await store.list(await prepareRead('list', request)))),
    topics: () => store.topics(),
    count: (request) => store.count(request),
    facets: (request) => store.facets(request),
    history: (request) => store.history(request),
    dump: (request) => store.dump(request),

    write: (request) => run(() => write(request)),
    contest: change('contest', (request) => store.contest(request), presentEntry),
    support: change('support', (request) => store.support(request), presentEntry),
    addEvidence: change('addEvidence', (request) => store.addEvidence(request), presentEntry),
    edit: change('edit', (request) => store.edit(request), presentEntry),
    supersede: change('supersede', (request) => store.supersede(request), presentEntry),
    resolve: change('resolve', (request) => store.resolve(request), presentEntry),
    remove: change('remove', remove, presentLists),
    load: change('load', (request) => store.load(request)),

    probe: () => store.probe(),
    reindex: () =>
      run(async () => {
        await store.reindex()
        for (const hook of hooks) await hook.afterReindex?.()
      }),
    close,
  }
}
