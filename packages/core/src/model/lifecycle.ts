import { MootError } from '../errors.js'
import { dissentOf, type Entry, STATUSES, type Status } from './entry.js'

export type Verb =
  'edit' | 'remove' | 'support' | 'contest' | 'evidence' | 'supersede' | 'resolve' | 'upkeep' | 'redact'

const UNDISPUTED: readonly Status[] = ['proposed', 'supported']
const UNSETTLED: readonly Status[] = [...UNDISPUTED, 'contested']

/** The statuses in which each verb is legal. */
const LEGAL_IN: Record<Verb, readonly Status[]> = {
  edit: UNDISPUTED,
  remove: UNDISPUTED,
  support: UNSETTLED,
  contest: UNSETTLED,
  evidence: UNSETTLED,
  resolve: UNSETTLED,
  supersede: [...UNSETTLED, 'accepted'],
  upkeep: STATUSES,
  redact: STATUSES,
}

function wayForward({ status, supersededBy }: Entry): string {
  if (status === 'contested') return 'Resolve it, or supersede it with a better entry.'
  if (status === 'accepted') return 'To change what it says, supersede it.'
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
