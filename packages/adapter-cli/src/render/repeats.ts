import { type Entry, safeLine } from '@mootbook/core'
import { PLAIN } from '../terminal/style.js'
import { renderEntries } from './listing.js'

function listed(entries: readonly Entry[]): string[] {
  return renderEntries(entries, PLAIN).map((line) => `  ${line}`)
}

export function repeatNotice(entry: Entry, unsaved: readonly string[]): string[] {
  const rest = `Not saved: ${unsaved.join(', ')}. "moot edit" and "moot evidence" add them.`
  return [
    'An entry says this already, so nothing was added:',
    ...listed([entry]),
    ...(unsaved.length > 0 ? [rest] : []),
  ]
}

export function similarNotice(entry: Entry, similar: readonly Entry[]): string[] {
  return [
    `Saved. It may repeat or contradict ${similar.length === 1 ? 'this earlier entry' : 'these earlier entries'}:`,
    ...listed(similar),
    safeLine(`If so, run "moot support" or "moot supersede" on that one, and remove or retract ${entry.id}.`),
  ]
}
