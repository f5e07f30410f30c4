// `moot restore`: first puts back what says where memory is, and then the events that the branch has lost.
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { keysOf, type MemoryEvent, MootError, type Stored, type Voice } from '@mootbook/core'
import {
  checkSecrets,
  isOverruled,
  isUntrustedAgent,
  personOnlyError,
  shortestAlias,
  withoutRedacted,
} from '@mootbook/core/driver'
import { CONFIG_FILE, replaceFile } from '@mootbook/node'
import { emitWarning, openProject, type Project, type ProjectOptions } from '../project/open.js'
import { followOrWarn } from '../promoted/hooks.js'
import type { Comparison } from './comparison.js'
import { resolveRange } from './git.js'
import type { MemoryChange, RestoreOptions, RestoreResult } from './index.js'
import { Review, sortChanges } from './review.js'

function hasLosses({ deleted, lostRecords }: Comparison): boolean {
  return deleted.some(({ event }) => event.type !== 'record') || lostRecords.length > 0
}

/** An empty load changes nothing, but is refused wherever a write would be. */
async function askWriteGate(memory: Project): Promise<void> {
  await memory.load({ batches: [] })
}

/** What to load: the lost events and records without purged text, and each purge of theirs that is lost too. */
function collectLost(
  { deleted, lostRecords, before, after }: Comparison,
  purges: readonly MemoryEvent[],
): Stored {
  const purged = new Set(purges.flatMap(keysOf))
  const lost = new Set(lostRecords)
  const events = deleted
    .map(({ event }) => withoutRedacted(event, purged))
    .filter((event) => event.type !== 'record' || 'kept' in event || lost.has(event.entry ?? ''))
  const keys = new Set([...events.flatMap(keysOf), ...lost])
  const known = new Set([...events, ...after.purges].map(({ id }) => id))
  const lostPurges = purges.filter(
    (purge) => !known.has(purge.id) && keysOf(purge).some((key) => keys.has(key)),
  )
  return {
    events: [...events, ...lostPurges],
    records: before.foldable.records?.filter(({ key }) => lost.has(key) && !purged.has(key)),
  }
}

/** Refuses a restore by which an agent would overrule a person, as a load does. */
async function checkAgentMay({ kb, before, after }: Comparison, agent: Pick<Voice, 'agent'>): Promise<void> {
  const now = after.entries()
  const restored = await kb.snapshot(after.files, [...after.items, ...before.items])
  for (const [key, next] of restored.entries()) {
    const entry = now.get(key)
    if (entry && isOverruled(entry, next))
      throw personOnlyError(
        `restore history that changes or settles the entry "${shortestAlias(key)}"`,
        agent,
      )
  }
}

async function restoreKb(review: Review, comparison: Comparison, options: ProjectOptions): Promise<void> {
  const { kb, deleted, isSameStore } = comparison
  const memory = await openProject(review.range.root, { ...options, kb: kb.name })
  try {
    if (isSameStore && kb.log?.restore) {
      // The store takes these events back without a load, so what goes with a load is done here.
      const events = deleted.map(({ stored }) => stored)
      if (!options.allowSecrets || memory.agent !== undefined) await checkSecrets('load', { events })
      if (isUntrustedAgent(memory, review.user.trustedAgents)) await checkAgentMay(comparison, memory)
      await askWriteGate(memory)
      await kb.log.restore(events)
      const { onWarning = emitWarning } = options
      await followOrWarn(await memory.store(), { root: memory.root, onWarning }, {})
    } else {
      const purges = comparison.purges(await review.commits(comparison))
      await memory.load({ batches: [collectLost(comparison, purges)] })
    }
  } finally {
    await memory.close()
  }
}

/** Puts back the config and folders that the branch deleted along with memory. Returns whether the config came back. */
async function restoreLayout(review: Review, options: ProjectOptions): Promise<boolean> {
  review.requireKbInGit()
  const { root } = review.range
  const damaged = review.comparisons.filter(hasLosses)
  if (damaged.length === 0) return false
  // The old config would hide whatever has been written to another store since.
  const wouldHide = review.comparisons.some(
    ({ isSameStore, after }) => !isSameStore && after.items.length > 0,
  )
  const config = review.lostConfig && !wouldHide ? review.tree.config : undefined
  const marker = damaged.find(
    ({ before, after }) => before.files?.marker && after.files && !after.files.marker,
  )?.before.files?.marker
  if (config || marker) {
    const memory = await openProject(root, { ...options, kb: undefined })
    await askWriteGate(memory).finally(() => memory.close())
  }
  if (config) replaceFile(join(root, CONFIG_FILE), config)
  // Without a memory folder, a project below the top of the repository would not be found.
  mkdirSync(join(root, marker ?? dirname(CONFIG_FILE)), { recursive: true })
  return config !== undefined
}

async function restoreEvents(review: Review, options: ProjectOptions): Promise<MemoryChange[]> {
  const hidden = review.comparisons.find((each) => hasLosses(each) && !each.after.files)
  if (hidden)
    throw new MootError(
      'REFUSED',
      `Nothing was restored: the config no longer keeps the KB "${hidden.kb.name}" in this repository. First run: ${review.configCommand}`,
    )
  const changes: MemoryChange[] = []
  for (const comparison of review.comparisons) {
    const found = await review.changes([comparison])
    if (hasLosses(comparison)) await restoreKb(review, comparison, options)
    const now = await comparison.kb.readEntries(found.flatMap(({ entry, was }) => (was && entry?.key) ?? []))
    for (const change of found) changes.push({ ...change, entry: now.get(change.entry?.key) ?? change.entry })
  }
  return sortChanges(changes)
}

export async function restore(dir: string, { from, ...options }: RestoreOptions): Promise<RestoreResult> {
  // A missing `from` must be refused, and not taken for the default ref.
  const range = await resolveRange(dir, from ?? null, true)
  const config = await Review.use(range, options, (review) => restoreLayout(review, options))
  const changes = await Review.use(range, options, (review) => restoreEvents(review, options))
  return {
    changes: changes.flatMap(({ change, was, remedy: _, commit: __, ...rest }) =>
      change === 'deleted' && was ? [{ change: was.change, ...rest, by: was.by }] : [],
    ),
    altered: changes.filter(({ change }) => change === 'altered'),
    config,
  }
}
