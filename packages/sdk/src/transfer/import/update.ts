// Brings an entry into line with an item that has changed in its source, as far as the lifecycle allows.
import {
  type Content,
  dissentOf,
  type Entry,
  type Evidence,
  keysOf,
  LIVE_STATUSES,
  type MemoryEvent,
  type MemoryStore,
} from '@mootbook/core'
import { createdKey, isLegal, isObject, pickContent } from '@mootbook/core/driver'
import type { MarkedEntries } from '../../promoted/markers.js'
import { escapeText } from '../../promoted/prose.js'
import type { ImportedItem, SkipCode } from './api.js'
import { EventWriter, type PlannedItem, readProvenance } from './events.js'

const CONFLICT = 'it has a conflict here, which must be resolved first'

export interface UpdateRequest {
  item: PlannedItem
  evidence: Evidence[]
  now: string
}

export interface Update extends Pick<ImportedItem, 'outcome' | 'code' | 'message'> {
  events: MemoryEvent[]
  /** The key of the item's entry afterwards. */
  key: string
}

type Wording = Pick<Content, 'topics' | 'text' | 'claim'> & Partial<Content>

export function skipped(key: string, message: string, code: SkipCode = 'CHANGED_HERE'): Update {
  return { events: [], key, outcome: 'skipped', code, message }
}

export async function planUpdate(
  store: MemoryStore,
  marked: MarkedEntries,
  request: UpdateRequest,
): Promise<Update> {
  const { known, first, content, complete, writtenFrom } = request.item
  const id = known?.entry ?? first
  const entry = await marked.find(id)
  if (entry?.key !== id || (entry.status === 'removed' && !(known?.undone && entry.text)))
    return skipped(id, 'its entry was removed here')
  const item = { ...request.item, content: complete?.(content, entry) ?? content }
  // An exported line has no status to pass on, as a promoted record has.
  if (writtenFrom !== undefined && item.key !== undefined)
    return item.content.text === entry.text
      ? { events: [], key: id, outcome: 'unchanged' }
      : skipped(id, 'it was written out from this entry, and one of the two has been reworded since')
  const { events } = await store.history({ id, removed: true })
  return writtenFrom === undefined
    ? updateEntry({ ...request, item }, entry, events, store.capabilities.edit)
    : takeRecordStatus(request, entry, events, store.ledger !== undefined)
}

/** An entry takes the status of the record that it was promoted to, and never its wording. */
function takeRecordStatus(
  { item, now }: UpdateRequest,
  entry: Entry,
  history: readonly MemoryEvent[],
  isSigned: boolean,
): Update {
  const { fate } = item
  const { key, status } = entry
  const isRejected = item.content.kind === 'rejected' && entry.kind !== 'rejected'
  const due = isRejected ? 'rejected' : fate.is
  const isFromRecord = (event: MemoryEvent): boolean =>
    event.type === 'resolve' && 'source' in event && isObject(event.source) && event.source.promoted === true
  // A record whose replacement was missing retracted its entry only until that is imported.
  const isRetired =
    status === 'superseded' ||
    (status === 'retracted' && !(fate.is === 'superseded' && history.some(isFromRecord)))
  if (due === 'live' || due === status || isRetired)
    return skipped(key, 'it was promoted from an entry that is here', 'PROMOTED')
  const obstacle = findObstacle(item, entry, isSigned)
  if (obstacle) return skipped(key, `its record would make it ${due}, but ${obstacle}`)
  const writer = new EventWriter(item, 1, now).after(entry, history)
  if (isRejected) writer.edit({ ...pickContent(entry), kind: 'rejected' })
  writer.settle(fate)
  // With no version this is no provenance, so any source that the entry came from sees a decision made here.
  const source = { origin: item.file.origin, promoted: true }
  const events = writer.events.map((event) => ({ ...event, source }))
  return { events, key, outcome: 'updated', message: `it is now ${due}` }
}

/** Says why an entry cannot take its record's status, if it cannot. */
function findObstacle({ fate, content }: PlannedItem, entry: Entry, isSigned: boolean): string | undefined {
  if (isSigned) return 'an import cannot sign that. Use "moot resolve" or "moot supersede"'
  if (entry.conflict) return CONFLICT
  if (fate.is === 'superseded') return undefined
  if (entry.status === 'contested') return 'it is contested here, which must be resolved first'
  if (entry.status === 'accepted') return 'an accepted entry can only be superseded'
  const flatten = (text: string): string => text.replace(/\s+/g, ' ')
  const holdsText = flatten(content.text).includes(flatten(escapeText(entry.text).join(' ')))
  return fate.is === 'accepted' && !holdsText ? 'the two no longer say the same' : undefined
}

/** Links are compared by prefix, since an entry names others by their short ids. */
function saysTheSame(a: Wording, b: Wording): boolean {
  const flat = ({ topics, text, kind = 'note', claim }: Wording): string =>
    JSON.stringify([topics, text, kind, claim])
  const [ours = [], theirs = []] = [a.related, b.related]
  return (
    flat(a) === flat(b) &&
    ours.length === theirs.length &&
    ours.every((id, at) => theirs[at]?.startsWith(id) || id.startsWith(theirs[at] ?? ''))
  )
}

/** Whether two texts differ only in spacing, case and a few slips of spelling. */
function isRespelled(before: string, after: string): boolean {
  const [old = [], now = []] = [before, after].map((text) => text.toLowerCase().split(/\s+/))
  const letters = (word: string): string => [...word].sort().join('')
  const isSlip = (a: string, b: string = ''): boolean => {
    const [short = '', long = ''] = a.length < b.length ? [a, b] : [b, a]
    if (a[0] !== b[0] || !/^\p{L}{3,30}[.,:;]?$/u.test(long)) return false
    const without = (word: string, at: number): string => word.slice(0, at) + word.slice(at + 1)
    const isOneOff = (_: string, at: number): boolean =>
      [short, without(short, at)].includes(without(long, at))
    // One letter is enough to make a short word another, as with "now" and "not".
    return letters(a) === letters(b) || (long.length > 4 && [...long].some(isOneOff))
  }
  return old.length === now.length && old.every((word, at) => word === now[at] || isSlip(word, now[at]))
}

/** An entry beside its item, and the events that are being made for it. */
interface Comparison extends UpdateRequest {
  entry: Entry
  history: readonly MemoryEvent[]
  /** The source's content, with what only people here can give an entry. */
  content: Content
  /** The event that last gave the entry its source's wording. */
  imported: (MemoryEvent & Wording) | undefined
  canEdit: boolean
  /** Whether the source has a wording that is neither the one last imported nor the entry's. */
  isReworded: boolean
  /** Whether the cited text is as it was, so that only the way in which it is read has changed. */
  isReread: boolean
  isEditedHere: boolean
  /** Whether an acceptance stands, even under a contest, after the events so far. */
  isAccepted: boolean
  isDecidedByImport: boolean
  writer: EventWriter
  /** What has been done, for the report. */
  done: string[]
}

/** Gives an entry its item's wording, status and citation. */
function updateEntry(
  request: UpdateRequest,
  entry: Entry,
  history: readonly MemoryEvent[],
  canEdit: boolean,
): Update {
  const { known, file, likeness, updatedAt } = request.item
  const { confidence, pinned, until, scope } = entry
  const wordings = history.filter(
    (event): event is MemoryEvent & Wording => event.type === 'edit' || createdKey(event) === entry.key,
  )
  const imported = wordings.findLast(readProvenance)
  const rescoped = wordings.findLast((event, at) => String(event.scope) !== String(wordings[at - 1]?.scope))
  const content = { confidence, pinned, until, ...(!known?.scoped && { scope }), ...request.item.content }
  if (rescoped && !readProvenance(rescoped)) content.scope = scope
  const decision = history.findLast(
    (event) => ['resolve', 'supersede', 'remove'].includes(event.type) && keysOf(event)[0] === entry.key,
  )
  // A copy, outside the project, of what was imported can differ only in its status.
  const isCopy =
    file.inProject === undefined &&
    known?.origin !== file.origin &&
    likeness !== undefined &&
    known?.likeness === likeness
  // Other links or topics alone are no reason to replace an entry.
  const matchesSource = (other: Wording): boolean =>
    saysTheSame(other, canEdit ? content : { ...content, related: other.related, topics: other.topics })
  const isRescoped = String(content.scope) !== String(scope)
  const at = updatedAt !== undefined && updatedAt > entry.updatedAt ? updatedAt : request.now
  const writer = new EventWriter(request.item, (known?.step ?? 0) + 1, at).after(entry, history)
  const done: string[] = []
  const comparison: Comparison = {
    ...request,
    ...{ entry, history, content, imported, canEdit, writer, done },
    isReworded: isRescoped || (!isCopy && !matchesSource(imported ?? entry) && !matchesSource(entry)),
    isReread: entry.evidence.some(
      ({ ref, freshness }) => ref === request.evidence[0]?.ref && freshness === 'fresh',
    ),
    isEditedHere: imported !== undefined && !saysTheSame(imported, entry) && !saysTheSame(entry, content),
    isAccepted: ['accepted', 'contested'].includes(entry.status) && entry.resolution?.verdict === 'accept',
    isDecidedByImport: readProvenance(decision) !== undefined,
  }

  // Each of these steps returns the reason, if it has to hold back some of the source's change.
  let heldBack: string | undefined
  if (entry.conflict) heldBack = CONFLICT
  else if (LIVE_STATUSES.includes(entry.status))
    heldBack = updateWording(comparison) ?? updateStatus(comparison)
  else heldBack = updateRetired(comparison)
  if (renewCitation(comparison) && done.length === 0 && !heldBack) done.push('its citation was renewed')
  const gained = request.item.evidence?.filter(({ ref }) => !entry.evidence.some((each) => each.ref === ref))
  if (gained?.length) {
    writer.cite(gained, undefined)
    done.push('it has new evidence')
  }

  // An entry that replaced the item's first one has the date of that change.
  const { cites, first, createdAt = entry.createdAt } = request.item
  if (cites === 'file' && writer.entry === first && createdAt !== entry.createdAt && done.length > 0)
    done.push('it keeps its earlier date, which only --undo and a new import can change')

  const result = { events: writer.finish(heldBack ? { version: '' } : {}), key: writer.entry }
  if (known?.undone && !heldBack) return { ...result, outcome: 'taken' }
  if (done.length > 0)
    return {
      ...result,
      outcome: 'updated',
      message: done.join(', and ') + (heldBack ? `, but ${heldBack}` : ''),
    }
  return heldBack ? { ...skipped(writer.entry, heldBack), ...result } : { ...result, outcome: 'unchanged' }
}

function updateRetired(comparison: Comparison): string | undefined {
  const { item, evidence, entry, content, canEdit, isReworded, isReread, isEditedHere, writer, done } =
    comparison
  const { fate } = item
  const { status, supersededBy } = entry
  const isSameFate =
    fate.is === status &&
    (fate.is !== 'superseded' || [fate.by, fate.byNow].some((by) => by?.startsWith(supersededBy ?? '')))
  const canFollow = canEdit && !isEditedHere && comparison.isDecidedByImport
  if (isSameFate && !(isReworded && canFollow))
    return isReworded ? `it is ${status}, so it keeps its wording` : undefined
  if (!comparison.isDecidedByImport)
    return fate.is === 'live' && !isReworded
      ? undefined
      : `it was ${status} here${supersededBy ? `, by ${supersededBy}` : ''}`
  // Its replacement has left the source. It is out of force either way.
  if (fate.is === 'retracted' && status === 'superseded') return undefined
  const isInForce = fate.is === 'live' || fate.is === 'accepted'
  // A record that comes back may go on to supersede its replacement, which the fold would take for a loop.
  if (isInForce && !(canFollow && (status !== 'superseded' || isReread))) {
    if (dissentOf(entry).length > 0)
      return `it is ${status} with a contest unanswered, which a new entry would leave behind`
    writer.write({ ...content, related: [...content.related, entry.key] }, evidence)
    done.push(`it is in force again, as a new entry beside ${entry.id}`)
  } else {
    if (canFollow && (isReworded || isInForce)) writer.edit(content)
    const now = fate.is !== 'live' ? fate.is : content.kind === 'rejected' ? 'a rejected option' : 'proposed'
    done.push(isSameFate ? 'it was edited' : `it is now ${now}`)
  }
  writer.settle(fate)
  return undefined
}

function updateWording(comparison: Comparison): string | undefined {
  const { item, evidence, entry, content, imported, canEdit, isReworded, isEditedHere, writer, done } =
    comparison
  const { known, file, fate, updatedAt } = item
  // Its own source may go back to an earlier version. Another copy of it may simply be behind.
  const isBehind =
    known?.origin !== file.origin && updatedAt !== undefined && updatedAt < (imported?.at ?? entry.updatedAt)
  if (isReworded && isBehind) return 'the entry here is newer'
  if (isReworded && isEditedHere) return editConcurrently(comparison)

  const isReopened =
    comparison.isAccepted && comparison.isDecidedByImport && fate.is === 'live' && !isEditedHere
  if (!isReworded && !isReopened) return undefined
  const isSameMeaning =
    content.kind === entry.kind && (comparison.isReread || isRespelled(entry.text, content.text))
  const isUpkeep = isSameMeaning && !isReopened
  // What a person accepted here stays on record, unless the source has a status to give its new words.
  const wouldLoseAcceptance = comparison.isAccepted && !isUpkeep && !isReopened && fate.is === 'live'
  if (canEdit && !wouldLoseAcceptance) {
    writer.edit(content, isUpkeep)
    comparison.isAccepted &&= isUpkeep
    done.push('it was edited')
  } else if (fate.is !== 'superseded') {
    writer.supersede(content, evidence)
    comparison.isAccepted = false
    done.push(`it replaces ${entry.id}, since ${canEdit ? 'it was accepted here' : 'this store cannot edit'}`)
  }
  return undefined
}

function updateStatus(comparison: Comparison): string | undefined {
  const { item, entry, isAccepted, isEditedHere, isDecidedByImport, writer, done } = comparison
  const { fate } = item
  if (fate.is === 'live' || (isAccepted && fate.is === 'accepted')) return undefined
  if (fate.is !== 'superseded' && entry.status === 'contested')
    return `it is contested here, so it is not ${fate.is} until that is resolved`
  if (fate.is === 'accepted' && isEditedHere) return 'it was edited here, so it is not accepted'
  if (fate.is === 'retracted' && isAccepted && !isDecidedByImport)
    return 'it was accepted here, so it is not retracted'
  writer.settle(fate)
  if (fate.is !== entry.status) done.push(`it is now ${fate.is}`)
  return undefined
}

/** Both sides changed it. An edit that has not seen the local one shows both, and lets a person pick. */
function editConcurrently({ entry, content, history, imported, canEdit, writer, done }: Comparison): string {
  const last = history.findLast((event) => event.type === 'edit' || event.type === 'resolve')
  const isEditable = canEdit && isLegal('edit', entry.status) && !writer.about
  if (!isEditable || !imported || !last || readProvenance(last)) return 'it was edited here too'
  writer.seen = [imported.id]
  writer.edit(content)
  done.push("it has the source's new wording")
  return 'it was edited here too, so it shows both until you pick one with "moot resolve --pick"'
}

/** Returns whether the entry got a new citation. */
function renewCitation({ item: { known, file }, evidence, entry, history, writer }: Comparison): boolean {
  const [fresh] = evidence
  if (!fresh || file.inProject === undefined || writer.entry !== entry.key) return false
  const cited = history.flatMap((event) =>
    readProvenance(event) && 'evidence' in event && keysOf(event).at(-1) === entry.key
      ? (event.evidence ?? [])
      : [],
  )
  const old = entry.evidence.find(({ ref }) => ref === cited.at(-1)?.ref || ref === fresh.ref)
  const isCurrent = old?.ref === fresh.ref && old.imported && (old.freshness ?? 'fresh') === 'fresh'
  if (known?.origin === file.origin && isCurrent) return false
  writer.cite(evidence, old?.ref)
  return true
}
