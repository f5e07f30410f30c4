import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { confirmEntry, createTools } from '../src/index.js'
import { codebase, DB } from './cited.js'
import { failure, NOTE, open } from './folders.js'

test.each([
  ['a changed line', DB.replace('WAL', 'OFF'), 'src/db.ts:3-7', 'src/db.ts:3-7'],
  ['one changed line', `// One\n${DB.replace('WAL', 'OFF')}`, 'src/db.ts:5', 'src/db.ts:6'],
  [
    'lines above and within',
    `// One\n${DB.replace('database\n}', 'database\n  log()\n}')}`,
    'src/db.ts:3-7',
    'src/db.ts:4-9',
  ],
  ['a new first line', DB.replace('connect(path)', 'connect(\n  path,\n)'), 'src/db.ts:3-7', 'src/db.ts:3-9'],
  ['only a move', `\n${DB}`, 'src/db.ts:3-7', 'src/db.ts:4-8'],
  ['a changed file', `${DB}// End\n`, 'src/db.ts', 'src/db.ts'],
])('confirming finds the code after %s', async (_, content, from, to) => {
  const { cite, save, memory } = codebase()
  const { id } = await cite({ ref: from, why: 'kept' }, 'ADR 7')
  save('src/db.ts', content)
  const { entry, reanchored } = await confirmEntry(memory, { id })
  expect(reanchored).toEqual([{ from, to }])
  expect(entry.evidence).toMatchObject([{ ref: 'ADR 7' }, { ref: to, why: 'kept', freshness: 'fresh' }])
})

test('it follows a file that was both renamed and changed, from any folder', async () => {
  const { root, cite, save, commit, memory, states } = codebase({ dir: 'src' })
  const entry = await cite('db.ts:3-7')
  rmSync(join(root, 'src/db.ts'))
  save('store.ts', `\n${DB.replace('WAL', 'OFF')}`)
  save('src/store.ts', 'Another file\n'.repeat(20))
  commit()
  expect(await states(entry)).toEqual(['missing'])
  expect((await confirmEntry(memory, { id: entry.id })).reanchored).toEqual([
    { from: 'src/db.ts:3-7', to: 'store.ts:4-8' },
  ])
})

test('it works in any status, leaves that alone, and stores nothing when all is fresh', async () => {
  const { cite, save, memory } = codebase()
  const { id } = await cite('src/db.ts:3-7')
  await memory.resolve({ id, verdict: 'accept' })
  expect(await confirmEntry(memory, { id })).toMatchObject({ event: null, reanchored: [] })
  save('src/db.ts', DB.replace('WAL', 'OFF'))
  expect((await failure(confirmEntry(memory, { id, revision: 'old' }))).code).toBe('CONFLICT')
  const { entry } = await confirmEntry(memory, { id, author: 'bob' })
  expect(entry).toMatchObject({ status: 'accepted', evidence: [{ freshness: 'fresh' }] })
  expect((await memory.history({ id })).events.at(-1)).toMatchObject({ author: 'bob', upkeep: true })
})

test('two citations that swap places both survive', async () => {
  const { cite, save, memory } = codebase()
  const [a, b] = ['const first = theFirstOfTwoLongLines()\n', 'const second = theSecondOfTwoLongLines()\n']
  save('a.ts', a + b)
  const { id } = await cite({ ref: 'a.ts:1', why: 'first' }, { ref: 'a.ts:2', why: 'second' })
  save('a.ts', b + a)
  expect((await confirmEntry(memory, { id })).entry.evidence).toMatchObject([
    { ref: 'a.ts:1', why: 'second', freshness: 'fresh' },
    { ref: 'a.ts:2', why: 'first', freshness: 'fresh' },
  ])
})

test('code that is gone needs a new ref, and until then nothing changes', async () => {
  const { cite, save, memory, states } = codebase()
  const entry = await cite('src/db.ts:3-7', 'src/db.ts:16-18')
  const { id } = entry
  save('src/db.ts', DB.replace(/export function connect.*?\n}\n\n/s, ''))
  save('src/pool.ts', 'makePool()\n')
  for (const [request, code, said] of [
    [{}, 'NOT_FOUND', '"src/db.ts:3-7" was not found'],
    [{ ref: 'src/typo.ts' }, 'INVALID_INPUT', 'no such file'],
    [{ ref: 'src/pool.ts:1', replaces: 'x.ts' }, 'NOT_FOUND', '"src/db.ts:16-18"'],
    [{ replaces: 'src/db.ts:3-7' }, 'INVALID_INPUT', 'new ref'],
    [{ reff: 'src/pool.ts:1' }, 'INVALID_INPUT', 'Unknown field "reff"'],
  ]) {
    expect(await failure(confirmEntry(memory, { id, ...request }))).toEqual({
      code,
      message: expect.stringContaining(said),
    })
  }
  expect(await states(entry)).toEqual(['stale', 'moved to src/db.ts:10-12'])
  expect((await confirmEntry(memory, { id, ref: './src/pool.ts:1' })).reanchored).toEqual([
    { from: 'src/db.ts:3-7', to: 'src/pool.ts:1' },
    { from: 'src/db.ts:16-18', to: 'src/db.ts:10-12' },
  ])
})

test('a new ref that could replace several citations must say which', async () => {
  const { cite, memory } = codebase()
  const { id } = await cite('src/db.ts:3-7', 'src/db.ts:16-18')
  expect((await failure(confirmEntry(memory, { id, ref: 'src/db.ts:5' }))).message).toContain('Say which')
  const { entry } = await confirmEntry(memory, { id, ref: 'src/db.ts:5', replaces: 'src/db.ts:3-7' })
  expect(entry.evidence.map(({ ref }) => ref)).toEqual(['src/db.ts:16-18', 'src/db.ts:5'])
})

test('F39 text that is no place in the code never replaces a citation, and code that is gone is said to be', async () => {
  const { root, cite, memory, states } = codebase()
  const entry = await cite('src/db.ts:3-7')
  const { id } = entry
  expect((await failure(confirmEntry(memory, { id, gone: 'removed' }))).message).toContain('is not gone')
  rmSync(join(root, 'src/db.ts'))
  for (const ref of ['it still holds', 'kvspkn', '3ebd975', 'https://example.com/db.ts', 'src/', '.', ' '])
    expect(await failure(confirmEntry(memory, { id, ref })), ref).toEqual({
      code: 'INVALID_INPUT',
      message: expect.stringContaining(`moot confirm ${id} --gone`),
    })
  expect(await states(entry)).toEqual(['missing'])
  const { evidence } = (await confirmEntry(memory, { id, gone: 'removed in 3ebd975' })).entry
  expect(evidence).toEqual([{ ref: 'src/db.ts:3-7 (gone: removed in 3ebd975)' }])
})

test("F39 an agent follows a person's citation to its code, and swaps it for nothing else", async () => {
  const { cite, save, memory } = codebase()
  const { id } = await cite('src/db.ts:3-7')
  const own = (await memory.write({ ...NOTE, evidence: ['src/db.ts:3-7'], agent: 'bot' })).entry.id
  const [connect] = /export function connect.*?\n}\n/s.exec(DB)
  save('src/db.ts', DB.replace(connect, ''))
  save('src/pool.ts', `makePool()\n${connect.replace('WAL', 'OFF')}`)
  const asAgent = (request, store = memory) => failure(confirmEntry({ ...store, agent: 'bot' }, request))
  for (const request of [{ ref: 'src/pool.ts:1' }, { ref: 'src/db.ts:12' }, { gone: 'Deleted.' }])
    expect((await asAgent({ id, ...request })).code).toBe('DENIED')
  expect((await asAgent({ id: own, ref: 'src/pool.ts:1' })).code).toBe('no failure')
  expect((await asAgent({ id, ref: 'src/pool.ts:2-6' })).code).toBe('no failure')
  const trusting = { ...memory, trustedAgents: ['bot'] }
  expect((await asAgent({ id, ref: 'src/db.ts:1' }, trusting)).code).toBe('no failure')
})

test('evidence that was stored without a fingerprint gets one', async () => {
  const { store, memory, states } = codebase()
  const { entry } = await store.write({
    ...NOTE,
    evidence: ['src/gone.ts:1', 'src/db.ts:2', 'src/db.ts:3-7'],
  })
  await confirmEntry(memory, { id: entry.id })
  expect(await states(entry)).toEqual([undefined, undefined, 'fresh'])
})

test('an agent sees that an entry is stale, and confirms it through memory_write', async () => {
  const { root, save } = codebase()
  const memory = await open(root)
  const tools = Object.fromEntries((await createTools(memory)).map((tool) => [tool.name, tool]))
  const { id } = (await memory.write({ ...NOTE, evidence: ['src/db.ts:3-7'] })).entry
  save('src/db.ts', `\n${DB.replace('WAL', 'OFF')}`)
  expect((await tools.memory_read.execute({ id })).text).toMatch(/stale/i)
  for (const ref of ['it still holds', 'src/db.ts:17'])
    expect((await tools.memory_write.execute({ action: 'confirm', id, evidence: [ref] })).isError).toBe(true)
  await tools.memory_write.execute({ action: 'confirm', id })
  expect((await memory.get({ id })).entry.evidence).toMatchObject([
    { ref: 'src/db.ts:4-8', freshness: 'fresh' },
  ])
  await tools.memory_write.execute({ action: 'confirm', id, evidence: ['src/db.ts:6'] })
  expect((await memory.get({ id })).entry.evidence).toMatchObject([
    { ref: 'src/db.ts:6', freshness: 'fresh' },
  ])
})
