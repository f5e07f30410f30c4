import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import type { Check, Diagnosis, FileChange, SetupResult } from '@mootbook/sdk/setup'
import type { Style } from '../terminal/style.js'

const DONE: Record<FileChange['action'], string> = { create: 'Wrote', update: 'Changed', delete: 'Deleted' }
const PLANNED: Record<FileChange['action'], string> = {
  create: 'Would write',
  update: 'Would change',
  delete: 'Would delete',
}
const COLOR_OF: Record<Check['status'], keyof Style['colors']> = {
  ok: 'green',
  warning: 'yellow',
  fault: 'red',
}

export function setupAsText(result: SetupResult, isUndo: boolean, { colors }: Style): string[] {
  const { kb, store, hosts, files, notes, dryRun } = result
  const changes = files.flatMap(({ path, action, added, removed }) => {
    const heading = safeLine(`${(dryRun ? PLANNED : DONE)[action]} ${path}`)
    if (!dryRun) return heading
    return [
      heading,
      ...removed.map((line) => colors.red(`  - ${safeLine(line)}`)),
      ...added.map((line) => colors.green(`  + ${safeLine(line)}`)),
    ]
  })
  const state = safeLine(`The KB "${kb}" uses the store "${store}". Hosts: ${hosts.join(', ') || 'none'}.`)
  return [
    ...(changes.length > 0 ? changes : [isUndo ? 'Nothing to undo.' : 'Nothing to change.']),
    ...(isUndo ? [] : [state]),
    ...(notes.length > 0 ? ['', ...notes.map((note) => `- ${safeLine(note)}`)] : []),
  ]
}

export function summaryOf({ checks }: Diagnosis): string {
  const count = (status: Check['status']): string => {
    const { length } = checks.filter((check) => check.status === status)
    return counted(length, status)
  }
  return `${count('fault')}, ${count('warning')}.`
}

export function diagnosisAsText(diagnosis: Diagnosis, { colors }: Style): string[] {
  return [
    ...diagnosis.checks.flatMap(({ status, subject, message, fix }) => [
      `${colors[COLOR_OF[status]](status.padEnd(7))}  ${safeLine(`${subject}: ${message}`)}`,
      ...(fix ? [`         ${safeLine(fix)}`] : []),
    ]),
    summaryOf(diagnosis),
  ]
}
