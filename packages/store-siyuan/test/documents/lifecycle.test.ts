import { MootError } from '@mootbook/core'
import { withHooks } from '@mootbook/core/driver'
import { expect } from 'vitest'
import { forEachKernel } from '../support/kernels.js'
import { notes, refused } from '../support/notes.js'

const TEXT = '# Why\n\nIt is simple.\n\nIt is fast.'

async function withEntry(kernel) {
  const user = await notes(kernel)
  const { entry } = await user.store.write({ topics: ['db'], text: TEXT })
  const { document, blocks } = await user.documents.read({ id: entry.id })
  const [status] = await user.children(document.id)
  return { ...user, entry, doc: document.id, blocks, status }
}

forEachKernel(({ test, start }) => {
  test("an entry's id reads its document, without the status section and with its dissent", async () => {
    const { store, documents, entry, blocks } = await withEntry(await start())
    expect(blocks.map(({ text }) => text).join('\n\n')).toBe(TEXT)
    await store.contest({ id: entry.id, reason: 'It is slow.', author: 'bob' })
    for (const id of [entry.id.slice(0, 4), blocks[1].id])
      expect((await documents.read({ id })).entry).toMatchObject({
        id: entry.id,
        status: 'contested',
        contests: [{ reason: 'It is slow.' }],
      })
    const { entries } = await store.sql.query({ sql: "SELECT id FROM blocks WHERE content = 'It is fast.'" })
    expect(entries).toMatchObject([{ entry: { id: entry.id, status: 'contested' } }])
    await refused(documents.read({ id: 'zzzzzz' }), 'NOT_FOUND')
  })

  test('a rewording through the document is an edit by whoever made it, and earlier support stops counting', async () => {
    const { store, change, entry, blocks, open } = await withEntry(await start())
    await store.support({ id: entry.id, author: 'bob' })
    const done = await change('edit', blocks[2].id, { text: 'It is slow.', author: 'cy' })
    expect(done.entry).toMatchObject({ id: entry.id, status: 'proposed', text: TEXT.replace('fast', 'slow') })
    const { events } = await open().history({ id: entry.id })
    expect(events.at(-1)).toMatchObject({ type: 'edit', author: 'cy' })
    expect(done.entry.editedBy).toEqual([{ author: 'cy' }])
    expect(done.revision).toBe((await open().documents.read({ id: blocks[2].id })).revision)
  })

  test("F35 an agent cannot change a person's entry through its document, and can change an agent's", async () => {
    const { store, documents, change, entry, doc, blocks } = await withEntry(await start())
    for (const [mode, id, fields] of [
      ['edit', blocks[2].id, { text: 'It is slow.' }],
      ['delete', doc],
    ])
      expect((await refused(change(mode, id, { ...fields, agent: 'pi' }), 'REFUSED')).message).toMatch(
        /only propose/,
      )
    expect((await store.get({ id: entry.id })).entry).toEqual(entry)

    const own = (await store.write({ topics: ['db'], text: 'It is small.', agent: 'bot' })).entry
    const [block] = (await documents.read({ id: own.id })).blocks
    const done = await change('edit', block.id, { text: 'It is tiny.', agent: 'pi' })
    expect(done.entry).toMatchObject({ text: 'It is tiny.', editedBy: [{ agent: 'pi' }] })
  })

  for (const kind of ['entry', 'note']) {
    test(`a contested ${kind} cannot be changed: not directly, from above, or by moving blocks`, async () => {
      const user = await withEntry(await start())
      const { store, change, create, texts, children } = user
      const doc = kind === 'entry' ? user.doc : await create('/Note', TEXT)
      const { entry, blocks } = await user.documents.read({ id: doc })
      const [heading, paragraph] = blocks.map(({ id }) => id)
      const parent = await create('/Parent', 'Mine.')
      await store.contest({ id: entry.id, reason: 'No.', author: 'bob' })
      await change('move', doc, { to: parent })
      const before = await texts(doc)
      const attempts = [
        ['edit', paragraph, { text: 'x' }],
        ['edit', doc, { text: 'x' }],
        ['append', entry.id, { text: 'x' }],
        ['replace-section', heading, { text: 'x' }],
        ['delete-section', heading],
        ['delete', paragraph],
        ['delete', doc],
        ['delete', parent, { confirm: true }],
        ['move', paragraph, { to: parent }],
        ['move', (await children(parent))[0].id, { to: doc }],
      ]
      for (const attempt of attempts)
        expect((await refused(change(...attempt), 'REFUSED')).message).toMatch(/contested. Resolve it/)
      expect(await texts(doc)).toEqual(before)
    })
  }

  test("the status section and the store's own documents are out of reach", async () => {
    const {
      store,
      documents,
      change,
      entry,
      doc,
      blocks,
      status,
      children,
      attributes,
      kernel,
      notebook,
      create,
    } = await withEntry(await start())
    await store.support({ id: entry.id, author: 'bob' })
    const { revision } = await documents.read({ id: doc })
    for (const { id } of [status, ...(await children(status.id))]) {
      await refused(documents.change({ mode: 'delete', id, revision }), 'REFUSED')
      await refused(documents.change({ mode: 'move', id: blocks[1].id, to: id, revision }), 'REFUSED')
    }
    await kernel.flush()
    const ours = await kernel.data('query/sql', {
      stmt: `SELECT block_id AS id, value FROM attributes WHERE box = '${notebook}' AND name = 'custom-moot-role'`,
    })
    expect(ours.length).toBeGreaterThan(1)
    for (const { id } of ours) {
      await refused(change('delete', id, { confirm: true }), 'REFUSED')
      await refused(change('append', id, { text: 'x' }), 'REFUSED')
    }
    const parent = await create('/Parent', 'Mine.')
    await kernel.data('filetree/moveDocsByID', {
      fromIDs: [ours.find(({ value }) => value === 'logs').id],
      toID: parent,
    })
    await refused(change('delete', parent, { confirm: true }), 'REFUSED')

    await refused(change('delete-section', blocks[0].id), 'INVALID_INPUT')
    await change('edit', entry.id, { text: 'All new.' })
    await change('append', doc, { text: 'First.', at: 'start' })
    expect((await children(doc))[0].id).toBe(status.id)
    expect(await attributes(status.id)).toHaveProperty('custom-moot-status')
    const { events } = await store.history({ id: entry.id })
    expect(events.map(({ type }) => type)).toEqual(['write', 'support', 'edit', 'edit'])
  })

  test('a status section that was dragged into another block is not changed with it', async () => {
    const { change, doc, status, kernel, children } = await withEntry(await start())
    await change('append', doc, { text: '> Quoted.' })
    const quote = (await children(doc)).at(-1)
    await kernel.data('block/moveBlock', { id: status.id, parentID: quote.id })
    expect((await refused(change('delete', quote.id), 'REFUSED')).message).toMatch(/Drag it out/)
  })

  test("deleting an entry's document, or one above it, removes the entry and keeps its history", async () => {
    const { store, change, entry, doc, create, kernel, open } = await withEntry(await start())
    const other = (await store.write({ topics: ['db'], text: 'Second.' })).entry
    const parent = await create('/Parent', 'Mine.')
    await store.support({ id: parent, author: 'bob' })
    await change('move', other.id, { to: parent })
    const { blocks } = await change('delete', entry.id, { author: 'cy' })
    expect(
      blocks
        .slice(1)
        .map(({ text }) => text)
        .join('\n\n'),
    ).toBe(TEXT)
    await change('delete', parent, { confirm: true })
    for (const id of [doc, parent]) expect(await kernel.data('block/checkBlockExist', { id })).toBe(false)
    expect((await open().list()).entries).toEqual([])
    const removed = (await open().list({ status: ['removed'] })).entries
    expect(removed.map(({ key }) => key).sort()).toEqual([entry.key, other.key, parent].sort())
  })

  test('a change passes the write gate, and a read does not need to', async () => {
    const { store, note, proxy } = await notes(await start())
    const { doc: id } = await note()
    const { documents } = withHooks(store, [
      { permit: (method) => Promise.reject(new MootError('DENIED', method)) },
    ])
    const { revision } = await documents.read({ id })
    proxy.reset()
    expect((await refused(documents.change({ mode: 'delete', id, revision }), 'DENIED')).message).toBe(
      'changeDocument',
    )
    expect(proxy.count()).toBe(0)
  })
})
