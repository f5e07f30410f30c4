import { AsyncLocalStorage } from 'node:async_hooks'
import type { RequestId, ServerContext } from '@modelcontextprotocol/server'
import {
  createTools,
  LIMITS,
  type Memory,
  messageOf,
  safeLine,
  type Tool,
  type Warning,
} from '@mootbook/core'
import type { ProjectOptions } from '@mootbook/sdk'
import { KeptProject } from '@mootbook/sdk/serve'
import { type Caller, type Location, workingDirectory } from './caller.js'
import { OpenQuestions } from './round-trip.js'

const MAX_OPEN_PROJECTS = 16

/** Room for the longest text that core takes, even with every character escaped. */
export const MAX_MESSAGE_BYTES: number = 8 * 2 ** 20

export interface ServerOptions extends Pick<ProjectOptions, 'kb' | 'author' | 'onWarning' | 'program'> {
  /** A folder in the project. By default the client's roots decide, else the working directory. */
  dir?: string
  /** The agent that acts for the author. By default `MOOT_AGENT`, else the client's name. */
  agent?: string
  /** Offers only the tools that read. */
  readOnly?: boolean
  /** Adds each result's data as `structuredContent`, for a program. Hosts would give it to a model unfenced. */
  structured?: boolean
  /**
   * Asked at every call when `dir` is not given, with the request's `_meta`. A folder that it returns wins over the
   * client's roots and the working directory. Like them it is a guess, so nothing is written unless it lies in a project.
   */
  locate?(meta?: Readonly<Record<string, unknown>>): string | undefined
}

export interface SessionOptions extends ServerOptions {
  /** For a client that may be on another machine, whose paths mean nothing here. */
  ignoresRoots?: boolean
  /** Called for a request that the client cancelled, which is never answered. */
  onCancelled?(id: RequestId): void
}

export interface RunningServer {
  /** Settles when the server has stopped. */
  closed: Promise<void>
  /** Withdraws waiting questions, answers the calls under way, and stops. */
  close(): Promise<void>
}

export type ListName = 'tools' | 'resources'

interface ActiveCall {
  context: ServerContext
  caller: Caller
  /** Identifies the project that was last lent to the call: for which agent, where, and with what settings. */
  project?: string
  /** Each ends one of the call's loans of the project. */
  releases: (() => void)[]
}

interface OpenProject {
  kept: KeptProject
  /** Identifies the folder and settings of the last call. It is empty if they could not be opened. */
  lastKey?: string
}

/** Core's callbacks are not told which request they serve, so they look it up here. */
const activeCall: AsyncLocalStorage<ActiveCall> = new AsyncLocalStorage()

function currentCall(): ActiveCall {
  const call = activeCall.getStore()
  if (!call) throw new Error('No call is under way.')
  return call
}

export function reportWarning(warning: Warning, { onWarning }: ServerOptions): void {
  if (onWarning) onWarning(warning)
  else process.stderr.write(`${safeLine(warning.message)}\n`)
}

/** A client may call itself anything, and a stored name is one short line. */
export function toAgentName(clientName: string = ''): string {
  const name = safeLine(clientName)
    .slice(0, LIMITS.nameLength)
    .replace(/[\ud800-\udfff\ufffd\u200b]/gu, '')
  return name.trim() || 'mcp-client'
}

/**
 * What the server keeps between requests: open projects and approvals. A connection has a session of its own.
 * Stateless HTTP requests share one, in which nothing that one client is granted can serve another.
 */
export class Session {
  readonly questions: OpenQuestions = new OpenQuestions()
  /** Tells clients that a list has changed. Whoever connects the session sets it. */
  onListChanged: (list: ListName) => void = () => {}
  /** The tools as they were last listed. Each finds the project anew when it is called. */
  tools: Tool[] = []
  private readonly stop: AbortController = new AbortController()
  /** Aborted when the session begins to close. */
  readonly closing: AbortSignal = this.stop.signal
  private readonly pending: Set<Promise<unknown>> = new Set()
  /** Starting with the least recently used. */
  private readonly projects: Map<string, OpenProject> = new Map()
  private closed: Promise<void> | undefined

  constructor(readonly options: SessionOptions) {}

  /** Runs a request's handler, which may call `memory`. Closing the session waits for it. */
  async answer<Result>(
    context: ServerContext,
    caller: Caller,
    handler: () => Promise<Result>,
  ): Promise<Result> {
    const call: ActiveCall = { context, caller, releases: [] }
    try {
      return await this.track(activeCall.run(call, handler))
    } finally {
      for (const release of call.releases) release()
      if (context.mcpReq.signal.aborted) this.options.onCancelled?.(context.mcpReq.id)
    }
  }

  /** Returns the project, which stays open until the current request has been answered. */
  async memory(): Promise<Memory> {
    const call = currentCall()
    const { caller, context } = call
    if (caller.refusal) throw caller.refusal
    const named = this.namedLocation()
    const rooted = named || this.options.ignoresRoots ? undefined : await caller.locateProject()
    const { dir, dirIsGuess } = named ?? rooted ?? workingDirectory()
    context.mcpReq.signal.throwIfAborted()

    const agent = this.options.agent ?? (process.env.MOOT_AGENT?.trim() || toAgentName(caller.name))
    // Stateless clients with different roots take turns, and would otherwise close each other's project.
    const slot = JSON.stringify([agent, caller.canAsk, caller.isStateless && rooted])
    const open = this.keepProject(slot, agent, caller.canAsk)
    try {
      const loan = open.kept.lend(dir, dirIsGuess)
      call.releases.push(loan.end)
      call.project = slot + loan.key
      const memory = await loan.project
      if (open.lastKey !== undefined && open.lastKey !== loan.key) this.announceChanged('tools', 'resources')
      open.lastKey = loan.key
      return memory
    } catch (error) {
      // A failure is not announced: the client would list again, fail again, and never stop.
      open.lastKey = ''
      throw error
    }
  }

  /** Makes the tools again, for the current request's project. */
  async refreshTools(): Promise<Tool[]> {
    const access = this.options.readOnly ? 'read' : 'write'
    this.tools = await createTools(() => this.memory(), { access: () => access })
    return this.tools
  }

  announceChanged(...lists: ListName[]): void {
    for (const list of lists) this.onListChanged(list)
  }

  /** Reports the warning here, and as a log message to the client whose request met it. */
  warn(warning: Warning): void {
    reportWarning(warning, this.options)
    const data = { ...warning, message: safeLine(warning.message) }
    activeCall
      .getStore()
      ?.context.mcpReq.log('warning', data, 'mootbook')
      .catch(() => {})
  }

  /** Withdraws waiting questions, lets the calls under way be answered, and closes the projects. */
  close(): Promise<void> {
    this.closed ??= this.shutDown()
    return this.closed
  }

  private async shutDown(): Promise<void> {
    this.stop.abort()
    // The SDK takes a few ticks to start a request that it has read, and a few more to send its answer.
    do {
      await Promise.allSettled(this.pending)
      await new Promise(setImmediate)
    } while (this.pending.size > 0)
    await Promise.all([...this.projects.keys()].map((slot) => this.closeProject(slot)))
  }

  private track<Result>(work: Promise<Result>): Promise<Result> {
    this.pending.add(work)
    return work.finally(() => this.pending.delete(work))
  }

  private namedLocation(): Location | undefined {
    const { dir, locate } = this.options
    if (dir !== undefined) return { dir, dirIsGuess: false }
    const located = locate?.(currentCall().context.mcpReq._meta)
    return located === undefined ? undefined : { dir: located, dirIsGuess: true }
  }

  /** A project is opened for one agent, with or without somebody to ask, so each such caller has its own. */
  private keepProject(slot: string, agent: string, canAsk: boolean): OpenProject {
    const { kb, author, program } = this.options
    const approve: ProjectOptions['approve'] = (request) => {
      const { caller, project } = currentCall()
      return caller.askApproval(request, project)
    }
    const open = this.projects.get(slot) ?? {
      kept: new KeptProject({
        options: () => ({
          kb,
          author,
          program,
          agent,
          approve: canAsk ? approve : undefined,
          onWarning: (warning) => this.warn(warning),
        }),
        // MCP has no turns, so an interaction ends when no call is using the project.
        onIdle: (project) => project.endInteraction(),
        onError: (error) => this.warnOfFailure(error),
      }),
    }
    this.projects.delete(slot)
    this.projects.set(slot, open)
    const [oldest = slot] = this.projects.keys()
    if (this.projects.size > MAX_OPEN_PROJECTS) void this.track(this.closeProject(oldest))
    return open
  }

  private async closeProject(slot: string): Promise<void> {
    const open = this.projects.get(slot)
    this.projects.delete(slot)
    await open?.kept.close().catch((error: unknown) => this.warnOfFailure(error))
  }

  private warnOfFailure(error: unknown): void {
    this.warn({ code: 'STORAGE', message: messageOf(error) })
  }
}
