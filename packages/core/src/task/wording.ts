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
/** A prompt of this weight shares words with long entries by chance, so each counts as several of the usual length. */
const LONG_PROMPT = { weight: 5, usualLength: 150 } as const
/** In characters. An entry this short has no room for asides, so it is about each of its words. */
const BRIEF_LENGTH = 400
/** The presence of a word that an entry repeats, or has in its title. */
const STRESSED = 1.15
/** How much of one sentence an entry must stress, if it covers too little of the whole prompt. */
const SENTENCE_SHARE = 0.7
/** A word with capitals that no sentence's start or acronym explains (`SQLite`, `we use Redis`), or one in backticks. */
const PROPER_NAME: RegExp =
  /(?<=[a-z,] )[A-Z][a-z]{2,}\b|\b[A-Z][a-z]*[A-Z]+[a-z]{2}[A-Za-z]*|(?<=`)[\w-]+(?=`)/g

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

/** A term of the prompt, as one entry has it. */
interface Held {
  weight: number
  isRare: boolean
  isChore: boolean
  isPointed: boolean
  sentence: number
  presence: number
  isTopic: boolean
  /** Whether it is a topic, or in a small memory a name that the entry spells out. */
  isSubject: boolean
}

function toKeys(names: readonly string[]): Set<string> {
  return new Set(names.map((name) => phraseKey(analyseText(name))))
}

function isStressed({ isSubject, presence }: Held): boolean {
  return isSubject || presence >= STRESSED
}

/** Whether the entry is about the terms that it has, as opposed to using them in passing. */
function isAbout({ text, commit }: Entry, held: readonly Held[], isSmall: boolean): boolean {
  // Everyday words alone, as in "how do I run the tests?", find only what is filed under one of them.
  if (held.some(({ isTopic }) => isTopic)) return true
  const rare = held.filter(({ isRare }) => isRare)
  if (!commit && text.length <= BRIEF_LENGTH) return rare.length > 0
  const telling = rare.filter((term) => !term.isChore || (term.isPointed && isStressed(term)))
  // Some commit has nearly any one word, as in "good catch".
  if (commit && rare.length < 2) return telling.some(({ isPointed }) => isPointed)
  // A small memory cannot tell a rare word from one that only happens to be in few entries.
  return telling.some((term) => !isSmall || held.length > 1 || term.isPointed || isStressed(term))
}

/** Whether the entry stresses most of one sentence. A long prompt often has its task in one, among others on how to work. */
function coversSentence(
  held: readonly Held[],
  columns: readonly Pick<Held, 'sentence' | 'weight'>[],
): boolean {
  const stressed = held.filter(isStressed)
  return stressed.some(({ sentence }) => {
    const inSentence = (term: Pick<Held, 'sentence'>): boolean => term.sentence === sentence
    const own = stressed.filter(inSentence)
    const whole = sum(columns.filter(inSentence).map(({ weight }) => weight))
    return (
      own.filter(({ isRare, isChore }) => isRare && !isChore).length > 1 &&
      sum(own.map(({ weight }) => weight)) >= Math.max(1, SENTENCE_SHARE * whole)
    )
  })
}

export function judgeWording(
  terms: readonly PromptTerm[],
  candidates: readonly { matched: Entry; match: Ranked }[],
  statistics: Statistics,
): Wording[] {
  const { corpusSize } = statistics
  const isSmall = corpusSize < SMALL_MEMORY
  const columns = terms.map(({ phrase, weight: guess, isChore, isPointed, sentence }) => {
    const key = phraseKey(phrase)
    const rarity = statistics.rarity(key)
    const presences = candidates.map(({ match }) => statistics.presence(match, key))
    const shared = presences.filter(Boolean).length / Math.max(candidates.length, CANDIDATES)
    return {
      key,
      rarity,
      presences,
      isChore,
      isPointed,
      sentence,
      isRare: guess > EVERYDAY_WEIGHT,
      // `worth` goes into the score, and `weight` into the cover.
      worth: rarity * (1 - SHARED * shared) * (phrase.words.length > 1 ? PHRASE : 1),
      weight: (guess * (1 + rarity)) / 2,
    }
  })
  const whole = sum(columns.map(({ weight }) => weight))
  const unknown = sum(columns.map(({ key, weight }) => (statistics.has(key) ? 0 : weight / whole)))
  const meanLength = sum(candidates.map(({ matched }) => matched.text.length)) / candidates.length
  const worthOfEntry = whole > LONG_PROMPT.weight ? Math.max(1, meanLength / LONG_PROMPT.usualLength) : 1
  const doubt = 1 + unknown * Math.min(1, (corpusSize * worthOfEntry) / MATURE_MEMORY)
  const needed = NEEDED * doubt * Math.min(whole, Math.sqrt(whole))
  const hasOneSubject = isSmall && columns.filter(({ isRare }) => isRare).length === 1

  const wordings = candidates.map(({ matched }, at): Wording => {
    const found = columns.filter(({ presences }) => presences[at])
    if (found.length === 0) return { score: 0, cover: 0 }
    const topics = toKeys(matched.topics)
    const names = toKeys((isSmall && matched.text.match(PROPER_NAME)) || [])
    const held = found.map((column) => {
      const isTopic = topics.has(column.key)
      const isSubject = isTopic || (column.isRare && names.has(column.key))
      return { ...column, presence: column.presences[at] ?? 0, isTopic, isSubject }
    })
    const covered = held.map(({ rarity, presence, isRare, isSubject, weight }) =>
      isSubject || (isRare && hasOneSubject)
        ? Math.max(weight, rarity * (isRare ? NAME_WEIGHT : 1))
        : weight * Math.min(1, presence),
    )
    const cover = isAbout(matched, held, isSmall) ? sum(covered) / needed : 0
    return {
      score: sum(held.map(({ worth, presence }) => worth * presence)),
      cover: cover < 1 && coversSentence(held, columns) ? 1 : cover,
    }
  })
  // The best of a poor set must not rank as a good match would, here or beside another KB's.
  const bestCover = Math.min(1, Math.max(...wordings.map(({ cover }) => cover)))
  const scale = bestCover / (Math.max(...wordings.map(({ score }) => score)) || 1)
  return wordings.map(({ score, cover }) => ({ score: score * scale, cover }))
}
