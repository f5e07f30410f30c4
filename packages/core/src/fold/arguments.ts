import type { Contest, Evidence, Support, Uncounted, Voice } from '../model/entry.js'
import { actOf, isType, type MemoryEvent, type ResolveEvent, type SupersedeEvent } from '../model/events.js'
import type { Thread } from './thread.js'

/** The event that answered each contest, by the contest's id. */
export type Answers = ReadonlyMap<string, ResolveEvent | SupersedeEvent>

export function uncounted(event: MemoryEvent, why: string): Uncounted {
  const { note, reason, text } = event as { note?: unknown; reason?: unknown; text?: unknown }
  const said = note ?? reason ?? text
  return { ...actOf(event), type: event.type, why, ...(typeof said === 'string' && { note: said }) }
}

function sameVoice(a: Voice, b: Voice | undefined): boolean {
  return a.author === b?.author && a.agent === b.agent
}

export function supportsOf(thread: Thread): { supports: Support[]; ignored: Uncounted[] } {
  const { history, outcome, content, origin } = thread
  const supports: Support[] = []
  const ignored: Uncounted[] = []
  for (const event of history.counted) {
    if (event.type !== 'support') continue
    const seen = outcome.contentSeenBy(event)
    let why: string | undefined
    if (sameVoice(event, origin)) why = 'a voice does not count on its own entry'
    else if (seen.text !== content.text || JSON.stringify(seen.claim) !== JSON.stringify(content.claim)) {
      why = 'it was given to another wording'
    } else if (supports.some((earlier) => sameVoice(event, earlier))) why = 'a voice counts once'

    if (why) ignored.push(uncounted(event, why))
    else
      supports.push({
        ...actOf(event),
        ...(event.note && { note: event.note }),
        evidence: event.evidence ?? [],
      })
  }
  return { supports, ignored }
}

export function ownContestsOf({ history, outcome, content }: Thread, answers: Answers): Contest[] {
  return history.counted
    .filter((event) => isType(event, 'contest'))
    .map((event) => {
      const answer = answers.get(event.id)
      const disputedText = outcome.contentSeenBy(event).text
      return {
        ...actOf(event),
        reason: event.reason,
        evidence: event.evidence ?? [],
        on: history.key,
        ...(event.replacement !== undefined && { replacement: event.replacement }),
        ...(disputedText !== content.text && { disputedText }),
        open: !answer,
        answeredBy: answer ? { ...actOf(answer), type: answer.type } : null,
      }
    })
}

export function evidenceOf({ history }: Thread): Evidence[] {
  const byRef = new Map((history.creation?.evidence ?? []).map((item) => [item.ref, item]))
  for (const event of history.counted) {
    if (event.type !== 'evidence') continue
    if (event.replaces !== undefined) byRef.delete(event.replaces)
    for (const item of event.evidence) byRef.set(item.ref, { ...item, ...byRef.get(item.ref) })
  }
  return [...byRef.values()]
}
