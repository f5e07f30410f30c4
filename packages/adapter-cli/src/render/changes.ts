// Changes to memory, for `moot diff`, `moot log` and `moot restore`: as text, or as Markdown for a pull request.

import { type Entry, safe, safeLine, type Voice } from '@mootbook/core'
import { groupBy, sortedJson, UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { counted, escapeForGitHub, formatVoice, viewEntry } from '@mootbook/core/view'
import { type DiffResult, type MemoryChange, OWN_KB, type RestoreResult } from '@mootbook/sdk'
import { PLAIN, type Style } from '../terminal/terminal.js'
import { noticeAsMarkdown, remedies } from './check.js'
import { excerpt, formatDay, idAndStatus, indented, noticeLines, spaced, topicList } from './listing.js'

/** Stored text under a change. `-` is what it took away, `+` what it brought, and `>` what it said. */
type Detail = [mark: '-' | '+' | '>', text: string]

const ACTIONS: ReadonlyMap<string | undefined, string> = new Map([
  ['edit', 'an edit'],
  ['supersede', 'a replacement'],
  ['remove', 'a removal'],
  ['retract', 'a retraction'],
  ['accept', 'an acceptance'],
  ['pick', 'a pick'],
])

function who(voice: Voice): string {
  return `${formatVoice(voice)} (${voice.agent === undefined ? 'person' : 'agent'})`
}

/** Such as `proposed by pi for Ann (agent) on 2026-01-05: an edit`. */
function headline(change: MemoryChange): string {
  const { by, at, action, replacement, commit, was, uncounted } = change
  const day = at ? ` on ${formatDay(at)}` : ''
  // Git knows who made a commit, but not whether an agent did it for them.
  const committer = commit ? ` by ${formatVoice(by)} in commit ${commit}` : ''
  let line: string = change.change
  if (was) line += `${committer}: was ${was.change} by ${who(was.by)}${day}`
  else if (change.change === 'edited' && change.event === undefined) line += ` outside Mootbook${committer}`
  else line += by.author === UNKNOWN_AUTHOR && by.agent === undefined ? day : ` by ${who(by)}${day}`
  if (action !== undefined) line += `: ${ACTIONS.get(action) ?? action}`
  if (replacement !== undefined) line += action ? `, ${replacement}` : `: replaced by ${replacement}`
  if (uncounted !== undefined) line += ` (does not count: ${uncounted})`
  return safeLine(line)
}

function formatField(name: string, value: unknown): string {
  if (name === 'text' && typeof value === 'string') return value
  const isWords = Array.isArray(value) && value.every((item) => typeof item === 'string')
  return `${name}: ${typeof value === 'string' ? value : isWords ? value.join(', ') || 'none' : (JSON.stringify(value) ?? 'none')}`
}

/** The fields that a change altered, the text first. For a new entry, its topics and default values are left out. */
function rewording({ old, new: next, change, was, entry }: MemoryChange): Detail[] {
  if (!next) return []
  const usual: Record<string, unknown> = { text: '', kind: 'note', related: [], topics: entry?.topics }
  const names = [...new Set(['text', ...Object.keys({ ...old, ...next })])].filter(
    (name) => sortedJson((old ?? usual)[name]) !== sortedJson(next[name]),
  )
  const lines = (mark: Detail[0], fields: Record<string, unknown>): Detail[] =>
    names.flatMap((name): Detail[] => (fields[name] === '' ? [] : [[mark, formatField(name, fields[name])]]))
  if (change === 'deleted' && was) return lines('-', next)
  return [...(old ? lines('-', old) : []), ...lines('+', next)]
}

function details(change: MemoryChange): Detail[] {
  const all = rewording(change)
  if (change.note) all.push(['>', change.note])
  for (const ref of change.evidence ?? []) all.push(['>', `evidence: ${ref}`])
  return all.map(([mark, text]) => [mark, safe(text)])
}

/** The changes to one entry. */
interface Block {
  entry: Entry | null
  /** What the entry says, unless a change shows that. */
  gist: string
  changes: MemoryChange[]
}

function toBlocks(all: readonly MemoryChange[]): Block[] {
  const groups = groupBy(all, ({ entry }) => [entry ? `${entry.kb} ${entry.key}` : ''])
  return [...groups.values()].map((changes) => {
    const entry = changes[0]?.entry ?? null
    const isShown = changes.some((change) => rewording(change).some(([, text]) => text === entry?.text))
    return { entry, gist: entry && !isShown ? excerpt(entry.text) : '', changes }
  })
}

/** The entry's notices, without those that its changes have told already. */
function earlierNotices({ entry, changes }: Block, style: Style): string[] {
  if (!entry || entry.status === 'removed') return []
  const view = viewEntry(entry)
  const isUntold = ({ id }: { id: string }): boolean => !changes.some(({ event }) => event === id)
  const editedBy = view.editedBy.filter(
    (editor) => !changes.some(({ change, by }) => change === 'edited' && who(by) === who(editor)),
  )
  const supersededBy = changes.some(({ replacement }) => replacement === view.supersededBy)
    ? null
    : view.supersededBy
  const [dissent, answered] = [view.dissent.filter(isUntold), view.answered.filter(isUntold)]
  return noticeLines({ ...view, editedBy, supersededBy, dissent, answered }, style)
}

function blockAsText(block: Block, style: Style): string[] {
  const { entry, gist, changes } = block
  const { red, green, dim } = style.colors
  const paint = { '-': red, '+': green, '>': dim }
  const title = entry
    ? [idAndStatus(entry, { ...style, homeKb: style.homeKb ?? OWN_KB }), topicList(entry, style), gist]
    : ['No entry']
  const lines = changes.flatMap((change) => [
    (change.was ? red : String)(headline(change)),
    // Every line has its mark, so that stored text cannot pass for a change.
    ...details(change).flatMap(([mark, text]) =>
      style.wrap(text, 6).map((line) => `  ${paint[mark](`${mark} ${line}`)}`),
    ),
  ])
  return [title.filter(Boolean).join('  '), ...indented([...lines, ...earlierNotices(block, style)])]
}

function blockAsMarkdown(block: Block): string[] {
  const { entry, gist, changes } = block
  const about =
    entry && `(${entry.status}${entry.kb === OWN_KB ? '' : `, in ${entry.kb}`}) ${topicList(entry, PLAIN)}`
  return [
    entry
      ? `- **${escapeForGitHub(safeLine(entry.id))}** ${escapeForGitHub(`${about}${gist && `: ${gist}`}`)}`
      : '- **No entry**',
    ...changes.flatMap((change) => [
      `  - ${change.was ? '❌ ' : ''}${escapeForGitHub(headline(change))}`,
      ...quoteDetails(change),
    ]),
    ...earlierNotices(block, PLAIN).map(noticeAsMarkdown),
  ]
}

function quoteDetails(change: MemoryChange): string[] {
  const labels = { '-': '**Old:** ', '+': '**New:** ', '>': '' }
  return details(change).flatMap(([mark, text], index, all) =>
    text.split('\n').map((line, at) => {
      const isFirst = at === 0 && all[index - 1]?.[0] !== mark
      const indent = '&nbsp;'.repeat(/^[ \t]*/.exec(line)?.[0].length ?? 0)
      return `    > ${isFirst && change.old ? labels[mark] : ''}${indent}${escapeForGitHub(line)}  `
    }),
  )
}

export function changesAsText(changes: readonly MemoryChange[], style: Style): string[] {
  return spaced(
    toBlocks(changes).map((block) => blockAsText(block, style)),
    style.roomy,
  )
}

/** Splits the changes by whose entries they are to. All the changes to one entry stay together. */
function toSections(changes: readonly MemoryChange[]): [title: string, changes: MemoryChange[]][] {
  const sections = groupBy(toBlocks(changes), (block) => [
    block.changes.some(({ affects }) => affects === 'person') ? 'What people wrote' : 'What agents wrote',
  ])
  return [...sections].map(([title, blocks]) => [title, blocks.flatMap((block) => block.changes)])
}

function summarise({ since, changes }: DiffResult): string {
  const counts = [...groupBy(changes, ({ change }) => [change])].map(
    ([change, { length }]) => `${length} ${change}`,
  )
  if (changes.length === 0) return `No change to memory since ${safeLine(since)}.`
  return `${counted(changes.length, 'change')} to memory since ${safeLine(since)}: ${counts.join(', ')}.`
}

export function diffAsText(result: DiffResult, style: Style): string[] {
  const sections = toSections(result.changes).map(([title, changes]) => [
    style.colors.bold(`${title}:`),
    ...changesAsText(changes, style),
  ])
  return spaced([...sections, [summarise(result), ...remedies(result.changes)]], true)
}

export function diffAsMarkdown(result: DiffResult): string[] {
  const sections = toSections(result.changes).flatMap(([title, changes]) => [
    [`#### ${title}`],
    toBlocks(changes).flatMap(blockAsMarkdown),
  ])
  const advice = remedies(result.changes).map((remedy) => [escapeForGitHub(remedy)])
  return spaced([[`### ${escapeForGitHub(summarise(result))}`], ...advice, ...sections], true)
}

export function restoreAsText(result: RestoreResult, from: string, style: Style): string[] {
  const { changes, altered, config } = result
  const outcome = [
    changes.length > 0
      ? `Restored ${counted(changes.length, 'event')}${config ? ' and .moot/config.json' : ''}. Commit the result.`
      : `Nothing was deleted since ${safeLine(from)}.`,
  ]
  if (altered.length > 0)
    outcome.push(`Left alone: ${counted(altered.length, 'altered event')}.`, ...remedies(altered))
  return spaced([changesAsText(changes, style), outcome], style.roomy)
}
