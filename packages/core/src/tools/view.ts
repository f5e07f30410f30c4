import { isLost } from '../model/citation.js'
import {
  type Act,
  type Answer,
  answeredContests,
  type Claim,
  type Contest,
  dissentOf,
  type Entry,
  type Evidence,
  type Status,
  type Voice,
} from '../model/entry.js'
import { snippetOf } from '../search/snippet.js'
import { sideAlias } from '../store/resolution.js'
import { cut } from '../text/cut.js'
import { describeProposal, missingNotice } from '../text/standing.js'

/** How much of an entry a view holds. */
export interface Detail {
  /** Characters of its text. */
  text: number
  /** Characters of a reason or a note. */
  note: number
  /** Characters of a name, a topic, a part of a claim or a reference. */
  label: number
  /** Items of each list. */
  items: number
  /** Whether what is not dissent is spelt out: supports, answered contests and uncounted events. Otherwise an answered contest gets one line. */
  history: boolean
}

export const BRIEF: Detail = { text: 600, note: 240, label: 100, items: 3, history: false }
export const WHOLE: Detail = {
  text: Infinity,
  note: Infinity,
  label: Infinity,
  items: Infinity,
  history: true,
}

export interface Said extends Voice {
  at: string
}

export type EvidenceView = Pick<Evidence, 'ref' | 'material' | 'freshness' | 'movedTo'>

export interface ContestView extends Said {
  reason: string
  open: boolean
  /** The replaced entry that it was raised against. */
  on?: string
  /** What an agent proposes, such as `an edit`. */
  proposes?: string
  answeredBy?: Answer['type']
  answer?: Said & { note?: string }
  replacement?: string
  disputedText?: string
  evidence?: EvidenceView[]
}

/** An entry as a model is shown it: bounded, and never without its status and dissent. */
export interface EntryView extends Said {
  id: string
  kb?: string
  status: Status
  kind: string
  topics: string[]
  text: string
  editedBy?: Voice[]
  confidence?: number
  claim?: Claim
  related?: string[]
  evidence?: EvidenceView[]
  contests: ContestView[]
  /** The contests that have been ruled on, where `contests` leaves them out. */
  answered?: ContestView[]
  /** Concurrent changes that disagree. `pick` names one in a resolution. */
  sides?: (Said & { pick: string; type: string; text?: string })[]
  rivals?: (Voice & { id: string; status: Status; object: string })[]
  supporters?: number
  supports?: (Said & { note?: string; evidence?: EvidenceView[] })[]
  uncounted?: (Said & { type: string; why: string; note?: string })[]
  resolution?: Said & { verdict: string | null; note?: string }
  supersedes?: string
  supersededBy?: string
  deletedOutside?: true
  /** Says that events are missing from its history. */
  missing?: string
  revision?: string
  /** What this view leaves out, such as `2 more contests`. */
  omitted?: string[]
}

export function isDoubtful({ material, freshness }: Evidence): boolean {
  return freshness ? isLost({ freshness }) : material === 'differs'
}

/** `snippet` stands in for a text that is too long. */
export function viewOf(entry: Entry, detail: Detail = BRIEF, snippet?: string): EntryView {
  const omitted = new Set<string>()
  const shorten = (text: string, length: number, what: string): string => {
    if (text.length > length) omitted.add(`part of ${what}`)
    return cut(text, length)
  }
  const label = (text: string): string => shorten(text, detail.label, 'a long name or reference')
  const note = (text: string | undefined): string | undefined =>
    text && shorten(text, detail.note, 'a reason or note')
  const some = <Item>(
    items: readonly Item[],
    what: string,
    most: number = detail.items,
  ): Item[] | undefined => {
    if (items.length > most) omitted.add(`${items.length - most} more ${what}`)
    return items.length > 0 && most > 0 ? items.slice(0, most) : undefined
  }
  const voice = ({ author, agent }: Voice): Voice => ({ author: label(author), agent: agent && label(agent) })
  const said = (act: Omit<Act, 'id'>): Said => ({ ...voice(act), at: act.at.slice(0, 10) })
  const evidence = (items: readonly Evidence[], most?: number): EvidenceView[] | undefined =>
    some(
      items.toSorted((a, b) => Number(isDoubtful(b)) - Number(isDoubtful(a))),
      'evidence',
      most,
    )?.map(({ ref, material, freshness, movedTo }) => ({
      ref: label(ref),
      material,
      freshness,
      movedTo: movedTo && label(movedTo),
    }))

  const contestView = (contest: Contest, brief: typeof note): ContestView => ({
    ...said(contest),
    reason: brief(contest.reason) ?? '',
    open: contest.open,
    on: contest.on === entry.id ? undefined : label(contest.on),
    proposes: note(describeProposal(contest, entry)),
    answeredBy: contest.answeredBy?.type,
    answer: contest.answeredBy
      ? { ...said(contest.answeredBy), note: brief(contest.answeredBy.note) }
      : undefined,
  })

  const { claim, conflict, resolution } = entry
  const contests = (detail.history ? entry.contests : dissentOf(entry)).toSorted(
    (a, b) => Number(b.open) - Number(a.open),
  )
  const isLong = entry.text.length > detail.text
  if (isLong) omitted.add(`most of its ${entry.text.length} characters`)
  const view: EntryView = {
    id: entry.id,
    kb: entry.kb,
    status: entry.status,
    kind: label(entry.kind),
    topics: some(entry.topics, 'topics', detail.items * 2)?.map(label) ?? [],
    ...said({ ...entry, at: entry.createdAt }),
    text: isLong ? cut(snippet ?? snippetOf(entry.text), detail.text) : entry.text,
    editedBy: some(entry.editedBy ?? [], 'editors')?.map(voice),
    confidence: entry.confidence,
    claim: claim && {
      subject: label(claim.subject),
      predicate: label(claim.predicate),
      object: label(claim.object),
    },
    related: some(entry.related, 'related entries', detail.items * 2)?.map(label),
    evidence: evidence(entry.evidence),
    contests: (some(contests, 'contests') ?? []).map((contest) => ({
      ...contestView(contest, note),
      replacement: contest.replacement && label(contest.replacement),
      disputedText: detail.history ? contest.disputedText : undefined,
      evidence: evidence(contest.evidence, detail.history ? Infinity : 1),
    })),
    answered: detail.history
      ? undefined
      : some(answeredContests(entry), 'answered contests')?.map((contest) =>
          contestView(contest, (text) => text && shorten(text, detail.label, 'a reason or note')),
        ),
    sides: conflict
      ? some(conflict.sides, 'sides')?.map((side) => ({
          ...said(side),
          pick: label(sideAlias(side, conflict)),
          type: side.type,
          text: note(side.type === 'edit' || side.type === 'supersede' ? side.content.text : side.note),
        }))
      : undefined,
    rivals: some(entry.rivals ?? [], 'rivals')?.map((rival) => ({
      id: label(rival.id),
      status: rival.status,
      object: label(rival.object),
      ...voice(rival),
    })),
    supporters: entry.supports.length || undefined,
    resolution: resolution
      ? { ...said(resolution), verdict: resolution.verdict, note: note(resolution.note) }
      : undefined,
    supersedes: entry.supersedes ? label(entry.supersedes) : undefined,
    supersededBy: entry.supersededBy ? label(entry.supersededBy) : undefined,
    deletedOutside: entry.deletedOutside,
    missing: missingNotice(entry),
    ...(detail.history && {
      supports: some(entry.supports, 'supports')?.map((each) => ({
        ...said(each),
        note: note(each.note),
        evidence: evidence(each.evidence),
      })),
      uncounted: some(entry.uncounted, 'uncounted events')?.map((each) => ({
        ...said(each),
        type: each.type,
        why: each.why,
        note: note(each.note),
      })),
      revision: entry.revision,
    }),
  }
  // Through JSON, which drops the fields that are not set.
  return JSON.parse(JSON.stringify({ ...view, omitted: omitted.size > 0 ? [...omitted] : undefined }))
}
