import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MootError } from '@mootbook/core'
import { gitList } from '@mootbook/node'

/**
 * The top-level names under which a sparse checkout leaves out a file at or below one of `paths`.
 * The paths are relative to `root`, with forward slashes.
 */
export async function notCheckedOut(root: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return []
  const rows = (await gitList(root, 'ls-files', '-z', '-t', '--', ...paths)) ?? []
  const absent = rows.filter((row) => row.startsWith('S ') && !existsSync(join(root, row.slice(2))))
  return [...new Set(absent.map((row) => row.slice(2).replace(/\/.*/s, '')))]
}

/** Refuses where writing one of the files would replace a committed one that is only not checked out. */
export async function requireCheckedOut(root: string, paths: readonly string[]): Promise<void> {
  const absent = await notCheckedOut(root, paths)
  if (absent.length === 0) return
  throw new MootError(
    'REFUSED',
    `This sparse checkout leaves out ${absent.join(', ')}, so nothing was changed. In the project's folder, run: git sparse-checkout add ${absent.join(' ')}`,
  )
}
