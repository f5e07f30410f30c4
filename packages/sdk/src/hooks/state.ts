// The folder in the user's cache where hook calls leave things for later processes.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '@mootbook/core'
import { defaultCacheDir, listNames, statIfExists, tryFiles } from '@mootbook/node'

const DAY_MS: number = 24 * 3600 * 1000
export const KEPT_DAYS = 30

export function stateFolder(): string {
  return join(defaultCacheDir(), 'hooks')
}

export function stateFile(kind: 'session' | 'indexing' | 'call', subject: string): string {
  return join(stateFolder(), `${kind}-${digest(subject)}`)
}

export function ageMs(file: string): number {
  return Date.now() - (statIfExists(file)?.mtimeMs ?? 0)
}

/** Makes the folder for a new file. Once a day, it also deletes the files that have not been used for long. */
export function prepareFolder(): void {
  const folder = stateFolder()
  const stamp = join(folder, 'pruned')
  if (ageMs(stamp) < DAY_MS) return
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const file of listNames(folder).map((name) => join(folder, name)))
    if (ageMs(file) > KEPT_DAYS * DAY_MS) rmSync(file, { force: true, recursive: true })
  writeFileSync(stamp, '\n')
}

/** Claude Code tells only its hooks that an agent has moved to a worktree, so a hook passes that on to the MCP server. */
export function saveCallFolder(toolUseId: string, dir: string): void {
  tryFiles(() => {
    prepareFolder()
    writeFileSync(stateFile('call', toolUseId), dir, { mode: 0o600 })
  })
}

/** The folder in which the agent made a call of an MCP tool, if a hook has seen it. `meta` is the request's `_meta`. */
export function findCallFolder(meta: Readonly<Record<string, unknown>> = {}): string | undefined {
  const id = meta['claudecode/toolUseId']
  return typeof id === 'string' ? tryFiles(() => readFileSync(stateFile('call', id), 'utf8')) : undefined
}
