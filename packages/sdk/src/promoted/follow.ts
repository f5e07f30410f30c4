// Keeps what was promoted in step with its entries: the lines of AGENTS.md here, and the records in records.ts.
import { type Entry, LIVE_STATUSES, type Memory, type MemoryStore, safe } from '@mootbook/core'
import { checkOptions, invalid } from '@mootbook/core/driver'
import { Drafts, splitKeepingEnds } from '../files/drafts.js'
import {
  AGENTS_FILE,
  formatMarker,
  isPurged,
  type Leftover,
  MarkedEntries,
  parseMarkers,
  readText,
  rewriteIfPossible,
} from './markers.js'
import { escapeLine, formatNotes, MAX_LINE_LENGTH, NOTES } from './prose.js'
import { followRecords, listPossibleRecords } from './records.js'

export const SYNC_ADVICE = 'Run "moot promote --sync".'
const BULLET: RegExp = /^\s*(?:[-*+]|\d+[.)]) +/

export interface SyncPromotionsResult {
  /** The lines and records that were brought up to date. */
  synced: Leftover[]
  dryRun: boolean
}

/** What is known of the change that the files must follow. */
export interface Change {
  /** The entries that it left behind. Without them, any entry may have changed. */
  entries?: readonly Entry[]
  /** The key of an entry whose text it edited. That entry's line is replaced even if a person has reworded it. */
  reworded?: string
}

/** Lists the lines and records that have not followed their entries. */
export async function findOutdatedPromotions(store: MemoryStore, root: string): Promise<Leftover[]> {
  const { updated, stuck } = await follow(store, new Drafts(root))
  return [...updated, ...stuck].map((each) => ({ ...each, message: `${each.message} ${SYNC_ADVICE}` }))
}

/** Rewrites the lines and records that a change has left out of date. Returns those in files that it cannot edit. */
export async function updatePromotions(
  store: MemoryStore,
  root: string,
  change: Change,
): Promise<Leftover[]> {
  const drafts = new Drafts(root)
  const { stuck } = await follow(store, drafts, change)
  drafts.check()
  drafts.save()
  return stuck
}

export async function syncPromotions(
  memory: Memory & { root: string },
  request: { dryRun?: boolean } = {},
): Promise<SyncPromotionsResult> {
  checkOptions(request, ['dryRun'])
  const { dryRun = false } = request
  if (typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  const drafts = new Drafts(memory.root)
  const synced: Leftover[] = []
  for (const kb of memory.scope()) {
    const store = await memory.store({ kb })
    if (store.capabilities.readOnly) continue
    const { updated, stuck } = await follow(store, drafts)
    if (stuck.length > 0) throw invalid(stuck.map(({ message }) => message).join(' '))
    synced.push(...updated)
  }
  drafts.check()
  if (!dryRun) drafts.save()
  return { synced, dryRun }
}

/** Updates the drafts, and lists what was out of date. What is `stuck` still is, because its file is read-only. */
async function follow(
  store: MemoryStore,
  drafts: Drafts,
  change: Change = {},
): Promise<{ updated: Leftover[]; stuck: Leftover[] }> {
  const entries = new MarkedEntries(store)
  const records = (await mayAffectRecords(change, entries)) ? await listPossibleRecords(drafts) : []
  const lines = await followLines(drafts, entries, change.reworded)
  const outdated = [...lines, ...(await followRecords(drafts, entries, records))]
  const isStuck = ({ path }: Leftover): boolean => drafts.open(path).isReadOnly
  return {
    updated: outdated.filter((each) => !isStuck(each)),
    stuck: outdated.filter(isStuck).map((each) => ({
      ...each,
      message: `${each.path} is not valid UTF-8 text, so it was not changed. ${each.message} Save it as UTF-8.`,
    })),
  }
}

/** Finding the records means listing the repository's files, which a change to an entry that has none can skip. */
async function mayAffectRecords(change: Change, entries: MarkedEntries): Promise<boolean> {
  const hasRecord = ({ evidence }: Entry): boolean =>
    evidence.some(({ promoted, ref }) => promoted === true && !ref.startsWith(`${AGENTS_FILE}#`))
  for (const entry of change.entries ?? []) {
    // Settling a conflict can change the status of any entry on either side.
    if (hasRecord(entry) || entry.conflict || entry.supersededBy) return true
    const replaced = entry.supersedes ? await entries.find(entry.supersedes) : entry
    if (!replaced || hasRecord(replaced)) return true
  }
  return change.entries === undefined
}

/** Updates the draft of AGENTS.md, and lists the lines that were out of date. */
async function followLines(drafts: Drafts, entries: MarkedEntries, reworded?: string): Promise<Leftover[]> {
  const text = readText(drafts, AGENTS_FILE)
  const lines = splitKeepingEnds(text)
  const result = [...lines]
  const stated = new Set(parseMarkers(text))
  const outdated: Leftover[] = []
  for (const [last, line] of lines.entries()) {
    const marked = await entries.findByKey(parseMarkers(line)[0])
    if (!marked) continue
    const first = findItemStart(lines, last)
    const item = lines.slice(first, last + 1).join('')
    const [, head = '', tail = ''] = /^(.*?)<!-- moot:entry \S+ -->(.*)$/s.exec(item) ?? []
    const bullet = BULLET.exec(head)?.[0] ?? ''
    const written = head.slice(bullet.length).replace(/\s+/g, ' ').trim()

    const entry = (await entries.listReplacements(marked)).at(-1) ?? marked
    const isReplaced = entry !== marked
    let updated = ''
    if (LIVE_STATUSES.includes(entry.status) && !(isReplaced && stated.has(entry.key))) {
      const words =
        isReplaced || entry.key === reworded
          ? quoteEntry(entry.id, entry.text)
          : await chooseWords(safe(written.replace(NOTES, '')), entry, entries)
      const statement = words + formatNotes(entry)
      if (!isReplaced && statement === written) continue
      updated = `${bullet}${statement} ${formatMarker(entry.key)}${tail}`
      stated.add(entry.key)
    }
    result.fill('', first, last)[last] = updated
    const message = `The line is of ${marked.id}, which ${describeChange(marked)}.`
    outdated.push({ id: marked.id, path: AGENTS_FILE, line: first + 1, message })
  }
  if (outdated.length > 0) rewriteIfPossible(drafts, AGENTS_FILE, result.join(''))
  return outdated
}

/** Finds the first line of the list item that ends at `last`. A formatter may have wrapped it. */
function findItemStart(lines: readonly string[], last: number): number {
  for (let at = last; at >= 0; at--) {
    const line = lines[at] ?? ''
    if (line.trim() === '' || (at < last && (line.startsWith('#') || parseMarkers(line).length > 0))) break
    if (BULLET.test(line)) return at
  }
  return last
}

function quoteEntry(id: string, text: string): string {
  return text.length > MAX_LINE_LENGTH
    ? `Read entry ${escapeLine(id)}, which is too long to quote here.`
    : escapeLine(text)
}

/** Replaces an earlier text of the entry with its present one, and keeps any words that a person wrote in the file. */
async function chooseWords(written: string, entry: Entry, entries: MarkedEntries): Promise<string> {
  // Formatters change spacing and escapes.
  const unformatted = (words: string): string => words.replace(/[\s\\]/g, '')
  const says = (text: string): boolean => unformatted(written) === unformatted(quoteEntry(entry.id, text))
  if (entry.conflict || says(entry.text)) return written
  return (await entries.listEarlierTexts(entry)).some(says) ? quoteEntry(entry.id, entry.text) : written
}

function describeChange(entry: Entry): string {
  if (isPurged(entry)) return 'was purged'
  const isSettled = LIVE_STATUSES.includes(entry.status) && entry.status !== 'contested'
  return isSettled ? 'has changed' : `is now ${entry.status}`
}
