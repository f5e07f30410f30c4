import { isAbsolute, resolve } from 'node:path'
import { isObject } from '@mootbook/core/driver'
import { isWithin } from '@mootbook/node'
import { editedFiles } from './edits.js'

/** `forget` takes no answer: the host is about to drop what it was told. */
type Moment = 'start' | 'prompt' | 'edit' | 'forget'

/** One list for all hosts, since some run the hooks of others. Gemini CLI's `BeforeTool` takes no context. */
const MOMENTS: ReadonlyMap<string, Moment> = new Map([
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

/** What a host sent, in one shape. */
export interface Call {
  /** The event as the host spells it. */
  event: string
  moment: Moment
  /** Nothing when the host names none. */
  session: string | undefined
  /** Whether the model has lost what it was told earlier in this session. */
  isReset: boolean
  isFromCursor: boolean
  dir: string
  prompt: string
  /** Absolute paths. */
  files: string[]
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value !== '')
}

/** Of several workspace folders, the one that holds the edited file. */
function folderOf(
  { workspace_roots: given, cwd }: Record<string, unknown>,
  file: string | undefined,
): string {
  const roots = Array.isArray(given) ? given.filter((root) => typeof root === 'string') : []
  const holder = file && isAbsolute(file) && roots.find((root) => isWithin(root, file))
  return resolve(firstText(holder, roots[0], cwd) ?? '.')
}

/** Nothing for an event or a tool that memory has no part in. */
export function callOf(input: unknown): Call | undefined {
  if (!isObject(input)) return undefined
  const event = firstText(input.hook_event_name, input.hookEventName) ?? ''
  const moment = MOMENTS.get(event.toLowerCase())
  const edited = moment === 'edit' ? editedFiles(input.tool_name, input.tool_input) : []
  if (!moment || (moment === 'edit' && edited.length === 0)) return undefined

  const dir = folderOf(input, edited[0])
  const id = firstText(input.conversation_id, input.session_id, input.sessionId, input.transcript_path)
  const isWiped = id === undefined || input.source === 'clear' || input.source === 'compact'
  return {
    event,
    moment,
    // A subagent shares the session's id, but has not seen what its parent was told.
    session: id && JSON.stringify([id, firstText(input.agent_id)]),
    isReset: moment === 'forget' || (moment === 'start' && isWiped),
    isFromCursor: input.cursor_version !== undefined,
    dir,
    prompt: firstText(input.prompt) ?? '',
    files: edited.map((file) => resolve(firstText(input.cwd) ?? dir, file)),
  }
}
