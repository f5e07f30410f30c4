import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { codeOf } from '../fs-errors.js'
import { statIfThere } from '../layout.js'
import type { Warn } from '../options.js'
import { whileBusy } from '../wait.js'
import { INDEX_VERSION } from './folder.js'
import { IN_MEMORY } from './sqlite.js'
import { IndexUnfit, Tables } from './tables.js'

const ANY_VERSION = 'index-'
const PREFIX: string = `${ANY_VERSION}${INDEX_VERSION}-`
/** Fresh starts on disk before the cache folder is given up on. */
const RESTARTS = 3

function isBusy(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error))
}

/** An error of the index or its folder, as opposed to one of the log, which is a `MootError` by now. */
function isIndexFault(error: unknown): boolean {
  if (error instanceof IndexUnfit) return true
  if (error instanceof MootError || isBusy(error)) return false
  // The binding throws a plain TypeError when the folder vanishes just before it opens the file.
  const folderGone = error instanceof TypeError && error.message.includes('directory does not exist')
  return folderGone || error instanceof SyntaxError || /^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))
}

/** Keeps an index open through deletion, corruption and locks. What is in it can always be read again. */
export class Connection {
  private readonly dir: string
  private readonly timeoutMs: number
  private readonly warn: Warn
  private readonly moreSchema: string | undefined
  private open: Tables | undefined
  /** The file last opened, or tried. */
  private file: string | undefined
  private onDisk: boolean = true

  constructor(dir: string, timeoutMs: number, warn: Warn, moreSchema?: string) {
    this.moreSchema = moreSchema
    this.dir = dir
    this.timeoutMs = timeoutMs
    this.warn = warn
  }

  /** `work` may be run again, and then perhaps on an empty index. */
  async use<Result>(work: (tables: Tables) => Result): Promise<Result> {
    const patience = {
      timeoutMs: this.timeoutMs,
      what: `the lock on the index (${this.dir})`,
      isBusy,
      signOfLife: () => this.signOfLife(),
    }
    return whileBusy(() => this.mending(work), patience)
  }

  /** Changes while any process writes to the index, or starts it afresh. */
  signOfLife(): string {
    const logs = this.names().filter((name) => name.endsWith('-wal'))
    return [this.file, ...logs.map((name) => statIfThere(join(this.dir, name))?.mtimeMs)].join()
  }

  /** Nothing is awaited here, so that one call never discards the index that another has just mended. */
  private mending<Result>(work: (tables: Tables) => Result): Result {
    for (let restarts = 0; ; restarts++) {
      try {
        return work(this.tables())
      } catch (error) {
        if (this.onDisk ? !isIndexFault(error) : !(error instanceof IndexUnfit)) throw error
        this.discard()
        if (!this.onDisk) continue
        if (restarts < RESTARTS && codeOf(error) !== 'SQLITE_FULL') continue
        this.onDisk = false
        const message = `The index cannot be kept in ${this.dir} (${messageOf(error)}), so it is built anew on each run. Set XDG_CACHE_HOME to a folder with room that you can write to.`
        this.warn({ code: 'NO_CACHE', message })
      }
    }
  }

  /** Deletes every index of this log, also those of other releases. */
  erase(): void {
    this.close()
    this.sweep(this.names(ANY_VERSION))
  }

  /** Deletes the index that is in use. Other processes notice, and move to its successor. */
  discard(): void {
    const { file } = this
    this.close()
    if (file && file !== IN_MEMORY) this.sweep(this.names(basename(file)))
  }

  close(): void {
    this.open?.close()
    this.open = undefined
  }

  private tables(): Tables {
    const file = this.onDisk ? this.currentFile() : IN_MEMORY
    if (this.file !== file) this.close()
    this.file = file
    // SQLite would take an emptied file for a new one, and wait for ever on a process that still has it open.
    if (!this.open && this.onDisk && statIfThere(`${file}-wal`) && statIfThere(file)?.size === 0)
      throw new IndexUnfit('it was emptied')
    this.open ??= new Tables(file, this.moreSchema)
    return this.open
  }

  private names(prefix: string = PREFIX): string[] {
    try {
      return readdirSync(this.dir)
        .filter((name) => name.startsWith(prefix))
        .sort()
    } catch {
      return []
    }
  }

  /**
   * Each index has a name of its own, so that it is never paired with the WAL files of a deleted one
   * that another process still has open. Of several that were made at once, the oldest wins.
   */
  private currentFile(): string {
    const oldest = (names: string[]): string | undefined => names.find((name) => name.endsWith('.db'))
    let names = this.names()
    let current = oldest(names)
    if (current === undefined) {
      const made = `${PREFIX}${Date.now()}-${randomId().slice(0, 8)}.db`
      mkdirSync(this.dir, { recursive: true, mode: 0o700 })
      writeFileSync(join(this.dir, made), '', { flag: 'wx' })
      names = this.names()
      current = oldest(names) ?? made
    }
    this.sweep(names.filter((name) => !name.startsWith(current)))
    return join(this.dir, current)
  }

  private sweep(names: readonly string[]): void {
    for (const name of names) {
      try {
        rmSync(join(this.dir, name), { force: true, recursive: true })
      } catch {
        // A folder that cannot be written to is given up on after a few tries.
      }
    }
  }
}
