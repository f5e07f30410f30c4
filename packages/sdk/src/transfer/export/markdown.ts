// The Markdown export: one section for each entry.

import { type Act, type Entry, safeLine } from '@mootbook/core'
import {
  type ContestView,
  escapeMarkdown,
  formatCredit,
  formatDay,
  formatFullVoice,
  markdownFields,
  quoteMarkdown,
  type View,
  viewEntry,
} from '@mootbook/core/view'
import { EXPORT_MARKER } from '../../promoted/markers.js'

const TITLE_LENGTH = 80

export const MARKDOWN_HEAD: string = `# Memory\n\n${EXPORT_MARKER}\n`

/** One thing that a reader must know beside an entry's text. Nothing in it is escaped yet. */
interface Remark {
  label: string
  words?: string
}

/** A purge finds an entry's section by the start of its heading, so that must stay `## <id> (`. */
export function asMarkdown(entry: Entry): string {
  const view = viewEntry(entry)
  const { claim, createdAt, updatedAt } = view
  const evidence = view.evidence.map(({ ref, state, movedTo }) =>
    state ? `${ref} (${state}${movedTo ? ` to ${movedTo}` : ''})` : ref,
  )
  const supports = view.supports.map((support) => ({
    label: `Supported by ${formatFullVoice(support)}`,
    words: support.note,
  }))
  const lines = [
    `## ${escapeMarkdown(`${safeLine(view.id)} (${view.status}): ${makeTitle(view.text)}`)}`,
    '',
    ...quoteMarkdown(view.text),
    '',
    ...markdownFields({
      Status: view.status,
      Kind: view.kind,
      Commit: view.commit,
      Scope: view.scope?.join(', '),
      Pinned: view.pinned ? 'yes' : undefined,
      Until: view.until && `${view.until}${view.isExpired ? ' (expired)' : ''}`,
      Topics: view.topics.join(', '),
      Author: formatCredit(view, formatFullVoice),
      Created: formatDay(createdAt),
      Updated: updatedAt === createdAt ? undefined : formatDay(updatedAt),
      Confidence: view.confidence?.toString(),
      Claim: claim && `${claim.subject} ${claim.predicate} ${claim.object}`,
      Related: view.related.join(', '),
      Evidence: evidence.join(', '),
    }),
    ...[...listRemarks(view), ...supports].flatMap(({ label, words }) => [
      `- ${escapeMarkdown(safeLine(label))}`,
      ...(words ? quoteMarkdown(words, '  ') : []),
    ]),
  ]
  return `\n${lines.join('\n')}\n`
}

function makeTitle(text: string): string {
  const [firstLine = ''] = text
    .trimStart()
    .slice(0, 4 * TITLE_LENGTH)
    .split('\n')
  const letters = [...safeLine(firstLine).replace(/^#+ /, '')]
  return letters.slice(0, TITLE_LENGTH).join('') + (letters.length > TITLE_LENGTH ? '…' : '')
}

/** What replaced an entry, who disputes it and how that was settled. `name` spells the id of another entry. */
export function listRemarks(view: View, name: (id: string) => string = String): Remark[] {
  const byline = (act: Act): string => `by ${formatFullVoice(act)} on ${formatDay(act.at)}`
  const describe = (contest: ContestView): string =>
    `${contest.inheritedFrom ? `of ${name(contest.inheritedFrom)} ` : ''}${byline(contest)}` +
    (contest.proposes ? `, which proposes ${contest.proposes}` : '')
  const { resolution } = view
  const remarks: Remark[] = []
  if (view.supersededBy) remarks.push({ label: `Superseded by ${name(view.supersededBy)}` })
  if (view.supersedes) remarks.push({ label: `Supersedes ${name(view.supersedes)}` })
  for (const contest of view.dissent)
    remarks.push({
      label: `${contest.open ? 'Open' : 'Earlier'} contest ${describe(contest)}`,
      words: contest.reason,
    })
  for (const contest of view.answered) {
    const { answer, answeredBy, reason } = contest
    // The latest resolution is a remark of its own, and its note is shown there.
    const note = answeredBy?.note && answeredBy.id !== resolution?.id ? ` (${safeLine(answeredBy.note)})` : ''
    remarks.push({
      label: `Contest ${describe(contest)}, ${answer}${note}${reason && `: ${safeLine(reason)}`}`,
    })
  }
  for (const side of view.conflict?.sides ?? []) {
    const fields = side.differences.length > 0 ? ` (${side.differences.join('; ')})` : ''
    remarks.push({ label: `In conflict: ${side.type} ${byline(side)}${fields}`, words: side.text })
  }
  for (const rival of view.rivals)
    remarks.push({ label: `Rival claim ${name(rival.id)} by ${formatFullVoice(rival)}`, words: rival.object })
  if (resolution) remarks.push({ label: `Resolved ${byline(resolution)}`, words: resolution.note })
  if (view.missing) remarks.push({ label: `Incomplete: ${view.missing}` })
  if (view.deletedOutside) remarks.push({ label: 'Deleted by another program' })
  return remarks
}
