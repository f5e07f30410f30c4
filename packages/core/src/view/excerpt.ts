// Shortens a long text so that it keeps its decision and the passage that matched, wherever they stand.

import { boundary, cut } from '../text.js'

const DECISION_WORDS: string =
  'decision(?: outcome)?|outcome|conclusion|resolution|d[eé]cisi[oó]ne?|decisão|entscheidung|besluit|решение|决定|决策|決定|결정'
/** A heading or a label, such as `## 3. Decision` or `**Decision:** …`, with the markup around it. */
const DECISION_HEADING: RegExp = new RegExp(
  String.raw`^[#=*_\d. ]{0,12}(?:${DECISION_WORDS})[*_ ]{0,4}(?:[::][*_]{0,2}|$)(?:\s{1,3}[-=~^]{3,}$)?`,
  'im',
)
const DECISION_SENTENCE: RegExp =
  /\b(?:Decision:|Chosen option|We (?:have )?(?:decided|chose|chosen)\b|we (?:have )?decided|We will )/
/** The surest first. Some records give their decision as the proposal that they accept. */
const DECISION_MARKS: readonly RegExp[] = [DECISION_HEADING, /^#+ Proposal\s*$/im, DECISION_SENTENCE]
/** A shorter text has room for only the title and the decision. */
const MIN_FOR_MATCH = 200

function flatten(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Returns at most `length` characters: the opening, and the decision if that does not reach it. */
function keepDecision(text: string, length: number): string {
  const at = DECISION_MARKS.map((mark) => text.search(mark)).find((place) => place >= 0)
  if (at === undefined) return cut(text, length)
  const most = Math.floor((2 * length) / 3)
  const [section = ''] = text.slice(at, at + length).split('\n## ')
  if (at + Math.min(section.length, most) < length) return cut(text, length)
  const decision = cut(`…${flatten(section.replace(/^[#= ]+(.*)(?:\r?\n)/, '$1: '))}`, most)
  const opening = text
    .slice(0, Math.min(at, length))
    .trim()
    .replace(/\n\s*\n/g, '\n')
  return `${cut(opening, length - decision.length - 1)}\n${decision}`
}

/** Returns at most `length` characters: the opening, the decision and `snippet`, as far as they fit and differ. */
export function excerpt(text: string, length: number, snippet: string = ''): string {
  if (text.length <= length) return text
  const alone = keepDecision(text, length)
  // A snippet's ends only lead in and out, unless it ends where the text does.
  const core = snippet.endsWith('…') ? snippet.slice(30, -30) : snippet.slice(1)
  const isShown = !snippet.startsWith('…') || flatten(alone).includes(core)
  if (isShown || length < MIN_FOR_MATCH) return alone
  // The match is near a snippet's start, but may be at the very end of one that ends where the text does.
  const match = snippet.endsWith('…')
    ? cut(snippet, Math.floor(length / 3) + 1)
    : `…${snippet.slice(boundary(snippet, Math.max(1, snippet.length - Math.floor((2 * length) / 3))))}`
  return `${keepDecision(text, length - match.length - 1)}\n${match}`
}
