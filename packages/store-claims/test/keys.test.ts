import { execFile } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { createClaimsStore } from '../src/index.js'
import { Copy, codes, folder, refused } from './support.js'

const keysIn = (dir: string) => readdirSync(join(dir, 'keys')).map((name) => join(dir, 'keys', name))

test('each name has one private key, outside the repository', async () => {
  const root = folder()
  const store = createClaimsStore({ root })
  for (const author of ['Ada', 'ada', '../Ada', 'Zoë', 'Zoe\u0308', 'Ada'])
    await store.write({ topics: ['t'], text: 'x', author })
  await store.close()
  const files = keysIn(join(String(process.env.XDG_CONFIG_HOME), 'mootbook'))
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600, 0o600])
  expect(readdirSync(root, { recursive: true }).filter((name) => String(name).endsWith('.pem'))).toEqual([])
})

test('reads make no key', async () => {
  const ada = new Copy('Ada')
  const id = await ada.claim()
  const { store, ledger, trustDir } = new Copy().pull(ada)
  await Promise.all([store.get({ id }), store.search({ query: 'foo' }), ledger.verify(), ledger.policy()])
  expect(readdirSync(trustDir)).toEqual([])
})

test('an exposed key is made private again, and a damaged one is never replaced', async () => {
  const copy = new Copy('Ada')
  await copy.claim()
  const [file = ''] = keysIn(copy.trustDir)
  chmodSync(file, 0o644)
  await copy.open().ledger.identity()
  expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(codes(copy.warnings)).toContain('KEY_EXPOSED')
  writeFileSync(file, 'damaged')
  await expect(copy.open().ledger.identity()).rejects.toMatchObject(refused('STORAGE', file))
  expect(readFileSync(file, 'utf8')).toBe('damaged')
})

test('processes that start at once make one key, and never fork it', { timeout: 60_000 }, async () => {
  const { root, trustDir, ledger } = new Copy()
  const script = `
    const { createClaimsStore } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))})
    const store = createClaimsStore(${JSON.stringify({ root, trustDir, author: 'Ada' })})
    console.log((await store.ledger.identity()).key)
    for (let count = 0; count < 8; count++) await store.write({ topics: ['t'], text: 'x' })
    await store.close()`
  const run = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script])
  const outputs = await Promise.all([run(), run(), run(), run()])
  expect(new Set(outputs.map(({ stdout }) => stdout)).size).toBe(1)
  expect(keysIn(trustDir)).toHaveLength(1)
  expect(await ledger.verify()).toEqual({ ok: true, events: 32, problems: [], notices: [] })
})
