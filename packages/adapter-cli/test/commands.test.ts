import { describe, expect, test } from 'vitest'
import { key, project } from './support/cli.js'

test('write takes every option, and prints the id alone in a pipe', async () => {
  const p = project()
  p.put('a.ts', 'one()\ntwo()\n')
  const related = [await p.add('one'), await p.add('two')]
  const options = `--related ${related} --kind decision --confidence 80% --evidence a.ts:1-2 --claim db is -sqlite --evidence=b.md`
  const out = await p.ok('write', ...options.split(' '), 'KeymasterAuth, db', 'We chose SQLite.')
  expect(out).toMatch(/^[a-z]{6}\n$/)
  expect(await p.json('show', out.trim())).toEqual({
    entry: expect.objectContaining({
      topics: ['keymaster-auth', 'db'],
      text: 'We chose SQLite.',
      related,
      kind: 'decision',
      confidence: 80,
      evidence: [{ ref: 'a.ts:1-2', fingerprint: expect.any(String), freshness: 'fresh' }, { ref: 'b.md' }],
      claim: { subject: 'db', predicate: 'is', object: '-sqlite' },
    }),
  })
  expect(await p.ok('show', out.trim())).toContain(
    `claim: db · is · -sqlite\nconfidence: 80\nrelated: ${related.join(', ')}\n\nWe chose`,
  )
})

test('each change answers --json with {entry}', async () => {
  const p = project()
  const change = async (...args) => {
    const result = await p.json(...args)
    expect(Object.keys(result)).toEqual(['entry'])
    return result.entry
  }
  const { id } = await change('write', 'db', 'First')
  expect(await change('edit', id, 'Second')).toMatchObject({ id, text: 'Second', status: 'proposed' })
  expect((await change('evidence', id, 'a.ts')).evidence).toEqual([{ ref: 'a.ts' }])
  expect(await change('support', id, 'Seen', '--author', 'bob', '--evidence', 'b.ts')).toMatchObject({
    status: 'supported',
    supports: [{ author: 'bob', note: 'Seen', evidence: [{ ref: 'b.ts' }] }],
  })
  expect(await change('contest', id, 'Wrong', '--evidence', 'c.ts')).toMatchObject({
    status: 'contested',
    contests: [{ reason: 'Wrong', evidence: [{ ref: 'c.ts' }] }],
  })
  expect(await change('resolve', id, 'accept', 'Fine')).toMatchObject({
    status: 'accepted',
    resolution: { note: 'Fine' },
  })
  const next = await change(
    'supersede',
    id,
    'Third',
    '--topics',
    'x,y',
    '--kind',
    'finding',
    '--evidence',
    'd.ts',
  )
  expect(next).toMatchObject({
    supersedes: id,
    topics: ['x', 'y'],
    kind: 'finding',
    evidence: [{ ref: 'd.ts' }],
  })
  expect((await change('resolve', next.id, 'retract')).status).toBe('retracted')
})

test('edit changes fields alone, and says when nothing changed', async () => {
  const p = project()
  const id = await p.add('Kept', { related: [await p.add('Other')] })
  const { out } = await p.run(['edit', id, '--topics', 'ci', '--related', '', '--confidence', '5'], {
    input: 'not for moot',
  })
  expect(out).toBe(`${id}  proposed\n`)
  expect(await p.get(id)).toMatchObject({ text: 'Kept', topics: ['ci'], related: [], confidence: 5 })
  expect(await p.ok('edit', id, 'Kept')).toBe('no changes\n')
})

test("support of one's own entry warns that it does not count", async () => {
  const p = project()
  const id = await p.add('Mine')
  expect(await p.run(['support', id])).toEqual({
    status: 0,
    out: `${id}  proposed\n`,
    err: expect.stringContaining('not counted'),
  })
})

test('search, latest and topics: shapes, limits and filters', async () => {
  const p = project()
  const note = await p.add('cache note')
  const rule = await p.add('cache rule', { topics: ['ci', 'db1'], kind: 'constraint' })
  const gone = await p.add('cache myth')
  await p.seed((memory) => memory.resolve({ id: gone, verdict: 'retract' }))

  expect(await p.json('search', 'note')).toEqual({
    hits: [{ entry: await p.get(note), score: expect.any(Number), snippet: 'cache note' }],
  })
  expect(await p.json('latest')).toEqual({ entries: [await p.get(rule), await p.get(note)] })
  expect(await p.json('search', 'absent')).toEqual({ hits: [] })
  for (const command of [['search', 'cache'], ['latest']]) {
    const ids = async (...options) => (await p.ok(...command, ...options)).match(/^\w+/gm).sort()
    expect(await ids('--limit=1')).toHaveLength(1)
    expect(await ids('--all')).toEqual([note, rule, gone].sort())
    expect(await ids('--topic', 'ci')).toEqual([rule])
    expect(await ids('--kind', 'note')).toEqual([note])
    expect(await ids('--status', 'retracted,accepted')).toEqual([gone])
  }
  expect(await p.ok('topics')).toBe('2  db1\n1  ci\n')
  expect((await p.json('topics')).topics[0]).toEqual({ topic: 'db1', count: 2 })
  expect(await p.json('reindex')).toEqual({ reindexed: true })
  expect(await p.ok('compact')).toContain('Nothing to compact')
  expect(await p.run(['search', 'note', 'AND', 'rule'])).toMatchObject({
    status: 0,
    err: expect.stringContaining('Nothing matches the query exactly'),
  })
})

test('show takes an id prefix, a topic, or a word that is both', async () => {
  const p = project()
  p.segment([
    { id: key('authxx'), topics: ['misc'], text: 'By id' },
    { id: key('bbbbbb'), topics: ['auth', 'key-store'], text: 'By topic' },
  ])
  expect(await p.json('show', 'authx')).toEqual({ entry: expect.objectContaining({ text: 'By id' }) })
  expect(await p.json('show', 'KeyStore')).toEqual({
    entries: [expect.objectContaining({ text: 'By topic' })],
  })
  expect(await p.json('show', 'auth')).toMatchObject({
    entry: { text: 'By id' },
    entries: [{ text: 'By topic' }],
  })
  expect(await p.ok('show', 'auth')).toMatch(/By id\n\ntopic: auth \(1 entry\)\n.*By topic/s)
})

describe('rm', () => {
  test('removes all or nothing, and warns of dangling links', async () => {
    const p = project()
    const [first, second, disputed] = [await p.add('one'), await p.add('two'), await p.add('three')]
    const linking = await p.add('four', { related: [first] })
    await p.seed((memory) => memory.contest({ id: disputed, reason: 'No' }))
    const before = p.files()
    expect([
      (await p.run(['rm', first, 'oooooo'])).status,
      (await p.run(['rm', first, disputed])).status,
    ]).toEqual([1, 1])
    expect(p.files()).toEqual(before)

    expect(await p.run(['rm', first, second])).toEqual({
      status: 0,
      out: `${first}\n${second}\n`,
      err: expect.stringContaining(`${linking} still lists the removed entry ${first}`),
    })
    expect(await p.json('rm', linking)).toMatchObject({
      entry: { id: linking, status: 'removed' },
      dangling: [],
    })
    expect((await p.json('latest', '--all')).entries.map(({ id }) => id)).toEqual([disputed])
  })

  test('--purge erases a contested entry, and does not echo it', async () => {
    const p = project()
    const id = await p.add('hunter2')
    await p.seed((memory) => memory.contest({ id, reason: 'hunter2 is a password' }))
    const { status, out, err } = await p.run(['rm', '--purge', id, '--json'])
    expect([status, err]).toEqual([0, expect.stringContaining('Git history')])
    expect(out + JSON.stringify(p.files())).not.toContain('hunter2')
  })
})

describe('search finds', () => {
  const finds = async (cases) => {
    const p = project()
    await p.add('Unrelated filler')
    for (const [text, ...queries] of cases) {
      await p.add(text)
      for (const query of queries)
        expect((await p.json('search', query)).hits[0]?.entry.text, query).toBe(text)
    }
  }

  test('F1: terms with punctuation or a stray operator', () =>
    finds([
      ...['rate-limit', 'app.config.ts', 'src/db', 'node:fs', "can't", 'size"10', '--no-verify'].map(
        (term) => [`Mind ${term} here`, term],
      ),
      ['The retry-loop spins', 'retry-loop AND'],
    ]))

  test('F2: Chinese and Japanese', () =>
    finds([
      ['部署之前必须清空缓存', '缓存', '清空缓存'],
      ['本番ではキャッシュを使わない', 'キャッシュ'],
    ]))

  test('F3: words with and without their accents', () =>
    finds([['Décision: keep the Zürich mirror', 'decision', 'zurich', 'Z\u00fcrich', 'Zu\u0308rich']]))

  test('F4: the answer to a whole question, with more words ranked higher', async () => {
    const p = project()
    const ids = [await p.add('Webhooks retry three times'), await p.add('Webhooks are signed')]
    expect((await p.ok('search', 'why do our webhooks retry so often?')).match(/^\w+/gm)).toEqual(ids)
  })
})

test('the help opens with the everyday commands, and ends with the options', async () => {
  const { out } = await project().run(['--help'])
  expect(out).toMatch(/after it\.\n\nEveryday:\n {2}init .*\nReading:\n.*\nOptions:\n.*--help [^\n]*\n$/s)
})
