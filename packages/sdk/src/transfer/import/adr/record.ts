import { basename, dirname } from 'node:path'
import { tagsIn } from '../item.js'
import { fieldName } from '../markdown/front-matter.js'
import { plain } from '../markdown/inline.js'
import { stemOf } from '../markdown/notes.js'
import { type Outline, textOf } from '../markdown/outline.js'
import type { SourceFile } from '../sources.js'
import { type Link, linksIn } from './links.js'
import { inForce, listsChoices, readStatus, type Status } from './status.js'

type Field = 'status' | 'date' | 'author' | 'tags' | 'supersedes' | 'superseded by'

/** A field's value, and the line of the file that has it. */
export interface Stated {
  text: string
  line: number
}

/** What one file says of itself, before its neighbours are heard. */
export interface DecisionRecord {
  file: SourceFile
  /** The file's name without its extension, or for a README, its folder's. */
  slug: string
  /** Without its number. */
  title: string
  body: string
  status: Status
  statusLine?: Stated
  date?: Stated
  author?: string
  tags: string[]
  links: Link[]
  /** The names of its headings, by `fieldName`. */
  sections: Set<string>
  isCalledAdr: boolean
  hasPlaceholders: boolean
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
const MAY_GO_ON: readonly Field[] = ['status', 'supersedes', 'superseded by']
const MAX_FIELD_LENGTH = 2000

/** Finds the fields in front matter, in lines before the body, and in sections of their own. */
class Header {
  readonly values: Map<Field, Stated[]> = new Map()
  /** The lines that the entry's own status and date make needless. */
  readonly used: Set<number> = new Set()
  private readonly outline: Outline

  constructor(outline: Outline) {
    this.outline = outline
    const { fields, headings, lines } = outline
    for (const [name, texts] of fields) for (const text of texts) this.add(FIELDS.get(name), text, 0)
    const body = headings.find(({ text }, at) => at > 0 && BODY_SECTION.test(fieldName(text)))
    const headerEnd = body?.start ?? headings[2]?.start ?? lines.length
    const starts = new Set(headings.map(({ start }) => start))
    headings.forEach(({ text, start, end }, at) => {
      const field = FIELDS.get(fieldName(text))
      // Further down, a heading such as "State" is about something else.
      const isHeader = start < headerEnd || (fieldName(text) === 'status' && !this.values.has('status'))
      if (field && isHeader) this.readSection(field, start, end, headings[at + 1]?.start ?? lines.length)
    })
    for (let at = 0; at < headerEnd; at++) {
      const isTitle = at === headings[0]?.start && headings[0].level === 1
      if (!isTitle && !this.used.has(at) && !this.readLabelled(at) && !starts.has(at)) this.readColumns(at)
    }
  }

  of(field: Field): Stated[] {
    return this.values.get(field) ?? []
  }

  private add(field: Field | undefined, said: string, at: number): void {
    const text = inForce(said.trim())
    if (!field || NOTHING.test(text)) return
    this.values
      .set(field, this.of(field))
      .get(field)
      ?.push({ text, line: at + 1 })
  }

  private lineAt(at: number): string {
    const line = this.outline.lines[at] ?? ''
    return this.outline.code.has(at) || line.length > MAX_FIELD_LENGTH ? '' : line.trim()
  }

  /** `Status: Accepted | Date: 2021-04-30`. */
  private readSeveral(at: number): boolean {
    const parts = this.lineAt(at).split(BETWEEN_FIELDS)
    const stated = parts.map((part) => LABELLED.exec(part) ?? [])
    const fields = stated.map(([, label = '']) => FIELDS.get(fieldName(label)))
    if (stated.some(({ length }) => length === 0) || fields.filter(Boolean).length < 2) return false
    for (const [index, field] of fields.entries()) this.add(field, stated[index]?.[2] ?? '', at)
    if (fields.every(Boolean)) this.used.add(at)
    return true
  }

  private readLabelled(at: number): boolean {
    if (this.readSeveral(at)) return true
    const [, label = '', rest = ''] = LABELLED.exec(this.lineAt(at)) ?? []
    const field = FIELDS.get(fieldName(label))
    const value = rest.replace(/\|$/, '').trim()
    if (!field || FIELDS.has(fieldName(value.split('|')[0] ?? ''))) return false
    this.add(field, value, at)
    if (field !== 'author' && field !== 'tags') this.used.add(at)
    // The value may go on in indented lines, or stand under its label.
    for (let next = at + 1; MAY_GO_ON.includes(field) && this.lineAt(next) !== ''; next++) {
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
      this.add(FIELDS.get(fieldName(name)), values[column] ?? '', at + 2)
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

/** Paragraphs and list items, each on one line. A list under "Supersedes:" goes on from those words. */
function* paragraphsOf({ lines, code }: Outline, omitted: ReadonlySet<number>): Generator<string> {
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

/** Any Markdown file can be read this way. `kindOf` says whether it is a record. */
export function readRecord(file: SourceFile, outline: Outline): DecisionRecord {
  const { fields, headings, lines } = outline
  const header = new Header(outline)
  const stem = stemOf(file.path)
  const slug = /^(?:readme|index)$/i.test(stem) ? basename(dirname(file.path)) : stem
  const [first] = headings
  const isTitle =
    first && !FIELDS.has(fieldName(first.text)) && !/^context(?:and|$)/.test(fieldName(first.text))
  const heading = isTitle && (first.level === 1 || !fields.has('title')) ? first : undefined
  const named = heading?.text || plain(fields.get('title')?.[0]?.slice(0, MAX_FIELD_LENGTH) ?? '')
  const title =
    named.replace(NUMBERING, '') || slug.replace(/^(?:adr)?[\d_-]*/i, '').replace(/[-_]/g, ' ') || slug
  for (let at = heading?.start ?? 0; at < (heading?.end ?? 0); at++) header.used.add(at)

  const said = (field: Field): string[] => header.of(field).map(({ text }) => text.slice(0, MAX_FIELD_LENGTH))
  const statusLines = [
    ...said('status'),
    ...said('superseded by').map((text) => `Superseded by ${text}`),
    ...said('supersedes').map((text) => `Supersedes ${text}`),
  ]
  // A list under a line such as "Supersedes" names what that line speaks of.
  let lead = ''
  const statements = statusLines.map((text) => {
    if (/^[-*+] \[/.test(text)) return `${lead} ${text}`
    lead = /\[|\d/.test(text) ? '' : text
    return text
  })
  const dated = header.of('status').find(({ text }) => /^[^[]*\b\d{4}[-/]\d\d[-/]\d\d\b(?!-)/.test(text))
  return {
    file,
    slug,
    title,
    body: textOf(outline, 0, lines.length, header.used),
    status: readStatus(statusLines),
    statusLine: header.of('status')[0],
    date: header.of('date')[0] ?? dated,
    author:
      said('author')
        .map((text) => plain(text.replace(/^[-*+] /, '')))
        .join(', ') || undefined,
    tags: tagsIn(said('tags')),
    links: [
      ...statements.flatMap((text) => linksIn(text, outline, true)),
      ...[...paragraphsOf(outline, header.used)].flatMap((text) => linksIn(text, outline, false)),
    ],
    sections: new Set(headings.map(({ text }) => fieldName(text))),
    isCalledAdr: /^\[?adr[-_ #:]{0,3}\d/i.test(named) || /^adr[-_ ]?\d/i.test(slug),
    hasPlaceholders: PLACEHOLDER.test(title) || said('status').some(listsChoices),
    cited: outline.digest,
  }
}
