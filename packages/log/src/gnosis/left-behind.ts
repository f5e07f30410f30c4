// After a move to another layout or store, the Gnosis file stays. A digest of it tells whether `gn` has written since.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { sha256Of } from '@mootbook/node'
import { withFile } from '../fs-errors.js'
import { GNOSIS_FILE, Layout, stampOf, statIfThere } from '../layout.js'

const MARK = '.moot/migrated-from-gnosis'

/** A process that stays open hashes the file again only when it has changed. */
let last: { stamp: string; digest: string } | undefined

function layoutOf(root: string): Layout {
  return new Layout({ root }, () => {})
}

export function isGnosisIn(root: string): boolean {
  return layoutOf(root).isGnosis()
}

/** The same in every checkout, whatever git does to line ends. Nothing when there is no Gnosis file. */
export function gnosisDigestIn(root: string): string | undefined {
  const path = layoutOf(root).locate(GNOSIS_FILE)
  const stats = statIfThere(path)
  if (!stats?.isFile()) return undefined
  const stamp = `${path} ${stampOf(stats)}`
  if (last?.stamp !== stamp) {
    const bytes = withFile('read', GNOSIS_FILE, () => readFileSync(path))
    const plain = bytes.includes(0x0d) ? Buffer.from(bytes.filter((byte) => byte !== 0x0d)) : bytes
    last = { stamp, digest: sha256Of(plain).toString('hex') }
  }
  return last.digest
}

/** The digest of the Gnosis file as a migration last read it. */
function gnosisMarkIn(root: string): string | undefined {
  const path = layoutOf(root).locate(MARK)
  return statIfThere(path)?.isFile()
    ? withFile('read', MARK, () => readFileSync(path, 'utf8').trim())
    : undefined
}

export function wasMigrated(root: string): boolean {
  return gnosisMarkIn(root) !== undefined
}

export function hasUnreadGnosis(root: string): boolean {
  const digest = gnosisDigestIn(root)
  return digest !== undefined && digest !== gnosisMarkIn(root)
}

export function markGnosisRead(root: string, digest: string): void {
  const path = layoutOf(root).locate(MARK)
  withFile('write', MARK, () => {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${digest}\n`)
  })
}

/** Why the own layout should speak of a Gnosis file that it does not read, if it should. */
export function whyGnosisMatters(root: string): string | undefined {
  if (!wasMigrated(root)) return `${GNOSIS_FILE} is not read, because the layout is set to "own".`
  return whyGnosisWasLeft(root)
}

/** What to say if a migration left the Gnosis file behind, and it has changed since. */
export function whyGnosisWasLeft(root: string): string | undefined {
  if (!wasMigrated(root) || !hasUnreadGnosis(root)) return undefined
  return `${GNOSIS_FILE} has changed since this memory was migrated, and is no longer read. Run "moot migrate" to bring in what gn wrote.`
}
