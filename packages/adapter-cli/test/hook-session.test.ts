import { readdirSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CODE, hooked, notes, POOL, RETRIES } from './support/hook.js'

test('an entry is shown once in a session, and again when it is contested or stale', async () => {
  const { fill, ask, edit, seed, put } = hooked()
  const { retries } = await fill()
  expect(await ask('webhook retries')).toContain(RETRIES)
  expect(await ask('the retries of a webhook')).toBe('')
  expect(await ask('webhook retries', { session_id: 's2' })).toContain(RETRIES)
  expect(await ask('webhook retries', { agent_id: 'sub' })).toContain(RETRIES)
  await seed((memory) => memory.contest({ id: retries, reason: 'Five are allowed now.' }))
  expect(await ask('webhook retries')).toContain('Five are allowed now.')

  expect(await edit('src/pool.ts')).toContain(POOL)
  put('src/pool.ts', `// Moving is no news.\n${CODE}`)
  expect(await edit('src/pool.ts')).toBe('')
  put('src/pool.ts', CODE.replace('1', '9'))
  expect(await edit('src/pool.ts')).toContain('STALE')
})

test.each(['clear', 'compact'])('a session starts afresh on %s, and not on resume', async (source) => {
  const { fill, ask, start } = hooked()
  await fill()
  expect(await ask('webhook retries')).toContain(RETRIES)
  expect(await start('resume')).not.toContain(RETRIES)
  expect(await start(source)).toContain(RETRIES)
  expect(await ask('webhook retries')).toBe('')
})

test('parallel calls show an entry once, also from the hooks of two hosts and on a reset', async () => {
  const { fill, ask, start } = hooked({ inProcess: false })
  await fill()
  const hosts = ['claude', 'vscode', 'claude', 'vscode']
  const prompts = await Promise.all(hosts.map((host) => ask('webhook retries', {}, host)))
  expect(prompts.filter(Boolean)).toEqual([expect.stringContaining(RETRIES)])
  const starts = await Promise.all([start('compact'), start('compact')])
  expect(starts.filter(Boolean)).toEqual([expect.stringContaining(RETRIES)])
})

test('any session id is safe, damaged state is survived, and old state is deleted', async () => {
  const { fill, ask, cache, put } = hooked()
  await fill()
  const state = join(cache, 'mootbook/hooks')
  const session_id = `../../\0/${'é'.repeat(5000)}`
  expect(await ask('webhook retries', { session_id })).toContain(RETRIES)
  const names = readdirSync(state).sort()
  expect(names).toEqual(['pruned', expect.stringMatching(/^session-[a-z]+$/)])
  const [, name] = names
  put(join(state, name), '\0\0 not state')
  expect(await ask('webhook retries', { session_id })).toContain(RETRIES)
  expect(await ask('webhook retries', { session_id })).toBe('')
  for (const each of names) utimesSync(join(state, each), 0, 0)
  await ask('webhook retries')
  expect(readdirSync(state)).not.toContain(name)
})

test("F70 a session's state holds no text of an entry or a prompt, so a purge leaves none there", async () => {
  const { fill, ask, start, cache } = hooked()
  await fill()
  expect(await ask('webhook retries')).toContain(RETRIES)
  expect(await start()).toContain(POOL)
  const folder = join(cache, 'mootbook/hooks')
  const state = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))
  expect(state.join('').match(/"shown"/g)).toHaveLength(2)
  expect(state.join('')).not.toMatch(/webhook|retries|connection/i)
})

test('F44 a session in a sparse checkout is told how to get the memory', async () => {
  const { fill, git, start } = hooked()
  await fill()
  git('add', '-A')
  git('commit', '-qm', 'Start')
  git('sparse-checkout', 'set', 'src')
  expect(await start()).toContain('git sparse-checkout add .moot')
})

test('F18: session start on 1,000 memories, one of 80 KB, fits the budget and says how to get the rest', async () => {
  const { segment, start } = hooked()
  segment(notes(1000, (at) => (at === 999 ? 'Very long. '.repeat(7500) : `Note ${at}. `.repeat(40))))
  const text = await start()
  expect(text.length).toBeLessThanOrEqual(6000)
  expect(text).toContain('| Very long.')
  expect(text).toMatch(/moot search <question>\n.*moot show <id>$/)
})

test('a large cold index is left to the background: a prompt goes without, and session start waits', async () => {
  const large = notes(120, (at) => `Webhook retries, part ${at}.${' '.repeat(25_000)}End.`)
  const [first, second] = [hooked({ inProcess: false }), hooked({ inProcess: false })]
  for (const { segment } of [first, second]) segment(large)
  expect(await first.ask('webhook retries')).toBe('')
  await expect.poll(() => first.ask('webhook retries'), { timeout: 50_000 }).toContain('Webhook retries')
  expect(await second.start()).toContain('Webhook retries')
}, 120_000)
