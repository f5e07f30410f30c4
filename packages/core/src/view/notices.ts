// The view in short form, for lists: a line for each thing that a reader must know, or only a few words.

import type { Voice } from '../model/entry.js'
import { makeSnippet } from '../search/snippet.js'
import { counted } from '../text.js'
import { type ContestView, type EvidenceView, REJECTED, type SideView, type View } from './entry.js'

/** One line, which reads `label by voice: text`, or `label text` if it has no voice. Nothing is escaped yet. */
export interface Notice {
  /** `bad` and `warn` cast doubt on the entry. `info` and `quiet` only tell its history. */
  tone: 'bad' | 'warn' | 'info' | 'quiet'
  label: string
  by?: Voice
  text?: string
  /** Set if it only counts the lines that there was no room for. */
  isOverflow?: true
}

interface NoticeOptions {
  /** The most lines for each of contests, sides, rivals and citations. */
  limit: number
  /** For a search hit: the id of the replaced entry that matched. */
  via?: string
}

const SCOPE_SHOWN = 3

/** Says how, where and how long an entry applies, in a phrase each. It does not say whether it has expired. */
export function listTerms(
  { kind, pinned, scope, until, commit }: Pick<View, 'kind' | 'pinned' | 'scope' | 'until' | 'commit'>,
  spell: (pattern: string) => string = String,
): string[] {
  return [
    kind === 'rejected' && REJECTED,
    pinned && 'pinned',
    scope && `${commit ? 'changed' : 'governs'} ${scope.map((pattern) => spell(pattern)).join(', ')}`,
    until && `holds until ${until}`,
  ].filter((term) => typeof term === 'string')
}

function termNotices(view: View): Notice[] {
  const { scope = [], until, isExpired } = view
  const more = scope.length - SCOPE_SHOWN
  const shown = more > 1 ? [...scope.slice(0, SCOPE_SHOWN), `and ${more} more`] : view.scope
  const label = listTerms({ ...view, scope: shown, until: isExpired ? undefined : until }).join(' · ')
  const notices: Notice[] = label ? [{ tone: view.kind === 'rejected' ? 'info' : 'quiet', label }] : []
  return isExpired ? [...notices, { tone: 'warn', label: `expired after ${until}` }] : notices
}

/** What no listing may leave out, apart from the entry's status and authors. */
export function listNotices(view: View, { limit, via }: NoticeOptions): Notice[] {
  const capped = (notices: Notice[], noun: string): Notice[] => {
    const first = notices[limit]
    if (!first) return notices
    const label = counted(notices.length - limit, `more ${noun}`)
    return [...notices.slice(0, limit), { tone: first.tone, label, isOverflow: true }]
  }
  const notices = termNotices(view)
  if (via) notices.push({ tone: 'quiet', label: `replaces ${via}, which matched` })
  else if (view.supersedes)
    notices.push({
      tone: 'quiet',
      label: `replaces ${[view.supersedes, ...(view.alsoSupersedes ?? [])].join(', ')}`,
    })
  if (view.supersededBy) notices.push({ tone: 'info', label: `replaced by ${view.supersededBy}` })
  if (view.deletedOutside) notices.push({ tone: 'info', label: 'deleted by another program' })
  if (view.missing) notices.push({ tone: 'bad', label: view.missing })

  // A contest that is a side of a conflict has its line already.
  const sides = view.conflict?.sides.filter(({ type }) => type !== 'contest') ?? []
  const rivals = view.rivals.map(({ id, status, object, author, agent }): Notice => {
    return {
      tone: 'warn',
      label: `rival ${id} (${status})`,
      by: { author, agent },
      text: makeSnippet(object),
    }
  })
  return [
    ...notices,
    ...capped([...view.dissent.map(dissentNotice), ...view.answered.map(answeredNotice)], 'contest'),
    ...capped(sides.map(sideNotice), 'conflicting change'),
    ...capped(rivals, 'rival claim'),
    ...capped(listCitations(view), 'citation'),
  ]
}

function describeContest({ proposes, reason }: ContestView): string {
  return `${proposes ? `proposes ${makeSnippet(proposes)}: ` : ''}${makeSnippet(reason) || '(erased)'}`
}

function dissentNotice(contest: ContestView): Notice {
  const { author, agent, open, inheritedFrom } = contest
  const label = inheritedFrom ? `${inheritedFrom} ${open ? 'is still' : 'was'} contested` : 'contested'
  return { tone: open ? 'bad' : 'warn', label, by: { author, agent }, text: describeContest(contest) }
}

function answeredNotice(contest: ContestView): Notice {
  const { author, agent, inheritedFrom, answer, answeredBy } = contest
  const note = answeredBy?.note ? `: ${makeSnippet(answeredBy.note)}` : ''
  const label = inheritedFrom ? `${inheritedFrom} was contested` : 'was contested'
  return {
    tone: 'quiet',
    label,
    by: { author, agent },
    text: `${describeContest(contest)} (${answer}${note})`,
  }
}

function sideNotice({ type, author, agent, text = '', differences }: SideView): Notice {
  const fields = differences.length > 0 ? ` (${makeSnippet(differences.join('; '))})` : ''
  return {
    tone: 'bad',
    label: `conflicting ${type}`,
    by: { author, agent },
    text: makeSnippet(text) + fields,
  }
}

/** The entry's citations that are not fresh, the stale ones first. */
export function listCitations(view: View): Notice[] {
  return [...view.stale, ...view.evidence.filter(({ state }) => state === 'moved')].map(
    ({ ref, state, movedTo }) => citationNotice({ ref, state, movedTo }),
  )
}

/** What has become of cited material. `likely` is where lost code seems to be now. */
export function citationNotice(
  citation: Pick<EvidenceView, 'ref' | 'state' | 'movedTo'> & { likely?: string },
): Notice {
  const { ref, state, movedTo, likely } = citation
  const elsewhere = likely && likely !== ref ? `; likely at ${likely}` : ''
  if (state === 'moved') return { tone: 'info', label: 'moved', text: `${ref} is now at ${movedTo}` }
  if (state === 'missing') return { tone: 'bad', label: 'missing', text: `${ref} is gone${elsewhere}` }
  if (state === 'stale' || state === 'changed')
    return { tone: 'bad', label: 'stale', text: `${ref} has changed${elsewhere}` }
  return { tone: 'quiet', label: 'cites', text: ref }
}

/** The doubts about an entry in a few words each, the gravest first. They quote no stored text but an id. */
export function listFlags(view: View): Notice[] {
  const open = view.dissent.filter((contest) => contest.open).length
  const count = (number: number, noun: string): string | false => number > 0 && counted(number, noun)
  const flags: [Notice['tone'], string | false | null | undefined][] = [
    ['bad', view.conflict && 'conflicting changes'],
    ['bad', count(open, 'open contest')],
    ['info', view.supersededBy && `replaced by ${view.supersededBy}`],
    ['bad', view.missing && 'incomplete history'],
    ['warn', view.isExpired && 'expired'],
    ['warn', view.copy],
    ['warn', count(view.stale.length, 'stale citation')],
    ['warn', count(view.dissent.length - open, 'earlier contest')],
    ['warn', count(view.rivals.length, 'rival claim')],
    ['info', view.deletedOutside && 'deleted by another program'],
    ['quiet', count(view.answered.length, 'answered contest')],
  ]
  return flags.flatMap(([tone, label]) => (label ? { tone, label } : []))
}
