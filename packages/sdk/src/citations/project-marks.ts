import { digest } from '@mootbook/core'
import { gitBytes, gitLine } from '@mootbook/node'

const COMMIT_DIGITS = 12
const COMMIT: RegExp = /^[\da-f]{12}$/

/** The same for the SSH and the HTTPS address of one repository, with or without a login. */
async function originMark(root: string): Promise<string | undefined> {
  const url = await gitLine(root, 'config', '--get', 'remote.origin.url')
  const address = url?.replace(/^(\w+:\/\/)?([^/]*@)?|(\.git)?\/*$/g, '').replace(/:(\d+\/|\/)?/, '/')
  return address && digest(address.toLowerCase())
}

/**
 * What tells a project from others in a store that they share: its first commit, which forks have too, and its
 * origin, which shallow clones have too. With neither, its folder.
 */
export async function marksOf(root: string): Promise<string[]> {
  const [first, origin] = await Promise.all([
    gitLine(root, 'rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'),
    originMark(root),
  ])
  const marks = [first?.slice(0, COMMIT_DIGITS), origin].filter((mark) => mark !== undefined)
  return marks.length > 0 ? marks : [digest(root)]
}

export async function hasMarks(root: string, marks: readonly string[]): Promise<boolean> {
  if (marks.includes(digest(root)) || marks.includes((await originMark(root)) ?? '')) return true
  const commit = marks.find((mark) => COMMIT.test(mark))
  return (
    commit !== undefined && (await gitBytes(root, ['cat-file', '-e', `${commit}^{commit}`])) !== undefined
  )
}
