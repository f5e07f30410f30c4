// Asks git what became of cited files that are gone.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { gitLine, runGit } from '@mootbook/node'

type Rename = [from: string, to: string]

export interface Renames {
  staged: Rename[]
  committed: Rename[]
  /** The paths whose renames `committed` has, up to the commit `head`. */
  searched: string[]
  head?: string
}

const RENAMES_ONLY: readonly string[] = ['-M', '--diff-filter=R', '--name-status', '--relative', '-z']

async function listRenames(root: string, args: readonly string[], input?: string): Promise<Rename[]> {
  const [command = '', ...rest] = args
  const { stdout } = await runGit(root, [command, ...RENAMES_ONLY, ...rest], { input })
  const rows = stdout.toString().matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)
  return Array.from(rows, ([, from = '', to = '']) => [from, to])
}

/** Looks for renames only in the commits that touched the paths, since comparing contents is the slow part. */
async function searchCommits(root: string, range: string[], paths: readonly string[]): Promise<Rename[]> {
  if (paths.length === 0) return []
  // Without the full history, git would skip a merged branch that both added a file and renamed it.
  const { stdout } = await runGit(
    root,
    ['rev-list', '--full-history', '--no-merges', '--ignore-missing', ...range, '--stdin'],
    { input: ['--', ...paths, ''].join('\n') },
  )
  if (stdout.length === 0) return []
  const wanted = new Set(paths)
  const renames = await listRenames(root, ['diff-tree', '-r', '--no-commit-id', '--stdin'], stdout.toString())
  return renames.filter(([from]) => wanted.has(from))
}

/** Follows each path through its renames, as far as a file that exists. It reads no commit that `known` covers. */
export async function traceRenames(root: string, gone: readonly string[], known: Renames): Promise<Renames> {
  const head = await gitLine(root, 'rev-parse', '--verify', '--quiet', 'HEAD')
  if (!head) return { staged: [], committed: [], searched: [] }
  const allStaged = await listRenames(root, ['diff-index', '--cached', head, '--'])
  const wasSearched = new Set(known.searched)
  const reached = new Set(gone)
  const committed: Rename[] = []
  for (let paths = [...gone]; paths.length > 0; ) {
    const old = new Set(paths.filter((path) => wasSearched.has(path)))
    const unseen = paths.filter((path) => !old.has(path))
    const found = [
      ...known.committed.filter(([from]) => old.has(from)),
      ...(head === known.head ? [] : await searchCommits(root, [head, `^${known.head}`], [...old])),
      ...(await searchCommits(root, [head], unseen)),
    ]
    committed.push(...new Map(found.map((rename) => [rename.join('\0'), rename])).values())
    const targets = new Set(found.map(([, to]) => to))
    paths = [...targets].filter((path) => !reached.has(path) && !existsSync(join(root, path)))
    for (const path of paths) reached.add(path)
  }
  return { staged: allStaged.filter(([from]) => reached.has(from)), committed, searched: [...reached], head }
}
