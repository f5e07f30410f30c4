import { type MemoryStore, MootError, type Warning } from '@mootbook/core'
import { onlyPeople, onlyProposes, shortestAlias } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { gnosisDigestIn, hasUnreadGnosis, markGnosisRead } from '@mootbook/log/files'
import { DEFAULT_STORE, FILE_STORES } from '../../config/kb.js'
import { takes } from '../../config/place.js'
import { joinDatabase } from '../../join-database.js'
import { emitWarning } from '../../open-project.js'
import {
  dropLeftIndex,
  findLeftLog,
  homeOf,
  markLogRead,
  unreadGnosisOf,
} from '../../promoted/left-behind.js'
import type { MigrateOptions, MigrationLoss, MigrationPlan, MigrationResult } from './api.js'
import { compare, onlyInTarget } from './compare.js'
import { lossesOf } from './losses.js'
import { filesToChange, isSamePlace, type Route, routeOf, saveRoute, targetOf } from './route.js'
import { Ends } from './stores.js'
import { readingsOf, type Survey, survey } from './survey.js'

/** How often the copy catches up with a source that is being written to. */
const MOST_ROUNDS = 5
const MOST_NAMED = 5
const BAD_DATA = ['BAD_LINE', 'BAD_FILE', 'BAD_EVENT'] as const
const UNSWITCHED = 'The config was not changed, and the source is as it was.'

function named(keys: readonly string[]): string {
  const more = keys.length > MOST_NAMED ? ` and ${keys.length - MOST_NAMED} more` : ''
  return keys.slice(0, MOST_NAMED).map(shortestAlias).join(', ') + more
}

function refuseSecrets({ secrets }: Survey): void {
  const [where] = secrets.values()
  if (where === undefined) return
  throw new MootError(
    'SECRET',
    `Nothing was copied, because of the entries ${named([...secrets.keys()])}. In the first, ${where}. Erase them with "moot rm --purge". Only the user can override this.`,
  )
}

function refuseUnion(count: number): never {
  throw new MootError(
    'REFUSED',
    `Nothing was copied: the target is not empty. It has history of ${counted(count, 'entry', 'entries')} that this KB lacks. To make the KB the union of both, add --merge.`,
  )
}

/** A project's name in a database is settled as `moot init` settles it. */
async function withSharedName(route: Route, dryRun: boolean | undefined): Promise<Route> {
  const { root, source, user, from, to } = route
  if (!takes(to.store, 'sharedName') || source.owner === 'user' || to === from) return route
  const { name } = await joinDatabase({ root, kb: source.name }, user, { sharedName: to.sharedName, dryRun })
  const place = { ...to, sharedName: name }
  return { ...route, to: place, target: targetOf(route, place) }
}

interface Copying {
  source: MemoryStore
  target: MemoryStore
  intake: MemoryStore
}

/** Copies until a source that has stood still is all in the target. Gives the source as it then was. */
async function copyAndVerify(
  { source, target, intake }: Copying,
  first: Survey,
  { allowDifferences }: MigrateOptions,
): Promise<{ history: Survey; entries: number; added: number; differences: string[] }> {
  const voices = !source.ledger && !target.ledger
  let [history, added] = [first, 0]
  for (let round = 0; round < MOST_ROUNDS; round++) {
    added += (await intake.load({ batches: source.dump() })).added
    const copy = { history: await survey(target), readings: await readingsOf(target, { voices }) }
    const readings = await readingsOf(source, { voices })
    const before = history
    history = await survey(source)
    if (history.stamp !== before.stamp) continue

    const { lost, differences } = compare({ history, readings }, copy)
    if (lost.length > 0)
      throw new MootError(
        'UNVERIFIED',
        `The target lacks or has altered the events ${named(lost)}. ${UNSWITCHED}`,
        { details: { lost } },
      )
    if (differences.length === 0 || allowDifferences)
      return { history, entries: history.latest.size, added, differences }
    throw new MootError(
      'UNVERIFIED',
      `The target has the history of every entry, but does not show these as the source does: ${named(differences)}. ${UNSWITCHED} To switch all the same, add --allow-differences.`,
      { details: { differences } },
    )
  }
  throw new MootError(
    'BUSY',
    `The source kept changing while it was being copied. ${UNSWITCHED} Run this again when its writers have stopped; it goes on from here.`,
  )
}

/**
 * Moves one KB to another store or layout with its whole history, verifies the copy, and only then changes the
 * config. The source is only read. After a failure or a kill, calling it again goes on where it stopped.
 */
export async function migrateKb(
  dir: string = process.cwd(),
  options: MigrateOptions = {},
): Promise<MigrationResult> {
  const { dryRun, onWarning = emitWarning } = options
  const route = await withSharedName(routeOf(dir, options, onWarning), dryRun)
  const { root, from, to } = route
  const home = homeOf(route.source, root)
  // What `gn` or a branch has written to the old store since an earlier migration is brought in by another.
  const hasUnreadLines =
    to.layout === 'own' ? home !== undefined && hasUnreadGnosis(home) : unreadGnosisOf(route.source, root)
  const left = findLeftLog(route.source, root)
  const catchesUp = isSamePlace(from, to) && Boolean(hasUnreadLines || left?.isUnread)
  const leftLayout = hasUnreadLines || !left ? 'gnosis' : left.layout
  const idle = { kb: route.source.name, from, to, added: 0, differences: [], files: [] }
  if (isSamePlace(from, to) && !catchesUp)
    return { ...idle, entries: 0, history: 0, onlyInTarget: 0, losses: [], outcome: 'unneeded' }
  const files = catchesUp ? [] : filesToChange(route)

  const skipped: MigrationLoss[] = []
  const ends = new Ends(route, options, (warning: Warning) => {
    const code = BAD_DATA.find((each) => each === warning.code)
    if (code) skipped.push({ code, message: `Not copied: ${warning.message}` })
    else onWarning(warning)
  })
  try {
    const source = await (catchesUp ? ends.leftIn(leftLayout) : ends.source())
    const target = await (catchesUp ? ends.source() : ends.target())
    const first = await survey(source, { secrets: !options.allowSecrets || ends.agent !== undefined })
    const losses = [...lossesOf(source, target), ...skipped]
    const extra = catchesUp ? [] : [...onlyInTarget(first, await survey(target))]
    const plan: MigrationPlan = {
      kb: idle.kb,
      from: catchesUp
        ? { store: DEFAULT_STORE, layout: leftLayout, ...(from.path && { path: from.path }) }
        : from,
      to,
      entries: first.latest.size,
      history: first.size,
      onlyInTarget: extra.length,
      losses,
    }
    await options.onPlan?.(plan)
    refuseSecrets(first)
    if (dryRun) return { ...idle, ...plan, outcome: 'dry-run' }
    if (plan.onlyInTarget > 0 && !options.merge) refuseUnion(plan.onlyInTarget)
    // Either option lets the switch itself reword or settle entries, with no event for the store to judge.
    if (onlyProposes(ends, route.user.trustedAgents)) {
      if (options.allowDifferences) throw onlyPeople('switch to a store where entries read otherwise', ends)
      if (extra.some((key) => first.latest.has(key)))
        throw onlyPeople("merge the target's own history of this KB's entries", ends)
    }

    const intake = await ends.intake(target)
    // Or the first Gnosis line would switch the layout, and a second run would find nothing left to do.
    if (from.layout === 'own' && to.layout === 'gnosis') {
      await intake.load({ batches: [] })
      saveRoute(route, from)
    }
    const { history, ...copied } = await copyAndVerify({ source, target, intake }, first, options)
    if (!catchesUp) saveRoute(route, to)
    const gnosis =
      home && plan.from.layout === 'gnosis' && to.layout !== 'gnosis' ? gnosisDigestIn(home) : undefined
    // A writer may have come between the last look and the switch.
    if ((await survey(source)).stamp !== history.stamp)
      copied.added += (await intake.load({ batches: source.dump() })).added
    if (home && gnosis) markGnosisRead(home, gnosis)
    if (plan.from.layout) markLogRead(route.target, root, plan.from.layout)
    if (from.store !== to.store && FILE_STORES.includes(from.store)) {
      await ends.close()
      dropLeftIndex(route.source, root)
    }
    return { ...plan, ...copied, files, outcome: 'migrated' }
  } finally {
    await ends.close()
  }
}
