// The blocks that the store writes for people to read: an entry's status, and the lines of its log.
import { type Act, type Contest, digest, type Entry, type KnownEvent, type MemoryEvent } from '@mootbook/core'
import { readPin, replacementKey, shortestAlias } from '@mootbook/core/driver'
import { formatDay, formatVoice, listTerms, viewEntry } from '@mootbook/core/view'
import type { Attributes } from '../kernel/api.js'
import { eventAttributes, formatAttributes, STATUS_ATTRIBUTE } from './attributes.js'
import { canonical, escapeInline } from './markdown.js'

const MAX_EVIDENCE = 10
const LOG_VERBS: Record<KnownEvent['type'], string> = {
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

/** Returns the document that holds an entry, if one does. */
type FindDoc = (key: string) => { id: string } | undefined

function name(text: string): string {
  return escapeInline(text, 80)
}

function quote(words: string | undefined, length: number = 600): string {
  return words ? `: ${escapeInline(words, length)}` : ''
}

function byline({ author, agent, at }: Omit<Act, 'id'>): string {
  return `by ${name(author)}${agent ? ` via ${name(agent)}` : ''}, ${name(formatDay(at))}`
}

function listEvidence(evidence: readonly { ref: string }[]): string {
  const refs = evidence.slice(0, MAX_EVIDENCE).map(({ ref }) => ref)
  return refs.join(', ') + (evidence.length > MAX_EVIDENCE ? ' and more' : '')
}

function statusLines(entry: Entry, findDoc: FindDoc): string[] {
  const { status, kind, key, confidence, claim, evidence, supports, resolution, conflict } = entry
  const { dissent, answered, missing, editedBy } = viewEntry(entry)
  const link = (other: string): string => {
    const [doc, alias] = [findDoc(other), name(shortestAlias(other))]
    return doc ? `[${alias}](siyuan://blocks/${doc.id})` : alias
  }
  const contestLine = (contest: Contest): string =>
    `**${contest.open ? 'Open' : 'Earlier'} ${contest.proposal ? 'proposal' : 'contest'}** ${contest.on === key ? '' : `of ${link(contest.on)} `}${byline(contest)}${quote(contest.reason)}`
  const heading = [
    `**${status.charAt(0).toUpperCase()}${status.slice(1)}**`,
    `${name(kind)} ${name(shortestAlias(key))} ${byline({ ...entry, at: entry.createdAt })}`,
    ...editedBy.map((editor) => `edited by ${name(formatVoice(editor))}`),
    ...(confidence === undefined ? [] : [`confidence ${confidence}`]),
    ...listTerms(entry).map((term) => escapeInline(term, 600)),
  ]
  return [
    heading.join(' · '),
    entry.supersededBy && `Replaced by ${link(entry.supersededBy)}`,
    entry.supersedes && `Replaces ${link(entry.supersedes)}`,
    missing && `**Incomplete**: ${missing}`,
    ...dissent.map(contestLine),
    ...answered.map((contest) => `${contestLine(contest)} (${name(contest.answer ?? '')})`),
    ...(conflict?.sides ?? []).map(
      (side) =>
        `**In conflict** with others, ${side.type} ${byline(side)}${quote(side.note ?? side.content.text)}`,
    ),
    resolution && `Resolved ${byline(resolution)}${quote(resolution.note)}`,
    supports.length > 0 && `Supported by ${supports.map(({ author }) => name(author)).join(', ')}`,
    claim && `Claim${quote(`${claim.subject} ${claim.predicate} ${claim.object}`)}`,
    evidence.length > 0 && `Evidence${quote(listEvidence(evidence))}`,
  ].filter((line): line is string => typeof line === 'string' && line !== '')
}

/** Returns the quote at the top of an entry's document. Its attributes hold a copy of the entry's events. */
export function statusBlock(
  docId: string,
  entry: Entry,
  events: readonly MemoryEvent[],
  findDoc: FindDoc,
): { markdown: string; attributes: Attributes } {
  const text = `> ${statusLines(entry, findDoc).join('\n>\n> ')}`
  const mark = `${docId} ${entry.key} ${digest(canonical(text))}`
  const attributes = { [STATUS_ATTRIBUTE]: mark, ...eventAttributes(events) }
  return { markdown: `${text}\n${formatAttributes(attributes)}`, attributes }
}

/** Whether someone has typed in a status block since the store wrote it. */
export function isStatusEdited({
  markdown,
  attributes,
}: {
  markdown: string
  attributes: Attributes
}): boolean {
  return attributes[STATUS_ATTRIBUTE]?.split(' ')[2] !== digest(canonical(markdown))
}

function logDetail(event: KnownEvent): string | undefined {
  if (event.type === 'contest') return event.reason
  if (event.type === 'support') return event.note
  if (event.type === 'evidence') return listEvidence(event.evidence)
  if (event.type === 'supersede')
    return `${shortestAlias(replacementKey(event))} replaces ${shortestAlias(event.entry)}`
  if (event.type === 'resolve') return [event.verdict, event.note].filter(Boolean).join('. ')
  return undefined
}

/** Returns one paragraph of a log: the event in words, and exactly in its attribute. */
export function logBlock(event: MemoryEvent): string {
  let verb = Object.hasOwn(LOG_VERBS, event.type) ? LOG_VERBS[event.type as KnownEvent['type']] : 'Changed'
  const pinned = event.type === 'evidence' ? readPin(event as KnownEvent) : undefined
  if (pinned !== undefined) verb = pinned ? 'Pinned' : 'Unpinned'
  const line = `**${verb}** ${byline(event)}${quote(logDetail(event as KnownEvent), 4000)}`
  return `${line}\n${formatAttributes(eventAttributes([event]))}`
}
