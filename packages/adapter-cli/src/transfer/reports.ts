// What promote, import and migrate print. It is apart from the commands so that a search does not load it.
import { relative } from 'node:path'
import { safe, safeLine } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { isWithin } from '@mootbook/node'
import type {
  ImportedItem,
  ImportOutcome,
  ImportReport,
  KbPlace,
  MigrationPlan,
  MigrationResult,
  PromoteResult,
  SyncPromotionsResult,
} from '@mootbook/sdk/transfer'
import { idAndStatus } from '../render/listing.js'
import type { Style } from '../terminal/terminal.js'

/** How many lines of one kind an import's report shows. */
const SHOWN = 20
const MAX_REPEATS = 5

function formatPlace(file: string, line: number | undefined): string {
  return line === undefined ? file : `${file}:${line}`
}

export function reportPromotion(result: PromoteResult, style: Style): string[] {
  const { entry, path, created, changed, superseded, outdated, text, dryRun } = result
  const did = (done: string, toDo: string): string => (dryRun ? `would ${toDo}` : done)
  const update = changed.includes(path) ? did('updated', 'update') : 'already in'
  return [
    idAndStatus(entry, style),
    `  ${created ? did('promoted to', 'promote to') : update} ${safeLine(path)}`,
    ...superseded.map((each) =>
      each === path
        ? `  ${did('took', 'take')} out the line of the entry that it replaced`
        : `  ${did('marked', 'mark')} as superseded: ${safeLine(each)}`,
    ),
    ...outdated.map((each) => `  ${safeLine(each)} still states an entry that it replaced`),
    ...(dryRun && created ? ['', safe(text).trimEnd()] : []),
  ]
}

export function reportSync({ synced, dryRun }: SyncPromotionsResult): string[] {
  if (synced.length === 0) return ['All that was promoted is up to date.']
  const verb = dryRun ? 'would update' : 'updated'
  return synced.map(({ path, line, message }) => safeLine(`${verb} ${formatPlace(path, line)}  ${message}`))
}

/** Lists places. Many that have the same message and no id share one line. */
function listPlaces(items: readonly Omit<ImportedItem, 'outcome'>[]): string[] {
  const groups = groupBy(items, ({ id = '', message = '' }) => [id + message])
  return [...groups.values()].flatMap((group) => {
    const { id, message } = group[0] ?? {}
    const places = group.slice(0, SHOWN).map(({ file, line }) => formatPlace(file, line))
    if (group.length > SHOWN) places.push(`and ${group.length - SHOWN} more`)
    const lines = group.length > MAX_REPEATS ? [places.join(', ')] : places
    return lines.map((line) => `${id ? `${id}  ` : ''}${line}${message ? `: ${message}` : ''}`)
  })
}

export function reportImport(report: ImportReport, { colors }: Style): string[] {
  const { taken, updated, unchanged, skipped, gone, removed, notes, files, formats, dryRun, kb } = report
  function section(title: string, lines: readonly string[], hidden: number = 0): string[] {
    const all = hidden > 0 ? [...lines, `and ${hidden} more; --json lists them`] : lines
    return all.length === 0 ? [] : [colors.bold(title), ...all.map((line) => `  ${safeLine(line)}`), '']
  }
  function outcomeSection(title: string, outcome: ImportOutcome): string[] {
    const items = report.items.filter((item) => item.outcome === outcome)
    // Every reason for leaving something out is shown.
    const shown = outcome === 'skipped' ? items : items.slice(0, SHOWN)
    return section(title, listPlaces(shown), report[outcome] - shown.length)
  }
  const read = Object.entries(formats).map(([format, count]) => counted(count, `${format} file`))
  const counts = [
    `${taken} taken, ${updated} updated, ${unchanged} unchanged, ${skipped} skipped`,
    ...(gone > 0 ? [`${gone} gone from the source`] : []),
    ...(removed > 0 ? [`${removed} taken back`] : []),
  ]
  const filesWith = (...outcomes: ImportOutcome[]): number =>
    files.filter(({ outcome }) => outcomes.includes(outcome)).length
  const summary =
    files.length === 0
      ? [`${counted(removed, 'entry', 'entries')} taken back from the KB "${kb}", and ${skipped} kept.`]
      : [
          `${counted(files.length, 'file')}: ${filesWith('taken', 'updated')} imported, ${filesWith('unchanged')} unchanged, ${filesWith('skipped')} left out.`,
          `Read ${read.join(', ') || 'nothing'} for the KB "${kb}": ${counts.join(', ')}.`,
        ]
  return [
    ...outcomeSection(dryRun ? 'Would take' : 'Taken', 'taken'),
    ...outcomeSection(dryRun ? 'Would update' : 'Updated', 'updated'),
    ...outcomeSection(dryRun ? 'Would take back' : 'Taken back', 'removed'),
    ...outcomeSection('Skipped', 'skipped'),
    ...outcomeSection('Gone from the source', 'gone'),
    ...section('Notes', listPlaces(notes)),
    ...summary.map((line) => safeLine(line)),
    ...(files.length === 0 && removed > 0 && !dryRun
      ? ['Their text stays in the log. To erase what is private, run "moot rm --purge <id>".']
      : []),
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  ]
}

function describePlace({ store, layout, notebook, ...others }: KbPlace): string {
  const details = [layout && `${layout} layout`, notebook && `notebook ${notebook}`, ...Object.values(others)]
  return details.some(Boolean) ? `${store} (${details.filter(Boolean).join(', ')})` : store
}

function countHistory(count: number): string {
  return counted(count, 'event or record', 'events and records')
}

export function reportPlan({
  kb,
  from,
  to,
  entries,
  history,
  onlyInTarget,
  losses,
}: MigrationPlan): string[] {
  const size = `${counted(entries, 'entry', 'entries')}, ${countHistory(history)}`
  const union = `The target has history of ${counted(onlyInTarget, 'entry', 'entries')} that this KB lacks, so this needs --merge.`
  return [
    safeLine(`KB "${kb}": ${describePlace(from)} to ${describePlace(to)}. ${size}.`),
    ...(onlyInTarget > 0 ? [union] : []),
    losses.length > 0 ? 'What the target cannot keep:' : 'The target can keep all of it.',
    ...losses.map(({ message }) => `  - ${safeLine(message)}`),
  ]
}

export function reportMigration(
  { outcome, kb, to, added, differences, files }: MigrationResult,
  dir: string,
): string[] {
  if (outcome === 'dry-run') return ['Nothing was changed. Run it without --dry-run to migrate.']
  if (outcome === 'unneeded')
    return [safeLine(`The KB "${kb}" is in ${describePlace(to)} already. Nothing was changed.`)]
  const reading =
    differences.length > 0
      ? `${counted(differences.length, 'entry reads', 'entries read')} otherwise`
      : 'every entry reads the same'
  const configs = files.map((file) => (isWithin(dir, file) ? relative(dir, file) : file)).join(' and ')
  const switched = `Switched ${configs}. The source is as it was; delete it when you no longer want it.`
  return [
    `Copied ${countHistory(added)}. Verified: the history is all there, and ${reading}.`,
    ...(files.length > 0 ? [safeLine(switched)] : []),
  ]
}
