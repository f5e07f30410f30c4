// Finds the code that a citation was made of, in git, so that a person can compare it with the code as it is.
import { type Citation, citationOf, type Entry, type Evidence, MootError } from '@mootbook/core'
import { isLost } from '@mootbook/core/driver'
import { gitBytes } from '@mootbook/node'
import { GitCommands } from '@mootbook/node/git-commands'
import { parseFingerprint } from './fingerprint.js'
import { locate } from './locate.js'
import { Rechecker } from './recheck.js'
import { formatRef, pathInProject, readSource, Source } from './source.js'

/** How many of a file's newest versions are searched, and how many of them are read at once. */
const MAX_VERSIONS = 200
const BATCH = 10

export interface Excerpt {
  ref: string
  /** The number of the first line. */
  start: number
  /** Null for a file that is not text. */
  lines: string[] | null
}

export interface CodeChange {
  ref: string
  /** Absent if no commit holds the code as it was cited. */
  cited?: Excerpt & { commit: string }
  /** Where `confirm` would anchor the citation. Absent if the code was not found. */
  now?: Excerpt
}

function toExcerpt({ lines, isBinary }: Source, place: Citation): Excerpt {
  const { start = 1, end } = place
  const text = lines.slice(start - 1, end).map((line) => line.trimEnd())
  return { ref: formatRef(place), start, lines: isBinary ? null : text }
}

/** Looks on every branch, since a squashed merge leaves the cited version only on the branch that it came from. */
async function findCited(root: string, evidence: Evidence): Promise<CodeChange['cited']> {
  const [citation, print] = [citationOf(evidence), parseFingerprint(evidence.fingerprint)]
  const path = citation && pathInProject(root, citation.path)
  if (!citation || !print || !path) return undefined
  const log = await gitBytes(root, [
    ...['log', '--all', `--max-count=${MAX_VERSIONS}`, '--diff-filter=AM', '--raw', '--root', '--no-abbrev'],
    ...['--no-renames', '--no-follow', '--no-color', '--no-show-signature', '--format=%H', '--', path],
  ])
  const versions = [...String(log).matchAll(/^(\w+)\n\n:\d+ 100\d+ \w+ (\w+) /gm)].map(
    ([, commit = '', object = '']) => ({ path: commit, object, isFile: true }),
  )
  for (let start = 0; start < versions.length; start += BATCH) {
    // A partial clone may lack old versions. The code as it is now is still worth showing.
    const files = await new GitCommands(root, MootError)
      .readFiles(versions.slice(start, start + BATCH))
      .catch(() => [])
    for (const { path: commit, bytes } of files) {
      const source = new Source(bytes)
      const lines = locate(source, print, citation)
      if (lines) return { ...toExcerpt(source, { ...lines, path }), commit: commit.slice(0, 12) }
    }
  }
  return undefined
}

export async function compareCitations(root: string, { evidence }: Entry): Promise<CodeChange[]> {
  const rechecker = new Rechecker(root)
  const changes: CodeChange[] = []
  for (const item of evidence.filter(isLost)) {
    const place = await rechecker.likelyPlace(item)
    const source = place && readSource(root, place.path)
    const now = place && source instanceof Source ? toExcerpt(source, place) : undefined
    changes.push({ ref: item.ref, cited: await findCited(root, item), now })
  }
  return changes
}
