// What promote, import and migrate print. It is apart from the commands so that a search does not load it.
import { relative } from 'node:path'
import { safe, safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { isWithin } from '@mootbook/node'
import type {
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
const SHOWN_UNRECOGNISED = 5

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

export function reportImport(report: ImportReport, { colors }: Style): string[] {
  const { taken, updated, unchanged, skipped, gone, notes, formats, dryRun, kb } = report
  function section(
    title: string,
    shown: readonly Omit<ImportReport['items'][0], 'outcome'>[],
    total: number,
  ): string[] {
    const lines = shown.map(
      ({ id, file, line, message }) =>
        `${id ? `${id}  ` : ''}${formatPlace(file, line)}${message ? `: ${message}` : ''}`,
    )
    if (total > shown.length) lines.push(`and ${total - shown.length} more; --json lists them`)
    return total === 0 ? [] : [colors.bold(title), ...lines.map((line) => `  ${safeLine(line)}`), '']
  }
  function outcomeSection(title: string, outcome: ImportOutcome): string[] {
    const items = report.items.filter((item) => item.outcome === outcome)
    // Files of other kinds come last, and few of them, so that they hide no fault.
    const others = items.filter(({ code }) => code === 'UNRECOGNISED').slice(0, SHOWN_UNRECOGNISED)
    const shown = items.filter(({ code }) => code !== 'UNRECOGNISED').slice(0, SHOWN)
    return section(title, [...shown, ...others], report[outcome])
  }
  const read = Object.entries(formats).map(([format, files]) => counted(files, `${format} file`))
  const counts = `${taken} taken, ${updated} updated, ${unchanged} unchanged, ${skipped} skipped`
  return [
    ...outcomeSection(dryRun ? 'Would take' : 'Taken', 'taken'),
    ...outcomeSection(dryRun ? 'Would update' : 'Updated', 'updated'),
    ...outcomeSection('Skipped', 'skipped'),
    ...outcomeSection('Gone from the source', 'gone'),
    ...section('Notes', notes.slice(0, SHOWN), notes.length),
    safeLine(
      `Read ${read.join(', ') || 'nothing'} for the KB "${kb}": ${counts}${gone > 0 ? `, ${gone} gone from the source` : ''}.`,
    ),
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
