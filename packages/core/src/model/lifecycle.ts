import { MootError } from '../errors.js'
import { dissentOf, type Entry, LIVE_STATUSES, STATUSES, type Status } from './entry.js'

/** `resolve` is any resolution but an acceptance: a retraction, a pick, or the answer to a proposal. */
export type Verb =
  | 'edit'
  | 'remove'
  | 'support'
  | 'contest'
  | 'evidence'
  | 'supersede'
  | 'accept'
  | 'resolve'
  | 'upkeep'
  | 'redact'

const UNDISPUTED: readonly Status[] = ['proposed', 'supported']
const UNSETTLED: readonly Status[] = [...UNDISPUTED, 'contested']

/** The statuses in which each verb is legal. */
const LEGAL_IN: Record<Verb, readonly Status[]> = {
  edit: UNDISPUTED,
  remove: UNDISPUTED,
  support: UNSETTLED,
  contest: LIVE_STATUSES,
  evidence: UNSETTLED,
  accept: UNSETTLED,
  resolve: LIVE_STATUSES,
  supersede: LIVE_STATUSES,
  upkeep: STATUSES,
  redact: STATUSES,
}

function wayForward({ status, supersededBy, contests }: Entry): string {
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
  return LEGAL_IN[verb].includes(status)
}

/** Supersede and then remove would be a way round the rule that a contested entry cannot be removed. */
export function allows(verb: Verb, entry: Entry): boolean {
  return isLegal(verb, entry.status) && !(verb === 'remove' && dissentOf(entry).length > 0)
}

export function refusal(verb: Verb, entry: Entry): MootError {
  if (isLegal(verb, entry.status)) {
    const message = `Cannot remove ${entry.id}: it carries the contests of the entry that it replaced. Retract it, or supersede it.`
    return new MootError('REFUSED', message)
  }
  const action = verb === 'evidence' ? 'add evidence to' : verb
  return new MootError('REFUSED', `Cannot ${action} ${entry.id}: it is ${entry.status}. ${wayForward(entry)}`)
}
