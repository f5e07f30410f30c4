import * as fs from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { isInProject, replaceFile } from '@mootbook/node'
import { decode, type Encoding, encode, encodingOf } from './encoding.js'

const MOST_LINKS = 40
const MAX_BYTES: number = 4 * 1024 * 1024

/** One file of the repository, as it is to become. */
export interface Draft {
  readonly name: string
  /** With links followed. Names that lead to one file share a draft. */
  readonly path: string
  readonly original: Buffer | undefined
  readonly encoding: Encoding
  /** Nothing for a file that is not to exist. */
  text: string | undefined
}

/** Unlike `realpath`, it also follows a link to a file that is yet to be made. */
function destination(path: string, links: number = 0): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path)
  if (links > MOST_LINKS) throw new Error('its links form a loop')
  const folder = destination(dirname(path), links)
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Error(`${basename(folder)} is a file, where a folder is needed`)
  const place = join(folder, basename(path))
  if (!fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place
  return destination(resolve(dirname(place), fs.readlinkSync(place)), links + 1)
}

/** How many parts of a path, from its end, are not there. */
export function missingParts(path: string): number {
  return fs.existsSync(path) ? 0 : 1 + missingParts(dirname(path))
}

function bytesOf({ text, encoding }: Draft): Buffer | undefined {
  return text === undefined ? undefined : encode(text, encoding)
}

export function isChanged(draft: Draft): boolean {
  const bytes = bytesOf(draft)
  return bytes && draft.original ? !bytes.equals(draft.original) : bytes !== draft.original
}

function put(path: string, bytes: Buffer | undefined): void {
  if (bytes === undefined) fs.rmSync(path, { force: true })
  else replaceFile(path, bytes)
}

function readIfThere(path: string): Buffer | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false })
  if (stats && !stats.isFile()) throw new Error('it is not a plain file')
  if (stats && stats.size > MAX_BYTES) throw new Error('it is over the limit of 4 MB')
  return stats && fs.readFileSync(path)
}

function attempt<Result>(verb: string, name: string, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    throw new MootError('STORAGE', `Could not ${verb} ${name}: ${messageOf(cause)}.`, { cause })
  }
}

/** Changes to a repository's files, held back until all of them are known to be good. */
export class Drafts {
  readonly root: string
  private readonly byPath: Map<string, Draft> = new Map()

  constructor(root: string) {
    this.root = root
  }

  has(name: string): boolean {
    return fs.existsSync(join(this.root, name))
  }

  /** Throws `UNTRUSTED` for a link that leaves the repository. */
  open(name: string): Draft {
    const path = attempt('read', name, () => destination(join(this.root, name)))
    if (!isInProject(this.root, path))
      throw new MootError(
        'UNTRUSTED',
        `${name} leads out of the repository or into .git, through a link. Keep the real file in the repository.`,
      )
    const known = this.byPath.get(path)
    if (known) return known
    const original = attempt('read', name, () => readIfThere(path))
    const encoding = original ? encodingOf(original) : 'UTF-8'
    const draft = { name, path, original, encoding, text: original && decode(name, original) }
    this.byPath.set(path, draft)
    return draft
  }

  changed(): Draft[] {
    return [...this.byPath.values()].filter(isChanged)
  }

  /** Finds what would stop `save`, and writes nothing. */
  check(): void {
    for (const { name, path, original, text, encoding } of this.changed()) {
      attempt('write', name, () => {
        if (encoding === 'Latin-1' && /[\u0100-\uffff]/.test(text ?? ''))
          throw new Error('its encoding lacks a character. Save it as UTF-8')
        if (readIfThere(path)?.toString('hex') !== original?.toString('hex'))
          throw new Error('it changed a moment ago. Run the command again')
        if (original) fs.accessSync(path, fs.constants.W_OK)
        fs.accessSync(join(path, '../'.repeat(missingParts(path) || 1)), fs.constants.W_OK)
      })
    }
  }

  /** Writes every change, or puts back those that it made. */
  save(): void {
    const written: Draft[] = []
    try {
      for (const draft of this.changed()) {
        attempt('write', draft.name, () => put(draft.path, bytesOf(draft)))
        written.push(draft)
      }
    } catch (error) {
      for (const { name, path, original } of written) attempt('put back', name, () => put(path, original))
      throw error
    }
  }

  /** Removes up to `count` folders above a file, as long as they are empty. */
  prune(path: string, count: number): void {
    const folder = dirname(path)
    if (count < 1 || folder === this.root) return
    if (fs.existsSync(folder)) {
      if (fs.readdirSync(folder).length > 0) return
      fs.rmdirSync(folder)
    }
    this.prune(folder, count - 1)
  }
}
