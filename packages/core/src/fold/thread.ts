import type { Content, Voice } from '../model/entry.js'
import { type History, UNKNOWN_AUTHOR } from './history.js'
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

/** Nothing when the history does not say what the entry is: its write was lost or does not count. */
export function threadOf(history: History): Thread | undefined {
  const { creation, counted, record, redacted } = history
  const lastKnown = record ?? counted.findLast((event) => event.about)?.about
  const origin =
    creation ??
    (lastKnown && { author: lastKnown.author ?? UNKNOWN_AUTHOR, at: lastKnown.createdAt }) ??
    (redacted ? counted[0] : undefined)
  if (!origin) return undefined

  const outcome = outcomeOf(history)
  const last = counted.at(-1)
  // With the record gone, an argument made after the last stance holds its latest known wording.
  const wording =
    record ?? (last && last.id !== outcome.stance.id && outcome.rivals.length === 0 ? last.about : undefined)
  return {
    history,
    outcome,
    content: withRecord(
      outcome.stance.content,
      wording ?? (outcome.stance.id || creation ? undefined : lastKnown),
    ),
    origin,
    replaces: creation?.type === 'supersede' ? creation.entry : undefined,
  }
}
