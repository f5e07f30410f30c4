// The store's own tables in the log's disposable index: how genuine events link up, which were imported, and what the
// policy makes of them. A `chunk` is the run of lines that a row came from.
import { type CountingRule, type MemoryEvent, MootError } from '@mootbook/core'
import type { Revocation } from '@mootbook/core/extensions'
import type { Tables } from '@mootbook/log'
import { createRule } from './counting.js'
import { hashContent, hashJson, isImportEvent, loadedKeys, targetKey } from './import-event.js'
import {
  BEFORE_FOUNDING,
  type Link,
  type PolicyEvent,
  type PolicyHistory,
  type Ruling,
  ruleOnEvents,
  tracePolicies,
  whyForbidden,
  whyOverBudget,
} from './policy.js'
import { type Place, type SignedEvent, shortId } from './signing.js'

/**
 * Changing this needs a new name for the index, in `GraphIndex`. Releases with different indexes share no write lock,
 * so a key that signs in both at once forks its history for good. Do not change it merely to rename something.
 */
export const SCHEMA: string = `
  -- One row for each copy of an event. Policy events belong to no entry, so their text is kept here.
  CREATE TABLE links (
    id TEXT NOT NULL, chunk INTEGER NOT NULL, type TEXT NOT NULL, entry TEXT, author TEXT NOT NULL,
    signer TEXT NOT NULL, seq INTEGER NOT NULL, prev TEXT NOT NULL, policy TEXT
  );
  CREATE INDEX links_by_id ON links (id);
  CREATE INDEX links_by_chunk ON links (chunk);
  CREATE INDEX links_by_signer ON links (signer, seq);
  CREATE INDEX policies ON links (id) WHERE policy IS NOT NULL;
  -- Events that no other had seen, and events that one had seen but that are not here.
  CREATE TABLE heads (id TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE missing (id TEXT PRIMARY KEY) WITHOUT ROWID;

  -- The event inside each import event. The carrier is the import event's own id, the target is the entry's key, and
  -- the substance is the event's hashContent.
  CREATE TABLE carried (
    id TEXT NOT NULL, chunk INTEGER NOT NULL, carrier TEXT NOT NULL, signer TEXT NOT NULL, target TEXT,
    hash TEXT NOT NULL, substance TEXT NOT NULL
  );
  CREATE INDEX carried_by_id ON carried (id);
  CREATE INDEX carried_by_chunk ON carried (chunk);
  -- The loaders of each imported entry.
  CREATE TABLE brought (key TEXT NOT NULL, chunk INTEGER NOT NULL, carrier TEXT NOT NULL, signer TEXT NOT NULL);
  CREATE INDEX brought_by_key ON brought (key);
  CREATE INDEX brought_by_chunk ON brought (chunk);

  -- The policy history, and each event's ruling. An event that counts under the current policy has no row.
  CREATE TABLE governance (json TEXT NOT NULL);
  CREATE TABLE standings (id TEXT PRIMARY KEY, policy TEXT NOT NULL, why TEXT) WITHOUT ROWID;
`

/** Leaves out the rows of import events that the policy bars. */
const NOT_BARRED = 'NOT EXISTS (SELECT 1 FROM standings WHERE standings.id = carrier AND why IS NOT NULL)'

/** The policy history, with the policy event that was pinned when it was worked out. */
type Policies = PolicyHistory & { pinned: string | null }

const NO_POLICY: Policies = { chain: [], rejected: {}, pinned: null }

/** One import of an event. `hash` is its `hashJson`, and `content` its `hashContent`. */
interface ImportRow {
  wrapper: string
  signer: string
  hash: string
  content: string
}

export function hasEvent(tables: Tables, id: string): boolean {
  return tables.one('SELECT 1 FROM links WHERE id = ?', id) !== undefined
}

/** Returns the keys of the entries to fold again, because one of their imported events now shares its id. */
export function addEvent(tables: Tables, event: SignedEvent, chunk: number): string[] {
  const { id, type, author, signer, seq, prev } = event
  const wrapper = isImportEvent(event) ? event : undefined
  const isRepeat = hasEvent(tables, id)
  const entry = (wrapper ? targetKey(wrapper.event) : (event as { entry?: string }).entry) ?? null
  const policy = type === 'policy' ? JSON.stringify(event) : null
  const link = [id, chunk, type, entry, author, signer, seq, JSON.stringify(prev), policy]
  tables.run('INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...link)
  if (!isRepeat) advanceHeads(tables, event)

  const affected = (wrapper ? [id, wrapper.event.id] : [id]).flatMap((each) =>
    tables.column<string>('SELECT target FROM carried WHERE id = ? AND target IS NOT NULL', each),
  )
  if (!wrapper) return affected
  const row = [
    wrapper.event.id,
    chunk,
    id,
    signer,
    entry,
    hashJson(wrapper.event),
    hashContent(wrapper.event),
  ]
  tables.run('INSERT INTO carried VALUES (?, ?, ?, ?, ?, ?, ?)', ...row)
  for (const key of loadedKeys(wrapper))
    tables.run('INSERT INTO brought VALUES (?, ?, ?, ?)', key, chunk, id, signer)
  return affected
}

function advanceHeads(tables: Tables, { id, prev }: SignedEvent): void {
  if (tables.one('SELECT 1 FROM missing WHERE id = ?', id)) tables.run('DELETE FROM missing WHERE id = ?', id)
  else tables.run('INSERT OR IGNORE INTO heads VALUES (?)', id)
  for (const parent of prev) {
    if (hasEvent(tables, parent)) tables.run('DELETE FROM heads WHERE id = ?', parent)
    else tables.run('INSERT OR IGNORE INTO missing VALUES (?)', parent)
  }
}

/** Returns the keys of the entries that shared an id with one of the chunk's events. Call `recomputeHeads` after it. */
export function dropChunk(tables: Tables, chunk: number): string[] {
  const affected = tables.column<string>(
    `SELECT target FROM carried WHERE target IS NOT NULL AND chunk != ?
     AND id IN (SELECT id FROM carried WHERE chunk = ? UNION ALL SELECT id FROM links WHERE chunk = ?)`,
    ...[chunk, chunk, chunk],
  )
  for (const table of ['carried', 'brought', 'links'])
    tables.run(`DELETE FROM ${table} WHERE chunk = ?`, chunk)
  return affected
}

export function recomputeHeads(tables: Tables): void {
  const parents = 'SELECT value FROM links, json_each(links.prev)'
  tables.run('DELETE FROM heads')
  tables.run('DELETE FROM missing')
  tables.run(`INSERT INTO heads SELECT id FROM links EXCEPT ${parents}`)
  tables.run(`INSERT INTO missing ${parents} EXCEPT SELECT id FROM links`)
}

export function listMissing(tables: Tables): string[] {
  return tables.column('SELECT id FROM missing')
}

export function lastSeq(tables: Tables, signer: string): number {
  return tables.column<number | null>('SELECT max(seq) FROM links WHERE signer = ?', signer)[0] ?? 0
}

/** Where a key's next event goes. */
export function nextPlace(tables: Tables, signer: string): Place {
  return { seq: lastSeq(tables, signer) + 1, prev: tables.column('SELECT id FROM heads ORDER BY id') }
}

/** The whole graph, by id. */
export function readLinks(tables: Tables): Map<string, Link & { entry: string | null }> {
  const rows = tables.all<Omit<Link, 'prev'> & { entry: string | null; prev: string }>(
    'SELECT id, type, entry, signer, seq, prev FROM links',
  )
  return new Map(rows.map((row) => [row.id, { ...row, prev: JSON.parse(row.prev) }]))
}

/** Whether different events have this id. They can, because an imported id is not a hash, and nothing verifies it. */
export function isSharedId(tables: Tables, id: string): boolean {
  const [versions = 0] = tables.column<number>(
    'SELECT count(DISTINCT substance) FROM carried WHERE id = ?',
    id,
  )
  return versions > 1 || hasEvent(tables, id)
}

/** The imports of an event that the policy allows, in an order that is the same in every copy of the KB. */
export function listImports(tables: Tables, id: string): ImportRow[] {
  return tables.all(
    `SELECT carrier AS wrapper, signer, hash, substance AS content FROM carried
     WHERE id = ? AND ${NOT_BARRED} ORDER BY carrier`,
    id,
  )
}

export function listLoaders(tables: Tables, key: string): string[] {
  return tables.column(`SELECT DISTINCT signer FROM brought WHERE key = ? AND ${NOT_BARRED}`, key)
}

/** Every policy event, in force or not. */
export function listPolicyEvents(tables: Tables): PolicyEvent[] {
  const texts = tables.column<string>('SELECT policy FROM links WHERE policy IS NOT NULL GROUP BY id')
  return texts.map((text) => JSON.parse(text))
}

export function readPolicies(tables: Tables): Policies {
  const [json] = tables.column<string>('SELECT json FROM governance')
  return json === undefined ? NO_POLICY : JSON.parse(json)
}

export function currentPolicy(tables: Tables): PolicyEvent | undefined {
  return readPolicies(tables).chain.at(-1)
}

export function listRevocations(tables: Tables): Revocation[] {
  return currentPolicy(tables)?.policy.revoked ?? []
}

/** Says what is wrong with the policy of this copy. Returns undefined if nothing is. */
export function policyProblem(tables: Tables): string | undefined {
  const { chain, doubt, pinned } = readPolicies(tables)
  if (doubt)
    return `Nothing can be adjudicated, because ${doubt}. Sync with an honest copy, or pin the right policy.`
  if (pinned === null || chain.length > 0) return undefined
  return `The pinned policy ${shortId(pinned)} is not here, so no policy applies. Unless this is an older branch, it was deleted: sync with an honest copy.`
}

function selectRulings(tables: Tables, where: string = '', ...values: string[]): Map<string, Ruling> {
  const rows = tables.all<Ruling & { id: string }>(`SELECT * FROM standings ${where}`, ...values)
  return new Map(rows.map((row) => [row.id, row]))
}

/** The fold's rule for these events, as the KB stands now. */
export function readRule(tables: Tables, events: readonly MemoryEvent[]): CountingRule {
  const policies = readPolicies(tables)
  if (policies.chain.length === 0) return createRule(policies, new Map(), events)
  const ids = JSON.stringify(events.map(({ id }) => id))
  return createRule(
    policies,
    selectRulings(tables, 'WHERE id IN (SELECT value FROM json_each(?))', ids),
    events,
  )
}

/** How many events a key has signed since the founding, not counting changes of policy. */
export function budgetUsed(tables: Tables, signer: string): number {
  const [used = 0] = tables.column<number>(
    `SELECT count(DISTINCT links.id) FROM links LEFT JOIN standings USING (id)
     WHERE signer = ? AND type != 'policy' AND standings.policy IS NOT ?`,
    signer,
    BEFORE_FOUNDING,
  )
  return used
}

/** Throws `DENIED` unless the current policy would count `count` more events of this type from the key. */
export function checkAllowed(tables: Tables, signer: string, type: string, count: number): void {
  const policy = currentPolicy(tables)?.policy
  if (!policy) return
  const why =
    whyForbidden(policy, { signer, type }) ??
    (type === 'policy' ? undefined : whyOverBudget(policy, signer, () => budgetUsed(tables, signer) + count))
  const what = count === 1 ? `the ${type}` : `${count} ${type} events`
  if (why) throw new MootError('DENIED', `This store would not count ${what}: ${why}.`)
}

/** Judges the whole graph again, and returns the keys of the entries for which the outcome has changed. */
export function applyPolicy(tables: Tables, pinned: string | null): string[] {
  const before = readPolicies(tables)
  const policyEvents = listPolicyEvents(tables)
  if (policyEvents.length === 0 && pinned === null && before === NO_POLICY) return []

  const links = readLinks(tables)
  const now: Policies = { ...tracePolicies(policyEvents, pinned, (id) => links.get(id)?.prev ?? []), pinned }
  // An honest older branch may lack the pinned policy. It would have no other policy, and no missing events.
  if (
    pinned !== null &&
    now.chain.length === 0 &&
    (policyEvents.length > 0 || listMissing(tables).length > 0)
  )
    now.doubt = `the pinned policy ${shortId(pinned)} is missing`
  tables.run('DELETE FROM governance')
  tables.run('INSERT INTO governance VALUES (?)', JSON.stringify(now))

  const usual = ({ chain }: Policies): Ruling => ({ policy: chain.at(-1)?.id ?? BEFORE_FOUNDING, why: null })
  const isSame = (a: Ruling, b: Ruling): boolean => a.policy === b.policy && a.why === b.why
  const [usualBefore, usualNow] = [usual(before), usual(now)]
  const outdated = selectRulings(tables)
  const rulings = ruleOnEvents(links, now.chain)
  const changed = new Set<string>()
  for (const { id, type, entry } of links.values()) {
    if (type === 'policy') continue
    const row = outdated.get(id)
    const ruling = rulings.get(id) ?? usualNow
    if (!isSame(ruling, row ?? usualBefore) || (before.doubt !== now.doubt && entry !== null))
      changed.add(type === 'write' ? id : (entry ?? id))
    if (isSame(ruling, usualNow)) continue
    if (!row || !isSame(row, ruling))
      tables.run('INSERT OR REPLACE INTO standings VALUES (?, ?, ?)', id, ruling.policy, ruling.why)
    outdated.delete(id)
  }
  for (const id of outdated.keys()) tables.run('DELETE FROM standings WHERE id = ?', id)
  return [...changed]
}
