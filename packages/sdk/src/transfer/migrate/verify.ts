// Compares two stores by digests of their events and entries, so that neither has to be held in memory.
import { digest, type Entry, keysOf, type MemoryStore } from '@mootbook/core'
import { groupBy, listPages, type SecretFinder, sortedJson } from '@mootbook/core/driver'

/** The fields of an entry that a store works out on reading, or that depend on its other entries. */
const UNSTORED: readonly string[] = [
  'revision',
  'rivals',
  'kb',
  'material',
  'freshness',
  'movedTo',
  'missing',
]
const VOICE: readonly string[] = ['author', 'agent', 'editedBy']
/** The fields that name an entry by its short id, which grows beside other entries. */
const LINKS: readonly string[] = ['id', 'on', 'entry', 'replacement', 'supersedes', 'supersededBy', 'related']

/** A summary of a store's history. */
export interface Survey {
  /** By id, each event's digest and the keys of its entries. */
  events: Map<string, { digest: string; keys: string[] }>
  /** By key, when each foreign record last changed. */
  records: Map<string, string>
  /** By key, the latest time in each entry's history. */
  latest: Map<string, string>
  purged: Set<string>
  /** By key, where an entry holds a credential. */
  secrets: Map<string, string>
  /** The number of events and records. */
  size: number
  /** Changes with any change to the history. */
  stamp: string
}

/** A store's history, and by key a digest of how each entry reads. */
export interface Snapshot {
  history: Survey
  entries: ReadonlyMap<string, string>
}

export async function surveyHistory(store: MemoryStore, findSecret?: SecretFinder): Promise<Survey> {
  const survey: Survey = {
    events: new Map(),
    records: new Map(),
    latest: new Map(),
    purged: new Set(),
    secrets: new Map(),
    size: 0,
    stamp: '',
  }
  const digests: string[] = []
  function add(item: object, keys: readonly string[], time: string): string {
    for (const key of keys) if (time >= (survey.latest.get(key) ?? '')) survey.latest.set(key, time)
    const secret = findSecret?.(item)
    if (secret) survey.secrets.set(keys.at(-1) ?? '', secret)
    const own = digest(sortedJson(item))
    digests.push(own)
    return own
  }
  for await (const { events, records = [] } of store.dump()) {
    for (const event of events) {
      const keys = keysOf(event)
      const own = add(event, keys, event.at)
      // Each store notes a deleted record in an event of its own making, so only the entries are compared for that.
      if (event.type !== 'record') survey.events.set(event.id, { digest: own, keys })
      if (event.type === 'redact') for (const key of keys) survey.purged.add(key)
    }
    for (const record of records) {
      add(record, [record.key], record.updatedAt)
      survey.records.set(record.key, record.updatedAt)
    }
  }
  return { ...survey, size: digests.length, stamp: digest(digests.sort().join()) }
}

/** Digests every entry but the removed ones. A store that signs shows authors in its own way, so they can be left out. */
export async function digestEntries(store: MemoryStore, withAuthors: boolean): Promise<Map<string, string>> {
  const ignored = withAuthors ? UNSTORED : [...UNSTORED, ...VOICE]
  const shorten = (id: unknown): unknown => (typeof id === 'string' ? id.slice(0, 6) : id)
  function comparable(field: string, value: unknown): unknown {
    if (ignored.includes(field)) return undefined
    if (!LINKS.includes(field)) return value
    return Array.isArray(value) ? value.map(shorten) : shorten(value)
  }
  const digestEntry = (entry: Entry): string =>
    digest(sortedJson(JSON.parse(JSON.stringify(entry, comparable))))
  const digests = new Map<string, string>()
  for await (const entries of listPages(store, { all: true }))
    for (const entry of entries) digests.set(entry.key, digestEntry(entry))
  return digests
}

/** Finds the keys of the entries that have history in the target which the source lacks. */
export function findOnlyInTarget(source: Survey, target: Survey): Set<string> {
  const keys = new Set<string>()
  for (const [id, event] of target.events)
    if (!source.events.has(id)) for (const key of event.keys) keys.add(key)
  for (const [key, time] of target.records) if (time > (source.latest.get(key) ?? '')) keys.add(key)
  return keys
}

/**
 * `lost` has the ids of the entries' events that the target lacks or has altered. `differences` has the keys of the
 * entries that read otherwise, and the ids of any lost events that belong to no entry.
 */
export function compare(source: Snapshot, target: Snapshot): { lost: string[]; differences: string[] } {
  const result = { lost: [] as string[], differences: [] as string[] }
  for (const [id, { digest, keys }] of source.history.events) {
    const copy = target.history.events.get(id)
    if (copy && (copy.digest === digest || keys.some((key) => target.history.purged.has(key)))) continue
    result[keys.length > 0 ? 'lost' : 'differences'].push(id)
  }
  // An entry with more history in the target rightly reads otherwise, as does all that it replaced or was replaced by.
  const merged = findOnlyInTarget(source.history, target.history)
  const replacements = [...target.history.events.values()]
    .map(({ keys }) => keys)
    .filter((keys) => keys.length > 1)
  const linked = groupBy(replacements, (keys) => keys)
  for (const key of merged) for (const other of linked.get(key)?.flat() ?? []) merged.add(other)

  for (const key of new Set([...source.entries.keys(), ...target.entries.keys()]))
    if (!merged.has(key) && target.entries.get(key) !== source.entries.get(key)) result.differences.push(key)
  return result
}
