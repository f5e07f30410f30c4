import { expect } from 'vitest'
import { openNotebook } from './notebook.js'
import { forEachKernel } from './support/kernels.js'

const KRAMDOWNS = 'block/getBlockKramdowns'
const TIDES = '# Tides\n\nThe harbour floods\n\nevery spring 清空\n\n缓存 at the Café'

forEachKernel(({ test, start }) => {
  /** The store has read the notebook before any note is written, so it reads each of them whole. */
  async function open() {
    const notebook = await openNotebook(await start())
    const { kernel, note, children, write } = notebook
    await write('The first entry')
    /** Its second paragraph is written last, and so comes last in the index. */
    async function shuffled(path, [first, second, third], tags) {
      const id = await note(path, `${first}\n\n${third}`, tags)
      const [head] = await children(id)
      await kernel.data('block/insertBlock', { previousID: head.id, dataType: 'markdown', data: second })
      await kernel.flush()
      return id
    }
    const tides = await shuffled('/Tides', TIDES.split('\n\n').slice(1), 'sea')
    return { ...notebook, shuffled, tides }
  }

  test("a new store's first search gives the same hits as an open one's", async () => {
    const { store, open: another, write, note, shuffled, tides } = await open()
    const gulls = await shuffled('/Gulls', [
      'Gulls nest in spring',
      'on the harbour wall',
      'and every flood moves them',
    ])
    await note('/Code', '## retryBudget\n\n- sha256 of the harbour\n- floods\n\n```js\nflood()\n```')
    await store.contest({ id: gulls, reason: 'Those are kittiwakes.' })
    const old = await write('Dredge the harbour.\n\nDo it *every* spring.\n\nAsk first.', {
      evidence: ['charts/depth.md'],
    })
    await store.supersede({ id: old.id, text: 'Leave the silt.\n\nIt shelters eels.' })
    await write('One\n\nberth', { claim: { subject: 'quay', predicate: 'holds', object: 'trawlers' } })

    const requests = [
      ...[
        'harbour',
        'flooding in spring',
        'cafe',
        '空缓',
        'budget',
        'SHA-256',
        'harb*',
        'sea',
        'kittiwakes',
        'dredge',
      ],
      ...[
        'trawlers',
        'depth',
        '"floods every"',
        '"floods ev*"',
        '"floods 缓存"',
        'harbour NOT "floods every"',
      ],
    ].flatMap((query) => [{ query }, { query, limit: 1, all: true }])
    for (const request of [
      ...requests,
      { query: 'harbour', text: TIDES },
      { query: 'floods', topic: 'sea' },
    ]) {
      const expected = await store.search(request)
      expect(expected.hits, request.query).not.toEqual([])
      expect(await another().search(request), request.query).toEqual(expected)
    }
    const { hits, relaxed } = await another().search({ query: '"floods every"' })
    expect([hits.map(({ entry }) => [entry.id, entry.text]), relaxed]).toEqual([[[tides, TIDES]], undefined])
    const [{ entry }] = (await another().search({ query: 'nest' })).hits
    expect([entry.status, entry.contests[0].reason]).toEqual(['contested', 'Those are kittiwakes.'])
  }, 300_000)

  test('a new store lists, gets and contests a note in its true order', async () => {
    const { store, open: another, tides } = await open()
    expect(await another().list()).toEqual(await store.list())
    expect((await another().list({ text: TIDES })).entries.map(({ id }) => id)).toEqual([tides])
    expect((await another().get({ id: tides })).entry.text).toBe(TIDES)
    await another().contest({ id: tides, reason: 'Only in autumn.' })
    const { events } = await store.history({ id: tides })
    expect(events.map(({ about }) => about.text)).toEqual([TIDES])
  }, 60_000)

  test('a first search has the kernel load only its hits, and a store that stays open loads the rest', async () => {
    const { open: another, note, proxy, tides } = await open()
    const notes = []
    for (let n = 0; n < 12; n++) notes.push(await note(`/Buoy ${n}`, `Marker m${n}x\n\nis afloat`))
    const loadedBy = async (work) => {
      proxy.reset()
      await work()
      const asked = proxy.requests.flatMap(({ endpoint, body }) => (endpoint === KRAMDOWNS ? body.ids : []))
      return [tides, ...notes].filter((id) => asked.includes(id))
    }
    const store = another()
    expect(await loadedBy(() => store.search({ query: 'm0x' }))).toEqual([notes[0]])
    const requests = proxy.count()
    expect(await loadedBy(() => another().search({ query: 'afloat', limit: 20 }))).toEqual(notes)
    expect(proxy.count()).toBe(requests)
    expect(await loadedBy(() => another().topics())).toEqual([])

    for (let n = 1; n < 9; n++) await store.search({ query: `m${n}x` })
    expect(await loadedBy(() => store.search({ query: 'afloat harbour', limit: 20 }))).toEqual([])
    expect(proxy.count()).toBe(2)
  }, 60_000)

  test('a note deleted before it was put in order is no hit', async () => {
    const { kernel, open: another, tides } = await open()
    const store = another()
    await store.search({ query: 'first' })
    await kernel.data('filetree/removeDocByID', { id: tides })
    expect((await store.search({ query: 'harbour' })).hits).toEqual([])
  }, 60_000)
})
