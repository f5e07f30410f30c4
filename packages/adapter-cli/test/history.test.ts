import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { worktree } from '../../store-git/test/repository.js'
import { folder, project } from './support/cli.js'
import { hooked } from './support/hook.js'

const REASON = 'Cache the prices in Redis\n\nThe catalogue page was slow.'
const OBJECTION = 'It was the images.'

async function withHistory(made = project()) {
  const repository = worktree(made.root)
  repository.commit('start')
  const hash = repository.commit(REASON, { 'src/prices.ts': '1' })
  await made.ok('kb', 'add', 'history', '--store', 'git')
  const found = async (...args) => (await made.json('search', ...args)).hits.map(({ entry }) => entry)
  return { ...made, ...repository, run: made.run, hash, id: hash.slice(0, 12), found }
}

test('one word brings a commit unasked only if the prompt points at it', async () => {
  const { json, id } = await withHistory()
  expect((await json('context', 'why redis?')).entries).toMatchObject([{ id }])
  expect((await json('context', 'ok, redis it is')).entries).toEqual([])
})

test('history is searched by default, below what the team wrote, and stays out of lists and writes', async () => {
  const { ok, json, found, id, files, run } = await withHistory()
  expect(await ok('search', 'why redis?')).toMatch(new RegExp(`^${id} +history`))
  expect(Object.keys(files()).sort()).toEqual(['.moot', '.moot/config.json', 'a.txt', 'src', 'src/prices.ts'])

  const { entry, similar } = await json('write', 'shop', REASON.replace('\n\n', '. '), '--related', id)
  expect([entry.kb, similar, entry.evidence[0].ref.slice(0, 12)]).toEqual(['project', undefined, id])
  expect((await found('prices in redis')).map((each) => each.id)).toEqual([entry.id, id])
  for (const command of ['latest', 'context'])
    expect((await json(command)).entries).toMatchObject([{ id: entry.id }])
  expect((await json('latest', '--kb', 'history')).entries).toMatchObject([{ id }])
  for (const command of [
    ['check'],
    ['diff'],
    ['export'],

    ['reindex'],
    ['migrate', '--to', 'claims'],
  ])
    expect(await ok(...command)).not.toContain('Redis\\n')

  for (const refused of [
    ['write', 'a', 'b', '--kb', 'history'],
    ['rm', id],
    ['edit', id, 'b'],
    ['init', '--store', 'git'],
    ['migrate', '--to', 'git'],
    ['migrate', '--kb', 'history', '--to', 'jsonl'],
  ])
    expect(await run(refused), refused.join(' ')).toMatchObject({
      status: 1,
      err: expect.stringContaining('read-only'),
    })
})

describe.each([
  ['jsonl', () => {}],
  ['claims', ({ put }) => put('.moot/config.json', { kbs: { project: { store: 'claims' } } })],
  ['gnosis', ({ put }) => put('.gnosis/entries.jsonl', '')],
])('with the project in %s', (_, prepare) => {
  test('a contest goes to the project, and shows on the commit on every path, also once it is reverted', async () => {
    const made = project()
    prepare(made)
    const { ok, json, found, id, hash, revert } = await withHistory(made)
    expect((await json('contest', hash.slice(0, 8), OBJECTION)).entry).toMatchObject({
      id,
      kb: 'project',
      commit: hash,
    })
    const contested = { id, commit: hash, status: 'contested', contests: [{ reason: OBJECTION }] }
    for (const kb of [[], ['--kb', 'history'], ['--kb', 'project']]) {
      expect(await found('redis', ...kb)).toMatchObject([contested])
      expect((await json('latest', ...kb)).entries).toMatchObject([contested])
      expect((await json('show', id, ...kb)).entry).toMatchObject(contested)
      expect((await json('context', '--files', 'src/prices.ts', ...kb)).entries).toMatchObject([contested])
    }
    await ok('check')
    revert(hash, 'Totals were stale.')
    for (const entries of [await found('images'), await found('stale'), (await json('latest')).entries])
      expect(entries).toMatchObject([
        { ...contested, kind: 'rejected', text: expect.stringContaining('stale') },
      ])
  })
})

test('superseding makes an entry of a commit, retracting hides one, and a teammate sees both', async () => {
  const { ok, json, id, hash, commit, git, root } = await withHistory()
  const wrong = commit('Never cache the invoices in Redis')
  const { entry } = await json('supersede', id, 'Prices are cached for an hour.')
  expect(entry).toMatchObject({
    kb: 'project',
    author: 'ann',
    scope: ['src/prices.ts'],
    evidence: [{ ref: hash }],
  })
  expect(entry.commit).toBeUndefined()
  await ok('resolve', wrong, 'retract')
  git('add', '.moot')
  git('commit', '-m', 'memory')
  const clone = join(folder(), 'clone')
  git('clone', '-q', root, clone)
  for (const kb of [[], ['--kb', 'history']])
    expect((await json('-C', clone, 'search', 'redis', ...kb)).hits).toMatchObject([
      { entry: { id: entry.id }, via: id },
    ])
})

test('a change that is refused copies nothing, and an agent only proposes', async () => {
  const { run, json, id, files, userConfig } = await withHistory()
  const before = files()
  for (const refused of [
    ['contest', id, ' '],
    ['contest', id, `Use ${'ghp'}_q7w8e9r0t1y2u3i4o5p6a7s8d9f0g1h2j3k4`],
    ['resolve', id, 'accept', '--agent', 'claude'],
    ['supersede', id, 'Text', '--related', 'nothing'],
  ])
    expect((await run(refused)).status).toBeGreaterThan(0)
  userConfig({ kbs: { project: { writes: 'ask' } } })
  expect((await run(['contest', id, OBJECTION], { terminal: true, input: 'n\n' })).status).toBe(1)
  expect(files()).toEqual(before)
  expect((await run(['support', id], { terminal: true, input: 'y\n' })).status).toBe(0)
  userConfig({})
  expect(await json('supersede', id, 'Text', '--agent', 'claude')).toMatchObject({
    proposed: true,
    entry: { text: REASON },
  })
})

test('hooks give commits for a prompt and a file, but not at the start', async () => {
  const { start, ask, edit, commit, root } = await withHistory(hooked())
  commit('Round the invoice totals half to even', { 'src/invoice.ts': '1' })
  expect(await start()).not.toContain('Redis')
  expect(await ask('why do we cache the prices in Redis?')).toContain('The catalogue page was slow.')
  expect(await edit(join(root, 'src/invoice.ts'))).toContain('half to even')
})
