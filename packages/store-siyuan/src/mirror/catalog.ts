import { type Entry, type ForeignRecord, fold, keysOf, type MemoryEvent, type Stored } from '@mootbook/core'
import { type Doc, isLoadedRecord, toRecord } from './doc.js'

/** Finds documents: the one with an id, those with a role, or those that hold the text or the events of a key. */
export type FindDocs = (by: 'id' | 'role' | 'key', value: string) => Doc[]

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

/** The documents of a notebook, and the entries that they add up to. */
export class Catalog {
  constructor(private readonly find: FindDocs) {}

  doc(id: string): Doc | undefined {
    return this.find('id', id)[0]
  }

  withRole(role: string): Doc[] {
    return this.find('role', role).toSorted(byClaim)
  }

  docsAbout(key: string): Doc[] {
    return this.find('key', key)
  }

  /** Returns the document of an entry, even an emptied one. A duplicate is a note of the user's, under its own id. */
  entryDoc(key: string): Doc | undefined {
    const claims = (doc: Doc): boolean =>
      doc.key === key || (doc.id === key && (doc.key === undefined || this.entryDoc(doc.key)?.id !== doc.id))
    return this.docsAbout(key)
      .filter((doc) => doc.role === undefined && claims(doc))
      .sort(byClaim)[0]
  }

  /** Returns the key of the entry that a document is: its own id for a note, and null for a log or a parent. */
  entryKey(id: string): string | null {
    const doc = this.doc(id)
    if (doc?.role !== undefined) return null
    return doc?.key !== undefined && this.entryDoc(doc.key)?.id === id ? doc.key : id
  }

  events(key: string): MemoryEvent[] {
    const events = new Map<string, MemoryEvent>()
    for (const doc of this.docsAbout(key))
      for (const { event } of doc.events) if (filingKeys(event).includes(key)) events.set(event.id, event)
    return [...events.values()]
  }

  /** A document without text is only a folder, and has no record. */
  record(key: string): ForeignRecord | undefined {
    const doc = this.entryDoc(key)
    return doc?.blocks.length ? toRecord(doc, key, this.events(key)) : undefined
  }

  read(keys: readonly string[]): Required<Stored> {
    return {
      // A loaded record only helps to read its document, and must not stand in for one that is deleted.
      events: keys.flatMap((key) => this.events(key)).filter((event) => !isLoadedRecord(event)),
      records: keys.flatMap((key) => this.record(key) ?? []),
    }
  }

  /** Returns these keys, and those of all that they replace or are replaced by. */
  wholeLines(start: Iterable<string>): string[] {
    const keys = new Set(start)
    for (const key of keys) for (const other of this.events(key).flatMap(keysOf)) keys.add(other)
    return [...keys]
  }

  /** Folds these entries, with all that they replace or are replaced by. */
  entries(keys: Iterable<string>): Map<string, Entry> {
    const { events, records } = this.read(this.wholeLines(keys))
    return new Map(fold(events, { records }).map((entry) => [entry.key, entry]))
  }
}
