import { allEvidenceOf, citationOf } from '../model/citation.js'
import type { Claim, Entry, Status } from '../model/entry.js'
import { compareText, digest } from '../model/ids.js'
import type { Driver, Position, Selection } from './driver.js'
import type { ValueCount } from './memory-store.js'

export const CLAIM_PARTS: readonly (keyof Claim)[] = ['subject', 'predicate', 'object']

export const CITES_CODE = 'cites:code'

export function label(
  field: 'topic' | 'kind' | 'author' | 'related' | 'file' | 'text' | keyof Claim,
  value: string,
): string {
  return `${field}:${value}`
}

/** A text apart from its spacing and the way that its accents are encoded. */
export function wordingOf(text: string): string {
  // A lone space is left as it is, which is much quicker than replacing it with itself.
  return text
    .normalize('NFC')
    .replace(/[^\S ]\s*| \s+/g, ' ')
    .trim()
}

export function textLabel(text: string): string {
  return label('text', digest(wordingOf(text)))
}

/**
 * All that an entry can be filtered by, as distinct strings such as `topic:auth`. A driver indexes
 * them without knowing their meaning, so that a new filter needs no change to it.
 */
export function labelsOf(entry: Entry): string[] {
  const { topics, kind, author, related, claim } = entry
  const labels = new Set([label('kind', kind), label('author', author), textLabel(entry.text)])
  for (const topic of topics) labels.add(label('topic', topic))
  for (const key of related) labels.add(label('related', key))
  if (claim) for (const part of CLAIM_PARTS) labels.add(label(part, claim[part]))
  for (const evidence of allEvidenceOf(entry)) {
    const citation = citationOf(evidence)
    if (citation) labels.add(label('file', citation.path))
  }
  if (entry.evidence.some(({ fingerprint }) => fingerprint !== undefined)) labels.add(CITES_CODE)
  return [...labels]
}

/** Whether an entry has one of the statuses and all of the labels. */
export function isSelected(entry: Entry, { statuses, labels }: Selection): boolean {
  if (!statuses.includes(entry.status)) return false
  const own = labels.length > 0 ? labelsOf(entry) : []
  return labels.every((wanted) => own.includes(wanted))
}

/** The order of `list`. */
export function newestFirst(a: Position, b: Position): number {
  return compareText(b.createdAt, a.createdAt) || compareText(b.key, a.key)
}

/** A driver's `list`, for one that holds its entries in memory. */
export function listKeys(
  entries: Iterable<Entry>,
  { after, limit, ...selection }: Parameters<Driver['list']>[0],
): string[] {
  return [...entries]
    .filter((entry) => isSelected(entry, selection) && (!after || newestFirst(after, entry) < 0))
    .sort(newestFirst)
    .slice(0, limit)
    .map(({ key }) => key)
}

/** A driver's `countLabels`, for one that holds its entries in memory. */
export function countLabelsIn(
  entries: Iterable<Entry>,
  prefix: string,
  statuses: readonly Status[],
): ValueCount[] {
  const counts = new Map<string, number>()
  for (const entry of entries) {
    if (!statuses.includes(entry.status)) continue
    // The label of the text is the costly one, and is seldom what is counted.
    for (const each of labelsOf(prefix.startsWith('text:') ? entry : { ...entry, text: '' }))
      if (each.startsWith(prefix)) counts.set(each, (counts.get(each) ?? 0) + 1)
  }
  return Array.from(counts, ([each, count]) => ({ value: each.slice(prefix.length), count }))
}
