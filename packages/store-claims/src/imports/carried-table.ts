import type { Tables } from '@mootbook/log'
import { hasEvent } from '../graph.js'
import { type Carrier, hashOf, keysBroughtBy, substanceOf, targetOf } from './carrier.js'

/** Tables for imported events, kept in the store's disposable index. */
export const CARRIED_SCHEMA: string = `
  CREATE TABLE carried (
    id TEXT NOT NULL, chunk INTEGER NOT NULL, carrier TEXT NOT NULL, signer TEXT NOT NULL, target TEXT,
    hash TEXT NOT NULL, substance TEXT NOT NULL
  );
  CREATE INDEX carried_by_id ON carried (id);
  CREATE INDEX carried_by_chunk ON carried (chunk);
  CREATE TABLE brought (key TEXT NOT NULL, chunk INTEGER NOT NULL, carrier TEXT NOT NULL, signer TEXT NOT NULL);
  CREATE INDEX brought_by_key ON brought (key);
  CREATE INDEX brought_by_chunk ON brought (chunk);
`

const COUNTS = 'NOT EXISTS (SELECT 1 FROM standings WHERE standings.id = carrier AND why IS NOT NULL)'

export interface CarriedCopy {
  carrier: string
  signer: string
  hash: string
  substance: string
}

export function addCarried(tables: Tables, carrier: Carrier, chunk: number): void {
  const { id, signer, event } = carrier
  const row = [event.id, chunk, id, signer, targetOf(event) ?? null, hashOf(event), substanceOf(event)]
  tables.run('INSERT INTO carried VALUES (?, ?, ?, ?, ?, ?, ?)', ...row)
  for (const key of keysBroughtBy(carrier))
    tables.run('INSERT INTO brought VALUES (?, ?, ?, ?)', key, chunk, id, signer)
}

/** Must come before the chunk's links go. Returns the keys of entries that shared an id with one of its events. */
export function dropCarried(tables: Tables, chunk: number): string[] {
  const sharing = tables.column<string>(
    `SELECT target FROM carried WHERE target IS NOT NULL AND chunk != ?
     AND id IN (SELECT id FROM carried WHERE chunk = ? UNION ALL SELECT id FROM links WHERE chunk = ?)`,
    chunk,
    chunk,
    chunk,
  )
  tables.run('DELETE FROM carried WHERE chunk = ?', chunk)
  tables.run('DELETE FROM brought WHERE chunk = ?', chunk)
  return sharing
}

/** The keys of the entries that have an imported event with this id. */
export function targetsOfId(tables: Tables, id: string): string[] {
  return tables.column('SELECT target FROM carried WHERE id = ? AND target IS NOT NULL', id)
}

/** Whether different events have this id, as they can once ids are a loader's word and not hashes. */
export function isSharedId(tables: Tables, id: string): boolean {
  const [versions = 0] = tables.column<number>(
    'SELECT count(DISTINCT substance) FROM carried WHERE id = ?',
    id,
  )
  return versions > 1 || hasEvent(tables, id)
}

/** The imported copies of an event, without those that the policy bars. */
export function copiesOf(tables: Tables, id: string): CarriedCopy[] {
  return tables.all(`SELECT * FROM carried WHERE id = ? AND ${COUNTS}`, id)
}

/** The keys that have brought an entry in. */
export function loadersOf(tables: Tables, key: string): string[] {
  return tables.column(`SELECT DISTINCT signer FROM brought WHERE key = ? AND ${COUNTS}`, key)
}

/** The copy that stands for an id, which is the same in every copy of the KB. */
export function firstCopyOf(tables: Tables, id: string): CarriedCopy | undefined {
  return tables.one(`SELECT * FROM carried WHERE id = ? AND ${COUNTS} ORDER BY carrier LIMIT 1`, id)
}
