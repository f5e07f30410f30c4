import { type CountingRule, type MemoryEvent, MootError, messageOf, type Warning } from '@mootbook/core'
import type { LogExtension, Tables } from '@mootbook/log'
import {
  checkAllowed,
  GOVERNANCE_SCHEMA,
  type Governance,
  govern,
  governanceOf,
  revocationsOf,
  ruleOver,
} from './governance.js'
import { addLink, dropLinks, findEnds, GRAPH_SCHEMA, lastSeq, missingEvents } from './graph.js'
import { addCarried, CARRIED_SCHEMA, dropCarried, isSharedId, targetsOfId } from './imports/carried-table.js'
import { isCarrier, keysBorneBy } from './imports/carrier.js'
import { present } from './imports/present.js'
import type { Keyring } from './keyring.js'
import type { PolicyEvent } from './policy/policy-event.js'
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
  readonly name: string = 'claims-3'
  readonly schema: string = GRAPH_SCHEMA + GOVERNANCE_SCHEMA + CARRIED_SCHEMA
  /** Events signed here and now, as opposed to those that a sync brings. */
  readonly ours: WeakSet<MemoryEvent> = new WeakSet()
  private readonly keyring: Keyring
  private readonly warn: (warning: Warning) => void
  private linksDropped: boolean = false
  /** Our new events that `admit` has found to count. They come last, so they change no other's standing. */
  private readonly admitted: Set<string> = new Set()
  private mustJudge: boolean = false
  /** Imported entries with an event whose id another has taken or given up. */
  private readonly renamed: Set<string> = new Set()

  constructor(keyring: Keyring, warn: (warning: Warning) => void) {
    this.keyring = keyring
    this.warn = warn
  }

  add(tables: Tables, event: MemoryEvent, chunk: number): string | undefined {
    const forgery = forgeryOf(event)
    if (forgery) return `event ${brief(event.id)} ${forgery}`
    addLink(tables, event as SignedEvent, chunk)
    for (const id of isCarrier(event) ? [event.id, event.event.id] : [event.id])
      for (const key of targetsOfId(tables, id)) this.renamed.add(key)
    if (isCarrier(event)) addCarried(tables, event, chunk)
    if (!this.admitted.delete(event.id)) this.mustJudge = true
    return undefined
  }

  isGenuine(event: MemoryEvent): boolean {
    return forgeryOf(event) === undefined
  }

  drop(tables: Tables, chunk: number): void {
    for (const key of dropCarried(tables, chunk)) this.renamed.add(key)
    dropLinks(tables, chunk)
    this.linksDropped = true
    this.mustJudge = true
  }

  isStale(tables: Tables): boolean {
    return governanceOf(tables).pinned !== this.keyring.pinned()
  }

  settle(tables: Tables): string[] {
    const renamed = [...this.renamed]
    this.renamed.clear()
    return renamed.concat(this.judge(tables))
  }

  private judge(tables: Tables): string[] {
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
  readonly keysOf: LogExtension['keysOf'] = keysBorneBy

  present(tables: Tables, events: MemoryEvent[]): MemoryEvent[] {
    let rule: CountingRule | undefined
    return present(events, {
      barOf(carrier) {
        rule ??= ruleOver(tables, events)
        const judged = rule(carrier)
        return judged.counts ? undefined : judged.why
      },
      isSharedId: (id) => isSharedId(tables, id),
    })
  }

  admit(tables: Tables, events: readonly MemoryEvent[]): void {
    this.admitted.clear()
    // They are one change, or part of one load: all of one key and type, and numbered in order.
    const ours = events.filter((each): each is SignedEvent => this.ours.has(each))
    const [first] = ours
    if (!first) return
    const { signer, seq, type } = first
    const present = governanceOf(tables).chain.at(-1)
    // Another process got in first. Storing this too would make the key sign two histories.
    if (
      lastSeq(tables, signer) >= seq ||
      (type === 'policy' && (first as PolicyEvent).amends !== (present?.id ?? null))
    ) {
      throw new MootError('CONFLICT', 'The graph has changed since the event was signed.')
    }
    checkAllowed(tables, signer, type, ours.length)
    if (present && type !== 'policy') for (const { id } of ours) this.admitted.add(id)
  }

  warnings(tables: Tables): Warning[] {
    const warnings: Warning[] = []
    const missing = missingEvents(tables)
    const dangling = new Set(
      missing.length > 0 ? revocationsOf(tables).flatMap((each) => each.dangling ?? []) : [],
    )
    const [first, ...others] = missing.filter((id) => !dangling.has(id))
    if (first !== undefined) {
      const which =
        others.length > 0 ? `Event ${brief(first)} and ${others.length} more are` : `Event ${brief(first)} is`
      warnings.push({
        code: 'MISSING_EVENTS',
        message: `${which} missing from the graph, so dissent may be too. Run "moot verify" to see how to mend that.`,
      })
    }
    const problem = policyProblem(governanceOf(tables))
    return problem ? [...warnings, { code: 'POLICY', message: problem }] : warnings
  }
}
