import type { LogFile } from '../layout.js'
import { FULL_BYTES, SMALL_BYTES } from '../log/segment.js'

/**
 * Git takes a file that is half of a new one as renamed, and two branches that rename one file
 * conflict. So no segment is more than a quarter of its pack.
 */
const MOST_SHARE = 0.25

/** A segment, with the bytes that it would add to a pack. */
export interface Member {
  file: LogFile
  bytes: Buffer
}

function withoutLargeShares(members: readonly Member[]): Member[] {
  const total = members.reduce((sum, { bytes }) => sum + bytes.length, 0)
  const kept = members.filter(({ bytes }) => bytes.length <= total * MOST_SHARE)
  return kept.length < members.length ? withoutLargeShares(kept) : kept
}

/** Groups the small segments, oldest first. `read` gives nothing for one that must stay as it is. */
export function* packsOf(
  files: readonly LogFile[],
  read: (file: LogFile) => Buffer | undefined,
): Generator<Member[]> {
  const small = files.filter(({ size }) => size < SMALL_BYTES).sort((a, b) => (a.name < b.name ? -1 : 1))
  let members: Member[] = []
  let size = 0
  for (const file of small) {
    const bytes = read(file)
    if (bytes) members.push({ file, bytes })
    size += bytes?.length ?? 0
    if (size < FULL_BYTES && file !== small.at(-1)) continue
    const pack = withoutLargeShares(members)
    if (pack.length > 0) yield pack
    members = []
    size = 0
  }
}
