// `moot promote`: writes a settled entry into the repository, as a decision record or a line of AGENTS.md.
import { posix } from 'node:path'
import {
  type Attribution,
  type Entry,
  type Evidence,
  keysOf,
  type Memory,
  type MemoryEvent,
  MootError,
} from '@mootbook/core'
import { checkOptions, invalid, isExpired } from '@mootbook/core/driver'
import { requireCheckedOut } from '../../config/root.js'
import { appendLines, Drafts, findLineEnd, listTextLinks, splitKeepingEnds } from '../../files/drafts.js'
import type { Project } from '../../project/open.js'
import {
  AGENTS_FILE,
  formatMarker,
  listEvidencePaths,
  listPromotedPaths,
  parseMarkers,
  readMarkers,
} from '../../promoted/markers.js'
import { escapeLine, formatNotes, MAX_LINE_LENGTH } from '../../promoted/prose.js'
import { draftRecord, type Lineage, listRecordsInForce, type Placement, type Whereabouts } from './record.js'

export type PromotionTarget = 'adr' | 'agents'

export interface PromoteRequest extends Attribution {
  id: string
  kb?: string
  /** By default AGENTS.md if the entry or one that it replaced has a line there, and otherwise an ADR. */
  to?: PromotionTarget
  /** A new ADR's title. By default, the entry's first sentence. */
  title?: string
  /** The ADR folder, from the project's root. By default, the one that the project uses. */
  folder?: string
  /** Works everything out, and changes nothing. */
  dryRun?: boolean
}

export interface PromoteResult {
  entry: Entry
  to: PromotionTarget
  /** From the project's root. */
  path: string
  /** False if the entry was there already. */
  created: boolean
  dryRun: boolean
  /** The record, or the line. */
  text: string
  /** Every file that is written. */
  changed: string[]
  /** The files in which an entry that it replaced was marked as superseded, or lost its line. */
  superseded: string[]
  /** Files of the other kind that still state an entry that it replaced. */
  outdated: string[]
}

const MAX_TITLE = 200
const HEADING = '## Decisions'
const ITEM: RegExp = /^[-*+] /

export async function promoteEntry(memory: Project, request: PromoteRequest): Promise<PromoteResult> {
  checkRequest(request)
  const { id, kb, title, folder, dryRun = false, author, agent } = request
  let { entry } = await memory.get({ id, kb })
  checkSettled(entry)
  const lineage = await traceLineage(memory, entry)
  const { own, replaced } = lineage
  const drafts = new Drafts(memory.root)
  const hasLine = ({ key }: Whereabouts): boolean => readMarkers(drafts, AGENTS_FILE).includes(key)
  const wasInAgents = [own, ...replaced].some(({ promotedTo }) => promotedTo.includes(AGENTS_FILE))
  const inAgents = wasInAgents ? [own, ...replaced].filter(hasLine) : []
  const to = request.to ?? (inAgents.length > 0 && (title ?? folder) === undefined ? 'agents' : 'adr')
  const isRecord = to === 'adr'
  const placement = isRecord
    ? draftRecord(drafts, entry, lineage, request)
    : draftLine(drafts, entry, lineage)
  const { path, created, text, superseded } = placement
  const outdatedLines = inAgents.some((each) => each !== own) ? [AGENTS_FILE] : []
  const outdated = isRecord ? outdatedLines : listRecordsInForce(drafts, replaced)

  // A new record's number depends on all the others in its folder.
  requireCheckedOut(memory.root, [isRecord ? posix.dirname(path) : path])
  await refuseTextLink(memory.root, path)
  drafts.check()
  const changed = drafts.changed().map(({ name }) => name)
  // With a fragment, the link is no citation, which would go stale at the file's next change.
  const ref = isRecord ? path : `${AGENTS_FILE}#decisions`
  const isLinked = entry.evidence.some((each) => each.ref === ref) || own.importedFrom.includes(path)
  if (!dryRun && (changed.length > 0 || !isLinked)) {
    // The link goes first, so that no file changes unless the write gate agrees and the entry is still settled.
    const target = { id: entry.key, kb: entry.kb, revision: entry.revision, author, agent }
    entry = (await memory.addEvidence({ ...target, evidence: [{ ref, promoted: true }], upkeep: true })).entry
    drafts.check()
    drafts.save()
  }
  return { entry, to, path, created, dryRun, text, changed, superseded, outdated }
}

function checkRequest(request: PromoteRequest): void {
  checkOptions(request, ['id', 'kb', 'to', 'title', 'folder', 'dryRun', 'author', 'agent'])
  const { to, title, folder, dryRun } = request
  if (to !== undefined && to !== 'adr' && to !== 'agents') throw invalid('to must be "adr" or "agents".')
  if (dryRun !== undefined && typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  if (title !== undefined && (typeof title !== 'string' || title.trim() === '' || title.length > MAX_TITLE))
    throw invalid(`The title must be some words, of at most ${MAX_TITLE} characters.`)
  if (folder !== undefined && (typeof folder !== 'string' || !/^[^\0]+$/.test(folder)))
    throw invalid('The folder must be a path in the repository.')
  if (to === 'agents' && (title ?? folder) !== undefined)
    throw invalid(`A title and a folder are for an ADR, not for a line of ${AGENTS_FILE}.`)
}

/** An entry is settled if nothing stands against it: no open contest, no conflict, no later verdict, and no expiry. */
function checkSettled({ id, status, supersededBy, until }: Entry): void {
  const wayForward = new Map([
    ['contested', 'Resolve it, or supersede it and promote the replacement.'],
    ['superseded', `Promote its replacement, ${supersededBy}.`],
    ['retracted', 'If it holds after all, write a new entry and promote that.'],
  ]).get(status)
  if (wayForward) throw new MootError('REFUSED', `Cannot promote ${id}: it is ${status}. ${wayForward}`)
  if (isExpired({ until }))
    throw new MootError(
      'REFUSED',
      `Cannot promote ${id}: it expired after ${until}. If it still holds, supersede it.`,
    )
}

/** Such a file holds the link's target, and a further line would break the link for everyone. */
async function refuseTextLink(root: string, path: string): Promise<void> {
  if ((await listTextLinks(root, [path])).length === 0) return
  throw new MootError(
    'REFUSED',
    `${path} is a link that git has checked out as text (core.symlinks=false), so nothing was changed. Promote the entry to an ADR, or in a clone that has links.`,
  )
}

/** Finds the files that state the entry, and those that state each entry that it has replaced. */
async function traceLineage(memory: Memory, { key, kb }: Entry): Promise<Lineage> {
  const found: Whereabouts[] = []
  const keys = new Set([key])
  for (const id of keys) {
    const { events } = await memory.history({ id, kb })
    // The evidence in the event that superseded this entry is its replacement's.
    const own = events.filter((event) => event.type !== 'supersede' || event.entry !== id)
    const importedFrom = listEvidencePaths(listEvidence(own.filter((event) => 'source' in event)))
    found.push({ key: id, importedFrom, promotedTo: listPromotedPaths(listEvidence(own)) })
    for (const event of events) {
      if (event.type !== 'supersede' || !event.entry || keysOf(event).at(-1) !== id) continue
      // A supersede may have lost to another, or have counted only as a contest.
      const earlier = await memory.get({ id: event.entry, kb }).catch((error: unknown) => {
        if (!(error instanceof MootError) || error.code !== 'NOT_FOUND') throw error
      })
      const by = earlier?.entry.supersededBy
      if (by && id.startsWith(by)) keys.add(event.entry)
    }
  }
  return { own: found[0] as Whereabouts, replaced: found.slice(1) }
}

function listEvidence(events: readonly MemoryEvent[]): Evidence[] {
  return events.flatMap((event) =>
    'evidence' in event && Array.isArray(event.evidence) ? event.evidence : [],
  )
}

/** Drafts the entry's line of AGENTS.md. It takes the line of what it replaced, since an agent would follow both. */
function draftLine(drafts: Drafts, entry: Entry, { own, replaced }: Lineage): Placement {
  const draft = drafts.open(AGENTS_FILE)
  const before = draft.text ?? ''
  const states = (text: string, { key }: Whereabouts): boolean => parseMarkers(text).includes(key)
  const isOld = (line: string): boolean => replaced.some((each) => states(line, each))
  const created = !states(before, own) && !own.importedFrom.includes(AGENTS_FILE)
  const lines = splitKeepingEnds(before)
  const place = lines.findIndex(isOld)
  const old = lines[place]
  if (old !== undefined) {
    const [bullet = '- '] = /^\s*[-*+] /.exec(old) ?? []
    const [end = ''] = /[\r\n]*$/.exec(old) ?? []
    const line = created ? bullet + formatLine(entry) + end : ''
    draft.text = lines.map((each, at) => (at === place ? line : isOld(each) ? '' : each)).join('')
  } else if (created) draft.text = addItem(before, formatLine(entry))
  const text = splitKeepingEnds(draft.text ?? '').find((line) => states(line, own)) ?? ''
  return { path: AGENTS_FILE, created, text: text.trim(), superseded: old === undefined ? [] : [AGENTS_FILE] }
}

function formatLine(entry: Entry): string {
  if (entry.text.length > MAX_LINE_LENGTH)
    throw new MootError(
      'TOO_LARGE',
      `Entry ${entry.id} is over ${MAX_LINE_LENGTH} characters, which is too long for a line of ${AGENTS_FILE}. Promote it to an ADR, or supersede it with a shorter one.`,
    )
  return `${escapeLine(entry.text)}${formatNotes(entry)} ${formatMarker(entry.key)}`
}

/** Adds an item to the list of decisions. A blank line keeps it apart, so that git can merge changes to neighbours. */
function addItem(text: string, item: string): string {
  const lines = splitKeepingEnds(text)
  const end = findEndOfList(lines)
  if (end === undefined) return appendLines(text, [HEADING, '', `- ${item}`]).text
  const above = lines.slice(0, end)
  const isFirst = above.at(-1)?.startsWith('#') === true
  const bullet = isFirst ? undefined : above.findLast((each) => ITEM.test(each))?.slice(0, 2)
  const after = lines.slice(end).join('')
  const gap = /^[ \t]*\S/.test(after) ? findLineEnd(text) : ''
  return appendLines(above.join(''), [(bullet ?? '- ') + item]).text + gap + after
}

/** Finds where the first list under the heading ends. The lines of `moot init` may follow, and must stay together. */
function findEndOfList(lines: readonly string[]): number | undefined {
  let isCode = false
  const heading = lines.findIndex((line) => {
    if (/^(?:```|~~~)/.test(line)) isCode = !isCode
    return !isCode && line.trim().toLowerCase() === HEADING.toLowerCase()
  })
  if (heading < 0) return undefined
  const first = lines.findIndex((line, at) => at > heading && /^(?:[-*+] |#|```|~~~)/.test(line))
  if (!ITEM.test(lines[first] ?? '')) return heading + 1
  const next = lines.findIndex((line, at) => at > first && !/^(?:[-*+] |\s)/.test(line))
  return lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim() !== '') + 1
}
