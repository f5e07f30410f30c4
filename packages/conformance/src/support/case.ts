import type { Capabilities, MemoryStore } from '@mootbook/core'

export interface Context {
  /** A new, empty store. */
  store: MemoryStore
  /** Opens another handle on the same data. Only a case from `testReopening` may call it. */
  reopen(): Promise<MemoryStore>
  /** Makes a second new store, which must share no entries with the first. */
  createOther(): Promise<MemoryStore>
  seed: number
}

/**
 * One test. A store's capabilities are known only once it is open, so a case that depends on one checks either
 * that the verb works or that it is refused. It never just returns.
 */
export interface Case {
  title: string
  reopens?: true
  /** The row of the report that it counts under, if not that of its subject. */
  capability?: keyof Capabilities
  run(context: Context): Promise<void>
}

export function test(title: string, run: Case['run']): Case {
  return { title, run }
}

export function testReopening(title: string, run: Case['run']): Case {
  return { title, run, reopens: true }
}

/** Puts the subject before each title. */
export function group(subject: string, cases: readonly Case[]): Case[] {
  return cases.map((each) => ({ ...each, title: `${subject}: ${each.title}` }))
}
