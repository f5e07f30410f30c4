import { MootError } from '@mootbook/core'
import { codeOf } from './failures.js'
import type { Statement, Transaction } from './transaction.js'

/** "moot" in ASCII. */
const MIGRATION_LOCK = 0x6d6f6f74
const NO_SUCH_TABLE: readonly string[] = ['42P01', '3F000']
const VERSION: Statement = { text: 'SELECT version FROM mootbook.migrations ORDER BY 1 DESC LIMIT 1' }

/** The cause of a failure that a migration mends. */
export class Outdated extends Error {
  readonly isEmpty: boolean

  constructor(version: number) {
    super(`The schema is at version ${version}.`)
    this.isEmpty = version === 0
  }
}

function refuseNewer(version: number, migrations: readonly string[]): void {
  if (version > migrations.length)
    throw new MootError(
      'UNSUPPORTED',
      `This database has version ${version} of Mootbook's tables, and this Mootbook knows only up to ${migrations.length}. Nothing was read or changed. Upgrade Mootbook.`,
    )
}

/**
 * Opens a transaction and asks for the version in one message. Every transaction asks, since another client may
 * migrate at any time. Asking also holds a migration off.
 */
export function openIfCurrent(
  transaction: Transaction,
  opening: string,
  migrations: readonly string[],
): void {
  transaction.require<{ version: number }>({ text: `${opening}; ${VERSION.text}` }, async (answer) => {
    const [{ version } = { version: 0 }] = await answer.catch((error: unknown) => {
      if (NO_SUCH_TABLE.includes(codeOf(error))) return []
      throw error
    })
    refuseNewer(version, migrations)
    if (version < migrations.length)
      throw new MootError('STORAGE', "Mootbook's tables changed during the call. Try again.", {
        cause: new Outdated(version),
      })
  })
}

/** Applies what is missing, all or nothing. Clients that start together take turns, and the later find nothing to do. */
export async function migrate(transaction: Transaction, migrations: readonly string[]): Promise<void> {
  transaction.send({ text: 'SELECT pg_advisory_xact_lock($1)', values: [MIGRATION_LOCK] })
  const [found] = await transaction.ask<{ encoding: string; hasSchema: boolean; hasTable: boolean }>({
    text: `SELECT current_setting('server_encoding') AS encoding,
      EXISTS (SELECT FROM pg_namespace WHERE nspname = 'mootbook') AS "hasSchema",
      EXISTS (SELECT FROM pg_tables WHERE schemaname = 'mootbook' AND tablename = 'migrations') AS "hasTable"`,
  })
  if (found?.encoding !== 'UTF8')
    throw new MootError(
      'BAD_CONFIG',
      `This database's encoding is ${found?.encoding}, which cannot hold all text. Create one with ENCODING 'UTF8'.`,
    )
  // IF NOT EXISTS would demand the right to create even when there is nothing to create.
  if (!found.hasSchema) transaction.send({ text: 'CREATE SCHEMA mootbook' })
  if (!found.hasTable)
    transaction.send({
      text: 'CREATE TABLE mootbook.migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())',
    })
  const [{ version } = { version: 0 }] = await transaction.ask<{ version: number }>(VERSION)
  refuseNewer(version, migrations)
  if (version < migrations.length) transaction.send({ text: 'LOCK TABLE mootbook.migrations' })
  for (const [index, text] of migrations.entries()) {
    if (index < version) continue
    transaction.send({ text })
    transaction.send({ text: 'INSERT INTO mootbook.migrations (version) VALUES ($1)', values: [index + 1] })
  }
}
