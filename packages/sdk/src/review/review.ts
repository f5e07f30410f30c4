import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { MootError } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { CONFIG_FILE } from '@mootbook/log/files'
import { type LogPatch, readPatches } from '@mootbook/store-claims/internal'
import { OWN_KB } from '../config/fields.js'
import { kbNamesIn } from '../config/kb.js'
import { readUserConfig, type UserConfig } from '../config/user.js'
import { emitWarning, type ProjectOptions } from '../open-project.js'
import type { ChangeKind, MemoryChange } from './api.js'
import { Comparison } from './comparison.js'
import { MEMORY_FOLDERS, type Range } from './range.js'
import { locateWorkingKbs, readTree, type Tree } from './tree.js'
import { KbVersions, type Version } from './versions.js'

/** The changes that leave an entry's words and standing as they were. */
const MILD: readonly ChangeKind[] = ['supported', 'confirmed', 'evidence added']

export function isLoss({ change }: MemoryChange): boolean {
  return change === 'deleted' || change === 'altered'
}

/** People's words come first. Among those, losses lead, then what challenges an entry; new entries come last. */
function rank(changes: readonly MemoryChange[]): number {
  const kinds = changes.map(({ change }) => change).filter((change) => change !== 'added')
  const weight = changes.some(isLoss)
    ? 0
    : kinds.some((kind) => !MILD.includes(kind))
      ? 1
      : kinds.length > 0
        ? 2
        : 3
  return weight + (changes.some(({ affects }) => affects === 'person') ? 0 : 4)
}

export function sortChanges(changes: readonly MemoryChange[]): MemoryChange[] {
  return [...groupBy(changes, ({ entry }) => [entry ? `${entry.kb} ${entry.key}` : '']).values()]
    .map((group) => ({
      group,
      rank: rank(group),
      age: `${group[0]?.entry?.createdAt} ${group[0]?.entry?.key}`,
    }))
    .sort((a, b) => a.rank - b.rank || (a.age < b.age ? -1 : 1))
    .flatMap(({ group }) => group)
}

/** The KBs that the repository holds, each compared between a range's base and the working tree. */
export class Review {
  readonly range: Range
  readonly user: UserConfig
  readonly tree: Tree
  readonly kbs: { base: Version; comparison: Comparison }[] = []
  /** The KBs that were asked for, and that git holds at neither end. */
  readonly outside: string[] = []
  private history: Promise<LogPatch[]> | undefined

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
    const { onWarning = emitWarning } = options
    const user = readUserConfig(onWarning)
    const working = locateWorkingKbs(range.root, user, onWarning)
    const review = new Review(range, user, await readTree(range, range.base, user))
    const all = [...new Set([...working.keys(), ...review.tree.kbs.keys()])]
    const asked = options.kb === undefined ? ['all'] : kbNamesIn(String(options.kb))
    const unknown = asked.find((name) => name !== 'all' && !all.includes(name))
    if (unknown !== undefined)
      throw new MootError(
        'NOT_FOUND',
        `There is no KB named ${JSON.stringify(unknown)}. Name one of: ${all.join(', ')}.`,
      )
    const opened: KbVersions[] = []
    try {
      for (const name of all.filter((each) => asked.includes('all') || asked.includes(each))) {
        if (!working.get(name) && !review.tree.kbs.get(name)) {
          if (name === OWN_KB || asked.includes(name)) review.outside.push(name)
          continue
        }
        const kb = new KbVersions(name, working.get(name), range, { ...options, onWarning })
        opened.push(kb)
        const base = await kb.at(review.tree)
        review.kbs.push({ base, comparison: await Comparison.of(kb, base) })
      }
      return await work(review)
    } finally {
      await Promise.allSettled(opened.map(({ log }) => log?.driver.close()))
    }
  }

  /** Refuses when there is nothing in git to review. */
  checkInGit(): void {
    if (this.kbs.length > 0) return
    throw new MootError(
      'UNSUPPORTED',
      `The KB "${this.outside[0]}" is not kept in this repository's own files, so git has no earlier version of it. "moot log <id>" gives an entry's history.`,
    )
  }

  /** The commits since the base. They are read only when a comparison needs them. */
  async patches({ needsHistory }: Comparison): Promise<LogPatch[]> {
    const { git, base, tip = 'HEAD' } = this.range
    if (!needsHistory || !base) return []
    this.history ??= readPatches(git, ['HEAD', tip, `^${base}`], MEMORY_FOLDERS)
    return this.history
  }

  /** Whether the branch deleted the config. */
  get lostConfig(): boolean {
    return this.tree.config !== undefined && !existsSync(join(this.range.root, CONFIG_FILE))
  }

  async changes(comparison: Comparison): Promise<MemoryChange[]> {
    const changes = await comparison.changes(await this.patches(comparison))
    return changes.map((change) =>
      isLoss(change) ? { ...change, remedy: this.remedy(change, comparison) } : change,
    )
  }

  /** The command that points the config at the KB's old files again. */
  get configCommand(): string {
    return `git restore --source=${this.range.base?.slice(0, 12)} -- ${CONFIG_FILE}`
  }

  private remedy({ change, was }: MemoryChange, { before, after }: Comparison): string {
    const restore = `moot restore ${this.range.base?.slice(0, 12)}`
    if (change === 'altered') return `Delete the altered line from ${was?.file}, then run: ${restore}`
    const isHidden = before.location?.isSigned !== after.location?.isSigned && !this.lostConfig
    if (isHidden) return `The config no longer reads these files. To undo that, run: ${this.configCommand}`
    return `To bring back what was deleted, run: ${restore}`
  }
}
