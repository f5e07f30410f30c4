// The tables that the mirror adds to the index of `@mootbook/log`, whose entries, labels and word lists it fills too.
import { digest, MootError } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { EntryWriter, RebuildNeeded } from '@mootbook/log/tables'
import type { Database } from '@mootbook/node/sqlite'
import { Catalog, type FindDocs, filingKeys } from './catalog.js'
import type { Doc } from './doc.js'

/** Part of the name of the mirror's folder. Raise it when the tables change, or what is read from a document. */
export const SCHEMA_VERSION = 1

export const SCHEMA: string = `
  -- Each document that SiYuan's index lists. One that has been deleted meanwhile has no json.
  CREATE TABLE docs (
    id TEXT PRIMARY KEY, version TEXT NOT NULL, title TEXT, role TEXT, has_problem INTEGER, checksum TEXT, json TEXT
  );
  CREATE INDEX docs_versions ON docs (id, version);
  CREATE INDEX docs_by_role ON docs (role) WHERE role IS NOT NULL;
  CREATE INDEX docs_with_problems ON docs (has_problem) WHERE has_problem = 1;
  CREATE TABLE doc_keys (key TEXT NOT NULL, doc TEXT NOT NULL, PRIMARY KEY (key, doc)) WITHOUT ROWID;
  CREATE TABLE mirror (generation TEXT, fingerprint TEXT, isComplete INTEGER, hasPurge INTEGER);
  INSERT INTO mirror VALUES ('', NULL, 0, 0);
`

export interface State {
  /** Changes with each write to the mirror. */
  generation: string
  /** Of the listing that the mirror matches, if it matches one. */
  fingerprint: string | null
  /** 1 once the whole notebook has been read. */
  isComplete: number
  /** 1 while the file may hold purged text in its unused parts. */
  hasPurge: number
}

/** A document as it was read. */
export interface Fetched {
  id: string
  /** Empty if it must be read again, and null if it is no longer listed. */
  version: string | null
  doc?: Doc
}

/** How long a scrub waits for other processes to finish a read. */
const READERS_MS = 1000
const CONDITIONS = {
  id: 'id = ?',
  role: 'role = ?',
  key: 'id IN (SELECT doc FROM doc_keys WHERE key = ?)',
} as const

export function readState(tables: Database): State {
  const state = tables.one<State>('SELECT * FROM mirror')
  if (!state) throw new RebuildNeeded('its state is damaged')
  return state
}

export function readVersions(tables: Database): Map<string, string> {
  const [json = '[]'] = tables.column<string>('SELECT json_group_array(json_array(id, version)) FROM docs')
  return new Map(JSON.parse(json))
}

/** SQLite notices no damage inside a value, and changes are built from these, so each has a checksum. */
function selectDocs(tables: Database, condition: string, ...values: string[]): Doc[] {
  const sql = `SELECT json, checksum FROM docs WHERE ${condition} AND json IS NOT NULL`
  return tables.all<{ json: string; checksum: string }>(sql, ...values).map(({ json, checksum }) => {
    if (digest(json) !== checksum) throw new RebuildNeeded('its copy of a document is damaged')
    return JSON.parse(json)
  })
}

export function findDocs(tables: Database, ...[by, value]: Parameters<FindDocs>): Doc[] {
  return selectDocs(tables, CONDITIONS[by], value)
}

/** The documents with an event that is damaged, or of a newer format. */
export function findDocsWithProblems(tables: Database): Doc[] {
  return selectDocs(tables, 'has_problem = 1')
}

/** A catalog for use within one transaction, which looks nothing up twice. */
export function snapshotCatalog(tables: Database): Catalog {
  const found = new Map<string, Doc[]>()
  return new Catalog((by, value) => {
    const docs = found.get(`${by} ${value}`) ?? findDocs(tables, by, value)
    found.set(`${by} ${value}`, docs)
    return docs
  })
}

function listKeys({ id, key = id, events }: Doc): Set<string> {
  return new Set([id, key, ...events.flatMap(({ event }) => filingKeys(event))])
}

/** Returns the keys that the document had before and has now. */
function saveDoc(tables: Database, { id, version, doc }: Fetched): string[] {
  const oldKeys = findDocs(tables, 'id', id).flatMap((old) => [...listKeys(old)])
  for (const key of oldKeys) tables.run('DELETE FROM doc_keys WHERE key = ? AND doc = ?', key, id)
  tables.run('DELETE FROM docs WHERE id = ?', id)
  if (!doc) {
    if (version !== null) tables.run('INSERT INTO docs (id, version) VALUES (?, ?)', id, version)
    return oldKeys
  }
  const json = JSON.stringify(doc)
  const hasProblem = Number(doc.newer !== undefined || doc.faults.length > 0)
  const values = [id, version, doc.attributes.title, doc.role, hasProblem, digest(json), json]
  tables.run('INSERT INTO docs VALUES (?, ?, ?, ?, ?, ?, ?)', ...values)
  const keys = listKeys(doc)
  for (const key of keys) tables.run('INSERT INTO doc_keys VALUES (?, ?)', key, id)
  return [...oldKeys, ...keys]
}

/** Stores documents and indexes their entries anew. It must run under the write lock. Returns the new generation. */
export function saveDocs(tables: Database, fetched: readonly Fetched[]): string {
  const touched = new Set(fetched.flatMap((each) => saveDoc(tables, each)))
  const catalog = snapshotCatalog(tables)
  // Which of several documents is the entry, and which a duplicate, may have changed too.
  for (const key of [...touched]) for (const { id } of catalog.docsAbout(key)) touched.add(id)
  const keys = catalog.wholeLines(touched)
  const writer = new EntryWriter(tables)
  writer.replace(keys, catalog.entries(keys).values())
  writer.words.flush()

  const hasPurge = keys.some((key) => catalog.events(key).some(({ type }) => type === 'redact'))
  const generation = randomId()
  const sql = 'UPDATE mirror SET generation = ?, fingerprint = NULL, hasPurge = max(hasPurge, ?)'
  tables.run(sql, generation, Number(hasPurge))
  return generation
}

/** Erases what SQLite keeps of deleted text: in the word lists, in free pages and in its write-ahead log. */
export function scrub(tables: Database): void {
  const { generation, hasPurge } = readState(tables)
  if (!hasPurge) return
  tables.locked(() =>
    tables.exec(`
      DELETE FROM stems WHERE entries <= 0;
      DELETE FROM words WHERE stem NOT IN (SELECT stem FROM stems);
      INSERT INTO search (search) VALUES ('optimize')`),
  )
  tables.exec('PRAGMA temp_store = MEMORY; VACUUM')
  tables.exec(`PRAGMA busy_timeout = ${READERS_MS}`)
  const [isBusy] = tables.column('PRAGMA wal_checkpoint(TRUNCATE)')
  tables.exec('PRAGMA busy_timeout = 0')
  if (isBusy) {
    const message =
      'The text is purged from SiYuan, but another process is using its mirror. The next read erases it there.'
    throw new MootError('BUSY', message)
  }
  tables.run('UPDATE mirror SET hasPurge = 0 WHERE generation = ?', generation)
}
