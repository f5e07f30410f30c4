import { testStore } from '@mootbook/conformance'
import { beforeAll, describe, expect, test } from 'vitest'
import { createPostgresStore } from '../src/index.js'
import { onOwnServer, PGBOUNCER } from './support/own-server.js'
import { newKb, open, sql } from './support/servers.js'

/** The subjects in which several connections, and every kind of statement, meet. */
const SUBJECTS = /: (concurrency|races|handles|purge|operators): /
const NOTE = { topics: ['notes'], text: 'Pooled.' }
const STATE = `SELECT (SELECT json_object_agg(name, setting) FROM pg_settings WHERE name !~ '^(application_name|plpgsql)') AS settings,
  (SELECT count(*) FROM pg_prepared_statements) AS prepared, (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') AS locks,
  pg_my_temp_schema() AS temporary, pg_backend_pid() AS pid`

const reopenable = (options) => ({ ...createPostgresStore(options), options })

onOwnServer((server) => {
  const title = `behind PgBouncer in transaction mode${PGBOUNCER ? '' : ' (skipped: set MOOT_TEST_PGBOUNCER)'}`
  describe.skipIf(!PGBOUNCER)(title, () => {
    let url = ''
    beforeAll(async () => {
      url = await server.pooled(await server.newDatabase(), 3)
    }, 120_000)

    test('eight clients migrate at once', async () => {
      const kb = newKb(url)
      await Promise.all(Array.from({ length: 8 }, () => open(kb).write(NOTE)))
      expect((await open(kb).list()).entries).toHaveLength(8)
    })

    test('the connection is left as it was found', async () => {
      const single = await server.pooled(await server.newDatabase(), 1)
      const before = await sql(single, STATE)
      const store = open(newKb(single))
      await store.write(NOTE)
      await store.reindex()
      expect((await store.search({ query: 'pool*' })).hits).toHaveLength(1)
      expect(await sql(single, STATE)).toEqual(before)
    })

    test('a wrong password is UNAUTHORIZED', async () => {
      const store = open(newKb(url.replace(server.password, 'wrong')))
      await expect(store.list()).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
    })

    testStore({
      name: 'postgres',
      test: (name, body) => SUBJECTS.test(name) && test(name, body),
      create: () => reopenable(newKb(url)),
      reopen: ({ options }) => reopenable(options),
    })
  })
})
