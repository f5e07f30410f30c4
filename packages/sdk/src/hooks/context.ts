// Opens the project, and gets the text that answers a hook call.
import { type ContextRequest, type Entry, MootError, messageOf, safeLine } from '@mootbook/core'
import { markedKey } from '@mootbook/core/driver'
import { openProject, type Project } from '../project/open.js'
import type { HookOptions, Plan } from './answer.js'
import { askClosingQuestion } from './closing.js'
import { indexInBackground, isBeingIndexed } from './indexing.js'
import { knownTo } from './loaded.js'

const DEFAULT_TIMEOUT_MS = 2000
/** The part of the time limit that is kept for using an answer, and not for waiting for it. */
const RESERVE_MS = 400
/** How long the other KBs get to answer, while one is locked by its index build. */
const WHILE_INDEXING_MS = 100
/** The most log that a hook indexes itself: about 3,000 entries, or half a second. */
const MAX_BYTES_TO_INDEX: number = 2 * 1024 * 1024
/** For each of two texts in one reply, since hosts cut what is longer than 10,000 characters. */
const SHARED_BUDGET = 4000
const AFTER_ANSWER = 'The user has your answer, so do not repeat it. Reply in one line at most.'
const STILL_INDEXING =
  "This project's memory is being indexed. Search it before you design or edit: moot search <question>"

interface Context {
  text: string
  warnings: string[]
}

function isOrientation({ query, files }: ContextRequest): boolean {
  return query === undefined && files === undefined
}

export async function findContext(plan: Plan, options: HookOptions): Promise<Context> {
  const { call } = plan
  const { kb, program, timeoutMs = DEFAULT_TIMEOUT_MS } = options
  const deadline = Date.now() + timeoutMs - RESERVE_MS
  const timeLeft = (): number => Math.max(0, Math.floor(deadline - Date.now()))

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
  // A session gets its orientation only once, so that call alone waits for a build.
  const isStart = plan.requests.some(isOrientation)
  const waitMs = (): number => (!isStart && isBeingIndexed(memory.root) ? WHILE_INDEXING_MS : timeLeft())
  const ask = (): Promise<Context> =>
    gather(memory, plan, waitMs).catch((error: unknown) => ({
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

async function gather(memory: Project, plan: Plan, waitMs: () => number): Promise<Context> {
  const { call, session, requests, hasQuestion } = plan
  const parts: Context[] = []
  for (const request of requests) parts.push(await claimContext(memory, plan, request, waitMs))
  const warnings = parts.flatMap((part) => part.warnings)
  // A KB that has just failed to answer must not hold up what the others gave.
  const question = hasQuestion && warnings.length === 0 ? await askClosingQuestion(memory, session) : ''
  const texts = [
    ...parts.map(({ text }) => text),
    question,
    question && call.moment === 'stop' && AFTER_ANSWER,
  ]
  return { text: texts.filter(Boolean).join('\n\n'), warnings }
}

/** Asks for context until the text fits the host and no parallel call has shown any of it. */
async function claimContext(
  memory: Project,
  { host, session, requests, hasChanged }: Plan,
  task: ContextRequest,
  waitMs: () => number,
): Promise<Context> {
  const { name, maxBytes = Infinity } = host
  const isLoaded = knownTo(name, memory.root)
  // The agent's own edit makes a citation stale. The closing question says so, without the whole entry again.
  const shown = hasChanged ? session.marks().map(markedKey) : []
  const isKnown = (entry: Entry): boolean => shown.includes(entry.key) || isLoaded(entry)
  for (let budget = requests.length > 1 ? SHARED_BUDGET : undefined; ; ) {
    const request = { ...task, budget, isKnown, exclude: session.marks(), timeoutMs: waitMs() }
    const { text, marks, unanswered = [] } = await memory.context(request)
    const excess = Buffer.byteLength(text) / maxBytes
    if (excess > 1) budget = Math.floor((0.95 * text.length) / excess)
    else if ((marks.length === 0 && !isOrientation(task)) || session.claim(marks, isOrientation(task)))
      return {
        text,
        warnings: unanswered.map(({ kb, message }) => `The KB "${kb}" did not answer: ${message}`),
      }
  }
}
