import { wouldOverrule } from '../model/authority.js'
import { allows, refusal, type Verb } from '../model/lifecycle.js'
import { checkDocumentRequest } from '../store/define-documents.js'
import type { ChangeMethod } from '../store/hooks.js'
import type { MemoryStore, ResolveRequest } from '../store/memory-store.js'
import * as requests from '../store/requests.js'

/** `agent` is set when the change is that of an agent which may only propose. */
type Precheck = (store: MemoryStore, request: never, agent: string | undefined) => unknown

async function checkLegal(store: MemoryStore, verb: Verb, id: unknown, agent?: string): Promise<void> {
  const { entry } = await store.get({ id: id as string })
  if (!allows(agent !== undefined && wouldOverrule(verb, entry) ? 'contest' : verb, entry))
    throw refusal(verb, entry)
}

function aboutOneEntry<Request extends { id: string }>(
  verb: Verb,
  check: (request: Request, capabilities: MemoryStore['capabilities']) => unknown,
): Precheck {
  return (store, request: Request, agent) => {
    check(request, store.capabilities)
    return checkLegal(store, verb, request.id, agent)
  }
}

const PRECHECKS: Partial<Record<ChangeMethod, Precheck>> = {
  write: (_, request) => requests.checkWrite(request),
  edit: aboutOneEntry('edit', requests.checkEdit),
  support: aboutOneEntry('support', requests.checkSupport),
  contest: aboutOneEntry('contest', requests.checkContest),
  supersede: aboutOneEntry('supersede', requests.checkSupersede),
  resolve(store, request: ResolveRequest, agent) {
    requests.checkResolve(request)
    if (agent !== undefined) requests.checkAgentMay(request, { agent })
    return checkLegal(store, request.verdict === 'accept' ? 'accept' : 'resolve', request.id)
  },
  addEvidence: (store, request: Parameters<MemoryStore['addEvidence']>[0]) =>
    checkLegal(store, requests.checkAddEvidence(request).upkeep ? 'upkeep' : 'evidence', request.id),
  async remove(store, request, agent) {
    const { ids, purge } = requests.checkRemove(request, store.capabilities)
    if (agent !== undefined) requests.checkAgentMay(request, { agent })
    // A purge is legal in any status, and also reaches a removed entry, which `get` does not.
    if (!purge) for (const id of ids) await checkLegal(store, 'remove', id, agent)
  },
  changeDocument: (_, request) => checkDocumentRequest(request),
}

/** Rejects as the store would, so that nobody is asked to approve a change that cannot be made. */
export async function precheck(
  store: MemoryStore,
  method: ChangeMethod,
  request: unknown,
  agent: string | undefined,
): Promise<void> {
  await PRECHECKS[method]?.(store, request as never, agent)
}
