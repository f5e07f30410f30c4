// Builds a store from a driver. Reads are in search.ts and reads.ts, and changes in changes.ts. What few calls need
// (bulk.ts and extensions.ts) is loaded on first use.

import { asMootError, MootError } from '../errors.js'
import type { DocumentChange, DocumentRequest, Documents, DocumentsDriver } from '../extensions/documents.js'
import type { Ledger } from '../extensions/signing.js'
import type { Sql, SqlDriver } from '../extensions/sql.js'
import { checkRequest } from '../input.js'
import type { Attribution } from '../model/entry.js'
import { personOnlyError } from '../model/lifecycle.js'
import { type Awaitable, createQueue, trackCalls } from '../util.js'
import type * as api from './api.js'
import { Changes } from './changes.js'
import type { Driver, ReadCall, Stored } from './driver.js'
import { Reader } from './reader.js'
import { count, countValues, get, history, list, toTopicCounts } from './reads.js'
import { search } from './search.js'

/** Says what a failure to use a store means for its health. */
export function toHealth(error: unknown): api.Health {
  const { code, message } = asMootError(error)
  return { state: ['UNREACHABLE', 'STORAGE', 'BUSY'].includes(code) ? 'unreachable' : 'problem', message }
}

/** Builds the whole interface, with every rule of the lifecycle, on a driver that only keeps and finds events. */
export function defineStore(driver: Driver, options: api.StoreOptions = {}): api.MemoryStore {
  return createStore(new Reader(driver), options)
}

/** A driver whose records cannot be changed through Mootbook. */
export type ReadOnlyDriver = Omit<Driver, 'append' | 'capabilities'> & Pick<api.Capabilities, 'ranking'>

async function refuse(): Promise<never> {
  const advice = 'Write to another KB. To object to one of its entries, contest, retract or supersede it.'
  throw new MootError('UNSUPPORTED', `Nothing was changed: this KB is read-only. ${advice}`)
}

/** Builds a store that refuses every change with `UNSUPPORTED`. In a `Memory`, its entries can still be contested. */
export function defineReadOnlyStore({ ranking, ...driver }: ReadOnlyDriver): api.MemoryStore {
  const capabilities = {
    edit: false,
    remove: false,
    erase: false,
    conditionalAppend: false,
    ranking,
    readOnly: true,
  }
  const store = defineStore({ ...driver, capabilities, append: refuse })
  return { ...store, write: refuse, edit: refuse, remove: refuse, load: refuse }
}

export function createStore(reader: Reader, options: api.StoreOptions = {}): api.MemoryStore {
  const { driver } = reader
  const changes = new Changes(reader, options)
  const calls = trackCalls(() => driver.close())
  const rethrow = (error: unknown): Promise<never> => Promise.reject(asMootError(error))

  /** Runs one call of the store, after the driver has caught up with changes made elsewhere. */
  function call<Result>(
    work: () => Awaitable<Result>,
    { refresh = true, read }: { refresh?: boolean; read?: ReadCall } = {},
  ): Promise<Result> {
    return calls
      .run(async () => {
        if (refresh) await driver.refresh?.(read)
        return work()
      })
      .catch(rethrow)
  }

  function query<Result>(work: () => Awaitable<Result>, read: ReadCall = {}): Promise<Result> {
    return call(work, { read })
  }

  async function probe(): Promise<api.Health> {
    if (driver.probe) return driver.probe()
    await driver.refresh?.()
    await list(reader, { limit: 1 })
    return { state: 'ready' }
  }

  /** Each batch is a call of its own, so that a dump which nobody finishes cannot hold up `close`. */
  async function* dump(request?: { asStored?: boolean }): AsyncGenerator<Stored> {
    const stream = (await import('./bulk.js')).dumpStore(reader, request?.asStored)
    try {
      for (let refresh = true; ; refresh = false) {
        const next = await call(() => stream.next(), { refresh })
        if (next.done) return
        yield next.value
      }
    } finally {
      await stream.return(undefined)
    }
  }

  function defineDocuments(documents: DocumentsDriver): Documents {
    const parts = { documents, reader, changes }
    // One change at a time, so that two with the same revision cannot both pass its check.
    const enqueue = createQueue()
    const change = async (request: DocumentRequest): Promise<DocumentChange> =>
      (await import('./extensions.js')).changeDocument(parts, request)
    return {
      read: (request) => call(async () => (await import('./extensions.js')).readDocument(parts, request)),
      change: (request) => call(() => enqueue(() => change(request)), { refresh: false }),
    }
  }

  function defineSql(sql: SqlDriver): Sql {
    return {
      tables: sql.tables,
      source: () => call(() => sql.source()),
      query: (request) => call(async () => (await import('./extensions.js')).querySql(sql, reader, request)),
      entriesIn: (rows) =>
        call(async () => (await import('./extensions.js')).findNamedEntries(sql, reader, rows)),
    }
  }

  function defineLedger(ledger: Ledger): Ledger {
    const checked = <Request>(request: Request, fields?: readonly string[]): Request => {
      checkRequest(request, fields)
      return request
    }
    // A policy says whose events count, so changing it could silence a person.
    const requirePerson = (what: string, { agent = options.agent }: Attribution): void => {
      if (changes.isAgent({ agent })) throw personOnlyError(what, { agent })
    }
    return {
      verify: (request = {}) => call(() => ledger.verify(checked(request, ['against']))),
      sync: (request) => call(() => ledger.sync(checked(request, ['remote']))),
      identity: (request = {}) =>
        call(async () => ledger.identity(await changes.voiceFor(checked(request, ['author', 'agent']))), {
          refresh: false,
        }),
      policy: () => call(() => ledger.policy()),
      amend: (request) =>
        call(async () => {
          requirePerson('change the policy', checked(request))
          return ledger.amend({ ...request, ...(await changes.voiceFor(request)) })
        }),
      pin: (request) =>
        call(() => {
          requirePerson('pin a policy', checked(request, ['event']) as Attribution)
          return ledger.pin(request)
        }),
    }
  }

  const compact = driver.compact?.bind(driver)
  const revisions = driver.revisions?.bind(driver)
  return {
    capabilities: Object.freeze({ ...driver.capabilities }),
    ...(driver.ledger && { ledger: defineLedger(driver.ledger) }),
    ...(driver.documents && { documents: defineDocuments(driver.documents) }),
    ...(driver.sql && { sql: defineSql(driver.sql) }),
    ...(compact && { compact: () => call(compact) }),
    ...(revisions && { revisions: (since, limit) => query(() => revisions(since, limit)) }),

    search: (request) => query(() => search(reader, request), { timeoutMs: request?.timeoutMs }),
    get: (request) => query(() => get(reader, request), { isSingle: true }),
    list: (request = {}) => query(() => list(reader, request)),
    history: (request) => query(() => history(reader, request), { isSingle: true }),
    topics: () => query(async () => ({ topics: toTopicCounts(await countValues(reader, 'topic')) })),
    count: (request) => query(() => count(reader, request)),
    facets: (request) =>
      query(async () => ({
        kinds: await countValues(reader, 'kind'),
        authors: await countValues(reader, 'author'),
        ...(request?.files && { files: await countValues(reader, 'file') }),
      })),

    write: (request) => call(() => changes.write(request)),
    contest: (request) => call(() => changes.contest(request)),
    support: (request) => call(() => changes.support(request)),
    addEvidence: (request) => call(() => changes.addEvidence(request)),
    edit: (request) => call(() => changes.edit(request)),
    supersede: (request) => call(() => changes.supersede(request)),
    resolve: (request) => call(() => changes.resolve(request)),
    remove: (request) => call(() => changes.remove(request)),

    dump,
    load: (request) => call(async () => (await import('./bulk.js')).loadStore(reader, changes, request)),
    probe: () => call(() => probe().catch(toHealth), { refresh: false }),
    reindex: () => call(() => driver.reindex?.(), { refresh: false }),
    close: () => calls.close().catch(rethrow),
  }
}
