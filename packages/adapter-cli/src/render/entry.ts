// Entries in full, as trees: `moot show` and `moot graph`, for the terminal or as Markdown.

import { type Entry, safe, safeLine, type Voice } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import {
  buildArgument,
  type EvidenceView,
  escapeMarkdown,
  formatCredit,
  formatFullVoice,
  formatStatus,
  formatVoice,
  markdownFields,
  type Point,
  quoteMarkdown,
  type Replacements,
  type View,
  viewEntry,
} from '@mootbook/core/view'
import { PLAIN, type Style } from '../terminal/terminal.js'
import { excerpt, formatDay, idAndStatus, noticeLines, spaced, topicList } from './listing.js'

/** Deeper branches are drawn at this depth, so that a long chain does not walk off the screen. */
const MAX_PREFIX = 36
const TREE_CHARACTER: RegExp = /[\u2514-\u2517\u251c-\u2523\u2558-\u255a\u255e-\u2560\u2570]/

/** A node of a tree. Its texts must be safe already. */
export interface Branch {
  label: string
  body?: string
  branches?: Branch[]
}

export function drawTree(branches: readonly Branch[], style: Style, prefix: string = ''): string[] {
  const { dim } = style.colors
  return branches.flatMap(({ label, body, branches: children = [] }, index) => {
    const isLast = index === branches.length - 1
    const inner = prefix + (isLast ? '   ' : '│  ')
    const [first = '', ...rest] = style.wrap(label, inner.length)
    return [
      dim(prefix + (isLast ? '└─ ' : '├─ ')) + first,
      ...[...rest, ...(body ? bodyLines(body, inner.length, style) : [])].map((line) => dim(inner) + line),
      ...drawTree(children, style, inner.slice(0, MAX_PREFIX)),
    ]
  })
}

/** Text that could pass for a branch, such as a forged acceptance, is marked as a quotation. */
function bodyLines(text: string, indent: number, style: Style): string[] {
  if (!TREE_CHARACTER.test(text)) return style.wrap(text, indent)
  return style.wrap(text, indent + 2).map((line) => `${style.colors.dim('>')} ${line}`)
}

function treeAsMarkdown(branches: readonly Branch[], indent: string = ''): string[] {
  return branches.flatMap(({ label, body, branches: children = [] }) => [
    `${indent}- ${escapeMarkdown(label)}`,
    ...(body ? quoteMarkdown(body, `${indent}  `) : []),
    ...treeAsMarkdown(children, `${indent}  `),
  ])
}

export function renderEntry(entry: Entry, replacements: Replacements, style: Style): string[] {
  const { dim } = style.colors
  const view = viewEntry(entry)
  const tree = drawTree(toBranches(buildArgument(view, replacements), style), style)
  return [
    `${idAndStatus(view, style)}  ${safeLine(view.kind)}`,
    ...Object.entries(listFields(view, style)).flatMap(([name, value]) =>
      value ? `${dim(`${name}:`)} ${value}` : [],
    ),
    // Without the gap, a text that begins "author:" would read as a field.
    '',
    ...bodyLines(safe(view.text), 0, style),
    ...(tree.length > 0 && style.roomy ? [dim('│')] : []),
    ...tree,
  ]
}

export function entryAsMarkdown(entry: Entry, replacements: Replacements): string[] {
  const view = viewEntry(entry)
  const tree = treeAsMarkdown(toBranches(buildArgument(view, replacements), PLAIN))
  return [
    `## ${escapeMarkdown(safeLine(`${view.id}: ${formatStatus(view)} ${view.kind}`))}`,
    '',
    ...quoteMarkdown(view.text),
    '',
    ...markdownFields(listFields(view, PLAIN)),
    ...(tree.length > 0 ? ['', '### Argument', '', ...tree] : []),
  ]
}

function listFields(view: View, style: Style): Record<string, string | undefined> {
  const { claim } = view
  const [created, updated] = [view.createdAt, view.updatedAt].map(formatDay)
  return {
    topics: topicList(view, style),
    author: formatCredit(view, formatFullVoice),
    created: updated === created ? created : `${created}, updated ${updated}`,
    commit: view.commit,
    [view.commit ? 'changed' : 'scope']: view.scope && safeLine(view.scope.join(', ')),
    pinned: view.pinned ? 'yes' : undefined,
    until: view.until && `${view.until}${view.isExpired ? ` ${style.colors.yellow('(expired)')}` : ''}`,
    claim: claim && safeLine(`${claim.subject} · ${claim.predicate} · ${claim.object}`),
    confidence: view.confidence?.toString(),
    related: safeLine(view.related.join(', ')),
    note: view.deletedOutside && 'deleted by another program; this is its last known text',
    warning: view.missing,
  }
}

export function byline(act: Voice & { at?: string }, { colors }: Style): string {
  return `by ${formatVoice(act)}${act.at === undefined ? '' : ` ${colors.dim(formatDay(act.at))}`}`
}

function toBranches(points: readonly Point[], style: Style): Branch[] {
  const { bold, dim, green, red, yellow } = style.colors
  return points.map((point) => {
    const { tone, pick, link, status, by, detail, evidence, entry, command } = point
    const name = (tone ? { good: green, bad: red, warn: yellow }[tone] : dim)(safeLine(point.label))
    const branches = toBranches(point.children ?? [], style)
    if (evidence) return { label: `${name} ${safeLine(evidence.ref)}${evidenceState(evidence, style)}` }
    if (entry) {
      const label = `${name} ${idAndStatus(entry, style)}  by ${formatCredit(viewEntry(entry))}`
      return { label, body: excerpt(entry.text), branches }
    }
    let label = [
      pick && bold(safeLine(pick)),
      name,
      link && safeLine(link),
      status && `(${status})`,
      by && byline(by, style),
    ]
      .filter(Boolean)
      .join(' ')
    if (detail) label += `: ${safeLine(detail)}`
    if (command && by) branches.push({ label: dim(`a person answers with: ${safeLine(command)}`) })
    else if (command) label += `; choose with: ${safeLine(command)}`
    const body = [point.text && safe(point.text), ...(point.notes ?? []).map(safeLine)]
      .filter(Boolean)
      .join('\n')
    return { label, body, branches }
  })
}

/** What the checks found, in brackets. */
function evidenceState({ state, movedTo, sha256, material }: EvidenceView, { colors }: Style): string {
  const { dim, red, yellow } = colors
  const hash = typeof sha256 === 'string' ? `sha256 ${safeLine(sha256.slice(0, 12))}` : undefined
  const states = {
    fresh: dim(material === 'differs' ? 'fresh, only white space differs' : 'fresh'),
    moved: yellow(`moved to ${safeLine(movedTo ?? '')}`),
    stale: red('stale: has changed since'),
    missing: red('missing: the file is gone'),
    changed: red('has changed since'),
    matches: dim('matches'),
  }
  const parts = [hash, state ? states[state] : hash && dim('not at hand')].filter(Boolean)
  return parts.length > 0 ? ` (${parts.join(', ')})` : ''
}

export function renderGraph(entries: readonly Entry[], style: Style): string[] {
  const blocks = groupClaims(entries, style).map(({ label, branches }) => [
    style.colors.bold(label),
    ...drawTree(branches, style),
  ])
  return spaced(blocks, style.roomy)
}

export function graphAsMarkdown(entries: readonly Entry[]): string[] {
  const blocks = groupClaims(entries, PLAIN).map(({ label, branches }) => [
    `## ${escapeMarkdown(label)}`,
    '',
    ...treeAsMarkdown(branches),
  ])
  return spaced([['# Claims'], ...(blocks.length > 0 ? blocks : [['No entries.']])], true)
}

/** Claims by subject and predicate, so that rivals stand side by side, and then the other entries. */
function groupClaims(entries: readonly Entry[], style: Style): { label: string; branches: Branch[] }[] {
  // Different pairs can have the same title, so the key is JSON. It sorts before "none".
  const groups = groupBy(entries, ({ claim }) => [
    claim ? JSON.stringify([claim.subject, claim.predicate]) : 'none',
  ])
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => {
      const claim = group[0]?.claim
      const label = claim ? safeLine(`${claim.subject} · ${claim.predicate}`) : 'Entries without a claim'
      return { label, branches: group.map((entry) => claimBranch(viewEntry(entry), style)) }
    })
}

function claimBranch(view: View, style: Style): Branch {
  const { claim, confidence, supports } = view
  const facts = [`by ${formatCredit(view)}`]
  if (confidence !== undefined) facts.push(`confidence ${confidence}`)
  if (supports.length > 0) facts.push(`${supports.length} in support`)
  return {
    label: `${idAndStatus(view, style)}  ${claim ? `${excerpt(claim.object)}  ` : ''}${style.colors.dim(`(${facts.join(', ')})`)}`,
    body: excerpt(view.text),
    // The label has named the editors.
    branches: noticeLines({ ...view, editedBy: [] }, style).map((label) => ({ label })),
  }
}
