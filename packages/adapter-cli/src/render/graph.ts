import { type Entry, safeLine } from '@mootbook/core'
import { creditFor } from '@mootbook/core/view'
import { PLAIN, type Style } from '../terminal/style.js'
import { freshnessLines } from './freshness.js'
import { dissentLines, spaced } from './listing.js'
import { heading, treeAsMarkdown } from './markdown.js'
import { excerpt, idAndStatus } from './parts.js'
import { type Branch, drawTree } from './tree.js'

const NO_CLAIM = 'Entries without a claim'

type Section = [title: string, branches: Branch[]]

function branchOf(entry: Entry, style: Style): Branch {
  const { claim, confidence, supports, text } = entry
  const facts = [
    `by ${creditFor(entry)}`,
    ...(confidence === undefined ? [] : [`confidence ${confidence}`]),
    ...(supports.length === 0 ? [] : [`${supports.length} in support`]),
  ]
  return {
    label: `${idAndStatus(entry, style)}  ${claim ? `${excerpt(claim.object)}  ` : ''}${style.colors.dim(`(${facts.join(', ')})`)}`,
    body: excerpt(text),
    branches: [...dissentLines(entry, undefined, style), ...freshnessLines(entry, style)].map((label) => ({
      label,
    })),
  }
}

/** Claims by subject and predicate, so that rivals stand side by side; then the other entries. */
function sectionsOf(entries: readonly Entry[], style: Style): Section[] {
  const claims = new Map<string, Section>()
  const others: Branch[] = []
  for (const entry of entries) {
    if (!entry.claim) {
      others.push(branchOf(entry, style))
      continue
    }
    const { subject, predicate } = entry.claim
    // Two matters can have one title, and their claims are not rivals.
    const matter = JSON.stringify([subject, predicate])
    const section = claims.get(matter) ?? [safeLine(`${subject} · ${predicate}`), []]
    claims.set(matter, section)
    section[1].push(branchOf(entry, style))
  }
  const sorted = [...claims].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, section]) => section)
  return others.length > 0 ? [...sorted, [NO_CLAIM, others]] : sorted
}

export function renderGraph(entries: readonly Entry[], style: Style): string[] {
  const blocks = sectionsOf(entries, style).map(([title, branches]) => [
    style.colors.bold(title),
    ...drawTree(branches, style),
  ])
  return spaced(blocks, style.roomy)
}

export function graphAsMarkdown(entries: readonly Entry[]): string[] {
  const blocks = sectionsOf(entries, PLAIN).map(([title, branches]) => [
    heading(2, title),
    '',
    ...treeAsMarkdown(branches),
  ])
  return spaced([[heading(1, 'Claims')], ...(blocks.length > 0 ? blocks : [['No entries.']])], true)
}
