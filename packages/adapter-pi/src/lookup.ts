import type { ContextRequest, ContextResult, Memory } from '@mootbook/core'
import { within } from './deadline.js'

/** How long a prompt or a tool call waits for a KB. */
const ANSWER_MS = 1500
/** Core's limit leaves out the time that a store takes to open. */
const OPEN_MS = 500
/** How long a KB that gave no answer is left out, so that it does not slow every step. */
const REST_MS = 60_000

/** Asks for context on the host's time: it never rejects, and never waits long. */
export class Lookup {
  private restUntil: number = 0

  async ask(memory: Memory, request: ContextRequest & { budget: number }): Promise<ContextResult[]> {
    const scope = memory.scope()
    const answering = memory
      .kbs()
      .filter(({ state }) => !['off', 'unprobed', 'unreachable'].includes(state))
      .map(({ name }) => name)
    const isResting = Date.now() < this.restUntil && answering.length < scope.length
    const kbs = isResting ? answering : [undefined]
    const budget = Math.floor(request.budget / kbs.length)
    const results = await Promise.all(
      kbs.map((kb) => {
        const asked = memory.context({ ...request, kb, budget, reader: 'tools', timeoutMs: ANSWER_MS })
        return within(ANSWER_MS + OPEN_MS, asked).catch(() => undefined)
      }),
    )
    if (results.some((result) => !result || result.unanswered)) this.restUntil = Date.now() + REST_MS
    return results.flatMap((result) => (result?.text ? [result] : []))
  }
}
