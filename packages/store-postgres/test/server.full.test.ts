import { inspect } from 'node:util'
import { randomId } from '@mootbook/core/driver'
import pg from 'pg'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Database } from '../src/database/database.js'
import { MIGRATIONS } from '../src/database/schema.js'
import { createTables } from '../src/index.js'
import { BIN, freePort, onOwnServer } from './support/own-server.js'
import { newKb, open, pgliteUrl, sql } from './support/servers.js'

const NOTE = { topics: ['notes'], text: 'Backups run nightly.' }
const versionsIn = async (url) =>
  (await sql(url, 'SELECT version FROM mootbook.migrations ORDER BY 1')).map(({ version }) => version)
const changed = (url, parts) => Object.assign(new URL(url), parts).href

async function migrateTo(url, ...more) {
  const database = new Database(newKb(url), [...MIGRATIONS, ...more])
  await database.query('SELECT').finally(() => database.close())
}

function testAnyServer(emptyDatabase) {
  test('reads find an empty database empty, and create nothing', async () => {
    const url = await emptyDatabase()
    const store = open(newKb(url))
    expect([
      (await store.list()).entries,
      (await store.search({ query: 'x' })).hits,
      (await store.topics()).topics,
    ]).toEqual([[], [], []])
    expect(await store.probe()).toMatchObject({
      state: 'ready',
      message: expect.stringContaining('first write'),
    })
    expect(await sql(url, "SELECT FROM pg_namespace WHERE nspname = 'mootbook'")).toEqual([])
  })

  test('eight clients that start at once migrate once, and all their writes land', async () => {
    const kb = newKb(await emptyDatabase())
    await Promise.all(Array.from({ length: 8 }, () => open(kb).write(NOTE)))
    expect(await versionsIn(kb.url)).toEqual([1])
    expect((await open(kb).list()).entries).toHaveLength(8)
    await expect(sql(kb.url, 'TRUNCATE mootbook.events')).rejects.toThrow('append-only')
  })

  test('a migration that fails leaves nothing behind', async () => {
    const kb = newKb(await emptyDatabase())
    await createTables(kb)
    await expect(migrateTo(kb.url, 'CREATE TABLE mootbook.later ()', 'SELECT 1 / 0')).rejects.toMatchObject({
      code: 'STORAGE',
    })
    expect(await versionsIn(kb.url)).toEqual([1])
    expect(await sql(kb.url, "SELECT FROM pg_tables WHERE tablename = 'later'")).toEqual([])
  })

  test('a newer schema is refused, also by a store that is already open, and is left as it is', async () => {
    const kb = newKb(await emptyDatabase())
    const store = open(kb)
    await store.write(NOTE)
    await Promise.all([1, 2, 3].map(() => migrateTo(kb.url, 'ALTER TABLE mootbook.entries RENAME TO later')))
    for (const call of [
      () => store.write(NOTE),
      () => store.list(),
      () => store.reindex(),
      () => createTables(kb),
    ])
      await expect(call()).rejects.toMatchObject({
        code: 'UNSUPPORTED',
        message: expect.stringMatching(/version 2.*Upgrade/),
      })
    expect((await store.probe()).state).toBe('problem')
    expect(await versionsIn(kb.url)).toEqual([1, 2])
    expect(
      await sql(kb.url, 'SELECT FROM mootbook.events UNION ALL SELECT FROM mootbook.later'),
    ).toHaveLength(2)
  })

  test('a server without TLS is not used in plain text when TLS is asked for', async () => {
    const store = open(newKb(`${await emptyDatabase()}?sslmode=require`))
    await expect(store.list()).rejects.toMatchObject({
      code: 'BAD_CONFIG',
      message: expect.stringContaining('no TLS'),
    })
  })
}

if (!BIN)
  describe('PGlite', () =>
    testAnyServer(async () => {
      const url = await pgliteUrl()
      await sql(url, 'DROP SCHEMA IF EXISTS mootbook CASCADE')
      return url
    }))

onOwnServer((server) => {
  testAnyServer(() => server.newDatabase())

  async function roleWith(url, grants) {
    const username = `role_${randomId()}`
    await sql(
      url,
      `CREATE ROLE ${username} LOGIN PASSWORD '${server.password}'; ${grants.replaceAll('agent', username)}`,
    )
    return changed(url, { username })
  }
  const READER =
    'GRANT USAGE ON SCHEMA mootbook TO agent; GRANT SELECT ON ALL TABLES IN SCHEMA mootbook TO agent;'
  const WRITER = `${READER} GRANT INSERT, UPDATE, DELETE ON mootbook.events, mootbook.kbs, mootbook.entries, mootbook.stems, mootbook.words, mootbook.labels TO agent;`

  test('a read-only role reads, and is told why it cannot write', async () => {
    const kb = newKb(await server.newDatabase())
    const { entry } = await open(kb).write(NOTE)
    const url = await roleWith(kb.url, `${READER} ALTER ROLE agent SET default_transaction_read_only = on`)
    const store = open({ ...kb, url })
    await createTables({ ...kb, url })
    expect((await store.search({ query: 'backup*' })).hits).toMatchObject([{ entry }])
    expect((await store.probe()).message).toMatch(/1 entry, read-only/)
    await expect(store.write(NOTE)).rejects.toMatchObject({ code: 'DENIED' })
  })

  test('a read-only role is served rows of an earlier release, with a warning', async () => {
    const kb = newKb(await server.newDatabase())
    await open(kb).write(NOTE)
    await sql(
      kb.url,
      "UPDATE mootbook.entries SET labels = '[]', label_digests = '{}'; DELETE FROM mootbook.labels",
    )
    const warnings = []
    const store = open({
      ...kb,
      url: await roleWith(kb.url, READER),
      onWarning: (each) => warnings.push(each.message),
    })
    expect((await store.list()).entries).toHaveLength(1)
    expect(warnings).toEqual([expect.stringContaining('An earlier release')])
  })

  test('a role that owns nothing does all the work, once the owner has made the tables', async () => {
    const kb = newKb(await server.newDatabase())
    await expect(open({ ...kb, url: await roleWith(kb.url, '') }).write(NOTE)).rejects.toMatchObject({
      code: 'DENIED',
      message: expect.stringContaining("database's owner"),
    })
    await createTables(kb)
    const store = open({ ...kb, url: await roleWith(kb.url, WRITER) })
    const [{ entry }] = [await store.write(NOTE), await store.write(NOTE)]
    await store.remove({ ids: [entry.id], purge: true })
    await store.reindex()
    expect((await store.search({ query: 'backups' })).hits).toHaveLength(1)
  })

  test('a database that cannot hold all text is refused', async () => {
    const url = await server.newDatabase("TEMPLATE template0 ENCODING 'LATIN1'")
    await expect(open(newKb(url)).write(NOTE)).rejects.toMatchObject({
      code: 'BAD_CONFIG',
      message: expect.stringContaining('UTF8'),
    })
  })

  test('a KB that another client keeps locked is BUSY, while it can be read and other KBs written', async () => {
    const kb = newKb(server.url)
    await open(kb).write(NOTE)
    const holder = new pg.Client(kb.url)
    await holder.connect()
    onTestFinished(() => holder.end())
    await holder.query('BEGIN')
    await holder.query('SELECT FROM mootbook.kbs WHERE kb = $1 FOR UPDATE', [kb.name])
    await expect(open({ ...kb, timeoutSeconds: 3 }).write(NOTE)).rejects.toMatchObject({ code: 'BUSY' })
    await open(newKb(kb.url)).write(NOTE)
    expect((await open(kb).list()).entries).toHaveLength(1)
  })

  test('no failure to connect shows any part of the URL', async () => {
    for (const [parts, code] of [
      [{ password: 'tusk42' }, 'UNAUTHORIZED'],
      [{ password: '' }, 'UNAUTHORIZED'],
      [{ username: 'tusk42' }, 'UNAUTHORIZED'],
      [{ pathname: 'tusk42' }, 'BAD_CONFIG'],
      [{ port: await freePort() }, 'UNREACHABLE'],
    ]) {
      const store = open(newKb(changed(server.url, parts)))
      const error = await store.write(NOTE).catch((each) => each)
      expect(error.code, JSON.stringify(parts)).toBe(code)
      const said = inspect([error, await store.probe(), store], { depth: 20, showHidden: true })
      expect(said).not.toMatch(new RegExp(`tusk42|127\\.0\\.0\\.1|${server.password}`))
    }
  })
})
