import {
  type Entry,
  type ForeignRecord,
  fold,
  keysOf,
  type MemoryEvent,
  type NewerFormat,
  type Stored,
} from '@mootbook/core'
import { type Doc, isLoadedRecord, toRecord } from './doc.js'

/** Returns the keys that an event is filed under. Events that belong to no entry share a log of their own. */
export function filingKeys(event: MemoryEvent): string[] {
  const keys = keysOf(event)
  return keys.length > 0 ? keys : ['no-entry']
}

/** Orders documents that claim one key: any with text first, then a note restored from history, then no duplicate. */
function byClaim(a: Doc, b: Doc): number {
  const weight = ({ id, key, blocks, stamp }: Doc): number =>
    (blocks.length > 0 ? 4 : 0) + (key === undefined ? 2 : 0) + (stamp?.document === id ? 1 : 0)
  return weight(b) - weight(a) || (a.id < b.id ? -1 : 1)
}

/** The documents of a notebook, and the entries that they add up to. Entries are folded when first asked for. */
export class Catalog {
  /** By id. Change it only through `put`. */
  readonly docs: Map<string, Doc> = new Map()
  /** For each key, the documents that hold its text or its events. */
  private readonly docsByKey = new Map<string, Set<Doc>>()
  private readonly records = new Map<string, ForeignRecord | undefined>()
  private readonly folded = new Map<string, Entry>()
  private readonly staleKeys = new Set<string>()

  /** Stores a document as it is now. Without `doc`, forgets it. */
  put(id: string, doc?: Doc): void {
    const before = this.docs.get(id)
    if (before) this.reindex(before, 'delete')
    if (!doc) return void this.docs.delete(id)
    this.reindex(doc, 'add')
    this.docs.set(id, doc)
  }

  keys(): string[] {
    return [...this.docsByKey.keys()]
  }

  unordered(): Doc[] {
    return [...this.docs.values()].filter(({ ordered }) => !ordered)
  }

  newerFormat(): NewerFormat | undefined {
    return [...this.docs.values()].find(({ newer }) => newer)?.newer
  }

  withRole(role: string): Doc | undefined {
    return [...this.docs.values()].filter((doc) => doc.role === role).sort(byClaim)[0]
  }

  docsAbout(key: string): Doc[] {
    return [...(this.docsByKey.get(key) ?? [])]
  }

  /** Returns the document of an entry, even an emptied one. A duplicate is a note of the user's, under its own id. */
  entryDoc(key: string): Doc | undefined {
    const claims = (doc: Doc): boolean =>
      doc.key === key || (doc.id === key && (doc.key === undefined || this.entryDoc(doc.key) !== doc))
    return this.docsAbout(key)
      .filter((doc) => doc.role === undefined && claims(doc))
      .sort(byClaim)[0]
  }

  /** Returns the key of the entry that a document is: its own id for a note, and null for a log or a parent. */
  entryKey(id: string): string | null {
    const doc = this.docs.get(id)
    if (doc?.role !== undefined) return null
    return doc?.key !== undefined && this.entryDoc(doc.key) === doc ? doc.key : id
  }

  events(key: string): MemoryEvent[] {
    const events = new Map<string, MemoryEvent>()
    for (const doc of this.docsByKey.get(key) ?? [])
      for (const { event } of doc.events) if (filingKeys(event).includes(key)) events.set(event.id, event)
    return [...events.values()]
  }

  /** A document without text is only a folder, and has no record. */
  record(key: string): ForeignRecord | undefined {
    if (!this.records.has(key) && this.docsByKey.has(key)) {
      const doc = this.entryDoc(key)
      this.records.set(key, doc?.blocks.length ? toRecord(doc, key, this.events(key)) : undefined)
    }
    return this.records.get(key)
  }

  read(keys: readonly string[]): Required<Stored> {
    return {
      // A loaded record only helps to read its document, and must not stand in for one that is deleted.
      events: keys.flatMap((key) => this.events(key)).filter((event) => !isLoadedRecord(event)),
      records: keys.flatMap((key) => this.record(key) ?? []),
    }
  }

  /** By key. An entry stays the same object until it or its line of replacements changes. */
  entries(): ReadonlyMap<string, Entry> {
    const { staleKeys, folded } = this
    if (staleKeys.size === 0) return folded
    for (const key of staleKeys) for (const other of this.events(key).flatMap(keysOf)) staleKeys.add(other)
    const keys = [...staleKeys]
    staleKeys.clear()
    for (const key of keys) folded.delete(key)
    const { events, records } = this.read(keys)
    for (const entry of fold(events, { records })) folded.set(entry.key, entry)
    return folded
  }

  private reindex(doc: Doc, change: 'add' | 'delete'): void {
    for (const key of new Set([
      doc.id,
      doc.key ?? doc.id,
      ...doc.events.flatMap(({ event }) => filingKeys(event)),
    ])) {
      const docs = this.docsByKey.get(key) ?? new Set()
      docs[change](doc)
      if (docs.size > 0) this.docsByKey.set(key, docs)
      else this.docsByKey.delete(key)
      // Which of several documents is the entry, and which a duplicate, may have changed too.
      for (const touched of [key, ...[...docs].map(({ id }) => id)]) {
        this.records.delete(touched)
        this.staleKeys.add(touched)
      }
    }
  }
}
