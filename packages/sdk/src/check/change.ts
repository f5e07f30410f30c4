import { citationOf, type Evidence, MootError } from '@mootbook/core'
import { isLost } from '@mootbook/core/view'
import { gitBytes, gitList } from '@mootbook/node'
import { parseFingerprint } from '../citations/fingerprint.js'
import { locate } from '../citations/locate.js'
import { Source } from '../citations/source.js'

/** What differs between a commit and the files as they are now, committed or not. */
export class Change {
  private readonly root: string
  private readonly base: string
  private readonly paths: ReadonlySet<string>
  private readonly sources: Map<string, Source | undefined> = new Map()

  private constructor(root: string, base: string, paths: ReadonlySet<string>) {
    this.root = root
    this.base = base
    this.paths = paths
  }

  /** `base` is the commit where HEAD parted from the other branch: what was done there since is not this change. */
  static async since(root: string, base: string): Promise<Change> {
    const [changed, untracked = []] = await Promise.all([
      gitList(root, 'diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', '--relative', base, '--'),
      gitList(root, 'ls-files', '-z', '--others', '--exclude-standard'),
    ])
    if (!changed)
      throw new MootError(
        'STORAGE',
        `Git could not compare the files with the commit ${base}. Try "git diff" to see why.`,
      )
    return new Change(root, base, new Set([...changed, ...untracked]))
  }

  /** Whether the cited code was changed, added, deleted or renamed. Being pushed down the file is none of those. */
  async touches(evidence: Evidence, likely: string | undefined): Promise<boolean> {
    const cited = citationOf(evidence)
    if (!cited) return false
    const print = parseFingerprint(evidence.fingerprint)
    if (!print)
      return this.paths.has(cited.path) || [...this.paths].some((path) => path.startsWith(`${cited.path}/`))
    const path =
      citationOf({ ...evidence, ref: evidence.movedTo ?? likely ?? evidence.ref })?.path ?? cited.path
    if (!evidence.freshness || !(this.paths.has(path) || this.paths.has(cited.path))) return false
    if (isLost(evidence)) return true
    const before = await this.before(path)
    return !before || !locate(before, print, cited)
  }

  private async before(path: string): Promise<Source | undefined> {
    if (!this.sources.has(path)) {
      const bytes = await gitBytes(this.root, ['cat-file', 'blob', `${this.base}:./${path}`])
      this.sources.set(path, bytes && new Source(bytes))
    }
    return this.sources.get(path)
  }
}
