import { relative } from 'node:path'
import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { isWithin } from '@mootbook/node'
import type { KbPlace, MigrationPlan, MigrationResult } from '@mootbook/sdk'

function nameOf({ store, layout, notebook, sharedName, path }: KbPlace): string {
  const details = [layout && `${layout} layout`, notebook && `notebook ${notebook}`, sharedName, path].filter(
    Boolean,
  )
  return details.length > 0 ? `${store} (${details.join(', ')})` : store
}

export function planAsText({
  kb,
  from,
  to,
  entries,
  history,
  onlyInTarget,
  losses,
}: MigrationPlan): string[] {
  const size = `${counted(entries, 'entry', 'entries')}, ${counted(history, 'event or record', 'events and records')}`
  return [
    safeLine(`KB "${kb}": ${nameOf(from)} to ${nameOf(to)}. ${size}.`),
    ...(onlyInTarget > 0
      ? [
          `The target has history of ${counted(onlyInTarget, 'entry', 'entries')} that this KB lacks, so this needs --merge.`,
        ]
      : []),
    losses.length > 0 ? 'What the target cannot keep:' : 'The target can keep all of it.',
    ...losses.map(({ message }) => `  - ${safeLine(message)}`),
  ]
}

export function resultAsText(
  { outcome, kb, to, added, differences, files }: MigrationResult,
  dir: string,
): string[] {
  if (outcome === 'dry-run') return ['Nothing was changed. Run it without --dry-run to migrate.']
  if (outcome === 'unneeded')
    return [safeLine(`The KB "${kb}" is in ${nameOf(to)} already. Nothing was changed.`)]
  const reading =
    differences.length > 0
      ? `${counted(differences.length, 'entry reads', 'entries read')} otherwise`
      : 'every entry reads the same'
  const shown = files.map((file) => (isWithin(dir, file) ? relative(dir, file) : file))
  return [
    `Copied ${counted(added, 'event or record', 'events and records')}. Verified: the history is all there, and ${reading}.`,
    ...(files.length > 0
      ? [
          safeLine(
            `Switched ${shown.join(' and ')}. The source is as it was; delete it when you no longer want it.`,
          ),
        ]
      : []),
  ]
}
