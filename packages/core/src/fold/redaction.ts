import { eraseFrom } from '../model/erase.js'
import { isType, keysOf, type MemoryEvent } from '../model/events.js'
import type { CountingRule } from './history.js'

/** The keys of the entries that have been purged. */
export function redactedKeys(events: readonly MemoryEvent[], rule: CountingRule | undefined): Set<string> {
  return new Set(
    events.flatMap((event) => (isType(event, 'redact') && (rule?.(event).counts ?? true) ? event.entry : [])),
  )
}

/** The event as it may be shown. A supersede is in two histories, and either entry may have been purged. */
export function withoutRedacted(event: MemoryEvent, redacted: ReadonlySet<string>): MemoryEvent {
  return keysOf(event)
    .filter((key) => redacted.has(key))
    .reduce((rest, key) => eraseFrom(rest, key), event)
}
