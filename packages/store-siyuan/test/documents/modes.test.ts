import { expect } from 'vitest'
import { forEachVersion } from '../support/kernels.js'
import { GUIDE, itemised, notes, refused } from '../support/notes.js'

forEachVersion(({ name, test, start }) => {
  // 3.8 marks only the folded heading, and keeps the ids inside an updated block.
  const isLater = name === 'fake 3.8 kernel'

  test('reads a document, its outline, a section and a block (trap 7: no block twice)', async () => {
    const { documents, note, create } = await notes(await start())
    const { doc, ids } = await note()
    const child = await create('/Guide/Notes')
    const whole = await documents.read({ id: doc })
    expect(whole.document).toEqual({ id: doc, title: 'Guide', path: '/Guide' })
    expect(whole.blocks.map(({ text }) => text).join('\n\n')).toBe(GUIDE)
    expect(whole.subdocuments).toEqual([{ id: child, title: 'Notes', path: '/Guide/Notes' }])
    expect(whole.entry).toMatchObject({ key: doc, status: 'proposed' })

    const outline = await documents.read({ id: doc, outline: true })
    expect(outline.blocks).toEqual([])
    expect(outline.outline).toEqual([
      { id: ids['# Setup'], level: 1, text: 'Setup' },
      { id: ids['## Linux'], level: 2, text: 'Linux' },
      { id: ids['# Usage'], level: 1, text: 'Usage' },
    ])
    const section = await documents.read({ id: ids['## Linux'] })
    expect(section.blocks.map(({ text }) => text)).toEqual(['## Linux', 'Use apt.', 'Then reboot.'])
    expect((await documents.read({ id: ids['Run it.'] })).blocks).toEqual([
      { id: ids['Run it.'], type: 'paragraph', text: 'Run it.' },
    ])
  })

  test('create: makes a document, under the one named even if its path is taken twice (trap 8)', async () => {
    const { documents, create, texts, kernel } = await notes(await start())
    const [, second] = [await create('/Twin'), await create('/Twin')]
    const made = await documents.change({
      mode: 'create',
      title: 'Q&A <1>',
      text: '\ufeffOne.\r\n\r\nTwo.',
      to: second,
    })
    expect(made.document).toMatchObject({ title: 'Q&A <1>', path: '/Twin/Q&A <1>' })
    expect(itemised(made)).toEqual(['added Q&A <1>', 'added One.', 'added Two.'])
    expect(await texts(made.document.id)).toEqual(['One.', 'Two.'])
    expect((await kernel.data('block/getBlockInfo', { id: made.document.id })).path).toContain(second)
    expect(made.revision).toBe((await documents.read({ id: made.document.id })).revision)
    await refused(documents.change({ mode: 'create', title: 'a/b' }), 'INVALID_INPUT')
    await refused(documents.change({ mode: 'create', title: 'x'.repeat(513) }), 'TOO_LARGE')
  })

  test('create: an equal or similar title gives the matches unless confirmed (trap 5: at once)', async () => {
    const { documents, create, kernel, change } = await notes(await start())
    const id = await create('/Deployment checklist')
    await create('/Release notes', 'x', await kernel.newNotebook())
    for (const title of [
      'Deployment checklist',
      'deployment CHECKLISTS',
      'Checklist: deployment',
      'Deploymnet checklist',
    ]) {
      const { details } = await refused(documents.change({ mode: 'create', title }), 'CONFLICT')
      expect(details.matches).toEqual([{ id, title: 'Deployment checklist', path: '/Deployment checklist' }])
    }
    for (const title of ['Release notes', 'Onboarding checklist'])
      await documents.change({ mode: 'create', title })
    const twin = await documents.change({ mode: 'create', title: 'Deployment checklist', confirm: true })
    expect(twin.document.id).not.toBe(id)
    for (const gone of [id, twin.document.id]) await change('delete', gone)
    await documents.change({ mode: 'create', title: 'Deployment checklist' })
  })

  test('edit: keeps the id, attributes and references, and every block of the text (trap 1)', async () => {
    const { note, change, mark, attributes, children, create } = await notes(await start())
    const { doc, ids } = await note()
    const id = ids['Use apt.']
    const attrs = { 'custom-owner': 'a "b" & <c> }\nd', name: 'apt', memo: 'why' }
    await mark(id, attrs)
    await create('/Other', `See ((${id} "apt")).`)

    const one = await change('edit', id, { text: 'Use dnf.' })
    expect(one).toMatchObject({
      blocks: [{ change: 'edited', id, text: 'Use dnf.' }],
      brokenReferences: [],
      snapshot: true,
    })
    expect(await attributes(id)).toMatchObject(attrs)
    const many = await change('edit', id, { text: 'Use one of:\n- dnf\n- apk\n\n```sh\nls\n\nls\n```' })
    expect(itemised(many).sort()).toEqual(
      ['added ```sh\nls\n\nls\n```', 'added - dnf\n- apk', 'edited Use one of:'].sort(),
    )
    expect(await attributes(id)).toMatchObject(attrs)
    const now = await children(doc)
    expect(now.map(({ type }) => type).join()).toBe('h,p,h,p,l,c,p,h,p')
    expect(now.map((block) => block.id)).toEqual(expect.arrayContaining(Object.values(ids)))
    expect((await change('edit', id, { text: 'Use one of:' })).blocks).toEqual([])
  })

  test('edit: of a list or a document touches only what differs, and reaches inner blocks', async () => {
    const { note, change, documents, children, texts } = await notes(await start())
    const { doc, ids } = await note('Intro.\n\n- one\n- two\n- three\n\n> quoted\n>\n> twice')
    const list = ids['- one\n- two\n- three']
    const [one, , three] = (await documents.read({ id: list })).blocks
    expect(itemised(await change('edit', list, { text: '- one\n- 2\n- 2.5\n- three' }))).toEqual([
      'added - 2',
      'added - 2.5',
      'removed - two',
    ])
    expect((await children(list)).map(({ id }) => id)).toEqual([
      one.id,
      expect.anything(),
      expect.anything(),
      three.id,
    ])
    await change('edit', one.id, { text: 'uno' })
    const [inner] = (await documents.read({ id: three.id })).blocks
    await change('edit', inner.id, { text: 'tres' })
    const [, twice] = await children(ids['> quoted\n>\n> twice'])
    await change('edit', twice.id, { text: 'again' })
    expect(await texts(doc)).toEqual(['Intro.', '- uno\n- 2\n- 2.5\n- tres', '> quoted\n>\n> again'])

    const whole = await change('edit', doc, { text: 'Preface.\n\n- uno\n- 2\n- 2.5\n- tres' })
    expect(itemised(whole)).toEqual(['added Preface.', 'removed Intro.', 'removed > quoted\n>\n> again'])
    expect((await children(doc))[1].id).toBe(list)
  })

  test('edit: lists that follow one another keep their ids when the text repeats them', async () => {
    const { note, change, texts } = await notes(await start())
    const { doc, ids } = await note('- a\n\n1. b\n\n- [ ] c\n\nBetween.\n\n- d\n\nGone.\n\n- e')
    await change('delete', ids['Gone.'])
    const text = (await texts(doc)).join('\n\n').replace('1. b', '1. B')
    expect(itemised(await change('edit', doc, { text }))).toEqual(['added 1. B', 'removed 1. b'])
  })

  test('a heading that a change takes from under a folded one no longer hides its text (trap 7)', async () => {
    const { note, change, kernel, create } = await notes(await start())
    const foldOf = async (id) =>
      (await kernel.data('block/getBlockKramdown', { id })).kramdown.includes('fold')
    const other = await create('/Other', 'x')
    for (const [mode, target, rest, stillHidden] of [
      ['delete', '# Setup', {}, false],
      ['edit', '# Setup', { text: '## Setup' }, false],
      ['move', '## Linux', { to: other }, false],
      ['edit', '# Setup', { text: '# Set up' }, !isLater],
    ]) {
      const { ids } = await note()
      await kernel.data('block/foldBlock', { id: ids['# Setup'] })
      await change(mode, ids[target], rest)
      expect([mode, await foldOf(ids['## Linux'])]).toEqual([mode, stillHidden])
    }
  })

  test('edit: does not cost an inner block its attributes or references unless confirmed', async () => {
    const { note, change, children, create, texts } = await notes(await start())
    const { doc } = await note('> quoted')
    const [quote] = await children(doc)
    const [inner] = await children(quote.id)
    const [citing] = await children(await create('/Other', `((${inner.id} "it"))`))
    const { message } = await refused(change('edit', quote.id, { text: '> other' }), 'REFUSED')
    expect(message).toContain(inner.id)
    expect(await texts(doc)).toEqual(['> quoted'])
    const done = await change('edit', quote.id, { text: '> other', confirm: true })
    expect(done.brokenReferences).toEqual(isLater ? [] : [{ from: citing.id, to: inner.id }])
  })

  test('append: at either end of a document, a section or a list, and after a block (trap 7: folded)', async () => {
    const { note, change, texts, mark } = await notes(await start())
    const { doc, ids } = await note('# A\n\na\n\n## B\n\n- b\n\n# C')
    await mark(ids['# A'], { fold: '1' })
    await change('append', doc, { text: 'last\n\nvery last' })
    await change('append', doc, { text: 'first', at: 'start' })
    await change('append', ids['# A'], { text: 'A starts', at: 'start' })
    await change('append', ids['# A'], { text: 'A ends' })
    await change('append', ids.a, { text: 'after a' })
    expect(itemised(await change('append', ids['- b'], { text: '- c\n- d' }))).toEqual([
      'added - c',
      'added - d',
    ])
    expect((await texts(doc)).join('|')).toBe(
      'first|# A|A starts|a|after a|## B|- b\n- c\n- d|A ends|# C|last|very last',
    )
  })

  test('append: plain text after an item becomes an item like it', async () => {
    const { note, change, children } = await notes(await start())
    for (const [list, added] of [
      ['1. a', '2. next'],
      ['- [ ] a', '- [ ] next'],
    ]) {
      const [item] = await children((await note(list)).ids[list])
      expect(itemised(await change('append', item.id, { text: 'next' }))).toEqual([`added ${added}`])
    }
  })

  test('replace-section: keeps the heading and the blocks that the new text repeats', async () => {
    const { note, change, children } = await notes(await start())
    const { doc, ids } = await note()
    const done = await change('replace-section', ids['# Setup'], {
      text: '# Setup\n\nDownload it.\n## Linux\nUse apt.\n\n```\nThen reboot.\n\nThen reboot.\n\n```',
    })
    expect(done.blocks.filter(({ change }) => change === 'removed')).toEqual([
      { change: 'removed', id: ids['Install it.'], type: 'paragraph', text: 'Install it.' },
      { change: 'removed', id: ids['Then reboot.'], type: 'paragraph', text: 'Then reboot.' },
    ])
    const named = Object.fromEntries(Object.entries(ids).map(([text, id]) => [id, text]))
    expect((await children(doc)).map(({ id, type }) => named[id] ?? `new ${type}`)).toEqual([
      ...['# Setup', 'new p', '## Linux', 'Use apt.', 'new c', '# Usage', 'Run it.'],
    ])
    await refused(change('replace-section', ids['Run it.'], { text: 'x' }), 'INVALID_INPUT')
  })

  test('delete-section: itemises each block, and the references that it broke (trap 4)', async () => {
    const { note, change, texts, create, children, kernel } = await notes(await start())
    const { doc, ids } = await note()
    const [near] = await children(await create('/Near', `((${ids['Use apt.']} "apt"))`))
    await create(
      '/Far',
      `((${ids['# Setup']} "setup")) ((${ids['Run it.']} "run"))`,
      await kernel.newNotebook(),
    )
    const done = await change('delete-section', ids['# Setup'])
    expect(done.blocks.map(({ id, text }) => [text, id])).toEqual(Object.entries(ids).slice(0, 5))
    expect(done.brokenReferences).toHaveLength(2)
    expect(done.brokenReferences).toContainEqual({ from: near.id, to: ids['Use apt.'] })
    expect(done.brokenReferences).toContainEqual({ from: null, to: ids['# Setup'] })
    expect(done.revision).toBeNull()
    expect(await texts(doc)).toEqual(['# Usage', 'Run it.'])
  })

  test('delete: a heading goes alone, a list with its last item, and never the document (trap 2)', async () => {
    const { note, change, texts, children } = await notes(await start())
    const { doc, ids } = await note('# A\n\na\n\n- only')
    expect(itemised(await change('delete', ids['# A']))).toEqual(['removed # A'])
    const [item] = await children(ids['- only'])
    const { blocks } = await change('delete', item.id)
    expect(blocks).toMatchObject([
      { id: ids['- only'], text: '- only', held: expect.arrayContaining([item.id]) },
    ])
    expect(await texts(doc)).toEqual(['a'])
  })

  test('delete: a document takes those under it only when confirmed, and gives back all their text', async () => {
    const { note, change, create, children, attributes, documents, open } = await notes(await start())
    const { doc } = await note('Top.')
    const child = await create('/Guide/Child', 'Middle.')
    const grandchild = await create('/Guide/Child/Grandchild', 'Bottom.')
    const [citing] = await children(await create('/Other', `((${grandchild} "it"))`))
    expect((await refused(change('delete', doc), 'INVALID_INPUT')).message).toMatch(/2 documents.*confirm/)
    const done = await change('delete', doc, { confirm: true })
    expect(done.blocks.map(({ text }) => text)).toEqual([
      'Guide',
      'Top.',
      'Child',
      'Middle.',
      'Grandchild',
      'Bottom.',
    ])
    expect(done.brokenReferences).toEqual([{ from: citing.id, to: grandchild }])
    expect(await attributes(child)).toEqual({})
    await refused(documents.read({ id: doc }), 'NOT_FOUND')
    expect((await open().search({ query: 'top middle bottom' })).hits).toEqual([])
  })

  test('move: a heading takes its section with its ids and attributes, folded or not (trap 7)', async () => {
    const { note, change, children, texts, mark, attributes, kernel } = await notes(await start())
    const { doc, ids } = await note()
    const other = await note('# Here\n\nbody', '/Other')
    await mark(ids['Use apt.'], { 'custom-kept': 'yes' })
    for (const id of [ids['## Linux'], other.ids['# Here']]) await mark(id, { fold: '1' })
    for (const id of [ids['Use apt.'], ids['Then reboot.'], other.ids.body])
      await mark(id, { 'heading-fold': '1' })
    const done = await change('move', ids['## Linux'], { to: other.ids['# Here'], at: 'start' })
    expect(itemised(done)).toEqual(['moved ## Linux', 'moved Use apt.', 'moved Then reboot.'])
    expect((await children(other.doc)).map(({ id }) => id)).toEqual([
      ...[other.ids['# Here'], ids['## Linux'], ids['Use apt.'], ids['Then reboot.'], other.ids.body],
    ])
    expect(await attributes(ids['Use apt.'])).toMatchObject({ 'custom-kept': 'yes' })
    expect(await attributes(ids['## Linux'])).toMatchObject({ fold: '1' })

    await change('move', ids['# Usage'], { to: doc, at: 'start' })
    expect(await texts(doc)).toEqual(['# Usage', 'Run it.', '# Setup', 'Install it.'])
    expect((await change('move', ids['# Usage'], { to: doc, at: 'start' })).blocks).toEqual([])
    await refused(change('move', ids['# Usage'], { to: ids['Run it.'] }), 'INVALID_INPUT')
    await refused(change('move', ids['# Usage']), 'INVALID_INPUT')
    const elsewhere = await kernel.data('filetree/createDocWithMd', {
      notebook: await kernel.newNotebook(),
      path: '/X',
      markdown: 'x',
    })
    await refused(change('move', ids['# Usage'], { to: elsewhere }), 'NOT_FOUND')
  })

  test('move: a document goes under another or to the top, but not under itself or a block (traps 2, 3)', async () => {
    const { note, change, create } = await notes(await start())
    const { doc, ids } = await note()
    const other = await create('/Other')
    expect((await change('move', other, { to: doc })).document.path).toBe('/Guide/Other')
    await refused(change('move', doc, { to: other }), 'INVALID_INPUT')
    await refused(change('move', other, { to: ids['# Setup'] }), 'INVALID_INPUT')
    expect((await change('move', other)).document.path).toBe('/Other')
  })
})
