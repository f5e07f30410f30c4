import { allows, refusal, type Verb } from '../model/lifecycle.js'
import { checkDocumentRequest } from '../store/define-documents.js'
import type { MemoryStore } from '../store/memory-store.js'
import * as requests from '../store/requests.js'
import type { ChangeMethod } from '../store/wrap.js'

type Precheck = (store: MemoryStore, request: never) => unknown

async function checkLegal(store: MemoryStore, verb: Verb, id: unknown): Promise<void> {
  const { entry } = await store.get({ id: id as string })
  if (!allows(verb, entry)) throw refusal(verb, entry)
}

function aboutOneEntry<Request extends { id: string }>(
  verb: Verb,
  check: (request: Request, capabilities: MemoryStore['capabilities']) => unknown,
): Precheck {
  return (store, request: Request) => {
    check(request, store.capabilities)
    return checkLegal(store, verb, request.id)
  }
}

const PRECHECKS: Partial<Record<ChangeMethod, Precheck>> = {
  write: (_, request) => requests.checkWrite(request),
  edit: aboutOneEntry('edit', requests.checkEdit),
  support: aboutOneEntry('support', requests.checkSupport),
  contest: aboutOneEntry('contest', requests.checkContest),
  supersede: aboutOneEntry('supersede', requests.checkSupersede),
  resolve: aboutOneEntry('resolve', requests.checkResolve),
  addEvidence: (store, request: Parameters<MemoryStore['addEvidence']>[0]) =>
    checkLegal(store, requests.checkAddEvidence(request).upkeep ? 'upkeep' : 'evidence', request.id),
  async remove(store, request) {
    const { ids, purge } = requests.checkRemove(request, store.capabilities)
    // A purge is legal in any status, and also reaches a removed entry, which `get` does not.
    if (!purge) for (const id of ids) await checkLegal(store, 'remove', id)
  },
  changeDocument: (_, request) => checkDocumentRequest(request),
}

/** Rejects as the store would, so that nobody is asked to approve a change that cannot be made. */
export async function precheck(store: MemoryStore, method: ChangeMethod, request: unknown): Promise<void> {
  await PRECHECKS[method]?.(store, request as never)
}
