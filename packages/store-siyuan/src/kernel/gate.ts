import { MootError } from '@mootbook/core'
import { type InTurn, takingTurns } from '@mootbook/core/driver'

const MOST_REFUSALS = 3
/** A call during the kernel's lockout extends it, so its own Retry-After is too short to trust. */
const LEAST_PAUSE_MS = 60_000

export const TOKEN_ADVICE: string =
  'Copy the API token from SiYuan\'s settings into "siyuan.token" in your user config, or MOOT_SIYUAN_TOKEN.'

function waitOf(retryAfter: string | undefined): number {
  const value = retryAfter?.trim() ?? ''
  const asked = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isFinite(asked) ? Math.max(asked, LEAST_PAUSE_MS) : LEAST_PAUSE_MS
}

/** Keeps this process from being locked out of one kernel, which counts failed logins by client address. */
export class Gate {
  private static readonly byAddress: Map<string, Gate> = new Map()
  private readonly address: string
  private refusals: number = 0
  private pausedUntil: number = 0
  /** Logins that may be refused go one at a time, or a burst would pass the breaker before it opens. */
  readonly inTurn: InTurn = takingTurns()

  private constructor(address: string) {
    this.address = address
  }

  static of(address: string): Gate {
    const gate = Gate.byAddress.get(address) ?? new Gate(address)
    Gate.byAddress.set(address, gate)
    return gate
  }

  /** Throws unless a request may be sent now. */
  check(): void {
    if (Date.now() < this.pausedUntil) throw this.paused()
    if (this.refusals < MOST_REFUSALS) return
    throw new MootError(
      'UNAUTHORIZED',
      `SiYuan at ${this.address} refused the login ${MOST_REFUSALS} times, so calls to it have stopped. ${TOKEN_ADVICE} Then start again.`,
    )
  }

  accepted(): void {
    this.refusals = 0
  }

  refused(): void {
    this.refusals++
  }

  /** Lets one more login through. It never shortens a pause. */
  reopen(): void {
    this.refusals = Math.min(this.refusals, MOST_REFUSALS - 1)
  }

  pause(retryAfter: string | undefined): MootError {
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitOf(retryAfter))
    return this.paused()
  }

  private paused(): MootError {
    const seconds = Math.ceil((this.pausedUntil - Date.now()) / 1000)
    return new MootError(
      'UNAUTHORIZED',
      `SiYuan at ${this.address} is locking this client out (HTTP 429). Calls are paused for ${seconds} s, since each would extend the lock. Check the token, then wait.`,
    )
  }
}
