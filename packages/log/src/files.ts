// For Mootbook's own packages, apart from `internal` so that it loads no SQLite. It may change in any release.

import type { IsInUse } from './safety/restore.js'

export { dropIndex } from './cache/folder.js'
export {
  gnosisDigestIn,
  hasUnreadGnosis,
  isGnosisIn,
  markGnosisRead,
  whyGnosisWasLeft,
} from './gnosis/left-behind.js'
export { fromGnosis, toGnosis } from './gnosis/record.js'
export { CONFIG_FILE, GNOSIS_FILE, GNOSIS_LOG, OWN_LOG } from './layout.js'
export { parseLine } from './log/line.js'
export { asUtf8, chunksOf, linesOf, MAX_LINE_BYTES, sourceOf, TOO_LONG } from './log/source.js'
export { LAYOUTS } from './options.js'
export { findConfigCopy } from './safety/config.js'
export { hasSafetyCopies } from './safety/folders.js'

export async function restoreUncommitted(dir: string, isInUse?: IsInUse): Promise<void> {
  return (await import('./safety/restore.js')).restoreUncommitted(dir, isInUse)
}
