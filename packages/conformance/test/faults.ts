import { createMemoryDriver, defineStore, eraseFrom, MootError, rankEntries } from '@mootbook/core'
import { loadByAppending } from '@mootbook/core/driver'
import { driverWith, literalSearch, storesOn, unconditional } from './stores.js'

const brokenDriver = (change) => storesOn(driverWith(change))
const brokenStore = (change) => storesOn(createMemoryDriver, (store) => ({ ...store, ...change(store) }))
const appending = (alter) => brokenDriver((driver) => ({ append: (change) => driver.append(alter(change)) }))
const storingEvents = (alter) => appending((change) => ({ ...change, events: change.events.map(alter) }))
const dropping = (dropped) =>
  appending((change) => ({ ...change, events: change.events.filter(({ type }) => type !== dropped) }))
const searching = (alter) =>
  brokenDriver((driver) => ({ search: (request) => driver.search(alter(request)) }))
const listing = (alter) => brokenDriver((driver) => ({ list: (request) => driver.list(alter(request)) }))
const claiming = (claimed, makeDriver) =>
  storesOn(driverWith(({ capabilities }) => ({ capabilities: { ...capabilities, ...claimed } }), makeDriver))

/** Each fault: what the store does wrong, how the title of the test meant for it begins, and the store. */
export const FAULTS = [
  [
    'leaves removed entries out of its dump',
    'transfer: a dump has every event once',
    brokenDriver((driver) => ({
      async *dump() {
        yield driver.read(
          driver.list({ statuses: ['proposed', 'contested', 'retracted'], labels: [], limit: 99 }),
        )
      },
    })),
  ],
  [
    'dates a loaded event anew',
    'transfer: loaded history keeps',
    storingEvents((event) => ({ ...event, at: new Date().toISOString() })),
  ],
  ['drops events of a type that it does not know', 'transfer: loaded history keeps', dropping('applaud')],
  [
    'drops an event that comes before its entry',
    'transfer: batches may come in any order',
    appending((change) => (change.entries.length > 0 ? change : { ...change, events: [] })),
  ],
  [
    'counts every loaded event as new',
    'transfer: loading again adds only',
    brokenStore((store) => ({
      load: (request) => store.load(request).then(({ added, known }) => ({ added: added + known, known: 0 })),
    })),
  ],
  [
    'skips an event whose id it has, whatever it says',
    'transfer: refuses a malformed event',
    brokenDriver((driver) => ({
      load: (batches) => loadByAppending(driver, batches).catch(() => ({ added: 0, known: 1 })),
    })),
  ],
  [
    'ignores a loaded redaction',
    'transfer: a loaded redaction erases',
    brokenStore((store) => ({
      load: ({ batches }) =>
        store.load({
          batches: batches.map(({ events }) => ({ events: events.filter(({ type }) => type !== 'redact') })),
        }),
    })),
  ],
  [
    'lets an older version of a foreign record win',
    'transfer: a foreign record keeps',
    brokenStore((store) => {
      let loads = 0
      const redated = (record) => ({ ...record, updatedAt: `${2021 + loads++}-01-01T00:00:00.000Z` })
      return {
        load: ({ batches }) =>
          store.load({
            batches: batches.map(({ events, records }) => ({ events, records: records?.map(redated) })),
          }),
      }
    }),
  ],
  ['acknowledges a contest and drops it', 'contests: every read shows the dissent', dropping('contest')],
  [
    'drops extra fields of evidence',
    'fields: every field comes back',
    storingEvents((event) => ({ ...event, evidence: event.evidence?.map(({ ref }) => ({ ref })) })),
  ],
  [
    'takes a confidence of 0 for none',
    'fields: a confidence of 0',
    storingEvents((event) => ({ ...event, confidence: event.confidence || undefined })),
  ],
  [
    'normalises Unicode',
    'unicode: text is stored exactly',
    storingEvents((event) => JSON.parse(JSON.stringify(event).normalize('NFC'))),
  ],
  [
    'cuts long text',
    'limits: the longest text',
    storingEvents((event) => ({ ...event, text: event.text?.slice(0, 65_535) })),
  ],
  ['forgets the agent', 'voices: an author and each agent', storingEvents(({ agent: _, ...event }) => event)],
  [
    "forgets which entries are an agent's",
    "agents: an agent's supersede of an agent's entry takes effect",
    storingEvents(({ agent: _, ...event }) => event),
  ],
  [
    'stores a proposal as a plain contest',
    "agents: F35 an agent's edit of a person's entry waits",
    storingEvents(({ proposal: _, ...event }) => event),
  ],
  [
    'forgets which proposal a change takes',
    "agents: F35 an agent's edit of a person's entry waits",
    storingEvents(({ takes: _, ...event }) => event),
  ],
  [
    "passes an agent's verdict on as its author's",
    'agents: F34 an agent accepts nothing',
    brokenStore((store) => ({ resolve: ({ agent: _, ...request }) => store.resolve(request) })),
  ],
  [
    'only removes when asked to purge',
    'purge: a purged replacement leaves nothing',
    brokenStore((store) => ({ remove: (request) => store.remove({ ...request, purge: false }) })),
  ],
  [
    'declares erase and erases nothing (F48)',
    'purge: erases text',
    appending((change) => ({ ...change, erase: [] })),
  ],
  [
    'declares erase, erases nothing and has no dump (F48)',
    'purge: erases text',
    brokenDriver((driver) => ({
      append: (change) => driver.append({ ...change, erase: [] }),
      dump: undefined,
    })),
  ],
  [
    'erases only what it hands to a read (F48)',
    'purge: erases earlier wordings',
    brokenDriver((driver) => {
      const purged = []
      return {
        append(change) {
          driver.append({ ...change, erase: [] })
          purged.push(...change.erase)
        },
        read: (keys) => ({
          events: driver.read(keys).events.map((event) => purged.reduce(eraseFrom, event)),
        }),
      }
    }),
  ],
  [
    'does not erase when it loads (F48)',
    'purge: one that was made elsewhere',
    brokenDriver((driver) => ({
      load: (batches) =>
        loadByAppending({ ...driver, append: (change) => driver.append({ ...change, erase: [] }) }, batches),
    })),
  ],
  [
    'keeps purged words in its index (F48)',
    'purge: erases text',
    brokenDriver((driver) => {
      const firstIndexed = new Map()
      return {
        append(change) {
          driver.append(change)
          for (const entry of change.entries)
            if (!firstIndexed.has(entry.key)) firstIndexed.set(entry.key, entry)
        },
        search: ({ query, limit }) => rankEntries([...firstIndexed.values()], query).slice(0, limit),
      }
    }),
  ],
  [
    'declares no erase and purges anyway',
    'purge: erases text',
    brokenStore(({ capabilities }) => ({ capabilities: { ...capabilities, erase: false } })),
  ],
  ['declares edit and drops edits', 'edit: keeps the id', dropping('edit')],
  ['declares remove and drops removals', 'remove: its id is NOT_FOUND', dropping('remove')],
  [
    'declares no remove and removes anyway',
    'remove: a removed entry is in no search',
    brokenStore(({ capabilities }) => ({ capabilities: { ...capabilities, remove: false } })),
  ],
  [
    'keeps purged topics in its counts',
    'purge: erases text',
    brokenDriver((driver) => {
      const counts = new Map()
      return {
        append(change) {
          driver.append(change)
          for (const topic of change.events[0].topics ?? []) counts.set(topic, { value: topic, count: 1 })
        },
        countLabels: () => [...counts.values()],
      }
    }),
  ],
  [
    'does not index an edit',
    'edit: search, filters and topics follow',
    appending((change) => (change.events[0].type === 'edit' ? { ...change, entries: [] } : change)),
  ],
  [
    'lists oldest first',
    'list: newest first',
    brokenDriver((driver) => ({ list: (request) => driver.list(request).reverse() })),
  ],
  [
    'stops a list at 64 entries',
    'list: pages of any size',
    brokenDriver((driver) => ({
      list: (request) => driver.list({ ...request, limit: Math.min(request.limit, 64) }),
      keysStartingWith: (prefixes) =>
        driver
          .list({ statuses: ['proposed'], labels: [], limit: 1000 })
          .filter((key) => prefixes.some((prefix) => key.startsWith(prefix))),
    })),
  ],
  [
    'pages by offset',
    'list: changes between pages',
    brokenStore((store) => ({
      async list({ cursor, limit, ...filter }) {
        const { entries } = await store.list({ ...filter, limit: 1000 })
        const end = Number(cursor) + limit
        return { entries: entries.slice(Number(cursor), end), cursor: end < entries.length ? `${end}` : null }
      },
    })),
  ],
  [
    'leaves filtering to core, after the limit',
    'list: a page is full',
    listing((request) => ({ ...request, labels: [] })),
  ],
  [
    'demands every word',
    'search: a whole question',
    searching((request) => ({
      ...request,
      query: { ...request.query, type: request.query.type.replace('or', 'and') },
    })),
  ],
  [
    'hands the raw query to its engine',
    'search: no query is a syntax error',
    searching((request) => ({ ...request, pattern: new RegExp(request.text) })),
  ],
  [
    'ignores NOT',
    'operators: AND, OR, NOT',
    searching((request) => ({ ...request, query: request.query.include ?? request.query })),
  ],
  [
    'does not search superseded entries',
    'visibility: a match on a superseded entry',
    searching((request) => ({
      ...request,
      statuses: request.statuses.filter((each) => each !== 'superseded'),
    })),
  ],
  ['claims bm25 and orders by age', 'ranking: entries that match more words', brokenDriver(literalSearch)],
  ['claims bm25 and has no stems', 'ranking: a word is found as written', brokenDriver(literalSearch)],
  [
    'claims conditionalAppend and lacks it',
    'concurrency: on several handles, of changes at one revision',
    claiming({ conditionalAppend: true }, () => unconditional(createMemoryDriver())),
  ],
  [
    'lets the last of two racing writers decide its index',
    'races: retract beside',
    claiming(
      { conditionalAppend: false },
      driverWith((driver) => ({ append: (change) => driver.append({ ...change, expected: [] }) })),
    ),
  ],
  [
    'declares no edit and edits anyway',
    'edit: keeps the id',
    brokenStore(({ capabilities }) => ({ capabilities: { ...capabilities, edit: false } })),
  ],
  [
    'removes entries one at a time',
    'remove: all of the entries go',
    brokenStore((store) => ({
      async remove({ ids, ...request }) {
        for (const id of ids) await store.remove({ ...request, ids: [id] })
      },
    })),
  ],
  [
    'ignores the revision',
    'revisions: a change at an old revision',
    brokenStore((store) => ({ contest: ({ revision: _, ...request }) => store.contest(request) })),
  ],
  [
    'answers a refused support as if it had worked',
    'lifecycle: every verb on an entry that is accepted',
    brokenStore((store) => ({
      support: (request) => store.support(request).catch(() => store.get(request)),
    })),
  ],
  [
    'gives every failure the same code',
    'ids: an unknown id',
    brokenStore((store) => ({
      get: (request) => store.get(request).catch(() => Promise.reject(new MootError('STORAGE', 'Failed.'))),
    })),
  ],
  [
    'hands out its cached topics',
    'copies: altering a result',
    brokenStore((store) => {
      const cache = {}
      return { topics: () => (cache.topics ??= store.topics()) }
    }),
  ],
  ['works on after close', 'handles: after close', brokenStore(() => ({ close: async () => {} }))],
  [
    'keeps nothing once closed',
    'handles: everything is there after closing',
    { ...storesOn(createMemoryDriver), reopen: () => defineStore(createMemoryDriver()) },
  ],
  [
    'brings retracted entries back on reindex',
    'handles: reindex changes no result',
    brokenDriver((driver) => {
      let rebuilt = false
      const counts = ({ verdict }) => !(rebuilt && verdict === 'retract')
      return {
        reindex() {
          rebuilt = driver.list({ statuses: ['retracted'], labels: [], limit: 1 }).length > 0
        },
        read: (keys) => ({ events: driver.read(keys).events.filter(counts) }),
      }
    }),
  ],
  [
    'loses events from a long history',
    'random: sequence 1',
    brokenDriver((driver) => ({
      read: (keys) => ({ events: keys.flatMap((key) => driver.read([key]).events.slice(0, 4)) }),
    })),
  ],
]
