import { join, resolve } from 'node:path'
import type { RunningServer } from '@mootbook/adapter-mcp'
import { messageOf, safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
// An `import()` of this entry would put all of its modules in the chunk that every hook loads.
import { findCallFolder } from '@mootbook/sdk/setup'
import { Option } from 'commander'
import { integerOption } from '../options.js'
import { type Session, UsageError, type Verb } from '../session.js'

interface McpOptions {
  http?: boolean
  host?: string
  port?: number
  readOnly?: boolean
  structured?: boolean
}

function portOption(help: string): Option {
  return integerOption('--port <n>', `${help}; 0 picks a free one`, 0, 65_535)
}

function serveUntilStopped({ io }: Session, server: RunningServer): Promise<void> {
  return server.closed.finally(io.onStop(() => void server.close()))
}

export const SERVE_VERBS: readonly Verb[] = [
  {
    usage: 'mcp',
    summary: 'serve the agent tools to an MCP client',
    options: () => [
      new Option('--read-only', 'offer only the tools that read'),
      new Option('--structured', 'add each result as structured content, for a program to read'),
      new Option('--http', 'serve Streamable HTTP in place of standard input and output'),
      new Option('--host <address>', '127.0.0.1 by default; any but loopback needs MOOT_MCP_TOKEN'),
      portOption('7668 by default'),
    ],
    async run(session, _, { http, host, port, readOnly, structured }: McpOptions) {
      if (!http && (host !== undefined || port !== undefined))
        throw new UsageError('--host and --port are for --http. Add that, or leave them out.')
      if (host?.trim() === '') throw new UsageError('--host is blank. Give an address, or leave it out.')
      // Each client says who it is, so the agent whose shell started the server is not passed on.
      const { C: dir = session.variable('MOOT_ROOT'), kb, author, agent } = session.globals
      const { onWarning, program } = session.projectOptions
      const options = { dir, kb, author, agent, readOnly, structured, onWarning, program }
      const { serveHttp, serveStdio } = await import('@mootbook/adapter-mcp')
      if (!http) return serveUntilStopped(session, await serveStdio({ ...options, locate: findCallFolder }))

      const server = await serveHttp({ ...options, host, port, token: session.variable('MOOT_MCP_TOKEN') })
      const stopped = serveUntilStopped(session, server)
      session.terminal.warn(`Serving MCP at ${server.url}`)
      await stopped
    },
  },
  {
    usage: 'view',
    summary: 'open the memory in a browser, or write it as a static site',
    options: () => [
      portOption('by default one that stays the same for the project'),
      new Option('--no-open', 'only print the address'),
      new Option('--out <dir>', 'write a read-only static site in this folder').conflicts('port'),
    ],
    async run(session, _, { port, open, out }: { port?: number; open: boolean; out?: string }) {
      if (out?.trim() === '') throw new UsageError('--out is blank. Give a folder, or leave it out.')
      const { terminal, dir } = session
      const { serveView, writeSite } = await import('@mootbook/adapter-web')
      if (out !== undefined) {
        const site = await writeSite({ ...session.projectOptions, dir, out: resolve(dir, out) })
        const entries = counted(site.entries, 'entry', 'entries')
        return session.answer(site, () => [
          safeLine(`Wrote ${entries} of ${site.kbs.join(', ')} to ${join(site.out, 'index.html')}`),
        ])
      }
      const server = await serveView({ ...session.projectOptions, dir, port })
      const stopped = new Promise<void>(session.io.onStop)
      await session.answer({ url: server.url }, () => [server.url])
      if (terminal.isInteractive) {
        terminal.warn('Whoever has this address can read and change the memory. Press Ctrl+C to stop.')
        if (open)
          server.open().catch((error: unknown) => terminal.warn(`No browser opened: ${messageOf(error)}`))
      }
      await stopped
      await server.close()
    },
  },
]
