import { join } from 'node:path'
import { digest, type Warning } from '@mootbook/core'
import { userDir, whyGnosisWasLeft } from '@mootbook/store-jsonl/internal/system'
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
