// `moot migrate`: plans, copies, verifies, and only then switches the config.
import { createMemory, type MemoryStore, MootError, type Warning } from '@mootbook/core'
import {
  isUntrustedAgent,
  loadSecretFinder,
  type MigrationTarget,
  personOnlyError,
  shortestAlias,
} from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import type { KbPlace } from '../../config/built-in.js'
import { locateKb, readConfigs, writeRule } from '../../config/kbs.js'
import { contextFor, loadBuiltIn, loadFiles, openStore, type ProjectContext } from '../../config/stores.js'
import { emitWarning, gateOptions, type ProjectOptions, storeContext } from '../../project/open.js'
import {
  isSamePlace,
  listConfigsToChange,
  loadMigrations,
  planRoute,
  type Route,
  savePlace,
  toPlacement,
} from './route.js'
import { compare, digestEntries, findOnlyInTarget, type Survey, surveyHistory } from './verify.js'

export interface MigrateOptions
  extends Pick<
    ProjectOptions,
    'kb' | 'author' | 'agent' | 'approve' | 'allowSecrets' | 'onWarning' | 'onProgress'
  > {
  /** By default, from the Gnosis layout to the own layout. */
  to?: Partial<KbPlace>
  /** Looks at both stores, and changes nothing. */
  dryRun?: boolean
  /** Goes on although the target has history that the source lacks. The KB is then the union of both. */
  merge?: boolean
  /** Switches although some entries read otherwise in the target. Their events must still all be there. */
  allowDifferences?: boolean
  /** Called before anything is copied, and awaited. */
  onPlan?(plan: MigrationPlan): unknown
}

/** Something that the target cannot keep or do. */
export interface MigrationLoss {
  /** What the target lacks; `UNSIGNED` for history that a signed target marks as imported; or bad data that is not copied. */
  code: keyof typeof LOSSES | (typeof BAD_DATA)[number]
  message: string
}

export interface MigrationPlan {
  kb: string
  from: KbPlace
  to: KbPlace
  /** How many entries the source has, with the removed ones. */
  entries: number
  /** How many events and foreign records the source has. */
  history: number
  /** How many entries have history in the target that the source lacks. */
  onlyInTarget: number
  losses: MigrationLoss[]
}

export interface MigrationResult extends MigrationPlan {
  /** `unneeded` if the KB is there already. */
  outcome: 'migrated' | 'dry-run' | 'unneeded'
  /** How many events and records this run added to the target. */
  added: number
  /** With `allowDifferences`: the keys of the entries that read otherwise, and the ids of lost events of no entry. */
  differences: string[]
  /** The configs that were changed. */
  files: string[]
}

const LOSSES = {
  UNSIGNED:
    'History that was not signed is shown as imported by you, and never as signed by its first authors.',
  EDIT: 'Entries can no longer be edited, only superseded. Past edits are kept.',
  REMOVE:
    'Entries can no longer be removed, only retracted. Those removed so far stay removed, and their text is copied.',
  ERASE: 'Text can never be purged there. Purge what must go before you migrate.',
  CONDITIONAL_APPEND: 'Racing changes to an entry no longer take turns: both land, and may need resolving.',
  RANKING: 'Search is ranked by an engine of its own, so results will differ.',
  SIGNATURES:
    'Signatures and the policy are copied, but no longer checked or enforced. An event that the policy did not count will count.',
  DOCUMENTS:
    'Documents become plain entries. Their text is kept, but not their tree, block ids, references or attachments.',
  SQL: 'The KB can no longer be queried with "moot sql".',
}
const BAD_DATA = ['BAD_LINE', 'BAD_FILE', 'BAD_EVENT'] as const
/** Each store is opened with the other's settings still in the configs, and with the other's files beside it. */
const EXPECTED_WARNINGS: readonly string[] = ['IGNORED_SETTING', 'GNOSIS_UNREAD']
/** How often the copy catches up with a source that is being written to. */
const MAX_ROUNDS = 5
const MAX_NAMED = 5
const UNSWITCHED = 'The config was not changed, and the source is as it was.'

export async function migrateKb(
  dir: string = process.cwd(),
  options: MigrateOptions = {},
): Promise<MigrationResult> {
  const { onWarning = emitWarning } = options
  const route = await planRoute(dir, readConfigs(dir, onWarning), options)
  const { root, user, to, unread } = route
  const from = unread ?? route.from
  const idle = { kb: route.source.name, from, to, added: 0, differences: [], files: [] }
  if (!unread && isSamePlace(from, to))
    return { ...idle, entries: 0, history: 0, onlyInTarget: 0, losses: [], outcome: 'unneeded' }
  const files = unread ? [] : listConfigsToChange(route)

  const badData: MigrationLoss[] = []
  function warn(warning: Warning): void {
    const code = BAD_DATA.find((each) => each === warning.code)
    if (code) badData.push({ code, message: `Not copied: ${warning.message}` })
    else if (!EXPECTED_WARNINGS.includes(warning.code)) onWarning(warning)
  }
  const context = storeContext(root, { ...options, onWarning: warn })
  const opened: MemoryStore[] = []
  const closeAll = (): Promise<unknown> => Promise.allSettled(opened.splice(0).map((store) => store.close()))
  try {
    const source = await openSource(route, context)
    opened.push(source)
    const { store: target, openIntake, pinsSource } = await openTarget(route, context)
    opened.push(target)

    const allowsSecrets = options.allowSecrets && context.agent === undefined
    const first = await surveyHistory(source, allowsSecrets ? undefined : await loadSecretFinder())
    const losses = [...listLosses(source, target), ...badData]
    const extra = unread ? [] : [...findOnlyInTarget(first, await surveyHistory(target))]
    const sizes = { entries: first.latest.size, history: first.size, onlyInTarget: extra.length }
    const plan: MigrationPlan = { kb: idle.kb, from, to, ...sizes, losses }
    await options.onPlan?.(plan)
    refuseSecrets(first)
    if (options.dryRun) return { ...idle, ...plan, outcome: 'dry-run' }
    if (extra.length > 0 && !options.merge)
      throw new MootError(
        'REFUSED',
        `Nothing was copied: the target is not empty. It has history of ${counted(extra.length, 'entry', 'entries')} that this KB lacks. To make the KB the union of both, add --merge.`,
      )
    // Either option lets the switch itself reword or settle entries, with no event for the store to judge.
    if (isUntrustedAgent(context, user.trustedAgents)) {
      if (options.allowDifferences)
        throw personOnlyError('switch to a store where entries read otherwise', context)
      if (extra.some((key) => first.latest.has(key)))
        throw personOnlyError("merge the target's own history of this KB's entries", context)
    }

    const intake = openIntake?.() ?? target
    if (intake !== target) opened.push(intake)
    const { name, store } = route.target
    const kb = { name, store, ...writeRule(route.target), open: () => intake }
    const gated = await createMemory({ kbs: [kb], ...gateOptions(user, options) })
    let added = 0
    async function copy(): Promise<void> {
      added += (await gated.load({ batches: source.dump() })).added
    }
    if (pinsSource) {
      // The empty load asks the write gate before the config is touched.
      await gated.load({ batches: [] })
      savePlace(route, from)
    }
    const { history, differences } = await copyAndVerify(source, target, first, copy, options)
    if (!unread) savePlace(route, to)
    // A writer may have come between the last look and the switch.
    await leaveSource(route, async () => {
      if ((await surveyHistory(source)).stamp !== history.stamp) await copy()
      await closeAll()
    })
    return { ...plan, entries: history.latest.size, added, differences, files, outcome: 'migrated' }
  } finally {
    await closeAll()
  }
}

async function openSource(
  { root, user, source, unread }: Route,
  context: ProjectContext,
): Promise<MemoryStore> {
  const location = unread && locateKb(source, root, unread.store)
  const migrations = unread && (await loadMigrations(unread.store))
  if (!location || !migrations) return openStore(source, user, context)
  const { trustedAgents } = user
  return migrations.openLeft(
    location,
    { ...context, kb: source.name, settings: {}, trustedAgents },
    toPlacement(unread),
  )
}

async function openTarget(route: Route, context: ProjectContext): Promise<MigrationTarget> {
  const { root, user, source, target, from, to, unread } = route
  const location = unread ? undefined : locateKb(target, root, to.store)
  const migrations = location && (await loadMigrations(to.store))
  if (!location || !migrations) return { store: await openStore(unread ? source : target, user, context) }
  const targetContext = await contextFor(await loadBuiltIn(to.store), target, user, context)
  return migrations.openTarget(
    location,
    targetContext,
    sharesFolder(from, to) ? toPlacement(from) : undefined,
  )
}

function sharesFolder(from: KbPlace, to: KbPlace): boolean {
  return from.store === to.store && from.path === to.path
}

/** Runs the last copy. Then a source in files records how far it was read, and loses its index. */
async function leaveSource(route: Route, copyRest: () => Promise<void>): Promise<void> {
  const { root, source, target, to } = route
  const from = route.unread ?? route.from
  const files = await loadFiles(from.store)
  const location = files && locateKb(source, root, from.store)
  if (!location) return copyRest()
  const left = { ...location, settings: sharesFolder(from, to) ? target.settings : undefined }
  const migrations = await files.migrations?.()
  await (migrations ? migrations.finish(left, toPlacement(from), copyRest) : copyRest())
  if (!left.settings) files.dropIndex(left)
}

function listLosses(source: MemoryStore, target: MemoryStore): MigrationLoss[] {
  const abilities = ({
    capabilities,
    ledger,
    documents,
    sql,
  }: MemoryStore): Record<keyof typeof LOSSES, unknown> => ({
    UNSIGNED: !ledger,
    EDIT: capabilities.edit,
    REMOVE: capabilities.remove,
    ERASE: capabilities.erase,
    CONDITIONAL_APPEND: capabilities.conditionalAppend,
    RANKING: capabilities.ranking === 'bm25',
    SIGNATURES: ledger,
    DOCUMENTS: documents,
    SQL: sql,
  })
  const [before, after] = [abilities(source), abilities(target)]
  const codes = Object.keys(LOSSES) as (keyof typeof LOSSES)[]
  return codes.filter((code) => before[code] && !after[code]).map((code) => ({ code, message: LOSSES[code] }))
}

function listIds(keys: readonly string[]): string {
  const more = keys.length > MAX_NAMED ? ` and ${keys.length - MAX_NAMED} more` : ''
  return keys.slice(0, MAX_NAMED).map(shortestAlias).join(', ') + more
}

function refuseSecrets({ secrets }: Survey): void {
  const [where] = secrets.values()
  if (where === undefined) return
  throw new MootError(
    'SECRET',
    `Nothing was copied, because of the entries ${listIds([...secrets.keys()])}. In the first, ${where}. Erase them with "moot rm --purge". Only the user can override this.`,
  )
}

/** Copies until the source stands still for a whole round, and checks the copy against it. */
async function copyAndVerify(
  source: MemoryStore,
  target: MemoryStore,
  first: Survey,
  copy: () => Promise<void>,
  { allowDifferences }: MigrateOptions,
): Promise<{ history: Survey; differences: string[] }> {
  const withAuthors = !source.ledger && !target.ledger
  let history = first
  for (let round = 0; round < MAX_ROUNDS; round++) {
    await copy()
    const copied = { history: await surveyHistory(target), entries: await digestEntries(target, withAuthors) }
    const entries = await digestEntries(source, withAuthors)
    const { stamp } = history
    history = await surveyHistory(source)
    if (history.stamp !== stamp) continue
    const { lost, differences } = compare({ history, entries }, copied)
    if (lost.length > 0) {
      const message = `The target lacks or has altered the events ${listIds(lost)}. ${UNSWITCHED}`
      throw new MootError('UNVERIFIED', message, { details: { lost } })
    }
    if (differences.length === 0 || allowDifferences) return { history, differences }
    const message = `The target has the history of every entry, but does not show these as the source does: ${listIds(differences)}. ${UNSWITCHED} To switch all the same, add --allow-differences.`
    throw new MootError('UNVERIFIED', message, { details: { differences } })
  }
  throw new MootError(
    'BUSY',
    `The source kept changing while it was being copied. ${UNSWITCHED} Run this again when its writers have stopped; it goes on from here.`,
  )
}
