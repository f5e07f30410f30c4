import { appendFileSync, mkdirSync, readFileSync, type Stats } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { type Change, digest } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { Memo } from '../cache/folder.js'
import { tryFiles, withFile } from '../fs-errors.js'
import { listChanges, parsePatch } from '../git/history.js'
import { type Repository, stampFiles, stampHistory } from '../git/state.js'
import { fromGnosis, toGnosis } from '../gnosis/record.js'
import { saveRecords } from '../gnosis/save.js'
import { GNOSIS_FILE, type Layout, type LogFile, statIfThere } from '../layout.js'
import { Batch, editLines } from '../log/batch.js'
import { asLines } from '../log/line.js'
import { linesIn } from '../log/scan.js'
import { asUtf8 } from '../log/source.js'
import { type CopyFolder, deleteCopy, listCountedFolders, makeOwnFolder, saveCopy } from './folders.js'

/** How long git may take from replacing a file to writing its index, and its reflog. */
const INDEX_DELAY_MS = 1000
const REFLOG_DELAY_SECONDS = 10

/** The keys of the lines that git took, each with whether a stash holds it. */
type Taken = [key: string, isStashed: boolean][]

/** What we made of an entry's line, and when. */
type Version = Change['records'][number] & { at: string }

function readBytes(path: string): Buffer {
  return withFile('read', path, () => (statIfThere(path) ? asUtf8(readFileSync(path)) : Buffer.alloc(0)))
}

/** In a copy, a line with `removed_at` says that we removed the entry's line. */
function parseVersion(value: unknown): Version | undefined {
  if (isObject(value) && typeof value.removed_at === 'string')
    return { key: String(value.id), record: null, at: value.removed_at }
  const record = fromGnosis(value)
  return 'fault' in record ? undefined : { key: record.key, record, at: record.updatedAt }
}

function formatVersions(versions: Iterable<Version>): string {
  return asLines(
    [...versions].map(({ key, record, at }) => (record ? toGnosis(record) : { id: key, removed_at: at })),
  )
}

/** The last line of each key. */
function readVersions(path: string): Map<string, Version> {
  const lines = [...linesIn(GNOSIS_FILE, readBytes(path))]
  const versions = lines.flatMap((line) => ('value' in line && parseVersion(line.value)) || [])
  return new Map(versions.map((version) => [version.key, version]))
}

function identify(version: Version | undefined): string {
  return version?.record ? `${version.key} ${version.at} ${version.record.text}` : ''
}

/** Each line that the patch adds or removes, after its sign. */
function identifyChanged(patch: readonly string[] = []): Set<string> {
  return new Set(
    (['+', '-'] as const).flatMap((sign) =>
      parsePatch(patch, sign).map((value) => sign + identify(parseVersion(value))),
    ),
  )
}

/** Whether git, and not `gn` or an editor, has made the file anew since the copy was written. */
function wasReplacedByGit({ gitDir }: Repository, file: string, copy: string): boolean {
  const [stats, copied] = [statIfThere(file), statIfThere(copy)]
  // `gn` never deletes the file.
  if (!stats || !copied) return true
  const madeAt = stats.birthtimeMs || stats.mtimeMs
  if (madeAt < copied.mtimeMs) return false
  // `gn` leaves a file that only its owner can read. Git's has the usual mode, as the copy does.
  const isPrivate = ({ mode }: Stats): boolean => (mode & 0o077) === 0
  if (isPrivate(stats) && !isPrivate(copied)) return false
  const delay = (name: string): number => (statIfThere(join(gitDir, name))?.mtimeMs ?? 0) - madeAt
  if (!isPrivate(stats) && delay('index') >= 0 && delay('index') <= INDEX_DELAY_MS) return true
  // A later command may have written the index again. A reset or a stash also shows in the reflog.
  const reflog = delay('logs/HEAD') >= 0 ? readFileSync(join(gitDir, 'logs/HEAD'), 'utf8') : ''
  return [...reflog.matchAll(/ (\d+) [+-]\d{4}\treset: /g)].some(([, time]) => {
    const seconds = Number(time) - Math.floor(madeAt / 1000)
    return seconds >= 0 && seconds <= REFLOG_DELAY_SECONDS
  })
}

/** The safety copy of the lines that we wrote to `entries.jsonl`. Those that `gn` writes are not copied. */
export class GnosisLines {
  private readonly layout: Layout
  private readonly memo: Memo<Taken>
  private copies: CopyFolder[] = []
  /** As of the last `check`. */
  taken: Taken = []

  constructor(layout: Layout, indexDir: string) {
    this.layout = layout
    this.memo = new Memo(indexDir, 'gnosis-lines')
  }

  /** Finds out which lines git has taken. `abandoned` lists the commits that went with a removed worktree. */
  check(repository: Repository, folders: readonly CopyFolder[], abandoned: () => string[]): void {
    this.copies = folders.filter(({ path }) => statIfThere(join(path, GNOSIS_FILE)))
    this.taken =
      this.copies.length > 0
        ? this.memo.get(this.stamp(repository), (last) =>
            this.findTaken(repository, new Map(last), abandoned),
          )
        : []
  }

  /** The file as it would be with the taken lines. */
  asFile(repository: Repository): LogFile {
    const content = (): Buffer => {
      const records = this.readTaken(this.taken)
      const kept = editLines(readBytes(this.layout.locate(GNOSIS_FILE)), (value) =>
        isObject(value) && records.has(String(value.id)) ? null : undefined,
      )
      const added = formatVersions([...records.values()].filter(({ record }) => record))
      return Buffer.concat([...kept, Buffer.from(`\n${added}`)])
    }
    const path = join(this.copies[0]?.path ?? '', GNOSIS_FILE)
    return { name: GNOSIS_FILE, path, size: 0, stamp: digest(this.stamp(repository)), content }
  }

  /** Puts the taken lines back. The caller holds the lock of `gn`. */
  restore(repository: Repository, withStashed: boolean): void {
    const records = this.readTaken(this.taken.filter(([, isStashed]) => withStashed || !isStashed))
    if (records.size === 0) return
    const path = this.layout.locate(GNOSIS_FILE)
    const present = readVersions(path)
    const changes = [...records.values()]
    Batch.run((batch) => saveRecords(batch, path, changes, (key) => present.has(key)))
    this.taken = this.taken.filter(([key]) => !records.has(key))
    const orphans = this.copies.filter(({ owner }) => owner === 'removed')
    if (this.keep(repository, changes) && this.taken.length === 0)
      for (const orphan of orphans) deleteCopy(join(orphan.path, GNOSIS_FILE))
  }

  /** Copies lines that have just been saved. Returns whether it could. */
  keep(repository: Repository, changes: Change['records']): boolean {
    const isKept = tryFiles(() => {
      const path = join(makeOwnFolder(repository, this.layout.root), GNOSIS_FILE)
      mkdirSync(dirname(path), { recursive: true })
      const now = new Date().toISOString()
      appendFileSync(path, formatVersions(changes.map((change) => ({ ...change, at: now }))))
      return true
    })
    // Our own change needs no check, which would read the whole file.
    const folders = listCountedFolders(repository, this.layout.root)
    this.copies = folders.filter(({ path }) => statIfThere(join(path, GNOSIS_FILE)))
    if (isKept) this.memo.set(this.stamp(repository), this.taken)
    return isKept === true
  }

  private stamp(repository: Repository): string {
    const dirs = [this.layout.root, ...this.copies.map(({ path }) => path)]
    return stampHistory(repository) + dirs.map((dir) => stampFiles(dir, [GNOSIS_FILE])).join()
  }

  private readTaken(taken: Taken): Map<string, Version> {
    if (taken.length === 0) return new Map()
    const keys = new Map(taken)
    const records = this.copies.flatMap(({ path }) => [...readVersions(join(path, GNOSIS_FILE))])
    const oldestFirst = records.sort(([, a], [, b]) => a.at.localeCompare(b.at))
    return new Map(oldestFirst.filter(([key]) => keys.has(key)))
  }

  /** Also drops from the copies each undone change that a commit holds, or that `gn` undid. */
  private findTaken(
    repository: Repository,
    earlier: ReadonlyMap<string, boolean>,
    abandoned: () => string[],
  ): Taken {
    const file = this.layout.locate(GNOSIS_FILE)
    const present = readVersions(file)
    let history: { committed: Set<string>; stashed: Set<string> } | undefined
    function readHistory(): NonNullable<typeof history> {
      const changes = listChanges(repository, [relative(repository.top, file)], '--unified=0', abandoned())
      return { committed: identifyChanged(changes?.committed), stashed: identifyChanged(changes?.stashed) }
    }

    const taken: Taken = []
    for (const { path, owner } of this.copies) {
      const copy = join(path, GNOSIS_FILE)
      const versions = [...readVersions(copy).values()]
      const byGit = owner === 'removed' || wasReplacedByGit(repository, file, copy)
      const kept = versions.filter((version) => {
        const line = present.get(version.key)
        if (identify(line) === identify(version)) return owner === 'this'
        if (!(byGit || earlier.has(version.key)) || (line && line.at > version.at)) return false
        history ??= readHistory()
        const change = version.record ? `+${identify(version)}` : `-${identify(line)}`
        if (history.committed.has(change)) return false
        taken.push([version.key, history.stashed.has(change)])
        return true
      })
      if (kept.length === 0) deleteCopy(copy)
      else if (kept.length < versions.length) tryFiles(() => saveCopy(copy, formatVersions(kept)))
    }
    return taken
  }
}
