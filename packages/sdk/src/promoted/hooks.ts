import { type Entry, type MemoryStore, messageOf, type StoreContext } from '@mootbook/core'
import { takingTurns } from '@mootbook/core/driver'
import { DEFAULT_STORE, FILE_STORES, type Kb } from '../config/kb.js'
import { dropLeftIndex, findLeftLog } from './left-behind.js'

/** A replacement has no link of its own to the line that it took over, and a conflict may be another entry's. */
function mayBePromoted({ evidence, supersedes, supersededBy, conflict }: Entry): boolean {
  return evidence.some(({ promoted }) => promoted === true) || Boolean(supersedes ?? supersededBy ?? conflict)
}

/**
 * The same store, carrying each change over to the project's files: promoted lines and records follow their
 * entries, and a purge reaches the copies of its text. Reads pass straight through.
 */
export function withWithdrawals(store: MemoryStore, kb: Kb, context: StoreContext): MemoryStore {
  const inTurn = takingTurns()
  // A clone that has pulled a migration still has its index of the old log, which no purge on a server reaches.
  if (!FILE_STORES.includes(kb.store) && findLeftLog(kb, context.root))
    dropLeftIndex({ ...kb, store: DEFAULT_STORE }, context.root)

  /** The change is stored by now, so a file that cannot be rewritten must not make it look failed. */
  async function follow(reworded?: string): Promise<void> {
    const { SYNC_ADVICE, updatePromotions } = await import('./follow.js')
    const update = (): Promise<void> => updatePromotions(store, context.root, reworded)
    // Another process may have rewritten the file between our read and our write.
    await inTurn(() => update().catch(update)).catch((error: unknown) => {
      const message = `The change is stored, but what was promoted from it is out of date. ${messageOf(error)} ${SYNC_ADVICE}`
      context.onWarning({ code: 'NOT_FOLLOWED', message })
    })
  }

  async function afterChange<Result extends { entry: Entry }>(change: Promise<Result>): Promise<Result> {
    const result = await change
    if (mayBePromoted(result.entry)) await follow()
    return result
  }

  async function afterAny<Result>(change: Promise<Result>): Promise<Result> {
    const result = await change
    await follow()
    return result
  }

  const { ledger, documents } = store
  return {
    ...store,
    contest: (request) => afterChange(store.contest(request)),
    supersede: (request) => afterChange(store.supersede(request)),
    resolve: (request) => afterChange(store.resolve(request)),
    load: (request) => afterAny(store.load(request)),
    async edit(request) {
      const result = await store.edit(request)
      const { entry, event } = result
      const isReworded = event !== null && request.text !== undefined && !result.proposed
      if (mayBePromoted(entry)) await follow(isReworded ? entry.key : undefined)
      return result
    },
    async remove(request) {
      if (request?.purge !== true) return afterAny(store.remove(request))
      const { purgeEverywhere } = await import('./purge.js')
      return purgeEverywhere({ store, kb, context, follow }, request)
    },
    ...(ledger && { ledger: { ...ledger, sync: (request) => afterAny(ledger.sync(request)) } }),
    ...(documents && {
      documents: { ...documents, change: (request) => afterAny(documents.change(request)) },
    }),
  }
}
