import { AsyncLocalStorage } from 'node:async_hooks'
import type { RequestId } from './protocol.js'

/** One request from the client, while it is being answered. */
export interface Call {
  /** What the server asks on a call's behalf must name it, to reach the same HTTP stream. */
  id: RequestId
  /** Aborted when the client cancels the call. */
  signal: AbortSignal
  /** Run when the call is over. */
  cleanUps: (() => void)[]
}

/** The calls under way in one session. Core's callbacks are not told which call they serve, so they ask here. */
export class Calls {
  private static readonly context: AsyncLocalStorage<Call> = new AsyncLocalStorage()
  private readonly underWay: Set<Promise<unknown>> = new Set()

  static current(): Call {
    const call = Calls.context.getStore()
    if (!call) throw new Error('No call is under way.')
    return call
  }

  async run<Result>(id: RequestId, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const call: Call = { id, signal, cleanUps: [] }
    const result = Calls.context.run(call, work)
    this.underWay.add(result)
    try {
      return await result
    } finally {
      this.underWay.delete(result)
      for (const cleanUp of call.cleanUps) cleanUp()
    }
  }

  /** Resolves when every call has been answered. */
  async finished(): Promise<void> {
    // The SDK takes a few ticks to start a call that it has read, and a few more to send its answer.
    await new Promise(setImmediate)
    while (this.underWay.size > 0) {
      await Promise.allSettled(this.underWay)
      await new Promise(setImmediate)
    }
  }
}
