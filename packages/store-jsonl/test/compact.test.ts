import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { withHooks } from '@mootbook/core/driver'
import { expect, test } from 'vitest'
import {
  commit,
  ENTRIES,
  entriesOf,
  eventLine,
  folder,
  git,
  gnosisLine,
  open,
  put,
  repository,
  snapshot,
  textsOf,
} from './helpers.js'

const LOG = '.moot/log'
const names = (root) => readdirSync(join(root, LOG))
const logText = (root) => Object.values(snapshot(join(root, LOG))).join('')
const fill = (root, count, dir = LOG) => {
  for (let n = 0; n < count; n++) put(root, `${dir}/old-${n}.jsonl`, `${eventLine(`old ${n}`)}\n`)
}

function committed(count = 8) {
  const root = repository()
  fill(root, count)
  commit(root)
  return { root, store: open(root) }
}

/** Does each side's work on a branch of its own, and leaves `main` checked out. */
async function diverge(root, onSide, onMain) {
  git(root, 'checkout', '-b', 'side')
  await onSide()
  commit(root)
  git(root, 'checkout', 'main')
  await onMain()
  commit(root)
}

test('entries and their dissent stay the same, also for one who clones after "git commit -a"', async () => {
  const { root, store } = committed()
  await store.contest({ id: (await entriesOf(store))[0].id, reason: 'no' })
  commit(root)
  const before = await entriesOf(store)
  expect(await store.compact()).toEqual({ before: 9, after: 1 })
  expect(await entriesOf(store)).toEqual(before)
  git(root, 'commit', '-am', 'Compact')
  const clone = folder()
  git(clone, 'clone', root, '.')
  expect(names(clone)).toHaveLength(1)
  expect(await entriesOf(open(clone))).toEqual(before)
  expect(await store.compact()).toEqual({ before: 1, after: 1 })
})

test('a write after compacting does not touch the pack', async () => {
  const { root, store } = committed()
  await store.compact()
  await store.save('later')
  expect(names(root)).toHaveLength(2)
})

test.each(['merge', 'rebase'])('%s: a branch that wrote and contested meanwhile', async (how) => {
  const { root, store } = committed()
  const [{ id }] = await entriesOf(store)
  const argue = async () => {
    await store.save('from the side')
    await store.contest({ id, reason: 'no' })
  }
  await diverge(root, argue, store.compact)
  git(root, how, 'side')
  expect(await textsOf(store)).toHaveLength(9)
  expect((await store.get({ id })).entry.status).toBe('contested')
})

test('two branches that compact merge, though one segment is most of the log', async () => {
  const { root, store } = committed()
  put(root, `${LOG}/big.jsonl`, Array.from({ length: 60 }, (_, n) => `${eventLine(`big ${n}`)}\n`).join(''))
  commit(root)
  const before = await entriesOf(store)
  await diverge(root, store.compact, store.compact)
  git(root, 'merge', 'side')
  expect(names(root)).toHaveLength(3)
  expect(await entriesOf(store)).toEqual(before)
})

test.each(['add', 'rm'])(
  'a purge meanwhile conflicts; after "git %s" it hides the copy, and a second erases it',
  async (settle) => {
    const { root, store } = committed()
    const { key } = (await entriesOf(store)).find(({ text }) => text === 'old 3')
    const purge = () => store.remove({ ids: [key], purge: true })
    await diverge(root, purge, store.compact)
    expect(() => git(root, 'merge', 'side')).toThrow()
    expect(git(root, 'diff', '--name-only', '--diff-filter=U')).toBe(`${LOG}/old-3.jsonl`)
    git(root, settle, `${LOG}/old-3.jsonl`)
    commit(root)
    expect(await textsOf(store)).toEqual([0, 1, 2, 4, 5, 6, 7].map((n) => `old ${n}`))
    expect(logText(root)).toContain('old 3')
    await purge()
    expect(logText(root)).not.toContain('old 3')
  },
)

test('files as people save them are joined; untracked ones and those with a bad line stay', async () => {
  const { root, store } = committed()
  put(root, `${LOG}/windows.jsonl`, Buffer.from(`\ufeff${eventLine('wide')}\r\n`, 'utf16le'))
  put(root, `${LOG}/unended.jsonl`, `\ufeff${eventLine('unended')}`)
  put(root, `${LOG}/bad.jsonl`, `${eventLine('beside a bad line')}\n{"v":1,`)
  commit(root)
  put(root, `${LOG}/private.jsonl`, `${eventLine('private')}\n`)
  const before = await entriesOf(store)
  expect(await store.compact()).toEqual({ before: 12, after: 3 })
  expect(names(root)).toEqual(expect.arrayContaining(['bad.jsonl', 'private.jsonl']))
  expect(await entriesOf(store)).toEqual(before)
})

test("outside git every segment is joined, and Gnosis's file is left alone", async () => {
  const root = folder()
  const line = `${gnosisLine('abcdef', 'from gn')}\n`
  put(root, ENTRIES, line)
  fill(root, 6, '.gnosis/log')
  const store = open(root)
  expect(await store.compact()).toEqual({ before: 6, after: 1 })
  expect(readFileSync(join(root, ENTRIES), 'utf8')).toBe(line)
  expect(await textsOf(store)).toHaveLength(7)
})

test('when git cannot stage the pack, or writes are refused, the log stays as it was', async () => {
  const { root, store } = committed()
  const before = snapshot(root)
  const lock = put(root, '.git/index.lock', '')
  await expect(store.compact()).rejects.toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining('index.lock'),
  })
  rmSync(lock)
  const guarded = withHooks(store, [{ permit: () => Promise.reject(new Error('refused')) }])
  await expect(guarded.compact()).rejects.toThrow('refused')
  expect(snapshot(root)).toEqual(before)
})

test('a write among many small segments suggests compacting, and no longer once that is done', async () => {
  const root = folder()
  fill(root, 2001)
  const [first, second] = [open(root), open(root)]
  await first.save('one')
  expect(first.warnings).toMatchObject([{ code: 'MANY_SEGMENTS' }])
  await first.compact()
  await second.save('two')
  expect(second.warnings).toEqual([])
  expect(await textsOf(second)).toHaveLength(2003)
})
