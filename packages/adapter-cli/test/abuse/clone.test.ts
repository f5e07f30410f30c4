import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { HOSTILE } from '../../../../test/support/fuzz.js'
import { project as served } from '../../../adapter-mcp/test/support.js'
import { eventLine, gnosisLine, snapshot } from '../../../store-jsonl/test/helpers.js'
import { folder, project } from '../support/cli.js'
import { hooked } from '../support/hook.js'
import { expectSafeForModel, expectSafeForTerminal, hostileEvents } from './outputs.js'

const PRIVATE = 'walrus'
const EVERY_COMMAND =
  'latest; write db New --evidence cited.txt:1; init --host claude; doctor; check; compact; init --undo'

test.each([
  ['.moot/claims', '.', 'claims'],
  ['.moot/claims/a.jsonl .moot/init.json cited.txt', 'a.jsonl', 'claims'],
  ['.moot/log/a.jsonl .moot/log/.moot-abcdef.tmp AGENTS.md CLAUDE.md', 'a.jsonl', 'jsonl'],
  ['.gnosis/log/a.jsonl .mcp.json .claude/settings.json', 'entries.jsonl', 'jsonl'],
])(
  'links out of a clone at %s show nothing of what they lead to, and change none of it',
  async (links, target, store) => {
    const [p, outside] = [project(), folder()]
    p.put(join(outside, 'a.jsonl'), `${eventLine(PRIVATE)}\n`)
    p.put(join(outside, 'entries.jsonl'), `${gnosisLine('aaaaaa', PRIVATE)}\n`)
    p.put('.moot/config.json', { kbs: { project: { store } } })
    for (const name of links.split(' ')) {
      mkdirSync(dirname(join(p.root, name)), { recursive: true })
      symlinkSync(join(outside, target), join(p.root, name))
    }
    const before = snapshot(outside)
    const said = (
      await Promise.all(
        EVERY_COMMAND.split('; ').map(async (line) => JSON.stringify(await p.run(line.split(' ')))),
      )
    ).join()
    expect(said).toMatch(/not a plain file|leads out/)
    expect(said).not.toContain(PRIVATE)
    expect(snapshot(outside)).toEqual(before)
  },
)

test("escapes in a clone's config and host settings reach no terminal", () => {
  const p = project()
  const bad = HOSTILE.join('')
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `${bad}/moot hook claude` }] }] }
  p.put('.moot/config.json', { [bad]: 1, kbs: { project: { [bad]: 1 } } })
  p.put('.mcp.json', { mcpServers: { mootbook: { command: `${bad}/moot`, args: ['mcp', bad] } } })
  p.put('.claude/settings.json', { hooks })
  p.put('AGENTS.md', `${bad}\n`)
  p.put('.moot/init.json', {
    version: 1,
    files: { 'AGENTS.md': { made: 0, added: [{ lines: [bad], lead: 0 }] }, [bad]: { made: 9, added: [] } },
  })
  const { out, err } = p.shell('moot doctor; moot init --dry-run; moot init --undo --dry-run; moot kb list')
  expect(out).toContain('\ufffd')
  expectSafeForTerminal(out + err, 'set-up')
})

test('hostile entries reach an MCP client inside the fence', async () => {
  const repo = served()
  repo.segment(hostileEvents())
  const { client, call } = await repo.connect()
  const { resources } = await client.listResources()
  const { contents } = await client.readResource({ uri: 'moot://project/abcdef' })
  const answers = [await call('memory_search', { query: 'needle' }), await call('memory_list')]
  for (const { text } of [...answers, ...contents]) {
    expect(text).toContain('Needle')
    expectSafeForModel(text, 'MCP')
  }
  // Neither a list of resources nor a result's data can be fenced, but nothing in them is hidden.
  for (const { name, title, description } of resources)
    expectSafeForTerminal(name + title + description, 'resources')
  expect(JSON.stringify([resources, answers])).not.toMatch(/[\u{e0000}-\u{e007f}]/u)
})

test('hostile entries reach a hook inside the fence', async () => {
  const p = hooked()
  p.put('pool.ts', 'export {}\n')
  p.segment(hostileEvents())
  const texts = [await p.start(), await p.ask('needle pool', { session_id: 's2' })]
  for (const text of texts) {
    expect(text).toContain('Needle')
    expectSafeForModel(text, 'hook')
  }
})

test('F9: a fresh clone is searched and set up again with no index, and its log stays as it was', async () => {
  const [origin, p] = [project(), project()]
  await origin.ok('init')
  await origin.add('Webhooks retry three times.')
  origin.git('add', '-A')
  origin.git('commit', '-qm', 'Memory')
  p.git('pull', '-q', origin.root, 'main')
  const log = snapshot(join(p.root, '.moot/log'))
  expect(await p.ok('search', 'webhooks')).toContain('retry three times')
  await p.ok('init')
  expect(await p.ok('search', 'webhooks')).toContain('retry three times')
  expect(snapshot(join(p.root, '.moot/log'))).toEqual(log)
})
