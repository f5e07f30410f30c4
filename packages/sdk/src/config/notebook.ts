import type { NotebookInfo } from '@mootbook/store-siyuan'
import { siyuanConnection } from './siyuan.js'
import { settingsIn, type UserConfig } from './user.js'

/** The notebooks of the SiYuan that this KB would connect to. */
export async function notebooksFor(root: string, kb: string, user: UserConfig): Promise<NotebookInfo[]> {
  const settings = settingsIn(root, user).get(kb)?.settings ?? {}
  const { listNotebooks } = await import('@mootbook/store-siyuan')
  return listNotebooks(siyuanConnection(user, { name: kb, settings }))
}
