import { FORMAT_VERSION, type Stored } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { createPostgresStore, createTables } from '@mootbook/store-postgres'
import pg from 'pg'
import type { Texts } from '../text.js'

export const KB = 'bench'
const BATCH = 2000
const START: number = Date.parse('2025-01-01T00:00:00Z')
const FILLED = 'Filled by the benchmark.'

/** What one would write without Mootbook: a stored tsvector, under a GIN index. */
const BARE_TABLE = `CREATE TABLE bare (id text NOT NULL, text text NOT NULL,
  vector tsvector GENERATED ALWAYS AS (to_tsvector('english', text)) STORED)`
const BARE_INDEX = 'CREATE INDEX ON bare USING gin (vector)'
/** A load reads none of these, and building one at the end is several times quicker than keeping it up. */
const DEFERRED = `SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition
  FROM pg_index WHERE indrelid = 'mootbook.entries'::regclass AND NOT indisunique`

/** The bare table gets each batch while the store does. */
async function* batchesOf(size: number, texts: Texts, bare: pg.Client): AsyncGenerator<Stored> {
  let copying: Promise<unknown> | undefined
  for (let start = 0; start < size; start += BATCH) {
    const events = Array.from({ length: Math.min(BATCH, size - start) }, (_, at) => ({
      v: FORMAT_VERSION,
      type: 'write',
      id: randomId(),
      at: new Date(START + 1000 * (start + at)).toISOString(),
      author: 'bench',
      seen: [],
      topics: [`topic-${at % 50}`],
      text: texts.entry(),
    }))
    await copying
    copying = bare.query('INSERT INTO bare SELECT * FROM unnest($1::text[], $2::text[])', [
      events.map(({ id }) => id),
      events.map(({ text }) => text),
    ])
    if (process.stderr.isTTY) process.stderr.write(`Loaded ${start} of ${size}\r`)
    yield { events }
  }
  await copying
}

export async function isFilled(url: string): Promise<boolean> {
  const client = new pg.Client(url)
  await client.connect()
  const { rows } = await client
    .query("SELECT obj_description(to_regclass('bare'), 'pg_class') AS note")
    .finally(() => client.end())
  return rows[0].note === FILLED
}

/** Puts the same texts in the store, through `store.load`, and in the bare table. What an earlier try left is dropped. */
export async function fill(url: string, size: number, texts: Texts): Promise<void> {
  const clients = [new pg.Client(url), new pg.Client(url)] as const
  const [ours, bare] = clients
  const store = createPostgresStore({ url, name: KB, author: 'bench', timeoutSeconds: 600 })
  try {
    for (const client of clients) {
      await client.connect()
      await client.query("SET maintenance_work_mem = '1GB'; SET client_min_messages = warning")
    }
    await ours.query(`DROP SCHEMA IF EXISTS mootbook CASCADE; DROP TABLE IF EXISTS bare; ${BARE_TABLE}`)
    await createTables({ url })
    const { rows: indexes } = await ours.query<{ name: string; definition: string }>(DEFERRED)
    for (const { name } of indexes) await ours.query(`DROP INDEX ${name}`)
    await store.load({ batches: batchesOf(size, texts, bare) })
    await Promise.all([
      ours.query(indexes.map(({ definition }) => definition).join(';')),
      bare.query(BARE_INDEX),
    ])
    await ours.query('VACUUM ANALYZE')
    await ours.query(`COMMENT ON TABLE bare IS '${FILLED}'`)
  } finally {
    await Promise.all([store.close(), ours.end(), bare.end()])
  }
}
