// The changes that the page makes, and the write gate's questions about them.

import { randomUUID } from 'node:crypto'
import {
  type Approval,
  type ApprovalRequest,
  type ChangeResult,
  type Memory,
  MootError,
} from '@mootbook/core'
import { ACTIONS, type Answer, type Change, type Outcome } from './views/api.js'
import { toCard } from './views/cards.js'

/** The fields come straight from the request. `Memory` checks them. */
async function apply(memory: Memory, change: Change): Promise<ChangeResult> {
  const { action, kb, id, revision, text, evidence, verdict, pick, replaces } = change
  if (typeof revision !== 'string')
    throw new MootError('INVALID_INPUT', 'revision must be that of the entry as it was shown.')
  const target = { kb, id, revision }
  if (action === 'support') return memory.support({ ...target, note: text, evidence })
  if (action === 'contest') return memory.contest({ ...target, reason: text ?? '', evidence })
  if (action === 'resolve') return memory.resolve({ ...target, note: text, verdict, pick })
  if (action === 'supersede') return memory.supersede({ ...target, text: text ?? '', evidence })
  if (action === 'confirm') return memory.confirm({ ...target, ref: text, replaces })
  throw new MootError('INVALID_INPUT', `action must be one of ${ACTIONS.join(', ')}.`)
}

/** Runs a change against the project. */
type Run = (work: (memory: Memory) => Promise<ChangeResult>) => Promise<ChangeResult>

/**
 * Makes changes one at a time. When the write gate has a question, the request that made the change is
 * answered with it, and the request that brings the answer is told how the change ended.
 */
export class Changes {
  private readonly run: Run
  private isClosed = false
  private queue: Promise<unknown> = Promise.resolve()
  private current: { done: Promise<Outcome>; tell(outcome: Outcome): void } | undefined
  private asked: { id: string; done: Promise<Outcome>; answer(approval: Approval): void } | undefined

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
    // A tab that was closed on its question must not hold up the next change.
    this.asked?.answer('deny')
    return new Promise((tell, fail) => {
      const done: Promise<Outcome> = this.queue.then(async () => {
        this.current = { done, tell }
        // Each click is an interaction of its own, so that one "no" does not refuse the next.
        const { entry, proposed } = await this.run((memory) =>
          apply(memory, change).finally(() => memory.endInteraction()),
        )
        return { card: toCard(entry), proposed }
      })
      this.queue = done.then(tell, fail)
    })
  }

  async answer({ id, approval }: Answer): Promise<Outcome> {
    if (!this.asked || this.asked.id !== id)
      throw new MootError(
        'NOT_FOUND',
        'That question has been withdrawn, since another change was made. Try again.',
      )
    this.asked.answer(approval)
    return this.asked.done
  }

  /** Denies the question that is waiting, and every later one. */
  close(): void {
    this.isClosed = true
    this.asked?.answer('deny')
  }
}
