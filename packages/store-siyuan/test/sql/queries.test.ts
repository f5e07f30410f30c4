import { expect } from 'vitest'
import { forEachKernel } from '../support/kernels.js'
import { notes, refused } from '../support/notes.js'

forEachKernel(({ test, start }) => {
  test('answers as SQLite does, with columns in the order asked for (trap 5: at once)', async () => {
    const { store, create } = await notes(await start())
    await create('/Pets', "# Cats\n\nIt's a\\\\b 100%\n\n# Dogs\n\nRex")
    const rows = async (sql) => (await store.sql.query({ sql })).rows
    const cases = [
      ["SELECT content FROM blocks WHERE type = 'h' ORDER BY content DESC;", [['Dogs'], ['Cats']]],
      [
        'select type, count(*) from BLOCKS where root_id <> box group by 1 having count(*) > 1 order by 1 -- note',
        [
          ['h', 2],
          ['p', 2],
        ],
      ],
      [
        "SELECT p.content FROM blocks h JOIN blocks p ON p.parent_id = h.id WHERE h.content = 'Dogs'",
        [['Rex']],
      ],
      ["WITH blocks AS (SELECT * FROM blocks WHERE type = 'h') SELECT count(*) FROM blocks", [[2]]],
      [
        "SELECT content FROM blocks WHERE type = 'h' EXCEPT SELECT 'Cats' UNION ALL VALUES ('x')",
        [['Dogs'], ['x']],
      ],
      [
        "SELECT content FROM blocks WHERE content LIKE '%0\\%' ESCAPE '\\' AND content GLOB 'It''s*'",
        [["It's a\\b 100%"]],
      ],
      [
        "SELECT content FROM blocks WHERE content REGEXP '^R.x$' AND id NOT IN (SELECT block_id FROM refs)",
        [['Rex']],
      ],
      [
        "SELECT 1 + 2 * 3, (1 + 2) * 3, 2 - -1, 'a' || 1 + 1, NOT 1 = 2, 5 BETWEEN 1 AND 9 AND 0",
        [[7, 9, 3, 1, 1, 0]],
      ],
      [
        "SELECT CASE WHEN 1 IS NOT NULL THEN substr(' ab ', 2, 2) END, trim(' a '), CAST('7' AS INTEGER), NULL",
        [['ab', 'a', 7, null]],
      ],
      [
        "SELECT row_number() OVER (ORDER BY content DESC), [content] FROM `blocks` WHERE type = 'h' LIMIT 1, 1",
        [[2, 'Cats']],
      ],
      [
        "SELECT count(*) FILTER (WHERE content = 'Pets') FROM blocks b WHERE EXISTS (SELECT 1 FROM blocks WHERE id = b.root_id)",
        [[1]],
      ],
    ]
    for (const [sql, expected] of cases) expect(await rows(sql), sql).toEqual(expected)

    const columns = async (sql) => (await store.sql.query({ sql })).columns
    expect(await columns('SELECT type, a.id, 1 AS b, a.id, count(*) FROM blocks a')).toEqual([
      'type',
      'id',
      'b',
      'id:1',
      'count(*)',
    ])
    expect((await columns('SELECT 1 AS z, * FROM attributes WHERE 0')).join()).toMatch(/^z,id,.*value.*kb/)
  })

  test('trap 6: pages through more than 64 rows, and says where the rest begins', async () => {
    const { store, create } = await notes(await start())
    const lines = Array.from({ length: 150 }, (_, at) => `Line ${1000 + at}`)
    await create('/Long', lines.join('\n\n'))
    const sql = "SELECT content FROM blocks WHERE content LIKE 'Line%' ORDER BY content DESC"
    const first = await store.sql.query({ sql, limit: 100 })
    const second = await store.sql.query({ sql, limit: 50, offset: first.next })
    expect([first.next, second.next]).toEqual([100, null])
    expect([...first.rows, ...second.rows].flat()).toEqual(lines.toReversed())
    expect(await store.sql.query({ sql })).toMatchObject({ rows: { length: 50 }, next: 50 })
    expect(await store.sql.query({ sql: `${sql} LIMIT 70`, offset: 60 })).toMatchObject({
      rows: { length: 10 },
      next: null,
    })
    for (const page of [{ limit: 1001 }, { limit: 0 }, { offset: -1 }, { offset: '1; --' }])
      await refused(store.sql.query({ sql, ...page }), 'INVALID_INPUT')
  })

  test('an error in mid-query is an error, and not the end of the rows', async () => {
    const { store, create } = await notes(await start())
    await create('/Guide')
    const sql = "SELECT CASE WHEN content = 'Run it.' THEN abs(-9223372036854775807 - 1) END FROM blocks"
    expect((await refused(store.sql.query({ sql }), 'INVALID_INPUT')).message).toMatch(/failed while it ran/)
  })

  test('joins the KBs that it is given, and names the entries in the rows', async () => {
    const kernel = await start()
    const [team, mine] = [await notes(kernel), await notes(kernel)]
    const rule = await team.create('/Rule', 'Never on Fridays.')
    const diary = await team.create('/Diary', `Broke ((${rule} "the rule")).`, mine.notebook)
    const sql = 'SELECT r.kb, r.root_id, b.kb, b.id FROM refs r JOIN blocks b ON b.id = r.def_block_id'
    const kbs = { team: team.store.sql, "ann's": team.open({ notebook: mine.notebook }).sql }
    const { rows, entries } = await team.store.sql.query({ sql, kbs })
    expect(rows).toEqual([["ann's", diary, 'team', rule]])
    expect(entries).toMatchObject([
      { ids: [rule], entry: { key: rule } },
      { ids: [diary], entry: { key: diary } },
    ])
    expect((await team.store.sql.query({ sql })).rows).toEqual([])
    // Behind another proxy, it is at another address.
    await refused(team.store.sql.query({ sql, kbs: { ...kbs, mine: mine.store.sql } }), 'UNSUPPORTED')
  })

  test('says what is wrong, and still works after a statement too deep to parse', async () => {
    const { store } = await notes(await start())
    const wrong = [
      ['SELEC 1', /does not parse/],
      ['SELECT nope FROM blocks', /no such column: nope.*blocks\(id/],
      ['SELECT * FROM notes', /no table "notes".*blocks, refs/],
      ['SELECT ?', /no parameters/],
      [' ', /sql is blank/],
      [`SELECT 1${'+1'.repeat(3000)}`, /Split it/],
      [`SELECT ${'('.repeat(300)}1${')'.repeat(300)}`, /does not parse/],
      ['WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n', /RECURSIVE/],
      ['WITH n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n', /no table "n"/],
    ]
    for (const [sql, message] of wrong)
      expect((await refused(store.sql.query({ sql }), 'INVALID_INPUT')).message).toMatch(message)
    expect((await store.sql.query({ sql: `SELECT 1${'+1'.repeat(590)}` })).rows).toEqual([[591]])
  })
})
