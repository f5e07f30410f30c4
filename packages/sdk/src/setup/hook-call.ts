// The hosts' hook protocols: what each sends, and the shape of the reply that it reads.
import { isAbsolute, resolve } from 'node:path'
import { isObject } from '@mootbook/core/driver'
import { isWithin } from '@mootbook/node'

export interface HookHost {
  name: string
  /** The UTF-8 bytes past which it shows the model only a preview. */
  maxBytes?: number
  /** It may take standard error for the reply when there is no other, so warnings must not be printed. */
  readsStderr?: true
}

export const HOOK_HOSTS: readonly HookHost[] = [
  { name: 'claude' },
  // Its limit is about 2,500 tokens, which 6,000 characters of Chinese exceed.
  { name: 'codex', maxBytes: 7500 },
  { name: 'gemini', readsStderr: true },
  { name: 'cursor' },
  { name: 'vscode' },
]

/** Also knows `claude-code`, `Gemini CLI`, `vs-code`, `copilot` and the like. */
export function findHookHost(word: string): HookHost | undefined {
  const bare = word.toLowerCase().replace(/[\s_-]/g, '')
  const name = /^(?:vscode|github)?copilot$/.test(bare)
    ? 'vscode'
    : bare.replace(/(?<!vs)code$|cli$|agent$/, '')
  return HOOK_HOSTS.find((host) => host.name === name)
}

export function formatReply({ name }: HookHost, event: string, text: string): object {
  if (name === 'cursor') return { additional_context: text }
  return { hookSpecificOutput: { hookEventName: event, additionalContext: text } }
}

/** What a host sent, in one shape for all hosts. */
export interface HookCall {
  /** The event as the host spells it. */
  event: string
  /** `forget` gets no reply: the host is about to drop what it was told. */
  moment: 'start' | 'prompt' | 'edit' | 'forget'
  session: string | undefined
  /** Whether the model has lost what it was told earlier in this session. */
  isReset: boolean
  isFromCursor: boolean
  hasTimestamp: boolean
  dir: string
  prompt: string
  /** The files that are being edited, as absolute paths. */
  files: string[]
}

/** One list for all hosts, since some run the hooks of others. Gemini CLI's `BeforeTool` takes no context. */
const MOMENTS: ReadonlyMap<string, HookCall['moment']> = new Map([
  ['sessionstart', 'start'],
  ['userpromptsubmit', 'prompt'],
  ['beforeagent', 'prompt'],
  ['beforesubmitprompt', 'prompt'],
  ['pretooluse', 'edit'],
  ['posttooluse', 'edit'],
  ['aftertool', 'edit'],
  ['precompact', 'forget'],
  ['precompress', 'forget'],
])

/** VS Code ignores matchers and calls the hook for every tool, so the tools are filtered here too. */
const EDIT_TOOLS: readonly unknown[] = [
  'Edit',
  'MultiEdit',
  'NotebookEdit',
  'Write',
  'apply_patch',
  'write_file',
  'replace',
  'create_file',
  'replace_string_in_file',
  'multi_replace_string_in_file',
  'insert_edit_into_file',
]
const PATH_KEYS: readonly string[] = ['file_path', 'filePath', 'notebook_path', 'path']
const PATCH_KEYS: readonly string[] = ['command', 'input', 'patch']
const PATCH_HEADER: RegExp = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm
const PRINTABLE_PATH: RegExp = /^[ -~\xa0-\uffff]{1,4096}$/
const MAX_FILES = 50

/** Returns undefined for an event or a tool that needs no memory. */
export function parseHookCall(input: unknown): HookCall | undefined {
  if (!isObject(input)) return undefined
  const event = firstText(input.hook_event_name, input.hookEventName) ?? ''
  const moment = MOMENTS.get(event.toLowerCase())
  const edited = moment === 'edit' ? editedFiles(input.tool_name, input.tool_input) : []
  if (!moment || (moment === 'edit' && edited.length === 0)) return undefined

  // Of several workspace folders, prefer the one that holds the edited file.
  const [file = ''] = edited
  const folders = Array.isArray(input.workspace_roots) ? input.workspace_roots : []
  const roots = folders.filter((root) => typeof root === 'string')
  const holder = isAbsolute(file) && roots.find((root) => isWithin(root, file))
  const dir = resolve(firstText(holder, roots[0], input.cwd) ?? '.')

  const id = firstText(input.conversation_id, input.session_id, input.sessionId, input.transcript_path)
  const isWiped = id === undefined || input.source === 'clear' || input.source === 'compact'
  return {
    event,
    moment,
    // A subagent shares the session's id, but has not seen what its parent was told.
    session: id && JSON.stringify([id, firstText(input.agent_id)]),
    isReset: moment === 'forget' || (moment === 'start' && isWiped),
    isFromCursor: input.cursor_version !== undefined,
    hasTimestamp: input.timestamp !== undefined,
    dir,
    prompt: firstText(input.prompt) ?? '',
    files: edited.map((path) => resolve(firstText(input.cwd) ?? dir, path)),
  }
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value !== '')
}

/** The paths that a tool call changes, as the host wrote them. */
function editedFiles(tool: unknown, input: unknown): string[] {
  if (!EDIT_TOOLS.includes(tool)) return []
  const replacements = isObject(input) && Array.isArray(input.replacements) ? input.replacements : []
  const paths =
    tool === 'apply_patch'
      ? patchedFiles(input)
      : [input, ...replacements].filter(isObject).flatMap((edit) => PATH_KEYS.map((key) => edit[key]))
  return [...new Set(paths)]
    .filter((path): path is string => typeof path === 'string' && PRINTABLE_PATH.test(path))
    .slice(0, MAX_FILES)
}

function patchedFiles(input: unknown): unknown[] {
  const patches = isObject(input) ? PATCH_KEYS.flatMap((key) => input[key]) : [input]
  return patches.flatMap((patch) =>
    typeof patch === 'string' ? Array.from(patch.matchAll(PATCH_HEADER), ([, path]) => path?.trim()) : [],
  )
}
