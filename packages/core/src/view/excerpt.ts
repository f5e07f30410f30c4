// Shortens a long text so that it keeps its decision and the passage that matched, wherever they stand.

import { cut } from '../text.js'

const DECISION_WORDS: string =
  'decision(?: outcome)?|outcome|conclusion|resolution|d[eé]cisi[oó]ne?|decisão|entscheidung|besluit|решение|决定|决策|決定|결정'
/** A heading or a label, such as `## 3. Decision` or `**Decision:** …`, with the markup around it. */
const DECISION_HEADING: RegExp = new RegExp(
  String.raw`^[#=*_\d. ]{0,12}(?:${DECISION_WORDS})[*_ ]{0,4}(?:[::][*_]{0,2}|$)(?:\s{1,3}[-=~^]{3,}$)?`,
  'im',
)
const DECISION_SENTENCE: RegExp =
  /\b(?:Decision:|Chosen option|We (?:have )?(?:decided|chose|chosen)\b|we (?:have )?decided|We will )/
/** A shorter piece says nothing. */
const MIN_PIECE = 45

function flatten(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Returns where the decision starts, or -1. */
function findDecision(text: string): number {
  const heading = text.search(DECISION_HEADING)
  return heading >= 0 ? heading : text.search(DECISION_SENTENCE)
}

/** Returns at most `length` characters: the opening, the decision and `snippet`, as far as they fit and differ. */
export function excerpt(text: string, length: number, snippet: string = ''): string {
  if (text.length <= length) return text
  const at = findDecision(text)
  const match = snippet.replace(/^…|…$/g, '')
  const pieces: string[] = []
  // The title needs little room, so a decision that does not follow it at once gets half.
  const isLate = at > length / 3
  if (isLate) pieces.push(cut(`…${flatten(text.slice(at, at + length))}`, Math.max(MIN_PIECE, length >> 1)))
  const room = (): number => length - pieces.reduce((sum, piece) => sum + piece.length + 1, 0)
  const isShown = flatten(`${text.slice(0, room() - 1)} ${pieces.join()}`).includes(match)
  if (snippet.startsWith('…') && !isShown) {
    const title = room() >= 2 * MIN_PIECE + 20 ? MIN_PIECE + 1 : 0
    if (room() >= MIN_PIECE) pieces.push(cut(snippet, room() - title))
  }
  return [...(room() >= MIN_PIECE ? [cut(text, room())] : []), ...pieces].join('\n') || cut(text, length)
}
