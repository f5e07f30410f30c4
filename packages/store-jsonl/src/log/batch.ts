import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { randomId } from '@mootbook/core'
import { codeOf, withFile } from '../fs-errors.js'
import { statIfThere } from '../layout.js'
import { parseLine } from './line.js'
import { linesOf, NEWLINE, withSource } from './source.js'

interface Target {
  name: string
  path: string
}

/** Returns a line's new value, null to delete the line, or undefined to keep it byte for byte. */
export type LineEditor = (value: unknown) => object | null | undefined

function withDescriptor(path: string, flags: string, work: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags)
  try {
    work(descriptor)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** A new name is durable only once its folder is. */
function syncFolder(path: string): void {
  try {
    withDescriptor(path, 'r', () => {})
  } catch (error) {
    // Windows and some network file systems cannot sync a folder.
    if (!['EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP'].includes(codeOf(error))) throw error
  }
}

function makeFolder(path: string): void {
  if (statIfThere(path)?.isDirectory()) return
  makeFolder(dirname(path))
  mkdirSync(path, { recursive: true })
  syncFolder(dirname(path))
}

function asLines(values: readonly object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('')
}

function edited(bytes: Buffer, edit: LineEditor): Buffer[] {
  return [...linesOf(bytes)].flatMap((line) => {
    const parsed = parseLine(line)
    const value = parsed && 'value' in parsed ? edit(parsed.value) : undefined
    if (value === undefined) return line
    return value === null ? [] : Buffer.from(JSON.stringify(value) + (line.at(-2) === 0x0d ? '\r\n' : '\n'))
  })
}

/** The file changes of one call. Each is synced to disk, and a failure takes back those before it. */
export class Batch {
  private readonly undo: (() => void)[] = []
  private readonly staged: { temporary: string; target: Target }[] = []

  static run(fill: (batch: Batch) => void): void {
    const batch = new Batch()
    try {
      fill(batch)
      batch.publish()
    } catch (error) {
      batch.rollBack()
      throw error
    }
  }

  append({ name, path }: Target, values: readonly object[]): void {
    withFile('write', name, () => {
      makeFolder(dirname(path))
      const existed = statIfThere(path) !== undefined
      withDescriptor(path, 'a+', (descriptor) => {
        const { size } = fstatSync(descriptor)
        this.undo.push(() => (existed ? truncateSync(path, size) : rmSync(path)))
        const last = Buffer.of(NEWLINE)
        if (size > 0) readSync(descriptor, last, 0, 1, size - 1)
        writeFileSync(descriptor, (last[0] === NEWLINE ? '' : '\n') + asLines(values))
      })
      if (!existed) syncFolder(dirname(path))
    })
  }

  /** Prepares an edited copy, which takes the file's place once every other change has landed. */
  rewrite(target: Target, edit: LineEditor, added: readonly object[] = []): void {
    withFile('write', target.name, () => {
      const lines = withSource(target.path, (source) => edited(source.read(0, source.size), edit))
      const unfinished = added.length > 0 && lines.length > 0 && lines.at(-1)?.at(-1) !== NEWLINE
      const temporary = join(dirname(target.path), `.${randomId()}.tmp`)
      this.undo.push(() => rmSync(temporary, { force: true }))
      withDescriptor(temporary, 'wx', (descriptor) => {
        fchmodSync(descriptor, statSync(target.path).mode)
        writeFileSync(
          descriptor,
          Buffer.concat([...lines, Buffer.from((unfinished ? '\n' : '') + asLines(added))]),
        )
      })
      this.staged.push({ temporary, target })
    })
  }

  private publish(): void {
    for (const { temporary, target } of this.staged) {
      withFile('write', target.name, () => {
        renameSync(temporary, target.path)
        // A replaced file cannot be taken back, so the events that explain it must stay too.
        this.undo.length = 0
        syncFolder(dirname(target.path))
      })
    }
  }

  private rollBack(): void {
    for (const step of this.undo.reverse()) {
      try {
        step()
      } catch {
        // The first failure is the one to report. A fragment that remains is skipped when read.
      }
    }
  }
}
