import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { type Draft, type Drafts, isChanged, missingParts } from '../files/drafts.js'
import { lineEndOf } from '../files/lines.js'
import { type Addition, describe, isScaffold, takeBack } from './files/additions.js'
import { fieldOf, settingsOf } from './files/settings.js'
import { filesOf, HOSTS } from './hosts.js'
import { AGENTS_FILE } from './instructions.js'

export const CONFIG_FILE = '.moot/config.json'
export const JOURNAL_FILE = '.moot/init.json'
const VERSION = 1
/** The journal comes with a clone, so it can name no other file. */
export const KNOWN_FILES: readonly string[] = [CONFIG_FILE, AGENTS_FILE, ...HOSTS.flatMap(filesOf)]

export interface FileRecord {
  /** How many parts of its path init made: 1 for the file, 2 with its folder. */
  made: number
  added: Addition[]
}

export interface FileChange {
  path: string
  action: 'create' | 'update' | 'delete'
  added: string[]
  removed: string[]
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')
}

function isAddition(value: unknown): boolean {
  if (!isObject(value)) return false
  if ('lines' in value) return isTexts(value.lines) && typeof value.lead === 'number'
  const { gap = '', was = 'null' } = value
  const fits = (text: unknown, shape: RegExp): boolean => typeof text === 'string' && shape.test(text)
  return isTexts(value.at) && 'value' in value && fits(gap, /^[ \t]*$/) && fits(was, /^(null|"[\w -]*")$/)
}

function isRecord(value: unknown): value is FileRecord {
  return (
    isObject(value) &&
    Number.isInteger(value.made) &&
    Array.isArray(value.added) &&
    value.added.every(isAddition)
  )
}

function recordsIn(draft: Draft): Map<string, FileRecord> {
  const settings = settingsOf(draft)
  const files = fieldOf(settings, 'files') ?? {}
  if ((fieldOf(settings, 'version') ?? VERSION) !== VERSION)
    throw new MootError('BAD_CONFIG', `${JOURNAL_FILE} is of another version. Upgrade Mootbook to use it.`)
  if (!isObject(files) || !Object.values(files).every(isRecord))
    throw new MootError(
      'BAD_CONFIG',
      `${JOURNAL_FILE} is not as init wrote it. Restore it from git, or delete it.`,
    )
  return new Map(Object.entries(files as Record<string, FileRecord>))
}

/** One addition to a line, to be short in a pull request. */
function printed(records: ReadonlyMap<string, FileRecord>): string {
  const files = [...records].map(([name, { made, added }]) => {
    const lines = added.map((addition) => `\n      ${JSON.stringify(addition)}`)
    return `    ${JSON.stringify(name)}: { "made": ${made}, "added": [${lines.join(',')}\n    ] }`
  })
  return `{\n  "version": ${VERSION},\n  "files": {\n${files.join(',\n')}\n  }\n}\n`
}

function shown(additions: readonly Addition[]): string[] {
  return additions.filter((addition) => !isScaffold(addition)).flatMap(describe)
}

/**
 * What init has added to each file. It is committed, since nothing else can tell another clone that an
 * empty `"hooks": {}` or a line of AGENTS.md was there before.
 */
export class Journal {
  private readonly drafts: Drafts
  private readonly draft: Draft
  private readonly records: Map<string, FileRecord>
  private readonly changes: Map<Draft, Pick<FileChange, 'added' | 'removed'>> = new Map()

  constructor(drafts: Drafts) {
    this.drafts = drafts
    this.draft = drafts.open(JOURNAL_FILE)
    this.records = recordsIn(this.draft)
  }

  /** The files that init has changed, the latest first. */
  files(): string[] {
    return [...this.records.keys()].filter((name) => KNOWN_FILES.includes(name)).reverse()
  }

  recordOf(name: string): FileRecord {
    return this.records.get(name) ?? { made: 0, added: [] }
  }

  /** Runs an edit, and notes what it added. */
  add(name: string, edit: (draft: Draft) => Addition[]): void {
    const draft = this.drafts.open(name)
    const isNew = draft.text === undefined
    const earlier = isNew ? { made: missingParts(draft.path), added: [] } : this.recordOf(name)
    const added = edit(draft)
    if (added.length === 0) return
    // What is added again had been deleted by hand.
    const again = added
      .filter((addition) => !('was' in addition))
      .map((addition) => describe(addition).join())
    const rest = earlier.added.filter((addition) => !again.includes(describe(addition).join()))
    this.records.set(name, { made: earlier.made, added: [...rest, ...added] })
    this.changeOf(draft).added.push(...shown(added))
  }

  /** Runs an edit that rewrites what is there. `revise` does the same to an addition, so that undo still finds it. */
  rewrite(name: string, edit: (draft: Draft) => string[], revise: (addition: Addition) => Addition): void {
    const draft = this.drafts.open(name)
    const written = edit(draft)
    if (written.length === 0) return
    const record = this.records.get(name)
    if (record) this.records.set(name, { ...record, added: record.added.map(revise) })
    this.changeOf(draft).added.push(...written)
  }

  /** Takes a file's additions out of its draft, and gives those that had to stay. The record keeps only them. */
  takeBack(name: string): string[] {
    const draft = this.drafts.open(name)
    const { made, added } = this.recordOf(name)
    const kept: Addition[] = []
    for (const addition of added.toReversed()) {
      const before = draft.text
      if (!takeBack(draft, addition)) kept.unshift(addition)
      else if (draft.text !== before) this.changeOf(draft).removed.unshift(...shown([addition]))
    }
    if (this.records.has(name)) this.records.set(name, { made, added: kept })
    return shown(kept)
  }

  forget(name: string): void {
    this.records.delete(name)
  }

  /** Brings the journal's own draft up to date, and lists every file that is to change. */
  close(): FileChange[] {
    const files = Object.fromEntries(this.records)
    if (JSON.stringify(files) !== JSON.stringify(Object.fromEntries(recordsIn(this.draft)))) {
      const text = printed(this.records)
      this.draft.text =
        this.records.size > 0 ? text.replaceAll('\n', lineEndOf(this.draft.text ?? '')) : undefined
    }
    const drafts = [...new Set([...this.changes.keys(), ...this.drafts.changed()])].filter(isChanged)
    return drafts.map((draft) => ({
      path: draft.name,
      action: draft.original === undefined ? 'create' : draft.text === undefined ? 'delete' : 'update',
      ...this.changeOf(draft),
    }))
  }

  private changeOf(draft: Draft): Pick<FileChange, 'added' | 'removed'> {
    const change = this.changes.get(draft) ?? { added: [], removed: [] }
    this.changes.set(draft, change)
    return change
  }
}
