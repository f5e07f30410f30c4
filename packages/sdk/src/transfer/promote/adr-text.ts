import type { Entry, Voice } from '@mootbook/core'
import { describeAnswer, describeProposal, fullVoiceOf, missingNotice } from '@mootbook/core/view'
import { markerOf } from '../../promoted/markers.js'
import { asYaml, capitalised } from './adr-status.js'
import type { Habits } from './adr-style.js'
import { inline, paragraphs } from './prose.js'

export const INHERITED_CONTEST = 'What it replaced was contested'
/** Matches the line that `originSentence` writes. */
export const ORIGIN: RegExp = /^From the entry \S+ of this project's memory, .*/m

export interface NewRecord {
  entry: Entry
  heading: string
  day: string
  /** Markdown links to the records that it supersedes. */
  supersedes: string[]
}

/** A record claims no more than its entry does. */
export function statusWordOf({ status }: Entry): 'accepted' | 'proposed' {
  return status === 'accepted' ? 'accepted' : 'proposed'
}

function voiceOf(voice: Voice): string {
  return inline(fullVoiceOf(voice))
}

function saying(words: string | undefined): string {
  return words ? `: ${inline(words)}` : '.'
}

function argumentOf(entry: Entry): string[] {
  const { evidence, supports, contests, resolution } = entry
  const missing = missingNotice(entry)
  return [
    ...evidence.filter(({ promoted }) => promoted !== true).map(({ ref }) => `Evidence${saying(ref)}`),
    ...supports.map((support) => `Supported by ${voiceOf(support)}${saying(support.note)}`),
    ...contests.map((contest) => {
      const what = contest.on !== entry.id ? INHERITED_CONTEST : 'Contested'
      const proposal = describeProposal(contest, entry)
      const answer = contest.answeredBy?.type === 'supersede' ? undefined : describeAnswer(contest)
      const outcome = [proposal && `proposing ${proposal}`, answer].filter(Boolean).join(', ')
      return `${what} by ${voiceOf(contest)}${outcome && ` (${inline(outcome)})`}${saying(contest.reason)}`
    }),
    ...(resolution?.verdict === 'accept'
      ? [`Accepted by ${voiceOf(resolution)}${saying(resolution.note)}`]
      : []),
    ...(missing ? [`Incomplete: ${missing}.`] : []),
  ]
}

export function originSentence(entry: Entry): string {
  const editors = entry.editedBy ? `, edited by ${entry.editedBy.map(voiceOf).join(' and ')}` : ''
  return `From the entry ${inline(entry.id)} of this project's memory, on ${inline(entry.topics.join(', '))}, by ${voiceOf(entry)} on ${inline(entry.createdAt.slice(0, 10))}${editors}.`
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${title}`, '', ...lines, ''] : []
}

/** It has only what the entry says. A section that the entry cannot fill, such as consequences, is left out. */
export function adrText(
  { entry, heading, day, supersedes }: NewRecord,
  { style, bullet, lineEnd }: Habits,
): string {
  const status = statusWordOf(entry)
  const list = (items: readonly string[]): string[] => items.map((item) => `${bullet} ${item}`)
  const argument = list(argumentOf(entry))
  const context = [originSentence(entry), ...(argument.length > 0 ? ['', ...argument] : [])]
  const title = [`# ${heading}`, '']
  const replaced = supersedes.map((link) => `Supersedes ${link}`)
  const outcome = [
    ...section('Context and Problem Statement', context),
    ...section('Decision Outcome', paragraphs(entry.text)),
  ]
  const lines = {
    nygard: () => [
      ...[...title, `Date: ${day}`, ''],
      ...section('Status', [capitalised(status), ...replaced.flatMap((line) => ['', line])]),
      ...section('Context', context),
      ...section('Decision', paragraphs(entry.text)),
    ],
    madr: () => [
      ...['---', `status: ${asYaml(status)}`, `date: ${day}`, '---', ...title],
      ...outcome,
      ...section('More Information', list(replaced)),
    ],
    log4brains: () => [
      ...[...title, ...list([`Status: ${status}`, `Date: ${day}`]), ''],
      ...outcome,
      ...section('Links', list(replaced)),
    ],
  }[style]()
  return [...lines, markerOf(entry.key), ''].join(lineEnd)
}
