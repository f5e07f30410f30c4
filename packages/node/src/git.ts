import type * as childProcess from 'node:child_process'
import { delimiter, isAbsolute } from 'node:path'
import { childProcesses } from './system.js'

const TIMEOUT_MS = 10_000

/** A clone can hold a folder that looks like a bare repository, with a config of its choosing. */
const SAFE_CONFIG: readonly string[] = [
  'safe.bareRepository=explicit',
  'core.fsmonitor=false',
  'core.quotePath=false',
]

/** For a quick question whose answer is parsed: git takes paths literally, fetches nothing and speaks English. */
const QUERY_ENVIRONMENT: NodeJS.ProcessEnv = {
  GIT_LITERAL_PATHSPECS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  LC_ALL: 'C',
}

/** Git sets these for a hook. They would point at the hook's repository, whatever the working directory. */
const NOT_INHERITED: NodeJS.ProcessEnv = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
}

export interface GitOptions {
  input?: string
  /** Variables to add to the user's own. `QUERY_ENVIRONMENT` by default. */
  env?: NodeJS.ProcessEnv
  /** Ten seconds by default, and 0 for no limit. */
  timeoutMs?: number
}

export interface GitResult<Output> {
  /** Null if git could not be started, or was stopped. */
  status: number | null
  stdout: Output
  stderr: string
  /** Why there is no status. */
  error?: Error
}

function buildCommand(
  cwd: string,
  args: readonly string[],
  { env = QUERY_ENVIRONMENT, timeoutMs = TIMEOUT_MS }: GitOptions,
): [string, string[], childProcess.CommonOptions & { cwd: string; maxBuffer: number }] {
  // A relative or empty part of PATH could find a `git` that came with the repository.
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined
  // Windows also looks in the current folder. This process does the search, so the variable must be set here.
  if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1'
  return [
    'git',
    [...SAFE_CONFIG.flatMap((setting) => ['-c', setting]), ...args],
    { cwd, env: { ...process.env, PATH, ...NOT_INHERITED, ...env }, timeout: timeoutMs, maxBuffer: 2 ** 31 },
  ]
}

/** Never rejects: a failure is in the result. */
export function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult<Buffer>> {
  const [program, line, settings] = buildCommand(cwd, args, options)
  return new Promise<GitResult<Buffer>>((resolve) => {
    const child = childProcesses().execFile(
      program,
      line,
      { ...settings, encoding: 'buffer' },
      (error, stdout, stderr) => {
        const status = error === null ? 0 : typeof error.code === 'number' ? error.code : null
        resolve({ status, stdout, stderr: stderr.toString(), ...(error && status === null && { error }) })
      },
    )
    // If git leaves without reading its input, its exit status tells why.
    child.stdin?.on('error', () => {}).end(options.input)
  }).catch((error: Error) => ({ status: null, stdout: Buffer.alloc(0), stderr: '', error }))
}

/** For work inside a SQLite transaction, which cannot wait for a promise. */
export function runGitSync(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): GitResult<string> {
  const [program, line, settings] = buildCommand(cwd, args, options)
  const { status, stdout, stderr, error } = childProcesses().spawnSync(program, line, {
    ...settings,
    input: options.input,
    encoding: 'utf8',
  })
  return { status, stdout: stdout ?? '', stderr: stderr ?? '', error }
}

/** Returns what git prints, or undefined if it fails or is not installed. */
export async function gitBytes(cwd: string, args: readonly string[]): Promise<Buffer | undefined> {
  const { status, stdout } = await runGit(cwd, args)
  return status === 0 ? stdout : undefined
}

/** Returns git's output, trimmed, or undefined if it fails or prints nothing. */
export async function gitLine(cwd: string, ...args: string[]): Promise<string | undefined> {
  return (await gitBytes(cwd, args))?.toString().trim() || undefined
}

/** Splits the output of a command that was given `-z`. Returns undefined if it fails. */
export async function gitList(cwd: string, ...args: string[]): Promise<string[] | undefined> {
  return (await gitBytes(cwd, args))?.toString().split('\0').slice(0, -1)
}

/** Returns the lines that git prints, or undefined if it fails. */
export function gitLinesSync(cwd: string, args: readonly string[], input?: string): string[] | undefined {
  const { status, stdout } = runGitSync(cwd, args, { input })
  return status === 0 ? stdout.split('\n').slice(0, -1) : undefined
}
