// Joins small segments into packs. It only adds and deletes whole files, so it merges with any branch that has
// written or compacted meanwhile.
import { closeSync, fstatSync, openSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Compaction, MootError } from '@mootbook/core'
import {
  errorCode,
  readGitState,
  runGitSync,
  splitLines,
  syncFolder,
  toUtf8,
  writeDurably,
} from '@mootbook/node'
import { statLogFile } from './folder.js'
import { FULL_BYTES, type Layout, type LogFile, newSegmentName, SMALL_BYTES, withFile } from './layout.js'
import { parseLogLine } from './lines.js'
import { listCommitted } from './safety.js'

/**
 * Git takes a file that is half of a new one as renamed, and two branches that rename one file
 * conflict. So no segment is more than a quarter of its pack.
 */
const MAX_SHARE = 0.25

/** A segment, with the bytes that it adds to a pack. */
interface Member {
  file: LogFile
  bytes: Buffer
}

/** Returns undefined for a segment with a bad line, which must stay where its warning says that it is. */
function readCleanLines({ path }: LogFile): Buffer | undefined {
  const lines = [...splitLines(toUtf8(readFileSync(path)))].flatMap((line) => parseLogLine(line) ?? [])
  const good = lines.filter((line) => 'json' in line)
  return good.length === lines.length ? Buffer.from(good.map(({ json }) => `${json}\n`).join('')) : undefined
}

function withoutLargeShares(members: readonly Member[]): Member[] {
  const total = members.reduce((sum, { bytes }) => sum + bytes.length, 0)
  const kept = members.filter(({ bytes }) => bytes.length <= total * MAX_SHARE)
  return kept.length < members.length ? withoutLargeShares(kept) : kept
}

/** Groups the small segments, oldest first. */
function* planPacks(files: readonly LogFile[]): Generator<Member[]> {
  const small = files.filter(({ size }) => size < SMALL_BYTES).sort((a, b) => (a.name < b.name ? -1 : 1))
  let members: Member[] = []
  let size = 0
  for (const file of small) {
    const bytes = readCleanLines(file)
    if (bytes) members.push({ file, bytes })
    size += bytes?.length ?? 0
    if (size < FULL_BYTES && file !== small.at(-1)) continue
    const pack = withoutLargeShares(members)
    if (pack.length > 0) yield pack
    members = []
    size = 0
  }
}

function git(dir: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = runGitSync(dir, args)
  if (status === 0) return stdout
  const reason = error?.message ?? stderr.trim()
  throw new MootError(
    'STORAGE',
    `Compacting stopped, and no memory is lost. git ${args[0]} failed: ${reason}`,
  )
}

/** Returns the names of the files in `dir` that are committed and not in a merge conflict. */
function listPackable(dir: string): Set<string> {
  const inHead = listCommitted(dir, ['.'])
  const rows = git(dir, 'ls-files', '-z', '-t').split('\0')
  return new Set(
    rows.flatMap((row) => (row.startsWith('H ') && inHead?.has(row.slice(2)) ? row.slice(2) : [])),
  )
}

function isUnchanged({ name, path, stamp }: LogFile): boolean {
  return statLogFile(name, path)?.stamp === stamp
}

/** A writer with another cache folder does not share our lock. What it adds meanwhile is kept in a new segment. */
function deleteSegment(file: LogFile): void {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file.path, 'r')
    if (!isUnchanged(file)) return
    rmSync(file.path)
    if (fstatSync(descriptor).size !== file.size)
      writeDurably(join(dirname(file.path), newSegmentName()), readFileSync(descriptor))
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** The pack is on disk, and known to git, before any member is deleted. A crash leaves only repeated events. */
function writePack(dir: string, members: readonly Member[], inRepository: boolean): void {
  const name = newSegmentName('pack')
  writeDurably(join(dir, name), Buffer.concat(members.map(({ bytes }) => bytes)))
  try {
    // After a purge or a checkout, the pack would bring back what has just gone.
    if (!members.every(({ file }) => isUnchanged(file)))
      throw new MootError('BUSY', 'The log changed while it was being compacted. Nothing is lost: try again.')
    // Otherwise "git commit -a" would take the deletions without it.
    if (inRepository) git(dir, 'add', '--force', '--', name)
  } catch (error) {
    rmSync(join(dir, name), { force: true })
    throw error
  }
  for (const { file } of members) deleteSegment(file)
  syncFolder(dir)
}

/** The caller holds the write lock. */
export function compact(layout: Layout): Compaction {
  const listSegments = (): LogFile[] => layout.files().filter(({ name }) => name !== layout.records?.name)
  const files = listSegments()
  const { inRepository } = readGitState(layout.root)
  for (const dir of new Set(files.map(({ path }) => dirname(path)))) {
    // A file that is not committed may be private, or belong in another commit.
    const packable = inRepository ? listPackable(dir) : undefined
    const here = files.filter(({ path }) => dirname(path) === dir && (packable?.has(basename(path)) ?? true))
    withFile('write', dir, () => {
      for (const members of planPacks(here)) writePack(dir, members, inRepository)
    })
  }
  return { before: files.length, after: listSegments().length }
}
