import type { Memory, MemoryStore } from '@mootbook/core'
import { checkOptions, invalid } from '@mootbook/core/driver'
import { Drafts } from '../files/drafts.js'
import type { Leftover, SyncPromotionsResult } from '../transfer/promote/api.js'
import { followRecords } from '../transfer/promote/follow-adr.js'
import { followLines } from '../transfer/promote/to-agents.js'
import { MarkedEntries } from './markers.js'

export const SYNC_ADVICE = 'Run "moot promote --sync".'

/** Rewrites the drafts of whatever was promoted from this store and is out of date. */
async function follow(store: MemoryStore, drafts: Drafts, reworded?: string): Promise<Leftover[]> {
  const entries = new MarkedEntries(store)
  return [...(await followLines(drafts, entries, reworded)), ...(await followRecords(drafts, entries))]
}

/** Lists the lines of AGENTS.md and the decision records that have not followed their entries. */
export async function findOutdatedPromotions(store: MemoryStore, root: string): Promise<Leftover[]> {
  const outdated = await follow(store, new Drafts(root))
  return outdated.map((each) => ({ ...each, message: `${each.message} ${SYNC_ADVICE}` }))
}

/** `reworded` is the key of an entry that has just been edited. Its line is replaced even if a person has reworded that. */
export async function updatePromotions(store: MemoryStore, root: string, reworded?: string): Promise<void> {
  const drafts = new Drafts(root)
  await follow(store, drafts, reworded)
  drafts.check()
  drafts.save()
}

export async function syncPromotions(
  memory: Memory & { root: string },
  request: { dryRun?: boolean } = {},
): Promise<SyncPromotionsResult> {
  checkOptions(request, ['dryRun'])
  const { dryRun = false } = request
  if (typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  const drafts = new Drafts(memory.root)
  const synced: Leftover[] = []
  for (const kb of memory.scope()) synced.push(...(await follow(await memory.store({ kb }), drafts)))
  drafts.check()
  if (!dryRun) drafts.save()
  return { synced, dryRun }
}
