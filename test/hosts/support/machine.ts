// A user's machine in a temporary folder: a home, a repository on which `moot init` has run, and one host.
import { spawn } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { NEW_NODE } from '../../support/node.js'
import { type Host, REPOSITORY } from './hosts.js'
import { type Step, startModel } from './model.js'

export const PINNED = 'Never ship on a Friday, since nobody is on call.'
export const RETRIES = 'Webhook retries stop at three, because the provider blocks the key.'
export const POOL = 'The pool holds one connection, since the proxy drops a second.'
export const CENTS = 'Amounts are whole cents, since floats lost money.'
export const ANSWER = 'Here is my final answer.'
/** A request that has this and not the user's prompt is a subagent's. */
export const TASK = 'Look around, and report.'

export type Machine = Awaited<ReturnType<typeof setUpMachine>>

export async function setUpMachine(host: Host, onFinished: (work: () => void) => void) {
  // The script that runs these tests removes the folder, once no host can be writing to it.
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'moot-host-')))
  const [home, root, bin, tmp] = ['home', 'projects/shop', 'bin', 'tmp'].map((name) => join(top, name))
  for (const folder of [home, root, bin, tmp]) mkdirSync(folder, { recursive: true })
  const env: Record<string, string> = {
    HOME: home,
    TMPDIR: tmp,
    PATH: `${bin}:${process.env.MOOT_TEST_HOSTS}/node_modules/.bin:/usr/bin:/bin`,
    // The machine may be busy, and the deadline is tested elsewhere.
    MOOT_HOOK_SECONDS: '9',
  }
  const put = (path: string, content: string | object, mode?: number) => {
    mkdirSync(dirname(resolve(root, path)), { recursive: true })
    writeFileSync(resolve(root, path), typeof content === 'string' ? content : JSON.stringify(content), {
      mode,
    })
  }
  // The hosts need a newer Node than the one that `moot` may have been built for.
  symlinkSync(NEW_NODE, join(bin, 'node'))
  const program = join(REPOSITORY, 'packages/adapter-cli/dist/moot.cjs')
  put(join(bin, 'moot'), `#!/bin/sh\nexec '${process.execPath}' '${program}' "$@"\n`, 0o755)

  async function exec([command, ...args]: string[], cwd = root) {
    const child = spawn(command, args, {
      cwd,
      env: { ...env, PWD: cwd },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 200_000,
    })
    const exited = new Promise((done) => child.on('close', done))
    const [out, err, status] = await Promise.all([readText(child.stdout), readText(child.stderr), exited])
    return { out, err, status }
  }
  async function must(words: string[], cwd?: string) {
    const { out, err, status } = await exec(words, cwd)
    if (status !== 0) throw new Error(`${words.join(' ')} exited with ${status}:\n${out}\n${err}`)
    return out
  }
  const moot = async (args: string[], cwd?: string) =>
    JSON.parse(await must(['moot', '--json', ...args], cwd))

  const script = { prompt: '', main: [] as Step[], sub: [] as Step[] }
  const sent = { main: [] as string[], sub: [] as string[] }
  const model = await startModel(({ text }) => {
    const who = text.includes(TASK) && !text.includes(script.prompt) ? 'sub' : 'main'
    sent[who].push(text)
    return script[who].shift() ?? { say: 'Nothing.' }
  })
  onFinished(model.close)

  /** Sets what the model will do for a prompt, and returns the requests as they come. It ends with `ANSWER`. */
  function play(prompt: string, steps: Step[], subSteps: Step[] = []) {
    Object.assign(script, {
      prompt,
      main: [...steps, { say: ANSWER }],
      sub: [...subSteps, host.endTask ?? { say: 'Done.' }],
    })
    return Object.assign(sent, { main: [], sub: [] })
  }

  put(join(home, '.gitconfig'), '[user]\nname = Ann\nemail = ann@example.com\n')
  put('src/pool.ts', 'export const size = 1\n')
  put('src/plain.ts', 'export const plain = 1\n')
  put('src/billing/tax.ts', 'export const rate = 19\n')
  await must(['git', 'init', '-q', '-b', 'main'])
  await moot(['write', 'release', PINNED, '--pin'])
  const { entry: retries } = await moot(['write', 'webhooks', RETRIES])
  const { entry: pool } = await moot(['write', 'database', POOL, '--evidence', 'src/pool.ts:1'])
  await moot(['write', 'money', CENTS, '--kind', 'constraint', '--scope', 'src/billing/**'])
  await moot(['init', '--host', host.name])
  await must(['sh', '-c', 'git add -A && git commit -qm Start'])

  const machine = {
    ...{ top, home, root, bin, env, url: model.url, put, exec, must, moot, play },
    ids: { retries: retries.id, pool: pool.id },
    /** Runs one prompt. `requests` has what the model was sent before each step, and `last` what it had at the end. */
    async run(
      prompt: string,
      steps: Step[] = [],
      options: { resume?: boolean; cwd?: string; flags?: string[]; subSteps?: Step[] } = {},
    ) {
      const heard = play(prompt, steps, options.subSteps)
      const out = await must([...host.command(prompt, options), ...(options.flags ?? [])], options.cwd)
      return { out, requests: heard.main, last: heard.main.at(-1), subagent: heard.sub }
    },
    /** Installs our plugin as its docs say, from a copy of the files that a clone would have. */
    async installPlugin() {
      const clone = join(top, 'projects/mootbook')
      for (const name of ['.claude-plugin', 'plugins', 'hooks', 'gemini-extension.json'])
        cpSync(join(REPOSITORY, name), join(clone, name), { recursive: true })
      for (const words of host.plugin.install)
        await must(words.map((word) => word.replace('<repository>', clone)))
    },
  }
  Object.assign(env, await host.prepare(machine))
  return machine
}
