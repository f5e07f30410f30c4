// Parses one decision record, in any of the styles in use: its title, its fields, and its links to other records.
import { basename, dirname } from 'node:path'
import {
  LINK,
  listsChoices,
  PARTLY,
  parseStatus,
  REPLACED,
  REPLACES,
  type Status,
  stripMarkup,
} from '../../promoted/status.js'
import type { SourceFile } from './importer.js'
import { fileStem, joinLines, normaliseLabel, type Outline, splitTags } from './markdown.js'

type Field = 'status' | 'date' | 'author' | 'tags' | 'supersedes' | 'superseded by'

/** How one record names another: by a link's target, by words such as "ADR-0012", or by both. */
export interface Mention {
  href?: string
  words: string
}

interface Link extends Mention {
  relation: 'superseded by' | 'supersedes' | 'related'
}

/** A field's value, and the line of the file that has it. */
interface FieldValue {
  text: string
  line: number
}

/** What one file says of itself. What the others say of it is added in adr.ts. */
export interface DecisionRecord {
  file: SourceFile
  /** The file's name without its extension, or for a README, its folder's. */
  slug: string
  /** Without its number. */
  title: string
  body: string
  status: Status
  statusLine?: FieldValue
  date?: FieldValue
  author?: string
  tags: string[]
  links: Link[]
  /** The names of its headings, by `normaliseLabel`. */
  sections: Set<string>
  isCalledAdr: boolean
  hasPlaceholders: boolean
  /** A hash of the whole file. */
  cited: string
}

const FIELDS: ReadonlyMap<string, Field> = new Map(
  Object.entries<string[]>({
    status: ['status', 'state', 'decisionstatus', 'adrstatus', 'currentstatus', 'statut', 'estado'],
    date: ['date', 'decisiondate', 'datedecided', 'decidedon', 'created', 'createdon', 'datum', 'fecha'],
    author: ['author', 'authors', 'deciders', 'decider', 'decisionmakers', 'decidedby'],
    tags: ['tags'],
    supersedes: ['supersedes', 'supercedes', 'replaces'],
    'superseded by': ['supersededby', 'supercededby', 'replacedby'],
  }).flatMap(([field, names]) => names.map((name): [string, Field] => [name, field as Field])),
)
/** `Date: …`, `* **Status**: …`, `**Status:** …` or `| Status | … |`. */
const LABELLED: RegExp =
  /^[-*+>|#_ \t]{0,12}([\p{L}][\p{L} ()-]{1,24})[*_ \t]{0,40}[:：|](?:[*_]{1,2}(?=\s))?(.*)$/u
const BETWEEN_FIELDS: RegExp = / [|·•] (?=[*_]{0,2}\p{L}[\p{L} -]{1,24}[*_]{0,2}:)/u
const ITEM_START: RegExp = /^\s{0,12}(?:[-*+>|#]|\d{1,3}\. )/
const NUMBERING: RegExp =
  /^(?:\[?adr[-_ #:]{0,3}\d{1,8}\]?[ .:)–—-]*|\d{1,5}(?:[.:)]| [-–—]) +|0\d{1,4}[ -]+|adr: *)/i
const PLACEHOLDER: RegExp = /^(?:[[{<].*[\]}>]|(?:.{0,20}[.:] )?(?:short )?title|(?:adr )?template)$/i
const BODY_SECTION: RegExp =
  /^(?:context|decision(?:outcome|drivers)?$|problem|consequences|consideredoptions)/
const NOTHING: RegExp = /^(?:-*|n\/?a|none|nothing|null|~)$/i
const MULTI_LINE_FIELDS: readonly Field[] = ['status', 'supersedes', 'superseded by']
const MAX_FIELD_LENGTH = 2000

/** Returns a line without what is struck out, or an empty string for a box that is not ticked. */
function dropStruckOut(line: string): string {
  return /^[-*+ ]{0,9}\[ \]/.test(line)
    ? ''
    : line.replace(/~~[^~]{0,500}~~|<(s|del)>[^<]{0,500}<\/\1>/g, '').trim()
}

/** Finds the fields in front matter, in lines before the body, and in sections of their own. */
class Header {
  readonly values: Map<Field, FieldValue[]> = new Map()
  /** The lines to leave out of the entry's text, since its own status and date say as much. */
  readonly used: Set<number> = new Set()
  private readonly outline: Outline

  constructor(outline: Outline) {
    this.outline = outline
    const { fields, headings, lines } = outline
    for (const [name, texts] of fields) for (const text of texts) this.add(FIELDS.get(name), text, 0)
    const body = headings.find(({ text }, at) => at > 0 && BODY_SECTION.test(normaliseLabel(text)))
    const headerEnd = body?.start ?? headings[2]?.start ?? lines.length
    const starts = new Set(headings.map(({ start }) => start))
    headings.forEach(({ text, start, end }, at) => {
      const field = FIELDS.get(normaliseLabel(text))
      // Further down, a heading such as "State" is about something else.
      const isHeader = start < headerEnd || (normaliseLabel(text) === 'status' && !this.values.has('status'))
      if (field && isHeader) this.readSection(field, start, end, headings[at + 1]?.start ?? lines.length)
    })
    for (let at = 0; at < headerEnd; at++) {
      const isTitle = at === headings[0]?.start && headings[0].level === 1
      if (!isTitle && !this.used.has(at) && !this.readLabelled(at) && !starts.has(at)) this.readColumns(at)
    }
  }

  get(field: Field): FieldValue[] {
    return this.values.get(field) ?? []
  }

  private add(field: Field | undefined, said: string, at: number): void {
    const text = dropStruckOut(said.trim())
    if (!field || NOTHING.test(text)) return
    if (!this.values.has(field)) this.values.set(field, [])
    this.get(field).push({ text, line: at + 1 })
  }

  private lineAt(at: number): string {
    const line = this.outline.lines[at] ?? ''
    return this.outline.code.has(at) || line.length > MAX_FIELD_LENGTH ? '' : line.trim()
  }

  /** `Status: Accepted | Date: 2021-04-30`. */
  private readSeveral(at: number): boolean {
    const parts = this.lineAt(at).split(BETWEEN_FIELDS)
    const stated = parts.map((part) => LABELLED.exec(part) ?? [])
    const fields = stated.map(([, label = '']) => FIELDS.get(normaliseLabel(label)))
    if (stated.some(({ length }) => length === 0) || fields.filter(Boolean).length < 2) return false
    for (const [index, field] of fields.entries()) this.add(field, stated[index]?.[2] ?? '', at)
    if (fields.every(Boolean)) this.used.add(at)
    return true
  }

  private readLabelled(at: number): boolean {
    if (this.readSeveral(at)) return true
    const [, label = '', rest = ''] = LABELLED.exec(this.lineAt(at)) ?? []
    const field = FIELDS.get(normaliseLabel(label))
    const value = rest.replace(/\|$/, '').trim()
    if (!field || FIELDS.has(normaliseLabel(value.split('|')[0] ?? ''))) return false
    this.add(field, value, at)
    if (field !== 'author' && field !== 'tags') this.used.add(at)
    // The value may go on in indented lines, or stand under its label.
    for (let next = at + 1; MULTI_LINE_FIELDS.includes(field) && this.lineAt(next) !== ''; next++) {
      const isIndented =
        /^\s/.test(this.outline.lines[next] ?? '') && !/^\s/.test(this.outline.lines[at] ?? '')
      if (!isIndented && (value !== '' || next > at + 1 || LABELLED.test(this.lineAt(next)))) break
      this.add(field, this.lineAt(next), next)
      this.used.add(next)
    }
    return true
  }

  /** A table with the fields' names in its head. */
  private readColumns(at: number): void {
    if (!this.lineAt(at).includes('|') || !/^[-|: ]+$/.test(this.lineAt(at + 1))) return
    const values = this.lineAt(at + 2).split('|')
    for (const [column, name] of this.lineAt(at).split('|').entries())
      this.add(FIELDS.get(normaliseLabel(name)), values[column] ?? '', at + 2)
  }

  private readSection(field: Field, start: number, body: number, end: number): void {
    const isUsed = field === 'status' || field === 'date'
    for (let at = start; isUsed && at < body; at++) this.used.add(at)
    for (let at = body; at < end; at++) {
      let text = this.lineAt(at)
      if (text === '' || this.used.has(at) || /^\[[^\]]+\]:/.test(text)) continue
      if (!text.endsWith(':') && this.readLabelled(at)) continue
      const first = at
      // "Superseded by" may have its link on the next line, and a link may be wrapped.
      while (
        at + 1 < end &&
        at < first + 3 &&
        /(?:\b(?:by|and)|,|\[[^\]]*)$/i.test(text) &&
        this.lineAt(at + 1)
      )
        text += ` ${this.lineAt(++at)}`
      this.add(field, text, first)
      for (let each = first; isUsed && each <= at; each++) this.used.add(each)
    }
  }
}

/** Yields paragraphs and list items, each as one line. An item under a line such as "Supersedes:" begins with that line. */
function* listParagraphs({ lines, code }: Outline, omitted: ReadonlySet<number>): Generator<string> {
  let paragraph = ''
  let lead = ''
  for (let at = 0; at <= lines.length; at++) {
    const line = code.has(at) || omitted.has(at) ? '' : (lines[at] ?? '').trim()
    const isQuoted = line.startsWith('>') && paragraph.startsWith('>')
    if (paragraph !== '' && (line === '' || (ITEM_START.test(line) && !isQuoted))) {
      const isItem = /^[-*+] /.test(paragraph)
      yield isItem && lead ? `${lead} ${paragraph}` : paragraph
      if (!isItem) lead = paragraph.length < 40 && paragraph.endsWith(':') ? paragraph : ''
      paragraph = ''
    }
    if (line !== '') paragraph += paragraph === '' ? line : ` ${line.replace(/^> ?/, '')}`
  }
}

/** Reads any Markdown file as a record. Whether it is one is decided afterwards. */
export function parseRecord(file: SourceFile, outline: Outline): DecisionRecord {
  const { fields, headings, lines } = outline
  const header = new Header(outline)
  const stem = fileStem(file.path)
  const slug = /^(?:readme|index)$/i.test(stem) ? basename(dirname(file.path)) : stem
  const [first] = headings
  const isTitle =
    first && !FIELDS.has(normaliseLabel(first.text)) && !/^context(?:and|$)/.test(normaliseLabel(first.text))
  const heading = isTitle && (first.level === 1 || !fields.has('title')) ? first : undefined
  const named = heading?.text || stripMarkup(fields.get('title')?.[0]?.slice(0, MAX_FIELD_LENGTH) ?? '')
  const title =
    named.replace(NUMBERING, '') || slug.replace(/^(?:adr)?[\d_-]*/i, '').replace(/[-_]/g, ' ') || slug
  for (let at = heading?.start ?? 0; at < (heading?.end ?? 0); at++) header.used.add(at)

  const values = (field: Field): string[] =>
    header.get(field).map(({ text }) => text.slice(0, MAX_FIELD_LENGTH))
  const statusLines = [
    ...values('status'),
    ...values('superseded by').map((text) => `Superseded by ${text}`),
    ...values('supersedes').map((text) => `Supersedes ${text}`),
  ]
  // A list under a line such as "Supersedes" names what that line speaks of.
  let lead = ''
  const statements = statusLines.map((text) => {
    if (/^[-*+] \[/.test(text)) return `${lead} ${text}`
    lead = /\[|\d/.test(text) ? '' : text
    return text
  })
  const dated = header.get('status').find(({ text }) => /^[^[]*\b\d{4}[-/]\d\d[-/]\d\d\b(?!-)/.test(text))
  return {
    file,
    slug,
    title,
    body: joinLines(outline, 0, lines.length, header.used),
    status: parseStatus(statusLines),
    statusLine: header.get('status')[0],
    date: header.get('date')[0] ?? dated,
    author:
      values('author')
        .map((text) => stripMarkup(text.replace(/^[-*+] /, '')))
        .join(', ') || undefined,
    tags: splitTags(values('tags')),
    links: [
      ...statements.flatMap((text) => findLinks(text, outline, true)),
      ...[...listParagraphs(outline, header.used)].flatMap((text) => findLinks(text, outline, false)),
    ],
    sections: new Set(headings.map(({ text }) => normaliseLabel(text))),
    isCalledAdr: /^\[?adr[-_ #:]{0,3}\d/i.test(named) || /^adr[-_ ]?\d/i.test(slug),
    hasPlaceholders: PLACEHOLDER.test(title) || values('status').some(listsChoices),
    cited: outline.digest,
  }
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

/** Finds the records that one paragraph or list item names, and what it says of each. */
function findLinks(paragraph: string, { references }: Outline, isStatus: boolean): Link[] {
  const slots = new Map<string, Mention>()
  const masked = paragraph
    .replace(/\[\[([^[\]|]{1,300})(?:\|[^[\]]{0,300})?\]\]/g, '[$1](<$1>)')
    .replace(LINK, (whole, words: string, bracketed?: string, inline?: string, label?: string) => {
      const href = bracketed ?? inline ?? references.get((label || words).trim().toUpperCase())
      if (href === undefined && !/\d/.test(words)) return whole
      const slot = makeSlot(slots.size)
      slots.set(slot, { href, words })
      return slot
    })
  return masked
    .split(/(?<=[\p{L}\0]{2}[.!?]|\d{2}[!?]) (?=\P{Ll})/u)
    .flatMap((sentence) => findLinksInSentence(sentence, slots, isStatus))
}
