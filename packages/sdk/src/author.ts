import type { Warning } from '@mootbook/core'
import { runGitSync } from '@mootbook/node'

/** `Name <email>` as git has it for this repository, else the login name. */
export function gitAuthor(root: string, warn: (warning: Warning) => void): string {
  const args = ['config', '--null', '--get-regexp', '^user\\.(name|email)$']
  const { stdout } = runGitSync(root, args)
  // A later value overrides an earlier one, as it does in git.
  const settings = new Map(
    stdout.split('\0').map((pair) => pair.split('\n', 2) as [string, string | undefined]),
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
