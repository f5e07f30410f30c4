import { createdKey } from '../../src/driver.js'
import {
  type Change,
  type Driver,
  defineStore,
  eraseFrom,
  type ForeignRecord,
  fold,
  isSelected,
  keysOf,
  listKeys,
  type MemoryEvent,
  type MemoryStore,
  rankEntries,
  type Selection,
} from '../../src/index.js'

interface Setup {
  events?: MemoryEvent[]
  /** Given, even when empty, for a clone that holds foreign records. */
  records?: ForeignRecord[]
  author?: string
  /** Seeded ids make a run repeatable, since ids break ties. */
  drawId?: () => string
}

/** One copy of a memory, as on a git branch. It keeps no index, so a test may change its data freely. */
export class Clone {
  events: MemoryEvent[]
  records: ForeignRecord[] | undefined
  readonly store: MemoryStore
  private readonly drawId: Setup['drawId']

  constructor({ events = [], records, author = 'ann', drawId }: Setup = {}) {
    this.events = structuredClone(events)
    this.records = structuredClone(records)
    this.drawId = drawId
    this.store = defineStore(this.driver(), { author })
  }

  fork(author: string) {
    return new Clone({ events: this.events, records: this.records, author, drawId: this.drawId })
  }

  /** A new clone with the events of all. Records are this clone's: a test says what a text merge left. */
  merge(...others: Clone[]) {
    const merged = this.fork('merger')
    const all = [this, ...others].flatMap(({ events }) => events)
    merged.events = [...new Set(all.map((event) => JSON.stringify(event)))].map((json) => JSON.parse(json))
    return merged
  }

  entries() {
    return fold(this.events, { records: this.records })
  }

  /** Straight from the fold, so removed entries too, and with keys for ids. */
  entry(key: string) {
    const entry = this.entries().find((each) => each.key === key)
    if (!entry) throw new Error(`No entry ${key}`)
    return entry
  }

  async write(text: string, more = {}) {
    return (await this.store.write({ topics: ['storage'], text, ...more })).entry.key
  }

  async supersede(id: string, text: string) {
    return (await this.store.supersede({ id, text })).entry.key
  }

  async found(query: string, more = {}) {
    return (await this.store.search({ query, ...more })).hits.map(({ entry }) => entry.key)
  }

  private append({ events, erase, records }: Change) {
    this.events = [...this.events, ...events].map((event) => erase.reduce(eraseFrom, event))
    for (const { key, record } of records) {
      this.records = [
        ...(this.records ?? []).filter((other) => other.key !== key),
        ...(record ? [record] : []),
      ]
    }
  }

  private driver(): Driver {
    const selected = (selection: Selection) => this.entries().filter((entry) => isSelected(entry, selection))
    return {
      capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },
      append: (change) => this.append(change),
      read: (keys) => ({
        events: this.events.filter((event) => keysOf(event).some((key) => keys.includes(key))),
        records: this.records?.filter(({ key }) => keys.includes(key)),
      }),
      search: ({ query, limit, ...selection }) => rankEntries(selected(selection), query).slice(0, limit),
      list: (request) => listKeys(this.entries(), request),
      keysStartingWith: (prefixes) =>
        [...new Set([...this.events.flatMap(keysOf), ...(this.records ?? []).map(({ key }) => key)])]
          .filter((key) => prefixes.some((prefix) => key.startsWith(prefix)))
          .sort(),
      seal: (event) => {
        const id = this.drawId?.() ?? event.id
        return { ...event, id, ...(this.records && createdKey(event) && { key: id.slice(0, 6) }) }
      },
      close() {},
    }
  }
}

/** Runs each change on a fork of its own, then merges the forks. */
export async function concurrently(base: Clone, ...changes: ((fork: Clone) => Promise<unknown>)[]) {
  const forks = changes.map((change, index) => ({ change, fork: base.fork(`author-${index}`) }))
  for (const { change, fork } of forks) await change(fork)
  return base.merge(...forks.map(({ fork }) => fork))
}

/** The id of the first side of an entry's conflict that has this type, or this text. */
export function sideOf(clone: Clone, key: string, typeOrText: string) {
  const sides = clone.entry(key).conflict?.sides ?? []
  const side =
    sides.find(({ type }) => type === typeOrText) ?? sides.find((s) => s.content.text === typeOrText)
  if (!side) throw new Error(`No side "${typeOrText}" among ${JSON.stringify(sides)}`)
  return side.id
}
