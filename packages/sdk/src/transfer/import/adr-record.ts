// Parses one decision record, in any of the styles in use: its title, its fields, and its links to other records.
import { basename, dirname } from 'node:path'
import { LIMITS } from '@mootbook/core'
import {
  LINK,
  PARTLY,
  parseStatus,
  REPLACED,
  REPLACES,
  type Status,
  stripMarkup,
} from '../../promoted/status.js'
import { type Field, type FieldValue, findField, findSection, readHeader } from './adr-header.js'
import { type Document, fileStem, joinLines, readFrontMatter, splitTags } from './document.js'
import type { SourceFile } from './importer.js'

/** How one record names another: by a link's target, by words such as "ADR-0012", or by both. */
export interface Mention {
  href?: string
  words: string
}

interface Link extends Mention {
  relation: 'superseded by' | 'supersedes' | 'related'
}

/** What one file says of itself. What the others say of it is added in adr.ts. */
export interface DecisionRecord {
  file: SourceFile
  /** The file's name without its extension, or for a README, its folder's. */
  slug: string
  /** Without its number. */
  title: string
  text: string
  scope: string[] | undefined
  status: Status
  statusLine?: FieldValue
  /** Its own date if it has one, and then the lines that may hold the dates of its changes. */
  dates: FieldValue[]
  author?: string
  tags: string[]
  links: Link[]
  /** Whether it has a section for its decision, and one for the reasons. */
  decides: boolean
  explains: boolean
  isCalledAdr: boolean
  hasPlaceholders: boolean
  notes: string[]
  /** A hash of the whole file. */
  cited: string
}

/** What stands before a record's number, as in `ADR-12` and `SHOP-ADR-PAY-0001`. */
export const ADR_PREFIX = '(?:[a-z]{1,12}[-_]){0,2}adrs?[-_ #:]{0,3}(?:[a-z]{1,20}[-_]){0,3}'
const CALLED_ADR: RegExp = new RegExp(`^\\[?${ADR_PREFIX}\\d`, 'i')
const NUMBERING: RegExp = new RegExp(
  `^(?:\\[?${ADR_PREFIX}\\d{1,8}\\]?[ .:：)–—-]*|\\d{1,5}(?:[.:)]| [-–—]) +|0\\d{1,4}[ -]+|adr: *)`,
  'i',
)
const PLACEHOLDER: RegExp = /^(?:[[{<][^\]}>]*[\]}>]+|(?:.{0,20}[.:] )?(?:short )?title|(?:adr )?template)$/i

/** Yields the text of each block. An item under a line such as "Supersedes:" begins with that line. */
function* listStatements({ blocks, flatten }: Document, omitted: ReadonlySet<number>): Generator<string> {
  let lead = ''
  for (const { type, parts, start } of blocks) {
    const text = parts.filter((_, at) => type === 'row' || !omitted.has(start + at)).join(' ')
    if (/[[\d]/.test(text)) yield `${type === 'item' ? lead : ''} ${flatten(text)}`
    if (type !== 'item') lead = text.length < 40 && /:\W*$/.test(text) ? flatten(text) : ''
  }
}

/** Reads any document as a record. Whether it is one is decided afterwards. */
export function parseRecord(file: SourceFile, document: Document): DecisionRecord {
  const { fields, blocks, lines } = document
  const { values, omitted } = readHeader(document)
  const stem = fileStem(file.path)
  const slug = /^(?:readme|index)$/i.test(stem) ? basename(dirname(file.path)) : stem
  const headings = blocks.filter(({ type }) => type === 'heading')
  const sections = headings.map(findSection)
  const [first] = headings
  const isTitle =
    first &&
    !omitted.has(first.start) &&
    !findField(first.parts.join()) &&
    !/^context(?: and|$)/i.test(first.parts.join())
  const heading = isTitle && (first.level === 1 || !fields.has('title')) ? first : undefined
  const named = heading?.parts.join() || stripMarkup(fields.get('title')?.[0] ?? '')
  const title =
    named.replace(NUMBERING, '') || slug.replace(/^(?:adr)?[\d_-]*/i, '').replace(/[-_]/g, ' ') || slug
  for (let at = heading?.start ?? 0; at < (heading?.end ?? 0); at++) omitted.add(at)

  const all = (field: Field): FieldValue[] => values.filter((value) => value.field === field)
  const stated = [
    ...all('status'),
    ...all('superseded by').map((value) => ({ ...value, text: `Superseded by ${value.text}` })),
    ...all('supersedes').map((value) => ({ ...value, text: `Supersedes ${value.text}` })),
  ]
  // In many words and languages, a field may say that nothing has replaced the record.
  const isBlank = ({ field, text }: FieldValue): boolean =>
    field === 'superseded by' && !/^Superseded by (?!\W*(?:n\/a|none|not|tbd)\b).*(?:[1-9]|\]\()/i.test(text)
  const status = parseStatus(stated.filter((value) => !isBlank(value)).map(({ text }) => text))
  const told = new Set(status.remarks)
  const remarks = stated.filter((value) => !value.isKept && (told.has(value.text) || isBlank(value)))
  // A few plain words are put in lower case, so that a change of case is no change.
  const said = remarks.map(({ text }) => (/^[\p{L} ]{1,24}$/u.test(text) ? text.toLowerCase() : text))
  // A list under a line such as "Supersedes" names what that line speaks of.
  let lead = ''
  const statements = stated.map(({ text }) => {
    if (text.startsWith('[')) return `${lead} ${text}`
    lead = /\[|\d/.test(text) ? '' : text
    return text
  })
  const { summary, scope, notes } = readFrontMatter(document, (field) => findField(field) !== undefined)
  const body = joinLines(document, 0, lines.length, omitted)
  const dated = all('status').filter(({ text }) => /^[^[]*\b(?:19|20)\d\d\b/.test(text))
  const links = statements.flatMap((text) => findLinks(text, true))
  // Not every language, or writer, puts the replacement after the verb.
  const [link] = links.some(({ relation }) => relation === 'superseded by') ? [] : links
  if (link?.relation === 'related' && status.standing === 'superseded') link.relation = 'superseded by'
  const unread = listStatements(document, omitted)
  return {
    file,
    slug,
    title,
    text: [...new Set([title, ...summary]), said.length > 0 && `Status: ${said.join('\n')}`, body]
      .filter(Boolean)
      .join('\n\n'),
    scope,
    status,
    statusLine: all('status')[0],
    dates: [...all('date').slice(0, 1), ...dated, ...all('changes')],
    author:
      [...new Set(all('author').map(({ text }) => stripMarkup(text)))]
        .join(', ')
        .slice(0, LIMITS.nameLength) || undefined,
    tags: splitTags(all('tags').map(({ text }) => text)),
    // Most documents turn out to be no record, so the text is searched on first use.
    get links() {
      for (const text of unread) links.push(...findLinks(text, false))
      return links
    },
    decides: sections.includes('decision'),
    explains: sections.includes('reasons'),
    isCalledAdr: CALLED_ADR.test(named) || CALLED_ADR.test(slug),
    hasPlaceholders: PLACEHOLDER.test(title),
    notes,
    cited: document.digest,
  }
}

const MAX_SENTENCE_LENGTH = 4000
const VERB: RegExp = new RegExp(
  `(?<!\\p{L})(?:(${REPLACED}|deprecated (?:by|in favou?r of))|(${REPLACES})|amend(?:s|ed)|(?<!ed[,.:;]? \\(?)see|relate[sd]|refine[sd]|extend(?:s|ed)|clarifie[sd]|depends)(?!\\p{L})`,
  'giu',
)
/** Outside a status, only a statement about the record as a whole retires one. */
const WHOLE_RECORD: RegExp =
  /^[^\p{L}]*(?:(?:note|update|warning|status)[^\p{L}]+)?(?:(?:this|it)(?: (?:adr|decision|record|document|proposal|one|decision record))?(?: (?:is|was|has|been|now|hereby|fully|since))* )?[*_]*$/iu
const NAME: RegExp = new RegExp(
  `(?<![\\w.-])(?:[\\w.-]{1,200}\\.(?:md|rst|adoc)\\b|\\d{8}-[\\w-]{1,200}|(?:${ADR_PREFIX}|(?:decision|record)[-_ #:]{0,3})\\d{1,8}\\b)`,
  'gi',
)
const BARE_NUMBER: RegExp =
  /(?<=^[ :*_]{0,9}(?:(?:by|por|par|durch|von|da|door)[ :*_]{1,9})?#?|(?:,|\band|&) #?)\d{1,5}\b(?![-/.]\d)/gi
/** Stands for a link while a sentence is taken apart, so that the link's own words are not read as verbs. */
const SLOT: RegExp = /\0([a-j]+)\0/g

function makeSlot(index: number): string {
  return `\0${String(index).replace(/\d/g, (digit) => String.fromCharCode(97 + Number(digit)))}\0`
}

function findLinksInSentence(
  sentence: string,
  slots: ReadonlyMap<string, Mention>,
  isStatus: boolean,
): Link[] {
  const verbs = sentence.length > MAX_SENTENCE_LENGTH ? [] : [...sentence.matchAll(VERB)]
  const linked = (text: string): Mention[] =>
    (text.match(SLOT) ?? []).flatMap((slot) => slots.get(slot) ?? [])
  const subject = sentence.slice(0, verbs[0]?.index)
  const isWhole = verbs.length > 0 && !PARTLY.test(sentence) && (isStatus || WHOLE_RECORD.test(subject))
  const named = (subject.match(NAME) ?? []).map((words) => ({ words }))
  const links = [...linked(subject), ...named].map((mention): Link => ({ ...mention, relation: 'related' }))
  verbs.forEach(({ 0: verb, 1: replaced, 2: replaces, index }, at) => {
    const object = sentence.slice(index + verb.length, verbs[at + 1]?.index)
    const isEdge = isWhole && (isStatus || at === 0)
    let relation: Link['relation'] = 'related'
    if (isEdge && replaced) relation = 'superseded by'
    // "This replaces the cache of ADR 3" retires no record.
    const isDirect =
      /^[ :*_-]{0,9}(?:the )?(?:\0|[\w-]{0,26}adr|decision|record|#?\d|[\w.-]{1,200}\.md)/i.test(object)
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

/** Finds the records that one paragraph or list item names, and what it says of each. */
function findLinks(paragraph: string, isStatus: boolean): Link[] {
  const slots = new Map<string, Mention>()
  const masked = paragraph
    .replace(/\[\[([^[\]|]{1,300})(?:\|[^[\]]{0,300})?\]\]/g, '[$1](<$1>)')
    .replace(LINK, (whole, words: string, bracketed?: string, inline?: string) => {
      const href = bracketed ?? inline
      if (href === undefined && !/\d/.test(words)) return whole
      const slot = makeSlot(slots.size)
      slots.set(slot, { href, words })
      return slot
    })
  return masked
    .split(/(?<=[\p{L}\0]{2}[.!?]|\d{2}[!?]) (?=\P{Ll})/u)
    .flatMap((sentence) => findLinksInSentence(sentence, slots, isStatus))
}
