// Copies an entry of a read-only KB into the KB that keeps what is said about it (see read-only.ts).

import { MootError, quoted } from '../errors.js'
import { pickContent, toStoredContent } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import { FORMAT_VERSION } from '../model/events.js'
import type { MemoryStore, StoreOptions, Target } from '../store/api.js'
import { createMemoryStore } from '../store/in-memory.js'
import { FORWARDED } from './read-only.js'

/** Returns `store`, but a change to `entry` first stores a copy of it. A change that is refused stores nothing. */
export async function withCopy(
  store: MemoryStore,
  entry: Entry,
  options: StoreOptions,
): Promise<MemoryStore> {
  const { key, createdAt, author, commit, topics, kb = 'history' } = entry
  // Every clone makes the same event, so two copies merge into one. Its links lead to entries that are not copied.
  const event = {
    ...{ v: FORMAT_VERSION, type: 'write', id: key, at: createdAt, author, seen: [], source: { kb } },
    ...toStoredContent({ ...pickContent(entry), topics: topics.length > 0 ? topics : [kb], related: [] }),
    ...(commit && { commit, evidence: [{ ref: commit }] }),
  }
  const batches = [{ events: [event] }]
  const trial = createMemoryStore(options)
  await trial.load({ batches })

  const copyFirst =
    (method: (typeof FORWARDED)[number]) =>
    async ({ revision, ...request }: Target & { related?: unknown }) => {
      if (revision !== undefined && revision !== entry.revision) {
        const message = `Entry ${quoted(entry.id)} has changed since it was read. Read it again, then decide.`
        throw new MootError('CONFLICT', message)
      }
      const { related, ...own } = request
      await trial[method](own as never)
      for (const id of Array.isArray(related) ? related : []) await store.get({ id })
      await store.load({ batches, author: request.author, agent: request.agent })
      return store[method](request as never)
    }
  return { ...store, get: trial.get, ...Object.fromEntries(FORWARDED.map((each) => [each, copyFirst(each)])) }
}
