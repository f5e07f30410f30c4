import {
  type Change,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
  MootError,
  messageOf,
} from '@mootbook/core'
import { createdKey } from '@mootbook/core/driver'
import { filedUnder } from '../mirror/catalog.js'
import type { Page } from '../mirror/page.js'
import { isOriginal } from '../mirror/record.js'
import { createDocument, retitle, reviseDocument, showStatus, stampDocument } from './entry-document.js'
import { checkHarmless } from './harm.js'
import { log, markLogs } from './log.js'
import type { Pen } from './pen.js'
import { eraseEvents, removeDocument } from './removal.js'

const REMOVALS: readonly string[] = ['remove', 'redact']
const REWORDINGS: readonly string[] = ['edit', 'resolve', ...REMOVALS]

/**
 * Stores one change. SiYuan has no transactions, so the order matters: a change counts from the request
 * that stores its event, and the rest makes the documents agree with it.
 */
export class Append {
  private readonly pen: Pen
  private readonly change: Change
  private readonly keys: string[]
  private readonly known: Set<string>
  private readonly before: Map<string, ForeignRecord | undefined>
  /** Work that only keeps SiYuan tidy. The change is whole without it. */
  private readonly tidying: (() => Promise<void>)[] = []

  constructor(pen: Pen, change: Change) {
    this.pen = pen
    this.change = change
    this.keys = change.entries.map(({ key }) => key)
    const { events } = pen.catalog.read(this.keys)
    this.known = new Set([...events, ...change.events].map(({ id }) => id))
    this.before = new Map(this.keys.map((key) => [key, pen.catalog.record(key)]))
  }

  async run(): Promise<void> {
    await this.pen.mirror.checkWritable()
    this.checkUnchanged()
    if (this.change.events.some(({ type }) => type === 'edit'))
      for (const { record } of this.change.records) if (record) await checkHarmless(this.pen, record)
    try {
      await this.store()
    } catch (error) {
      if (!this.pen.wrote || (error instanceof MootError && error.code === 'UNVERIFIED')) throw error
      throw new MootError(
        'UNVERIFIED',
        `Only part of the change is known to be stored. ${messageOf(error)} Look at the entry before you repeat the change.`,
      )
    }
    try {
      for (const tidy of this.tidying) await tidy()
    } catch (error) {
      this.pen.kernel.warn(
        'SIYUAN_BEHIND',
        `The change is stored, but SiYuan may not show all of it yet. ${messageOf(error)}`,
      )
    }
  }

  /** Not a lock: it only has core decide again when the change is already known to be out of date. */
  private checkUnchanged(): void {
    const entries = this.pen.catalog.entries()
    if (this.change.expected.some(({ key, revision }) => (entries.get(key)?.revision ?? null) !== revision))
      throw new MootError('CONFLICT', 'The entry has changed since it was read.')
  }

  private async store(): Promise<void> {
    const { pen, change } = this
    const founded = new Set(
      change.events.flatMap((event) => (isOriginal(event) ? keysOf(event) : (createdKey(event) ?? []))),
    )
    const created: string[] = []
    for (const { key, record } of change.records) {
      if (!record || !founded.has(key) || pen.catalog.home(key)) continue
      await this.create(record)
      created.push(key)
    }
    const logged = new Map<string, MemoryEvent[]>()
    for (const event of change.events) {
      const [key = ''] = filedUnder(event)
      if (created.includes(key) && (event.type === 'write' || isOriginal(event))) continue
      logged.set(key, [...(logged.get(key) ?? []), event])
    }
    for (const [key, events] of logged) {
      await log(pen, key, events)
      this.tidying.push(() => markLogs(pen, key))
    }
    for (const { key, record } of change.records)
      if (!created.includes(key) && !change.erase.includes(key)) await this.save(key, record)
    for (const key of change.erase)
      await this.unlessDeleted(key, () => removeDocument(pen, key, { purge: true }))

    // Also after a purge by someone else, which this change may have raced.
    const purged = this.keys.filter((key) => pen.catalog.events(key).some(({ type }) => type === 'redact'))
    for (const key of purged) await eraseEvents(pen, key)
    for (const key of this.keys) {
      const show = (): Promise<void> => this.unlessDeleted(key, () => showStatus(pen, key))
      if (this.raced(key, REMOVALS)) continue
      // A status quotes the dissent on the entries before it, so a purge is not done until it is rewritten.
      if (change.erase.length > 0) await show()
      else this.tidying.push(show)
    }
  }

  private async create(record: ForeignRecord): Promise<void> {
    const { pen, change } = this
    const { key } = record
    const entry = change.entries.find((each) => each.key === key)
    if (!entry) throw new MootError('STORAGE', `The change has a record but no entry for ${key}.`)
    const added = change.events.filter((event) => keysOf(event).includes(key))
    const page: Page = await createDocument(
      pen,
      entry,
      record,
      added.length > 0 ? added : pen.catalog.events(key),
    )
    const stamp = (): Promise<void> => stampDocument(pen, page, record)
    // Without a stamp, a document reads as the event that created the entry.
    if (added.length > 0) this.tidying.push(stamp)
    else await stamp()
    this.tidying.push(() => pen.adoptParent(page, 'entries'))
  }

  private async save(key: string, record: ForeignRecord | null): Promise<void> {
    const { pen } = this
    if (!record) return this.unlessDeleted(key, () => removeDocument(pen, key, { purge: false }))
    const page = pen.catalog.home(key)
    const before = this.before.get(key)
    // Its document is being removed, and the fold will show both sides.
    if (this.raced(key, REMOVALS)) return
    if (!page) return this.create(record)
    await this.unlessDeleted(key, () => reviseDocument(pen, page, record, () => this.raced(key, REWORDINGS)))
    if (before) this.tidying.push(() => this.unlessDeleted(key, () => retitle(pen, key, before.text)))
  }

  private raced(key: string, types: readonly string[]): boolean {
    const isRival = ({ id, type }: MemoryEvent): boolean => !this.known.has(id) && types.includes(type)
    return this.pen.catalog.events(key).some(isRival)
  }

  /** Work on an entry's document is moot if someone deletes the document meanwhile. */
  private async unlessDeleted(key: string, work: () => Promise<void>): Promise<void> {
    const page = this.pen.catalog.home(key)
    try {
      await work()
    } catch (error) {
      if (!page || (await this.pen.mirror.exists(page.id).catch(() => true))) throw error
    }
  }
}
