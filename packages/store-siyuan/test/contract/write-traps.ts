import { expect } from 'vitest'
import { type KernelSuite, newId } from '../support/kernels.js'
import { eventually, MISSING, md, notebookIn } from './notebook.js'

export function writeTraps({ test, start }: KernelSuite) {
  test('trap 1: updateBlock keeps only the first block, and drops attributes', async () => {
    const { write, setAttrs, data, texts, attrs } = await notebookIn(start())
    const [doc, id] = await write('old\n\nnext')
    await setAttrs(id, { 'custom-k': 'v' })
    await data('block/updateBlock', { id, ...md('one\n\ntwo') })
    expect(await texts(doc)).toEqual(['one', 'next'])
    expect(await attrs(id)).not.toHaveProperty('custom-k')
  })

  test("trap 1: updateBlock on a document replaces its body, and keeps the document's attributes", async () => {
    const { write, setAttrs, data, texts, attrs, kramdown } = await notebookIn(start())
    const [id, old] = await write('one')
    await setAttrs(id, { 'custom-k': 'v' })
    await data('block/updateBlock', { id, ...md('one\n\ntwo') })
    expect([await texts(id), await kramdown(old)]).toEqual([['one', 'two'], ''])
    expect(await attrs(id)).toMatchObject({ 'custom-k': 'v', title: 'Note' })
  })

  test('trap 1: a list written to or beside an item keeps only its first item', async () => {
    const { write, children, data, texts } = await notebookIn(start())
    const [doc, list] = await write('- a')
    const [{ id }] = await children(list)
    await data('block/updateBlock', { id, ...md('- b\n- lost') })
    await data('block/insertBlock', { previousID: id, ...md('- c\n- lost') })
    expect(await texts(doc)).toEqual(['- b\n- c'])
  })

  test("trap 2: removeDocByID on a paragraph removes its document and that one's children", async () => {
    const { write, data, idsAt, kramdown } = await notebookIn(start())
    const [[, id], [child]] = [await write('a'), await write('b', '/Note/Child')]
    await data('filetree/removeDocByID', { id })
    expect([await idsAt('/Note'), await idsAt('/Note/Child'), await kramdown(child)]).toEqual([[], [], ''])
  })

  test('trap 2: moveDocsByID takes paragraphs for their documents', async () => {
    const { write, data, idsAt } = await notebookIn(start())
    const [[doc, from], [, toID]] = [await write('a'), await write('b', '/Target')]
    await data('filetree/moveDocsByID', { fromIDs: [from], toID })
    expect(await idsAt('/Target/Note')).toEqual([doc])
  })

  test('trap 3: code 0 for a missing anchor or target, and for a move into itself', async () => {
    const { write, children, code, flush, texts, create, idsAt } = await notebookIn(start())
    const [doc, quote] = await write('> a')
    const [{ id: inner }] = await children(quote)
    const child = await create('/Note/Child')
    for (const [endpoint, body] of [
      ['block/insertBlock', { previousID: MISSING, ...md('x') }],
      ['block/insertBlock', { nextID: MISSING, parentID: doc, ...md('x') }],
      ['block/insertBlock', { previousID: doc, ...md('x') }],
      ['block/appendBlock', { parentID: doc, ...md('x\n{: id="bad"}') }],
      ['block/deleteBlock', { id: MISSING }],
      ['block/deleteBlock', { id: doc }],
      ['block/moveBlock', { id: quote, previousID: inner }],
      ['block/moveBlock', { id: quote, parentID: quote }],
      ['filetree/moveDocsByID', { fromIDs: [doc], toID: child }],
    ] as const) {
      expect(await code(endpoint, body), JSON.stringify([endpoint, body])).toBe(0)
    }
    await flush()
    expect([await texts(doc), await idsAt('/Note')]).toEqual([['> a'], [doc]])
  })

  test('trap 3: code 0 for a missing or mistyped field', async () => {
    const { write, call, texts, notebook, idsAt } = await notebookIn(start())
    const [doc, id] = await write('a')
    const nothing = { code: 0, msg: '', data: null }
    expect(await call('block/updateBlock', { id, data: 'b' })).toEqual(nothing)
    expect(await call('block/appendBlock', { parentID: 7, ...md('b') })).toEqual(nothing)
    expect(await call('filetree/createDocWithMd', { notebook, path: '/New' })).toEqual(nothing)
    expect([await texts(doc), await idsAt('/New')]).toEqual([['a'], []])
  })

  test('trap 3: an unknown id reads as empty; getBlockInfo takes a second one for indexing', async () => {
    const { children, attrs, kramdown, code } = await notebookIn(start())
    expect([await children(MISSING), await attrs(MISSING), await kramdown(MISSING)]).toEqual([[], {}, ''])
    expect(await code('block/getChildBlocks', { id: 'malformed' })).toBe(-1)
    await eventually(() => code('block/getBlockInfo', { id: MISSING })).toBe(-1)
    expect(await code('block/getBlockInfo', { id: newId() })).toBe(3)
  })

  test('trap 3: a document that was edited and then removed still has attributes', async () => {
    const { write, data, attrs } = await notebookIn(start())
    const [id] = await write('a')
    await data('block/appendBlock', { parentID: id, ...md('b') })
    await data('filetree/removeDocByID', { id })
    expect(await data('block/checkBlockExist', { id })).toBe(false)
    expect(await attrs(id)).toMatchObject({ id, title: 'Note' })
  })

  test('trap 4: deleteBlock answers before it runs, and a flush or another write waits for it', async () => {
    const { write, data, flush, texts } = await notebookIn(start())
    const [doc, ...blocks] = await write('filler\n\n'.repeat(300))
    const exists = (id: string) => data('block/checkBlockExist', { id })
    // On the real kernel this is a race, so it is run until the read wins.
    await eventually(async () => {
      const id = blocks.pop() as string
      await data('block/deleteBlock', { id })
      return exists(id)
    }).toBe(true)
    await flush()
    expect(await texts(doc)).toHaveLength(blocks.length)
    await data('block/deleteBlock', { id: blocks[0] })
    await data('block/updateBlock', { id: blocks[1], ...md('first') })
    expect((await texts(doc))[0]).toBe('first')
  })

  test('trap 7: a heading is a leaf, though getChildBlocks gives its section', async () => {
    const { write, texts, code, data, flush } = await notebookIn(start())
    const [doc, id, , sub, b, next] = await write('# H\n\na\n\n## Sub\n\nb\n\n# Next')
    expect(await texts(id)).toEqual(['a', '## Sub', 'b'])
    expect(await code('block/appendBlock', { parentID: id, ...md('x') })).toBe(-1)
    expect(await code('block/insertBlock', { parentID: id, ...md('x') })).toBe(-1)
    expect(await code('block/moveBlock', { id: b, parentID: id })).toBe(-1)
    await data('block/moveBlock', { id, previousID: next })
    await data('block/deleteBlock', { id: sub })
    await flush()
    expect(await texts(doc)).toEqual(['a', 'b', '# Next', '# H'])
  })

  test('trap 7: after block/foldBlock a heading moves with its section, and inserts land below that', async () => {
    const { write, texts, data } = await notebookIn(start())
    const [doc, id, , next] = await write('# H\n\na\n\n# Next')
    await data('block/foldBlock', { id })
    await data('block/moveBlock', { id, previousID: next })
    await data('block/insertBlock', { previousID: id, ...md('late') })
    await data('block/unfoldBlock', { id })
    await data('block/insertBlock', { previousID: id, ...md('early') })
    expect(await texts(doc)).toEqual(['# Next', '# H', 'early', 'a', 'late'])
  })

  test('trap 7: a heading with only the fold attribute moves alone', async () => {
    const { write, texts, data, setAttrs } = await notebookIn(start())
    const [doc, id, , next] = await write('# H\n\na\n\n# Next')
    await setAttrs(id, { fold: '1' })
    await data('block/insertBlock', { previousID: id, ...md('late') })
    await data('block/moveBlock', { id, previousID: next })
    expect(await texts(doc)).toEqual(['a', 'late', '# Next', '# H'])
  })

  test('trap 8: a path made twice is two documents, under ancestors made once', async () => {
    const { create, idsAt } = await notebookIn(start())
    const twins = await Promise.all([create('/A/B/Same'), create('/A/B/Same')])
    expect((await idsAt('/A/B/Same')).sort()).toEqual(twins.sort())
    expect([await idsAt('/A'), await idsAt('/A/B')]).toMatchObject([{ length: 1 }, { length: 1 }])
  })

  test('trap 8: a chosen id is refused again in the same folder, and taken over in another', async () => {
    const { create, texts } = await notebookIn(start())
    const id = await create('/One', 'first', { id: newId() })
    await expect(create('/Two', 'second', { id })).rejects.toThrow('code -1')
    expect(await texts(id)).toEqual(['first'])
    await create('/Folder/Three', 'third', { id })
    expect(await texts(id)).toEqual(['third'])
  })

  test('trap 8: titles are cleaned and cut at 512 characters, and paths stop at 7 levels', async () => {
    const { create, attrs } = await notebookIn(start())
    const titleOf = async (path: string) => (await attrs(await create(path))).title
    expect(await titleOf(`/${'é'.repeat(600)}`)).toBe('é'.repeat(512))
    expect([await titleOf('/ a\tb '), await titleOf('/x.sy'), await titleOf('/')]).toEqual([
      'ab',
      'x',
      'Untitled',
    ])
    expect(await titleOf('/1/2/3/4/5/6/7')).toBe('7')
    await expect(create('/1/2/3/4/5/6/7/8')).rejects.toThrow('code -1')
  })
}
