import { expect } from 'vitest'
import type { KernelSuite } from '../support/kernels.js'
import { eventually, notebookIn } from './notebook.js'

const NUMBERS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)'

// A test of lateness races the kernel's timer, so it is tried until the read wins.
export function indexTraps({ test, start, startOwn }: KernelSuite) {
  test('trap 5: SQL and search are late, other reads are not, and the index catches up by itself', async () => {
    const { create, rowCount, search, texts, idsAt } = await notebookIn(start())
    let [id, attempt] = ['', 0]
    await eventually(async () => {
      id = await create('/Note', `word${++attempt}x`)
      return [await rowCount(id), (await search(`word${attempt}x`)).matchedBlockCount]
    }).toEqual([0, 0])
    expect(await texts(id)).toEqual([`word${attempt}x`])
    expect(await idsAt('/Note')).toContain(id)
    await eventually(() => rowCount(id)).toBe(1)
  })

  test('trap 5: a removed document outlasts a flush', async () => {
    const { create, flush, data, rowCount } = await notebookIn(start())
    let id = ''
    await eventually(async () => {
      id = await create('/Note')
      await flush()
      await data('filetree/removeDocByID', { id })
      await flush()
      return rowCount(id)
    }).toBe(1)
    await eventually(() => flush().then(() => rowCount(id))).toBe(0)
  })

  test('trap 5: what is written just after its notebook was made is in the index twice', async () => {
    const { data, indexed, rowCount } = await notebookIn(start())
    await eventually(async () => {
      const { notebook } = await data('notebook/createNotebook', { name: 'New' })
      const id = await data('filetree/createDocWithMd', {
        notebook: notebook.id,
        path: '/Note',
        markdown: '',
      })
      await indexed(notebook.id)
      return rowCount(id)
    }).toBe(2)
  })

  test("trap 5: a notebook holds a hidden document with the notebook's id, which SQL and search find", async () => {
    const { newNotebook, sql, attrs, search } = await notebookIn(start())
    const id = await newNotebook('Handbook')
    expect(await sql(`SELECT DISTINCT id FROM blocks WHERE box = '${id}' AND type = 'd'`)).toEqual([{ id }])
    expect(await attrs(id)).toMatchObject({ title: 'Handbook', 'custom-hidden': 'true' })
    expect((await search('Handbook', { paths: [id] })).blocks[0].id).toBe(id)
  })

  test('trap 5: a changed block gets the last row; a renamed or moved document keeps its hashes', async () => {
    const { write, create, setAttrs, data, flush, sql } = await notebookIn(start())
    const [[id, first], toID] = [await write('a\n\nb'), await create('/Folder')]
    const rows = () =>
      flush().then(() =>
        sql(`SELECT content, hash, hpath FROM blocks WHERE root_id = '${id}' ORDER BY rowid`),
      )
    await flush()
    await setAttrs(first, { 'custom-k': 'v' })
    const before = await rows()
    expect(before.map(({ content }) => content)).toEqual(['Note', 'b', 'a'])
    await data('filetree/renameDocByID', { id, title: 'New' })
    await data('filetree/moveDocsByID', { fromIDs: [id], toID })
    expect(await rows()).toMatchObject(before.map(({ hash }) => ({ hash, hpath: '/Folder/New' })))
  })

  test('trap 6: SQL is cut at 64 rows unless the outer query has a LIMIT', async () => {
    const { sql } = await notebookIn(start())
    const count = async (select: string) => (await sql(`${NUMBERS} ${select}`)).length
    expect(await count('SELECT i FROM n')).toBe(64)
    expect(await count("SELECT i, ' limit ' FROM (SELECT i FROM n LIMIT 100)")).toBe(64)
    expect(await count('SELECT i FROM n LIMIT 100')).toBe(100)
    expect(await count('SELECT i FROM n ORDER BY i LIMIT 100 OFFSET 150')).toBe(50)
  })

  test('trap 6: SQL that the kernel cannot parse is cut at 65 rows, unless LIMIT is anywhere in it', async () => {
    const { sql } = await notebookIn(start())
    const count = async (select: string) =>
      (await sql(`${NUMBERS.replace(' AS ', ' AS MATERIALIZED ')} ${select}`)).length
    expect(await count("SELECT i FROM n WHERE 'a' LIKE 'a' ESCAPE '!'")).toBe(65)
    expect(await count("SELECT i, ' limit ' FROM n")).toBe(200)
  })

  test('trap 6: setting/setSearch moves the cut', async () => {
    const { sql, data } = await notebookIn(startOwn())
    await data('setting/setSearch', { limit: 40 })
    expect(await sql(`${NUMBERS} SELECT i FROM n`)).toHaveLength(40)
  })

  test('trap 6: only readonly mode refuses a write', async () => {
    const { create, flush, code, rowCount } = await notebookIn(start())
    const id = await create('/Note')
    await flush()
    const stmt = `DELETE FROM blocks WHERE id = '${id}' RETURNING id`
    for (const refused of [
      stmt,
      `WITH a AS (SELECT 1) ${stmt}`,
      'SELECT 1; SELECT 2',
      'PRAGMA user_version',
    ]) {
      expect(await code('query/sql', { stmt: refused, mode: 'readonly' }), refused).toBe(-1)
    }
    // Without RETURNING the kernel accepts a write but never runs it.
    expect(await code('query/sql', { stmt: stmt.replace('RETURNING id', '') })).toBe(0)
    expect(await rowCount(id)).toBe(1)
    expect(await code('query/sql', { stmt })).toBe(0)
    expect(await rowCount(id)).toBe(0)
  })

  test('trap 6: some failures answer code 0 with no rows, or with null', async () => {
    const { sql, code } = await notebookIn(start())
    expect(await sql('SELECT 1 WHERE 0')).toEqual([])
    expect(await sql('SELECT abs(-9223372036854775808)')).toEqual([])
    expect(await sql("SELECT 1 WHERE 'a' LIKE 'a' ESCAPE '!'")).toBeNull()
    expect(await code('query/sql', { stmt: 'SELECT * FROM nowhere', mode: 'readonly' })).toBe(-1)
    expect(await code('query/sql', { stmt: 'SELECT * FROM nowhere' })).toBe(1)
  })

  test('trap 6: a read-only kernel refuses SQL and flushes, but lists and searches', async () => {
    const { call } = await startOwn({ readOnly: true })
    expect((await call('query/sql', { stmt: 'SELECT 1', mode: 'readonly' })).code).toBe(-1)
    expect((await call('sqlite/flushTransaction')).code).toBe(-1)
    expect((await call('notebook/lsNotebooks')).code).toBe(0)
    expect((await call('search/fullTextSearchBlock', { query: 'a' })).code).toBe(0)
  })

  test('trap 11: a malformed path, a block id or method 2 each reach another notebook', async () => {
    const [ours, theirs] = [await notebookIn(start()), await notebookIn(start())]
    const [, id] = await theirs.write('outsider')
    await ours.flush()
    const found = async (query: string, more = {}) =>
      (await ours.search(query, more)).blocks.map((hit) => hit.id)
    expect(await found('outsider')).toEqual([])
    expect(await found('outsider', { paths: ['malformed'] })).toEqual([id])
    expect(await found(id)).toEqual([id])
    expect(await found("SELECT * FROM blocks WHERE content = 'outsider'", { method: 2 })).toEqual([id])
  })

  test('trap 11: several words match whole documents', async () => {
    const { write, flush, search } = await notebookIn(start())
    const [id] = await write('apple\n\npear')
    await write('apple')
    await flush()
    expect(await search('apple pear')).toMatchObject({
      matchedBlockCount: 1,
      blocks: [{ id, content: 'Note' }],
    })
  })
}
