// SHIM
import type { Warning } from '@mootbook/core'
import { files } from '@mootbook/store-jsonl/files'
import { DEFAULT_STORE } from '../../config/built-in.js'
import type { Kb } from '../../config/kbs.js'
import { locateKb } from '../../promoted/hooks.js'

export function findUnreadWrites(kb: Kb, root: string): Warning | undefined {
  const location = locateKb(kb, root, DEFAULT_STORE)
  return location && files.checkLeft?.(location)
}
