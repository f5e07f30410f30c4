// Ranks entries for a task by one score, from its words, its files, and each entry's standing and age. A separate
// test says which are relevant at all, since a search finds something for nearly every prompt.

import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import { HISTORY_WEIGHT, type Ranked } from '../search/rank.js'
import { compareText } from '../util.js'
import { measureTies, pathPhrase, TIES } from './files.js'
import { type PromptTerm, phraseKey } from './prompt.js'
import { CANDIDATES, judgeWording, Statistics, sum } from './wording.js'

/** The best match by words is worth 1. This is the worth of citing all the files, if no other entry does. */
const FILES = 0.65
/** The worth of being the newest of a full set of candidates. */
const RECENCY = 0.1
const BY_KIND: ReadonlyMap<string, number> = new Map([
  ['constraint', 0.3],
  ['rejected', 0.25],
  ['decision', 0.25],
])
const BY_STATUS: Partial<Record<Entry['status'], number>> = { contested: 0.25, accepted: 0.15 }
const PINNED = 0.1
/** A note that explains itself and cites code is worth more than a bare remark: up to this much, between these lengths. */
const SUBSTANCE = { worth: 0.24, from: 120, to: 2400 } as const
/** Beside a relevant entry, another needs only this much of the cover and of the best score by words. */
const RUNNER_UP = { cover: 0.35, score: 0.5 } as const

interface Task {
  terms: readonly PromptTerm[]
  /** From the project's root. */
  files: readonly string[]
}

/** `entry` is the one to show, and `matched` the one that was found: the same, or one that it replaced. */
interface Candidate {
  entry: Entry
  matched: Entry
  match: Ranked
}

interface Judgement {
  score: number
  isRelevant: boolean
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
  const length = [text, ...evidence.map(({ ref }) => ref), ...scope].join().length
  const substance = (worth * Math.log(Math.min(Math.max(length, from), to) / from)) / Math.log(to / from)
  return (BY_KIND.get(kind) ?? substance) + (BY_STATUS[status] ?? 0) + (pinned ? PINNED : 0)
}

/** Returns a judgement for each candidate, in their order. */
export function judge({ terms, files }: Task, candidates: readonly Candidate[]): Judgement[] {
  const statistics = new Statistics(candidates.find(({ match }) => match.terms)?.match)
  const words = judgeWording(terms, candidates, statistics)
  const ties = candidates.map(({ entry }) => measureTies(entry, files))
  const byFiles = scoreFiles(
    ties,
    files.map((file) => statistics.rarity(phraseKey(pathPhrase(file)))),
  )
  const byAge = candidates.toSorted((a, b) => compareText(a.entry.createdAt, b.entry.createdAt))
  const isTied = ties.map((row) => row.some((tie) => tie >= TIES.NAMES))
  // The prompt is about something in memory if an entry covers it, or if one on its files covers part of it.
  const isAnchored = words.some(({ cover }, at) => cover >= 1 || (isTied[at] && cover >= RUNNER_UP.cover))
  return candidates.map((candidate, at) => {
    const { entry } = candidate
    const { score = 0, cover = 0 } = words[at] ?? {}
    const recency = (RECENCY * byAge.indexOf(candidate)) / Math.max(candidates.length, CANDIDATES)
    const total = score + FILES * (byFiles[at] ?? 0) + scoreStanding(entry) + recency
    const isMatch = isAnchored && cover >= RUNNER_UP.cover && score >= RUNNER_UP.score
    return {
      score: entry.commit ? HISTORY_WEIGHT * total : total,
      isRelevant: (isMatch || isTied[at] === true) && !isExpired(entry),
    }
  })
}
