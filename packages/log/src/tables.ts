// The index without the log, for a store that fills the entries, labels and word lists from another source.
export { Connection, RebuildNeeded } from './db/connection.js'
export { EntryWriter } from './db/entries.js'
export { countLabels, findRevisions, keysStartingWith, LAST_CHARACTER, list } from './db/lookups.js'
export { search } from './db/search.js'
export { WordIndex } from './db/words.js'
export { realRoot } from './layout.js'
