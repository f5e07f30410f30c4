import { closeSync, fstatSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Compaction, MootError } from '@mootbook/core'
import { codeOf, withFile } from '../fs-errors.js'
import { GNOSIS_FILE, type Layout, type LogFile, stampOf, statIfThere } from '../layout.js'
import { syncFolder, withSynced } from '../log/durable.js'
import { gitStateOf } from '../log/git-state.js'
import { temporaryIn } from '../log/replacement.js'
import { scan } from '../log/scan.js'
import { newSegmentName } from '../log/segment.js'
import { renameFile } from '../system/rename.js'
import { stage, trackedIn } from './git.js'
import { type Member, packsOf } from './packs.js'

/** Nothing for a segment with a bad line, which stays where its warning says that it is. */
function cleanLines(file: LogFile): Buffer | undefined {
  let text = ''
  let isClean = true
  scan(file, (line) => {
    if ('json' in line) text += `${line.json}\n`
    else isClean = false
  })
  return isClean ? Buffer.from(text) : undefined
}

/** Makes a new segment, whole or not at all, and returns its path. */
function publish(dir: string, bytes: Buffer): string {
  const [temporary, path] = [temporaryIn(dir), join(dir, newSegmentName())]
  try {
    withSynced(temporary, 'wx', (descriptor) => writeFileSync(descriptor, bytes))
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
  syncFolder(dir)
  return path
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
  const pack = publish(dir, Buffer.concat(members.map(({ bytes }) => bytes)))
  try {
    // After a purge or a checkout, the pack would bring back what has just gone.
    if (!members.every(({ file }) => isUnchanged(file)))
      throw new MootError('BUSY', 'The log changed while it was being compacted. Nothing is lost: try again.')
    // Otherwise "git commit -a" would take the deletions without it.
    if (inRepository) stage(dir, basename(pack))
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
    // A file that git does not track may be private, or belong in another commit.
    const tracked = inRepository ? trackedIn(dir) : undefined
    const own = files.filter(({ path }) => dirname(path) === dir && (tracked?.has(basename(path)) ?? true))
    withFile('write', dir, () => {
      for (const members of packsOf(own, cleanLines)) replace(dir, members, inRepository)
    })
  }
  return { before: files.length, after: segments().length }
}
