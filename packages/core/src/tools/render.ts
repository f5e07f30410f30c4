import { ANSWERED } from '../text/standing.js'
import { fullVoiceOf } from '../text/voice.js'
import { inline, quote } from './fence.js'
import type { ContestView, EntryView, EvidenceView, Said } from './view.js'

function byline(said: Said): string {
  return `by ${fullVoiceOf(said)} on ${said.at}`
}

/** One line of ours, and the stored text that belongs under it. */
function item(head: string, text?: string): string[] {
  return text ? [`${inline(head)}:`, ...quote(text)] : [inline(head)]
}

function evidenceLines(evidence: readonly EvidenceView[] = [], indent: string = ''): string[] {
  return evidence.map(({ ref, material, freshness, movedTo }) => {
    const states = {
      fresh: 'fresh',
      moved: `moved to ${movedTo}`,
      stale: 'STALE: the code has changed',
      missing: 'MISSING: the code is gone',
    }
    const state = freshness ? states[freshness] : material === 'differs' ? 'CHANGED since' : undefined
    return indent + inline(`evidence${state ? ` (${state})` : ''}: ${ref}`)
  })
}

function contestHead(contest: ContestView): string {
  const { open, on, proposes, replacement } = contest
  const noun = proposes ? 'proposal' : 'contest'
  const what = `${open ? `OPEN ${noun.toUpperCase()}` : noun}${on ? ` of the replaced ${on}` : ''} ${byline(contest)}`
  return proposes || replacement ? `${what}, proposing ${proposes ?? replacement}` : what
}

function answerText({ answeredBy, answer }: ContestView): string | undefined {
  return answeredBy && answer && `${ANSWERED[answeredBy]} ${byline(answer)}`
}

function contestLines(contest: ContestView): string[] {
  const { disputedText } = contest
  const answer = answerText(contest)
  return [
    ...item(contestHead(contest), contest.reason),
    ...(disputedText ? item('which was about the earlier text', disputedText) : []),
    ...evidenceLines(contest.evidence, '  '),
    ...(answer ? item(`which was ${answer}`, contest.answer?.note) : []),
  ]
}

/** As JSON strings, stored text cannot pass for our own words on the same line. */
function answeredLine(contest: ContestView): string {
  const note = contest.answer?.note
  return inline(
    `${contestHead(contest)}: ${JSON.stringify(contest.reason)}, ${answerText(contest)}${note ? `: ${JSON.stringify(note)}` : ''}`,
  )
}

export function headline(view: EntryView): string {
  const { id, status, kind, kb, topics, editedBy } = view
  const editors = editedBy ? `, edited by ${editedBy.map(fullVoiceOf).join(' and ')}` : ''
  return inline(
    `[${id}] ${status} ${kind}${kb ? ` in KB ${kb}` : ''} · topics ${topics.join(', ')} · ${byline(view)}${editors}`,
  )
}

/** A view as lines for a model, ready to be fenced. */
export function renderView(view: EntryView): string[] {
  const { claim, confidence, related, supporters, supports, resolution, omitted } = view
  const facts = [
    view.supersededBy && `REPLACED BY ${view.supersededBy}`,
    view.supersedes && `replaces ${view.supersedes}`,
    view.deletedOutside && 'DELETED by another program; this is its last known text',
    view.missing && `INCOMPLETE: ${view.missing}`,
    claim && `claim: ${claim.subject} · ${claim.predicate} · ${claim.object}`,
    confidence !== undefined && `confidence: ${confidence}`,
    related && `related: ${related.join(', ')}`,
    supporters && !supports && `supporters: ${supporters}`,
    view.revision && `revision: ${view.revision}`,
  ]
  return [
    headline(view),
    ...quote(view.text),
    ...facts.flatMap((fact) => (fact ? item(fact) : [])),
    ...evidenceLines(view.evidence),
    ...view.contests.flatMap(contestLines),
    ...(view.answered ?? []).map(answeredLine),
    ...(view.sides ?? []).flatMap((side) =>
      item(`CONFLICTING ${side.type} (pick ${side.pick}) ${byline(side)}`, side.text),
    ),
    ...(view.rivals ?? []).flatMap((rival) =>
      item(`RIVAL claim ${rival.id} (${rival.status}) by ${fullVoiceOf(rival)}`, rival.object),
    ),
    ...(supports ?? []).flatMap((each) => [
      ...item(`support ${byline(each)}`, each.note),
      ...evidenceLines(each.evidence, '  '),
    ]),
    ...(view.uncounted ?? []).flatMap((each) =>
      item(`uncounted ${each.type} ${byline(each)} (${each.why})`, each.note),
    ),
    ...(resolution
      ? item(`resolved (${resolution.verdict ?? 'side picked'}) ${byline(resolution)}`, resolution.note)
      : []),
    ...(omitted ? item(`not shown: ${omitted.join('; ')}`) : []),
  ]
}

/** Several views, with a blank line between them. */
export function renderViews(views: readonly EntryView[]): string[] {
  return views.flatMap((view, index) => [...(index > 0 ? [''] : []), ...renderView(view)])
}
