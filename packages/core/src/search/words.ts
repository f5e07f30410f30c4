import { stemmer } from 'stemmer'
import { splitCamelCase } from '../model/topics.js'

/** A run of letters or digits, in searchable form: lowercase and without accents. */
export interface Analysis {
  /** One word; or one for each character, in scripts that do not put spaces between words. */
  words: string[]
  /** The parts of a camelCase identifier. */
  parts: string[]
}

const ASCII_ONLY: RegExp = /^[ -~\s]*$/
const ASCII_RUN: RegExp = /[A-Za-z0-9]+/g
const ASCII_WORD_START: RegExp = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g
const UNSPACED: string = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{sc=${script}}`)
  .concat('ー')
  .join('')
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
const CACHE_SIZE = 100_000

let patterns: Record<'run' | 'word' | 'spacedRun' | 'unspaced' | 'heapedMarks', RegExp> | undefined

// Built on first use: Unicode classes cost milliseconds of start-up, and most text is ASCII.
function unicode(): NonNullable<typeof patterns> {
  patterns ??= {
    run: /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|\p{Extended_Pictographic}/gu,
    word: new RegExp(
      String.raw`[${UNSPACED}]|\p{Extended_Pictographic}|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
      'gu',
    ),
    spacedRun: new RegExp(
      String.raw`\p{Extended_Pictographic}|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
      'gu',
    ),
    unspaced: new RegExp(`^[${UNSPACED}]$`, 'u'),
    heapedMarks: /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu,
  }
  return patterns
}

function isPlain(text: string): boolean {
  return ASCII_ONLY.test(text.replace(/[\u2010-\u2027\u2190-\u2193]/g, ' '))
}

/** The runs of letters or digits in `text`, leaving out scripts that do not put spaces between words. */
export function spacedRuns(text: string): Iterable<RegExpExecArray> {
  return text.matchAll(isPlain(text) ? ASCII_RUN : unicode().spacedRun)
}

export function isUnspaced(word: string): boolean {
  return word >= '\u0e00' && unicode().unspaced.test(word)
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

function unicodeWords(run: string): string[] {
  const plain = run
    // Normalising sorts the marks on a letter in quadratic time, and no language has this many.
    .replace(unicode().heapedMarks, '$1')
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize('NFC')
  return plain.match(unicode().word) ?? []
}

export const analyse: (run: string) => Analysis = remembering((run) => {
  if (ASCII_ONLY.test(run)) {
    const parts = run.replace(ASCII_WORD_START, ' ').toLowerCase().split(' ')
    return { words: [run.toLowerCase()], parts: parts.length > 1 ? parts : [] }
  }
  const split = splitCamelCase(run)
  const parts = split === run ? [] : unicodeWords(split).filter((part) => !isUnspaced(part))
  return { words: unicodeWords(run), parts }
})

/** The English (Porter) stem of a searchable word. Other scripts are left as they are. */
export const stem: (word: string) => string = remembering((word) =>
  /^[a-z]{3,40}$/.test(word) ? stemmer(word) : word,
)

export function analyseText(text: string): Analysis {
  const words: string[] = []
  const parts: string[] = []
  for (const run of text.match(isPlain(text) ? ASCII_RUN : unicode().run) ?? []) {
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
  const { words, parts } = analyseText(text)
  return parts.length > 0 ? words.concat(parts) : words
}
