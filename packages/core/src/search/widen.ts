// Finds what a word that no entry has may stand for: the beginning of a longer word, or a word with a typo. It asks
// the store for every spelling one edit away, so a store needs no list of its words.

import type { Entry } from '../model/entry.js'
import type { Phrase, QueryNode } from './query.js'
import { searchTextOf } from './rank.js'
import { STOP_WORDS, stem, wordsOf } from './words.js'

/** The least lengths of a word that may be a prefix, have one typo, and have two. */
const PREFIX_LENGTH = 3
const ONE_TYPO_LENGTH = 5
const TWO_TYPOS_LENGTH = 9
const MAX_LENGTH = 40
const MAX_CORRECTIONS = 3
const ALPHABETS: readonly string[] = [
  'abcdefghijklmnopqrstuvwxyz',
  'абвгдежзиклмнопрстуфхцчшщъыьэюя',
  'αβγδεζηθικλμνξοπρστυφχψω',
]

/** Returns each spelling with one letter dropped, added or replaced, or with two swapped. */
function listEdits(word: string): Set<string> {
  const letters = ALPHABETS.find((alphabet) => alphabet.includes(word.charAt(0))) ?? ''
  const edits = new Set<string>()
  for (let at = 0; at <= word.length; at++) {
    const [before, after] = [word.slice(0, at), word.slice(at)]
    edits.add(before + after.slice(1)).add(before + after.charAt(1) + after.charAt(0) + after.slice(2))
    for (const letter of letters) edits.add(before + letter + after).add(before + letter + after.slice(1))
  }
  return edits
}

interface Options {
  /** Whether the store can take a query of hundreds of words, which typos need. */
  withTypos: boolean
  /** Whether the query found nothing. If it did, the word is as likely to be right, so only close guesses are made. */
  isLastResort: boolean
  /** Returns the entries that best match a query. */
  sample(query: QueryNode): Promise<Entry[]>
}

/** Returns the phrases to try for a word, or none. */
export async function widenWord(
  word: string,
  { withTypos, isLastResort, sample }: Options,
): Promise<Phrase[]> {
  // Another number is another thing: `404` is not `4040`, nor `node20` a typo of `node18`.
  if (/^\d+(dot\d+)*$/.test(word) || word.length > MAX_LENGTH) return []
  if (word.length < (isLastResort ? PREFIX_LENGTH : PREFIX_LENGTH + 1)) return []
  const mayBeTypo = withTypos && word.length >= ONE_TYPO_LENGTH && !/[\d\ud800-\udfff]/.test(word)
  const edits = new Set(
    mayBeTypo ? [...listEdits(word)].filter((edit) => isLastResort || edit[0] === word[0]) : [],
  )
  const byStem = new Map(Array.from(edits, (edit) => [stem(edit), edit]))
  // A word with two typos is looked for by its first half.
  const start =
    mayBeTypo && isLastResort && word.length >= TWO_TYPOS_LENGTH ? word.slice(0, word.length / 2) : word
  const prefix: Phrase = { type: 'phrase', words: [word], prefix: true, formOf: word }
  const spellings = [...byStem.values()].filter((edit) => !STOP_WORDS.has(edit))
  const entries = await sample({
    type: 'or',
    of: [
      prefix,
      { type: 'phrase', words: [start], prefix: true },
      ...spellings.map((edit): Phrase => ({ type: 'phrase', words: [edit] })),
    ],
  })

  const texts = entries.map((entry) => `${entry.topics.join(' ')} ${searchTextOf(entry)}`)
  const held = [...new Set(texts.flatMap(wordsOf))].filter((each) => !STOP_WORDS.has(each))
  if (held.some((each) => each.startsWith(word))) return [prefix]
  const isTwoAway = (other: string): boolean =>
    other.startsWith(start) &&
    Math.abs(other.length - word.length) <= 2 &&
    [...listEdits(other)].some((edit) => edits.has(edit))
  const isFormOfEdit = (other: string): boolean =>
    stem(other).length >= ONE_TYPO_LENGTH && byStem.has(stem(other))
  const tests = [(other: string) => edits.has(other), ...(isLastResort ? [isFormOfEdit, isTwoAway] : [])]
  const nearest = tests.map((isNear) => held.filter(isNear)).find(({ length }) => length > 0) ?? []
  return nearest.slice(0, MAX_CORRECTIONS).map((other) => ({ type: 'phrase', words: [other], formOf: word }))
}
