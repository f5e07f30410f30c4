import type { NotebookInfo } from '@mootbook/store-siyuan'
import { projectSetting, saveProjectSetting } from './project-setting.js'
import { siyuanConnection } from './siyuan.js'
import { settingsIn, type UserConfig } from './user.js'

/** The notebook that the user has picked for one of a project's KBs, if any. */
export function notebookOf(root: string, kb: string, user: UserConfig): string | undefined {
  return projectSetting(root, kb, user, 'notebook')
}

/** The notebooks of the SiYuan that this KB would connect to. */
export async function notebooksFor(root: string, kb: string, user: UserConfig): Promise<NotebookInfo[]> {
  const settings = settingsIn(root, user).get(kb)?.settings ?? {}
  const { listNotebooks } = await import('@mootbook/store-siyuan')
  return listNotebooks(siyuanConnection(user, { name: kb, settings }))
}

/** Records the pick in the user's config, or forgets it. */
export function saveNotebook(root: string, kb: string, user: UserConfig, notebook?: string): void {
  saveProjectSetting(root, kb, user, 'notebook', notebook)
}
