import { setTimeout as sleep } from 'node:timers/promises'
import { MootError } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'

const SECOND = 1000

/** Snapshots in SiYuan's own history. They are named by the second, so a second one in it would replace the first. */
export class History {
  private readonly kernel: Kernel
  private readonly taken: Map<string, number> = new Map()

  constructor(kernel: Kernel) {
    this.kernel = kernel
  }

  /** Waits until a new snapshot of the document cannot replace our last. */
  async makeRoom(id: string): Promise<void> {
    for (const [other, at] of this.taken) if (performance.now() - at >= SECOND) this.taken.delete(other)
    const last = this.taken.get(id)
    if (last !== undefined) await sleep(last + SECOND - performance.now())
  }

  /** False when the kernel offers none. */
  async snapshot(id: string): Promise<boolean> {
    await this.makeRoom(id)
    try {
      return (await this.kernel.ask('history/createDocHistory', { id })).code === 0
    } catch (error) {
      if (error instanceof MootError && error.message.includes('HTTP 404')) return false
      throw error
    } finally {
      this.taken.set(id, performance.now())
    }
  }
}
