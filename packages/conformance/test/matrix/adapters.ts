import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text as textOf } from 'node:stream/consumers'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { BIN } from '../../../adapter-cli/test/support/cli.js'
import { connect } from '../../../adapter-mcp/test/support.js'
import { INTERACTION, NO, runPi, startPi } from '../../../adapter-pi/test/support/pi.js'
import { toolCallOf, toolReplyOf } from '../../src/index.js'

function commandOf({ verb, id, text, topics, reason, query, verdict, all, evidence = [], ...fields }) {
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

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`

/** The built `moot`. A user who can be asked sits at a real terminal. */
export function cli({ root, env }, { approves }) {
  async function run(args) {
    const line = [process.execPath, BIN, '--agent', 'shell', ...args]
    const [command, ...rest] =
      approves === undefined ? line : ['script', '-qec', line.map(quoted).join(' '), '/dev/null']
    // Never a blocking spawn: the fake SiYuan kernel runs in this process.
    const child = spawn(command, rest, { cwd: root, env: { ...env, SHELL: '/bin/sh', NO_COLOR: '1' } })
    child.stdin.on('error', () => {})
    let out = ''
    child.stdout.setEncoding('utf8').on('data', (more) => {
      out += more
      if (out.includes('[y/N]') && child.stdin.writable) child.stdin.end(approves ? 'y\n' : 'n\n')
    })
    const [err] = await Promise.all([textOf(child.stderr), once(child, 'close')])
    return { out, err }
  }
  return {
    agent: 'shell',
    close() {},
    async call(call) {
      const { out, err } = await run(['--json', ...commandOf(call)])
      const { error, entry, entries, hits } = JSON.parse(
        /\{".*\}/.exec(out)?.[0] ?? `{"error":{"code":"NO_JSON"}}`,
      )
      const isRead = ['search', 'list', 'read'].includes(call.verb)
      return {
        text: isRead && !error ? (await run(commandOf(call))).out : out + err,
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
    args: [BIN, 'mcp'],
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
