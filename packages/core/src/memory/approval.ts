// What the write gate needs before it asks the user: whether the change could be made at all, and a summary of it.

import { allows, refusalError, type Verb, wouldOverrule } from '../model/lifecycle.js'
import type { MemoryStore } from '../store/api.js'
import { checkDocumentRequest } from '../store/extensions.js'
import type { ChangeMethod, ChangeRequest } from '../store/hooks.js'
import * as requests from '../store/requests.js'
import { cut, safeLine } from '../text.js'
import { isObject } from '../util.js'

const FIELD_LENGTH = 400
const ENTRIES_SHOWN = 3
const HIDDEN_FIELDS: readonly string[] = ['revision', 'author', 'batches']
const VERBS: Partial<Record<ChangeMethod, string>> = {
  addEvidence: 'add evidence',
  load: 'load history made elsewhere, with its own authors and dates',
  changeDocument: 'change a document',
}

/**
 * Rejects as the store would, so that nobody is asked to approve a change that cannot be made. `agent` is set
 * when an untrusted agent makes the change.
 */
export async function precheck(
  store: MemoryStore,
  change: ChangeRequest,
  agent: string | undefined,
): Promise<void> {
  async function checkLegal(verb: Verb, id: unknown): Promise<void> {
    const { entry } = await store.get({ id: id as string })
    const isProposal = agent !== undefined && wouldOverrule(verb, entry)
    if (!allows(isProposal ? 'contest' : verb, entry)) throw refusalError(verb, entry)
  }

  const { method, request } = change
  switch (method) {
    case 'write':
      requests.checkWrite(request)
      if (agent !== undefined) requests.checkAgentMay(request, { agent })
      return
    case 'edit':
      requests.checkEdit(request, store.capabilities)
      return checkLegal(requests.editVerb(request), request.id)
    case 'support':
      requests.checkSupport(request)
      return checkLegal('support', request.id)
    case 'contest':
      requests.checkContest(request)
      return checkLegal('contest', request.id)
    case 'supersede':
      if (requests.isMerge(request)) requests.checkMerge(request)
      else requests.checkSupersede(request)
      return checkLegal('supersede', request.id)
    case 'addEvidence':
      return checkLegal(requests.checkAddEvidence(request).upkeep ? 'upkeep' : 'evidence', request.id)
    case 'resolve':
      requests.checkResolve(request)
      if (agent !== undefined) requests.checkAgentMay(request, { agent })
      return checkLegal(request.verdict === 'accept' ? 'accept' : 'resolve', request.id)
    case 'remove': {
      const { ids, purge } = requests.checkRemove(request, store.capabilities)
      if (agent !== undefined) requests.checkAgentMay(request, { agent })
      // A purge is legal in any status, and also reaches a removed entry, which `get` does not.
      if (!purge) for (const id of ids) await checkLegal('remove', id)
      return
    }
    case 'changeDocument':
      checkDocumentRequest(request)
  }
}

function formatValue(value: unknown): string {
  const parts = Array.isArray(value) ? value : [value]
  const text = parts
    .map((part) => (typeof part === 'object' ? JSON.stringify(part) : String(part)))
    .join(', ')
  const rest = text.length > FIELD_LENGTH ? ` (${text.length.toLocaleString('en')} characters in all)` : ''
  return safeLine(cut(text, FIELD_LENGTH)) + rest
}

/** An id means nothing to a person, so show its entry. If that cannot be read, the change itself will say why. */
async function describeEntry(store: MemoryStore, id: unknown): Promise<string[]> {
  const { entry } = (typeof id === 'string' && (await store.get({ id }).catch(() => undefined))) || {}
  if (!entry) return []
  return [
    `${safeLine(`${entry.id} (${entry.status}, by ${entry.author})`)} now says: ${formatValue(entry.text)}`,
  ]
}

/** Describes a change for the user to approve: the verb, a line for each field, and the entries that it changes. */
export async function summarise(store: MemoryStore, { method, request }: ChangeRequest): Promise<string> {
  const given: Record<string, unknown> = isObject(request) ? request : {}
  const lines = Object.entries(given)
    .filter(
      ([field, value]) =>
        value !== undefined && (value !== false || field === 'pinned') && !HIDDEN_FIELDS.includes(field),
    )
    .map(([field, value]) => `  ${safeLine(field)}: ${formatValue(value)}`)
  const ids: unknown[] = Array.isArray(given.ids) ? given.ids.slice(0, ENTRIES_SHOWN) : [given.id, given.by]
  const entries = await Promise.all(ids.map((id) => describeEntry(store, id)))
  const verb = given.purge === true ? 'remove, and erase the text for good' : (VERBS[method] ?? method)
  return [verb, ...lines, ...entries.flat()].join('\n')
}
