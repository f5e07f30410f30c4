import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseMessage } from '../src/message.js'
import { repository } from './repository.js'

const parse = (message, { author = 'Ann <ann@example.com>', parents = ['a'] } = {}) =>
  parseMessage({ hash: '', date: '', message, author, parents })

test('a commit is a read-only record with its hash, author, date and files', async () => {
  const { commit, open, git } = repository()
  const text = 'pool: keep one connection\n\nThe server drops the second.'
  const hash = commit(`${text}\n\nSigned-off-by: Ann <ann@example.com>`, {
    'src/pool.ts': '1',
    'dé jà/[id].ts': '2',
  })
  const store = open()
  const record = {
    id: hash.slice(0, 12),
    commit: hash,
    text,
    author: 'Ann <dev@example.com>',
    createdAt: new Date(git('log', '--format=%aI')).toISOString(),
    scope: ['dé jà/[id].ts', 'src/pool.ts'],
  }
  for (const id of [hash, hash.slice(0, 7), hash.toUpperCase()])
    expect(await store.entry(id)).toMatchObject(record)
  expect(await store.find('why only one connection?')).toEqual([hash])
  await expect(store.entry(hash.slice(0, 4))).rejects.toMatchObject({ code: 'NOT_FOUND' })

  const id = hash
  for (const change of [
    store.write({ topics: ['a'], text: 'b' }),
    store.edit({ id, text: 'b' }),
    store.remove({ ids: [id] }),
    store.contest({ id, reason: 'b' }),
  ])
    await expect(change).rejects.toMatchObject({ code: 'UNSUPPORTED' })
})

test.each([
  '',
  'wip',
  'WIP: half of the new parser',
  'fix tests',
  'Fix a typo in the guide',
  'Update README.md',
  'Bump version to 1.2.3',
  'chore(release): 2.4.0 [skip ci]',
  'chore: release v1.2.3',
  'v10.20.30-rc.1',
  'Update lodash to 4.17.21',
  'fixup! pool: keep one connection',
  'tidy up\n\nSigned-off-by: Ann Other <ann@example.com>\nChange-Id: I123',
  'tidy up\n\nCloses #123\nBug: https://example.com/1',
])('%j gives no reason', (message) => expect(parse(message).givesReason).toBe(false))

test.each([
  'pool: retry when the server resets',
  'Release the lock before the callback runs',
  'Bump lodash to 4.17.21\n\nOlder versions pollute the prototype.',
  'wip\n\nThe lock must be taken first.',
  'Соединение закрываем до повторной попытки',
  '部署之前必须清空缓存',
])('%j gives a reason', (message) => expect(parse(message).givesReason).toBe(true))

test("a bot's commit is left out, unless it merges what people wrote", () => {
  const message = 'Update the pool\n\nThe server drops the second connection.'
  for (const author of [
    'dependabot[bot] <1@example.com>',
    'Renovate Bot <r@example.com>',
    'release-bot <r@example.com>',
  ])
    expect(parse(message, { author }).givesReason).toBe(false)
  expect(parse(message, { author: 'Jo Talbot <abbot@example.com>' }).givesReason).toBe(true)
  expect(parse(message, { author: 'queue[bot] <q@example.com>', parents: ['a', 'b'] }).givesReason).toBe(true)
})

test('trailers go, and a sentence that looks like one stays', () => {
  const kept = 'Keep one connection\n\nSide-by-side: two were slower.\nFixes: 1234567 ("Add a pool")'
  const trailers = 'Co-authored-by: Bo <bo@example.com>\nChange-Id: I1\n(cherry picked from commit 7654321)'
  expect(parse(`${kept}\n${trailers}\n`.replaceAll('\n', '\r\n'))).toMatchObject({
    text: kept,
    named: ['1234567'],
  })
})

test("a merge counts if it carries a pull request's text, and has the files that it brought", async () => {
  const { commit, git, head, open } = repository()
  commit('start')
  const merge = (branch, message) => {
    git('checkout', '-qb', branch)
    commit('wip', { [`${branch}.ts`]: branch })
    git('checkout', '-q', 'main')
    git('merge', '--no-ff', '--log', '-m', message, branch)
    return head()
  }
  merge('plain', "Merge branch 'plain' of example.com:shop into main")
  const hash = merge(
    'queue',
    'Merge pull request #12 from ann/queue\n\nQueue the exports\n\nThey timed out in the request.',
  )
  const summary = merge('mail', "Merge branch 'mail'\n\nInvoices are now sent by mail.")
  const store = open()
  expect(await store.all()).toEqual([summary, hash])
  expect(await store.all({ file: 'mail.ts' })).toEqual([])
  expect(await store.entry(hash)).toMatchObject({
    text: 'Queue the exports (#12)\n\nThey timed out in the request.',
    scope: ['queue.ts'],
  })
})

test('a sweeping commit has only the files that it creates', async () => {
  const { commit, open } = repository()
  const many = (text) => Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`${at}.ts`, text + at]))
  const first = commit('Import the code of the old shop', many('a'))
  const second = commit('Log through one shared helper', { ...many('b'), 'log.ts': '1' })
  const store = open()
  expect([(await store.entry(first)).scope, (await store.entry(second)).scope]).toEqual([
    undefined,
    ['log.ts'],
  ])
})

test('a message in another encoding reads as it was written', async () => {
  const { commit, git, open } = repository()
  git('config', 'i18n.commitEncoding', 'ISO-8859-1')
  const hash = commit(Buffer.from('Keep the Zürich mirror for now', 'latin1'))
  expect((await open().entry(hash)).text).toBe('Keep the Zürich mirror for now')
})

test('a message with a credential is left out, and none of it reaches the index', async () => {
  const { commit, revert, open, cacheDir } = repository()
  const secret = 'q7w8e9r0t1y2u3i4o5p6a7s8d9f0g1h2j3k4'
  commit('start')
  const leak = commit(`Log in to the registry\n\nUse ${'ghp'}_${secret} until Monday.`)
  const tried = commit('Cache the registry token in memory')
  revert(tried, `It leaked ${'ghp'}_${secret} to the log.`)
  const store = open()
  expect(await store.find('registry')).toEqual([tried])
  expect((await store.entry(tried)).kind).toBe('rejected')
  await expect(store.entry(leak)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  const files = readdirSync(cacheDir, { recursive: true }).filter((name) => /\.db/.test(name))
  const bytes = files.map((name) => readFileSync(join(cacheDir, name), 'latin1')).join()
  expect(bytes).toContain('registry')
  expect(bytes).not.toContain(secret)
})
