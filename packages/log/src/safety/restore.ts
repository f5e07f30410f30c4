import { join, sep } from 'node:path'
import { indexDirOf } from '../cache/folder.js'
import { listNames } from '../fs-errors.js'
import { findRepository } from '../git/state.js'
import { wasMigrated } from '../gnosis/left-behind.js'
import { Layout, realRoot, statIfThere } from '../layout.js'
import { LOCK_TIMEOUT_MS } from '../options.js'
import { SafetyCopies } from './copies.js'
import { listCountedFolders } from './folders.js'

/** A copy's path: the project's folder, and then a log folder of ours or Gnosis's. */
const COPY: RegExp = /^(.*\/)?(?:(\.moot\/.+)|\.gnosis(?:\/log)?)\/[^/]+\.jsonl$/

/** Whether the project at `root` still reads this log folder, or with none the Gnosis files. */
export type IsInUse = (root: string, logDir: string | undefined) => boolean

/**
 * For a pre-commit hook: puts back the memory that only safety copies hold, in every KB at or below `dir`.
 * What a stash holds stays there, since it belongs with the stashed work.
 */
export async function restoreUncommitted(dir: string, isInUse: IsInUse = () => true): Promise<void> {
  const start = realRoot(dir)
  const repository = findRepository(start)
  const logs = new Map<string, { root: string; logDir: string | undefined }>()
  for (const { path } of repository ? listCountedFolders(repository, start) : []) {
    for (const name of listNames(path, true)) {
      const [isCopy, project = '', logDir] = COPY.exec(name.replaceAll(sep, '/')) ?? []
      if (isCopy) logs.set(`${project} ${logDir}`, { root: join(start, project), logDir })
    }
  }
  for (const { root, logDir } of logs.values()) {
    if (!statIfThere(root) || (!logDir && wasMigrated(root)) || !isInUse(root, logDir)) continue
    const layout = new Layout({ root, logDir, layout: logDir ? 'own' : 'gnosis' }, () => {})
    const copies = new SafetyCopies(layout, indexDirOf(undefined, layout.root, [layout.ownLog]))
    const restore = async (): Promise<void> => {
      if (copies.restore({ withStashed: false })) copies.tidy(copies.files())
    }
    copies.files()
    if (!copies.hasGnosisLines) await restore()
    else
      await (await import('../gnosis/lock.js')).withGnosisLock(
        layout.root,
        { timeoutMs: LOCK_TIMEOUT_MS },
        restore,
      )
  }
}
