// A host's MCP server and hooks: finding those that are there, and adding those that are not.
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/internal'
import type { Draft, Drafts } from '@mootbook/sdk/internal'
import { shellLine, wordsOf } from './command.js'
import { type Addition, addTable, addValue, addVersion } from './files/additions.js'
import { fieldOf, isToml, listOf, settingsOf } from './files/settings.js'
import { type HookSettings, type Host, type McpSettings, SERVER_NAME } from './hosts.js'

export const TIMEOUT_SECONDS = 10
const NAMES_MOOT: RegExp = /(^|[/\\])moot(book)?(\.\w+)?$/i

/** A server or a hook that is Mootbook's, whoever wrote it. */
export interface Wired {
  words: string[]
  settings: unknown
}

export function mcpFileOf(drafts: Drafts, { files }: McpSettings): string {
  return files.find((file, index) => drafts.has(file) || index === files.length - 1) ?? ''
}

/** It may have any name: a second one would give the agent every tool twice. */
export function findServer(section: unknown): Wired | undefined {
  const servers = Object.entries(isObject(section) ? section : {}).map(([name, settings]) => {
    const words = [...listOf(fieldOf(settings, 'command')), ...listOf(fieldOf(settings, 'args'))]
    return { name, settings, words: words.filter((word) => typeof word === 'string') }
  })
  return (
    servers.find(({ name }) => name === SERVER_NAME) ??
    servers.find(({ words }) => words.includes('mcp') && words.some((word) => NAMES_MOOT.test(word)))
  )
}

/** The part of a shell line that ends in `hook <host>`, without what only prepares for it. */
function hookCall(line: string, host: string): string[] | undefined {
  const words = wordsOf(line)
  const end = words.findIndex((word, index) => word === 'hook' && words[index + 1] === host)
  if (end < 0) return undefined
  const start = words.slice(0, end).findLastIndex((word) => /^(&&|\|\||exec|[A-Z_]+=.*)$|;$/.test(word)) + 1
  return words.slice(start, end + 2)
}

/** `known` are commands that run Mootbook without naming it, as `--command` allows. */
export function findHook(
  draft: Draft,
  event: string,
  host: string,
  known: readonly string[],
): Wired | undefined {
  return listOf(fieldOf(settingsOf(draft), 'hooks', event))
    .flatMap((group) => listOf(fieldOf(group, 'hooks') ?? group))
    .flatMap((settings) => {
      const line = fieldOf(settings, 'command')
      if (typeof line !== 'string') return []
      const words = hookCall(line, host)
      const isOurs = words && (known.includes(line) || words.some((word) => NAMES_MOOT.test(word)))
      return isOurs ? { words, settings } : []
    })[0]
}

/** The hook commands among earlier additions. */
export function commandsIn(additions: readonly Addition[]): string[] {
  return additions
    .map((addition) => fieldOf(addition, 'value'))
    .flatMap((value) => listOf(fieldOf(value, 'hooks') ?? value))
    .map((hook) => fieldOf(hook, 'command'))
    .filter((line) => typeof line === 'string')
}

export function addServer(
  draft: Draft,
  { section, server }: McpSettings,
  command: readonly string[],
): Addition[] {
  const present = fieldOf(settingsOf(draft), section) ?? {}
  if (!isObject(present))
    throw new MootError('BAD_CONFIG', `${draft.name}: "${section}" must hold servers by name.`)
  if (findServer(present)) return []
  const [at, value] = [[section, SERVER_NAME], server([...command, 'mcp'])] as [string[], object]
  return isToml(draft) ? addTable(draft, at, value) : addValue(draft, { at, value })
}

function hookFor(
  { events, matcher, unitsPerSecond, version }: HookSettings,
  event: string,
  command: string,
): object {
  const selector = matcher && event === events[2] ? { matcher } : {}
  if (unitsPerSecond)
    return { ...selector, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS * unitsPerSecond }] }
  return { ...(!version && { type: 'command' }), command, ...selector }
}

export function addHooks(
  draft: Draft,
  hooks: HookSettings,
  host: string,
  command: readonly string[],
  earlier: readonly Addition[],
): Addition[] {
  const line = shellLine([...command, 'hook', host])
  const known = [line, ...commandsIn(earlier)]
  const missing = hooks.events.filter((event) => !findHook(draft, event, host, known))
  return [
    ...(hooks.version ? addVersion(draft, hooks.version) : []),
    ...missing.flatMap((event) =>
      addValue(draft, { at: ['hooks', event], item: true, value: hookFor(hooks, event, line) }),
    ),
  ]
}

/** The host's files in which Mootbook is run in some other way than by `command`. */
export function filesNotUsing(
  drafts: Drafts,
  { name, mcp, hooks }: Host,
  command: readonly string[],
): string[] {
  const differs = (wired: Wired | undefined): boolean =>
    wired !== undefined && !command.every((word, index) => wired.words[index] === word)
  const server = mcp && drafts.open(mcpFileOf(drafts, mcp))
  const files = [
    server && differs(findServer(fieldOf(settingsOf(server), mcp.section))) && server.name,
    hooks?.events.some((event) => differs(findHook(drafts.open(hooks.file), event, name, []))) && hooks.file,
  ]
  return [...new Set(files.filter((file) => typeof file === 'string'))]
}
