import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { keysOf, type MemoryEvent, MootError, type Stored, type Voice } from '@mootbook/core'
import {
  isOverruled,
  onlyPeople,
  onlyProposes,
  refuseSecrets,
  shortestAlias,
  withoutRedacted,
} from '@mootbook/core/driver'
import { CONFIG_FILE, GNOSIS_LOG } from '@mootbook/log/files'
import { replaceFile } from '@mootbook/node'
import { appendEvents, inFiles, type SignedEvent } from '@mootbook/store-claims/internal'
import { openProject, type Project, type ProjectOptions } from '../open-project.js'
import type { MemoryChange, RestoreOptions, RestoreResult } from './api.js'
import { type Comparison, Snapshot } from './comparison.js'
import { type Range, resolveRange } from './range.js'
import { Review, sortChanges } from './review.js'

function hasLost({ deleted, lostRecords }: Comparison): boolean {
  return deleted.some(({ event }) => event.type !== 'record') || lostRecords.length > 0
}

async function withProject(
  root: string,
  options: ProjectOptions,
  work: (memory: Project) => Promise<unknown>,
): Promise<void> {
  const memory = await openProject(root, options)
  try {
    await work(memory)
  } finally {
    await memory.close()
  }
}

/** What to load: without purged text, and with each purge that the working tree has lost. */
function collect(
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
  return {
    events: [
      ...events,
      ...purges.filter((purge) => !known.has(purge.id) && keysOf(purge).some((key) => keys.has(key))),
    ],
    records: before.foldable.records?.filter(({ key }) => lost.has(key) && !purged.has(key)),
  }
}

/** The rule that a load applies to an agent, for signed events, which are appended without one. */
async function checkAgentMay({ kb, before, after }: Comparison, agent: Pick<Voice, 'agent'>): Promise<void> {
  const now = after.entries([])
  const restored = await Snapshot.take(kb, [...after.items, ...before.items], after.location)
  for (const [key, next] of restored.entries([])) {
    const entry = now.get(key)
    if (entry && isOverruled(entry, next))
      throw onlyPeople(`restore history that changes or settles the entry "${shortestAlias(key)}"`, agent)
  }
}

async function bringBack(review: Review, comparison: Comparison, options: ProjectOptions): Promise<void> {
  const { kb, before, after, deleted } = comparison
  const { log } = kb
  await withProject(review.range.root, { ...options, kb: kb.name }, async (memory) => {
    if (!log || !before.location?.isSigned || !after.location?.isSigned)
      return memory.load({
        batches: [collect(comparison, comparison.purges(await review.patches(comparison)))],
      })
    // A load would sign these again as imports if the graph still had a hole, so it only asks the write gate.
    const events = deleted.map(({ stored }) => stored as SignedEvent)
    if (!options.allowSecrets || memory.agent !== undefined) refuseSecrets('load', { events })
    if (onlyProposes(memory, review.user.trustedAgents)) await checkAgentMay(comparison, memory)
    await memory.load({ batches: [] })
    for (const file of inFiles(events)) await appendEvents(log, file)
    return undefined
  })
}

/** Puts back the config and folders that say where memory is, if the branch deleted them with it. */
async function restoreLayout(review: Review, options: ProjectOptions): Promise<boolean> {
  const {
    range: { root },
    tree,
    kbs,
    lostConfig,
  } = review
  const comparisons = kbs.map(({ comparison }) => comparison)
  const damaged = comparisons.filter(hasLost)
  // The old config would hide whatever has been written to another store since.
  const wouldHide = comparisons.some(
    ({ before, after }) => before.location?.isSigned !== after.location?.isSigned && after.items.length > 0,
  )
  const config = lostConfig && damaged.length > 0 && !wouldHide ? tree.config : undefined
  const lostGnosis = damaged.some(
    ({ before, after }) => before.location?.isGnosis && after.location?.isGnosis === false,
  )
  if (config || lostGnosis)
    await withProject(root, { ...options, kb: undefined }, (memory) => memory.load({ batches: [] }))
  if (config) replaceFile(join(root, CONFIG_FILE), config)
  if (lostGnosis) mkdirSync(join(root, GNOSIS_LOG), { recursive: true })
  else if (damaged.length > 0) mkdirSync(join(root, '.moot'), { recursive: true })
  return config !== undefined
}

async function restoreEvents(review: Review, options: ProjectOptions): Promise<MemoryChange[]> {
  const comparisons = review.kbs.map(({ comparison }) => comparison)
  const hidden = comparisons.find((each) => hasLost(each) && !each.after.location)
  if (hidden)
    throw new MootError(
      'REFUSED',
      `Nothing was restored: the config no longer keeps the KB "${hidden.kb.name}" in this repository. First run: ${review.configCommand}`,
    )
  const changes: MemoryChange[][] = []
  for (const comparison of comparisons) {
    const found = await review.changes(comparison)
    if (hasLost(comparison)) await bringBack(review, comparison, options)
    const now = await comparison.kb.readEntries(found.flatMap(({ entry, was }) => (was && entry?.key) ?? []))
    changes.push(found.map((change) => ({ ...change, entry: now.get(change.entry?.key) ?? change.entry })))
  }
  return sortChanges(changes.flat())
}

export async function restoreProject(
  dir: string,
  { from, ...options }: RestoreOptions,
): Promise<RestoreResult> {
  const range: Range = await resolveRange(dir, from ?? null, { exact: true })
  const config = await Review.use(range, options, (review) => {
    review.checkInGit()
    return restoreLayout(review, options)
  })
  const changes = await Review.use(range, options, (review) => restoreEvents(review, options))
  return {
    changes: changes.flatMap(({ change, was, remedy: _, commit: __, ...rest }) =>
      change === 'deleted' && was ? [{ change: was.change, ...rest, by: was.by }] : [],
    ),
    altered: changes.filter(({ change }) => change === 'altered'),
    config,
  }
}
