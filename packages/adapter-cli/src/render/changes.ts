import { type Entry, safe, safeLine, type Voice } from '@mootbook/core'
import { groupBy, sortedJson, UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { counted, voiceOf } from '@mootbook/core/view'
import type { DiffResult, MemoryChange, RestoreResult } from '@mootbook/sdk'
import { OWN_KB } from '@mootbook/sdk/internal'
import { PLAIN, type Style } from '../terminal/style.js'
import { spaced } from './listing.js'
import { inert } from './markdown.js'
import { dayOf, excerpt, idAndStatus, remedies, topicList } from './parts.js'

/** Stored text under a change. `-` is what it took away, `+` what it brought, and `>` what it said. */
type Detail = [mark: '-' | '+' | '>', text: string]

const SECTIONS = { person: 'What people wrote', agent: 'What agents wrote' } as const
const ACTIONS: ReadonlyMap<string | undefined, string> = new Map([
  ['edit', 'an edit'],
  ['supersede', 'a replacement'],
  ['remove', 'a removal'],
  ['retract', 'a retraction'],
  ['accept', 'an acceptance'],
  ['pick', 'a pick'],
])

function who(voice: Voice): string {
  return `${voiceOf(voice)} (${voice.agent === undefined ? 'person' : 'agent'})`
}

function headline({
  change,
  by,
  at,
  action,
  replacement,
  commit,
  was,
  event,
  uncounted,
}: MemoryChange): string {
  // Git knows who made a commit, but not whether an agent did it for them.
  const culprit = commit ? ` by ${voiceOf(by)} in commit ${commit}` : ''
  const isFromFiles = was !== undefined || (change === 'edited' && event === undefined)
  const author = by.author === UNKNOWN_AUTHOR && by.agent === undefined ? '' : ` by ${who(by)}`
  const what = action === undefined ? '' : `: ${ACTIONS.get(action) ?? action}`
  const parts = [
    change,
    isFromFiles ? `${was ? '' : ' outside Mootbook'}${culprit}` : `${author}${at ? ` on ${dayOf(at)}` : ''}`,
    was ? `: was ${was.change} by ${who(was.by)}${at ? ` on ${dayOf(at)}` : ''}` : '',
    what,
    replacement === undefined ? '' : action ? `, ${replacement}` : `: replaced by ${replacement}`,
    uncounted === undefined ? '' : ` (does not count: ${uncounted})`,
  ]
  return safeLine(parts.join(''))
}

function spellField(name: string, value: unknown): string {
  if (name === 'text' && typeof value === 'string') return value
  const isWords = Array.isArray(value) && value.every((item) => typeof item === 'string')
  return `${name}: ${typeof value === 'string' ? value : isWords ? value.join(', ') || 'none' : (JSON.stringify(value) ?? 'none')}`
}

/** The fields that differ, the text first. Those of a new entry that its heading shows are left out. */
function rewording({ old, new: next, change, was, entry }: MemoryChange): Detail[] {
  if (!next) return []
  const usual: Record<string, unknown> = { text: '', kind: 'note', related: [], topics: entry?.topics }
  const names = [...new Set(['text', ...Object.keys({ ...old, ...next })])].filter(
    (name) => sortedJson((old ?? usual)[name]) !== sortedJson(next[name]),
  )
  const lines = (mark: Detail[0], fields: Record<string, unknown>): Detail[] =>
    names.flatMap((name): Detail[] => (fields[name] === '' ? [] : [[mark, spellField(name, fields[name])]]))
  if (change === 'deleted' && was) return lines('-', next)
  return [...(old ? lines('-', old) : []), ...lines('+', next)]
}

function details(change: MemoryChange): Detail[] {
  const { note, evidence = [] } = change
  const said = [...(note ? [note] : []), ...evidence.map((ref) => `evidence: ${ref}`)]
  return [...rewording(change), ...said.map((text): Detail => ['>', text])].map(([mark, text]) => [
    mark,
    safe(text),
  ])
}

interface Block {
  entry: Entry | null
  /** What the entry says, unless a change shows that. */
  gist: string
  changes: MemoryChange[]
}

function toBlocks(changes: readonly MemoryChange[]): Block[] {
  return [...groupBy(changes, ({ entry }) => [entry ? `${entry.kb} ${entry.key}` : '']).values()].map(
    (group) => {
      const entry = group[0]?.entry ?? null
      const isShown = group.some((change) => rewording(change).some(([, text]) => text === entry?.text))
      return { entry, gist: entry && !isShown ? excerpt(entry.text) : '', changes: group }
    },
  )
}

function blockAsText({ entry, gist, changes }: Block, style: Style): string[] {
  const { colors } = style
  const paint = { '-': colors.red, '+': colors.green, '>': colors.dim }
  const title = entry
    ? [idAndStatus(entry, { ...style, homeKb: style.homeKb ?? OWN_KB }), topicList(entry, style), gist]
    : ['No entry']
  return [
    title.filter(Boolean).join('  '),
    ...changes.flatMap((change) => [
      `  ${(change.was ? colors.red : String)(headline(change))}`,
      // Every line has its mark, so that stored text cannot pass for a change.
      ...details(change).flatMap(([mark, text]) =>
        style.wrap(text, 6).map((line) => `    ${paint[mark](`${mark} ${line}`)}`),
      ),
    ]),
  ]
}

function blockAsMarkdown({ entry, gist, changes }: Block): string[] {
  const labels = { '-': 'Old', '+': 'New', '>': '' }
  const title = entry
    ? `**${inert(safeLine(entry.id))}** ${inert(`(${entry.status}${entry.kb === OWN_KB ? '' : `, in ${entry.kb}`}) ${topicList(entry, PLAIN)}${gist && `: ${gist}`}`)}`
    : '**No entry**'
  const quoted = (change: MemoryChange): string[] =>
    details(change).flatMap(([mark, text], index, all) =>
      text.split('\n').map((line, at) => {
        const label =
          at === 0 && all[index - 1]?.[0] !== mark && change.old && labels[mark]
            ? `**${labels[mark]}:** `
            : ''
        return `    > ${label}${'&nbsp;'.repeat(/^[ \t]*/.exec(line)?.[0].length ?? 0)}${inert(line)}  `
      }),
    )
  return [
    `- ${title}`,
    ...changes.flatMap((change) => [
      `  - ${change.was ? '❌ ' : ''}${inert(headline(change))}`,
      ...quoted(change),
    ]),
  ]
}

export function changesAsText(changes: readonly MemoryChange[], style: Style): string[] {
  return spaced(
    toBlocks(changes).map((block) => blockAsText(block, style)),
    style.roomy,
  )
}

function toSections(changes: readonly MemoryChange[]): [title: string, blocks: Block[]][] {
  return [
    ...groupBy(toBlocks(changes), (block) => [
      SECTIONS[block.changes.some(({ affects }) => affects === 'person') ? 'person' : 'agent'],
    ]),
  ]
}

function summarise({ since, changes }: DiffResult): string {
  const counts = [...groupBy(changes, ({ change }) => [change])].map(
    ([change, { length }]) => `${length} ${change}`,
  )
  if (changes.length === 0) return `No change to memory since ${safeLine(since)}.`
  return `${counted(changes.length, 'change')} to memory since ${safeLine(since)}: ${counts.join(', ')}.`
}

export function diffAsText(result: DiffResult, style: Style): string[] {
  const sections = toSections(result.changes).map(([title, blocks]) => [
    style.colors.bold(`${title}:`),
    ...spaced(
      blocks.map((block) => blockAsText(block, style)),
      style.roomy,
    ),
  ])
  return spaced([...sections, [summarise(result), ...remedies(result.changes)]], true)
}

export function diffAsMarkdown(result: DiffResult): string[] {
  const sections = toSections(result.changes).flatMap(([title, blocks]) => [
    [`#### ${title}`],
    blocks.flatMap(blockAsMarkdown),
  ])
  const advice = remedies(result.changes).map((remedy) => [inert(remedy)])
  return spaced([[`### ${inert(summarise(result))}`], ...advice, ...sections], true)
}

export function restoreAsText(
  { changes, altered, config }: RestoreResult,
  from: string,
  style: Style,
): string[] {
  const outcome =
    changes.length > 0
      ? `Restored ${counted(changes.length, 'event')}${config ? ' and .moot/config.json' : ''}. Commit the result.`
      : `Nothing was deleted since ${safeLine(from)}.`
  const left =
    altered.length > 0
      ? [`Left alone: ${counted(altered.length, 'altered event')}.`, ...remedies(altered)]
      : []
  return spaced(
    [changesAsText(changes, style), [outcome, ...left]].filter(({ length }) => length > 0),
    style.roomy,
  )
}
