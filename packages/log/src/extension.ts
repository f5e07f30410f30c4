import type { CountingRule, MemoryEvent, Warning } from '@mootbook/core'
import type { Tables } from './cache/tables.js'

/**
 * How another store builds on this log and its index. All methods are synchronous, and those that
 * write run inside the index's transaction.
 */
export interface LogExtension {
  /** Keeps its index apart from others. Change it when `schema` changes. */
  readonly name: string
  /** SQL that creates its own tables. */
  readonly schema: string
  /** Takes in a well-formed event, or says why it must be treated as a bad line. */
  add(tables: Tables, event: MemoryEvent, chunk: number): string | undefined
  /** Whether an event from git's history may stand for a missing one. Without this, none does. */
  isGenuine?(event: MemoryEvent): boolean
  /** Forgets the events of a chunk of lines that has changed or gone. */
  drop(tables: Tables, chunk: number): void
  /** Runs after each batch of adds and drops. Returns the keys of further entries to fold again. */
  settle(tables: Tables): string[]
  /** Whether `settle` must run although no file has changed. */
  isStale(tables: Tables): boolean
  /** The keys to file an event under. One that wraps another event has that one's. */
  keysOf(event: MemoryEvent): string[]
  /** The events to fold, for the stored events of whole lines of replacement. */
  present(tables: Tables, events: MemoryEvent[]): MemoryEvent[]
  rule(tables: Tables, events: readonly MemoryEvent[]): CountingRule
  /** The last check before events are appended, under the lock. It refuses by throwing. */
  admit(tables: Tables, events: readonly MemoryEvent[]): void
  warnings(tables: Tables): Warning[]
}
