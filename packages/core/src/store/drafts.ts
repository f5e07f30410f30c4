import { MootError } from '../errors.js'
import { DEFAULT_KIND } from '../fold/outcome.js'
import { answerableContests } from '../model/authority.js'
import { type Content, dissentOf, type Entry, type Evidence, type Proposal } from '../model/entry.js'
import { type ContestEvent, isType, type MemoryEvent, type StoredContent } from '../model/events.js'
import { sortedJson } from '../model/same-event.js'
import type { Draft } from './committer.js'
import type { Capabilities } from './memory-store.js'

// How content, replacements and proposals become events.

export function storedContent({ kind, related, ...rest }: Content): StoredContent {
  return { ...rest, ...(kind !== DEFAULT_KIND && { kind }), ...(related.length > 0 && { related }) }
}

/** The evidence that a replacement inherits. A link to where the old entry was promoted is about that entry alone. */
export function evidenceToCarry(
  { key, evidence }: Entry,
  events: readonly MemoryEvent[],
): Evidence[] | undefined {
  const links = events
    .filter((event) => isType(event, 'evidence'))
    .filter(({ entry, upkeep, replaces }) => entry === key && upkeep && replaces === undefined)
    .flatMap((event) => event.evidence.map(({ ref }) => ref))
  const carried = evidence.filter(({ ref, fingerprint }) => fingerprint !== undefined || !links.includes(ref))
  return carried.length > 0 ? carried : undefined
}

/** A proposal is a contest whose reason is the proposed text, so that whatever shows contests shows that text. */
function asContest({ action, content }: Proposal, note?: string): Pick<ContestEvent, 'reason' | 'proposal'> {
  if (!content)
    return {
      reason: note ?? `It should be ${action === 'remove' ? 'removed' : 'retracted'}.`,
      proposal: { action },
    }
  const { text, ...fields } = storedContent(content)
  return { reason: text, proposal: { action, content: fields } }
}

export function proposalDraft(
  { key }: Entry,
  proposal: Proposal,
  { note, evidence }: { note?: string; evidence?: Evidence[] } = {},
): Draft {
  return { type: 'contest', entry: key, ...asContest(proposal, note), evidence }
}

/** Whether the draft repeats a proposal that nobody has answered yet. */
export function isWaiting(draft: Draft, { contests }: Entry): boolean {
  if (draft.type !== 'contest' || !draft.proposal) return false
  const wanted = sortedJson([draft.proposal, draft.evidence ?? []])
  return contests.some(
    ({ open, proposal, reason, evidence }) =>
      open &&
      proposal &&
      reason === draft.reason &&
      sortedJson([asContest(proposal).proposal, evidence]) === wanted,
  )
}

/** Carries out the proposal `takes`. Where the lifecycle bars an edit or a removal, it supersedes or retracts. */
export function takingDraft(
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
  const content = storedContent(proposal.content)
  if (proposal.action === 'edit' && edit && !isAccepted) return { type: 'edit', ...about, ...content }
  // The other contests stay open on the replacement: taking one proposal answers nothing else.
  return {
    type: 'supersede',
    ...about,
    ...content,
    evidence: evidence.length > 0 ? evidence : evidenceToCarry(entry, events),
    answers: [],
  }
}
