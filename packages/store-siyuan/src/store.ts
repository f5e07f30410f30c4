// The store's driver. Reads are answered from the mirror, which core has refreshed before each call.
// What only a change needs is loaded on first use, since every hook loads this file.
import {
  type Change,
  type Driver,
  defineStore,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  type MemoryStore,
  MootError,
  newerFormatError,
  type Stored,
  type StoreOptions,
} from '@mootbook/core'
import { createdKey, loadByAppending, randomId, toRecordEvent } from '@mootbook/core/driver'
import { countLabels, findRevisions, keysStartingWith, list, search } from '@mootbook/log/tables'
import { isBlockId } from './kernel/api.js'
import { probe } from './kernel/health.js'
import { type Catalog, filingKeys } from './mirror/catalog.js'
import { Freshness } from './mirror/freshness.js'
import { Mirror, type MirrorOptions } from './mirror/mirror.js'
import { snapshotCatalog } from './mirror/tables.js'
import { createSqlDriver } from './sql/driver.js'

const DUMP_KEYS = 500

export interface SiyuanOptions extends MirrorOptions, StoreOptions {}

/** Memory in one SiYuan notebook. No request is made until the store is used. */
export function createSiyuanStore(options: SiyuanOptions): MemoryStore {
  const mirror = new Mirror(options)
  const { catalog, kernel } = mirror
  const freshness = new Freshness(mirror, options)
  const append = async (change: Change): Promise<void> =>
    (await import('./write/append.js')).append(mirror, change)

  const driver: Driver = {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },
    refresh: (read) => freshness.refresh(read),
    asOf: () => freshness.asOf,
    // A key of its own makes a new entry a foreign record, so that its document has the last word on its text.
    seal: (event) => (createdKey(event) === undefined ? event : { ...event, key: randomId() }),
    append,

    async read(keys) {
      // One entry is worth a request, to learn of a delete that the index has yet to show.
      if (keys.length === 1 && freshness.isFlushed) {
        const doc = await mirror.read((tables) => snapshotCatalog(tables).entryDoc(keys[0] ?? ''))
        if (doc) await mirror.exists(doc.id).catch(() => undefined)
      }
      return mirror.read((tables) => snapshotCatalog(tables).read(keys))
    },
    search: (request) => mirror.read((tables) => search(tables, request)),
    list: (request) => mirror.read((tables) => list(tables, request)),
    countLabels: (prefix, statuses) => mirror.read((tables) => countLabels(tables, prefix, statuses)),
    keysStartingWith: (prefixes, limit) => mirror.read((tables) => keysStartingWith(tables, prefixes, limit)),
    revisions: (since, limit) => mirror.read((tables) => findRevisions(tables, since, limit)),

    dump: () => dump(mirror),
    load: (batches) =>
      loadByAppending({ ...driver, append: (change) => append(adaptLoaded(catalog, change)) }, batches),
    async reindex() {
      await mirror.rebuild()
      const { version, verdict } = await kernel.readVerdict()
      if (typeof verdict === 'string')
        kernel.memo.update(({ trials }) => ({ trials: { ...trials, [version]: undefined } }))
    },
    documents: {
      isId: isBlockId,
      read: async (request) => (await import('./documents/driver.js')).readDocument(mirror, request),
      plan: async (request) => (await import('./documents/driver.js')).planChange(mirror, request),
    },
    sql: createSqlDriver(mirror),
    probe: () => probe(kernel).catch((error: unknown) => mirror.eraseIfWithdrawn(error)),
    close: () => mirror.close(),
  }
  return defineStore(driver, options)
}

async function* dump(mirror: Mirror): AsyncGenerator<Stored> {
  const newer = mirror.findNewerFormat()
  if (newer) throw newerFormatError(newer)
  const all = await mirror.read((tables) =>
    tables.column<string>('SELECT DISTINCT key FROM doc_keys ORDER BY key'),
  )
  for (let start = 0; start < all.length; start += DUMP_KEYS) {
    const keys = all.slice(start, start + DUMP_KEYS)
    yield await mirror.read((tables) => {
      const catalog = snapshotCatalog(tables)
      // A supersede is filed under two keys, and must be given once.
      const events = keys.flatMap((key) =>
        catalog.read([key]).events.filter((event) => filingKeys(event).at(-1) === key),
      )
      return { events, records: catalog.read(keys).records }
    })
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
