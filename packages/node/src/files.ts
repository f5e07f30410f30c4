import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'

/** The error codes that Windows gives while another program, such as a virus scanner or an editor, has either file open. */
const IN_USE: readonly string[] = ['EPERM', 'EACCES', 'EBUSY']
const PAUSES_MS: readonly number[] = [5, 10, 25, 50, 100, 200, 400, 400, 800]
/** The error codes of Windows and of those network file systems that cannot sync a folder. */
const CANNOT_SYNC: readonly string[] = ['EPERM', 'EACCES', 'EBADF', 'EISDIR', 'EINVAL', 'ENOTSUP']
const TEMPORARY: RegExp = /^\.moot-[a-z\d]+\.tmp$/

/** Returns an error's code, such as `ENOENT`, or an empty string. */
export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : ''
}

export function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error
}

/** Runs file work that the caller can do without. Returns undefined if the system refuses it. */
export function tryFiles<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (isSystemError(error)) return undefined
    throw error
  }
}

/** Returns undefined if nothing is at the path. It does not follow a link. */
export function statIfExists(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return undefined
    throw error
  }
}

/** Returns an empty list if the folder cannot be read. */
export function listNames(dir: string, recursive: boolean = false): string[] {
  return (existsSync(dir) && tryFiles(() => readdirSync(dir, { recursive, encoding: 'utf8' }))) || []
}

/** A stamp differs after any change to its file. A checkout can keep size and mtime, but not ctime. */
export function toStamp({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`
}

/** One stamp for several files, which need not exist. */
export function stampFiles(dir: string, names: readonly string[]): string {
  const stats = names.map((name) => statIfExists(join(dir, name)))
  return [dir, ...stats.map((each) => each && toStamp(each))].join()
}

/** Letters and digits for a file name that no other process will choose. It is not cryptographically random. */
export function randomName(): string {
  return Math.random().toString(36).slice(2)
}

export function temporaryPath(dir: string): string {
  return join(dir, `.moot-${randomName()}.tmp`)
}

/** Deletes the temporary files that killed processes left. If a live process loses one, it retries its change. */
export function removeTemporaryFiles(dir: string): void {
  for (const name of readdirSync(dir)) if (TEMPORARY.test(name)) rmSync(join(dir, name), { force: true })
}

/** Puts a file in another's place. On Windows it waits up to two seconds for others to let go. */
export function renameFile(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      renameSync(from, to)
      return
    } catch (error) {
      if (!IN_USE.includes(errorCode(error))) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  renameSync(from, to)
}

function writeAndRename(path: string, write: (temporary: string) => void): void {
  const temporary = temporaryPath(dirname(path))
  try {
    write(temporary)
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}

/**
 * Writes a file whole or not at all, keeping its permissions. `newMode` is for a new one.
 * A link is replaced, and never written through.
 */
export function replaceFile(path: string, content: string | Buffer, newMode?: number): void {
  mkdirSync(dirname(path), { recursive: true })
  const before = statIfExists(path)
  const kept = before?.isFile() ? before.mode : undefined
  writeAndRename(path, (temporary) => {
    writeFileSync(temporary, content, { flag: 'wx', mode: kept ?? newMode })
    // The umask has narrowed the mode above.
    if (kept !== undefined) chmodSync(temporary, kept)
  })
}

/** Opens a file for `work`, and returns once what that wrote is on the disk. */
export function withSyncedFile<Result>(
  path: string,
  flags: string,
  work: (descriptor: number) => Result,
): Result {
  const descriptor = openSync(path, flags)
  try {
    const result = work(descriptor)
    fsyncSync(descriptor)
    return result
  } finally {
    closeSync(descriptor)
  }
}

/** Flushes a folder to disk. A new file survives a power cut only after that. */
export function syncFolder(path: string): void {
  try {
    withSyncedFile(path, 'r', () => {})
  } catch (error) {
    if (!CANNOT_SYNC.includes(errorCode(error))) throw error
  }
}

export function makeSyncedFolder(path: string): void {
  if (statIfExists(path)?.isDirectory()) return
  makeSyncedFolder(dirname(path))
  mkdirSync(path, { recursive: true })
  syncFolder(dirname(path))
}

/** Writes a file whole or not at all, and returns once it would survive a power cut. */
export function writeDurably(path: string, content: string | Buffer): void {
  makeSyncedFolder(dirname(path))
  writeAndRename(path, (temporary) =>
    withSyncedFile(temporary, 'wx', (descriptor) => writeFileSync(descriptor, content)),
  )
  syncFolder(dirname(path))
}

/**
 * Keeps the last answer to a slow question, such as one for git, in a small file that needs no lock.
 * The caller gives a stamp that changes whenever the answer may.
 */
export class Memo<Answer> {
  private readonly path: string
  private known: { stamp: string; answer: Answer } | undefined

  constructor(dir: string, name: string) {
    this.path = join(dir, `${name}.json`)
  }

  has(stamp: string): boolean {
    try {
      if (this.known?.stamp !== stamp) this.known = JSON.parse(readFileSync(this.path, 'utf8'))
    } catch {
      // There is no answer yet, or another process is writing it.
    }
    return this.known?.stamp === stamp
  }

  /** Returns the kept answer if it is for this stamp. Otherwise calls `ask`, which is given the last answer. */
  get(stamp: string, ask: (last: Answer | undefined) => Answer): Answer {
    return this.has(stamp) && this.known ? this.known.answer : this.set(stamp, ask(this.known?.answer))
  }

  set(stamp: string, answer: Answer): Answer {
    this.known = { stamp, answer }
    tryFiles(() => {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
      writeFileSync(this.path, JSON.stringify(this.known))
    })
    return answer
  }
}
