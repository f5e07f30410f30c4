import { posix } from 'node:path'
import { type Entry, MootError } from '@mootbook/core'
import type { Drafts } from '../../files/drafts.js'
import { promotedKeysIn } from '../../promoted/markers.js'
import { adrFolderOf, nextName, recordsIn } from './adr-folder.js'
import { statusWords, withStatus } from './adr-status.js'
import { habitsOf } from './adr-style.js'
import { adrText, statusWordOf } from './adr-text.js'
import type { Placed } from './origins.js'
import type { Plan } from './plan.js'
import { inline, slugOf, titleOf } from './prose.js'

const SAMPLES = 5

function today(): string {
  const now = new Date()
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

export function linkTo(path: string, text: string, from: string): string {
  const title =
    /^# +(.*\S)/m.exec(text)?.[1]?.replace(/(?<!\\)[[\]]/g, '\\$&') ?? inline(posix.basename(path))
  const target = posix
    .relative(posix.dirname(from), path)
    .replace(/[ #%()?<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  return `[${title}](${target})`
}

/** One file that cannot be read must not stop every promotion. */
export function readText(drafts: Drafts, path: string): string {
  try {
    return drafts.open(path).text ?? ''
  } catch (error) {
    if (error instanceof MootError) return ''
    throw error
  }
}

/** True until the record names the record that supersedes it. */
function lacksSuccessor(text: string): boolean {
  return !/super[sc]eded(?! by entry )|replaced|purged/i.test(statusWords(text))
}

function promotedRecordsOf(drafts: Drafts, { key, promotedTo }: Placed): string[] {
  return promotedTo.filter(
    (path) => /\d.*\.md$/.test(posix.basename(path)) && promotedKeysIn(readText(drafts, path)).includes(key),
  )
}

/** The records that these entries were promoted to, and that do not yet say that they are superseded. */
export function recordsInForce(drafts: Drafts, entries: readonly Placed[]): string[] {
  return entries
    .flatMap((each) => promotedRecordsOf(drafts, each))
    .filter((path) => !/super[sc]eded|replaced|purged/i.test(statusWords(readText(drafts, path))))
}

/** A project's decision records, as far as promoting needs them. */
export class AdrLog {
  private readonly drafts: Drafts
  private readonly folder: string
  private readonly records: ReturnType<typeof recordsIn>

  constructor(drafts: Drafts, folder: string | undefined) {
    this.drafts = drafts
    this.folder = adrFolderOf(drafts, folder)
    this.records = recordsIn(drafts.root, this.folder)
  }

  /** The record that an entry was promoted to, whatever it is called now, or was imported from. */
  private recordOf(entry: Placed): string | undefined {
    const { key, importedFrom } = entry
    const paths = this.records.map(({ path }) => path)
    return (
      promotedRecordsOf(this.drafts, entry)[0] ??
      paths.find((path) => promotedKeysIn(readText(this.drafts, path)).includes(key)) ??
      paths.find((path) => importedFrom.includes(path))
    )
  }

  plan(entry: Entry, [own, ...replaced]: readonly [Placed, ...Placed[]], title: string | undefined): Plan {
    const existing = this.recordOf(own)
    const older = [...new Set(replaced.flatMap((each) => this.recordOf(each) ?? []))].filter(
      (path) => path !== existing && lacksSuccessor(readText(this.drafts, path)),
    )
    const path = existing ?? this.create(entry, title ?? titleOf(entry.text), older)
    const draft = this.drafts.open(path)
    const { text = '' } = draft
    if (statusWordOf(entry) === 'accepted' && /\bproposed\W*$/i.test(statusWords(text)))
      draft.text = withStatus(text, 'accepted')
    for (const each of older)
      this.drafts.open(each).text = withStatus(
        readText(this.drafts, each),
        `superseded by ${linkTo(path, text, each)}`,
      )
    return { path, ref: path, isNew: !existing, text: draft.text ?? '', superseded: older }
  }

  private create(entry: Entry, title: string, older: readonly string[]): string {
    const isLog4brains = this.drafts.has('.log4brains.yml')
    const samples = this.records
      .slice(-SAMPLES)
      .reverse()
      .map(({ path }) => readText(this.drafts, path))
    const habits = habitsOf(samples.filter(Boolean), isLog4brains ? 'log4brains' : 'nygard')
    const day = today()
    const { start, separator, number } = nextName(this.records, day, isLog4brains)
    const stem = posix.join(
      this.folder,
      `${start}-${slugOf(title)}`.replace(/-/g, (dash, at) => (at < start.length ? dash : separator)),
    )
    let path = `${stem}.md`
    // Where names go by date, two decisions of one day can have one title.
    for (let count = 2; this.drafts.has(path); count++) path = `${stem}${separator}${count}.md`
    const heading =
      (number === undefined ? '' : habits.numbering(number)) + inline(title).replaceAll(']', '\\]')
    const supersedes = older.map((each) => linkTo(each, readText(this.drafts, each), path))
    this.drafts.open(path).text = adrText({ entry, heading, day, supersedes }, habits)
    return path
  }
}
