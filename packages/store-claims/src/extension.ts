import { type MemoryEvent, MootError, messageOf, type Warning } from '@mootbook/core'
import type { LogExtension, Tables } from '@mootbook/store-jsonl/internal'
import {
  budgetUsed,
  GOVERNANCE_SCHEMA,
  type Governance,
  govern,
  governanceOf,
  ruleOver,
} from './governance.js'
import { addLink, dropLinks, findEnds, GRAPH_SCHEMA, lastSeq, missingEvents } from './graph.js'
import type { Keyring } from './keyring.js'
import type { PolicyEvent } from './policy/policy-event.js'
import { budgetObjection, rightsObjection } from './policy/rights.js'
import { brief, type SignedEvent } from './signed-event.js'
import { forgeryOf } from './signing.js'

/** What is wrong with the policy of this copy, if anything. */
export function policyProblem({ chain, doubt, pinned }: Governance): string | undefined {
  if (doubt)
    return `Nothing can be adjudicated, because ${doubt}. Sync with an honest copy, or pin the right policy.`
  if (pinned === null || chain.length > 0) return undefined
  return `The pinned policy ${brief(pinned)} is not here, so no policy applies. Unless this is an older branch, it was deleted: sync with an honest copy.`
}

/** Makes the JSONL log a signed graph: only genuine events get into its index. */
export class SignedLog implements LogExtension {
  readonly name: string = 'claims-2'
  readonly schema: string = GRAPH_SCHEMA + GOVERNANCE_SCHEMA
  /** Events signed here and now, as opposed to those that a sync brings. */
  readonly ours: WeakSet<MemoryEvent> = new WeakSet()
  private readonly keyring: Keyring
  private readonly warn: (warning: Warning) => void
  private linksDropped: boolean = false
  /** Our new events that `admit` has found to count. They come last, so they change no other's standing. */
  private readonly admitted: Set<string> = new Set()
  private mustJudge: boolean = false

  constructor(keyring: Keyring, warn: (warning: Warning) => void) {
    this.keyring = keyring
    this.warn = warn
  }

  add(tables: Tables, event: MemoryEvent, chunk: number): string | undefined {
    const forgery = forgeryOf(event)
    if (forgery) return `event ${brief(event.id)} ${forgery}`
    addLink(tables, event as SignedEvent, chunk)
    if (!this.admitted.delete(event.id)) this.mustJudge = true
    return undefined
  }

  drop(tables: Tables, chunk: number): void {
    dropLinks(tables, chunk)
    this.linksDropped = true
    this.mustJudge = true
  }

  isStale(tables: Tables): boolean {
    return governanceOf(tables).pinned !== this.keyring.pinned()
  }

  settle(tables: Tables): string[] {
    if (this.linksDropped) findEnds(tables)
    this.linksDropped = false
    if (!this.mustJudge && !this.isStale(tables)) return []
    this.mustJudge = false
    const changed = govern(tables, this.keyring.pinned())
    const { chain, pinned } = governanceOf(tables)
    const [founding] = chain
    if (!founding || pinned !== null) return changed
    try {
      // Trust on first use: from now on no other founding policy can take this one's place here.
      this.keyring.pin(founding.id)
    } catch (error) {
      this.warn({ code: 'NO_PIN', message: messageOf(error) })
      return changed
    }
    return [...changed, ...govern(tables, founding.id)]
  }

  readonly rule: LogExtension['rule'] = ruleOver

  admit(tables: Tables, events: readonly MemoryEvent[]): void {
    this.admitted.clear()
    for (const event of events.filter((each): each is SignedEvent => this.ours.has(each))) {
      const { signer, seq, type } = event
      const present = governanceOf(tables).chain.at(-1)
      // Another process got in first. Storing this too would make the key sign two histories.
      if (
        lastSeq(tables, signer) >= seq ||
        (type === 'policy' && (event as PolicyEvent).amends !== (present?.id ?? null))
      ) {
        throw new MootError('CONFLICT', 'The graph has changed since the event was signed.')
      }
      if (!present) continue
      const rank = (): number => budgetUsed(tables, signer) + 1
      const why =
        rightsObjection(present.policy, event) ??
        (type === 'policy' ? undefined : budgetObjection(present.policy, signer, rank))
      if (why) throw new MootError('DENIED', `This store would not count the ${type}: ${why}.`)
      if (type !== 'policy') this.admitted.add(event.id)
    }
  }

  warnings(tables: Tables): Warning[] {
    const warnings: Warning[] = []
    const [first, ...others] = missingEvents(tables)
    if (first !== undefined) {
      const which =
        others.length > 0 ? `Event ${brief(first)} and ${others.length} more are` : `Event ${brief(first)} is`
      warnings.push({
        code: 'MISSING_EVENTS',
        message: `${which} missing from the graph, so dissent may be too. Verify it, and sync with another copy.`,
      })
    }
    const problem = policyProblem(governanceOf(tables))
    return problem ? [...warnings, { code: 'POLICY', message: problem }] : warnings
  }
}
