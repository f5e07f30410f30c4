import { type Entry, keysOf, type MemoryEvent, type MemoryStore } from '@mootbook/core'
import { createdKey, groupBy, shortestAlias } from '@mootbook/core/driver'
import { counted, missingNotice, snippetOf, voiceOf } from '@mootbook/core/view'
import { findCommits, Repository } from '@mootbook/store-claims/internal'
import { OWN_KB } from '../config/fields.js'
import type { MemoryChange } from '../review/api.js'
import { findMergeConflicts } from '../review/conflicts.js'
import { MEMORY_FOLDERS } from '../review/range.js'
import { isLoss, type Review, sortChanges } from '../review/review.js'
import { findOutdatedPromotions } from '../transfer/promote/follow.js'
import { findPurgedCopies } from '../withdrawal/copies.js'

/** Something wrong with memory's history, or with a copy of it in the working tree. */
export interface CheckProblem {
  code:
    | 'DELETED'
    | 'ALTERED'
    | 'CONFLICT'
    | 'MISSING_ENTRY'
    | 'MISSING_EVENT'
    | 'PURGED_COPY'
    | 'OUTDATED_PROMOTION'
  /** False for one that is only reported, because nothing here could mend it. */
  fails: boolean
  /** The entry's id, if it is about an entry. */
  id?: string
  /** The ids of the events that it is about. */
  events?: string[]
  /** From the project's root. */
  file?: string
  line?: number
  /** It may quote stored text, but never purged text. */
  message: string
  /** How to mend it, unless the message says so. */
  remedy?: string
}

function quoteEntry({ id, text }: Entry): string {
  return text ? `${id} ("${snippetOf(text)}")` : id
}

function describeLoss(changes: readonly MemoryChange[]): CheckProblem[] {
  const [first] = changes
  if (!first) return []
  const { change, entry, by, commit, was, remedy } = first
  const whose = entry ? ` of ${quoteEntry(entry)}` : ''
  const what = changes.flatMap((each) => (each.was ? `${each.was.change} by ${voiceOf(each.was.by)}` : []))
  const who = commit ? ` by ${voiceOf(by)} in commit ${commit}` : ''
  return [
    {
      code: change === 'altered' ? 'ALTERED' : 'DELETED',
      fails: true,
      ...(entry && { id: entry.id }),
      events: changes.flatMap(({ event }) => event ?? []),
      file: was?.file,
      message: `${counted(changes.length, 'event')}${whose} ${changes.length === 1 ? 'was' : 'were'} ${change}${who}: ${what.join(', ')}.`,
      remedy,
    },
  ]
}

/** Deleted and altered events, and the conflicts that a merge with the range's ref makes. */
export async function findBranchProblems(review: Review): Promise<CheckProblem[]> {
  const losses: MemoryChange[][] = []
  for (const { comparison } of review.kbs) losses.push((await review.changes(comparison)).filter(isLoss))
  const groups = groupBy(sortChanges(losses.flat()), ({ change, entry, remedy }) => [
    JSON.stringify([change, entry?.kb, entry?.key, remedy]),
  ])
  const { ref, base, tip } = review.range
  const conflicts = (await findMergeConflicts(review)).map((entry): CheckProblem => {
    const sides = entry.conflict?.sides ?? []
    const said = sides.map(
      (side) => `${side.type} by ${voiceOf(side)} ("${snippetOf(side.note ?? side.content.text)}")`,
    )
    const kb = entry.kb === OWN_KB ? '' : ` --kb ${entry.kb}`
    const pick = `moot resolve ${entry.id} --pick <side>${kb} ("moot show ${entry.id}${kb}" lists the sides)`
    return {
      code: 'CONFLICT',
      fails: true,
      id: entry.id,
      events: sides.map(({ id }) => id),
      message: `The merge with ${ref} ${base === tip ? 'puts' : 'will put'} ${entry.id} in conflict: ${said.join(' against ')}.`,
      remedy: `Merge ${ref} into this branch${base === tip ? ' if you have not' : ''}, then run: ${pick}`,
    }
  })
  return [...[...groups.values()].flatMap(describeLoss), ...conflicts]
}

/** The events that no read shows because their entry is not stored, by the key of that entry. */
async function findOrphans(store: MemoryStore): Promise<Map<string, MemoryEvent[]>> {
  const known = new Set<string | undefined>()
  let orphans: MemoryEvent[] = []
  for await (const { events, records = [] } of store.dump()) {
    for (const { key } of records) known.add(key)
    for (const event of events) {
      known.add(createdKey(event)).add(event.about?.key)
      // A purge, or a note that another program deleted its record, can be all that is left of an entry.
      if (event.type === 'redact' || (event.type === 'record' && !('kept' in event))) known.add(event.entry)
    }
    orphans = orphans.concat(
      events.filter((event) => event.type !== 'record' && !known.has(keysOf(event)[0])),
    )
  }
  return groupBy(orphans, (event) =>
    keysOf(event)
      .slice(0, 1)
      .filter((key) => !known.has(key)),
  )
}

/** Events whose entry is missing, and live entries that lack an event. */
async function findGaps(
  store: MemoryStore,
  root: string,
  live: readonly Entry[],
  deleted: ReadonlySet<string>,
): Promise<CheckProblem[]> {
  const orphans = [...(await findOrphans(store))].filter(([key]) => !deleted.has(key))
  const incomplete = live.filter(({ missing }) => missing?.some(({ id }) => !deleted.has(id)))
  const wanted = [
    ...orphans.map(([key]) => key),
    ...incomplete.flatMap(({ missing = [] }) => missing.map(({ id }) => id)),
  ]
  const commits = await findCommits(new Repository(root), wanted, MEMORY_FOLDERS)
  const restore = (ids: readonly string[]): string | undefined => {
    const commands = new Set(ids.flatMap((id) => (commits.has(id) ? `moot restore ${commits.get(id)}` : [])))
    return commands.size > 0 ? `To bring back what is missing, run: ${[...commands].join(' && ')}` : undefined
  }
  const fetch =
    'No commit here has it. Fetch the history that does ("git fetch --unshallow" in a shallow clone), and check again.'
  return [
    ...orphans.map(([key, events]): CheckProblem => {
      const said = events.map((event) => {
        const { reason, note, text } = event as { reason?: unknown; note?: unknown; text?: unknown }
        const words = reason ?? note ?? text
        return `${event.type} by ${voiceOf(event)}${typeof words === 'string' && words ? ` ("${snippetOf(words)}")` : ''}`
      })
      // Only a plain log lets the user delete a line.
      const canDelete = store.compact !== undefined && !store.ledger
      const orDelete = canDelete
        ? ` If it is gone for good, delete the lines that name ${key} from the log.`
        : ''
      return {
        code: 'MISSING_ENTRY',
        fails: commits.has(key) || canDelete,
        id: shortestAlias(key),
        events: events.map(({ id }) => id),
        message: `Entry ${shortestAlias(key)} is missing, but for ${counted(events.length, 'event')} about it: ${said.join(', ')}.`,
        remedy: restore([key]) ?? fetch + orDelete,
      }
    }),
    ...incomplete.map((entry): CheckProblem => {
      const events = entry.missing?.map(({ id }) => id) ?? []
      const remedy = restore(events)
      const message = `${quoteEntry(entry)}: ${missingNotice(entry)}.`
      return {
        code: 'MISSING_EVENT',
        fails: remedy !== undefined,
        id: entry.id,
        events,
        message,
        remedy: remedy ?? fetch,
      }
    }),
  ]
}

/** Files of the working tree that still say what memory has withdrawn. */
async function findLeftovers(store: MemoryStore, root: string): Promise<CheckProblem[]> {
  const found = [
    ['OUTDATED_PROMOTION', await findOutdatedPromotions(store, root)],
    ['PURGED_COPY', await findPurgedCopies(store, root)],
  ] as const
  return found.flatMap(([code, leftovers]) =>
    leftovers.map(({ path, ...rest }) => ({ code, fails: true, file: path, ...rest })),
  )
}

/** What is wrong with one KB as it stands. `deleted` are the ids of events whose loss is reported already. */
export async function findProblems(
  store: MemoryStore,
  root: string,
  live: readonly Entry[],
  deleted: ReadonlySet<string>,
): Promise<CheckProblem[]> {
  return [...(await findGaps(store, root, live, deleted)), ...(await findLeftovers(store, root))]
}
