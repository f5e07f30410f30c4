import { MootError, quoted } from '../errors.js'
import { eraseFrom } from './erase.js'
import { isObject } from './event-shape.js'
import { keysOf, type MemoryEvent } from './events.js'
import { compareText } from './ids.js'

/** JSON that is the same whatever the order of the fields. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareText(a, b))) : inner,
  )
}

function erasures(event: MemoryEvent): string[] {
  const keys = keysOf(event)
  return [...keys.map((key) => eraseFrom(event, key)), keys.reduce(eraseFrom, event)].map(sortedJson)
}

/** An import derives an event's id from its source, so two clones may each make it, at their own time. */
function isImported(event: MemoryEvent): boolean {
  return 'source' in event && isObject(event.source)
}

/** Whether two copies of an event agree, apart from what a purge has erased from either. */
function isSameEvent(a: MemoryEvent, b: MemoryEvent): boolean {
  if (JSON.stringify(a) === JSON.stringify(b)) return true
  if (isImported(a) && isImported(b) && a.type === b.type) return keysOf(a).join() === keysOf(b).join()
  const [first, second] = [sortedJson(a), sortedJson(b)]
  if (first === second) return true
  const [ofFirst, ofSecond] = [erasures(a), erasures(b)]
  if (ofFirst.includes(second) || ofSecond.includes(first)) return true
  // A supersede is in two histories, and each copy may have lost another half.
  return ofFirst.includes(first) && ofSecond.includes(second) && ofFirst.at(-1) === ofSecond.at(-1)
}

/** For a driver's `load`: throws `INVALID_INPUT` unless an event is the one that is stored under its id. */
export function checkSameEvent(stored: MemoryEvent, loaded: MemoryEvent): void {
  if (isSameEvent(stored, loaded)) return
  throw new MootError(
    'INVALID_INPUT',
    `The event ${quoted(loaded.id)} is already stored with other content. Events never change, so one of the two copies was altered. The stored one was kept.`,
  )
}
