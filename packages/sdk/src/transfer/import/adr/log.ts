import { dirname, resolve } from 'node:path'
import { percentDecoded } from '@mootbook/core/driver'
import type { DateOrder } from '../api.js'
import { orderShownBy, readDate } from '../dates.js'
import { derivedId, type Fate, type Item, type Skip, shortHash, skip, topicsFrom } from '../item.js'
import { stemOf } from '../markdown/notes.js'
import { numberOf } from './kind.js'
import type { Mention } from './links.js'
import type { DecisionRecord } from './record.js'

function identityOf({ file }: DecisionRecord): string {
  return derivedId('adr', file.origin)
}

function decoded(href: string): string {
  return percentDecoded(href.replace(/[?#].*/s, ''))
}

/** Records as they refer to each other. */
export class DecisionLog {
  private readonly byName: Map<string, DecisionRecord[]> = new Map()
  private readonly successors: Map<DecisionRecord, DecisionRecord> = new Map()
  private readonly looped: Set<DecisionRecord> = new Set()
  private readonly orders: Map<string, DateOrder | undefined> = new Map()

  constructor(records: readonly DecisionRecord[]) {
    for (const record of records) {
      const { file, slug, title } = record
      const folder = `in ${this.folderOf(record)}`
      const names = [`path ${file.path}`, `slug ${slug}`, `number ${numberOf(slug)}`, `title ${title}`]
      for (const name of [folder, ...names, ...names.map((each) => `${each} ${folder}`)])
        this.byName.get(name.toLowerCase())?.push(record) ?? this.byName.set(name.toLowerCase(), [record])
    }
    // What a record says of itself comes before what others say of it.
    for (const record of records)
      for (const by of this.linked(record, 'superseded by')) this.retire(record, by)
    for (const record of records) {
      // A proposal to supersede retires nothing yet, and a rejected one never will.
      if (record.status.standing === 'live' || record.status.word === 'rejected') continue
      for (const old of this.linked(record, 'supersedes'))
        if (old.status.word !== 'partly superseded') this.retire(old, record)
    }
    this.cutLoops()
  }

  itemOf(record: DecisionRecord, givenOrder: DateOrder | undefined): Item {
    const { file, slug, title, body, status, statusLine, date, author, tags, cited } = record
    const notes: string[] = []
    let doubt: Skip | undefined
    const readings = readDate(date?.text ?? '')
    const inName = /^\d{4}-?\d\d-?\d\d(?!\d)/.test(slug) ? readDate(slug.slice(0, 10)).dmy : undefined
    let createdAt = readings.dmy ?? readings.mdy
    if (date && readings.dmy && readings.mdy && readings.dmy !== readings.mdy) {
      const order = givenOrder ?? this.orderBeside(record)
      createdAt = [readings.dmy, readings.mdy].find((day) => day === inName) ?? (order && readings[order])
      const [dmy, mdy] = [readings.dmy.slice(0, 10), readings.mdy.slice(0, 10)]
      const why = `its date may be ${dmy} or ${mdy}. Say which with --date-order dmy or mdy, or write it that way`
      if (!createdAt) doubt = skip(file, 'AMBIGUOUS_DATE', why, date.line)
      else if (!givenOrder)
        notes.push(`Its date was read as ${createdAt.slice(0, 10)}, going by the other dates here.`)
    } else if (date && !createdAt) {
      const instead = inName ? 'the date in its name' : 'the time of the import'
      notes.push(`Its date, on line ${date.line}, is not a day such as 2021-04-30, so it has ${instead}.`)
    }
    if (statusLine && !status.standing && !this.successors.has(record))
      notes.push(`Its status, on line ${statusLine.line}, is not a known one, so it is proposed.`)

    const successor = this.successors.get(record)
    const linked = this.linked(record)
    // An entry shows only one of those that it replaces.
    const [replaced, second] = linked.filter((other) => this.successors.get(other) === record)
    const related = linked.filter((other) => other !== successor && (other !== replaced || second))
    const remarks = status.remarks.length > 0 ? `Status: ${status.remarks.join('\n')}` : ''
    const text = [title, remarks, body].filter(Boolean).join('\n\n')
    return {
      identity: identityOf(record),
      file,
      line: 1,
      content: {
        topics: topicsFrom(['adr', ...tags], 'adr'),
        text,
        kind: 'decision',
        related: related.map(identityOf),
      },
      fate: this.fateOf(record, notes),
      author,
      createdAt: createdAt ?? inName,
      cites: 'file',
      cited,
      likeness: shortHash(text, createdAt),
      doubt,
      notes,
    }
  }

  private fateOf(record: DecisionRecord, notes: string[]): Fate {
    const { status, links } = record
    const successor = this.successors.get(record)
    if (successor)
      return { is: 'superseded', by: identityOf(successor), note: `Superseded by ${successor.slug}.` }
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
    if (status.standing === undefined || status.standing === 'live') return { is: 'live' }
    return { is: status.standing, note: `Its decision record says "${status.word}".` }
  }

  private folderOf({ file, slug }: DecisionRecord): string {
    return stemOf(file.path) === slug ? dirname(file.path) : dirname(dirname(file.path))
  }

  private orderBeside(record: DecisionRecord): DateOrder | undefined {
    const folder = `in ${this.folderOf(record)}`.toLowerCase()
    if (!this.orders.has(folder)) {
      const dates = this.byName.get(folder)?.map(({ date }) => readDate(date?.text ?? ''))
      this.orders.set(folder, orderShownBy(dates ?? []))
    }
    return this.orders.get(folder)
  }

  /** A number or a title means a record in the same folder. A file's name may mean one anywhere. */
  private find(from: DecisionRecord, { href, words }: Mention, isLoose: boolean): DecisionRecord | undefined {
    const here = `in ${this.folderOf(from)}`
    const isWeb = href !== undefined && /^[a-z]+:/i.test(href)
    const path = decoded(href ?? words).replaceAll('\\', '/')
    const slug = stemOf(path)
    const names = isWeb && !isLoose ? [] : [`slug ${slug} ${here}`]
    if (!isWeb) names.unshift(`path ${resolve(dirname(from.file.path), path)}`)
    // The link's file may have been renamed since.
    if (!isWeb && (isLoose || href === undefined)) {
      const number = numberOf(href === undefined ? words : slug) ?? numberOf(words)
      names.push(`slug ${slug}`, `title ${words.replace(/^["“]|["”.]{1,2}$/g, '')} ${here}`)
      if (number !== undefined && (isLoose || /^\D/.test(words))) names.push(`number ${number} ${here}`)
    }
    const found = names.map((name) => this.byName.get(name.toLowerCase())).find((all) => all?.length === 1)
    return found?.[0] === from ? undefined : found?.[0]
  }

  private linked(record: DecisionRecord, only?: string): DecisionRecord[] {
    const links = record.links.filter(({ relation }) => only === undefined || relation === only)
    return [...new Set(links.flatMap((link) => this.find(record, link, link.relation !== 'related') ?? []))]
  }

  /** An entry has one replacement. Any others stay related to it. */
  private retire(record: DecisionRecord, by: DecisionRecord): void {
    if (!this.successors.has(record)) this.successors.set(record, by)
  }

  /** The last record of a loop stays in force. */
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
