import {
  type Answer,
  type Content,
  type Contest,
  contentOf,
  type Evidence,
  PROPOSED_ACTIONS,
  type Proposal,
  type Support,
  sameVoice,
  type Uncounted,
} from '../model/entry.js'
import {
  actOf,
  type ContestEvent,
  isDecision,
  isType,
  type KnownEvent,
  type MemoryEvent,
} from '../model/events.js'
import { sortedJson } from '../model/same-event.js'
import { withDefaults } from './outcome.js'
import type { Thread } from './thread.js'

/** The event that answered each contest, by the contest's id. */
export type Answers = ReadonlyMap<string, Answer>

/** The answers given anywhere in one line of replacements. */
export function answersIn(line: readonly Thread[]): Answers {
  const answers = new Map<string, Answer>()
  const events = line.flatMap(({ history }) => history.counted)
  const proposals = new Set(
    events.flatMap((event) => (isType(event, 'contest') && event.proposal ? event.id : [])),
  )
  function answer(contest: string, event: KnownEvent, type: Answer['type']): void {
    if (answers.has(contest) || ((type === 'take' || type === 'decline') && !proposals.has(contest))) return
    answers.set(contest, {
      ...actOf(event),
      type,
      ...('note' in event && typeof event.note === 'string' && { note: event.note }),
    })
  }
  // A proposal that one person took and another declined has had its effect, so taking comes first.
  for (const event of events)
    if (isDecision(event) && 'takes' in event && event.takes) answer(event.takes, event, 'take')
  for (const { history, outcome } of line) {
    for (const event of history.counted.filter((each) => isType(each, 'resolve')))
      for (const contest of event.answers ?? [])
        answer(contest, event, event.verdict === 'decline' ? 'decline' : 'resolve')
    // Only the replacement that took effect answers anything.
    const { replacedBy } = outcome.stance
    if (replacedBy) for (const contest of replacedBy.answers ?? []) answer(contest, replacedBy, 'supersede')
  }
  return answers
}

export function uncounted(event: MemoryEvent, why: string): Uncounted {
  const { note, reason, text } = event as { note?: unknown; reason?: unknown; text?: unknown }
  const said = note ?? reason ?? text
  return { ...actOf(event), type: event.type, why, ...(typeof said === 'string' && { note: said }) }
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

/** An action that this release does not know leaves a plain contest. */
function readProposal({ proposal, reason }: ContestEvent): { proposal?: Proposal } {
  if (!proposal || !PROPOSED_ACTIONS.includes(proposal.action)) return {}
  const { action, content } = proposal
  return { proposal: { action, ...(content && { content: withDefaults({ ...content, text: reason }) }) } }
}

/** An open proposal asks only for the fields that it changed in `from`, so taking it undoes no later change. */
export function rebaseProposal(contest: Contest, from: Content, to: Content): Contest {
  const { open, proposal } = contest
  if (!open || !proposal?.content) return contest
  const asked = proposal.content
  const changed = (Object.keys({ ...contentOf(from), ...asked }) as (keyof Content)[])
    .filter((field) => sortedJson(from[field]) !== sortedJson(asked[field]))
    .map((field) => [field, asked[field]])
  const content = contentOf({ ...to, ...Object.fromEntries(changed) })
  return { ...contest, reason: content.text, proposal: { ...proposal, content } }
}

export function ownContestsOf({ history, outcome, content }: Thread, answers: Answers): Contest[] {
  return history.counted
    .filter((event) => isType(event, 'contest'))
    .map((event) => {
      const answer = answers.get(event.id)
      const seen = outcome.contentSeenBy(event)
      const contest: Contest = {
        ...actOf(event),
        reason: event.reason,
        evidence: event.evidence ?? [],
        on: history.key,
        ...(event.replacement !== undefined && { replacement: event.replacement }),
        ...readProposal(event),
        ...(seen.text !== content.text && { disputedText: seen.text }),
        open: !answer,
        answeredBy: answer ?? null,
      }
      return rebaseProposal(contest, seen, content)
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
