import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest, type Warning } from '@mootbook/core'
import { dropIndex, LAYOUTS, whyGnosisWasLeft } from '@mootbook/log/files'
import { isInProject, replaceFile, userDir } from '@mootbook/node'
import type { LayoutName } from '@mootbook/store-jsonl'
import { OWN_KB } from '../config/fields.js'
import { DEFAULT_STORE, FILE_STORES, type Kb } from '../config/kb.js'
import { folderOf } from '../stores.js'

/** The Gnosis layout reads the own log too. With that pointed at nothing, it is the Gnosis files alone. */
export const NO_OWN_LOG = '.moot/no-log'

/** Holds the index of a store that is not the KB's own, for as long as that is open. */
export function scratchFolder(root: string, { name }: Kb): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook', `migrate-${digest(`${root} ${name}`)}`)
}

/** Where the JSONL store has, or once had, the KB's log. */
export function logFolder({ owner, name }: Kb): string {
  return owner === 'user' || name === OWN_KB ? '.moot/log' : `.moot/kbs/${name}`
}

/** The folder in which the KB has, or may once have had, a `.gnosis`. */
export function homeOf(kb: Kb, root: string): string | undefined {
  if (kb.owner === 'user') return FILE_STORES.includes(kb.store) ? folderOf(kb) : undefined
  return kb.name === OWN_KB ? root : undefined
}

/** For a KB that has left the Gnosis layout for another store. The JSONL store looks for itself, at each call. */
export function unreadGnosisOf(kb: Kb, root: string): Warning | undefined {
  const home = kb.store === DEFAULT_STORE ? undefined : homeOf(kb, root)
  const message = home && whyGnosisWasLeft(home)
  return message ? { code: 'GNOSIS_UNREAD', message } : undefined
}

/** Lists the segments of the old log that a migration has read, so that one which a merge brings later is noticed. */
function markFile(kb: Kb, layout: LayoutName): string {
  return `${logFolder(kb)}.left-${layout}`
}

/** The segments that the KB no longer reads, now that it has left this layout. */
function listLeftSegments(kb: Kb, root: string, layout: LayoutName): string[] {
  const isInLog = kb.store === DEFAULT_STORE
  const leftGnosis = layout === 'gnosis' && (!isInLog || kb.settings.layout === 'own')
  return [...(leftGnosis ? ['.gnosis/log'] : []), ...(isInLog ? [] : [logFolder(kb)])]
    .filter((folder) => lstatSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.jsonl'))
    .sort()
}

/** The layout that a migration took a project's KB out of, if any, and whether its log has grown since. */
export function findLeftLog(kb: Kb, root: string): { layout: LayoutName; isUnread: boolean } | undefined {
  for (const layout of kb.owner === 'project' ? LAYOUTS : []) {
    const mark = join(root, markFile(kb, layout))
    if (!existsSync(mark) || !lstatSync(mark).isFile()) continue
    const read = new Set(readFileSync(mark, 'utf8').split(/\r?\n/))
    return { layout, isUnread: listLeftSegments(kb, root, layout).some((path) => !read.has(path)) }
  }
  return undefined
}

/** Records that the KB, as it is now configured, has all of the log that it left. */
export function markLogRead(kb: Kb, root: string, left: LayoutName): void {
  const folder = dirname(join(root, logFolder(kb)))
  // A clone may have made the folder a link.
  if (kb.owner !== 'project' || !existsSync(folder) || !isInProject(root, realpathSync(folder))) return
  const segments = listLeftSegments(kb, root, left)
  for (const layout of LAYOUTS) rmSync(join(root, markFile(kb, layout)), { force: true })
  if (kb.store !== DEFAULT_STORE || (left === 'gnosis' && kb.settings.layout === 'own'))
    replaceFile(join(root, markFile(kb, left)), segments.map((path) => `${path}\n`).join(''))
}

/** Deletes the index of a store in files that the KB has left. It would keep text that is later purged. */
export function dropLeftIndex(kb: Kb, root: string): void {
  const isOwn = kb.owner === 'user' || kb.name === OWN_KB
  const claims = isOwn ? '.moot/claims' : `${logFolder(kb)}/claims`
  dropIndex(kb.owner === 'user' ? folderOf(kb) : root, kb.store === DEFAULT_STORE ? logFolder(kb) : claims)
}

/** The warning for a KB whose old store has been written to since it was migrated. */
export function findUnreadWrites(kb: Kb, root: string): Warning | undefined {
  if (!findLeftLog(kb, root)?.isUnread) return unreadGnosisOf(kb, root)
  const command = `moot migrate${kb.name === OWN_KB ? '' : ` --kb ${kb.name}`}`
  const message = `The log that the KB "${kb.name}" was migrated from has new events, as after a merge, and is no longer read. Run "${command}" to bring them in.`
  return { code: 'LOG_UNREAD', message }
}
