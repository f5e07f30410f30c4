import { join, resolve } from 'node:path'
import {
  type Driver,
  defineStore,
  type Ledger,
  type MemoryStore,
  type StoreOptions,
  type Warning,
} from '@mootbook/core'
import type { JsonlOptions } from '@mootbook/store-jsonl'
import { openLog, realRoot } from '@mootbook/store-jsonl/internal'
import { userDir } from '@mootbook/store-jsonl/internal/system'
import { check } from './commitments.js'
import { SignedLog } from './extension.js'
import { Keyring } from './keyring.js'
import { ledgerOf } from './ledger.js'
import { seal } from './signer.js'

export interface ClaimsOptions extends Omit<JsonlOptions, 'layout' | 'logDir'> {
  /** Where the segments go, relative to `root`. `.moot/claims` by default. */
  logDir?: string
  /** Holds private keys and pinned policies; keep it outside the repository. `mootbook` in the user's config folder by default. */
  trustDir?: string
}

function createClaimsDriver(options: ClaimsOptions): Driver {
  const { logDir = '.moot/claims', trustDir = join(userDir('XDG_CONFIG_HOME'), 'mootbook') } = options
  const root = realRoot(options.root)
  const warn = (warning: Warning): void => options.onWarning?.(warning)
  const keyring = new Keyring(resolve(trustDir), `${root}\n${logDir}`, warn)
  const extension = new SignedLog(keyring, warn)
  const log = openLog({ ...options, root, logDir, layout: 'own' }, extension)
  return {
    ...log.driver,
    capabilities: { ...log.driver.capabilities, edit: false, remove: false, erase: false },
    seal: (event) => seal(log, extension, keyring, event),
    checkEvidence: (evidence) => check(root, evidence),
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
