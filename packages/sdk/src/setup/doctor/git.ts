import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { gitLine, gitList } from '@mootbook/node'
import { shellLine } from '../command.js'
import { adviceOnGitHook } from '../git-hook/install.js'
import { CONFIG_FILE, JOURNAL_FILE } from '../journal.js'
import { ignoredOf } from '../notes.js'
import { type Check, fault, ok, warning } from './check.js'

const SUBJECT = 'git'
const FOLDERS: readonly string[] = ['.moot', '.gnosis']
const SETTINGS: readonly string[] = [CONFIG_FILE, JOURNAL_FILE]
/** Stands for the segment that the next write makes. */
const NEXT_SEGMENT = 'log/next.jsonl'

function isMemory(path: string): boolean {
  return path.endsWith('.jsonl')
}

function named([first, ...rest]: readonly string[]): string {
  return rest.length > 0 ? `${first} and ${rest.length} more` : `${first}`
}

export async function checkGit(root: string): Promise<Check[]> {
  if (!(await gitLine(root, 'rev-parse', '--git-dir')))
    return [
      warning(
        SUBJECT,
        'This is not a repository that git can read, so memory is not shared.',
        'Run "git status" to see why.',
      ),
    ]
  const outside = async (...flags: string[]): Promise<string[]> => {
    const paths = await gitList(
      root,
      'ls-files',
      '-z',
      '--others',
      '--exclude-standard',
      ...flags,
      '--',
      ...FOLDERS,
    )
    return (paths ?? []).filter((path) => isMemory(path) || SETTINGS.includes(path))
  }
  const next = `${existsSync(join(root, '.gnosis')) ? '.gnosis' : '.moot'}/${NEXT_SEGMENT}`
  const [untracked, ignored, future, advice] = await Promise.all([
    outside(),
    outside('--ignored'),
    ignoredOf(root, [next]),
    adviceOnGitHook(root),
  ])

  const checks: Check[] = []
  const [hidden] = [...ignored, ...future]
  if (hidden) {
    const what = ignored.length > 0 ? named(ignored) : 'new memory'
    const fix = `Take out the rule that this shows: git check-ignore -v ${shellLine([hidden])}`
    checks.push(fault(SUBJECT, `Git ignores ${what}, so no other clone gets it.`, fix))
  }
  if (untracked.length > 0) {
    const folders = FOLDERS.filter((folder) => untracked.some((path) => path.startsWith(folder)))
    // With the hook in place, the next commit takes it.
    const kind = advice && untracked.some(isMemory) ? fault : warning
    checks.push(kind(SUBJECT, `Not yet in git: ${named(untracked)}.`, `Run: git add ${folders.join(' ')}`))
  }
  if (advice)
    checks.push(warning(SUBJECT, 'This clone has no git hook, so "git commit -a" misses new memory.', advice))
  return checks.length > 0
    ? checks
    : [ok(SUBJECT, 'commits take memory along, and none is ignored or waiting')]
}
