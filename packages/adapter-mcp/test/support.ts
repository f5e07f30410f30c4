import { once } from 'node:events'
import { fileURLToPath, pathToFileURL } from 'node:url'
import * as v2 from '@modelcontextprotocol/client'
import * as v2Stdio from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { expect, onTestFinished, vi } from 'vitest'
import { BIN, project as cliProject, folder } from '../../adapter-cli/test/support/cli.js'
import { createSoleServer } from '../src/handlers.js'
import { serveHttp } from '../src/index.js'
import { Session } from '../src/session.js'

export { BIN, folder }

export const NOTE = { topics: ['db'], text: 'We chose SQLite because it needs no server.' }
export const INITIALIZE = {
  jsonrpc: '2.0',
  id: 'init',
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
}

export const rootsOf = (...dirs) => dirs.map((dir) => ({ uri: pathToFileURL(dir).href }))

export const CURRENT = '2026-07-28'
/** Each client: the first SDK's, and the second's in the last revision with a handshake and in the current one. */
export const CLIENTS = [
  { sdk: 1, revision: '2025-11-25' },
  { sdk: 2, revision: '2025-11-25' },
  { sdk: 2, revision: CURRENT },
]

/** A real client. It offers elicitation if `elicit` is given, and roots if `roots` is. */
export async function connect(transport, { name = 'tester', elicit, roots, sdk = 1, revision } = {}) {
  const capabilities = { ...(elicit && { elicitation: {} }), ...(roots && { roots: { listChanged: true } }) }
  const versionNegotiation = { mode: revision === CURRENT ? { pin: CURRENT } : 'legacy' }
  const client = new (sdk === 1 ? Client : v2.Client)(
    { name, version: '1' },
    { capabilities, versionNegotiation },
  )
  const questions = []
  const notices = []
  if (elicit)
    client.setRequestHandler(
      sdk === 1 ? ElicitRequestSchema : 'elicitation/create',
      ({ params }, context) => {
        const { signal } = context.mcpReq ?? context
        questions.push({ ...params, signal })
        return elicit(params, signal)
      },
    )
  if (roots)
    client.setRequestHandler(sdk === 1 ? ListRootsRequestSchema : 'roots/list', async () => ({
      roots: await roots(),
    }))
  client.fallbackNotificationHandler = async (notice) => void notices.push(notice)
  await client.connect(transport)
  onTestFinished(() => client.close())

  const call = async (tool, args = {}, options?) => {
    const result = await client.callTool(
      { name: tool, arguments: args },
      ...(sdk === 1 ? [undefined, options] : [options]),
    )
    return { isError: result.isError === true, text: result.content[0].text, data: result.structuredContent }
  }
  const ok = async (tool, args?) => {
    const { isError, text, data } = await call(tool, args)
    expect(isError, text).toBe(false)
    return data
  }
  const refused = async (tool, args?) => {
    const { isError, text, data } = await call(tool, args)
    expect({ isError, data }, text).toEqual({ isError: true, data: undefined })
    return text
  }
  const texts = async () => (await ok('memory_list')).entries.map(({ text }) => text).sort()
  return { client, transport, questions, notices, call, ok, refused, texts }
}

export const connectTo = (url, { headers, fetch, ...options } = {}) =>
  connect(
    new (options.sdk === 2 ? v2.StreamableHTTPClientTransport : StreamableHTTPClientTransport)(new URL(url), {
      requestInit: { headers },
      fetch,
    }),
    options,
  )

/**
 * A scratch repository, and ways to serve it. `connect` and `serve` run the server in this process. `stdio`, `http`
 * and `start` run the built `moot mcp`, which is much slower.
 */
export function project() {
  const base = cliProject()
  const settings = (options) => ({ cwd: options.cwd ?? base.root, env: { ...base.env, ...options.env } })

  /** Gives this process the project's folder and variables until the test ends. */
  const enter = (options) => {
    const { cwd, env } = settings(options)
    const before = process.cwd()
    process.chdir(cwd)
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
    onTestFinished(() => {
      vi.unstubAllEnvs()
      process.chdir(before)
    })
  }

  /** The bare process, for tests that read its streams. */
  const start = (args, options = {}) => {
    const child = base.start(args, settings(options))
    const seen = { out: '', err: '' }
    child.stdout.setEncoding('utf8').on('data', (text) => (seen.out += text))
    child.stderr.setEncoding('utf8').on('data', (text) => (seen.err += text))
    child.stdin.on('error', () => {})
    const exited = once(child, 'close').then(([status]) => status)
    onTestFinished(async () => {
      child.kill('SIGKILL')
      await exited
    })
    return {
      child,
      seen,
      exited,
      send: (...messages) => child.stdin.write(messages.map((each) => `${JSON.stringify(each)}\n`).join('')),
      messages: () =>
        seen.out
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line)),
    }
  }
  return {
    ...base,
    start,
    /** A client of a session in this process. `server` holds the session's options. */
    connect: async (options = {}) => {
      enter(options)
      const session = new Session({ onWarning: () => {}, structured: true, ...options.server })
      onTestFinished(() => session.close())
      const [near, far] = InMemoryTransport.createLinkedPair()
      serveStdio(({ era }) => createSoleServer(session, era), { transport: far })
      return connect(near, options)
    },
    /** An HTTP server in this process. Resolves to its address. */
    serve: async (options = {}) => {
      enter({})
      const server = await serveHttp({ port: 0, onWarning: () => {}, structured: true, ...options })
      onTestFinished(() => server.close())
      return server.url
    },
    stdio: (options = {}) => {
      const args = [BIN, 'mcp', '--structured', ...(options.args ?? [])]
      const server = { command: process.execPath, args, stderr: 'ignore', ...settings(options) }
      return connect(
        new (options.sdk === 2 ? v2Stdio.StdioClientTransport : StdioClientTransport)(server),
        options,
      )
    },
    http: async (options = {}) => {
      const server = start(['mcp', '--structured', '--http', '--port', '0', ...(options.args ?? [])], options)
      await eventually(() => server.seen.err).toMatch(/\n/)
      expect(server.seen.err).toMatch(/^moot: Serving MCP at http:\S+\/mcp\n$/)
      return { ...server, url: /http:\S+/.exec(server.seen.err)[0] }
    },
    /** Makes writes wait for `signal`. What it returns sends that, once a server has a write under way. */
    holdWrites: (signal) => {
      const held = fileURLToPath(new URL('held-store.mjs', import.meta.url))
      base.userConfig({ stores: { held }, kbs: { project: { signal, writes: 'allow' } } })
      base.put('.moot/config.json', { kbs: { project: { store: 'held' } } })
      return async ({ child, seen }) => {
        await eventually(() => seen.err).toContain('holding')
        child.kill(signal)
      }
    },
    stored: () => base.seed(async (memory) => (await memory.list({ limit: 100 })).entries),
  }
}

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 })

export const toolCall = (id, name, args) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
})
