import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { beforeEach, expect, test } from 'vitest'
import { ENTRIES, entriesOf, open, put, repository, textsOf } from './helpers.js'

const GN = process.env.MOOT_TEST_GN
beforeEach(({ skip }) => skip(!GN, 'set MOOT_TEST_GN to the path of a built gn'))

function shared() {
  const root = repository()
  put(root, ENTRIES, '')
  async function gn(...args) {
    const running = promisify(execFile)(GN, args, { cwd: root, maxBuffer: 2 ** 24 })
    running.child.stdin.end()
    return (await running).stdout
  }
  return { gn, store: open(root) }
}

test('gn reads what we write, edit and remove', async () => {
  const { gn, store } = shared()
  const { id } = await store.save('Zürich <mirror>\nsecond line')
  expect(await gn('show', id)).toContain('Zürich <mirror>')
  await store.edit({ id, text: 'reworded' })
  expect(await gn('search', 'reworded')).toContain(id)
  await store.remove({ ids: [id] })
  expect(await gn('latest')).not.toContain(id)
})

test('we read what gn writes, edits and removes, and its rewrites keep our dissent', async () => {
  const { gn, store } = shared()
  await gn('write', 'deployment', 'first')
  const [{ id, topics }] = await entriesOf(store)
  expect(topics).toEqual(['deployment'])
  const ours = await store.save('ours')
  await store.contest({ id: ours.id, reason: 'no' })
  await gn('edit', id, 'second')
  expect(await textsOf(store)).toEqual(['ours', 'second'])
  await gn('rm', id)
  expect(await entriesOf(store)).toMatchObject([{ text: 'ours', status: 'contested' }])
})

test('gn still reads its file after a text of nearly 1 MB', async () => {
  const { gn, store } = shared()
  const { id } = await store.save('short')
  await store.save('a "b"\n'.repeat(160_000))
  expect(await gn('show', id)).toContain('short')
})

test('rewrites by gn that race our writes and edits lose nothing', async () => {
  const { gn, store } = shared()
  const [theirs, ours] = [await store.save('theirs'), await store.save('ours')]
  const texts = []
  let racing = true
  async function rewrite() {
    try {
      for (let round = 0; round < 30; round++) {
        await gn('edit', theirs.id, `theirs ${round}`)
        await gn('write', 'deployment', `by gn ${round}`)
        texts.push(`by gn ${round}`)
      }
    } finally {
      racing = false
    }
  }
  async function write() {
    for (let round = 0; racing; round++) {
      texts.push((await store.save(`by us ${round}`)).text)
      await store.edit({ id: ours.id, text: `ours ${round}` })
    }
    await store.edit({ id: ours.id, text: 'ours at last' })
  }
  await Promise.all([rewrite(), write()])
  expect(await textsOf(store)).toEqual([...texts, 'theirs 29', 'ours at last'].sort())
})
