import { rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import type { Notes } from './notes.js'

const BATCH = 10_000

/** The time to put topics and texts in an FTS5 table on disk, in one transaction. Making them is not counted. */
export function bareInsert(file: string, notes: Notes, size: number): number {
  const database = new Database(file)
  database.exec("CREATE VIRTUAL TABLE search USING fts5 (topics, body, tokenize = 'porter unicode61'); BEGIN")
  const insert = database.prepare('INSERT INTO search VALUES (?, ?)')
  let ms = 0
  for (let first = 0; first < size; first += BATCH) {
    const batch = [...notes.range(first, Math.min(BATCH, size - first))]
    const start = performance.now()
    for (const { topics, text } of batch) insert.run(topics.join(' '), text)
    if (first + BATCH >= size) database.exec('COMMIT')
    ms += performance.now() - start
  }
  const rows = database.prepare('SELECT count(*) FROM search_docsize').pluck().get()
  database.close()
  rmSync(file)
  if (rows !== size) throw new Error(`The bare insert stored ${rows} of ${size} rows.`)
  return ms
}
