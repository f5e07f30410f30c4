import { mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { BIN, folder, runMoot } from '../../adapter-cli/test/support/cli.js'
import { connect } from '../../adapter-mcp/test/support.js'
import { INTERACTION, NO, runPi, startPi } from '../../adapter-pi/test/support/pi.js'
import { testAdapter, toolCallOf, toolReplyOf } from '../src/index.js'

function toCommand({ verb, id, text, topics, reason, query, verdict, all, evidence = [], ...fields }) {
  const flags = Object.entries(fields).flatMap(([name, value]) => [`--${name}`, String(value)])
  const commands = {
    search: () => ['search', query, ...(all ? ['--all'] : [])],
    list: () => ['latest'],
    read: () => ['show', id],
    write: () => ['write', topics.join(), text, ...flags, ...evidence.flatMap((ref) => ['--evidence', ref])],
    evidence: () => ['evidence', id, ...evidence],
    remove: () => ['rm', id],
    redact: () => ['rm', id, '--purge'],
  }
  return commands[verb]?.() ?? [verb, id, text ?? reason ?? verdict]
}

/** `moot`, in this process. A user who can be asked sits at a terminal. */
export function cli({ root, env }, { approves }) {
  const user = approves === undefined ? {} : { terminal: true, input: approves ? 'y' : 'n' }
  const run = (args) =>
    runMoot(['--agent', 'shell', ...args], { cwd: root, env: { ...env, NO_COLOR: '1' }, ...user })
  return {
    agent: 'shell',
    close() {},
    async call(call) {
      const { out, err } = await run(['--json', ...toCommand(call)])
      const { error, entry, entries, hits } = JSON.parse(out)
      const isRead = ['search', 'list', 'read'].includes(call.verb)
      return {
        text: isRead && !error ? (await run(toCommand(call))).out : out + err,
        error: error?.code,
        entries: entry ? [entry] : (entries ?? hits?.map((hit) => hit.entry) ?? []),
      }
    },
  }
}

/** The built `moot mcp`, through the SDK's own client. */
export async function mcp({ root, env }, { approves }) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', '--structured'],
    cwd: root,
    env,
    stderr: 'ignore',
  })
  const elicit =
    approves === undefined
      ? undefined
      : () => (approves ? { action: 'accept', content: {} } : { action: 'decline' })
  const { client, call } = await connect(transport, { name: 'editor', elicit })
  // The client checks results against the output schemas that it has listed.
  await client.listTools()
  return {
    agent: 'editor',
    close: () => client.close(),
    async call(asked) {
      const { name, args } = toolCallOf(asked)
      return toolReplyOf(await call(name, args))
    },
  }
}

/** Real pi with a scripted model. With nobody to ask in an `ask` KB, each call is a run of `pi -p`. */
export async function pi({ root, env, writes }, { approves }) {
  const session = writes === 'ask' && approves === undefined ? undefined : await startPi({ cwd: root, env })
  return {
    agent: 'pi',
    close: () => session?.close(),
    async call(asked) {
      const { name, args } = toolCallOf(asked)
      session?.answer(approves ? INTERACTION : NO)
      const result = session
        ? await session.call(name, args)
        : (await runPi({ cwd: root, env, args: ['-p'] }, [[name, args]])).results[0]
      return toolReplyOf({ ...result, data: result.details })
    },
  }
}

/** Runs the adapter suite over one store. `open(root)` gives that store directly, and what the user's config must say of it. */
export function testPair(store, open, options) {
  async function create({ writes }) {
    const [root, home] = [realpathSync(folder()), folder()]
    const { direct, settings } = await open(root)
    for (const [dir, config] of [
      [join(root, '.moot'), { kbs: { project: { store } } }],
      [join(home, 'mootbook'), { projects: { [root]: { kbs: { project: { writes, ...settings } } } } }],
    ]) {
      mkdirSync(dir, { recursive: true })
      writeFileSync(join(dir, 'config.json'), JSON.stringify(config))
    }
    return { root, writes, store: direct, env: { ...process.env, XDG_CONFIG_HOME: home, MOOT_AUTHOR: 'ann' } }
  }
  testAdapter({ ...options, name: `${options.connect.name} over ${store}`, create })
}
