import { allEvidenceOf } from '../model/citation.js'
import { dissentOf, type Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { isDoubtful } from '../tools/view.js'

/** The tiers of a task's entries. */
export const CITING = 0
export const MATCHING = 1
export const NAMING = 2

/** An entry that is worth showing. Lower tiers come first, and within one the higher scores. */
export interface Candidate {
  entry: Entry
  tier: number
  score: number
  /** The part of its text that matched. */
  snippet?: string
}

/** What one KB has to offer. `more` says that it has further entries that were not read. */
export interface Offer {
  candidates: Candidate[]
  more: boolean
}

const KINDS: readonly string[] = ['decision', 'constraint']

/** How much it costs not to know an entry: disputes first, then what is settled or binding. */
export function weightOf({ status, kind }: Entry): number {
  return 8 * Number(status === 'contested') + 3 * Number(status === 'accepted') + KINDS.indexOf(kind) + 1
}

/** Changes when a reader who has seen the entry should see it again. Support, or code that only moved, is no news. */
export function markOf(entry: Entry): string {
  return digest(
    JSON.stringify([
      entry.kb,
      entry.key,
      entry.text,
      entry.status === 'supported' ? 'proposed' : entry.status,
      dissentOf(entry).map(({ id }) => id),
      entry.conflict?.sides.map(({ id }) => id),
      entry.missing,
      entry.rivals?.map(({ object }) => object),
      allEvidenceOf(entry)
        .filter(isDoubtful)
        .map(({ ref }) => ref),
    ]),
  )
}

/** Each entry once, at its best place. */
export function inOrder(candidates: readonly Candidate[]): Candidate[] {
  const best = new Map<string, Candidate>()
  for (const candidate of candidates.toSorted((a, b) => a.tier - b.tier || b.score - a.score)) {
    const name = `${candidate.entry.kb}/${candidate.entry.key}`
    if (!best.has(name)) best.set(name, candidate)
  }
  return [...best.values()]
}
