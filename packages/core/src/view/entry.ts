// The one view. `viewEntry` decides what must be shown about an entry, and every renderer only lays that out.
// packages/adapter-cli/test/view-states.test.ts fails if a renderer leaves a part of it out.

import { differingFields } from '../model/content.js'
import { formatAge, isExpired } from '../model/days.js'
import {
  type Answer,
  type Contest,
  dissentOf,
  type Entry,
  type Evidence,
  type Proposal,
  type Rival,
  type Side,
  type Support,
  type Voice,
} from '../model/entry.js'
import { sideAlias } from '../store/drafts.js'
import { counted, formatVoice } from '../text.js'

export interface EvidenceView extends Evidence {
  /** What a check found, if one was made. `changed` and `matches` are for material that only has a hash. */
  state?: 'fresh' | 'moved' | 'stale' | 'missing' | 'changed' | 'matches'
  /** True if what was cited has changed or is gone, so that the entry may no longer hold. */
  isStale: boolean
}

export interface ContestView extends Contest {
  evidence: EvidenceView[]
  /** The id of the replaced entry that it was raised against. Absent if it was raised against this one. */
  inheritedFrom?: string
  /** Completes "proposes …", such as `an edit (kind: "note")` or `the replacement kbdzdj`. */
  proposes?: string
  /** Such as `declined by Ann`. Absent while it is open. */
  answer?: string
}

export interface SideView extends Side {
  /** What to type to pick this side. */
  pick: string
  /** The new wording, or else the note or reason that came with the change. */
  text?: string
  /** The other fields in which this side's wording differs from the rest, such as `kind: "note"`. */
  differences: string[]
}

/** An entry with all that a reader must be told about it. Stored text in it is not yet escaped. */
export interface View extends Omit<Entry, 'conflict' | 'missing'> {
  editedBy: Voice[]
  /** Whether its `until` day is over. */
  isExpired: boolean
  evidence: EvidenceView[]
  /** The entry's own evidence that has changed or is gone. */
  stale: EvidenceView[]
  supports: (Omit<Support, 'evidence'> & { evidence: EvidenceView[] })[]
  /** Every contest and proposal, in the order in which they were raised. */
  contests: ContestView[]
  /** The contests that nobody has ruled on: the open ones, then those that only a replacement answered. */
  dissent: ContestView[]
  /** The contests that have been ruled on, the latest first. Each gets at least a line. */
  answered: ContestView[]
  conflict: { entry: string; sides: SideView[] } | null
  rivals: Rival[]
  /** A sentence that says which events its history lacks, if any. */
  missing?: string
  /** Such as `a copy from 3 hours ago`, if its store did not answer. */
  copy?: string
}

const PROPOSED: Record<Proposal['action'], string> = {
  edit: 'an edit',
  supersede: 'a replacement',
  remove: 'removing it',
  retract: 'retracting it',
}

/** How an entry of the kind `rejected` is introduced, so that nobody takes the option for the decision. */
export const REJECTED = 'tried or turned down'

export const ANSWERED: Record<Answer['type'], string> = {
  resolve: 'answered',
  supersede: 'answered with a replacement',
  take: 'taken',
  decline: 'declined',
}

export function viewEntry(entry: Entry): View {
  const { conflict } = entry
  const evidence = entry.evidence.map(viewEvidence)
  const contests = entry.contests.map((contest) => viewContest(contest, entry))
  const unruled = new Set(dissentOf(entry).map(({ id }) => id))
  return {
    ...entry,
    editedBy: entry.editedBy ?? [],
    isExpired: isExpired(entry),
    evidence,
    stale: evidence.filter(({ isStale }) => isStale),
    supports: entry.supports.map((support) => ({ ...support, evidence: support.evidence.map(viewEvidence) })),
    contests,
    dissent: contests.filter(({ id }) => unruled.has(id)).sort((a, b) => Number(b.open) - Number(a.open)),
    answered: contests.filter(({ id }) => !unruled.has(id)).reverse(),
    conflict: conflict && {
      entry: conflict.entry,
      sides: conflict.sides.map((side) => viewSide(side, sideAlias(side, conflict), conflict.sides)),
    },
    rivals: entry.rivals ?? [],
    missing: missingNotice(entry),
    copy: entry.asOf && `a copy from ${formatAge(entry.asOf)} ago`,
  }
}

/** If both the code and a hash were checked, the code decides: a change of white space alters only the hash. */
function viewEvidence(item: Evidence): EvidenceView {
  const state = item.freshness ?? (item.material && (item.material === 'differs' ? 'changed' : 'matches'))
  return { ...item, state, isStale: state === 'stale' || state === 'missing' || state === 'changed' }
}

function viewContest(contest: Contest, entry: Entry): ContestView {
  const { on, replacement } = contest
  return {
    ...contest,
    evidence: contest.evidence.map(viewEvidence),
    inheritedFrom: on === entry.id ? undefined : on,
    proposes: describeProposal(contest, entry) ?? (replacement && `the replacement ${replacement}`),
    answer: describeAnswer(contest),
  }
}

function viewSide(side: Side, pick: string, sides: readonly Side[]): SideView {
  if (side.type !== 'edit' && side.type !== 'supersede')
    return { ...side, pick, text: side.note, differences: [] }
  const wordings = sides.map(({ content }) => content)
  return { ...side, pick, text: side.content.text, differences: differingFields(side.content, wordings) }
}

/** While a proposal is open, this names each field that taking it would change. */
function describeProposal({ proposal, open }: Contest, entry: Entry): string | undefined {
  if (!proposal) return undefined
  const fields = open && proposal.content ? differingFields(proposal.content, [entry]) : []
  return PROPOSED[proposal.action] + (fields.length > 0 ? ` (${fields.join('; ')})` : '')
}

function describeAnswer({ answeredBy }: Contest): string | undefined {
  return answeredBy ? `${ANSWERED[answeredBy.type]} by ${formatVoice(answeredBy)}` : undefined
}

function missingNotice({ missing }: Pick<Entry, 'missing'>): string | undefined {
  if (!missing) return undefined
  // A type is stored text, so only a plain word is quoted.
  const types = [...new Set(missing.flatMap(({ type }) => type?.match(/^[a-z]{1,16}$/) ?? []))]
  const which = types.length > 0 ? ` (${types.join(', ')})` : ''
  return `its history lacks ${counted(missing.length, 'event')}${which}, so its text or status may be out of date`
}

/** A commit's message is nobody's proposal: it tells how things were, and is shown as history. */
export function formatStatus({ status, commit }: Pick<Entry, 'status' | 'commit'>): string {
  if (commit === undefined) return status
  return status === 'proposed' ? 'history' : `${status} history`
}

/** The author and the editors, such as `Ann, edited by Bo`. */
export function formatCredit(
  view: Voice & Pick<View, 'editedBy'>,
  format: (voice: Voice) => string = formatVoice,
): string {
  const editors = view.editedBy.map((editor) => format(editor)).join(' and ')
  return format(view) + (editors && `, edited by ${editors}`)
}

/** What an agent is told when its change was saved as a proposal. */
export function proposalNotice(id: string): string {
  return (
    'Nothing was changed, because that is for a person to decide. It is saved as a proposal, which shows beside the entry. ' +
    `Tell the user: they can run "moot resolve ${id} take" or "moot resolve ${id} decline".`
  )
}
