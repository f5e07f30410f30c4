// Keeps up with one KB, for the inbox. An index cannot know whether a citation is stale or a last day is over, so
// the entries that have either are summarised here. Each is read again only when it, or a file that it cites, changes.

import { citationOf, citedPaths, isLost } from '../model/citation.js'
import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { patternBases, scopePatterns } from '../model/scope.js'
import { findCitationReason, findStoredReason, WAIT_REASONS, type WaitReason } from '../model/waiting.js'
import type { MemoryStore, ValueCount } from '../store/api.js'
import { newestFirst } from '../store/driver.js'
import { listAll, listPages } from '../store/reads.js'
import type { Revisions } from '../store/revisions.js'
import { letOthersRun } from '../util.js'

/** Small enough that reading one page holds up no other call for long. */
const PAGE_SIZE = 200

/** Tells the inbox when citations need another check. Each stamp is any text that changes with what it stands for. */
export interface WorkingTree {
  stampFile(path: string): string
  /** Changes when a file may have been renamed, as with a commit or a switch of branch. */
  stampRepository(): string
}

/** What is kept of an entry that cites or governs a file, or has a last day. */
export interface Summary extends Pick<Entry, 'key' | 'createdAt' | 'status' | 'until'> {
  stored: ReturnType<typeof findStoredReason>
  citation: ReturnType<typeof findCitationReason>
  /** The files that it cites, also where they have moved to. */
  files: string[]
  /** Those whose cited code has changed or gone. */
  lost: string[]
  /** Its cited files, and the files and folders that it governs. The project's root is empty. */
  places: string[]
  patterns: string[]
}

function summarise(entry: Entry): Summary {
  const { key, createdAt, status, until, evidence } = entry
  const cited = citedPaths(entry)
  const patterns = scopePatterns(entry)
  const moved = evidence.flatMap(
    (item) => (item.movedTo && citationOf({ ...item, ref: item.movedTo })?.path) || [],
  )
  return {
    ...{
      key,
      createdAt,
      status,
      until,
      stored: findStoredReason(entry),
      citation: findCitationReason(entry),
    },
    files: [...cited, ...moved],
    lost: evidence.filter(isLost).flatMap((item) => citationOf(item)?.path ?? []),
    places: [...cited, ...patterns.flatMap(patternBases)],
    patterns,
  }
}

function findReason({ stored, citation, until }: Summary): WaitReason | undefined {
  const reasons = [stored, citation, isExpired({ until }) && 'expired']
  return WAIT_REASONS.find((reason) => reasons.includes(reason))
}

async function readRevisions(store: MemoryStore, since: string | undefined): Promise<Revisions> {
  if (store.revisions) return store.revisions(since)
  const entries = (await listAll(store, { all: true })).map(({ key, revision }) => ({ key, revision }))
  return { cursor: digest(JSON.stringify(entries)), entries, isWhole: true }
}

export class Follower {
  readonly summaries = new Map<string, Summary>()
  /** Goes up with each change that `catchUp` finds. */
  version = 0
  private cursor: string | undefined
  private revisions = new Map<string, string | null>()
  private indexed: ValueCount[] = []
  private stamps = new Map<string, string>()
  private repositoryStamp: string | undefined

  constructor(
    readonly store: MemoryStore,
    private readonly tree: WorkingTree | undefined,
  ) {}

  /** Nothing is recorded as seen until all of it has been read, so a failure only postpones the work. */
  async catchUp(): Promise<void> {
    const { store, summaries, tree } = this
    const isFirst = this.cursor === undefined
    const { cursor, entries, isWhole } = await readRevisions(store, this.cursor)
    const revisions = new Map(entries.map(({ key, revision }) => [key, revision]))
    // Files are stamped before their citations are checked, so that a change in between is found next time.
    const files = isFirst
      ? (await store.facets({ files: true })).files?.map(({ value }) => value)
      : [...summaries.values()].flatMap((summary) => summary.files)
    const stamps = new Map([...new Set(files)].map((path) => [path, tree?.stampFile(path) ?? '']))
    const repositoryStamp = tree?.stampRepository()

    if (isFirst) {
      summaries.clear()
      for await (const page of listPages(store, { anchored: true, limit: PAGE_SIZE })) await this.keep(page)
    } else {
      const changed = new Set<string>()
      for (const [key, revision] of revisions)
        if (!isWhole || this.revisions.get(key) !== revision) changed.add(key)
      for (const { key, files, citation } of summaries.values())
        if (
          (isWhole && !revisions.has(key)) ||
          (citation && repositoryStamp !== this.repositoryStamp) ||
          files.some((path) => stamps.get(path) !== this.stamps.get(path))
        )
          changed.add(key)
      if (changed.size === 0 && cursor === this.cursor) return
      await this.readAgain([...changed])
    }

    if (cursor !== this.cursor) this.indexed = (await store.count({ by: 'waiting' })).counts
    if (isWhole) this.revisions = revisions
    else for (const [key, revision] of revisions) this.revisions.set(key, revision)
    Object.assign(this, { cursor, stamps, repositoryStamp, version: this.version + 1 })
  }

  /** The index's counts, corrected for each entry that waits for a reason which the index cannot know. */
  count(reason: WaitReason): number {
    let count = this.indexed.find(({ value }) => value === reason)?.count ?? 0
    for (const summary of this.summaries.values())
      count += Number(findReason(summary) === reason) - Number(summary.stored === reason)
    return count
  }

  /** Up to `limit` entries that wait for this reason, newest first. */
  async list(reason: WaitReason, limit: number): Promise<Entry[]> {
    const { store, summaries } = this
    if (reason === 'stale' || reason === 'expired' || reason === 'moved') {
      const waiting = [...summaries.values()].filter((summary) => findReason(summary) === reason)
      const keys = waiting.sort(newestFirst).map(({ key }) => key)
      return (await store.list({ keys: keys.slice(0, limit) })).entries
    }
    const found: Entry[] = []
    for await (const page of listPages(store, { waiting: reason, limit })) {
      for (const entry of page) if (findReason(summarise(entry)) === reason) found.push(entry)
      if (found.length >= limit) break
    }
    return found.slice(0, limit)
  }

  private async readAgain(changed: readonly string[]): Promise<void> {
    for (let start = 0; start < changed.length; start += PAGE_SIZE) {
      const keys = changed.slice(start, start + PAGE_SIZE)
      const { entries } = await this.store.list({ keys, anchored: true })
      for (const key of keys) this.summaries.delete(key)
      await this.keep(entries)
    }
  }

  private keep(entries: readonly Entry[]): Promise<void> {
    for (const entry of entries) this.summaries.set(entry.key, summarise(entry))
    return letOthersRun()
  }
}
