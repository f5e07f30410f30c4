// Splits text into searchable words, and stems them. Entries and queries go through the same code.

import { stemmer } from 'stemmer'
import { splitCamelCase } from '../model/content.js'

/** English words that say nothing about a subject. They are indexed, for phrases, but not asked for. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are as at be because been being but by can could d did do does doing for from
  had has have having he her here hers him his how i if in into is it its ll m me my not of on or our ours
  re s shall she should so some such t than that the their theirs them then there these they this those to
  us ve was we were what when where whether which who whom whose why will with would you your yours`.split(
    /\s+/,
  ),
)

/** Each word is followed by its forms. Forms that usually mean something else (`bit`, `left`, `won`) are left out. */
const IRREGULAR_FORMS: string = `arise arose arisen,become became,begin began begun,bend bent,blow blew blown,break broke broken,
bring brought,build built,buy bought,catch caught,choose chose chosen,come came,deal dealt,dig dug,draw drew drawn,
drink drank drunk,drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,
fly flew flown,forbid forbade forbidden,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,
go goes went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,lead led,
learn learnt,lend lent,lose lost,make made,mean meant,meet met,override overrode overridden,
overwrite overwrote overwritten,pay paid,rebuild rebuilt,rerun reran,rewrite rewrote rewritten,ride rode ridden,
run ran,say said,see saw seen,seek sought,sell sold,send sent,shake shook shaken,show shown,shrink shrank shrunk,
sing sang sung,sit sat,sleep slept,speak spoke spoken,speed sped,spend spent,spin spun,stand stood,steal stole stolen,
stick stuck,swim swam swum,take took taken,teach taught,tear tore torn,tell told,think thought,throw threw thrown,
understand understood,undo undid undone,wake woke woken,wear wore worn,withdraw withdrew withdrawn,write wrote written,
analysis analyses,child children,criterion criteria,foot feet,index indices,man men,matrix matrices,mouse mice,
person people,tooth teeth,vertex vertices,woman women`

let bases: Map<string, string> | undefined

/** Returns `write` for `wrote`, which a stemmer cannot find by suffix. Any other word is returned as it is. */
function baseForm(word: string): string {
  if (!bases) {
    bases = new Map()
    for (const family of IRREGULAR_FORMS.split(/,\n?/)) {
      const forms = family.split(' ')
      for (const form of forms) bases.set(form, forms[0] ?? form)
    }
  }
  return bases.get(word) ?? word
}

/** A run of letters or digits, in searchable form: lowercase and without accents. */
interface Analysis {
  /** One word; or one for each character, in scripts that do not put spaces between words. */
  words: string[]
  /** The parts of a camelCase identifier. */
  parts: string[]
}

const ASCII_WORD: RegExp = /^[A-Za-z0-9]+$/
const PLAIN_WORD: RegExp = /^[A-Za-z][a-z]*$/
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
/** The rest of a version, such as the `.1.8` of `v3.1.8`. */
const DOTTED: string = String.raw`(?:(?<=\d)(?:\.\d+)+)?`
const VERSION: RegExp = /(?<!\d)\d+(?:\.\d+)+$/
/** Stands for a version's dots, since a word holds no punctuation. */
const DOT = 'dot'
const RUN: RegExp = new RegExp(`${LANGUAGE}|[^${GAPS}]+${DOTTED}|${SYMBOL}`, 'gu')
const SPACED_RUN: RegExp = new RegExp(`${LANGUAGE}|[^${GAPS}${UNSPACED}]+${DOTTED}|${SYMBOL}`, 'gu')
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
const MAX_MARKS = 30

let exactWord: RegExp | undefined
let excessMarks: RegExp | undefined

/** The runs of letters or digits in `text`, leaving out scripts that do not put spaces between words. */
export function spacedRuns(text: string): string[] {
  return text.match(SPACED_RUN) ?? []
}

export function isUnspaced(word: string): boolean {
  return word >= '\u0e00' && ONE_UNSPACED.test(word)
}

export function memoize<Result>(compute: (word: string) => Result): (word: string) => Result {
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

/** Unicode normalisation takes quadratic time in the marks on one letter, and no language needs this many. */
function limitMarks(run: string): string {
  if (run.length <= MAX_MARKS) return run
  excessMarks ??= new RegExp(`(${MARK}{${MAX_MARKS}})${MARK}+`, 'gu')
  return run.replace(excessMarks, '$1')
}

function unicodeWords(run: string): string[] {
  const plain = limitMarks(run)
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

/** A version is one word, so that `3.1.8` is not `3.8.1`. It has no `v`, and a name before it is a word too. */
function analyseVersion(name: string, version: string): Analysis {
  const { words, parts } = analyse(/^v$/i.test(name) ? '' : name)
  // `python3` finds `python3.11`.
  const numbered = words.length === 1 ? analyse(name + version.slice(0, version.indexOf('.'))).words : []
  return {
    words: [...words, version.replaceAll('.', DOT)],
    parts: parts.concat(numbered.length === 1 ? numbered : []),
  }
}

const analyse: (run: string) => Analysis = memoize((run) => {
  const version = run.includes('.') && VERSION.exec(run)
  if (version) return analyseVersion(run.slice(0, version.index), version[0])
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
export const stem: (word: string) => string = memoize((word) =>
  /^[a-z]{3,40}$/.test(word) ? stemmer(baseForm(word)) : word,
)

/**
 * A quick test that spares most words of a text from being stemmed: false if the run cannot have one of the stems.
 * The stemmer only shortens a word, and changes at most the last two letters of what it leaves.
 */
export function mayHaveStem(stems: Iterable<string>): (run: string) => boolean {
  const starts = Array.from(stems, (each) => each.slice(0, Math.max(1, each.length - 2)))
  return (run) => {
    if (!PLAIN_WORD.test(run)) return true
    const word = baseForm(run.toLowerCase())
    return starts.some((start) => word.startsWith(start))
  }
}

/** Splits `oauth2` into `oauth` and `2`. Returns an empty list if the word does not end in a number. */
export function splitNumber(word: string): string[] {
  return word.charAt(word.length - 1) <= '9' ? (NUMBERED.exec(word)?.slice(1) ?? []) : []
}

/** Returns the numbers of a version, and an empty list for any other word. */
function splitVersion(word: string): string[] {
  return word.charAt(0) <= '9' && word.includes(DOT) ? word.split(DOT) : []
}

/** Returns the word for `3.1` if given that for `3.1.8`. The list is empty for a shorter version or any other word. */
export function findSeries(word: string): string[] {
  const numbers = splitVersion(word)
  return numbers.length > 2 ? [numbers.slice(0, 2).join(DOT)] : []
}

/** The lesser words that find a word. An earlier release that shares an index asks for a version by its numbers. */
function splitNumbers(word: string): string[] {
  return word.charAt(word.length - 1) <= '9'
    ? splitNumber(word).concat(findSeries(word), splitVersion(word))
    : []
}

/** Returns each word by which a run can be found: the whole first, then its parts. */
export const wordForms: (run: string) => { word: string; stem: string }[] = memoize((run) => {
  const { words, parts } = analyse(run)
  return words.concat(parts, words.flatMap(splitNumbers)).map((word) => ({ word, stem: stem(word) }))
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
      for (const part of splitNumbers(word)) parts.push(part)
    }
  }
  return parts.length > 0 ? words.concat(parts) : words
}
