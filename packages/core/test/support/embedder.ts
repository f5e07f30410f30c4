import { digest, wordsOf } from '../../src/index.js'
import { STOP_WORDS } from '../../src/search/words.js'

const SIZE = 512
const SYNONYMS = { automobile: 'car', vehicle: 'car', physician: 'doctor', postgres: 'database' }

/** Each word gets a random direction, which its synonyms share. `offset` makes all texts look alike, as some models do. */
export function toyVector(text, offset = 0) {
  const vector = new Array(SIZE).fill(0)
  const words = wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .slice(0, 200)
  for (const word of words) {
    let state = [...digest(Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word)].reduce(
      (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0,
      7,
    )
    for (let at = 0; at < SIZE; at++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0
      vector[at] += (state < 0 ? -1 : 1) / Math.sqrt(words.length)
    }
  }
  return vector.map((number) => number + offset)
}

/** `seen` has every text that it was given as a passage. */
export function toyEmbedder({ model = 'toy', offset = 0 } = {}) {
  const embedder = {
    model,
    calls: 0,
    seen: [],
    embed(texts, role) {
      embedder.calls++
      if (role === 'passage') embedder.seen.push(...texts)
      return texts.map((text) => toyVector(text, offset))
    },
  }
  return embedder
}
