import { MootError, messageOf } from '../errors.js'
import { refuseSecrets } from '../hygiene/secrets.js'
import { onlyProposes } from '../model/authority.js'
import { isObject } from '../model/event-shape.js'
import type { Awaitable } from '../store/driver.js'
import type { ChangeMethod } from '../store/hooks.js'
import { createQueue, type Queue } from '../util.js'
import type { KbDefinition } from './api.js'
import { LONGEST_DELAY_MS } from './patience.js'

const DEFAULT_TIMEOUT_SECONDS = 60

/** How far a yes reaches in the KB that was asked about. `deny` holds until the interaction ends. */
export type Approval = 'once' | 'interaction' | 'session' | 'deny'

export interface ApprovalRequest {
  kb: string
  method: ChangeMethod
  /** The argument of the call. */
  request: unknown
  /** The change in a few lines of plain text, for a dialog. */
  summary: string
  /** Aborted when an answer is no longer wanted. Close the dialog then. */
  signal: AbortSignal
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
  private readonly options: GateOptions
  private readonly approvedForSession: Set<string> = new Set()
  private interaction: Interaction = newInteraction()
  private readonly enqueue: Queue = createQueue()

  constructor(options: GateOptions) {
    this.options = options
  }

  /** Whether any change could get through. */
  isOpen({ writes }: Gated): boolean {
    const { approve, allowUnattendedWrites } = this.options
    return (
      writes === 'allow' || (writes === 'ask' && (approve !== undefined || allowUnattendedWrites === true))
    )
  }

  /** The agent that makes this change, if it is one that may only propose. */
  proposingAgent(request: unknown): string | undefined {
    const agent = isObject(request) && typeof request.agent === 'string' ? request.agent : this.options.agent
    return onlyProposes({ agent }, this.options.trustedAgents) ? agent : undefined
  }

  refusesSecrets(request: unknown): boolean {
    const agent = this.options.agent ?? (isObject(request) ? request.agent : undefined)
    return !this.options.allowSecrets || agent !== undefined
  }

  /** Rejects with `SECRET` or `DENIED` unless the change may go ahead. `summarise` is called only to ask, and may refuse instead. */
  async permit(
    kb: Gated,
    method: ChangeMethod,
    request: unknown,
    summarise: () => Promise<string>,
  ): Promise<void> {
    // First, so that no dialog shows the secret.
    if (this.refusesSecrets(request)) refuseSecrets(method, request)
    if (!this.isOpen(kb)) {
      const nobody = kb.writes === 'ask' ? ', and there is nobody to ask' : ''
      throw denial(`"writes" is "${kb.writes}" for the KB "${kb.name}"${nobody}`, kb.advice)
    }
    if (kb.writes === 'allow' || !this.options.approve || this.approvedForSession.has(kb.name)) return
    const { interaction } = this
    // Parallel changes wait for the first answer, which may cover them.
    return this.enqueue(() => this.decide(interaction, { kb: kb.name, method, request }, summarise))
  }

  endInteraction(): void {
    this.interaction.isOver = true
    this.interaction.withdraw?.()
    this.interaction = newInteraction()
  }

  private async decide(
    interaction: Interaction,
    change: Omit<ApprovalRequest, 'summary' | 'signal'>,
    summarise: () => Promise<string>,
  ): Promise<void> {
    const { kb } = change
    if (this.approvedForSession.has(kb) || interaction.approved.has(kb)) return
    const earlier = interaction.refused.get(kb)
    if (earlier) throw denial(earlier, 'That holds until this interaction ends.')

    const summary = await summarise()
    const answer = interaction.isOver ? undefined : await this.ask(interaction, { ...change, summary })
    if (interaction.isOver)
      throw denial(`the interaction ended before the change to the KB "${kb}" was approved`)
    if (answer === 'session') this.approvedForSession.add(kb)
    else if (answer === 'interaction') interaction.approved.add(kb)
    else if (answer !== 'once' && answer !== true) {
      const cause = answer instanceof Error ? ` (${answer.message})` : ''
      const why = `the change to the KB "${kb}" was not approved${cause}`
      interaction.refused.set(kb, why)
      throw denial(why)
    }
  }

  /** The user's answer, or an error that says why there is none. */
  private async ask(interaction: Interaction, change: Omit<ApprovalRequest, 'signal'>): Promise<unknown> {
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
      if (writeConfirmTimeout > 0)
        timer = setTimeout(giveUp, Math.min(writeConfirmTimeout * 1000, LONGEST_DELAY_MS), silence)
      interaction.withdraw = () => giveUp(undefined)
    })
    try {
      return await Promise.race([givenUp, approve?.({ ...change, signal: question.signal })])
    } catch (error) {
      return new Error(`the user could not be asked: ${messageOf(error)}`)
    } finally {
      clearTimeout(timer)
      interaction.withdraw = undefined
    }
  }
}
