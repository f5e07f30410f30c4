// The problems that `moot check` finds in memory's history: on a branch, and in a KB as it stands.
import { type Entry, keysOf, type MemoryEvent, type MemoryStore } from '@mootbook/core'
import { createdKey, groupBy, jsonBulkFault, type LogItem, shortestAlias } from '@mootbook/core/driver'
import { counted, formatVoice, makeSnippet, viewEntry } from '@mootbook/core/view'
import { findCommits } from '@mootbook/node/git-commands'
import { MEMORY_FOLDERS } from '../config/built-in.js'
import { OWN_KB } from '../config/read.js'
import { findOutdatedPromotions } from '../promoted/follow.js'
import { findPurgedCopies } from '../promoted/purge.js'
import { type Range, readTree } from '../review/git.js'
import type { MemoryChange } from '../review/index.js'
import { isLoss, type Review, sortChanges } from '../review/review.js'
import { serialise } from '../review/versions.js'
import type { CheckProblem } from './index.js'

const FETCH_HISTORY =
  'No commit here has it. Fetch the history that does ("git fetch --unshallow" in a shallow clone), and check again.'

function quoteEntry({ id, text }: Entry): string {
  return text ? `${id} ("${makeSnippet(text)}")` : id
}

/** `changes` are losses of one kind, from one entry. */
function describeLoss(changes: readonly MemoryChange[]): CheckProblem {
  const { change, entry, by, commit, was, remedy } = changes[0] as MemoryChange
  const whose = entry ? ` of ${quoteEntry(entry)}` : ''
  const what = changes.flatMap((each) =>
    each.was ? `${each.was.change} by ${formatVoice(each.was.by)}` : [],
  )
  const who = commit ? ` by ${formatVoice(by)} in commit ${commit}` : ''
  return {
    code: change === 'altered' ? 'ALTERED' : 'DELETED',
    fails: true,
    ...(entry && { id: entry.id }),
    events: changes.flatMap(({ event }) => event ?? []),
    file: was?.file,
    message: `${counted(changes.length, 'event')}${whose} ${changes.length === 1 ? 'was' : 'were'} ${change}${who}: ${what.join(', ')}.`,
    remedy,
  }
}

function describeConflict(entry: Entry, { ref, base, tip }: Range): CheckProblem {
  const { id, kb, conflict } = viewEntry(entry)
  const sides = conflict?.sides ?? []
  const said = sides.map(
    (side) => `${side.type} by ${formatVoice(side)} ("${makeSnippet(side.text ?? side.content.text)}")`,
  )
  const inKb = kb === OWN_KB ? '' : ` --kb ${kb}`
  const pick = `moot resolve ${id} --pick <side>${inKb} ("moot show ${id}${inKb}" lists the sides)`
  return {
    code: 'CONFLICT',
    fails: true,
    id,
    events: sides.map((side) => side.id),
    message: `The merge with ${ref} ${base === tip ? 'puts' : 'will put'} ${id} in conflict: ${said.join(' against ')}.`,
    remedy: `Merge ${ref} into this branch${base === tip ? ' if you have not' : ''}, then run: ${pick}`,
  }
}

/** Merges as git would: a line stays unless the base had it and one side took it out. */
function mergeItems(base: LogItem[], ours: LogItem[], theirs: LogItem[]): LogItem[] {
  const [inBase, inOurs, inTheirs] = [base, ours, theirs].map((items) => new Set(items.map(serialise)))
  return [...ours, ...theirs].filter((item) => {
    const line = serialise(item)
    return !inBase?.has(line) || (inOurs?.has(line) && inTheirs?.has(line))
  })
}

/**
 * Finds the entries that a merge with the range's ref would put in a new conflict.
 * If HEAD has merged the ref already, those are the conflicts that the merge made.
 */
async function findMergeConflicts({ range, user, comparisons }: Review): Promise<Entry[]> {
  const touched = comparisons.filter(({ base }) => base.differingKeys.length > 0)
  const tipTree = touched.length > 0 && range.tip !== range.base && (await readTree(range, range.tip, user))
  const conflicts: Entry[] = []
  for (const { kb, base } of touched) {
    const tip = tipTree ? await kb.readVersion(range, tipTree) : base
    const [before = [], ours = [], theirs = []] = await kb.readItems(
      [base, kb.working, tip],
      base.differingKeys,
    )
    const merged = (await kb.snapshot(kb.working.files, mergeItems(before, ours, theirs))).entries()
    const atTip = (await kb.snapshot(tip.files, theirs)).entries()
    const entries = [...merged.values()].filter(({ key, conflict }) => {
      const known = new Set(atTip.get(key)?.conflict?.sides.map(({ id }) => id))
      return conflict?.entry === key && conflict.sides.some(({ id }) => !known.has(id))
    })
    const { show } = await kb.readAliases(entries)
    for (const entry of entries) conflicts.push(show(entry))
  }
  return conflicts
}

/** Finds deleted and altered events, and the conflicts that a merge with the range's ref makes. */
export async function findBranchProblems(review: Review): Promise<CheckProblem[]> {
  const losses = groupBy(
    sortChanges((await review.changes()).filter(isLoss)),
    ({ change, entry, remedy }) => [JSON.stringify([change, entry?.kb, entry?.key, remedy])],
  )
  const conflicts = await findMergeConflicts(review)
  return [
    ...[...losses.values()].map(describeLoss),
    ...conflicts.map((entry) => describeConflict(entry, review.range)),
  ]
}

/** Finds the events that no read shows because their entry is not stored, by the key of that entry. */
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
  // An entry may have come in a later batch than the events about it.
  return groupBy(orphans, (event) => keysOf(event).filter((key, at) => at === 0 && !known.has(key)))
}

function quoteEvent(event: MemoryEvent): string {
  const { reason, note, text } = event as { reason?: unknown; note?: unknown; text?: unknown }
  const words = reason ?? note ?? text
  return `${event.type} by ${formatVoice(event)}${typeof words === 'string' && words ? ` ("${makeSnippet(words)}")` : ''}`
}

/** Finds what is wrong with one KB as it stands. `reported` are the ids of events whose loss is reported already. */
export async function findKbProblems(
  store: MemoryStore,
  root: string,
  live: readonly Entry[],
  reported: ReadonlySet<string>,
): Promise<CheckProblem[]> {
  const missingIds = ({ missing = [] }: Entry): string[] => missing.map(({ id }) => id)
  const orphans = [...(await findOrphans(store))].filter(([key]) => !reported.has(key))
  const incomplete = live.filter((entry) => missingIds(entry).some((id) => !reported.has(id)))
  const wanted = [...orphans.map(([key]) => key), ...incomplete.flatMap(missingIds)]
  const commits = await findCommits(root, wanted, MEMORY_FOLDERS, jsonBulkFault)
  const howToRestore = (ids: readonly string[]): string | undefined => {
    const commands = new Set(ids.flatMap((id) => (commits.has(id) ? `moot restore ${commits.get(id)}` : [])))
    return commands.size > 0 ? `To bring back what is missing, run: ${[...commands].join(' && ')}` : undefined
  }
  // Only a plain log lets the user delete a line.
  const canDelete = store.compact !== undefined && !store.ledger

  const problems: CheckProblem[] = []
  for (const [key, events] of orphans) {
    const id = shortestAlias(key)
    const orDelete = canDelete
      ? ` If it is gone for good, delete the lines that name ${key} from the log.`
      : ''
    problems.push({
      code: 'MISSING_ENTRY',
      fails: commits.has(key) || canDelete,
      id,
      events: events.map((event) => event.id),
      message: `Entry ${id} is missing, but for ${counted(events.length, 'event')} about it: ${events.map(quoteEvent).join(', ')}.`,
      remedy: howToRestore([key]) ?? FETCH_HISTORY + orDelete,
    })
  }
  for (const entry of incomplete) {
    const remedy = howToRestore(missingIds(entry))
    problems.push({
      code: 'MISSING_EVENT',
      fails: remedy !== undefined,
      id: entry.id,
      events: missingIds(entry),
      message: `${quoteEntry(entry)}: ${viewEntry(entry).missing}.`,
      remedy: remedy ?? FETCH_HISTORY,
    })
  }
  // Files of the working tree may still say what memory has withdrawn.
  for (const { path, ...rest } of await findOutdatedPromotions(store, root))
    problems.push({ code: 'OUTDATED_PROMOTION', fails: true, file: path, ...rest })
  for (const { path, ...rest } of await findPurgedCopies(store, root))
    problems.push({ code: 'PURGED_COPY', fails: true, file: path, ...rest })
  return problems
}
