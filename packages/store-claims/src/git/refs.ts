import { digest } from '@mootbook/core'

/** It is no branch, so `git pull` and `git clone` leave it alone. */
export const SYNC_REF = 'refs/mootbook/claims'

/** One ref for each KB of a repository. `folder` is the KB's path from the top. */
export function syncRefOf(folder: string): string {
  return folder === '.moot/claims' ? SYNC_REF : `${SYNC_REF}-${digest(folder)}`
}
