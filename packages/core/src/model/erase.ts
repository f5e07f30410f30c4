import { isType, keysOf, type MemoryEvent, replacementKey } from './events.js'

/** The fields that say who did what, and hold nothing that was written about the entry. */
const STRUCTURE: ReadonlySet<string> = new Set([
  ...['v', 'type', 'id', 'entry', 'key', 'at', 'author', 'agent', 'seen', 'past'],
  ...['verdict', 'pick', 'answers', 'takes', 'upkeep', 'by'],
])

const BLANKS: ReadonlyMap<string, object> = new Map([
  ['write', { topics: [], text: '' }],
  ['edit', { topics: [], text: '' }],
  ['supersede', { topics: [], text: '' }],
  ['contest', { reason: '' }],
  ['evidence', { evidence: [] }],
])

/**
 * The event without anything that was written in or about the entry `key`: text, topics, reasons,
 * notes and evidence, since any of them may quote the rest. An event of another entry is returned as is.
 */
export function eraseFrom(event: MemoryEvent, key: string): MemoryEvent {
  if (!keysOf(event).includes(key)) return event
  // A supersede speaks of two entries: `about` is the old one, and the rest is the replacement.
  const keeps = (field: string): boolean => {
    // With `by` it holds nothing of the replacement's.
    if (!isType(event, 'supersede') || (event.by !== undefined && event.entry === key))
      return STRUCTURE.has(field)
    return replacementKey(event) === key ? STRUCTURE.has(field) || field === 'about' : field !== 'about'
  }
  const kept = Object.fromEntries(Object.entries(event).filter(([field]) => keeps(field)))
  // That it was a proposal must last, or its taking or declining would no longer answer it.
  if (isType(event, 'contest') && event.proposal) kept.proposal = { action: event.proposal.action }
  const blanks = Object.entries(BLANKS.get(event.type) ?? {}).filter(([field]) => !(field in kept))
  return { ...kept, ...Object.fromEntries(blanks) } as MemoryEvent
}
