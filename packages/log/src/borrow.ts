// Starts the index of a new worktree or clone as a copy of another's. The copy is then brought up to date as after a
// change of branch: every file is compared by its hashes, and only what differs is parsed.
import { constants, copyFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { listNames, sha256, stampFiles, statIfExists, tryFiles } from '@mootbook/node'
import { Database } from '@mootbook/node/sqlite'
import { findIndexDir, type IndexSource, listIndexes, recordSource } from './cache.js'
import { findIndexFile, newIndexName } from './db/connection.js'
import type { LogFile } from './folder.js'
import { withSource } from './lines.js'

/** A smaller log is indexed in about the time that it takes to find and copy an index. */
const MIN_BYTES: number = 32 * 1024

function withDatabase<Result>(file: string, work: (tables: Database) => Result): Result | undefined {
  let tables: Database | undefined
  try {
    tables = new Database(file)
    return work(tables)
  } catch {
    // Another project's index may be busy, damaged or gone. The log is then simply indexed.
    return undefined
  } finally {
    tables?.close()
  }
}

/** Returns how many bytes of indexing a copy would save. Taking a line out costs about as much as putting it in. */
function estimateSaving(tables: Database, files: ReadonlyMap<string, LogFile>): number {
  // What was found in another clone's history may not be in this one's.
  if (tables.one('SELECT 1 FROM gaps WHERE json IS NOT NULL')) return 0
  const held = tables.all<{ id: number; name: string; bytes: number }>(
    'SELECT files.id, name, max(end) AS bytes FROM files JOIN chunks ON files.id = file GROUP BY 1 ORDER BY 3 DESC',
  )
  // Unrelated projects have a file of the same name in Gnosis's layout, so the content is checked too.
  const largest = held.find(({ name }) => files.has(name))
  const file = largest && files.get(largest.name)
  const sql = 'SELECT end, hash FROM chunks WHERE file = ? AND start = 0 AND hash IS NOT NULL'
  const first = largest && tables.one<{ end: number; hash: Uint8Array }>(sql, largest.id)
  if (!file || !first || !withSource(file, ({ read }) => sha256(read(0, first.end)).equals(first.hash)))
    return 0
  return held.reduce((sum, { name, bytes }) => sum + (files.has(name) ? bytes : -bytes), 0)
}

/** Returns false if no whole copy could be made. */
function copyIndex(from: string, to: string): boolean {
  const stamp = (): string => stampFiles(dirname(from), [basename(from)])
  const before = stamp()
  // An index that some process has open has a WAL. Only SQLite can then read it whole, which is slower.
  if (!statIfExists(`${from}-wal`)) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE)
    return stamp() === before
  }
  writeFileSync(to, '', { mode: 0o600 })
  return withDatabase(from, (tables) => tables.run('VACUUM INTO ?', to)) !== undefined
}

/** Takes out of a copy what was true only of the original. Closing it puts it on the disk. */
function makeOwn(tables: Database): true {
  tables.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    DELETE FROM state WHERE name = 'segment'; UPDATE epoch SET epoch = hex(randomblob(8))`)
  return true
}

/** Does nothing unless some index has most of `files`. `extension` is the name of the log's `LogExtension`. */
export function borrowIndex(
  indexDir: string,
  source: IndexSource,
  extension: string | undefined,
  files: readonly LogFile[],
): void {
  const bytes = files.reduce((sum, { size }) => sum + size, 0)
  if (bytes < MIN_BYTES) return
  const cacheDir = dirname(indexDir)
  const byName = new Map(files.map((file) => [file.name, file]))
  let best = { file: '', saving: bytes / 2 }
  for (const { dir, root } of listIndexes(cacheDir)) {
    const isSameKind = dir === findIndexDir({ root, logDir: source.logDir, cacheDir }, extension)
    const file = isSameKind ? findIndexFile(dir) : undefined
    const saving = file && withDatabase(file, (tables) => estimateSaving(tables, byName))
    if (file && saving && saving > best.saving) best = { file, saving }
    if (best.saving >= bytes) break
  }
  if (best.file === '') return

  // The next process to open an index here deletes a copy that was left unfinished.
  const copy = join(indexDir, `${newIndexName()}.copy`)
  tryFiles(() => {
    mkdirSync(indexDir, { recursive: true, mode: 0o700 })
    if (!copyIndex(best.file, copy) || !withDatabase(copy, makeOwn)) return
    recordSource(indexDir, { root: source.root, logDir: source.logDir, isCopy: true })
    // A purge that has deleted the original meanwhile could not yet know of the copy.
    if (statIfExists(best.file)) renameSync(copy, join(indexDir, newIndexName()))
  })
  for (const name of listNames(indexDir).filter((each) => each.startsWith(basename(copy))))
    tryFiles(() => rmSync(join(indexDir, name)))
}
