import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const ENTRY_LENGTH = 400
const VOCABULARY = 50_000

export type Random = () => number

export function seeded(seed: number): Random {
  let state = seed
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return state / 2 ** 32
  }
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[Math.floor(random() * items.length)] as Item
}

/** The sentences of every `corpus.jsonl` (BEIR layout) under a folder. */
function realSentences(folder: string): string[] {
  const sentences = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('corpus.jsonl'))
    .sort()
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean))
    .flatMap((line) => String(JSON.parse(line).text).split(/(?<=[.?!])\s+|\n+/))
    .filter((sentence) => sentence.length >= 30 && sentence.length <= 200)
  if (sentences.length === 0) throw new Error(`No corpus.jsonl with text was found under ${folder}.`)
  return sentences
}

/** Invented words with the skew of real ones: a few are everywhere, and most are rare. */
function inventedSentences(random: Random): string[] {
  const syllable = (): string => pick([...'bcdfgklmnprstv'], random) + pick([...'aeiou'], random)
  const words = Array.from({ length: VOCABULARY }, () =>
    Array.from({ length: 2 + Math.floor(random() * 2) }, syllable).join(''),
  )
  const word = (): string | undefined => words[Math.floor(VOCABULARY ** random()) - 1]
  return Array.from({ length: 40_000 }, () => `${Array.from({ length: 12 }, word).join(' ')}.`)
}

export interface Texts {
  entry(): string
  /** A sentence's first eight words: the length of a question, common words and all. */
  query(): string
}

export function textsFrom(corpus: string | undefined, random: Random): Texts {
  const sentences = corpus === undefined ? inventedSentences(random) : realSentences(corpus)
  return {
    entry() {
      let text = ''
      while (text.length < ENTRY_LENGTH - 40) text += `${pick(sentences, random)} `
      return text.trim()
    },
    query: () =>
      (
        pick(sentences, random)
          .toLowerCase()
          .match(/[a-z]+/g) ?? ['error']
      )
        .slice(0, 8)
        .join(' '),
  }
}
