import { MootError, messageOf, type Warning } from '@mootbook/core'
import { Client, type ConnectionOptions } from './client.js'
import type { Endpoint, RequestOf } from './endpoints.js'
import { type NotebookInfo, notebooksOf, usableNotebook } from './notebooks.js'
import { mayHaveLanded } from './transport.js'

/** The versions that the live suite has passed on. */
export const TESTED_KERNELS: readonly string[] = Object.freeze(['3.7.3'])

export interface KernelOptions extends ConnectionOptions {
  /** A notebook's id, or its name if no other has it. */
  notebook: string
  /** Allows writes to a version that is not in `TESTED_KERNELS`. */
  allowUntestedKernel?: boolean
  onWarning?: (warning: Warning) => void
}

interface Check {
  what: string
  landed: () => Promise<boolean>
}

/** One notebook of one kernel, and the checks that come before it is read or written. */
export class Kernel extends Client {
  private readonly wanted: string
  private readonly allowUntested: boolean
  private readonly onWarning: KernelOptions['onWarning']
  private readonly warned: Set<string> = new Set()
  private knownVersion: string | undefined

  constructor(options: KernelOptions) {
    super(options)
    if (typeof options.notebook !== 'string' || options.notebook.trim() === '')
      throw new MootError('BAD_CONFIG', 'A SiYuan KB needs a "notebook": its id, or its name.')
    this.wanted = options.notebook.trim()
    this.allowUntested = options.allowUntestedKernel === true
    this.onWarning = options.onWarning
  }

  /** Each message is given once. */
  warn(code: string, message: string): void {
    if (this.warned.has(message)) return
    this.warned.add(message)
    this.onWarning?.({ code, message })
  }

  /** Asks afresh. */
  async version(): Promise<string> {
    const version = await this.call('system/version', {})
    if (typeof version !== 'string' || !/^\d/.test(version)) throw this.notSiyuan('it gave no version')
    this.knownVersion = this.shown(version)
    return this.knownVersion
  }

  /** Why this version may not be written to, if it may not. */
  objection(version: string): string | undefined {
    if (this.allowUntested || TESTED_KERNELS.includes(version)) return undefined
    return `SiYuan ${version} is untested (tested: ${TESTED_KERNELS.join(', ')}), so it is read but not written. To write anyway, set "siyuan.allowUntestedKernel" to true in your user config.`
  }

  /** Comes before a read. Asks afresh, because a closed notebook would read as an empty one. */
  async notebook(): Promise<NotebookInfo> {
    const objection = this.objection(this.knownVersion ?? (await this.version()))
    const notebook = usableNotebook(await notebooksOf(this), this.wanted)
    if (objection) this.warn('UNTESTED_KERNEL', objection)
    return notebook
  }

  /** Comes before a write. Asks afresh, because SiYuan can be upgraded while we run. */
  async checkWritable(): Promise<void> {
    const objection = this.objection(await this.version())
    if (objection) throw new MootError('UNSUPPORTED', objection)
  }

  /** Waits until queued writes are done and SQL can see them. */
  async flush(): Promise<void> {
    await this.call('sqlite/flushTransaction', {})
  }

  /**
   * Sends a write once, and then has `landed` read it back, whether an answer came or not.
   * Throws `UNVERIFIED` unless it landed. `what` names it in that message, as in "the new block".
   */
  change<Name extends Endpoint>(endpoint: Name, body: RequestOf<Name>, check: Check): Promise<void> {
    return this.confirm(() => this.call(endpoint, body), check)
  }

  /** Like `change`, for a write of several requests. */
  async confirm(send: () => Promise<unknown>, { what, landed }: Check): Promise<void> {
    let cause = 'SiYuan reported success, but reading back does not show it.'
    try {
      await send()
    } catch (error) {
      if (!mayHaveLanded(error)) throw error
      cause = messageOf(error)
    }
    try {
      await this.flush()
      if (await landed()) return
    } catch (error) {
      cause = messageOf(error)
    }
    throw new MootError(
      'UNVERIFIED',
      `Could not confirm ${what}. ${cause} Look before you repeat the change.`,
    )
  }
}
