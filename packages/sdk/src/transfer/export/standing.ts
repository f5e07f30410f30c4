import { type Act, type Contest, dissentOf, type Entry, safeLine } from '@mootbook/core'
import {
  answeredContests,
  describeAnswer,
  describeProposal,
  fullVoiceOf,
  missingNotice,
} from '@mootbook/core/view'

/** One thing that a reader must know beside an entry's text. */
export interface Remark {
  label: string
  words?: string
}

function signed(act: Act): string {
  return `by ${fullVoiceOf(act)} on ${act.at.slice(0, 10)}`
}

function proposing(contest: Contest, entry: Entry): string {
  const proposal = describeProposal(contest, entry)
  return proposal ? `, which proposes ${proposal}` : ''
}

/** What replaced an entry, who disputes it and how that was settled. `name` spells the id of another entry. */
export function remarksOn(entry: Entry, name: (id: string) => string = String): Remark[] {
  const { id, supersededBy, supersedes, conflict, resolution, rivals = [] } = entry
  const remarks: Remark[] = []
  if (supersededBy) remarks.push({ label: `Superseded by ${name(supersededBy)}` })
  if (supersedes) remarks.push({ label: `Supersedes ${name(supersedes)}` })
  for (const contest of dissentOf(entry)) {
    const on = contest.on === id ? '' : ` of ${name(contest.on)}`
    remarks.push({
      label: `${contest.open ? 'Open' : 'Earlier'} contest${on} ${signed(contest)}${proposing(contest, entry)}`,
      words: contest.reason,
    })
  }
  for (const contest of answeredContests(entry)) {
    const label = `Contest ${signed(contest)}${proposing(contest, entry)}, ${describeAnswer(contest)}`
    remarks.push({ label: contest.reason ? `${label}: ${safeLine(contest.reason)}` : label })
  }
  for (const side of conflict?.sides ?? [])
    remarks.push({
      label: `In conflict: ${side.type} ${signed(side)}`,
      words: side.note ?? side.content.text,
    })
  for (const rival of rivals)
    remarks.push({ label: `Rival claim ${name(rival.id)} by ${fullVoiceOf(rival)}`, words: rival.object })
  if (resolution) remarks.push({ label: `Resolved ${signed(resolution)}`, words: resolution.note })
  const missing = missingNotice(entry)
  if (missing) remarks.push({ label: `Incomplete: ${missing}` })
  return remarks
}
