import { type CountingRule, type MemoryEvent, MootError, type Revocation } from '@mootbook/core'
import type { Tables } from '@mootbook/log'
import { linksOf, missingEvents, policyEvents } from './graph.js'
import { budgetObjection, rightsObjection } from './policy/rights.js'
import { ruleFor } from './policy/rule.js'
import { type Standing, standingsOf, UNGOVERNED, walkBack } from './policy/standing.js'
import { type Succession, successionOf } from './policy/succession.js'
import { brief } from './signed-event.js'

/** Tables for what the policy makes of the graph. Both stay empty while there is no policy. */
export const GOVERNANCE_SCHEMA: string = `
  CREATE TABLE governance (json TEXT NOT NULL);
  -- An event that counts under the present policy, as most do, has no row.
  CREATE TABLE standings (id TEXT PRIMARY KEY, policy TEXT NOT NULL, why TEXT) WITHOUT ROWID;
`

export interface Governance extends Succession {
  /** The pin that all this was worked out under. */
  pinned: string | null
}

const NO_POLICY: Governance = { chain: [], rejected: {}, pinned: null }

export function governanceOf(tables: Tables): Governance {
  const [json] = tables.column<string>('SELECT json FROM governance')
  return json === undefined ? NO_POLICY : JSON.parse(json)
}

function storedStandings(tables: Tables, ids?: readonly string[]): Map<string, Standing> {
  const rows = ids
    ? tables.all<Standing & { id: string }>(
        'SELECT * FROM standings WHERE id IN (SELECT value FROM json_each(?))',
        JSON.stringify(ids),
      )
    : tables.all<Standing & { id: string }>('SELECT * FROM standings')
  return new Map(rows.map((row) => [row.id, row]))
}

export function ruleOver(tables: Tables, events: readonly MemoryEvent[]): CountingRule {
  const governance = governanceOf(tables)
  const ids = governance.chain.length > 0 ? events.map(({ id }) => id) : []
  return ruleFor(governance, ids.length > 0 ? storedStandings(tables, ids) : new Map(), events)
}

/** How many events a key has signed since the founding, policy changes aside. */
export function budgetUsed(tables: Tables, signer: string): number {
  const [used = 0] = tables.column<number>(
    `SELECT count(DISTINCT links.id) FROM links LEFT JOIN standings USING (id)
     WHERE signer = ? AND type != 'policy' AND standings.policy IS NOT ?`,
    signer,
    UNGOVERNED,
  )
  return used
}

export function revocationsOf(tables: Tables): Revocation[] {
  return governanceOf(tables).chain.at(-1)?.policy.revoked ?? []
}

/** Throws `DENIED` unless the present policy would count `count` more events of this type from the key. */
export function checkAllowed(tables: Tables, signer: string, type: string, count: number = 1): void {
  const present = governanceOf(tables).chain.at(-1)
  if (!present) return
  const rank = (): number => budgetUsed(tables, signer) + count
  const why =
    rightsObjection(present.policy, { signer, type }) ??
    (type === 'policy' ? undefined : budgetObjection(present.policy, signer, rank))
  const what = count === 1 ? `the ${type}` : `${count} ${type} events`
  if (why) throw new MootError('DENIED', `This store would not count ${what}: ${why}.`)
}

export function barredEvents(tables: Tables): { id: string; type: string; author: string; why: string }[] {
  return tables.all(
    'SELECT DISTINCT id, type, author, why FROM standings JOIN links USING (id) WHERE why IS NOT NULL ORDER BY id',
  )
}

/** Judges the whole graph again, and returns the keys of the entries for which the outcome has changed. */
export function govern(tables: Tables, pinned: string | null): string[] {
  const before = governanceOf(tables)
  const policies = policyEvents(tables)
  if (policies.length === 0 && pinned === null && before === NO_POLICY) return []

  const links = new Map(linksOf(tables).map((link) => [link.id, link]))
  const pastOf = (id: string): Set<string> =>
    new Set(walkBack(id, (each) => links.get(each)?.prev ?? [], new Set()))
  const now: Governance = { ...successionOf(policies, pinned, pastOf), pinned }
  // An older branch may lack the pinned policy and be honest. A graph that has lost it, or holds another, is not.
  if (
    pinned !== null &&
    now.chain.length === 0 &&
    (policies.length > 0 || missingEvents(tables).length > 0)
  ) {
    now.doubt = `the pinned policy ${brief(pinned)} is missing`
  }
  tables.run('DELETE FROM governance')
  tables.run('INSERT INTO governance VALUES (?)', JSON.stringify(now))

  const usual = ({ chain }: Governance): Standing => ({ policy: chain.at(-1)?.id ?? UNGOVERNED, why: null })
  const same = (a: Standing, b: Standing): boolean => a.policy === b.policy && a.why === b.why
  const [usualBefore, usualNow] = [usual(before), usual(now)]
  const stored = storedStandings(tables)
  const standings = standingsOf(links, now.chain)
  const changed = new Set<string>()
  for (const { id, type, entry } of links.values()) {
    if (type === 'policy') continue
    const row = stored.get(id)
    const standing = standings.get(id) ?? usualNow
    if (!same(standing, row ?? usualBefore) || (before.doubt !== now.doubt && entry !== null))
      changed.add(type === 'write' ? id : (entry ?? id))
    if (same(standing, usualNow)) continue
    if (!row || !same(row, standing))
      tables.run('INSERT OR REPLACE INTO standings VALUES (?, ?, ?)', id, standing.policy, standing.why)
    stored.delete(id)
  }
  for (const id of stored.keys()) tables.run('DELETE FROM standings WHERE id = ?', id)
  return [...changed]
}
