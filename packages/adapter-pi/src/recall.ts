import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import { type ContextRequest, type ContextResult, digest, type Memory } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { expandHome } from '@mootbook/node'
import { askClosingQuestion, isQuestionDue, knownTo, type SessionCall, SessionLog } from '@mootbook/sdk/setup'
import { type Session, within } from './session.js'

/** How long a prompt or a tool call waits for a KB. */
const ANSWER_MS = 1500
/** Core's limit leaves out the time that a store takes to open. */
const OPEN_MS = 500
/** How long a KB that gave no answer is left out, so that it does not slow every step. */
const SKIP_MS = 60_000

/** Looks up context while pi waits, so it never rejects and never takes long. */
class Lookup {
  private skipUntil: number = 0

  async ask(memory: Memory, request: ContextRequest & { budget: number }): Promise<ContextResult[]> {
    const scope = memory.scope()
    const answering = memory
      .kbs()
      .filter(({ state }) => !['off', 'unprobed', 'unreachable'].includes(state))
      .map(({ name }) => name)
    const isSkipping = Date.now() < this.skipUntil && answering.length < scope.length
    const kbs = isSkipping ? answering : [undefined]
    const budget = Math.floor(request.budget / kbs.length)
    const results = await Promise.all(
      kbs.map((kb) => {
        const asked = memory.context({ ...request, kb, budget, reader: 'tools', timeoutMs: ANSWER_MS })
        return within(ANSWER_MS + OPEN_MS, asked).catch(() => undefined)
      }),
    )
    if (results.some((result) => !result || result.unanswered)) this.skipUntil = Date.now() + SKIP_MS
    return results.flatMap((result) => (result?.text ? [result] : []))
  }
}

const RECALLED = 'mootbook-recall'
const BUDGETS = { start: 3000, prompt: 4000, file: 3000 } as const

interface Recalled {
  customType: string
  content: string
  display: boolean
  details: { marks: string[] }
}

function readMarks(details: unknown): string[] {
  return isObject(details) && Array.isArray(details.marks) ? details.marks.map(String) : []
}

/** Reads what the model has seen from the session itself, which stays right after a resume, a fork or a compaction. */
function listShownMarks({ sessionManager }: ExtensionContext): string[] {
  return sessionManager
    .buildContextEntries()
    .flatMap((entry) =>
      entry.type === 'custom_message' && entry.customType === RECALLED ? readMarks(entry.details) : [],
    )
}

/** Reads a path in the way that pi's own tools do. */
function withPlainPath(input: unknown): unknown {
  if (!isObject(input) || typeof input.path !== 'string') return input
  return { ...input, path: expandHome(input.path.replace(/^@/, '')) }
}

/** Gives the model the entries that are relevant to its task, unasked, while `isWanted` returns true. */
export function registerRecall(pi: ExtensionAPI, session: Session, isWanted: () => boolean): void {
  const lookup = new Lookup()
  let waiting: ContextResult[] = []
  let needsOrientation = true

  /** The log is the one that other hosts' hooks keep. pi needs it for the closing question and for `moot doctor`. */
  function openLog(
    ctx: ExtensionContext,
    call: Pick<SessionCall, 'moment'> & Partial<SessionCall>,
  ): SessionLog | undefined {
    if (!session.memory || !isWanted()) return undefined
    const id = digest(JSON.stringify(call))
    return new SessionLog('pi', session.memory.root, {
      id,
      session: ctx.sessionManager.getSessionId(),
      cwd: ctx.cwd,
      ...call,
    })
  }

  async function ask(log: SessionLog | undefined): Promise<string> {
    if (!log || !session.memory || session.access !== 'write' || !isQuestionDue(log)) return ''
    return within(ANSWER_MS, askClosingQuestion(session.memory, log)).then((text) => text ?? '')
  }

  async function gather(ctx: ExtensionContext, request: ContextRequest & { budget: number }): Promise<void> {
    if (!session.memory || !isWanted()) return
    const waitingMarks = (): string[] => waiting.flatMap(({ marks }) => marks)
    const results = await lookup.ask(session.memory, {
      ...request,
      isKnown: knownTo('pi', session.memory.root),
      exclude: [...listShownMarks(ctx), ...waitingMarks()],
    })
    // A prompt may have been queued while a file was being looked up.
    waiting.push(...results.filter(({ marks }) => !marks.some((mark) => waitingMarks().includes(mark))))
    session.updateFooter()
  }

  async function orient(ctx: ExtensionContext): Promise<void> {
    if (!needsOrientation || !isWanted()) return
    needsOrientation = false
    await gather(ctx, { budget: BUDGETS.start })
  }

  async function takeMessage(ctx: ExtensionContext): Promise<Recalled | undefined> {
    await orient(ctx)
    const results = waiting
    waiting = []
    const marks = results.flatMap((result) => result.marks)
    const log = openLog(ctx, { moment: 'tool' })
    if (marks.length > 0) log?.claim(marks)
    const question = await ask(log).catch(() => '')
    const content = [...results.map(({ text }) => text), question].filter(Boolean).join('\n\n')
    return content && log ? { customType: RECALLED, content, display: true, details: { marks } } : undefined
  }

  pi.on('before_agent_start', async (event, ctx) => {
    if (event.messageType === 'user') {
      openLog(ctx, { moment: 'prompt', prompt: event.prompt })?.record()
      await gather(ctx, { query: event.prompt, budget: BUDGETS.prompt })
    }
    return { message: await takeMessage(ctx) }
  })
  // A prompt that is typed during a run starts none of its own.
  pi.on('input', async ({ text, streamingBehavior }, ctx) => {
    if (streamingBehavior) await gather(ctx, { query: text, budget: BUDGETS.prompt })
  })
  async function onTool(ctx: ExtensionContext, name: string, input: unknown, hasRun: boolean): Promise<void> {
    const tool = { name, input: withPlainPath(input), hasRun }
    const { files = [] } = openLog(ctx, { moment: 'tool', tool })?.record() ?? {}
    // A shell command's files are known only afterwards. An edit's are looked up before it makes a citation stale.
    if (files.length > 0 && hasRun === (name === 'bash')) await gather(ctx, { files, budget: BUDGETS.file })
  }
  // A throw would block the tool.
  pi.on('tool_call', ({ toolName, input }, ctx) => onTool(ctx, toolName, input, false).catch(() => {}))
  pi.on('tool_result', async ({ toolName, input, isError }, ctx) => {
    if (!isError || toolName === 'bash') await onTool(ctx, toolName, input, true).catch(() => {})
  })
  // After a compaction within a run, no message can be stored before the next request. `turn_end` stores this one.
  pi.on('context', async ({ messages }, ctx) => {
    if (!needsOrientation) return undefined
    await orient(ctx)
    const content = waiting.map(({ text }) => text).join('\n\n')
    return content ? { messages: [...messages, { role: 'user', content, timestamp: Date.now() }] } : undefined
  })
  pi.on('turn_end', async ({ entries }, ctx) => {
    const message = await takeMessage(ctx)
    return message && { entries: [...entries, { type: 'custom_message', ...message }] }
  })
  const startAfresh = (_: unknown, ctx: ExtensionContext): void => {
    needsOrientation = true
    openLog(ctx, { moment: 'compact', forgets: 'all' })?.record()
  }
  pi.on('session_compact', startAfresh)
  pi.on('session_tree', startAfresh)

  // One line in the transcript, and pi's own rendering of the whole text when the user expands it.
  pi.registerMessageRenderer(RECALLED, ({ details }, { expanded }, theme) => {
    if (expanded) return undefined
    const { length } = readMarks(details)
    const line =
      length > 0 ? ` Recalled ${counted(length, 'entry', 'entries')} from memory` : ' A reminder from memory'
    return { render: (width) => [theme.fg('dim', line.slice(0, width))], invalidate: () => undefined }
  })
}
