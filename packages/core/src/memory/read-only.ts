// A read-only KB, such as git history. What is said about one of its entries is kept in another KB, the keeper,
// together with a copy of the entry under the same key. From then on that copy answers in the entry's place.

import { type Entry, STATUSES } from '../model/entry.js'
import { makeSnippet } from '../search/snippet.js'
import type { Hit, MemoryStore, Target } from '../store/api.js'
import { parseSearchFilter } from '../store/reads.js'

export interface Keeper {
  store(): Promise<MemoryStore>
  /** Returns the keeper as it would be with a copy of `entry`. The copy is stored only along with a change to it. */
  storeWith(entry: Entry): Promise<MemoryStore>
}

export const FORWARDED = ['contest', 'support', 'addEvidence', 'supersede', 'resolve'] as const

/** Returns `source` with the keeper's copies in place of its entries, and with changes sent to the keeper. */
export function withKeeper(source: MemoryStore, keeper: Keeper): MemoryStore {
  async function findCopies(keys: readonly string[]): Promise<Map<string, Entry>> {
    if (keys.length === 0) return new Map()
    const { entries } = await (await keeper.store()).list({ keys, status: STATUSES })
    return new Map(entries.map((entry) => [entry.key, entry]))
  }

  /** Returns the entry that `id` names, and the keeper if that has a copy of it. */
  async function locate(id: string): Promise<{ entry: Entry; kept?: MemoryStore }> {
    const { entry } = await source.get({ id })
    return (await findCopies([entry.key])).size > 0 ? { entry, kept: await keeper.store() } : { entry }
  }

  async function findReplacement(entry: Entry): Promise<Entry> {
    const seen = new Set<string>()
    for (let id = entry.supersededBy; id !== null && !seen.has(id); id = entry.supersededBy) {
      seen.add(id)
      // A replacement that was removed is not found, and then the search leaves the line out.
      const next = await (await keeper.store()).get({ id }).catch(() => undefined)
      entry = next?.entry ?? entry
    }
    return entry
  }

  const forward = (method: (typeof FORWARDED)[number]) => async (request: Target) => {
    const { entry, kept } = await locate(request.id)
    return (kept ?? (await keeper.storeWith(entry)))[method]({ ...request, id: entry.key } as never)
  }

  return {
    ...source,
    ...Object.fromEntries(FORWARDED.map((method) => [method, forward(method)])),

    async search(request) {
      const result = await source.search(request)
      const copies = await findCopies(result.hits.map(({ entry }) => entry.key))
      const hits: Hit[] = []
      for (const hit of result.hits) {
        const copy = copies.get(hit.entry.key)
        if (!copy) {
          hits.push(hit)
          continue
        }
        const shown = request.all || request.status ? copy : await findReplacement(copy)
        const entry = parseSearchFilter(request).answerFor(shown, new Map())
        if (entry === copy) hits.push({ ...hit, entry })
        else if (entry) hits.push({ ...hit, entry, snippet: makeSnippet(entry.text), via: copy.id })
      }
      return { ...result, hits }
    },
    async list(request = {}) {
      const page = await source.list(request)
      const copies = await findCopies(page.entries.map(({ key }) => key))
      const entries = page.entries.flatMap((entry) => {
        const copy = copies.get(entry.key)
        return copy ? (parseSearchFilter(request).answerFor(copy, new Map()) ?? []) : entry
      })
      return { ...page, entries }
    },
    async get(request) {
      const { entry, kept } = await locate(request.id)
      return kept ? kept.get({ id: entry.key }) : { entry }
    },
    async history(request) {
      const { entry, kept } = await locate(request.id)
      return (kept ?? source).history({ ...request, id: entry.key })
    },
  }
}
