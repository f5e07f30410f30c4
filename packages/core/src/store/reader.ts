// Turns a driver's keys and events into the entries that callers see. An index only ever picks keys. The entries
// are always folded from their events, so a stale index cannot hide dissent.

import { MootError, quoted } from '../errors.js'
import { distinctEvents, fold } from '../fold/fold.js'
import type { CountingRule } from '../fold/history.js'
import { checkName } from '../input.js'
import type { Claim, Content } from '../model/content.js'
import { type Entry, LIVE_STATUSES, pickVoice, type Rival, STATUSES } from '../model/entry.js'
import { type ForeignRecord, keysOf, type MemoryEvent } from '../model/events.js'
import { ALIAS_LENGTH, aliasAmong, shortestAlias } from '../model/ids.js'
import { groupBy } from '../util.js'
import { type Driver, type DriverMatch, label, type Position, type Selection, type Stored } from './driver.js'

const SCAN_PAGE_SIZE = 1000
/** How many keys with the same prefix are compared to find an alias. */
const MAX_NEIGHBOURS = 200
/** How many of the entries that an ambiguous id fits are named in the error. */
const MAX_NAMED = 8
/** How many of the newest claims with one subject and predicate are compared. */
const MAX_CLAIMANTS = 50

/** All that `fold` needs. */
export interface FoldInput extends Stored {
  rule?: CountingRule
}

/** Some entries, with their whole lines of replacement and what they were folded from. */
export interface Snapshot extends FoldInput {
  entries: Map<string, Entry>
}

export type Presenter = (entry: Entry) => Entry

export function foldByKey({ events, records, rule }: FoldInput): Map<string, Entry> {
  return new Map(fold(events, { records, rule }).map((entry) => [entry.key, entry]))
}

/** Throws `NOT_FOUND` if the entry vanished after its key was found, as when a branch is checked out. */
export function requireEntry(entries: ReadonlyMap<string, Entry>, key: string): Entry {
  const entry = entries.get(key)
  if (!entry) throw new MootError('NOT_FOUND', `Entry ${quoted(key)} is gone. Search or list to find an id.`)
  return entry
}

/** Reads these keys, and every entry that they replace or are replaced by, as `fold` needs. Each event comes once. */
export async function readWholeLines(keys: readonly string[], read: Driver['read']): Promise<Stored> {
  const asked = new Set(keys)
  const events: MemoryEvent[][] = []
  let records: ForeignRecord[] | undefined
  for (let next = [...asked]; next.length > 0; ) {
    const stored = await read(next)
    events.push(stored.events)
    if (stored.records) records = stored.records.concat(records ?? [])
    next = [...new Set(stored.events.flatMap(keysOf))].filter((key) => !asked.has(key))
    for (const key of next) asked.add(key)
  }
  return { events: distinctEvents(events.flat()), records }
}

export class Reader {
  constructor(readonly driver: Driver) {}

  /** Reads and folds these entries. Events that came with the `matches` of a search are not read again. */
  async load(keys: readonly string[], matches: readonly DriverMatch[] = []): Promise<Snapshot> {
    const { events: read, records } = await (this.driver.readChains?.(keys) ??
      readWholeLines(keys, (next) => this.read(next, matches)))
    const events = distinctEvents(read)
    const stored = { events, records, rule: await this.driver.rule?.(events) }
    return { ...stored, entries: foldByKey(stored) }
  }

  /** Returns entries in the order of `keys`, and skips a key that names none. */
  async entries(keys: readonly string[]): Promise<Entry[]> {
    const { entries } = await this.load(keys)
    return keys.flatMap((key) => entries.get(key) ?? [])
  }

  /** Goes through every selected entry in pages, newest first. */
  async *scan(
    selection: Selection,
    limit: number = SCAN_PAGE_SIZE,
  ): AsyncGenerator<Snapshot & { page: Entry[] }> {
    for (let after: Position | undefined; ; ) {
      const keys = await this.driver.list({ ...selection, after, limit })
      const snapshot = await this.load(keys)
      const page = keys.flatMap((key) => snapshot.entries.get(key) ?? [])
      if (keys.length > 0) yield { ...snapshot, page }
      const last = page.at(-1)
      if (!last || keys.length < limit) return
      after = { createdAt: last.createdAt, key: last.key }
    }
  }

  async keysStartingWith(prefixes: readonly string[]): Promise<string[]> {
    if (prefixes.length === 0) return []
    if (this.driver.keysStartingWith) return this.driver.keysStartingWith(prefixes, MAX_NEIGHBOURS)
    const keys = await this.driver.list({ statuses: STATUSES, labels: [], limit: Number.MAX_SAFE_INTEGER })
    return keys.filter((key) => prefixes.some((prefix) => key.startsWith(prefix))).sort()
  }

  /** Returns the key of the one entry that an id or a prefix names. Removed entries are found only if asked for. */
  async find(id: unknown, options?: { removed?: boolean }): Promise<string> {
    return (await this.findEntry(id, options)).key
  }

  async findEntry(id: unknown, { removed = false }: { removed?: boolean } = {}): Promise<Entry> {
    const typed = checkName(id, 'id')
    const prefixes = [...new Set([typed, typed.toLowerCase()])]
    const keys = [...new Set(await this.keysStartingWith(prefixes))]
    const exact = prefixes.find((prefix) => keys.includes(prefix))
    const all = await this.entries(exact ? [exact] : keys)
    const found = all.filter(({ status }) => removed || status !== 'removed')
    const [first] = found
    if (!first) {
      const why =
        all.length === 1 ? `Entry ${quoted(typed)} was removed.` : `No entry has the id ${quoted(typed)}.`
      throw new MootError('NOT_FOUND', `${why} Search or list to find an id.`)
    }
    // A full page of keys may hide more, so it does not prove that the prefix is unique.
    if (found.length === 1 && (exact || keys.length < MAX_NEIGHBOURS)) return first
    const named = found.slice(0, MAX_NAMED).map(({ key }) => key)
    const fits =
      named.map(await this.aliases(named)).join(', ') + (found.length > MAX_NAMED ? ' and more' : '')
    throw new MootError(
      'AMBIGUOUS_ID',
      `The id ${quoted(typed)} is ambiguous: it fits ${fits}. Give more letters.`,
    )
  }

  /** Returns a function that maps each of `keys` to the short id that people see. */
  async aliases(
    keys: readonly string[],
    matches: readonly DriverMatch[] = [],
  ): Promise<(key: string) => string> {
    const unique = new Set(matches.filter(({ hasOwnAlias }) => hasOwnAlias).map(({ key }) => key))
    const unsure = keys.filter((key) => !unique.has(key) && shortestAlias(key) !== key)
    const found = await this.keysStartingWith([...new Set(unsure.map(shortestAlias))])
    const neighbours = groupBy(found, (key) => [key.slice(0, ALIAS_LENGTH)])
    return (key) => aliasAmong(key, neighbours.get(shortestAlias(key)) ?? [])
  }

  /**
   * Returns a function that makes one of `entries` ready for a caller. It adds rival claims, replaces keys with
   * short ids, checks evidence, and returns a copy that shares nothing with the driver.
   */
  async presenter(entries: readonly Entry[], matches?: readonly DriverMatch[]): Promise<Presenter> {
    const claimants = await this.findClaimants(entries)
    const linked = entries.flatMap((entry) => linkedKeys(addRivals(entry, claimants)))
    const alias = await this.aliases(linked, matches)
    const asOf = this.driver.asOf?.()
    return (entry) => {
      const shown = structuredClone(renameLinks(addRivals(entry, claimants), alias))
      if (asOf) shown.asOf = asOf
      for (const holder of [shown, ...shown.supports, ...shown.contests])
        holder.evidence = holder.evidence.map((item) => this.driver.checkEvidence?.(item) ?? item)
      return shown
    }
  }

  /** For entries that were just stored. A failure now would invite a repeat, so it falls back to keys as ids. */
  presenterOfStored(entries: readonly Entry[]): Promise<Presenter> {
    return this.presenter(entries).catch(() => (entry) => structuredClone(entry))
  }

  async present(entry: Entry): Promise<Entry> {
    return (await this.presenter([entry]))(entry)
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

  /** For the subject and predicate of each entry's claim, finds the live entries that share them. */
  private async findClaimants(entries: readonly Entry[]): Promise<Map<string, Entry[]>> {
    const claimants = new Map<string, Entry[]>()
    for (const claim of entries.flatMap((entry) => liveClaim(entry) ?? [])) {
      if (claimants.has(claimKey(claim))) continue
      const labels = [label('subject', claim.subject), label('predicate', claim.predicate)]
      const keys = await this.driver.list({ statuses: LIVE_STATUSES, labels, limit: MAX_CLAIMANTS })
      claimants.set(claimKey(claim), keys.length > 1 ? await this.entries(keys) : [])
    }
    return claimants
  }
}

function claimKey({ subject, predicate }: Claim): string {
  return JSON.stringify([subject, predicate])
}

function liveClaim({ claim, status }: Entry): Claim | undefined {
  return LIVE_STATUSES.includes(status) ? claim : undefined
}

function addRivals(entry: Entry, claimants: ReadonlyMap<string, Entry[]>): Entry {
  const claim = liveClaim(entry)
  if (!claim) return entry
  const rivals = (claimants.get(claimKey(claim)) ?? []).flatMap((other): Rival[] => {
    // A relation, such as "uses", can have many objects, so two relations do not contradict each other.
    if (entry.kind === 'relation' && other.kind === 'relation') return []
    const object = liveClaim(other)?.object
    if (object === undefined || object === claim.object) return []
    return [{ id: other.key, status: other.status, object, ...pickVoice(other) }]
  })
  return rivals.length > 0 ? { ...entry, rivals } : entry
}

/** Returns a copy of the entry with its `id` and every link to another entry renamed. Its `key` stays. */
export function renameLinks(entry: Entry, rename: (key: string) => string): Entry {
  const { conflict, supersedes, supersededBy } = entry
  const withLinks = (content: Content): Content => ({ ...content, related: content.related.map(rename) })
  return {
    ...entry,
    id: rename(entry.key),
    related: entry.related.map(rename),
    contests: entry.contests.map((contest) => ({
      ...contest,
      on: rename(contest.on),
      ...(contest.proposal?.content && {
        proposal: { ...contest.proposal, content: withLinks(contest.proposal.content) },
      }),
      ...(contest.replacement && { replacement: rename(contest.replacement) }),
    })),
    ...(entry.rivals && { rivals: entry.rivals.map((rival) => ({ ...rival, id: rename(rival.id) })) }),
    supersedes: supersedes && rename(supersedes),
    ...(entry.alsoSupersedes && { alsoSupersedes: entry.alsoSupersedes.map(rename) }),
    supersededBy: supersededBy && rename(supersededBy),
    conflict: conflict && {
      entry: rename(conflict.entry),
      sides: conflict.sides.map((side) => ({
        ...side,
        content: withLinks(side.content),
        ...(side.replacement && { replacement: rename(side.replacement) }),
      })),
    },
  }
}

/** Returns the entry's own key, and the key of every entry that it links to. */
export function linkedKeys(entry: Entry): string[] {
  const keys: string[] = []
  renameLinks(entry, (key) => {
    keys.push(key)
    return key
  })
  return keys
}
