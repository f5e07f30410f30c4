// What a project adds to a KB so that its files keep up with memory. Every open loads this, so the work is elsewhere.
import { type CompletedChange, type Entry, type KbHooks, type MemoryStore, messageOf } from '@mootbook/core'
import { createQueue } from '@mootbook/core/driver'
import type { Kb } from '../config/kbs.js'
import type { ProjectContext } from '../config/stores.js'
import type { Change } from './follow.js'

/** Promoted lines and records follow their entries, and a purge reaches the copies of its text. */
export function promotionHooks(store: MemoryStore, kb: Kb, context: ProjectContext): KbHooks {
  const enqueue = createQueue()
  const follow = (change: Change): Promise<void> => enqueue(() => followOrWarn(store, context, change))

  return {
    async afterChange(completed) {
      const change = describeChange(completed)
      if (change && (change.entries?.some(mayBePromoted) ?? true)) await follow(change)
    },
    async purge(request, erase) {
      const { purgeEverywhere } = await import('./purge.js')
      // A store can record the purge and then fail to erase a copy, so the files follow even then.
      return purgeEverywhere(store, kb, context, request, () => erase().finally(() => follow({})))
    },
  }
}

/** Rewrites what was promoted. The change is stored by now, so a file that cannot be rewritten only gets a warning. */
export async function followOrWarn(
  store: MemoryStore,
  { root, onWarning }: Pick<ProjectContext, 'root' | 'onWarning'>,
  change: Change,
): Promise<void> {
  const { SYNC_ADVICE, updatePromotions } = await import('./follow.js')
  const update = (): Promise<{ message: string }[]> => updatePromotions(store, root, change)
  // It is tried twice, since another process may rewrite a file between the read and the write.
  const problems = await update()
    .catch(update)
    .catch((error: unknown) => [{ message: messageOf(error) }])
  for (const problem of problems) {
    const message = `The change is stored, but what was promoted from it is out of date. ${problem.message} ${SYNC_ADVICE}`
    onWarning({ code: 'NOT_FOLLOWED', message })
  }
}

/** Returns undefined for a change that no promoted file shows. */
function describeChange({ method, request, result }: CompletedChange): Change | undefined {
  switch (method) {
    case 'contest':
    case 'supersede':
      return { entries: [result.entry] }
    case 'resolve':
      // A pick also settles the entries on the other sides of the conflict.
      return request.pick === undefined ? { entries: [result.entry] } : {}
    case 'edit': {
      const isReworded = result.event !== null && request.text !== undefined && !result.proposed
      return { entries: [result.entry], reworded: isReworded ? result.entry.key : undefined }
    }
    case 'remove':
      return request.purge ? undefined : { entries: [...result.entries, ...(result.proposed ?? [])] }
    case 'load':
      return result.added > 0 ? {} : undefined
    case 'sync':
    case 'changeDocument':
      return {}
    default:
      return undefined
  }
}

/** A replacement has no link of its own to the line that it took over, and a conflict may be another entry's. */
function mayBePromoted({ evidence, supersedes, supersededBy, conflict }: Entry): boolean {
  return evidence.some(({ promoted }) => promoted === true) || Boolean(supersedes ?? supersededBy ?? conflict)
}
