import type { Change, ForeignRecord } from '@mootbook/core'
import { withFile } from '../fs-errors.js'
import { GNOSIS_FILE, statIfThere } from '../layout.js'
import type { Batch } from '../log/batch.js'
import { withSource } from '../log/source.js'
import { fromGnosis, toGnosis } from './record.js'

/** Adds, replaces and deletes lines of `entries.jsonl`. Every other line stays byte for byte. */
export function saveRecords(
  batch: Batch,
  path: string,
  changes: Change['records'],
  hasLine: (key: string) => boolean,
): void {
  const target = { name: GNOSIS_FILE, path }
  const added: object[] = []
  const changed = new Map<string, ForeignRecord | null>()
  for (const { key, record } of changes) {
    // A load may bring several copies of one line.
    if (hasLine(key) && !changed.has(key)) changed.set(key, record)
    else if (record) added.push(toGnosis(record))
  }
  const isUtf16 = withFile(
    'read',
    GNOSIS_FILE,
    () => statIfThere(path) && withSource(path, ({ converted }) => converted),
  )
  if (changed.size === 0 && !isUtf16) {
    batch.append(target, added)
    return
  }
  batch.rewrite(
    target,
    (line) => {
      const old = fromGnosis(line)
      if ('fault' in old) return undefined
      const record = changed.get(old.key)
      if (!record) return record
      // Any further copy of the line goes.
      changed.set(old.key, null)
      return toGnosis(record, line)
    },
    added,
  )
}
