import { type Claim, type Entry, LIVE_STATUSES, type Rival } from '../model/entry.js'
import type { Reader } from './reader.js'
import { label } from './selection.js'

/** Only this many of the newest claims about one matter are compared. */
const MOST_COMPARED = 50

/** An entry of this kind claims one of many objects, as in "uses", so two of them do not contradict each other. */
const RELATION = 'relation'

function matterOf({ subject, predicate }: Claim): string {
  return JSON.stringify([subject, predicate])
}

function liveClaimOf({ claim, status }: Entry): Claim | undefined {
  return LIVE_STATUSES.includes(status) ? claim : undefined
}

function asRival({ key, status, author, agent }: Entry, object: string): Rival {
  return { id: key, status, object, author, ...(agent !== undefined && { agent }) }
}

/** Looks up the rivals of these entries, and returns the function that adds them. */
export async function rivalFinder(
  reader: Reader,
  entries: readonly Entry[],
): Promise<(entry: Entry) => Entry> {
  const matters = new Map(
    entries.flatMap((entry) => liveClaimOf(entry) ?? []).map((claim) => [matterOf(claim), claim]),
  )
  const claimants = new Map<string, Entry[]>()
  for (const [matter, { subject, predicate }] of matters) {
    const labels = [label('subject', subject), label('predicate', predicate)]
    const keys = await reader.driver.list({ statuses: LIVE_STATUSES, labels, limit: MOST_COMPARED })
    if (keys.length > 1) claimants.set(matter, await reader.entries(keys))
  }
  return (entry) => {
    const claim = liveClaimOf(entry)
    const rivals = ((claim && claimants.get(matterOf(claim))) ?? []).flatMap((other) => {
      if (entry.kind === RELATION && other.kind === RELATION) return []
      const object = liveClaimOf(other)?.object
      return object === undefined || object === claim?.object ? [] : [asRival(other, object)]
    })
    return rivals.length > 0 ? { ...entry, rivals } : entry
  }
}
