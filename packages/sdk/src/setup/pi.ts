// pi has an adapter of its own, which brings both the tools and the context. So it gets no MCP server.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Drafts } from '../files/drafts.js'
import { decode } from '../files/encoding.js'
import { ownScript, shellLine } from './command.js'
import { fieldOf, listOf, settingsOf } from './files/settings.js'
import { type Host, homeOf } from './hosts.js'
import { findServer } from './wiring.js'

export interface PiState {
  hasAdapter: boolean
  /** The file that gives pi `moot mcp`, if any. */
  serverFile?: string
}

/** A file of that name in the project and in pi's own folder, with what each says. */
function both(drafts: Drafts, pi: Host, name: string): [file: string, settings: unknown][] {
  const [local, global] = [`.pi/${name}`, join(homeOf(pi), name)]
  const text = statSync(global, { throwIfNoEntry: false })?.isFile()
    ? decode(global, readFileSync(global))
    : ''
  return [
    [local, settingsOf(drafts.open(local))],
    [global, settingsOf({ name: global, text })],
  ]
}

export function piState(drafts: Drafts, pi: Host): PiState {
  const sources = both(drafts, pi, 'settings.json')
    .flatMap(([, settings]) => ['packages', 'extensions'].flatMap((key) => listOf(fieldOf(settings, key))))
    .map((source) => fieldOf(source, 'source') ?? source)
  const [serverFile] =
    both(drafts, pi, 'mcp.json').find(([, settings]) => {
      const server = findServer(fieldOf(settings, 'mcpServers'))
      return server && fieldOf(server.settings, 'enabled') !== false
    }) ?? []
  return {
    hasAdapter: sources.some((source) => typeof source === 'string' && /(^|[/\\])adapter-pi\b/.test(source)),
    serverFile,
  }
}

/** What is left for the user to do, if anything. Init cannot: the adapter's path is this machine's. */
export function adviceOnPi({ hasAdapter, serverFile }: PiState): string | undefined {
  const removal = serverFile && `Take Mootbook's server out of ${serverFile}, or pi has every tool twice.`
  if (hasAdapter) return removal
  const beside = join(dirname(ownScript()), '..', '..', 'adapter-pi')
  const path = existsSync(beside) ? shellLine([beside]) : "<Mootbook's folder>/packages/adapter-pi"
  return `${removal ? `${removal} Then install` : 'Install'} the adapter, once for all projects: pi install ${path}`
}
