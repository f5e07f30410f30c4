// One KB across git's history. Only the files that differ from the working tree are read from git. The rest comes
// from the store's index, which also has the events that only a safety copy holds.
import { type Entry, fold, keysOf, type MemoryEvent } from '@mootbook/core'
import {
  absentIds,
  distinctEvents,
  type Foldable,
  groupBy,
  isGap,
  type KbLog,
  type LogItem,
  linkedKeys,
  Reader,
  renameLinks,
  shortestAlias,
} from '@mootbook/core/driver'
import type { Range, StoreFiles, Tree } from './git.js'

/** A KB in a commit or in the working tree, given by how it differs from the working tree. */
export interface Version {
  files: StoreFiles | undefined
  /** Whether this version has the file as the working tree does. */
  shares(file: string): boolean
  /** The items of its other files, by key. */
  own: Map<string, LogItem[]>
  /** The keys of the entries that have an item which only one side holds. */
  differingKeys: string[]
}

/** `stored` is an event as its file has it. `event` is the same, or the imported event that it wraps. */
export interface Line {
  file: string
  stored: MemoryEvent
  event: MemoryEvent
}

export function serialise(item: LogItem): string {
  return JSON.stringify('event' in item ? item.event : item.record)
}

export function toLine(files: StoreFiles | undefined, { file, event }: Omit<Line, 'stored'>): Line {
  return { file, stored: event, event: files?.unwrap?.(event) ?? event }
}

function listKeys(files: StoreFiles | undefined, item: LogItem): string[] {
  const keys = 'event' in item ? keysOf(toLine(files, item).event) : [item.record.key]
  return keys.length > 0 ? keys : ['']
}

/** Some entries in one version of a KB. */
export class Snapshot {
  readonly files: StoreFiles | undefined
  readonly items: readonly LogItem[]
  readonly foldable: Foldable
  readonly lines: Line[]
  /** The purges that count. */
  readonly purges: MemoryEvent[]

  constructor(files: StoreFiles | undefined, items: readonly LogItem[], foldable: Foldable) {
    this.files = files
    this.items = items
    this.foldable = foldable
    const all = items.filter((item) => 'event' in item)
    // Of two copies with one id, this keeps the one that reads use.
    const inUse = new Set(distinctEvents(all.map(({ event }) => event)))
    this.lines = all.filter(({ event }) => inUse.has(event)).map((item) => toLine(files, item))
    const { events, rule } = foldable
    this.purges = events.filter((event) => event.type === 'redact' && (rule?.(event).counts ?? true))
  }

  /** Folds the entries, by key, without the text that these further purges erase. */
  entries(purges: readonly MemoryEvent[] = []): Map<string, Entry> {
    const { events, ...options } = this.foldable
    return new Map(fold(events.concat(purges), options).map((entry) => [entry.key, entry]))
  }
}

export class KbVersions {
  readonly name: string
  readonly working: Version
  /** Absent if the working tree keeps this KB outside the repository, or no longer has it. */
  readonly log: KbLog | undefined

  constructor(name: string, files: StoreFiles | undefined, log: KbLog | undefined) {
    this.name = name
    this.working = { files, shares: () => true, own: new Map(), differingKeys: [] }
    this.log = log
  }

  /** Reads the KB's version in a commit. */
  async readVersion({ git }: Range, tree: Tree): Promise<Version> {
    const files = tree.kbs.get(this.name)
    const working = this.working.files
    const held = tree.files.filter(({ path }) => files?.holds(path))
    const shared = new Set(
      held.flatMap(({ path, differs }) => (!differs && working?.holds(path) ? path : [])),
    )
    const here = (await this.log?.findItems({ exceptFiles: [...shared] })) ?? []
    const linesHere = new Set(here.map(serialise))
    // The working tree's store has verified its own lines already.
    const isVerified = (item: LogItem): boolean =>
      !files?.verify ||
      (files.store === working?.store && linesHere.has(serialise(item))) ||
      ('event' in item && files.verify(item.event))
    const contents = await git.readFiles(held.filter(({ path }) => !shared.has(path)))
    const there = contents.flatMap(({ path, bytes }) => files?.parse(path, bytes) ?? []).filter(isVerified)
    const linesThere = new Set(there.map(serialise))
    return {
      files,
      shares: (file) => shared.has(file),
      own: groupBy(there, (item) => listKeys(files, item)),
      differingKeys: [
        ...there.flatMap((item) => (linesHere.has(serialise(item)) ? [] : listKeys(files, item))),
        ...here.flatMap((item) => (linesThere.has(serialise(item)) ? [] : listKeys(working, item))),
      ],
    }
  }

  /** Each version's items for these entries, and for all that they replace or are replaced by in any version. */
  async readItems(versions: readonly Version[], keys: readonly string[]): Promise<LogItem[][]> {
    const found = versions.map((): LogItem[] => [])
    const asked = new Set(keys)
    for (let next = [...asked]; next.length > 0; ) {
      const round = next
      const here = (await this.log?.findItems({ keys: round })) ?? []
      next = []
      for (const [at, { own, shares, files }] of versions.entries()) {
        const items = [
          ...here.filter(({ file }) => shares(file)),
          ...round.flatMap((key) => own.get(key) ?? []),
        ]
        for (const item of items) {
          found[at]?.push(item)
          for (const key of listKeys(files, item)) if (!asked.has(key) && asked.add(key)) next.push(key)
        }
      }
    }
    return found
  }

  /** If the working tree still has the same store, its rule judges the events of every version. */
  async snapshot(files: StoreFiles | undefined, items: readonly LogItem[]): Promise<Snapshot> {
    const { log, working } = this
    const judged = files?.store === working.files?.store ? await log?.prepare?.(items) : undefined
    const foldable = judged ?? files?.prepare(items) ?? { events: [] }
    // The store knows from git's history the order around older events that are missing.
    if (log && absentIds(foldable.events).length > 0) {
      const { events } = await log.driver.read([...new Set(foldable.events.flatMap(keysOf))])
      foldable.events = foldable.events.concat(events.filter(isGap))
    }
    return new Snapshot(files, items, foldable)
  }

  /** These entries as the store shows them now, by key. */
  async readEntries(keys: readonly string[]): Promise<Map<string | undefined, Entry>> {
    if (!this.log) return new Map()
    const reader = new Reader(this.log.driver)
    const entries = await reader.entries([...new Set(keys)])
    const present = await reader.presenterOfStored(entries)
    return new Map(entries.map((entry) => [entry.key, { ...present(entry), kb: this.name }]))
  }

  /** Looks up the ids that people see for these entries and their links. `show` puts them in place of the keys. */
  async readAliases(
    entries: readonly Entry[],
  ): Promise<{ alias(key: string): string; show(entry: Entry): Entry }> {
    const alias = this.log
      ? await new Reader(this.log.driver).aliases(entries.flatMap(linkedKeys))
      : shortestAlias
    return { alias, show: (entry) => ({ ...renameLinks(entry, alias), kb: this.name }) }
  }
}
