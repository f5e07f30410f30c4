// Says what will work with a kernel, for `probe`, `moot init` and `moot doctor`. It writes nothing.
import type { Health } from '@mootbook/core'
import { describe, type Kernel } from './kernel.js'

export function explainFailedTrial(version: string, step: string): string {
  return `SiYuan ${version} is read but not written, because it failed a step of its trial: ${step}. To have the next write try again, run "moot reindex".`
}

export async function probe(kernel: Kernel): Promise<Health> {
  kernel.allowLogin()
  const { version, verdict } = await kernel.readVerdict()
  const notebook = await kernel.findNotebook()
  const { code, msg } = await kernel.tryCall('query/sql', {
    stmt: 'SELECT id FROM blocks LIMIT 1',
    mode: 'readonly',
  })
  if (code !== 0) {
    const message = `SiYuan ${version} refuses SQL (${msg}), so nothing can be read or written. See whether it runs in read-only mode.`
    return { state: 'problem', message }
  }
  if (typeof verdict === 'string') return { state: 'problem', message: explainFailedTrial(version, verdict) }
  return { state: 'ready', message: `SiYuan ${version} at ${kernel.url}, notebook ${describe(notebook)}` }
}

/** Returns what a user should know before the first write to a version that has had no trial. */
export async function explainComingTrial(kernel: Kernel): Promise<string | undefined> {
  const { version, verdict } = await kernel.readVerdict()
  if (verdict !== undefined) return undefined
  return `SiYuan ${version} can be read, and has not yet been written to. The first write tries it out in a scratch document, and is refused if that fails.`
}
