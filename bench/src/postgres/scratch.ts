import { randomId } from '@mootbook/core/internal'
import pg from 'pg'

export const URL_VARIABLE = 'MOOT_TEST_POSTGRES_URL'

async function onServer(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url)
  await client.connect()
  await client.query(statement).finally(() => client.end())
}

/** A database of its own on the named server, since stored events cannot be deleted from one that is kept. */
export async function scratchDatabase(): Promise<{ url: string; drop(): Promise<void> }> {
  const server = process.env[URL_VARIABLE]
  if (!server) throw new Error(`Set ${URL_VARIABLE} to the URL of a role that may create a database.`)
  const name = `moot_bench_${randomId().slice(0, 8)}`
  await onServer(server, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`)
  const url = new URL(server)
  url.pathname = name
  return { url: url.href, drop: () => onServer(server, `DROP DATABASE ${name} WITH (FORCE)`) }
}
