// Compares each KB of a repository between a commit and the working tree. Diff, check and restore all start here.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MootError } from '@mootbook/core'
import { groupBy, type KbLog } from '@mootbook/core/driver'
import { CONFIG_FILE } from '@mootbook/node'
import { kbNamesIn } from '../config/kbs.js'
import { OWN_KB, readUserConfig, type UserConfig } from '../config/read.js'
import { emitWarning, type ProjectOptions } from '../project/open.js'
import { Comparison } from './comparison.js'
import {
  type Commit,
  locateWorkingKbs,
  type Range,
  readCommits,
  readTree,
  resolveRange,
  type Tree,
} from './git.js'
import type { ChangeKind, DiffOptions, DiffResult, MemoryChange } from './index.js'
import { KbVersions } from './versions.js'

/** The changes that leave an entry's text and status as they were. */
const MILD: readonly ChangeKind[] = ['supported', 'confirmed', 'evidence added']

export function isLoss({ change }: MemoryChange): boolean {
  return change === 'deleted' || change === 'altered'
}

/** Losses come first, then what challenges an entry, then mild changes, and new entries last. */
function severity(changes: readonly MemoryChange[]): number {
  if (changes.some(isLoss)) return 0
  const kinds = changes.map(({ change }) => change).filter((change) => change !== 'added')
  if (kinds.some((kind) => !MILD.includes(kind))) return 1
  return kinds.length > 0 ? 2 : 3
}

/** Groups changes by entry. People's entries come first, then the most severe, then the oldest. */
export function sortChanges(changes: readonly MemoryChange[]): MemoryChange[] {
  return [...groupBy(changes, ({ entry }) => [entry ? `${entry.kb} ${entry.key}` : '']).values()]
    .map((group) => ({
      group,
      rank: severity(group) + (group.some(({ affects }) => affects === 'person') ? 0 : 4),
      age: `${group[0]?.entry?.createdAt} ${group[0]?.entry?.key}`,
    }))
    .sort((a, b) => a.rank - b.rank || (a.age < b.age ? -1 : 1))
    .flatMap(({ group }) => group)
}

export class Review {
  readonly range: Range
  readonly user: UserConfig
  /** Memory's files at the range's base. */
  readonly tree: Tree
  readonly comparisons: Comparison[] = []
  /** The KBs that were asked for, and that git holds at neither end. */
  readonly outside: string[] = []
  private cachedCommits: Promise<Commit[]> | undefined

  private constructor(range: Range, user: UserConfig, tree: Tree) {
    this.range = range
    this.user = user
    this.tree = tree
  }

  /** Runs `work`, and closes the logs after it. Without a `kb` option it covers every KB of the repository. */
  static async use<Result>(
    range: Range,
    options: ProjectOptions,
    work: (review: Review) => Promise<Result>,
  ): Promise<Result> {
    const { root, base } = range
    const { onWarning = emitWarning, onProgress } = options
    const user = readUserConfig(onWarning)
    const working = await locateWorkingKbs(root, user, onWarning)
    const tree = await readTree(range, base, user)
    const all = [...new Set([...working.keys(), ...tree.kbs.keys()])]
    const asked = options.kb === undefined ? ['all'] : kbNamesIn(String(options.kb))
    const unknown = asked.find((name) => name !== 'all' && !all.includes(name))
    if (unknown !== undefined)
      throw new MootError(
        'NOT_FOUND',
        `There is no KB named ${JSON.stringify(unknown)}. Name one of: ${all.join(', ')}.`,
      )

    const review = new Review(range, user, tree)
    const logs: (KbLog | undefined)[] = []
    try {
      for (const name of all.filter((each) => asked.includes('all') || asked.includes(each))) {
        const files = working.get(name)
        if (files || tree.kbs.get(name)) {
          const kb = new KbVersions(name, files, await files?.open({ root, onWarning, onProgress }))
          logs.push(kb.log)
          review.comparisons.push(await Comparison.create(kb, await kb.readVersion(range, tree)))
        } else if (name === OWN_KB || asked.includes(name)) review.outside.push(name)
      }
      return await work(review)
    } finally {
      await Promise.allSettled(logs.map((log) => log?.driver.close()))
    }
  }

  /** Whether the branch deleted the config. */
  get lostConfig(): boolean {
    return this.tree.config !== undefined && !existsSync(join(this.range.root, CONFIG_FILE))
  }

  /** The command that points the config at the KB's old files again. */
  get configCommand(): string {
    return `git restore --source=${this.range.base?.slice(0, 12)} -- ${CONFIG_FILE}`
  }

  /** Refuses if there is nothing in git to review. */
  requireKbInGit(): void {
    if (this.comparisons.length > 0) return
    throw new MootError(
      'UNSUPPORTED',
      `The KB "${this.outside[0]}" is not kept in this repository's own files, so git has no earlier version of it. "moot log <id>" gives an entry's history.`,
    )
  }

  /** The commits since the base. They are read only if the comparison needs them. */
  async commits({ needsCommits }: Comparison): Promise<Commit[]> {
    if (!needsCommits) return []
    this.cachedCommits ??= readCommits(this.range)
    return this.cachedCommits
  }

  /** The changes to some KBs, or to all. Each loss comes with its remedy. */
  async changes(comparisons: readonly Comparison[] = this.comparisons): Promise<MemoryChange[]> {
    const all: MemoryChange[] = []
    for (const comparison of comparisons)
      for (const change of await comparison.changes(await this.commits(comparison)))
        all.push(isLoss(change) ? { ...change, remedy: this.remedy(change, comparison) } : change)
    return all
  }

  private remedy({ change, was }: MemoryChange, { isSameStore }: Comparison): string {
    const restore = `moot restore ${this.range.base?.slice(0, 12)}`
    if (change === 'altered') return `Delete the altered line from ${was?.file}, then run: ${restore}`
    if (isSameStore || this.lostConfig) return `To bring back what was deleted, run: ${restore}`
    return `The config no longer reads these files. To undo that, run: ${this.configCommand}`
  }
}

export async function diff(dir: string, options: DiffOptions): Promise<DiffResult> {
  const { onWarning = emitWarning } = options
  const range = await resolveRange(dir, options.since)
  return Review.use(range, options, async (review) => {
    review.requireKbInGit()
    for (const kb of review.outside)
      onWarning({
        code: 'IGNORED_SETTING',
        message: `The KB "${kb}" is not kept in this repository, and is left out.`,
      })
    return { since: range.ref, base: range.base ?? null, changes: sortChanges(await review.changes()) }
  })
}
