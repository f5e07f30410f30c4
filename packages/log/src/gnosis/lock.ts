import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { closeSync, constants, existsSync, mkdirSync, openSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { MootError } from '@mootbook/core'
import { userDir } from '@mootbook/node'
import { codeOf } from '../fs-errors.js'
import { GNOSIS_FILE, statIfThere } from '../layout.js'
import { type Patience, whileBusy } from '../wait.js'

const CREATE: number = constants.O_WRONLY | constants.O_CREAT
/** Open flags that lock the file in a way that `gn` respects. Linux has none. */
const LOCK_ON_OPEN: Partial<Record<NodeJS.Platform, number>> = {
  darwin: 0x20 | constants.O_NONBLOCK,
  freebsd: 0x20 | constants.O_NONBLOCK,
  openbsd: 0x20 | constants.O_NONBLOCK,
  win32: 0x10000000,
}
/** Where the lock file cannot be made, `gn` cannot make it either, and so cannot be writing. */
const NO_CACHE: readonly string[] = ['EACCES', 'EPERM', 'EROFS', 'ENOENT', 'ENOTDIR', 'EEXIST', 'ENOSPC']

/** A waiter sleeps in the kernel for this long at a time. Twenty that kept starting programs would starve the holder. */
const SLEEP_MS = 1000

class Held extends Error {}

/** `gn` names its lock after the root as the shell spells it, which differs behind a link. */
function spellingsOf(root: string): string[] {
  for (let dir = process.env.PWD ?? root; dir !== dirname(dir); dir = dirname(dir)) {
    if (dir !== root && existsSync(dir) && realpathSync.native(dir) === root) return [root, dir]
  }
  return [root]
}

export function gnosisLockFile(root: string): string {
  const cache = userDir('XDG_CACHE_HOME')
  return join(cache, 'gnosis', createHash('sha256').update(root).digest('hex').slice(0, 16), 'lock')
}

/** The folders in which `gn` keeps its lock and its index. */
export function listGnosisCaches(root: string): string[] {
  return spellingsOf(root).map((each) => dirname(gnosisLockFile(each)))
}

/** Node has no flock. The `flock` program takes it on our descriptor, and it lasts until we close that. */
function flock(descriptor: number, waitMs?: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` }
    spawn('flock', [waitMs ? '-x' : '-xn', '3'], {
      env,
      timeout: waitMs,
      stdio: ['ignore', 'ignore', 'ignore', descriptor],
    })
      .on('error', (cause) => {
        const advice = 'Changing a Gnosis file safely needs the flock program. Install util-linux.'
        reject(new MootError('UNSUPPORTED', advice, { cause }))
      })
      .on('exit', (status) => (status === 0 ? resolve() : reject(new Held())))
  })
}

async function acquire(file: string): Promise<number | undefined> {
  const lockOnOpen = LOCK_ON_OPEN[process.platform]
  let descriptor: number
  try {
    mkdirSync(dirname(file), { recursive: true })
    descriptor = openSync(file, CREATE | (lockOnOpen ?? 0), 0o644)
  } catch (error) {
    if (NO_CACHE.includes(codeOf(error))) return undefined
    throw ['EAGAIN', 'EBUSY'].includes(codeOf(error)) ? new Held() : error
  }
  try {
    if (lockOnOpen === undefined) await flock(descriptor).catch(() => flock(descriptor, SLEEP_MS))
    return descriptor
  } catch (error) {
    closeSync(descriptor)
    throw error
  }
}

/** Runs `work` under the lock that `gn` takes to change its file. The system frees it if we die. */
export async function withGnosisLock(
  root: string,
  { timeoutMs, signOfLife }: Pick<Patience, 'timeoutMs' | 'signOfLife'>,
  work: () => Promise<void>,
): Promise<void> {
  const held: (number | undefined)[] = []
  try {
    for (const file of spellingsOf(root).map(gnosisLockFile)) {
      const patience = {
        timeoutMs,
        what: `the lock of gn (${file})`,
        isBusy: (error: unknown) => error instanceof Held,
        // A queue of writers that moves is not a hang, nor is a holder that is indexing.
        signOfLife: () => `${statIfThere(join(root, GNOSIS_FILE))?.ctimeMs} ${signOfLife?.()}`,
      }
      held.push(await whileBusy(() => acquire(file), patience))
    }
    await work()
  } finally {
    for (const descriptor of held) if (descriptor !== undefined) closeSync(descriptor)
  }
}
