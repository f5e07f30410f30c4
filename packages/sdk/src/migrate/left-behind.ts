import type { Warning } from '@mootbook/core'
import { whyGnosisWasLeft } from '@mootbook/store-jsonl/internal/system'
import { OWN_KB } from '../config/fields.js'
import { DEFAULT_STORE, FILE_STORES, type Kb } from '../config/kb.js'
import { folderOf } from '../stores.js'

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
