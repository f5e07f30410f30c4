// What the server asks of its client: the folders that it has open, and the user's approval of a change.
import { realpathSync, statSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Server } from '@modelcontextprotocol/sdk/server/index.js'
import {
  type ElicitRequestFormParams,
  EmptyResultSchema,
  type RequestId,
  ResultSchema,
} from '@modelcontextprotocol/sdk/types.js'
import type { Approval, ApprovalRequest } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { findRoot } from '@mootbook/sdk'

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

/** One request from the client. A question on its behalf must name it, to reach the same HTTP stream. */
export interface Call {
  requestId: RequestId
  /** Aborted when the client cancels the request. */
  signal: AbortSignal
}

/** Where to open the project. */
export interface Location {
  dir: string
  /** As `openProject` takes it: a string says why the client's roots leave the project unclear. */
  dirIsGuess: boolean | string
}

export function workingDirectory(whyUnclear?: string): Location {
  return { dir: process.cwd(), dirIsGuess: whyUnclear ?? true }
}

function findProject(uri: string): string | undefined {
  try {
    const path = fileURLToPath(uri)
    return findRoot(statSync(path).isDirectory() ? path : dirname(path))
  } catch {
    return undefined
  }
}

/** Picks the project that the roots point to. A root is still a guess: it may be the home folder. */
function pickProject(roots: readonly string[]): Location {
  if (roots.length === 0) return workingDirectory()
  const projects = [...new Set(roots.flatMap((uri) => findProject(uri) ?? []))]
  if (projects.length === 0) return workingDirectory("none of the client's roots is a folder on this machine")
  const here = realpathSync.native(process.cwd()) + sep
  const [dir, ...others] =
    projects.length === 1 ? projects : projects.filter((project) => here.startsWith(project + sep))
  if (dir !== undefined && others.length === 0) return { dir, dirIsGuess: true }
  return workingDirectory(`the client has several open (${projects.slice(0, 5).join(', ')})`)
}

export class ClientQuestions {
  private rootsRequest: Promise<void> | undefined
  private roots: string[] | undefined
  private hasHadRoots = false
  private hasAskedApproval = false

  /** Once `closing` is aborted, nothing more is asked and no answer is waited for. */
  constructor(
    private readonly server: Server,
    private readonly closing: AbortSignal,
  ) {}

  /** Call this when the client says that its roots have changed. */
  forgetRoots(): void {
    this.hasHadRoots ||= Boolean(this.roots?.length)
    this.rootsRequest = undefined
    this.roots = undefined
  }

  /** Finds the project from the client's roots, which are asked for when a call first needs them. */
  async locateProject(call: Call): Promise<Location> {
    if (!this.server.getClientCapabilities()?.roots) return workingDirectory()
    this.rootsRequest ??= this.requestRoots(call)
    const { rootsRequest } = this
    await rootsRequest
    if (this.rootsRequest !== rootsRequest) return this.locateProject(call)
    if (this.roots) return pickProject(this.roots)
    // A silent client counts as having no roots only if it had time to answer and has never named one.
    const isUnsure = this.hasHadRoots || this.closing.aborted
    return workingDirectory(isUnsure ? 'the client has not said what its roots are now' : undefined)
  }

  /** Shows the change to the user in an elicitation form. */
  async askApproval(call: Call, { kb, summary, signal }: ApprovalRequest): Promise<Approval> {
    const signals = [signal, call.signal, this.closing]
    if (signals.some(({ aborted }) => aborted)) return 'deny'
    const options = { relatedRequestId: call.requestId, timeout: NO_TIMEOUT }
    // The SDK's client ignores the cancellation of request 0, so a ping takes that number.
    if (!this.hasAskedApproval)
      this.server.request({ method: 'ping' }, EmptyResultSchema, options).catch(() => {})
    this.hasAskedApproval = true

    // The SDK never stops listening to a signal, and would cancel a question that has been answered.
    const question = new AbortController()
    const withdraw = (): void => question.abort('The answer is no longer needed.')
    for (const each of signals) each.addEventListener('abort', withdraw)
    try {
      const { action, content } = await this.server.elicitInput(
        { message: `Change the KB "${kb}"?\n\n${summary}`, requestedSchema: APPROVAL_FORM },
        { ...options, signal: question.signal },
      )
      if (action !== 'accept') return 'deny'
      return content?.allow === 'session' ? 'session' : 'once'
    } catch (error) {
      if (question.signal.aborted) return 'deny'
      throw error
    } finally {
      for (const each of signals) each.removeEventListener('abort', withdraw)
    }
  }

  /** Resolves at the answer, or after `ROOTS_WAIT_MS`. A late answer still serves later calls. */
  private requestRoots(call: Call): Promise<void> {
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
      this.server
        .request({ method: 'roots/list' }, ResultSchema, {
          relatedRequestId: call.requestId,
          timeout: NO_TIMEOUT,
        })
        .then(({ roots }) => {
          if (this.rootsRequest === request && Array.isArray(roots))
            this.roots = roots.filter(isObject).map(({ uri }) => String(uri))
        })
        .then(stopWaiting, stopWaiting)
    })
    return request
  }
}
