// The edits that init makes to files, and the journal that lists them. Each edit returns a record of what it added,
// by which undo takes it out again. The journal, `.moot/init.json`, is committed, since nothing else can tell another
// clone that an empty `"hooks": {}` was there before. So the fields of those records must not change.

import { isDeepStrictEqual } from 'node:util'
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { CONFIG_FILE } from '@mootbook/node'
import { type Node, stripComments } from 'jsonc-parser'
import * as v from 'valibot'
import { badConfig, nodeValue } from '../config/json-file.js'
import {
  appendLines,
  type Draft,
  Drafts,
  findLineEnd,
  findTextLinks,
  isChanged,
  type LinesAddition,
  missingParts,
  removeLines,
} from '../files/drafts.js'
import { LAUNCHER_FILE } from './command.js'
import { AGENTS_FILE, HOSTS, hostFiles } from './hosts.js'
import {
  childNode,
  findNode,
  formatInline,
  getField,
  hookNodes,
  insertMember,
  isToml,
  nodeSource,
  readSetting,
  removeMember,
  replaceValue,
} from './settings-file.js'

/** One value that was put in a JSON file. */
interface ValueAddition {
  at: string[]
  value: unknown
  /** It is an item of the list at `at`. */
  item?: true
  /** The source text of the value that it replaced. */
  was?: string
  /** The white space that its container held while it was empty. */
  gap?: string
  /** It stays for as long as the file holds anything else. */
  last?: true
}

export type Addition = LinesAddition | ValueAddition

/** The line that turns a blank file into JSON. */
const EMPTY_OBJECT = '{}'

export function addLines(draft: Draft, lines: string[]): Addition[] {
  const { text, addition } = appendLines(draft.text ?? '', lines)
  draft.text = text
  return [addition]
}

/** Sets a value or adds an item, making the objects above it as needed. */
export function addValue(draft: Draft, wanted: ValueAddition): Addition[] {
  const { at, value, item } = wanted
  const path = item ? at : at.slice(0, -1)
  const container = findNode(draft, path)
  // A section that is null counts as empty, and undo puts the null back.
  if (!container || container.type === 'null') {
    const made =
      path.length > 0 ? addValue(draft, { at: path, value: item ? [] : {} }) : addLines(draft, [EMPTY_OBJECT])
    return [...made, ...addValue(draft, wanted)]
  }
  if (container.type !== (item ? 'array' : 'object'))
    throw badConfig(draft.name, `"${path.join('.')}" must be ${item ? 'a list' : 'an object'}.`)
  const before = draft.text ?? ''
  const present = item ? undefined : findNode(draft, at)
  if (present) {
    draft.text = replaceValue(before, present, JSON.stringify(value))
    return [{ ...wanted, was: nodeSource(before, present) }]
  }
  const { text, gap } = insertMember(before, container, item ? undefined : at.at(-1), value)
  draft.text = text
  return [{ ...wanted, ...(gap !== undefined && { gap }) }]
}

export function addVersion(draft: Draft, version: number): Addition[] {
  if (findNode(draft, ['version'])) return []
  return addValue(draft, {
    at: ['version'],
    value: version,
    ...(countMembers(draft) === 0 && { last: true }),
  })
}

/** Adds `[a.b]` to a TOML file. A JSON string or list of strings is valid TOML too. */
export function addTable(draft: Draft, at: readonly string[], fields: object): Addition[] {
  const lines = Object.entries(fields).map(([key, value]) => `${key} = ${formatInline(value)}`)
  const added = addLines(draft, [`[${at.join('.')}]`, ...lines])
  try {
    if (readSetting(draft, ...at)) return added
  } catch {
    // The file was valid before, so the new table clashes with an inline one.
  }
  throw badConfig(draft.name, `"${at[0]}" cannot take another server. Give each one a [${at[0]}.NAME] table.`)
}

/** Takes an addition out again. Returns false if it stays, because somebody has changed it since. */
export function removeAddition(draft: Draft, addition: Addition): boolean {
  if (draft.text === undefined) return true
  if (!('lines' in addition)) return removeValue(draft, addition)
  if (addition.lines[0] === EMPTY_OBJECT && countMembers(draft) > 0) return false
  if (isToml(draft)) {
    // If a key has been added to the table, removing the heading would move it to the table above.
    const at = addition.lines[0]?.slice(1, -1).split('.') ?? []
    const now = readSetting(draft, ...at)
    const added = readSetting({ name: draft.name, text: addition.lines.join('\n') }, ...at)
    if (!isDeepStrictEqual(now, added)) return now === undefined
  }
  const rest = removeLines(draft.text, addition)
  if (rest !== undefined) draft.text = rest
  // Half of a table or a program would be broken.
  return rest !== undefined || (!/\.(toml|js)$/.test(draft.name) && removeEachLine(draft, addition.lines))
}

/** For lines that no longer stand together, or of which some have been reworded or deleted. */
function removeEachLine(draft: Draft, lines: readonly string[]): boolean {
  let removed = 0
  for (const line of lines.toReversed()) {
    const rest = removeLines(draft.text ?? '', { lines: [line], lead: 0 })
    if (rest === undefined) continue
    draft.text = rest
    removed++
  }
  return removed === lines.length || !/\bmoot\b/.test(draft.text ?? '')
}

function removeValue(draft: Draft, { at, value, item, was, gap, last }: ValueAddition): boolean {
  const text = draft.text ?? ''
  const isUntouched = (node: Node, expected: unknown): boolean =>
    isDeepStrictEqual(nodeValue(node), expected) &&
    stripComments(nodeSource(text, node)) === nodeSource(text, node)
  const place = findNode(draft, at)
  if (!place) return true
  if (last && countMembers(draft) !== 1) return false
  const whole = (item ? (place.children ?? []) : [place]).findLast((node) => isUntouched(node, value))
  if (whole) {
    draft.text = was === undefined ? removeMember(text, whole, gap) : replaceValue(text, whole, was)
    return true
  }
  if (!item) return false

  // A host's own editor puts a further hook in the group that has the same matcher. Then only ours is removed.
  const [hook] = [getField(value, 'hooks') ?? value].flat()
  const hooks = hookNodes(place)
  const shared = hooks.findLast((node) => isUntouched(node, hook) && node.parent?.children?.length !== 1)
  if (shared) draft.text = removeMember(text, shared)
  const command = getField(hook, 'command')
  return shared !== undefined || !hooks.some((node) => childNode(node, 'command')?.value === command)
}

function countMembers(draft: Draft): number {
  return findNode(draft, [])?.children?.length ?? 0
}

/** An addition as lines for a person. Nothing around it is shown, since that may hold a token. */
export function describeAddition(addition: Addition): string[] {
  if ('lines' in addition) return addition.lines
  return [`${addition.at.join('.')}${addition.item ? '[]' : ''}: ${JSON.stringify(addition.value)}`]
}

/** Describes the additions, except those that only make room for another. */
export function summarise(additions: readonly Addition[]): string[] {
  const isScaffold = (addition: Addition): boolean =>
    'lines' in addition
      ? addition.lines[0] === EMPTY_OBJECT
      : addition.at[0] === 'version' || [EMPTY_OBJECT, '[]'].includes(JSON.stringify(addition.value))
  return additions.filter((addition) => !isScaffold(addition)).flatMap(describeAddition)
}

// The journal

export const JOURNAL_FILE = '.moot/init.json'
const VERSION = 1
/** The journal comes with a clone, so it is not trusted to name any file but these. */
export const KNOWN_FILES: readonly string[] = [
  CONFIG_FILE,
  AGENTS_FILE,
  LAUNCHER_FILE,
  ...HOSTS.flatMap(hostFiles),
]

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
  private readonly draft: Draft
  private readonly records: Map<string, FileRecord>
  private readonly changes: Map<Draft, Pick<FileChange, 'added' | 'removed'>> = new Map()

  constructor(readonly drafts: Drafts) {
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
