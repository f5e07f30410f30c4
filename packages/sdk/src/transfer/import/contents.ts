import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Entry, MemoryStore } from '@mootbook/core'
import { MarkedEntries } from '../../promoted/markers.js'
import { promotedPathsIn } from '../promote/origins.js'
import { AGENTS_FILE } from '../promote/to-agents.js'
import { DecisionLog } from './adr/log.js'
import type { DecisionRecord } from './adr/record.js'
import type { DateOrder, SkipCode } from './api.js'
import { newestCopies, readGnosis } from './gnosis.js'
import { type Item, type Skip, skip } from './item.js'
import { readNotes } from './markdown/notes.js'
import { outlineOf } from './markdown/outline.js'
import { readMcpMemory } from './mcp-memory.js'
import type { Planner } from './planner.js'
import { jsonLines, textLines } from './read.js'
import type { Found } from './recognise.js'

const UNREAD: readonly SkipCode[] = ['MALFORMED', 'TOO_LARGE', 'UNREADABLE']

/** The keys in a file's marks that name entries here, by the index of their line. */
export type Promoted = ReadonlyMap<Found, ReadonlyMap<number, string>>

/** People begin a new record by copying an old one, and do not see the mark that comes along. */
function isCopied({ file }: Found, entry: Entry, root: string): boolean {
  const records = promotedPathsIn(entry.evidence).filter((path) => path !== AGENTS_FILE)
  if (file.inProject === undefined || records.includes(file.inProject)) return false
  return records.some((path) => existsSync(join(root, path)))
}

export async function promotedIn(
  store: MemoryStore,
  found: readonly Found[],
  root: string,
): Promise<Promoted> {
  const promoted = new Map<Found, Map<number, string>>()
  const entries = new MarkedEntries(store)
  for (const each of found) {
    for (const [at, key] of 'marks' in each ? each.marks : []) {
      const entry = await entries.find(key)
      if (!entry || (each.is === 'record' && isCopied(each, entry, root))) continue
      promoted.set(each, (promoted.get(each) ?? new Map()).set(at, entry.key))
    }
  }
  return promoted
}

/**
 * The decision records, linked to each other. `neighbours` were not asked for, but say what the others' links mean;
 * one that is here already is brought up to date if a record that was asked for supersedes it.
 */
export function recordItems(
  found: readonly Found[],
  neighbours: readonly Found[],
  promoted: Promoted,
  planner: Planner,
  dateOrder: DateOrder | undefined,
): Item[] {
  const records = [...found, ...neighbours].flatMap((each): [Found, DecisionRecord][] =>
    each.is === 'record' && each.record ? [[each, each.record]] : [],
  )
  const log = new DecisionLog(records.map(([, record]) => record))
  const asked = new Set(found)
  const identities = new Set<string>()
  return records.flatMap(([each, record]): Item[] => {
    const item = log.itemOf(record, dateOrder)
    const isAsked = asked.has(each)

    const [key] = promoted.get(each)?.values() ?? []
    const isHere = planner.expect(item, isAsked && !item.doubt && !planner.faultIn(item), key)
    if (isAsked) identities.add(item.identity)
    const isReplaced = isHere && item.fate.is === 'superseded' && identities.has(item.fate.by)
    return isAsked || isReplaced ? [{ ...item, writtenFrom: key }] : []
  })
}

function* itemsIn(
  found: Found,
  promoted: Promoted,
  planner: Planner,
  onRead: (share: number) => void,
): Generator<Item | Skip> {
  const { is, file } = found
  if (is === 'template') yield skip(file, 'TEMPLATE', 'it is a template')
  if (is === 'index') yield skip(file, 'INDEX', 'it is an index of the decision records')
  if (is === 'mcp-memory') yield* readMcpMemory(file, jsonLines(file, onRead))
  if (is === 'gnosis') {
    const newest = newestCopies(jsonLines(file))
    planner.beginFile(() => readGnosis(file, jsonLines(file), newest))
    yield* readGnosis(file, jsonLines(file, onRead), newest)
  }
  if (is !== 'notes') return
  const lines = textLines(file)
  if (Array.isArray(lines)) yield* readNotes(file, outlineOf(lines), new Set(promoted.get(found)?.keys()))
  else yield lines
}

/** The items of a file that needs no other to be understood. */
export function* fileItems(...request: Parameters<typeof itemsIn>): Generator<Item | Skip> {
  const [{ file }, , planner] = request
  for (const item of itemsIn(...request)) {
    if ('code' in item && UNREAD.includes(item.code)) planner.doubtful.add(file.origin)
    yield item
  }
}
