// What every host must do. Each scenario asserts on what the model was sent.
import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { ExpectStatic } from 'vitest'
import { type Host, REPOSITORY } from './hosts.js'
import { ANSWER, CENTS, type Machine, PINNED, POOL, RETRIES, TASK } from './machine.js'
import { SUMMARY } from './model.js'

export interface Scenario {
  /** Its row in the docs' table. */
  title: string
  /** False for a host that has nothing like it. */
  appliesTo?(host: Host): boolean
  run(host: Host, machine: Machine, expect: ExpectStatic): Promise<void>
}

export const QUESTION = 'has this work taught you something'
export const REAL_WORK = ['a', 'b', 'c', 'd', 'e'].map((name) => `export const ${name} = 0\n`).join('')
const LESSON = 'Invoices are sent at night, since the mail server throttles by day.'
const ASK_RETRIES = 'Why do webhook retries stop?'
const HELLO = 'Good morning to you.'

export const count = (text: string, part: string) => text.split(part).length - 1

async function findLesson({ moot }: Machine, cwd?: string) {
  return (await moot(['search', 'invoices night'], cwd)).hits.find(({ entry }) => entry.text === LESSON)
    ?.entry
}

const saveLesson = (host: Host) => host.memory('memory_write', { topics: ['mail'], text: LESSON })

export const SCENARIOS: Record<string, Scenario> = {
  start: {
    title: 'The orientation at the start, and on resume',
    async run(_, { run }, expect) {
      const { last } = await run(HELLO)
      expect([PINNED, RETRIES, POOL, CENTS].map((text) => count(last, text))).toEqual([1, 0, 0, 0])
      const resumed = await run('Go on.', [], { resume: true })
      expect([HELLO, ANSWER].filter((text) => !resumed.last.includes(text))).toEqual([])
      expect(count(resumed.last, PINNED)).toBe(1)
    },
  },
  compaction: {
    title: 'The orientation after compaction',
    async run(host, { run, root, put }, expect) {
      for (const name of 'abcde') put(`${name}.txt`, `${name} is a long file.\n`.repeat(150))
      const [a, b, c, d, e] = [...'abcde'].map((name) => host.read(join(root, `${name}.txt`)))
      await run(HELLO, [a, b])
      const { requests, last } = await run('Go on.', [{ ...c, tokens: host.fullContext }, d, e], {
        resume: true,
      })
      const first = requests.findIndex((text) => text.includes(SUMMARY))
      expect(first).toBeGreaterThan(0)
      expect(count(requests[host.notes.compaction ? first + 1 : first], PINNED)).toBe(1)
      expect(count(last, PINNED)).toBe(1)
    },
  },
  subagent: {
    title: 'The orientation in a subagent',
    appliesTo: (host) => host.delegate !== undefined,
    async run(host, { run, root }, expect) {
      const read = host.read(join(root, 'src/pool.ts'))
      const { subagent, last } = await run(HELLO, [...host.delegate(TASK), read], { subSteps: [read] })
      expect(count(subagent[0], PINNED)).toBe(1)
      // Each is given the file's entry, since neither sees what the other was told.
      expect([subagent[0], subagent[1], last].map((text) => count(text, POOL))).toEqual([0, 1, 1])
    },
  },
  prompt: {
    title: "A prompt's entry, once",
    async run(_, { run }, expect) {
      expect(count((await run(ASK_RETRIES)).last, RETRIES)).toBe(1)
      expect(count((await run('Can the webhook retries go up?', [], { resume: true })).last, RETRIES)).toBe(1)
    },
  },
  read: {
    title: "A file's rules when it is read, by tool or by `cat`",
    async run(host, { run, root }, expect) {
      const pool = join(root, 'src/pool.ts')
      const steps = [
        host.read(pool),
        host.shell('cd src && cat billing/tax.ts'),
        host.shell('cat src/pool.ts'),
      ]
      const { requests } = await run(HELLO, [
        ...steps,
        host.edit(pool, 'export const size = 1', 'export const size = 2'),
      ])
      expect(requests.map((text) => `${count(text, POOL)}${count(text, CENTS)}`)).toEqual([
        '00',
        '10',
        '11',
        '11',
        '11',
      ])
    },
  },
  create: {
    title: "A new file's rules, with the result",
    async run(host, { run, root }, expect) {
      const { requests } = await run(HELLO, [host.create(join(root, 'src/billing/refund.ts'), 'export {}\n')])
      expect(requests.map((text) => count(text, CENTS))).toEqual([0, 1])
    },
  },
  tools: {
    title: "Tools run unasked, as that agent's, and their results come once and fenced",
    async run(host, machine, expect) {
      const { requests } = await machine.run(HELLO, [
        host.memory('memory_search', { query: 'webhook retries' }),
        saveLesson(host),
        host.memory('memory_contest', { id: machine.ids.retries, reason: 'The provider allows five now.' }),
        host.shell('moot write shell "Written in the shell."'),
      ])
      expect(count(requests[1], RETRIES)).toBe(1)
      expect(requests[1]).toMatch(
        new RegExp(`<memory>\\n[^<]*<ann@example.com>[^<]*\\| ${RETRIES}\\n</memory>`),
      )
      expect(await findLesson(machine)).toMatchObject({ agent: host.agent, status: 'proposed' })
      const { entry } = await machine.moot(['show', machine.ids.retries])
      expect(entry.contests).toMatchObject([{ agent: host.agent }])
      expect((await machine.moot(['show', 'shell'])).entries).toMatchObject([{ agent: host.agent }])
      const { changes } = await machine.moot(['diff'])
      expect(changes.map(({ entry }) => entry.text)).toContain(LESSON)
    },
  },
  subfolder: {
    title: 'Started in a sub-folder',
    async run(host, machine, expect) {
      if (host.plugin) await machine.installPlugin()
      const cwd = join(machine.root, 'src')
      const steps = [host.shell('cat pool.ts'), saveLesson(host)]
      const { last } = await machine.run(ASK_RETRIES, steps, { cwd, flags: host.plugin?.flags })
      expect([PINNED, RETRIES, POOL].map((text) => count(last, text))).toEqual([1, 1, 1])
      expect(await findLesson(machine)).toBeDefined()
      expect(readdirSync(cwd)).not.toContain('.moot')
    },
  },
  worktree: {
    title: 'In a worktree, that checkout is read and written',
    async run(host, machine, expect) {
      const { root, must, moot } = machine
      const side = join(root, host.enterWorktree ? '.claude/worktrees/side' : '../side')
      await must(['git', 'worktree', 'add', '-q', '-b', 'worktree-side', side])
      await moot(
        ['write', 'plain', 'Only this branch has a plain file rule.', '--evidence', 'src/plain.ts'],
        side,
      )
      const steps = [host.read(join(side, 'src/plain.ts')), saveLesson(host)]
      const { last } = await (host.enterWorktree
        ? machine.run(HELLO, [host.enterWorktree, ...steps])
        : machine.run(HELLO, steps, { cwd: side }))
      expect(last).toContain('Only this branch has')
      expect(await findLesson(machine, side)).toBeDefined()
      expect(await findLesson(machine)).toBeUndefined()
    },
  },
  pinned: {
    title: "A team's pinned version, in a sub-folder of a worktree with nothing installed",
    appliesTo: (host) => host.name !== 'pi',
    async run(host, machine, expect) {
      const { root, bin, must, put } = machine
      // The package's layout, around the built CLI.
      cpSync(join(REPOSITORY, 'packages/adapter-cli/dist'), join(root, 'node_modules/mootbook/dist'), {
        recursive: true,
      })
      put('node_modules/mootbook/package.json', { bin: { moot: 'dist/moot.cjs' } })
      symlinkSync(
        join(REPOSITORY, 'packages/adapter-cli/node_modules'),
        join(root, 'node_modules/mootbook/node_modules'),
      )
      put('.gitignore', 'node_modules\n')
      const pinned = ['node', join(root, 'node_modules/mootbook/dist/moot.cjs')]
      await must([...pinned, 'init', '--host', host.name])
      await must(['sh', '-c', 'git add -A && git commit -qm Pin && git worktree add -q ../side'])
      rmSync(join(bin, 'moot'))
      // Codex asks its user to trust hooks again once they have changed.
      if (host.name === 'codex') await host.prepare(machine)

      // Without their plugins, these hosts read no settings above the folder that they start in.
      const cwd = join(root, '../side', host.plugin ? '' : 'src')
      // Codex waits only briefly for a server that is not required, and the machine may be busy.
      const flags = host.name === 'codex' ? ['-c', 'mcp_servers.mootbook.required=true'] : []
      const { last } = await machine.run(ASK_RETRIES, [saveLesson(host)], { cwd, flags })
      expect([PINNED, RETRIES].map((text) => count(last, text))).toEqual([1, 1])
      expect(await must([...pinned, 'search', 'invoices'], cwd)).toContain(LESSON)
    },
  },
  question: {
    title: 'The closing question after real work, once, with the answer kept',
    async run(host, { run, root, ids }, expect) {
      const pool = join(root, 'src/pool.ts')
      const { out, last } = await run('Make the change.', [
        host.read(pool),
        host.edit(pool, 'export const size = 1', REAL_WORK),
        host.create(join(root, 'src/more.ts'), REAL_WORK),
      ])
      expect(count(last, QUESTION)).toBe(1)
      expect(count(last, `that you were shown: ${ids.pool}.`)).toBe(1)
      expect(out.trim()).toBe(ANSWER)
    },
  },
  quiet: {
    title: 'No question after a trivial change, or once a lesson is saved',
    async run(host, { run, root }, expect) {
      const plain = join(root, 'src/plain.ts')
      const { out, last } = await run('Make the change.', [
        host.read(plain),
        host.edit(plain, 'export const plain = 1', 'export const plain = 2'),
        saveLesson(host),
        host.create(join(root, 'src/more.ts'), REAL_WORK),
      ])
      expect(last).not.toContain(QUESTION)
      expect(out.trim()).toBe(ANSWER)
    },
  },
  broken: {
    title: 'Works as usual with the store broken or `moot` missing',
    async run(host, { run, root, bin, put }, expect) {
      const work = async (name: string) => {
        const steps = [host.read(join(root, 'src/pool.ts')), host.create(join(root, 'src', name), REAL_WORK)]
        const { out, last } = await run(ASK_RETRIES, steps)
        expect(last).toContain('export const size = 1')
        expect(readdirSync(join(root, 'src'))).toContain(name)
        expect(out.trim()).toBe(ANSWER)
      }
      put('.moot/config.json', '{ "kbs": ')
      await work('one.ts')
      rmSync(join(bin, 'moot'))
      await work('two.ts')
    },
  },
}
