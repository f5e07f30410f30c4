import { randomId } from '@mootbook/core/driver'
import pg from 'pg'
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest'
import { createPostgresStore } from '../../src/index.js'
import { startPglite } from './pglite.js'

const REAL_URL = process.env.MOOT_TEST_POSTGRES_URL

let pglite: ReturnType<typeof startPglite> | undefined
afterAll(async () => (await pglite)?.stop(), 60_000)

/** One PGlite serves a test file. It starts on first use. */
export async function pgliteUrl() {
  pglite ??= startPglite()
  return (await pglite).url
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

/** Its start is kept out of the first test's time. */
export function onPglite(register) {
  describe('PGlite', () => {
    beforeAll(async () => void (await pgliteUrl()), 600_000)
    register()
  })
}

/** Runs tests on PGlite, and again on the real server that MOOT_TEST_POSTGRES_URL names. */
export function forEachServer(register) {
  onPglite(() => register({ url: pgliteUrl }))
  if (REAL_URL) describe('real server', () => register({ url: async () => REAL_URL }))
  else describe.skip('real server (skipped: set MOOT_TEST_POSTGRES_URL)', () => register({}))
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
