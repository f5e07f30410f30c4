// Decides how long a read waits for the kernel before it is answered from the mirror as it stands.
import { setTimeout as sleep } from 'node:timers/promises'
import { MootError, messageOf, type Progress } from '@mootbook/core'
import { formatAge, ignoreRefusal, type ReadCall } from '@mootbook/core/driver'
import { hasCode } from '../kernel/kernel.js'
import type { Mirror, MirrorOptions } from './mirror.js'

/** Waits are counted in ticks, so that a stall of this process is not held against the kernel. */
const TICK_MS = 50
/** After this long a refresh counts as long work, which a hook leaves to the background. */
const QUICK_MS = 500
/** A kernel that has answered nothing for this long is taken to hang. */
const SILENT_MS = 1000
const LONG_WORK: Progress = { done: 0, total: Number.MAX_SAFE_INTEGER }

export class Freshness {
  /** While reads are answered without the kernel: when the mirror was last up to date. */
  asOf: string | undefined
  /** Whether the last refresh took in all that the kernel has been given. */
  isFlushed = false
  /** Set while a refresh that one read has given up on goes on. No other read waits for it. */
  private isStalled = false
  private shared: { run: Promise<void>; endedAt?: number } | undefined

  constructor(
    private readonly mirror: Mirror,
    private readonly options: Pick<MirrorOptions, 'onProgress' | 'onWarning'>,
  ) {}

  /** Without `read`, the call must see the live notebook, and fails if it cannot. */
  async refresh(read?: ReadCall): Promise<void> {
    const { mirror } = this
    if (read && this.isStalled) return
    // A flush takes longer than a search. Without one, a read misses only what was typed in SiYuan a moment ago.
    const flushes = !read || read.isSingle === true
    const run = flushes ? mirror.flushAndRefresh() : this.shareRefresh()
    try {
      await (read ? this.waitFor(run, read) : run)
      this.asOf = undefined
    } catch (error) {
      const asOf =
        read && (hasCode(error, 'UNREACHABLE') || hasCode(error, 'BUSY')) && (await mirror.findAge())
      if (!asOf) throw error
      const message = `This is from the notebook's mirror, as of ${formatAge(asOf)} ago. ${messageOf(error)}`
      if (this.asOf === undefined) this.options.onWarning?.({ code: 'FROM_COPY', message })
      this.asOf = asOf
      this.isStalled = true
      const end = (): void => {
        this.isStalled = false
      }
      run.then(end, end)
    }
    this.isFlushed = flushes && this.asOf === undefined
    // A purge may have come from another machine.
    if (this.asOf === undefined) await mirror.scrub().catch(ignoreRefusal)
  }

  /** One context makes several reads. They share a refresh that is under way, or has just ended in this turn of the event loop. */
  private shareRefresh(): Promise<void> {
    const { run, endedAt = performance.now() } = this.shared ?? {}
    if (run && performance.now() - endedAt < TICK_MS) return run
    const shared: Freshness['shared'] = { run: this.mirror.refresh() }
    const forget = (): void => {
      if (this.shared === shared) this.shared = undefined
    }
    shared.run.then(() => {
      shared.endedAt = performance.now()
      setImmediate(forget)
    }, forget)
    this.shared = shared
    return shared.run
  }

  private async waitFor(run: Promise<void>, { timeoutMs = Infinity }: ReadCall): Promise<void> {
    const { mirror, options } = this
    const { kernel } = mirror
    const answeredBefore = kernel.answered
    const done = run.then(() => true)
    let waited = 0
    try {
      // The request keeps the process alive, and a tick that is left over must not.
      while (!(await Promise.race([done, sleep(TICK_MS, false, { ref: false })]))) {
        waited += TICK_MS
        if (waited === QUICK_MS) options.onProgress?.(LONG_WORK)
        const isSilent = waited >= SILENT_MS && kernel.answered === answeredBefore
        if ((isSilent || waited >= timeoutMs / 2) && (await mirror.findAge()))
          throw new MootError('UNREACHABLE', `SiYuan at ${kernel.url} did not answer in time.`)
      }
    } finally {
      if (waited >= QUICK_MS) options.onProgress?.({ ...LONG_WORK, done: LONG_WORK.total })
    }
  }
}
