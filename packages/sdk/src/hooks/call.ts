// The hosts' hook protocols: what each sends, and the shape of the reply that it reads.
import { isAbsolute, resolve } from 'node:path'
import { digest } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { isWithin } from '@mootbook/node'

export interface HookHost {
  name: string
  /** The most UTF-8 bytes of context that it gets. */
  maxBytes?: number
  /** It may take standard error for the reply when there is no other, so warnings must not be printed. */
  readsStderr?: true
  /** It does not keep the orientation in a saved session. */
  dropsOrientation?: true
}

export const HOOK_HOSTS: readonly HookHost[] = [
  { name: 'claude' },
  // Past about 2,500 tokens it shows only a preview. 6,000 characters of Chinese exceed that.
  { name: 'codex', maxBytes: 6600 },
  { name: 'gemini', readsStderr: true, dropsOrientation: true },
  { name: 'copilot', dropsOrientation: true },
  { name: 'opencode', dropsOrientation: true },
  { name: 'cursor' },
  { name: 'vscode' },
]

/** Also knows `claude-code`, `Gemini CLI`, `vs-code`, `github-copilot` and the like. */
export function findHookHost(word: string): HookHost | undefined {
  const bare = word.toLowerCase().replace(/[\s_-]/g, '')
  const name = bare.replace(/^github|(?<=claude)code$|(?<=vscode)copilot$|cli$|agent$/g, '')
  return HOOK_HOSTS.find((host) => host.name === name)
}

/** Cursor, VS Code and Copilot CLI also run the hooks that were set up for others. */
export function identifyHost(named: string, input: unknown): HookHost | undefined {
  const host = findHookHost(named)
  if (!isObject(input)) return host
  if (input.cursor_version !== undefined) return findHookHost('cursor')
  // Claude Code itself sends no timestamp.
  if (input.timestamp === undefined || (host?.name !== 'claude' && host?.name !== 'vscode')) return host
  return findHookHost(process.env.COPILOT_PROJECT_DIR ? 'copilot' : 'vscode')
}

/**
 * Whether a question at the end of a turn leaves the user's answer as it is. Print modes give the reply to it as the
 * answer, or as part of it. Codex folds the answer away, and Gemini CLI reports a failed request.
 */
export function canAskAfterAnswer({ name }: HookHost): boolean {
  const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT: entry = '' } = process.env
  return name === 'claude' && attended !== '0' && !entry.startsWith('sdk')
}

/** What a host sent, in one shape for all hosts. */
export interface HookCall {
  /** The event as the host spells it. */
  event: string
  /** `compact` gets no reply. */
  moment: 'start' | 'prompt' | 'tool' | 'stop' | 'compact'
  /** The same for two hooks that are told of one event. */
  id: string
  session: string | undefined
  /** The subagent, which has not seen what its parent was told. */
  agent?: string
  /** Gemini CLI names no subagent. Its task marks where its calls begin and end. */
  task?: string
  /** What the model has lost of what it was told. */
  forgets?: 'all' | 'orientation'
  /** A digest of the summary that has replaced the conversation. */
  summary?: string
  dir: string
  cwd: string
  prompt: string
  tool?: { name: string; input: unknown; useId?: string; hasRun: boolean }
}

/** One list for all hosts, since some run the hooks of others. */
const MOMENTS: ReadonlyMap<string, HookCall['moment']> = new Map([
  ['sessionstart', 'start'],
  ['subagentstart', 'start'],
  ['userpromptsubmit', 'prompt'],
  ['beforeagent', 'prompt'],
  ['beforesubmitprompt', 'prompt'],
  ['pretooluse', 'tool'],
  ['posttooluse', 'tool'],
  ['posttoolusefailure', 'tool'],
  ['aftertool', 'tool'],
  ['stop', 'stop'],
  ['precompact', 'compact'],
  ['precompress', 'compact'],
  ['beforemodel', 'compact'],
])
/** Starts the orientation in the task of a Gemini CLI subagent. */
const IN_TASK = '\n\n<hook_context>'
/** Copilot CLI puts a subagent's orientation in front of its prompt. */
const ORIENTATION: RegExp =
  /^(?:Stored memory is [\s\S]*?\n<\/memory>\n)?.*Search this project's memory.*(?:\nTo read.*)?/

/** Returns undefined for an event that needs no memory. */
export function parseHookCall(host: HookHost, input: unknown): HookCall | undefined {
  if (!isObject(input)) return undefined
  // Copilot CLI leaves out the name of this one event.
  const event =
    firstText(input.hook_event_name, input.hookEventName, input.agentName && 'SubagentStart') ?? ''
  const fields = isObject(input.tool_input) ? input.tool_input : {}
  const task = input.tool_name === 'invoke_agent' ? String(fields.prompt).split(IN_TASK)[0] : undefined
  const moment = event === 'BeforeTool' && task ? 'start' : MOMENTS.get(event.toLowerCase())
  const summary = findSummary(input.llm_request)
  // Gemini CLI sends these two before every request, and mostly compresses nothing.
  if (event === 'BeforeModel' ? !summary : event === 'PreCompress' && input.trigger === 'auto')
    return undefined
  if (!moment || input.stop_hook_active === true) return undefined

  // Of several workspace folders, prefer the one that holds the file.
  const file = firstText(fields.file_path) ?? ''
  const folders = Array.isArray(input.workspace_roots) ? input.workspace_roots : []
  const roots = folders.filter((root) => typeof root === 'string')
  const holder = isAbsolute(file) && roots.find((root) => isWithin(root, file))
  const dir = resolve(firstText(holder, roots[0], input.cwd) ?? '.')

  const { conversation_id, parent_agent_id, session_id, sessionId, transcript_path, source } = input
  const session = firstText(conversation_id, parent_agent_id, session_id, sessionId, transcript_path)
  const isWiped = moment === 'start' && (session === undefined || source === 'clear' || source === 'compact')
  const isReloaded = source === 'resume' && host.dropsOrientation
  const response = input.tool_response
  const hasFailed = isObject(response) && Boolean(response.error)
  const prompt = firstText(input.prompt) ?? ''
  return {
    event,
    moment,
    id: digest(JSON.stringify([moment, source, input.agent_id, prompt, input.tool_input, summary])),
    session,
    agent: firstText(input.agent_id),
    task,
    forgets: moment === 'compact' || isWiped ? 'all' : isReloaded ? 'orientation' : undefined,
    summary,
    dir,
    cwd: resolve(firstText(input.cwd) ?? dir),
    prompt: prompt.replace(ORIENTATION, ''),
    tool: {
      name: firstText(input.tool_name) ?? '',
      // Claude Code says what a file held before it was written whole.
      input:
        isObject(response) && 'content' in fields
          ? { ...fields, old: response.originalFile }
          : input.tool_input,
      useId: firstText(input.tool_use_id),
      hasRun: !/^pre/i.test(event) && !hasFailed,
    },
  }
}

/**
 * Leaves a session start unanswered, so that the orientation goes with the first prompt and is saved with it. In print
 * mode, Gemini CLI would put an answer in front of the user's prompt, and on resuming drop both.
 */
export function deferStart(call: HookCall): HookCall {
  const isResumed = call.forgets === 'orientation'
  return { ...call, moment: 'compact', forgets: isResumed ? undefined : 'all' }
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value !== '')
}

/** Gemini CLI has no event for a compression, but its next request opens with the summary. */
function findSummary(request: unknown): string | undefined {
  const messages = isObject(request) && Array.isArray(request.messages) ? request.messages : []
  const texts = messages.slice(0, 2).map((message) => String(message?.content))
  const summary = texts.find((text) => text.includes('<state_snapshot>'))
  return summary && digest(summary)
}

export function formatReply(
  { name }: HookHost,
  { event, moment, task, tool }: HookCall,
  text: string,
): object {
  if (name === 'cursor') return { additional_context: text }
  if (name === 'copilot') return { additionalContext: text }
  const inTask = task &&
    moment === 'start' && {
      tool_input: { ...Object(tool?.input), prompt: `${task}${IN_TASK}${text}</hook_context>` },
    }
  return { hookSpecificOutput: { hookEventName: event, ...(inTask || { additionalContext: text }) } }
}
