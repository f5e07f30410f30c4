// Makes tests on the fake kernel quick. Each shortcut lasts until the current test ends, and does nothing for the real kernel.
import { setImmediate } from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'
import { Http } from '../../src/kernel/http.js'
import { Kernel as StoreKernel } from '../../src/kernel/kernel.js'
import type { Answer, Server } from './kernel.js'

/** Has a store that would wait a second between two snapshots move the fake's clock instead. */
export function skipSnapshotWaits({ skipSecond }: Server): void {
  if (!skipSecond) return
  const wait = vi.spyOn(StoreKernel.prototype, 'waitForSnapshotSlot')
  wait.mockImplementation(async () => skipSecond())
  onTestFinished(() => wait.mockRestore())
}

/** Answers a store's requests to `url` in process. A request for which `handle` returns nothing goes over HTTP. */
export function skipHttp({
  url,
  handle,
}: {
  url: string
  handle?(...request: string[]): Answer | undefined
}): void {
  if (!handle) return
  const overHttp = Http.prototype.post
  Http.prototype.post = async function (post) {
    const [origin, endpoint] = post.url.split('/api/')
    const answer = origin === url && handle(endpoint, post.body, post.headers.authorization)
    if (!answer) return overHttp.call(this, post)
    // Lets timers and other stores run, as a round trip would.
    await setImmediate()
    return { ...answer, retryAfter: answer.headers?.['retry-after'] }
  }
  onTestFinished(() => {
    Http.prototype.post = overHttp
  })
}
