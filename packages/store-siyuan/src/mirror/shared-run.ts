import { takingTurns } from '@mootbook/core/driver'

/** Runs `work` one at a time. Each caller gets a run that starts after its call, and those who wait share it. */
export function sharedRun(work: () => Promise<void>): () => Promise<void> {
  const inTurn = takingTurns()
  let next: Promise<void> | undefined
  return () => {
    next ??= inTurn(() => {
      next = undefined
      return work()
    })
    return next
  }
}
