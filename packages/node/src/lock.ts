import { closeSync, constants, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { errorCode } from './files.js'
import { childProcesses } from './git.js'

/** Open flags that lock a file as `flock` does. Linux has none. */
const LOCK_ON_OPEN: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK,
  freebsd: 0x20 | constants.O_NONBLOCK,
  openbsd: 0x20 | constants.O_NONBLOCK,
  win32: 0x10000000,
}
/** A waiter sleeps in the kernel for this long at a time. Many that kept starting programs would starve the holder. */
const SLEEP_MS = 1000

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
