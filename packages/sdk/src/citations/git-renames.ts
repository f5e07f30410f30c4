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

/** Renames are looked for in this many of the newest commits, so that a hook ends in time in any repository. */
const MAX_COMMITS = 5000
/** Most renames are this recent, so these commits are tried first. */
const FIRST_COMMITS = 50
/** More paths than this might not fit on a command line. */
const MAX_PATHSPECS = 100
const RENAMES_ONLY: readonly string[] = ['-M', '--diff-filter=R', '--name-status', '--relative', '-z']

async function ask(root: string, args: readonly string[], input?: string): Promise<string> {
  return input === '' ? '' : (await runGit(root, args, { input })).stdout.toString()
}

function parseRenames(output: string): Rename[] {
  return Array.from(output.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g), ([, from = '', to = '']) => [from, to])
}

/** Looks for renames only in the commits that deleted one of the paths, since comparing contents is the slow part. */
async function searchCommits(
  root: string,
  range: string[],
  paths: readonly string[],
  count: number = FIRST_COMMITS,
): Promise<Rename[]> {
  if (paths.length === 0) return []
  const recent = await ask(root, [
    'rev-list',
    `--max-count=${count}`,
    '--no-merges',
    '--ignore-missing',
    ...range,
    '--',
  ])
  const compare = ['diff-tree', '--stdin', '-r']
  const pathspecs = paths.length > MAX_PATHSPECS ? [] : paths
  const deleting = await ask(
    root,
    [...compare, '-s', '--no-renames', '--diff-filter=D', '--', ...pathspecs],
    recent,
  )
  const wanted = new Set(paths)
  const renames = parseRenames(await ask(root, [...compare, '--no-commit-id', ...RENAMES_ONLY], deleting))
  const found = renames.filter(([from]) => wanted.has(from))
  if (count === MAX_COMMITS || recent.split('\n').length <= count) return found
  for (const [from] of found) wanted.delete(from)
  return found.concat(await searchCommits(root, range, [...wanted], MAX_COMMITS))
}

/** Follows each path through its renames, as far as a file that exists. It reads no commit that `known` covers. */
export async function traceRenames(root: string, gone: readonly string[], known: Renames): Promise<Renames> {
  const head = await gitLine(root, 'rev-parse', '--verify', '--quiet', 'HEAD')
  if (!head) return { staged: [], committed: [], searched: [] }
  const staged = parseRenames(await ask(root, ['diff-index', '--cached', ...RENAMES_ONLY, head, '--']))
  const inHead = new Set(staged.map(([from]) => from))
  const wasSearched = new Set(known.searched)
  const searched = new Set<string>()
  const committed = new Map<string, Rename>()
  for (let next = gone; next.length > 0; ) {
    const paths = [...new Set(next)].filter((path) => !searched.has(path) && !inHead.has(path))
    for (const path of paths) searched.add(path)
    const old = new Set(paths.filter((path) => wasSearched.has(path)))
    const unseen = paths.filter((path) => !old.has(path))
    const found = [
      ...known.committed.filter(([from]) => old.has(from)),
      ...(head === known.head ? [] : await searchCommits(root, [head, `^${known.head}`], [...old])),
      ...(await searchCommits(root, [head], unseen)),
    ]
    for (const rename of found) committed.set(rename.join('\0'), rename)
    next = found.map(([, to]) => to).filter((path) => !existsSync(join(root, path)))
  }
  return { staged, committed: [...committed.values()], searched: [...searched], head }
}
