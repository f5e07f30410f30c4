// For the commands that review or sync memory. It is an entry of its own, so that a search does not load it.
import { type GitOptions, runGit } from './git.js'
import { parsePatches, patchOptions } from './repository.js'
import { parseLine } from './text.js'

/** `MootError`. This package imports nothing of ours, so its caller supplies the class. */
type ErrorClass = new (code: 'STORAGE' | 'UNSUPPORTED', message: string, options?: ErrorOptions) => Error

/** An item of a commit's tree. */
export interface TreeItem {
  path: string
  /** The id of its git object. */
  object: string
  /** False for a symbolic link, a submodule or a folder. */
  isFile: boolean
}

/**
 * Git commands whose failure the user must hear of. They have no time limit, since a partial clone may fetch.
 * They keep the user's locale and git variables, which hooks and credential helpers inherit.
 */
export class GitCommands {
  private readonly cwd: string
  private readonly Failure: ErrorClass

  constructor(cwd: string, Failure: ErrorClass) {
    this.cwd = cwd
    this.Failure = Failure
  }

  /** Returns what git prints. Throws `STORAGE` if git fails, and `UNSUPPORTED` if it is not installed. */
  async run(args: readonly string[], { input, env = {} }: GitOptions = {}): Promise<Buffer> {
    const { status, stdout, stderr, error } = await runGit(this.cwd, args, { input, env, timeoutMs: 0 })
    if (status === 0) return stdout
    if (error && 'syscall' in error)
      throw new this.Failure('UNSUPPORTED', 'This needs git. Install it and put it on the PATH.', {
        cause: error,
      })
    // An address may hold a password.
    throw new this.Failure(
      'STORAGE',
      `git ${args[0]} failed: ${stderr.replace(/\/\/[^/@\s]*@/g, '//').trim()}`,
    )
  }

  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).toString().trim()
  }

  /** As `text`, but returns undefined if git runs and fails. */
  async tryText(args: readonly string[]): Promise<string | undefined> {
    try {
      return await this.text(args)
    } catch (error) {
      if ((error as { code?: string }).code === 'STORAGE') return undefined
      throw error
    }
  }

  /** The path from the top of the repository to this folder: empty, or ending in a slash. Throws outside one. */
  async prefix(): Promise<string> {
    try {
      const output = await this.run(['rev-parse', '--show-prefix'], { env: { LC_ALL: 'C' } })
      return output.toString().replace(/\n$/, '')
    } catch (cause) {
      if (!String(cause).includes('not a git repository')) throw cause
      const message = `${this.cwd} is not in a git repository. Run "git init" there first.`
      throw new this.Failure('UNSUPPORTED', message, { cause })
    }
  }

  /** The commit that a ref names, if it names one. */
  async resolveCommit(ref: string): Promise<string | undefined> {
    // In two steps, since a search such as `:/text` would take the suffix for more text.
    const object = await this.tryText(['rev-parse', '--verify', '--quiet', ref])
    // A negated name, `^HEAD`, is verified too.
    if (object === undefined || object.startsWith('^')) return undefined
    return this.tryText(['rev-parse', '--verify', '--quiet', `${object}^{commit}`])
  }

  /** Runs `git ls-tree` with these arguments. */
  async listTree(args: readonly string[]): Promise<TreeItem[]> {
    const listing = await this.text(['ls-tree', '-z', ...args], { env: { GIT_LITERAL_PATHSPECS: '1' } })
    return listing.split('\0').flatMap((row) => {
      const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(row) ?? []
      return mode && object && path ? [{ path, object, isFile: mode.startsWith('100') }] : []
    })
  }

  /** Reads the content of each file, in one call. */
  async readFiles(files: readonly TreeItem[]): Promise<{ path: string; bytes: Buffer }[]> {
    if (files.length === 0) return []
    const input = files.map(({ object }) => `${object}\n`).join('')
    const output = await this.run(['cat-file', '--batch'], { input })
    let offset = 0
    return files.map(({ path, object }) => {
      const start = output.indexOf('\n', offset) + 1
      const end = start + Number(output.toString('latin1', offset, start).split(' ')[2])
      // Git reports a lost object and succeeds. Taking it for an empty file would pass any check.
      if (Number.isNaN(end))
        throw new this.Failure('STORAGE', `git cat-file failed: the object ${object} of ${path} is missing.`)
      offset = end + 1
      return { path, bytes: output.subarray(start, end) }
    })
  }
}

/** How many ids one search looks for, so that its pattern fits on a command line. */
const MAX_IDS = 200

/**
 * Maps each event id that git has under `paths` to the abbreviated commit that added it, preferring this branch's
 * history. Finds nothing outside a repository. `guard` is passed to `parseLine`.
 */
export async function findCommits(
  cwd: string,
  ids: readonly string[],
  paths: readonly string[],
  guard: Parameters<typeof parseLine>[1],
): Promise<Map<string, string>> {
  const found = new Map<string, string>()
  // Stored ids are untrusted, and go into a regular expression.
  const plain = [...new Set(ids)].filter((id) => /^[\w-]{1,64}$/.test(id)).slice(0, MAX_IDS)
  for (const revisions of [['HEAD'], ['--all', '--reflog']]) {
    const sought = new Set(plain.filter((id) => !found.has(id)))
    if (sought.size === 0) break
    const selection = [`-G"id": ?"(${[...sought].join('|')})"`, ...revisions]
    const { status, stdout } = await runGit(
      cwd,
      ['log', ...patchOptions('%H'), '--full-history', '--date-order', ...selection, '--', ...paths],
      { env: { GIT_LITERAL_PATHSPECS: '1' }, timeoutMs: 0 },
    )
    for (const { header, added } of status === 0 ? parsePatches(stdout) : []) {
      for (const bytes of added) {
        const line = parseLine(bytes, guard)
        const id = line && 'value' in line && (line.value as { id?: string } | null)?.id
        if (id && sought.has(id)) found.set(id, header.slice(0, 12))
      }
    }
  }
  return found
}
