import {
  type Driver,
  defineStore,
  type Ledger,
  type MemoryStore,
  type StoreOptions,
  type Warning,
} from '@mootbook/core'
import { check } from './commitments.js'
import { ledgerOf } from './ledger.js'
import { type ClaimsOptions, openSignedLog } from './open.js'
import { seal } from './signer.js'

export type { ClaimsOptions } from './open.js'

function createClaimsDriver(options: ClaimsOptions): Driver {
  const warn = (warning: Warning): void => options.onWarning?.(warning)
  const { log, extension, keyring } = openSignedLog(options)
  return {
    ...log.driver,
    capabilities: { ...log.driver.capabilities, edit: false, remove: false, erase: false },
    seal: (event) => seal(log, extension, keyring, event),
    checkEvidence: (evidence) => check(log.root, evidence),
    async *dump() {
      yield* (await import('./imports/dump.js')).dump(log)
    },
    load: async (batches, loader) =>
      (await import('./imports/load.js')).load(
        { log, extension, keyring, warn, onProgress: options.onProgress },
        batches,
        loader,
      ),
    ledger: ledgerOf(log, extension, keyring),
  }
}

/** Opens the signed graph under `root`. Nothing is created there until the first write. */
export function createClaimsStore(options: ClaimsOptions & StoreOptions): MemoryStore & { ledger: Ledger } {
  return defineStore(createClaimsDriver(options), options) as MemoryStore & { ledger: Ledger }
}
export * from './module.js'
