import { MootError } from '../errors.js'
import { type Contest, type Entry, LIVE_STATUSES, sameContent, type Voice } from './entry.js'
import type { Verb } from './lifecycle.js'

// Agents propose and people decide. This guards new changes: stored events fold whoever made them.

/** In `trustedAgents`, this stands for every agent. */
const ANY_AGENT = '*'

/** Whether the rule binds this voice: it is an agent, and not one that the user trusts to decide. */
export function onlyProposes(
  { agent }: Pick<Voice, 'agent'>,
  trustedAgents: readonly string[] = [],
): boolean {
  return agent !== undefined && !trustedAgents.includes(agent) && !trustedAgents.includes(ANY_AGENT)
}

function isPerson({ agent }: Voice): boolean {
  return agent === undefined
}

function isObjection(contest: Contest): boolean {
  return contest.open && isPerson(contest)
}

/** Whether a person wrote or edited the entry, or it has been accepted. */
export function belongsToPeople(entry: Entry): boolean {
  const { editedBy = [], resolution } = entry
  return (
    [entry, ...editedBy].some(isPerson) ||
    (resolution !== null && (isPerson(resolution) || resolution.verdict === 'accept'))
  )
}

/** The open contests that a change may answer. An agent leaves a person's open. */
export function answerableContests({ contests }: Entry, isAgent: boolean): string[] {
  return contests.filter((contest) => contest.open && !(isAgent && isPerson(contest))).map(({ id }) => id)
}

/**
 * Whether an agent's change would overrule a person, and so can only be proposed. `line` is the entry's line of
 * replacements, in which ending its conflict retracts the rivals that lose.
 */
export function wouldOverrule(verb: Verb, entry: Entry, line: readonly Entry[] = []): boolean {
  if (verb !== 'edit' && verb !== 'supersede' && verb !== 'remove' && verb !== 'resolve') return false
  if (belongsToPeople(entry) || entry.conflict?.sides.some(isPerson)) return true
  const isPeoplesRival = (other: Entry): boolean =>
    other.key !== entry.key &&
    LIVE_STATUSES.includes(other.status) &&
    (belongsToPeople(other) ||
      other.contests.some((each) => isObjection(each) && !entry.contests.includes(each)))
  if (entry.conflict?.entry === entry.key && line.some(isPeoplesRival)) return true
  return verb === 'resolve' && entry.contests.some(isObjection)
}

/** Whether the difference between two states of an entry is one that only a person may make. */
export function isOverruled(before: Entry, after: Entry): boolean {
  const stillOpen = new Set(answerableContests(after, false))
  if (before.contests.some((contest) => isObjection(contest) && !stillOpen.has(contest.id))) return true
  if (after.resolution?.verdict === 'accept' && after.resolution.id !== before.resolution?.id) return true
  const isRetired = LIVE_STATUSES.includes(before.status) && !LIVE_STATUSES.includes(after.status)
  return belongsToPeople(before) && (isRetired || !sameContent(before, after))
}

/** The refusal of something that is for people alone. `what` completes "Only a person can …". */
export function onlyPeople(what: string, { agent }: Pick<Voice, 'agent'>): MootError {
  return new MootError(
    'DENIED',
    `Nothing was changed: only a person can ${what}, and this is the agent "${agent}". Ask a person to do it in their own terminal. ` +
      'They can also trust an agent with more, by "trustedAgents" in their user config.',
  )
}
