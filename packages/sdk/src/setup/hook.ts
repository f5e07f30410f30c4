// Answers a host's hook call with the memory that its agent has not yet been shown.

import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type ContextRequest, digest, MootError, messageOf, safeLine } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { defaultCacheDir, isWithin, listNames, statIfExists, tryFiles } from '@mootbook/node'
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
import { knownTo } from './loaded.js'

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
  const named = findHookHost(call?.isFromCursor ? 'cursor' : hostName)
  // Cursor and VS Code also run the hooks that were set up for Claude Code, which itself sends no timestamp.
  const host = named?.name === 'claude' && call?.hasTimestamp ? findHookHost('vscode') : named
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
    program,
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
  { name, maxBytes = Infinity }: HookHost,
  { moment, prompt, files, dir }: HookCall,
  shown: ShownEntries,
  waitMs: () => number,
): Promise<Context> {
  const task: ContextRequest = { isKnown: knownTo(name, memory.root) }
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

// What hook calls remember between processes, in the user's cache folder: the entries that each session
// has been shown, and whether a project's index is being built in the background.

const DAY_MS: number = 24 * 3600 * 1000
const KEPT_DAYS = 14
/** A second reset this soon, with only a session start in between, is the same event sent twice. */
const ECHO_MS = 5000
/** Calls that name no session share one, which must not hold entries back for long. */
const UNNAMED_SESSION_MS: number = 10 * 60 * 1000
/** After this long, the builder's process id may belong to another program. */
const MAX_BUILD_MS: number = 10 * 60 * 1000

function stateFolder(): string {
  return join(defaultCacheDir(), 'hooks')
}

function stateFile(kind: 'session' | 'indexing', subject: string): string {
  return join(stateFolder(), `${kind}-${digest(subject)}`)
}

function ageMs(file: string): number {
  return Date.now() - (statIfExists(file)?.mtimeMs ?? 0)
}

/** Makes the folder for a new file. Once a day, it also deletes the files that have not been used for long. */
function prepareFolder(): void {
  const folder = stateFolder()
  const stamp = join(folder, 'pruned')
  if (ageMs(stamp) < DAY_MS) return
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const file of listNames(folder).map((name) => join(folder, name)))
    if (ageMs(file) > KEPT_DAYS * DAY_MS) rmSync(file, { force: true, recursive: true })
  writeFileSync(stamp, '\n')
}

/**
 * The marks of the entries that a session has been shown, as lines of `time caller moment marks…`.
 * Parallel hooks need no lock: each appends its claim and reads the file back, and the earlier line wins.
 * If the cache folder cannot be written to, entries are repeated rather than withheld.
 */
class ShownEntries {
  private readonly file: string
  private readonly caller: string = Math.random().toString(36).slice(2)

  constructor(private readonly call: HookCall) {
    this.file = stateFile('session', call.session ?? call.dir)
  }

  marks(): string[] {
    return [...this.callersByMark().keys()]
  }

  reset(): void {
    this.append('reset', [])
  }

  /** Claims all of the marks, or none if another call has just claimed one. */
  claim(marks: readonly string[]): boolean {
    if (!this.append(this.call.moment, marks)) return true
    const callers = this.callersByMark()
    return marks.every((mark) => (callers.get(mark) ?? this.caller) === this.caller)
  }

  private append(what: string, marks: readonly string[]): true | undefined {
    return tryFiles(() => {
      if (!existsSync(this.file)) prepareFolder()
      // The line end comes first, to close a line that a crash has cut short.
      appendFileSync(this.file, `\n${[Date.now(), this.caller, what, ...marks].join(' ')}`, { mode: 0o600 })
      return true as const
    })
  }

  private callersByMark(): Map<string, string> {
    const oldest = this.call.session === undefined ? Date.now() - UNNAMED_SESSION_MS : 0
    const callers = new Map<string, string>()
    let resetAt = -Infinity
    for (const line of tryFiles(() => readFileSync(this.file, 'utf8').split('\n')) ?? []) {
      const [time, caller = '', what, ...marks] = line.split(' ')
      const at = Number(time)
      if (what === undefined || !(at >= oldest)) continue
      if (what === 'reset' && Math.abs(at - resetAt) > ECHO_MS) {
        callers.clear()
        resetAt = at
      } else if (what !== 'reset' && !marks.some((mark) => callers.has(mark))) {
        for (const mark of marks) callers.set(mark, caller)
        if (what !== 'start') resetAt = -Infinity
      }
    }
    return callers
  }
}

function isBeingIndexed(root: string): boolean {
  try {
    const file = stateFile('indexing', root)
    const pid = Number(readFileSync(file, 'utf8'))
    // Signal 0 only asks whether the process exists.
    return pid > 0 && ageMs(file) < MAX_BUILD_MS && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Has `program` build the index in a process that outlives this one. Resolves to whether it ended within `waitMs`. */
async function indexInBackground(
  program: string,
  root: string,
  kbs: readonly string[],
  waitMs: number,
): Promise<boolean> {
  if (isBeingIndexed(root)) return false
  // If this throws, no index could be saved either.
  prepareFolder()
  const file = stateFile('indexing', root)
  writeFileSync(file, '')
  const { spawn } = await import('node:child_process')
  const args = [program, '-C', root, `--kb=${kbs.join()}`, 'search', 'index', '--limit', '1']
  const builder = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
  builder.unref()
  writeFileSync(file, String(builder.pid))
  let timer: NodeJS.Timeout
  return new Promise<boolean>((resolve) => {
    builder.on('error', () => resolve(false)).on('exit', (status) => resolve(status === 0))
    timer = setTimeout(resolve, waitMs, false)
  }).finally(() => clearTimeout(timer))
}
