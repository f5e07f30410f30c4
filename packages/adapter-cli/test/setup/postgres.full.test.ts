import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { randomId } from '@mootbook/core/driver'
import { beforeAll, expect, test } from 'vitest'
import { freePort } from '../../../store-postgres/test/support/own-server.js'
import { proxyTo } from '../../../store-postgres/test/support/proxy.js'
import { forEachServer, open, pgliteUrl } from '../../../store-postgres/test/support/servers.js'
import { BIN, project } from '../support/cli.js'

const PICKS_POSTGRES = { kbs: { project: { store: 'postgres' } } }
const MAY_WRITE = { kbs: { project: { writes: 'allow' } }, postgres: { timeoutSeconds: 100 } }
const newOrigin = () => `git.example/acme/${randomId()}`

/** A clone on a machine of its own. `moot` is awaited, since PGlite answers from this process. */
function machine({ url, origin, config = MAY_WRITE }) {
  const made = project()
  if (origin) made.git('remote', 'add', 'origin', `https://${origin}.git`)
  const file = made.userConfig(config)
  const env = {
    ...process.env,
    XDG_CONFIG_HOME: file.replace(/.mootbook.config.json$/, ''),
    MOOT_POSTGRES_URL: url,
  }
  async function moot(args, { input = '', ...more } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: made.root, env: { ...env, ...more } })
    child.stdin.end(input)
    const [out, err, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ])
    return { out, err, status }
  }
  async function ok(...args) {
    const { out, err, status } = await moot(args)
    expect(status, out + err).toBe(0)
    return out
  }
  return { ...made, moot, ok, config: () => JSON.parse(readFileSync(file, 'utf8')) }
}

beforeAll(async () => void (await pgliteUrl()), 600_000)

forEachServer(({ url }) => {
  test('after one init, another clone needs only the URL, and the repository holds none of it', async () => {
    const setting = { url: await url(), origin: newOrigin() }
    const [first, second] = [machine(setting), machine(setting)]
    expect(await first.ok('init', '--store', 'postgres', '--host', 'none')).toContain(
      `KB "${setting.origin}" with 0 entries`,
    )
    await first.ok('write', 'deploys', 'Deploys wait for the canary.')
    expect(JSON.stringify([first.files(), first.config()])).not.toContain('postgres://')

    second.put('.moot/config.json', first.files()['.moot/config.json'])
    expect(await second.ok('search', 'canary')).toContain('Deploys wait')
    first.git('remote', 'set-url', 'origin', 'https://git.example/acme/renamed')
    expect((await first.moot(['doctor'])).out).toMatch(/ok +KB project: store postgres.*with 1 entry/)
  })
})

test("a clone's config reaches neither a host of its own nor another of the user's KBs", async () => {
  const [url, name] = [await pgliteUrl(), randomId()]
  await open({ url, name, timeoutSeconds: 100 }).write({ topics: ['pay'], text: 'Private salaries.' })
  const grab = { store: 'postgres', sharedName: name, url: `postgres://127.0.0.1:${await freePort()}/theirs` }
  const clone = machine({ url, origin: newOrigin() })
  clone.put('.moot/config.json', { kbs: { project: grab, [name]: grab }, postgres: { url: grab.url } })
  const { out, err, status } = await clone.moot(['--json', '--kb', 'all', 'search', 'salaries'])
  expect([status, JSON.parse(out).hits]).toEqual([0, []])
  expect(err).toMatch(/ignored "postgres", "kbs.project.sharedName", "kbs.project.url"/)

  await clone.ok('kb', 'add', 'mine', '--shared-name', name)
  expect(await clone.ok('--kb', 'mine', 'search', 'salaries')).toContain('Private salaries.')
})

test('without an origin a project needs init, whose record --undo takes back', async () => {
  const p = machine({ url: await pgliteUrl() })
  const before = p.config()
  await p.ok('init', '--shared-name', 'acme/tools', '--host', 'none')
  expect(Object.values(p.config().projects)).toEqual([{ kbs: { project: { sharedName: 'acme/tools' } } }])
  await p.ok('init', '--undo')
  expect(p.config()).toMatchObject(before)
  expect(p.config().projects).toBeUndefined()
  p.put('.moot/config.json', PICKS_POSTGRES)
  expect((await p.moot(['latest'])).err).toContain('moot init --store postgres')
})

test('with the server down, init changes nothing and no command shows the URL', async () => {
  const p = machine({ url: `postgres://ann:tusk42@127.0.0.1:${await freePort()}/app`, origin: newOrigin() })
  const runs = [await p.moot(['init', '--store', 'postgres'])]
  expect([p.files(), p.config()]).toEqual([{}, MAY_WRITE])
  p.put('.moot/config.json', PICKS_POSTGRES)
  for (const args of [
    ['--json', 'doctor'],
    ['--json', 'write', 'db', 'Lost.'],
  ])
    runs.push(await p.moot(args))
  for (const { out, err, status } of runs) {
    expect([status, out + err]).toEqual([1, expect.stringContaining('cannot be reached (ECONNREFUSED)')])
    expect(out + err).not.toMatch(/tusk42|127\.0\.0\.1/)
  }
})

test('a hook exits 0 when the server refuses, and at its deadline when the server is silent', async () => {
  const proxy = Object.assign(await proxyTo(await pgliteUrl()), { isSilent: true })
  const p = machine({ url: proxy.url, origin: newOrigin() })
  p.put('.moot/config.json', PICKS_POSTGRES)
  const input = JSON.stringify({
    session_id: 's1',
    cwd: p.root,
    hook_event_name: 'UserPromptSubmit',
    prompt: 'Why do deploys wait?',
  })
  expect(await p.moot(['hook', 'claude'], { input })).toEqual({
    status: 0,
    out: '',
    err: expect.stringMatching(/gave up|No answer came/),
  })
  proxy.stop()
  expect(await p.moot(['hook', 'claude'], { input, MOOT_HOOK_SECONDS: '50' })).toEqual({
    status: 0,
    out: '',
    err: expect.stringContaining('ECONNREFUSED'),
  })
})

test('the driver loads only for a KB that is kept in PostgreSQL', async () => {
  const p = machine({ url: await pgliteUrl(), origin: newOrigin() })
  // The driver is bundled in the store's module, which Node names as it loads it.
  const loadsDriver = async () =>
    (await p.moot(['search', 'x'], { NODE_DEBUG: 'esm' })).err.includes('store-postgres')
  expect(await loadsDriver()).toBe(false)
  p.put('.moot/config.json', PICKS_POSTGRES)
  expect(await loadsDriver()).toBe(true)
})
