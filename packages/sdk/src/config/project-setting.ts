import { realFolder } from '../root.js'
import { PRIVATE_FILE, saveConfig } from './edit.js'
import { sectionOf, textOf } from './fields.js'
import type { Settings } from './json-file.js'
import { pathOf } from './paths.js'
import { settingsIn, type UserConfig } from './user.js'

/** What the user's config says of one of a project's KBs, such as where on a server it is. */
export function projectSetting(
  root: string,
  kb: string,
  user: UserConfig,
  field: string,
): string | undefined {
  return textOf(user.file, `kbs.${kb}.${field}`, settingsIn(root, user).get(kb)?.settings[field])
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

/** Records such a setting in the user's config, or forgets it. */
export function saveProjectSetting(
  root: string,
  kb: string,
  { file, raw }: UserConfig,
  field: string,
  value?: string,
): void {
  // The project may have a section already, under `~` or through a link.
  const section = Object.keys(sectionOf(file, 'projects', raw.projects)).findLast(
    (path) => realFolder(pathOf(file, 'projects', path) ?? path) === root,
  )
  if (value === undefined && section === undefined) return
  const path = ['projects', section ?? root, 'kbs', kb, field]
  saveConfig(file, withField(file, raw, path, value), PRIVATE_FILE)
}
