import { emitWarning } from '../open-project.js'
import type { DiffOptions, DiffResult, MemoryChange } from './api.js'
import { resolveRange } from './range.js'
import { Review, sortChanges } from './review.js'

export async function diffProject(
  dir: string = process.cwd(),
  options: DiffOptions = {},
): Promise<DiffResult> {
  const { onWarning = emitWarning } = options
  const range = await resolveRange(dir, options.since)
  return Review.use(range, options, async (review) => {
    review.checkInGit()
    for (const kb of review.outside)
      onWarning({
        code: 'IGNORED_SETTING',
        message: `The KB "${kb}" is not kept in this repository, and is left out.`,
      })
    const changes: MemoryChange[][] = []
    for (const { comparison } of review.kbs) changes.push(await review.changes(comparison))
    return { since: range.ref, base: range.base ?? null, changes: sortChanges(changes.flat()) }
  })
}
