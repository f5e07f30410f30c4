// Pairs of live entries that a person should merge, or keep on purpose: likely repeats, and rival claims.

import { ignoreRefusal } from '../errors.js'
import { ALIKE_ELSEWHERE, findSimilar, similarity } from '../memory/repeats.js'
import { type Entry, LIVE_STATUSES } from '../model/entry.js'
import type { ChangeResult, MemoryStore, Target } from '../store/api.js'
import { letOthersRun } from '../util.js'

export interface LookAlike {
  why: 'rival' | 'repeat'
  entries: [Entry, Entry]
}

/** Entries that are about to be chosen between in another way, or that somebody has decided to keep. */
function isSettled(a: Entry, b: Entry): boolean {
  return (
    a.conflict !== null ||
    a.contests.some(({ open, replacement }) => open && replacement === b.id) ||
    a.evidence.some(({ keptBeside }) => keptBeside === b.key)
  )
}

function pair(a: Entry, b: Entry): LookAlike[] {
  if (a.key === b.key || isSettled(a, b) || isSettled(b, a)) return []
  if (a.rivals?.some(({ id }) => id === b.id)) return [{ why: 'rival', entries: [a, b] }]
  // Claims differ in a word or two by their nature. And nobody asked about these, so the stricter limit applies.
  const areOtherClaims = a.claim && b.claim && JSON.stringify(a.claim) !== JSON.stringify(b.claim)
  return !areOtherClaims && similarity(a, b) >= ALIKE_ELSEWHERE ? [{ why: 'repeat', entries: [a, b] }] : []
}

/** Records that two look-alikes are both wanted. It is upkeep, which every store and status allows. */
export function keepBoth(store: MemoryStore, target: Target, { id, key }: Entry): Promise<ChangeResult> {
  return store.addEvidence({
    ...target,
    evidence: [{ ref: `kept beside ${id}`, keptBeside: key }],
    upkeep: true,
  })
}

/** Finds the look-alikes of one KB. */
export class LookAlikes {
  /** The keys that the search for each entry found, by its key and revision. */
  private readonly searched = new Map<string, string[]>()

  constructor(private readonly store: MemoryStore) {}

  /** Those of one entry, which comes first in each pair. */
  async of(entry: Entry): Promise<LookAlike[]> {
    if (!LIVE_STATUSES.includes(entry.status)) return []
    const others = new Map((await findSimilar(this.store, entry, [entry])).map((other) => [other.key, other]))
    for (const { id } of entry.rivals ?? []) {
      const rival = (await this.store.get({ id }).catch(ignoreRefusal))?.entry
      if (rival) others.set(rival.key, rival)
    }
    return [...others.values()].flatMap((other) => pair(entry, other))
  }

  /** Up to `limit` pairs of rivals, then the repeats of the newest `limit` entries. Each of those costs a search. */
  async list(limit: number): Promise<{ pairs: LookAlike[]; hasMore: boolean }> {
    const { store, searched } = this
    const pairs = new Map<string, LookAlike>()
    function add(found: readonly LookAlike[]): void {
      for (const each of found) {
        const name = each.entries
          .map(({ key }) => key)
          .sort()
          .join()
        if (!pairs.has(name)) pairs.set(name, each)
      }
    }
    for (const { value, count } of (await store.count({ by: 'claim' })).counts) {
      const [subject, predicate] = value.split('\t')
      if (count < 2 || pairs.size > limit) break
      if (!predicate) continue
      const { entries } = await store.list({ claim: { subject, predicate }, limit })
      add(entries.flatMap((a) => entries.flatMap((b) => pair(a, b))))
    }
    const rivals = [...pairs.values()]
    const { entries, cursor } = await store.list({ limit })
    const name = ({ key, revision }: Entry): string => `${key} ${revision}`
    for (const entry of entries.filter((each) => !searched.has(name(each)))) {
      searched.set(
        name(entry),
        (await findSimilar(store, entry, [entry])).map(({ key }) => key),
      )
      await letOthersRun()
    }
    const keys = [...new Set(entries.flatMap((entry) => searched.get(name(entry)) ?? []))]
    const others = (await store.list({ keys })).entries
    for (const entry of entries)
      add(
        others.flatMap((other) => (searched.get(name(entry))?.includes(other.key) ? pair(entry, other) : [])),
      )
    return {
      pairs: [...rivals.slice(0, limit), ...[...pairs.values()].slice(rivals.length)],
      hasMore: cursor !== null || rivals.length > limit,
    }
  }
}
