// What citations ask git. It is loaded only when a cited file is gone, or a KB is shared between projects.
import { existsSync, readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { digest } from '@mootbook/core'
import { gitBytes, gitLine, gitList, readGitIndex } from '@mootbook/node'
import { MEMORY_FOLDERS } from '../config/built-in.js'

const COMMIT_DIGITS = 12
const COMMIT: RegExp = /^[\da-f]{12}$/

/** The same for the SSH and the HTTPS address of one repository, with or without a login. */
async function hashOrigin(root: string): Promise<string | undefined> {
  const url = await gitLine(root, 'config', '--get', 'remote.origin.url')
  const address = url?.replace(/^(\w+:\/\/)?([^/]*@)?|(\.git)?\/*$/g, '').replace(/:(\d+\/|\/)?/, '/')
  return address && digest(address.toLowerCase())
}

/**
 * Returns the marks that tell a project from others in a shared store: its first commit, which forks have too, and
 * its origin, which shallow clones have too. A project with neither is known by its folder.
 */
export async function identifyProject(root: string): Promise<string[]> {
  const [first, origin] = await Promise.all([
    gitLine(root, 'rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'),
    hashOrigin(root),
  ])
  const marks = [first?.slice(0, COMMIT_DIGITS), origin].filter((mark) => mark !== undefined)
  return marks.length > 0 ? marks : [digest(root)]
}

export async function isSameProject(root: string, marks: readonly string[]): Promise<boolean> {
  if (marks.includes(digest(root)) || marks.includes((await hashOrigin(root)) ?? '')) return true
  const commit = marks.find((mark) => COMMIT.test(mark))
  return (
    commit !== undefined && (await gitBytes(root, ['cat-file', '-e', `${commit}^{commit}`])) !== undefined
  )
}

/** Tells a file that is only not checked out from one that was deleted. It reads git's index once, so use it for one read. */
export class Checkout {
  private readonly root: string
  private readonly skipped: Set<string>
  /** A submodule's own checkout is read on first use. */
  private readonly submodules: Map<string, Checkout | undefined>

  constructor(root: string) {
    const { skipped, submodules } = readGitIndex(root)
    this.root = root
    this.skipped = new Set(skipped)
    this.submodules = new Map(submodules.map((folder) => [folder, undefined]))
  }

  /** Whether a sparse checkout leaves this absent file out, or it lies in a submodule that is not initialised. */
  leavesOut(path: string): boolean {
    if (this.skipped.has(path)) return true
    const folder = [...this.submodules.keys()].find((each) => path.startsWith(`${each}/`))
    if (folder === undefined) return false
    if (!existsSync(join(this.root, folder, '.git'))) return true
    const inner = this.submodules.get(folder) ?? new Checkout(join(this.root, folder))
    this.submodules.set(folder, inner)
    return inner.leavesOut(path.slice(folder.length + 1))
  }
}

const WALKED_FILES = 20_000
const NOT_WALKED: RegExp = /^(\..*|node_modules)$/
const NAMES_ONLY: readonly string[] = ['-z', '--no-renames', '--relative']

/** Lists the files of a project without git. Symlinks are not followed. */
function walk(root: string): string[] {
  const files: string[] = []
  const folders = ['']
  for (const folder of folders) {
    if (files.length + folders.length > WALKED_FILES) break
    try {
      for (const item of readdirSync(join(root, folder), { withFileTypes: true })) {
        if (item.isFile()) files.push(folder + item.name)
        else if (item.isDirectory() && !NOT_WALKED.test(item.name)) folders.push(`${folder}${item.name}/`)
      }
    } catch {
      // A folder that cannot be read holds nothing that could be cited.
    }
  }
  return files
}

/** Sorts paths by how likely each is to be the new name of `old`. */
function rankPaths(paths: readonly string[], old: string): string[] {
  const was = posix.parse(old)
  const folders = new Set(was.dir.split('/'))
  const score = (path: string): number => {
    const { name, ext, dir } = posix.parse(path)
    const parts = dir.split('/')
    const shared = parts.filter((part) => folders.has(part)).length / Math.max(parts.length, folders.size)
    return 4 * Number(name === was.name) + 2 * Number(ext === was.ext) + shared
  }
  return paths
    .filter((path) => !MEMORY_FOLDERS.some((folder) => path.startsWith(`${folder}/`)))
    .map((path): [string, number] => [path, score(path)])
    .sort((a, b) => b[1] - a[1])
    .map(([path]) => path)
}

/** Names the files that a vanished file may have become. It asks git each thing once, so use it for one read. */
export class RenameCandidates {
  private readonly root: string
  private readonly answers: Map<string, Promise<string[] | undefined>> = new Map()
  private readonly lastCommits: Map<string, Promise<string | undefined>> = new Map()
  private walked: string[] | undefined

  constructor(root: string) {
    this.root = root
  }

  /** Yields groups of paths, the likeliest first. With `everywhere`, the last group is every file of the project. */
  async *groups(path: string, everywhere: boolean): AsyncGenerator<string[]> {
    const [untracked = [], staged = []] = await Promise.all([
      this.list('ls-files', '-z', '--others', '--exclude-standard'),
      this.addedSince('HEAD'),
    ])
    yield rankPaths([...staged, ...untracked], path)

    const commit = await this.lastCommit(path)
    const added = await this.addedInstead(path)
    if (added) {
      yield rankPaths(added, path)
      yield rankPaths((await this.addedSince(`${commit}^`)) ?? [], path)
    }

    // Git knows nothing of a file that was never committed, or that went before a shallow clone begins.
    const all = (await this.list('ls-files', '-z')) ?? this.withoutGit()
    const namesake = `/${posix.basename(path)}`
    yield rankPaths(everywhere || !commit ? all : all.filter((each) => `/${each}`.endsWith(namesake)), path)
  }

  /** The files that were added by the commit which deleted this one. Undefined if no commit has deleted it. */
  async addedInstead(path: string): Promise<string[] | undefined> {
    const commit = await this.lastCommit(path)
    if (!commit) return undefined
    const options = ['-r', '--root', '--no-commit-id', '--name-status', ...NAMES_ONLY]
    const changes = (await this.list('diff-tree', ...options, commit)) ?? []
    const withStatus = (statuses: string): string[] =>
      changes.filter((_, at) => at % 2 === 1 && statuses.includes(changes[at - 1] ?? '?'))
    return withStatus('AMT').includes(path) ? undefined : withStatus('A')
  }

  private addedSince(commit: string): Promise<string[] | undefined> {
    return this.list('diff-index', '--cached', '--name-only', '--diff-filter=A', ...NAMES_ONLY, commit, '--')
  }

  private withoutGit(): string[] {
    this.walked ??= walk(this.root)
    return this.walked
  }

  private lastCommit(path: string): Promise<string | undefined> {
    const commit = this.lastCommits.get(path) ?? gitLine(this.root, 'rev-list', '-1', 'HEAD', '--', path)
    this.lastCommits.set(path, commit)
    return commit
  }

  private list(...args: string[]): Promise<string[] | undefined> {
    const answer = this.answers.get(args.join(' ')) ?? gitList(this.root, ...args)
    this.answers.set(args.join(' '), answer)
    return answer
  }
}
