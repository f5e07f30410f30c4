import { type Content, sameContent } from '../model/entry.js'
import { FORMAT_VERSION, type ForeignRecord } from '../model/events.js'
import { type History, recordDigest } from './history.js'
import { type Outcome, withRecord } from './outcome.js'
import type { Stance } from './stance.js'

function asEdit(copy: ForeignRecord, author: string, base: Content): Stance {
  const id = recordDigest(copy)
  const content = withRecord(base, copy)
  const act = { id, at: copy.updatedAt, author }
  const event = { v: FORMAT_VERSION, type: 'edit' as const, ...act, entry: copy.key, seen: [], ...content }
  return { id, event, content, editors: [], fate: 'live' }
}

/**
 * Makes a side of each wording that only the foreign record holds, so that no pick overwrites it unseen:
 * differing copies, as a text merge leaves them, or an outside edit made during a conflict.
 */
export function withCopies(outcome: Outcome, { copies, authorOf }: History): Outcome {
  const { stance, rivals } = outcome
  if (stance.fate === 'superseded' || stance.fate === 'retracted') return outcome
  // The wording that all sides started from is what the record says until one is picked.
  const [only] = copies.length === 1 ? copies : []
  if (only && sameContent(stance.content, withRecord(stance.content, only))) return outcome
  const unheard = copies.filter(
    (copy) => !rivals.some(({ content }) => sameContent(content, withRecord(content, copy))),
  )
  const sides = [...rivals, ...unheard.map((copy) => asEdit(copy, authorOf(copy), stance.content))]
  if (sides.length < 2) return outcome
  return {
    ...outcome,
    stance: { id: '', content: stance.content, editors: stance.editors, fate: 'live' },
    rivals: sides,
  }
}
