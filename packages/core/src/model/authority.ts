import { MootError } from '../errors.js'
import { type Entry, LIVE_STATUSES, sameContent, type Voice } from './entry.js'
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

/** Whether an agent's change would overrule a person, and so can only be proposed. */
export function wouldOverrule(verb: Verb, entry: Entry): boolean {
  if (verb !== 'edit' && verb !== 'supersede' && verb !== 'remove' && verb !== 'resolve') return false
  if (belongsToPeople(entry) || entry.conflict?.sides.some(isPerson)) return true
  return verb === 'resolve' && entry.contests.some((contest) => contest.open && isPerson(contest))
}

/** Whether the difference between two states of an entry is one that only a person may make. */
export function isOverruled(before: Entry, after: Entry): boolean {
  const stillOpen = new Set(answerableContests(after, false))
  if (before.contests.some((contest) => contest.open && isPerson(contest) && !stillOpen.has(contest.id)))
    return true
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
