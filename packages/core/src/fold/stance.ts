import { type Content, sameContent, type Voice } from '../model/entry.js'
import { type KnownEvent, replacementKey, type SupersedeEvent } from '../model/events.js'

/** From the fate that says most to the one that says least, so that absorbing goes one way. */
const FATES = ['superseded', 'retracted', 'removed', 'accepted', 'live'] as const

/** Where one event leaves an entry, as far as its author could see. */
export interface Stance {
  /** The event's id; empty for the entry's starting point. */
  id: string
  event?: KnownEvent
  content: Content
  /** The voices whose edits led to this content. */
  editors: readonly Voice[]
  fate: (typeof FATES)[number]
  replacedBy?: SupersedeEvent
}

export function replacementIn({ replacedBy }: Stance): string | undefined {
  return replacedBy && replacementKey(replacedBy)
}

/** Whether `a`, whose fate says at least as much, already gives the author of `b` what they wanted. */
function absorbs(a: Stance, b: Stance): boolean {
  if (b.fate === 'superseded') return replacementIn(a) === replacementIn(b)
  if (b.fate === 'retracted' || b.fate === 'removed') return true
  const mayFollow = b.fate === 'accepted' ? ['superseded', 'accepted'] : ['accepted', 'live']
  return mayFollow.includes(a.fate) && sameContent(a.content, b.content)
}

function without(stances: readonly Stance[], covers: (a: Stance, b: Stance) => boolean): Stance[] {
  const kept: Stance[] = []
  for (const stance of stances.toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate))) {
    if (!kept.some((stronger) => covers(stronger, stance))) kept.push(stance)
  }
  return stances.filter((stance) => kept.includes(stance))
}

/** Of concurrent stances, the one that satisfies every author, or else the sides to pick from. */
export function reconcile(stances: readonly Stance[]): Stance[] {
  const unabsorbed = without(stances, absorbs)
  if (unabsorbed.length < 2) return unabsorbed
  // The side that would absorb another may lose the pick, so only repeats are left out.
  return without(stances, (a, b) => a.fate === b.fate && absorbs(a, b))
}
