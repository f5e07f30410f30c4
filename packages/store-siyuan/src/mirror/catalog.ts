import {
  type Entry,
  type ForeignRecord,
  fold,
  keysOf,
  type MemoryEvent,
  type NewerFormat,
  type Stored,
} from '@mootbook/core'
import type { Page } from './page.js'
import { isOriginal, recordOf } from './record.js'

/** Stands for an entry, so that events which belong to none have a log too. */
const NO_ENTRY = 'no-entry'

export function filedUnder(event: MemoryEvent): string[] {
  const keys = keysOf(event)
  return keys.length > 0 ? keys : [NO_ENTRY]
}

/** Of documents that claim one key: any with text first, then a note that is back from history, then no duplicate. */
function byClaim(a: Page, b: Page): number {
  const weight = ({ id, key, blocks, stamp }: Page): number =>
    (blocks.length > 0 ? 4 : 0) + (key === undefined ? 2 : 0) + (stamp?.document === id ? 1 : 0)
  return weight(b) - weight(a) || (a.id < b.id ? -1 : 1)
}

/** The documents of a notebook, and the entries that they add up to. Entries are folded when first asked for. */
export class Catalog {
  private readonly pages: Map<string, Page> = new Map()
  /** For each key, the documents that hold its text or its events. */
  private readonly bearing: Map<string, Set<Page>> = new Map()
  private readonly records: Map<string, ForeignRecord | undefined> = new Map()
  private readonly folded: Map<string, Entry> = new Map()
  private readonly stale: Set<string> = new Set()

  /** Takes a document as it is now, or with no `page` forgets it. */
  put(id: string, page?: Page): void {
    const before = this.pages.get(id)
    if (before) this.file(before, (pages) => pages.delete(before))
    if (page) this.file(page, (pages) => pages.add(page))
    if (page) this.pages.set(id, page)
    else this.pages.delete(id)
  }

  page(id: string): Page | undefined {
    return this.pages.get(id)
  }

  keys(): string[] {
    return [...this.bearing.keys()]
  }

  unordered(): Page[] {
    return [...this.pages.values()].filter(({ ordered }) => !ordered)
  }

  newerFormat(): NewerFormat | undefined {
    for (const { newer } of this.pages.values()) if (newer) return newer
    return undefined
  }

  withRole(role: string): Page | undefined {
    return [...this.pages.values()].filter((page) => page.role === role).sort(byClaim)[0]
  }

  pagesAbout(key: string): Page[] {
    return [...(this.bearing.get(key) ?? [])]
  }

  /** The document of an entry, even an emptied one. A duplicate is a note of the user's, under its own id. */
  home(key: string): Page | undefined {
    const claims = (page: Page): boolean =>
      page.key === key || (page.id === key && (page.key === undefined || this.home(page.key) !== page))
    return this.pagesAbout(key)
      .filter((page) => page.role === undefined && claims(page))
      .sort(byClaim)[0]
  }

  events(key: string): MemoryEvent[] {
    const events = new Map<string, MemoryEvent>()
    for (const { held } of this.bearing.get(key) ?? [])
      for (const { event } of held) if (filedUnder(event).includes(key)) events.set(event.id, event)
    return [...events.values()]
  }

  /** A document without text is only a folder. */
  record(key: string): ForeignRecord | undefined {
    if (!this.records.has(key) && this.bearing.has(key)) {
      const page = this.home(key)
      this.records.set(key, page?.blocks.length ? recordOf(page, key, this.events(key)) : undefined)
    }
    return this.records.get(key)
  }

  read(keys: readonly string[]): Required<Stored> {
    return {
      // An original only helps to read its document, and must not stand in for one that is deleted.
      events: keys.flatMap((key) => this.events(key)).filter((event) => !isOriginal(event)),
      records: keys.flatMap((key) => this.record(key) ?? []),
    }
  }

  /** By key. An entry stays the same object until it or its line of replacements changes. */
  entries(): ReadonlyMap<string, Entry> {
    if (this.stale.size === 0) return this.folded
    for (const key of this.stale) for (const other of this.events(key).flatMap(keysOf)) this.stale.add(other)
    const keys = [...this.stale]
    this.stale.clear()
    for (const key of keys) this.folded.delete(key)
    const { events, records } = this.read(keys)
    for (const entry of fold(events, { records })) this.folded.set(entry.key, entry)
    return this.folded
  }

  private file(page: Page, change: (pages: Set<Page>) => unknown): void {
    const keys = new Set([
      page.id,
      page.key ?? page.id,
      ...page.held.flatMap(({ event }) => filedUnder(event)),
    ])
    for (const key of keys) {
      const pages = this.bearing.get(key) ?? new Set()
      change(pages)
      if (pages.size > 0) this.bearing.set(key, pages)
      else this.bearing.delete(key)
      // Which of several documents is the entry, and which a duplicate, may have changed too.
      for (const touched of [key, ...[...pages].map(({ id }) => id)]) {
        this.records.delete(touched)
        this.stale.add(touched)
      }
    }
  }
}
