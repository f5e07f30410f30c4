import { lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs'
import { join, sep } from 'node:path'
import { MootError } from '@mootbook/core'
import { isInProject } from '@mootbook/node'
import { codeOf, withFile } from './fs-errors.js'
import type { JsonlOptions, LayoutName, Warn } from './options.js'

export const GNOSIS_FILE = '.gnosis/entries.jsonl'
export const GNOSIS_LOG = '.gnosis/log'
export const OWN_LOG = '.moot/log'
export const CONFIG_FILE = '.moot/config.json'

export interface LogFile {
  /** Relative to the root, with forward slashes. */
  name: string
  /** With links followed. */
  path: string
  size: number
  stamp: string
  /** Gives what to read in place of the file's bytes. */
  content?(): Buffer
}

/** Differs after any change to a file. A checkout can keep size and mtime, but not ctime. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`
}

export function statIfThere(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined
    throw error
  }
}

export function realRoot(root: string): string {
  return withFile('read', root, () => realpathSync.native(root))
}

/** Which files make up the memory. It is asked afresh each time, because a checkout can change that. */
export class Layout {
  readonly root: string
  readonly ownLog: string
  /** The folders that may hold segments of this memory. */
  readonly segmentDirs: readonly string[]
  /** Set while safety copies stand in for Gnosis files, which may all be missing. */
  hasGnosisCopies: boolean = false
  private readonly chosen: LayoutName | undefined
  private readonly warn: Warn

  constructor({ root, logDir, layout }: JsonlOptions, warn: Warn) {
    this.root = realRoot(root)
    this.ownLog = logDir ?? OWN_LOG
    // Gnosis entries belong to the repository's main memory, not to a second one beside it.
    this.chosen = layout ?? (this.ownLog === OWN_LOG ? undefined : 'own')
    this.segmentDirs = this.chosen === 'own' ? [this.ownLog] : [GNOSIS_LOG, this.ownLog]
    this.warn = warn
  }

  isGnosis(): boolean {
    if (this.chosen) return this.chosen === 'gnosis'
    return (
      this.hasGnosisCopies || [GNOSIS_FILE, GNOSIS_LOG].some((name) => statIfThere(join(this.root, name)))
    )
  }

  /** Whether there is a Gnosis file that the config says not to read. */
  passesOverGnosis(): boolean {
    return (
      this.chosen === 'own' &&
      this.ownLog === OWN_LOG &&
      statIfThere(join(this.root, GNOSIS_FILE)) !== undefined
    )
  }

  /** The folder for new segments. */
  segmentDir(): string {
    return this.isGnosis() ? GNOSIS_LOG : this.ownLog
  }

  /** The real path of `name`, which need not exist. A cloned link must not lead a read or write outside. */
  locate(name: string): string {
    let path = this.root
    for (const part of name.split('/')) {
      path = join(path, part)
      if (statIfThere(path)?.isSymbolicLink()) path = realPathIfThere(path) ?? ''
      if (path === '' || !isInProject(this.root, path)) {
        throw new MootError(
          'UNTRUSTED',
          `${name} leads out of the project, into .git or nowhere, perhaps through a link. Keep the real files in the project.`,
        )
      }
    }
    return path
  }

  files(): LogFile[] {
    return withFile('read', `the memory in ${this.root}`, () => {
      if (this.isGnosis()) {
        return [
          ...this.file(GNOSIS_FILE, this.locate(GNOSIS_FILE)),
          ...this.segments(GNOSIS_LOG),
          ...this.segments(this.ownLog),
        ]
      }
      return this.segments(this.ownLog)
    })
  }

  private segments(dir: string): LogFile[] {
    const path = this.locate(dir)
    if (!statIfThere(path)) return []
    return readdirSync(path)
      .filter((name) => name.endsWith('.jsonl') && !name.startsWith('.'))
      .flatMap((name) => this.file(`${dir}/${name}`, path + sep + name))
  }

  private file(name: string, path: string): LogFile[] {
    const stats = statIfThere(path)
    if (stats?.isFile()) return [{ name, path, size: stats.size, stamp: stampOf(stats) }]
    if (stats)
      this.warn({ code: 'BAD_FILE', file: name, message: `${name} was skipped: it is not a plain file.` })
    return []
  }
}

function realPathIfThere(path: string): string | undefined {
  try {
    return realpathSync.native(path)
  } catch {
    return undefined
  }
}
