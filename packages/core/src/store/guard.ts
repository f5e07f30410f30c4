import type { Awaitable } from './driver.js'
import type { MemoryStore } from './memory-store.js'

/** What may be done to a KB, from the most permissive to the least. */
export const WRITE_MODES = ['allow', 'ask', 'deny'] as const
export type WriteMode = (typeof WRITE_MODES)[number]

export type ChangeMethod =
  | 'write'
  | 'contest'
  | 'support'
  | 'addEvidence'
  | 'edit'
  | 'supersede'
  | 'resolve'
  | 'remove'
  | 'sync'
  | 'amend'
  | 'pin'

/** The stricter of two modes: how a setting that is not trusted may narrow one that is. */
export function narrowest(granted: WriteMode, asked: WriteMode = 'allow'): WriteMode {
  return WRITE_MODES.indexOf(asked) > WRITE_MODES.indexOf(granted) ? asked : granted
}

/** The same store, with `permit` awaited before every change. It refuses a change by throwing. */
export function guardWrites(
  store: MemoryStore,
  permit: (method: ChangeMethod, request: unknown) => Awaitable<void>,
): MemoryStore {
  const guarded =
    <Request, Result>(method: ChangeMethod, run: (request: Request) => Promise<Result>) =>
    async (request: Request): Promise<Result> => {
      await permit(method, request)
      return run.call(store, request)
    }
  const { ledger } = store
  return {
    capabilities: store.capabilities,
    ...(ledger && {
      ledger: {
        verify: (request) => ledger.verify(request),
        identity: (request) => ledger.identity(request),
        policy: () => ledger.policy(),
        sync: guarded('sync', ledger.sync.bind(ledger)),
        amend: guarded('amend', ledger.amend.bind(ledger)),
        pin: guarded('pin', ledger.pin.bind(ledger)),
      },
    }),
    search: (request) => store.search(request),
    get: (request) => store.get(request),
    list: (request) => store.list(request),
    topics: () => store.topics(),
    history: (request) => store.history(request),
    reindex: () => store.reindex(),
    close: () => store.close(),
    write: guarded('write', store.write),
    contest: guarded('contest', store.contest),
    support: guarded('support', store.support),
    addEvidence: guarded('addEvidence', store.addEvidence),
    edit: guarded('edit', store.edit),
    supersede: guarded('supersede', store.supersede),
    resolve: guarded('resolve', store.resolve),
    remove: guarded('remove', store.remove),
  }
}
