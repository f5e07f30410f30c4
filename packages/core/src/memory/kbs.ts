// The KBs of a `Memory`: opening each with its hooks, which are on, and which one a call goes to.

import { asMootError, type ErrorCode, hasCode, MootError, quoted } from '../errors.js'
import { checkList, checkName, invalid } from '../input.js'
import type { Entry } from '../model/entry.js'
import type { Health, MemoryStore, RemoveRequest } from '../store/api.js'
import { toHealth } from '../store/define-store.js'
import { type KbHooks, withHooks } from '../store/hooks.js'
import { withTimeout } from '../util.js'
import type { KbDefinition, KbStatus, Unanswered } from './api.js'
import type { WriteGate } from './gate.js'
import { repeatHooks } from './repeats.js'

/** Words that commands and tools use where a KB's name could stand. */
export const RESERVED_KB_NAMES: readonly string[] = ['all', 'tools', 'kbs']

/** The errors that are about the store, and not about one call. */
const STORE_FAULTS: readonly ErrorCode[] = [
  'UNREACHABLE',
  'STORAGE',
  'UNAUTHORIZED',
  'BAD_CONFIG',
  'UNTRUSTED',
]
/** How long a KB that hangs may hold up the others. */
const TIMEOUT_SECONDS = 30

function inTime<Result>(pending: Promise<Result>): Promise<Result> {
  return withTimeout(TIMEOUT_SECONDS * 1000, pending, `${TIMEOUT_SECONDS} s`)
}

export function listNames(kbs: readonly Kb[]): string {
  return kbs.map(({ name }) => name).join(', ') || 'none'
}

/** One KB. It is opened on first use, and remembers its last known health. */
export class Kb {
  readonly name: string
  private opening: Promise<MemoryStore> | undefined
  private health: Health | undefined
  /** A problem that a probe found. Reads may still work, so a successful one must not clear it. */
  private probedProblem: Health | undefined
  private isClosed = false
  /** The store and the definition's hooks, once it is open. */
  private parts: { store: MemoryStore; hooks: readonly KbHooks[] } | undefined

  constructor(
    private readonly definition: KbDefinition,
    private readonly gate: WriteGate,
    private readonly getScope: () => Scope,
  ) {
    this.name = definition.name
  }

  /** Returns the store, with the write gate and every other hook. */
  async store(): Promise<MemoryStore> {
    if (this.isClosed) throw new MootError('CLOSED', 'This memory is closed. Open it again to use it.')
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined
      this.health = toHealth(error)
      throw asMootError(error)
    })
    return this.opening
  }

  /** Runs `work` on the store, and updates the KB's health from how it went. */
  async run<Result>(work: (store: MemoryStore) => Promise<Result>): Promise<Result> {
    const store = await this.store()
    try {
      const result = await work(store)
      this.health = this.probedProblem ?? (this.health?.state === 'ready' ? this.health : { state: 'ready' })
      return result
    } catch (cause) {
      const error = asMootError(cause)
      if (STORE_FAULTS.includes(error.code)) this.health = toHealth(error)
      throw error
    }
  }

  async probe(): Promise<Health> {
    this.health = await this.store()
      .then((store) => store.probe())
      .catch(toHealth)
    this.probedProblem = this.health.state === 'problem' ? this.health : undefined
    return this.health
  }

  status(isOn: boolean): KbStatus {
    const { name, store, writes, advice } = this.definition
    const settings = { name, store, writes, ...(writes === 'deny' && advice && { advice }) }
    if (!isOn || !this.health) return { ...settings, state: isOn ? 'unprobed' : 'off' }
    const { state, message } = this.health
    const ready = this.gate.isOpen(this.definition) ? 'writable' : 'read-only'
    return { ...settings, state: state === 'ready' ? ready : state, ...(message && { message }) }
  }

  async close(): Promise<void> {
    this.isClosed = true
    const store = await this.opening?.catch(() => undefined)
    await store?.close()
  }

  /** See `Keeper.storeWith`. */
  async storeWith(entry: Entry): Promise<MemoryStore> {
    const plain = await this.store()
    const { withCopy } = await import('./copy-entry.js')
    const { agent, trustedAgents } = this.gate.options
    return this.addHooks(await withCopy(this.parts?.store ?? plain, entry, { agent, trustedAgents }))
  }

  private addHooks(store: MemoryStore): MemoryStore {
    return withHooks(store, [
      this.gate.hooks(this.definition, store),
      repeatHooks(store),
      ...(this.parts?.hooks ?? []),
      {
        present: async (entries) =>
          (await this.updateCopies(entries)).map((entry) => ({ ...entry, kb: this.name })),
      },
    ])
  }

  /** A commit may have been reverted, or its files renamed, since it was copied here. */
  private async updateCopies(entries: Entry[]): Promise<Entry[]> {
    const { keeper, active } = this.getScope()
    const keys = entries.flatMap(({ commit, key }) => (commit ? key : []))
    if (this !== keeper || keys.length === 0) return entries
    const current = new Map<string, Entry>()
    for (const kb of active) {
      const isReadOnly = (await kb.store().catch(() => undefined))?.capabilities.readOnly
      const page = isReadOnly ? await kb.parts?.store.list({ keys }).catch(() => undefined) : undefined
      for (const entry of page?.entries ?? []) current.set(entry.key, entry)
    }
    return entries.map((entry) => {
      const { text, kind, scope } = current.get(entry.key) ?? entry
      return { ...entry, text, kind, ...(scope && { scope }) }
    })
  }

  private async open(): Promise<MemoryStore> {
    const { definition } = this
    const opening = Promise.resolve(definition.open())
    try {
      const store = await inTime(opening)
      this.parts = { store, hooks: (await definition.hooks?.(store)) ?? [] }
      const { keeper } = this.getScope()
      if (!store.capabilities.readOnly || this === keeper) return this.addHooks(store)
      // If its own writes are denied, a change goes no further than its gate.
      const storeWith = async (entry: Entry): Promise<MemoryStore> =>
        definition.writes === 'deny' ? this.addHooks(store) : keeper.storeWith(entry)
      const { withKeeper } = await import('./read-only.js')
      return withKeeper(this.addHooks(store), { store: () => keeper.store(), storeWith })
    } catch (error) {
      // Nobody else can close a store that opens too late, or whose hooks failed.
      opening.then((store) => store.close()).catch(() => undefined)
      throw error
    }
  }
}

export interface Answers<Result> {
  answers: { kb: Kb; result: Result }[]
  /** The KBs that failed, in a form that can be spread into a result. */
  missing: { unanswered?: Unanswered[] }
}

/** What an id names in one store: an entry, `several` if it is ambiguous, or undefined. */
export type Found = Pick<Entry, 'id' | 'key' | 'kb' | 'commit'> | 'several' | undefined

export async function lookUp(store: MemoryStore, id: string): Promise<Found> {
  try {
    return (await store.get({ id })).entry
  } catch (error) {
    if (!hasCode(error, 'NOT_FOUND', 'AMBIGUOUS_ID')) throw error
    return error.code === 'AMBIGUOUS_ID' ? 'several' : undefined
  }
}

/** A purge also reaches an entry that has been removed. */
async function lookUpEvenRemoved(store: MemoryStore, id: string): Promise<Found> {
  const live = await lookUp(store, id)
  if (live) return live
  const { entries } = await store.list({ status: ['removed'], limit: Number.MAX_SAFE_INTEGER })
  const [first, second] = entries.filter(({ key }) => key.startsWith(id) || key.startsWith(id.toLowerCase()))
  return second ? 'several' : first
}

/** Knows which KBs are on, and routes calls to them. Each `name` is a request's `kb`, not yet checked. */
export class Scope {
  readonly home: Kb
  /** The first KB, which keeps what is said about the entries of read-only ones. */
  readonly keeper: Kb
  active: readonly Kb[] = []

  constructor(
    private readonly all: readonly Kb[],
    home: string,
  ) {
    for (const [index, { name }] of all.entries()) {
      if (RESERVED_KB_NAMES.includes(name))
        throw invalid(`${quoted(name)} is reserved, and cannot name a KB.`)
      if (all.findIndex((kb) => kb.name === name) < index) throw invalid(`Two KBs are named ${quoted(name)}.`)
    }
    this.home = this.named(home)
    this.keeper = all[0] ?? this.home
  }

  set(names: readonly string[]): void {
    const wanted = checkList(names, 'scope').flatMap((name) => (name === 'all' ? this.all : this.named(name)))
    this.active = this.all.filter((kb) => wanted.includes(kb))
  }

  /** Returns the KB of that name, or else all that are on. Throws instead of returning none. */
  select(name: unknown): readonly [Kb, ...Kb[]] {
    if (name !== undefined && name !== 'all') {
      const kb = this.named(name)
      if (this.active.includes(kb)) return [kb]
      const advice = `Only the user can turn it on. The KBs that are on: ${listNames(this.active)}.`
      throw new MootError('DENIED', `The KB "${kb.name}" is off. ${advice}`)
    }
    const [first, ...rest] = this.active
    if (!first) throw new MootError('DENIED', 'Every KB is off. Only the user can turn one on.')
    return [first, ...rest]
  }

  /** Returns the KB that a new entry goes to. */
  target(name: unknown): Kb {
    const kbs = this.select(name)
    if (kbs.length === 1) return kbs[0]
    if (name === undefined && kbs.includes(this.home)) return this.home
    throw invalid(`kb must say which KB is meant: ${listNames(kbs)}.`)
  }

  /** As `ask`, but a read-only KB is left out unless it is named or the only one on. Its size would drown the rest. */
  async askWritable<Result>(
    name: unknown,
    work: (store: MemoryStore) => Promise<Result>,
  ): Promise<Answers<Result>> {
    const isAlone = this.select(name).length === 1
    const { answers, missing } = await this.ask(name, async (store) =>
      store.capabilities.readOnly && !isAlone ? [] : [await work(store)],
    )
    // A KB that was left out must not make the failure of all the others look like an empty memory.
    const [failed] = answers.every(({ result }) => result.length === 0) ? (missing.unanswered ?? []) : []
    if (failed) throw new MootError(failed.code, failed.message)
    return {
      answers: answers.flatMap(({ kb, result }) => result.map((each) => ({ kb, result: each }))),
      missing,
    }
  }

  /** Runs `work` on every selected KB at once. KBs that fail are reported, and it rejects only if all do. */
  async ask<Result>(name: unknown, work: (store: MemoryStore) => Promise<Result>): Promise<Answers<Result>> {
    const kbs = this.select(name)
    const settled = await Promise.all(
      kbs.map((kb) =>
        kb
          .run((store) => (kbs.length > 1 ? inTime(work(store)) : work(store)))
          .then(
            (result) => ({ kb, result }),
            (error: unknown) => ({ kb, error: asMootError(error) }),
          ),
      ),
    )
    const answers = settled.filter((outcome) => 'result' in outcome)
    const failures = settled.filter((outcome) => 'error' in outcome)
    const unanswered = failures.map(({ kb, error: { code, message } }) => ({ kb: kb.name, code, message }))
    const [first] = failures
    if (!first) return { answers, missing: {} }
    if (answers.length > 0) return { answers, missing: { unanswered } }
    // Bad input fails the same way everywhere, so say it once.
    if (unanswered.every(({ message }) => message === first.error.message)) throw first.error
    const each = unanswered.map(({ kb, message }) => `${kb}: ${message}`).join(' ')
    throw new MootError(first.error.code, `No KB answered. ${each}`, { cause: first.error })
  }

  /** Returns the KB that holds an entry. If none does, returns one whose store will report that. */
  async locate(name: unknown, given: unknown, look: typeof lookUp = lookUp): Promise<Kb> {
    const kbs = this.select(name)
    if (kbs.length === 1) return kbs[0]
    const id = checkName(given, 'id')
    const { answers, missing } = await this.ask(name, (store) => look(store, id))
    // A read-only KB answers with the keeper's copy of an entry, which is no second entry.
    const kept = answers.find(({ kb }) => kb === this.keeper)?.result
    const isSameCopy = (found: Found): boolean =>
      typeof found === 'object' && typeof kept === 'object' && found.kb === kept.kb && found.key === kept.key
    const fitting = answers.filter(({ kb, result }) => result && (kb === this.keeper || !isSameCopy(result)))
    const exact = fitting.filter(
      ({ result }) => typeof result === 'object' && [result.id, result.key].includes(id.toLowerCase()),
    )
    const holders = (exact.length > 0 ? exact : fitting).map(({ kb }) => kb)
    if (holders.length > 1) {
      const message = `The id ${quoted(id)} fits entries in several KBs: ${listNames(holders)}. Name the KB.`
      throw new MootError('AMBIGUOUS_ID', message)
    }
    const [silent] = missing.unanswered ?? []
    if (silent && exact.length === 0) {
      const message = `The id ${quoted(id)} may be in the KB "${silent.kb}", which did not answer: ${silent.message}`
      throw new MootError(silent.code, message)
    }
    return holders[0] ?? (kbs.includes(this.home) ? this.home : kbs[0])
  }

  /** Returns the one KB that holds all of the entries that are to be removed. */
  async locateAll(name: unknown, { ids, purge }: RemoveRequest): Promise<Kb> {
    const kbs = this.select(name)
    // The store reports a malformed list.
    if (kbs.length === 1 || !Array.isArray(ids) || ids.length === 0) return kbs[0]
    const look = purge ? lookUpEvenRemoved : lookUp
    const requireIn = (kb: Kb, id: unknown): Promise<unknown> =>
      kb.run(async (store) => (await look(store, String(id))) ?? store.get({ id: String(id) }))
    const first = await this.locate(name, ids[0], look)
    for (const id of ids.slice(1)) {
      const other = await this.locate(name, id, look)
      if (other === first) continue
      await requireIn(first, ids[0])
      await requireIn(other, id)
      throw invalid(
        `The entries are in different KBs: ${first.name} and ${other.name}. Take one KB at a time.`,
      )
    }
    return first
  }

  private named(value: unknown): Kb {
    const name = checkName(value, 'kb')
    const kb = this.all.find((each) => each.name === name)
    if (kb) return kb
    const message = `There is no KB named ${quoted(name)}. The KBs here are: ${listNames(this.all)}.`
    throw new MootError('NOT_FOUND', message)
  }
}
