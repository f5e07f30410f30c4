import { AsyncLocalStorage } from 'node:async_hooks'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { type RequestId, RootsListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { LIMITS, type Memory, messageOf, safeLine, TOOL_INSTRUCTIONS, type Warning } from '@mootbook/core'
import type { ProjectOptions } from '@mootbook/sdk'
import { KeptProject } from '@mootbook/sdk/serve'
import manifest from '../package.json' with { type: 'json' }
import { type Call, ClientQuestions, type Location, workingDirectory } from './client.js'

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
   * Asked at every call when `dir` is not given. A folder that it returns wins over the client's roots and the
   * working directory. Like them it is a guess, so nothing is written unless it lies in a project.
   */
  locate?(): string | undefined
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

interface ActiveCall extends Call {
  /** Each ends one of the call's loans of the project. */
  releases: (() => void)[]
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

/** One client's connection, with its own memory and approvals. */
export class Session {
  readonly server: Server
  private readonly closing: AbortController = new AbortController()
  private readonly client: ClientQuestions
  private readonly pending: Set<Promise<unknown>> = new Set()
  private readonly project: KeptProject = new KeptProject({
    options: () => this.projectOptions(),
    // MCP has no turns, so an interaction ends when no call is using the project.
    onIdle: (project) => project.endInteraction(),
    onError: (error) => this.warnOfFailure(error),
  })
  /** Identifies the project and settings of the last call. It is empty if they could not be opened. */
  private lastKey: string | undefined
  private closed: Promise<void> | undefined

  constructor(readonly options: SessionOptions) {
    this.server = new Server(
      { name: 'mootbook', title: 'Mootbook', version: manifest.version },
      {
        capabilities: {
          tools: { listChanged: true },
          resources: { listChanged: true },
          prompts: {},
          logging: {},
        },
        instructions: `${options.readOnly ? 'Memory is read-only here. ' : ''}${TOOL_INSTRUCTIONS}`,
      },
    )
    this.client = new ClientQuestions(this.server, this.closing.signal)
    this.server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
      this.client.forgetRoots()
      if (options.dir === undefined) this.announceChanged('tools', 'resources')
    })
  }

  /** Runs a request's handler, which may call `memory`. Closing the session waits for it. */
  async answer<Result>({ requestId, signal }: Call, handler: () => Promise<Result>): Promise<Result> {
    const call: ActiveCall = { requestId, signal, releases: [] }
    const result = activeCall.run(call, handler)
    this.pending.add(result)
    try {
      return await result
    } finally {
      this.pending.delete(result)
      for (const release of call.releases) release()
      if (signal.aborted) this.options.onCancelled?.(requestId)
    }
  }

  /** Returns the project, which stays open until the current request has been answered. */
  async memory(): Promise<Memory> {
    const call = currentCall()
    const { dir, dirIsGuess } = await this.locateProject(call)
    call.signal.throwIfAborted()
    try {
      const loan = this.project.lend(dir, dirIsGuess)
      call.releases.push(loan.end)
      const memory = await loan.project
      if (this.lastKey !== undefined && this.lastKey !== loan.key) this.announceChanged('tools', 'resources')
      this.lastKey = loan.key
      return memory
    } catch (error) {
      // A failure is not announced: the client would list again, fail again, and never stop.
      this.lastKey = ''
      throw error
    }
  }

  /** Tells the client that these lists have changed, unless it has gone. */
  announceChanged(...lists: ('tools' | 'resources')[]): void {
    for (const list of lists)
      this.server.notification({ method: `notifications/${list}/list_changed` }).catch(() => {})
  }

  /** Reports the warning here, and to the client as a log message. */
  warn(warning: Warning): void {
    reportWarning(warning, this.options)
    const data = { ...warning, message: safeLine(warning.message) }
    this.server
      .sendLoggingMessage({ level: 'warning', logger: 'mootbook', data }, this.server.transport?.sessionId)
      .catch(() => {})
  }

  close(): Promise<void> {
    this.closed ??= this.shutDown()
    return this.closed
  }

  private async shutDown(): Promise<void> {
    this.closing.abort()
    // The SDK takes a few ticks to start a request that it has read, and a few more to send its answer.
    await new Promise(setImmediate)
    while (this.pending.size > 0) {
      await Promise.allSettled(this.pending)
      await new Promise(setImmediate)
    }
    await this.server.close()
    await this.project.close().catch((error: unknown) => this.warnOfFailure(error))
  }

  private warnOfFailure(error: unknown): void {
    this.warn({ code: 'STORAGE', message: messageOf(error) })
  }

  private async locateProject(call: Call): Promise<Location> {
    const { dir, locate, ignoresRoots } = this.options
    if (dir !== undefined) return { dir, dirIsGuess: false }
    const located = locate?.()
    if (located !== undefined) return { dir: located, dirIsGuess: true }
    return ignoresRoots ? workingDirectory() : this.client.locateProject(call)
  }

  private projectOptions(): ProjectOptions {
    const { kb, author, agent, program } = this.options
    const canAsk = this.server.getClientCapabilities()?.elicitation?.form !== undefined
    return {
      kb,
      author,
      program,
      agent: agent ?? (process.env.MOOT_AGENT?.trim() || toAgentName(this.server.getClientVersion()?.name)),
      approve: canAsk ? (request) => this.client.askApproval(currentCall(), request) : undefined,
      onWarning: (warning) => this.warn(warning),
    }
  }
}
