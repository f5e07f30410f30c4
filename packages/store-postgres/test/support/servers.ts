import { randomId } from '@mootbook/core/driver'
import pg from 'pg'
import { describe, expect, onTestFinished } from 'vitest'
import { createPostgresStore } from '../../src/index.js'
import { startPglite } from './pglite.js'

const REAL_URL = process.env.MOOT_TEST_POSTGRES_URL

let pglite: ReturnType<typeof startPglite> | undefined
const emptiedFor = new Map<string | undefined, Promise<unknown>>()

/** PGlite is slow to start, so one serves the whole process. Each test file finds it without Mootbook's tables. */
export async function pgliteUrl() {
  pglite ??= startPglite()
  const { url } = await pglite
  const file = expect.getState().testPath
  if (!emptiedFor.has(file)) emptiedFor.set(file, sql(url, 'DROP SCHEMA IF EXISTS mootbook CASCADE'))
  await emptiedFor.get(file)
  return url
}

/** The real server that MOOT_TEST_POSTGRES_URL names, or else PGlite. */
export async function postgresUrl() {
  return REAL_URL || pgliteUrl()
}

/** The options of a new, empty KB. The time-out allows for a loaded machine. */
export function newKb(url) {
  return { url, name: `test-${randomId()}`, timeoutSeconds: 100 }
}

/** A store that is closed when the test ends. */
export function open(options) {
  const store = createPostgresStore({ author: 'ann', ...options })
  onTestFinished(() => store.close())
  return store
}

export async function eventsIn(store) {
  const all = []
  for await (const { events } of store.dump()) all.push(...events)
  return all
}

/** A new, empty store on PGlite. */
export async function pgliteStore(options = {}) {
  return createPostgresStore({ ...newKb(await pgliteUrl()), ...options })
}

/** Registers tests for the server of `postgresUrl`, under its name. */
export function forEachServer(register) {
  describe(REAL_URL ? 'real server' : 'PGlite', () => register({ url: postgresUrl }))
}

/** The rows of one statement, past the store. PGlite keeps clients apart only within a transaction. */
export async function sql(url, text, values, { inTransaction = true } = {}) {
  const client = new pg.Client(url)
  await client.on('error', () => {}).connect()
  try {
    if (inTransaction) await client.query('BEGIN')
    return [await client.query(text, values)].flat().at(-1).rows
  } finally {
    if (inTransaction) await client.query('COMMIT')
    await client.end()
  }
}
