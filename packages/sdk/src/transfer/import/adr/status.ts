import { plain } from '../markdown/inline.js'

/** From the one that says least to the one that says most, which is also the order in which they happen. */
const STANDINGS = ['live', 'accepted', 'retracted', 'superseded'] as const

export type Standing = (typeof STANDINGS)[number]

/** With the usual misspellings, one of which adr-tools wrote itself. */
const SUPERSEDE = 'super[- ]?[sc]ee?d'
export const REPLACED: string = `${SUPERSEDE}ed|replaced|obsoleted`
export const REPLACES: string = `${SUPERSEDE}(?:es?|ing)|replaces|obsoletes`
export const PARTLY: RegExp =
  /\b(?:part(?:ly|ial(?:ly)?)|in parts?|parts? of|portions? of|sections? of|mostly|largely|some of)\b/i

const WORDS: readonly (readonly [Standing, RegExp])[] = [
  ['superseded', new RegExp(`^(?:${SUPERSEDE}ed|replaced|obsoleted by|deprecated (?:by|in favou?r of))\\b`)],
  [
    'retracted',
    /^(?:rejected|deprecated|declined|withdrawn|abandoned|obsoleted?|cancell?ed|retired|revoked|reverted|retracted|discarded|denied|dropped|outdated|not accepted)\b/,
  ],
  [
    'accepted',
    /^(?:accepted|approved|adopted|agreed|decided|implemented|active|final|done|completed?|ratified|amended|in (?:effect|force|use))\b/,
  ],
  [
    'live',
    /^(?:propos(?:ed|al)|pending|draft|open|wip|rfc|on hold|deferred|postponed|(?:in|under) (?:review|discussion|progress))\b/,
  ],
]
/** The words that an entry's own status says as well. */
const PLAIN_WORD: RegExp = new RegExp(`^(?:proposed|accepted|approved|rejected|deprecated|${SUPERSEDE}ed)$`)
/** Marks, emoji, dates and a label that stand before the word. */
const LEAD: RegExp = /^(?:\[x\]|:\w{1,30}:|status\b|[^\p{L}])+/u

/** What may follow a status word. "Rejected options are listed below" is no status. */
const AFTER_WORD: RegExp =
  /^(?: ?[^\p{L} ]|\s*$| (?:by|on|in|as|at|for|from|with|since|because|due|per|until|after|see)\b)/u

export interface Status {
  /** Nothing when no line has a word that is known. */
  standing?: Standing
  /** The word that decided it, in lower case. */
  word?: string
  /** The lines that say more than a status and a replacement do. */
  remarks: string[]
}

function wordsOf(line: string): string {
  return plain(line).toLowerCase().replace(LEAD, '').replaceAll('_', ' ')
}

/** What is struck out or unticked no longer holds. */
export function inForce(line: string): string {
  return /^[-*+ ]{0,9}\[ \]/.test(line)
    ? ''
    : line.replace(/~~[^~]{0,500}~~|<(s|del)>[^<]{0,500}<\/\1>/g, '').trim()
}

/** A template lists the statuses to choose from. */
export function listsChoices(line: string): boolean {
  const choices = line.split(/[|/]/).map(wordsOf)
  return choices.filter((choice) => WORDS.some(([, word]) => word.test(choice))).length > 2
}

/** Reads a status of one line or many. In a history, such as "Proposed" and then "Accepted", the furthest holds. */
export function readStatus(lines: readonly string[]): Status {
  const status: Status = { remarks: [] }
  for (const line of lines) {
    for (const clause of plain(line).split(/[,;(]|\. | - |->|→| (?:and|but|then|now|later) /i)) {
      const words = wordsOf(clause)
      const isPartial = PARTLY.test(line) && new RegExp(`${REPLACED}|deprecated`).test(words)
      // A record is partly superseded only once it has been in force, and the rest of it still is.
      const [standing, word] = isPartial
        ? (['accepted', /^.*/] as const)
        : (WORDS.find(([, word]) => word.test(words)) ?? [])
      if (!standing || (status.standing && STANDINGS.indexOf(standing) <= STANDINGS.indexOf(status.standing)))
        continue
      const isFirst = status.standing === undefined && line === lines[0]
      if (!isFirst && !AFTER_WORD.test(words.replace(word ?? '', ''))) continue
      status.standing = standing
      status.word = isPartial ? 'partly superseded' : word?.exec(words)?.[0]
    }
    const words = wordsOf(line).replace(/[^\p{L}\d]{1,9}$/u, '')
    const isLink = new RegExp(`^(?:(?:${REPLACED}) by|${REPLACES})\\b`).test(words) && !PARTLY.test(line)
    if (words === '' || PLAIN_WORD.test(words) || isLink) continue
    // In one letter case, unless it has names or links in it.
    status.remarks.push(/^[\p{L} ]{1,24}$/u.test(line) ? line.toLowerCase() : line)
  }
  return status
}
