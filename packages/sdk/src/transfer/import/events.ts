// The events that an import writes, and how the next import reads them back.
// Their ids and their `source` field are a stored format: any change makes a later import add the same items again.
import {
  type Content,
  type Entry,
  type Evidence,
  FORMAT_VERSION,
  type ForeignRecord,
  type MemoryEvent,
  type Stored,
} from '@mootbook/core'
import { createdKey, groupBy, isObject, UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { deriveId, type Fate, type Item, shortHash } from './importer.js'

/** Keys this long are ours. Shorter ones came from another program, which may draw the same one twice. */
const OWN_KEY_LENGTH = 20
/** Views show this time as no date at all. */
const UNDATED: string = new Date(0).toISOString()

/** The `source` field of every event that an import makes. It is all that one import leaves for the next. */
interface Provenance {
  origin: string
  /** A hash of the item as it was imported. Empty if some of its change was held back. */
  version: string
  /** The key of the item's first entry, unless this event creates that. */
  item?: string
  /** The key of its entry now, if that is another. */
  entry?: string
  /** How many times it has been updated. */
  step?: number
  /** Its identity, if that has changed since its first entry because its file was moved. */
  alias?: string
  likeness?: string
  /** Set if the entry's scope is the source's. */
  scoped?: true
  /** Set on the event that takes the item back. */
  undone?: true
}

/** An item as the last import left it. */
export interface KnownItem extends Provenance {
  item: string
  entry: string
  step: number
  /** The keys of all the entries that it has had. */
  keys: string[]
}

/** An item that has been matched against the KB. */
export interface PlannedItem extends Item {
  /** The key of its first entry. */
  first: string
  version: string
  /** Undefined if it was never imported, though an entry may have its key, as when Gnosis is used in place. */
  known: KnownItem | undefined
}

/** Returns undefined for an event that no import made. */
export function readProvenance(event: MemoryEvent | undefined): Provenance | undefined {
  const source = event && 'source' in event ? event.source : undefined
  if (!isObject(source)) return undefined
  const { origin, version, item = '', entry = '', alias = '', step = 0 } = source
  const isValid = [origin, version, item, entry, alias].every((each) => typeof each === 'string')
  return isValid && Number.isSafeInteger(step) ? (source as unknown as Provenance) : undefined
}

/** What a KB holds from earlier imports: a few short strings for each item, from one pass over its history. */
export class EarlierImports {
  /** By the key of each item's first entry. */
  readonly items: Map<string, KnownItem> = new Map()
  /** The entries whose keys came from another program. */
  readonly foreign: Map<string, { createdAt: string; textHash: string }> = new Map()
  /** The entries that were removed or purged. A purge erases their provenance too. */
  readonly removed: Set<string> = new Set()
  /** The entries that were superseded or retracted. */
  readonly retired: Set<string> = new Set()
  byLikeness: Map<string, KnownItem[]> = new Map()
  private readonly byAlias: Map<string, KnownItem> = new Map()
  /** By each entry's key, the links that it was last given by anything but an import. */
  private readonly links: Map<string, readonly string[]> = new Map()

  add({ events, records = [] }: Stored): void {
    for (const event of events) this.addEvent(event)
    for (const record of records) this.addForeign(record)
  }

  /** Call it once the whole history has been added. */
  buildIndexes(): void {
    const items = [...this.items.values()]
    for (const known of items) if (known.alias !== undefined) this.byAlias.set(known.alias, known)
    this.byLikeness = groupBy(items, ({ likeness, undone }) =>
      likeness === undefined || undone ? [] : [likeness],
    )
  }

  findByIdentity(identity: string): KnownItem | undefined {
    return this.byAlias.get(identity) ?? this.items.get(identity)
  }

  /** Returns the keys of the entries that someone here has linked to. */
  listLinked(): Set<string> {
    return new Set([...this.links].flatMap(([key, related]) => (this.removed.has(key) ? [] : related)))
  }

  addForeign({ key, createdAt, text }: Pick<ForeignRecord, 'key' | 'createdAt' | 'text'>): void {
    if (!this.foreign.has(key)) this.foreign.set(key, { createdAt, textHash: shortHash(text) })
  }

  private addEvent(event: MemoryEvent): void {
    const created = createdKey(event)
    const source = readProvenance(event)
    if ('entry' in event && event.entry !== undefined && !source?.undone) {
      if (event.type === 'supersede' || ('verdict' in event && event.verdict === 'retract'))
        this.retired.add(event.entry)
      if (event.type === 'remove' || event.type === 'redact') this.removed.add(event.entry)
    }
    if (created !== undefined && created.length < OWN_KEY_LENGTH && 'text' in event)
      this.addForeign({ key: created, createdAt: event.at, text: event.text })
    if (event.about) this.addForeign(event.about)
    const written = event.type === 'edit' ? event.entry : created
    if (!source && written !== undefined && 'text' in event) {
      if (event.related?.length) this.links.set(written, event.related)
      else this.links.delete(written)
    }

    const item = source?.item ?? created
    if (!source || item === undefined) return
    const other = this.items.get(item)
    const { entry = item, step = 0 } = source
    const keys = other?.keys ?? [item]
    if (!keys.includes(entry)) keys.push(entry)
    const known: KnownItem = { ...source, item, entry, step, keys }
    if (!other || other.step < known.step) this.items.set(item, known)
    // Two branches imported different versions, so only the entry itself can say which one it has.
    else if (other.step === known.step && other.version !== known.version) other.version = ''
  }
}

/** The fields of an event for this content. Those that have their default value are left out. */
function toFields({ topics, text, kind, related, ...optional }: Content, evidence: Evidence[] = []): object {
  return {
    topics,
    text,
    ...(kind !== 'note' && { kind }),
    ...(related.length > 0 && { related }),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== undefined)),
    ...(evidence.length > 0 && { evidence }),
  }
}

/** Makes the events of one version of an item. Their ids follow from it, so two clones make the same ones. */
export class EventWriter {
  readonly events: MemoryEvent[] = []
  /** The key of the entry that the next event is about. */
  entry: string
  /** The events that the next one has seen. */
  seen: string[] = []
  /** The foreign record that holds the entry, if one does. */
  about: ForeignRecord | undefined

  constructor(
    private readonly item: Pick<
      PlannedItem,
      'first' | 'identity' | 'key' | 'version' | 'likeness' | 'author'
    > & {
      file: { origin: string }
      content?: Content
    },
    private readonly step: number,
    private readonly at: string,
  ) {
    this.entry = item.first
  }

  /** Makes the next event one about this entry, which has seen all of its history. */
  after(entry: Entry, history: readonly MemoryEvent[]): this {
    const seen = new Set(history.flatMap((event) => event.seen))
    this.entry = entry.key
    this.seen = history.map(({ id }) => id).filter((id) => !seen.has(id))
    if (!history.some((event) => event.id === entry.key)) {
      const { key, topics, text, related, author, createdAt, updatedAt } = entry
      this.about = {
        key,
        topics,
        text,
        related,
        ...(author !== UNKNOWN_AUTHOR && { author }),
        createdAt,
        updatedAt,
      }
    }
    return this
  }

  write(content: Content, evidence: Evidence[]): void {
    const { identity, key, first } = this.item
    const fields = toFields(content, evidence)
    this.seen = []
    if (this.step > 0) this.add('write', fields)
    else this.add('write', key === undefined ? fields : { key: first, ...fields }, identity)
  }

  /** An edit that is upkeep leaves the meaning alone, so the entry keeps its supports and its acceptance. */
  edit(content: Content, isUpkeep: boolean = false): void {
    this.add('edit', { entry: this.entry, ...toFields(content), ...(isUpkeep && { upkeep: true }) })
  }

  remove(): void {
    this.add('remove', { entry: this.entry })
  }

  /** It answers no contest, so the replacement is as contested as the entry was. */
  supersede(content: Content, evidence: Evidence[]): void {
    this.add('supersede', { entry: this.entry, ...toFields(content, evidence) })
  }

  cite(evidence: Evidence[], replaces: string | undefined): void {
    this.add('evidence', { entry: this.entry, evidence, upkeep: true, ...(replaces && { replaces }) })
  }

  settle(fate: Fate): void {
    const { entry } = this
    if (fate.is === 'superseded')
      this.add('supersede', { entry, by: fate.byNow ?? fate.by, topics: [], text: '' })
    else if (fate.is !== 'live')
      this.add('resolve', { entry, verdict: fate.is === 'accepted' ? 'accept' : 'retract', note: fate.note })
  }

  /** Gives the events their provenance. With a blank `version`, the next import looks at the item again. */
  finish(overrides?: Partial<Provenance>): MemoryEvent[] {
    const { first, identity, key, version, likeness, file, content } = this.item
    const source: Provenance = { origin: file.origin, version }
    if (likeness !== undefined) source.likeness = likeness
    if (this.step > 0) source.step = this.step
    if (this.entry !== first) source.entry = this.entry
    if (key === undefined && identity !== first) source.alias = identity
    if (content?.scope) source.scoped = true
    Object.assign(source, overrides)
    for (const event of this.events)
      Object.assign(event, { source: createdKey(event) === first ? source : { ...source, item: first } })
    return this.events
  }

  private add(type: string, fields: object, id?: string): void {
    const event = {
      v: FORMAT_VERSION,
      type,
      id: id ?? deriveId(this.entry, type, this.step, this.item.version),
      at: this.at,
      author: this.item.author ?? UNKNOWN_AUTHOR,
      ...fields,
      seen: this.seen,
      ...(this.about && type !== 'write' && { about: this.about }),
    } as MemoryEvent
    this.events.push(event)
    this.seen = [event.id]
    const created = createdKey(event)
    if (created === undefined) return
    this.entry = created
    this.about = undefined
  }
}

/** Makes the events of an item that the KB has never had. */
export function createEntry(item: PlannedItem, evidence: Evidence[]): MemoryEvent[] {
  const { content, fate, createdAt = UNDATED, updatedAt = createdAt } = item
  const creation = new EventWriter(item, 0, createdAt)
  creation.write(content, evidence)
  creation.settle(fate)
  if (updatedAt <= createdAt) return creation.finish()
  // An entry's `updatedAt` is the time of its last event, so it takes an edit to keep the source's.
  const update = new EventWriter(item, 1, updatedAt)
  update.seen = creation.seen
  update.edit(content)
  return [...creation.finish(), ...update.finish()]
}
