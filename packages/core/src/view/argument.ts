// The view in full: everything said for and against an entry, as a tree. The terminal and the page both draw it.

import { MootError } from '../errors.js'
import type { Entry, Status, Voice } from '../model/entry.js'
import { ALIAS_LENGTH } from '../model/ids.js'
import { ANSWERED, type ContestView, type EvidenceView, type View } from './entry.js'

/** How many replacements are followed in each direction. */
const MAX_REPLACEMENTS = 10

/** The entries that one entry replaced and those that replaced it, nearest first. */
export interface Replacements<Item = Entry> {
  earlier: Item[]
  later: Item[]
}

/** A node of the tree. Its heading reads `label link (status) by voice: detail`. Nothing is escaped yet. */
export interface Point<Item = Entry> {
  label: string
  tone?: 'good' | 'bad' | 'warn'
  /** The id of another entry, which the label leads up to. */
  link?: string
  /** For a side of a conflict: what to type to pick it. */
  pick?: string
  status?: Status
  by?: Voice & { at?: string }
  detail?: string
  /** What was said, in full. */
  text?: string
  /** Further lines under the text. */
  notes?: string[]
  evidence?: EvidenceView
  /** For a replacement that could be read: the entry that `link` names. */
  entry?: Item
  /** How to settle this point from a shell. */
  command?: string
  children?: Point<Item>[]
}

/** Stops at a link that cannot be followed, since a broken link must not hide the entry itself. */
export async function followReplacements(
  memory: { get(request: { id: string; kb?: string }): Promise<{ entry: Entry }> },
  entry: Entry,
): Promise<Replacements> {
  async function follow(link: 'supersedes' | 'supersededBy'): Promise<Entry[]> {
    const chain: Entry[] = []
    try {
      for (let id = entry[link]; id !== null && chain.length < MAX_REPLACEMENTS; ) {
        const { entry: next } = await memory.get({ id, kb: entry.kb })
        chain.push(next)
        id = next[link]
      }
    } catch (error) {
      if (!(error instanceof MootError)) throw error
    }
    return chain
  }
  return { earlier: await follow('supersedes'), later: await follow('supersededBy') }
}

type Linked = Pick<Entry, 'id' | 'supersedes' | 'alsoSupersedes' | 'supersededBy'>

export function buildArgument<Item extends Linked>(
  view: View,
  replacements: Replacements<Item>,
): Point<Item>[] {
  const { conflict, resolution } = view
  const points: Point<Item>[] = [
    ...view.evidence.map(evidencePoint),
    ...replacementPoints('supersedes', view, replacements.earlier),
  ]
  for (const by of view.supports)
    points.push({
      label: 'support',
      tone: 'good',
      by,
      text: by.note,
      children: by.evidence.map(evidencePoint),
    })
  const isOnlyProposal = view.contests.filter(({ open, proposal }) => open && proposal).length === 1
  for (const contest of view.contests) points.push(contestPoint(contest, view, isOnlyProposal))
  for (const by of view.rivals)
    points.push({ label: 'rival', tone: 'warn', link: by.id, status: by.status, by, detail: by.object })
  for (const by of view.uncounted)
    points.push({ label: `uncounted ${by.type}`, by, detail: by.why, text: by.note })
  if (conflict) {
    const children = conflict.sides.map((by) => ({
      label: by.type,
      pick: by.pick,
      by,
      text: by.text,
      notes: by.differences,
    }))
    points.push({
      label: 'conflict',
      tone: 'bad',
      command: `moot resolve ${conflict.entry} --pick <side>`,
      children,
    })
  }
  if (resolution) {
    const { verdict, note } = resolution
    const label = verdict === null ? 'side picked' : `${verdict}ed`
    points.push({ label, tone: verdict === 'retract' ? 'warn' : 'good', by: resolution, text: note })
  }
  return [...points, ...replacementPoints('supersededBy', view, replacements.later)]
}

function evidencePoint(evidence: EvidenceView): Point<never> {
  return { label: 'evidence', tone: evidence.isStale ? 'warn' : undefined, evidence }
}

function contestPoint(contest: ContestView, view: View, isOnlyProposal: boolean): Point<never> {
  const { open, proposal, replacement, disputedText, answeredBy, inheritedFrom } = contest
  const children: Point<never>[] = []
  if (replacement) children.push({ label: 'proposes the replacement', link: replacement })
  if (disputedText) children.push({ label: 'about the earlier text', text: disputedText })
  children.push(...contest.evidence.map(evidencePoint))
  if (answeredBy) {
    // The latest resolution is a point of its own, and its note is shown there.
    const text = answeredBy.id === view.resolution?.id ? undefined : answeredBy.note
    children.push({ label: ANSWERED[answeredBy.type], by: answeredBy, text })
  }
  const pick = isOnlyProposal ? '' : ` --pick ${contest.id.slice(0, ALIAS_LENGTH)}`
  return {
    label: `${open ? 'open ' : ''}${proposal ? 'proposal' : 'contest'}${inheritedFrom ? ' of' : ''}`,
    tone: open ? 'bad' : 'warn',
    link: inheritedFrom,
    by: contest,
    detail: proposal && contest.proposes,
    text: contest.reason || '(erased)',
    command: open && proposal ? `moot resolve ${view.id} take|decline${pick}` : undefined,
    children,
  }
}

/** Each replacement is a child of the one before. The last link may name an entry that could not be read. */
function replacementPoints<Item extends Linked>(
  direction: 'supersedes' | 'supersededBy',
  from: Linked,
  [entry, ...rest]: readonly Item[],
): Point<Item>[] {
  const link = entry?.id ?? from[direction]
  if (link === null) return []
  const label = direction === 'supersedes' ? 'replaces' : 'replaced by'
  const others = direction === 'supersedes' ? (from.alsoSupersedes ?? []) : []
  return [
    { label, tone: 'warn', link, entry, children: entry && replacementPoints(direction, entry, rest) },
    ...others.map((other): Point<Item> => ({ label, tone: 'warn', link: other })),
  ]
}
