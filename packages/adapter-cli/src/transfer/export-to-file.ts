import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { renameFile } from '@mootbook/node'
import { type ExportFormat, type ExportResult, exportMemory, type Project } from '@mootbook/sdk'

/** An export there would be read as part of the memory, or replace it. */
function checkOutsideMemory({ root }: Project, path: string): void {
  const name = relative(root, path).replaceAll('\\', '/').toLowerCase()
  const isGnosis = name.startsWith('.gnosis/log/') || (name === '.gnosis/entries.jsonl' && existsSync(path))
  if (isGnosis || name.startsWith('.moot/'))
    throw new MootError('REFUSED', `${path} is where this project keeps its memory. Export to another place.`)
}

/** The file is replaced whole or not at all. A pipe or a device is written to as it is. */
export async function exportToFile(
  memory: Project,
  file: string,
  format: ExportFormat,
): Promise<ExportResult> {
  let temporary: string | undefined
  try {
    const before = statSync(file, { throwIfNoEntry: false })
    const isStream = before !== undefined && !before.isFile()
    const path = isStream
      ? file
      : before
        ? realpathSync(file)
        : join(realpathSync(dirname(file)), basename(file))
    checkOutsideMemory(memory, path)
    temporary = isStream ? undefined : join(dirname(path), `.moot-${randomId()}.tmp`)
    const descriptor = openSync(temporary ?? path, temporary ? 'wx' : 'w', before?.mode)
    let result: ExportResult
    try {
      result = await exportMemory(memory, { format, write: (text) => writeFileSync(descriptor, text) })
      if (temporary) fsyncSync(descriptor)
    } finally {
      closeSync(descriptor)
    }
    if (temporary) renameFile(temporary, path)
    return result
  } catch (cause) {
    if (cause instanceof MootError) throw cause
    throw new MootError('STORAGE', `Could not write ${file}: ${messageOf(cause)}`, { cause })
  } finally {
    if (temporary) rmSync(temporary, { force: true })
  }
}
