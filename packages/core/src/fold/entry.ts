import {
  type Conflict,
  type Content,
  type Contest,
  dissentOf,
  type Entry,
  type Resolution,
  type Side,
  type Status,
  sameVoice,
} from '../model/entry.js'
import { actOf, isDecision, isType } from '../model/events.js'
import { compareText } from '../model/ids.js'
import {
  type Answers,
  evidenceOf,
  ownContestsOf,
  rebaseProposal,
  supportsOf,
  uncounted,
} from './arguments.js'
import { replacementIn, type Stance } from './stance.js'
import type { Thread } from './thread.js'

/** What an entry needs to know of the line of replacements that it stands in. */
export interface Lineage {
  revision: string
  answers: Answers
  contentOf(key: string): Content | undefined
}

/** A folded entry, and what it hands down to its replacements. */
export interface Folded {
  entry: Entry
  thread: Thread
  standing: Standing
}

/** Whether a replacement, or one that it descends from, has won its place. */
type Standing =
  | { is: 'chosen' }
  | { is: 'pending'; conflict: Conflict }
  | { is: 'passed over'; resolution: Resolution | null }

const SIDE_TYPES: Record<Stance['fate'], Side['type']> = {
  live: 'edit',
  accepted: 'accept',
  retracted: 'retract',
  removed: 'remove',
  superseded: 'supersede',
}

function standingOf({ history }: Thread, parent: Folded | undefined): Standing {
  if (!parent) return { is: 'chosen' }
  if (parent.standing.is === 'passed over') return parent.standing
  const { stance, rivals } = parent.thread.outcome
  if (stance.replacedBy?.id === history.creation?.id) return parent.standing
  if (!rivals.some((rival) => rival.replacedBy?.id === history.creation?.id)) {
    return { is: 'passed over', resolution: parent.entry.resolution }
  }
  // A purged entry has no conflict left to resolve, so each of its replacements stands.
  return parent.entry.conflict ? { is: 'pending', conflict: parent.entry.conflict } : parent.standing
}

function sidesOf(stance: Stance, lineage: Lineage): Side[] {
  const { event, fate, content } = stance
  if (!event) return []
  const replacement = replacementIn(stance)
  return [
    {
      ...actOf(event),
      type: SIDE_TYPES[fate],
      content: (replacement && lineage.contentOf(replacement)) || content,
      ...(event.type === 'resolve' && event.note && { note: event.note }),
      ...(replacement && { replacement }),
    },
  ]
}

function ownConflictOf(thread: Thread, open: readonly Contest[], lineage: Lineage): Conflict | null {
  const { history, outcome, content } = thread
  if (history.redacted) return null
  const entry = history.key
  if (outcome.rivals.length > 0)
    return { entry, sides: outcome.rivals.flatMap((rival) => sidesOf(rival, lineage)) }
  if (outcome.stance.fate !== 'removed' || history.record || open.length === 0) return null
  const contests = open.map(
    (contest): Side => ({ ...actOf(contest), type: 'contest', content, note: contest.reason }),
  )
  return { entry, sides: [...sidesOf(outcome.stance, lineage), ...contests] }
}

function resolutionOf({ history, outcome }: Thread): Resolution | null {
  const { event: decisive, fate } = outcome.stance
  const event =
    decisive?.type === 'resolve'
      ? decisive
      : history.causality
          .latest(history.counted.filter((each) => isType(each, 'resolve')).filter(isDecision))
          .at(-1)
  if (!event || outcome.rivals.length > 0) return null
  const implied =
    event === decisive && (fate === 'accepted' || fate === 'retracted') ? SIDE_TYPES[fate] : null
  return {
    ...actOf(event),
    verdict: (event.verdict ?? implied) as Resolution['verdict'],
    ...(event.note && { note: event.note }),
    answers: event.answers ?? [],
    ...(event.pick && { pick: event.pick }),
  }
}

/** The fate once the foreign record has had its say: it is the truth about presence and wording. */
function fateOf({ history: { record, redacted }, outcome: { stance } }: Thread): Stance['fate'] {
  if (redacted) return 'removed'
  if (record === undefined || stance.fate === 'superseded' || stance.fate === 'retracted') return stance.fate
  if (record === null) return 'removed'
  return stance.fate === 'accepted' && record.text === stance.content.text ? 'accepted' : 'live'
}

/** Lists are ordered by this text, so a time that another writer gave with an offset is converted. */
function inUtc(time: string): string {
  const parsed = /[+-]\d\d:\d\d$/.test(time) ? Date.parse(time) : Number.NaN
  return Number.isNaN(parsed) ? time : new Date(parsed).toISOString()
}

/** `parent` is the entry that it was written to replace, and `adopted` those that it replaced later. */
export function foldEntry(
  thread: Thread,
  parent: Folded | undefined,
  adopted: readonly Entry[],
  lineage: Lineage,
): Folded {
  const { history, outcome, content, origin } = thread
  const standing = standingOf(thread, parent)
  const fate = fateOf(thread)
  const ownContests = ownContestsOf(thread, lineage.answers)
  const ownOpen = ownContests.filter(({ open }) => open)
  // Two predecessors may share one of their own, and so its contests.
  const inherited = new Map<string, Contest>()
  for (const earlier of parent ? [parent.entry, ...adopted] : adopted)
    for (const contest of earlier.contests)
      inherited.set(contest.id, rebaseProposal(contest, earlier, content))
  const contests = [...inherited.values(), ...ownContests]
  const ownConflict =
    standing.is === 'passed over'
      ? null
      : ownConflictOf(
          thread,
          contests.filter(({ open }) => open),
          lineage,
        )
  const deletedOutside =
    history.record === null && !outcome.latest.some((stance) => stance.fate === 'removed')
  const { supports, ignored } = supportsOf(thread)

  const status = ((): Status => {
    if (history.redacted) return 'removed'
    if (fate === 'superseded') return fate
    if (standing.is === 'passed over') {
      return fate === 'removed' && !deletedOutside && ownOpen.length === 0 ? fate : 'retracted'
    }
    if (ownConflict || ownOpen.length > 0) return 'contested'
    if (fate === 'retracted' || (fate === 'removed' && !deletedOutside)) return fate
    if (standing.is === 'pending' || contests.some(({ open }) => open)) return 'contested'
    // Deleting a replacement from outside must not take the dissent that it carries with it.
    if (fate === 'removed') return dissentOf({ contests }).length > 0 ? 'contested' : fate
    if (fate === 'accepted') return fate
    return supports.length > 0 ? 'supported' : 'proposed'
  })()

  const lapsed = outcome.stance.fate === 'accepted' && fate === 'live' ? outcome.stance.event : undefined
  if (lapsed) ignored.push(uncounted(lapsed, 'it was given to another wording'))
  const lastAt = history.counted.at(-1)?.at ?? origin.at
  const editedAt = history.record?.updatedAt ?? lastAt

  const editedBy = outcome.stance.editors
    .filter((editor) => !sameVoice(editor, origin))
    .map(({ author, agent }) => ({ author, ...(agent !== undefined && { agent }) }))

  const entry: Entry = {
    id: history.key,
    key: history.key,
    ...content,
    author: origin.author,
    ...(origin.agent !== undefined && { agent: origin.agent }),
    ...(editedBy.length > 0 && { editedBy }),
    evidence: evidenceOf(thread),
    status,
    supports,
    contests,
    supersedes: thread.replaces ?? adopted[0]?.key ?? null,
    supersededBy: replacementIn(outcome.stance) ?? null,
    resolution: standing.is === 'passed over' ? standing.resolution : lapsed ? null : resolutionOf(thread),
    conflict: ownConflict ?? (standing.is === 'pending' && status === 'contested' ? standing.conflict : null),
    uncounted: [...history.rejected.map(({ event, why }) => uncounted(event, why)), ...ignored],
    ...(history.missing.length > 0 && !history.redacted && { missing: history.missing }),
    ...(deletedOutside && { deletedOutside }),
    createdAt: inUtc(origin.at),
    updatedAt: compareText(editedAt, lastAt) > 0 ? editedAt : lastAt,
    revision: lineage.revision,
  }
  return { entry, thread, standing }
}
