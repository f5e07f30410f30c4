// Runs the page's changes one at a time and once each, and passes on the write gate's questions about them.

import { randomUUID } from 'node:crypto'
import { type Approval, type ApprovalRequest, digest, MootError } from '@mootbook/core'
import { checkName } from '@mootbook/core/driver'
import { applyChange } from './apply.js'
import type { Served } from './served.js'
import type { Answer, Change, Done, Outcome } from './views/api.js'

/** Runs a change against the project. */
type Run = (work: (served: Served) => Promise<Done>) => Promise<Done>

/** What a change asks for, apart from which state of the entry its sender had seen. */
function digestChange({ revision: _, code: __, ...change }: Change): string {
  return digest(JSON.stringify(change))
}

/**
 * When the write gate has a question, the request that made the change is answered with it. The page then waits
 * for `outcome`, which comes when the question has been answered or has expired.
 */
export class Changes {
  private readonly run: Run
  private isClosed = false
  private queue: Promise<unknown> = Promise.resolve()
  private current: { done: Promise<Done>; tell(outcome: Outcome): void } | undefined
  private asked: { id: string; done: Promise<Done>; answer(approval: Approval): void } | undefined
  /** The changes that went through, by their `attempt`. */
  private readonly made: Map<string, { asked: string; done: Done }> = new Map()

  constructor(run: Run) {
    this.run = run
  }

  /** For `openProject`. */
  approve({ kb, summary }: ApprovalRequest): Promise<Approval> {
    return new Promise((answer) => {
      if (!this.current || this.isClosed) return answer('deny')
      this.asked = { id: randomUUID(), done: this.current.done, answer }
      this.current.tell({ question: { id: this.asked.id, kb, summary } })
    })
  }

  make(change: Change): Promise<Outcome> {
    const attempt = checkName(change.attempt, 'attempt')
    // A tab that was closed on its question must not hold up the next change.
    this.asked?.answer('deny')
    return new Promise((tell, fail) => {
      const done: Promise<Done> = this.queue.then(() => {
        this.current = { done, tell }
        return this.runOnce(attempt, change)
      })
      this.queue = done.then(tell, fail)
    })
  }

  answer({ id, approval }: Answer): object {
    this.findQuestion(id).answer(approval)
    return {}
  }

  outcome(id: unknown): Promise<Done> {
    return this.findQuestion(id).done
  }

  /** Denies the question that is waiting, and every later one. */
  close(): void {
    this.isClosed = true
    this.asked?.answer('deny')
  }

  private async runOnce(attempt: string, change: Change): Promise<Done> {
    const earlier = this.made.get(attempt)
    const asked = digestChange(change)
    if (earlier?.asked === asked) return earlier.done
    if (earlier)
      throw new MootError(
        'REFUSED',
        `This form had gone through before you changed it, and the changes were not sent. Its reply was: ${earlier.done.message}`,
      )
    // Each click is an interaction of its own, so that one "no" does not refuse the next.
    const done = await this.run((served) =>
      applyChange(served, change).finally(() => served.project.endInteraction()),
    )
    this.made.set(attempt, { asked, done })
    return done
  }

  private findQuestion(id: unknown): NonNullable<Changes['asked']> {
    if (this.asked && this.asked.id === id) return this.asked
    throw new MootError(
      'NOT_FOUND',
      'That question has been withdrawn, since another change was made. Try again.',
    )
  }
}
