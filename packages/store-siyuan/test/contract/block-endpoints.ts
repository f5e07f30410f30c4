import { expect } from 'vitest'
import { type KernelSuite, newId } from '../support/kernels.js'
import { MISSING, md, notebookIn } from './notebook.js'

export function blockEndpoints({ test, start }: KernelSuite) {
  test('block/insertBlock goes by nextID, else previousID, else first in parentID', async () => {
    const { write, data, texts, children } = await notebookIn(start())
    const [parentID, previousID, , nextID] = await write('a\n\nb\n\nc')
    await data('block/insertBlock', { parentID, previousID, nextID, ...md('next') })
    await data('block/insertBlock', { parentID, previousID, ...md('previous') })
    const [{ doOperations }] = await data('block/insertBlock', { parentID, ...md('one\n\ntwo') })
    expect(await texts(parentID)).toEqual(['one', 'two', 'a', 'previous', 'b', 'next', 'c'])
    expect(doOperations).toMatchObject([{ action: 'insert', id: (await children(parentID))[0].id }])
  })

  test('block/appendBlock and block/prependBlock add to a document, and items to a list', async () => {
    const { write, data, texts } = await notebookIn(start())
    const [doc, list] = await write('- a')
    await data('block/appendBlock', { parentID: doc, ...md('one\n\ntwo') })
    await data('block/appendBlock', { parentID: list, ...md('- b\n- c') })
    await data('block/prependBlock', { parentID: doc, ...md('first') })
    expect(await texts(doc)).toEqual(['first', '- a\n- b\n- c', 'one', 'two'])
  })

  test('block/updateBlock keeps the id, and takes attributes from the text', async () => {
    const { write, data, children, attrs, code } = await notebookIn(start())
    const [doc, id] = await write('a')
    await data('block/updateBlock', { id, ...md(`## b\n{: id="${newId()}" custom-k="v"}`) })
    expect(await children(doc)).toEqual([{ id, type: 'h', subType: 'h2', content: 'b', markdown: '## b' }])
    expect(await attrs(id)).toMatchObject({ id, 'custom-k': 'v' })
    expect(await code('block/updateBlock', { id: MISSING, ...md('x') })).toBe(-1)
  })

  test('block/deleteBlock takes an emptied list or quote along, and leaves a document one paragraph', async () => {
    const { write, data, children, texts, flush } = await notebookIn(start())
    const [doc, list, quote, last] = await write('- a\n\n> b\n\nc')
    for (const id of [list, quote]) await data('block/deleteBlock', { id: (await children(id))[0].id })
    await flush()
    expect(await texts(doc)).toEqual(['c'])
    await data('block/deleteBlock', { id: last })
    await flush()
    expect(await children(doc)).toEqual([{ id: expect.any(String), type: 'p' }])
  })

  test('block/moveBlock goes by previousID, else first in parentID, and keeps attributes', async () => {
    const { write, data, texts, setAttrs, attrs, code } = await notebookIn(start())
    const [[doc, a, b], [other]] = [await write('a\n\nb'), await write('c')]
    await setAttrs(a, { 'custom-k': 'v' })
    await data('block/moveBlock', { id: a, previousID: b, parentID: other })
    expect(await texts(doc)).toEqual(['b', 'a'])
    await data('block/moveBlock', { id: a, parentID: other })
    expect([await texts(doc), await texts(other)]).toEqual([['b'], ['a', 'c']])
    expect(await attrs(a)).toMatchObject({ 'custom-k': 'v' })
    expect(await code('block/moveBlock', { id: a, previousID: doc })).toBe(-1)
  })

  test('block/getBlockKramdown and getBlockKramdowns give each block its attribute list', async () => {
    const { write, kramdown, data } = await notebookIn(start())
    const [doc, heading] = await write('# H\n\n- a\n  - b\n- c\n\n> q\n\n```js\nx\n```')
    const shape = (text: string) => text.replace(/\{: [^}]*\}/g, '{}')
    expect(shape(await kramdown(doc))).toBe(
      '# H\n{}\n\n- {}a\n  {}\n\n  - {}b\n    {}\n  {}\n- {}c\n  {}\n{}\n\n> q\n> {}\n>\n{}\n\n```js\nx\n```\n{}\n\n{}',
    )
    expect(await kramdown(heading)).toContain(`id="${heading}"`)
    const several = await data('block/getBlockKramdowns', { ids: [heading, MISSING] })
    expect([Object.keys(several), shape(several[heading])]).toEqual([[heading], '# H\n{}'])
  })

  test('block/getChildBlocks gives type, text and Markdown, and leaves out what is empty', async () => {
    const { create, children } = await notebookIn(start())
    const doc = await create(
      '/Note',
      '**a** [b](u)\n\n3. c\n4. d\n\n> e\n\n```js\nf\n```\n\n***\n\n$$\ng\n$$',
    )
    expect((await children(doc)).map(({ id, ...block }) => block)).toEqual([
      { type: 'p', content: 'a b u', markdown: '**a** [b](u)' },
      { type: 'l', subType: 'o', content: ' c d', markdown: '3. c\n4. d' },
      { type: 'b', content: ' e', markdown: '> e' },
      { type: 'c', content: 'f\n', markdown: '```js\nf\n```' },
      { type: 'tb', markdown: '---' },
      { type: 'm', content: 'g', markdown: '$$\ng\n$$' },
    ])
  })

  test('block/getBlockInfo and block/checkBlockExist place a block', async () => {
    const { write, data, notebook } = await notebookIn(start())
    const [rootID, id] = await write('a')
    expect(await data('block/getBlockInfo', { id })).toMatchObject({
      box: notebook,
      rootID,
      rootTitle: 'Note',
    })
    expect(await data('block/checkBlockExist', { id })).toBe(true)
    expect(await data('block/checkBlockExist', { id: MISSING })).toBe(false)
  })

  test('attr/setBlockAttrs merges and removes, as getBlockAttrs and batchGetBlockAttrs show', async () => {
    const { write, setAttrs, attrs, data, code } = await notebookIn(start())
    const [, id] = await write('a')
    await setAttrs(id, { 'custom-a': '1', 'custom-b': '2', 'custom-c': '3' })
    await setAttrs(id, { 'custom-a': null, 'custom-b': '', 'custom-d': '4' })
    const expected = { id, updated: id.slice(0, 14), 'custom-c': '3', 'custom-d': '4' }
    expect(await attrs(id)).toEqual(expected)
    expect(await data('attr/batchGetBlockAttrs', { ids: [id, MISSING] })).toEqual({ [id]: expected })
    expect(await code('attr/setBlockAttrs', { id: MISSING, attrs: { 'custom-a': '1' } })).toBe(-1)
  })
}
