import { dirname, join, posix, relative, sep } from 'node:path'
import { MootError } from '@mootbook/core'
import { GitError, Repository } from '@mootbook/store-claims/internal'
import { findRoot, realFolder } from '../root.js'

/** Every file of a KB that the repository holds is in one of these. */
export const MEMORY_FOLDERS: readonly string[] = ['.moot', '.gnosis']

/** The first that exists is the default. On the main branch itself, that leaves what is not yet pushed. */
const DEFAULT_REFS: readonly string[] = [
  ...['origin/HEAD', 'origin/main', 'origin/master'],
  ...['main', 'master', '@{upstream}'],
]

/** A project in git, and the commits to compare its working tree with. */
export interface Range {
  root: string
  git: Repository
  ref: string
  /** The commit that `ref` names, and the one where HEAD parted from it. Absent before the first commit. */
  tip?: string
  base?: string
}

async function findDefaultRef(git: Repository): Promise<string> {
  for (const ref of DEFAULT_REFS)
    if (await git.commitNamed(ref)) return git.text(['rev-parse', '--abbrev-ref', ref])
  return 'HEAD'
}

async function findMergeBase(git: Repository, tip: string, ref: string): Promise<string> {
  try {
    return await git.text(['merge-base', tip, 'HEAD'])
  } catch (error) {
    if (!(error instanceof GitError)) throw error
  }
  // Unrelated histories have no merge base, and are compared as they are.
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) !== 'true') return tip
  throw new MootError(
    'NOT_FOUND',
    `This clone is shallow, and lacks the commit where HEAD parted from ${JSON.stringify(ref)}. Run "git fetch --unshallow" first.`,
  )
}

/** A project below the top of a repository is known by its memory folder, which the branch may have deleted. */
async function findRootAt(git: Repository, root: string, dir: string, commit: string): Promise<string> {
  const paths: string[] = []
  for (let folder = realFolder(dir) ?? root; folder !== root; folder = dirname(folder))
    paths.push(...MEMORY_FOLDERS.map((name) => posix.join(...relative(root, folder).split(sep), name)))
  if (paths.length === 0) return root
  const listed = await git.text([
    '--literal-pathspecs',
    'ls-tree',
    '-z',
    '--name-only',
    commit,
    '--',
    ...paths,
  ])
  const nearest = paths.find((path) => listed.split('\0').includes(path))
  return nearest ? join(root, dirname(nearest)) : root
}

/** With `exact`, a ref that is no branch is its own base, even if it is not in this branch's history. */
export async function resolveRange(
  dir: string,
  given: string | undefined,
  { exact = false }: { exact?: boolean } = {},
): Promise<Range> {
  if (given !== undefined && typeof given !== 'string')
    throw new MootError('INVALID_INPUT', 'The git ref must be a string: a branch, a tag or a commit.')
  const nearest = findRoot(dir)
  const git = new Repository(nearest)
  // This refuses a folder that is not in a repository.
  await git.pathOf('')
  const ref = given ?? (await findDefaultRef(git))
  const tip = /^[^-\0][^\0]*$/.test(ref) ? await git.commitNamed(ref) : undefined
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
  return { root, git: new Repository(root), ref, tip, base }
}
