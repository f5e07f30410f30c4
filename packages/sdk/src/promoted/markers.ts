import { type Entry, keysOf, type MemoryStore, MootError } from '@mootbook/core'
import { percentDecoded, wholeList } from '@mootbook/core/driver'

const MARKER: RegExp = /<!-- moot:entry (\S+) -->/g

/** Names the entry that a file or a line came from. A renderer shows nothing of it. */
export function markerOf(key: string): string {
  // An imported key may hold anything, and two dashes would end the comment.
  return `<!-- moot:entry ${encodeURIComponent(key).replace(/-(?=-)/g, '%2D')} -->`
}

/** The keys of the entries that were promoted into this text. */
export function promotedKeysIn(text: string): string[] {
  return [...text.matchAll(MARKER)].map(([, key = '']) => percentDecoded(key))
}

const UNKNOWN_ID: readonly string[] = ['NOT_FOUND', 'AMBIGUOUS_ID', 'INVALID_INPUT', 'TOO_LARGE']

export function isPurged({ status, text }: Entry): boolean {
  return status === 'removed' && text === ''
}

/** Looks up the entries that markers name. It reads the removed entries once, so use it for one pass. */
export class MarkedEntries {
  private readonly store: MemoryStore
  private removed: Promise<Entry[]> | undefined

  constructor(store: MemoryStore) {
    this.store = store
  }

  /** Finds removed entries too. Returns undefined for an entry of another KB or branch. */
  async find(id: string): Promise<Entry | undefined> {
    try {
      return (await this.store.get({ id })).entry
    } catch (error) {
      if (!(error instanceof MootError) || !UNKNOWN_ID.includes(error.code)) throw error
    }
    this.removed ??= wholeList(this.store, { status: ['removed'] })
    return (await this.removed).find((entry) => entry.key === id || entry.id === id)
  }

  /** A marker holds a whole key. Anything shorter, as in an example, names no entry. */
  async byKey(key: string): Promise<Entry | undefined> {
    const entry = await this.find(key)
    return entry?.key === key ? entry : undefined
  }

  /** The entry's replacements, the nearest first. */
  async replacements(entry: Entry): Promise<Entry[]> {
    const chain = new Map<string, Entry>()
    for (let last = entry; last.status === 'superseded' && last.supersededBy; ) {
      const next = await this.find(last.supersededBy)
      if (!next || chain.has(next.key)) break
      chain.set(next.key, next)
      last = next
    }
    return [...chain.values()]
  }

  /** Every other text that an entry has had. The entry must not be removed. */
  async earlierTexts({ key, text }: Entry): Promise<string[]> {
    const { events } = await this.store.history({ id: key })
    const texts = events.flatMap((event) => [
      ...(event.about?.key === key ? [event.about.text] : []),
      ...('text' in event && keysOf(event).at(-1) === key ? [event.text] : []),
    ])
    return [...new Set(texts)].filter((each) => each !== text && each !== '')
  }
}
