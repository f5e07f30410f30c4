// Brings an entry into line with an item that has changed in its source, as far as the lifecycle allows.
import {
  type Content,
  dissentOf,
  type Entry,
  type Evidence,
  keysOf,
  type MemoryEvent,
  type MemoryStore,
  MootError,
} from '@mootbook/core'
import { createdKey, isLegal, isObject } from '@mootbook/core/driver'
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

export async function planUpdate(store: MemoryStore, request: UpdateRequest): Promise<Update> {
  const { known, first, content, complete, writtenFrom } = request.item
  const id = known?.entry ?? first
  const found = await store.get({ id }).catch((error: unknown) => {
    if (!(error instanceof MootError) || !['NOT_FOUND', 'AMBIGUOUS_ID'].includes(error.code)) throw error
  })
  if (found?.entry.key !== id) return skipped(id, 'its entry was removed here')
  const { entry } = found
  const item = { ...request.item, content: complete?.(content, entry) ?? content }
  // An exported line has no status to pass on, as a promoted record has.
  if (writtenFrom !== undefined && item.key !== undefined)
    return item.content.text === entry.text
      ? { events: [], key: id, outcome: 'unchanged' }
      : skipped(id, 'it was written out from this entry, and one of the two has been reworded since')
  const { events } = await store.history({ id })
  return writtenFrom === undefined
    ? new Updater({ ...request, item }, entry, events, store.capabilities.edit).plan()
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
  const isFromRecord = (event: MemoryEvent): boolean =>
    event.type === 'resolve' && 'source' in event && isObject(event.source) && event.source.promoted === true
  // A record whose replacement was missing retracted its entry only until that is imported.
  const isRetired =
    status === 'superseded' ||
    (status === 'retracted' && !(fate.is === 'superseded' && history.some(isFromRecord)))
  if (fate.is === 'live' || fate.is === status || isRetired)
    return skipped(key, 'it was promoted from an entry that is here', 'PROMOTED')
  const obstacle = findObstacle(item, entry, isSigned)
  if (obstacle) return skipped(key, `its record would make it ${fate.is}, but ${obstacle}`)
  const writer = new EventWriter(item, 1, now).after(entry, history)
  writer.settle(fate)
  // With no version this is no provenance, so any source that the entry came from sees a decision made here.
  const source = { origin: item.file.origin, promoted: true }
  const events = writer.events.map((event) => ({ ...event, source }))
  return { events, key, outcome: 'updated', message: `it is now ${fate.is}` }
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

/** Works out the events that give one entry its item's wording, status and citation. */
class Updater {
  private readonly item: PlannedItem
  private readonly evidence: Evidence[]
  private readonly entry: Entry
  private readonly history: readonly MemoryEvent[]
  private readonly isEditable: boolean
  /** Whether the item is a copy, outside the project, of what was imported. Then only its status can differ. */
  private readonly isCopy: boolean
  /** The event that last gave the entry its source's wording. */
  private readonly imported: (MemoryEvent & Wording) | undefined
  private readonly writer: EventWriter
  /** For the report: what was done, and why the rest was not. */
  private readonly done: string[] = []
  private heldBack: string | undefined

  constructor(
    { item, evidence, now }: UpdateRequest,
    entry: Entry,
    history: readonly MemoryEvent[],
    canEdit: boolean,
  ) {
    const { known, file, likeness, updatedAt } = item
    this.item = item
    this.evidence = evidence
    this.entry = entry
    this.history = history
    this.isEditable = canEdit && isLegal('edit', entry.status)
    const isOutside = file.inProject === undefined && known?.origin !== file.origin
    this.isCopy = isOutside && likeness !== undefined && known?.likeness === likeness
    this.imported = history.findLast(
      (event): event is MemoryEvent & Wording =>
        readProvenance(event) !== undefined && (event.type === 'edit' || createdKey(event) === entry.key),
    )
    const at = updatedAt !== undefined && updatedAt > entry.updatedAt ? updatedAt : now
    this.writer = new EventWriter(item, (known?.step ?? 0) + 1, at).after(entry, history)
  }

  plan(): Update {
    const { entry, writer, done } = this
    if (entry.conflict) this.heldBack = CONFLICT
    else if (entry.status === 'retracted' || entry.status === 'superseded') this.updateRetired()
    else this.updateLive()
    const isRenewed = this.renewCitation()
    const events = writer.finish(this.heldBack === undefined)
    if (done.length === 0 && this.heldBack) return { ...skipped(writer.entry, this.heldBack), events }
    if (done.length === 0 && isRenewed) done.push('its citation was renewed')
    if (done.length === 0) return { events, key: writer.entry, outcome: 'unchanged' }
    const message = done.join(', and ') + (this.heldBack ? `, but ${this.heldBack}` : '')
    return { events, key: writer.entry, outcome: 'updated', message }
  }

  private isReworded(): boolean {
    const { item, isCopy } = this
    // Other links alone are no reason to replace an entry.
    const isSame = (other: Wording): boolean =>
      saysTheSame(other, this.isEditable ? item.content : { ...item.content, related: other.related })
    return !isCopy && !isSame(this.imported ?? this.entry) && !isSame(this.entry)
  }

  private wasDecidedByImport(): boolean {
    const { entry, history } = this
    const decisions = history.filter(
      (event) => (event.type === 'resolve' || event.type === 'supersede') && event.entry === entry.key,
    )
    return readProvenance(decisions.at(-1)) !== undefined
  }

  private updateRetired(): void {
    const { item, evidence, entry, writer } = this
    const { fate } = item
    const isSameFate =
      fate.is === entry.status &&
      (fate.is !== 'superseded' ||
        [fate.by, fate.byNow].some((by) => by?.startsWith(entry.supersededBy ?? '')))
    if (isSameFate || (!this.wasDecidedByImport() && fate.is === 'live' && !this.isReworded())) {
      if (this.isReworded()) this.heldBack = `it is ${entry.status}, so it keeps its wording`
    } else if (!this.wasDecidedByImport()) {
      this.heldBack = `it was ${entry.status} here${entry.supersededBy ? `, by ${entry.supersededBy}` : ''}`
    } else if (fate.is === 'superseded') {
      writer.settle(fate)
      this.done.push('it is now superseded')
    } else if (fate.is === 'retracted') {
      // Its replacement has left the source. It is out of force either way.
    } else if (dissentOf(entry).length > 0) {
      this.heldBack = `it is ${entry.status} with a contest unanswered, which a new entry would leave behind`
    } else {
      writer.write({ ...item.content, related: [...item.content.related, entry.key] }, evidence)
      writer.settle(fate)
      this.done.push(`it is in force again, as a new entry beside ${entry.id}`)
    }
  }

  private updateLive(): void {
    const { item, evidence, entry, writer, imported, isEditable } = this
    const { content, fate } = item
    const isEditedHere =
      imported !== undefined && !saysTheSame(imported, entry) && !saysTheSame(entry, content)
    const isAccepted = entry.status === 'accepted'
    const isReworded = this.isReworded()

    // Its own source may go back to an earlier version. Another copy of it may simply be behind.
    const isOwnSource = item.known?.origin === item.file.origin
    const isBehind =
      !isOwnSource && item.updatedAt !== undefined && item.updatedAt < (imported?.at ?? entry.updatedAt)

    if (isReworded && isBehind) this.heldBack = 'the entry here is newer'
    else if (isReworded && isEditedHere) this.editConcurrently()
    else if (isReworded && isEditable) {
      writer.edit({ ...content, confidence: entry.confidence })
      this.done.push('it was edited')
    } else if (isReworded ? fate.is !== 'superseded' : isAccepted && this.isReopened() && !isEditedHere) {
      writer.supersede({ ...content, confidence: entry.confidence }, evidence)
      const reason = isLegal('edit', entry.status) ? 'this store cannot edit' : `it was ${entry.status}`
      this.done.push(`it replaces ${entry.id}, since ${reason}`)
    }

    const isSettled = isAccepted && writer.entry === entry.key
    if (this.heldBack || fate.is === 'live' || (isSettled && fate.is === 'accepted')) return
    if (fate.is !== 'superseded' && entry.status === 'contested')
      this.heldBack = `it is contested here, so it is not ${fate.is} until that is resolved`
    else if (fate.is === 'accepted' && isEditedHere)
      this.heldBack = 'it was edited here, so it is not accepted'
    else if (fate.is === 'retracted' && isSettled)
      this.heldBack = 'it was accepted here, so it is not retracted'
    else {
      writer.settle(fate)
      this.done.push(`it is ${writer.entry === entry.key ? 'now ' : ''}${fate.is}`)
    }
  }

  /** Whether the source no longer accepts what an import accepted. */
  private isReopened(): boolean {
    return ['live', 'retracted'].includes(this.item.fate.is) && this.wasDecidedByImport()
  }

  /** Both sides changed it. An edit that has not seen the local one shows both, and lets a person pick. */
  private editConcurrently(): void {
    const { writer, imported, history, isEditable } = this
    const edit = history.findLast((event) => event.type === 'edit' || event.type === 'resolve')
    this.heldBack = 'it was edited here too'
    if (!isEditable || !imported || !edit || readProvenance(edit) || writer.about) return
    writer.seen = [imported.id]
    writer.edit(this.item.content)
    this.done.push("it has the source's new wording")
    this.heldBack += ', so it shows both until you pick one with "moot resolve --pick"'
  }

  /** Returns whether the entry got a new citation. */
  private renewCitation(): boolean {
    const { item, evidence, entry, writer } = this
    const [fresh] = evidence
    if (!fresh || item.file.inProject === undefined || writer.entry !== entry.key) return false
    const cited = this.history.flatMap((event) =>
      readProvenance(event) && 'evidence' in event && keysOf(event).at(-1) === entry.key
        ? (event.evidence ?? [])
        : [],
    )
    const old = entry.evidence.find(({ ref }) => ref === cited.at(-1)?.ref || ref === fresh.ref)
    const isMoved = item.known?.origin !== item.file.origin
    if (!isMoved && old?.ref === fresh.ref && (old.freshness ?? 'fresh') === 'fresh') return false
    writer.cite(evidence, old?.ref)
    return true
  }
}
