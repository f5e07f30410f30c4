import { digest, type Entry, findSecret, keysOf, type MemoryStore } from '@mootbook/core'
import { pagesOf, sortedJson } from '@mootbook/core/driver'

/** A store's history by its digests, so that two can be compared without holding either. */
export interface Survey {
  events: Map<string, { digest: string; keys: string[] }>
  /** For each entry with a foreign record, when that last changed. */
  records: Map<string, string>
  /** For each entry, the latest time in its history. */
  latest: Map<string, string>
  purged: Set<string>
  /** Changes with any change to the history. */
  stamp: string
  size: number
  /** By entry, where `findSecret` found one. */
  secrets: Map<string, string>
}

export async function survey(
  store: MemoryStore,
  { secrets = false }: { secrets?: boolean } = {},
): Promise<Survey> {
  const found: Survey = {
    ...{ events: new Map(), records: new Map(), latest: new Map(), secrets: new Map() },
    ...{ purged: new Set(), stamp: '', size: 0 },
  }
  const digests: string[] = []
  function note(item: object, keys: readonly string[], time: string): string {
    for (const key of keys) if (time >= (found.latest.get(key) ?? '')) found.latest.set(key, time)
    const secret = secrets && findSecret(item)
    if (secret) found.secrets.set(keys.at(-1) ?? '', secret)
    const own = digest(sortedJson(item))
    digests.push(own)
    return own
  }
  for await (const { events, records = [] } of store.dump()) {
    for (const event of events) {
      const keys = keysOf(event)
      const own = note(event, keys, event.at)
      // That a record was deleted shows in its entry, and each store says so in an event of its own making.
      if (event.type !== 'record') found.events.set(event.id, { digest: own, keys })
      if (event.type === 'redact') for (const key of keys) found.purged.add(key)
    }
    for (const record of records) {
      note(record, [record.key], record.updatedAt)
      found.records.set(record.key, record.updatedAt)
    }
  }
  return { ...found, stamp: digest(digests.sort().join()), size: digests.length }
}

/** What a store finds on reading, and what depends on its other entries. */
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
/** Fields that name an entry by its alias, which grows beside other entries. */
const LINKS: readonly string[] = ['id', 'on', 'entry', 'replacement', 'supersedes', 'supersededBy', 'related']

function looksOf(entry: Entry, ignored: readonly string[]): string {
  const shortened = (alias: unknown): unknown => (typeof alias === 'string' ? alias.slice(0, 6) : alias)
  const plain = JSON.stringify(entry, (field, value: unknown) => {
    if (ignored.includes(field)) return undefined
    if (!LINKS.includes(field)) return value
    return Array.isArray(value) ? value.map(shortened) : shortened(value)
  })
  return digest(sortedJson(JSON.parse(plain)))
}

/** A digest of how each entry but the removed reads, by its key. A store that signs has its own way to show a voice. */
export async function readingsOf(
  store: MemoryStore,
  { voices }: { voices: boolean },
): Promise<Map<string, string>> {
  const ignored = voices ? UNSTORED : [...UNSTORED, ...VOICE]
  const readings = new Map<string, string>()
  for await (const entries of pagesOf(store, { all: true }))
    for (const entry of entries) readings.set(entry.key, looksOf(entry, ignored))
  return readings
}
