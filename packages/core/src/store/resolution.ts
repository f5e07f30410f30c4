import { MootError, quoted } from '../errors.js'
import {
  type Conflict,
  type Contest,
  differingFields,
  type Entry,
  type Proposal,
  type Side,
  type Verdict,
} from '../model/entry.js'
import { ALIAS_LENGTH, aliasAmong } from '../model/ids.js'
import { voiceOf } from '../text/voice.js'
import { invalid } from './input.js'

/** A side that settles the entry by itself goes with one verdict only. */
const IMPLIED_VERDICT: Partial<Record<Side['type'], Verdict>> = {
  accept: 'accept',
  supersede: 'accept',
  retract: 'retract',
  remove: 'retract',
}

/** What people type to pick a side. */
export function sideAlias(side: Side, { sides }: Conflict): string {
  if (side.replacement !== undefined) return side.replacement
  const short = side.id.slice(0, ALIAS_LENGTH)
  const ids = sides.map(({ id }) => id)
  return ids.filter((id) => id.startsWith(short)).length === 1 ? short : aliasAmong(side.id, ids)
}

/** An edit may differ from its rival in its fields alone. These are the ones that differ, as lines of text. */
export function sideDifferences({ content }: Side, { sides }: Conflict): string[] {
  return differingFields(
    content,
    sides.map((side) => side.content),
  )
}

/** The side that a resolution picks, if there is a conflict. `entry` is as callers see it. */
export function pickedSide(
  { id, conflict }: Entry,
  pick: string | undefined,
  verdict: Verdict | undefined,
): Side | undefined {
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
  return side
}

/** The open proposal that is to be taken or declined. `entry` is as callers see it. */
export function pickedProposal(
  { id, contests }: Entry,
  pick: string | undefined,
): Contest & { proposal: Proposal } {
  const open = contests.filter(
    (each): each is Contest & { proposal: Proposal } => each.open && !!each.proposal,
  )
  if (open.length === 0)
    throw new MootError(
      'REFUSED',
      `No proposal is waiting on ${id}. To answer a contest, accept, retract or supersede the entry.`,
    )
  const [picked, ...others] = open.filter((each) => each.id.startsWith(pick ?? ''))
  if (picked && others.length === 0) return picked
  const choices = open
    .map((each) => `${each.id.slice(0, ALIAS_LENGTH)} (${each.proposal.action} by ${voiceOf(each)})`)
    .join(', ')
  if (pick === undefined)
    throw new MootError('PICK_REQUIRED', `Several proposals are waiting on ${id}. Pick one of: ${choices}.`)
  throw new MootError(
    picked ? 'AMBIGUOUS_ID' : 'NOT_FOUND',
    `${quoted(pick)} does not name one proposal. Pick one of: ${choices}.`,
  )
}
