import { existsSync, lstatSync } from 'node:fs'
import { join, posix } from 'node:path'
import { MootError, type Warning } from '@mootbook/core'
import { CONFIG_FILE, GNOSIS_FILE, GNOSIS_LOG, isGnosisIn, OWN_LOG } from '@mootbook/log/files'
import type { Segment } from '@mootbook/store-claims/internal'
import { kbsOf, OWN_KB } from '../config/fields.js'
import { parseConfig } from '../config/json-file.js'
import { type Kb, resolveKbs } from '../config/kb.js'
import { type ProjectConfig, readProjectConfig } from '../config/project.js'
import type { UserConfig } from '../config/user.js'
import { decodeText } from '../text.js'
import { MEMORY_FOLDERS, type Range } from './range.js'

/** Where a KB's files are in the repository. */
export interface Location {
  isSigned: boolean
  isGnosis: boolean
  logDir: string
}

/** The project's KBs at one point in history. One that is kept outside the repository has no location. */
export type Locations = Map<string, Location | undefined>

/** The memory's files in one commit. */
export interface Tree {
  kbs: Locations
  /** `differs` is true for a file that the working tree has changed or deleted. */
  files: (Segment & { differs: boolean })[]
  config?: Buffer
}

function locate({ name, store, settings, isInRepository }: Kb, hasGnosis: boolean): Location | undefined {
  if (!isInRepository) return undefined
  const isOwn = name === OWN_KB
  if (store === 'claims')
    return { isSigned: true, isGnosis: false, logDir: isOwn ? '.moot/claims' : `.moot/kbs/${name}/claims` }
  const layout = typeof settings.layout === 'string' ? settings.layout.trim().toLowerCase() : undefined
  const isGnosis = isOwn && (layout ? layout === 'gnosis' : hasGnosis)
  return { isSigned: false, isGnosis, logDir: isOwn ? OWN_LOG : `.moot/kbs/${name}` }
}

/** Git has no versions of a log that lies behind a link or in a submodule, so such a KB has no location either. */
function locateAll(
  root: string,
  project: ProjectConfig,
  user: UserConfig,
  hasGnosis: boolean,
  isLink: (path: string) => boolean,
): Locations {
  return new Map(
    resolveKbs(root, project, user).map((kb) => {
      const location = locate(kb, hasGnosis)
      const paths = location?.isGnosis ? [GNOSIS_FILE, GNOSIS_LOG] : location ? [location.logDir] : []
      const steps = paths.flatMap((path) =>
        path.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/')),
      )
      return [kb.name, steps.some(isLink) ? undefined : location]
    }),
  )
}

/** Whether the KB reads this file. */
export function holdsFile(location: Location | undefined, name: string): boolean {
  if (!location || !name.endsWith('.jsonl') || posix.basename(name).startsWith('.')) return false
  const folder = posix.dirname(name)
  return folder === location.logDir || (location.isGnosis && (name === GNOSIS_FILE || folder === GNOSIS_LOG))
}

export function locateWorkingKbs(
  root: string,
  user: UserConfig,
  warn: (warning: Warning) => void,
): Locations {
  const isLink = (path: string): boolean =>
    existsSync(join(root, path, '.git')) ||
    (existsSync(join(root, path)) && lstatSync(join(root, path)).isSymbolicLink())
  return locateAll(root, readProjectConfig(root, warn), user, isGnosisIn(root), isLink)
}

function parseProjectConfig(root: string, content: Buffer | undefined): ProjectConfig {
  const file = join(root, CONFIG_FILE)
  try {
    const raw = content ? parseConfig(file, decodeText(content, CONFIG_FILE)) : {}
    return { file, kbs: kbsOf(file, raw.kbs), raw }
  } catch (error) {
    if (!(error instanceof MootError)) throw error
    // Otherwise the branch that mends a broken config could not be reviewed.
    return readProjectConfig(root, () => {})
  }
}

/** Lists the files, and reads only the config. That is the commit's own, since a branch can change it to hide a KB. */
export async function readTree(
  { root, git }: Range,
  commit: string | undefined,
  user: UserConfig,
): Promise<Tree> {
  if (commit === undefined) return { kbs: new Map(), files: [] }
  const paths = [commit, '--', ...MEMORY_FOLDERS]
  const [listing, differing] = await Promise.all([
    git.text(['ls-tree', '-r', '-z', ...paths]),
    git.text(['diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', '--relative', ...paths], {
      env: { GIT_OPTIONAL_LOCKS: '0' },
    }),
  ])
  const changed = new Set(differing.split('\0'))
  const files = listing.split('\0').flatMap((row) => {
    const [, blob, name] = /^100\d+ blob (\w+)\t(.*)$/s.exec(row) ?? []
    return blob && name ? [{ blob, name, differs: changed.has(name) }] : []
  })
  const [config] = await git.contents(files.filter(({ name }) => name === CONFIG_FILE))
  const hasGnosis = files.some(({ name }) => name === GNOSIS_FILE || name.startsWith(`${GNOSIS_LOG}/`))
  const links = listing.split('\0').flatMap((row) => /^1[26]0000 \w+ \w+\t(.*)$/s.exec(row)?.[1] ?? [])
  const kbs = locateAll(root, parseProjectConfig(root, config), user, hasGnosis, (path) =>
    links.includes(path),
  )
  // Git calls a file unchanged when a sparse checkout leaves it out, and its events would look deleted.
  const absent = files.find(({ name, differs }) => !differs && !existsSync(join(root, name)))
  if (absent)
    throw new MootError(
      'UNSUPPORTED',
      `This checkout leaves out memory's files, so they cannot be compared. Run "git sparse-checkout add ${absent.name.split('/')[0]}" in ${root}.`,
    )
  return { kbs, files, config }
}
