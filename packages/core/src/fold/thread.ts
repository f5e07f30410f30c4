import type { Content, Voice } from '../model/entry.js'
import type { ForeignRecord } from '../model/events.js'
import { withCopies } from './copies.js'
import type { History } from './history.js'
import { type Outcome, outcomeOf, withRecord } from './outcome.js'

/** All that one entry's own history says, before its predecessor and replacements are heard. */
export interface Thread {
  history: History
  outcome: Outcome
  content: Content
  origin: Voice & { at: string }
  /** The key of the entry that this one was written to replace. */
  replaces?: string
}

/** The foreign record as last seen by someone who had also seen every stance, and so is newer than them. */
function recordSeenSince({ counted, causality }: History, { latest }: Outcome): ForeignRecord | undefined {
  return counted.findLast((event) => event.about && latest.every((stance) => causality.saw(event, stance)))
    ?.about
}

/** Nothing when the history does not say what the entry is: its write was lost or does not count. */
export function threadOf(history: History): Thread | undefined {
  const { creation, counted, record, redacted } = history
  const lastKnown = record ?? counted.findLast((event) => event.about)?.about
  const origin =
    creation ??
    (lastKnown && { author: history.authorOf(lastKnown), at: lastKnown.createdAt }) ??
    (redacted ? counted[0] : undefined)
  if (!origin) return undefined

  const outcome = withCopies(outcomeOf(history), history)
  return {
    history,
    outcome,
    content: withRecord(outcome.stance.content, record ?? recordSeenSince(history, outcome)),
    origin,
    replaces: creation?.type === 'supersede' ? creation.entry : undefined,
  }
}
