import { MootError, type StoreSetupContext, type Warning } from '@mootbook/core'
import type { InitResult } from '../project/manage.js'
import { HOSTS, type Host } from './hosts.js'
import type { FileChange } from './journal.js'

export interface SetupRequest {
  dir: string
  kb?: string
  store?: string
  notebook?: string
  sharedName?: string
  /** Hosts' names, `all` or `none`. By default, those that are found. */
  host?: string[]
  command?: string
  dryRun?: boolean
  choose?: StoreSetupContext['choose']
  onWarning?(warning: Warning): void
}

/** `changed` is whether any file changed, or in a dry run would. */
export interface SetupResult extends InitResult {
  dryRun: boolean
  hosts: string[]
  files: FileChange[]
  /** What the user should know or do next. */
  notes: string[]
}

export function hostsNamed(names: readonly string[]): Host[] {
  return HOSTS.filter(({ name }) => names.includes(name) || names.includes('all'))
}

/** Runs every step, so that one run tells of all the files that need mending. */
export function runAll(steps: readonly (() => void)[], advice: string): void {
  const failures = steps.flatMap((step) => {
    try {
      step()
      return []
    } catch (error) {
      if (error instanceof MootError) return [error]
      throw error
    }
  })
  const [first] = failures
  const messages = new Set(failures.map(({ message }) => message))
  if (first) throw new MootError(first.code, [...messages, `Nothing was changed. ${advice}`].join('\n'))
}
