import { spawnSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder } from '../support/cli.js'
import { setup } from '../support/setup.js'

export const FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/copilot/settings.json',
  cursor: '.cursor/hooks.json',
  vscode: '.github/hooks/mootbook.json',
}
const find = (program) => spawnSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).stdout.trim()
const hooksIn = (settings) =>
  Object.values(settings.hooks)
    .flat()
    .flatMap((group) => group.hooks ?? group)

/** How each shell is handed a hook and its input. Cursor puts the input in the line. */
const SHELLS = {
  sh: (host, { command }, input) =>
    host === 'cursor' ? [`${command} <<'END'\n${input}\nEND`, ''] : [command, input],
  pwsh: (host, { command, powershell = command, commandWindows = powershell }, input) =>
    host === 'cursor' ? [`'${input}' | & { $input | ${command} }`, ''] : [commandWindows, input],
}

/** Registers the tests of the hooks' command lines for one shell. */
export function testShell(shell) {
  test('each hook does nothing without moot, and gives context with it', async ({ skip }) => {
    skip(!find(shell), `${shell} is not installed`)
    const p = setup()
    await p.ok('init', '--host', 'all')
    await p.add('We chose SQLite.')
    for (const [host, file] of Object.entries(FILES)) {
      const hook = hooksIn(p.settings(file)).at(-1)
      const commands = hooksIn(p.settings(file)).map(({ command }) =>
        command.replaceAll(' --with-prompt', ''),
      )
      expect(new Set(commands)).toEqual(new Set([hook.command]))
      const call = JSON.stringify({ hook_event_name: 'SessionStart', session_id: p.root + host, cwd: p.root })
      const [line, input] = (SHELLS[shell] ?? SHELLS.sh)(host, hook, call)
      const run = (PATH) => {
        const env = { ...process.env, PATH, MOOT_HOOK_SECONDS: '50', POWERSHELL_TELEMETRY_OPTOUT: '1' }
        return spawnSync(find(shell), ['-c', line], { input, env, encoding: 'utf8' })
      }
      // The commands for Windows alone rely on the exit status.
      const stderr = shell === 'pwsh' && /codex|copilot|vscode/.test(host) ? expect.any(String) : ''
      expect(await run(folder()), host).toMatchObject({ status: 0, stdout: '', stderr })
      expect(await run(p.env.PATH), host).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('We chose SQLite.'),
      })
    }
  })

  test('a program whose path needs quoting is run', async ({ skip }) => {
    skip(!find(shell), `${shell} is not installed`)
    const p = setup()
    const program = p.put(join(folder(), 'Tools (x86); a&b/run'), '#!/bin/sh\nprintf "%s|" "$@"; exit 2')
    chmodSync(program, 0o755)
    await p.ok('init', '--host', 'gemini', '--command', program)
    const [{ command }] = hooksIn(p.settings(FILES.gemini))
    expect(spawnSync(shell, ['-c', command], { encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: 'hook|gemini|--with-prompt|',
    })
  })
}
