// Judges candidates by a prompt's words: how well each matches, and whether it covers enough of the prompt to be
// relevant. Both come from what the search reports of each term, so no entry is read again.

import type { Entry } from '../model/entry.js'
import type { Ranked, TermShare } from '../search/rank.js'
import { analyseText } from '../search/words.js'
import { EVERYDAY_WEIGHT, NAME_WEIGHT, type PromptTerm, phraseKey } from './prompt.js'

/** How many matches are judged. */
export const CANDIDATES = 40
/** A phrase's words count too, so it must not count in full. */
const PHRASE = 0.5
/** The share of its worth that a term loses if every candidate has it, as the name of their common area is. */
const SHARED = 0.4
/** An entry must cover this share of the square root of the prompt's weight: two words of four, or three of twelve. */
const NEEDED = 0.8
/** In a memory with fewer entries than this, a name that a prompt and an entry share is seldom chance. */
const SMALL_MEMORY = 200
/** A memory of this size has met most words of its subject, so a word that it lacks points to another subject. */
const MATURE_MEMORY = 1000
/** A word with capitals that no sentence's start or acronym explains: `SQLite`, or `we use Redis`. */
const PROPER_NAME: RegExp = /(?<=[a-z,] )[A-Z][a-z]{2,}\b|\b[A-Z][a-z]*[A-Z]+[a-z]{2}[A-Za-z]*/g

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0)
}

/** What a search found out about its phrases, each by its `phraseKey`. */
export class Statistics {
  readonly corpusSize: number
  private readonly terms: readonly TermShare[]
  private readonly places: ReadonlyMap<string, number>

  /** Any match will do, since all list the same terms in the same order. */
  constructor(match: Ranked | undefined) {
    this.corpusSize = match?.corpusSize ?? 0
    this.terms = match?.terms ?? []
    this.places = new Map(this.terms.map(({ phrase }, at) => [phraseKey(phrase), at]))
  }

  /** Whether any entry has the phrase. */
  has(key: string): boolean {
    return this.places.has(key)
  }

  /** 1 if at most one entry has the phrase, and near 0 if all of a large memory does. */
  rarity(key: string): number {
    const holders = this.terms[this.places.get(key) ?? -1]?.holders ?? 1
    return 1 - Math.log(holders) / Math.log(this.corpusSize + 100)
  }

  /** About 1 if a match has the phrase once, more if it is a topic or in the title, and 0 if it is absent. */
  presence({ terms }: Ranked, key: string): number {
    const term = terms?.[this.places.get(key) ?? -1]
    return term ? term.share / term.weight : 0
  }
}

export interface Wording {
  /** The best candidate has 1, if some candidate covers enough. */
  score: number
  /** How much of the prompt the candidate covers. 1 is enough. */
  cover: number
}

/** The keys of the words that an entry is about: its topics, and in a small memory the names that it spells out. */
function findSubjects({ topics, text }: Entry, isSmall: boolean): Set<string> {
  const names = isSmall ? (text.match(PROPER_NAME) ?? []) : []
  return new Set([...topics, ...names].map((name) => phraseKey(analyseText(name))))
}

export function judgeWording(
  terms: readonly PromptTerm[],
  candidates: readonly { matched: Entry; match: Ranked }[],
  statistics: Statistics,
): Wording[] {
  const { corpusSize } = statistics
  const isSmall = corpusSize < SMALL_MEMORY
  const columns = terms.map(({ phrase, weight: guess }) => {
    const key = phraseKey(phrase)
    const rarity = statistics.rarity(key)
    const presences = candidates.map(({ match }) => statistics.presence(match, key))
    const shared = presences.filter(Boolean).length / Math.max(candidates.length, CANDIDATES)
    return {
      key,
      rarity,
      presences,
      isRare: guess > EVERYDAY_WEIGHT,
      // `worth` goes into the score, and `weight` into the cover.
      worth: rarity * (1 - SHARED * shared) * (phrase.words.length > 1 ? PHRASE : 1),
      weight: (guess * (1 + rarity)) / 2,
    }
  })
  const whole = sum(columns.map(({ weight }) => weight))
  const unknown = sum(columns.map(({ key, weight }) => (statistics.has(key) ? 0 : weight / whole)))
  const doubt = 1 + unknown * Math.min(1, corpusSize / MATURE_MEMORY)
  const needed = NEEDED * doubt * Math.min(whole, Math.sqrt(whole))
  const hasOneSubject = isSmall && columns.filter(({ isRare }) => isRare).length === 1

  const wordings = candidates.map(({ matched }, at): Wording => {
    const found = columns.filter(({ presences }) => presences[at])
    if (found.length === 0) return { score: 0, cover: 0 }
    const subjects = findSubjects(matched, isSmall)
    const covered = found.map(({ key, rarity, presences, isRare, weight }) =>
      subjects.has(key) || (isRare && hasOneSubject)
        ? Math.max(weight, rarity * (isRare ? NAME_WEIGHT : 1))
        : weight * Math.min(1, presences[at] ?? 0),
    )
    // Everyday words alone, as in "how do I run the tests?", find only what is filed under one of them.
    const isAbout = found.some(({ key, isRare }) => isRare || subjects.has(key))
    return {
      score: sum(found.map(({ worth, presences }) => worth * (presences[at] ?? 0))),
      cover: isAbout ? sum(covered) / needed : 0,
    }
  })
  // The best of a poor set must not rank as a good match would, here or beside another KB's.
  const bestCover = Math.min(1, Math.max(...wordings.map(({ cover }) => cover)))
  const scale = bestCover / (Math.max(...wordings.map(({ score }) => score)) || 1)
  return wordings.map(({ score, cover }) => ({ score: score * scale, cover }))
}
