// What a review reads from git: which commit to compare with, memory's files in a commit, and the commits since.
import { existsSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { eventFault, type MemoryEvent, MootError } from '@mootbook/core'
import { invalid, isObject, jsonBulkFault, type KbFiles } from '@mootbook/core/driver'
import {
  CONFIG_FILE,
  listNotCheckedOut,
  parseLine,
  parsePatches,
  patchOptions,
  statIfExists,
} from '@mootbook/node'
import { GitCommands, type TreeItem } from '@mootbook/node/git-commands'
import { MEMORY_FOLDERS } from '../config/built-in.js'
import { parseConfig } from '../config/json-file.js'
import { type Kb, resolveKbs } from '../config/kbs.js'
import {
  checkProjectConfig,
  type ProjectConfig,
  readProjectConfig,
  type UserConfig,
  type Warn,
} from '../config/read.js'
import { findRoot, realFolder } from '../config/root.js'
import { loadFiles } from '../config/stores.js'
import { decodeText } from '../text.js'

/** A project in git, and the commits to compare its working tree with. */
export interface Range {
  root: string
  git: GitCommands
  ref: string
  /** The commit that `ref` names, and the one where HEAD parted from it. Absent before the first commit. */
  tip?: string
  base?: string
}

/** A KB's files in one version of the project, and the name of the store that reads them. */
export type StoreFiles = KbFiles & { store: string }

/** The project's KBs in one version, by name. A KB that git has no versions of has no files. */
type KbMap = Map<string, StoreFiles | undefined>

/** Memory's files in one commit. */
export interface Tree {
  kbs: KbMap
  /** `differs` is true for a file that the working tree has changed or deleted. */
  files: (TreeItem & { differs: boolean })[]
  config?: Buffer
}

/** What one commit did to the lines of memory's files. */
export interface Commit {
  id: string
  author: string
  /** The ids of the lines that it deleted or reworded. Moving a line to another file is neither. */
  changed: string[]
  /** The purges that it added. */
  purges: MemoryEvent[]
}

/** The first that exists is the default. On the main branch itself, that leaves what is not yet pushed. */
const DEFAULT_REFS: readonly string[] = [
  'origin/HEAD',
  'origin/main',
  'origin/master',
  'main',
  'master',
  '@{upstream}',
]

async function findDefaultRef(git: GitCommands): Promise<string> {
  for (const ref of DEFAULT_REFS)
    if (await git.resolveCommit(ref)) return git.text(['rev-parse', '--abbrev-ref', ref])
  return 'HEAD'
}

async function findMergeBase(git: GitCommands, tip: string, ref: string): Promise<string> {
  const base = await git.tryText(['merge-base', tip, 'HEAD'])
  if (base) return base
  // Unrelated histories have no merge base, and are compared as they are.
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) !== 'true') return tip
  throw new MootError(
    'NOT_FOUND',
    `This clone is shallow, and lacks the commit where HEAD parted from ${JSON.stringify(ref)}. Run "git fetch --unshallow" first.`,
  )
}

/** A project below the top of a repository is known by its memory folder, which the branch may have deleted. */
async function findRootAt(git: GitCommands, root: string, dir: string, commit: string): Promise<string> {
  const paths: string[] = []
  for (let folder = realFolder(dir) ?? root; folder !== root; folder = dirname(folder))
    paths.push(...MEMORY_FOLDERS.map((name) => posix.join(...relative(root, folder).split(sep), name)))
  const items = paths.length > 0 ? await git.listTree([commit, '--', ...paths]) : []
  const nearest = paths.find((path) => items.some((item) => item.path === path))
  return nearest ? join(root, dirname(nearest)) : root
}

/** With `exact`, a ref that is not a branch is its own base, even if it is not in this branch's history. */
export async function resolveRange(
  dir: string,
  given: string | undefined,
  exact: boolean = false,
): Promise<Range> {
  if (given !== undefined && typeof given !== 'string')
    throw invalid('The git ref must be a string: a branch, a tag or a commit.')
  const nearest = findRoot(dir)
  const git = new GitCommands(nearest, MootError)
  const ref = given ?? (await findDefaultRef(git))
  const tip = /^[^-\0][^\0]*$/.test(ref) ? await git.resolveCommit(ref) : undefined
  // This refuses a folder that is not in a repository.
  if (!tip) await git.prefix()
  if (!tip && given === undefined) return { root: nearest, git, ref }
  if (!tip)
    throw new MootError(
      'NOT_FOUND',
      `Git knows no commit ${JSON.stringify(ref)} in this project. Name one branch, tag or commit, and fetch it if the clone is shallow.`,
    )
  const isOwnBase =
    exact && !/^refs\/(heads|remotes)\//.test(await git.text(['rev-parse', '--symbolic-full-name', ref]))
  const base = isOwnBase ? tip : await findMergeBase(git, tip, ref)
  const root = await findRootAt(git, nearest, dir, base)
  return { root, git: new GitCommands(root, MootError), ref, tip, base }
}

/** Asks each KB's store where its files are. Git has no versions of files behind a link or in a submodule. */
async function locateKbs(
  kbs: readonly Kb[],
  exists: (path: string) => boolean,
  isLink: (path: string) => boolean,
): Promise<KbMap> {
  const crossesLink = (path: string): boolean =>
    path !== '.' && (isLink(path) || crossesLink(posix.dirname(path)))
  const located: KbMap = new Map()
  for (const { name, store, settings, isInRepository } of kbs) {
    const files = isInRepository && (await loadFiles(store))?.locate({ kb: name, settings }, exists)
    located.set(name, files && !files.paths.some(crossesLink) ? { ...files, store } : undefined)
  }
  return located
}

export function locateWorkingKbs(root: string, user: UserConfig, warn?: Warn): Promise<KbMap> {
  return locateKbs(
    resolveKbs(root, readProjectConfig(root, warn), user),
    (path) => statIfExists(join(root, path)) !== undefined,
    (path) =>
      existsSync(join(root, path, '.git')) || statIfExists(join(root, path))?.isSymbolicLink() === true,
  )
}

function parseCommittedConfig(root: string, bytes: Buffer | undefined): ProjectConfig {
  const file = join(root, CONFIG_FILE)
  try {
    const { kbs } = bytes ? parseConfig(file, decodeText(bytes, CONFIG_FILE)) : {}
    return checkProjectConfig(file, { kbs }, () => {})
  } catch (error) {
    if (!(error instanceof MootError)) throw error
    // Otherwise the branch that mends a broken config could not be reviewed.
    return readProjectConfig(root)
  }
}

/** Lists a commit's files and locates its KBs. It uses the commit's own config, since a branch can change it to hide a KB. */
export async function readTree(
  { root, git }: Range,
  commit: string | undefined,
  user: UserConfig,
): Promise<Tree> {
  if (commit === undefined) return { kbs: new Map(), files: [] }
  const paths = [commit, '--', ...MEMORY_FOLDERS]
  const [items, diff] = await Promise.all([
    git.listTree(['-r', ...paths]),
    // `git diff` may lock git's index, which would make the user's own commands fail while the page is open.
    // This may also name a file that was only touched, which is then read for nothing.
    git.text(['diff-index', '--name-only', '-z', '--no-renames', '--relative', ...paths]),
  ])
  const changed = new Set(diff.split('\0'))
  const blobs = items.filter(({ isFile }) => isFile)
  // Git calls an absent file unchanged if a sparse checkout leaves it out, or if it was told to assume so.
  const absent = blobs.filter(({ path }) => !changed.has(path) && !existsSync(join(root, path)))
  const [leftOut] = absent.length > 0 ? listNotCheckedOut(root, MEMORY_FOLDERS) : []
  if (leftOut)
    throw new MootError(
      'UNSUPPORTED',
      `This checkout leaves out memory's files, so they cannot be compared. Run "git sparse-checkout add ${leftOut}" in ${root}.`,
    )
  for (const { path } of absent) changed.add(path)
  const files = blobs.map((item) => ({ ...item, differs: changed.has(item.path) }))
  const [config] = await git.readFiles(files.filter(({ path }) => path === CONFIG_FILE))
  const kbs = await locateKbs(
    resolveKbs(root, parseCommittedConfig(root, config?.bytes), user),
    (path) => files.some((file) => `${file.path}/`.startsWith(`${path}/`)),
    (path) => items.some((item) => !item.isFile && item.path === path),
  )
  return { kbs, files, config: config?.bytes }
}

function parseLogLines(
  lines: readonly Buffer[],
): { id: string; json: string; value: Record<string, unknown> }[] {
  return lines.flatMap((bytes) => {
    const line = parseLine(bytes, jsonBulkFault)
    if (!line || !('value' in line) || !isObject(line.value) || typeof line.value.id !== 'string') return []
    return { id: line.value.id, json: line.json, value: line.value }
  })
}

/** The commits on either side since the base, newest first. */
export async function readCommits({ git, base, tip = 'HEAD' }: Range): Promise<Commit[]> {
  if (!base) return []
  const options = [...patchOptions('%H %an <%ae>'), '--full-history', '--date-order']
  const output = await git.run(['log', ...options, 'HEAD', tip, `^${base}`, '--', ...MEMORY_FOLDERS])
  return parsePatches(output).map(({ header, ...patch }) => {
    const [id = '', ...author] = header.split(' ')
    const added = parseLogLines(patch.added)
    const kept = new Set(added.map(({ json }) => json))
    return {
      id,
      author: author.join(' '),
      changed: parseLogLines(patch.removed).flatMap((line) => (kept.has(line.json) ? [] : line.id)),
      purges: added.flatMap(({ value }) =>
        value.type === 'redact' && !eventFault(value) ? [value as unknown as MemoryEvent] : [],
      ),
    }
  })
}
