// Which changes are allowed: first by the entry's status, then by who makes them (agents propose, and people
// decide). These rules guard new changes only. Stored events are folded whoever made them.

import { MootError } from '../errors.js'
import { sameContent } from './content.js'
import {
  type Contest,
  dissentOf,
  type Entry,
  LIVE_STATUSES,
  STATUSES,
  type Status,
  type Voice,
} from './entry.js'

const UNDISPUTED: readonly Status[] = ['proposed', 'supported']
const UNSETTLED: readonly Status[] = [...UNDISPUTED, 'contested']

/** The statuses in which each verb is legal. */
const LEGAL_IN = {
  edit: UNDISPUTED,
  remove: UNDISPUTED,
  support: UNSETTLED,
  contest: LIVE_STATUSES,
  evidence: UNSETTLED,
  accept: UNSETTLED,
  resolve: LIVE_STATUSES,
  supersede: LIVE_STATUSES,
  pin: LIVE_STATUSES,
  upkeep: STATUSES,
  redact: STATUSES,
} satisfies Record<string, readonly Status[]>

/**
 * `resolve` is any resolution but an acceptance: a retraction, a pick, or the answer to a proposal. `pin` is an edit
 * that only pins or unpins, which leaves the meaning alone.
 */
export type Verb = keyof typeof LEGAL_IN

function suggestNextStep({ status, supersededBy, contests }: Entry): string {
  if (status === 'contested' && contests.some(({ open, proposal }) => open && proposal))
    return 'A proposal is waiting on it. Resolve that first, with take or decline.'
  if (status === 'contested') return 'Resolve it, or supersede it with a better entry.'
  if (status === 'accepted')
    return 'To change what it says, supersede it. If it is wrong, contest or retract it.'
  if (status === 'superseded')
    return `Use its replacement, ${supersededBy}, or write a new entry if that has been given up.`
  return 'If it holds after all, write a new entry.'
}

export function isLegal(verb: Verb, status: Status): boolean {
  return LEGAL_IN[verb].some((legal) => legal === status)
}

/**
 * Like `isLegal`, but also refuses to remove an entry that inherited dissent. Otherwise a contested entry could be
 * removed by superseding it first.
 */
export function allows(verb: Verb, entry: Entry): boolean {
  if (verb === 'edit' && entry.commit) return false
  return isLegal(verb, entry.status) && !(verb === 'remove' && dissentOf(entry).length > 0)
}

export function refusalError(verb: Verb, entry: Entry): MootError {
  if (verb === 'edit' && entry.commit)
    return new MootError('REFUSED', `Cannot edit ${entry.id}: it is a commit's message. Supersede it.`)
  if (isLegal(verb, entry.status)) {
    const message = `Cannot remove ${entry.id}: it carries the contests of the entry that it replaced. Retract it, or supersede it.`
    return new MootError('REFUSED', message)
  }
  const action = verb === 'evidence' ? 'add evidence to' : verb
  return new MootError(
    'REFUSED',
    `Cannot ${action} ${entry.id}: it is ${entry.status}. ${suggestNextStep(entry)}`,
  )
}

/** In `trustedAgents`, this stands for every agent. */
const ANY_AGENT = '*'

/** Whether this is an agent that the user has not trusted to decide. */
export function isUntrustedAgent(
  { agent }: Pick<Voice, 'agent'>,
  trustedAgents: readonly string[] = [],
): boolean {
  return agent !== undefined && !trustedAgents.includes(agent) && !trustedAgents.includes(ANY_AGENT)
}

function isPerson({ agent }: Voice): boolean {
  return agent === undefined
}

function isOpenContestByPerson(contest: Contest): boolean {
  return contest.open && isPerson(contest)
}

/** Whether a person wrote, edited or pinned the entry, or it has been accepted. */
export function isOwnedByPerson(entry: Entry): boolean {
  const { editedBy = [], resolution } = entry
  return (
    entry.pinned === true ||
    [entry, ...editedBy].some(isPerson) ||
    (resolution !== null && (isPerson(resolution) || resolution.verdict === 'accept'))
  )
}

/** Returns the ids of the open contests that a change may answer. An agent may not answer a person's. */
export function answerableContests({ contests }: Entry, isAgent: boolean): string[] {
  return contests.filter((contest) => contest.open && !(isAgent && isPerson(contest))).map(({ id }) => id)
}

/**
 * Whether an agent's change would overrule a person, and so can only be proposed. `line` holds the entry's
 * replacements, which matter because ending its conflict retracts those that lose.
 */
export function wouldOverrule(verb: Verb, entry: Entry, line: readonly Entry[] = []): boolean {
  if (verb !== 'edit' && verb !== 'supersede' && verb !== 'remove' && verb !== 'resolve') return false
  if (isOwnedByPerson(entry) || entry.conflict?.sides.some(isPerson)) return true
  const isProtectedRival = (other: Entry): boolean =>
    other.key !== entry.key &&
    LIVE_STATUSES.includes(other.status) &&
    (isOwnedByPerson(other) ||
      other.contests.some((each) => isOpenContestByPerson(each) && !entry.contests.includes(each)))
  if (entry.conflict?.entry === entry.key && line.some(isProtectedRival)) return true
  return verb === 'resolve' && entry.contests.some(isOpenContestByPerson)
}

/** Whether the difference between two states of an entry is one that only a person may make. */
export function isOverruled(before: Entry, after: Entry): boolean {
  if (before.pinned !== after.pinned) return true
  const stillOpen = new Set(answerableContests(after, false))
  if (before.contests.some((contest) => isOpenContestByPerson(contest) && !stillOpen.has(contest.id)))
    return true
  if (after.resolution?.verdict === 'accept' && after.resolution.id !== before.resolution?.id) return true
  const isRetired = LIVE_STATUSES.includes(before.status) && !LIVE_STATUSES.includes(after.status)
  return isOwnedByPerson(before) && (isRetired || !sameContent(before, after))
}

/** The error for what an agent may not do. `what` completes "Only a person can …". */
export function personOnlyError(what: string, { agent }: Pick<Voice, 'agent'>): MootError {
  return new MootError(
    'DENIED',
    `Nothing was changed: only a person can ${what}, and this is the agent "${agent}". Ask a person to do it in their own terminal. ` +
      'They can also trust an agent with more, by "trustedAgents" in their user config.',
  )
}
