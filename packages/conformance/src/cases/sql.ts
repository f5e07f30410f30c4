import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import type { SqlRequest, SqlResult } from '@mootbook/core/extensions'
import { assertEntries, assertFields, assertRefused, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { numbered, write, writeAll } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

/** `{table}` stands for the first table that the store describes, which must have a row for each entry. */
function query(store: MemoryStore, sql: string, page: Omit<SqlRequest, 'sql'> = {}): Promise<SqlResult> {
  assert.ok(store.sql, 'The store offers no SQL.')
  const table = /\w+/.exec(store.sql.tables)?.[0] ?? assert.fail('sql.tables names no table.')
  return store.sql.query({ sql: sql.replaceAll('{table}', table), ...page })
}

export const SQL: Case[] = group('sql', [
  test('a SELECT gives named columns and typed values', async ({ store }) => {
    await write(store, 'Walrus')
    assertFields(await query(store, "SELECT 7 AS n, 'it''s' AS word, NULL AS absent FROM {table} LIMIT 1"), {
      columns: ['n', 'word', 'absent'],
      rows: [[7, "it's", null]],
      next: null,
    })
  }),
  test('the entries that the rows name come with their dissent', async ({ store }) => {
    const entry = await writeInStatus(store, 'contested', 'Walrus')
    const { entries } = await query(store, 'SELECT * FROM {table}')
    assertSame(
      entries.map((each) => each.entry),
      [entry],
      'the named entries',
    )
  }),
  test('pages cover every row once', async ({ store }) => {
    await writeAll(store, numbered('Walrus', 5))
    const sql = 'SELECT * FROM {table} ORDER BY 1'
    const paged: SqlResult['rows'] = []
    for (let offset: number | null = 0; offset !== null; ) {
      const page: SqlResult = await query(store, sql, { limit: 2, offset })
      assert.ok(
        page.rows.length <= 2 && (page.next ?? Infinity) > offset,
        'a page is too long, or leads nowhere',
      )
      paged.push(...page.rows)
      offset = page.next
    }
    assert.ok(paged.length >= 5, 'there are fewer rows than entries')
    assertSame(paged, (await query(store, sql, { limit: 1000 })).rows, 'the rows')
  }),
  test("no query sees another KB's rows", async ({ store, createOther }) => {
    await write(await createOther(), 'Gecko')
    const own = await write(store, 'Walrus')
    for (const sql of [
      'SELECT * FROM {table} WHERE 1 = 0 OR 1 = 1',
      'SELECT * FROM (SELECT * FROM {table}) t',
    ]) {
      const { rows, entries } = await query(store, sql, { limit: 1000 })
      assert.doesNotMatch(JSON.stringify(rows), /Gecko/)
      assertEntries(
        entries.map(({ entry }) => entry),
        [own],
        sql,
      )
    }
  }),
  test('anything but one SELECT over its tables is refused', async ({ store }) => {
    await write(store, 'Walrus')
    const statements = [
      'DELETE FROM {table}',
      'DROP TABLE {table}',
      'SELECT 1; DELETE FROM {table}',
      'SELECT * FROM no_such_table',
      ' ',
    ]
    await assertRefused(
      store,
      'INVALID_INPUT',
      ...statements.map((sql) => () => query(store, sql)),
      ...[{ limit: 0 }, { limit: 1001 }, { offset: -1 }].map((page) => () => query(store, 'SELECT 1', page)),
    )
  }),
])
