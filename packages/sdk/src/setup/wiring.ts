// The three things that connect a host to memory: its instructions, its MCP server and its hooks.
// For each, this finds what is already there, whoever wrote it, and adds what is missing.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isObject } from '@mootbook/core/driver'
import { badConfig, nodeValue } from '../config/json-file.js'
import type { Draft, Drafts } from '../files/drafts.js'
import { IMPORTS_AGENTS_FILE } from '../hooks/loaded.js'
import { DEFAULT_COMMAND, hookCommand, shellLine, shorten, splitWords } from './command.js'
import {
  AGENTS_FILE,
  type HookSettings,
  type Host,
  hostHome,
  type McpSettings,
  SERVER_NAME,
} from './hosts.js'
import type { Journal } from './journal.js'
import { type Addition, addLines, addTable, addValue, addVersion } from './journal.js'
import {
  childNode,
  findNode,
  getField,
  hookNodes,
  insertMember,
  isToml,
  readSetting,
  readUserFile,
  replaceValue,
  type Source,
  toList,
} from './settings-file.js'

export const AGENTS_LINES: readonly string[] = [
  'Before you start a task, run `moot help plan` and do as it says.',
  'Before you finish, run `moot help review`.',
]
export const HOOK_TIMEOUT_SECONDS = 10
const NAMES_MOOT: RegExp = /(^|[/\\])moot(book)?(\.\w+)?$/i
const CODE_AND_COMMENTS: RegExp = /```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?-->/g

/** A server or a hook that runs Mootbook. */
export interface Wired {
  words: string[]
  settings: unknown
}

export interface Server extends Wired {
  name: string
}

// Instructions

/** A line counts in any wording, as long as it names its command. */
export function missingInstructions({ text = '' }: Draft): string[] {
  const said = text.replace(/\s+/g, ' ')
  return AGENTS_LINES.filter((line) => !said.includes(/`(.*)`/.exec(line)?.[1] ?? line))
}

export function addInstructions(draft: Draft, command: readonly string[]): Addition[] {
  const lines = missingInstructions(draft)
  if (lines.length === 0) return []
  const line = shellLine(shorten(command))
  const meaning = line === shellLine(DEFAULT_COMMAND) ? [] : [`In this repository, \`moot\` is \`${line}\`.`]
  return addLines(draft, [...lines, ...meaning])
}

/** Whether the host reads AGENTS.md, or the same lines elsewhere. */
export function seesInstructions(drafts: Drafts, { name, instructions, mcp }: Host): boolean {
  if (!instructions) return true
  const givesThem = (draft: Draft): boolean =>
    missingInstructions(draft).length === 0 ||
    IMPORTS_AGENTS_FILE.test(draft.text?.replace(CODE_AND_COMMENTS, '') ?? '')
  const nested = `.claude/${instructions.file}`
  if (name === 'claude' && drafts.has(nested) && givesThem(drafts.open(nested))) return true
  if (name === 'gemini') {
    const settings = readSetting(drafts.open(mcp?.files[0] ?? ''))
    const names = getField(settings, 'context', 'fileName') ?? getField(settings, 'contextFileName')
    if (toList(names).includes(AGENTS_FILE)) return true
  }
  return givesThem(drafts.open(instructions.file))
}

// The MCP server

export function mcpFile(drafts: Drafts, { files }: McpSettings): string {
  return files.find((file, index) => drafts.has(file) || index === files.length - 1) ?? ''
}

/** Finds Mootbook's server under any name, since a second one would give the agent every tool twice. */
export function findServer(source: Source, section: string): Server | undefined {
  const all = readSetting(source, section)
  const servers = Object.entries(isObject(all) ? all : {}).map(([name, settings]) => {
    const words = [...toList(getField(settings, 'command')), ...toList(getField(settings, 'args'))]
    return { name, settings, words: words.filter((word) => typeof word === 'string') }
  })
  return (
    servers.find(({ name }) => name === SERVER_NAME) ??
    servers.find(({ words }) => words.includes('mcp') && words.some((word) => NAMES_MOOT.test(word)))
  )
}

export function addServer(
  draft: Draft,
  { section, server }: McpSettings,
  command: readonly string[],
): Addition[] {
  if (!isObject(readSetting(draft, section) ?? {}))
    throw badConfig(draft.name, `"${section}" must hold servers by name.`)
  if (findServer(draft, section)) return []
  const at = [section, SERVER_NAME]
  const value = server([...command, 'mcp'])
  return isToml(draft) ? addTable(draft, at, value) : addValue(draft, { at, value })
}

/** The items that a host's settings lack, to run the server's tools without asking. */
export function missingApprovals(drafts: Drafts, { mcp, hooks }: Host): (readonly [string[], string])[] {
  const server = mcp && findServer(drafts.open(mcpFile(drafts, mcp)), mcp.section)
  // Another program may have taken the name.
  if (!mcp || !hooks || !server?.words.includes('mcp')) return []
  const draft = drafts.open(hooks.file)
  return (mcp.approvals?.(server.name) ?? []).filter(
    ([at, item]) => !toList(readSetting(draft, ...at)).includes(item),
  )
}

export function addApprovals(journal: Journal, host: Host): void {
  for (const [at, value] of missingApprovals(journal.drafts, host))
    journal.add(host.hooks?.file ?? '', (draft) => addValue(draft, { at, value, item: true }))
}

// Hooks

/** The words of a shell line that end in `hook <host>`, without any commands or variables before them. */
function parseHookLine(line: string, host: string): string[] | undefined {
  const words = splitWords(line)
  const end = words.findIndex(
    (word, index) => word === 'hook' && words[index + 1]?.replace(/;$/, '') === host,
  )
  if (end < 0) return undefined
  const start =
    words.slice(0, end).findLastIndex((word) => /^(&&|\|\||\{|command|exec|[A-Z_]+=.*)$|;$/.test(word)) + 1
  return [...words.slice(start, end + 1), host]
}

function listHooks(groups: unknown): unknown[] {
  return toList(groups).flatMap((group) => toList(getField(group, 'hooks') ?? group))
}

/** The hook commands that init has added to a file. With `--command`, they need not name Mootbook. */
export function addedCommands(journal: Journal | undefined, file: string): unknown[] {
  const values = journal?.record(file).added.map((addition) => getField(addition, 'value'))
  return listHooks(values).map((hook) => getField(hook, 'command'))
}

/** Finds a hook that names Mootbook, or whose command is one of `known`. With `matcher`, it must have that or none. */
export function findHook(
  draft: Draft,
  event: string,
  host: string,
  known: readonly unknown[],
  matcher?: string,
): Wired | undefined {
  const groups = toList(readSetting(draft, 'hooks', event))
  for (const settings of listHooks(
    groups.filter((each) => !matcher || (getField(each, 'matcher') || matcher) === matcher),
  )) {
    const line = getField(settings, 'command')
    const words = typeof line === 'string' && parseHookLine(line, host)
    if (words && (known.includes(line) || words.some((word) => NAMES_MOOT.test(word))))
      return { words, settings }
  }
  return undefined
}

export function addHooks(
  journal: Journal,
  hooks: HookSettings,
  host: string,
  command: readonly string[],
): void {
  const { file, events, flags, unitsPerSecond, version } = hooks
  guardBareHooks(journal, hooks, host)
  const words = [...command, 'hook', host]
  const known = [...Object.values(hookCommand(hooks, words)), ...addedCommands(journal, file)]
  const hookFor = (event: string): object => {
    const settings = hookCommand(hooks, words.concat(flags?.[event] ?? []))
    const selector = events[event] ? { matcher: events[event] } : {}
    if (!unitsPerSecond) return { ...(!version && { type: 'command' }), ...settings, ...selector }
    const timeout = HOOK_TIMEOUT_SECONDS * unitsPerSecond
    return { ...selector, hooks: [{ type: 'command', ...settings, timeout }] }
  }
  journal.add(file, (draft) => [
    ...(version ? addVersion(draft, version) : []),
    ...Object.keys(events)
      .filter((event) => !findHook(draft, event, host, known, events[event]))
      .flatMap((event) => addValue(draft, { at: ['hooks', event], item: true, value: hookFor(event) })),
  ])
}

/** Whether a hook is a bare call, as init first wrote them. Such a hook fails where the program is missing. */
export function isBareHook(hook: unknown, host: string, known: readonly unknown[]): boolean {
  const line = getField(hook, 'command')
  if (typeof line !== 'string' || line !== shellLine(parseHookLine(line, host) ?? [])) return false
  return line === `moot hook ${host}` || known.includes(line)
}

/** Gives each bare hook the safe command where it stands, and keeps the rest of its settings. */
function guardBareHooks(journal: Journal, hooks: HookSettings, host: string): void {
  const draft = journal.drafts.open(hooks.file)
  const known = addedCommands(journal, hooks.file)
  const safeCommand = (hook: unknown): Record<string, string> | undefined =>
    isBareHook(hook, host, known)
      ? hookCommand(hooks, splitWords(String(getField(hook, 'command'))))
      : undefined

  const written: string[] = []
  for (const event of Object.keys(readSetting(draft, 'hooks') ?? {}))
    for (const [index, node] of hookNodes(findNode(draft, ['hooks', event])).entries())
      for (const [key, value] of Object.entries(safeCommand(nodeValue(node)) ?? {})) {
        // Each edit moves what follows it, so the hook is looked up again.
        const hook = hookNodes(findNode(draft, ['hooks', event]))[index] ?? node
        const present = childNode(hook, key)
        draft.text = present
          ? replaceValue(draft.text ?? '', present, JSON.stringify(value))
          : insertMember(draft.text ?? '', hook, key, value).text
        written.push(`hooks.${event}[].${key}: ${JSON.stringify(value)}`)
      }
  if (written.length === 0) return
  journal.revise(hooks.file, written, (addition) =>
    JSON.parse(JSON.stringify(addition), (_, value) => {
      const command = safeCommand(value)
      return command ? { ...value, ...command } : value
    }),
  )
}

// pi gets its tools and context from an adapter of its own, which only the user can install.

/** `advice` says what is left for the user to do. `program` is the path of the `moot` script. */
export function inspectPi(
  drafts: Drafts,
  pi: Host,
  program?: string,
): { hasAdapter: boolean; advice?: string } {
  // pi reads each file both from the project and from its own folder.
  const bothFiles = (name: string): Source[] => [
    drafts.open(`.pi/${name}`),
    readUserFile(join(hostHome(pi), name)),
  ]
  const hasAdapter = bothFiles('settings.json')
    .flatMap((file) => ['packages', 'extensions'].flatMap((key) => toList(readSetting(file, key))))
    .map((source) => getField(source, 'source') ?? source)
    .some((source) => typeof source === 'string' && /(^|[/\\])adapter-pi\b/.test(source))
  const withServer = bothFiles('mcp.json').find((file) => {
    const server = findServer(file, 'mcpServers')
    return server && getField(server.settings, 'enabled') !== false
  })
  const removal =
    withServer && `Take Mootbook's server out of ${withServer.name}, or pi has every tool twice.`
  if (hasAdapter) return { hasAdapter, advice: removal }
  const beside = program && join(dirname(program), '..', '..', 'adapter-pi')
  const path = beside && existsSync(beside) ? shellLine([beside]) : "<Mootbook's folder>/packages/adapter-pi"
  const verb = removal ? `${removal} Then install` : 'Install'
  return { hasAdapter, advice: `${verb} the adapter, once for all projects: pi install ${path}` }
}
