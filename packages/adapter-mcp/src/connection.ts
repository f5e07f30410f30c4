// Up to revision 2025-11-25, a client introduces itself once, and the server sends it questions while a call waits.
import {
  type ElicitRequestFormParams,
  type Server,
  type ServerContext,
  specTypeSchemas,
} from '@modelcontextprotocol/server'
import type { Approval, ApprovalRequest } from '@mootbook/core'
import { type Caller, formatQuestion, type Location, pickProject, workingDirectory } from './caller.js'

/** The SDK gives up on a request after 60 s unless it is given a time. This is the longest that a timer takes. */
const NO_TIMEOUT: number = 2 ** 31 - 1
const ROOTS_WAIT_MS = 5_000

const APPROVAL_FORM: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  properties: {
    allow: {
      type: 'string',
      title: 'Allow',
      enum: ['once', 'session'],
      enumNames: ['This change', 'Every change to this KB in this session'],
      default: 'once',
    },
  },
}

export class Connection {
  private rootsRequest: Promise<void> | undefined
  private roots: unknown[] | undefined
  private hasHadRoots = false
  private hasAskedApproval = false

  /** Once `closing` is aborted, nothing more is asked and no answer is waited for. */
  constructor(
    private readonly server: Server,
    private readonly closing: AbortSignal,
    onRootsChanged: () => void,
  ) {
    server.setNotificationHandler('notifications/roots/list_changed', () => {
      this.hasHadRoots ||= Boolean(this.roots?.length)
      this.rootsRequest = undefined
      this.roots = undefined
      onRootsChanged()
    })
  }

  identify(context: ServerContext): Caller {
    return {
      name: this.server.getClientVersion()?.name,
      canAsk: this.server.getClientCapabilities()?.elicitation?.form !== undefined,
      locateProject: () => this.locateProject(context),
      askApproval: (request) => this.askApproval(context, request),
    }
  }

  /** The roots are asked for when a call first needs them. */
  private async locateProject(context: ServerContext): Promise<Location | undefined> {
    if (!this.server.getClientCapabilities()?.roots) return undefined
    this.rootsRequest ??= this.requestRoots(context)
    const { rootsRequest } = this
    await rootsRequest
    if (this.rootsRequest !== rootsRequest) return this.locateProject(context)
    if (this.roots) return pickProject(this.roots)
    // A silent client counts as having no roots only if it had time to answer and has never named one.
    const isUnsure = this.hasHadRoots || this.closing.aborted
    return isUnsure ? workingDirectory('the client has not said what its roots are now') : undefined
  }

  private async askApproval({ mcpReq }: ServerContext, request: ApprovalRequest): Promise<Approval> {
    const signal = AbortSignal.any([request.signal, mcpReq.signal, this.closing])
    if (signal.aborted) return 'deny-once'
    // The question names its call, to reach the same HTTP stream.
    const options = { relatedRequestId: mcpReq.id, timeout: NO_TIMEOUT }
    // The first SDK's client ignores the cancellation of request 0, so a ping takes that number.
    if (!this.hasAskedApproval) this.server.request({ method: 'ping' }, options).catch(() => {})
    this.hasAskedApproval = true
    try {
      const { action, content } = await this.server.elicitInput(
        { message: formatQuestion(request), requestedSchema: APPROVAL_FORM },
        { ...options, signal },
      )
      if (action !== 'accept') return 'deny'
      return content?.allow === 'session' ? 'session' : 'once'
    } catch (error) {
      if (signal.aborted) return 'deny-once'
      throw error
    }
  }

  /** Resolves at the answer, or after `ROOTS_WAIT_MS`. A late answer still serves later calls. */
  private requestRoots({ mcpReq }: ServerContext): Promise<void> {
    if (this.closing.aborted) return Promise.resolve()
    const request = new Promise<void>((resolve) => {
      const stopWaiting = (): void => {
        clearTimeout(timer)
        this.closing.removeEventListener('abort', stopWaiting)
        resolve()
      }
      const timer = setTimeout(stopWaiting, ROOTS_WAIT_MS)
      this.closing.addEventListener('abort', stopWaiting)
      // The SDK's `listRoots` refuses the whole list if one root is not a file.
      mcpReq
        .send({ method: 'roots/list' }, specTypeSchemas.Result, { timeout: NO_TIMEOUT })
        .then(({ roots }) => {
          if (this.rootsRequest === request && Array.isArray(roots)) this.roots = roots
        })
        .then(stopWaiting, stopWaiting)
    })
    return request
  }
}
