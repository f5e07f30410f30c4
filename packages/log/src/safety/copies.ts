import { appendFileSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { type Change, digest } from '@mootbook/core'
import { runGitSync } from '@mootbook/node'
import { Memo } from '../cache/folder.js'
import { listNames, tryFiles, withFile } from '../fs-errors.js'
import { findUnreachable, listChanges, listCommitted } from '../git/history.js'
import { findRepository, gitStateOf, type Repository, stampFiles, stampHistory } from '../git/state.js'
import {
  CONFIG_FILE,
  GNOSIS_FILE,
  GNOSIS_LOG,
  type Layout,
  type LogFile,
  stampOf,
  statIfThere,
} from '../layout.js'
import { writeWhole } from '../log/replacement.js'
import { isWritten, originalName, restoredName } from '../log/segment.js'
import { findConfigCopy } from './config.js'
import { type CopyFolder, deleteCopy, listCountedFolders, makeOwnFolder, saveCopy } from './folders.js'
import { GnosisLines } from './gnosis-lines.js'

interface Copy {
  /** The segment's first name, relative to the root. */
  name: string
  path: string
  owner: CopyFolder['owner']
}

/** What holds a segment that is not in the working tree. `unknown` means that git could not be asked. */
type Holder = 'commit' | 'stash' | 'nothing' | 'unknown'

/**
 * Copies of the segments that no commit holds, kept where `git clean`, `git reset` and `git worktree remove` do not
 * reach. A copy counts as part of the log only while its segment is missing and no commit has ever held it.
 * Where `.git` cannot be written to, none is made.
 */
export class SafetyCopies {
  private readonly layout: Layout
  private readonly holders: Memo<Holder[]>
  private readonly tidied: Memo<true>
  private readonly lines: GnosisLines
  // These three are as of the last call of `files`.
  private repository: Repository | undefined
  private copies: Copy[] = []
  private missing: (Copy & { holder: Holder })[] = []

  constructor(layout: Layout, indexDir: string) {
    this.layout = layout
    this.holders = new Memo(indexDir, 'missing-segments')
    this.tidied = new Memo(indexDir, 'tidied')
    this.lines = new GnosisLines(layout, indexDir)
  }

  /** Whether `restore` would change the Gnosis file, and so needs the lock of `gn`. */
  get hasGnosisLines(): boolean {
    return this.lines.taken.length > 0
  }

  /** The files of the log: those in the working tree, and the copies that stand in for missing ones. */
  files(): LogFile[] {
    const { layout, lines } = this
    const files = layout.files()
    return withFile('read', 'the safety copies in .git', () => {
      // Memory that is a repository of its own is out of reach of the project's git.
      const repository = statIfThere(join(layout.root, '.moot/.git'))
        ? undefined
        : findRepository(layout.root)
      this.repository = repository
      if (!repository) return files
      const folders = listCountedFolders(repository, layout.root)
      this.copies = folders.flatMap((folder) => this.listCopies(folder))
      // The lines go first, since `findMissing` deletes the copies by which abandoned commits are found.
      if (layout.segmentDirs.includes(GNOSIS_LOG))
        lines.check(repository, folders, () => this.findAbandoned(repository))
      this.missing = this.findMissing(repository, files)
      layout.hasGnosisCopies =
        this.hasGnosisLines || this.missing.some(({ name }) => name.startsWith(GNOSIS_LOG))
      const standIns = this.missing.flatMap(({ path }): LogFile[] => {
        const stats = statIfThere(path)
        const name = relative(layout.root, path).replaceAll(sep, '/')
        return stats ? [{ name, path, size: stats.size, stamp: stampOf(stats) }] : []
      })
      if (!this.hasGnosisLines) return files.concat(standIns)
      return [lines.asFile(repository), ...files.filter(({ name }) => name !== GNOSIS_FILE), ...standIns]
    })
  }

  /** Puts what `files` found missing back in the working tree. Returns whether there was any. */
  restore({ withStashed }: { withStashed: boolean }): boolean {
    const { layout, repository } = this
    const due = this.missing.filter(
      ({ holder }) => holder === 'nothing' || (withStashed && holder === 'stash'),
    )
    if (!repository || (due.length === 0 && !this.hasGnosisLines)) return false
    const config = findConfigCopy(layout.root)
    if (config) this.putBack(config, CONFIG_FILE)
    this.lines.restore(repository, withStashed)
    // Under a new name, because the old file may yet come back from a stash or in a pull.
    for (const { name, path } of due) this.putBack(path, restoredName(name))
    return true
  }

  /**
   * Drops the copies that `HEAD` has made needless, and makes those that are lacking: for segments that came from
   * a removed worktree, an earlier release or a sandbox. It asks git only when something has changed.
   */
  tidy(files: readonly LogFile[]): void {
    const { layout, repository } = this
    if (!repository) return
    const segments = files.filter(({ name }) => isWritten(name) && layout.segmentDirs.includes(dirname(name)))
    const git = [gitStateOf(layout.root).stamp, stampFiles(layout.root, [CONFIG_FILE])]
    const stamp = (): string => {
      const own = new Set(this.copies.filter(({ owner }) => owner === 'this').map(({ name }) => name))
      const uncopied = segments.filter(({ name }) => !own.has(originalName(name)))
      return digest([...git, this.copies.length > own.size, ...uncopied.map((file) => file.stamp)].join())
    }
    if (this.tidied.has(stamp())) return
    tryFiles(() => this.compareWithHead(repository, makeOwnFolder(repository, layout.root), segments))
    this.copies = listCountedFolders(repository, layout.root).flatMap((folder) => this.listCopies(folder))
    this.tidied.set(stamp(), true)
  }

  /** Copies a segment that has just grown by `added`, or all of a new one. */
  keepSegment(name: string, added: string): void {
    const { layout, repository } = this
    if (!repository || added === '') return
    tryFiles(() => {
      const [path, copy] = [layout.locate(name), join(makeOwnFolder(repository, layout.root), name)]
      const [size, copied] = [statIfThere(path)?.size, statIfThere(copy)?.size]
      const lacksOnlyThis = size === undefined || size === (copied ?? 0) + Buffer.byteLength(added)
      if (!lacksOnlyThis) saveCopy(copy, readFileSync(path))
      else if (copied === undefined) saveCopy(copy, added)
      else appendFileSync(copy, added)
    })
  }

  /** Copies lines that have just been saved in the Gnosis file. */
  keepRecords(changes: Change['records']): void {
    if (this.repository && changes.length > 0) this.lines.keep(this.repository, changes)
  }

  private listCopies({ path, owner }: CopyFolder): Copy[] {
    return this.layout.segmentDirs.flatMap((dir) =>
      listNames(join(path, dir))
        .filter(isWritten)
        .map((name) => ({ name: `${dir}/${name}`, path: join(path, dir, name), owner })),
    )
  }

  private pathsInGit({ top }: Repository, names: readonly string[]): string[] {
    return names.map((name) => relative(top, this.layout.locate(name)))
  }

  private findMissing(repository: Repository, files: readonly LogFile[]): (Copy & { holder: Holder })[] {
    if (this.copies.length === 0) return []
    const present = new Set(files.map(({ name }) => originalName(name)))
    const missing = this.copies.filter(({ name }) => !present.has(name))
    if (missing.length === 0) return []
    const stamp = digest(stampHistory(repository) + missing.map(({ path }) => path).join())
    const ask = (): Holder[] => this.findHolders(repository, missing)
    const holders = this.holders.get(stamp, ask)
    // Another process, or this one later, may be able to run git.
    if (holders.includes('unknown')) this.holders.set('', [])
    return missing.flatMap((copy, at) => {
      const holder = holders[at] ?? 'unknown'
      if (holder === 'commit') deleteCopy(copy.path)
      return holder === 'commit' ? [] : [{ ...copy, holder }]
    })
  }

  /** A removed worktree takes its reflog along, so its commits may have nothing left that refers to them. */
  private findAbandoned(repository: Repository): string[] {
    const orphans = this.copies.filter(({ owner }) => owner === 'removed').map(({ path }) => path)
    return orphans.length > 0 ? findUnreachable(repository, orphans) : []
  }

  private findHolders(repository: Repository, missing: readonly Copy[]): Holder[] {
    const dirs = this.pathsInGit(repository, this.layout.segmentDirs)
    const changes = listChanges(repository, dirs, '--name-only', this.findAbandoned(repository))
    if (!changes) return missing.map(() => 'unknown')
    const toNames = (paths: string[]): Set<string> =>
      new Set(paths.map((path) => originalName(basename(path))))
    const [committed, stashed] = [toNames(changes.committed), toNames(changes.stashed)]
    return missing.map(({ name }) => {
      if (committed.has(basename(name))) return 'commit'
      return stashed.has(basename(name)) ? 'stash' : 'nothing'
    })
  }

  private putBack(copy: string, name: string): void {
    // Another worktree may have just taken over a removed one's copy.
    const bytes = tryFiles(() => readFileSync(copy))
    if (bytes) withFile('write', name, () => writeWhole(this.layout.locate(name), bytes))
  }

  private compareWithHead(repository: Repository, folder: string, segments: readonly LogFile[]): void {
    const { layout } = this
    const hasGnosis = layout.isGnosis()
    const names = [...layout.segmentDirs, CONFIG_FILE, ...(hasGnosis ? [GNOSIS_FILE] : [])]
    const inHead = listCommitted(repository.top, this.pathsInGit(repository, names))
    if (!inHead) return
    const committed = new Set([...inHead].map(originalName))
    const config = { name: CONFIG_FILE, path: layout.locate(CONFIG_FILE) }
    const settled = new Set<string>()
    for (const { name, path } of [...segments, config]) {
      const [stats, copy] = [statIfThere(path), join(folder, originalName(name))]
      const copied = statIfThere(copy)
      // A copy of the config would bring back one that was deleted on purpose.
      if (committed.has(basename(copy)) || (!stats && name === CONFIG_FILE)) {
        if (copied) deleteCopy(copy)
      } else if (!stats) continue
      else if (!copied || copied.mtimeMs < stats.mtimeMs) saveCopy(copy, readFileSync(path))
      settled.add(originalName(name))
    }
    const orphans = this.copies.filter(({ owner }) => owner === 'removed')
    for (const { name, path } of orphans) if (settled.has(name)) deleteCopy(path)
    for (const { path, owner } of listCountedFolders(repository, layout.root))
      if (owner === 'removed' && statIfThere(config.path)) deleteCopy(join(path, CONFIG_FILE))

    const lines = join(folder, GNOSIS_FILE)
    if (hasGnosis && inHead.has(basename(GNOSIS_FILE)) && statIfThere(lines) && !this.hasGnosisLines) {
      const unchanged = ['diff', '--quiet', 'HEAD', '--', ...this.pathsInGit(repository, [GNOSIS_FILE])]
      if (runGitSync(repository.top, unchanged).status === 0) deleteCopy(lines)
    }
  }
}
