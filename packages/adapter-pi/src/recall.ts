import { resolve } from 'node:path'
import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import type { ContextRequest, ContextResult } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { expandHome } from '@mootbook/node'
import { Lookup } from './lookup.js'
import type { Session } from './session.js'

const RECALLED = 'mootbook-recall'
const BUDGETS = { start: 3000, prompt: 4000, file: 3000 } as const
/** An edit is already decided when pi reports it. The read before it is the last chance to bear on it. */
const FILE_TOOLS: readonly string[] = ['read', 'edit', 'write']

interface Recalled {
  customType: string
  content: string
  display: boolean
  details: { marks: string[] }
}

function marksOf(details: unknown): string[] {
  return isObject(details) && Array.isArray(details.marks) ? details.marks.map(String) : []
}

/** The session itself is the record, so it is right after a resume, a fork, a move in the tree and a compaction. */
function marksInView({ sessionManager }: ExtensionContext): string[] {
  return sessionManager
    .buildContextEntries()
    .flatMap((entry) =>
      entry.type === 'custom_message' && entry.customType === RECALLED ? marksOf(entry.details) : [],
    )
}

/** As pi's own tools read a path. */
function fileAt(cwd: string, path: string): string {
  return resolve(cwd, expandHome(path.replace(/^@/, '')))
}

/** Gives the model what bears on its task, unasked, while `isWanted`. */
export function registerRecall(pi: ExtensionAPI, session: Session, isWanted: () => boolean): void {
  const lookup = new Lookup()
  let waiting: ContextResult[] = []
  let needsOrientation = true

  async function gather(ctx: ExtensionContext, request: ContextRequest & { budget: number }): Promise<void> {
    if (!session.memory || !isWanted()) return
    const waitingMarks = (): string[] => waiting.flatMap(({ marks }) => marks)
    const results = await lookup.ask(session.memory, {
      ...request,
      exclude: [...marksInView(ctx), ...waitingMarks()],
    })
    // A prompt may have been queued while a file was being looked up.
    waiting.push(...results.filter(({ marks }) => !marks.some((mark) => waitingMarks().includes(mark))))
    session.paint()
  }

  async function take(ctx: ExtensionContext): Promise<Recalled | undefined> {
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
    return { message: await take(ctx) }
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
    await gather(ctx, { files: [fileAt(ctx.cwd, path)], budget: BUDGETS.file }).catch(() => undefined)
  })
  pi.on('turn_end', async ({ entries }, ctx) => {
    const message = await take(ctx)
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
    const { length } = marksOf(details)
    const line = ` Recalled ${counted(length, 'entry', 'entries')} from memory`
    return { render: (width) => [theme.fg('dim', line.slice(0, width))], invalidate: () => undefined }
  })
}
