import { closeSync, fstatSync, openSync, readFileSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Compaction, MootError } from '@mootbook/core'
import { runGitSync } from '@mootbook/node'
import { codeOf, withFile } from '../fs-errors.js'
import { listCommitted } from '../git/history.js'
import { gitStateOf } from '../git/state.js'
import { GNOSIS_FILE, type Layout, type LogFile, stampOf, statIfThere } from '../layout.js'
import { syncFolder } from '../log/durable.js'
import { parseLine } from '../log/line.js'
import { writeWhole } from '../log/replacement.js'
import { newSegmentName } from '../log/segment.js'
import { asUtf8, linesOf } from '../log/source.js'
import { type Member, packsOf } from './packs.js'

/** Nothing for a segment with a bad line, which stays where its warning says that it is. */
function cleanLines({ path }: LogFile): Buffer | undefined {
  const lines = [...linesOf(asUtf8(readFileSync(path)))].flatMap((line) => parseLine(line) ?? [])
  const good = lines.filter((line) => 'json' in line)
  return good.length === lines.length ? Buffer.from(good.map(({ json }) => `${json}\n`).join('')) : undefined
}

/** Makes a new segment, and returns its path. */
function publish(dir: string, bytes: Buffer, kind?: 'pack'): string {
  const path = join(dir, newSegmentName(kind))
  writeWhole(path, bytes)
  return path
}

function git(dir: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = runGitSync(dir, args)
  if (status === 0) return stdout
  const said = error?.message ?? stderr.trim()
  throw new MootError('STORAGE', `Compacting stopped, and no memory is lost. git ${args[0]} failed: ${said}`)
}

/** The names of the files in `dir` that are committed, without those in a merge conflict. */
function committedIn(dir: string): Set<string> {
  const inHead = listCommitted(dir, ['.'])
  const rows = git(dir, 'ls-files', '-z', '-t').split('\0')
  return new Set(
    rows.flatMap((row) => (row.startsWith('H ') && inHead?.has(row.slice(2)) ? row.slice(2) : [])),
  )
}

function isUnchanged({ path, stamp }: LogFile): boolean {
  const stats = statIfThere(path)
  return stats !== undefined && stampOf(stats) === stamp
}

/** A writer with another cache folder does not share our lock, so what it adds meanwhile is carried over. */
function retire(file: LogFile): void {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file.path, 'r')
    if (!isUnchanged(file)) return
    rmSync(file.path)
    if (fstatSync(descriptor).size !== file.size) publish(dirname(file.path), readFileSync(descriptor))
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** The pack is on disk, and known to git, before any member goes. A crash leaves only repeats. */
function replace(dir: string, members: readonly Member[], inRepository: boolean): void {
  const pack = publish(dir, Buffer.concat(members.map(({ bytes }) => bytes)), 'pack')
  try {
    // After a purge or a checkout, the pack would bring back what has just gone.
    if (!members.every(({ file }) => isUnchanged(file)))
      throw new MootError('BUSY', 'The log changed while it was being compacted. Nothing is lost: try again.')
    // Otherwise "git commit -a" would take the deletions without it.
    if (inRepository) git(dir, 'add', '--force', '--', basename(pack))
  } catch (error) {
    rmSync(pack, { force: true })
    throw error
  }
  for (const { file } of members) retire(file)
  syncFolder(dir)
}

/**
 * Joins small segments. It only adds and deletes whole files, so it merges with any branch that has
 * written or compacted meanwhile. The caller holds the lock.
 */
export function compact(layout: Layout): Compaction {
  const segments = (): LogFile[] => layout.files().filter(({ name }) => name !== GNOSIS_FILE)
  const files = segments()
  const { inRepository } = gitStateOf(layout.root)
  for (const dir of new Set(files.map(({ path }) => dirname(path)))) {
    // A file that is not committed may be private, or belong in another commit.
    const tracked = inRepository ? committedIn(dir) : undefined
    const own = files.filter(({ path }) => dirname(path) === dir && (tracked?.has(basename(path)) ?? true))
    withFile('write', dir, () => {
      for (const members of packsOf(own, cleanLines)) replace(dir, members, inRepository)
    })
  }
  return { before: files.length, after: segments().length }
}
