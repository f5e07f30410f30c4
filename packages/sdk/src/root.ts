import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { MootError } from '@mootbook/core'

const MARKERS: readonly string[] = ['.moot', '.gnosis', '.git', '.jj']

export function realFolder(dir: string): string | undefined {
  try {
    return statSync(dir).isDirectory() ? realpathSync.native(dir) : undefined
  } catch {
    return undefined
  }
}

/** The nearest folder at or above `dir` that has memory or is a repository; failing that, `dir` itself. */
export function findRoot(dir: string): string {
  const start = realFolder(dir)
  if (!start)
    throw new MootError(
      'INVALID_INPUT',
      `${JSON.stringify(String(dir))} is not a folder. Name one inside the project.`,
    )
  for (let folder = start; ; folder = dirname(folder)) {
    if (MARKERS.some((marker) => existsSync(join(folder, marker)))) return folder
    if (folder === dirname(folder)) return start
  }
}
