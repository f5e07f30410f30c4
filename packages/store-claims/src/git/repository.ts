import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { MootError } from '@mootbook/core'
import { type LogLine, linesIn } from '@mootbook/log'
import { asUtf8 } from '@mootbook/log/files'
import { runGit } from '@mootbook/node'
import { SYNC_REF, syncRefOf } from './refs.js'

/** Events carry their own authors, so the commits that ferry them need none of the user's. */
const COMMITTER: NodeJS.ProcessEnv = {
  GIT_AUTHOR_NAME: 'Mootbook',
  GIT_AUTHOR_EMAIL: 'sync@mootbook.invalid',
  GIT_COMMITTER_NAME: 'Mootbook',
  GIT_COMMITTER_EMAIL: 'sync@mootbook.invalid',
}

/** A file of the log in a commit. */
export interface Segment {
  name: string
  blob: string
}

/** Git ran and said no. */
export class GitError extends MootError {
  constructor(command: string, said: string) {
    // An address may hold a password.
    super('STORAGE', `git ${command} failed: ${said.replace(/\/\/[^/@\s]*@/g, '//').trim()}`)
  }
}

/** Keeps a remote or a ref from being read as one of git's options. */
export function checkOperand(value: unknown, what: string): string {
  if (typeof value === 'string' && /^[^-\s\0][^\0\n]*$/.test(value)) return value
  throw new MootError('INVALID_INPUT', `${what} must be text that does not begin with a dash.`)
}

/** Git's plumbing, which touches no branch, index or working file. */
export class Repository {
  private readonly root: string

  constructor(root: string) {
    this.root = root
  }

  async run(
    args: readonly string[],
    { input, env }: { input?: string; env?: NodeJS.ProcessEnv } = {},
  ): Promise<Buffer> {
    // A partial clone may have to fetch what is asked for, which takes as long as it takes.
    const options = {
      input,
      env: { GIT_NO_LAZY_FETCH: undefined, GIT_LITERAL_PATHSPECS: undefined, ...env },
      timeoutMs: 0,
    }
    const { status, stdout, stderr, error } = await runGit(this.root, args, options)
    if (status === 0) return stdout
    if (error && 'syscall' in error)
      throw new MootError('UNSUPPORTED', 'This needs git. Install it and put it on the PATH.', {
        cause: error,
      })
    throw new GitError(args[0] ?? '', stderr)
  }

  async text(args: readonly string[], options?: Parameters<Repository['run']>[1]): Promise<string> {
    return (await this.run(args, options)).toString().trim()
  }

  /** A folder of the project, as a path from the top of the repository. */
  async pathOf(dir: string): Promise<string> {
    try {
      const prefix = await this.run(['rev-parse', '--show-prefix'], { env: { LC_ALL: 'C' } })
      return prefix.toString().replace(/\n$/, '') + dir
    } catch (cause) {
      if (!(cause instanceof GitError) || !cause.message.includes('not a git repository')) throw cause
      throw new MootError(
        'UNSUPPORTED',
        `${this.root} is not in a git repository. Run "git init" there first.`,
        { cause },
      )
    }
  }

  async commitNamed(ref: string): Promise<string | undefined> {
    try {
      // In two steps, since a search such as `:/text` would take the suffix for more text.
      const object = await this.text(['rev-parse', '--verify', '--quiet', ref])
      // A negated name, `^HEAD`, is verified too.
      if (object.startsWith('^')) return undefined
      return await this.text(['rev-parse', '--verify', '--quiet', `${object}^{commit}`])
    } catch (error) {
      if (error instanceof GitError) return undefined
      throw error
    }
  }

  /** The lines of a KB as a commit has them. `SYNC_REF` stands for this KB's own sync ref. */
  async logAt(ref: string, dir: string): Promise<Iterable<LogLine>> {
    checkOperand(ref, 'The git ref')
    const folder = await this.pathOf(dir)
    const commit = await this.commitNamed(ref === SYNC_REF ? syncRefOf(folder) : ref)
    if (commit) return this.linesOf(await this.segmentsAt(commit, folder))
    const why = ref === SYNC_REF ? ': this KB has not synced any event yet' : ' in this repository'
    throw new MootError('NOT_FOUND', `${JSON.stringify(ref)} names no commit${why}.`)
  }

  async segmentsAt(commit: string | undefined, folder: string): Promise<Segment[]> {
    if (commit === undefined) return []
    const listing = await this.text(['ls-tree', '-z', '--full-tree', commit, '--', `${folder}/`], {
      env: { GIT_LITERAL_PATHSPECS: '1' },
    })
    return listing.split('\0').flatMap((row) => {
      const [, blob, name] = /^100\d+ blob (\w+)\t(.*\.jsonl)$/s.exec(row) ?? []
      return blob && name ? [{ blob, name }] : []
    })
  }

  /** The content of each file, in order. */
  async contents(files: readonly Segment[]): Promise<Buffer[]> {
    if (files.length === 0) return []
    const output = await this.run(['cat-file', '--batch'], {
      input: files.map(({ blob }) => `${blob}\n`).join(''),
    })
    let offset = 0
    return files.map(({ name, blob }) => {
      const start = output.indexOf('\n', offset) + 1
      const end = start + Number(output.toString('latin1', offset, start).split(' ')[2])
      // Git reports a lost object and succeeds. Taking it for an empty file would pass any check.
      if (Number.isNaN(end)) throw new GitError('cat-file', `the object ${blob} of ${name} is missing.`)
      offset = end + 1
      return output.subarray(start, end)
    })
  }

  async linesOf(segments: readonly Segment[]): Promise<Iterable<LogLine>> {
    const contents = await this.contents(segments)
    return (function* (): Generator<LogLine> {
      for (const [at, bytes] of contents.entries()) yield* linesIn(segments[at]?.name ?? '', asUtf8(bytes))
    })()
  }

  /** A commit that adds files to `parent`, made in an index of its own. */
  async commitOnto(
    parent: string | undefined,
    files: readonly { path: string; text: string }[],
    message: string,
  ): Promise<string> {
    const scratch = mkdtempSync(join(tmpdir(), 'moot-sync-'))
    const env = { ...COMMITTER, GIT_INDEX_FILE: join(scratch, 'index') }
    try {
      await this.run(['read-tree', '--no-sparse-checkout', parent ?? '--empty'], { env })
      for (const { path, text } of files) {
        const blob = await this.text(['hash-object', '-w', '--stdin'], { input: text })
        await this.run(['update-index', '--no-split-index', '-z', '--index-info'], {
          env,
          input: `100644 ${blob}\t${path}\0`,
        })
      }
      const tree = await this.text(['write-tree'], { env })
      return await this.text(
        ['commit-tree', '--no-gpg-sign', tree, '-m', message, ...(parent ? ['-p', parent] : [])],
        { env },
      )
    } finally {
      rmSync(scratch, { recursive: true, force: true })
    }
  }
}
