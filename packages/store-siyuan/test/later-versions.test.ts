// What SiYuan 3.8 changed. These run on the fake alone, since 3.8 has only been read about.
import { expect, test } from 'vitest'
import { stableKramdown } from '../src/format/attributes.js'
import { startFake } from './support/kernels.js'
import { notes, refused } from './support/notes.js'

const TABS = '::: tabs\n@tab Linux\n\nUse apt.\n\n@tab Mac\n\nUse brew.\n\nThen relax.\n:::'
const FLAT = 'Linux\n\nUse apt.\n\nMac\n\nUse brew.\n\nThen relax.'

async function open() {
  const kernel = await startFake({ profile: '3.8' })
  const notebook = await notes(kernel)
  const doc = await notebook.create(
    '/Guide',
    `# Setup\n\nPick one.\n\n${TABS}\n\nDone.\n\n# Usage\n\nRun it.`,
  )
  const [heading, , tabs] = await notebook.children(doc)
  const [linux, mac] = await notebook.children(tabs.id)
  const kramdown = async () =>
    stableKramdown((await kernel.data('block/getBlockKramdown', { id: doc })).kramdown)
  return { ...notebook, doc, heading, tabs, linux, mac, kramdown }
}

test('what tabs and a mind map hold is found, read and edited by its id', async () => {
  const { kernel, store, documents, change, create, children, texts, doc, tabs, mac } = await open()
  const map = await create('/Map', '```mindmap\n- animals\n  - walrus\n- plants\n```')
  await kernel.data('block/migrateLegacyMindmaps', { id: map })
  await kernel.flush()
  for (const [query, key] of Object.entries({ brew: doc, walrus: map }))
    expect((await store.search({ query })).hits.map(({ entry }) => entry.key)).toEqual([key])

  expect((await documents.read({ id: tabs.id })).blocks.map(({ type }) => type)).toEqual(['tab', 'tab'])
  const [brew] = (await documents.read({ id: mac.id })).blocks
  await change('edit', brew.id, { text: 'Use ports.' })
  expect(await texts(mac.id)).toEqual(['Use ports.', 'Then relax.'])

  const [animals] = await children((await children(map))[0].id)
  const [label] = await children(animals.id)
  await change('edit', label.id, { text: 'beasts' })
  expect((await texts(animals.id))[0]).toBe('beasts')
})

test('no edit of a section or a document destroys tabs, even with confirm', async () => {
  const { store, change, doc, heading, tabs, kramdown } = await open()
  const before = await kramdown()
  const { text } = (await store.get({ id: doc })).entry
  for (const attempt of [
    () => change('replace-section', heading.id, { text: 'Ask Bo.' }),
    () => change('delete-section', heading.id),
    () => change('edit', doc, { text: 'Ask Bo.', confirm: true }),
    () => change('edit', tabs.id, { text: 'Ask Bo.', confirm: true }),
    () => store.edit({ id: doc, text: text.replace('brew', 'ports') }),
  ])
    expect((await refused(attempt(), 'REFUSED')).message).toContain(tabs.id)
  expect(await kramdown()).toBe(before)
})

test('tabs inside another block are kept too', async () => {
  const { store, change, note, children } = await open()
  const { doc } = await note(`# Setup\n\n{{{row\n\nBeside\n\n${TABS}\n\n}}}`, '/Nested')
  const [heading, group] = await children(doc)
  for (const attempt of [
    () => change('replace-section', heading.id, { text: 'Ask Bo.' }),
    () => store.edit({ id: doc, text: 'Ask Bo.' }),
  ])
    expect((await refused(attempt(), 'REFUSED')).message).toContain(group.id)
})

test('an edit that repeats the tabs leaves them as they are', async () => {
  const { store, change, children, doc, heading, tabs } = await open()
  const shown = async () =>
    (await children(doc)).slice(1, 4).map(({ id, markdown }) => (id === tabs.id ? id : markdown))
  await change('replace-section', heading.id, { text: `Pick two.\n\n${FLAT}\n\nAll done.` })
  expect(await shown()).toEqual(['Pick two.', tabs.id, 'All done.'])
  await store.edit({ id: doc, text: (await store.get({ id: doc })).entry.text.replace('two', 'three') })
  expect(await shown()).toEqual(['Pick three.', tabs.id, 'All done.'])
})

test('deleting the last block of a tab leaves the tab, and tabs can be deleted and added by name', async () => {
  const { change, children, doc, tabs, linux } = await open()
  await change('delete', (await children(linux.id))[0].id)
  expect(await children(tabs.id)).toHaveLength(2)
  const { blocks } = await change('delete', tabs.id)
  expect(blocks).toMatchObject([{ change: 'removed', id: tabs.id, held: expect.arrayContaining([linux.id]) }])
  expect((await change('append', doc, { text: TABS })).blocks).toMatchObject([{ type: 'tabs', text: FLAT }])
})

test('a paragraph can be edited into tabs', async () => {
  const { change, note, children } = await open()
  const { doc, ids } = await note('Pick one.', '/Plain')
  await change('edit', ids['Pick one.'], { text: TABS })
  expect(await children(doc)).toMatchObject([{ type: 'tabs', markdown: FLAT }])
})

test('titles with a slash, and equal titles, send no document to the wrong place', async () => {
  const { kernel, notebook, store, documents, create } = await open()
  const placeOf = async (id) => (await kernel.data('block/getBlockInfo', { id })).path.split('/').slice(1, -1)
  await store.write({ topics: ['a'], text: 'First' })
  const [parent] = await kernel.data('filetree/getIDsByHPath', { notebook, path: '/Mootbook' })
  await create('/TCP/IP')
  const slashed = await create('/Protocols')
  for (const id of [parent, slashed]) await kernel.data('filetree/renameDocByID', { id, title: 'TCP/IP' })
  const byPath = await kernel.call('filetree/createDocWithMd', {
    notebook,
    path: '/TCP/IP/Ports',
    markdown: '',
  })
  expect(byPath).toMatchObject({ code: -1, data: { reason: 'pathAmbiguous' } })

  const { document } = await documents.change({ mode: 'create', title: 'Ports', to: slashed })
  expect(await placeOf(document.id)).toEqual([slashed])
  const { entry } = await store.write({ topics: ['a'], text: 'Second' })
  expect(await placeOf((await documents.read({ id: entry.id })).document.id)).toEqual([parent])
  expect((await store.get({ id: slashed })).entry.text).toMatch(/^# TCP\/IP\n/)
  expect((await documents.read({ id: slashed })).document.title).toBe('TCP/IP')
})

test('an index that is not ready is BUSY, and does not fail the trial', async () => {
  const { kernel, store } = await open()
  const write = () => store.write({ topics: ['a'], text: 'Walrus' })
  kernel.workspace.isIndexUnavailable = true
  await refused(write(), 'BUSY')
  kernel.workspace.isIndexUnavailable = false
  await write()
  kernel.workspace.isIndexUnavailable = true
  await refused(store.documents.change({ mode: 'create', title: 'Plan' }), 'BUSY')
})
