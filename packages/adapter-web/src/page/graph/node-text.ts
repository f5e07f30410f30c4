import { safe } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import type { Card } from '../../views/api.js'

/** The gravest first, since a node cuts the line short. */
export function cautionOf({ dissent, conflict, supersededBy, lost }: Card): string {
  const cautions = [
    conflict && 'conflict',
    dissent.count > 0 && counted(dissent.count, 'contest'),
    supersededBy && `replaced by ${safe(supersededBy)}`,
    lost.length > 0 && 'stale',
  ]
  return cautions.filter(Boolean).join(', ')
}

function wordsOf(text: string): string {
  return text.replace(/[\s_.]+/g, ' ').trim()
}

/** An entry that only spells out its claim, as an imported relation does. The picture says all that its text would. */
export function isBareClaim(card: Card): boolean {
  const { claim, snippet } = card
  if (!claim || cautionOf(card) !== '') return false
  return wordsOf(snippet) === wordsOf(`${claim.subject} ${claim.predicate} ${claim.object}`)
}
