import { type Memory, safeLine, TOOL_INSTRUCTIONS, type Warning } from '@mootbook/core'
import type { ProjectOptions } from '@mootbook/sdk'
import manifest from '../package.json' with { type: 'json' }
import { agentNameOf } from './agent-name.js'
import { askByElicitation } from './approval.js'
import { Calls } from './calls.js'
import { offerPrompts } from './offers/prompts.js'
import { offerResources } from './offers/resources.js'
import { offerTools } from './offers/tools.js'
import { type ServerOptions, warnOf } from './options.js'
import { type Place, workingDirectory } from './place.js'
import { Projects } from './projects.js'
import { type RequestId, RootsListChangedNotificationSchema, Server, type Transport } from './protocol.js'
import { Roots } from './roots.js'

export interface SessionOptions extends ServerOptions {
  /** The client may be on another machine, whose paths mean nothing here. */
  ignoresRoots?: boolean
  /** Called for a call that the client cancelled, which is never answered. */
  onCancelled?(id: RequestId): void
}

/** One client's connection, with its own memory and approvals. */
export class Session {
  readonly server: Server
  readonly options: SessionOptions
  private readonly calls: Calls = new Calls()
  private readonly closing: AbortController = new AbortController()
  private readonly roots: Roots
  private readonly projects: Projects
  private closed: Promise<void> | undefined

  constructor(options: SessionOptions) {
    this.options = options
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
    this.roots = new Roots(this.server, this.closing.signal)
    this.projects = new Projects({
      options: () => this.projectOptions(),
      warn: (warning) => this.warn(warning),
      onReplaced: () => this.announce('tools', 'resources'),
    })
    this.server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
      this.roots.forget()
      if (options.dir === undefined) this.announce('tools', 'resources')
    })
    offerTools(this)
    offerResources(this)
    offerPrompts(this.server)
  }

  async connect(transport: Transport): Promise<void> {
    await this.server.connect(transport)
  }

  /** Runs a request's handler as a call, which may then ask for `memory`. */
  async answer<Result>(
    { requestId, signal }: { requestId: RequestId; signal: AbortSignal },
    work: () => Promise<Result>,
  ): Promise<Result> {
    try {
      return await this.calls.run(requestId, signal, work)
    } finally {
      if (signal.aborted) this.options.onCancelled?.(requestId)
    }
  }

  async memory(): Promise<Memory> {
    const place = await this.place()
    Calls.current().signal.throwIfAborted()
    return this.projects.use(place)
  }

  /** Tells the client that these lists have changed. One that has gone needs no telling. */
  announce(...lists: ('tools' | 'resources')[]): void {
    for (const list of lists)
      this.server.notification({ method: `notifications/${list}/list_changed` }).catch(() => undefined)
  }

  warn(warning: Warning): void {
    warnOf(warning, this.options)
    const data = { ...warning, message: safeLine(warning.message) }
    this.server
      .sendLoggingMessage({ level: 'warning', logger: 'mootbook', data }, this.server.transport?.sessionId)
      .catch(() => undefined)
  }

  close(): Promise<void> {
    this.closed ??= (async () => {
      this.closing.abort()
      await this.calls.finished()
      await this.server.close()
      await this.projects.close()
    })()
    return this.closed
  }

  private async place(): Promise<Place> {
    const { dir, ignoresRoots } = this.options
    if (dir !== undefined) return { dir, dirIsGuess: false }
    return ignoresRoots ? workingDirectory() : this.roots.place()
  }

  private projectOptions(): ProjectOptions {
    const { kb, author, agent } = this.options
    const canAsk = this.server.getClientCapabilities()?.elicitation?.form !== undefined
    return {
      kb,
      author,
      agent: agent ?? (process.env.MOOT_AGENT?.trim() || agentNameOf(this.server.getClientVersion()?.name)),
      approve: canAsk ? askByElicitation(this.server, this.closing.signal) : undefined,
      onWarning: (warning) => this.warn(warning),
    }
  }
}
