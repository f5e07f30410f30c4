import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { checkSameEvent, eraseFrom, keysOf, type MemoryEvent } from '../model/events.js'
import { rankEntries } from '../search/rank.js'
import type { MemoryStore, StoreOptions } from './api.js'
import { defineStore } from './define-store.js'
import { countLabelsIn, type Driver, isSelected, listKeys, type Selection } from './driver.js'

/** The reference driver. Closing keeps its data, so several stores can share one. */
export function createMemoryDriver(): Driver {
  const events = new Map<string, MemoryEvent>()
  const eventIds = new Map<string, string[]>()
  const entries = new Map<string, Entry>()
  const readEvents = (key: string): MemoryEvent[] =>
    (eventIds.get(key) ?? []).flatMap((id) => events.get(id) ?? [])
  const selected = (selection: Selection): Entry[] =>
    [...entries.values()].filter((entry) => isSelected(entry, selection))

  return {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: true, ranking: 'bm25' },

    append(change) {
      if (change.expected.some(({ key, revision }) => (entries.get(key)?.revision ?? null) !== revision)) {
        throw new MootError('CONFLICT', 'The entry has changed since it was read.')
      }
      for (const event of change.events) checkSameEvent(events.get(event.id) ?? event, event)
      for (const event of change.events) {
        events.set(event.id, event)
        for (const key of keysOf(event)) eventIds.set(key, [...(eventIds.get(key) ?? []), event.id])
      }
      for (const key of change.erase)
        for (const event of readEvents(key)) events.set(event.id, eraseFrom(event, key))
      for (const entry of change.entries) entries.set(entry.key, entry)
    },

    read: (keys) => ({ events: keys.flatMap(readEvents) }),

    search: ({ query, limit, ...selection }) => rankEntries(selected(selection), query).slice(0, limit),

    list: (request) => listKeys(entries.values(), request),

    countLabels: (prefix, statuses) => countLabelsIn(entries.values(), prefix, statuses),

    async *dump() {
      yield { events: [...events.values()] }
    },

    close() {},
  }
}

/** A store that lasts as long as the process. */
export function createMemoryStore(options?: StoreOptions): MemoryStore {
  return defineStore(createMemoryDriver(), options)
}
