import { spawnSync } from 'node:child_process'
import { delimiter, isAbsolute } from 'node:path'
import type { Warning } from '@mootbook/core'

/** `Name <email>` as git has it for this repository, else the login name. */
export function gitAuthor(root: string, warn: (warning: Warning) => void): string {
  // A relative or empty part of PATH would find a `git` that came with the repository.
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined
  const { stdout } = spawnSync('git', ['config', '--null', '--get-regexp', '^user\\.(name|email)$'], {
    cwd: root,
    encoding: 'utf8',
    timeout: 5000,
    // Windows would otherwise prefer a git.exe that came with the repository.
    env: { ...process.env, PATH, NoDefaultCurrentDirectoryInExePath: '1' },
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
