// Chooses what a session needs before its task is known: the pinned entries, then the standing constraints.

import { isExpired } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import type { ListRequest, MemoryStore, Page } from '../store/api.js'

/** More than fit the default budget. */
const PAGE_SIZE = 40
const MAX_PAGES = 10
const DISPUTES_SHOWN = 3
const NEWEST_SHOWN = 5

/** What one KB has for the start of a session. */
export interface Orientation {
  pinned: Entry[]
  constraints: Entry[]
  /** How many further constraints it has. */
  unread: number
  contested: Entry[]
  /** Empty if it has pinned entries or constraints, or no entry at all. */
  newest: Entry[]
}

/** An entry with a scope comes with its files. Shown now, it would count as seen when it is needed. */
function isStanding(entry: Entry): boolean {
  return !isExpired(entry) && (entry.pinned === true || entry.scope === undefined)
}

/** Reads until it has a page's worth of standing entries. `read` counts all that it saw, if any are left. */
async function listStanding(
  store: MemoryStore,
  request: ListRequest,
): Promise<{ entries: Entry[]; read?: number }> {
  const entries: Entry[] = []
  let [pages, cursor]: [number, string | null] = [0, null]
  do {
    const page: Page = await store.list({ ...request, limit: PAGE_SIZE, cursor })
    entries.push(...page.entries.filter(isStanding))
    cursor = page.cursor
  } while (++pages < MAX_PAGES && cursor !== null && (request.pinned || entries.length < PAGE_SIZE))
  return { entries, read: cursor === null ? undefined : pages * PAGE_SIZE }
}

export async function readOrientation(store: MemoryStore): Promise<Orientation> {
  const [pinned, constraints, contested] = await Promise.all([
    listStanding(store, { pinned: true }),
    listStanding(store, { kind: 'constraint' }),
    store.list({ status: ['contested'], limit: DISPUTES_SHOWN }),
  ])
  let unread = 0
  if (constraints.read !== undefined) {
    // Newer proposals must not crowd out an old rule that a person accepted.
    const accepted = await listStanding(store, { kind: 'constraint', status: ['accepted'] })
    const known = new Set(constraints.entries.map(({ key }) => key))
    const older = new Map(
      [...pinned.entries, ...accepted.entries]
        .filter(({ key, kind }) => kind === 'constraint' && !known.has(key))
        .map((entry) => [entry.key, entry]),
    )
    constraints.entries.push(...older.values())
    const total = (await store.facets()).kinds.find(({ value }) => value === 'constraint')?.count ?? 0
    unread = Math.max(0, total - constraints.read - older.size)
  }
  const hasRules = pinned.entries.length + constraints.entries.length > 0
  const newest = hasRules ? [] : (await store.list({ limit: NEWEST_SHOWN })).entries
  return {
    pinned: pinned.entries,
    constraints: constraints.entries,
    unread,
    contested: contested.entries,
    newest,
  }
}

/**
 * Joins the KBs' orientations. `rules` are the pinned entries and the constraints, those that a person accepted first.
 * `others` fill the room that is left: open disputes, and the newest entries if nothing has been marked as a rule.
 */
export function joinOrientations(all: readonly Orientation[]): { rules: Entry[]; others: Entry[] } {
  const constraints = all
    .flatMap((each) => each.constraints)
    .sort((a, b) => Number(b.status === 'accepted') - Number(a.status === 'accepted'))
  const rules = [...all.flatMap(({ pinned }) => pinned), ...constraints]
  const newest = rules.length > 0 ? [] : all.flatMap((each) => each.newest)
  return { rules, others: [...all.flatMap(({ contested }) => contested), ...newest].filter(isStanding) }
}
