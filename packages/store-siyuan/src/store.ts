// The store's driver. Reads are answered from the mirror, which core has refreshed before each call.
import {
  type Change,
  type Driver,
  defineStore,
  type Entry,
  type ForeignRecord,
  isSelected,
  keysOf,
  listKeys,
  type MemoryEvent,
  type MemoryStore,
  MootError,
  newerFormatError,
  type QueryNode,
  rankEntries,
  type Selection,
  type Stored,
  type StoreOptions,
} from '@mootbook/core'
import { countLabelsIn, createdKey, loadByAppending, randomId, toRecordEvent } from '@mootbook/core/driver'
import { createDocumentsDriver } from './documents/driver.js'
import { Kernel, type KernelOptions } from './kernel/kernel.js'
import { type Catalog, filingKeys } from './mirror/catalog.js'
import { Mirror } from './mirror/mirror.js'
import { createSqlDriver } from './sql/driver.js'
import { append } from './write/append.js'

/** This many matches past the limit have their blocks put in order, in case that lifts one of them. */
const RUNNERS_UP = 10
const DUMP_KEYS = 500

export interface SiyuanOptions extends KernelOptions, StoreOptions {}

/** Memory in one SiYuan notebook. No request is made until the store is used. */
export function createSiyuanStore(options: SiyuanOptions): MemoryStore {
  const mirror = new Mirror(new Kernel(options))
  const driver = createDriver(mirror)
  const store = defineStore(driver, options)
  // A flush takes longer than a search, so search does without. Our own writes end with one, and it misses only
  // what was typed in SiYuan a moment ago, as SiYuan's own search does.
  const searcher = defineStore({ ...driver, refresh: mirror.refresh, read: (keys) => read(mirror, keys) })
  let closing: Promise<void> | undefined
  return {
    ...store,
    search: searcher.search,
    close: () =>
      (closing ??= Promise.all([store.close(), searcher.close()]).then(() => mirror.kernel.close())),
  }
}

function createDriver(mirror: Mirror): Driver {
  const { catalog, kernel } = mirror

  /** Of all labels, only that of an entry's whole text depends on the order of its blocks. */
  async function sortIfNeeded({ labels }: Selection): Promise<void> {
    if (labels.some((label) => label.startsWith('text:'))) await mirror.sortDocs()
  }

  const driver: Driver = {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },
    refresh: mirror.flushAndRefresh,
    // A key of its own makes a new entry a foreign record, so that its document has the last word on its text.
    seal: (event) => (createdKey(event) === undefined ? event : { ...event, key: randomId() }),
    append: (change) => append(mirror, change),

    async read(keys) {
      const doc = keys.length === 1 ? catalog.entryDoc(keys[0] ?? '') : undefined
      // One entry is worth a request, to learn of a delete that the index has yet to show.
      if (doc) await mirror.exists(doc.id).catch(() => undefined)
      return read(mirror, keys)
    },

    async search({ query, limit, ...selection }) {
      await sortIfNeeded(selection)
      const selected = (): Entry[] =>
        [...catalog.entries().values()].filter((entry) => isSelected(entry, selection))
      // A phrase can run from one block into the next.
      const of = unorderedPhrases(query)
      if (of.length > 0 && catalog.unordered().length > 0)
        await mirror.sortNotes(rankEntries(selected(), { type: 'or', of }).map(({ key }) => key))
      const ranked = rankEntries(selected(), query)
      // Words at the edges of two blocks can be neighbours too, which adds a little to a score.
      const changed = await mirror.sortNotes(ranked.slice(0, limit + RUNNERS_UP).map(({ key }) => key))
      return (changed ? rankEntries(selected(), query) : ranked).slice(0, limit)
    },

    async list(request) {
      await sortIfNeeded(request)
      return listKeys(catalog.entries().values(), request)
    },

    // Without these two, core would read every entry, and so have every note put in order.
    countLabels: (prefix, statuses) => countLabelsIn(catalog.entries().values(), prefix, statuses),
    keysStartingWith(prefixes, limit) {
      const keys = [...catalog.entries().keys()]
      return prefixes.flatMap((prefix) =>
        keys
          .filter((key) => key.startsWith(prefix))
          .sort()
          .slice(0, limit),
      )
    },

    dump: () => dump(mirror),
    load: (batches) =>
      loadByAppending(
        { ...driver, append: (change) => append(mirror, adaptLoaded(catalog, change)) },
        batches,
      ),
    reindex() {
      mirror.invalidate()
      return mirror.flushAndRefresh()
    },
    documents: createDocumentsDriver(mirror),
    sql: createSqlDriver(mirror),
    probe: () => kernel.probe(),
    // Two stores share this driver, so `createSiyuanStore` closes the connection after both.
    close() {},
  }
  return driver
}

async function read(mirror: Mirror, keys: readonly string[]): Promise<Stored> {
  await mirror.sortNotes(keys)
  return mirror.catalog.read(keys)
}

/** Returns, for each phrase of several words, a query for those words in any order. */
function unorderedPhrases(node: QueryNode): QueryNode[] {
  if (node.type === 'not') return [node.include, node.exclude].flatMap(unorderedPhrases)
  if (node.type !== 'phrase') return node.of.flatMap(unorderedPhrases)
  if (node.words.length < 2) return []
  const leading = node.words.slice(0, -1).map((word): QueryNode => ({ type: 'phrase', words: [word] }))
  return [{ type: 'and', of: [...leading, { ...node, words: node.words.slice(-1) }] }]
}

async function* dump(mirror: Mirror): AsyncGenerator<Stored> {
  const { catalog } = mirror
  const newer = catalog.newerFormat()
  if (newer) throw newerFormatError(newer)
  await mirror.sortDocs()
  const all = catalog.keys().sort()
  for (let start = 0; start < all.length; start += DUMP_KEYS) {
    const keys = all.slice(start, start + DUMP_KEYS)
    // A supersede is filed under two keys, and must be given once.
    const events = keys.flatMap((key) =>
      catalog.read([key]).events.filter((event) => filingKeys(event).at(-1) === key),
    )
    yield { events, records: catalog.read(keys).records }
  }
}

function isAsCreated({ topics, text, related, updatedAt }: ForeignRecord, creation: MemoryEvent): boolean {
  const written = creation as Partial<ForeignRecord>
  return (
    JSON.stringify([written.topics, written.text, written.related ?? [], creation.at]) ===
    JSON.stringify([topics, text, related, updatedAt])
  )
}

/**
 * Adapts a loaded change to what SiYuan can hold. A document keeps neither an author, nor dates, nor its exact
 * markdown, so a record that differs from its creation goes with an event that holds it exactly.
 */
function adaptLoaded(catalog: Catalog, change: Change): Change {
  const cannotHold = (key: string, why: string): MootError =>
    new MootError('UNSUPPORTED', `SiYuan cannot hold the entry ${JSON.stringify(key)}: ${why}`)
  // A key is written into block attributes as it is.
  for (const key of [...change.events.flatMap(keysOf), ...change.records.map(({ key }) => key)])
    if (!/^[\w.:-]+$/.test(key)) throw cannotHold(key, 'an id there has only letters, digits and - _ . :')
  const creations = new Map(change.events.map((event) => [createdKey(event), event]))
  // A document without text is only a folder, and a purged entry is blank even before its redaction has come.
  const records = change.records.filter(({ key, record }) => {
    if (record?.text.trim() !== '') return true
    if (creations.has(key) || catalog.events(key).length > 0) return false
    throw cannotHold(key, 'it has no text.')
  })
  const copies = records.flatMap(({ key, record }) => {
    const creation = creations.get(key)
    return !record || (creation && isAsCreated(record, creation))
      ? []
      : toRecordEvent(key, record.updatedAt, record)
  })
  return { ...change, records, events: change.events.concat(copies) }
}
