import { expect } from 'vitest'
import { openNotebook } from './notebook.js'
import { forEachVersion } from './support/kernels.js'
import { rewrite } from './support/proxy.js'

const ACTIVE_TEXTS = [
  '{{select * from blocks}}',
  '<div onclick="x()">block</div>\n\ninline <img src=x onerror=y> <iframe src="about:blank"></iframe>',
  'text\n{: custom-injected="1" bookmark="b"}\n\n- {: custom-injected="1"}item',
  '\u200b+ a &&lt; b\n\n\u200b> (\u200b(x))',
  '{{{row\na\n\nb\n}}}',
  '((20240101120000-abcdefg "ref")) #tag# $x$ ![](a.png) [a](b.mp3) :smile:\n\n$$\nx\n$$',
  '```\nnever closed\n{{select 1}}',
  '````\n```\n{: custom-injected="1"}\n````\n\n```echarts\n{a: 1}\n```',
  '> [!NOTE]\n> quoted\n\n| a |\n| - |\n| b | c |\n\n---',
]

forEachVersion(({ start, test }) => {
  const open = async () => openNotebook(await start())

  test('an entry is a document with a title, tags, a status and its text', async () => {
    const { write, documentOf, shown, rows, attributes } = await open()
    const text = 'Use pnpm/turbo for builds\n\n- run `npm test`\n- then push\n\n```ts\nconst a = <T>{}\n```'
    const entry = await write(text, { topics: ['build', 'ci'], kind: 'decision', agent: 'pi' })
    const id = await documentOf(entry)
    expect(await rows('hpath', `id = '${id}'`)).toEqual([{ hpath: '/Mootbook/Use pnpm∕turbo for builds' }])
    expect((await attributes(id)).tags).toBe('build,ci')
    const [status, ...body] = await shown(id)
    expect(status).toMatch(`**Proposed** · decision ${entry.id} by alice via pi`)
    expect(body).toEqual(text.split('\n\n'))
  })

  test('dissent shows in the document, and is never read back as its text', async () => {
    const { store, write, get, documentOf, shown, children, retype } = await open()
    const entry = await write('Cache for an hour')
    await store.contest({ id: entry.id, reason: 'Prices change faster', author: 'bob' })
    const id = await documentOf(entry)
    expect((await shown(id))[0]).toMatch(
      /\*\*Contested\*\*[\s\S]*Open contest\*\* by bob.*Prices change faster/,
    )
    await retype((await children(id))[1].id, 'Cache for a minute')
    expect((await get(entry.id)).text).toBe('Cache for a minute')

    const { entry: next } = await store.supersede({ id: entry.id, text: 'Do not cache' })
    expect((await shown(id))[0]).toMatch(
      `Replaced by [${next.id}](siyuan://blocks/${await documentOf(next)})`,
    )
    expect((await shown(await documentOf(next)))[0]).toMatch('Prices change faster')
  })

  test('text stays text, as an entry, an edit and a reason', async () => {
    const { store, write, get, rows, warnings } = await open()
    const edited = await write('Plain')
    for (const text of ACTIVE_TEXTS) {
      const { id } = await write(text, {
        topics: ['a&b', '<i>'],
        author: text.slice(0, 30).replace(/\s/g, '_'),
      })
      await store.contest({ id, reason: text, author: 'bob' })
      await store.edit({ id: edited.id, text })
      expect(await get(id)).toMatchObject({ text, topics: ['a&b', '<i>'] })
      expect((await get(edited.id)).text).toBe(text)
    }
    expect(await rows('type, markdown', `type NOT IN ('d', 'p', 'b', 'c', 'l', 'i')`)).toEqual([])
    expect(
      await rows('ial', `type != 'd' AND (ial LIKE '%custom-injected%' OR ial LIKE '%bookmark%')`),
    ).toEqual([])
    expect(await rows('markdown', `type = 'c' AND markdown LIKE '%echarts%'`)).toEqual([])
    expect(warnings).toEqual([])
  })

  test('an edit keeps the blocks that it leaves alone, takes a snapshot, and retitles', async () => {
    const { kernel, store, write, documentOf, children, attributes, proxy } = await open()
    const entry = await write('First\n\nSecond\n\nThird\n\nFourth')
    const id = await documentOf(entry)
    const [, first, second, , fourth] = await children(id)
    await kernel.data('attr/setBlockAttrs', { id: first.id, attrs: { bookmark: 'a "b" & c' } })
    const { bookmark } = await attributes(first.id)
    proxy.reset()
    await store.edit({ id: entry.id, text: 'Opening\n\n- new\n\nSecond\n\nFourth\n\nFifth' })
    const after = (await children(id)).slice(1)
    expect(after.map(({ markdown }) => markdown)).toEqual(['Opening', '- new', 'Second', 'Fourth', 'Fifth'])
    expect([after[0].id, after[2].id, after[3].id]).toEqual([first.id, second.id, fourth.id])
    expect((await attributes(first.id)).bookmark).toBe(bookmark)
    expect((await attributes(id)).title).toBe('Opening')
    const sent = proxy.requests.map(({ endpoint }) => endpoint)
    expect(sent.slice(0, sent.indexOf('block/updateBlock'))).toContain('history/createDocHistory')
  })

  test('a title chosen in SiYuan outlasts an edit, and a renamed parent takes new entries', async () => {
    const { kernel, store, write, documentOf, rows } = await open()
    const entry = await write('Old words')
    const [parent] = await rows('id', `type = 'd' AND hpath = '/Mootbook'`)
    await kernel.data('filetree/renameDocByID', { id: await documentOf(entry), title: 'Mine' })
    await kernel.data('filetree/renameDocByID', { id: parent.id, title: 'Memory' })
    await store.edit({ id: entry.id, text: 'New words' })
    await write('Another')
    const paths = await rows('hpath', `type = 'd' AND hpath LIKE '/Memory/%'`)
    expect(paths.map(({ hpath }) => hpath).sort()).toEqual(['/Memory/Another', '/Memory/Mine'])
  })

  for (const purge of [false, true]) {
    test(`${purge ? 'a purge' : 'a removal'} leaves the documents under an entry`, async () => {
      const { store, write, note, get, documentOf, shown } = await open()
      const entry = await write('Doomed')
      const id = await documentOf(entry)
      const child = await note('/Mootbook/Doomed/Child', 'Keep me')
      await store.remove({ ids: [entry.id], purge })
      await expect(get(entry.id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
      expect((await get(child)).text).toBe('# Child\n\nKeep me')
      expect((await shown(id)).filter(Boolean)).toEqual([])
    })
  }

  test('a removal leaves a document under the entry that the index does not have', async () => {
    const { kernel, store, write, note, proxy } = await open()
    const entry = await write('Doomed')
    const child = await note('/Mootbook/Doomed/Child', 'Keep me')
    const asksIndex = ({ body }) => body.stmt?.includes('AS found')
    proxy.on(
      asksIndex,
      rewrite((reply) => ({ ...reply, data: [{ found: 0 }] })),
    )
    await store.remove({ ids: [entry.id] })
    expect(proxy.count(asksIndex)).toBe(1)
    expect(await kernel.data('block/checkBlockExist', { id: child })).toBe(true)
  })

  test('a purge leaves the words in no block, title or attribute', async () => {
    const { store, write, rows } = await open()
    const entry = await write('The key is hunter2', { topics: ['hunter2'] })
    await store.contest({ id: entry.id, reason: 'Not hunter2', author: 'bob' })
    await store.supersede({ id: entry.id, text: 'Ask the vault', topics: ['auth'] })
    const everything = async () =>
      JSON.stringify(await rows('hpath, content, markdown, ial', '1 = 1')).replace(/eyJ[\w-]+/g, (encoded) =>
        Buffer.from(encoded, 'base64url').toString(),
      )
    expect(await everything()).toMatch('"reason":"Not hunter2"')
    await store.remove({ ids: [entry.id], purge: true })
    expect(await everything()).not.toMatch('hunter2')
  })

  test('F15: five writers at once make one parent with five children', async () => {
    const { open: another, rows } = await open()
    await Promise.all([1, 2, 3, 4, 5].map((n) => another().write({ topics: ['a'], text: `Memory ${n}` })))
    const documents = await rows('id, hpath, path', `type = 'd' AND hpath LIKE '/Mootbook%'`)
    const parents = documents.filter(({ hpath }) => hpath === '/Mootbook')
    expect(parents).toHaveLength(1)
    expect(documents.filter(({ path }) => path.startsWith(`/${parents[0].id}/`))).toHaveLength(5)
    expect(documents).toHaveLength(6)
  })
})
