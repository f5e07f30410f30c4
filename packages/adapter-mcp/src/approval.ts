import type { Approval, ApprovalRequest } from '@mootbook/core'
import { Calls } from './calls.js'
import { type ElicitRequestFormParams, EmptyResultSchema, NO_TIMEOUT, type Server } from './protocol.js'

const FORM: ElicitRequestFormParams['requestedSchema'] = {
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

/** Puts the write gate's questions to the user. Once `closing` is aborted, none gets a yes. */
export function askByElicitation(
  server: Server,
  closing: AbortSignal,
): (request: ApprovalRequest) => Promise<Approval> {
  let isFirst = true
  return async ({ kb, summary, signal }) => {
    const call = Calls.current()
    const reasons = [signal, call.signal, closing]
    if (reasons.some(({ aborted }) => aborted)) return 'deny'
    const options = { relatedRequestId: call.id, timeout: NO_TIMEOUT }
    // The SDK's client ignores the cancellation of request 0, so a ping takes that number.
    if (isFirst) server.request({ method: 'ping' }, EmptyResultSchema, options).catch(() => undefined)
    isFirst = false

    // The SDK never stops listening to a signal, and would cancel a question that has been answered.
    const question = new AbortController()
    const withdraw = (): void => question.abort('The answer is no longer needed.')
    for (const reason of reasons) reason.addEventListener('abort', withdraw)
    try {
      const { action, content } = await server.elicitInput(
        { message: `Change the KB "${kb}"?\n\n${summary}`, requestedSchema: FORM },
        { ...options, signal: question.signal },
      )
      if (action !== 'accept') return 'deny'
      return content?.allow === 'session' ? 'session' : 'once'
    } catch (error) {
      if (question.signal.aborted) return 'deny'
      throw error
    } finally {
      for (const reason of reasons) reason.removeEventListener('abort', withdraw)
    }
  }
}
