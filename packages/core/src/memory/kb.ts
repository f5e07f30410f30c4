import { asMootError, type ErrorCode, MootError } from '../errors.js'
import { refusingSecrets } from '../hygiene/secrets.js'
import { healthOf } from '../store/health.js'
import { type KbHooks, withHooks } from '../store/hooks.js'
import type { Health, MemoryStore } from '../store/memory-store.js'
import type { KbDefinition, KbStatus } from './api.js'
import type { WriteGate } from './gate.js'
import { inTime } from './patience.js'
import { precheck } from './precheck.js'
import { repeatHooks } from './repeats.js'
import { summaryOf } from './summary.js'

/** The failures that are about the store, and not about one call. */
const FAULTS: readonly ErrorCode[] = ['UNREACHABLE', 'STORAGE', 'UNAUTHORIZED', 'BAD_CONFIG', 'UNTRUSTED']

/** One KB of a `Memory`: opened on first use, behind the gate, with what was last seen of its health. */
export class Kb {
  readonly name: string
  private readonly definition: KbDefinition
  private readonly gate: WriteGate
  private opening: Promise<MemoryStore> | undefined
  private health: Health | undefined
  /** Set by a probe that found a problem with which reads still work, so a good read must not clear it. */
  private probedProblem: Health | undefined
  private isClosed: boolean = false

  constructor(definition: KbDefinition, gate: WriteGate) {
    this.name = definition.name
    this.definition = definition
    this.gate = gate
  }

  async store(): Promise<MemoryStore> {
    if (this.isClosed) throw new MootError('CLOSED', 'This memory is closed. Open it again to use it.')
    this.opening ??= this.open().catch((cause: unknown) => {
      const error = asMootError(cause)
      this.opening = undefined
      this.health = healthOf(error)
      throw error
    })
    return this.opening
  }

  /** Runs `work` on the store, and learns from how it went. */
  async use<Result>(work: (store: MemoryStore) => Promise<Result>): Promise<Result> {
    const store = await this.store()
    try {
      const result = await work(store)
      this.health = this.probedProblem ?? (this.health?.state === 'ready' ? this.health : { state: 'ready' })
      return result
    } catch (cause) {
      const error = asMootError(cause)
      if (FAULTS.includes(error.code)) this.health = healthOf(error)
      throw error
    }
  }

  async probe(): Promise<Health> {
    this.health = await this.store()
      .then((store) => store.probe())
      .catch((error: unknown) => healthOf(asMootError(error)))
    this.probedProblem = this.health.state === 'problem' ? this.health : undefined
    return this.health
  }

  status(isOn: boolean): KbStatus {
    const { name, store, writes, advice } = this.definition
    const settings = { name, store, writes, ...(writes === 'deny' && advice && { advice }) }
    if (!isOn || !this.health) return { ...settings, state: isOn ? 'unprobed' : 'off' }
    const { state, message } = this.health
    const ready = this.gate.isOpen(this.definition) ? 'writable' : 'read-only'
    return { ...settings, state: state === 'ready' ? ready : state, ...(message && { message }) }
  }

  async close(): Promise<void> {
    this.isClosed = true
    const store = await this.opening?.catch(() => undefined)
    await store?.close()
  }

  private async open(): Promise<MemoryStore> {
    const opening = Promise.resolve(this.definition.open())
    try {
      const store = await inTime(opening)
      const added = (await this.definition.hooks?.(store)) ?? []
      return withHooks(store, [this.gateHooks(store), repeatHooks(store), ...added])
    } catch (error) {
      // Nobody else can close a store that opens too late, or whose hooks failed.
      opening.then((store) => store.close()).catch(() => undefined)
      throw error
    }
  }

  private gateHooks(store: MemoryStore): KbHooks {
    return {
      permit: (method, request) =>
        this.gate.permit(this.definition, method, request, async () => {
          await precheck(store, method, request, this.gate.proposingAgent(request))
          return summaryOf(store, method, request)
        }),
      prepare: (method, request) =>
        method === 'load' && this.gate.refusesSecrets(request) ? refusingSecrets(request) : request,
      present: (entries) => entries.map((entry) => ({ ...entry, kb: this.name })),
    }
  }
}
