// `.moot/init.json`: the list of what init has added to each file. It is committed, since nothing else can tell
// another clone that an empty `"hooks": {}` or a line of AGENTS.md was there before.
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { CONFIG_FILE } from '@mootbook/node'
import * as v from 'valibot'
import { type Draft, Drafts, findTextLinks, isChanged, missingParts } from '../files/drafts.js'
import { findLineEnd } from '../files/lines.js'
import { type Addition, describeAddition, removeAddition, summarise } from './additions.js'
import { AGENTS_FILE, HOSTS, hostFiles } from './hosts.js'
import { readSetting } from './settings-file.js'

export const JOURNAL_FILE = '.moot/init.json'
const VERSION = 1
/** The journal comes with a clone, so it is not trusted to name any file but these. */
export const KNOWN_FILES: readonly string[] = [CONFIG_FILE, AGENTS_FILE, ...HOSTS.flatMap(hostFiles)]

export interface FileChange {
  path: string
  action: 'create' | 'update' | 'delete'
  added: string[]
  removed: string[]
}

interface FileRecord {
  /** How many parts of its path init made: 1 for the file, 2 with its folder. */
  made: number
  added: Addition[]
}

const strings = v.pipe(v.array(v.string()), v.nonEmpty())
// Undo writes `gap` and `was` into a host's settings, so they may hold nothing that a host would run.
const recordSchema = v.object({
  made: v.pipe(v.number(), v.integer()),
  added: v.array(
    v.union([
      v.object({ lines: strings, lead: v.number() }),
      v.object({
        lines: v.optional(v.never()),
        at: strings,
        value: v.unknown(),
        gap: v.optional(v.pipe(v.string(), v.regex(/^[ \t]*$/))),
        was: v.optional(v.pipe(v.string(), v.regex(/^(null|"[\w -]*")$/))),
      }),
    ]),
  ),
})

/** Drafts that follow links which are checked out as text, so that init edits the same files in every clone. */
export async function openDrafts(root: string): Promise<Drafts> {
  return new Drafts(root, await findTextLinks(root, KNOWN_FILES))
}

/** Runs every step even if one fails, so that one error names all the files that need mending. */
export function runAll(steps: readonly (() => void)[], advice: string): void {
  const failures: MootError[] = []
  for (const step of steps) {
    try {
      step()
    } catch (error) {
      if (!(error instanceof MootError)) throw error
      failures.push(error)
    }
  }
  const messages = new Set(failures.map(({ message }) => message))
  if (failures[0])
    throw new MootError(failures[0].code, [...messages, `Nothing was changed. ${advice}`].join('\n'))
}

/** Makes edits to drafts and records them. Nothing is written until the drafts are saved. */
export class Journal {
  readonly drafts: Drafts
  private readonly draft: Draft
  private readonly records: Map<string, FileRecord>
  private readonly changes: Map<Draft, Pick<FileChange, 'added' | 'removed'>> = new Map()

  constructor(drafts: Drafts) {
    this.drafts = drafts
    this.draft = drafts.open(JOURNAL_FILE)
    this.records = parseRecords(this.draft)
  }

  /** The files that init has changed, the latest first. */
  files(): string[] {
    return [...this.records.keys()].filter((name) => KNOWN_FILES.includes(name)).reverse()
  }

  record(name: string): FileRecord {
    return this.records.get(name) ?? { made: 0, added: [] }
  }

  /** Runs an edit, and records what it added. */
  add(name: string, edit: (draft: Draft) => Addition[]): void {
    const draft = this.drafts.open(name)
    const earlier =
      draft.text === undefined ? { made: missingParts(draft.path), added: [] } : this.record(name)
    const added = edit(draft)
    if (added.length === 0) return
    // Whatever is added again had been deleted by hand, so its earlier record goes.
    const again = added.filter((each) => !('was' in each)).map((each) => describeAddition(each).join())
    const rest = earlier.added.filter((each) => !again.includes(describeAddition(each).join()))
    this.records.set(name, { made: earlier.made, added: [...rest, ...added] })
    this.changeTo(draft).added.push(...summarise(added))
  }

  /** Records that `lines` were rewritten in place. `revise` does the same to an addition, so that undo still finds it. */
  revise(name: string, lines: readonly string[], revise: (addition: Addition) => Addition): void {
    const record = this.records.get(name)
    if (record) this.records.set(name, { ...record, added: record.added.map(revise) })
    this.changeTo(this.drafts.open(name)).added.push(...lines)
  }

  /** Takes a file's additions out of its draft and its record. Returns a summary of those that had to stay. */
  removeAdditions(name: string): string[] {
    const draft = this.drafts.open(name)
    const { made, added } = this.record(name)
    const kept: Addition[] = []
    for (const addition of added.toReversed()) {
      const before = draft.text
      if (!removeAddition(draft, addition)) kept.unshift(addition)
      else if (draft.text !== before) this.changeTo(draft).removed.unshift(...summarise([addition]))
    }
    if (this.records.has(name)) this.records.set(name, { made, added: kept })
    return summarise(kept)
  }

  forget(name: string): void {
    this.records.delete(name)
  }

  /** Brings the journal's own draft up to date, and lists every file that is to change. */
  close(): FileChange[] {
    if (JSON.stringify([...this.records]) !== JSON.stringify([...parseRecords(this.draft)])) {
      const text = formatRecords(this.records).replaceAll('\n', findLineEnd(this.draft.text ?? ''))
      this.draft.text = this.records.size > 0 ? text : undefined
    }
    const drafts = [...new Set([...this.changes.keys(), ...this.drafts.changed()])].filter(isChanged)
    return drafts.map((draft) => ({
      path: draft.name,
      action: draft.original === undefined ? 'create' : draft.text === undefined ? 'delete' : 'update',
      ...this.changeTo(draft),
    }))
  }

  private changeTo(draft: Draft): Pick<FileChange, 'added' | 'removed'> {
    const change = this.changes.get(draft) ?? { added: [], removed: [] }
    this.changes.set(draft, change)
    return change
  }
}

function parseRecords(draft: Draft): Map<string, FileRecord> {
  if ((readSetting(draft, 'version') ?? VERSION) !== VERSION)
    throw new MootError('BAD_CONFIG', `${JOURNAL_FILE} is of another version. Upgrade Mootbook to use it.`)
  const files = readSetting(draft, 'files') ?? {}
  if (isObject(files) && Object.values(files).every((record) => v.is(recordSchema, record)))
    return new Map(Object.entries(files as Record<string, FileRecord>))
  throw new MootError(
    'BAD_CONFIG',
    `${JOURNAL_FILE} is not as init wrote it. Restore it from git, or delete it.`,
  )
}

/** One addition to a line, to be short in a pull request. */
function formatRecords(records: ReadonlyMap<string, FileRecord>): string {
  const files = [...records].map(([name, { made, added }]) => {
    const lines = added.map((addition) => `\n      ${JSON.stringify(addition)}`)
    return `    ${JSON.stringify(name)}: { "made": ${made}, "added": [${lines.join(',')}\n    ] }`
  })
  return `{\n  "version": ${VERSION},\n  "files": {\n${files.join(',\n')}\n  }\n}\n`
}
