import {
  type Answer,
  type Contest,
  differingFields,
  type Entry,
  type Proposal,
  type Voice,
} from '../model/entry.js'
import { counted } from './counted.js'
import { voiceOf } from './voice.js'

// The words in which every view tells how an entry stands. The stored text in them still needs the view's escaping.

const PROPOSED: Record<Proposal['action'], string> = {
  edit: 'an edit',
  supersede: 'a replacement',
  remove: 'removing it',
  retract: 'retracting it',
}
export const ANSWERED: Record<Answer['type'], string> = {
  resolve: 'answered',
  supersede: 'answered with a replacement',
  take: 'taken',
  decline: 'declined',
}

/** Such as "Ann, edited by Bo". */
export function creditFor(
  entry: Voice & Pick<Entry, 'editedBy'>,
  name: (voice: Voice) => string = voiceOf,
): string {
  return (
    name(entry) +
    (entry.editedBy ? `, edited by ${entry.editedBy.map((editor) => name(editor)).join(' and ')}` : '')
  )
}

/** Such as `an edit (kind: "note")`, to follow "proposes". While it is open, it names each field that would change. */
export function describeProposal({ proposal, open }: Contest, entry: Entry): string | undefined {
  if (!proposal) return undefined
  const fields = open && proposal.content ? differingFields(proposal.content, [entry]) : []
  return PROPOSED[proposal.action] + (fields.length > 0 ? ` (${fields.join('; ')})` : '')
}

/** Such as "declined by Ann". The answer's note, if it has one, is for the view to add. */
export function describeAnswer({ answeredBy }: Contest): string | undefined {
  return answeredBy ? `${ANSWERED[answeredBy.type]} by ${voiceOf(answeredBy)}` : undefined
}

export function missingNotice({ missing }: Pick<Entry, 'missing'>): string | undefined {
  if (!missing) return undefined
  const types = [...new Set(missing.flatMap(({ type }) => type?.match(/^[a-z]{1,16}$/) ?? []))]
  const which = types.length > 0 ? ` (${types.join(', ')})` : ''
  return `its history lacks ${counted(missing.length, 'event')}${which}, so its text or status may be out of date`
}

/** What an agent is told when its change was saved as a proposal. */
export function proposalNotice(id: string): string {
  return (
    'Nothing was changed, because that is for a person to decide. It is saved as a proposal, which shows beside the entry. ' +
    `Tell the user: they can run "moot resolve ${id} take" or "moot resolve ${id} decline".`
  )
}
