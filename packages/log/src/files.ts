// SHIM: goes once the sdk and the claims store use `RepositoryFiles` and `@mootbook/node`.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { chooseLayout } from '../../store-jsonl/src/format.js'

export {
  CONFIG_FILE,
  MAX_LINE_BYTES,
  openSource as sourceOf,
  readChunks as chunksOf,
  splitLines as linesOf,
  TOO_LONG,
  toUtf8 as asUtf8,
} from '@mootbook/node'
export {
  fromGnosis,
  GNOSIS_FILE,
  GNOSIS_LOG,
  LAYOUTS,
  OWN_LOG,
  toGnosis,
} from '../../store-jsonl/src/format.js'
export {
  describeUnreadGnosis as whyGnosisWasLeft,
  hashGnosisFile as gnosisDigestIn,
  hasUnreadGnosis,
  markGnosisRead,
} from '../../store-jsonl/src/left-behind.js'
export { dropIndex } from './cache.js'
export { parseLogLine as parseLine } from './lines.js'

export function isGnosisIn(root: string): boolean {
  return chooseLayout(undefined, (path) => existsSync(join(root, path))) === 'gnosis'
}

export async function restoreUncommitted(
  dir: string,
  isInUse: (root: string, logDir: string) => boolean,
): Promise<void> {
  return (await import('../../store-jsonl/src/restore.js')).restoreCopies(dir, isInUse)
}
