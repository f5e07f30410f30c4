import {
  type Content,
  type Entry,
  type Evidence,
  FORMAT_VERSION,
  type ForeignRecord,
  type MemoryEvent,
} from '@mootbook/core'
import { createdKey, UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import type { Marker } from './earlier.js'
import { derivedId, type Fate, type Item } from './item.js'

/** An item with its links turned into the keys of entries. */
export interface Placed extends Item {
  /** The key of its first entry. */
  first: string
  version: string
}

function stored({ topics, text, kind, related, claim, confidence }: Content): object {
  return {
    topics,
    text,
    ...(kind !== 'note' && { kind }),
    ...(related.length > 0 && { related }),
    ...(claim && { claim }),
    ...(confidence !== undefined && { confidence }),
  }
}

/** Makes the events of one step of an item. Their ids follow from the step, so two clones make the same ones. */
export class Step {
  readonly events: MemoryEvent[] = []
  /** The key of the entry that the next event is about. */
  entry: string
  /** The events that the next one has seen. */
  seen: string[] = []
  /** The foreign record that holds the entry, if one does. */
  about: ForeignRecord | undefined
  private readonly item: Placed
  private readonly step: number
  private readonly at: string

  constructor(item: Placed, entry: string, step: number, at: string) {
    this.item = item
    this.entry = entry
    this.step = step
    this.at = at
  }

  /** Makes the next event follow all that has happened to an entry. */
  after(entry: Entry, history: readonly MemoryEvent[]): this {
    const seen = new Set(history.flatMap((event) => event.seen))
    this.seen = history.map(({ id }) => id).filter((id) => !seen.has(id))
    if (!history.some((event) => event.id === entry.key)) {
      const { key, topics, text, related, author, createdAt, updatedAt } = entry
      const named = author === UNKNOWN_AUTHOR ? {} : { author }
      this.about = { key, topics, text, related, ...named, createdAt, updatedAt }
    }
    return this
  }

  write(content: Content, evidence: Evidence[]): void {
    const { identity, key, first } = this.item
    const fields = { ...stored(content), ...(evidence.length > 0 && { evidence }) }
    this.seen = []
    if (this.step > 0) this.add('write', fields)
    else this.add('write', key === undefined ? fields : { key: first, ...fields }, identity)
  }

  edit(content: Content): void {
    this.add('edit', { entry: this.entry, ...stored(content) })
  }

  /** It answers no contest, so the replacement is as contested as the entry was. */
  supersede(content: Content, evidence: Evidence[]): void {
    this.add('supersede', { entry: this.entry, ...stored(content), ...(evidence.length > 0 && { evidence }) })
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

  /** With `isWhole` false, the next import looks at the item again. */
  finish(isWhole: boolean = true): MemoryEvent[] {
    const { first, identity, key, version, likeness, file } = this.item
    const marker: Marker = { origin: file.origin, version: isWhole ? version : '' }
    if (likeness !== undefined) marker.likeness = likeness
    if (this.step > 0) marker.step = this.step
    if (this.entry !== first) marker.entry = this.entry
    if (key === undefined && identity !== first) marker.alias = identity
    for (const event of this.events)
      Object.assign(event, { source: createdKey(event) === first ? marker : { ...marker, item: first } })
    return this.events
  }

  private add(type: string, fields: object, id?: string): void {
    const event = {
      v: FORMAT_VERSION,
      type,
      id: id ?? derivedId(this.entry, type, this.step, this.item.version),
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

/** The events of an item that the KB has never had. */
export function firstEvents(item: Placed, evidence: Evidence[], now: string): MemoryEvent[] {
  const { first, content, fate, createdAt = now, updatedAt = createdAt } = item
  const creation = new Step(item, first, 0, createdAt)
  creation.write(content, evidence)
  creation.settle(fate)
  if (updatedAt <= createdAt) return creation.finish()
  // An entry was last updated when its last event was made.
  const update = new Step(item, first, 1, updatedAt)
  update.seen = creation.seen
  update.edit(content)
  return [...creation.finish(), ...update.finish()]
}
