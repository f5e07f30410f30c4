import { type Entry, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey, distinctEvents, groupBy, sortedJson, withoutRedacted } from '@mootbook/core/driver'
import { type Draft, describeEvents, describeRecord, finishDraft, NOBODY } from './describe.js'
import type { Commit } from './git.js'
import type { MemoryChange } from './index.js'
import { type KbVersions, type Line, type Snapshot, toLine, type Version } from './versions.js'

/** The type of the events in which a store wraps imported ones. They tell of no change of their own. */
const WRAPPER = 'import'

/** A deletion or an alteration, with the id that the lost line had in its file. */
type Loss = Draft & { lineId: string }

function purgedKeys(purges: readonly MemoryEvent[]): Set<string> {
  return new Set(purges.flatMap(keysOf))
}

/** Whether two events with one id differ in more than purged text. */
function isAltered(old: MemoryEvent, next: MemoryEvent, purged: ReadonlySet<string>): boolean {
  if (JSON.stringify(old) === JSON.stringify(next)) return false
  // Two clones may each import one source, and then differ only in who did so and when.
  const ignored = 'source' in old && { at: '', author: '', agent: '' }
  const [a, b] = [old, next].map((event) => sortedJson({ ...withoutRedacted(event, purged), ...ignored }))
  return a !== b
}

/** What happened to one KB between a commit and the working tree. */
export class Comparison {
  readonly kb: KbVersions
  readonly base: Version
  readonly before: Snapshot
  readonly after: Snapshot
  readonly isSameStore: boolean
  /** The commit's events that the working tree lacks. */
  readonly deleted: Line[]
  /** The keys of the entries whose foreign record another program or git took away. */
  readonly lostRecords: string[]
  /** The lines that have taken the place of the commit's events, by the id of those. */
  private readonly altered: Map<string, Line> = new Map()
  /** The keys of the entries that are held in foreign records. */
  private readonly recordKeys: string[]

  static async create(kb: KbVersions, base: Version): Promise<Comparison> {
    const [before = [], after = []] = await kb.readItems([base, kb.working], base.differingKeys)
    return new Comparison(
      kb,
      base,
      await kb.snapshot(base.files, before),
      await kb.snapshot(kb.working.files, after),
    )
  }

  private constructor(kb: KbVersions, base: Version, before: Snapshot, after: Snapshot) {
    this.kb = kb
    this.base = base
    this.before = before
    this.after = after
    this.isSameStore = before.files?.store === after.files?.store
    const storedNow = new Set(after.lines.map(({ stored }) => stored.id))
    const now = new Map(after.lines.map((line) => [line.event.id, line]))
    // A migration wraps or unwraps events, and may leave the wrappers out.
    const isMigrated = ({ event }: Line): boolean =>
      !this.isSameStore && (now.has(event.id) || event.type === WRAPPER)
    this.deleted = before.lines.filter((line) => !storedNow.has(line.stored.id) && !isMigrated(line))

    const purges = [...before.purges, ...after.purges]
    const purged = purgedKeys(purges)
    // A store that verifies events skips an altered one, so that it looks deleted.
    const deletedIds = new Set(this.deleted.map(({ stored }) => stored.id))
    for (const item of (deletedIds.size > 0 && kb.log?.findUnverified?.(deletedIds)) || [])
      if ('event' in item) this.altered.set(item.event.id, toLine(after.files, item))
    for (const { event, stored } of this.isSameStore && after.files?.verify ? [] : before.lines) {
      const other = now.get(event.id)
      if (other && isAltered(event, other.event, purged)) this.altered.set(stored.id, other)
    }

    const keys = [before, after].flatMap(({ foldable: { events, records = [] } }) => [
      ...records.map(({ key }) => key),
      ...events.flatMap((event) => (event.type === 'record' ? keysOf(event) : [])),
    ])
    this.recordKeys = [...new Set(keys)]
    const [was, is] = keys.length > 0 ? [before.entries(purges), after.entries(purges)] : []
    this.lostRecords = this.recordKeys.filter((key) => {
      const [old, next] = [was?.get(key), is?.get(key)]
      return old && old.status !== 'removed' && !old.deletedOutside && (!next || next.deletedOutside)
    })
  }

  /** Whether files were changed without an event, so that only git's history knows who did it. */
  get needsCommits(): boolean {
    return this.deleted.length + this.altered.size + this.recordKeys.length > 0
  }

  /** The purges at both ends, and those that the branch made and then deleted, unless events must be verified. */
  purges(commits: readonly Commit[]): MemoryEvent[] {
    const between = this.before.files?.verify ? [] : commits.flatMap(({ purges }) => purges)
    return distinctEvents([...this.before.purges, ...this.after.purges, ...between])
  }

  /** `commits` are those since the base, newest first. */
  async changes(commits: readonly Commit[]): Promise<MemoryChange[]> {
    const { before, after } = this
    const purges = this.purges(commits)
    const purged = purgedKeys(purges)
    const [was, is] = [before.entries(purges), after.entries(purges)]
    const blame = new Map<string, Pick<Draft, 'by' | 'commit'>>()
    for (const { id, author, changed } of commits.toReversed())
      for (const lineId of changed) blame.set(lineId, { by: { author }, commit: id.slice(0, 12) })

    const losses = [...this.describeLostRecords(was), ...this.describeLostEvents(purged)].map(
      ({ lineId, ...draft }): Draft => ({ ...draft, ...blame.get(lineId) }),
    )
    const known = new Set(
      [...before.foldable.events, ...before.lines.map(({ event }) => event)].map(({ id }) => id),
    )
    const added = [...describeEvents(after.foldable, purged).values()].filter(
      ({ event = '', change, action }) => !known.has(event) && !(change === 'unknown' && action === WRAPPER),
    )
    const damaged = new Set(losses.map(({ key }) => key))
    const addedByKey = groupBy(added, ({ key, replacement }) =>
      replacement === undefined ? [key] : [key, replacement],
    )
    const outside = this.recordKeys.flatMap((key) => {
      const entry = is.get(key)
      return entry && !damaged.has(key) ? describeRecord(entry, was.get(key), addedByKey.get(key) ?? []) : []
    })
    const drafts = [
      ...losses,
      ...outside.filter(({ change }) => change === 'added'),
      ...added,
      ...outside
        .filter(({ change }) => change === 'edited')
        .map((draft) => ({ ...draft, ...blame.get(draft.key) })),
    ]

    const { alias, show } = await this.kb.readAliases([...was.values(), ...is.values()])
    const lost = new Set(this.lostRecords)
    return drafts.map((draft) => {
      const versions = (lost.has(draft.key) ? [was, is] : [is, was]).flatMap(
        (entries) => entries.get(draft.key) ?? [],
      )
      return finishDraft(draft, versions.map(show), alias)
    })
  }

  private describeLostEvents(purged: ReadonlySet<string>): Loss[] {
    const deleted = new Set(this.deleted)
    const damaged = this.before.lines.filter((line) => deleted.has(line) || this.altered.has(line.stored.id))
    if (damaged.length === 0) return []
    const byEvent = new Map(damaged.map((line) => [line.event.id, line]))
    return [...describeEvents(this.before.foldable, purged)].flatMap(([id, draft]): Loss[] => {
      // A store may show an imported event under a suffixed id, if another event has the same.
      const line = byEvent.get(id) ?? byEvent.get(id.replace(/~\w+$/, ''))
      if (!line) return []
      const other = this.altered.get(line.stored.id)
      const { change, by, key, at } = draft
      const loss = { lineId: line.stored.id, by: NOBODY, was: { change, by, file: (other ?? line).file } }
      if (!other) return [{ ...draft, ...loss, change: 'deleted' }]
      const [old, next] = [line, other].map(({ event }) => ({ ...withoutRedacted(event, purged) }))
      return [{ key, event: id, at, ...loss, change: 'altered', old, new: next }]
    })
  }

  private describeLostRecords(was: ReadonlyMap<string, Entry>): Loss[] {
    const created = new Set(this.deleted.map(({ event }) => createdKey(event)))
    return this.lostRecords.flatMap((key): Loss[] => {
      const entry = was.get(key)
      if (!entry || created.has(key)) return []
      // A record is kept in an event of its own, or else in the other program's file.
      const line = this.deleted.find(({ event }) => event.type === 'record' && event.entry === key)
      const file = line?.file ?? this.before.files?.paths[0] ?? ''
      const [added] = describeRecord(entry, undefined, [])
      const origin = { change: 'added' as const, by: { author: entry.author }, file }
      return [{ ...added, key, lineId: line?.stored.id ?? key, change: 'deleted', by: NOBODY, was: origin }]
    })
  }
}
