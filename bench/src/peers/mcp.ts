import { existsSync, readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import type { Timed } from './peer.js'
import type { Sandbox } from './process.js'

const TIMEOUT_MS = 600_000

export interface McpServer {
  /** Returns the tool's structured result. */
  call<Data>(name: string, args: Record<string, unknown>): Promise<Timed<Data>>
  peak(): number
  close(): Promise<void>
}

/** Starts a program, and speaks to it over stdio with the MCP SDK's client. */
export async function startServer(
  sandbox: Sandbox,
  [command = '', ...args]: readonly string[],
  env: Record<string, string> = {},
): Promise<McpServer> {
  const transport = new StdioClientTransport({
    command,
    args,
    cwd: sandbox.root,
    env: { ...sandbox.env, ...env },
    stderr: 'ignore',
  })
  const client = new Client({ name: 'bench', version: '1' })
  await client.connect(transport)
  // As a host does. The client then checks each result against its tool's schema.
  await client.listTools()
  return {
    async call<Data>(name: string, args: Record<string, unknown>) {
      const start = performance.now()
      const result = await client.callTool({ name, arguments: args }, undefined, { timeout: TIMEOUT_MS })
      const ms = performance.now() - start
      if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`)
      return { ms, value: result.structuredContent as Data }
    },
    peak() {
      const file = `/proc/${transport.pid}/status`
      const status = existsSync(file) ? readFileSync(file, 'utf8') : ''
      return (Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]) * 1024) / 1e6
    },
    close: () => client.close(),
  }
}
