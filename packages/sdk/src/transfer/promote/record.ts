// Writes an entry as a decision record, named and laid out like the records beside it.
import { posix } from 'node:path'
import type { Entry, Voice } from '@mootbook/core'
import { localDay } from '@mootbook/core/driver'
import { formatFullVoice, type View, viewEntry } from '@mootbook/core/view'
import type { Drafts } from '../../files/drafts.js'
import { findLineEnd } from '../../files/drafts.js'
import { formatMarker, readMarkers, readText } from '../../promoted/markers.js'
import {
  cutAtWord,
  describeTerms,
  escapeLine,
  escapeText,
  escapeTitle,
  formatOrigin,
  INHERITED_CONTEST,
  makeTitle,
} from '../../promoted/prose.js'
import { findRecordFolder, linkToRecord, listRecords, type RecordFile } from '../../promoted/records.js'
import { capitalise, FRONT_MATTER, getStatus, STATUS_HEADING, setStatus } from '../../promoted/status.js'

/** How many of the newest records decide the style of the next. */
const SAMPLES = 5
const SLUG_LENGTH = 60

/** The files of the project that are known to state an entry. */
export interface Whereabouts {
  key: string
  importedFrom: string[]
  /** As its evidence says. Only a marker in the file proves it. */
  promotedTo: string[]
}

export interface Lineage {
  own: Whereabouts
  /** The entries that it has replaced, the nearest first. */
  replaced: Whereabouts[]
}

/** Where the drafts now state an entry. The fields are those of `PromoteResult`. */
export interface Placement {
  path: string
  created: boolean
  text: string
  superseded: string[]
}

type Style = 'nygard' | 'madr' | 'log4brains'

/** Drafts the entry's record, unless it has one, and marks the records of what it replaced as superseded. */
export function draftRecord(
  drafts: Drafts,
  entry: Entry,
  { own, replaced }: Lineage,
  request: { folder?: string; title?: string },
): Placement {
  const folder = findRecordFolder(drafts, request.folder)
  const records = listRecords(drafts.root, folder)
  // A promoted record is found by its marker, whatever it is called now.
  const findRecord = (each: Whereabouts): string | undefined =>
    listPromotedRecords(drafts, each)[0] ??
    records.find(({ path }) => readMarkers(drafts, path).includes(each.key))?.path ??
    records.find(({ path }) => each.importedFrom.includes(path))?.path
  const namesSuccessor = (path: string): boolean =>
    /super[sc]eded(?! by entry )|replaced|purged/i.test(getStatus(readText(drafts, path)))

  const existing = findRecord(own)
  const older = [...new Set(replaced.flatMap((each) => findRecord(each) ?? []))].filter(
    (path) => path !== existing && !namesSuccessor(path),
  )
  const title = request.title ?? makeTitle(entry.text)
  const path = existing ?? createRecord(drafts, entry, { folder, records, title, older })
  const draft = drafts.open(path)
  if (entry.status === 'accepted' && draft.text && /\bproposed\W*$/i.test(getStatus(draft.text)))
    draft.text = setStatus(draft.text, 'accepted')
  for (const each of older) {
    const status = `superseded by ${linkToRecord(drafts, path, each)}`
    drafts.open(each).text = setStatus(readText(drafts, each), status)
  }
  return { path, created: !existing, text: draft.text ?? '', superseded: older }
}

/** Lists the records that these entries were promoted to, and that do not yet say that they are superseded. */
export function listRecordsInForce(drafts: Drafts, entries: readonly Whereabouts[]): string[] {
  return entries
    .flatMap((each) => listPromotedRecords(drafts, each))
    .filter((path) => !/super[sc]eded|replaced|purged/i.test(getStatus(readText(drafts, path))))
}

function listPromotedRecords(drafts: Drafts, { key, promotedTo }: Whereabouts): string[] {
  return promotedTo.filter(
    (path) => /\d.*\.md$/.test(posix.basename(path)) && readMarkers(drafts, path).includes(key),
  )
}

/** Drafts a new record beside `records`, which supersedes those at the paths `older`. Returns its path. */
function createRecord(
  drafts: Drafts,
  entry: Entry,
  {
    folder,
    records,
    title,
    older,
  }: { folder: string; records: RecordFile[]; title: string; older: string[] },
): string {
  const isLog4brains = drafts.has('.log4brains.yml')
  const day = localDay(Date.now())
  const { start, separator, number } = nextName(records, day, isLog4brains)
  const stem = posix.join(folder, start + `-${makeSlug(title)}`.replaceAll('-', separator))
  let path = `${stem}.md`
  // Where names go by date, two decisions of one day can have one title.
  for (let count = 2; drafts.has(path); count++) path = `${stem}${separator}${count}.md`

  const samples = records.slice(-SAMPLES).map((record) => readText(drafts, record.path))
  const { style, model } = chooseStyle(samples.filter(Boolean).reverse(), isLog4brains)
  const bullet = /^([-*+]) /m.exec(model)?.[1] ?? '-'
  const heading = numberLike(model, number) + escapeTitle(title)
  const links = older.map((each) => `Supersedes ${linkToRecord(drafts, each, path)}`)
  const lines = layOut(entry, { style, bullet, heading, day, links })
  drafts.open(path).text = [...lines, formatMarker(entry.key), ''].join(findLineEnd(model))
  return path
}

/** Says how the next record's name begins. It has a number unless the folder goes by dates. */
function nextName(
  records: readonly RecordFile[],
  day: string,
  isDatedByDefault: boolean,
): { start: string; separator: string; number?: number } {
  const isDated = ({ number }: RecordFile): boolean => /^(?:19|20)\d\d-?\d\d-?\d\d$/.test(number)
  const [dated, numbered] = [records.filter(isDated), records.filter((record) => !isDated(record))]
  if (dated.length > numbered.length || (records.length === 0 && isDatedByDefault)) {
    const { prefix = '', number = '', separator = '-' } = dated.at(-1) ?? {}
    return { start: prefix + (number.includes('-') ? day : day.replaceAll('-', '')), separator }
  }
  const { prefix = '', number = '0000', separator = '-' } = numbered.at(-1) ?? {}
  const next = Number(number) + 1
  return { start: prefix + String(next).padStart(number.length, '0'), separator, number: next }
}

function makeSlug(title: string): string {
  const words = title
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+|['’]/gu, '')
    .normalize('NFC')
    .match(/[\p{L}\p{N}\p{M}]+/gu)
  const slug = words?.join('-') ?? 'decision'
  // File systems count bytes.
  return cutAtWord(slug, /^[\w-]*$/.test(slug) ? SLUG_LENGTH : SLUG_LENGTH / 2, '-')
}

function detectStyle(record: string): Style {
  if (STATUS_HEADING.test(record)) return 'nygard'
  if (FRONT_MATTER.test(record)) return 'madr'
  if (/^[-*+] [*_]{0,2}status/im.test(record)) return 'log4brains'
  return /^#+ +(?:Context and Problem Statement|Decision Outcome)/im.test(record) ? 'madr' : 'nygard'
}

/** Picks the commonest style of the samples, and the newest record in it as a model. The samples are newest first. */
function chooseStyle(samples: readonly string[], isLog4brains: boolean): { style: Style; model: string } {
  const styles = samples.map(detectStyle)
  const votes = (style: Style): number => styles.filter((each) => each === style).length
  const [style] = styles.toSorted((a, b) => votes(b) - votes(a))
  if (style) return { style, model: samples[styles.indexOf(style)] ?? '' }
  return isLog4brains ? { style: 'log4brains', model: '' } : { style: 'nygard', model: '# 1. Title' }
}

/** Numbers a title as the model's is numbered, such as `12. ` or `ADR-012: `. Returns an empty string if it is not. */
function numberLike(model: string, number: number | undefined): string {
  const [, before = '', digits, after = ''] =
    /^# +((?:adr|decision)[- ]?)?(\d{1,5})([.:] | [-–—] )/im.exec(model) ?? []
  if (digits === undefined || number === undefined) return ''
  return before + String(number).padStart(digits.startsWith('0') ? digits.length : 1, '0') + after
}

/** Lays out what the entry says, and no more. A section that it cannot fill, such as consequences, is left out. */
function layOut(
  entry: Entry,
  {
    style,
    bullet,
    heading,
    day,
    links,
  }: { style: Style; bullet: string; heading: string; day: string; links: string[] },
): string[] {
  const list = (items: string[]): string[] => items.map((item) => `${bullet} ${item}`)
  const section = (name: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${name}`, '', ...lines, ''] : []
  const standing = entry.status === 'accepted' ? 'accepted' : 'proposed'
  // A record's status is that of the option which it describes.
  const status = entry.kind === 'rejected' ? 'rejected' : standing
  const title = [`# ${heading}`, '']
  const argument = list([...describeTerms(entry), ...describeArgument(viewEntry(entry))])
  const context = [formatOrigin(entry), ...(argument.length > 0 ? ['', ...argument] : [])]
  const decision = escapeText(entry.text)
  if (style === 'nygard')
    return [
      ...[...title, `Date: ${day}`, ''],
      ...section('Status', [capitalise(status), ...links.flatMap((link) => ['', link])]),
      ...section('Context', context),
      ...section('Decision', decision),
    ]
  const isMadr = style === 'madr'
  return [
    ...(isMadr
      ? ['---', `status: ${status}`, `date: ${day}`, '---', ...title]
      : [...title, ...list([`Status: ${status}`, `Date: ${day}`]), '']),
    ...section('Context and Problem Statement', context),
    ...section('Decision Outcome', decision),
    ...section(isMadr ? 'More Information' : 'Links', list(links)),
  ]
}

/** Lists what speaks for and against the entry, and how that was settled. */
function describeArgument({ evidence, supports, contests, rivals, resolution, missing }: View): string[] {
  const by = (voice: Voice): string => `by ${escapeLine(formatFullVoice(voice))}`
  const saying = (words: string | undefined): string => (words ? `: ${escapeLine(words)}` : '.')
  return [
    ...evidence
      .filter(({ promoted }) => promoted !== true)
      .map(({ ref, isStale, state }) => `Evidence${isStale ? ` (${state})` : ''}${saying(ref)}`),
    ...supports.map((support) => `Supported ${by(support)}${saying(support.note)}`),
    ...contests.map((contest) => {
      const { inheritedFrom, proposes, answer, answeredBy, reason } = contest
      // Being replaced answers no contest.
      const outcome = [
        proposes && `proposing ${proposes}`,
        answeredBy?.type !== 'supersede' && answer,
      ].filter(Boolean)
      const aside = outcome.length > 0 ? ` (${escapeLine(outcome.join(', '))})` : ''
      return `${inheritedFrom ? INHERITED_CONTEST : 'Contested'} ${by(contest)}${aside}${saying(reason)}`
    }),
    // A rival's words are not quoted, since a purge of that entry would not reach them here.
    ...rivals.map((rival) => `Rival claim ${by(rival)}: see entry ${escapeLine(rival.id)}.`),
    ...(resolution?.verdict === 'accept' ? [`Accepted ${by(resolution)}${saying(resolution.note)}`] : []),
    ...(missing ? [`Incomplete: ${missing}.`] : []),
  ]
}
