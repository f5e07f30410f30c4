import type { NotebookInfo } from '@mootbook/store-siyuan'
import { realFolder } from '../root.js'
import { PRIVATE_FILE, saveConfig } from './edit.js'
import { sectionOf, textOf } from './fields.js'
import type { Settings } from './json-file.js'
import { pathOf } from './paths.js'
import { siyuanConnection } from './siyuan.js'
import { settingsIn, type UserConfig } from './user.js'

/** The notebook that the user has picked for one of a project's KBs, if any. */
export function notebookOf(root: string, kb: string, user: UserConfig): string | undefined {
  return textOf(user.file, `kbs.${kb}.notebook`, settingsIn(root, user).get(kb)?.settings.notebook)
}

/** The notebooks of the SiYuan that this KB would connect to. */
export async function notebooksFor(root: string, kb: string, user: UserConfig): Promise<NotebookInfo[]> {
  const settings = settingsIn(root, user).get(kb)?.settings ?? {}
  const { listNotebooks } = await import('@mootbook/store-siyuan')
  return listNotebooks(siyuanConnection(user, { name: kb, settings }))
}

/** Sets a nested field. Without a value it takes the field out, with any sections that are left empty. */
function withField(file: string, settings: Settings, path: readonly string[], value?: string): Settings {
  const [name = '', ...rest] = path
  const present = Object.hasOwn(settings, name) ? settings[name] : undefined
  const inner = rest.length > 0 ? withField(file, sectionOf(file, name, present), rest, value) : value
  if (inner !== undefined && Object.keys(inner).length > 0) return { ...settings, [name]: inner }
  const { [name]: _, ...others } = settings
  return others
}

/** Records the pick in the user's config, or forgets it. */
export function saveNotebook(root: string, kb: string, { file, raw }: UserConfig, notebook?: string): void {
  // The project may have a section already, under `~` or through a link.
  const section = Object.keys(sectionOf(file, 'projects', raw.projects)).findLast(
    (path) => realFolder(pathOf(file, 'projects', path) ?? path) === root,
  )
  if (notebook === undefined && section === undefined) return
  const path = ['projects', section ?? root, 'kbs', kb, 'notebook']
  saveConfig(file, withField(file, raw, path, notebook), PRIVATE_FILE)
}
