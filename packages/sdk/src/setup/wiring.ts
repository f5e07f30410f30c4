// A host's MCP server and hooks: finding those that are there, and adding those that are not.
import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { Node } from 'jsonc-parser'
import type { Draft, Drafts } from '../files/drafts.js'
import { shellLine, wordsOf } from './command.js'
import { type Addition, addTable, addValue, addVersion } from './files/additions.js'
import { insertMember, replaceValue } from './files/json-edit.js'
import { nodeAt, plainValue, treeOf } from './files/json-tree.js'
import { fieldOf, isToml, listOf, settingsOf } from './files/settings.js'
import { hookCommand } from './hook-command.js'
import { type HookSettings, type Host, type McpSettings, SERVER_NAME } from './hosts.js'
import type { Journal } from './journal.js'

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
  const end = words.findIndex(
    (word, index) => word === 'hook' && words[index + 1]?.replace(/;$/, '') === host,
  )
  if (end < 0) return undefined
  const start =
    words.slice(0, end).findLastIndex((word) => /^(&&|\|\||\{|command|exec|[A-Z_]+=.*)$|;$/.test(word)) + 1
  return [...words.slice(start, end + 1), host]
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
  command: Record<string, string>,
): object {
  const selector = matcher && event === events[2] ? { matcher } : {}
  if (unitsPerSecond)
    return {
      ...selector,
      hooks: [{ type: 'command', ...command, timeout: TIMEOUT_SECONDS * unitsPerSecond }],
    }
  return { ...(!version && { type: 'command' }), ...command, ...selector }
}

export function addHooks(
  draft: Draft,
  hooks: HookSettings,
  host: string,
  command: readonly string[],
  earlier: readonly Addition[],
): Addition[] {
  const settings = hookCommand(hooks, [...command, 'hook', host])
  const known = [...Object.values(settings), ...commandsIn(earlier)]
  const missing = hooks.events.filter((event) => !findHook(draft, event, host, known))
  return [
    ...(hooks.version ? addVersion(draft, hooks.version) : []),
    ...missing.flatMap((event) =>
      addValue(draft, { at: ['hooks', event], item: true, value: hookFor(hooks, event, settings) }),
    ),
  ]
}

/** Whether init wrote this hook as a bare call, which fails where the program is missing. */
export function isUnguarded(hook: unknown, host: string, earlier: readonly Addition[]): boolean {
  const line = fieldOf(hook, 'command')
  if (typeof line !== 'string' || line !== shellLine(hookCall(line, host) ?? [])) return false
  return line === `moot hook ${host}` || commandsIn(earlier).includes(line)
}

/** Gives such hooks today's command where they stand, and keeps the rest of their settings. */
export function guardHooks(journal: Journal, hooks: HookSettings, host: string): void {
  const earlier = journal.recordOf(hooks.file).added
  const guardsFor = (hook: unknown): Record<string, string> | undefined =>
    isUnguarded(hook, host, earlier)
      ? hookCommand(hooks, wordsOf(String(fieldOf(hook, 'command'))))
      : undefined

  function guardEvent(draft: Draft, event: string): string[] {
    const hookNodes = (): Node[] =>
      (nodeAt(treeOf(draft.name, draft.text ?? ''), ['hooks', event])?.children ?? []).flatMap(
        (group) => nodeAt(group, ['hooks'])?.children ?? [group],
      )
    return hookNodes().flatMap((node, index) =>
      Object.entries(guardsFor(plainValue(node)) ?? {}).map(([key, value]) => {
        // Each edit moves what follows it, so the hook is looked up again.
        const [text, hook] = [draft.text ?? '', hookNodes()[index] ?? node]
        const present = nodeAt(hook, [key])
        draft.text = present
          ? replaceValue(text, present, JSON.stringify(value))
          : insertMember(text, hook, key, value).text
        return `hooks.${event}[].${key}: ${JSON.stringify(value)}`
      }),
    )
  }
  journal.rewrite(
    hooks.file,
    (draft) => hooks.events.flatMap((event) => guardEvent(draft, event)),
    (addition) =>
      JSON.parse(JSON.stringify(addition), (_, value) => {
        const guards = guardsFor(value)
        return guards ? { ...value, ...guards } : value
      }),
  )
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
