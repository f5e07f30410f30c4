import type { Entry } from '../model/entry.js'
import { stem, wordsOf } from './words.js'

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

/** All that should find an entry, apart from its topics: also its claim, evidence, contests and rival wordings. */
export function searchTextOf(entry: Entry): string {
  const { topics, text, claim, evidence, contests, conflict, id } = entry
  const pieces = [text]
  if (claim) pieces.push(claim.subject, claim.predicate, claim.object)
  for (const { ref } of evidence) pieces.push(ref)
  for (const { on, reason } of contests) if (on === id) pieces.push(reason)
  for (const { type, content } of conflict?.entry === id ? conflict.sides : []) {
    if (type === 'supersede') continue
    const said = [content.text, ...content.topics]
    if (content.claim) said.push(content.claim.subject, content.claim.predicate, content.claim.object)
    pieces.push(...said.filter((piece) => !pieces.includes(piece) && !topics.includes(piece)))
  }
  return pieces.join('\n')
}

function titleOf(text: string): string {
  const start = text.slice(0, TITLE_LENGTH).trimStart()
  const end = start.indexOf('\n')
  return end > 0 && text.trim().includes('\n') ? start.slice(0, end) : ''
}

function spacesIn(stems: string): number {
  let count = 0
  for (let at = stems.indexOf(' '); at >= 0; at = stems.indexOf(' ', at + 1)) count++
  return count
}

/** `stemsIn` gives the `stem` of each of a text's `wordsOf`, with a space after each. */
export function stemsOf(entry: Entry, stemsIn: (text: string) => string): Stems {
  const topics = stemsIn(entry.topics.join(' '))
  const title = titleOf(entry.text)
  const text = stemsIn(searchTextOf(entry))
  return {
    topics: ` ${topics}`,
    title: title && ` ${stemsIn(title)}`,
    text: ` ${text}`,
    length: spacesIn(topics) + spacesIn(text),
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
