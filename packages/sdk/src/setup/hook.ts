// Answers a host's hook call with the memory that its agent has not yet been shown.
import { type ContextRequest, MootError, messageOf, safeLine } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { isWithin } from '@mootbook/node'
import { DEFAULT_STORE, FILE_STORES } from '../config/built-in.js'
import { OWN_KB, readProjectConfig } from '../config/read.js'
import { loadFiles } from '../config/stores.js'
import { openProject, type Project } from '../project/open.js'
import {
  findHookHost,
  formatReply,
  HOOK_HOSTS,
  type HookCall,
  type HookHost,
  parseHookCall,
} from './hook-call.js'
import { indexInBackground, isBeingIndexed, ShownEntries } from './hook-state.js'

const DEFAULT_TIMEOUT_MS = 2000
/** The part of the time limit that is kept for using an answer, and not for waiting for it. */
const RESERVE_MS = 400
/** How long the other KBs get to answer, while one is locked by its index build. */
const WHILE_INDEXING_MS = 100
/** The most log that a hook indexes itself: about 3,000 entries, or half a second. */
const MAX_BYTES_TO_INDEX: number = 2 * 1024 * 1024
const STILL_INDEXING =
  "This project's memory is being indexed. Search it before you design or edit: moot search <question>"

export interface HookOptions {
  /** A folder of the project. By default, the one that the call names. */
  dir?: string
  kb?: string
  /** A store that has not answered within this time is left out. 2,000 by default. */
  timeoutMs?: number
  /** The path of the `moot` script. With it, a large index is built in the background, and not within the call. */
  program?: string
}

export interface HookAnswer {
  /** The JSON to give the host. Absent if there is nothing to tell the agent. */
  reply?: object
  /** Why a KB was left out. */
  warnings: string[]
}

interface Context {
  text: string
  warnings: string[]
}

/** `input` is the parsed JSON that the host sent. */
export async function answerHook(
  hostName: string,
  input: unknown,
  options: HookOptions = {},
): Promise<HookAnswer> {
  const call = parseHookCall(input)
  // Cursor also runs the hooks that were set up for Claude Code.
  const host = findHookHost(call?.isFromCursor ? 'cursor' : hostName)
  if (!host) throw invalid(`The host must be one of: ${HOOK_HOSTS.map(({ name }) => name).join(', ')}.`)
  if (!call) return { warnings: [] }
  const { text, warnings } = await findContext(host, { ...call, dir: options.dir ?? call.dir }, options)
  return text === '' ? { warnings } : { reply: formatReply(host, call.event, text), warnings }
}

async function findContext(host: HookHost, call: HookCall, options: HookOptions): Promise<Context> {
  const { kb, program, timeoutMs = DEFAULT_TIMEOUT_MS } = options
  const deadline = Date.now() + timeoutMs - RESERVE_MS
  const timeLeft = (): number => Math.max(0, Math.floor(deadline - Date.now()))
  const shown = new ShownEntries(call)
  if (call.isReset) shown.reset()
  if (call.moment === 'forget') return { text: '', warnings: [] }

  let needsIndex = false
  let notCheckedOut = ''
  const memory = await openProject(call.dir, {
    kb,
    onWarning({ code, message }) {
      if (code === 'NOT_CHECKED_OUT') notCheckedOut = safeLine(message)
    },
    onProgress({ done, total }) {
      // No timer can interrupt a build, but throwing here cancels it.
      if (!program || total - done <= MAX_BYTES_TO_INDEX) return
      needsIndex = true
      throw new MootError('BUSY', 'The index is being built in the background.')
    },
  })
  // Nobody is waiting for an answer while a session starts, so that call alone waits for a build.
  const isStart = call.moment === 'start'
  const waitMs = (): number => (!isStart && isBeingIndexed(memory.root) ? WHILE_INDEXING_MS : timeLeft())
  const ask = (): Promise<Context> =>
    claimContext(memory, host, call, shown, waitMs).catch((error: unknown) => ({
      text: '',
      warnings: [messageOf(error)],
    }))

  let context = await ask()
  const isMissedStart = isStart && context.text === '' && context.warnings.length > 0
  if (needsIndex && program) {
    const isBuilt = await indexInBackground(
      program,
      memory.root,
      memory.scope(),
      isMissedStart ? timeLeft() : 0,
    )
    if (isBuilt && isMissedStart) context = await ask()
  }
  // A store that did not answer may not close either, so that is not waited for.
  if (context.warnings.length === 0) await memory.close()
  else memory.close().catch(() => {})

  // An agent would otherwise take the silence for a project with no memory.
  if (isStart && notCheckedOut) return { ...context, text: `${notCheckedOut}\n${context.text}`.trim() }
  if (isMissedStart && context.text === '' && isBeingIndexed(memory.root))
    return { ...context, text: STILL_INDEXING }
  return context
}

/** Asks for context until the text fits the host and no parallel call has shown any of it. */
async function claimContext(
  memory: Project,
  { maxBytes = Infinity }: HookHost,
  { moment, prompt, files, dir }: HookCall,
  shown: ShownEntries,
  waitMs: () => number,
): Promise<Context> {
  const task: ContextRequest = {}
  if (moment === 'prompt') task.query = prompt
  if (moment === 'edit')
    task.files = files.filter((file) => isWithin(memory.root, file) || isWithin(dir, file))
  for (let budget: number | undefined; ; ) {
    const request = { ...task, budget, exclude: shown.marks(), timeoutMs: waitMs() }
    const { text, marks, unanswered = [] } = await memory.context(request)
    const excess = Buffer.byteLength(text) / maxBytes
    if (excess > 1) budget = Math.floor((0.95 * text.length) / excess)
    else if (marks.length === 0 || shown.claim(marks))
      return {
        text,
        warnings: unanswered.map(({ kb, message }) => `The KB "${kb}" did not answer: ${message}`),
      }
  }
}

/** Answers the git hook: puts back memory that only a safety copy holds, in every project at or below `dir`. */
export async function restoreBeforeCommit(dir: string): Promise<void> {
  const stores = new Map(
    await Promise.all(FILE_STORES.map(async (name) => [name, await loadFiles(name)] as const)),
  )
  // The log that a migration or `moot kb remove` left behind may have been deleted on purpose.
  const isInUse = (root: string, logFolder: string): boolean => {
    const { kbs } = readProjectConfig(root)
    return [OWN_KB, ...kbs.keys()].some((kb) => {
      const { store = kb === OWN_KB ? DEFAULT_STORE : '', settings = {} } = kbs.get(kb) ?? {}
      return stores.get(store)?.locate({ kb, settings }, () => false).logFolder === logFolder
    })
  }
  await stores.get(DEFAULT_STORE)?.restoreCopies?.(dir, isInUse)
}
