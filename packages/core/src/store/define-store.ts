import { asMootError, MootError } from '../errors.js'
import { UNKNOWN_AUTHOR } from '../fold/history.js'
import { onlyPeople, onlyProposes } from '../model/authority.js'
import type { Voice } from '../model/entry.js'
import { Changes } from './changes.js'
import { facets, topics } from './counts.js'
import { defineDocuments } from './define-documents.js'
import type { Awaitable, Driver, Stored } from './driver.js'
import { dump, dumpAsStored } from './dump.js'
import { healthOf } from './health.js'
import { checkName, checkRequest } from './input.js'
import type { Ledger } from './ledger.js'
import { load } from './load.js'
import type { Attribution, Health, MemoryStore } from './memory-store.js'
import { get, history, list } from './queries.js'
import { Reader } from './reader.js'
import { search } from './search.js'
import { defineSql } from './sql.js'

export interface StoreOptions {
  /** Who makes changes that name nobody. A function is called only when a change needs it. */
  author?: string | (() => Awaitable<string>)
  /** The agent that acts for the author. */
  agent?: string
  /** The agents that may do what only a person can, by name, or `*` for all. Never take this from a repository. */
  trustedAgents?: readonly string[]
}

/** Builds the whole interface, with every rule of the lifecycle, on a driver that only keeps and finds events. */
export function defineStore(driver: Driver, options: StoreOptions = {}): MemoryStore {
  async function voiceFor(request: Attribution): Promise<Voice> {
    const named = request.author ?? options.author ?? UNKNOWN_AUTHOR
    const author = checkName(typeof named === 'function' ? await named() : named, 'author')
    const agent = request.agent ?? options.agent
    return agent === undefined ? { author } : { author, agent: checkName(agent, 'agent') }
  }

  const reader = new Reader(driver)
  const changes = new Changes(reader, voiceFor, options.trustedAgents)
  const underWay = new Set<Promise<unknown>>()
  let closing: Promise<void> | undefined

  async function call<Result>(
    work: () => Awaitable<Result>,
    { refresh }: { refresh: boolean } = { refresh: true },
  ): Promise<Result> {
    if (closing) throw new MootError('CLOSED', 'This store is closed. Open it again to use it.')
    const result = (async () => {
      if (refresh) await driver.refresh?.()
      return work()
    })()
    underWay.add(result)
    try {
      return await result
    } catch (error) {
      throw asMootError(error)
    } finally {
      underWay.delete(result)
    }
  }

  async function probe(): Promise<Health> {
    if (driver.probe) return driver.probe()
    await driver.refresh?.()
    await list(reader, { limit: 1 })
    return { state: 'ready' }
  }

  function managed(ledger: Ledger): Ledger {
    // A policy says whose word counts, so changing it could silence a person.
    const forPeople = ({ agent = options.agent }: Attribution, what: string): void => {
      if (onlyProposes({ agent }, options.trustedAgents)) throw onlyPeople(what, { agent })
    }
    const checked = <Request, Result>(
      request: Request,
      fields: readonly string[] | undefined,
      work: () => Promise<Result>,
      refresh: boolean = true,
    ): Promise<Result> =>
      call(
        () => {
          checkRequest(request, fields)
          return work()
        },
        { refresh },
      )
    return {
      verify: (request = {}) => checked(request, ['against'], () => ledger.verify(request)),
      sync: (request) => checked(request, ['remote'], () => ledger.sync(request)),
      identity: (request = {}) =>
        checked(request, ['author', 'agent'], async () => ledger.identity(await voiceFor(request)), false),
      policy: () => call(() => ledger.policy()),
      amend: (request) =>
        checked(request, undefined, async () => {
          forPeople(request, 'change the policy')
          return ledger.amend({ ...request, ...(await voiceFor(request)) })
        }),
      pin: (request) =>
        checked(request, ['event'], () => {
          forPeople({}, 'pin a policy')
          return ledger.pin(request)
        }),
    }
  }

  /** Each batch is a call of its own, so that a dump which nobody finishes cannot hold up `close`. */
  async function* batches(request?: { asStored?: boolean }): AsyncGenerator<Stored> {
    const stream = request?.asStored ? dumpAsStored(reader) : dump(reader)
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

  const compact = driver.compact?.bind(driver)
  return {
    capabilities: Object.freeze({ ...driver.capabilities }),
    ...(driver.ledger && { ledger: managed(driver.ledger) }),
    ...(driver.documents && { documents: defineDocuments(driver.documents, { reader, changes }, call) }),
    ...(driver.sql && { sql: defineSql(driver.sql, reader, call) }),
    ...(compact && { compact: () => call(compact) }),
    search: (request) => call(() => search(reader, request)),
    get: (request) => call(() => get(reader, request)),
    list: (request = {}) => call(() => list(reader, request)),
    topics: () => call(() => topics(reader)),
    facets: () => call(() => facets(reader)),
    history: (request) => call(() => history(reader, request)),
    write: (request) => call(() => changes.write(request)),
    contest: (request) => call(() => changes.contest(request)),
    support: (request) => call(() => changes.support(request)),
    addEvidence: (request) => call(() => changes.addEvidence(request)),
    edit: (request) => call(() => changes.edit(request)),
    supersede: (request) => call(() => changes.supersede(request)),
    resolve: (request) => call(() => changes.resolve(request)),
    remove: (request) => call(() => changes.remove(request)),
    dump: batches,
    load: (request) =>
      call(async () => {
        checkRequest(request, ['batches', 'author', 'agent'])
        const loader = await voiceFor(request)
        return load(driver, request.batches, loader, onlyProposes(loader, options.trustedAgents))
      }),
    probe: () =>
      call(() => probe().catch((error: unknown) => healthOf(asMootError(error))), { refresh: false }),
    reindex: () => call(() => driver.reindex?.(), { refresh: false }),
    close: () => {
      closing ??= Promise.allSettled(underWay)
        .then(() => driver.close())
        .catch((error: unknown) => Promise.reject(asMootError(error)))
      return closing
    },
  }
}
