import type { MemoryEvent } from '@mootbook/core'
import { createdKey } from '@mootbook/core/driver'
import type { Imported } from './attribution.js'
import { targetOf } from './carrier.js'
import { type Holding, spelled, wordingIn } from './holding.js'

/** All that decides how much an imported event may do. */
export interface Backing {
  /** The keys that carry it. */
  signers: ReadonlySet<string>
  /** Whether one of them claims its entry. */
  brings: boolean
  /** Nothing for a signed claim. */
  holding: Holding | undefined
  /** Whether any signed event is about its entry. */
  isArgued: boolean
}

export function uncounted(event: Imported, why: string): Imported {
  return { ...event, imported: { ...event.imported, why } }
}

export function asContest(
  event: Imported,
  reason: string,
  entry: string | undefined = targetOf(event),
): Imported {
  const { v, id, at, author, agent, seen, imported } = event
  return {
    v,
    type: 'contest',
    id,
    at,
    author,
    ...(agent !== undefined && { agent }),
    seen,
    entry,
    reason,
    imported,
  }
}

function withoutAbout({ about: _about, ...event }: Imported): Imported {
  return event
}

/** What a change that may not be made still says against the entry. */
function objectionIn(event: MemoryEvent, key: string): string | undefined {
  const { type, verdict, note } = event as MemoryEvent & { verdict?: string; note?: string }
  if (type === 'resolve' && verdict === 'retract')
    return `The imported history retracts it${note ? `: ${note}` : '.'}`
  if (type === 'remove' || type === 'redact' || (type === 'record' && !event.about))
    return 'The imported history removes it.'
  const rewords = type === 'edit' || type === 'write' || type === 'record'
  return rewords ? `The imported history words it: ${wordingIn(event, key)?.text}` : undefined
}

/**
 * An imported event as it counts. It has its full effect only on an entry whose loaders all carry it. On any
 * other it can add dissent and evidence, which is no more than its loader could sign outright.
 */
export function limited(event: Imported, { signers, brings, holding, isArgued }: Backing): Imported {
  const key = targetOf(event)
  if (key === undefined) return event
  if (holding?.isUnanimous(signers)) {
    const hides = event.type === 'redact' && isArgued
    return hides ? uncounted(event, 'it would hide signed events') : event
  }
  const isLeads = holding !== undefined && signers.has(holding.lead ?? '')
  if (event.type === 'write' && brings) return event
  if (event.type === 'record' && event.about && brings)
    return isLeads ? event : uncounted(event, 'the record of another of its loaders is shown')

  // An `about` rewords its entry, so it stays only where the entry has no other wording.
  const bare = isLeads && !holding.hasCreation && !holding.hasRecord ? event : withoutAbout(event)
  if (event.type === 'supersede') return { ...bare, imported: { ...bare.imported, asContest: true } }
  if (event.type === 'contest' || event.type === 'evidence') return bare
  const wording = createdKey(event) === key || event.type === 'record' ? wordingIn(event, key) : undefined
  const objection = wording && holding?.wordings().has(spelled(wording)) ? undefined : objectionIn(event, key)
  if (objection) return { ...asContest(event, objection), ...(bare.about && { about: bare.about }) }
  return uncounted(
    bare,
    holding ? 'another key loaded its entry' : 'it is unsigned, and its entry is a signed claim',
  )
}
