// The harder parts of the verbs: drafting and taking an agent's proposal, and picking a side of a conflict.

import { MootError, quoted } from '../errors.js'
import { invalid } from '../input.js'
import { type Content, toStoredContent } from '../model/content.js'
import {
  type Conflict,
  dissentOf,
  type Entry,
  type Evidence,
  type Proposal,
  type Side,
  type Verdict,
} from '../model/entry.js'
import { type ContestEvent, isType, type MemoryEvent } from '../model/events.js'
import { ALIAS_LENGTH, aliasAmong } from '../model/ids.js'
import { answerableContests } from '../model/lifecycle.js'
import { formatVoice } from '../text.js'
import { sortedJson } from '../util.js'
import type { Capabilities } from './api.js'
import type { Draft } from './commit.js'

/** Returns the evidence that a replacement inherits. A link to where the old entry was promoted is left out. */
export function inheritedEvidence(
  { key, evidence }: Entry,
  events: readonly MemoryEvent[],
): Evidence[] | undefined {
  const links = events
    .filter((event) => isType(event, 'evidence'))
    .filter(({ entry, upkeep, replaces }) => entry === key && upkeep && replaces === undefined)
    .flatMap((event) => event.evidence.map(({ ref }) => ref))
  const inherited = evidence.filter(
    ({ ref, fingerprint }) => fingerprint !== undefined || !links.includes(ref),
  )
  return inherited.length > 0 ? inherited : undefined
}

/** An edit carries the whole content, but mentions the pin only to change it. */
export function draftEdit({ key }: Entry, content: Content, pinned?: boolean): Draft & { type: 'edit' } {
  return { type: 'edit', entry: key, ...toStoredContent(content), pinned }
}

/** A pin alone is stored as upkeep, which every store can keep and no status loses by. */
export function draftPin({ key }: Entry, pinned: boolean): Draft {
  const upkeep = { entry: key, evidence: [], upkeep: true, pinned }
  return { type: 'evidence', ...upkeep }
}

/** A proposal is a contest whose reason is the proposed text, so everything that shows contests shows that text. */
function toContestFields(
  { action, content }: Proposal,
  note?: string,
): Pick<ContestEvent, 'reason' | 'proposal'> {
  if (!content)
    return {
      reason: note ?? `It should be ${action === 'remove' ? 'removed' : 'retracted'}.`,
      proposal: { action },
    }
  const { text, ...fields } = toStoredContent(content)
  return { reason: text, proposal: { action, content: fields } }
}

export function draftProposal(
  { key }: Entry,
  proposal: Proposal,
  { note, evidence }: { note?: string; evidence?: Evidence[] } = {},
): Draft {
  return { type: 'contest', entry: key, ...toContestFields(proposal, note), evidence }
}

/** Whether the draft repeats a proposal that nobody has answered yet. */
export function isAlreadyProposed(draft: Draft, { contests }: Entry): boolean {
  if (draft.type !== 'contest' || !draft.proposal) return false
  const wanted = sortedJson([draft.proposal, draft.evidence ?? []])
  return contests.some(
    ({ open, proposal, reason, evidence }) =>
      open &&
      proposal &&
      reason === draft.reason &&
      sortedJson([toContestFields(proposal).proposal, evidence]) === wanted,
  )
}

/** Carries out the proposal `takes`. Where the lifecycle forbids an edit or a removal, it supersedes or retracts. */
export function draftTaking(
  entry: Entry,
  takes: string,
  note: string | undefined,
  events: readonly MemoryEvent[],
  { edit, remove }: Capabilities,
): Draft {
  if (entry.conflict)
    throw new MootError('PICK_REQUIRED', 'The entry has concurrent changes that disagree. Pick a side first.')
  const { proposal, evidence = [] } = entry.contests.find(({ id }) => id === takes) ?? {}
  const isAccepted = entry.resolution?.verdict === 'accept'
  const answers = answerableContests(entry, false)
  const about = { entry: entry.key, takes, note }
  if (proposal?.action === 'remove' && remove && !isAccepted && dissentOf(entry).length === 1)
    return { type: 'remove', ...about }
  if (proposal?.action === 'remove' || proposal?.action === 'retract')
    return { type: 'resolve', ...about, verdict: 'retract', answers }
  if (!proposal?.content) throw new MootError('REFUSED', 'The text of that proposal was purged. Decline it.')
  if (proposal.action === 'edit' && edit && !isAccepted)
    return { ...draftEdit(entry, proposal.content), ...about }
  // The other contests stay open on the replacement: taking one proposal answers nothing else.
  return {
    type: 'supersede',
    ...about,
    ...toStoredContent(proposal.content),
    evidence: evidence.length > 0 ? evidence : inheritedEvidence(entry, events),
    answers: [],
  }
}

/** Picking a side of these types implies a verdict. */
const IMPLIED_VERDICT: Partial<Record<Side['type'], Verdict>> = {
  accept: 'accept',
  supersede: 'accept',
  retract: 'retract',
  remove: 'retract',
}

/** Returns what people type to pick a side. */
export function sideAlias(side: Side, { sides }: Conflict): string {
  if (side.replacement !== undefined) return side.replacement
  const short = side.id.slice(0, ALIAS_LENGTH)
  const ids = sides.map(({ id }) => id)
  return ids.filter((id) => id.startsWith(short)).length === 1 ? short : aliasAmong(side.id, ids)
}

/**
 * Returns the id of the side that a resolution picks, or undefined if there is no conflict. `entry` has short ids.
 */
export function pickSide(
  { id, conflict }: Entry,
  pick: string | undefined,
  verdict: Verdict | undefined,
): string | undefined {
  if (!conflict) {
    if (pick === undefined) return undefined
    throw invalid(`${id} has no conflicting changes to pick from. Resolve it with accept or retract alone.`)
  }
  const choices = conflict.sides
    .map((side) => `${sideAlias(side, conflict)} (${side.type} by ${side.author})`)
    .join(', ')
  if (pick === undefined) {
    throw new MootError(
      'PICK_REQUIRED',
      `${id} has concurrent changes that disagree. Pick one of: ${choices}.`,
    )
  }
  const [side, ...others] = conflict.sides.filter(
    ({ id: event, replacement }) =>
      event.startsWith(pick) ||
      (replacement !== undefined && (replacement.startsWith(pick) || pick.startsWith(replacement))),
  )
  if (!side)
    throw new MootError('NOT_FOUND', `${quoted(pick)} is no side of the conflict. Pick one of: ${choices}.`)
  if (others.length > 0)
    throw new MootError('AMBIGUOUS_ID', `${quoted(pick)} fits several sides. Pick one of: ${choices}.`)
  if (verdict && verdict !== (IMPLIED_VERDICT[side.type] ?? verdict)) {
    throw invalid(
      `The verdict ${verdict} contradicts picking the ${side.type}. Leave the verdict out, or pick another side.`,
    )
  }
  return side.id
}

/** Returns the id of the open proposal that is to be taken or declined. `entry` has short ids. */
export function pickProposal({ id, contests }: Entry, pick: string | undefined): string {
  const open = contests.filter((each) => each.open && each.proposal)
  if (open.length === 0)
    throw new MootError(
      'REFUSED',
      `No proposal is waiting on ${id}. To answer a contest, accept, retract or supersede the entry.`,
    )
  const [picked, ...others] = open.filter((each) => each.id.startsWith(pick ?? ''))
  if (picked && others.length === 0) return picked.id
  const choices = open
    .map((each) => `${each.id.slice(0, ALIAS_LENGTH)} (${each.proposal?.action} by ${formatVoice(each)})`)
    .join(', ')
  if (pick === undefined)
    throw new MootError('PICK_REQUIRED', `Several proposals are waiting on ${id}. Pick one of: ${choices}.`)
  throw new MootError(
    picked ? 'AMBIGUOUS_ID' : 'NOT_FOUND',
    `${quoted(pick)} does not name one proposal. Pick one of: ${choices}.`,
  )
}
