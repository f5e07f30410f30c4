// The edits that init makes to a file. Each returns a record of what it added, by which undo takes it out again.
// Those records are stored in the journal, so their fields must not change.
import { isDeepStrictEqual } from 'node:util'
import { type Node, stripComments } from 'jsonc-parser'
import { badConfig, nodeValue } from '../config/json-file.js'
import type { Draft } from '../files/drafts.js'
import { appendLines, type LinesAddition, removeLines } from '../files/lines.js'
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
export interface ValueAddition {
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
  return rest !== undefined || (!isToml(draft) && removeEachLine(draft, addition.lines))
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
