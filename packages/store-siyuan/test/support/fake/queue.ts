/** Work that runs by itself after a delay, or sooner when drained. */
export class Queue {
  private jobs = new Map<unknown, () => void>()
  private timer?: NodeJS.Timeout
  private skippedMs = 0

  constructor(private delayMs: number) {}

  get busy(): boolean {
    return this.jobs.size > 0
  }

  /** A job replaces a waiting one with the same key. */
  add(job: () => void, key: unknown = job): void {
    this.jobs.delete(key)
    this.jobs.set(key, job)
    this.timer ??= setTimeout(() => this.drain(), this.delayMs).unref()
  }

  /** Counts time that the real kernel would have slept towards the delay. */
  skip(ms: number): void {
    if (this.busy) this.skippedMs += ms
    if (this.skippedMs > this.delayMs) this.drain()
  }

  drain(): void {
    const jobs = [...this.jobs.values()]
    this.clear()
    for (const job of jobs) job()
  }

  clear(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    this.skippedMs = 0
    this.jobs.clear()
  }
}
