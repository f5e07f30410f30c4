import { type Entry, fold, keysOf, type MemoryEvent } from '@mootbook/core'
import {
  absentIds,
  createdKey,
  distinctEvents,
  groupBy,
  isGap,
  linkedKeys,
  renameLinks,
  sortedJson,
  withoutRedacted,
} from '@mootbook/core/driver'
import type { LogItem } from '@mootbook/log'
import { GNOSIS_FILE } from '@mootbook/log/files'
import { IMPORT, type LogPatch } from '@mootbook/store-claims/internal'
import type { MemoryChange } from './api.js'
import { type Draft, describeEvents, describeRecord, finishDraft, NOBODY } from './describe.js'
import type { Location } from './tree.js'
import { type Foldable, type KbVersions, unwrap, type Version } from './versions.js'

/** An event as its file has it, and the event that it stands for if it is a signed import. */
interface Line {
  file: string
  stored: MemoryEvent
  event: MemoryEvent
}

/** The entries that a change touches, in one version of a KB. */
export class Snapshot {
  readonly location: Location | undefined
  readonly items: readonly LogItem[]
  readonly lines: Line[]
  readonly foldable: Foldable
  /** The redactions that count. */
  readonly purges: MemoryEvent[]

  constructor(items: readonly LogItem[], location: Location | undefined, foldable: Foldable) {
    this.location = location
    this.items = items
    this.foldable = foldable
    const all = items.flatMap((item) => ('event' in item ? [item] : []))
    // Of two copies with one id, this is the one that reads use.
    const inUse = new Set(distinctEvents(all.map(({ event }) => event)))
    this.lines = all
      .filter(({ event }) => inUse.has(event))
      .map(({ file, event }) => ({ file, stored: event, event: unwrap(event, location) }))
    const { events, rule } = foldable
    this.purges = events.filter((event) => event.type === 'redact' && (rule?.(event).counts ?? true))
  }

  static async take(
    kb: KbVersions,
    items: readonly LogItem[],
    location: Location | undefined,
  ): Promise<Snapshot> {
    const foldable = await kb.prepare(items, location)
    // The store knows the order around older events that are missing, from git's history.
    if (kb.log && absentIds(foldable.events).length > 0) {
      const { events } = await kb.log.driver.read([...new Set(foldable.events.flatMap(keysOf))])
      foldable.events = foldable.events.concat(events.filter(isGap))
    }
    return new Snapshot(items, location, foldable)
  }

  /** Folds the entries, without the text that these further redactions erase. */
  entries(purges: readonly MemoryEvent[]): Map<string, Entry> {
    const { events, ...options } = this.foldable
    return new Map(fold(events.concat(purges), options).map((entry) => [entry.key, entry]))
  }
}

function purgedKeys(purges: readonly MemoryEvent[]): Set<string> {
  return new Set(purges.flatMap(keysOf))
}

/** Two clones may each import one source, and then differ only in who did so and when. */
function spell(event: MemoryEvent, ignoresImporter: boolean): string {
  return sortedJson(ignoresImporter ? { ...event, at: '', author: '', agent: '' } : event)
}

/** What happened to one KB between a commit and the working tree. */
export class Comparison {
  readonly kb: KbVersions
  readonly before: Snapshot
  readonly after: Snapshot
  /** The commit's events that the working tree lacks. */
  readonly deleted: Line[]
  /** The commit's events whose ids now name other content, with that content. */
  readonly altered: Map<string, { file: string; event: MemoryEvent }>
  /** The keys of the entries whose record another program or git took away. */
  readonly lostRecords: string[]
  /** The keys of the entries that are held in another program's record. */
  private readonly recordKeys: string[]

  private constructor(kb: KbVersions, before: Snapshot, after: Snapshot) {
    this.kb = kb
    this.before = before
    this.after = after
    const isSameStore = before.location?.isSigned === after.location?.isSigned
    const storedNow = new Set(after.lines.map(({ stored }) => stored.id))
    const now = new Map(after.lines.map((line) => [line.event.id, line]))
    // A migration wraps or unwraps events, and leaves out the receipts of those that it wraps.
    const isMigrated = ({ event }: Line): boolean =>
      !isSameStore && (now.has(event.id) || event.type === IMPORT)
    this.deleted = before.lines.filter((line) => !storedNow.has(line.stored.id) && !isMigrated(line))

    const purges = [...before.purges, ...after.purges]
    const purged = purgedKeys(purges)
    this.altered = kb.findForgeries(new Set(this.deleted.map(({ stored }) => stored.id)))
    const isProven = isSameStore && after.location?.isSigned
    for (const { event, stored } of isProven ? [] : before.lines) {
      const other = now.get(event.id)
      if (!other || JSON.stringify(other.event) === JSON.stringify(event)) continue
      const [old, next] = [event, other.event].map((each) =>
        spell(withoutRedacted(each, purged), 'source' in event),
      )
      if (old !== next) this.altered.set(stored.id, other)
    }

    const keys = [before, after].flatMap(({ foldable: { events, records = [] } }) => [
      ...records.map(({ key }) => key),
      ...events.flatMap((event) => (event.type === 'record' ? keysOf(event) : [])),
    ])
    this.recordKeys = [...new Set(keys)]
    const [was, is] = [before, after].map((side) => (keys.length > 0 ? side.entries(purges) : undefined))
    this.lostRecords = this.recordKeys.filter((key) => {
      const [old, next] = [was?.get(key), is?.get(key)]
      return old && old.status !== 'removed' && !old.deletedOutside && (!next || next.deletedOutside)
    })
  }

  static async of(kb: KbVersions, base: Version): Promise<Comparison> {
    const [before = [], after = []] = await kb.read([base, kb.working], base.differingKeys)
    return new Comparison(
      kb,
      await Snapshot.take(kb, before, base.location),
      await Snapshot.take(kb, after, kb.working.location),
    )
  }

  /** Whether files were changed in a way that no event tells, so that only git's history knows who did it. */
  get needsHistory(): boolean {
    return this.deleted.length + this.altered.size + this.recordKeys.length > 0
  }

  /** With those that the branch made and then deleted, which neither end shows. */
  purges(patches: readonly LogPatch[]): MemoryEvent[] {
    const passing = this.before.location?.isSigned ? [] : patches.flatMap(({ redactions }) => redactions)
    return distinctEvents([...this.before.purges, ...this.after.purges, ...passing])
  }

  /** `patches` are the commits since the base, newest first. */
  async changes(patches: readonly LogPatch[]): Promise<MemoryChange[]> {
    const purges = this.purges(patches)
    const purged = purgedKeys(purges)
    const [was, is] = [this.before.entries(purges), this.after.entries(purges)]
    const culprits = new Map<string, Pick<Draft, 'by' | 'commit'>>()
    for (const { commit, author, changed } of patches.toReversed())
      for (const id of changed) culprits.set(id, { by: { author }, commit: commit.slice(0, 12) })

    const losses = this.describeLosses(purged, was).map((draft) => ({
      ...draft,
      ...culprits.get(draft.line),
    }))
    const known = new Set([
      ...this.before.foldable.events.map(({ id }) => id),
      ...this.before.lines.map(({ event }) => event.id),
    ])
    const added = [...describeEvents(this.after.foldable, purged).values()].filter(
      ({ event = '', change, action }) => !known.has(event) && !(change === 'unknown' && action === IMPORT),
    )
    const damaged = new Set(losses.map(({ key }) => key))
    const told = groupBy(added, ({ key, replacement }) =>
      replacement === undefined ? [key] : [key, replacement],
    )
    const outside = this.recordKeys.flatMap((key) => {
      const entry = is.get(key)
      const drafts =
        entry && !damaged.has(key) ? describeRecord(entry, was.get(key), told.get(key) ?? []) : []
      return drafts.map((draft) => (draft.change === 'edited' ? { ...draft, ...culprits.get(key) } : draft))
    })

    const drafts = [
      ...losses.map(({ line: _, ...draft }) => draft),
      ...outside.filter(({ change }) => change === 'added'),
      ...added,
      ...outside.filter(({ change }) => change !== 'added'),
    ]
    const alias = await this.kb.aliases([...was.values(), ...is.values()].flatMap(linkedKeys))
    const [shownThen, shownNow] = [was, is].map(
      (entries) =>
        new Map(
          [...entries].map(([key, entry]) => [key, { ...renameLinks(entry, alias), kb: this.kb.name }]),
        ),
    )
    const lost = new Set(this.lostRecords)
    return drafts.map((draft) => {
      const versions = [shownNow?.get(draft.key), shownThen?.get(draft.key)]
      return finishDraft(draft, lost.has(draft.key) ? versions.toReversed() : versions, alias)
    })
  }

  /** `line` is the id that the lost line had in its file. */
  private describeLosses(
    purged: ReadonlySet<string>,
    was: ReadonlyMap<string, Entry>,
  ): (Draft & { line: string })[] {
    const deleted = new Set(this.deleted.map(({ stored }) => stored.id))
    const damaged = this.before.lines.filter(
      ({ stored }) => deleted.has(stored.id) || this.altered.has(stored.id),
    )
    const byEvent = new Map(damaged.map((line) => [line.event.id, line]))
    const described =
      damaged.length > 0 ? describeEvents(this.before.foldable, purged) : new Map<string, Draft>()
    const events = [...described].flatMap(([id, draft]): (Draft & { line: string })[] => {
      // In a signed KB, an imported event whose id another has too is shown under a longer one.
      const line = byEvent.get(id) ?? byEvent.get(id.replace(/~\w+$/, ''))
      if (!line) return []
      const other = this.altered.get(line.stored.id)
      const { change, by, key } = draft
      const common = { line: line.stored.id, by: NOBODY, was: { change, by, file: (other ?? line).file } }
      if (!other) return [{ ...draft, ...common, change: 'deleted' as const }]
      const [old, next] = [line.event, unwrap(other.event, this.after.location)].map((each) => ({
        ...withoutRedacted(each, purged),
      }))
      return [{ key, event: id, at: draft.at, ...common, change: 'altered' as const, old, new: next }]
    })
    const created = new Set(this.deleted.map(({ event }) => createdKey(event)))
    const records = this.lostRecords.flatMap((key) => {
      const entry = was.get(key)
      if (!entry || created.has(key)) return []
      const carrier = this.deleted.find(({ event }) => event.type === 'record' && event.entry === key)
      const origin = {
        change: 'added' as const,
        by: { author: entry.author },
        file: carrier?.file ?? GNOSIS_FILE,
      }
      const [added] = describeRecord(entry, undefined, [])
      return [
        {
          ...added,
          key,
          line: carrier?.stored.id ?? key,
          change: 'deleted' as const,
          by: NOBODY,
          was: origin,
        },
      ]
    })
    return [...records, ...events]
  }
}
