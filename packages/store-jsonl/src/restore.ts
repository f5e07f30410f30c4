// For the pre-commit hook, which must not load SQLite.
import { join, sep } from 'node:path'
import { findIndexDir } from '@mootbook/log/cache'
import { Layout, realRoot } from '@mootbook/log/layout'
import { SafetyCopies } from '@mootbook/log/safety'
import { findRepository, listCopyFolders, listNames, statIfExists } from '@mootbook/node'
import { OWN_LOG } from './format.js'
import { GnosisFile, withGnosisLock } from './gnosis.js'
import { readGnosisMark } from './left-behind.js'

/** A copy's path: the project's folder, and then a log folder of ours or Gnosis's. */
const COPY: RegExp = /^(.*\/)?(?:(\.moot\/.+)|\.gnosis(?:\/log)?)\/[^/]+\.jsonl$/

/** Lists the logs at or below `start` that have safety copies. */
function listCopiedLogs(start: string): { root: string; logDir: string; isGnosis: boolean }[] {
  const repository = findRepository(start)
  const names = (repository ? listCopyFolders(repository, start) : []).flatMap(({ path }) =>
    listNames(path, true),
  )
  const logs = names.flatMap((name) => {
    const [isCopy, project = '', logDir] = COPY.exec(name.replaceAll(sep, '/')) ?? []
    return isCopy ? [{ root: join(start, project), logDir: logDir ?? OWN_LOG, isGnosis: !logDir }] : []
  })
  return [...new Map(logs.map((log) => [JSON.stringify(log), log])).values()]
}

/**
 * Puts back the memory that only safety copies hold, in every log at or below `dir` that `isInUse`.
 * What a stash holds stays there, since it belongs with the stashed work.
 */
export async function restoreCopies(
  dir: string,
  isInUse: (root: string, logDir: string) => boolean,
): Promise<void> {
  for (const { root: given, logDir, isGnosis } of listCopiedLogs(realRoot(dir))) {
    if (!statIfExists(given) || (isGnosis && readGnosisMark(given) !== undefined) || !isInUse(given, logDir))
      continue
    const root = realRoot(given)
    const indexDir = findIndexDir({ root, logDir })
    const records = isGnosis ? new GnosisFile(root, indexDir, true) : undefined
    const copies = new SafetyCopies(new Layout({ root, logDir, records }), indexDir)
    const restore = async (): Promise<void> => {
      if (copies.restore({ withStashed: false })) copies.tidy(copies.files())
    }
    copies.files()
    await (records?.hasLostLines ? withGnosisLock(root, {}, restore) : restore())
  }
}
