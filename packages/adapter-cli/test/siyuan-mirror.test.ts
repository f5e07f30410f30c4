import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { faults, reportEncrypted, startProxy } from '../../store-siyuan/test/support/proxy.js'
import { folder, runMoot } from './support/cli.js'
import { hooked, textOf } from './support/hook.js'
import { setup } from './support/setup.js'

const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'webhook retries' }
const START = { hook_event_name: 'SessionStart', source: 'startup' }
const NOTE = 'Webhook retries stop after three attempts, because the walrus vendor bans a fourth.'

/** SiYuan 3.8 behind a proxy, with one note. */
async function startSiyuan() {
  const kernel = await startFake({ profile: '3.8' })
  const notebook = await kernel.newNotebook()
  const note = (path, markdown) => kernel.data('filetree/createDocWithMd', { notebook, path, markdown })
  await note('/Webhook retries', NOTE)
  await kernel.flush()
  const proxy = await startProxy(kernel)
  return { kernel, notebook, note, proxy, siyuan: { url: proxy.url, token: kernel.token } }
}

async function openUser() {
  const server = await startSiyuan()
  const [{ root, env }, config, cache] = [setup(), folder(), folder()]
  const file = join(config, 'mootbook/config.json')
  mkdirSync(join(config, 'mootbook'))
  writeFileSync(file, JSON.stringify({ siyuan: server.siyuan }), { mode: 0o600 })
  const all = { ...process.env, ...env, XDG_CONFIG_HOME: config, XDG_CACHE_HOME: cache, MOOT_AUTHOR: 'ann' }
  return {
    ...server,
    async run(...args) {
      const { status, out, err } = await runMoot(args, { cwd: root, env: all })
      return `${status} ${out}${err}`
    },
    editConfig(change) {
      const settings = JSON.parse(readFileSync(file, 'utf8'))
      change(settings, settings.projects?.[root]?.kbs.project)
      writeFileSync(file, JSON.stringify(settings))
    },
    hasVectors: () => readdirSync(cache, { recursive: true }).some((name) => /vectors-\d+\.db$/.test(name)),
    isCached: () =>
      readdirSync(cache, { recursive: true })
        .map((name) => join(cache, name))
        .some((path) => statSync(path).isFile() && readFileSync(path).includes('walrus')),
  }
}

test('init and doctor say what will work, and only a write that passes the gate starts the trial', async () => {
  const { run, editConfig, notebook, proxy } = await openUser()
  const untried = /SiYuan 3.8.12 can be read, and has not yet been written to/
  expect(await run('init', '--notebook', notebook)).toMatch(untried)
  expect(await run('doctor')).toMatch(untried)
  expect(await run('write', 'db', 'We chose SQLite.')).toMatch(/^1 .*nobody to ask/)
  expect(proxy.count(/create/)).toBe(0)

  editConfig((_, kb) => Object.assign(kb, { writes: 'allow' }))
  proxy.on('attr/setBlockAttrs', faults.swallow)
  expect(await run('write', 'db', 'We chose SQLite.')).toMatch(/^1 .*attributes survive/)
  expect(await run('doctor')).toMatch(/fault +KB project: .*read but not written.*attributes survive/)
  expect(await run('init')).toMatch(/read but not written.*attributes survive/)

  proxy.reset()
  await run('reindex')
  expect(await run('write', 'db', 'We chose SQLite.')).toMatch(/^0 /)
  expect(await run('doctor')).not.toMatch(/written/)
})

test.each([
  ['kb remove', 'user'],
  ['kb remove', 'project'],
  ['another notebook', 'project'],
  ['an edit of the config', 'project'],
])('the mirror is erased by %s, for a KB of the %s', async (how, owner) => {
  const { run, editConfig, isCached, kernel, notebook } = await openUser()
  const kb = how === 'kb remove' ? 'notes' : 'project'
  await run(...(owner === 'user' ? ['kb', 'add', kb] : ['init', '--kb', kb]), '--notebook', notebook)
  expect(await run('--kb', kb, 'search', 'webhook')).toMatch('walrus')
  await run('kb', 'add', 'other')
  await run('--kb', 'other', 'latest')
  expect(isCached()).toBe(true)

  if (how === 'kb remove') await run('kb', 'remove', kb)
  else if (how === 'another notebook') await run('init', '--notebook', await kernel.newNotebook())
  else {
    editConfig((_, settings) => delete settings.notebook)
    await run('--kb', 'other', 'latest')
  }
  expect(isCached()).toBe(false)
})

test.each(['removed', 'encrypted'])('the vectors go with the mirror of a KB that is %s', async (how) => {
  const { run, editConfig, hasVectors, notebook, proxy } = await openUser()
  const module = join(folder(), 'model.mjs')
  writeFileSync(module, "export const model = 'm', embed = (texts) => texts.map(({ length }) => [1, length])")
  editConfig((settings) => Object.assign(settings, { embeddings: { module } }))
  await run('kb', 'add', 'notes', '--notebook', notebook)
  expect(await run('--kb', 'notes', 'search', 'webhook')).toMatch('walrus')
  expect(hasVectors()).toBe(true)

  proxy.on('notebook/lsNotebooks', reportEncrypted(notebook))
  await run(...(how === 'removed' ? ['kb', 'remove', 'notes'] : ['--kb', 'notes', 'reindex']))
  expect(hasVectors()).toBe(false)
})

async function openHooks() {
  const server = await startSiyuan()
  const hooks = hooked({ inProcess: false })
  const configure = (siyuan) =>
    hooks.userConfig({
      siyuan,
      kbs: { notes: { store: 'siyuan', notebook: server.notebook } },
      defaultKBs: ['notes'],
    })
  configure({ ...server.siyuan, timeoutSeconds: 20 })
  // The limit is long, so that only waiting for the kernel could pass it.
  const send = async (fields) => {
    const call = { ...fields, session_id: `${Math.random()}` }
    const { out } = await hooks.send(call, 'claude', { MOOT_HOOK_SECONDS: '19' })
    return out === '' ? '' : textOf(out)
  }
  /** Waits for the process that a hook has left to read the notebook. */
  async function settle() {
    const dir = join(hooks.cache, 'mootbook/hooks')
    const [name] = (existsSync(dir) ? readdirSync(dir) : []).filter((each) => each.startsWith('indexing'))
    const stat = `/proc/${name && readFileSync(join(dir, name), 'utf8')}/cmdline`
    await expect
      .poll(() => existsSync(stat) && readFileSync(stat).length > 0, { timeout: 60_000 })
      .toBe(false)
    return name !== undefined
  }
  return { ...server, configure, send, settle }
}

test('F19: with SiYuan hanging or closed, hooks answer from the mirror and say how old it is', async () => {
  const { send, settle, proxy } = await openHooks()
  // On a slow machine the first hook leaves the reading to the background.
  await send(START)
  await settle()
  expect(await send(START)).toContain(NOTE)
  const fromMirror = /walrus.*OFFLINE.*a copy from [\w ]+ ago/s
  proxy.on('*', faults.hang)
  expect(await send(START)).toMatch(fromMirror)
  await proxy.stop()
  await settle()
  expect(await send(PROMPT)).toMatch(fromMirror)
})

test('a hook leaves the first read of a large notebook to the background', async () => {
  const { send, settle, note, kernel } = await openHooks()
  for (let n = 0; n < 600; n++) await note(`/Buoy ${n}`, `Buoy ${n}`)
  await kernel.flush()
  expect(await send(PROMPT)).toBe('')
  expect(await settle()).toBe(true)
  expect(await send(PROMPT)).toContain(NOTE)
})

test('trap 12: hooks with a wrong token do not get the user locked out', async () => {
  const { send, settle, configure, siyuan, proxy, kernel } = await openHooks()
  configure({ ...siyuan, token: 'wrong' })
  for (let call = 0; call < 7; call++) {
    expect(await send(PROMPT)).toBe('')
    await settle()
  }
  // Three, unless a slow machine makes a hook leave before its refusal comes. The sixth would lock.
  expect([3, 4, 5]).toContain(proxy.count())
  expect((await kernel.call('notebook/lsNotebooks')).code).toBe(0)
})
