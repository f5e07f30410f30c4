import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { rankEntries } from '../search/rank.js'
import { groupBy } from '../util.js'
import type { MemoryStore } from './api.js'
import { createStore } from './define-store.js'
import { countLabelsIn, type Driver, isSelected, labelsOf, newestFirst } from './driver.js'
import { withHooks } from './hooks.js'
import { type Presenter, Reader, renameLinks, type Snapshot } from './reader.js'

function refuse(): never {
  throw new MootError('UNSUPPORTED', 'This is a read-only copy of some entries, without their events.')
}

function createDriver(entries: readonly Entry[]): Driver {
  const sorted = entries.toSorted(newestFirst)
  let byLabel: Map<string, Entry[]> | undefined
  function holding(label: string | undefined): Entry[] {
    if (label === undefined || label.startsWith('text:')) return sorted
    byLabel ??= groupBy(sorted, (entry) => labelsOf({ ...entry, text: '' }))
    return byLabel.get(label) ?? []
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
    super(createDriver(linked))
    this.given = new Map(entries.map((entry) => [entry.key, entry]))
    this.linkedByKey = new Map(linked.map((entry) => [entry.key, entry]))
  }

  override async load(): Promise<Snapshot> {
    return { entries: this.linkedByKey, events: [] }
  }

  override async presenter(): Promise<Presenter> {
    return (entry) => structuredClone(this.given.get(entry.key) ?? entry)
  }
}

/**
 * Returns a store that answers reads from entries which another store listed, for when their events are not
 * available. Changes, `history` and `dump` are `UNSUPPORTED`.
 */
export function createFrozenStore(entries: readonly Entry[]): MemoryStore {
  const store = withHooks(createStore(new FrozenReader(entries)), [{ permit: refuse }])
  return { ...store, history: async () => refuse(), dump: refuse }
}
