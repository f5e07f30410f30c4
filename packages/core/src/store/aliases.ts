import type { Content, Entry } from '../model/entry.js'

/** A copy of the entry in which every key of an entry, but its own `key`, is renamed. */
export function renameLinks(entry: Entry, rename: (key: string) => string): Entry {
  const { conflict, supersedes, supersededBy } = entry
  const withLinks = (content: Content): Content => ({ ...content, related: content.related.map(rename) })
  return {
    ...entry,
    id: rename(entry.key),
    related: entry.related.map(rename),
    contests: entry.contests.map((contest) => ({
      ...contest,
      on: rename(contest.on),
      ...(contest.proposal?.content && {
        proposal: { ...contest.proposal, content: withLinks(contest.proposal.content) },
      }),
      ...(contest.replacement && { replacement: rename(contest.replacement) }),
    })),
    ...(entry.rivals && { rivals: entry.rivals.map((rival) => ({ ...rival, id: rename(rival.id) })) }),
    supersedes: supersedes && rename(supersedes),
    supersededBy: supersededBy && rename(supersededBy),
    conflict: conflict && {
      entry: rename(conflict.entry),
      sides: conflict.sides.map((side) => ({
        ...side,
        content: withLinks(side.content),
        ...(side.replacement && { replacement: rename(side.replacement) }),
      })),
    },
  }
}

export function linkedKeys(entry: Entry): string[] {
  const keys: string[] = []
  renameLinks(entry, (key) => {
    keys.push(key)
    return key
  })
  return keys
}
