import type { Entry, MemoryEvent } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { paragraphs } from '../promote/prose.js'
import { type Placed, Step } from './events.js'
import type { Update, UpdateRequest } from './update.js'

function isFromRecord(event: MemoryEvent): boolean {
  return 'source' in event && isObject(event.source) && event.source.promoted === true
}

function stillSays({ content }: Placed, entry: Entry): boolean {
  const flat = (text: string): string => text.replace(/\s+/g, ' ')
  return flat(content.text).includes(flat(paragraphs(entry.text).join(' ')))
}

function isDue({ fate }: Placed, { status }: Entry, history: readonly MemoryEvent[]): boolean {
  if (fate.is === 'live' || fate.is === status || status === 'superseded') return false
  if (status !== 'retracted') return true
  // It was retracted only until its replacement was imported.
  return fate.is === 'superseded' && history.some((event) => event.type === 'resolve' && isFromRecord(event))
}

function obstacleTo(item: Placed, entry: Entry, isSigned: boolean): string | undefined {
  if (isSigned) return 'an import cannot sign that. Use "moot resolve" or "moot supersede"'
  if (entry.conflict) return 'it has a conflict here, which must be resolved first'
  if (item.fate.is === 'superseded') return undefined
  if (entry.status === 'contested') return 'it is contested here, which must be resolved first'
  if (entry.status === 'accepted') return 'an accepted entry can only be superseded'
  if (item.fate.is === 'accepted' && !stillSays(item, entry)) return 'the two no longer say the same'
  return undefined
}

/** An entry takes the status of the record that it was promoted to, and never its wording. */
export function followRecord(
  { item, now }: UpdateRequest,
  entry: Entry,
  history: readonly MemoryEvent[],
  isSigned: boolean,
): Update {
  const skipped = { events: [], outcome: 'skipped' as const, entry: entry.key }
  if (!isDue(item, entry, history))
    return { ...skipped, code: 'PROMOTED', why: 'it was promoted from an entry that is here' }
  const obstacle = obstacleTo(item, entry, isSigned)
  if (obstacle) return { ...skipped, why: `its record would make it ${item.fate.is}, but ${obstacle}` }
  const step = new Step(item, entry.key, 1, now).after(entry, history)
  step.settle(item.fate)
  // With no version it is no marker: to any source that the entry came from, this was decided here.
  const source = { origin: item.file.origin, promoted: true }
  const events = step.events.map((event) => ({ ...event, source }))
  return { events, outcome: 'updated', entry: entry.key, why: `it is now ${item.fate.is}` }
}
