import type { MemoryEvent } from '@mootbook/core'

/** Where an event stands in the whole KB, and who signed it. */
export interface Chain {
  /** The Ed25519 public key, in hex. */
  signer: string
  /** 1 for the key's first event in this KB, and so on. */
  seq: number
  /** The latest events of the whole KB that the signer had seen. */
  prev: string[]
}

export type SignedEvent = MemoryEvent & Chain & { sig: string }

/** What the graph needs to know of an event, whatever it says. */
export interface Link extends Chain {
  id: string
  type: string
}

/** In hex rather than base64url, so that no key looks like an option on a command line. */
export const PUBLIC_KEY: RegExp = /^[0-9a-f]{64}$/

/** The events of its own entry that one says it had seen. The fold orders by both fields, so every check must too. */
export function seenIds({ seen, past = {} }: MemoryEvent): string[] {
  return [...seen, ...Object.keys(past)]
}

/** The ids of all the events that one says it had seen. */
export function referencesOf(event: SignedEvent): string[] {
  return [...event.prev, ...seenIds(event), ...('entry' in event && event.entry ? [event.entry] : [])]
}

/** Enough of an event's id to name it in a message, and to find its line. */
export function brief(id: string): string {
  return id.slice(0, 12)
}
