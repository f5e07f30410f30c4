// What a policy allows, which policy events are in force, and which of them judges each event. All of it is pure,
// so any two copies with the same events and the same pin agree.
import { RIGHTS } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { Member, Policy, Right } from '@mootbook/core/extensions'
import { byId, listAncestors, PUBLIC_KEY, type SignedEvent, shortId } from './signing.js'

/** One whole version of the policy. The founding one amends nothing. */
export type PolicyEvent = SignedEvent & { type: 'policy'; amends: string | null; policy: Policy }

/** An event as a node of the graph, without its content. */
export type Link = Pick<SignedEvent, 'id' | 'type' | 'signer' | 'seq' | 'prev'>

/** Which policy events are in force. */
export interface PolicyHistory {
  /** From the founding to the current policy. */
  chain: PolicyEvent[]
  /** Why each other policy event changes nothing, by its id. */
  rejected: Record<string, string>
  /** Why it is unclear which policy applies. Nothing can be adjudicated then. */
  doubt?: string
}

/** What the policy makes of one event. */
export interface Ruling {
  /** The id of the policy event that judges it. */
  policy: string
  /** Why it does not count. Null if it does. */
  why: string | null
}

/** Stands for a policy's id in the time before the founding, when anybody could do anything. */
export const BEFORE_FOUNDING = ''

/** Any one of these rights allows the event. A supersede without `adjudicate` counts as a contest. */
const RIGHTS_BY_TYPE: ReadonlyMap<string, readonly Right[]> = new Map([
  ['write', ['write']],
  ['support', ['support']],
  ['contest', ['contest']],
  ['evidence', ['write', 'support', 'contest', 'adjudicate']],
  ['supersede', ['adjudicate', 'contest']],
  ['resolve', ['adjudicate']],
  ['policy', ['admin']],
  // Imported history holds verdicts that no review has seen, and only an admin could waive the review.
  ['import', ['admin']],
])

export function findMember({ members }: Policy, signer: string): Member | undefined {
  return members.find(({ key }) => key === signer)
}

function isRevoked({ revoked }: Policy, signer: string): boolean {
  return revoked.some(({ key }) => key === signer)
}

export function hasRight(policy: Policy, signer: string, right: Right): boolean {
  return !isRevoked(policy, signer) && (findMember(policy, signer)?.rights ?? policy.anyone).includes(right)
}

/** Says why a key may not sign an event of this type. Returns undefined if it may. */
export function whyForbidden(policy: Policy, event: Pick<Link, 'signer' | 'type'>): string | undefined {
  const { signer, type } = event
  if (isRevoked(policy, signer)) return 'its key has been revoked'
  const needed = RIGHTS_BY_TYPE.get(type)
  if (!needed || needed.some((right) => hasRight(policy, signer, right))) return undefined
  const who = findMember(policy, signer) ? 'its author lacks' : 'its author is not a member, and so lacks'
  return `${who} the right "${needed.at(-1)}"`
}

/** `count` gives the number of the key's events since the founding. It is called only if there is a budget. */
export function whyOverBudget(policy: Policy, signer: string, count: () => number): string | undefined {
  const budget = findMember(policy, signer)?.budget ?? policy.budget
  if (budget === undefined || count() <= budget) return undefined
  return `its author's budget of ${budget} events is used up`
}

function isCount(value: unknown, least: number = 0): value is number {
  return Number.isSafeInteger(value) && Number(value) >= least
}

function isKey(value: unknown): boolean {
  return typeof value === 'string' && PUBLIC_KEY.test(value)
}

function isList(value: unknown, check: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(check)
}

function isRevocation(value: unknown): boolean {
  return (
    isObject(value) &&
    isKey(value.key) &&
    (value.last === null || typeof value.last === 'string') &&
    (value.dangling === undefined || isList(value.dangling, (id) => typeof id === 'string'))
  )
}

function grantFault(rights: unknown, budget: unknown): string | undefined {
  if (!isList(rights, (right) => RIGHTS.some((known) => known === right)))
    return `rights must be among ${RIGHTS.join(', ')}`
  return budget === undefined || isCount(budget) ? undefined : 'a budget must be a whole number of 0 or more'
}

function memberFault(member: unknown): string | undefined {
  if (!isObject(member) || !isKey(member.key)) return 'a member needs a public key'
  if (typeof member.name !== 'string' || member.name.trim() === '') return 'a member needs a name'
  return grantFault(member.rights, member.budget)
}

function reviewFault(review: unknown): string | undefined {
  if (review === undefined) return undefined
  if (!isObject(review) || !isCount(review.quorum, 1)) return 'a quorum must be a whole number of 1 or more'
  const [part, whole, extra] = Array.isArray(review.share) ? review.share : []
  if (!isCount(part) || !isCount(whole, Math.max(part, 1)) || extra !== undefined)
    return 'a share must be a fraction from 0 to 1, such as 2/3'
  return isList(review.advocates, isKey) ? undefined : 'advocates must be public keys'
}

/** Says why a value is not a valid policy. Returns undefined if it is one. */
export function policyFault(policy: unknown): string | undefined {
  if (!isObject(policy) || !Array.isArray(policy.members)) return 'it has no list of members'
  const fault =
    policy.members.map(memberFault).find(Boolean) ??
    grantFault(policy.anyone, policy.budget) ??
    reviewFault(policy.review)
  if (fault) return fault
  if (!isList(policy.revoked, isRevocation)) return 'its revocations are malformed'

  const { members, anyone, revoked } = policy as unknown as Policy
  const keys = [...members, ...revoked].map(({ key }) => key)
  if (new Set(keys).size < keys.length)
    return 'a key cannot be listed twice, or be a member once it is revoked'
  if (anyone.includes('admin')) return 'only members can be admins'
  if (!members.some(({ rights }) => rights.includes('admin'))) return 'it must leave at least one admin'
  return undefined
}

/** Says why a policy event cannot follow `base`, which is undefined for a founding. */
function amendmentFault(event: PolicyEvent, base: PolicyEvent | undefined): string | undefined {
  const fault = policyFault(event.policy)
  if (fault) return `it is no valid policy: ${fault}`
  // A founder is judged by the policy that it founds, and everyone else by the one before.
  const forbidden = whyForbidden((base ?? event).policy, event)
  const pardons = base?.policy.revoked.some(({ key }) => !isRevoked(event.policy, key))
  return forbidden ?? (pardons ? 'it takes back a revocation' : undefined)
}

/**
 * Picks the amendment to `base` that is in force. Each rival is weighed together with all the versions that build on
 * it, or else a removed admin could come back by building on an amendment that once lost.
 */
function pickAmendment(
  base: PolicyEvent,
  amendments: ReadonlyMap<PolicyEvent | undefined, PolicyEvent[]>,
): PolicyEvent | undefined {
  const rivals = amendments.get(base) ?? []
  if (rivals.length < 2) return rivals[0]
  const { members } = base.policy
  const seniority = (signer: string): number => {
    const index = members.findIndex(({ key }) => key === signer)
    return index < 0 ? members.length : index
  }
  const sides = rivals.map((first) => {
    const versions = new Set([first])
    for (const each of versions) for (const next of amendments.get(each) ?? []) versions.add(next)
    return {
      first,
      versions: [...versions],
      signers: [...new Set([...versions].map(({ signer }) => signer))],
    }
  })
  type Side = (typeof sides)[number]

  const removes = (policy: Policy, key: string): boolean =>
    isRevoked(policy, key) || (hasRight(base.policy, key, 'admin') && !hasRight(policy, key, 'admin'))
  // The seniority of the most senior key on one side to have removed a signer of the other.
  const seniorRemover = ({ versions }: Side, { signers }: Side): number =>
    versions
      .filter(({ policy }) => signers.some((key) => removes(policy, key)))
      .reduce((least, { signer }) => Math.min(least, seniority(signer)), Number.POSITIVE_INFINITY)
  const beats = (one: Side, other: Side): boolean => seniorRemover(one, other) < seniorRemover(other, one)
  const unbeaten = sides.filter((side) => !sides.some((other) => other !== side && beats(other, side)))
  // Rivals are in order of id, which settles a tie.
  return (unbeaten.length > 0 ? unbeaten : sides)
    .map(({ first }) => first)
    .sort((a, b) => seniority(a.signer) - seniority(b.signer))[0]
}

/** Works out which policy events are in force. `parents` gives an event's `prev`. */
export function tracePolicies(
  events: readonly PolicyEvent[],
  pinned: string | null,
  parents: (id: string) => readonly string[],
): PolicyHistory {
  const history: PolicyHistory = { chain: [], rejected: {} }
  const { chain, rejected } = history
  const sorted = events.toSorted(byId)

  // The tree of valid versions. The foundings are the amendments to `undefined`.
  const amendments = new Map<PolicyEvent | undefined, PolicyEvent[]>([[undefined, []]])
  const bases = new Map<PolicyEvent, PolicyEvent | undefined>()
  for (const [base, valid] of amendments) {
    for (const event of sorted.filter(({ amends }) => amends === (base?.id ?? null))) {
      const fault = amendmentFault(event, base)
      if (fault) {
        rejected[event.id] = fault
        continue
      }
      valid.push(event)
      bases.set(event, base)
      amendments.set(event, [])
    }
  }

  // The chain begins with the pinned version and all before it, or else with the only founding.
  for (let event = [...bases.keys()].find(({ id }) => id === pinned); event; event = bases.get(event))
    chain.unshift(event)
  if (pinned === null) {
    const foundings = amendments.get(undefined) ?? []
    const earliest = foundings.filter(
      ({ id }) =>
        !foundings.some((other) => other.id !== id && listAncestors(id, parents).includes(other.id)),
    )
    const names = earliest.map(({ id, author }) => `${shortId(id)} by ${author}`).join(', ')
    if (earliest.length > 1)
      history.doubt = `there are rival founding policies (${names}), and none is pinned`
    else chain.push(...earliest)
  }
  for (let base = chain.at(-1); base; ) {
    base = pickAmendment(base, amendments)
    if (base) chain.push(base)
  }

  for (const event of sorted.filter((each) => !chain.includes(each))) {
    if (!bases.has(event)) rejected[event.id] ??= 'it amends no valid policy'
    else if (event.amends === null) rejected[event.id] = 'it is not the founding policy of this copy'
    else rejected[event.id] = 'another amendment took its place'
  }
  return history
}

/** The events of a revoked key that still count: its `last` one, and all that this had seen. */
export function survivingEvents(
  last: string | null,
  parents: (id: string) => readonly string[],
): Set<string> {
  return new Set(last === null ? [] : [last, ...listAncestors(last, parents)])
}

/**
 * Judges each event by the newest policy that had not seen it. What the signer claims to have seen plays no part,
 * so nobody escapes a policy by pretending to be from before it.
 */
export function ruleOnEvents(
  links: ReadonlyMap<string, Link>,
  chain: readonly PolicyEvent[],
): Map<string, Ruling> {
  const rulings = new Map<string, Ruling>()
  const current = chain.at(-1)
  if (!current) return rulings
  const parents = (id: string): readonly string[] => links.get(id)?.prev ?? []
  const visited = new Set<string>()
  const olderPolicies = new Map<string, PolicyEvent | undefined>()
  for (const [index, { id, policy }] of chain.entries()) {
    // A revocation has seen the event that it names, even when the links between them have been deleted.
    const seen = [...parents(id), ...policy.revoked.flatMap(({ last }) => last ?? [])]
    for (const event of listAncestors(id, (each) => (each === id ? seen : parents(each)), visited))
      olderPolicies.set(event, chain[index - 1])
  }
  // Links decide what survives a revocation, since a stolen key can sign a second history with any numbers.
  const surviving = new Map(
    current.policy.revoked.map(({ key, last }) => [key, survivingEvents(last, parents)]),
  )

  const used = new Map<string, number>()
  for (const link of [...links.values()].sort((a, b) => a.seq - b.seq || byId(a, b))) {
    if (link.type === 'policy') continue
    const { id, signer } = link
    const judge = olderPolicies.has(id) ? olderPolicies.get(id) : current
    const count = (used.get(signer) ?? 0) + 1
    if (judge) used.set(signer, count)
    const why =
      surviving.get(signer)?.has(id) === false
        ? 'its key has been revoked'
        : judge && (whyForbidden(judge.policy, link) ?? whyOverBudget(judge.policy, signer, () => count))
    rulings.set(id, { policy: judge?.id ?? BEFORE_FOUNDING, why: why ?? null })
  }
  return rulings
}
