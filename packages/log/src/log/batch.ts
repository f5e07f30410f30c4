import { fstatSync, readSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { withFile } from '../fs-errors.js'
import { statIfThere } from '../layout.js'
import { makeFolder, syncFolder, withSynced } from './durable.js'
import { asLines, parseLine } from './line.js'
import { Replacement } from './replacement.js'
import { linesOf, NEWLINE } from './source.js'

export interface Target {
  name: string
  path: string
}

/** Returns a line's new value, null to delete the line, or undefined to keep it byte for byte. A bad line has no `value`. */
export type LineEditor = (value: unknown, line: Buffer) => object | null | undefined

export function editLines(bytes: Buffer, edit: LineEditor): Buffer[] {
  return [...linesOf(bytes)].flatMap((line) => {
    const parsed = parseLine(line)
    const value = parsed && edit('value' in parsed ? parsed.value : undefined, line)
    if (value === undefined) return line
    return value === null ? [] : Buffer.from(JSON.stringify(value) + (line.at(-2) === 0x0d ? '\r\n' : '\n'))
  })
}

/** The file changes of one call. Each is synced to disk, and a failure takes back those before it. */
export class Batch {
  private readonly undo: (() => void)[] = []
  private readonly staged: { name: string; replacement: Replacement }[] = []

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

  /** False when another program replaced or removed the file meanwhile, so that it may lack the lines. */
  append({ name, path }: Target, values: readonly object[], mustExist: boolean = false): boolean {
    return withFile('write', name, () => {
      makeFolder(dirname(path))
      const existed = statIfThere(path) !== undefined
      if (mustExist && !existed) return false
      const isInPlace = withSynced(path, 'a+', (descriptor) => {
        const { size, ino } = fstatSync(descriptor)
        const isSameFile = (): boolean => statIfThere(path)?.ino === ino
        this.undo.push(() => isSameFile() && (existed ? truncateSync(path, size) : rmSync(path)))
        const last = Buffer.of(NEWLINE)
        if (size > 0) readSync(descriptor, last, 0, 1, size - 1)
        writeFileSync(descriptor, (last[0] === NEWLINE ? '' : '\n') + asLines(values))
        return isSameFile()
      })
      if (!existed) syncFolder(dirname(path))
      return isInPlace
    })
  }

  /** Prepares an edited copy, which takes the file's place once every other change has landed. */
  rewrite({ name, path }: Target, edit: LineEditor, added: readonly object[] = []): void {
    const replacement = new Replacement(path)
    this.staged.push({ name, replacement })
    withFile('write', name, () =>
      replacement.prepare((bytes) => {
        const lines = editLines(bytes, edit)
        const unfinished = added.length > 0 && lines.length > 0 && lines.at(-1)?.at(-1) !== NEWLINE
        return Buffer.concat([...lines, Buffer.from((unfinished ? '\n' : '') + asLines(added))])
      }),
    )
  }

  private publish(): void {
    // A replaced file cannot be taken back, so the events that explain it must stay too.
    const keepAll = (): void => {
      this.undo.length = 0
    }
    for (const { name, replacement } of this.staged)
      withFile('write', name, () => replacement.publish(keepAll))
  }

  private rollBack(): void {
    const discards = this.staged.map(
      ({ replacement }) =>
        () =>
          replacement.discard(),
    )
    for (const step of [...discards, ...this.undo.reverse()]) {
      try {
        step()
      } catch {
        // The first failure is the one to report. A fragment that remains is skipped when read.
      }
    }
  }
}
