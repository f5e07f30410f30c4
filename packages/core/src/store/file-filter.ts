// The `file` filter of a search or a list. A driver can only demand all of some labels, and an entry may bear on a
// file under any of several, so the driver is asked once for each.

import { checkList, checkName, LIMITS } from '../input.js'
import { citedPaths, normalisePath } from '../model/citation.js'
import { type Entry, STATUSES } from '../model/entry.js'
import { basesAbove, governs, patternBases, scopePatterns } from '../model/scope.js'
import { type Driver, label, type Selection } from './driver.js'

/** Past this many labels, it is quicker to read the entries without them. */
const MAX_LABELS = 200

export function checkFiles(file: unknown): string[] | undefined {
  if (file === undefined) return undefined
  const given = Array.isArray(file) ? checkList(file, 'file') : [file]
  return given.map((each) => normalisePath(checkName(each, 'file', LIMITS.refLength)))
}

/** Whether an entry governs one of the paths, or cites or governs something at or below one. */
export function bearsOn(entry: Entry, paths: readonly string[]): boolean {
  const patterns = scopePatterns(entry)
  const places = [...citedPaths(entry), ...patterns.flatMap(patternBases)]
  return paths.some(
    (path) =>
      places.some((place) => path === '' || `${place}/`.startsWith(`${path}/`)) ||
      patterns.some((pattern) => governs(pattern, path)),
  )
}

/** Returns narrower selections that together hold every entry of `selection` which bears on one of the paths. */
export async function splitByFiles(
  driver: Driver,
  selection: Selection,
  paths: readonly string[] | undefined,
): Promise<Selection[]> {
  if (!paths || paths.includes('') || !driver.countLabels) return [selection]
  const labels = new Set<string>()
  for (const path of paths) {
    labels.add(label('file', path))
    for (const base of basesAbove(path)) labels.add(label('scope', base))
    for (const prefix of [label('file', `${path}/`), label('scope', `${path}/`)])
      for (const { value } of await driver.countLabels(prefix, STATUSES)) labels.add(prefix + value)
  }
  if (labels.size > MAX_LABELS) return [selection]
  return [...labels].map((each) => ({ ...selection, labels: [each, ...selection.labels] }))
}
