import type { RunningServer } from '@mootbook/adapter-mcp'
import { Option } from 'commander'
import { parsePort } from '../serving.js'
import type { Session } from '../session.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

async function untilStopped(session: Session, server: RunningServer): Promise<void> {
  const stopListening = session.io.onStop(() => void server.close())
  await server.closed
  stopListening()
}

export const mcp: Verb<{ http?: boolean; host?: string; port?: number; readOnly?: boolean }> = {
  usage: 'mcp',
  summary: 'serve the agent tools to an MCP client',
  options: () => [
    new Option('--read-only', 'offer only the tools that read'),
    new Option('--http', 'serve Streamable HTTP in place of standard input and output'),
    new Option('--host <address>', '127.0.0.1 by default; any but loopback needs MOOT_MCP_TOKEN'),
    new Option('--port <n>', '7668 by default; 0 picks a free one').argParser(parsePort),
  ],
  async run(session, _, { http, host, port, readOnly }) {
    if (!http && (host !== undefined || port !== undefined))
      throw new UsageError('--host and --port are for --http. Add that, or leave them out.')
    if (host?.trim() === '') throw new UsageError('--host is blank. Give an address, or leave it out.')
    const { kb, author, onWarning } = session.projectOptions
    const dir = session.namedDir ?? (session.io.env.MOOT_ROOT?.trim() || undefined)
    // Each client says who it is, whichever agent's shell started the server.
    const options = { dir, kb, author, agent: session.namedAgent, onWarning, readOnly }
    const { serveHttp, serveStdio } = await import('@mootbook/adapter-mcp')
    if (!http) return untilStopped(session, await serveStdio(options))
    const token = session.io.env.MOOT_MCP_TOKEN?.trim() || undefined
    const server = await serveHttp({ ...options, host, port, token })
    const stopped = untilStopped(session, server)
    session.terminal.warn(`Serving MCP at ${server.url}`)
    await stopped
  },
}
