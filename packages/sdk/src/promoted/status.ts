// A decision record's status: what its words mean, and how to change it in place.
// It needs no Markdown or YAML parser, since a change to a promoted entry loads it.
import { findLineEnd } from '../files/drafts.js'

/** In the order in which a record goes through them. */
const STANDINGS = ['live', 'accepted', 'rejected', 'retracted', 'superseded'] as const

export type Standing = (typeof STANDINGS)[number]

/** With the usual misspellings, one of which adr-tools wrote itself. */
const SUPERSEDE = 'super[- ]?[sc]ee?d'
export const REPLACED: string = `${SUPERSEDE}ed|replaced|obsoleted|(?:reemplaza|sustitui|substitu[ií]|supera)d[oa]|remplacée?|ersetzt(?= durch| von|\\W*$)|abgelöst|überholt|sostituit[oa]|vervangen|замен[её]н[аоы]?`
export const REPLACES: string = `${SUPERSEDE}(?:es?|ing)|replaces|obsoletes|reemplaza|sustituye|substitui|remplace|ersetzt|sostituisce|vervangt|заменяет`
export const PARTLY: RegExp =
  /\b(?:part(?:ly|ial(?:ly)?)|in parts?|parts? of|portions? of|sections? of|mostly|largely|some of|parcialmente|partiellement|teilweise)\b|частично|一部|部分/i

/** Chinese, Japanese and Korean put no space after a word, so `unspaced` may be followed by anything. */
function startsWith(spaced: string, unspaced: string): RegExp {
  return new RegExp(`^(?:(?:${spaced})(?!\\p{L})|${unspaced})`, 'u')
}

/** In English, Spanish, Portuguese, French, German, Italian, Dutch and Russian; then Chinese, Japanese and Korean. */
const WORDS: readonly (readonly [Standing, RegExp])[] = [
  [
    'superseded',
    startsWith(
      `(?!obsoleted(?! by))(?:${REPLACED})|deprecated (?:by|in favou?r of)`,
      '已?被.{0,40}(?:取代|替代)|已(?:取代|替代)|置き?換え?(?:済|られ|$)|대체됨',
    ),
  ],
  [
    'retracted',
    startsWith(
      'deprecated|obsolet(?:ed?|[oa])?|obsolète|retired|revoked|retracted|outdated|(?:deprecad|depreciad|descontinuad|deprecat)[oa]|dépréciée?|veraltet|verouderd|устарел[аои]?',
      '已?(?:废弃|弃用|棄用)|廃止|非推奨|폐기',
    ),
  ],
  [
    'rejected',
    startsWith(
      "rejected|declined|withdrawn|abandoned|cancell?ed|reverted|discarded|denied|dropped|not (?:accepted|approved|adopted)|won't (?:do|fix)|(?:rechazad|rejeitad|descartad|rifiutat)[oa]|(?:rejeté|refusé|abandonné)e?|abgelehnt|verworfen|afgewezen|отклон[её]н[аоы]?",
      '已?(?:拒绝|拒絕|否决)|却下|否認|棄却|不採用|거부|기각',
    ),
  ],
  [
    'accepted',
    startsWith(
      'accepted|approved|adopted|agreed|decided|implemented|active|final|done|completed?|ratified|amended|in (?:effect|force|use)|(?:aceptad|aprobad|aceit|aprovad|implementad|accettat|approvat)[oa]|(?:accepté|approuvé|adopté|validé)e?|akzeptiert|angenommen|beschlossen|entschieden|geaccepteerd|принят[аоы]?|утвержд[её]н[аоы]?',
      '已?(?:接受|采纳|採納|批准)|(?:承認|採用|採択|決定|受理)(?!待|前|中)|(?:승인|채택|수락)(?! ?대기)',
    ),
  ],
  [
    'live',
    startsWith(
      'propos(?:ed|al)|pending|draft|open|wip|rfc|provisional|on hold|deferred|postponed|review|(?:in|under) (?:review|discussion|progress)|(?:propuest|propost)[oa]|proposée?|borrador|rascunho|brouillon|vorgeschlagen|entwurf|voorgesteld|предложен[аоы]?|черновик',
      '已?提[议議案]|草[案稿]|検討中|제안',
    ),
  ],
]
/** The words that add nothing to an entry's own status. */
const PLAIN_WORD: RegExp = new RegExp(`^(?:proposed|accepted|approved|rejected|deprecated|${SUPERSEDE}ed)$`)
/** A longer line, beside its links, says more than which record replaces which. */
const MAX_LINK_WORDS = 6
/** Marks, emoji, dates and a label that may stand before a status word. */
const LEAD: RegExp = /^(?:\[x\]|:\w{1,30}:|status\b|[^\p{L}])+/u

/** What may follow a status word. "Rejected options are listed below" is no status. */
const AFTER_WORD: RegExp =
  /^(?: ?[^\p{L} ]|\s*$| (?:by|on|in|as|at|for|from|with|since|because|due|per|until|after|see|por|par|durch|door)\b)/u

/** An inline, reference or bare link. The groups are its words, and its target in one of three forms. */
export const LINK: RegExp =
  /\[([^[\]]{0,300})\](?:\( {0,9}(?:<([^<>]{1,500})>|([^\s()]{1,500}))[^()]{0,300}\)|\[([^[\]]{0,300})\])?/g

/** `- Status: accepted`, with or without its bullet and emphasis. The groups are the label and the value. */
const STATUS_FIELD: RegExp = /^((?:[-*+] )?[*_]{0,2}status[*_]{0,2}:[*_]{0,2})[ \t]*(.*)/im
export const STATUS_HEADING: RegExp = /^#{1,4} +status:?[ \t]*$/im
/** Matches only at the start of a text. */
export const FRONT_MATTER: RegExp = /^---[ \t]*[\r\n](?:[\s\S]*?[\r\n])??---[ \t]*(?![^\r\n])/

export interface Status {
  /** Undefined if no line has a known word. */
  standing?: Standing
  /** The word that decided it, in lower case. */
  word?: string
  /** Whether a line still has a template's list of statuses. It decides nothing. */
  listsChoices?: boolean
  /** The lines that say more than a status and a replacement. */
  remarks: string[]
}

/** Reduces inline Markdown to the words that a reader sees. */
export function stripMarkup(text: string): string {
  return text
    .replace(LINK, (whole, words, ...targets) => (targets.slice(0, 3).some(Boolean) ? words : whole))
    .replace(/\*\*|`|<\/?(?:a|b|em|span|strong|br)\b[^<>]{0,200}>|\{#[\w-]{1,100}\}/g, '')
    .replace(/\s+/g, ' ')
    .trim()
}

function normalise(line: string): string {
  return stripMarkup(line).toLowerCase().replace(LEAD, '').replaceAll('_', ' ')
}

/** Whether a line lists statuses to choose from, as a template does. */
function listsChoices(line: string): boolean {
  const choices = line.split(/[|/]/).map(normalise)
  return choices.filter((choice) => WORDS.some(([, word]) => word.test(choice))).length > 2
}

/**
 * Reads a status of one line or many. In a history, such as "Proposed" and then "Accepted", the furthest holds.
 * An acceptance overturns a rejection only if an arrow or a date shows that it came later.
 */
export function parseStatus(lines: readonly string[]): Status {
  const status: Status = { remarks: [] }
  let decidedOn = ''
  for (const line of lines) {
    const [day = ''] = /\d{4}-\d\d-\d\d/.exec(line) ?? []
    const isLater = /→|->/.test(line) || (decidedOn !== '' && day > decidedOn)
    if (listsChoices(line)) {
      status.listsChoices = true
      continue
    }
    for (const clause of stripMarkup(line).split(/[,;(（、]|\. | - |->|→| (?:and|but|then|now|later) /i)) {
      const words = normalise(clause)
      const isPartial = PARTLY.test(line) && new RegExp(`${REPLACED}|deprecated`).test(words)
      // A record is partly superseded only once it has been in force, and the rest of it still is.
      const [standing, word] = isPartial
        ? (['accepted', /^.*/] as const)
        : (WORDS.find(([, word]) => word.test(words)) ?? [])
      if (!standing) continue
      const isFurther = !status.standing || STANDINGS.indexOf(standing) > STANDINGS.indexOf(status.standing)
      if (!isFurther && !(isLater && status.standing === 'rejected' && standing === 'accepted')) continue
      const isFirst = status.standing === undefined && line === lines[0]
      const rest = words.replace(word ?? '', '')
      // "Implemented by: Ann" and "Rejected: option B" are about something else.
      const isLabel =
        status.standing &&
        standing !== 'superseded' &&
        (standing === 'rejected' ? /^(?: by)?: \D/ : /^ by:/).test(rest)
      if (!isFirst && (isLabel || !AFTER_WORD.test(rest))) continue
      status.standing = standing
      decidedOn = day
      status.word = isPartial ? 'partly superseded' : word?.exec(words)?.[0]
    }
    const words = normalise(line).replace(/[^\p{L}\d]{1,9}$/u, '')
    const isLink = new RegExp(`^(?:(?:${REPLACED}) by|${REPLACES})\\b`).test(words) && !PARTLY.test(line)
    const givesReason = line.replace(LINK, '').split(' ').length > MAX_LINK_WORDS
    if (words !== '' && !PLAIN_WORD.test(words) && (!isLink || givesReason)) status.remarks.push(line)
  }
  return status
}

/** Finds where a record's status stands, or would stand, and how a status is written there. */
function locateStatus(text: string): { start: number; length: number; format(status: string): string } {
  const lineEnd = findLineEnd(text)
  const blankLine = lineEnd.repeat(2)
  const asYaml = (status: string): string =>
    `status: ${/^[a-z]+$/.test(status) ? status : JSON.stringify(status)}`
  const [front = ''] = FRONT_MATTER.exec(text) ?? []
  const inFront = /^status:.*/im.exec(front)
  if (inFront) return { start: inFront.index, length: inFront[0].length, format: asYaml }

  // A field below the first section's heading is part of the record's own words.
  const firstSection = text.slice(front.length).search(/^##/m)
  const field = STATUS_FIELD.exec(firstSection < 0 ? text : text.slice(0, front.length + firstSection))
  if (field)
    return { start: field.index, length: field[0].length, format: (status) => `${field[1]} ${status}` }

  const heading = STATUS_HEADING.exec(text)
  if (heading) {
    const below = heading.index + heading[0].length
    const [, gap = '', line = ''] = /^(\s*)([^\s#].*)/.exec(text.slice(below)) ?? []
    const format = (status: string): string => (line ? '' : blankLine) + capitalise(status)
    return { start: below + gap.length, length: line.length, format }
  }
  if (front)
    return { start: front.lastIndexOf('---'), length: 0, format: (status) => asYaml(status) + lineEnd }
  const title = /^# .*/m.exec(text)
  const start = title ? title.index + title[0].length : text.length
  return { start, length: 0, format: (status) => `${blankLine}- Status: ${status}` }
}

export function capitalise(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1)
}

/** Returns the first line of a record's status, without its label or quotes. It is empty if there is no status. */
export function getStatus(record: string): string {
  const { start, length } = locateStatus(record)
  const line = record.slice(start, start + length)
  return (STATUS_FIELD.exec(line)?.[2] ?? line).trim().replace(/^(["'])(.*)\1$/, '$2')
}

/** Returns the record with another status, and every other character as it was. */
export function setStatus(record: string, status: string): string {
  const { start, length, format } = locateStatus(record)
  return record.slice(0, start) + format(status) + record.slice(start + length)
}
