import { stemmer } from 'stemmer'
import { splitCamelCase } from '../model/topics.js'
import { baseOf } from './irregular.js'

/** A run of letters or digits, in searchable form: lowercase and without accents. */
export interface Analysis {
  /** One word; or one for each character, in scripts that do not put spaces between words. */
  words: string[]
  /** The parts of a camelCase identifier. */
  parts: string[]
}

const ASCII_WORD: RegExp = /^[A-Za-z0-9]+$/
const ASCII_WORD_START: RegExp = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g

// Runs are found by ranges, because each Unicode class costs milliseconds of start-up to compile.
// The exact classes are asked only about a run that is not plain Latin.
/** Thai, Lao, Myanmar, Khmer, Korean, Japanese and Chinese. */
const UNSPACED: string = String.raw`\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\uff66-\uffdc\u{20000}-\u{3ffff}`
/** Latin-1 and general punctuation, and the blocks of symbols. */
const GAPS: string = String.raw`\0-/:-@\[-\x60{-\xb4\xb6-\xbf\xd7\xf7\u2000-\u2bff\u{1f000}-\u{1faff}`
const SYMBOL: string = String.raw`[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\u{1f300}-\u{1f3fa}\u{1f400}-\u{1faff}]`
const LETTER: string = String.raw`[\p{L}\p{N}\p{M}]`
const MARK: string = String.raw`[\p{M}\uff9e\uff9f]`
/** C++, C# and F#, whose punctuation is the name. */
const LANGUAGE: string = String.raw`\b[A-Za-z](?:\+\+|#)(?!\w)`
const ONE_LANGUAGE: RegExp = new RegExp(`^${LANGUAGE}`)
const NUMBERED: RegExp = /^([a-z]{2,})(\d{1,4})$/
const RUN: RegExp = new RegExp(`${LANGUAGE}|[^${GAPS}]+|${SYMBOL}`, 'gu')
const SPACED_RUN: RegExp = new RegExp(`${LANGUAGE}|[^${GAPS}${UNSPACED}]+|${SYMBOL}`, 'gu')
const ONE_SYMBOL: RegExp = new RegExp(`^${SYMBOL}$`, 'u')
const ONE_UNSPACED: RegExp = new RegExp(`^[${UNSPACED}]$`, 'u')
/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and selectors of a glyph's style. */
const ACCENTS: RegExp =
  /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]/gu
/** Letters that Unicode does not decompose, and that people type without the stroke. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
}
const CACHE_SIZE = 20_000
const MOST_MARKS = 30

let exactWord: RegExp | undefined
let heapedMarks: RegExp | undefined

/** The runs of letters or digits in `text`, leaving out scripts that do not put spaces between words. */
export function spacedRuns(text: string): string[] {
  return text.match(SPACED_RUN) ?? []
}

export function isUnspaced(word: string): boolean {
  return word >= '\u0e00' && ONE_UNSPACED.test(word)
}

function remembering<Result>(compute: (word: string) => Result): (word: string) => Result {
  const results = new Map<string, Result>()
  return (word) => {
    let result = results.get(word)
    if (result === undefined) {
      if (results.size >= CACHE_SIZE) results.clear()
      result = compute(word)
      if (word.length < 64) results.set(word, result)
    }
    return result
  }
}

/** Normalising sorts the marks on a letter in quadratic time, and no language has so many. */
function withoutHeapedMarks(run: string): string {
  if (run.length <= MOST_MARKS) return run
  heapedMarks ??= new RegExp(`(${MARK}{${MOST_MARKS}})${MARK}+`, 'gu')
  return run.replace(heapedMarks, '$1')
}

function unicodeWords(run: string): string[] {
  const plain = withoutHeapedMarks(run)
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC')
  if (plain === '') return []
  if (ASCII_WORD.test(plain)) return [plain]
  exactWord ??= new RegExp(`(?=[${UNSPACED}])${LETTER}|(?:(?![${UNSPACED}])${LETTER})+`, 'gu')
  return plain.match(exactWord) ?? []
}

const analyse: (run: string) => Analysis = remembering((run) => {
  const lower = run.toLowerCase()
  const hasInnerCapital = run.slice(1) !== lower.slice(1)
  if (ASCII_WORD.test(run)) {
    const parts = hasInnerCapital ? run.replace(ASCII_WORD_START, ' ').toLowerCase().split(' ') : []
    return { words: [lower], parts: parts.length > 1 ? parts : [] }
  }
  if (ONE_LANGUAGE.test(run))
    return { words: [lower.replace('++', 'plusplus').replace('#', 'sharp')], parts: [] }
  if (ONE_SYMBOL.test(run)) return { words: [run], parts: [] }
  const split = hasInnerCapital ? splitCamelCase(run) : run
  const parts = split === run ? [] : unicodeWords(split).filter((part) => !isUnspaced(part))
  return { words: unicodeWords(run), parts }
})

/** The English (Porter) stem of a searchable word. Other scripts are left as they are. */
export const stem: (word: string) => string = remembering((word) =>
  /^[a-z]{3,40}$/.test(word) ? stemmer(baseOf(word)) : word,
)

/** `oauth2` as `oauth` and `2`. Nothing for a word that does not end in a number. */
export function splitNumber(word: string): string[] {
  return word.charAt(word.length - 1) <= '9' ? (NUMBERED.exec(word)?.slice(1) ?? []) : []
}

/** Each word by which a run can be found, the whole before its parts. */
export const formsOf: (run: string) => { word: string; stem: string }[] = remembering((run) => {
  const { words, parts } = analyse(run)
  return words.concat(parts, words.flatMap(splitNumber)).map((word) => ({ word, stem: stem(word) }))
})

export function analyseText(text: string): Analysis {
  const words: string[] = []
  const parts: string[] = []
  for (const run of text.match(RUN) ?? []) {
    const analysis = analyse(run)
    for (const word of analysis.words) words.push(word)
    for (const part of analysis.parts) parts.push(part)
  }
  return { words, parts }
}

/**
 * The words to index for a text, unstemmed. Parts of identifiers come last, so that they
 * break no phrase.
 */
export function wordsOf(text: string): string[] {
  const words: string[] = []
  const parts: string[] = []
  for (const run of text.match(RUN) ?? []) {
    const analysis = analyse(run)
    for (const part of analysis.parts) parts.push(part)
    for (const word of analysis.words) {
      words.push(word)
      parts.push(...splitNumber(word))
    }
  }
  return parts.length > 0 ? words.concat(parts) : words
}
