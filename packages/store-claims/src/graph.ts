import type { Tables } from '@mootbook/log'
import { isCarrier, targetOf } from './imports/carrier.js'
import type { PolicyEvent } from './policy/policy-event.js'
import type { Chain, Link, SignedEvent } from './signed-event.js'

/** Tables for how genuine events hang together, kept in the store's disposable index. */
export const GRAPH_SCHEMA: string = `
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
`

export function hasEvent(tables: Tables, id: string): boolean {
  return tables.one('SELECT 1 FROM links WHERE id = ?', id) !== undefined
}

export function storedEvent(tables: Tables, id: string): SignedEvent | undefined {
  const [json] = tables.column<string>(
    "SELECT json FROM items WHERE chunk IN (SELECT chunk FROM links WHERE id = ?) AND json ->> 'id' = ? LIMIT 1",
    id,
    id,
  )
  return json === undefined ? undefined : JSON.parse(json)
}

export function addLink(tables: Tables, event: SignedEvent, chunk: number): void {
  const { id, type, author, signer, seq, prev } = event
  const isRepeat = hasEvent(tables, id)
  const entry = isCarrier(event) ? (targetOf(event.event) ?? null) : 'entry' in event ? event.entry : null
  const policy = type === 'policy' ? JSON.stringify(event) : null
  tables.run(
    'INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    id,
    chunk,
    type,
    entry,
    author,
    signer,
    seq,
    JSON.stringify(prev),
    policy,
  )
  if (isRepeat) return
  if (tables.one('SELECT 1 FROM missing WHERE id = ?', id)) tables.run('DELETE FROM missing WHERE id = ?', id)
  else tables.run('INSERT OR IGNORE INTO heads VALUES (?)', id)
  for (const parent of prev) {
    if (hasEvent(tables, parent)) tables.run('DELETE FROM heads WHERE id = ?', parent)
    else tables.run('INSERT OR IGNORE INTO missing VALUES (?)', parent)
  }
}

export function dropLinks(tables: Tables, chunk: number): void {
  tables.run('DELETE FROM links WHERE chunk = ?', chunk)
}

/** Needed after links were dropped; adding keeps the ends right by itself. */
export function findEnds(tables: Tables): void {
  const parents = 'SELECT value FROM links, json_each(links.prev)'
  tables.run('DELETE FROM heads')
  tables.run('DELETE FROM missing')
  tables.run(`INSERT INTO heads SELECT id FROM links EXCEPT ${parents}`)
  tables.run(`INSERT INTO missing ${parents} EXCEPT SELECT id FROM links`)
}

export function missingEvents(tables: Tables): string[] {
  return tables.column('SELECT id FROM missing')
}

export function lastSeq(tables: Tables, signer: string): number {
  return tables.column<number | null>('SELECT max(seq) FROM links WHERE signer = ?', signer)[0] ?? 0
}

/** Where a key's next event goes. */
export function nextPlace(tables: Tables, signer: string): Omit<Chain, 'signer'> {
  return { seq: lastSeq(tables, signer) + 1, prev: tables.column('SELECT id FROM heads ORDER BY id') }
}

export function policyEvents(tables: Tables): PolicyEvent[] {
  const texts = tables.column<string>('SELECT policy FROM links WHERE policy IS NOT NULL GROUP BY id')
  return texts.map((text) => JSON.parse(text))
}

/** All links, or one key's; the highest number first. */
export function linksOf(tables: Tables, signer?: string): (Link & { entry: string | null })[] {
  const columns = 'SELECT id, type, entry, signer, seq, prev FROM links'
  type Row = Omit<Link, 'prev'> & { entry: string | null; prev: string }
  const rows =
    signer === undefined
      ? tables.all<Row>(columns)
      : tables.all<Row>(`${columns} WHERE signer = ? GROUP BY id ORDER BY seq DESC, id`, signer)
  return rows.map((row) => ({ ...row, prev: JSON.parse(row.prev) }))
}

/** Each key with the author of its first event. */
export function authors(tables: Tables): { signer: string; author: string }[] {
  return tables.all('SELECT signer, author, min(seq) FROM links GROUP BY signer')
}
