import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import type { ImportedItem, ImportOutcome, ImportReport } from '@mootbook/sdk'
import type { Style } from '../terminal/style.js'

/** How many lines of one kind are shown. */
const SHOWN = 20
const SHOWN_UNRECOGNISED = 5

function placeOf({ file, line }: Pick<ImportedItem, 'file' | 'line'>): string {
  return line === undefined ? file : `${file}:${line}`
}

function listed(title: string, lines: readonly string[], total: number): string[] {
  if (total === 0) return []
  const more = total > lines.length ? [`and ${total - lines.length} more; --json lists them`] : []
  return [title, ...[...lines, ...more].map((line) => `  ${safeLine(line)}`), '']
}

function lineOf(item: ImportedItem): string {
  return `${item.id ? `${item.id}  ` : ''}${placeOf(item)}${item.message ? `: ${item.message}` : ''}`
}

/** Files of other kinds come last, and few of them, so that they hide no fault. */
function shownOf(items: readonly ImportedItem[]): ImportedItem[] {
  const others = items.filter(({ code }) => code === 'UNRECOGNISED')
  return [
    ...items.filter(({ code }) => code !== 'UNRECOGNISED').slice(0, SHOWN),
    ...others.slice(0, SHOWN_UNRECOGNISED),
  ]
}

export function reportAsText(report: ImportReport, { colors }: Style): string[] {
  const { taken, updated, unchanged, skipped, gone, items, notes, formats, dryRun, kb } = report
  const section = (outcome: ImportOutcome, title: string): string[] =>
    listed(
      colors.bold(title),
      shownOf(items.filter((item) => item.outcome === outcome)).map(lineOf),
      report[outcome],
    )
  const noted = notes.slice(0, SHOWN).map((note) => `${placeOf(note)}: ${note.message}`)
  const read = Object.entries(formats).map(([format, files]) => counted(files, `${format} file`))
  const counts = `${taken} taken, ${updated} updated, ${unchanged} unchanged, ${skipped} skipped`
  return [
    ...section('taken', dryRun ? 'Would take' : 'Taken'),
    ...section('updated', dryRun ? 'Would update' : 'Updated'),
    ...section('skipped', 'Skipped'),
    ...section('gone', 'Gone from the source'),
    ...listed(colors.bold('Notes'), noted, notes.length),
    safeLine(
      `Read ${read.join(', ') || 'nothing'} for the KB "${kb}": ${counts}${gone > 0 ? `, ${gone} gone from the source` : ''}.`,
    ),
    ...(dryRun ? ['This was a dry run: nothing was written.'] : []),
  ]
}
