import { expect } from 'vitest'
import { openNotebook } from './notebook.js'
import { forEachVersion } from './support/kernels.js'

forEachVersion(({ start, test }) => {
  const open = async () => openNotebook(await start())
  const contest = (store, id) => store.contest({ id, reason: 'It locks up on NFS', author: 'bob' })

  test("the user's notes are found by stem, accent, script, title and tag, and read in order", async () => {
    const { store, note, get, found, kernel, children } = await open()
    const body = '## Zürich\n\nDeploying needs **care**\n\n- 清空缓存\n\nLast'
    const id = await note('/Runbooks/Release day', body, 'OnCall')
    await kernel.data('block/insertBlock', {
      nextID: (await children(id))[0].id,
      dataType: 'markdown',
      data: 'Top',
    })
    expect(await get(id)).toMatchObject({
      id,
      text: `# Release day\n\nTop\n\n${body}`,
      topics: ['on-call'],
      status: 'proposed',
    })
    for (const query of ['deployed', 'zurich', '缓存', 'release', 'call'])
      expect(await found(query)).toEqual([id])
    expect((await store.list()).entries.map(({ key }) => key)).toEqual([id])
  })

  test('another notebook stays out of sight', async () => {
    const [mine, theirs] = [await open(), await open()]
    const id = await theirs.note('/Private', 'Walrus')
    expect([await mine.found('walrus'), await theirs.found('walrus')]).toEqual([[], [id]])
    await expect(mine.get(id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })

  test('contesting a note leaves it untouched, and shows the dissent in a log that refers to it', async () => {
    const { kernel, store, note, get, found, rows, shown, attributes } = await open()
    const id = await note('/Storage', 'We use *SQLite*.')
    const state = async () => [await kernel.data('block/getChildBlocks', { id }), await attributes(id)]
    const before = await state()
    await contest(store, id)
    expect(await state()).toEqual(before)
    expect(await get(id)).toMatchObject({ status: 'contested', text: '# Storage\n\nWe use *SQLite*.' })
    const [log] = await rows('id', `type = 'd' AND hpath = '/Mootbook log/Storage'`)
    expect((await shown(log.id)).join('\n')).toMatch(
      new RegExp(`\\(\\(${id} [\\s\\S]*by bob.*locks up on NFS`),
    )
    expect(await found('nfs')).toEqual([id])
  })

  test('editing a note keeps its title, its other blocks and the spelling of its tags', async () => {
    const { store, note, get, children, attributes } = await open()
    const id = await note(
      '/Ports',
      '| a |\n| - |\n| b |\n\nUse 8080\n\nSee [docs](https://example.com)',
      'DevOps',
    )
    const before = await children(id)
    const text = (await get(id)).text.replace('8080', '9090')
    await store.edit({ id, text, topics: ['dev-ops', 'net'] })
    const after = await children(id)
    expect([after[0], after[1].markdown, after[2]]).toEqual([before[0], 'Use 9090', before[2]])
    expect(await attributes(id)).toMatchObject({ title: 'Ports', tags: 'DevOps,net' })
    expect(await get(id)).toMatchObject({ text, topics: ['dev-ops', 'net'] })
  })

  test('an edit that would flatten a link, a table or a task is refused before anything is stored', async () => {
    const { store, note, get, write, documentOf, children, retype, rows } = await open()
    const blocks = ['See [docs](https://example.com) on 8080', '| a |\n| - |\n| 5432 |', '- [ ] renew by May']
    const id = await note('/Ports', blocks.join('\n\n'))
    const [before, { text }] = [await children(id), await get(id)]
    for (const [at, word] of ['8080', '5432', 'May'].entries()) {
      await expect(store.edit({ id, text: text.replace(word, 'other') })).rejects.toMatchObject({
        code: 'REFUSED',
        message: expect.stringContaining(before[at].id),
      })
    }
    expect([await children(id), await rows('id', `hpath LIKE '/Mootbook%'`)]).toEqual([before, []])
    await store.edit({ id, text: 'Plain words' })
    expect((await children(id)).map(({ markdown }) => markdown)).toEqual(['Plain words'])

    const entry = await write('Use [a] or ((**b**))')
    await store.edit({ id: entry.id, text: 'Use [a] or *c*' })
    await retype((await children(await documentOf(entry)))[1].id, 'Use [this](https://example.com)')
    const reworded = `${(await get(entry.id)).text} now`
    await expect(store.edit({ id: entry.id, text: reworded })).rejects.toMatchObject({ code: 'REFUSED' })
  })

  test('an edit does not cost a block its attributes or the references to it', async () => {
    const { kernel, store, note, get, children } = await open()
    const id = await note('/Steps', '- build\n- ship\n\n## Later\n\nRest')
    const [[list, heading], { text }] = [await children(id), await get(id)]
    const [item] = await children(list.id)
    await note('/Other', `((${item.id} "build"))`)
    await kernel.data('attr/setBlockAttrs', { id: heading.id, attrs: { bookmark: 'soon' } })
    for (const [word, lost] of Object.entries({ ship: item.id, Later: heading.id })) {
      await expect(store.edit({ id, text: text.replace(word, 'other') })).rejects.toMatchObject({
        code: 'REFUSED',
        message: expect.stringContaining(lost),
      })
    }
    expect((await get(id)).text).toBe(text)
  })

  test('editing the first of two equal blocks leaves the words of every other block with their id', async () => {
    const { store, note, children } = await open()
    const id = await note('/Hosts', 'To do\n\nAlpha\n\nBeta\n\nTo do')
    const ids = (await children(id)).map((block) => block.id)
    await store.edit({ id, text: 'Done\n\nAlpha\n\nBeta\n\nTo do' })
    expect((await children(id)).map((block) => [block.id, block.markdown])).toEqual(
      ['Done', 'Alpha', 'Beta', 'To do'].map((words, at) => [ids[at], words]),
    )
  })

  test('a renamed note reads with its new title', async () => {
    const { kernel, note, get } = await open()
    const id = await note('/Before', 'Words')
    await get(id)
    await kernel.data('filetree/renameDocByID', { id, title: 'Afterwards' })
    expect((await get(id)).text).toBe('# Afterwards\n\nWords')
  })

  test('an edit in SiYuan shows at once, and the contest keeps the text that it disputed', async () => {
    const { kernel, store, write, get, found, documentOf, children, retype } = await open()
    const entry = await write('Use <SQLite> in __init__\n\nAlways', { kind: 'decision' })
    await contest(store, entry.id)
    const id = await documentOf(entry)
    await retype((await children(id))[2].id, 'Sometimes')
    await kernel.data('attr/setBlockAttrs', { id, attrs: { tags: 'Storage' } })
    expect(await get(entry.id)).toMatchObject({
      text: 'Use <SQLite> in __init__\n\nSometimes',
      topics: ['storage'],
      kind: 'decision',
      status: 'contested',
      contests: [{ disputedText: entry.text }],
    })
    expect(await found('sometimes')).toEqual([entry.key])
  })

  test('an entry outlives the replacement of its whole body, and gets its status back', async () => {
    const { store, write, get, documentOf, retype, shown } = await open()
    const entry = await write('Original', { kind: 'finding' })
    const id = await documentOf(entry)
    await retype(id, 'Rewritten')
    expect(await get(entry.id)).toMatchObject({ text: 'Rewritten', kind: 'finding', author: 'alice' })
    await contest(store, entry.id)
    expect(await shown(id)).toEqual([expect.stringMatching('locks up'), 'Rewritten'])
  })

  test('a deleted entry is gone, unless it is contested: then accepting it brings it back', async () => {
    const { store, open: another, write, note, get, documentOf, deleteDocument, shown } = await open()
    const [quiet, disputed] = [await write('Quiet'), await write('Disputed')]
    const mine = await note('/Mine', 'Disputed too')
    for (const id of [disputed.id, mine]) await contest(store, id)
    for (const id of [await documentOf(quiet), await documentOf(disputed), mine]) await deleteDocument(id)
    await expect(get(quiet.id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
    for (const [key, text] of [
      [disputed.key, 'Disputed'],
      [mine, '# Mine\n\nDisputed too'],
    ]) {
      expect((await another().get({ id: key })).entry).toMatchObject({
        text,
        status: 'contested',
        deletedOutside: true,
      })
      const { entry } = await store.resolve({ id: key, verdict: 'accept' })
      expect(await get(key)).toEqual(entry)
      expect([entry.status, entry.deletedOutside]).toEqual(['accepted', undefined])
      expect((await shown(await documentOf({ key }))).slice(1).join('\n\n')).toBe(text)
    }
  })

  test('the dissent on an entry outlives its log', async () => {
    const { store, write, get, rows, deleteDocument } = await open()
    const entry = await write('Disputed')
    await contest(store, entry.id)
    await deleteDocument((await rows('id', `type = 'd' AND hpath = '/Mootbook log'`))[0].id)
    expect((await get(entry.id)).status).toBe('contested')
  })

  test('an entry that was deleted a moment ago is NOT_FOUND, though the index still has it', async () => {
    const { kernel, store, write, documentOf } = await open()
    const entry = await write('Fleeting')
    await kernel.data('filetree/removeDocByID', { id: await documentOf(entry) })
    await expect(store.edit({ id: entry.id, text: 'Late' })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })

  test('a duplicate of an entry is a note of its own, and outlasts the entry', async () => {
    const { kernel, store, write, note, get, documentOf, attributes } = await open()
    const entry = await write('Template')
    const ours = Object.entries(await attributes(await documentOf(entry))).filter(([name]) =>
      name.startsWith('custom-'),
    )
    const copy = await note('/Copy', 'My own words')
    await kernel.data('attr/setBlockAttrs', { id: copy, attrs: Object.fromEntries(ours) })
    expect(await get(entry.id)).toEqual(entry)
    await store.remove({ ids: [entry.id] })
    expect((await store.list()).entries.map(({ id, text }) => [id, text])).toEqual([
      [copy, '# Copy\n\nMy own words'],
    ])
  })

  test('a status that was dragged into a super block is still no part of the text', async () => {
    const { kernel, write, get, documentOf, children, retype } = await open()
    const entry = await write('Original')
    const id = await documentOf(entry)
    const { kramdown } = await kernel.data('block/getBlockKramdown', { id: (await children(id))[0].id })
    await retype(id, `{{{col\n${kramdown}\n\nBeside it\n\n}}}`)
    expect((await get(entry.id)).text.replace(/\{{3}col|\}{3}/g, '').trim()).toBe('Beside it')
  })

  test('a damaged event is reported and skipped', async () => {
    const { kernel, write, get, documentOf, warnings } = await open()
    const entry = await write('Sound')
    const id = await documentOf(entry)
    await kernel.data('attr/setBlockAttrs', { id, attrs: { 'custom-moot-event-x': 'garbage' } })
    expect(await get(entry.id)).toEqual(entry)
    expect(warnings).toEqual([{ code: 'BAD_EVENT', message: expect.stringContaining(id) }])
  })

  test('a notebook with an event of a newer format is read with a warning, and not changed', async () => {
    const { kernel, store, write, get, documentOf, warnings, rows } = await open()
    const entry = await write('Sound')
    const id = await documentOf(entry)
    const mark = (value) => kernel.data('attr/setBlockAttrs', { id, attrs: { 'custom-moot-event-x': value } })
    await mark(Buffer.from('{"v":2}').toString('base64url'))
    const state = () => rows('id, markdown, ial', '1 ORDER BY id')
    const before = await state()
    expect(await get(entry.id)).toEqual(entry)
    expect(warnings).toEqual([{ code: 'NEWER_FORMAT', message: expect.stringContaining(id) }])
    for (const change of [
      () => write('More'),
      () => store.remove({ ids: [entry.id], purge: true }),
      () => store.documents.change({ mode: 'create', title: 'Plan' }),
    ])
      await expect(change()).rejects.toMatchObject({
        code: 'UNSUPPORTED',
        message: expect.stringMatching(/version 2.*Upgrade/),
      })
    expect(await state()).toEqual(before)
    await mark('')
    expect((await write('More')).text).toBe('More')
  })

  test('what was typed into a status is saved to history before it is replaced', async () => {
    const { kernel, store, write, documentOf, children, proxy, warnings } = await open()
    const entry = await write('Plain')
    const [status] = await children(await documentOf(entry))
    await kernel.data('block/appendBlock', { parentID: status.id, dataType: 'markdown', data: 'My aside' })
    await contest(store, entry.id)
    expect(proxy.count('history/createDocHistory')).toBe(1)
    expect(warnings.map(({ code }) => code)).toEqual(['STATUS_OVERWRITTEN'])
  })
})
