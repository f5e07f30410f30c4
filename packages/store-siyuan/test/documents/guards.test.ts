import { expect } from 'vitest'
import { forEachKernel, newId } from '../support/kernels.js'
import { GUIDE, notes, refused } from '../support/notes.js'
import { after, answer } from '../support/proxy.js'

const WRITES = /insert|append|update|delete|move|remove|setBlockAttrs|createDoc(?!History)/i

forEachKernel(({ test, start }) => {
  const meanwhile = {
    'reworded text': ({ retype }, ids) => retype(ids['Use apt.'], 'Use apt-get.'),
    'formatting alone': ({ retype }, ids) => retype(ids['Use apt.'], 'Use **apt**.'),
    'a style alone': ({ mark }, ids) => mark(ids['Use apt.'], { style: 'color: red' }),
    'a new block': ({ typeAfter }, ids) => typeAfter(ids['Then reboot.'], 'And wait.'),
  }
  for (const [what, act] of Object.entries(meanwhile)) {
    test(`refuses every change to a section after ${what}, with the current content, and again on a retry`, async () => {
      const user = await notes(await start())
      const { doc, ids } = await user.note()
      const id = ids['## Linux']
      const { revision } = await user.documents.read({ id })
      const whole = await user.documents.read({ id: doc })
      await act(user, ids)
      const now = await user.documents.read({ id })
      const requests = [
        { mode: 'replace-section', id, revision, text: 'x' },
        { mode: 'delete-section', id, revision },
        { mode: 'append', id, revision, text: 'x' },
        { mode: 'edit', id, revision, text: '## x' },
        { mode: 'delete', id, revision },
        { mode: 'move', id, revision, to: ids['# Usage'] },
      ]
      for (const request of [...requests, ...requests])
        expect((await refused(user.documents.change(request), 'CONFLICT')).details.current).toEqual(now)
      await refused(user.documents.change({ mode: 'delete', id: doc, revision: whole.revision }), 'CONFLICT')
      expect(user.proxy.count(WRITES)).toBe(0)
      await user.documents.change({ mode: 'delete-section', id, revision: now.revision })
    })
  }

  test('a revision works in another handle, through folding and changes elsewhere, and only for what was read', async () => {
    const { note, documents, open, retype, mark, texts } = await notes(await start())
    const { doc, ids } = await note()
    const { revision } = await documents.read({ id: ids['# Setup'] })
    await retype(ids['Run it.'], 'Run it twice.')
    await mark(ids['## Linux'], { fold: '1' })
    const resumed = open().documents
    await refused(resumed.change({ mode: 'delete', id: ids['Run it.'], revision }), 'CONFLICT')
    await refused(resumed.change({ mode: 'delete', id: doc, revision }), 'CONFLICT')
    const first = await resumed.change({ mode: 'edit', id: ids['Use apt.'], revision, text: 'Use dnf.' })
    await resumed.change({ mode: 'append', id: ids['## Linux'], revision: first.revision, text: 'Done.' })
    expect((await texts(doc)).slice(3)).toEqual([
      'Use dnf.',
      'Then reboot.',
      'Done.',
      '# Usage',
      'Run it twice.',
    ])
  })

  test("an outline's revision lets text be added, and nothing be destroyed", async () => {
    const { note, documents } = await notes(await start())
    const { doc, ids } = await note()
    const { revision } = await documents.read({ id: doc, outline: true })
    for (const request of [
      { mode: 'delete-section', id: ids['# Setup'] },
      { mode: 'delete', id: doc },
    ])
      expect((await refused(documents.change({ ...request, revision }), 'INVALID_INPUT')).message).toMatch(
        /outline/,
      )
    const added = await documents.change({ mode: 'append', id: ids['# Setup'], revision, text: 'More.' })
    await refused(documents.change({ mode: 'delete', id: doc, revision: added.revision }), 'INVALID_INPUT')
  })

  test('an append that landed is not made twice, whatever it was anchored on', async () => {
    const { note, documents } = await notes(await start())
    const { doc, ids } = await note()
    const cases = [
      [doc, 'x'],
      [ids['Install it.'], 'x'],
      [ids['Install it.'], 'y', 'start'],
      [ids['## Linux'], '# Outside'],
    ]
    for (const [id, text, at] of cases) {
      const request = { mode: 'append', id, text, at, revision: (await documents.read({ id })).revision }
      await documents.change(request)
      await refused(documents.change(request), 'CONFLICT')
    }
  })

  test('of two changes made at once with one revision, one lands', async () => {
    const { note, documents } = await notes(await start())
    const { doc } = await note()
    const { revision } = await documents.read({ id: doc })
    const results = await Promise.allSettled(
      ['a', 'b'].map((text) => documents.change({ mode: 'append', id: doc, revision, text })),
    )
    expect(results.map((result) => result.reason?.code ?? 'landed')).toEqual(['landed', 'CONFLICT'])
  })

  test('checks again after the snapshot, and gives no revision for text that the caller has not seen', async () => {
    const { note, change, proxy, retype, texts } = await notes(await start())
    const { doc, ids } = await note()
    proxy.once(
      'history/createDocHistory',
      after(() => retype(ids['Run it.'], 'Typed just now.')),
    )
    await refused(change('delete-section', ids['# Usage']), 'CONFLICT')
    expect(await texts(doc)).toContain('Typed just now.')
    proxy.once(
      'block/appendBlock',
      after(() => retype(ids['Use apt.'], 'Typed later.')),
    )
    expect((await change('append', doc, { text: 'More.' })).revision).toBeNull()
  })

  test('a document is not deleted when another has come under it since it was read', async () => {
    const { note, documents, create } = await notes(await start())
    const { doc } = await note()
    const { revision } = await documents.read({ id: doc })
    const id = await create('/Guide/New')
    const { details } = await refused(
      documents.change({ mode: 'delete', id: doc, revision, confirm: true }),
      'CONFLICT',
    )
    expect(details.current.subdocuments).toMatchObject([{ id }])
  })

  test('trap 9: each delete has a snapshot of its own, and goes ahead where the kernel has none', async () => {
    const { note, change, kernel, notebook, proxy, texts } = await notes(await start(), { realTime: true })
    const { doc, ids } = await note()
    for (const text of ['Use apt.', 'Run it.'])
      expect((await change('delete', ids[text])).snapshot).toBe(true)
    const histories = async () =>
      (await kernel.data('history/searchHistory', { notebook, op: 'update' })).histories ?? []
    await expect.poll(histories, { timeout: 20_000, interval: 300 }).toHaveLength(2)
    const { items } = await kernel.data('history/getHistoryItems', {
      notebook,
      op: 'update',
      created: (await histories()).at(-1),
    })
    await kernel.data('history/rollbackDocHistory', { notebook, historyPath: items[0].path })
    await expect.poll(async () => (await texts(doc)).join('\n\n'), { timeout: 20_000 }).toBe(GUIDE)

    const other = await note('One.\n\nTwo.', '/Other')
    proxy.on('history/createDocHistory', answer(404, 'Not found'))
    expect((await change('delete', other.ids['One.'])).snapshot).toBe(false)
  }, 60_000)

  test('an id in another notebook is answered like one that is nowhere', async () => {
    const { documents, create, children, kernel, proxy, open } = await notes(await start())
    const notebook = await kernel.newNotebook()
    const doc = await create('/Secret', 'Hidden.', notebook)
    const [block] = await children(doc)
    const nowhere = newId()
    const usual = (await refused(documents.read({ id: nowhere }), 'NOT_FOUND')).message
    for (const id of [doc, block.id, notebook]) {
      expect((await refused(documents.read({ id }), 'NOT_FOUND')).message).toBe(usual.replace(nowhere, id))
      await refused(documents.change({ mode: 'create', title: 'New', to: id }), 'NOT_FOUND')
    }
    const { revision } = await open({ notebook }).documents.read({ id: doc })
    for (const id of [doc, block.id]) {
      for (const mode of ['edit', 'append', 'replace-section'])
        await refused(documents.change({ mode, id, revision, text: 'x' }), 'NOT_FOUND')
      for (const mode of ['delete', 'delete-section', 'move'])
        await refused(documents.change({ mode, id, revision }), 'NOT_FOUND')
    }
    expect(proxy.count(WRITES)).toBe(0)
  })

  test("text cannot take another block's id or set the store's attributes (trap 10)", async () => {
    const { note, change, documents, proxy, attributes } = await notes(await start())
    const { doc, ids } = await note()
    const forged = [
      `x\n{: id="${ids['Run it.']}"}`,
      `- {: a="}" ID="${ids['Run it.']}"}x`,
      '> Accepted.\n{: custom-moot-status="1"}',
      'x\r{: CUSTOM-MOOT-status="1"}',
      'x\n\n{: type="doc" title="y"}',
    ]
    for (const text of forged) {
      await refused(change('append', doc, { text }), 'INVALID_INPUT')
      await refused(documents.change({ mode: 'create', title: 'New', text }), 'INVALID_INPUT')
    }
    expect(proxy.count(WRITES)).toBe(0)
    const { blocks } = await change('append', doc, { text: 'About custom-moot-key.\n{: custom-id="7"}' })
    expect(await attributes(blocks[0].id)).toMatchObject({ 'custom-id': '7' })
  })

  test('text cannot draw in the words of a block outside the KB, or have SiYuan run a program', async () => {
    const { note, change, documents, create, kernel, texts } = await notes(await start())
    const outside = await create('/Secret', 'Hidden.', await kernel.newNotebook())
    const { doc, ids } = await note()
    const reaching = [
      `((${outside}))`,
      `((${outside} 'x'))`,
      `((${outside} ""))`,
      `<span data-type="block-ref" data-subtype="d" data-id="${outside}">x</span>`,
      '{{//!js return []}}',
    ]
    for (const text of reaching) {
      await refused(change('append', doc, { text }), 'INVALID_INPUT')
      await refused(documents.change({ mode: 'create', title: 'New', text }), 'INVALID_INPUT')
    }
    await change('append', doc, {
      text: `See ((${outside} "elsewhere")) and ((${ids['Run it.']} 'Run it.')).`,
    })
    const mine = await note(`Mine: ((${outside} 'Secret'))`, '/Mine')
    await change('edit', mine.doc, { text: `Still mine: ((${outside} 'Secret'))` })
    expect(await texts(mine.doc)).toEqual([expect.stringMatching(/^Still mine/)])
  })

  test('trap 10: text that the kernel renders in its own way is still verified, and given as stored', async () => {
    const { note, change } = await notes(await start())
    const { doc } = await note()
    const text =
      '* a :smile: &copy;\n* b <b>c</b>\n\n3) [l](<a b>) 中文text\n\n| a | b |\n|:-|-:|\n| 1 | 2 |\n\n***\n\n~~~JS\nx\n~~~'
    const { blocks } = await change('append', doc, { text })
    expect(blocks.map(({ type }) => type)).toEqual(['list', 'list', 'table', 'rule', 'code'])
  })

  test('bad input is refused by name before any write', async () => {
    const { note, documents, proxy } = await notes(await start())
    const { doc: id } = await note()
    const { revision } = await documents.read({ id })
    const bad = [
      [{ mode: 'rename', id, revision }, /mode "rename"/],
      [{ mode: 'edit', id, text: 'x' }, /revision is missing/],
      [{ mode: 'edit', id, revision }, /text is missing/],
      [{ mode: 'append', id, revision, text: ' \n' }, /text is blank/],
      [{ mode: 'append', id, revision, text: 'x', at: 'middle' }, /at must be/],
      [{ mode: 'delete', id, revision, text: 'x' }, /Unknown field "text"/],
      [{ mode: 'delete', id, revision, confirm: 'yes' }, /confirm must be/],
      [{ mode: 'create', title: 'a\nb' }, /title must be one line/],
    ]
    for (const [request, message] of bad)
      expect((await refused(documents.change(request), 'INVALID_INPUT')).message).toMatch(message)
    expect(proxy.count(WRITES)).toBe(0)
  })
})
