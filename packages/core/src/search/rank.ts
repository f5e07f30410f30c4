// The one ranking of every store. An entry is indexed as strings of stems, a query's phrases become substrings to
// look for in them (needles), and `Scorer` turns what it finds into a BM25 score.

import { LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { compareText } from '../util.js'
import {
  combine,
  isAnyOf,
  loneStemOf,
  type Phrase,
  phrasesOf,
  type QueryNode,
  satisfies,
  wantedPhrases,
} from './query.js'
import { STOP_WORDS, stem, wordsOf } from './words.js'

/** A longer first line is a paragraph. */
const TITLE_LENGTH = 200

/** An entry as it is indexed: in each field the stems in order, with a space on either side of each. */
export interface Stems {
  topics: string
  /** The first line, where it heads more text. It is in `text` too. */
  title: string
  text: string
  /** How many words the topics and the text have. */
  length: number
}

/**
 * Returns the text that finds an entry, apart from its topics. It includes the claim, evidence, scope, contests
 * and conflicting wordings.
 */
export function searchTextOf(entry: Entry): string {
  const { topics, text, claim, evidence, scope = [], contests, conflict, id } = entry
  // Only another program can have written a longer text, and indexing it all could exhaust memory.
  const pieces = [text.slice(0, LIMITS.textBytes)]
  if (claim) pieces.push(claim.subject, claim.predicate, claim.object)
  for (const { ref } of evidence) pieces.push(ref)
  pieces.push(...scope)
  for (const { on, reason } of contests) if (on === id) pieces.push(reason)
  for (const { type, content } of conflict?.entry === id ? conflict.sides : []) {
    if (type === 'supersede') continue
    const said = [content.text, ...content.topics]
    if (content.claim) said.push(content.claim.subject, content.claim.predicate, content.claim.object)
    pieces.push(...said.filter((piece) => !pieces.includes(piece) && !topics.includes(piece)))
  }
  return pieces.join('\n')
}

function findTitle(text: string): string {
  const start = text.slice(0, TITLE_LENGTH).trimStart()
  const end = start.indexOf('\n')
  return end > 0 && text.trim().includes('\n') ? start.slice(0, end) : ''
}

function countSpaces(stems: string): number {
  let count = 0
  for (let at = stems.indexOf(' '); at >= 0; at = stems.indexOf(' ', at + 1)) count++
  return count
}

/** `stemsIn` gives the `stem` of each of a text's `wordsOf`, with a space after each. */
export function stemsOf(entry: Entry, stemsIn: (text: string) => string): Stems {
  const topics = stemsIn(entry.topics.join(' '))
  const title = findTitle(entry.text)
  const text = stemsIn(searchTextOf(entry))
  return {
    topics: ` ${topics}`,
    title: title && ` ${stemsIn(title)}`,
    text: ` ${text}`,
    length: countSpaces(topics) + countSpaces(text),
  }
}

export interface AnalysedEntry extends Stems {
  /** The words that differ from their stems, from which a `Corpus` answers `stemsAfter`. */
  inflected: string[]
}

/** All that a store must keep of an entry to rank it. */
export function analyseEntry(entry: Entry): AnalysedEntry {
  const inflected: string[] = []
  const stems = stemsOf(entry, (text) => {
    const stemmed = wordsOf(text).map((word) => {
      const each = stem(word)
      if (each !== word) inflected.push(word)
      return each
    })
    return stemmed.length > 0 ? `${stemmed.join(' ')} ` : ''
  })
  return { ...stems, inflected }
}

/**
 * Returns the substrings by which a field of `Stems` matches the phrase. A stem can be shorter than a typed
 * prefix, so `stemsAfter` gives the stems of the words that start with the prefix.
 */
function toNeedles({ words, prefix }: Phrase, stemsAfter: (start: string) => readonly string[]): string[] {
  if (!prefix) return [` ${words.map(stem).join(' ')} `]
  const leading = ['', ...words.slice(0, -1).map(stem), ''].join(' ')
  const start = words.at(-1) ?? ''
  const others = stemsAfter(start).filter((each) => !each.startsWith(start))
  return [leading + start, ...others.map((last) => `${leading}${last} `)]
}

/** Like `indexOf`, but faster: a needle starts with a space, and `indexOf` would stop at every space. */
function findNeedle(field: string, needle: string, from: number = 0): number {
  const rest = needle.slice(1)
  let at = field.indexOf(rest, from + 1)
  while (at >= 0 && field[at - 1] !== ' ') at = field.indexOf(rest, at + 1)
  return at < 0 ? at : at - 1
}

function hasAny(needles: readonly string[], { topics, text }: Stems): boolean {
  return needles.some((each) => findNeedle(text, each) >= 0 || findNeedle(topics, each) >= 0)
}

/** The offset of each occurrence, in order. */
function findPositions(needles: readonly string[], field: string): number[] {
  const positions: number[] = []
  for (const needle of needles)
    for (let at = findNeedle(field, needle); at >= 0; at = findNeedle(field, needle, at + 1))
      positions.push(at)
  return needles.length > 1 ? positions.sort((a, b) => a - b) : positions
}

function countMeaningful(field: string): number {
  return new Set(field.split(' ').filter((word) => word !== '' && !STOP_WORDS.has(word))).size
}

/** Whether a position in one list is at most `reach` words from a position in the other. */
function areNear(field: string, first: readonly number[], second: readonly number[], reach: number): boolean {
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    const a = first[i] ?? 0
    const b = second[j] ?? 0
    let at = Math.min(a, b)
    for (let step = 0; step < reach && at >= 0; step++) {
      at = field.indexOf(' ', at + 1)
      if (at === Math.max(a, b)) return true
    }
    if (a < b) i++
    else j++
  }
  return false
}

/** BM25's k1 and b. An entry is long because it says more, not because it repeats itself, so b is low. */
const SATURATION = 1.2
const LENGTH_BIAS = 0.25
/** How many words of the text one word of a topic is worth. */
const TOPIC_WEIGHT = 3
/** The share of its weight that a term earns again in the title. It grows to 1 as the query covers the title. */
const TITLE_BONUS = 0.25
/** How much of a title a query is taken to cover, where that is not known. */
const USUAL_COVER = 1 / 3
/** Neighbours in the query that are within `NEAR` words in the text earn this share of the lighter one's weight. */
const NEAR_BONUS = 0.25
const NEAR = 3

/** The share of its score that a commit's message keeps, so that what the team wrote comes first on equal relevance. */
export const HISTORY_WEIGHT = 0.8

/** What a store knows of all its entries. */
export interface Corpus {
  entries: number
  /** The sum of their lengths. */
  words: number
  /** How many of them have the phrase. */
  holders(phrase: Phrase): number
  /** The distinct stems of the words that start with `start`. Stems that start with it too may be left out. */
  stemsAfter(start: string): readonly string[]
}

/** A phrase that the query wants and some entry has. */
export interface Term {
  phrase: Phrase
  holders: number
  /** Above 0. The rarer, the higher. */
  weight: number
}

/** How often an entry has a term in each field, and the entry's length. */
export type Counts = Record<keyof Stems, number>

/** A term together with its other forms. */
interface SoughtTerm extends Term {
  forms: Term[]
  needles: string[]
}

function saturated(count: number, damping: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * damping)
}

/** Phrases with the same stems are one term, which counts for more the more often it is asked for. */
function weighTerms(query: QueryNode, corpus: Corpus): SoughtTerm[] {
  const asked = new Map<string, { forms: Map<string, Phrase>; repeats: number }>()
  const findNeedles = (phrase: Phrase): string[] => toNeedles(phrase, (start) => corpus.stemsAfter(start))
  for (const phrase of wantedPhrases(query)) {
    const own = findNeedles(phrase).join()
    const name = phrase.formOf ? ` ${stem(phrase.formOf)} ` : own
    const term = asked.get(name) ?? { forms: new Map(), repeats: 0 }
    if (!phrase.formOf || term.repeats === 0) term.repeats += phrase.repeats ?? 1
    if (!term.forms.has(own)) term.forms.set(own, phrase)
    asked.set(name, term)
  }
  return [...asked.values()].flatMap(({ forms, repeats }) => {
    const counted = Array.from(forms.values(), (phrase) => ({ phrase, holders: corpus.holders(phrase) }))
    const held = counted.filter(({ holders }) => holders > 0)
    const sum = held.reduce((all, { holders }) => all + holders, 0)
    const holders = Math.min(sum, corpus.entries)
    const rarity = Math.log(1 + (corpus.entries - holders + 0.5) / (holders + 0.5))
    const weight = rarity * saturated(repeats, 1)
    const terms = held.map((form) => ({ ...form, weight }))
    const [first] = terms
    return first
      ? { ...first, holders, forms: terms, needles: held.flatMap(({ phrase }) => findNeedles(phrase)) }
      : []
  })
}

/** BM25, with bonuses for a topic, a title, and words that stand together. */
export class Scorer {
  /** In the order of the query. */
  readonly terms: readonly Term[]
  private readonly sought: readonly SoughtTerm[]
  private readonly averageLength: number
  private readonly query: QueryNode
  private readonly corpus: Corpus

  constructor(query: QueryNode, corpus: Corpus) {
    this.query = query
    this.corpus = corpus
    this.sought = weighTerms(query, corpus)
    this.terms = this.sought.flatMap(({ forms }) => forms)
    this.averageLength = corpus.words / corpus.entries
  }

  /** What one term adds to a score. An index can sum these to pick the entries that are worth scoring. */
  share({ weight }: Term, { topics, title, text, length }: Counts, cover: number = USUAL_COVER): number {
    const damping = 1 - LENGTH_BIAS + (LENGTH_BIAS * length) / this.averageLength
    const bonus = title > 0 ? TITLE_BONUS + (1 - TITLE_BONUS) * cover : 0
    return weight * (saturated(TOPIC_WEIGHT * topics + text, damping) + bonus)
  }

  /** Whether the entry meets the query, operators and all. For an index that may pick too many. */
  matches(stems: Stems): boolean {
    if (isAnyOf(this.query)) return this.sought.some(({ needles }) => hasAny(needles, stems))
    const stemsAfter = (start: string): readonly string[] => this.corpus.stemsAfter(start)
    return satisfies(this.query, (phrase) => hasAny(toNeedles(phrase, stemsAfter), stems))
  }

  /** Returns 0 for an entry that has none of the terms. It does not check that the entry `matches`. */
  score(stems: Stems): number {
    return this.findShares(stems).reduce((sum, share) => sum + share, 0)
  }

  /** Says what each term adds to an entry's score. A word and its other forms are one term here. */
  explain(stems: Stems): TermShare[] {
    const shares = this.findShares(stems)
    return this.sought.map(({ phrase, holders, weight }, at) => ({
      phrase,
      holders,
      weight,
      share: shares[at] ?? 0,
    }))
  }

  private findShares({ topics, title, text, length }: Stems): number[] {
    let before: { weight: number; positions: number[] } | undefined
    const titled = this.sought.filter(({ needles }) => needles.some((each) => findNeedle(title, each) >= 0))
    const covered = titled.filter(({ phrase }) => phrase.words.length === 1).length
    const cover = covered && Math.min(1, covered / countMeaningful(title))
    return this.sought.map((term) => {
      const { needles, weight, phrase } = term
      const positions = findPositions(needles, text)
      const inTopics = findPositions(needles, topics).length
      let share = 0
      if (positions.length + inTopics > 0) {
        const inTitle = Number(titled.includes(term))
        share = this.share(term, { topics: inTopics, title: inTitle, text: positions.length, length }, cover)
      }
      if (phrase.words.length > 1) return share
      if (before && areNear(text, before.positions, positions, NEAR))
        share += NEAR_BONUS * Math.min(before.weight, weight)
      before = { weight, positions }
      return share
    })
  }
}

/** A term of a query, as one match has it. */
export interface TermShare extends Term {
  /** What it adds to the match's score. 0 if the entry lacks it. */
  share: number
}

/** A match: the higher the score, the better. */
export interface Ranked {
  key: string
  score: number
  /** From `Scorer.explain`: each term that some entry has, in the same order for every match. */
  terms?: readonly TermShare[]
  /** Comes with `terms`: how many entries their holders were counted among. */
  corpusSize?: number
}

/** In a tie the older entry comes first, so that nobody wins by writing last. */
export function bestFirst(a: Ranked & { createdAt: string }, b: Ranked & { createdAt: string }): number {
  return b.score - a.score || compareText(a.createdAt, b.createdAt) || compareText(a.key, b.key)
}

interface Document extends AnalysedEntry {
  key: string
  createdAt: string
}

const documents: WeakMap<Entry, Document> = new WeakMap()

function toDocument(entry: Entry): Document {
  let document = documents.get(entry)
  if (!document) {
    document = { ...analyseEntry(entry), key: entry.key, createdAt: entry.createdAt }
    documents.set(entry, document)
  }
  return document
}

/** With more phrases, listing every entry's stems costs less than looking for each phrase in each entry. */
const MANY_PHRASES = 100

function listStems(all: readonly Stems[]): Set<string> {
  const stems = new Set<string>()
  for (const { topics, text } of all) for (const each of (topics + text).split(' ')) stems.add(each)
  return stems
}

/**
 * Returns the entries that match, best first. It reads every entry, so it suits a small store. An entry's words
 * are cached, so pass a changed entry as a new object.
 */
export function rankEntries(entries: readonly Entry[], query: QueryNode): Ranked[] {
  const all = entries.map(toDocument)
  const stemsAfter = (start: string): string[] => [
    ...new Set(all.flatMap(({ inflected }) => inflected.filter((word) => word.startsWith(start)).map(stem))),
  ]
  // The spellings of a typo are hundreds of words, nearly all unknown.
  const vocabulary = phrasesOf(query).length > MANY_PHRASES ? listStems(all) : undefined
  const known = new Map<Phrase, Set<Document>>()
  function findHolders(phrase: Phrase): Set<Document> {
    let holders = known.get(phrase)
    if (!holders) {
      const needles = toNeedles(phrase, stemsAfter)
      const lone = vocabulary && loneStemOf(phrase)
      const mayBeHeld = !lone || vocabulary.has(lone)
      holders = new Set(mayBeHeld ? all.filter((document) => hasAny(needles, document)) : [])
      known.set(phrase, holders)
    }
    return holders
  }
  const scorer = new Scorer(query, {
    entries: all.length,
    words: all.reduce((sum, { length }) => sum + length, 0),
    holders: (phrase) => findHolders(phrase).size,
    stemsAfter,
  })
  const held = isAnyOf(query)
    ? combine(
        'or',
        scorer.terms.map(({ phrase }) => phrase),
      )
    : query
  return all
    .filter((document) => held && satisfies(held, (phrase) => findHolders(phrase).has(document)))
    .map((document) => ({
      key: document.key,
      createdAt: document.createdAt,
      score: scorer.score(document),
      document,
    }))
    .sort(bestFirst)
    .map(({ key, score, document }) => ({
      key,
      score,
      corpusSize: all.length,
      // Most callers keep only the first few matches.
      get terms() {
        return scorer.explain(document)
      },
    }))
}
