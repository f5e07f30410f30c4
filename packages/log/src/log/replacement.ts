import {
  closeSync,
  fchmodSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { MootError } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { renameFile } from '@mootbook/node'
import { codeOf } from '../fs-errors.js'
import { makeFolder, syncFolder, withSynced } from './durable.js'
import { asUtf8, NEWLINE } from './source.js'

const TEMPORARY: RegExp = /^\.moot-[a-z]+\.tmp$/

export function temporaryIn(dir: string): string {
  return join(dir, `.moot-${randomId()}.tmp`)
}

/** Makes a file under another name until it is whole, so that a kill leaves no torn line. */
export function writeWhole(path: string, bytes: Buffer | string): void {
  makeFolder(dirname(path))
  const temporary = temporaryIn(dirname(path))
  try {
    withSynced(temporary, 'wx', (descriptor) => writeFileSync(descriptor, bytes))
    renameFile(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
  syncFolder(dirname(path))
}

/** Deletes the copies that killed processes left. One that is still at work starts again. */
export function removeLeftovers(dir: string): void {
  for (const name of readdirSync(dir)) if (TEMPORARY.test(name)) rmSync(join(dir, name), { force: true })
}

function changedMeanwhile(): MootError {
  return new MootError('CONFLICT', 'The file changed while it was being rewritten.')
}

/**
 * An edited copy that takes a file's place. Git, an editor or a writer with another cache folder does
 * not share our lock, so lines added meanwhile are carried over, and any other change is a `CONFLICT`.
 */
export class Replacement {
  private readonly path: string
  private readonly temporary: string
  private original: Buffer = Buffer.alloc(0)

  constructor(path: string) {
    this.path = path
    this.temporary = temporaryIn(dirname(path))
  }

  prepare(edit: (utf8: Buffer) => Buffer): void {
    this.original = readFileSync(this.path)
    withSynced(this.temporary, 'wx', (descriptor) => {
      fchmodSync(descriptor, statSync(this.path).mode)
      writeFileSync(descriptor, edit(asUtf8(this.original)))
    })
  }

  /** `onReplaced` marks the moment after which there is no way back. */
  publish(onReplaced: () => void): void {
    let old: number | undefined
    try {
      old = openSync(this.path, 'r')
      const now = readFileSync(old)
      const early = now.subarray(this.original.length)
      const onlyGrew = now.subarray(0, this.original.length).equals(this.original)
      if (!onlyGrew || (early.length > 0 && asUtf8(now) !== now)) throw changedMeanwhile()
      if (early.length > 0) this.extendCopy(early)
      if (process.platform === 'win32') {
        // Windows does not replace a file that is open.
        closeSync(old)
        old = undefined
      }
      renameFile(this.temporary, this.path)
      onReplaced()
      // A writer that is still within a line finds the file replaced, and writes that line again.
      const late = old === undefined ? Buffer.alloc(0) : readFileSync(old)
      const whole = late.subarray(0, late.lastIndexOf(NEWLINE) + 1)
      if (whole.length > 0) withSynced(this.path, 'a', (descriptor) => writeFileSync(descriptor, whole))
      syncFolder(dirname(this.path))
    } catch (error) {
      throw codeOf(error) === 'ENOENT' ? changedMeanwhile() : error
    } finally {
      if (old !== undefined) closeSync(old)
    }
  }

  private extendCopy(bytes: Buffer): void {
    // Not opened to append, which would make an empty copy where ours has been removed.
    withSynced(this.temporary, 'r+', (descriptor) => {
      readFileSync(descriptor)
      writeFileSync(descriptor, bytes)
    })
  }

  discard(): void {
    rmSync(this.temporary, { force: true })
  }
}
