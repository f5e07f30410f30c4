import type { Driver } from '@mootbook/core'
import { append } from './append.js'
import type { Database } from './database/database.js'
import { type EventRow, eventsUnder, storedIn } from './events.js'
import { dump, load, reindex } from './history.js'
import type { Kb } from './kb.js'
import { countLabels, keysStartingWith, list } from './lookups.js'
import { probe } from './probe.js'
import { search } from './search/search.js'

export function createDriver(database: Database, kb: Kb): Driver {
  return {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: true, ranking: 'bm25' },
    append: (change) => append(database, kb, change),
    read: async (keys) => storedIn(kb, (await database.read<[EventRow]>(eventsUnder(kb, keys)))[0]),
    search: (request) => search(database, kb, request),
    list: (request) => list(database, kb, request),
    keysStartingWith: (prefixes, limit) => keysStartingWith(database, kb, prefixes, limit),
    countLabels: (prefix, statuses) => countLabels(database, kb, prefix, statuses),
    dump: () => dump(database, kb),
    load: (batches) => load(database, kb, batches),
    reindex: () => reindex(database, kb),
    probe: () => probe(database, kb),
    close: () => database.close(),
  }
}
