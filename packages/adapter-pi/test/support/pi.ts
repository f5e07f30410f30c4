import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NEW_NODE } from '../../../../test/support/node.js'

export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url))
const PI = join(PACKAGE, 'node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js')
const MODEL = fileURLToPath(new URL('model.ts', import.meta.url))

/** Options of the approval dialog. An answer can also be `ESCAPE`, or `SILENCE` to leave the dialog open. */
export const INTERACTION = 'Yes, for this interaction'
export const SESSION = 'Yes, for the whole session'
export const NO = 'No'
export const ESCAPE = Symbol('escape')
export const SILENCE = Symbol('silence')

export interface PiOptions {
  cwd: string
  /** On top of this process's. */
  env?: Record<string, string | undefined>
  /** More of pi's flags, such as `--continue`. */
  args?: string[]
  /** pi's own folder, which holds its settings and sessions. A new one by default. */
  agentDir?: string
  /** False where `pi install` has put the package in `agentDir`. */
  load?: boolean
}

/** A tool's result as the model received it. `details` is the tool's `data`. */
export interface Result {
  text: string
  isError: boolean
  details: Record<string, unknown>
}

export type Call = [tool: string, args?: unknown]

export const newAgentDir = () => mkdtempSync(join(tmpdir(), 'pi-'))

/** Real pi, offline. It needs `NEW_NODE` and the built package. */
export function spawnPi({ cwd, env, agentDir }: PiOptions, args: string[]) {
  const child = spawn(NEW_NODE, [PI, ...args], {
    cwd,
    env: { ...process.env, ...env, PI_OFFLINE: '1', PI_CODING_AGENT_DIR: agentDir ?? newAgentDir() },
  })
  const output = { out: '', err: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output.out += text
  })
  child.stderr.setEncoding('utf8').on('data', (text) => {
    output.err += text
  })
  child.stdin.on('error', () => undefined)
  const exited = new Promise<number | null>((resolve) => child.on('close', resolve))
  return { child, output, exited }
}

/** The test's side of model.ts. */
function modelIn({ agentDir, load = true, args = [] }: PiOptions) {
  const received = () => JSON.parse(readFileSync(join(agentDir, 'received.json'), 'utf8'))
  /** Each turn is the calls that the model makes at once. Returns a way to read their results. */
  const script = (turns: Call[][]) => {
    const calls = turns.map((turn) => turn.map(([tool, args = {}]) => ({ tool, args, id: randomUUID() })))
    rmSync(join(agentDir, 'received.json'), { force: true })
    writeFileSync(join(agentDir, 'script.json'), JSON.stringify(calls))
    return (): Result[] =>
      calls.flat().map(({ tool, id }) => {
        const result = received().messages.find(({ toolCallId }) => toolCallId === id)
        if (!result) throw new Error(`The model received no result of ${tool}.`)
        return { text: result.text, isError: result.isError, details: result.details }
      })
  }
  script([])
  return {
    received,
    script,
    flags: ['-e', MODEL, ...(load ? ['-e', PACKAGE] : []), '--model', 'faux/m', ...args],
  }
}

/** One run with no UI: `args` holds `-p` or `--mode json`. */
export async function runPi(options: PiOptions, calls: Call[], prompt = 'Go on.') {
  const settled = { agentDir: newAgentDir(), ...options }
  const model = modelIn(settled)
  const results = model.script(calls.map((call) => [call]))
  const { child, output, exited } = spawnPi(settled, [prompt, ...model.flags])
  child.stdin.end()
  return { status: await exited, ...output, results: results(), received: model.received }
}

/** pi in RPC mode: one process for many calls, to be made one after another. Close it when done. */
export async function startPi(options: PiOptions) {
  const settled = { agentDir: newAgentDir(), ...options }
  const model = modelIn(settled)
  const { child, output, exited } = spawnPi(settled, ['--mode', 'rpc', ...model.flags])
  const events = []
  const answers = []
  const waiting = new Set<() => void>()
  const write = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  const shown = (method) =>
    events.filter((each) => each.type === 'extension_ui_request' && each.method === method)

  function answer({ id }) {
    const value = answers.shift() ?? ESCAPE
    if (value === SILENCE) return
    write({ type: 'extension_ui_response', id, ...(value === ESCAPE ? { cancelled: true } : { value }) })
  }

  let read = 0
  child.stdout.on('data', () => {
    const end = output.out.lastIndexOf('\n') + 1
    for (const line of output.out.slice(read, end).split('\n').slice(0, -1)) {
      const event = JSON.parse(line)
      events.push(event)
      if (event.type === 'extension_ui_request' && event.method === 'select') answer(event)
    }
    read = end
    for (const check of waiting) check()
  })

  /** Waits until `find` gives something. */
  function until<Found>(find: () => Found): Promise<Found> {
    return new Promise((resolve, reject) => {
      const giveUp = () =>
        reject(new Error(`Waited in vain for ${find}. pi's last output: ${output.out.slice(-1500)}`))
      const timer = setTimeout(giveUp, 110_000).unref()
      const check = () => {
        const found = find()
        if (!found) return
        waiting.delete(check)
        clearTimeout(timer)
        resolve(found)
      }
      waiting.add(check)
      check()
      void exited.then((status) => reject(new Error(`pi exited with ${status}: ${output.err}`)))
    })
  }

  /** Any RPC command. Gives the `data` of its response. */
  async function send(command) {
    const id = randomUUID()
    write({ id, ...command })
    const response = await until(() => events.find((each) => each.type === 'response' && each.id === id))
    if (!response.success) throw new Error(`pi refused ${command.type}: ${response.error}`)
    return response.data
  }

  /** One interaction, in which each turn is the calls that the model makes at once. */
  async function prompt(message: string, ...turns: Call[][]): Promise<() => Result[]> {
    const results = model.script(turns)
    const start = events.length
    await send({ type: 'prompt', message })
    await until(() => events.slice(start).some(({ type }) => type === 'agent_settled'))
    return results
  }

  /** Several calls, one after another, in one interaction. */
  const calls = async (...list: Call[]) => (await prompt('Go on.', ...list.map((call) => [call])))()

  await send({ type: 'get_state' })
  return {
    agentDir: settled.agentDir,
    events,
    output,
    until,
    write,
    send,
    prompt,
    calls,
    /** One call, in an interaction of its own. */
    call: async (tool: string, args: unknown = {}) => (await calls([tool, args]))[0],
    /** What the model last received: `system`, `tools` and `messages`. */
    received: model.received,
    /** Answers for the next dialogs. Without one, a dialog gets `ESCAPE`. */
    answer: (...next: (string | symbol)[]) => void answers.push(...next),
    /** Runs a line such as `/kb all on`, and gives what it told the user. */
    async command(message: string) {
      const before = shown('notify').length
      await send({ type: 'prompt', message })
      return shown('notify')
        .slice(before)
        .map((notice) => notice.message)
        .join('\n')
    },
    dialogs: (): { id: string; title: string; options: string[] }[] => shown('select'),
    isAsking: () => shown('setTitle').at(-1)?.title === 'asking',
    notices: (): string[] => shown('notify').map(({ message }) => message),
    /** Every text that the footer has had, with its colours. */
    statuses: (): string[] => shown('setStatus').map(({ statusText }) => statusText),
    /** Ends pi as a client does, and gives its exit status. */
    async close() {
      child.stdin.end()
      const timer = setTimeout(() => child.kill('SIGKILL'), 30_000)
      return exited.finally(() => clearTimeout(timer))
    },
  }
}

export type Pi = Awaited<ReturnType<typeof startPi>>
