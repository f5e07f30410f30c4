import { MootError } from '../errors.js'
import { type Entry, STATUSES, type Status } from './entry.js'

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
  if (status === 'superseded') return `Use its replacement, ${supersededBy}.`
  return 'If it holds after all, write a new entry.'
}

export function isLegal(verb: Verb, status: Status): boolean {
  return LEGAL_IN[verb].includes(status)
}

export function refusal(verb: Verb, entry: Entry): MootError {
  const action = verb === 'evidence' ? 'add evidence to' : verb
  return new MootError('REFUSED', `Cannot ${action} ${entry.id}: it is ${entry.status}. ${wayForward(entry)}`)
}
