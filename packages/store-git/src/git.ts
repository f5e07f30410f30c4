// Reads commits from git. Only plumbing commands are used, whose output no config changes, and no file's content is
// read, so a partial clone has all that is needed.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { MootError } from '@mootbook/core'
import { type GitResult, runGit, temporaryPath } from '@mootbook/node'

/** Older versions of git ignore `GIT_NO_LAZY_FETCH`, so every protocol is forbidden too. */
const ENVIRONMENT: NodeJS.ProcessEnv = {
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_FLUSH: '0',
  LC_ALL: 'C',
}
/** Some tools paste whole logs into a message. */
const MAX_COMMIT_BYTES: number = 32 * 1024

export interface Commit {
  hash: string
  parents: string[]
  /** `Name <email>`. */
  author: string
  /** When it was authored, in UTC. */
  date: string
  message: string
}

export interface ChangedFile {
  /** From the project's folder. */
  path: string
  /** `A` for added, `D` for deleted, and another letter for modified. */
  status: string
  /** The id of the content that was added or deleted. */
  object: string
}

function run(root: string, args: string[], lines: readonly string[] = []): Promise<GitResult<Buffer>> {
  return runGit(root, args, {
    env: ENVIRONMENT,
    timeoutMs: 0,
    input: lines.map((line) => `${line}\n`).join(''),
  })
}

function toError({ stderr, error }: GitResult<Buffer>): MootError {
  const why = error && 'syscall' in error ? 'git is not on the PATH.' : stderr.trim() || 'git was stopped.'
  return new MootError('STORAGE', `The history could not be read: ${why}`, { cause: error })
}

/** Resolves to undefined on a branch that has no commit yet. */
export async function resolveHead(root: string): Promise<string | undefined> {
  const result = await run(root, ['rev-parse', '--verify', '--quiet', 'HEAD'])
  if (result.status !== 0 && result.status !== 1) throw toError(result)
  return result.stdout.toString().trim() || undefined
}

/** Lists commits, each before its parents. */
export async function listCommits(root: string, ...revisions: string[]): Promise<string[]> {
  const result = await run(root, ['rev-list', '--date-order', ...revisions, '--'])
  if (result.status !== 0) throw toError(result)
  return result.stdout.toString('latin1').split('\n').slice(0, -1)
}

function decode(bytes: Buffer): string {
  const text = bytes.toString()
  if (!text.includes('\ufffd')) return text
  const header = text.slice(0, text.indexOf('\n\n'))
  try {
    // Git takes a message that is not UTF-8, and names no encoding, for Latin-1.
    const encoding = /^encoding (.+)$/m.exec(header)?.[1]
    return encoding || bytes.length < MAX_COMMIT_BYTES
      ? new TextDecoder(encoding ?? 'latin1').decode(bytes)
      : text
  } catch {
    return text
  }
}

function parseCommit(hash: string, object: string): Commit {
  const end = object.indexOf('\n\n')
  const header = end < 0 ? object : object.slice(0, end)
  const [, author = '', seconds] = /^author (.*>) +(\d{1,11}) /m.exec(header) ?? []
  return {
    hash,
    parents: Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent = '']) => parent),
    author: author.trim(),
    date: new Date(1000 * Number(seconds ?? 0)).toISOString(),
    message: end < 0 ? '' : object.slice(end + 2),
  }
}

/** Resolves to the commits in the order of `hashes`. */
export async function readCommits(root: string, hashes: readonly string[]): Promise<Commit[]> {
  const result = await run(root, ['cat-file', '--batch', '--buffer'], hashes)
  if (result.status !== 0) throw toError(result)
  const { stdout } = result
  let offset = 0
  return hashes.map((hash) => {
    const start = stdout.indexOf('\n', offset) + 1
    const size = Number(stdout.toString('latin1', offset, start).split(' ')[2])
    if (Number.isNaN(size)) throw toError({ ...result, stderr: `the commit ${hash} is missing.` })
    offset = start + size + 1
    return parseCommit(hash, decode(stdout.subarray(start, start + Math.min(size, MAX_COMMIT_BYTES))))
  })
}

/** A read-only sandbox can compare this many commits, since they need no file. */
const MAX_PIPED = 200

/** For many commits git writes to a file, because a pipe would fill up and stop it while this process is indexing. */
async function compareTrees(root: string, commits: readonly Commit[]): Promise<string> {
  const output = commits.length > MAX_PIPED ? temporaryPath(tmpdir()) : undefined
  if (output) writeFileSync(output, '', { flag: 'wx', mode: 0o600 })
  try {
    const result = await run(
      root,
      [
        'diff-tree',
        '--stdin',
        '-r',
        '-z',
        '--root',
        '--no-renames',
        '--relative',
        ...(output ? [`--output=${output}`] : []),
      ],
      commits.map(({ hash, parents }) => [hash, ...parents.slice(0, 1)].join(' ')),
    )
    // Git stops at the first tree that a partial clone lacks. The commits after it are known by their words alone.
    if (result.status !== 0 && !/read tree|bad tree|tree object|promisor/.test(result.stderr))
      throw toError(result)
    return (output ? readFileSync(output) : result.stdout).toString()
  } finally {
    if (output) rmSync(output, { force: true })
  }
}

/** Maps each commit's hash to the files below `root` in which it differs from its first parent. */
export async function readChanges(
  root: string,
  commits: readonly Commit[],
): Promise<Map<string, ChangedFile[]>> {
  const fields = (await compareTrees(root, commits)).split('\0')
  const changes = new Map<string, ChangedFile[]>()
  let files: ChangedFile[] = []
  for (let at = 0; at < fields.length - 1; at++) {
    const field = fields[at] ?? ''
    if (field.startsWith(':')) {
      const [, , before = '', after = '', status = ''] = field.split(' ')
      files.push({
        path: (fields[++at] ?? '').normalize('NFC'),
        status,
        object: status === 'D' ? before : after,
      })
    } else {
      files = []
      changes.set(field, files)
    }
  }
  return changes
}
