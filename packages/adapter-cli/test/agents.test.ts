import { expect, test } from 'vitest'
import { project } from './support/cli.js'

const IN_CODEX = { env: { CODEX_THREAD_ID: 'thread' } }

test("F34 a command in an agent's shell is that agent's, whichever author it names", async () => {
  const p = project()
  const id = await p.add('Two approvals')
  await p.seed((memory) => memory.contest({ id, reason: 'Too slow' }))
  const { status, err } = await p.run(['resolve', id, 'accept', '--author', 'ann'], IN_CODEX)
  expect([status, err]).toEqual([1, expect.stringMatching(/only a person can accept.*codex/)])
  expect(await p.get(id)).toMatchObject({ status: 'contested', contests: [{ open: true }] })
})

test("only the user's config can trust an agent with more", async () => {
  const p = project()
  const id = await p.add('Two approvals')
  const accept = () => p.run(['resolve', id, 'accept', '--agent', 'release-bot'])
  p.put('.moot/config.json', { trustedAgents: ['release-bot'] })
  expect(await accept()).toMatchObject({ status: 1, err: expect.stringContaining('ignored "trustedAgents"') })
  p.userConfig({ trustedAgents: 'release-bot' })
  expect(await accept()).toMatchObject({ status: 1, err: expect.stringContaining('must be a list') })
  p.userConfig({ trustedAgents: ['release-bot'] })
  expect((await accept()).status).toBe(0)
  expect((await p.get(id)).resolution).toMatchObject({ verdict: 'accept', agent: 'release-bot' })
})

test("F35 each of an agent's changes to a person's entry says that it is only a proposal", async () => {
  const p = project()
  const id = await p.add('Two approvals')
  for (const args of [
    ['edit', id, 'One approval'],
    ['supersede', id, 'No approval'],
    ['resolve', id, 'retract'],
    ['rm', id],
  ]) {
    const { status, out, err } = await p.run(args, IN_CODEX)
    expect([status, out + err]).toEqual([0, expect.stringContaining(`"moot resolve ${id} take"`)])
  }
  expect(await p.ok('search', 'approvals')).toMatch(/Two approvals\n.*proposes an edit: One approval/)
  const [, pick] = (await p.ok('show', id)).match(/One approval\n.*take\|decline --pick (\w+)/)
  await p.ok('resolve', id, 'take', '--pick', pick)
  expect(await p.get(id)).toMatchObject({ text: 'One approval', status: 'contested' })
})

test('F36 F37 F71 every view names the editor and the answered objection, and hides no character', async () => {
  const p = project()
  const id = await p.add('Two approvals')
  await p.seed(async (memory) => {
    await memory.edit({ id, text: 'Three approvals\u{e0041}\u202e', author: 'bo' })
    await memory.contest({ id, reason: 'Too slow', author: 'cy' })
    await memory.resolve({ id, verdict: 'accept', note: 'The audit says so' })
  })
  for (const command of [
    ['search', 'approvals'],
    ['latest'],
    ['show', id],
    ['show', id, '--markdown'],
    ['graph'],
    ['context', 'three approvals'],
    ['export', '--format', 'markdown'],
  ]) {
    const out = await p.ok(...command)
    for (const said of ['edited by bo', 'Too slow', 'The audit says so'])
      expect(out, command.join(' ')).toContain(said)
    expect(out, command.join(' ')).not.toMatch(/[\u{e0041}\u202e]/u)
  }
  const json = await p.ok('--json', 'show', id)
  expect(json).not.toMatch(/[\u{e0041}\u202e]/u)
  expect(JSON.parse(json).entry.text).toBe('Three approvals\u{e0041}\u202e')
})

test('an agent cannot found or pin a policy, which could silence a person', async () => {
  const p = project()
  p.put('.moot/config.json', { kbs: { project: { store: 'claims' } } })
  for (const args of [['init'], ['pin', 'abcdef']]) {
    const { status, err } = await p.run(['policy', ...args], IN_CODEX)
    expect([status, err]).toEqual([1, expect.stringContaining('only a person can')])
  }
})
