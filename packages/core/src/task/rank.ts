// Ranks entries for a task by one score, from its words, its files, and each entry's standing and age. A separate
// test says which are relevant at all, since a search finds something for nearly every prompt.

import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import type { Ranked } from '../search/rank.js'
import { analyseText } from '../search/words.js'
import { compareText } from '../util.js'
import { measureTies, pathPhrase, TIES } from './files.js'
import { EVERYDAY_WEIGHT, NAME_WEIGHT, type PromptTerm, phraseKey } from './prompt.js'

/** The best match by words is worth 1. This is the worth of citing all the files, if no other entry does. */
const FILES = 0.55
/** The worth of being the newest of a full set of candidates. */
const RECENCY = 0.1
const BY_KIND: ReadonlyMap<string, number> = new Map([
  ['constraint', 0.3],
  ['rejected', 0.25],
  ['decision', 0.25],
])
const BY_STATUS: Partial<Record<Entry['status'], number>> = { contested: 0.25, accepted: 0.15 }
const PINNED = 0.1
/** A note that explains itself is worth more than a bare remark: up to this much, between these lengths. */
const SUBSTANCE = { worth: 0.24, from: 120, to: 2400 } as const
/** What the team wrote comes before a commit's message that is as relevant. */
const HISTORY = 0.8

/** A phrase's words count too, so it must not count in full. */
const PHRASE = 0.5
/** The share of its weight that a term loses if every candidate has it, as the name of their common area is. */
const SHARED = 0.4
export const CANDIDATES = 40
/** In a memory with fewer entries than this, a name that a prompt and an entry share is seldom chance. */
const SMALL_MEMORY = 200
/** A word with capitals that no sentence's start or acronym explains: `SQLite`, or `we use Redis`. */
const PROPER_NAME: RegExp = /(?<=[a-z,] )[A-Z][a-z]{2,}\b|\b[A-Z][a-z]*[A-Z]+[a-z]{2}[A-Za-z]*/g

export interface Task {
  terms: readonly PromptTerm[]
  /** From the project's root. */
  files: readonly string[]
}

/** `entry` is the one to show, and `matched` the one that was found: the same, or one that it replaced. */
export interface Candidate {
  entry: Entry
  matched: Entry
  match: Ranked
}

export interface Judgement {
  score: number
  isRelevant: boolean
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0)
}

/** What the search found out about the task's phrases. */
class Statistics {
  readonly corpusSize: number
  private readonly places: ReadonlyMap<string, number>
  private readonly terms: NonNullable<Ranked['terms']>

  /** Every match of one search lists the same terms in the same order. */
  constructor(match: Ranked | undefined) {
    this.corpusSize = match?.corpusSize ?? 0
    this.terms = match?.terms ?? []
    this.places = new Map(this.terms.map(({ phrase }, at) => [phraseKey(phrase), at]))
  }

  /** 1 if at most one entry has the phrase, and near 0 if all of a large memory does. */
  rarity(key: string): number {
    const holders = this.terms[this.places.get(key) ?? -1]?.holders ?? 1
    return 1 - Math.log(holders) / Math.log(this.corpusSize + 100)
  }

  /** About 1 if the entry has the phrase once, more if it is a topic or in the title, and 0 if it is absent. */
  presence({ terms }: Ranked, key: string): number {
    const term = terms?.[this.places.get(key) ?? -1]
    return term ? term.share / term.weight : 0
  }
}

interface Wording {
  /** The candidate's score by words. The best has 1, if it covers enough of the prompt. */
  score: number
  /** How much of the prompt it covers. 1 is enough. */
  cover: number
}

/** The keys of the words that an entry is about: its topics, and in a small memory the names that it spells out. */
function findSubjects({ topics, text }: Entry, isSmall: boolean): Set<string> {
  const names = isSmall ? (text.match(PROPER_NAME) ?? []) : []
  return new Set([...topics, ...names].map((name) => phraseKey(analyseText(name))))
}

function judgeWords(
  terms: readonly PromptTerm[],
  candidates: readonly Candidate[],
  statistics: Statistics,
): Wording[] {
  const isSmall = statistics.corpusSize < SMALL_MEMORY
  const columns = terms.map(({ phrase, weight }) => {
    const key = phraseKey(phrase)
    const presences = candidates.map(({ match }) => statistics.presence(match, key))
    const shared = presences.filter(Boolean).length / Math.max(candidates.length, CANDIDATES)
    const rarity = statistics.rarity(key)
    const worth = rarity * (1 - SHARED * shared) * (phrase.words.length > 1 ? PHRASE : 1)
    return {
      key,
      presences,
      worth,
      isRare: weight > EVERYDAY_WEIGHT,
      weight: weight * (1 - 0.5 * (1 - rarity)),
    }
  })
  const whole = sum(columns.map(({ weight }) => weight))
  const rare = columns.filter(({ isRare }) => isRare).length
  // All of one word, two of four, three of nine: a long prompt says much that no entry would.
  const needed = 0.9 * Math.min(whole, Math.sqrt(whole))

  const wordings = candidates.map(({ matched }, at): Wording => {
    const found = columns.filter(({ presences }) => presences[at])
    const subjects = found.length > 0 ? findSubjects(matched, isSmall) : undefined
    // Everyday words alone, as in "how do I run the tests?", find only what is filed under one of them.
    const isAbout = found.some(({ key, isRare }) => isRare || subjects?.has(key))
    const covered = found.map(({ key, presences, isRare, weight }) => {
      if (subjects?.has(key)) return Math.max(weight, statistics.rarity(key) * (isRare ? NAME_WEIGHT : 1))
      return isSmall && isRare && rare === 1 ? NAME_WEIGHT : weight * Math.min(1, presences[at] ?? 0)
    })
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

/** Scores each row of ties from 0 to 1: by the share of the files that it covers, and by how few entries cite them. */
function scoreFiles(ties: readonly number[][], rarities: readonly number[]): number[] {
  const whole = sum(rarities.filter((_, file) => ties.some((row) => row[file])))
  return ties.map((row) => {
    const weighted = row.map((tie, file) => tie * (rarities[file] ?? 1))
    return whole > 0 ? Math.sqrt((sum(weighted) / whole) * Math.max(...weighted)) : 0
  })
}

function scoreStanding({ kind, status, pinned, text, evidence, scope = [] }: Entry): number {
  const { worth, from, to } = SUBSTANCE
  const length = text.length + 24 * (evidence.length + scope.length)
  const substance = (worth * Math.log(Math.min(Math.max(length, from), to) / from)) / Math.log(to / from)
  return (BY_KIND.get(kind) ?? substance) + (BY_STATUS[status] ?? 0) + (pinned ? PINNED : 0)
}

/** Returns a judgement for each candidate, in their order. */
export function judge({ terms, files }: Task, candidates: readonly Candidate[]): Judgement[] {
  const statistics = new Statistics(candidates.find(({ match }) => match.terms)?.match)
  const words = judgeWords(terms, candidates, statistics)
  const ties = candidates.map(({ entry }) => measureTies(entry, files))
  const byFiles = scoreFiles(
    ties,
    files.map((file) => statistics.rarity(phraseKey(pathPhrase(file)))),
  )
  const byAge = candidates.toSorted((a, b) => compareText(a.entry.createdAt, b.entry.createdAt))
  const isTied = ties.map((row) => row.some((tie) => tie >= TIES.NAMES))
  // Once the task is known to be about something in memory, a close runner-up by words is worth showing too.
  const isAnchored = words.some(({ cover }, at) => cover >= 1 || (isTied[at] && cover >= 0.5))
  return candidates.map((candidate, at) => {
    const { entry } = candidate
    const { score = 0, cover = 0 } = words[at] ?? {}
    const recency = (RECENCY * byAge.indexOf(candidate)) / Math.max(candidates.length, CANDIDATES)
    const total = score + FILES * (byFiles[at] ?? 0) + scoreStanding(entry) + recency
    const isMatch = isAnchored && cover >= 0.5 && score >= 0.6
    return {
      score: entry.commit ? HISTORY * total : total,
      isRelevant: (isMatch || isTied[at] === true) && !isExpired(entry),
    }
  })
}
