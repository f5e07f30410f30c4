import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { rankEntries } from '../search/rank.js'
import { renameLinks } from './aliases.js'
import { facets, topics } from './counts.js'
import { defineStore } from './define-store.js'
import type { Driver } from './driver.js'
import { guardWrites } from './hooks.js'
import type { MemoryStore } from './memory-store.js'
import { get, list } from './queries.js'
import { Reader, type Snapshot } from './reader.js'
import { search } from './search.js'
import { countLabelsIn, isSelected, labelsOf, newestFirst } from './selection.js'

function refuse(): never {
  throw new MootError('UNSUPPORTED', 'This is a read-only copy of some entries, without their events.')
}

function driverOver(entries: readonly Entry[]): Driver {
  const sorted = entries.toSorted(newestFirst)
  let holders: Map<string, Entry[]> | undefined
  function holding(label: string | undefined): Entry[] {
    if (label === undefined) return sorted
    if (!holders) {
      holders = new Map()
      for (const entry of sorted)
        for (const each of labelsOf({ ...entry, text: '' }))
          holders.get(each)?.push(entry) ?? holders.set(each, [entry])
    }
    return label.startsWith('text:') ? sorted : (holders.get(label) ?? [])
  }
  return {
    capabilities: { edit: false, remove: false, erase: false, conditionalAppend: false, ranking: 'bm25' },
    append: refuse,
    read: refuse,
    search({ query, limit, ...selection }) {
      const selected = holding(selection.labels[0]).filter((entry) => isSelected(entry, selection))
      return rankEntries(selected, query).slice(0, limit)
    },
    list({ after, limit, ...selection }) {
      const keys: string[] = []
      for (const entry of holding(selection.labels[0])) {
        if (keys.length === limit) break
        if ((!after || newestFirst(after, entry) < 0) && isSelected(entry, selection)) keys.push(entry.key)
      }
      return keys
    },
    countLabels: (prefix, statuses) => countLabelsIn(sorted, prefix, statuses),
    close() {},
  }
}

/** Reads entries that are folded already, and hands each back as it was given. */
class FrozenReader extends Reader {
  private readonly given: Map<string, Entry>
  private readonly linkedByKey: Map<string, Entry>

  constructor(entries: readonly Entry[]) {
    const keys = new Map(entries.map(({ id, key }) => [id, key]))
    const linked = entries.map((entry) => renameLinks(entry, (id) => keys.get(id) ?? id))
    super(driverOver(linked))
    this.given = new Map(entries.map((entry) => [entry.key, entry]))
    this.linkedByKey = new Map(linked.map((entry) => [entry.key, entry]))
  }

  override async load(): Promise<Snapshot> {
    return { entries: this.linkedByKey, events: [], records: undefined, rule: undefined }
  }

  override async presenter(): Promise<(entry: Entry) => Entry> {
    return (entry) => structuredClone(this.given.get(entry.key) ?? entry)
  }
}

/**
 * A store that answers reads from the entries that another store listed, by the same rules. It serves where
 * the events are not at hand, or only their own store can judge them. Changes and `history` are `UNSUPPORTED`.
 */
export function createFrozenStore(entries: readonly Entry[]): MemoryStore {
  const reader = new FrozenReader(entries)
  return {
    ...guardWrites(defineStore(reader.driver), refuse),
    search: (request) => search(reader, request),
    get: (request) => get(reader, request),
    list: (request = {}) => list(reader, request),
    topics: () => topics(reader),
    facets: () => facets(reader),
    history: async () => refuse(),
    probe: async () => ({ state: 'ready' }),
  }
}
