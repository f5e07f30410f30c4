import {
  type Driver,
  defineStore,
  type Health,
  type MemoryStore,
  type StoreOptions,
  type Warning,
} from '@mootbook/core'
import { readCurrentTables } from './catch-up.js'
import type { ConnectionOptions } from './database/address.js'
import { Database } from './database/database.js'
import { readAllEvents, readEvents, readRevisions } from './events.js'
import { createKb, digestLabels, fromSortable, IN_KB, type Kb, MAX_CHARACTER, toSortable } from './kb.js'
import { search } from './search.js'
import { append, load, reindex } from './write.js'

/** Up to this many entries with the labels of a `list` are sorted. More are found soon enough by walking back in time. */
const FEW_LABELLED = 5000

export interface PostgresOptions extends ConnectionOptions, StoreOptions {
  /** The KB's name in the database. All who give the same name share one memory. */
  name: string
  /** Told of a stored row that is no event. */
  onWarning?(warning: Warning): void
}

/** One KB of a PostgreSQL database. Nothing connects until it is used, and the first change creates the tables. */
export function createPostgresStore(options: PostgresOptions): MemoryStore {
  const kb = createKb(options.name, options.onWarning)
  return defineStore(createDriver(new Database(options), kb), options)
}

/** Creates or upgrades the tables now. Where they are up to date, it needs only the right to read. */
export async function createTables(options: ConnectionOptions): Promise<void> {
  const database = new Database(options)
  await database.write((transaction) => transaction.query('SELECT')).finally(() => database.close())
}

function createDriver(database: Database, kb: Kb): Driver {
  const tables = readCurrentTables(database, kb)

  async function selectKeys(text: string, ...values: unknown[]): Promise<string[]> {
    return (await tables.query<{ key: string }>(text, kb.name, ...values)).map(({ key }) => fromSortable(key))
  }

  return {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: true, ranking: 'bm25' },
    append: (change) => append(database, kb, change),
    read: (keys) => readEvents(database, kb, keys),
    search: (request) => search(tables, kb, request),

    list({ statuses, labels, after, limit }) {
      const position = after ? [after.createdAt, after.key].map(toSortable) : [MAX_CHARACTER, '']
      const digests = labels.length > 0 ? [digestLabels(kb, labels)] : []
      return selectKeys(
        listStatement(labels.length > 0),
        [...new Set(statuses)],
        ...position,
        limit,
        ...digests,
      )
    },

    keysStartingWith(prefixes, limit) {
      const text = `SELECT key FROM unnest($2::text[]) AS start, LATERAL (
        SELECT key FROM mootbook.entries WHERE key >= start AND key < start || $3 AND ${IN_KB} ORDER BY key LIMIT $4) AS found`
      return selectKeys(text, prefixes.map(toSortable), MAX_CHARACTER, limit)
    },

    async countLabels(prefix, statuses) {
      const text = `SELECT label, sum(entries)::int AS count FROM mootbook.labels
        WHERE kb = $1 AND label >= $2 AND label < $3 AND status = ANY ($4) GROUP BY label`
      const range = [toSortable(prefix), toSortable(prefix) + MAX_CHARACTER]
      const rows = await tables.query<{ label: string; count: number }>(text, kb.name, ...range, statuses)
      return rows.map(({ label, count }) => ({ value: fromSortable(label).slice(prefix.length), count }))
    },

    revisions: (since) => readRevisions(database, kb, since),
    dump: () => readAllEvents(database, kb),
    load: (batches) => load(database, kb, batches),
    reindex: () => reindex(database, kb),
    probe: () => probe(database, kb),
    close: () => database.close(),
  }
}

/** The parameters are the KB, the statuses, the time and key to continue after, the limit, and any labels. */
function listStatement(hasLabels: boolean): string {
  const newest = 'ORDER BY created_at DESC, key DESC LIMIT $5'
  const isOlder = '(created_at, key) < ($3, $4)'
  const byTime = `SELECT found.* FROM unnest($2::text[]) AS asked (status), LATERAL (
    SELECT key, created_at FROM mootbook.entries WHERE kb = $1 AND status = asked.status AND ${isOlder}
      ${hasLabels ? "AND label_digests || '{}' @> $6::text[]" : ''} ${newest}) AS found`
  if (!hasLabels) return `${byTime} ${newest}`
  // The planner cannot tell a rare label from a common one, so the statement finds out.
  return `WITH few AS MATERIALIZED (
      SELECT key, created_at, status FROM mootbook.entries WHERE label_digests @> $6::text[] AND ${IN_KB} LIMIT ${FEW_LABELLED})
    SELECT key, created_at FROM few WHERE (SELECT count(*) FROM few) < ${FEW_LABELLED} AND status = ANY ($2) AND ${isOlder}
    UNION ALL ${byTime} WHERE (SELECT count(*) FROM few) = ${FEW_LABELLED} ${newest}`
}

/** Says what was reached, and nothing of the URL. */
async function probe(database: Database, kb: Kb): Promise<Health> {
  const [server] = await database.inspect<{ version: string; canWrite: boolean | null }>(
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      (SELECT has_table_privilege(pg_class.oid, 'INSERT') AND NOT pg_is_in_recovery()
       FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
       WHERE nspname = 'mootbook' AND relname = 'events') AS "canWrite"`,
  )
  const text = 'SELECT entries::int FROM mootbook.kbs WHERE kb = $1'
  const [{ entries } = { entries: 0 }] = await database.query<{ entries: number }>(text, kb.name)
  let message = `PostgreSQL ${server?.version} (${database.protection}), KB "${kb.name}" with ${entries} ${entries === 1 ? 'entry' : 'entries'}`
  if (server?.canWrite === null) message += ', whose tables the first write creates'
  if (server?.canWrite === false) message += ', read-only'
  return { state: 'ready', message }
}
