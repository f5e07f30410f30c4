// From revision 2026-07-28, each request says who sends it. A question is the request's result, and the client sends
// the request again with the answer. Nothing waits in between, so a call that is never retried changes nothing.
import { createHash, randomUUID } from 'node:crypto'
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type InputRequest,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { type ApprovalRequest, MootError } from '@mootbook/core'
import { type Caller, formatQuestion, pickProject } from './caller.js'

const MAX_QUESTIONS = 1_000
const MAX_WAIT_SECONDS = 3_600

interface Envelope {
  [CLIENT_INFO_META_KEY]?: Implementation
  [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities
}

interface Question {
  kb: string
  /** A digest of the change, of what the user was shown, and of the project and its settings. */
  change: string
  expiresAt: number
}

/**
 * The approvals that have been asked for, each under a random handle that travels as `requestState`. They are kept
 * here and not signed into that state, because a signature would not stop a yes from being used twice.
 */
export class OpenQuestions {
  private readonly byHandle: Map<unknown, Question> = new Map()

  add(question: Question): string {
    const handle = randomUUID()
    this.byHandle.set(handle, question)
    if (this.byHandle.size > MAX_QUESTIONS) this.byHandle.delete(this.byHandle.keys().next().value)
    return handle
  }

  /** Spends the handle. Throws if it was never given out, has been spent, or has expired. */
  take(handle: unknown): Question {
    const question = this.byHandle.get(handle)
    this.byHandle.delete(handle)
    if (question && Date.now() <= question.expiresAt) return question
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      'This request changed nothing: the approval that it brings is unknown, was used already, or came too late.',
      { reason: 'invalid_request_state' },
    )
  }
}

function digestChange(
  { kb, method, request, summary }: ApprovalRequest,
  project: string | undefined,
): string {
  return createHash('sha256')
    .update(JSON.stringify([project, kb, method, request, summary]))
    .digest('hex')
}

/** Reads who sends a request and the answers that it brings, and collects the questions that it still raises. */
export function readRoundTrip({ mcpReq }: ServerContext, questions: OpenQuestions): Caller {
  const envelope: Envelope = mcpReq.envelope ?? {}
  const { roots, elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? {}
  const state = mcpReq.requestState()
  // An answer counts only beside the handle of its question.
  const asked = state === undefined ? undefined : questions.take(state)
  const answer = inputResponse(mcpReq.inputResponses, 'approval')
  const action = asked && answer.kind === 'elicit' ? answer.action : undefined
  const approved = action === 'accept' ? asked?.change : undefined
  let hasUsedApproval = false

  const inputRequests: Record<string, InputRequest> = {}
  let requestState: string | undefined
  let needsRoots = false
  return {
    name: envelope[CLIENT_INFO_META_KEY]?.name,
    // A client that names no mode of elicitation has forms.
    canAsk: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
    isStateless: true,
    // The gate is not left to refuse, since its settings may have changed while the form was open.
    refusal:
      action === 'decline' || action === 'cancel'
        ? new MootError(
            'DENIED',
            `Nothing was changed: the change to the KB "${asked?.kb}" was not approved.`,
          )
        : undefined,

    async locateProject() {
      // A list cannot be answered with a question, and a resource must be read where it was listed.
      if (!roots || mcpReq.method !== 'tools/call') return undefined
      // A retry brings only the answers to the last result, so a question about approval asks for the roots again.
      inputRequests.roots = inputRequired.listRoots()
      const given = inputResponse(mcpReq.inputResponses, 'roots')
      if (given.kind === 'roots') return pickProject(given.roots)
      needsRoots = true
      throw new Error("The client's roots are needed first.")
    },

    async askApproval(request, project) {
      const change = digestChange(request, project)
      if (mcpReq.signal.aborted) return 'deny-once'
      if (hasUsedApproval) {
        // Another question would have the whole call run again, with the change that it has just made.
        this.isPartlyDone = true
        return 'deny-once'
      }
      if (change === approved) {
        hasUsedApproval = true
        return 'once'
      }
      const seconds = Math.min(request.timeout || MAX_WAIT_SECONDS, MAX_WAIT_SECONDS)
      requestState = questions.add({ kb: request.kb, change, expiresAt: Date.now() + seconds * 1000 })
      // A yes has no session to last through, so there is one choice. Codex can accept a form with no fields unasked.
      const allow = { type: 'string' as const, title: 'Allow', enum: ['once'], default: 'once' }
      const requestedSchema = { type: 'object' as const, properties: { allow } }
      inputRequests.approval = inputRequired.elicit({ message: formatQuestion(request), requestedSchema })
      return 'deny-once'
    },

    inputRequired: () =>
      needsRoots || requestState ? inputRequired({ inputRequests, requestState }) : undefined,
  }
}
