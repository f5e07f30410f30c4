import type { Health } from '@mootbook/core'
import type { Database } from './database/database.js'
import type { Kb } from './kb.js'

/** Says what was reached, and nothing of the URL. */
export async function probe(database: Database, kb: Kb): Promise<Health> {
  const [server] = await database.inspect<{ version: string; canWrite: boolean | null }>({
    text: `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      (SELECT has_table_privilege(pg_class.oid, 'INSERT') AND NOT pg_is_in_recovery()
       FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
       WHERE nspname = 'mootbook' AND relname = 'events') AS "canWrite"`,
  })
  const [[found]] = await database.read<[{ entries: number }]>({
    text: 'SELECT entries::int FROM mootbook.kbs WHERE kb = $1',
    values: [kb.name],
  })
  const entries = found?.entries ?? 0
  const facts = [
    `PostgreSQL ${server?.version} (${database.protection})`,
    `KB "${kb.name}" with ${entries} ${entries === 1 ? 'entry' : 'entries'}`,
  ]
  if (server?.canWrite === null) facts.push('whose tables the first write creates')
  if (server?.canWrite === false) facts.push('read-only')
  return { state: 'ready', message: facts.join(', ') }
}
