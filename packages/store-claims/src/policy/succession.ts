import { brief } from '../signed-event.js'
import { type PolicyEvent, policyFault } from './policy-event.js'
import { prevailing } from './precedence.js'
import { isRevoked, rightsObjection } from './rights.js'

/** Which policy events are in force. */
export interface Succession {
  /** From the founding to the present policy. */
  chain: PolicyEvent[]
  /** Why each other policy event changes nothing, by its id. */
  rejected: Record<string, string>
  /** Set when the policy cannot be told. Nothing can be adjudicated then. */
  doubt?: string
}

/** The ids of all that an event had seen. */
export type PastOf = (id: string) => ReadonlySet<string>

function objectionTo(event: PolicyEvent, base: PolicyEvent | undefined): string | undefined {
  const fault = policyFault(event.policy)
  if (fault) return `it is no valid policy: ${fault}`
  // A founder answers to the policy that it founds, and everyone else to the one before.
  const denied = rightsObjection((base ?? event).policy, event)
  const pardons = base?.policy.revoked.some(({ key }) => !isRevoked(event.policy, key))
  return denied ?? (pardons ? 'it takes back a revocation' : undefined)
}

/** Pure: any two copies with the same events and the same pin agree. */
export function successionOf(
  events: readonly PolicyEvent[],
  pinned: string | null,
  pastOf: PastOf,
): Succession {
  const rejected: Record<string, string> = {}
  const sorted = events.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  const amendments = new Map<PolicyEvent | undefined, PolicyEvent[]>()
  const baseOf = new Map<PolicyEvent, PolicyEvent | undefined>()
  const bases = new Set<PolicyEvent | undefined>([undefined])
  for (const base of bases) {
    const valid = sorted
      .filter(({ amends }) => amends === (base?.id ?? null))
      .filter((event) => {
        const objection = objectionTo(event, base)
        if (objection) rejected[event.id] = objection
        return !objection
      })
    amendments.set(base, valid)
    for (const event of valid) {
      baseOf.set(event, base)
      bases.add(event)
    }
  }

  const chain: PolicyEvent[] = []
  for (let event = [...baseOf.keys()].find(({ id }) => id === pinned); event; event = baseOf.get(event))
    chain.unshift(event)
  const foundings = amendments.get(undefined) ?? []
  let doubt: string | undefined
  if (pinned === null) {
    const first = foundings.filter(
      ({ id }) => !foundings.some((other) => other.id !== id && pastOf(id).has(other.id)),
    )
    if (first.length === 1) chain.push(...first)
    else if (first.length > 1)
      doubt = `there are rival founding policies (${first.map(({ id, author }) => `${brief(id)} by ${author}`).join(', ')}), and none is pinned`
  }

  const amendmentsTo = (event: PolicyEvent): PolicyEvent[] => amendments.get(event) ?? []
  for (let base = chain.at(-1); base; ) {
    base = prevailing(base.policy, amendmentsTo(base), amendmentsTo)
    if (base) chain.push(base)
  }

  for (const event of sorted.filter((each) => !chain.includes(each))) {
    const lost =
      event.amends === null
        ? 'it is not the founding policy of this copy'
        : 'another amendment took its place'
    rejected[event.id] ??= baseOf.has(event) ? lost : 'it amends no valid policy'
  }
  return { chain, rejected, doubt }
}
