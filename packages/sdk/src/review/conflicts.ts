import type { Entry } from '@mootbook/core'
import { linkedKeys, renameLinks } from '@mootbook/core/driver'
import type { LogItem } from '@mootbook/log'
import { Snapshot } from './comparison.js'
import type { Review } from './review.js'
import { readTree } from './tree.js'
import { serialise } from './versions.js'

/** As git would merge the files: a line stays unless the base had it and one side took it out. */
function mergeLines(
  base: readonly LogItem[],
  ours: readonly LogItem[],
  theirs: readonly LogItem[],
): LogItem[] {
  const [inBase, inOurs, inTheirs] = [base, ours, theirs].map((items) => new Set(items.map(serialise)))
  return [...ours, ...theirs].filter((item) => {
    const line = serialise(item)
    return !inBase?.has(line) || (inOurs?.has(line) && inTheirs?.has(line))
  })
}

/**
 * The entries that would be in a conflict after a merge with the range's ref, and are not in that conflict there.
 * If HEAD has merged the ref already, those are the conflicts that the merge made.
 */
export async function findMergeConflicts({ range, user, kbs, tree }: Review): Promise<Entry[]> {
  const touched = kbs.filter(({ base }) => base.differingKeys.length > 0)
  if (touched.length === 0) return []
  const tipTree = range.tip === range.base ? tree : await readTree(range, range.tip, user)
  const conflicts: Entry[] = []
  for (const {
    base,
    comparison: { kb },
  } of touched) {
    const tip = tipTree === tree ? base : await kb.at(tipTree)
    const [before = [], ours = [], theirs = []] = await kb.read([base, kb.working, tip], base.differingKeys)
    const merged = await Snapshot.take(kb, mergeLines(before, ours, theirs), kb.working.location)
    const there = (await Snapshot.take(kb, theirs, tip.location)).entries([])
    const entries = [...merged.entries([]).values()].filter(({ key, conflict }) => {
      const known = new Set(there.get(key)?.conflict?.sides.map(({ id }) => id))
      return conflict?.entry === key && conflict.sides.some(({ id }) => !known.has(id))
    })
    const alias = await kb.aliases(entries.flatMap(linkedKeys))
    for (const entry of entries) conflicts.push({ ...renameLinks(entry, alias), kb: kb.name })
  }
  return conflicts
}
