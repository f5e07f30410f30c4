import { type Driver, defineStore, type MemoryStore, type StoreOptions } from '@mootbook/core'
import type { Ledger } from '@mootbook/core/extensions'
import { checkEvidence } from './evidence.js'
import { CLAIMS_FOLDER } from './files.js'
import { type ClaimsOptions, SignedLog } from './signed-log.js'

function createDriver(options: ClaimsOptions): Driver {
  const signed = new SignedLog({ ...options, logDir: options.logDir ?? CLAIMS_FOLDER })
  const { log } = signed
  // Each `import()` keeps code out of a search.
  return {
    ...log.driver,
    capabilities: { ...log.driver.capabilities, edit: false, remove: false, erase: false },
    seal: (event) => signed.seal(event),
    checkEvidence: (evidence) => checkEvidence(log.root, evidence),
    async *dump() {
      yield* (await import('./transfer.js')).dump(log)
    },
    load: async (batches, loader) => (await import('./transfer.js')).load(signed, batches, loader, options),
    ledger: {
      verify: async ({ against } = {}) => (await import('./verify.js')).verify(log, against),
      sync: async ({ remote }) => (await import('./sync.js')).sync(signed, remote),
      identity: async (request) => (await import('./admin.js')).identify(signed, request?.author),
      policy: async () => log.read((await import('./admin.js')).readPolicyState),
      amend: async (request) => (await import('./admin.js')).amend(signed, request),
      pin: async ({ event }) => (await import('./admin.js')).pin(signed, event),
    },
  }
}

/** Opens the signed graph under `root`. Nothing is created there until the first write. */
export function createClaimsStore(options: ClaimsOptions & StoreOptions): MemoryStore & { ledger: Ledger } {
  return defineStore(createDriver(options), options) as MemoryStore & { ledger: Ledger }
}
