// Imports decision records: tells them from other Markdown, and resolves which supersedes which.
import { existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { groupBy, percentDecoded } from '@mootbook/core/driver'
import { AGENTS_FILE, listPromotedPaths } from '../../promoted/markers.js'
import { RECORD_FOLDER } from '../../promoted/records.js'
import { ADR_PREFIX, type DecisionRecord, type Mention } from './adr-record.js'
import type { DateOrder } from './api.js'
import { inferOrder, parseDate, settleDate } from './dates.js'
import { DOCUMENT_FILE, fileStem } from './document.js'
import {
  deriveId,
  type Fate,
  type FoundFile,
  type ImportContext,
  type Importer,
  type Item,
  limitTopics,
  type MarkdownKind,
  makeTopics,
  type Skip,
  shortHash,
  skip,
} from './importer.js'

const INDEX: RegExp =
  /^(?:0+[-_])?(?:_?index|readme|toc|summary|contents|_sidebar|(?:adr|decision)[-_]?(?:log|index))$/i
const INSTRUCTIONS: RegExp =
  /^(?:agents?|claude|gemini|copilot-instructions|contributing|changelog)(?:\.local)?$/i
/** `0012-use-a-template` is a record. */
const TEMPLATE: RegExp =
  /^(?:[_.]|0+[-_]|(?:m?adr|decision|record)s?[-_.]?)*template\b|^[^1-9]*[-_.]template$|^(?:adr-?)?(?:n{3,}|x{3,}|yyyymmdd)\b/i

const NUMBER: RegExp = new RegExp(
  `^(${ADR_PREFIX}|(?:decision|record|rfc|[a-z]?dr)[-_ #:]{0,3}|#)?(\\d{1,8})(?!\\d)`,
  'i',
)
/** How log4brains names its records. One of those with no status is accepted. */
const LOG4BRAINS: RegExp = /^20\d{6}-/

export const importer: Importer = {
  fileName: DOCUMENT_FILE,
  async read(files, context) {
    const promotedFrom = new Map<DecisionRecord, string | undefined>()
    for (const file of [...files, ...context.neighbours])
      if (file.kind === 'record' && file.record)
        promotedFrom.set(file.record, await findPromotedEntry(file, context))
    return readRecords(files, promotedFrom, context)
  },
}

/** Returns the key of the entry here that a record was promoted from, if there is one. */
async function findPromotedEntry(
  file: FoundFile,
  { marked, root }: ImportContext,
): Promise<string | undefined> {
  for (const key of file.markers?.values() ?? []) {
    const entry = await marked.find(key)
    const paths = listPromotedPaths(entry?.evidence ?? []).filter((path) => path !== AGENTS_FILE)
    // People begin a new record by copying an old one, and do not see the marker that comes along.
    const isCopy =
      file.inProject !== undefined &&
      !paths.includes(file.inProject) &&
      paths.some((path) => existsSync(join(root, path)))
    if (entry && !isCopy) return entry.key
  }
  return undefined
}

/**
 * `records` holds the neighbours too, with the entry that each record was promoted from. A neighbour gives meaning to
 * links, and is imported only to bring its entry up to date when one of `files` supersedes it.
 */
function* readRecords(
  files: readonly FoundFile[],
  records: ReadonlyMap<DecisionRecord, string | undefined>,
  { planner, dateOrder }: ImportContext,
): Generator<Item | Skip> {
  const log = new DecisionLog([...records.keys()])
  const asked = new Set(files.map(({ record }) => record))
  const items = new Map<string, Item>()
  /** By identity, the key of each record's first entry, if it has or will have one. */
  const keys = new Map<string, string | undefined>()
  const neighbours: Item[] = []
  const pickTopics = limitTopics([...records.keys()].map(({ tags }) => makeTopics(['adr', ...tags], 'adr')))
  for (const [record, writtenFrom] of records) {
    const item = { ...log.makeItem(record, dateOrder), writtenFrom }
    item.topics = pickTopics(item.content.topics)
    keys.set(item.identity, planner.reserveKey(item, asked.has(record)))
    if (asked.has(record)) items.set(item.identity, item)
    else if (keys.get(item.identity)) neighbours.push(item)
  }
  const replaced = neighbours.filter(({ fate }) => fate.is === 'superseded' && items.has(fate.by))
  for (const item of [...items.values(), ...replaced]) yield resolveLinks(item, keys)
  for (const file of files) {
    if (file.kind === 'template') yield skip(file, 'TEMPLATE', 'it is a template')
    if (file.kind === 'index') yield skip(file, 'INDEX', 'it is an index of the decision records')
  }
}

/** Turns an item's links from the identities of records into the keys of their entries. */
function resolveLinks(item: Item, keys: ReadonlyMap<string, string | undefined>): Item {
  const { content, fate, notes = [] } = item
  const linked = {
    ...item,
    content: { ...content, related: content.related.flatMap((id) => keys.get(id) ?? []) },
  }
  if (fate.is !== 'superseded') return linked
  const by = keys.get(fate.by)
  if (by !== undefined) return { ...linked, fate: { ...fate, by } }
  const note = `${fate.note} That is not imported, so until it is, this one is retracted.`
  return { ...linked, fate: { is: 'retracted', note: fate.note }, notes: [...notes, note] }
}

function parseNumber(name: string): number | undefined {
  const digits = NUMBER.exec(name)?.[2]
  return digits === undefined ? undefined : Number(digits)
}

/** Returns a number with its series, as `shop-adr-pay-1`, if the name has more before its number than `ADR`. */
function parseCode(name: string): string | undefined {
  const [, series = '', digits] = NUMBER.exec(name) ?? []
  return /[a-z][-_][a-z]/i.test(series) ? `${series}${Number(digits)}` : undefined
}

/** Tells what a Markdown file is, by its name, its folder and its sections. */
export function classify(record: DecisionRecord): MarkdownKind {
  const { file, slug, decides, explains, status, statusLine, isCalledAdr, hasPlaceholders } = record
  const stem = fileStem(file.path)
  const folder = basename(dirname(file.path))
  const isNumbered = parseNumber(slug) !== undefined
  const isDated = /^\d{4}-?\d\d-?\d\d/.test(slug)
  const hasStatus = status.standing !== undefined || status.listsChoices
  const isRecord =
    isCalledAdr ||
    (decides && (explains || statusLine !== undefined || (isNumbered && !isDated))) ||
    (hasStatus && (explains || RECORD_FOLDER.test(folder) || (isNumbered && !isDated))) ||
    (isNumbered && RECORD_FOLDER.test(folder))

  if (INSTRUCTIONS.test(stem)) return 'notes'
  // A record may be the README of a folder of its own.
  if (INDEX.test(stem) && !(isRecord && isNumbered && slug !== stem)) return 'index'
  // People leave a template's list of statuses in a real record, but that has a number.
  const isBlank = hasPlaceholders || (status.listsChoices && !parseNumber(slug))
  if (TEMPLATE.test(stem) || (isRecord && (isBlank || /^\.?templates?$/i.test(folder)))) return 'template'
  if (isRecord) return 'record'
  return isNumbered || hasStatus ? 'numbered' : 'notes'
}

/** Settles the kinds that depend on a file's folder: in one that is mostly records, they are records or their index. */
export function classifyByFolder(files: readonly FoundFile[]): void {
  const balance = new Map<string, number>()
  for (const { kind, path } of files) {
    const weight = kind === 'record' || kind === 'template' ? 1 : kind === 'notes' ? -1 : 0
    balance.set(dirname(path), (balance.get(dirname(path)) ?? 0) + weight)
  }
  for (const file of files) {
    if (file.kind !== 'numbered' && file.kind !== 'index') continue
    if ((balance.get(dirname(file.path)) ?? 0) <= 0)
      Object.assign(file, { kind: 'notes', format: 'markdown' })
    else if (file.kind === 'numbered') file.kind = 'record'
  }
}

function identify({ file }: DecisionRecord): string {
  return deriveId('adr', file.origin)
}

/** Names a record's folder, for the keys of a lookup. A record that is a README belongs to the folder above its own. */
function inFolder({ file, slug }: DecisionRecord): string {
  return `in ${fileStem(file.path) === slug ? dirname(file.path) : dirname(dirname(file.path))}`
}

/** A set of records, with the links among them resolved. */
export class DecisionLog {
  /** The records under each name that a link may use, in lower case. */
  private readonly byName: Map<string, DecisionRecord[]>
  private readonly successors: Map<DecisionRecord, DecisionRecord> = new Map()
  private readonly looped: Set<DecisionRecord> = new Set()
  private readonly orders: Map<string, DateOrder | undefined> = new Map()

  constructor(records: readonly DecisionRecord[]) {
    this.byName = groupBy(records, (record) => {
      const { file, slug, title } = record
      const folder = inFolder(record)
      const names = [
        `path ${file.path}`,
        `slug ${slug}`,
        `number ${parseNumber(slug)}`,
        `title ${title}`,
        `code ${parseCode(slug) ?? file.path}`,
      ]
      return [folder, ...names, ...names.map((each) => `${each} ${folder}`)].map((name) => name.toLowerCase())
    })
    // What a record says of itself comes before what others say of it.
    for (const record of records)
      for (const by of this.listLinked(record, 'superseded by')) this.retire(record, by)
    for (const record of records) {
      // A proposal to supersede retires nothing yet, and a rejected one never will.
      if (record.status.standing === 'live' || record.status.standing === 'rejected') continue
      for (const old of this.listLinked(record, 'supersedes'))
        if (old.status.word !== 'partly superseded') this.retire(old, record)
    }
    this.cutLoops()
  }

  /** Its links to other records are their identities. */
  makeItem(record: DecisionRecord, givenOrder: DateOrder | undefined): Item {
    const { file, text, scope, status, statusLine, author, tags, cited } = record
    const notes = [...record.notes]
    const { written, inName, doubt } = this.readDates(record, givenOrder, notes)
    if (statusLine && !status.standing && !this.successors.has(record))
      notes.push(`Its status, on line ${statusLine.line}, is not a known one, so it is proposed.`)

    const successor = this.successors.get(record)
    const linked = this.listLinked(record)
    // An entry shows only one of those that it replaces.
    const [replaced, second] = linked.filter((other) => this.successors.get(other) === record)
    const related = linked.filter((other) => other !== successor && (other !== replaced || second))
    return {
      identity: identify(record),
      file,
      line: 1,
      content: {
        topics: makeTopics(['adr', ...tags], 'adr'),
        text,
        kind: status.standing === 'rejected' ? 'rejected' : 'decision',
        related: related.map(identify),
        ...(scope && { scope }),
      },
      fate: this.decideFate(record, notes),
      author,
      createdAt: written ?? inName,
      cites: 'file',
      cited,
      likeness: shortHash(text, written),
      doubt,
      notes,
    }
  }

  /** A record's date is its own, or else the earliest of its changes. Its own gives a doubt if it stays ambiguous. */
  private readDates(
    record: DecisionRecord,
    givenOrder: DateOrder | undefined,
    notes: string[],
  ): { written?: string; inName?: string; doubt?: Skip } {
    const { file, slug, dates } = record
    const [, named] = /^(\d{4}-?\d\d-?\d\d)(?:\d{4,6})?(?!\d)/.exec(slug) ?? []
    const inName = named && parseDate(named).dmy
    const readings = dates.map(({ text }) => parseDate(text))
    const order = givenOrder ?? inferOrder(readings) ?? this.inferFolderOrder(record)
    const days = readings.map((each) => settleDate(each, order, inName))
    const own = dates[0]?.field === 'date' ? dates[0] : undefined
    const written = (own && days[0]) ?? days.filter(Boolean).sort()[0]
    const unsettled = readings.findIndex(({ dmy }, at) => dmy && !days[at])
    const { dmy, mdy } = readings[own && days[0] ? 0 : unsettled] ?? readings[days.indexOf(written)] ?? {}
    const why = `may be ${dmy?.slice(0, 10)} or ${mdy?.slice(0, 10)}. Say which with --date-order dmy or mdy, or write it that way`
    if (own && unsettled === 0)
      return { inName, doubt: skip(file, 'AMBIGUOUS_DATE', `its date ${why}`, own.line) }
    if (own && !days[0])
      notes.push(`Its date, on line ${own.line}, is not a day such as 2021-04-30, so it was not used.`)
    else if (!own && unsettled >= 0)
      notes.push(`A date on line ${dates[unsettled]?.line} was not used, since it ${why}.`)
    else if (dmy && mdy && dmy !== mdy && !givenOrder)
      notes.push(`Its date was read as ${written?.slice(0, 10)}, going by the other dates here.`)
    return { written, inName }
  }

  private decideFate(record: DecisionRecord, notes: string[]): Fate {
    const { slug, status, statusLine, links } = record
    const successor = this.successors.get(record)
    if (successor)
      return { is: 'superseded', by: identify(successor), note: `Superseded by ${successor.slug}.` }
    if (this.looped.has(record)) {
      notes.push('It and the records that it replaces supersede each other in a loop, so it stays live.')
      return { is: 'live' }
    }
    const named = links.find(({ relation }) => relation === 'superseded by')
    if (status.standing === 'superseded') {
      notes.push('It is superseded, but its replacement was not found, so it is retracted.')
      return {
        is: 'retracted',
        note: `Superseded${named ? ` by ${named.words}` : ''}, says its decision record.`,
      }
    }
    if (!statusLine && LOG4BRAINS.test(slug))
      return { is: 'accepted', note: 'Its log4brains record has no status.' }
    if (!statusLine) notes.push('It has no status, so it is proposed.')
    if (status.standing !== 'accepted' && status.standing !== 'retracted') return { is: 'live' }
    return { is: status.standing, note: `Its decision record says "${status.word}".` }
  }

  /** Finds the order of day and month that the dates in the record's folder prove. */
  private inferFolderOrder(record: DecisionRecord): DateOrder | undefined {
    const folder = inFolder(record).toLowerCase()
    if (!this.orders.has(folder)) {
      const dates = this.byName.get(folder)?.flatMap(({ dates }) => dates.map(({ text }) => parseDate(text)))
      this.orders.set(folder, inferOrder(dates ?? []))
    }
    return this.orders.get(folder)
  }

  /** A number or a title means a record in the same folder. A file's name may mean one anywhere. */
  private find(from: DecisionRecord, { href, words }: Mention, isLoose: boolean): DecisionRecord | undefined {
    const here = inFolder(from)
    const isWeb = href !== undefined && /^[a-z]+:/i.test(href)
    const path = percentDecoded((href ?? words).replace(/[?#].*/s, '')).replaceAll('\\', '/')
    const slug = fileStem(path)
    const names = [`slug ${slug} ${here}`, ...(/\d.*\p{L}{3}/u.test(slug) ? [`slug ${slug}`] : [])]
    if (!isWeb) {
      names.unshift(`path ${resolve(dirname(from.file.path), path)}`)
      names.push(`code ${parseCode(slug) ?? parseCode(words)}`)
      // The link's file may have been renamed since, or moved to a folder of retired records.
      const number = (href === undefined ? undefined : parseNumber(slug)) ?? parseNumber(words)
      const title = words.replace(/^["“]|["”.]{1,2}$/g, '')
      if (isLoose || href === undefined) names.push(`slug ${slug}`, `title ${title} ${here}`)
      if (number !== undefined && (isLoose || NUMBER.exec(words)?.[1]?.match(/^[a-z]/i)))
        names.push(`number ${number} ${here}`)
      if (number !== undefined && isLoose)
        names.push(`number ${number} in ${dirname(dirname(from.file.path))}`)
    }
    const found = names.map((name) => this.byName.get(name.toLowerCase())).find((all) => all?.length === 1)
    return found?.[0] === from ? undefined : found?.[0]
  }

  private listLinked(record: DecisionRecord, only?: string): DecisionRecord[] {
    const links = record.links.filter(({ relation }) => only === undefined || relation === only)
    return [...new Set(links.flatMap((link) => this.find(record, link, link.relation !== 'related') ?? []))]
  }

  /** An entry has one replacement. Any others stay related to it. */
  private retire(record: DecisionRecord, by: DecisionRecord): void {
    if (!this.successors.has(record)) this.successors.set(record, by)
  }

  /** Where records supersede each other in a loop, the last one stays in force. */
  private cutLoops(): void {
    const walks = new Map<DecisionRecord, DecisionRecord>()
    for (const start of [...this.successors.keys()]) {
      let last = start
      let next: DecisionRecord | undefined = start
      for (; next && !walks.has(next); next = this.successors.get(next)) {
        walks.set(next, start)
        last = next
      }
      if (!next || walks.get(next) !== start) continue
      this.successors.delete(last)
      this.looped.add(last)
    }
  }
}
