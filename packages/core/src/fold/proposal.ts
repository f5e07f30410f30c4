import { isType, type MemoryEvent } from '../model/events.js'
import type { CountingRule } from './history.js'

export function isDemoted(event: MemoryEvent, rule: CountingRule | undefined): boolean {
  const judged = isType(event, 'supersede') ? rule?.(event) : undefined
  return judged?.counts === true && judged.asContest === true
}

/** A supersede that may not retire its entry, as the contest and the new entry that it amounts to. */
export function asProposal(event: MemoryEvent): MemoryEvent[] {
  if (!isType(event, 'supersede')) return [event]
  const { entry, text, related = [] } = event
  if (event.by !== undefined)
    return [
      { ...event, type: 'contest', reason: 'Another entry should take its place.', replacement: event.by },
    ]
  return [
    { ...event, type: 'contest', reason: text, replacement: event.key ?? event.id },
    { ...event, type: 'write', related: [...new Set([...related, entry])] },
  ]
}
