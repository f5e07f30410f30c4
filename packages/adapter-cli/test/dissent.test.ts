import { expect, test } from 'vitest'
import { project } from './support/cli.js'

test('every listing shows the status, the open contests and the replacement', async () => {
  const p = project()
  const id = await p.add('The port is 8080')
  await p.seed((memory) => memory.contest({ id, reason: 'Staging differs', author: 'bob' }))
  for (const command of [['search', 'port'], ['latest'], ['show', id], ['show', 'db1']]) {
    expect(await p.ok(...command)).toMatch(new RegExp(`${id}  contested.*by bob.*Staging differs`, 's'))
  }

  const next = (await p.ok('supersede', id, 'It listens on 9090')).trim()
  for (const command of [['search', '8080'], ['latest'], ['show', next], ['show', 'db1']]) {
    expect(await p.ok(...command)).toMatch(
      new RegExp(`${next}  proposed.*9090.*replaces ${id}.*Staging differs`, 's'),
    )
  }
  for (const command of [
    ['search', '8080', '--all'],
    ['latest', '--all'],
    ['show', id],
    ['show', 'db1', '--all'],
  ]) {
    expect(await p.ok(...command)).toMatch(new RegExp(`${id}  superseded.*replaced by ${next}`, 's'))
  }
})

test('a listing counts the contests that it has no room for', async () => {
  const p = project()
  const id = await p.add('Tabs')
  await p.seed(async (memory) => {
    for (let n = 0; n < 12; n++) await memory.contest({ id, reason: `Spaces ${n}` })
  })
  expect(await p.ok('latest')).toContain(`! 2 more contests: moot show ${id}`)
})

test('show draws the argument as a tree', async () => {
  const p = project()
  p.put('db.ts', 'open()\n'.repeat(9))
  const id = await p.add('We chose SQLite.', { evidence: ['db.ts:1-9'] })
  await p.seed(async (memory) => {
    await memory.support({ id, note: 'Fast enough.', author: 'bob <bob@example.com>' })
    await memory.contest({
      id,
      reason: 'It locks up\non NFS.',
      evidence: ['nfs.log'],
      author: 'cy',
      agent: 'pi',
    })
    await memory.resolve({ id, verdict: 'accept', note: 'We have no NFS.' })
  })
  expect((await p.ok('show', id)).replace(/\d{4}-\d\d-\d\d/g, 'DAY')).toBe(`${id}  accepted  note
topics: db1
author: ann
created: DAY

We chose SQLite.
├─ evidence db.ts:1-9 (fresh)
├─ support by bob DAY
│  Fast enough.
├─ contest by pi for cy DAY
│  It locks up
│  on NFS.
│  ├─ evidence nfs.log
│  └─ answered by ann DAY
└─ accepted by ann DAY
   We have no NFS.
`)
})

test('edits on two branches show as a conflict until resolve --pick', async () => {
  const p = project()
  const commit = () => {
    p.git('add', '.')
    p.git('commit', '-qm', 'memory')
  }
  const id = await p.add('Retry three times')
  commit()
  p.git('checkout', '-qb', 'other')
  await p.ok('edit', id, 'Retry five times', '--author', 'bob')
  commit()
  p.git('checkout', '-q', 'main')
  await p.ok('edit', id, 'Retry twice')
  commit()
  p.git('merge', '-qm', 'merge', 'other')

  for (const out of [await p.ok('search', 'retry'), await p.ok('latest')]) {
    expect(out).toContain(`${id}  contested`)
    expect(out).toContain('! conflicting edit by bob: Retry five times')
    expect(out).toContain('! conflicting edit by ann: Retry twice')
  }
  const shown = await p.ok('show', id)
  expect(shown).toContain(`moot resolve ${id} --pick <side>`)
  expect(JSON.parse((await p.run(['resolve', id, 'accept', '--json'])).out).error.code).toBe('PICK_REQUIRED')
  const [, side] = /(\w+) edit by bob/.exec(shown)
  expect((await p.json('resolve', id, '--pick', side)).entry).toMatchObject({
    text: 'Retry five times',
    status: 'proposed',
    conflict: null,
  })
})
