import { randomId } from '@mootbook/core/driver'
import pg from 'pg'

export const URL_VARIABLE = 'MOOT_TEST_POSTGRES_URL'
const DUPLICATE_DATABASE = '42P04'

async function onServer(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url)
  await client.connect()
  await client.query(statement).finally(() => client.end())
}

/**
 * A database of its own on the named server, since stored events cannot be deleted from one that is kept.
 * With `keptAs`, it is the one that an earlier run made under that name, if there is one.
 */
export async function scratchDatabase(
  keptAs?: string,
): Promise<{ url: string; name: string; drop(): Promise<void> }> {
  const server = process.env[URL_VARIABLE]
  if (!server) throw new Error(`Set ${URL_VARIABLE} to the URL of a role that may create a database.`)
  const name = `moot_bench_${keptAs ?? randomId().slice(0, 8)}`
  await onServer(server, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`).catch((error) => {
    if (keptAs === undefined || error.code !== DUPLICATE_DATABASE) throw error
  })
  const url = new URL(server)
  url.pathname = name
  return { url: url.href, name, drop: () => onServer(server, `DROP DATABASE ${name} WITH (FORCE)`) }
}
