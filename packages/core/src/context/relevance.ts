// Decides which entries are relevant to a prompt. Most prompts have none, though a search finds something for all.

import type { Entry } from '../model/entry.js'
import { searchTextOf } from '../search/rank.js'
import { analyseText, isUnspaced, STOP_WORDS, stem } from '../search/words.js'
import { MATCHING, type Offer, type Source } from './candidates.js'

/** Words of conversation and grammar. A prompt is full of them, and none names a subject. */
const CHATTER: string = `
  above actually after again against ago ahead all almost along already alright also although always another
  anymore anyone anything anyway anyways aren around awesome away back bad before below best better between bit
  both bye cannot cheers continue cool couldn currently didn doesn don done down during each either else enough
  even ever every everything exactly few fine get getting give go goes going gone good got great haven hello help
  here hey hi hmm however idea instead isn just keep kind know later least less let lgtm like little look lot many
  may maybe mean might mind more most much must need never next nice no none nope nor nothing now off often oh ok
  okay once one only onto other otherwise out over own perfect perhaps please pls pretty probably proceed quite
  rather really right said same say see seem shouldn since someone something sometimes soon sorry sound still stuff
  sure take tell thank thanks thing think though through thx today together too try under unless until up upon very
  via want wasn way well whatever while within without won wouldn wrong yeah yep yes yet`

/** Words that most programming tasks and most entries have. They count for little. */
const EVERYDAY: string = `
  add allow answer app apply ask bug build call case change check clean code come command comment commit create current
  data default delete detail different edit end error example explain fail feature file find finish first fix folder
  follow full function happen handle implement improve include issue item last leave line list long make message
  method minute missing move name new next note number old open option page part pass place plan point possible problem
  project pull push put question read reason remove rename replace repo request result return review run second set short show
  simple small start step stop summarise summarize support system task test text three time two type update use user value version
  wait word work write`

/** Chinese particles, pronouns and courtesies, and Japanese hiragana, which spell grammar. */
const PARTICLE: RegExp = /[的了吗呢吧啊是请好谢继续什么怎这那我你他们\u3040-\u309f]/

/** People say what they want before or after what they paste, so the middle of a long prompt is skipped. */
const READ_AT_EACH_END = 1500
const MAX_TERMS = 48
const EVERYDAY_WEIGHT = 0.3
const NAME_WEIGHT = 2
/** A name from code, such as `parseQuery` or `sqlite3`, means one thing only. */
const NAME: RegExp = /\b(?:[a-z]{2,}[A-Z]|[A-Za-z]{3,}\d)[A-Za-z\d]*/g

/** A word with capitals that no sentence's start or acronym explains: `SQLite`, or `we use Redis`. */
const PROPER_NAME: RegExp = /(?<=[a-z,] )[A-Z][a-z]{2,}\b|\b[A-Z][a-z]*[A-Z]+[a-z]{2}[A-Za-z]*/g

/** A word of a query that says something about its subject. */
export interface Term {
  /** As it is searched for. */
  word: string
  /** As it is compared: a stem, or two characters of a script without spaces. */
  token: string
  /** 1 for a word that is likely to be rare. */
  weight: number
}

let common: { chatter: Set<string>; everyday: Set<string> } | undefined

/** The words in order, then the parts of identifiers. Where there are no spaces, each pair of characters is a word. */
function splitWords(text: string): string[] {
  const { words, parts } = analyseText(text)
  return words
    .map((word, at) => (isUnspaced(word) && isUnspaced(words[at + 1] ?? '') ? word + words[at + 1] : word))
    .concat(parts)
}

export function tokenize(text: string): string[] {
  return splitWords(text).map(stem)
}

/** The tokens that a text capitalises as names. Entries do this, while prompts often do not. */
function findNames(text: string): string[] {
  return (text.match(PROPER_NAME) ?? []).map((name) => stem(name.toLowerCase()))
}

/** Guesses a word's rarity from its form. Stores do not report it, and a small memory could not tell. */
function guessWeight(word: string): number {
  common ??= { chatter: new Set(CHATTER.split(/\s+/)), everyday: new Set(EVERYDAY.split(/\s+/)) }
  if (isUnspaced(word.charAt(0))) return word.length < 2 || PARTICLE.test(word) ? 0 : 0.6
  const { chatter, everyday } = common
  if (word.length < 2 || STOP_WORDS.has(word) || chatter.has(word) || chatter.has(word.replace(/s$/, '')))
    return 0
  const base = word.replace(/(?:e?s|e?d|ing)$/, '')
  const forms = [word, base, `${base}e`, base.replace(/(.)\1$/, '$1')]
  if (forms.some((form) => everyday.has(form) || chatter.has(form)) || /^\d\d$/.test(word))
    return EVERYDAY_WEIGHT
  return Math.min(1, 0.4 + word.length / 10)
}

/** The query's words that say something about its subject, each once and in order. */
function extractTerms(query: string): Term[] {
  const ends =
    query.length > 2 * READ_AT_EACH_END
      ? `${query.slice(0, READ_AT_EACH_END)} ${query.slice(-READ_AT_EACH_END)}`
      : query
  const names = new Set(ends.match(NAME)?.map((name) => name.toLowerCase()))
  const all = [...new Set(splitWords(ends))].map((word) => ({
    word,
    token: stem(word),
    weight: names.has(word) ? NAME_WEIGHT : guessWeight(word),
  }))
  const terms = [
    ...new Map(all.filter(({ weight }) => weight > 0).map((term) => [term.token, term])).values(),
  ]
  return terms.length > MAX_TERMS ? [...terms.slice(0, MAX_TERMS / 2), ...terms.slice(-MAX_TERMS / 2)] : terms
}

const HITS_READ = 10
/** Each word adds to a search's time, and the rarest ones find the same entries. */
const WORDS_SOUGHT = 16
/** In words. A long text has many of a query's words by chance, but far apart. */
const PASSAGE = 60
const TOPIC_FACTOR = 1.5
/** The share of its weight that a word loses by being in every hit, as the project's own name is. */
const COMMON_DISCOUNT = 0.3
/** A hit that covers less than this share of what the best one does is only near the subject. */
const SHARE_OF_BEST = 0.6
/** With more hits than this, one shared word may well be chance, however it is spelt. */
const FEW_HITS = 5

/** Which of the query's terms an entry has, and where. */
interface Overlap {
  inTopics: Set<string>
  inText: { token: string; at: number }[]
  /** Those that are the whole of one of its topics. */
  topics: string[]
  /** Those that it spells as names. */
  names: string[]
  all: Set<string>
}

function measureOverlap(entry: Entry, asked: ReadonlySet<string>): Overlap {
  const inText: Overlap['inText'] = []
  tokenize(searchTextOf(entry)).forEach((token, at) => {
    if (asked.has(token)) inText.push({ token, at })
  })
  const isAsked = (token: string): boolean => asked.has(token)
  const ofTopics = entry.topics.map(tokenize)
  const inTopics = new Set(ofTopics.flat().filter(isAsked))
  return {
    inTopics,
    inText,
    topics: ofTopics
      .filter(({ length }) => length === 1)
      .flat()
      .filter(isAsked),
    names: findNames(entry.text).filter(isAsked),
    all: new Set([...inTopics, ...inText.map(({ token }) => token)]),
  }
}

function discountCommonTerms(overlaps: readonly Overlap[], terms: readonly Term[]): Map<string, number> {
  return new Map(
    terms.map(({ token, weight }) => {
      const others = Math.max(0, overlaps.filter(({ all }) => all.has(token)).length - 1)
      return [token, weight * (1 - (COMMON_DISCOUNT * others) / (HITS_READ - 1))]
    }),
  )
}

/** A word that an entry has as a topic or spells as a name is its subject, so one such word is enough. */
function subjectWeight({ token, weight }: Term, { topics, names }: Overlap, isAlone: boolean): number {
  const isRare = weight > EVERYDAY_WEIGHT
  if (topics.includes(token)) return (isRare ? NAME_WEIGHT : 1) / TOPIC_FACTOR
  return isRare && (isAlone || names.includes(token)) ? NAME_WEIGHT : 0
}

/** The total weight of the terms that an entry has in its topics or in its best passage. */
function measureCover({ inTopics, inText }: Overlap, weights: ReadonlyMap<string, number>): number {
  const lastSeen = new Map<string, number>()
  let best = 0
  for (const { token, at } of inText) {
    if (inTopics.has(token)) continue
    lastSeen.set(token, at)
    let sum = 0
    for (const [each, place] of lastSeen) if (at - place < PASSAGE) sum += weights.get(each) ?? 0
    best = Math.max(best, sum)
  }
  return [...inTopics].reduce((sum, token) => sum + TOPIC_FACTOR * (weights.get(token) ?? 0), best)
}

/** A search matches nearly every prompt, so this keeps only the hits that cover enough of its rarer words. */
export async function findByQuery(store: Source, query: string): Promise<Offer> {
  const terms = extractTerms(query)
  const rare = terms.filter(({ weight }) => weight > EVERYDAY_WEIGHT)
  const sought = (rare.length > 0 ? rare : terms)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, WORDS_SOUGHT)
    .map(({ word }) => word)
  if (sought.length === 0) return { candidates: [], more: false }
  const { hits } = await store.search({ query: sought.join(' '), limit: HITS_READ, wordsOnly: true })

  const asked = new Set(terms.map(({ token }) => token))
  const overlaps = hits.map(({ entry }) => measureOverlap(entry, asked))
  const weights = discountCommonTerms(overlaps, terms)
  const covers = overlaps.map((overlap) => {
    // Everyday words alone, as in "how do I run the tests?", find only what is filed under one of them.
    if (rare.length === 0 && overlap.topics.length === 0) return 0
    const own = new Map(weights)
    for (const term of hits.length <= FEW_HITS ? terms : [])
      own.set(term.token, Math.max(own.get(term.token) ?? 0, subjectWeight(term, overlap, rare.length === 1)))
    return measureCover(overlap, own)
  })
  const whole = [...weights.values()].reduce((sum, weight) => sum + weight, 0)
  // All of one word, two of four, three of nine: a long prompt says much that no entry would.
  const needed = Math.max(0.95 * Math.min(whole, Math.sqrt(whole)), SHARE_OF_BEST * Math.max(...covers))
  const candidates = hits.flatMap(({ entry, snippet }, at) =>
    (covers[at] ?? 0) >= needed ? [{ entry, snippet, tier: MATCHING, score: -at }] : [],
  )
  return { candidates, more: candidates.length === HITS_READ }
}
