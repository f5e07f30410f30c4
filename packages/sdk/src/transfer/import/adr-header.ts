// Finds a decision record's fields, wherever they stand: in front matter, a table, a list, lines or sections.
import { parseDate } from './dates.js'
import { type Block, type Document, normaliseLabel } from './document.js'

/** `changes` is a list of revisions, which may give the date. */
export type Field = 'status' | 'date' | 'changes' | 'author' | 'tags' | 'supersedes' | 'superseded by'

/** The parts that tell a record from other notes. */
type Section = 'decision' | 'reasons'

export interface FieldValue {
  field: Field
  /** From `Document.flatten`. */
  text: string
  line: number
  /** Whether it stays in the entry's text. */
  isKept: boolean
}

function anyOf(names: string, rest: string = '$'): RegExp {
  return new RegExp(`^(?:${names.split(', ').map(normaliseLabel).join('|')})${rest}`)
}

const STATUS = 'statut, état, estado, estatus, situação, stato, статус, ステータス, 状態, 状态, 狀態, 상태'
const DATE = 'revdate, datum, fecha, data, дата, 日付, 決定日, 作成日, 日期, 날짜, 작성일'
const CREATED = 'created, created on, created at, date created, creation date'
const AUTHOR = 'autor, autores, autoren, auteur, auteurs, decisores, décideurs, автор, авторы, 作者, 작성자'
const DECISION = 'decisão, decisione, entscheidung, besluit, решение, 決定, 决策, 决定, 결정'
const CONTEXT = 'kontext, contesto, контекст, コンテキスト, 背景, 上下文, 배경, 맥락'

const FIELDS: readonly (readonly [Field, RegExp])[] = [
  ['status', anyOf(`status, state, decision status, adr status, current status, ${STATUS}`)],
  ['date', anyOf(`date, decision date, date decided, decided, decided on, ${CREATED}, ${DATE}`)],
  ['changes', anyOf('changelog, history, change history, revision history, updated, last updated')],
  ['author', anyOf(`author, authors, deciders, decider, decision makers, decided by, ${AUTHOR}`)],
  ['tags', anyOf('tags')],
  ['supersedes', anyOf('supersedes, supercedes, replaces')],
  ['superseded by', anyOf('superseded by, superceded by, replaced by')],
]

const SECTIONS: readonly (readonly [Section, RegExp])[] = [
  ['decision', anyOf(`decision, the decision, ${DECISION}`, '(?:s|outcome|made|and[a-z]+|事項|内容|사항)?$')],
  ['reasons', anyOf(`context, problem, consequences, considered options, decision drivers, ${CONTEXT}`, '')],
]

const LABELLED: RegExp = /^[^\p{L}[]{0,6}(\p{L}[\p{L}\p{M} ()/-]{1,24}?)(?:[:：]| [-–—] )(.*)$/u
/** `Status: Accepted | Date: 2021-04-30`. */
const BETWEEN_FIELDS: RegExp = / [|·•] (?=\p{L}[\p{L} -]{1,24}:)/u
/** A blank value, or a box that is not ticked. */
const NOTHING: RegExp =
  /^(?:[^\p{L}\p{N}]*$|\[ \]|\W{0,3}(?:n[/.]?a|none|nothing|null|nil|no|not applicable|tbd)\W{0,3}(?:$|\(|yet))/iu
/** "Superseded by" may have its link on the next line, and a link may be wrapped. */
const UNFINISHED: RegExp = /(?:\b(?:by|and)|,|\[[^[\]]*)$/i
const NAMES_RECORD: RegExp = /^(?:\[|\S*\d|\w+ #?\d)/
const MAX_FIELD_LENGTH = 2000
const MAX_HEADER_LINES = 500
const MAX_WRAPPED_LINES = 4

export function findField(label: string): Field | undefined {
  if (label.length > 40 || /\p{L}\P{L}{0,9}\d/u.test(label)) return undefined
  // A label may be in two languages: `Status / Estado`.
  const spellings = [label, ...label.split(/ [/(]/)].map(normaliseLabel)
  const [whole, ...parts] = spellings.map((name) => FIELDS.find(([, names]) => names.test(name))?.[0])
  return whole ?? (parts.every((part) => part === parts[0]) ? parts[0] : undefined)
}

export function findSection({ parts }: Block): Section | undefined {
  const name = normaliseLabel(parts.join().replace(/[:：].*/, ''))
  return SECTIONS.find(([, names]) => names.test(name))?.[0]
}

/** One line of a paragraph, or several that belong together. A table's row has `cells`. */
interface Line extends Pick<Block, 'start' | 'end'> {
  text: string
  cells?: string[]
}

function* listLines({ type, parts, start, end }: Block, { flatten }: Document): Generator<Line> {
  const read = (markdown: string): string => flatten(markdown.slice(0, MAX_FIELD_LENGTH))
  if (type === 'row') yield { text: '', cells: parts.map(read), start, end }
  else if (type === 'heading') yield { text: parts.join(), start, end }
  else
    for (let at = 0, next = 1; at < parts.length; at = next++) {
      const isWrapped = (): boolean =>
        UNFINISHED.test(parts[next - 1] ?? '') && !LABELLED.test(parts[next] ?? '')
      while (next < Math.min(parts.length, at + MAX_WRAPPED_LINES) && isWrapped()) next++
      const text = read(parts.slice(at, next).join(' '))
      // The tables of AsciiDoc and reStructuredText are no tables to Markdown.
      const cells = /^h?\|/.test(text) ? text.replace(/^h?\| ?| ?\|$/g, '').split(/ ?\| ?/) : [text]
      const place = { start: start + at, end: start + next }
      yield cells.length > 1 ? { text, cells, ...place } : { text: cells.join(), ...place }
    }
}

/** `omitted` are the lines to leave out of the entry's text, since its own status, links and date say as much. */
export function readHeader(document: Document): { values: FieldValue[]; omitted: Set<number> } {
  const values: FieldValue[] = []
  const found = new Set<Field | undefined>()
  const omitted = new Set<number>()
  const omit = ({ start, end }: Pick<Line, 'start' | 'end'>): void => {
    for (let at = start; at < end; at++)
      if ((document.lines[at]?.length ?? 0) < MAX_FIELD_LENGTH / MAX_WRAPPED_LINES) omitted.add(at)
  }
  /** Returns whether the entry needs no copy of the value. */
  function add(field: Field | undefined, said: string, at: number, isKept: boolean = false): boolean {
    const text = said.trim()
    if (field && !NOTHING.test(text)) {
      values.push({ field, text, line: at + 1, isKept })
      found.add(field)
    }
    if (field === 'date')
      return text === '' || (text.length <= 30 && Object.values(parseDate(text)).some(Boolean))
    return field === 'status' || field === 'supersedes' || field === 'superseded by'
  }
  for (const [name, texts] of document.fields)
    for (const text of texts) add(findField(name), document.flatten(text), 0)

  const headings = document.blocks.filter(({ type }) => type === 'heading')
  const body = headings.find((each, at) => (at > 0 || each.level > 1) && findSection(each))
  const headerEnd = (body ?? headings[2])?.start ?? MAX_HEADER_LINES
  const footer = document.blocks.slice(-1).find(({ type }) => type === 'paragraph')
  /** The field that the current section is about. */
  let section: Field | undefined
  /** A label whose value may follow: on the next line if it has none yet, and in a list under it. */
  let label: { field: Field; block: Block; isEmpty: boolean } | undefined
  /** The fields in the head of a table that has one in each column. */
  let columns: (Field | undefined)[] | undefined

  let isHead = true

  function readRow(cells: string[], at: number): void {
    const fields = cells.map(findField)
    const isPlain = section === 'changes' || (section && !columns && !fields.some(Boolean))
    if (isPlain) add(section, cells.join(', '), at, true)
    else if (columns) for (const [index, field] of columns.entries()) add(field, cells[index] ?? '', at, true)
    else if (isHead && (fields[1] || (fields[2] && cells.length % 2 === 1))) {
      columns = fields
      return
    } else
      for (let index = 0; index < cells.length; index += 2)
        add(fields[index], cells[index + 1] ?? '', at, true)
    // Only a status has a row for each step.
    if (section !== 'status') columns = undefined
  }

  function readLine(line: Line, block: Block): void {
    const { text, start } = line
    const stated = text.split(BETWEEN_FIELDS).map((part) => LABELLED.exec(part) ?? ['', part, ''])
    const fields = stated.map(([, name = '']) => findField(name))
    const [field] = fields
    if (fields.some(Boolean) && section !== 'changes') {
      const isKept = !fields.every((each) => each && each !== 'author' && each !== 'tags')
      if (stated.map(([, , value = ''], at) => add(fields[at], value, start, isKept)).every(Boolean))
        omit(line)
      label = field && { field, block, isEmpty: stated[0]?.[2]?.trim() === '' }
      return
    }
    const isListed = label && block.type === 'item' && block.level > label.block.level
    // A field may have been left blank, with another field or plain prose after it.
    const isValue = (name: Field): boolean => (name.startsWith('super') ? NAMES_RECORD : /^[^:]*$/).test(text)
    const follows = label?.isEmpty
      ? isListed || isValue(label.field)
      : isListed && label?.block.type === 'item'
    if (add(follows ? label?.field : section, text, start)) omit(line)
    if (!isListed) label = undefined
  }

  for (const block of document.blocks) {
    // A list of changes may have a heading for each.
    if (block.type === 'heading' && !(section === 'changes' && /^\W*\d{4}\D\d/.test(block.parts.join()))) {
      const [, name = block.parts.join()] = LABELLED.exec(block.parts.join()) ?? []
      const field = findField(name)
      // Further down, a heading such as "State" or "Data" is about something else.
      const isFirst = !found.has(field) && !/^(?:state|data)$/i.test(name)
      const isField = field !== undefined && (block.start < headerEnd || isFirst)
      const hasValue = name.length + 1 < block.parts.join().length
      section = isField && !hasValue ? field : undefined
      label = columns = undefined
      isHead = true
      if (section === 'status' || section === 'date') omit(block)
      if (!isField || !hasValue || (block === headings[0] && block.level === 1)) continue
    } else if (block.start >= headerEnd && !section && (block !== footer || found.has('status'))) continue
    for (const line of listLines(block, document)) {
      if (line.cells) readRow(line.cells, line.start)
      else if (line.text !== '') readLine(line, block)
      isHead = !line.cells
    }
  }
  return { values, omitted }
}
