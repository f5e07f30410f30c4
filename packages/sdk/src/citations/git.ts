import { execFile } from 'node:child_process'
import { gitEnvironment, SAFE_GIT_OPTIONS } from '@mootbook/store-jsonl/internal/system'

const TIMEOUT_MS = 10_000

/** What git prints, or nothing if it fails or is not there. It changes nothing and fetches nothing. */
export function gitBytes(root: string, args: readonly string[]): Promise<Buffer | undefined> {
  const env = {
    ...gitEnvironment(),
    GIT_LITERAL_PATHSPECS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
  }
  return new Promise<Buffer | undefined>((done) => {
    const options = { cwd: root, env, encoding: 'buffer', timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 } as const
    execFile('git', [...SAFE_GIT_OPTIONS, ...args], options, (error, output) =>
      done(error ? undefined : output),
    )
  }).catch(() => undefined)
}

export async function gitLine(root: string, ...args: string[]): Promise<string | undefined> {
  return (await gitBytes(root, args))?.toString().trim() || undefined
}

/** For a command that was given `-z`. */
export async function gitList(root: string, ...args: string[]): Promise<string[] | undefined> {
  return (await gitBytes(root, args))?.toString().split('\0').slice(0, -1)
}
