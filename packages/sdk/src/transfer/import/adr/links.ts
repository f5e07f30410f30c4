import { LINK } from '../markdown/inline.js'
import type { Outline } from '../markdown/outline.js'
import { PARTLY, REPLACED, REPLACES } from './status.js'

/** How one record names another: by a link's target, by words such as "ADR-0012", or by both. */
export interface Mention {
  href?: string
  words: string
}

export interface Link extends Mention {
  relation: 'superseded by' | 'supersedes' | 'related'
}

const MAX_SENTENCE_LENGTH = 4000
const VERB: RegExp = new RegExp(
  `\\b(?:((?:${REPLACED})\\b|deprecated (?:by|in favou?r of))|(${REPLACES})|amend(?:s|ed)|(?<!ed[,.:;]? \\(?)see|relate[sd]|refine[sd]|extend(?:s|ed)|clarifie[sd]|depends)\\b`,
  'gi',
)
/** Outside a status, only a statement about the record as a whole retires one. */
const WHOLE_RECORD: RegExp =
  /^[^\p{L}]*(?:(?:note|update|warning|status)[^\p{L}]+)?(?:(?:this|it)(?: (?:adr|decision|record|document|proposal|one|decision record))?(?: (?:is|was|has|been|now|hereby|fully|since))* )?[*_]*$/iu
const NAME: RegExp =
  /(?<![\w.-])(?:[\w.-]{1,200}\.md\b|\d{8}-[\w-]{1,200}|(?:adr|decision|record)[-_ #:]{0,3}\d{1,8}\b)/gi
const BARE_NUMBER: RegExp = /(?<=^[ :*_]{0,9}(?:by[ :*_]{1,9})?#?|(?:,|\band|&) #?)\d{1,5}\b(?![-/.]\d)/gi
/** Stands for a link while a sentence is taken apart, so that the link's own words are not read as verbs. */
const SLOT: RegExp = /\0([a-j]+)\0/g

function slotOf(index: number): string {
  return `\0${String(index).replace(/\d/g, (digit) => String.fromCharCode(97 + Number(digit)))}\0`
}

function linksInSentence(sentence: string, slots: ReadonlyMap<string, Mention>, isStatus: boolean): Link[] {
  const verbs = sentence.length > MAX_SENTENCE_LENGTH ? [] : [...sentence.matchAll(VERB)]
  const linked = (text: string): Mention[] =>
    (text.match(SLOT) ?? []).flatMap((slot) => slots.get(slot) ?? [])
  const subject = sentence.slice(0, verbs[0]?.index)
  const isWhole = verbs.length > 0 && !PARTLY.test(sentence) && (isStatus || WHOLE_RECORD.test(subject))
  const links = linked(subject).map((mention): Link => ({ ...mention, relation: 'related' }))
  verbs.forEach(({ 0: verb, 1: replaced, 2: replaces, index }, at) => {
    const object = sentence.slice(index + verb.length, verbs[at + 1]?.index)
    const isEdge = isWhole && (isStatus || at === 0)
    let relation: Link['relation'] = 'related'
    if (isEdge && replaced) relation = 'superseded by'
    // "This replaces the cache of ADR 3" retires no record.
    const isDirect = /^[ :*_-]{0,9}(?:the )?(?:\0|adr|decision|record|#?\d|[\w.-]{1,200}\.md)/i.test(object)
    if (isEdge && replaces && (isStatus || isDirect)) relation = 'supersedes'
    const mentions = linked(object)
    const names = [...(object.match(NAME) ?? []), ...(isEdge ? (object.match(BARE_NUMBER) ?? []) : [])]
    if (mentions.length === 0) for (const words of names) mentions.push({ words })
    const title = object.replace(/^[ :*_]{0,9}(?:by\b)?/i, '').trim()
    if (mentions.length === 0 && isStatus && relation !== 'related' && title) mentions.push({ words: title })
    for (const mention of mentions) links.push({ ...mention, relation })
  })
  return links
}

/** The records that one paragraph or list item names, and what it says of each. */
export function linksIn(paragraph: string, { references }: Outline, isStatus: boolean): Link[] {
  const slots = new Map<string, Mention>()
  const masked = paragraph
    .replace(/\[\[([^[\]|]{1,300})(?:\|[^[\]]{0,300})?\]\]/g, '[$1](<$1>)')
    .replace(LINK, (whole, words: string, bracketed?: string, inline?: string, label?: string) => {
      const href = bracketed ?? inline ?? references.get((label || words).trim().toUpperCase())
      if (href === undefined && !/\d/.test(words)) return whole
      const slot = slotOf(slots.size)
      slots.set(slot, { href, words })
      return slot
    })
  return masked
    .split(/(?<=[\p{L}\0]{2}[.!?]|\d{2}[!?]) (?=\P{Ll})/u)
    .flatMap((sentence) => linksInSentence(sentence, slots, isStatus))
}
