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
import { createdKey } from '@mootbook/core/driver'
import { isLegal } from '@mootbook/core/view'
import { isTextOf } from '../export/gnosis.js'
import type { SkipCode } from './api.js'
import { type Known, markerOf } from './earlier.js'
import { type Placed, Step } from './events.js'
import { followRecord } from './promoted.js'

export interface Update {
  events: MemoryEvent[]
  outcome: 'updated' | 'unchanged' | 'skipped'
  /** The key of the item's entry afterwards. */
  entry: string
  why?: string
  /** For one that is skipped. By default `CHANGED_HERE`. */
  code?: SkipCode
}

export interface UpdateRequest {
  item: Placed
  /** Nothing for an entry that has the item's id but came by another way, such as Gnosis in place. */
  known: Known | undefined
  evidence: Evidence[]
  /** It is a copy, outside the project, of what was imported: only its status can differ. */
  isCopy: boolean
  now: string
}

type Store = Pick<MemoryStore, 'get' | 'history' | 'capabilities' | 'ledger'>
type Wording = Pick<Content, 'topics' | 'text' | 'claim'> & Partial<Content>

/** An entry names others by their short ids, which begin their keys. */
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

/** Brings one entry into line with its changed item, as far as the lifecycle allows. */
class Updater {
  private readonly request: UpdateRequest
  private readonly entry: Entry
  private readonly history: readonly MemoryEvent[]
  private readonly canEdit: boolean
  private readonly step: Step
  /** The event that last gave the entry its source's wording. */
  private readonly imported: (MemoryEvent & Wording) | undefined
  private readonly done: string[] = []
  private heldBack: string | undefined

  constructor(request: UpdateRequest, entry: Entry, history: readonly MemoryEvent[], canEdit: boolean) {
    const { item, known, now } = request
    this.request = request
    this.entry = entry
    this.history = history
    this.canEdit = canEdit
    this.imported = history.findLast(
      (event): event is MemoryEvent & Wording =>
        markerOf(event) !== undefined && (event.type === 'edit' || createdKey(event) === entry.key),
    )
    const at = item.updatedAt !== undefined && item.updatedAt > entry.updatedAt ? item.updatedAt : now
    this.step = new Step(item, entry.key, (known?.step ?? 0) + 1, at).after(entry, history)
  }

  plan(): Update {
    const { entry, step, done } = this
    if (entry.conflict) this.heldBack = 'it has a conflict here, which must be resolved first'
    else if (entry.status === 'retracted' || entry.status === 'superseded') this.updateClosed()
    else this.updateLive()
    const isRenewed = this.renewCitation()
    const events = step.finish(this.heldBack === undefined)
    if (done.length === 0 && this.heldBack)
      return { events, outcome: 'skipped', entry: step.entry, why: this.heldBack }
    if (done.length === 0 && isRenewed) done.push('its citation was renewed')
    const why = [done.join(', and '), this.heldBack].filter(Boolean).join(', but ')
    return {
      events,
      outcome: done.length > 0 ? 'updated' : 'unchanged',
      entry: step.entry,
      ...(why && { why }),
    }
  }

  private isEditable(): boolean {
    return this.canEdit && isLegal('edit', this.entry.status)
  }

  private isReworded(): boolean {
    const { item, isCopy } = this.request
    // Other links alone are no reason to replace an entry.
    const isSame = (other: Wording): boolean =>
      saysTheSame(other, this.isEditable() ? item.content : { ...item.content, related: other.related })
    return !isCopy && !isSame(this.imported ?? this.entry) && !isSame(this.entry)
  }

  private wasDecidedByImport(): boolean {
    const { entry, history } = this
    const decisions = history.filter(
      (event) => (event.type === 'resolve' || event.type === 'supersede') && event.entry === entry.key,
    )
    return markerOf(decisions.at(-1)) !== undefined
  }

  private updateClosed(): void {
    const { entry, step } = this
    const { item, evidence } = this.request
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
      step.settle(fate)
      this.done.push('it is now superseded')
    } else if (fate.is === 'retracted') {
      // Its replacement has left the source. It is out of force either way.
    } else if (dissentOf(entry).length > 0) {
      this.heldBack = `it is ${entry.status} with a contest unanswered, which a new entry would leave behind`
    } else {
      step.write({ ...item.content, related: [...item.content.related, entry.key] }, evidence)
      step.settle(fate)
      this.done.push(`it is in force again, as a new entry beside ${entry.id}`)
    }
  }

  private updateLive(): void {
    const { entry, step, imported } = this
    const { item, evidence } = this.request
    const { content, fate } = item
    const isEditable = this.isEditable()
    const isEditedHere =
      imported !== undefined && !saysTheSame(imported, entry) && !saysTheSame(entry, content)
    const isAccepted = entry.status === 'accepted'
    const isReworded = this.isReworded()

    // Its own source may go back to an earlier version. Another copy of it may simply be behind.
    const isOwnSource = this.request.known?.origin === item.file.origin
    const isBehind =
      !isOwnSource && item.updatedAt !== undefined && item.updatedAt < (imported?.at ?? entry.updatedAt)

    if (isReworded && isBehind) {
      this.heldBack = 'the entry here is newer'
    } else if (isReworded && isEditedHere) this.contend(isEditable)
    else if (isReworded && isEditable) {
      step.edit({ ...content, confidence: entry.confidence })
      this.done.push('it was edited')
    } else if (isReworded ? fate.is !== 'superseded' : isAccepted && this.isReopened() && !isEditedHere) {
      step.supersede({ ...content, confidence: entry.confidence }, evidence)
      const reason = isLegal('edit', entry.status) ? 'this store cannot edit' : `it was ${entry.status}`
      this.done.push(`it replaces ${entry.id}, since ${reason}`)
    }

    const isSettled = isAccepted && step.entry === entry.key
    if (this.heldBack || fate.is === 'live' || (isSettled && fate.is === 'accepted')) return
    if (fate.is !== 'superseded' && entry.status === 'contested')
      this.heldBack = `it is contested here, so it is not ${fate.is} until that is resolved`
    else if (fate.is === 'accepted' && isEditedHere)
      this.heldBack = 'it was edited here, so it is not accepted'
    else if (fate.is === 'retracted' && isSettled)
      this.heldBack = 'it was accepted here, so it is not retracted'
    else {
      step.settle(fate)
      this.done.push(`it is ${step.entry === entry.key ? 'now ' : ''}${fate.is}`)
    }
  }

  /** The source no longer accepts what an import accepted. */
  private isReopened(): boolean {
    return ['live', 'retracted'].includes(this.request.item.fate.is) && this.wasDecidedByImport()
  }

  /** Both sides changed it. An edit that has not seen the local one shows both, and lets a person pick. */
  private contend(isEditable: boolean): void {
    const { step, imported, history } = this
    const edit = history.findLast((event) => event.type === 'edit' || event.type === 'resolve')
    this.heldBack = 'it was edited here too'
    if (!isEditable || !imported || !edit || markerOf(edit) || step.about) return
    step.seen = [imported.id]
    step.edit(this.request.item.content)
    this.done.push("it has the source's new wording")
    this.heldBack += ', so it shows both until you pick one with "moot resolve --pick"'
  }

  private renewCitation(): boolean {
    const { entry, step } = this
    const { item, evidence, known, isCopy } = this.request
    const [fresh] = evidence
    if (!fresh || isCopy || item.file.inProject === undefined || step.entry !== entry.key) return false
    const cited = this.history.flatMap((event) =>
      markerOf(event) && 'evidence' in event && keysOf(event).at(-1) === entry.key
        ? (event.evidence ?? [])
        : [],
    )
    const old = entry.evidence.find(({ ref }) => ref === cited.at(-1)?.ref || ref === fresh.ref)
    const isMoved = known?.origin !== item.file.origin
    if (!isMoved && old?.ref === fresh.ref && (old.freshness ?? 'fresh') === 'fresh') return false
    step.cite(evidence, old?.ref)
    return true
  }
}

/** A Gnosis line has no kind or claim, so it cannot take an entry's away. Nor is an exported status a new wording. */
function asLineOf(entry: Entry, item: Placed): Placed {
  const { kind, claim } = entry
  const text = isTextOf(entry, item.content.text) ? entry.text : item.content.text
  return { ...item, content: { ...item.content, text, kind, ...(claim && { claim }) } }
}

function besideLine(entry: Entry, { content }: Placed): Update {
  if (isTextOf(entry, content.text)) return { events: [], outcome: 'unchanged', entry: entry.key }
  const why = 'it was written out from this entry, and one of the two has been reworded since'
  return { events: [], outcome: 'skipped', entry: entry.key, why }
}

/** An agent's import may renew a citation. Rewording or settling an entry waits for a person's import. */
function leaveToPeople(update: Update, key: string): Update {
  if (update.events.every(({ type }) => type === 'evidence')) return update
  const why =
    'it would change or settle an entry that is here, which only a person can. Ask one to run this import'
  return { events: [], outcome: 'skipped', entry: key, why, code: 'NEEDS_PERSON' }
}

export async function planUpdate(store: Store, request: UpdateRequest, isAgent: boolean): Promise<Update> {
  const id = request.known?.entry ?? request.item.first
  try {
    const { entry } = await store.get({ id })
    if (entry.key === id) {
      const { writtenFrom, key } = request.item
      if (writtenFrom !== undefined && key !== undefined) return besideLine(entry, request.item)
      const { events } = await store.history({ id })
      const item = key === undefined ? request.item : asLineOf(entry, request.item)
      const update =
        writtenFrom === undefined
          ? new Updater({ ...request, item }, entry, events, store.capabilities.edit).plan()
          : followRecord(request, entry, events, store.ledger !== undefined)
      return isAgent ? leaveToPeople(update, id) : update
    }
  } catch (error) {
    if (!(error instanceof MootError) || !['NOT_FOUND', 'AMBIGUOUS_ID'].includes(error.code)) throw error
  }
  return { events: [], outcome: 'skipped', entry: id, why: 'its entry was removed here' }
}
