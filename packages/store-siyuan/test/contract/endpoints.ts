import { expect } from 'vitest'
import { type KernelSuite, newId } from '../support/kernels.js'
import { eventually, MISSING, md, notebookIn } from './notebook.js'

export function notebookEndpoints({ test, start }: KernelSuite) {
  test('system/version needs no token, unlike notebook/lsNotebooks', async () => {
    const { url } = await start()
    const post = (endpoint, headers) => fetch(`${url}/api/${endpoint}`, { method: 'POST', headers })
    for (const headers of [{}, { authorization: 'Token wrong' }]) {
      expect(await (await post('system/version', headers)).json()).toEqual({
        code: 0,
        msg: '',
        data: '3.7.3',
      })
      const refused = await post('notebook/lsNotebooks', headers)
      expect([refused.status, (await refused.json()).code]).toEqual([401, -1])
    }
  })

  test('notebook/createNotebook makes a notebook that notebook/lsNotebooks lists', async () => {
    const { data } = await start()
    const { notebook } = await data('notebook/createNotebook', { name: 'Team' })
    expect(notebook).toMatchObject({ id: expect.stringMatching(/^\d{14}-[a-z0-9]{7}$/), name: 'Team' })
    expect((await data('notebook/lsNotebooks')).notebooks).toContainEqual(
      expect.objectContaining({ id: notebook.id, name: 'Team', closed: false, encrypted: false }),
    )
  })

  test('notebook/closeNotebook hides its documents until notebook/openNotebook', async () => {
    const { data, notebook, write, code, idsAt, texts, flush, rowCount } = await notebookIn(start())
    const [doc] = await write('kept')
    await data('notebook/closeNotebook', { notebook })
    const { notebooks } = await data('notebook/lsNotebooks')
    expect(notebooks.find(({ id }) => id === notebook).closed).toBe(true)
    expect(await code('filetree/createDocWithMd', { notebook, path: '/New', markdown: '' })).toBe(-1)
    await eventually(() => flush().then(() => rowCount(doc))).toBe(0)
    expect(await idsAt('/Note')).toEqual([])
    await data('notebook/openNotebook', { notebook })
    await eventually(() => texts(doc)).toEqual(['kept'])
    await eventually(() => flush().then(() => rowCount(doc))).toBe(1)
  })

  test('notebook/removeNotebook takes it off the list', async () => {
    const { data, notebook } = await notebookIn(start())
    await data('notebook/removeNotebook', { notebook })
    expect((await data('notebook/lsNotebooks')).notebooks.map(({ id }) => id)).not.toContain(notebook)
  })
}

export function documentEndpoints({ test, start }: KernelSuite) {
  test('filetree/createDocWithMd takes an id, tags and a parent, and filetree/getIDsByHPath finds it', async () => {
    const { create, attrs, idsAt, data, notebook } = await notebookIn(start())
    await create('/Twin')
    const [parentID, id] = [await create('/Twin'), newId()]
    expect(await create('/Twin/B & <c>', 'text', { id, parentID, tags: 'x, y' })).toBe(id)
    expect(await attrs(id)).toEqual({
      id,
      title: 'B & <c>',
      type: 'doc',
      tags: 'x,y',
      updated: id.slice(0, 14),
    })
    expect(await idsAt('/Twin/B & <c>')).toEqual([id])
    expect(await idsAt('/None')).toEqual([])
    expect(await data('filetree/getPathByID', { id })).toEqual({ notebook, path: `/${parentID}/${id}.sy` })
  })

  test('filetree/createDoc goes by ids and makes no second file, and a notebook has no newer way', async () => {
    const { create, data, code, texts, notebook } = await notebookIn(start())
    await create('/Twin')
    const [parent, id] = [await create('/Twin'), newId()]
    const body = { notebook, path: `/${parent}/${id}.sy`, title: 'A/B', md: 'text' }
    expect(await data('filetree/createDoc', body)).toEqual({ id })
    expect(await data('block/getBlockInfo', { id })).toMatchObject({ path: body.path, rootTitle: 'AB' })
    expect([await code('filetree/createDoc', { ...body, md: 'other' }), await texts(id)]).toEqual([
      -1,
      ['text'],
    ])
    expect(Object.keys(await data('notebook/getNotebookConf', { notebook })).sort()).toEqual([
      'box',
      'conf',
      'name',
    ])
  })

  test('filetree/listDocTree lists what is below a document, and fails on a leaf or a whole notebook', async () => {
    const { create, data, code, notebook } = await notebookIn(start())
    const [top, id, leaf] = [await create('/A'), await create('/A/B'), await create('/A/B/C')]
    expect(await data('filetree/listDocTree', { notebook, path: `/${top}` })).toEqual({
      tree: [{ id, children: [{ id: leaf }] }],
    })
    for (const path of ['/', `/${top}/${id}/${leaf}`])
      expect(await code('filetree/listDocTree', { notebook, path }), path).toBe(-1)
  })

  test('filetree/renameDocByID changes filetree/getHPathByID of the documents below', async () => {
    const { create, data, flush, sql } = await notebookIn(start())
    const [top, id] = [await create('/Old'), await create('/Old/Child')]
    await data('filetree/renameDocByID', { id: top, title: 'New' })
    expect(await data('filetree/getHPathByID', { id })).toBe('/New/Child')
    await flush()
    expect(await sql(`SELECT hpath FROM blocks WHERE id = '${id}'`)).toEqual([{ hpath: '/New/Child' }])
  })

  test('filetree/removeDocByID removes a document, and refuses an unknown one', async () => {
    const { write, data, code, idsAt, attrs, kramdown } = await notebookIn(start())
    const [id] = await write('text')
    expect(await data('filetree/removeDocByID', { id })).toBeNull()
    expect([await idsAt('/Note'), await attrs(id), await kramdown(id)]).toEqual([[], {}, ''])
    expect(await code('filetree/removeDocByID', { id })).toBe(-1)
  })

  test('filetree/moveDocsByID moves below a document, or to the top of any notebook', async () => {
    const { create, data, idsAt, newNotebook, code } = await notebookIn(start())
    const [a, child, b] = [await create('/A'), await create('/A/Child'), await create('/B')]
    await data('filetree/moveDocsByID', { fromIDs: [a], toID: b })
    expect(await idsAt('/B/A/Child')).toEqual([child])
    const other = await newNotebook()
    await data('filetree/moveDocsByID', { fromIDs: [a], toID: other })
    expect(await data('block/getBlockInfo', { id: child })).toMatchObject({ box: other })
    expect(await code('filetree/moveDocsByID', { fromIDs: [a], toID: MISSING })).toBe(-1)
  })

  test('history/createDocHistory, searchHistory, getHistoryItems and rollbackDocHistory restore a document', async () => {
    const { write, data, notebook, texts } = await notebookIn(start())
    const [id, block] = await write('before')
    await data('history/createDocHistory', { id })
    await data('block/updateBlock', { id: block, ...md('after') })
    const search = () => data('history/searchHistory', { notebook })
    await eventually(search).toMatchObject({ totalCount: 1, pageCount: 1 })
    const { items } = await data('history/getHistoryItems', {
      notebook,
      created: (await search()).histories[0],
    })
    expect(items).toMatchObject([{ title: 'Note', op: 'update', path: expect.stringContaining(id) }])
    await data('history/rollbackDocHistory', { historyPath: items[0].path })
    expect(await texts(id)).toEqual(['before'])
  })
}

export function indexEndpoints({ test, start }: KernelSuite) {
  test('query/sql reads blocks, attributes and refs after sqlite/flushTransaction', async () => {
    const { write, setAttrs, flush, sql, notebook: box } = await notebookIn(start())
    const [, target] = await write('target', '/Other')
    const [root_id, heading, id] = await write(`# H\n\nsee ((${target} "it")) #tag#`, '/A/B')
    await setAttrs(id, { 'custom-k': 'a<b', unindexed: 'x' })
    await flush()
    const [row] = await sql(`SELECT * FROM blocks WHERE id = '${id}'`)
    expect(Object.keys(row).join(' ')).toBe(
      'alias box content created fcontent hash hpath ial id length markdown memo name parent_id path root_id sort subtype tag type updated',
    )
    expect(row).toMatchObject({ box, root_id, parent_id: heading, hpath: '/A/B', type: 'p', tag: '#tag#' })
    expect(row).toMatchObject({ content: 'see it #tag#', ial: expect.stringContaining('custom-k="a&lt;b"') })
    expect(await sql(`SELECT * FROM attributes WHERE root_id = '${root_id}'`)).toMatchObject([
      { block_id: id, box, name: 'custom-k', value: 'a<b' },
    ])
    expect(await sql(`SELECT * FROM refs WHERE box = '${box}'`)).toMatchObject([
      { block_id: id, root_id, def_block_id: target, content: 'it' },
    ])
  })

  test('search/fullTextSearchBlock finds any part of a block, in pages of 32', async () => {
    const { write, flush, search, notebook: box } = await notebookIn(start())
    const [rootID, id] = await write(`Unbounded <x\n\n${'again\n\n'.repeat(40)}`, '/A/B')
    await flush()
    expect((await search('BOUND')).blocks).toMatchObject([
      { id, rootID, box, hPath: '/A/B', type: 'NodeParagraph', content: 'Un<mark>bound</mark>ed &lt;x' },
    ])
    expect(await search('again')).toMatchObject({
      blocks: { length: 32 },
      matchedBlockCount: 40,
      pageCount: 2,
    })
    expect((await search('again', { page: 2 })).blocks).toHaveLength(8)
    expect((await search('again', { pageSize: 100 })).blocks).toHaveLength(40)
  })
}
