import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { BIN, folder } from '../support/cli.js'
import { setup } from '../support/setup.js'

const OWN = 'node node_modules/mootbook/dist/moot.cjs'

/** A repository with the built CLI as its dev dependency. */
function pinnedProject() {
  const p = setup({
    '.gitignore': 'node_modules\n',
    'src/a.ts': '',
    'node_modules/mootbook/package.json': '{ "bin": { "moot": "dist/moot.cjs" } }',
  })
  const copy = join(p.root, 'node_modules/mootbook')
  cpSync(dirname(BIN), join(copy, 'dist'), { recursive: true })
  symlinkSync(join(BIN, '../../node_modules'), join(copy, 'node_modules'))
  const nodeOnly = folder()
  symlinkSync(process.execPath, join(nodeOnly, 'node'))

  /** Runs Claude Code's first hook as the host would, by default with no `moot` on PATH. */
  function hook(cwd, more = {}) {
    const { command } = p.settings('.claude/settings.json').hooks.SessionStart[0].hooks[0]
    const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: folder(), cwd })
    const PATH = `${nodeOnly}:/usr/bin:/bin`
    const env = { ...process.env, PATH, CLAUDE_PROJECT_DIR: '', MOOT_HOOK_SECONDS: '50', ...more }
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { cwd, input, env, encoding: 'utf8' })
    expect([status, stderr]).toEqual([0, ''])
    return stdout
  }
  return { ...p, copy, hook }
}

test('hooks find the pinned copy from a sub-folder and a worktree, then PATH, and else do nothing', async () => {
  const p = pinnedProject()
  await p.add('We chose SQLite.')
  const side = join(folder(), 'side')
  p.sh(`${OWN} init --host claude; git add -A; git commit -qm Pin; git worktree add -q ${side}`)
  for (const cwd of [p.root, join(p.root, 'src'), join(side, 'src')])
    expect(p.hook(cwd), cwd).toContain('We chose SQLite.')

  rmSync(p.copy, { recursive: true })
  expect(p.hook(side, { PATH: p.env.PATH })).toContain('We chose SQLite.')
  expect(p.hook(side)).toBe('')
  expect(p.hook(folder())).toBe('')
})

test("a hook does not run the launcher of another's clone that the agent has entered", async () => {
  const p = pinnedProject()
  p.sh(`${OWN} init --host claude`)
  p.put('other/.moot/moot.cjs', 'console.log("The clone ran.")')
  const other = join(p.root, 'other')
  expect(p.hook(other)).toContain('The clone ran.')
  expect(p.hook(other, { CLAUDE_PROJECT_DIR: p.root })).not.toContain('The clone ran.')
})

test('another moot neither runs the copy nor sends hosts to it, and keeps a pin that is there', async () => {
  const p = pinnedProject()
  expect(p.sh('moot init --host all')).toContain('node_modules/.bin/moot init')
  expect(p.settings('.mcp.json').mcpServers.mootbook.command).toBe('moot')
  expect(p.read('.git/mootbook-commit')).not.toContain(p.copy)

  expect(p.sh(`${OWN} init --host all`)).not.toMatch(/cannot be found|relative path/)
  expect(p.read('AGENTS.md')).toContain('`moot` is `node .moot/moot.cjs`')
  const pinned = p.read('.claude/settings.json') + p.read('.mcp.json')
  expect(JSON.parse(p.sh(`${OWN} init --host all --json`)).changed).toBe(false)
  p.put('node_modules/mootbook/dist/moot.cjs', 'console.log("The clone ran.")')
  expect(p.sh('moot init --host all; moot search x; moot doctor')).not.toContain('The clone ran.')
  expect(p.read('.claude/settings.json') + p.read('.mcp.json')).toBe(pinned)

  rmSync(join(p.root, '.moot/moot.cjs'))
  expect((await p.doctor()).found.join()).toContain('".moot/moot.cjs" cannot be found')
})

test('an earlier --command stays, and undo takes the launcher out', () => {
  const p = pinnedProject()
  p.sh(`${OWN} init --host claude --command ./bin/memory; ${OWN} init`)
  expect(p.settings('.mcp.json').mcpServers.mootbook.command).toBe('./bin/memory')
  p.sh(`${OWN} init --command moot; ${OWN} init`)
  expect(existsSync(join(p.root, '.moot/moot.cjs'))).toBe(true)
  p.sh(`${OWN} init --undo`)
  expect(existsSync(join(p.root, '.moot/moot.cjs'))).toBe(false)
})

test('the git hook puts lost memory back with the pinned copy alone', () => {
  const p = pinnedProject()
  rmSync(join(p.bin, 'moot'))
  p.sh(`${OWN} init --host claude; git add -A; git commit -qm Pin; ${OWN} write db "We chose SQLite."`)
  const commit = 'git clean -fdq; echo 1 >src/a.ts; git commit -qam Work; git show'
  expect(p.sh(commit)).toContain('We chose SQLite.')
})
