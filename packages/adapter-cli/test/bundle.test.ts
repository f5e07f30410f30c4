import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder, project } from './support/cli.js'

/** Makes the built program report all the JavaScript that it reads. */
const SPY = `const fs = require('node:fs')
  const { readFileSync } = fs
  fs.readFileSync = (file, ...rest) => {
    const content = readFileSync(file, ...rest)
    if (typeof content === 'string' && /\\.c?js$/.test(file)) fs.writeFileSync(process.env.LOADED, content, { flag: 'a' })
    return content
  }`

/** Text that only the code of each of these holds. */
const COLD = {
  init: '.moot/init.json',
  import: 'markdown-it',
  secretlint: '@secretlint/',
  editor: 'moot-edit-',
}

async function loadedBy(args, input?) {
  const p = project()
  await p.add('Webhooks retry three times.')
  const NODE_OPTIONS = `--require "${p.put(join(folder(), 'spy.cjs'), SPY)}"`
  const env = { NODE_OPTIONS, LOADED: p.put('loaded', ''), MOOT_HOOK_SECONDS: '60' }
  expect(p.spawn(args, { env, input })).toEqual({
    status: 0,
    out: expect.stringContaining('three times'),
    err: '',
  })
  const { loaded } = p.files()
  return Object.entries({ ...COLD, commander: 'commander.unknownOption' })
    .filter(([, text]) => loaded.includes(text))
    .map(([name]) => name)
}

test('a search loads no code for set-up, import, credentials or the editor', async () => {
  expect(await loadedBy(['search', 'webhooks'])).toEqual(['commander'])
})

test('a hook loads none of that, nor the parser of command lines', async () => {
  expect(await loadedBy(['hook', 'claude'], '{"hook_event_name":"SessionStart"}')).toEqual([])
})

test("the bundled rules refuse a vendor's token", () => {
  const token = ['lin', 'api', 'Zq8Lw3Xr7Tn2Vb6Km9Pd4Hs1Jf5Gc0YaEuRiOtWx'].join('_')
  expect(project().spawn(['write', 'db', `We tried ${token} once.`])).toMatchObject({
    status: 1,
    err: expect.stringContaining('--allow-secret'),
  })
})

test("the user's own ES modules load through the code cache: a store and an embedder", async () => {
  const p = project()
  await p.add('Webhooks retry three times.')
  const embedder = `export const model = 'one'; export const embed = () => { throw new Error('The embedder was loaded.') }`
  const store = `export function openStore() { throw new Error('The store was loaded.') }`
  p.userConfig({
    embeddings: { module: p.put(join(folder(), 'embed.mjs'), embedder) },
    stores: { theirs: p.put(join(folder(), 'store.mjs'), store) },
    kbs: { team: { store: 'theirs' } },
  })
  expect(p.spawn(['search', 'webhooks']).err).toContain('The embedder was loaded.')
  expect(p.spawn(['latest', '--kb', 'team']).err).toContain('The store was loaded.')
})
