// The last step of the fold: builds an entry from its own state and from the entries that it replaces.

import { type Content, pickContent } from '../model/content.js'
import {
  type Answer,
  type Conflict,
  type Contest,
  dissentOf,
  type Entry,
  type Evidence,
  PROPOSED_ACTIONS,
  type Proposal,
  pickAct,
  pickVoice,
  type Resolution,
  type Side,
  type Status,
  type Support,
  sameVoice,
  type Uncounted,
} from '../model/entry.js'
import { type ContestEvent, isDecision, isType, type KnownEvent, type MemoryEvent } from '../model/events.js'
import { compareText, sortedJson } from '../util.js'
import { type OwnState, replacementIn, type Stance } from './outcome.js'

/** What an entry needs to know about its line of replacements. */
export interface Lineage {
  revision: string
  answers: Answers
  findContent(key: string): Content | undefined
}

/** A folded entry, with what its replacements need to know about it. */
export interface Folded {
  entry: Entry
  state: OwnState
  standing: Standing
}

/** Whether a replacement has taken effect. It has not if it, or one that it descends from, lost or awaits a pick. */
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

function findStanding({ history }: OwnState, parent: Folded | undefined): Standing {
  if (!parent) return { is: 'chosen' }
  if (parent.standing.is === 'passed over') return parent.standing
  const { stance, rivals } = parent.state.outcome
  if (stance.replacedBy?.id === history.creation?.id) return parent.standing
  if (!rivals.some((rival) => rival.replacedBy?.id === history.creation?.id)) {
    return { is: 'passed over', resolution: parent.entry.resolution }
  }
  // A purged entry has no conflict left to resolve, so each of its replacements stands.
  return parent.entry.conflict ? { is: 'pending', conflict: parent.entry.conflict } : parent.standing
}

function toSides(stance: Stance, lineage: Lineage): Side[] {
  const { event, fate, content } = stance
  if (!event) return []
  const replacement = replacementIn(stance)
  return [
    {
      ...pickAct(event),
      type: SIDE_TYPES[fate],
      content: (replacement && lineage.findContent(replacement)) || content,
      ...(event.type === 'resolve' && event.note && { note: event.note }),
      ...(replacement && { replacement }),
    },
  ]
}

function findOwnConflict(state: OwnState, open: readonly Contest[], lineage: Lineage): Conflict | null {
  const { history, outcome, content } = state
  if (history.redacted) return null
  const entry = history.key
  if (outcome.rivals.length > 0)
    return { entry, sides: outcome.rivals.flatMap((rival) => toSides(rival, lineage)) }
  if (outcome.stance.fate !== 'removed' || history.record || open.length === 0) return null
  const contests = open.map(
    (contest): Side => ({ ...pickAct(contest), type: 'contest', content, note: contest.reason }),
  )
  return { entry, sides: [...toSides(outcome.stance, lineage), ...contests] }
}

function findResolution({ history, outcome }: OwnState): Resolution | null {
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
    ...pickAct(event),
    verdict: (event.verdict ?? implied) as Resolution['verdict'],
    ...(event.note && { note: event.note }),
    answers: event.answers ?? [],
    ...(event.pick && { pick: event.pick }),
  }
}

/** A foreign record overrides the events on whether the entry exists, and on what it says. */
function findFate({ history: { record, redacted }, outcome: { stance } }: OwnState): Stance['fate'] {
  if (redacted) return 'removed'
  if (record === undefined || stance.fate === 'superseded' || stance.fate === 'retracted') return stance.fate
  if (record === null) return 'removed'
  return stance.fate === 'accepted' && record.text === stance.content.text ? 'accepted' : 'live'
}

/** Lists are ordered by comparing times as text, so a time with an offset is converted. */
function toUtc(time: string): string {
  const parsed = /[+-]\d\d:\d\d$/.test(time) ? Date.parse(time) : Number.NaN
  return Number.isNaN(parsed) ? time : new Date(parsed).toISOString()
}

/** The event that answered each contest, by the contest's id. */
type Answers = ReadonlyMap<string, Answer>

/** The answers given anywhere in one line of replacements. */
export function collectAnswers(line: readonly OwnState[]): Answers {
  const answers = new Map<string, Answer>()
  const events = line.flatMap(({ history }) => history.counted)
  const proposals = new Set(
    events.flatMap((event) => (isType(event, 'contest') && event.proposal ? event.id : [])),
  )
  function answer(contest: string, event: KnownEvent, type: Answer['type']): void {
    if (answers.has(contest) || ((type === 'take' || type === 'decline') && !proposals.has(contest))) return
    answers.set(contest, {
      ...pickAct(event),
      type,
      ...('note' in event && typeof event.note === 'string' && { note: event.note }),
    })
  }
  // A proposal that one person took and another declined has had its effect, so taking comes first.
  for (const event of events)
    if (isDecision(event) && 'takes' in event && event.takes) answer(event.takes, event, 'take')
  for (const { history, outcome } of line) {
    for (const event of history.counted.filter((each) => isType(each, 'resolve')))
      for (const contest of event.answers ?? [])
        answer(contest, event, event.verdict === 'decline' ? 'decline' : 'resolve')
    // Only the replacement that took effect answers anything.
    const { replacedBy } = outcome.stance
    if (replacedBy) for (const contest of replacedBy.answers ?? []) answer(contest, replacedBy, 'supersede')
  }
  return answers
}

function uncounted(event: MemoryEvent, why: string): Uncounted {
  const { note, reason, text } = event as { note?: unknown; reason?: unknown; text?: unknown }
  const said = note ?? reason ?? text
  return { ...pickAct(event), type: event.type, why, ...(typeof said === 'string' && { note: said }) }
}

function countSupports(state: OwnState): { supports: Support[]; ignored: Uncounted[] } {
  const { history, outcome, content, origin } = state
  const supports: Support[] = []
  const ignored: Uncounted[] = []
  const voices = new Set<string>()
  /** The texts that say the same as the entry's, because only upkeep lies between them. */
  const wordings = new Set([content.text])
  for (const event of history.counted.toReversed())
    if (event.type === 'edit' && event.upkeep && wordings.has(event.text))
      wordings.add(outcome.contentSeenBy(event).text)
  for (const event of history.counted) {
    if (event.type !== 'support') continue
    const { note, evidence = [] } = event
    const seen = outcome.contentSeenBy(event)
    const voice = JSON.stringify([event.author, event.agent])
    let why: string | undefined
    if (sameVoice(event, origin)) why = 'a voice does not count on its own entry'
    else if (!wordings.has(seen.text) || JSON.stringify(seen.claim) !== JSON.stringify(content.claim)) {
      why = 'it was given to another wording'
    } else if (voices.has(voice)) why = 'a voice counts once'

    if (why) ignored.push(uncounted(event, why))
    else {
      voices.add(voice)
      supports.push({ ...pickAct(event), ...(note && { note }), evidence })
    }
  }
  return { supports, ignored }
}

/** An action that this release does not know leaves a plain contest. */
function readProposal({ proposal, reason }: ContestEvent): { proposal?: Proposal } {
  if (!proposal || !PROPOSED_ACTIONS.includes(proposal.action)) return {}
  const { action, content } = proposal
  return { proposal: { action, ...(content && { content: pickContent({ ...content, text: reason }) }) } }
}

/**
 * Applies to `to` only the fields that an open proposal changed in `from`, so that taking it undoes no later
 * change.
 */
function rebaseProposal(contest: Contest, from: Content, to: Content): Contest {
  const { open, proposal } = contest
  if (!open || !proposal?.content) return contest
  const asked = proposal.content
  const changed = (Object.keys({ ...pickContent(from), ...asked }) as (keyof Content)[])
    .filter((field) => sortedJson(from[field]) !== sortedJson(asked[field]))
    .map((field) => [field, asked[field]])
  const content = pickContent({ ...to, ...Object.fromEntries(changed) })
  return { ...contest, reason: content.text, proposal: { ...proposal, content } }
}

function inheritContests(predecessors: readonly Entry[], content: Content): Contest[] {
  const lists = predecessors.map((earlier) =>
    earlier.contests.map((each) => rebaseProposal(each, earlier, content)),
  )
  // Two predecessors may have inherited the same contests.
  return lists.length > 1
    ? [...new Map(lists.flat().map((each) => [each.id, each])).values()]
    : (lists[0] ?? [])
}

function listOwnContests({ history, outcome, content }: OwnState, answers: Answers): Contest[] {
  return history.counted
    .filter((event) => isType(event, 'contest'))
    .map((event) => {
      const answer = answers.get(event.id)
      const seen = outcome.contentSeenBy(event)
      const contest: Contest = {
        ...pickAct(event),
        reason: event.reason,
        evidence: event.evidence ?? [],
        on: history.key,
        ...(event.replacement !== undefined && { replacement: event.replacement }),
        ...readProposal(event),
        ...(seen.text !== content.text && { disputedText: seen.text }),
        open: !answer,
        answeredBy: answer ?? null,
      }
      return rebaseProposal(contest, seen, content)
    })
}

function collectEvidence({ history }: OwnState): Evidence[] {
  const byRef = new Map((history.creation?.evidence ?? []).map((item) => [item.ref, item]))
  for (const event of history.counted) {
    if (event.type !== 'evidence') continue
    if (event.replaces !== undefined) byRef.delete(event.replaces)
    for (const item of event.evidence) byRef.set(item.ref, { ...item, ...byRef.get(item.ref) })
  }
  return [...byRef.values()]
}

/** `parent` is the entry that this one was written to replace. `adopted` are those that it replaced later. */
export function foldEntry(
  state: OwnState,
  parent: Folded | undefined,
  adopted: readonly Entry[],
  lineage: Lineage,
): Folded {
  const { history, outcome, content, origin } = state
  const standing = findStanding(state, parent)
  const fate = findFate(state)
  const ownContests = listOwnContests(state, lineage.answers)
  const hasOwnOpen = ownContests.some(({ open }) => open)
  const contests = inheritContests(parent ? [parent.entry, ...adopted] : adopted, content).concat(ownContests)
  const open = contests.filter((contest) => contest.open)
  const ownConflict = standing.is === 'passed over' ? null : findOwnConflict(state, open, lineage)
  const deletedOutside =
    history.record === null && !outcome.latest.some((stance) => stance.fate === 'removed')
  const { supports, ignored } = countSupports(state)

  const status = ((): Status => {
    if (history.redacted) return 'removed'
    if (fate === 'superseded') return fate
    if (standing.is === 'passed over') {
      return fate === 'removed' && !deletedOutside && !hasOwnOpen ? fate : 'retracted'
    }
    if (ownConflict || hasOwnOpen) return 'contested'
    if (fate === 'retracted' || (fate === 'removed' && !deletedOutside)) return fate
    if (standing.is === 'pending' || open.length > 0) return 'contested'
    // Deleting a replacement's record must not hide the dissent that it inherited.
    if (fate === 'removed') return dissentOf({ contests }).length > 0 ? 'contested' : fate
    if (fate === 'accepted') return fate
    return supports.length > 0 ? 'supported' : 'proposed'
  })()

  const lapsed = outcome.stance.fate === 'accepted' && fate === 'live' ? outcome.stance.event : undefined
  if (lapsed) ignored.push(uncounted(lapsed, 'it was given to another wording'))
  const lastAt = history.counted.at(-1)?.at ?? origin.at
  const editedAt = history.record?.updatedAt ?? lastAt

  const editedBy = outcome.stance.editors.filter((editor) => !sameVoice(editor, origin)).map(pickVoice)

  const commit = (history.creation ?? history.record)?.commit
  const [supersedes = null, ...alsoSupersedes] = [state.replaces ?? [], adopted.map(({ key }) => key)].flat()
  const entry: Entry = {
    id: history.key,
    key: history.key,
    ...content,
    ...pickVoice(origin),
    ...(editedBy.length > 0 && { editedBy }),
    evidence: collectEvidence(state),
    status,
    supports,
    contests,
    supersedes,
    ...(alsoSupersedes.length > 0 && { alsoSupersedes }),
    supersededBy: replacementIn(outcome.stance) ?? null,
    resolution: standing.is === 'passed over' ? standing.resolution : lapsed ? null : findResolution(state),
    conflict: ownConflict ?? (standing.is === 'pending' && status === 'contested' ? standing.conflict : null),
    uncounted: [...history.rejected.map(({ event, why }) => uncounted(event, why)), ...ignored],
    ...(history.missing.length > 0 && !history.redacted && { missing: history.missing }),
    ...(typeof commit === 'string' && /^[\da-f]{40,64}$/.test(commit) && { commit }),
    ...(deletedOutside && { deletedOutside }),
    createdAt: toUtc(origin.at),
    updatedAt: compareText(editedAt, lastAt) > 0 ? editedAt : lastAt,
    revision: lineage.revision,
  }
  return { entry, state, standing }
}
