import { readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { gitLine, gitList } from '@mootbook/node'

const WALKED_FILES = 20_000
const NOT_WALKED: RegExp = /^(\..*|node_modules)$/
const MEMORY: RegExp = /^\.(moot|gnosis)\//
const NAMES_ONLY: readonly string[] = ['-z', '--no-renames', '--relative']

/** For a project without git. Symlinks are not followed. */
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

/** The likeliest new names first. */
function ranked(paths: readonly string[], old: string): string[] {
  const was = posix.parse(old)
  const folders = new Set(was.dir.split('/'))
  const scoreOf = (path: string): number => {
    const { name, ext, dir } = posix.parse(path)
    const parts = dir.split('/')
    const shared = parts.filter((part) => folders.has(part)).length / Math.max(parts.length, folders.size)
    return 4 * Number(name === was.name) + 2 * Number(ext === was.ext) + shared
  }
  return paths
    .filter((path) => !MEMORY.test(path))
    .map((path): [string, number] => [path, scoreOf(path)])
    .sort((a, b) => b[1] - a[1])
    .map(([path]) => path)
}

/** Names the files that a vanished file may have become. It asks git each thing once, so use it for one read. */
export class Successors {
  private readonly root: string
  private readonly answers: Map<string, Promise<string[] | undefined>> = new Map()
  private readonly lastCommits: Map<string, Promise<string | undefined>> = new Map()
  private walked: string[] | undefined

  constructor(root: string) {
    this.root = root
  }

  /** Groups of paths, the likeliest first. A group costs nothing until it is asked for. */
  async *of(path: string, { everywhere }: { everywhere: boolean }): AsyncGenerator<string[]> {
    const [untracked = [], staged = []] = await Promise.all([this.untracked(), this.addedSince('HEAD')])
    yield ranked([...staged, ...untracked], path)

    const commit = await this.lastCommit(path)
    const added = await this.addedInstead(path)
    if (added) {
      yield ranked(added, path)
      yield ranked((await this.addedSince(`${commit}^`)) ?? [], path)
    }

    // Git knows nothing of a file that was never committed, or that went before a shallow clone begins.
    const all = (await this.list('ls-files', '-z')) ?? this.withoutGit()
    const namesake = `/${posix.basename(path)}`
    yield ranked(everywhere || !commit ? all : all.filter((each) => `/${each}`.endsWith(namesake)), path)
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

  private untracked(): Promise<string[] | undefined> {
    return this.list('ls-files', '-z', '--others', '--exclude-standard')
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
