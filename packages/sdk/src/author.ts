import { spawnSync } from 'node:child_process'
import type { Warning } from '@mootbook/core'
import { gitEnvironment, SAFE_GIT_OPTIONS } from '@mootbook/store-jsonl/internal/system'

/** `Name <email>` as git has it for this repository, else the login name. */
export function gitAuthor(root: string, warn: (warning: Warning) => void): string {
  const args = ['config', '--null', '--get-regexp', '^user\\.(name|email)$']
  const { stdout } = spawnSync('git', [...SAFE_GIT_OPTIONS, ...args], {
    cwd: root,
    encoding: 'utf8',
    timeout: 5000,
    env: gitEnvironment(),
  })
  // A later value overrides an earlier one, as it does in git.
  const settings = new Map(
    (stdout ?? '').split('\0').map((pair) => pair.split('\n', 2) as [string, string | undefined]),
  )
  const name = settings.get('user.name')?.trim()
  const email = settings.get('user.email')?.trim()
  if (name) return email ? `${name} <${email}>` : name

  const login = process.env.USER || process.env.USERNAME || 'unknown'
  warn({
    code: 'NO_AUTHOR',
    message: `Recorded as "${login}". To name the author, set git's user.name or MOOT_AUTHOR.`,
  })
  return login
}
