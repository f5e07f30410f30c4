import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { hooked, notes, RETRIES, textOf } from './support/hook.js'

const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'webhook retries' }
const START = { hook_event_name: 'SessionStart', source: 'startup' }
const SOON = { MOOT_HOOK_SECONDS: '1' }
const SILENT = { status: 0, out: '' }

/** A port of our own that accepts and never answers, or that has been closed again. */
async function deadServer(how) {
  const server = createServer((socket) => socket.on('error', () => {}).resume())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  if (how === 'closed') server.close()
  else onTestFinished(() => void server.close())
  return { store: 'siyuan', notebook: 'Notes', url: `http://127.0.0.1:${port}`, timeoutSeconds: 600 }
}

test('F19: a missing memory or folder gives nothing, and nothing is created', async () => {
  const { send, files, root } = hooked()
  for (const fields of [START, PROMPT, { ...PROMPT, cwd: join(root, 'gone') }])
    expect(await send(fields)).toMatchObject(SILENT)
  expect(files()).toEqual({})
})

test.each([
  ['a config that is not JSON', '.moot/config.json', '{"kbs": '],
  ['an unknown store', '.moot/config.json', { kbs: { project: { store: 'nope' } } }],
  ['a file in place of the log', '.moot/log', 'x'],
  ['a log of noise', '.moot/log/a.jsonl', '\0\x01{{{\n'],
])('F19: %s fails no hook', async (_, name, content) => {
  const { put, send } = hooked()
  put(name, content)
  expect(await send(START)).toMatchObject(SILENT)
  expect(await send(START, 'gemini')).toEqual({ ...SILENT, err: '' })
})

test('F19: a cache folder that cannot be made costs only the state', async () => {
  const { fill, send, put } = hooked()
  await fill()
  const { out } = await send(PROMPT, 'claude', { XDG_CACHE_HOME: put('a-file', '') })
  expect(textOf(out)).toContain(RETRIES)
})

test.each(['closed', 'hanging'])('F19: a SiYuan whose port is %s holds back no other KB', async (how) => {
  const { fill, userConfig, raw, input, send } = hooked({ inProcess: false })
  await fill()
  userConfig({ kbs: { notes: await deadServer(how) }, defaultKBs: ['notes'] })
  expect(await raw(['hook', 'claude', '--kb', 'notes'], input(PROMPT), SOON)).toMatchObject(SILENT)
  const { status, out, err } = await send(PROMPT, 'claude', { MOOT_HOOK_SECONDS: '4' })
  expect([status, textOf(out)]).toEqual([0, expect.stringContaining(RETRIES)])
  expect(err).toContain('The KB "notes" did not answer')
})

test('F19: a locked index is given up on, and what was not shown is not lost', async () => {
  const { fill, start, ask, send, segment, cache } = hooked({ inProcess: false })
  await fill()
  await start('startup', { session_id: 'other' })
  const index = readdirSync(cache, { recursive: true }).find((name) => name.endsWith('.db'))
  const database = new Database(join(cache, index)).exec('BEGIN IMMEDIATE')
  segment(notes(1))
  expect(await send(PROMPT, 'claude', SOON)).toMatchObject(SILENT)
  database.close()
  expect(await ask('webhook retries')).toContain(RETRIES)
})

test.each([[['hook']], [['hook', 'emacs']], [['--bogus', 'x', 'hook']], [['--json', 'hook', '--kb']]])(
  'bad usage exits 0, and says what to do: %j',
  async (args) => {
    const { raw, input } = hooked()
    expect(await raw(args, input(START))).toEqual({
      ...SILENT,
      err: expect.stringContaining('Name the host'),
    })
  },
)

test('unknown flags are passed over, and "hook" as text is no hook', async () => {
  const { fill, raw, input, run } = hooked()
  await fill()
  expect(textOf((await raw(['hook', '--later', 'claude', 'x'], input(PROMPT))).out)).toContain(RETRIES)
  expect((await run(['--author', 'hook', 'search', 'hook', 'claude', '--limit', '0'])).status).toBe(2)
})

test.each(['', 'nonsense', '{"a":', 'null', '[]', '{"hook_event_name":7}'])(
  'the input %j exits 0',
  async (text) => {
    expect(await hooked().raw(['hook', 'cursor'], text)).toMatchObject(SILENT)
  },
)

test('input is read with a byte order mark, as UTF-16, and from a pipe that stays open', async () => {
  const { fill, raw, input } = hooked({ inProcess: false })
  await fill()
  const of = (session_id) => input({ ...PROMPT, session_id })
  for (const feed of [
    `\ufeff${of('a')}\r\n`,
    Buffer.from(`\ufeff${of('b')}`, 'utf16le'),
    (pipe) => pipe.write(of('c')),
  ])
    expect(textOf((await raw(['hook', 'claude'], feed)).out)).toContain(RETRIES)
})

test.each([
  '--pending-deprecation',
  '--pending-deprecation --throw-deprecation',
  '--no-deprecation',
  '--import data:text/javascript,process.binding=undefined',
])('a hook answers, and warns of nothing, under node %s', async (NODE_OPTIONS) => {
  const { fill, send } = hooked({ inProcess: false })
  await fill()
  const { out, err } = await send(PROMPT, 'claude', { NODE_OPTIONS })
  expect([textOf(out), err]).toEqual([expect.stringContaining(RETRIES), ''])
})

test('input that never comes or never ends is given up on', async () => {
  const { raw } = hooked({ inProcess: false })
  const flood = (pipe) => pipe.write(' '.repeat(2 ** 20), (error) => error || flood(pipe))
  expect(await raw(['hook', 'claude'], () => {}, SOON)).toEqual({
    ...SILENT,
    err: expect.stringContaining('gave up'),
  })
  expect(await raw(['hook', 'claude'], flood)).toEqual({ ...SILENT, err: expect.stringContaining('32 MB') })
})
