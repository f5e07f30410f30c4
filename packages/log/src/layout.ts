// Which files make up a log, what they are called, and how they are reached safely.
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { type ForeignRecord, MootError, messageOf, type Progress, type Warning } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { errorCode, isInProject, isSystemError, statIfExists, tryFiles } from '@mootbook/node'
import { type FileName, type LogFile, SegmentFolder, statLogFile } from './folder.js'

export type { FileName, LogFile }

/** Keeps a segment small enough to review, and cheap to check after a checkout touches it. */
export const FULL_BYTES: number = 4 * 1024 * 1024
/** A smaller segment is worth joining with others. */
export const SMALL_BYTES: number = FULL_BYTES / 16

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'the disk quota is used up. Free some space and try again',
  EFBIG: 'the file size limit was reached. Raise it and try again',
  EROFS: 'the file system is read-only',
  EACCES: 'permission was denied. Check that the folder is yours and not read-only',
  EPERM: 'permission was denied. Check that the folder is yours and not read-only',
  ENOTDIR: 'a file stands where a folder should be',
  EEXIST: 'a file stands where a folder should be',
  EISDIR: 'a folder stands where a file should be',
}

export interface LogOptions {
  /** The repository or folder that holds the memory. No memory outside it is read or written. */
  root: string
  /** Where the segments go, relative to `root`. */
  logDir: string
  /** Holds the index. `mootbook` in the user's cache folder by default. */
  cacheDir?: string
  /**
   * How long to wait for another process's lock before failing with `BUSY`: 10 seconds by default,
   * and up to 30 times that while the holder is seen to be indexing.
   */
  lockTimeoutMs?: number
  /** Called once for each bad line or other problem. */
  onWarning?: (warning: Warning) => void
  onProgress?: (progress: Progress) => void
}

/** Another program's file with one foreign record on each line. The log reads it along with its segments. */
export interface RecordFormat {
  /** The file, relative to the root. */
  readonly name: string
  /** The folder that takes new segments while this file is in use. */
  readonly logDir: string
  /** If false, the file is in use only while it or that folder exists. */
  readonly isRequired: boolean
  parse(line: unknown): ForeignRecord | { fault: string }
}

/** Runs file work, and turns the system's refusal into a `STORAGE` error that the user can act on. */
export function withFile<Result>(action: 'read' | 'write', name: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    // An error from SQLite is left as it is, so that the index can be rebuilt.
    if (!isSystemError(error)) throw error
    const code = errorCode(error)
    const cause = CAUSES[code] ? `${CAUSES[code]} (${code})` : messageOf(error)
    throw new MootError('STORAGE', `Could not ${action} ${name}: ${cause}.`, { cause: error })
  }
}

export function realRoot(root: string): string {
  return withFile('read', root, () => realpathSync.native(root))
}

/** Returns the real path of `name`, which need not exist. A cloned link must not lead a read or write outside. */
export function locate(root: string, name: string): string {
  return name.split('/').reduce((parent, part) => {
    const path = join(parent, part)
    const real = statIfExists(path)?.isSymbolicLink() ? tryFiles(() => realpathSync.native(path)) : path
    if (real !== undefined && isInProject(root, real)) return real
    throw new MootError(
      'UNTRUSTED',
      `${name} leads out of the project, into .git or nowhere, perhaps through a link. Keep the real files in the project.`,
    )
  }, root)
}

/** `pack` marks a segment that `moot compact` made out of others. */
export function newSegmentName(kind?: 'pack'): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomId().slice(0, 14)}${kind ? `.${kind}` : ''}.jsonl`
}

/** The files of one log. A checkout can change them at any time. */
export class Layout<Records extends RecordFormat = RecordFormat> {
  readonly root: string
  readonly logDir: string
  readonly records: Records | undefined
  /** The folders that may hold segments. */
  readonly segmentDirs: readonly string[]
  /** Set while safety copies stand in for the record file or its segments, which may then all be missing. */
  hasRecordCopies: boolean = false
  private readonly skip: (name: string) => void
  private readonly folders: Map<string, SegmentFolder>

  constructor({ root, logDir, records, onWarning }: LogOptions & { records?: Records }) {
    this.root = realRoot(root)
    this.logDir = logDir
    this.records = records
    this.segmentDirs = records ? [records.logDir, logDir] : [logDir]
    this.skip = (name) =>
      onWarning?.({ code: 'BAD_FILE', file: name, message: `${name} was skipped: it is not a plain file.` })
    this.folders = new Map(this.segmentDirs.map((dir) => [dir, new SegmentFolder(dir, this.skip)]))
  }

  /** Returns the record file if the log uses it now. */
  activeRecords(): Records | undefined {
    const { records, root } = this
    if (!records || records.isRequired || this.hasRecordCopies) return records
    return [records.name, records.logDir].some((name) => statIfExists(join(root, name))) ? records : undefined
  }

  /** Returns the folder for new segments. */
  segmentDir(): string {
    return this.activeRecords()?.logDir ?? this.logDir
  }

  newSegment(): FileName {
    return this.file(`${this.segmentDir()}/${newSegmentName()}`)
  }

  file(name: string): FileName {
    return { name, path: locate(this.root, name) }
  }

  /** Lists the files in the working tree. */
  files(): LogFile[] {
    const listSegments = (dir: string): LogFile[] => this.folders.get(dir)?.list(locate(this.root, dir)) ?? []
    return withFile('read', `the memory in ${this.root}`, () => {
      const records = this.activeRecords()
      if (!records) return listSegments(this.logDir)
      const file = statLogFile(records.name, locate(this.root, records.name), this.skip)
      return (file ? [file] : []).concat(...this.segmentDirs.map(listSegments))
    })
  }

  /** After this, `files` also shows a segment that was edited in place since the last listing. */
  async hearReports(): Promise<void> {
    for (const folder of this.folders.values()) await folder.hearReports()
  }

  close(): void {
    for (const folder of this.folders.values()) folder.close()
  }
}
