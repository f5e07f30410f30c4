// Answers a host's hook call with the memory that its agent has not yet been shown, and with the closing question.

import type { ContextRequest } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { findRoot } from '../config/root.js'
import {
  canAskAfterAnswer,
  deferStart,
  formatReply,
  HOOK_HOSTS,
  type HookCall,
  type HookHost,
  identifyHost,
  parseHookCall,
} from './call.js'
import { locateCall } from './locate.js'
import { SessionLog } from './session.js'
import { saveCallFolder } from './state.js'

const OWN_TOOL: RegExp = /^mcp__.*mootbook__memory_/

export interface HookOptions {
  /** A folder of the project. By default, the one that the call names. */
  dir?: string
  kb?: string
  /** A store that has not answered within this time is left out. 2,000 by default. */
  timeoutMs?: number
  /** The path of the `moot` script. With it, a large index is built in the background, and not within the call. */
  program?: string
  /** For a session start: gives the orientation with the first prompt instead. */
  withPrompt?: boolean
}

export interface HookAnswer {
  /** The JSON to give the host. Absent if there is nothing to tell the agent. */
  reply?: object
  /** Why a KB was left out. */
  warnings: string[]
}

/** What one call is to be answered with. */
export interface Plan {
  host: HookHost
  call: HookCall
  session: SessionLog
  requests: ContextRequest[]
  /** Whether the agent has just changed the files in hand. */
  hasChanged: boolean
  hasQuestion: boolean
}

/** `input` is the parsed JSON that the host sent. */
export async function answerHook(
  hostName: string,
  input: unknown,
  options: HookOptions = {},
): Promise<HookAnswer> {
  const host = identifyHost(hostName, input)
  if (!host) throw invalid(`The host must be one of: ${HOOK_HOSTS.map(({ name }) => name).join(', ')}.`)
  const parsed = parseHookCall(host, input)
  if (!parsed) return { warnings: [] }
  const call = {
    ...(options.withPrompt ? deferStart(parsed) : parsed),
    dir: options.dir ?? locateCall(parsed),
  }
  if (call.tool?.useId && OWN_TOOL.test(call.tool.name)) saveCallFolder(call.tool.useId, call.dir)

  const plan = await planAnswer(host, call)
  if (plan.requests.length === 0 && !plan.hasQuestion) return { warnings: [] }
  const { text, warnings } = await (await import('./context.js')).findContext(plan, options)
  return text === '' ? { warnings } : { reply: formatReply(host, call, text), warnings }
}

/** Most calls follow a shell command and need no answer, so this loads no store and no config for them. */
async function planAnswer(host: HookHost, call: HookCall): Promise<Plan> {
  const { moment, prompt, tool } = call
  const session = new SessionLog(host.name, findRoot(call.dir), call)
  const { files, hasChanged } = session.record()
  const isWorking = moment === 'prompt' || (moment === 'tool' && tool?.hasRun === true)
  const requests: ContextRequest[] = []
  if (moment === 'start' || (isWorking && session.needsOrientation())) requests.push({})
  if (moment === 'prompt') requests.push({ query: prompt })
  if (files.length > 0) requests.push({ files })
  const mayAsk = canAskAfterAnswer(host) ? moment === 'stop' : isWorking
  const hasQuestion = mayAsk && (await import('./closing.js')).isQuestionDue(session)
  return { host, call, session, requests, hasChanged, hasQuestion }
}
