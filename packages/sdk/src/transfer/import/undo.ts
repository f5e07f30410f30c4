// Takes back what an import brought, unless someone has built on it since.
import type { MemoryEvent, MemoryStore } from '@mootbook/core'
import { EventWriter, type KnownItem, readProvenance } from './events.js'

/** Returns the events that remove an item's entries, or undefined if they must stay. */
export async function takeBack(
  store: MemoryStore,
  known: KnownItem,
  isCovered: (origin: string) => boolean,
): Promise<MemoryEvent[] | undefined> {
  const events: MemoryEvent[] = []
  for (const id of known.keys) {
    const [{ entry }, history] = [await store.get({ id }), (await store.history({ id })).events]
    const isFromSource = (event: MemoryEvent): boolean => {
      const source = readProvenance(event)
      // A file that has moved had another origin.
      if (source) return (source.item ?? known.item) === known.item || isCovered(source.origin)
      // The store's copy of a Gnosis line, a re-anchored citation and a pin that was taken off hold nobody's work.
      if (event.type !== 'evidence') return event.type === 'record'
      return 'replaces' in event || 'pinned' in event
    }
    if (entry.pinned || !history.every(isFromSource)) return undefined
    const item = { first: known.item, identity: known.alias ?? known.item, version: '', file: known }
    const writer = new EventWriter(item, known.step + 1, new Date().toISOString()).after(entry, history)
    if (store.capabilities.remove) writer.remove()
    else writer.settle({ is: 'retracted', note: 'Its import was undone.' })
    events.push(...writer.finish({ undone: true, entry: known.entry }))
  }
  return events
}
