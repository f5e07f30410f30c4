// The write gate. It refuses credentials, applies each KB's `writes` setting, and asks the user where that says
// `ask`.

import { MootError, messageOf } from '../errors.js'
import { isUntrustedAgent } from '../model/lifecycle.js'
import type { MemoryStore } from '../store/api.js'
import type { ChangeMethod, ChangeRequest, KbHooks } from '../store/hooks.js'
import { type Awaitable, createQueue, isObject, startTimer } from '../util.js'
import type { KbDefinition } from './api.js'

/** What may be done to a KB, from the most permissive to the least. */
export const WRITE_MODES = ['allow', 'ask', 'deny'] as const
export type WriteMode = (typeof WRITE_MODES)[number]

/** Returns the stricter of two modes. An untrusted setting can narrow what the user granted, and never widen it. */
export function stricterMode(granted: WriteMode, asked: WriteMode = 'allow'): WriteMode {
  return WRITE_MODES.indexOf(asked) > WRITE_MODES.indexOf(granted) ? asked : granted
}

const DEFAULT_TIMEOUT_SECONDS = 60

/**
 * How long an answer lasts, in the KB that was asked about. `deny` lasts until the interaction ends, and `deny-once`
 * refuses this change alone.
 */
export type Approval = 'once' | 'interaction' | 'session' | 'deny' | 'deny-once'

export interface ApprovalRequest {
  kb: string
  method: ChangeMethod
  /** The argument of the call. */
  request: unknown
  /** The change in a few lines of plain text, for a dialog. */
  summary: string
  /** Aborted when an answer is no longer wanted. Close the dialog then. */
  signal: AbortSignal
  /** The seconds after which silence refuses the change, or 0 if it never does. */
  timeout: number
}

export interface GateOptions {
  /**
   * Asked about a change to a KB whose writes are `ask`, one question at a time. `true` is `once`.
   * Any other answer that is no `Approval`, and a throw, is `deny`. Without it there is nobody to ask.
   */
  approve?(request: ApprovalRequest): Awaitable<Approval | boolean>
  /** Seconds to wait for an answer: 60 by default, and 0 for as long as it takes. */
  writeConfirmTimeout?: number
  /** Lets an `ask` change through when there is nobody to ask or no answer comes. A no is still a no. */
  allowUnattendedWrites?: boolean
  /** Lets text that looks like a credential through. It never covers a change that an agent makes. */
  allowSecrets?: boolean
  /** The agent that the KBs' stores were told to record. */
  agent?: string
  /** The agents that the KBs' stores were told to trust. */
  trustedAgents?: readonly string[]
}

type Gated = Pick<KbDefinition, 'name' | 'writes' | 'advice'>

interface Interaction {
  approved: Set<string>
  /** Why, for each KB that was refused. */
  refused: Map<string, string>
  isOver: boolean
  /** Withdraws the question that is waiting. */
  withdraw?: () => void
}

function newInteraction(): Interaction {
  return { approved: new Set(), refused: new Map(), isOver: false }
}

function denial(why: string, advice?: string): MootError {
  return new MootError('DENIED', `Nothing was changed: ${why}.${advice ? ` ${advice}` : ''}`)
}

/** Decides whether a change may go to a KB, and remembers what the user has answered. */
export class WriteGate {
  private readonly approvedForSession = new Set<string>()
  private readonly enqueue = createQueue()
  private interaction = newInteraction()

  constructor(readonly options: GateOptions) {}

  /** Whether any change to this KB could get through. */
  isOpen({ writes }: Gated): boolean {
    const { approve, allowUnattendedWrites } = this.options
    return (
      writes === 'allow' || (writes === 'ask' && (approve !== undefined || allowUnattendedWrites === true))
    )
  }

  /** Returns the hooks that reject a change to this KB with `SECRET` or `DENIED`, unless it may go ahead. */
  hooks(kb: Gated, store: MemoryStore): KbHooks {
    return {
      permit: async (method, request) => {
        const { interaction } = this
        // First, so that no dialog shows the secret.
        await this.checkSecrets(method, request)
        if (!this.isOpen(kb)) {
          const nobody = kb.writes === 'ask' ? ', and there is nobody to ask' : ''
          throw denial(`"writes" is "${kb.writes}" for the KB "${kb.name}"${nobody}`, kb.advice)
        }
        if (kb.writes === 'allow' || !this.options.approve || this.approvedForSession.has(kb.name)) return
        // Parallel changes wait for the first answer, which may cover them.
        await this.enqueue(() =>
          this.decide(interaction, kb.name, store, { method, request } as ChangeRequest),
        )
      },
      // The batches of a load can only be checked as the store reads them.
      prepare: (method, request) => (method === 'load' ? this.checkSecrets(method, request) : request),
    }
  }

  endInteraction(): void {
    this.close()
    this.interaction = newInteraction()
  }

  /** Withdraws the question that is waiting, and asks no more. */
  close(): void {
    this.interaction.isOver = true
    this.interaction.withdraw?.()
  }

  private async checkSecrets(method: ChangeMethod, request: unknown): Promise<unknown> {
    const agent = this.options.agent ?? (isObject(request) ? request.agent : undefined)
    if (this.options.allowSecrets && agent === undefined) return request
    return (await import('../secrets/check.js')).checkSecrets(method, request)
  }

  private async decide(
    interaction: Interaction,
    kb: string,
    store: MemoryStore,
    change: ChangeRequest,
  ): Promise<void> {
    if (this.approvedForSession.has(kb) || interaction.approved.has(kb)) return
    const earlier = interaction.refused.get(kb)
    if (earlier) throw denial(earlier, 'That holds until this interaction ends.')

    const request: unknown = change.request
    const agent = isObject(request) && typeof request.agent === 'string' ? request.agent : this.options.agent
    const { precheck, summarise } = await import('./approval.js')
    await precheck(store, change, isUntrustedAgent({ agent }, this.options.trustedAgents) ? agent : undefined)
    const summary = await summarise(store, change)
    const answer = interaction.isOver ? undefined : await this.ask(interaction, { kb, ...change, summary })
    if (interaction.isOver)
      throw denial(`the interaction ended before the change to the KB "${kb}" was approved`)
    if (answer === 'session') this.approvedForSession.add(kb)
    else if (answer === 'interaction') interaction.approved.add(kb)
    else if (answer !== 'once' && answer !== true) {
      const cause = answer instanceof Error ? ` (${answer.message})` : ''
      const why = `the change to the KB "${kb}" was not approved${cause}`
      if (answer !== 'deny-once') interaction.refused.set(kb, why)
      throw denial(why)
    }
  }

  /** The user's answer, or an error that says why there is none. */
  private async ask(
    interaction: Interaction,
    change: Omit<ApprovalRequest, 'signal' | 'timeout'>,
  ): Promise<unknown> {
    const { approve, allowUnattendedWrites, writeConfirmTimeout = DEFAULT_TIMEOUT_SECONDS } = this.options
    const question = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined
    const givenUp = new Promise((resolve) => {
      const giveUp = (answer: unknown): void => {
        resolve(answer)
        question.abort()
      }
      const silence = allowUnattendedWrites
        ? 'interaction'
        : new Error(`no answer came in ${writeConfirmTimeout} s`)
      if (writeConfirmTimeout > 0) timer = startTimer(writeConfirmTimeout * 1000, () => giveUp(silence))
      interaction.withdraw = () => giveUp(undefined)
    })
    const timeout = allowUnattendedWrites ? 0 : writeConfirmTimeout
    try {
      return await Promise.race([givenUp, approve?.({ ...change, signal: question.signal, timeout })])
    } catch (error) {
      return new Error(`the user could not be asked: ${messageOf(error)}`)
    } finally {
      clearTimeout(timer)
      interaction.withdraw = undefined
    }
  }
}
