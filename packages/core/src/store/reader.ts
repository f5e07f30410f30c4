import { MootError, quoted } from '../errors.js'
import { fold } from '../fold/fold.js'
import type { CountingRule } from '../fold/history.js'
import { type Entry, STATUSES } from '../model/entry.js'
import type { ForeignRecord, MemoryEvent } from '../model/events.js'
import { ALIAS_LENGTH, aliasAmong, shortestAlias } from '../model/ids.js'
import { linkedKeys, renameLinks } from './aliases.js'
import type { Driver, DriverMatch, Position, Selection, Stored } from './driver.js'
import { checkName } from './input.js'
import { rivalFinder } from './rivals.js'
import { readWholeLines } from './whole-lines.js'

const PAGE_SIZE = 1000
/** How many keys that share a prefix are weighed against each other. */
const NEIGHBOURS = 200
const CANDIDATES_NAMED = 8

/** Some entries with their whole lines of replacement, and what they were folded from. */
export interface Snapshot {
  entries: Map<string, Entry>
  events: MemoryEvent[]
  records: ForeignRecord[] | undefined
  rule: CountingRule | undefined
}

export function foldByKey({ events, records, rule }: Omit<Snapshot, 'entries'>): Map<string, Entry> {
  return new Map(fold(events, { records, rule }).map((entry) => [entry.key, entry]))
}

/** Turns a driver's keys and events into entries. An index only ever picks keys, so it cannot hide dissent. */
export class Reader {
  readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  /** Does not ask again for what came with the `matches`. */
  async load(keys: readonly string[], matches: readonly DriverMatch[] = []): Promise<Snapshot> {
    const { events, records } = await readWholeLines(keys, (next) => this.read(next, matches))
    const stored = { events, records, rule: await this.driver.rule?.(events) }
    return { ...stored, entries: foldByKey(stored) }
  }

  private async read(keys: readonly string[], matches: readonly DriverMatch[]): Promise<Stored> {
    const sent = new Map(matches.map(({ key, stored }) => [key, stored]))
    const parts = keys.flatMap((key) => sent.get(key) ?? [])
    if (parts.length === 0) return this.driver.read(keys)
    const missing = keys.filter((key) => !sent.get(key))
    if (missing.length > 0) parts.push(await this.driver.read(missing))
    return {
      events: parts.flatMap(({ events }) => events),
      records: parts.some(({ records }) => records)
        ? parts.flatMap(({ records }) => records ?? [])
        : undefined,
    }
  }

  /** In the order of `keys`, without those that name no entry. */
  async entries(keys: readonly string[]): Promise<Entry[]> {
    const { entries } = await this.load(keys)
    return keys.flatMap((key) => entries.get(key) ?? [])
  }

  /** Every selected entry, newest first. */
  async *scan(selection: Selection): AsyncGenerator<Entry> {
    for (let after: Position | undefined; ; ) {
      const keys = await this.driver.list({ ...selection, after, limit: PAGE_SIZE })
      const entries = await this.entries(keys)
      yield* entries
      const last = entries.at(-1)
      if (!last || keys.length < PAGE_SIZE) return
      after = { createdAt: last.createdAt, key: last.key }
    }
  }

  async keysStartingWith(prefixes: readonly string[]): Promise<string[]> {
    if (prefixes.length === 0) return []
    if (this.driver.keysStartingWith) return this.driver.keysStartingWith(prefixes, NEIGHBOURS)
    const keys = await this.driver.list({ statuses: STATUSES, labels: [], limit: Number.MAX_SAFE_INTEGER })
    return keys.filter((key) => prefixes.some((prefix) => key.startsWith(prefix))).sort()
  }

  /** Maps each of `keys` to what people see as its id. */
  async aliases(
    keys: readonly string[],
    matches: readonly DriverMatch[] = [],
  ): Promise<(key: string) => string> {
    const settled = new Set(matches.filter(({ hasOwnAlias }) => hasOwnAlias).map(({ key }) => key))
    const unsettled = keys.filter((key) => !settled.has(key) && shortestAlias(key) !== key)
    const prefixes = new Set(unsettled.map(shortestAlias))
    const neighbours = new Map([...prefixes].map((prefix): [string, string[]] => [prefix, []]))
    for (const key of await this.keysStartingWith([...prefixes]))
      neighbours.get(key.slice(0, ALIAS_LENGTH))?.push(key)
    return (key) => aliasAmong(key, neighbours.get(shortestAlias(key)) ?? [])
  }

  /** Prepares to hand these entries to a caller: with aliases for keys, and sharing nothing with the driver. */
  async presenter(
    entries: readonly Entry[],
    matches?: readonly DriverMatch[],
  ): Promise<(entry: Entry) => Entry> {
    const withRivals = await rivalFinder(this, entries)
    const alias = await this.aliases(entries.map(withRivals).flatMap(linkedKeys), matches)
    return (entry) => this.withCheckedEvidence(structuredClone(renameLinks(withRivals(entry), alias)))
  }

  /**
   * For entries that have just been stored. A failure now would be taken for a failure of the change, and
   * invite a repeat, so the entries then go out with their whole keys for ids.
   */
  presenterOfStored(entries: readonly Entry[]): Promise<(entry: Entry) => Entry> {
    return this.presenter(entries).catch(() => (entry) => structuredClone(entry))
  }

  async presentStored(entry: Entry): Promise<Entry> {
    return (await this.presenterOfStored([entry]))(entry)
  }

  private withCheckedEvidence(entry: Entry): Entry {
    for (const holder of [entry, ...entry.supports, ...entry.contests]) {
      holder.evidence = holder.evidence.map((item) => this.driver.checkEvidence?.(item) ?? item)
    }
    return entry
  }

  async present(entry: Entry): Promise<Entry> {
    return (await this.presenter([entry]))(entry)
  }

  /** The key of the one entry that an id or a prefix names. Removed entries are found only if asked for. */
  async find(id: unknown, { removed }: { removed: boolean } = { removed: false }): Promise<string> {
    const typed = checkName(id, 'id')
    const prefixes = [...new Set([typed, typed.toLowerCase()])]
    const keys = [...new Set(await this.keysStartingWith(prefixes))]
    const exact = prefixes.filter((prefix) => keys.includes(prefix)).slice(0, 1)
    const all = await this.entries(exact.length > 0 ? exact : keys)
    const found = all.filter(({ status }) => removed || status !== 'removed')
    const [first] = found
    // A full page of keys may hide more, so it proves nothing unique.
    if (first && found.length === 1 && (exact.length > 0 || keys.length < NEIGHBOURS)) return first.key
    if (!first) {
      const why =
        all.length === 1 ? `Entry ${quoted(typed)} was removed.` : `No entry has the id ${quoted(typed)}.`
      throw new MootError('NOT_FOUND', `${why} Search or list to find an id.`)
    }
    const named = found.slice(0, CANDIDATES_NAMED).map(({ key }) => key)
    const candidates =
      named.map(await this.aliases(named)).join(', ') +
      (keys.length > named.length && found.length > named.length ? ' and more' : '')
    throw new MootError(
      'AMBIGUOUS_ID',
      `The id ${quoted(typed)} is ambiguous: it fits ${candidates}. Give more letters.`,
    )
  }
}
