// Safety copies of the segments that no commit holds, kept where `git clean`, `git reset` and `git worktree remove`
// do not reach. A copy counts as part of the log only while its segment is missing and no commit has ever held it.
// No copy is made if `.git` cannot be written to. Copies are not synced, because the log survives a power cut.
import { appendFileSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { type Change, digest } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import {
  CONFIG_FILE,
  type CopyFolder,
  claimCopyFolder,
  deleteCopy,
  findConfigCopy,
  findRepository,
  gitLinesSync,
  listCopyFolders,
  listNames,
  listRecentChanges,
  Memo,
  type Patch,
  type Repository,
  readGitState,
  replaceFile,
  runGitSync,
  stampFiles,
  stampHistory,
  statIfExists,
  tryFiles,
  writeDurably,
} from '@mootbook/node'
import { statLogFile, sumStamps } from './folder.js'
import { type FileName, type Layout, type LogFile, type RecordFormat, withFile } from './layout.js'
import type { Batch } from './write.js'

/** Matches the segments that a write or a load made. A pack needs no copy, since git has all its events. */
const WRITTEN: RegExp = /(^|\/)\d{4}-\d\d-\d\d-[a-z]{14}(\.restored-[a-z]+)?\.jsonl$/

/** A record file that the log changes. Its owner keeps its safety copy, since the file is copied line by line. */
export interface RecordFile extends RecordFormat {
  /** Adds, replaces and deletes records. `hasLine` says whether the file has a key already. */
  save(batch: Batch, changes: Change['records'], hasLine: (key: string) => boolean): void
  /** Copies changes that have just been saved. */
  keepCopy(repository: Repository, changes: Change['records']): void
  /**
   * If git has undone changes of ours, returns the file as it would be with them.
   * `listAbandoned` lists the commits that went with a removed worktree.
   */
  findLost(
    repository: Repository,
    folders: readonly CopyFolder[],
    listAbandoned: () => string[],
  ): LogFile | undefined
  /** Makes again the changes that `findLost` last found. */
  restoreLost(repository: Repository, withStashed: boolean): void
}

/** `name` is the segment's original name. */
interface Copy extends FileName {
  owner: CopyFolder['owner']
}

/** What holds a segment that is not in the working tree. `unknown` means that git could not be asked. */
type Holder = 'commit' | 'stash' | 'nothing' | 'unknown'

/** A segment comes back under a new name, because the old file may yet return from a stash or in a pull. */
function restoredName(name: string): string {
  return name.replace(/\.jsonl$/, `.restored-${randomId().slice(0, 8)}.jsonl`)
}

/** A restored segment is never appended to, so it always equals the original. */
function originalName(name: string): string {
  return name.includes('.restored-') ? name.replace(/\.restored-[a-z]+\.jsonl$/, '.jsonl') : name
}

/** Returns the base names of the files that `HEAD` has at or in these paths, or undefined if git cannot tell. */
export function listCommitted(cwd: string, paths: readonly string[]): Set<string> | undefined {
  const { status, stdout, stderr } = runGitSync(cwd, [
    'ls-tree',
    '-rz',
    '--name-only',
    'HEAD',
    '--',
    ...paths,
  ])
  if (status === 0) return new Set(stdout.split('\0').map((path) => basename(path)))
  // The repository may have no commit yet.
  return stderr.includes('Not a valid object name') ? new Set() : undefined
}

export class SafetyCopies {
  private readonly layout: Layout<RecordFile>
  private readonly holders: Memo<Holder[]>
  private readonly tidied: Memo<true>
  // These are as of the last call of `files`.
  private repository: Repository | undefined
  private copies: Copy[] = []
  private lost: (Copy & { holder: Holder })[] = []
  private lostRecords: LogFile | undefined

  constructor(layout: Layout<RecordFile>, indexDir: string) {
    this.layout = layout
    this.holders = new Memo(indexDir, 'missing-segments')
    this.tidied = new Memo(indexDir, 'tidied')
  }

  /** Lists the files of the log: those in the working tree, and the copies that stand in for lost ones. */
  files(): LogFile[] {
    const { layout } = this
    const { root, records } = layout
    const files = layout.files()
    return withFile('read', 'the safety copies in .git', () => {
      // Memory that is a repository of its own is out of reach of the project's git.
      const repository = statIfExists(join(root, '.moot/.git')) ? undefined : findRepository(root)
      this.repository = repository
      if (!repository) return files
      const folders = listCopyFolders(repository, root)
      this.copies = this.listCopies(folders)
      // The records go first, since `findLost` deletes the copies by which abandoned commits are found.
      const lostRecords = records?.findLost(repository, folders, () => this.listAbandoned(repository))
      this.lostRecords = lostRecords
      this.lost = this.findLost(repository, files)
      layout.hasRecordCopies =
        !!lostRecords || this.lost.some(({ name }) => dirname(name) === records?.logDir)
      const standIns = this.lost.flatMap(
        ({ path }) => statLogFile(relative(root, path).replaceAll(sep, '/'), path) ?? [],
      )
      if (!lostRecords) return files.concat(standIns)
      return [lostRecords, ...files.filter(({ name }) => name !== lostRecords.name), ...standIns]
    })
  }

  /** Puts what `files` found lost back in the working tree. Returns whether there was anything. */
  restore({ withStashed }: { withStashed: boolean }): boolean {
    const { layout, repository } = this
    const due = this.lost.filter(({ holder }) => holder === 'nothing' || (withStashed && holder === 'stash'))
    if (!repository || (due.length === 0 && !this.lostRecords)) return false
    const config = findConfigCopy(layout.root)
    if (config) this.putBack(config, CONFIG_FILE)
    layout.records?.restoreLost(repository, withStashed)
    for (const { name, path } of due) this.putBack(path, restoredName(name))
    return true
  }

  /**
   * Deletes the copies of what `HEAD` holds, and makes those that are lacking: for segments that came from a removed
   * worktree, an earlier release or a sandbox. It runs git only when something has changed.
   */
  tidy(files: readonly LogFile[]): void {
    const { layout, repository } = this
    if (!repository) return
    const git = [readGitState(layout.root).stamp, stampFiles(layout.root, [CONFIG_FILE])]
    const stamp = (): string => {
      const own = new Set(this.copies.filter(({ owner }) => owner === 'this').map(({ name }) => name))
      const uncopied = files.filter(
        ({ name }) => !own.has(originalName(name)) && name !== layout.records?.name,
      )
      return digest([...git, this.copies.length > own.size, sumStamps(uncopied)].join())
    }
    if (this.tidied.has(stamp())) return
    const segments = files.filter(
      ({ name }) => WRITTEN.test(name) && layout.segmentDirs.includes(dirname(name)),
    )
    tryFiles(() => this.compareWithHead(repository, segments))
    this.copies = this.listCopies(listCopyFolders(repository, layout.root))
    this.tidied.set(stamp(), true)
  }

  /** Copies changes that have just been saved in the record file. */
  keepRecords(changes: Change['records']): void {
    if (this.repository && changes.length > 0) this.layout.records?.keepCopy(this.repository, changes)
  }

  /** Copies a segment that has just grown by `added`, or all of a new one. */
  keepSegment({ name, path }: FileName, added: string): void {
    const { layout, repository } = this
    if (!repository || added === '') return
    tryFiles(() => {
      const copy = join(claimCopyFolder(repository, layout.root), name)
      const [size, copied] = [statIfExists(path)?.size, statIfExists(copy)?.size]
      const lacksOnlyThis = size === undefined || size === (copied ?? 0) + Buffer.byteLength(added)
      if (!lacksOnlyThis) replaceFile(copy, readFileSync(path))
      else if (copied === undefined) replaceFile(copy, added)
      else appendFileSync(copy, added)
    })
  }

  private listCopies(folders: readonly CopyFolder[]): Copy[] {
    return folders.flatMap(({ path, owner }) =>
      this.layout.segmentDirs.flatMap((dir) =>
        listNames(join(path, dir))
          .filter((name) => WRITTEN.test(name))
          .map((name) => ({ name: `${dir}/${name}`, path: join(path, dir, name), owner })),
      ),
    )
  }

  /** Finds the copies whose segments are gone, and deletes those of them that a commit has held. */
  private findLost(repository: Repository, files: readonly LogFile[]): (Copy & { holder: Holder })[] {
    if (this.copies.every(({ name }) => statIfExists(join(this.layout.root, name))?.isFile())) return []
    const present = new Set(files.map(({ name }) => originalName(name)))
    const missing = this.copies.filter(({ name }) => !present.has(name))
    if (missing.length === 0) return []
    const stamp = digest(stampHistory(repository) + missing.map(({ path }) => path).join())
    const holders = this.holders.get(stamp, () => this.findHolders(repository, missing))
    // Another process, or this one later, may be able to run git.
    if (holders.includes('unknown')) this.holders.set('', [])
    return missing.flatMap((copy, at) => {
      const holder = holders[at] ?? 'unknown'
      if (holder === 'commit') deleteCopy(copy.path)
      return holder === 'commit' ? [] : [{ ...copy, holder }]
    })
  }

  private findHolders(repository: Repository, missing: readonly Copy[]): Holder[] {
    const dirs = this.layout.segmentDirs.map((dir) => this.layout.file(dir).path)
    const changed = listRecentChanges(repository, dirs, 'files', this.listAbandoned(repository))
    if (!changed) return missing.map(() => 'unknown')
    const toNames = (patches: Patch[]): Set<string> =>
      new Set(patches.flatMap(({ files }) => files.map((path) => originalName(basename(path)))))
    const [committed, stashed] = [toNames(changed.committed), toNames(changed.stashed)]
    return missing.map(({ name }) => {
      if (committed.has(basename(name))) return 'commit'
      return stashed.has(basename(name)) ? 'stash' : 'nothing'
    })
  }

  /**
   * A removed worktree takes its reflog along, so nothing may refer to its commits any more. Finding such commits
   * walks the whole repository, so it is done only if git has stored one of that worktree's segments.
   */
  private listAbandoned({ top, commonDir }: Repository): string[] {
    const orphans = this.copies.filter(({ owner }) => owner === 'removed').map(({ path }) => path)
    if (orphans.length === 0) return []
    const blobs =
      gitLinesSync(top, ['hash-object', '--no-filters', '--stdin-paths'], orphans.join('\n')) ?? []
    if (!blobs.some((id) => statIfExists(join(commonDir, 'objects', id.slice(0, 2), id.slice(2))))) return []
    const unreachable = gitLinesSync(top, ['prune', '--dry-run']) ?? []
    return unreachable.flatMap((line) => /^(\w+) commit$/.exec(line)?.[1] ?? [])
  }

  private putBack(copy: string, name: string): void {
    // Another worktree may have just taken over a removed one's copy.
    const bytes = tryFiles(() => readFileSync(copy))
    if (bytes) withFile('write', name, () => writeDurably(this.layout.file(name).path, bytes))
  }

  private compareWithHead(repository: Repository, segments: readonly LogFile[]): void {
    const { layout } = this
    const folder = claimCopyFolder(repository, layout.root)
    const records = layout.activeRecords()
    const names = [...layout.segmentDirs, CONFIG_FILE, ...(records ? [records.name] : [])]
    const toGitPath = (name: string): string => relative(repository.top, layout.file(name).path)
    const inHead = listCommitted(repository.top, names.map(toGitPath))
    if (!inHead) return
    const committed = new Set([...inHead].map(originalName))

    const config = layout.file(CONFIG_FILE)
    const safe = new Set<string>()
    // Nearly all segments are committed and have no copy, and nothing needs doing for those.
    const hasCopy = new Set(this.copies.map(({ name }) => name))
    const needsCare = ({ name }: FileName): boolean =>
      hasCopy.has(originalName(name)) || !committed.has(basename(originalName(name)))
    for (const { name, path } of [...segments.filter(needsCare), config]) {
      const [stats, copy] = [statIfExists(path), join(folder, originalName(name))]
      const copied = statIfExists(copy)
      // If the config was deleted on purpose, its copy must go too, or it would come back.
      if (committed.has(basename(copy)) || (!stats && name === CONFIG_FILE)) {
        if (copied) deleteCopy(copy)
      } else if (!stats) continue
      else if (!copied || copied.mtimeMs < stats.mtimeMs) replaceFile(copy, readFileSync(path))
      safe.add(originalName(name))
    }

    // This worktree has taken these over from removed ones.
    for (const { name, path, owner } of this.copies)
      if (owner === 'removed' && safe.has(name)) deleteCopy(path)
    for (const { path, owner } of listCopyFolders(repository, layout.root))
      if (owner === 'removed' && statIfExists(config.path)) deleteCopy(join(path, CONFIG_FILE))

    if (!records || this.lostRecords || !inHead.has(basename(records.name))) return
    const copy = join(folder, records.name)
    const diff = ['diff', '--quiet', 'HEAD', '--', toGitPath(records.name)]
    if (statIfExists(copy) && runGitSync(repository.top, diff).status === 0) deleteCopy(copy)
  }
}
