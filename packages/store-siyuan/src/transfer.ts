import {
  type Change,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  MootError,
  newerFormatError,
  type Stored,
} from '@mootbook/core'
import { carrierOf, createdKey } from '@mootbook/core/driver'
import { type Catalog, filedUnder } from './mirror/catalog.js'
import type { Mirror } from './mirror/mirror.js'

const KEYS_AT_A_TIME = 500
/** A key is written into block attributes as it is. */
const PLAIN_KEY: RegExp = /^[\w.:-]+$/

export async function* dump({ catalog, order }: Mirror): AsyncGenerator<Stored> {
  const newer = catalog.newerFormat()
  if (newer) throw newerFormatError(newer)
  await order.settleAll()
  const all = catalog.keys().sort()
  for (let start = 0; start < all.length; start += KEYS_AT_A_TIME) {
    const keys = all.slice(start, start + KEYS_AT_A_TIME)
    // A supersede is filed under two keys.
    const events = keys.flatMap((key) =>
      catalog.read([key]).events.filter((event) => filedUnder(event).at(-1) === key),
    )
    yield { events, records: catalog.read(keys).records }
  }
}

function repeatsCreation(
  { key, topics, text, related, updatedAt }: ForeignRecord,
  event: MemoryEvent,
): boolean {
  const written = event as Partial<ForeignRecord>
  return (
    createdKey(event) === key &&
    JSON.stringify([written.topics, written.text, written.related ?? [], event.at]) ===
      JSON.stringify([topics, text, related, updatedAt])
  )
}

/**
 * A loaded change as SiYuan can hold it. A document keeps neither an author, nor dates, nor its exact markdown,
 * so a record that no creation spells out goes with an event that does.
 */
export function withOriginals(catalog: Catalog, change: Change): Change {
  const odd = change.events
    .flatMap(keysOf)
    .concat(change.records.map(({ key }) => key))
    .find((key) => !PLAIN_KEY.test(key))
  if (odd !== undefined) {
    const message = `SiYuan cannot hold the entry ${JSON.stringify(odd)}: an id there has only letters, digits and - _ . :`
    throw new MootError('UNSUPPORTED', message)
  }
  const creations = new Map(change.events.map((event) => [createdKey(event), event]))
  // A document without text is only a folder, and a purged entry is blank even before its redaction has come.
  const records = change.records.filter(({ key, record }) => {
    if (record?.text.trim() !== '') return true
    if (creations.has(key) || catalog.events(key).length > 0) return false
    throw new MootError('UNSUPPORTED', `SiYuan cannot hold the entry ${JSON.stringify(key)}: it has no text.`)
  })
  const originals = records.flatMap(({ key, record }) => {
    const creation = creations.get(key)
    return !record || (creation && repeatsCreation(record, creation))
      ? []
      : carrierOf(key, record.updatedAt, record)
  })
  return { ...change, records, events: change.events.concat(originals) }
}
