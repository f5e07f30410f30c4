import {
  type Amendment,
  type Member,
  MootError,
  type Policy,
  type Review,
  type Revocation,
  RIGHTS,
  type Right,
} from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { type Link, PUBLIC_KEY } from '../signed-event.js'
import { fingerprintOf } from '../signing.js'
import { policyFault } from './policy-event.js'
import { memberOf } from './rights.js'

const MEMBER_RIGHTS: readonly Right[] = ['write', 'support', 'contest']
const DEFAULT_REVIEW: Review = { quorum: 2, share: [2, 3], advocates: [] }

/** What an amendment may need to look up in the KB. */
export interface Directory {
  /** The name under which each key has signed. */
  signers(): Map<string, string>
  /** A key's events, the highest number first. */
  eventsOf(signer: string): Link[]
  /** The ids that are not in the graph, but that a key's events link to after its `last` valid one. */
  danglingOf(signer: string, last: string | null): string[]
}

/** A name finds only a member. Anyone can sign under any name, so it must never admit a key. */
function keyOf(given: unknown, { members }: Policy, directory: Directory): string {
  if (typeof given !== 'string')
    throw invalid("member must be a public key, a fingerprint or a member's name.")
  if (PUBLIC_KEY.test(given)) return given
  const known = [...members.map(({ key }) => key), ...directory.signers().keys()]
  const byFingerprint = known.find((key) => fingerprintOf(key) === given)
  const [named, another] = members.filter(({ name }) => name === given || name.startsWith(`${given} <`))
  if (byFingerprint) return byFingerprint
  if (named && !another) return named.key
  const quoted = JSON.stringify(given.slice(0, 80))
  if (named) throw new MootError('AMBIGUOUS_ID', `Several members are named ${quoted}. Give a fingerprint.`)
  throw new MootError(
    'NOT_FOUND',
    `${quoted} is no member's name, and no key or known fingerprint. Ask its owner for the public key.`,
  )
}

/** Undefined keeps the value and null clears it. */
function revised<Value>(present: Value | undefined, given: Value | null | undefined): Value | undefined {
  return given === undefined ? present : (given ?? undefined)
}

function admitted(
  policy: Policy,
  change: Extract<Amendment, { action: 'admit' }>,
  directory: Directory,
): Policy {
  const key = keyOf(change.member, policy, directory)
  const present = memberOf(policy, key)
  const name = change.name ?? present?.name ?? directory.signers().get(key)
  if (name === undefined) throw invalid('This key has signed nothing here, so give the member a name.')
  const rights = [...(change.rights ?? present?.rights ?? MEMBER_RIGHTS)]
  const member: Member = { key, name, rights, budget: revised(present?.budget, change.budget) }
  const members = present
    ? policy.members.map((each) => (each === present ? member : each))
    : [...policy.members, member]
  return { ...policy, members }
}

function lastValid(key: string, prefix: string | null | undefined, directory: Directory): string | null {
  const [last, another] =
    prefix === null ? [] : directory.eventsOf(key).filter(({ id }) => id.startsWith(prefix ?? ''))
  if (typeof prefix === 'string' && (!last || another)) {
    throw new MootError(
      last ? 'AMBIGUOUS_ID' : 'NOT_FOUND',
      `${JSON.stringify(prefix)} must name exactly one event of that key.`,
    )
  }
  return last?.id ?? null
}

function revoked(
  policy: Policy,
  change: Extract<Amendment, { action: 'revoke' }>,
  directory: Directory,
): Policy {
  const key = keyOf(change.member, policy, directory)
  const present = policy.revoked.find((each) => each.key === key)
  // Repeating a revocation must not move its cut-off to whatever the key has signed since.
  const last = present && change.last === undefined ? present.last : lastValid(key, change.last, directory)
  const dangling = directory.danglingOf(key, last)
  const revocation: Revocation = { key, last, ...(dangling.length > 0 && { dangling }) }
  return {
    ...policy,
    members: policy.members.filter((member) => member.key !== key),
    revoked: present
      ? policy.revoked.map((each) => (each === present ? revocation : each))
      : [...policy.revoked, revocation],
  }
}

function withSettings(
  policy: Policy,
  change: Extract<Amendment, { action: 'set' }>,
  directory: Directory,
): Policy {
  const base = policy.review ?? DEFAULT_REVIEW
  const advocates = change.review?.advocates?.map((each) => keyOf(each, policy, directory))
  if (advocates?.some((key) => !memberOf(policy, key)?.rights.includes('contest'))) {
    throw invalid("A devil's advocate must be a member who may contest.")
  }
  const review: Review | null | undefined = change.review && {
    quorum: change.review.quorum ?? base.quorum,
    share: [...(change.review.share ?? base.share)],
    advocates: advocates ?? base.advocates,
  }
  return {
    ...policy,
    anyone: [...(change.anyone ?? policy.anyone)],
    budget: revised(policy.budget, change.budget),
    review: revised(policy.review, review),
  }
}

function applied(
  present: Policy | undefined,
  change: Amendment,
  founder: Pick<Member, 'key' | 'name'>,
  directory: Directory,
): Policy {
  if (change.action === 'found') {
    if (present) throw new MootError('REFUSED', 'This KB has a policy already. Amend it instead.')
    return { members: [{ ...founder, rights: [...RIGHTS] }], anyone: [], revoked: [] }
  }
  if (!present) throw new MootError('REFUSED', 'This KB has no policy to amend. Found one first.')
  if (change.action === 'admit') return admitted(present, change, directory)
  if (change.action === 'revoke') return revoked(present, change, directory)
  return withSettings(present, change, directory)
}

/** The whole policy after a change. `author` becomes the first member of a new one. */
export function amended(
  present: Policy | undefined,
  change: Amendment,
  author: Pick<Member, 'key' | 'name'>,
  directory: Directory,
): Policy {
  const policy = applied(present, change, author, directory)
  const fault = policyFault(policy)
  if (fault) throw invalid(`The policy was not changed: ${fault}.`)
  return policy
}
