// A migration leaves the old files where they are, with marks that say what it read. So a later write to them, by
// `gn` or from another branch, is noticed. Every open of any KB runs this, so it must not load the store.
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { KbLocation } from '@mootbook/core/driver'
import { locate, realRoot, withFile } from '@mootbook/log/layout'
import { isInProject, replaceFile, sha256, statIfExists, toStamp, tryFiles } from '@mootbook/node'
import { GNOSIS_FILE, GNOSIS_LOG, LAYOUTS, type LayoutName, logFolder, OWN_LOG } from './format.js'

/** Holds the hash of the Gnosis file as a migration last read it. */
const GNOSIS_MARK = '.moot/migrated-from-gnosis'
const CARRIAGE_RETURN = 0x0d

/** A process that stays open hashes the file again only when it has changed. */
let lastHash: { stamp: string; hash: string } | undefined

/** A project's further KBs never use the Gnosis files. */
export function mayUseGnosis(kb: Parameters<typeof logFolder>[0]): boolean {
  return logFolder(kb) === OWN_LOG
}

/** The hash is the same in every checkout, whatever git does to line ends. Returns undefined if there is no file. */
export function hashGnosisFile(root: string): string | undefined {
  const path = locate(realRoot(root), GNOSIS_FILE)
  const stats = statIfExists(path)
  if (!stats?.isFile()) return undefined
  const stamp = `${path} ${toStamp(stats)}`
  if (lastHash?.stamp !== stamp) {
    const bytes = withFile('read', GNOSIS_FILE, () => readFileSync(path))
    const plain = bytes.includes(CARRIAGE_RETURN)
      ? Buffer.from(bytes.filter((byte) => byte !== CARRIAGE_RETURN))
      : bytes
    lastHash = { stamp, hash: sha256(plain).toString('hex') }
  }
  return lastHash.hash
}

/** Returns undefined if no migration has left the Gnosis layout. */
export function readGnosisMark(root: string): string | undefined {
  const path = locate(realRoot(root), GNOSIS_MARK)
  if (!statIfExists(path)?.isFile()) return undefined
  return withFile('read', GNOSIS_MARK, () => readFileSync(path, 'utf8').trim())
}

export function markGnosisRead(root: string, hash: string): void {
  const path = locate(realRoot(root), GNOSIS_MARK)
  withFile('write', GNOSIS_MARK, () => {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${hash}\n`)
  })
}

export function hasUnreadGnosis(root: string): boolean {
  const hash = hashGnosisFile(root)
  return hash !== undefined && hash !== readGnosisMark(root)
}

/**
 * Keeps a purge of a left-behind Gnosis file from looking like a write by `gn`.
 * Call it before the purge, and call the function that it returns afterwards.
 */
export function keepGnosisRead(root: string): () => void {
  const wasRead = readGnosisMark(root) !== undefined && !hasUnreadGnosis(root)
  return () => {
    if (wasRead && hasUnreadGnosis(root)) markGnosisRead(root, hashGnosisFile(root) ?? '')
  }
}

/** Returns what to tell the user if a migration left the Gnosis file behind, and it has changed since. */
export function describeUnreadGnosis(root: string): string | undefined {
  if (readGnosisMark(root) === undefined || !hasUnreadGnosis(root)) return undefined
  return `${GNOSIS_FILE} has changed since this memory was migrated, and is no longer read. Run "moot migrate" to bring in what gn wrote.`
}

/** Returns the path of the file that lists the segments which a migration has read. */
function logMarkPath(kb: KbLocation, layout: LayoutName): string {
  return join(kb.root, `${logFolder(kb)}.left-${layout}`)
}

/** Returns the folders of segments that the KB no longer reads, now that it has left `layout`. */
function listLeftFolders(kb: KbLocation, layout: LayoutName): string[] {
  const leftGnosis = layout === 'gnosis' && (!kb.settings || kb.settings.layout === 'own')
  return [...(leftGnosis ? [GNOSIS_LOG] : []), ...(kb.settings ? [] : [logFolder(kb)])]
}

function listLeftSegments(kb: KbLocation, layout: LayoutName): string[] {
  return listLeftFolders(kb, layout)
    .filter((folder) => statIfExists(join(kb.root, folder))?.isDirectory())
    .flatMap((folder) => readdirSync(join(kb.root, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.jsonl'))
    .sort()
}

/** Returns the layout that a project's KB was migrated from, if any, and whether its log has grown since. */
export function findLeftLog(kb: KbLocation): { layout: LayoutName; isUnread: boolean } | undefined {
  const isMarked = (layout: LayoutName): unknown =>
    tryFiles(() => statIfExists(logMarkPath(kb, layout))?.isFile())
  const layout = kb.owner === 'project' ? LAYOUTS.find(isMarked) : undefined
  if (!layout) return undefined
  const read = new Set(readFileSync(logMarkPath(kb, layout), 'utf8').split(/\r?\n/))
  return { layout, isUnread: listLeftSegments(kb, layout).some((path) => !read.has(path)) }
}

/** Records that the KB, as it is now configured, has all of the log that it left. */
export function markLogRead(kb: KbLocation, left: LayoutName): void {
  // A clone may have made the folder a link.
  const folder = tryFiles(() => realpathSync(dirname(logMarkPath(kb, left))))
  if (kb.owner !== 'project' || !folder || !isInProject(kb.root, folder)) return
  const lines = listLeftSegments(kb, left).map((path) => `${path}\n`)
  for (const layout of LAYOUTS) rmSync(logMarkPath(kb, layout), { force: true })
  if (listLeftFolders(kb, left).length > 0) replaceFile(logMarkPath(kb, left), lines.join(''))
}
