import { createMemoryStore } from '@mootbook/core'
import { expect, test } from 'vitest'

async function found(query: string, ...texts: string[]) {
  const store = createMemoryStore()
  for (const text of texts) await store.write({ topics: ['misc'], text })
  return (await store.search({ query })).hits.map(({ entry }) => entry.text)
}

test.each([
  [
    'SQLite error: NOT NULL constraint failed: users.email',
    'The "not null constraint failed" error comes from seeding twice',
    'SQLite runs in WAL mode',
  ],
  ['HTTP 404 NOT FOUND', 'The gateway returns 404 Not Found on a stale route', 'HTTP keep-alive is disabled'],
  [
    'ERROR: relation "users" does not exist',
    'A relation does not exist until migrations run',
    'The users table is sharded',
  ],
  ['oauth', 'OAuth2 tokens expire hourly', 'Other tokens never expire'],
  ['SHA-256', 'Hashes are sha256', 'Other hashes are banned'],
  ['utf8', 'Files are UTF-8', 'There are 8 files'],
  ['C++', 'The core is written in C++ for speed', 'Plan C'],
  ['C#', 'The client is written in C# for Windows', 'C++'],
])('%s puts its entry first', async (query, wanted, other) => {
  expect((await found(query, other, wanted))[0]).toBe(wanted)
})

test("another entry's NOT does not turn the operator off", async () => {
  const texts = ['auth uses a token header', 'auth uses cookies', 'The lexer does NOT token-split']
  expect(await found('auth NOT token', ...texts)).toEqual(['auth uses cookies'])
})

test('one version does not find another', async () => {
  expect(await found('node20', 'We left node18 behind')).toEqual([])
})

test('a misspelt filter is refused rather than ignored', async () => {
  const store = createMemoryStore()
  const invalid = { code: 'INVALID_INPUT' }
  await expect(store.search({ query: 'a', topics: ['b'] })).rejects.toMatchObject(invalid)
  await expect(store.list({ statuses: ['contested'] })).rejects.toMatchObject(invalid)
  await expect(store.list({ claim: { subjekt: 'a' } })).rejects.toMatchObject(invalid)
})

test('a writer cannot declare its own evidence checked', async () => {
  const evidence = [{ ref: 'gone.ts:1-2', freshness: 'fresh', material: 'matches', page: 3 }]
  const { entry } = await createMemoryStore().write({ topics: ['misc'], text: 'a', evidence })
  expect(entry.evidence).toEqual([{ ref: 'gone.ts:1-2', page: 3 }])
})
