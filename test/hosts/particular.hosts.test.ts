// What only some hosts have: a sandbox, a plugin, a terminal interface, or another host's hooks.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HOSTS, WHY_SKIPPED } from './support/hosts.js'
import { ANSWER, PINNED, POOL, RETRIES, setUpMachine, TASK } from './support/machine.js'
import { count, QUESTION, REAL_WORK } from './support/scenarios.js'

const [claude, codex, gemini, copilot] = HOSTS
const PROMPT = 'Why do webhook retries stop?'

/** Runs a host in a real terminal, in which the test types. */
async function openTerminal({ top, must, exec }, command: string, onFinished) {
  const tmux = ['tmux', '-u', '-S', join(top, 'tmux')]
  await must([...tmux, 'new-session', '-d', '-x', '160', '-y', '80', command])
  onFinished(() => exec([...tmux, 'kill-server']))
  const waitFor = (text: string) =>
    expect
      .poll(() => must([...tmux, 'capture-pane', '-p']), { timeout: 200_000, interval: 300 })
      .toContain(text)
  return {
    waitFor,
    async type(text: string) {
      await must([...tmux, 'send-keys', '-l', text])
      await waitFor(text)
      // An Enter that comes with the text is taken for part of a paste.
      await new Promise((resolve) => setTimeout(resolve, 1500))
      await must([...tmux, 'send-keys', 'Enter'])
    },
  }
}

describe.skipIf(WHY_SKIPPED)(`in real hosts${WHY_SKIPPED ? ` (skipped: ${WHY_SKIPPED})` : ''}`, () => {
  test.for(['workspace-write', 'read-only'])(
    "Codex's %s sandbox works from the index, with no warning",
    async (mode, { onTestFinished }) => {
      const { run, moot, must } = await setUpMachine(codex, onTestFinished)
      await must([
        'git',
        'commit',
        '-q',
        '--allow-empty',
        '-m',
        'Drop the queue\n\nIt lost jobs whenever the broker restarted, so we poll.',
      ])
      const commands = [
        'if touch ~/.cache/mootbook/probe 2>/dev/null; then echo CAN""WRITE; fi',
        'moot search "webhook retries"',
        'moot search "broker restarted"',
        ...(mode === 'read-only' ? [] : ['moot write mail "Sent at night."', 'moot search night']),
      ]
      const { last } = await run('Good morning to you.', [codex.shell(commands.join('; '))], {
        flags: ['--sandbox', mode],
      })
      expect(last).toContain(RETRIES)
      expect(last).toContain('It lost jobs')
      expect(last).not.toMatch(/CANWRITE|moot: /)
      if (mode === 'read-only') return
      expect(last).toMatch(/mail +Sent at night/)
      expect((await moot(['search', 'night'])).hits).toHaveLength(1)
    },
  )

  test.for([claude, gemini])(
    'the plugin for $title and the project together give each entry once',
    async (host, { onTestFinished }) => {
      const machine = await setUpMachine(host, onTestFinished)
      await machine.installPlugin()
      const { last } = await machine.run(PROMPT, [
        host.read(join(machine.root, 'src/pool.ts')),
        host.create(join(machine.root, 'src/more.ts'), REAL_WORK),
        host.memory('memory_list', { what: 'topics' }),
      ])
      expect([PINNED, RETRIES, POOL, QUESTION].map((text) => count(last, text))).toEqual([1, 1, 1, 1])
      expect(last).toContain('1 webhooks')
    },
  )

  test('the plugin asks nothing, and makes nothing, in a repository that has no memory', async ({
    onTestFinished,
  }) => {
    const { top, must, run, installPlugin } = await setUpMachine(claude, onTestFinished)
    await installPlugin()
    const cwd = join(top, 'projects/other')
    await must(['git', 'init', '-q', cwd])
    const { last } = await run('Make the change.', [claude.create(join(cwd, 'more.ts'), REAL_WORK)], { cwd })
    expect(last).not.toContain(QUESTION)
    expect(await must(['git', 'status', '--short'], cwd)).toBe('?? more.ts\n')
  })

  test('Copilot CLI, which also runs the hooks of Claude Code and VS Code, gets each entry once', async ({
    onTestFinished,
  }) => {
    const { run, moot, root } = await setUpMachine(copilot, onTestFinished)
    await moot(['init', '--host', 'all'])
    const steps = [
      copilot.read(join(root, 'src/pool.ts')),
      copilot.create(join(root, 'src/more.ts'), REAL_WORK),
    ]
    const { out, last } = await run(PROMPT, steps)
    expect([PINNED, RETRIES, POOL, QUESTION].map((text) => count(last, text))).toEqual([1, 1, 1, 1])
    expect(out.trim()).toBe(ANSWER)
  })

  test('a subagent of Claude Code in a worktree of its own writes there', async ({ onTestFinished }) => {
    const { run, must } = await setUpMachine(claude, onTestFinished)
    const [{ tool, args }] = claude.delegate(TASK)
    await run('Good morning to you.', [{ tool, args: { ...args, isolation: 'worktree' } }], {
      subSteps: [claude.memory('memory_write', { topics: ['mail'], text: 'Sent at night.' })],
    })
    const found = await must(['grep', '-rl', 'Sent at night', '.moot', '.claude'])
    expect(found).toMatch(/^\.claude\/worktrees\/[^\n]+\n$/)
  })

  test("Claude Code's terminal asks once, after the answer, which stays on the screen", async ({
    onTestFinished,
  }) => {
    const machine = await setUpMachine(claude, onTestFinished)
    const sent = machine.play('Make the change.', [
      claude.create(join(machine.root, 'src/more.ts'), REAL_WORK),
    ])
    const { waitFor, type } = await openTerminal(
      machine,
      'claude --permission-mode acceptEdits',
      onTestFinished,
    )
    await waitFor('accept edits')
    await type('Make the change.')
    await waitFor('Nothing.')
    await waitFor(ANSWER)
    await type('What does it export?')
    await expect.poll(() => sent.main.length, { timeout: 200_000 }).toBeGreaterThan(3)
    expect(sent.main.slice(0, 4).map((text) => count(text, QUESTION))).toEqual([0, 0, 1, 1])
    expect(sent.main[3]).toContain('What does it export?')
  })

  test('Codex, with its own approvals off, does not answer for the user of a KB that asks', async ({
    onTestFinished,
  }) => {
    const { run, put, moot } = await setUpMachine(codex, onTestFinished)
    put('.moot/config.json', { writes: 'ask' })
    const { last } = await run(
      'Good morning to you.',
      [codex.memory('memory_write', { topics: ['mail'], text: 'Sent at night.' })],
      {
        flags: ['--dangerously-bypass-approvals-and-sandbox'],
      },
    )
    expect(last).toContain('DENIED')
    expect((await moot(['search', 'night'])).hits).toEqual([])
  })

  test("Claude Code's terminal shows the text that a KB asks about", async ({ onTestFinished }) => {
    const machine = await setUpMachine(claude, onTestFinished)
    machine.put('.moot/config.json', { writes: 'ask' })
    machine.play('Save it.', [claude.memory('memory_write', { topics: ['mail'], text: 'Sent at night.' })])
    const { waitFor, type } = await openTerminal(
      machine,
      'claude --permission-mode acceptEdits',
      onTestFinished,
    )
    await waitFor('accept edits')
    await type('Save it.')
    await waitFor('· text: Sent at night.')
  })

  test.for([claude, codex, gemini, copilot])(
    'doctor finds $title trusted, approved and at work',
    async (host, { onTestFinished }) => {
      const { run, moot, ids } = await setUpMachine(host, onTestFinished)
      await run(PROMPT)
      const { checks } = await moot(['doctor'])
      expect(checks.filter(({ status }) => status !== 'ok')).toEqual([])
      const report = checks.map(({ message }) => message).join('\n')
      expect(report).toContain(`${host.title} last called on`)
      expect(report).toMatch(
        new RegExp(`served most.*${ids.retries}.*\\nnever served.*2 of 4 entries.*${ids.pool}`),
      )
    },
  )
})
