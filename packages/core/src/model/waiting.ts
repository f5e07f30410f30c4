// Why an entry waits for a person.

import { isLost } from './citation.js'
import { type Entry, LIVE_STATUSES } from './entry.js'
import { isOwnedByPerson } from './lifecycle.js'

/** The most pressing first. An entry waits for the first that applies, and so is counted once. */
export const WAIT_REASONS = ['conflict', 'proposal', 'contest', 'stale', 'expired', 'new', 'moved'] as const
export type WaitReason = (typeof WAIT_REASONS)[number]

/** The reasons that follow from an entry's events alone, and that an index can therefore hold. */
export const STORED_REASONS = ['conflict', 'proposal', 'contest', 'new'] as const
export type StoredReason = (typeof STORED_REASONS)[number]

/** An agent's entry is `new` until a person supports, accepts, edits, pins or retires it. */
export function findStoredReason(entry: Entry): StoredReason | undefined {
  const { status, conflict, contests, supports } = entry
  if (!LIVE_STATUSES.includes(status)) return undefined
  // Rival replacements show the conflict of the entry that they would replace, and it is settled there.
  if (conflict) return [entry.key, entry.id].includes(conflict.entry) ? 'conflict' : undefined
  if (contests.some(({ open, proposal }) => open && proposal)) return 'proposal'
  if (status === 'contested') return 'contest'
  return isOwnedByPerson(entry) || supports.some(({ agent }) => agent === undefined) ? undefined : 'new'
}

/** The worst state of an entry's own citations, as they were checked when it was read. */
export function findCitationReason({ evidence }: Entry): 'stale' | 'moved' | undefined {
  if (evidence.some((item) => isLost(item) || (!item.freshness && item.material === 'differs')))
    return 'stale'
  return evidence.some(({ freshness }) => freshness === 'moved') ? 'moved' : undefined
}
