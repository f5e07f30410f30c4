// What the sdk needs from a store that keeps its KBs as files in the repository. It is a store module's `files`.
// Every path is relative to the project's folder, with forward slashes.
import type { Progress, Warning } from './errors.js'
import type { CountingRule } from './fold/history.js'
import type { ForeignRecord, MemoryEvent } from './model/events.js'
import type { MemoryStore, StoreOptions } from './store/api.js'
import type { Driver } from './store/driver.js'

/** The part of `StoreContext` that a store in files uses. */
interface FileContext extends StoreOptions {
  root: string
  kb: string
  settings: Record<string, unknown>
  onWarning(warning: Warning): void
  onProgress?(progress: Progress): void
}

export interface RepositoryFiles {
  /**
   * Says which files hold a KB in one version of the project: the working tree, or a commit.
   * `exists` tells whether that version has a file or folder.
   */
  locate(kb: Pick<FileContext, 'kb' | 'settings'>, exists: (path: string) => boolean): KbFiles
  /** Deletes the index of a KB that has left this store, since it would keep text that is later purged. */
  dropIndex(kb: KbLocation): void
  /** Runs each time any KB is opened, so it must be cheap. Warns if the KB has left files that were written to since. */
  checkLeft?(kb: KbLocation): Warning | undefined
  /** Loads the code that only `moot migrate` and a purge need. */
  migrations?(): Promise<Migrations>
  /**
   * Puts back the memory that only safety copies hold, in every project at or below `dir`. A log folder is skipped
   * unless `isInUse` says that its project still reads it. Only the default store has this, and it serves all stores.
   */
  restoreCopies?(dir: string, isInUse: (root: string, logFolder: string) => boolean): Promise<void>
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
  /** The folder of the KB's own segments, whatever its layout. */
  logFolder: string
  /** The files and folders that the store writes to. They need not exist. Foreign records are in the first. */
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
  open(context: Omit<FileContext, 'kb' | 'settings'>): Promise<KbLog>
}

/** A KB's files in the working tree, with the events that only safety copies hold. */
export interface KbLog {
  driver: Driver
  /** The items of some entries, or of every file but some. The key `''` stands for events that belong to no entry. */
  findItems(which: { keys: readonly string[] } | { exceptFiles: readonly string[] }): Promise<LogItem[]>
  /** Replaces `KbFiles.prepare`, in a store that judges events by the rest of the KB. */
  prepare?(items: readonly LogItem[]): Promise<Foldable>
  /** The events with these ids that the files hold, even if they fail `KbFiles.verify`. */
  findUnverified?(ids: ReadonlySet<string>): LogItem[]
  /** Stores events of this KB exactly as they were, in a store whose `load` would wrap them. */
  restore?(events: readonly MemoryEvent[]): Promise<void>
}

/** A KB as a store in files sees it, whether or not that store keeps it now. */
export interface KbLocation {
  /** The project's folder, or the folder of a KB of the user's own. */
  root: string
  kb: string
  owner: 'project' | 'user'
  /** The KB's settings, if this store keeps it now. Absent if another store does. */
  settings?: Record<string, unknown>
}

/** The settings that say where in a store a KB is kept, such as `{ layout: 'own' }`. */
export type Placement = Record<string, string>

/** A store that a migration copies into. */
export interface MigrationTarget {
  /** The KB as it will be read after the switch. */
  store: MemoryStore
  /** Opens the store that takes the copy, if that is not `store`. A dry run never calls it. */
  openIntake?(): MemoryStore
  /** Whether the config must name the source's place before the copy, whose files would otherwise switch the KB early. */
  pinsSource?: boolean
}

/** A store's part in `moot migrate`. The caller closes every store that it is given. */
export interface Migrations {
  /** Where the KB is now, with defaults spelt out. */
  locate(kb: KbLocation): Placement
  /** Checks where the user wants the KB, and fills in defaults. Throws `INVALID_INPUT`. */
  chooseTarget(kb: Omit<KbLocation, 'root'>, asked: Partial<Placement>): Placement
  /** `from` is where the source is, if it is in this store and the same folder. */
  openTarget(kb: KbLocation, context: FileContext, from?: Placement): MigrationTarget
  /** Call it once the KB has been switched from `from` to `kb`. It runs `copyRest`, and records what has been read. */
  finish(kb: KbLocation, from: Placement, copyRest: () => Promise<void>): Promise<void>
  /** The place that the KB has left, if it has been written to since. */
  findUnread(kb: KbLocation): Placement | undefined
  /** Opens that place alone. */
  openLeft(kb: KbLocation, context: FileContext, left: Placement): MemoryStore
  /** Erases purged entries from the files that the KB has left. A file that cannot be erased is passed over. */
  purgeLeft(kb: KbLocation, context: FileContext, keys: readonly string[]): Promise<void>
}
