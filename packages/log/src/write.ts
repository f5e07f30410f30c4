// Changes a log's files so that no failure, crash or other program loses an acknowledged line.
import {
  closeSync,
  fchmodSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { type Awaitable, MootError } from '@mootbook/core'
import {
  errorCode,
  makeSyncedFolder,
  NEWLINE,
  renameFile,
  splitLines,
  statIfExists,
  syncFolder,
  temporaryPath,
  toUtf8,
  tryFiles,
  withSyncedFile,
} from '@mootbook/node'
import { type FileName, withFile } from './layout.js'
import { asLines, parseLogLine, withSource } from './lines.js'

const LOCK_TIMEOUT_MS = 10_000
const MAX_PAUSE_MS = 60
/** Limits the whole wait, in timeouts, even if the lock's holder is making progress. */
const MAX_TIMEOUTS = 30

export interface LockWait {
  /** Names the lock in the error. */
  what: string
  timeoutMs?: number
  isBusy(error: unknown): boolean
  /** Returns a value that changes while the holder is at work. That restarts the wait: a long build is not a hang. */
  signOfLife(): unknown
}

/** Tries again while a lock is held, without blocking the event loop, and gives up with `BUSY`. */
export async function whileBusy<Result>(
  attempt: () => Awaitable<Result>,
  { what, timeoutMs = LOCK_TIMEOUT_MS, isBusy, signOfLife }: LockWait,
): Promise<Result> {
  let wait: { since: number; deadline: number; sign: unknown } | undefined
  for (let pause = 2; ; pause = Math.min(pause * 2, MAX_PAUSE_MS)) {
    try {
      return await attempt()
    } catch (error) {
      if (!isBusy(error)) throw error
      const now = Date.now()
      const sign = signOfLife()
      const since = wait?.since ?? now
      if (!wait || sign !== wait.sign)
        wait = { since, sign, deadline: Math.min(now + timeoutMs, since + MAX_TIMEOUTS * timeoutMs) }
      if (now >= wait.deadline) {
        const message = `Another process has held ${what} for ${Math.ceil((now - since) / 1000)} s. Nothing was changed; try again when it has finished.`
        throw new MootError('BUSY', message, { cause: error })
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pause * Math.random()))
  }
}

/**
 * Returns a line's new value, null to delete the line, or undefined to keep it byte for byte.
 * `value` is undefined for a bad line.
 */
export type LineEditor = (value: unknown, line: Buffer) => object | null | undefined

/** Edits each line that is not blank, and then adds lines at the end. */
export function editLines(bytes: Buffer, edit: LineEditor, added: readonly object[]): Buffer {
  const lines = [...splitLines(bytes)].flatMap((line) => {
    const parsed = parseLogLine(line)
    const value = parsed && edit('value' in parsed ? parsed.value : undefined, line)
    if (value === undefined) return line
    return value === null ? [] : Buffer.from(JSON.stringify(value) + (line.at(-2) === 0x0d ? '\r\n' : '\n'))
  })
  const isUnfinished = added.length > 0 && lines.length > 0 && lines.at(-1)?.at(-1) !== NEWLINE
  return Buffer.concat([...lines, Buffer.from((isUnfinished ? '\n' : '') + asLines(added))])
}

/** An edited copy of a file, which is to take its place. */
interface Rewrite extends FileName {
  temporary: string
  /** The file's bytes when the copy was made. */
  original: Buffer
}

/**
 * Git, an editor or a writer with another cache folder does not share our lock. So lines that were added since the
 * copy was made are kept, and any other change is a `CONFLICT`. After `onReplaced` there is no way back.
 */
function replaceWithCopy({ path, temporary, original }: Rewrite, onReplaced: () => void): void {
  const conflict = (): MootError =>
    new MootError('CONFLICT', 'The file changed while it was being rewritten.')
  let old: number | undefined
  try {
    old = openSync(path, 'r')
    const now = readFileSync(old)
    const early = now.subarray(original.length)
    const onlyGrew = now.subarray(0, original.length).equals(original)
    if (!onlyGrew || (early.length > 0 && toUtf8(now) !== now)) throw conflict()
    // Not opened to append, which would make an empty copy if ours has been removed.
    if (early.length > 0)
      withSyncedFile(temporary, 'r+', (descriptor) => {
        readFileSync(descriptor)
        writeFileSync(descriptor, early)
      })
    if (process.platform === 'win32') {
      // Windows does not replace a file that is open.
      closeSync(old)
      old = undefined
    }
    renameFile(temporary, path)
    onReplaced()
    // Whole lines that reached the old file meanwhile are copied. A writer of a partial one notices, and repeats it.
    const late = old === undefined ? Buffer.alloc(0) : readFileSync(old)
    const whole = late.subarray(0, late.lastIndexOf(NEWLINE) + 1)
    if (whole.length > 0) withSyncedFile(path, 'a', (descriptor) => writeFileSync(descriptor, whole))
    syncFolder(dirname(path))
  } catch (error) {
    throw errorCode(error) === 'ENOENT' ? conflict() : error
  } finally {
    if (old !== undefined) closeSync(old)
  }
}

/** The file changes of one call. Each is synced to disk, and a failure undoes those before it. */
export class Batch {
  private readonly rewrites: Rewrite[] = []
  private undoAppends: (() => void)[] = []

  static run(fill: (batch: Batch) => void): void {
    const batch = new Batch()
    try {
      fill(batch)
      batch.commit()
    } catch (error) {
      batch.rollBack()
      throw error
    }
  }

  /** Returns false if another program replaced or removed the file meanwhile, so that it may lack the lines. */
  append({ name, path }: FileName, values: readonly object[], mustExist: boolean = false): boolean {
    return withFile('write', name, () => {
      makeSyncedFolder(dirname(path))
      const existed = statIfExists(path) !== undefined
      if (mustExist && !existed) return false
      // Our lines are UTF-8, so a file in another encoding is converted as a whole.
      if (existed && tryFiles(() => withSource({ path }, ({ isConverted }) => isConverted))) {
        this.rewrite({ name, path }, () => undefined, values)
        return true
      }
      const isInPlace = withSyncedFile(path, 'a+', (descriptor) => {
        const { size, ino } = fstatSync(descriptor)
        const isSameFile = (): boolean => statIfExists(path)?.ino === ino
        this.undoAppends.unshift(() => isSameFile() && (existed ? truncateSync(path, size) : rmSync(path)))
        const last = Buffer.of(NEWLINE)
        if (size > 0) readSync(descriptor, last, 0, 1, size - 1)
        writeFileSync(descriptor, (last[0] === NEWLINE ? '' : '\n') + asLines(values))
        return isSameFile()
      })
      if (!existed) syncFolder(dirname(path))
      return isInPlace
    })
  }

  /** Prepares an edited copy in UTF-8, which takes the file's place once every append has succeeded. */
  rewrite({ name, path }: FileName, edit: LineEditor, added: readonly object[] = []): void {
    withFile('write', name, () => {
      const [original, temporary] = [readFileSync(path), temporaryPath(dirname(path))]
      this.rewrites.push({ name, path, original, temporary })
      withSyncedFile(temporary, 'wx', (descriptor) => {
        fchmodSync(descriptor, statSync(path).mode)
        writeFileSync(descriptor, editLines(toUtf8(original), edit, added))
      })
    })
  }

  private commit(): void {
    // Replacing a file cannot be undone, so after the first one the appended events must stay too.
    const keepAppends = (): void => {
      this.undoAppends = []
    }
    for (const rewrite of this.rewrites)
      withFile('write', rewrite.name, () => replaceWithCopy(rewrite, keepAppends))
  }

  private rollBack(): void {
    // The first failure is the one to report. A fragment that remains is skipped when it is read.
    for (const { temporary } of this.rewrites) tryFiles(() => rmSync(temporary, { force: true }))
    for (const undo of this.undoAppends) tryFiles(undo)
  }
}
