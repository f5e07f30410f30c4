import type { Capabilities } from '@mootbook/core'
import type { Case } from '../case.js'
import type { CapabilityResult, TestResult } from './report.js'

const REQUIRED: readonly string[] = ['entries', 'lifecycle', 'search', 'durability', 'transfer']
const DECLARED: readonly (keyof Capabilities)[] = ['edit', 'remove', 'erase', 'conditionalAppend', 'ranking']

/** Any other subject counts under `entries`. */
const SUBJECTS_OF: Readonly<Record<string, readonly string[]>> = {
  lifecycle: ['lifecycle', 'voices', 'contests', 'supersede', 'evidence', 'revisions', 'history', 'random'],
  search: ['search', 'operators', 'visibility', 'unicode'],
  durability: ['handles'],
  transfer: ['transfer'],
  erase: ['purge'],
  conditionalAppend: ['concurrency', 'races'],
  ranking: ['ranking'],
}

export function rowOf(subject: string, { capability }: Case): string {
  return (
    capability ?? Object.keys(SUBJECTS_OF).find((row) => SUBJECTS_OF[row]?.includes(subject)) ?? 'entries'
  )
}

/** The rows that have tests. */
export function rowsOf(tests: readonly TestResult[], declared: Capabilities | undefined): CapabilityResult[] {
  const rows = [
    ...REQUIRED.map((name) => ({ name, declared: 'required' as const })),
    ...DECLARED.map((name) => ({ name, declared: declared?.[name] ?? null })),
  ]
  return rows.flatMap((row) => {
    const own = tests.filter(({ capability }) => capability === row.name)
    const count = (wanted: TestResult['status']): number =>
      own.filter(({ status }) => status === wanted).length
    if (own.length === 0) return []
    return { ...row, passed: count('passed'), failed: count('failed'), skipped: count('skipped') }
  })
}
