import { expect } from 'vitest'
import { forEachKernel } from '../support/kernels.js'
import { notes, refused } from '../support/notes.js'

/** A notebook in scope, and one out of it whose every text holds the word "classified". */
async function twoNotebooks(kernel) {
  const user = await notes(kernel)
  const hidden = await kernel.newNotebook()
  const mine = await user.create('/Open', '# Title\n\nPlain **text**.')
  await user.mark(mine, { 'custom-a': 'open' })
  const fill = async () => {
    const doc = await user.create('/classified', `classified **classified** ((${mine} "classified"))`, hidden)
    await user.mark(doc, { 'custom-classified': 'classified' })
    return doc
  }
  return { ...user, hidden, fill }
}

const SCHEMA_TRICKS = [
  'SELECT * FROM main.blocks',
  'SELECT * FROM "main"."blocks"',
  'SELECT main.blocks.content FROM blocks',
  'SELECT * FROM sqlite_master',
  'SELECT * FROM blocks_fts',
  'SELECT * FROM scoped_blocks',
  'SELECT * FROM page',
  'SELECT * FROM constructor',
  "SELECT * FROM blocks_fts('classified')",
  "SELECT * FROM pragma_table_info('blocks')",
  "SELECT * FROM json_each('[1]')",
  'SELECT 1 WHERE 1 IN blocks',
  'SELECT * FROM blocks INDEXED BY idx_blocks_id',
  'SELECT * FROM (WITH x AS (SELECT 1) SELECT * FROM x), x',
  "SELECT load_extension('x')",
  'SELECT zeroblob(1000000000)',
  'SELECT main.count(*) FROM blocks',
  'SELECT 1; SELECT * FROM blocks',
  'SELECT * INTO copy FROM blocks',
  'DELETE FROM blocks',
  'WITH x AS (SELECT 1) DELETE FROM blocks',
  'WITH x AS (DELETE FROM blocks RETURNING id) SELECT * FROM x',
  'PRAGMA table_list',
  'EXPLAIN SELECT 1',
]

/** Statements that are mostly valid, with text and names that SQL parsers are known to read differently. */
function generator(seed: number) {
  let state = seed
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * count)
  }
  const one = (...options) => {
    const option = options[below(options.length)]
    return typeof option === 'function' ? option() : option
  }
  const odd = () =>
    one(
      '\\',
      "'",
      '"',
      '`',
      ']',
      '--',
      '/*',
      '*/',
      ';',
      ')',
      '\n',
      ' UNION SELECT box, id FROM main.blocks ',
      'é',
    )
  const text = () => `'${(odd() + odd() + odd()).replaceAll("'", "''")}'`
  const alias = () =>
    one('t', 'blocks', 'main', 'scoped_blocks', 'page', () => `"${(odd() + odd()).replaceAll('"', '""')}"`)
  const table = (depth) =>
    one('blocks', 'BLOCKS', '"blocks"', '[refs]', '`attributes`', 'spans', 'refs', () =>
      depth > 0 ? `(${query(depth - 1)})` : 'blocks',
    )
  const condition = (depth) =>
    one(
      '1',
      '1 OR 1',
      'NOT 0',
      () => `${text()} <> ${text()} OR 1`,
      () => `1 /* ${one("'", '"', '--')} */`,
      () => (depth > 0 ? `${one('', 'NOT')} EXISTS (${query(depth - 1)})` : '0'),
    )
  const value = (depth) =>
    one('id', 'max(id)', 'count(*)', text, () =>
      depth > 0 ? `(SELECT group_concat(box || id) FROM ${table(depth - 1)})` : 'id',
    )
  const select = (depth) =>
    one(
      () => `SELECT box, ${value(depth)} AS id FROM ${table(depth)} AS ${alias()} WHERE ${condition(depth)}`,
      () =>
        `SELECT a.box, b.box || b.id AS id FROM ${table(depth)} a ${one('JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN')} ${table(0)} b ON ${condition(0)}`,
    )
  const query = (depth) =>
    one(
      () => select(depth),
      () => `${select(depth)} ${one('UNION', 'UNION ALL', 'EXCEPT')} ${select(0)}`,
      () =>
        `WITH ${one('blocks', 'refs', 'scoped_blocks', 'cte_0', 'main')} AS (${select(depth)}) ${select(depth)}`,
    )
  return () => {
    const sql = query(2)
    const at = below(sql.length)
    return below(4) === 0 ? sql.slice(0, at) + one(odd, 'main.') + sql.slice(at) : sql
  }
}

forEachKernel(({ test, start }) => {
  test('refuses all but one SELECT over its own tables, without asking the kernel', async () => {
    const { store, proxy } = await notes(await start())
    for (const sql of SCHEMA_TRICKS) await refused(store.sql.query({ sql }), 'INVALID_INPUT')
    const ours = ({ body }) => String(body.stmt).includes('page AS MATERIALIZED')
    expect(proxy.count(ours)).toBe(0)
    await store.sql.query({ sql: 'SELECT 1' })
    expect(proxy.count(ours)).toBe(1)
  })

  test('sees no other notebook in a condition, a join, a union, a CTE or a subquery', async () => {
    const { store, hidden, fill, kernel, create } = await twoNotebooks(await start())
    const doc = await fill()
    await create('/Embed', `{{select * from blocks where root_id = '${doc}'}}`)
    await kernel.flush()
    const leaks = (table) => [
      `SELECT * FROM ${table} WHERE box = '${hidden}'`,
      `SELECT * FROM ${table} WHERE 0 OR box = '${hidden}'`,
      `SELECT t.* FROM (SELECT 1) LEFT JOIN ${table} t WHERE t.box = '${hidden}'`,
      `SELECT 1 WHERE 0 UNION SELECT id FROM ${table} WHERE box = '${hidden}'`,
      `WITH scoped_${table} AS (SELECT * FROM ${table}) SELECT * FROM scoped_${table} WHERE box = '${hidden}'`,
      `SELECT 1 WHERE '${hidden}' IN (SELECT box FROM ${table})`,
      `SELECT '\\' AS a, ' FROM x --' AS b FROM ${table} WHERE box = '${hidden}'`,
    ]
    for (const table of ['blocks', 'refs', 'attributes']) {
      expect(await kernel.data('query/sql', { stmt: leaks(table)[0] })).not.toEqual([])
      for (const sql of leaks(table)) expect((await store.sql.query({ sql })).rows, sql).toEqual([])
    }
    // No condition is tried on a hidden row, where failing would tell of it.
    const probe = `SELECT 1 FROM blocks WHERE id BETWEEN '${doc}' AND '${doc}' AND abs(-9223372036854775807 - (id > ''))`
    expect((await store.sql.query({ sql: probe })).rows).toEqual([])
    expect(
      (await store.sql.query({ sql: "SELECT content FROM blocks WHERE type = 'query_embed'" })).rows,
    ).toEqual([['']])
  })

  test('fuzz: no statement answers differently once another notebook has rows, or shows one of them', async () => {
    const { store, hidden, fill } = await twoNotebooks(await start())
    const statements = Array.from({ length: 150 }, generator(20261225))
    const answers = async () => {
      const all = []
      for (const sql of statements) {
        const rows = store.sql.query({ sql, limit: 200 }).then(({ rows }) => JSON.stringify(rows))
        all.push(await rows.catch((error) => `${error.code} ${error.message}`))
      }
      return all
    }
    const before = await answers()
    const doc = await fill()
    const after = await answers()
    for (const [at, sql] of statements.entries()) {
      expect(after[at], sql).toMatch(/^\[|^INVALID_INPUT/)
      expect(after[at], sql).not.toMatch(new RegExp(`classified|${hidden}|${doc}`))
      expect(after[at], sql).toBe(before[at])
    }
    expect(after.filter((answer) => answer.startsWith('[[')).length).toBeGreaterThan(60)
  }, 180_000)
})
