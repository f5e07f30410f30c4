import { isDeepStrictEqual } from 'node:util'
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { type Node, stripComments } from 'jsonc-parser'
import type { Draft } from '../../files/drafts.js'
import { appendLines, type LinesAddition, removeLines } from '../../files/lines.js'
import { inline, insertMember, removeMember, replaceValue, sourceOf } from './json-edit.js'
import { nodeAt, plainValue, treeOf } from './json-tree.js'
import { fieldOf, isToml, settingsOf } from './settings.js'

/** One value, put in a JSON file. */
export interface ValueAddition {
  at: string[]
  value: unknown
  /** It is an item of the list at `at`. */
  item?: true
  /** The source of the value that it replaced. */
  was?: string
  /** What stood inside its container, which was empty. */
  gap?: string
  /** It stays for as long as the file holds anything else. */
  last?: true
}

export type Addition = LinesAddition | ValueAddition

/** What gives a blank JSON file a place for members. */
const ROOT = '{}'

/** Only makes room for another addition, and so is not worth showing. */
export function isScaffold(addition: Addition): boolean {
  if ('lines' in addition) return addition.lines[0] === ROOT
  return addition.at[0] === 'version' || [ROOT, '[]'].includes(JSON.stringify(addition.value))
}

export function addLines(draft: Draft, lines: string[]): Addition[] {
  const { text, addition } = appendLines(draft.text ?? '', lines)
  draft.text = text
  return [addition]
}

function find({ name, text = '' }: Draft, at: readonly string[]): Node | undefined {
  return nodeAt(treeOf(name, text), at)
}

/** Sets a value or adds an item, making the objects above it as needed. */
export function addValue(draft: Draft, wanted: ValueAddition): Addition[] {
  const { at, value, item } = wanted
  const path = item ? at : at.slice(0, -1)
  const container = find(draft, path)
  // A section that is null is an empty one, and undo puts the null back.
  if (!container || container.type === 'null') {
    const made =
      path.length > 0 ? addValue(draft, { at: path, value: item ? [] : {} }) : addLines(draft, [ROOT])
    return [...made, ...addValue(draft, wanted)]
  }
  if (container.type !== (item ? 'array' : 'object'))
    throw new MootError(
      'BAD_CONFIG',
      `${draft.name}: "${path.join('.')}" must be ${item ? 'a list' : 'an object'}.`,
    )
  const before = draft.text ?? ''
  const present = item ? undefined : find(draft, at)
  if (present) {
    draft.text = replaceValue(before, present, JSON.stringify(value))
    return [{ ...wanted, was: sourceOf(before, present) }]
  }
  const { text, gap } = insertMember(before, container, item ? undefined : at.at(-1), value)
  draft.text = text
  return [{ ...wanted, ...(gap !== undefined && { gap }) }]
}

export function addVersion(draft: Draft, version: number): Addition[] {
  if (find(draft, ['version'])) return []
  const isEmpty = !find(draft, [])?.children?.length
  return addValue(draft, { at: ['version'], value: version, ...(isEmpty && { last: true }) })
}

/** Adds `[a.b]` to a TOML file. A JSON string or list of strings is valid TOML too. */
export function addTable(draft: Draft, at: readonly string[], fields: object): Addition[] {
  const lines = Object.entries(fields).map(([key, value]) => `${key} = ${inline(value)}`)
  const added = addLines(draft, [`[${at.join('.')}]`, ...lines])
  try {
    if (fieldOf(settingsOf(draft), ...at)) return added
  } catch {
    // The file was good before, so the fault is the one below.
  }
  throw new MootError(
    'BAD_CONFIG',
    `${draft.name}: "${at[0]}" cannot take another server. Give each one a [${at[0]}.NAME] table.`,
  )
}

function takeLines(draft: Draft, addition: LinesAddition): boolean {
  const { name, text = '' } = draft
  if (addition.lines[0] === ROOT && find(draft, [])?.children?.length) return false
  if (isToml(draft)) {
    // A key that was added to the table since would fall into the table above.
    const at = addition.lines[0]?.slice(1, -1).split('.') ?? []
    const [now, added] = [text, addition.lines.join('\n')].map((each) =>
      fieldOf(settingsOf({ name, text: each }), ...at),
    )
    if (!isDeepStrictEqual(now, added)) return now === undefined
  }
  const rest = removeLines(text, addition)
  if (rest !== undefined) {
    draft.text = rest
    return true
  }
  const found = addition.lines.filter((line) => removeLines(text, { lines: [line], lead: 0 }) !== undefined)
  if (isToml(draft)) return false
  // They have been parted, or some have been reworded or deleted.
  for (const line of found.reverse()) draft.text = removeLines(draft.text ?? '', { lines: [line], lead: 0 })
  return found.length === addition.lines.length || !/\bmoot\b/.test(draft.text ?? '')
}

function takeValue(draft: Draft, { at, value, item, was, gap, last }: ValueAddition): boolean {
  const text = draft.text ?? ''
  const isUntouched = (node: Node, expected: unknown): boolean =>
    isDeepStrictEqual(plainValue(node), expected) &&
    stripComments(sourceOf(text, node)) === sourceOf(text, node)
  const place = find(draft, at)
  if (!place) return true
  if (last && find(draft, [])?.children?.length !== 1) return false
  const candidates = item ? (place.children ?? []) : [place]
  const whole = candidates.findLast((node) => isUntouched(node, value))
  if (whole) {
    draft.text = was === undefined ? removeMember(text, whole, gap) : replaceValue(text, whole, was)
    return true
  }
  if (!item) return false
  // A host's own editor puts a further hook in the group that has the same matcher.
  const hook = [fieldOf(value, 'hooks') ?? value].flat()[0]
  const hooks = candidates.flatMap((node) => nodeAt(node, ['hooks'])?.children ?? [node])
  const shared = hooks.findLast((node) => isUntouched(node, hook) && node.parent?.children?.length !== 1)
  if (shared) draft.text = removeMember(text, shared)
  const command = isObject(hook) ? hook.command : undefined
  return shared !== undefined || !hooks.some((node) => nodeAt(node, ['command'])?.value === command)
}

/** Takes an addition out again. False if it stays, because somebody has changed it since. */
export function takeBack(draft: Draft, addition: Addition): boolean {
  if (draft.text === undefined) return true
  return 'lines' in addition ? takeLines(draft, addition) : takeValue(draft, addition)
}

/** For a person. It shows only what was added, as the lines around it may hold a token. */
export function describe(addition: Addition): string[] {
  if ('lines' in addition) return addition.lines
  return [`${addition.at.join('.')}${addition.item ? '[]' : ''}: ${JSON.stringify(addition.value)}`]
}
