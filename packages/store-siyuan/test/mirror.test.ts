import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { createMemoryStore, MootError } from '@mootbook/core'
import { Database } from '@mootbook/node/sqlite'
import { expect, test as fakeTest, onTestFinished, vi } from 'vitest'
import { failure, openNotebook } from './notebook.js'
import { timestamp } from './support/kernel.js'
import { forEachVersion, startFake } from './support/kernels.js'
import { after, faults, reportEncrypted, rewrite, startProxy } from './support/proxy.js'

const isFetch = ({ body }) => /b\.markdown/.test(body.stmt ?? '')
const textsOf = async (store) => (await store.list({ limit: 2000 })).entries.map(({ text }) => text).sort()

async function openMirrored(kernel, options = {}) {
  const copyDir = mkdtempSync(join(tmpdir(), 'copy-'))
  const notebook = await openNotebook(kernel, { copyDir, ...options })
  const paths = () => readdirSync(copyDir, { recursive: true }).map((name) => join(copyDir, name))
  const files = () => paths().filter((path) => statSync(path).isFile())
  return {
    ...notebook,
    copyDir,
    paths,
    files,
    holds: (word) => files().some((file) => readFileSync(file, 'latin1').toLowerCase().includes(word)),
    /** The ids of the documents that were fetched since the proxy's last reset. */
    fetched: () =>
      notebook.proxy.requests
        .filter(isFetch)
        .flatMap(({ body }) => body.stmt.match(/IN \((.*?)\)/)[1].match(/[\w-]+/g)),
  }
}

forEachVersion(({ start, test }) => {
  const open = async (options) => openMirrored(await start(), options)

  test('a later store makes two requests, and then fetches only what was edited, moved or deleted', async () => {
    const {
      kernel,
      store,
      open: another,
      note,
      children,
      retype,
      deleteDocument,
      proxy,
      fetched,
    } = await open()
    const ids = {}
    for (const name of ['Kept', 'Edited', 'Renamed', 'Moved', 'Deleted'])
      ids[name] = await note(`/${name}`, 'Old')
    await store.list()
    await store.close()
    proxy.reset()
    const later = another()
    expect((await Promise.all([textsOf(later), textsOf(later)])).flat()).toHaveLength(10)
    expect(proxy.requests.map(({ endpoint }) => endpoint)).toEqual(['notebook/lsNotebooks', 'query/sql'])

    await retype((await children(ids.Edited))[0].id, 'New')
    await kernel.data('filetree/renameDocByID', { id: ids.Renamed, title: 'Retyped' })
    await kernel.data('filetree/moveDocsByID', { fromIDs: [ids.Moved], toID: await kernel.newNotebook() })
    await deleteDocument(ids.Deleted)
    expect(await textsOf(another())).toEqual(['# Edited\n\nNew', '# Kept\n\nOld', '# Retyped\n\nOld'])
    expect(fetched().sort()).toEqual([ids.Edited, ids.Renamed].sort())
  })

  test('edits, renames and moves of blocks are noticed however quickly they follow one another', async () => {
    const { kernel, open: another, note, children, retype, get } = await open()
    const id = await note('/T0', 'Edit 0\n\nOne\n\nTwo')
    const [first, ...rest] = await children(id)
    for (let round = 1; round <= 6; round++) {
      await retype(first.id, `Edit ${round}`)
      expect((await get(id)).text).toContain(`Edit ${round}`)
      await kernel.data('filetree/renameDocByID', { id, title: `T${round}` })
      expect((await get(id)).text).toContain(`T${round}`)
      for (const _ of [1, 2]) {
        await kernel.data('block/moveBlock', { id: rest.reverse()[0].id, previousID: first.id })
        const { entry } = await another().get({ id })
        expect(entry.text.split('\n\n').slice(2)).toEqual(rest.map(({ markdown }) => markdown))
      }
    }
  })

  test('with SiYuan closed, reads say how old they are, and writes and dumps fail', async () => {
    const { store, open: another, write, note, proxy, warnings } = await open()
    const entry = await write('Walrus')
    await store.contest({ id: entry.id, reason: 'A seal', author: 'bob' })
    const id = await note('/Tides', 'The harbour floods\n\nevery spring')
    const before = await store.list()
    await proxy.stop()
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3.5 * 3600_000 })
    onTestFinished(() => vi.useRealTimers())

    const offline = another()
    const asOf = expect.stringMatching(/^\d{4}-/)
    expect((await offline.list()).entries).toEqual(before.entries.map((each) => ({ ...each, asOf })))
    expect((await offline.search({ query: '"floods every"' })).hits).toMatchObject([{ entry: { id, asOf } }])
    expect((await offline.get({ id: entry.id })).entry.status).toBe('contested')
    expect(warnings).toEqual([{ code: 'FROM_COPY', message: expect.stringMatching('3 hours ago.*Start it') }])
    for (const call of [
      () => offline.write({ topics: ['a'], text: 'Gecko' }),
      () => offline.support({ id: entry.id }),
      () => offline.documents.read({ id }),
      () => offline.dump().next(),
      () => offline.reindex(),
    ])
      expect((await failure(call())).code).toBe('UNREACHABLE')
    expect(await textsOf(offline)).toHaveLength(2)
  })

  test('a kernel that hangs holds up no read for long, and a refused login gets nothing from the mirror', async () => {
    const { open: another, write, proxy } = await open({ timeoutSeconds: 3600 })
    await write('Walrus')
    proxy.on('*', faults.hang)
    const store = another()
    for (const _ of [1, 2]) expect((await store.search({ query: 'walrus' })).hits[0].entry.asOf).toBeDefined()
    await store.close()
    proxy.reset()
    proxy.on('query/sql', faults.hang)
    expect((await another().search({ query: 'walrus', timeoutMs: 200 })).hits[0].entry.asOf).toBeDefined()
    proxy.reset()
    expect((await failure(another({ token: 'wrong' }).list())).code).toBe('UNAUTHORIZED')
    expect((await another().list()).entries[0].asOf).toBeUndefined()
  })

  test('the mirror is private, holds no other notebook, and is erased if its own is encrypted', async () => {
    const { kernel, store, note, notebook, proxy, paths, holds } = await open()
    await note('/Mine', 'Walrus')
    await kernel.data('filetree/createDocWithMd', {
      notebook: await kernel.newNotebook(),
      path: '/Theirs',
      markdown: 'Gecko',
    })
    await kernel.flush()
    await store.list()
    expect([holds('walrus'), holds('gecko')]).toEqual([true, false])
    expect(paths().filter((path) => statSync(path).mode & 0o077)).toEqual([])
    await nextTurn()
    proxy.on('notebook/lsNotebooks', reportEncrypted(notebook))
    expect((await failure(store.list())).code).toBe('BAD_CONFIG')
    expect(holds('walrus')).toBe(false)
  })

  test('a probe that finds the notebook encrypted erases the mirror too', async () => {
    const { store, note, notebook, proxy, holds } = await open()
    await note('/Mine', 'Walrus')
    await store.list()
    proxy.on('notebook/lsNotebooks', reportEncrypted(notebook))
    expect([holds('walrus'), (await store.probe()).state, holds('walrus')]).toEqual([true, 'problem', false])
  })

  test('a purge leaves no mirror that was made under an earlier address', async () => {
    const { kernel, store, open: another, write, holds } = await open()
    const { id } = await write('Quagga')
    await store.close()
    await another({ url: (await startProxy(kernel)).url }).remove({ ids: [id], purge: true })
    expect(holds('quagga')).toBe(false)
  })

  test('while SiYuan rebuilds its index, reads lose nothing and say how old they are, and writes fail', async () => {
    const { open: another, note, proxy, warnings, deleteDocument } = await open()
    const top = [await note('/Coast', 'Cliffs'), await note('/Port', 'Cranes')]
    const nested = [await note('/Coast/Tides', 'Floods'), await note('/Coast/Tides/Neap', 'Low')]
    const before = await textsOf(another())
    for (const missing of [top, nested]) {
      const unindex = ({ data: [row] }) => {
        row.hashes = ''
        row.docs &&= JSON.stringify(
          JSON.parse(row.docs).filter((line) => !missing.some((id) => line.startsWith(id))),
        )
      }
      proxy.on(({ body }) => /AS hashes/.test(body.stmt ?? ''), rewrite(unindex))
      expect(await textsOf(another())).toEqual(before)
      expect(warnings.splice(0)).toMatchObject([{ code: 'FROM_COPY' }])
      expect((await failure(another().write({ topics: ['a'], text: 'Gecko' }))).code).toBe('BUSY')
      proxy.reset()
    }
    for (const msg of ['sql: database is closed', 'database is nil', 'no such table: blocks']) {
      proxy.once(
        'query/sql',
        rewrite(() => ({ code: -1, msg, data: null })),
      )
      expect(await textsOf(another())).toEqual(before)
    }
    await deleteDocument(nested[0])
    expect((await another().get({ id: top[0] })).entry.asOf).toBeUndefined()
    expect(await textsOf(another())).toEqual(['# Coast\n\nCliffs', '# Port\n\nCranes'])
  })

  test("F70: a purge leaves no trace in the mirror, nor in another machine's after its next read", async () => {
    const { store, open: another, write, holds, copyDir } = await open()
    await write('Walrus')
    const entry = await write('Quagga zorillas')
    await store.contest({ id: entry.id, reason: 'Not a quagga', author: 'bob' })
    const elsewhere = another({ copyDir: join(copyDir, 'elsewhere') })
    await elsewhere.list()
    await store.remove({ ids: [entry.id], purge: true })
    expect(holds('quagga')).toBe(true)
    await elsewhere.list()
    expect(['quagga', 'zorilla', 'walrus'].map(holds)).toEqual([false, false, true])
  })

  test('F72: a mirror that is deleted or damaged is read anew, and nothing is written from it', async () => {
    const { store, write, get, files, copyDir } = await open()
    const { id } = await write('Walrus')
    rmSync(copyDir, { recursive: true })
    expect((await get(id)).text).toBe('Walrus')
    const index = new Database(files().find((file) => file.endsWith('.db')))
    index.exec("UPDATE docs SET json = replace(json, 'Walrus', 'Wxlrus')")
    index.close()
    expect((await store.edit({ id, kind: 'finding' })).entry.text).toBe('Walrus')
  })

  test('a slow reader does not take the mirror back to what it saw', async () => {
    const { kernel, open: another, note, children, retype, proxy } = await open()
    const id = await note('/Port', 'Old')
    const overtake = async () => {
      await retype((await children(id))[0].id, 'New')
      await kernel.flush()
      await another().get({ id })
    }
    proxy.once(isFetch, after(overtake))
    expect(await textsOf(another())).toEqual(['# Port\n\nNew'])
  })

  test('it ranks as every store does, and feeds embeddings only what is new', async () => {
    const { store, write } = await open()
    const plain = createMemoryStore({ author: 'alice' })
    for (const text of [
      'Deploys wait for the cache',
      'The cache is cleared before deploying twice',
      'Zürich mirror',
    ])
      await Promise.all([write(text), plain.write({ topics: ['general'], text })])
    const ranking = async (each) =>
      (await each.search({ query: 'why deploy the cache in zurich?' })).hits.map(({ entry, score }) => [
        entry.text,
        score,
      ])
    expect(await ranking(store)).toEqual(await ranking(plain))
    const { cursor, entries } = await store.revisions()
    expect([entries.length, (await store.revisions(cursor)).entries]).toEqual([3, []])
  })
})

fakeTest('a sync that brings in older times is noticed', async () => {
  const { kernel, note, get } = await openMirrored(await startFake())
  const id = await note('/Port', 'Ours')
  await get(id)
  const root = kernel.workspace.find(id)
  const [block] = root.children
  block.text = { ...block.text, markdown: 'Theirs', content: 'Theirs' }
  for (const each of [root, block]) each.attrs.updated = timestamp(new Date(2001, 0))
  kernel.workspace.save(root)
  expect((await get(id)).text).toBe('# Port\n\nTheirs')
})

async function openLarge() {
  const mirrored = await openMirrored(await startFake())
  const { kernel, notebook } = mirrored
  for (let n = 0; n < 1100; n++)
    await kernel.data('filetree/createDocWithMd', { notebook, path: `/Note ${n}`, markdown: `Buoy ${n}` })
  await kernel.flush()
  return mirrored
}

fakeTest('of two first reads at once, one follows the other', async () => {
  const { open: another, fetched } = await openLarge()
  const [first, second] = await Promise.all([another(), another()].map(textsOf))
  expect([first.length, second]).toEqual([1100, first])
  // Both fetch the first batch.
  expect(fetched()).toHaveLength(1101 + 500)
})

fakeTest('a first read shows progress, can be stopped and resumed, and is never served in part', async () => {
  const { open: another, proxy, fetched } = await openLarge()
  const stop = ({ done }) => {
    if (done > 0) throw new MootError('BUSY', 'Enough.')
  }
  expect((await failure(another({ onProgress: stop }).list())).message).toBe('Enough.')
  proxy.on('*', faults.dropBefore)
  expect((await failure(another().list())).code).toBe('UNREACHABLE')

  proxy.reset()
  const reports = []
  expect(await textsOf(another({ onProgress: (progress) => reports.push(progress) }))).toHaveLength(1100)
  // The notebook has a hidden document of its own.
  expect(fetched()).toHaveLength(601)
  const shares = reports
    .filter(({ total }) => total < 1e9)
    .map(({ done, total }) => Math.round((100 * done) / total))
  expect(shares).toEqual([0, 83, 100])
  proxy.reset()
  await another().search({ query: 'buoy' })
  expect(proxy.count()).toBe(2)
})
