// Shares `entries.jsonl` with Gnosis's `gn`: takes its lock, changes its lines, and keeps a safety copy of those
// changes. The lines that `gn` itself writes are not copied.
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  type Stats,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { type Change, digest, type ForeignRecord, MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { type LogFile, locate, withFile } from '@mootbook/log/layout'
import { asLines, parseValue } from '@mootbook/log/lines'
import type { RecordFile } from '@mootbook/log/safety'
import { Batch, editLines, type LockWait, whileBusy } from '@mootbook/log/write'
import {
  type CopyFolder,
  claimCopyFolder,
  deleteCopy,
  errorCode,
  FlockMissing,
  LockHeld,
  listCopyFolders,
  listRecentChanges,
  lockFile,
  Memo,
  type Patch,
  type Repository,
  replaceFile,
  sha256,
  splitLines,
  stampFiles,
  stampHistory,
  statIfExists,
  toUtf8,
  tryFiles,
  userDir,
} from '@mootbook/node'
import { fromGnosis, GNOSIS_FILE, GNOSIS_LOG, toGnosis } from './format.js'

/** Where the lock file cannot be made, `gn` cannot make it either, and so cannot be writing. */
const NO_CACHE: readonly string[] = ['EACCES', 'EPERM', 'EROFS', 'ENOENT', 'ENOTDIR', 'EEXIST', 'ENOSPC']
/** How long git may take from replacing a file to writing its index, and its reflog. */
const INDEX_DELAY_MS = 1000
const REFLOG_DELAY_SECONDS = 10

/** Returns the folders where `gn` keeps its lock and its index. It names one after the root as the shell spells it. */
export function listGnosisCaches(root: string): string[] {
  const spellings = [root]
  for (let dir = process.env.PWD ?? root; spellings.length === 1 && dir !== dirname(dir); dir = dirname(dir))
    if (dir !== root && existsSync(dir) && realpathSync.native(dir) === root) spellings.push(dir)
  return spellings.map((each) =>
    join(userDir('XDG_CACHE_HOME'), 'gnosis', sha256(Buffer.from(each)).toString('hex', 0, 8)),
  )
}

/** Runs `work` under the lock that `gn` takes to change its file. The system frees it if we die. */
export async function withGnosisLock<Result>(
  root: string,
  { timeoutMs, signOfLife }: Partial<Pick<LockWait, 'timeoutMs' | 'signOfLife'>>,
  work: () => Promise<Result>,
): Promise<Result> {
  const held: number[] = []
  async function acquire(file: string): Promise<void> {
    try {
      held.push(await lockFile(file))
    } catch (cause) {
      const advice = 'Changing a Gnosis file safely needs the flock program. Install util-linux.'
      if (cause instanceof FlockMissing) throw new MootError('UNSUPPORTED', advice, { cause })
      if (!NO_CACHE.includes(errorCode(cause))) throw cause
    }
  }
  try {
    for (const file of listGnosisCaches(root).map((dir) => join(dir, 'lock'))) {
      await whileBusy(() => acquire(file), {
        what: `the lock of gn (${file})`,
        timeoutMs,
        isBusy: (error) => error instanceof LockHeld,
        // Keep waiting while other writers change the file, or while the holder is indexing.
        signOfLife: () => `${statIfExists(join(root, GNOSIS_FILE))?.ctimeMs} ${signOfLife?.()}`,
      })
    }
    return await work()
  } finally {
    for (const descriptor of held) closeSync(descriptor)
  }
}

/** What a change made of an entry's line, and when. `record` is null if it removed the line. */
type Version = Change['records'][number] & { at: string }

/** The keys of our changes that git has undone, each with whether a stash holds it. */
type Lost = [key: string, isStashed: boolean][]

/** In a safety copy, a line with `removed_at` says that we removed the entry's line. */
function parseVersion(line: Buffer): Version | undefined {
  const value = parseValue(line)
  if (isObject(value) && typeof value.id === 'string' && typeof value.removed_at === 'string')
    return { key: value.id, record: null, at: value.removed_at }
  const record = fromGnosis(value)
  return 'fault' in record ? undefined : { key: record.key, record, at: record.updatedAt }
}

function formatVersions(versions: readonly Version[]): string {
  return asLines(
    versions.map(({ key, record, at }) => (record ? toGnosis(record) : { id: key, removed_at: at })),
  )
}

function readBytes(path: string): Buffer {
  return withFile('read', path, () => (statIfExists(path) ? toUtf8(readFileSync(path)) : Buffer.alloc(0)))
}

/** Returns the last line of each key. */
function readVersions(path: string): Map<string, Version> {
  const versions = [...splitLines(readBytes(path))].flatMap((line) => parseVersion(line) ?? [])
  return new Map(versions.map((version) => [version.key, version]))
}

/** Two lines with one signature say the same, however their JSON is spelt. */
function signature(version: Version | undefined): string {
  return version?.record ? `${version.key} ${version.at} ${version.record.text}` : ''
}

/** Returns the signature of each line that the patches add or remove, after a plus or a minus. */
function listChanges(patches: readonly Patch[] = []): Set<string> {
  const signed = (sign: string, lines: Buffer[]): string[] =>
    lines.map((line) => sign + signature(parseVersion(line)))
  return new Set(patches.flatMap(({ added, removed }) => signed('+', added).concat(signed('-', removed))))
}

/** Whether git, and not `gn` or an editor, has made the file anew since the copy was written. */
function wasReplacedByGit({ gitDir }: Repository, file: string, copy: string): boolean {
  const [stats, copied] = [statIfExists(file), statIfExists(copy)]
  // `gn` never deletes the file.
  if (!stats || !copied) return true
  const madeAt = stats.birthtimeMs || stats.mtimeMs
  if (madeAt < copied.mtimeMs) return false
  // `gn` leaves a file that only its owner can read. Git's has the usual mode, as the copy does.
  const isPrivate = ({ mode }: Stats): boolean => (mode & 0o077) === 0
  if (isPrivate(stats) && !isPrivate(copied)) return false
  const delay = (name: string): number => (statIfExists(join(gitDir, name))?.mtimeMs ?? 0) - madeAt
  if (!isPrivate(stats) && delay('index') >= 0 && delay('index') <= INDEX_DELAY_MS) return true
  // A later command may have written the index again. A reset or a stash also shows in the reflog.
  const reflog = delay('logs/HEAD') >= 0 ? readFileSync(join(gitDir, 'logs/HEAD'), 'utf8') : ''
  return [...reflog.matchAll(/ (\d+) [+-]\d{4}\treset: /g)].some(([, time]) => {
    const seconds = Number(time) - Math.floor(madeAt / 1000)
    return seconds >= 0 && seconds <= REFLOG_DELAY_SECONDS
  })
}

/** The caller of `save` and `restoreLost` holds the lock of `gn`. */
export class GnosisFile implements RecordFile {
  readonly name: string = GNOSIS_FILE
  readonly logDir: string = GNOSIS_LOG
  readonly isRequired: boolean
  readonly parse: RecordFile['parse'] = fromGnosis
  private readonly root: string
  private readonly memo: Memo<Lost>
  // These are as of the last call of `findLost`.
  private folders: CopyFolder[] = []
  private lost: Lost = []

  /** `root` is a real path. */
  constructor(root: string, indexDir: string, isRequired: boolean) {
    this.root = root
    this.memo = new Memo(indexDir, 'gnosis-lines')
    this.isRequired = isRequired
  }

  /** Whether the next change to the log will put lines back in this file, and so needs the lock. */
  get hasLostLines(): boolean {
    return this.lost.length > 0
  }

  /** Every other line stays byte for byte. */
  save(batch: Batch, changes: Change['records'], hasLine: (key: string) => boolean): void {
    const file = { name: GNOSIS_FILE, path: locate(this.root, GNOSIS_FILE) }
    const added: object[] = []
    const changed = new Map<string, ForeignRecord | null>()
    for (const { key, record } of changes) {
      // A load may bring several copies of one line.
      if (hasLine(key) && !changed.has(key)) changed.set(key, record)
      else if (record) added.push(toGnosis(record))
    }
    function editLine(line: unknown): object | null | undefined {
      const old = fromGnosis(line)
      if ('fault' in old || !changed.has(old.key)) return undefined
      const record = changed.get(old.key)
      // Any further copy of the line is deleted.
      changed.set(old.key, null)
      return record && toGnosis(record, line)
    }
    if (changed.size > 0) batch.rewrite(file, editLine, added)
    else batch.append(file, added)
  }

  /** Returns whether the copy could be made. */
  keepCopy(repository: Repository, changes: Change['records']): boolean {
    const isKept = tryFiles(() => {
      const copy = join(claimCopyFolder(repository, this.root), GNOSIS_FILE)
      const at = new Date().toISOString()
      mkdirSync(dirname(copy), { recursive: true })
      appendFileSync(copy, formatVersions(changes.map((change) => ({ ...change, at }))))
      return true
    })
    // Our own change needs no comparison, which would read the whole file.
    this.useFolders(listCopyFolders(repository, this.root))
    if (isKept) this.memo.set(this.stamp(repository), this.lost)
    return isKept === true
  }

  findLost(
    repository: Repository,
    folders: readonly CopyFolder[],
    listAbandoned: () => string[],
  ): LogFile | undefined {
    this.useFolders(folders)
    const [first] = this.folders
    const compare = (last?: Lost): Lost => this.compareWithCopies(repository, new Map(last), listAbandoned)
    this.lost = first ? this.memo.get(this.stamp(repository), compare) : []
    if (!first || !this.hasLostLines) return undefined
    const content = (): Buffer => {
      const versions = this.readLost(this.lost)
      return editLines(
        readBytes(locate(this.root, GNOSIS_FILE)),
        (line) => (isObject(line) && versions.has(line.id as string) ? null : undefined),
        [...versions.values()].flatMap(({ record }) => (record ? [toGnosis(record)] : [])),
      )
    }
    const stamp = Number.parseInt(digest(this.stamp(repository)).slice(0, 7), 36)
    return { name: GNOSIS_FILE, path: join(first.path, GNOSIS_FILE), size: 0, stamp, content }
  }

  restoreLost(repository: Repository, withStashed: boolean): void {
    const versions = this.readLost(this.lost.filter(([, isStashed]) => withStashed || !isStashed))
    if (versions.size === 0) return
    const present = readVersions(locate(this.root, GNOSIS_FILE))
    const changes = [...versions.values()]
    Batch.run((batch) => this.save(batch, changes, (key) => present.has(key)))
    this.lost = this.lost.filter(([key]) => !versions.has(key))
    const orphans = this.folders.filter(({ owner }) => owner === 'removed')
    if (this.keepCopy(repository, changes) && !this.hasLostLines)
      for (const { path } of orphans) deleteCopy(join(path, GNOSIS_FILE))
  }

  private useFolders(folders: readonly CopyFolder[]): void {
    this.folders = folders.filter(({ path }) => statIfExists(join(path, GNOSIS_FILE)))
  }

  private stamp(repository: Repository): string {
    const dirs = [this.root, ...this.folders.map(({ path }) => path)]
    return stampHistory(repository) + dirs.map((dir) => stampFiles(dir, [GNOSIS_FILE])).join()
  }

  /** Returns the newest version that any copy has of each of these keys. */
  private readLost(lost: Lost): Map<string, Version> {
    if (lost.length === 0) return new Map()
    const keys = new Map(lost)
    const versions = this.folders.flatMap(({ path }) => [...readVersions(join(path, GNOSIS_FILE))])
    return new Map(versions.filter(([key]) => keys.has(key)).sort(([, a], [, b]) => a.at.localeCompare(b.at)))
  }

  /** Finds the changes that git has undone. It drops from the copies those that a commit holds, or that `gn` undid. */
  private compareWithCopies(
    repository: Repository,
    lostBefore: ReadonlyMap<string, boolean>,
    listAbandoned: () => string[],
  ): Lost {
    const file = locate(this.root, GNOSIS_FILE)
    const present = readVersions(file)
    let history: { committed: Set<string>; stashed: Set<string> } | undefined
    function readHistory(): NonNullable<typeof history> {
      const patches = listRecentChanges(repository, [file], 'lines', listAbandoned())
      return { committed: listChanges(patches?.committed), stashed: listChanges(patches?.stashed) }
    }

    const lost: Lost = []
    for (const { path, owner } of this.folders) {
      const copy = join(path, GNOSIS_FILE)
      const versions = [...readVersions(copy).values()]
      const byGit = owner === 'removed' || wasReplacedByGit(repository, file, copy)
      const kept = versions.filter((version) => {
        const line = present.get(version.key)
        if (signature(line) === signature(version)) return owner === 'this'
        if (!(byGit || lostBefore.has(version.key)) || (line && line.at > version.at)) return false
        history ??= readHistory()
        const change = version.record ? `+${signature(version)}` : `-${signature(line)}`
        if (history.committed.has(change)) return false
        lost.push([version.key, history.stashed.has(change)])
        return true
      })
      if (kept.length === 0) deleteCopy(copy)
      else if (kept.length < versions.length) tryFiles(() => replaceFile(copy, formatVersions(kept)))
    }
    return lost
  }
}
