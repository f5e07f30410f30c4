// The JSONL store: plain events on the log, with Gnosis's file beside them in that layout.
import { join } from 'node:path'
import {
  type Change,
  type Driver,
  defineStore,
  type MemoryStore,
  type StoreOptions,
  type Warning,
} from '@mootbook/core'
import { createdKey, type KbLog, shortestAlias } from '@mootbook/core/driver'
import { type Log, openLog } from '@mootbook/log'
import { findIndexDir } from '@mootbook/log/cache'
import { type LogOptions, realRoot } from '@mootbook/log/layout'
import { statIfExists } from '@mootbook/node'
import { GNOSIS_FILE, type LayoutName, OWN_LOG } from './format.js'
import { GnosisFile, withGnosisLock } from './gnosis.js'
import { describeUnreadGnosis, readGnosisMark } from './left-behind.js'

export interface JsonlOptions extends Omit<LogOptions, 'logDir'> {
  /** Where the segments of the own layout go, relative to `root`. `.moot/log` by default. */
  logDir?: string
  /** By default `gnosis` whenever `root` has Gnosis entries, and `own` otherwise. */
  layout?: LayoutName
}

function hasGnosisFile(root: string): boolean {
  return statIfExists(join(root, GNOSIS_FILE)) !== undefined
}

/** The own layout does not read a Gnosis file. It says so, unless a migration has copied all of it. */
function warnOfGnosisFile(root: string): Warning[] {
  if (!hasGnosisFile(root)) return []
  const wasMigrated = readGnosisMark(root) !== undefined
  const message = wasMigrated
    ? describeUnreadGnosis(root)
    : `${GNOSIS_FILE} is not read, because the layout is set to "own".`
  return message ? [{ code: 'GNOSIS_UNREAD', message }] : []
}

export function openJsonlLog(options: JsonlOptions): KbLog {
  const { logDir = OWN_LOG, cacheDir, lockTimeoutMs } = options
  const root = realRoot(options.root)
  // Gnosis entries belong to the repository's main memory, not to a second one beside it.
  const layout = options.layout ?? (logDir === OWN_LOG ? undefined : 'own')
  const gnosis =
    layout === 'own'
      ? undefined
      : new GnosisFile(root, findIndexDir({ root, logDir, cacheDir }), layout === 'gnosis')
  const log: Log = openLog({
    ...options,
    root,
    logDir,
    records: gnosis,
    findWarnings: () => (!gnosis && logDir === OWN_LOG ? warnOfGnosisFile(root) : []),
    onPurges: async (redactions) => void (await import('./purge.js')).eraseOutside(log, redactions),
  })

  /** Runs a change, under the lock of `gn` if it may touch that program's file. */
  function change<Result>(touchesGnosis: boolean, work: () => Promise<Result>): Promise<Result> {
    if (!touchesGnosis && !gnosis?.hasLostLines) return work()
    return withGnosisLock(root, { timeoutMs: lockTimeoutMs, signOfLife: log.signOfLife }, work)
  }

  async function append(given: Change): Promise<void> {
    const hasRecords = given.records.length > 0
    if (given.erase.length === 0) return change(hasRecords, () => log.append(given))
    const { planErasure } = await import('./purge.js')
    return change(hasRecords || hasGnosisFile(root), () => log.append(given, planErasure(log, given)))
  }

  const addUnindexed: Log['addUnindexed'] = (records, lines) =>
    change(records.length > 0, () => log.addUnindexed(records, lines))

  const driver: Driver = {
    ...log.driver,
    capabilities: { ...log.driver.capabilities, erase: true },
    append,
    // `gn` knows an entry by six letters, so in its file those are the whole key.
    seal: (event) =>
      createdKey(event) !== undefined && log.layout.activeRecords()
        ? { ...event, key: shortestAlias(event.id) }
        : event,
    compact: () => change(false, async () => log.driver.compact()),
    dump: log.dump,
    load: async (batches) => (await import('./load.js')).load({ ...log, append, addUnindexed }, batches),
  }
  return { driver, findItems: log.findItems }
}

/** Opens the memory under `root`. Nothing is created there until the first write. */
export function createJsonlStore(options: JsonlOptions & StoreOptions): MemoryStore {
  return defineStore(openJsonlLog(options).driver, options)
}
