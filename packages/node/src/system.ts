// What depends on the operating system: the user's folders, the spelling of paths, and file locks.
// It also loads those of Node's modules that would slow every start.
import { closeSync, constants, mkdirSync, openSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir, userInfo } from 'node:os'
import { dirname, isAbsolute, join, relative, sep, win32 } from 'node:path'
import { errorCode } from './files.js'

/** Open flags that lock a file as `flock` does. Linux has none. */
const LOCK_ON_OPEN: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK,
  freebsd: 0x20 | constants.O_NONBLOCK,
  openbsd: 0x20 | constants.O_NONBLOCK,
  win32: 0x10000000,
}
/** How long one `flock` process waits for the lock. Polling with new processes would starve the lock's holder. */
const SLEEP_MS = 1000

let loadedCrypto: typeof import('node:crypto') | undefined

/** Loaded on first use, because a read of an unchanged log hashes and verifies nothing. */
export function crypto(): typeof import('node:crypto') {
  loadedCrypto ??= createRequire(import.meta.url)('node:crypto') as typeof import('node:crypto')
  return loadedCrypto
}

export function sha256(bytes: Buffer): Buffer {
  return crypto().createHash('sha256').update(bytes).digest()
}

/** Loaded on first use, because most commands start no process. */
export function childProcesses(): typeof import('node:child_process') {
  return createRequire(import.meta.url)('node:child_process')
}

/** An XDG base folder. Never a relative path, as an empty HOME gives: that would lie in the repository. */
export function userDir(variable: 'XDG_CACHE_HOME' | 'XDG_CONFIG_HOME'): string {
  const given = process.env[variable]
  if (given && isAbsolute(given)) return given
  const home = isAbsolute(homedir()) ? homedir() : userInfo().homedir
  return join(home, variable === 'XDG_CACHE_HOME' ? '.cache' : '.config')
}

/** Holds indexes, and whatever else can be made again. */
export function defaultCacheDir(): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook')
}

/** Reads a leading `~` as a shell would. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir())
}

/** Whether a path is the folder or lies under it, by its spelling: no link is followed. */
export function isWithin(folder: string, path: string): boolean {
  const inside = relative(folder, path)
  return !isAbsolute(inside) && inside.split(sep)[0] !== '..'
}

/** Whether a real path lies under `root` and outside `.git`, in any letter case. */
export function isInProject(root: string, path: string): boolean {
  const inside = relative(root, path)
  const parts = inside.toLowerCase().split(sep)
  return !isAbsolute(inside) && parts[0] !== '..' && !parts.includes('.git')
}

/**
 * Whether Windows would take a path to a share or device that the project is not on. Even looking at a
 * share offers it the user's credentials, so a path from a clone is judged by its spelling first.
 */
export function isOnOtherShare(root: string, path: string): boolean {
  if (process.platform !== 'win32') return false
  const findRoot = (each: string): string => win32.parse(win32.resolve(root, each)).root.toLowerCase()
  return findRoot(path).startsWith('\\\\') && findRoot(path) !== findRoot(root)
}

/** Another process holds the lock. */
export class LockHeld extends Error {}

/** The `flock` program could not be started. */
export class FlockMissing extends Error {}

/** Node has no flock, so the program of that name takes the lock on our descriptor. */
function flock(descriptor: number, waitMs?: number): Promise<void> {
  return new Promise((resolve, reject) => {
    childProcesses()
      .spawn('flock', [waitMs ? '-x' : '-xn', '3'], {
        env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
        timeout: waitMs,
        stdio: ['ignore', 'ignore', 'ignore', descriptor],
      })
      .on('error', (cause) => reject(new FlockMissing(cause.message, { cause })))
      .on('exit', (status) => (status === 0 ? resolve() : reject(new LockHeld())))
  })
}

/**
 * Takes an exclusive lock on a file, which is made if need be, or throws `LockHeld` within about a second.
 * The lock lasts until the returned descriptor is closed or the process dies.
 */
export async function lockFile(path: string): Promise<number> {
  const lockOnOpen = LOCK_ON_OPEN[process.platform]
  let descriptor: number | undefined
  try {
    mkdirSync(dirname(path), { recursive: true })
    const opened = openSync(path, constants.O_WRONLY | constants.O_CREAT | (lockOnOpen ?? 0), 0o644)
    descriptor = opened
    if (lockOnOpen === undefined) await flock(opened).catch(() => flock(opened, SLEEP_MS))
    return opened
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor)
    throw ['EAGAIN', 'EBUSY'].includes(errorCode(error)) ? new LockHeld() : error
  }
}
