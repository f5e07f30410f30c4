import { eventFault, type MemoryEvent, MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { linesOf, parseLine } from '@mootbook/log/files'
import type { Repository } from './repository.js'

/** Keeps the pattern within the length of a command line. */
const MOST_SOUGHT = 200
/** Makes the patches look the same whatever the user's git config says. */
const PLAIN_PATCHES: readonly string[] = [
  ...['--patch', '--unified=0', '--text', '--root', '--no-renames', '--no-follow', '--no-color'],
  ...['--no-ext-diff', '--no-textconv', '--no-show-signature', '--format=commit %H %an <%ae>'],
]

/** What one commit did to a log's lines. */
export interface LogPatch {
  commit: string
  author: string
  /** The ids of the lines that it added to some file. */
  added: Set<string>
  /** The ids of the lines that it deleted or reworded. Moving a line to another file is neither. */
  changed: string[]
  /** The purges that it recorded. */
  redactions: MemoryEvent[]
}

function parsePatch(header: string, lines: readonly Buffer[]): LogPatch {
  const [, commit = '', ...author] = header.trim().split(' ')
  const [added = [], removed = []] = ['+', '-'].map((sign) =>
    lines.flatMap((bytes) => {
      const line = bytes[0] === sign.charCodeAt(0) ? parseLine(bytes.subarray(1)) : undefined
      if (!line || !('value' in line) || !isObject(line.value)) return []
      return typeof line.value.id === 'string' ? [{ ...line, id: line.value.id, type: line.value.type }] : []
    }),
  )
  const kept = new Set(added.map(({ json }) => json))
  return {
    commit,
    author: author.join(' '),
    added: new Set(added.map(({ id }) => id)),
    changed: removed.filter(({ json }) => !kept.has(json)).map(({ id }) => id),
    redactions: added.flatMap(({ type, value }) =>
      type === 'redact' && !eventFault(value) ? [value as MemoryEvent] : [],
    ),
  }
}

/** The commits that `selection` picks for `git log`, newest first, with their changes under `paths`. */
export async function readPatches(
  git: Repository,
  selection: readonly string[],
  paths: readonly string[],
): Promise<LogPatch[]> {
  const output = await git.run(
    ['log', ...PLAIN_PATCHES, '--full-history', '--date-order', ...selection, '--', ...paths],
    { env: { GIT_LITERAL_PATHSPECS: '1' } },
  )
  const commits: { header: string; lines: Buffer[] }[] = []
  for (const bytes of linesOf(output)) {
    if (bytes.toString('latin1', 0, 7) === 'commit ') commits.push({ header: bytes.toString(), lines: [] })
    else commits.at(-1)?.lines.push(bytes)
  }
  return commits.map(({ header, lines }) => parsePatch(header, lines))
}

/**
 * For each of these events that git has, the abbreviated commit that added it: one in this branch's history if
 * there is one. Outside a repository it finds nothing.
 */
export async function findCommits(
  git: Repository,
  ids: readonly string[],
  paths: readonly string[],
): Promise<Map<string, string>> {
  const found = new Map<string, string>()
  // Stored ids are untrusted, and go into a regular expression.
  const plain = [...new Set(ids)].filter((id) => /^[\w-]{1,64}$/.test(id)).slice(0, MOST_SOUGHT)
  for (const revisions of [['HEAD'], ['--all', '--reflog']]) {
    const sought = plain.filter((id) => !found.has(id))
    if (sought.length === 0) break
    const pattern = `-G"id": ?"(${sought.join('|')})"`
    const patches = await readPatches(git, [pattern, ...revisions], paths).catch((error: unknown) => {
      if (error instanceof MootError) return []
      throw error
    })
    for (const { commit, added } of patches)
      for (const id of sought) if (added.has(id)) found.set(id, commit.slice(0, 12))
  }
  return found
}
