import { isObject } from '@mootbook/core/driver'
import { Calls } from './calls.js'
import { type Place, placeAmong, workingDirectory } from './place.js'
import { NO_TIMEOUT, ResultSchema, type Server } from './protocol.js'

const PATIENCE_MS = 5_000

/** The client's roots, asked for when a call first needs them. */
export class Roots {
  private readonly server: Server
  private readonly closing: AbortSignal
  private asking: Promise<void> | undefined
  private uris: string[] | undefined
  private hasHadRoots: boolean = false

  constructor(server: Server, closing: AbortSignal) {
    this.server = server
    this.closing = closing
  }

  forget(): void {
    this.hasHadRoots ||= Boolean(this.uris?.length)
    this.asking = undefined
    this.uris = undefined
  }

  async place(): Promise<Place> {
    if (!this.server.getClientCapabilities()?.roots) return workingDirectory()
    this.asking ??= this.ask()
    const { asking } = this
    await asking
    if (this.asking !== asking) return this.place()
    if (this.uris) return placeAmong(this.uris)
    // Only a client that has had its time, and has never named a root, is taken to have none.
    const isUnsure = this.hasHadRoots || this.closing.aborted
    return workingDirectory(isUnsure ? 'the client has not said what its roots are now' : undefined)
  }

  /** Resolves at the answer, or when it has been waited for long enough. A late answer serves later calls. */
  private ask(): Promise<void> {
    if (this.closing.aborted) return Promise.resolve()
    const asking = new Promise<void>((resolve) => {
      const stopWaiting = (): void => {
        clearTimeout(timer)
        this.closing.removeEventListener('abort', stopWaiting)
        resolve()
      }
      const timer = setTimeout(stopWaiting, PATIENCE_MS)
      this.closing.addEventListener('abort', stopWaiting)
      const options = { relatedRequestId: Calls.current().id, timeout: NO_TIMEOUT }
      // The SDK's `listRoots` refuses the whole list if one root is not a file.
      this.server
        .request({ method: 'roots/list' }, ResultSchema, options)
        .then(({ roots }) => {
          if (this.asking === asking && Array.isArray(roots))
            this.uris = roots.filter(isObject).map(({ uri }) => String(uri))
        })
        .then(stopWaiting, stopWaiting)
    })
    return asking
  }
}
