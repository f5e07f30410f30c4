import {
  type Act,
  type Contest,
  digest,
  dissentOf,
  type Entry,
  type KnownEvent,
  type MemoryEvent,
} from '@mootbook/core'
import { replacementKey, shortestAlias } from '@mootbook/core/driver'
import { answeredContests, describeAnswer, missingNotice, voiceOf } from '@mootbook/core/view'
import { STATUS_ATTRIBUTE } from '../ours.js'
import { eventAttributes, withAttributes } from './attributes.js'
import { inertPhrase, skeletonOf } from './markdown.js'

const NAME_LENGTH = 80
const STATUS_QUOTE = 600
const LOG_QUOTE = 4000
const MOST_EVIDENCE = 10

const DEEDS: Record<KnownEvent['type'], string> = {
  write: 'Written',
  edit: 'Edited',
  remove: 'Removed',
  redact: 'Purged',
  support: 'Supported',
  contest: 'Contested',
  evidence: 'Evidence added',
  supersede: 'Superseded',
  resolve: 'Resolved',
}

/** The id of the document that holds an entry, if one does. */
export type Locate = (key: string) => string | undefined

function name(text: string): string {
  return inertPhrase(text, NAME_LENGTH)
}

function signed({ author, agent, at }: Omit<Act, 'id'>): string {
  return `by ${name(author)}${agent ? ` via ${name(agent)}` : ''}, ${name(at.slice(0, 10))}`
}

function saying(words: string | undefined, length: number = STATUS_QUOTE): string {
  return words ? `: ${inertPhrase(words, length)}` : ''
}

function linesOf(entry: Entry, locate: Locate): string[] {
  const { status, kind, key, confidence, claim, evidence, supports, resolution, conflict } = entry
  const link = (other: string): string => {
    const document = locate(other)
    return document
      ? `[${name(shortestAlias(other))}](siyuan://blocks/${document})`
      : name(shortestAlias(other))
  }
  const dissent = (contest: Contest): string =>
    `**${contest.open ? 'Open' : 'Earlier'} ${contest.proposal ? 'proposal' : 'contest'}** ${contest.on === key ? '' : `of ${link(contest.on)} `}${signed(contest)}${saying(contest.reason)}`
  const answered = (contest: Contest): string =>
    `${dissent(contest)} (${name(describeAnswer(contest) ?? '')})`
  const heading = [
    `**${status.charAt(0).toUpperCase()}${status.slice(1)}**`,
    `${name(kind)} ${name(shortestAlias(key))} ${signed({ ...entry, at: entry.createdAt })}`,
    ...(entry.editedBy ?? []).map((editor) => `edited by ${name(voiceOf(editor))}`),
    ...(confidence === undefined ? [] : [`confidence ${confidence}`]),
  ]
  return [
    heading.join(' · '),
    entry.supersededBy && `Replaced by ${link(entry.supersededBy)}`,
    entry.supersedes && `Replaces ${link(entry.supersedes)}`,
    entry.missing && `**Incomplete**: ${missingNotice(entry)}`,
    ...dissentOf(entry).map(dissent),
    ...answeredContests(entry).map(answered),
    ...(conflict?.sides ?? []).map(
      (side) =>
        `**In conflict** with others, ${side.type} ${signed(side)}${saying(side.note ?? side.content.text)}`,
    ),
    resolution && `Resolved ${signed(resolution)}${saying(resolution.note)}`,
    supports.length > 0 && `Supported by ${supports.map(({ author }) => name(author)).join(', ')}`,
    claim && `Claim${saying(`${claim.subject} ${claim.predicate} ${claim.object}`)}`,
    evidence.length > 0 && `Evidence${saying(refsOf(evidence))}`,
  ].filter((line) => typeof line === 'string' && line !== '') as string[]
}

function refsOf(evidence: readonly { ref: string }[]): string {
  const refs = evidence.slice(0, MOST_EVIDENCE).map(({ ref }) => ref)
  return refs.join(', ') + (evidence.length > MOST_EVIDENCE ? ' and more' : '')
}

/** The value of `STATUS_ATTRIBUTE`, which lets a document be known as an entry from the moment that it exists. */
export interface StatusMark {
  document: string
  key: string
  /** Tells whether the block is as we wrote it. */
  wording: string
}

export function wordingOf(markdown: string): string {
  return digest(skeletonOf(markdown))
}

export function readStatusMark(value: string): StatusMark {
  const [document = '', key = '', wording = ''] = value.split(' ')
  return { document, key, wording }
}

/** The quote at the top of an entry's document. It carries a copy of the entry's events. */
export function statusBlock(
  document: string,
  entry: Entry,
  events: readonly MemoryEvent[],
  locate: Locate,
): { markdown: string; attributes: Record<string, string> } {
  const quote = linesOf(entry, locate)
    .map((line) => `> ${line}`)
    .join('\n>\n')
  const attributes = {
    [STATUS_ATTRIBUTE]: `${document} ${entry.key} ${wordingOf(quote)}`,
    ...eventAttributes(events),
  }
  return { markdown: withAttributes(quote, attributes), attributes }
}

function detailOf(event: KnownEvent): string | undefined {
  if (event.type === 'contest') return event.reason
  if (event.type === 'support') return event.note
  if (event.type === 'evidence') return refsOf(event.evidence)
  if (event.type === 'supersede')
    return `${shortestAlias(replacementKey(event))} replaces ${shortestAlias(event.entry)}`
  if (event.type === 'resolve') return [event.verdict, event.note].filter(Boolean).join('. ')
  return undefined
}

/** One paragraph of a log: the event in words, and exactly in its attribute. */
export function logBlock(event: MemoryEvent): string {
  const deed = Object.hasOwn(DEEDS, event.type) ? DEEDS[event.type as KnownEvent['type']] : 'Changed'
  const line = `**${deed}** ${signed(event)}${saying(detailOf(event as KnownEvent), LOG_QUOTE)}`
  return withAttributes(line, eventAttributes([event]))
}
