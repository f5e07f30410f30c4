import type { Entry } from '../model/entry.js'
import { STOP_WORDS } from '../search/stop-words.js'
import { wordsOf } from '../search/words.js'
import { wordingOf } from '../store/selection.js'
import { boundary } from '../text/cut.js'

/** In characters. A small model reads only the start of so much. */
const PASSAGE = 4000
/** The rest of a very long text is found by its words only. */
const MOST_PASSAGES = 4
/** A scrap at the end means little without what comes before it, so it takes some of that along. */
const LEAST: number = PASSAGE / 2
/** An entry opens with its subject, and a long one has a near word for anything by chance. */
const LEADING_WORDS = 40
/** Numbers, hashes and scraps have no meaning that a model knows. */
const WORD: RegExp = /^\D{3,20}$/

/** The parts of an entry that get a vector each. */
export interface Pieces {
  passages: string[]
  words: string[]
}

const known: WeakMap<Entry, Pieces> = new WeakMap()

/** Moves a cut back to a space if one is near. */
function cutNear(text: string, at: number): number {
  if (at >= text.length) return text.length
  const space = text.lastIndexOf(' ', at)
  return space > at - 50 ? space : boundary(text, at)
}

function passagesOf(text: string): string[] {
  if (text.length <= PASSAGE) return [text]
  const passages: string[] = []
  for (let start = 0; start < text.length && passages.length < MOST_PASSAGES; ) {
    const end = cutNear(text, start + PASSAGE)
    passages.push(text.slice(end - start < LEAST ? cutNear(text, end - LEAST) : start, end).trim())
    start = end
  }
  return passages
}

export function tellingWords(text: string): string[] {
  return [...new Set(wordsOf(text))].filter((word) => WORD.test(word) && !STOP_WORDS.has(word))
}

export function piecesOf(entry: Entry): Pieces {
  let pieces = known.get(entry)
  if (!pieces) {
    const passages = passagesOf(wordingOf(entry.text))
    const words = tellingWords([...entry.topics, passages[0]].join(' ')).slice(0, LEADING_WORDS)
    pieces = { passages, words }
    known.set(entry, pieces)
  }
  return pieces
}
