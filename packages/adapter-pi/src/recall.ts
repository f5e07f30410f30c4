import { resolve } from 'node:path'
import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import type { ContextRequest, ContextResult, Memory } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { expandHome } from '@mootbook/node'
import { knownTo } from '@mootbook/sdk/setup'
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
/** An edit is already decided when pi reports it. Only the read before it can still change it. */
const FILE_TOOLS: readonly string[] = ['read', 'edit', 'write']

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

/** Resolves a path in the way that pi's own tools do. */
function resolveToolPath(cwd: string, path: string): string {
  return resolve(cwd, expandHome(path.replace(/^@/, '')))
}

/** Gives the model the entries that are relevant to its task, unasked, while `isWanted` returns true. */
export function registerRecall(pi: ExtensionAPI, session: Session, isWanted: () => boolean): void {
  const lookup = new Lookup()
  let waiting: ContextResult[] = []
  let needsOrientation = true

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

  async function takeMessage(ctx: ExtensionContext): Promise<Recalled | undefined> {
    if (needsOrientation && isWanted()) {
      needsOrientation = false
      await gather(ctx, { budget: BUDGETS.start })
    }
    const results = waiting
    waiting = []
    if (results.length === 0 || !isWanted()) return undefined
    const content = results.map(({ text }) => text).join('\n\n')
    return {
      customType: RECALLED,
      content,
      display: true,
      details: { marks: results.flatMap(({ marks }) => marks) },
    }
  }

  pi.on('before_agent_start', async (event, ctx) => {
    if (event.messageType === 'user') await gather(ctx, { query: event.prompt, budget: BUDGETS.prompt })
    return { message: await takeMessage(ctx) }
  })
  // A prompt that is typed during a run starts none of its own.
  pi.on('input', async ({ text, streamingBehavior }, ctx) => {
    if (streamingBehavior) await gather(ctx, { query: text, budget: BUDGETS.prompt })
  })
  // Asked before the tool runs, so that the edit itself does not make a citation stale.
  pi.on('tool_call', async ({ toolName, input }, ctx) => {
    const { path } = input as { path?: unknown }
    if (!FILE_TOOLS.includes(toolName) || typeof path !== 'string') return
    // A throw here would block the tool.
    await gather(ctx, { files: [resolveToolPath(ctx.cwd, path)], budget: BUDGETS.file }).catch(
      () => undefined,
    )
  })
  pi.on('turn_end', async ({ entries }, ctx) => {
    const message = await takeMessage(ctx)
    return message && { entries: [...entries, { type: 'custom_message', ...message }] }
  })
  const startAfresh = (): void => {
    needsOrientation = true
  }
  pi.on('session_compact', startAfresh)
  pi.on('session_tree', startAfresh)

  // One line in the transcript, and pi's own rendering of the whole text when the user expands it.
  pi.registerMessageRenderer(RECALLED, ({ details }, { expanded }, theme) => {
    if (expanded) return undefined
    const { length } = readMarks(details)
    const line = ` Recalled ${counted(length, 'entry', 'entries')} from memory`
    return { render: (width) => [theme.fg('dim', line.slice(0, width))], invalidate: () => undefined }
  })
}
