// What the sdk needs from a store that keeps its KBs as files in the repository. It is a store module's `files`.
// Every path is relative to the project's folder, with forward slashes.
import type { Warning } from './errors.js'
import type { CountingRule } from './fold/history.js'
import type { ForeignRecord, MemoryEvent } from './model/events.js'
import type { Driver } from './store/driver.js'
import type { MemoryStore } from './store/memory-store.js'
import type { StoreContext } from './store/module.js'

export interface RepositoryFiles {
  /**
   * Says which files hold a KB in one version of the project: the working tree, or a commit.
   * `exists` tells whether that version has a file or folder.
   */
  locate(kb: Pick<StoreContext, 'kb' | 'settings'>, exists: (path: string) => boolean): KbFiles
  /** What the commits that `git log` lists for these revisions did to memory's files, newest first. */
  readCommits(root: string, revisions: readonly string[]): Promise<LogCommit[]>
  /**
   * Maps each event id that git has to the abbreviated commit that added it, preferring this branch's history.
   * Finds nothing outside a repository.
   */
  findCommits(root: string, ids: readonly string[]): Promise<Map<string, string>>
  /** Only the default store has these two. They serve every KB that is, or was, kept in files. */
  safetyCopies?: SafetyCopyFiles
  leftBehind?: LeftBehindFiles
}

/** An event or a foreign record, with the file that holds it. */
export type LogItem = { file: string } & ({ event: MemoryEvent } | { record: ForeignRecord })

/** The arguments of `fold` for some entries. */
export interface Foldable {
  events: MemoryEvent[]
  records?: ForeignRecord[]
  rule?: CountingRule
}

/** The files of one KB in one version of the project. */
export interface KbFiles {
  /** The name of the layout, if the store has several. */
  layout?: string
  /** The files and folders that the store writes to. They need not exist. */
  paths: readonly string[]
  /** A folder whose presence makes the store choose this layout. A restore creates it if it is gone. */
  marker?: string
  /** Whether the KB reads this file. */
  holds(file: string): boolean
  /** The items of one of its files. Bad lines are left out. */
  parse(file: string, bytes: Uint8Array): LogItem[]
  /** Given by a store that can prove an event unaltered. Events that fail are ignored. */
  verify?(event: MemoryEvent): boolean
  /** Given by a store that wraps imported events in its own. Returns any other event as it is. */
  unwrap?(event: MemoryEvent): MemoryEvent
  /** Prepares items for folding without the working tree's index. */
  prepare(items: readonly LogItem[]): Foldable
  /** Opens these files in the working tree. The caller closes the log's driver. */
  open(context: Pick<StoreContext, 'root' | 'onWarning' | 'onProgress'>): Promise<KbLog>
  /** Deletes the KB's index, which would keep text that is purged after the KB has left this store. */
  dropIndex(root: string): void
}

/** A KB's files in the working tree, with the events that only safety copies hold. */
export interface KbLog {
  driver: Driver
  /** The items of these entries. The key `''` stands for events that belong to no entry. */
  itemsByKey(keys: readonly string[]): Promise<LogItem[]>
  /** The items of every file but these. */
  itemsOutside(files: readonly string[]): Promise<LogItem[]>
  /** Replaces `KbFiles.prepare`, in a store that judges events by the rest of the KB. */
  prepare?(items: readonly LogItem[]): Promise<Foldable>
  /** The events with these ids that the files hold, even if they fail `KbFiles.verify`. */
  findUnverified?(ids: ReadonlySet<string>): LogItem[]
  /** Stores events of this KB exactly as they were, in a store whose `load` would wrap them. */
  restore?(events: readonly MemoryEvent[]): Promise<void>
}

/** What one git commit did to the lines of memory's files. */
export interface LogCommit {
  commit: string
  /** `Name <email>`. */
  author: string
  /** The ids of the lines that it deleted or reworded. Moving a line to another file is neither. */
  changed: string[]
  /** The purges that it added. */
  redactions: MemoryEvent[]
}

/** The copies of uncommitted memory, which outlive `git clean` and a removed worktree. */
export interface SafetyCopyFiles {
  /** Whether there are copies for a project in this folder. They may be the only sign left of it. */
  exist(folder: string): boolean
  /** The absolute path of the copy of the project's config, if git took the config along with uncommitted memory. */
  findConfig(root: string): string | undefined
  /**
   * Puts back the memory that only copies hold, in every project at or below `dir`. A log folder is skipped unless
   * `isInUse` says that its project still reads it.
   */
  restore(dir: string, isInUse: (root: string, logFolder: string) => boolean): Promise<void>
}

/** A KB that a migration may have taken out of the default store, or out of one of its layouts. */
export interface MigratedKb {
  /** The project's folder, or the folder of a user's own KB. */
  root: string
  /** The KB's name. A user's own KB is laid out as the KB `project` of its folder. */
  kb: string
  owner: 'project' | 'user'
  /** The KB's settings while it is in this store. Undefined once it has moved to another. */
  settings?: Record<string, unknown>
}

/** The files that a migration leaves where they were. A merge or another program may still add to them. */
export interface LeftBehindFiles {
  layouts: readonly string[]
  /** The warning for a KB whose old files have changed since it was migrated. */
  warning(kb: MigratedKb): Warning | undefined
  /** The layout whose files hold writes that the KB lacks, if any. */
  findUnread(kb: MigratedKb): string | undefined
  /** Opens one layout's files alone, with the index in `cacheDir`, apart from the KB's own. */
  open(kb: MigratedKb, layout: string, context: StoreContext & { cacheDir: string }): Promise<MemoryStore>
  /** Notes what the old files hold now. The returned function records that the KB has all of it. */
  beginRead(kb: MigratedKb, layout: string): () => void
  /** Purges entries from the old files too. A failure is ignored, and leaves that copy in place. */
  purge(kb: MigratedKb, keys: readonly string[], context: StoreContext & { cacheDir: string }): Promise<void>
}
