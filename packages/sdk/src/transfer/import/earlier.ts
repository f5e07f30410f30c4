import { type ForeignRecord, keysOf, type MemoryEvent, type MemoryStore } from '@mootbook/core'
import { createdKey, isObject, shortestAlias } from '@mootbook/core/driver'
import { gnosisIdOf } from '../export/gnosis.js'
import { shortHash } from './item.js'

/** Keys this long are ours. Shorter ones came from another program, which may draw the same one twice. */
const OWN_KEY_LENGTH = 20

/** The `source` field of every event that an import makes. It is all that one import leaves for the next. */
export interface Marker {
  origin: string
  /** A hash of the item as it was imported. Empty when some of its change was held back. */
  version: string
  /** The key of the item's first entry, unless this event creates that. */
  item?: string
  /** The key of its entry now, if that is another. */
  entry?: string
  /** How many times it has been updated. */
  step?: number
  /** Its identity, if that has changed since its first entry: its file was moved. */
  alias?: string
  likeness?: string
}

/** An item as the last import left it. */
export interface Known extends Marker {
  item: string
  entry: string
  step: number
}

/** An entry with a short id of its own. */
interface Named {
  createdAt: string
  /** A hash of its text. */
  text: string
}

function birthOf(id: string, createdAt: string): string {
  return `${shortestAlias(id)} ${Date.parse(createdAt)}`
}

export function markerOf(event: MemoryEvent | undefined): Marker | undefined {
  const source = event && 'source' in event ? event.source : undefined
  if (!isObject(source)) return undefined
  const { origin, version, item = '', entry = '', alias = '', step = 0 } = source
  const isSound = [origin, version, item, entry, alias].every((each) => typeof each === 'string')
  return isSound && Number.isSafeInteger(step) ? (source as unknown as Marker) : undefined
}

/** What a KB holds from earlier imports: a few short strings for each item, from one pass over its history. */
export class Earlier {
  readonly items: Map<string, Known> = new Map()
  readonly named: Map<string, Named> = new Map()
  /** Entries that have been removed or purged. A purge erases their markers too. */
  readonly removed: Set<string> = new Set()
  readonly retired: Set<string> = new Set()
  /** The ids of all events and the versions of all records, when they were asked for. */
  readonly held: Set<string> = new Set()
  /** The keys of all entries, likewise. */
  readonly keys: Set<string> = new Set()
  private readonly aliases: Map<string, string> = new Map()
  private readonly alike: Map<string, Known[]> = new Map()
  /** By `birthOf`, the keys that no Gnosis file gave or that an export respells, when such a file is to be read. */
  private readonly written: Map<string, string> = new Map()

  static async in(store: Pick<MemoryStore, 'dump'>, formats: ReadonlySet<string>): Promise<Earlier> {
    const earlier = new Earlier()
    for await (const { events, records = [] } of store.dump()) {
      for (const event of events) earlier.hear(event)
      for (const record of records) earlier.name(record)
      for (const event of formats.has('gnosis') ? events : [])
        if (createdKey(event) === event.id) earlier.written.set(birthOf(event.id, event.at), event.id)
      if (!formats.has('jsonl')) continue
      for (const id of [...events.map(({ id }) => id), ...records.map(versionOf)]) earlier.held.add(id)
      for (const key of [...events.flatMap(keysOf), ...records.map(({ key }) => key)]) earlier.keys.add(key)
    }
    for (const [key, { createdAt }] of formats.has('gnosis') ? earlier.named : [])
      if (gnosisIdOf(key) !== key) earlier.written.set(birthOf(gnosisIdOf(key), createdAt), key)
    for (const known of earlier.items.values()) {
      const { alias, likeness, item } = known
      if (alias !== undefined) earlier.aliases.set(alias, item)
      if (likeness !== undefined)
        earlier.alike.get(likeness)?.push(known) ?? earlier.alike.set(likeness, [known])
    }
    return earlier
  }

  /** Whether a Gnosis line could stand for an entry here. */
  get hasEntries(): boolean {
    return this.named.size + this.written.size > 0
  }

  /** The entry that an export or a migration wrote a Gnosis line from, under its key or the start of it. */
  sourceOfLine(id: string, createdAt: string = ''): string | undefined {
    const key = this.written.get(birthOf(id, createdAt))
    return key !== undefined && gnosisIdOf(key).startsWith(id) ? key : undefined
  }

  byIdentity(identity: string): Known | undefined {
    return this.items.get(this.aliases.get(identity) ?? identity)
  }

  like(likeness: string | undefined): readonly Known[] {
    return this.alike.get(likeness ?? '') ?? []
  }

  name({ key, createdAt, text }: Pick<ForeignRecord, 'key' | 'createdAt' | 'text'>): void {
    if (!this.named.has(key)) this.named.set(key, { createdAt, text: shortHash(text) })
  }

  private hear(event: MemoryEvent): void {
    const created = createdKey(event)
    const about = 'entry' in event ? event.entry : undefined
    const isRetired = event.type === 'supersede' || ('verdict' in event && event.verdict === 'retract')
    if (about !== undefined && isRetired) this.retired.add(about)
    if (about !== undefined && (event.type === 'remove' || event.type === 'redact')) this.removed.add(about)
    if (created !== undefined && created.length < OWN_KEY_LENGTH && 'text' in event)
      this.name({ key: created, createdAt: event.at, text: event.text })
    if (event.about) this.name(event.about)

    const marker = markerOf(event)
    const item = marker?.item ?? created
    if (!marker || item === undefined) return
    const known: Known = { ...marker, item, entry: marker.entry ?? item, step: marker.step ?? 0 }
    const other = this.items.get(item)
    if (!other || other.step < known.step) this.items.set(item, known)
    // Two branches imported different versions, so only the entry itself can say how it stands.
    else if (other.step === known.step && other.version !== known.version) other.version = ''
  }
}

export function versionOf({ key, updatedAt, text }: ForeignRecord): string {
  return shortHash(key, updatedAt, text)
}
