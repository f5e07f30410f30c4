import { type Policy, RIGHTS } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { PUBLIC_KEY, type SignedEvent } from '../signed-event.js'

/** One whole version of the policy. The founding one amends nothing. */
export type PolicyEvent = SignedEvent & { type: 'policy'; amends: string | null; policy: Policy }

function isCount(value: unknown, least: number = 0): value is number {
  return Number.isSafeInteger(value) && Number(value) >= least
}

function isKey(value: unknown): boolean {
  return typeof value === 'string' && PUBLIC_KEY.test(value)
}

function isListOf(value: unknown, check: (item: unknown) => boolean): value is unknown[] {
  return Array.isArray(value) && value.every(check)
}

function rightsFault(rights: unknown): string | undefined {
  return isListOf(rights, (right) => RIGHTS.some((known) => known === right))
    ? undefined
    : `rights must be among ${RIGHTS.join(', ')}`
}

function budgetFault(budget: unknown): string | undefined {
  return budget === undefined || isCount(budget) ? undefined : 'a budget must be a whole number of 0 or more'
}

function memberFault(member: unknown): string | undefined {
  if (!isObject(member) || !isKey(member.key)) return 'a member needs a public key'
  if (typeof member.name !== 'string' || member.name.trim() === '') return 'a member needs a name'
  return rightsFault(member.rights) ?? budgetFault(member.budget)
}

function reviewFault(review: unknown): string | undefined {
  if (review === undefined) return undefined
  if (!isObject(review) || !isCount(review.quorum, 1)) return 'a quorum must be a whole number of 1 or more'
  const [part, whole, extra] = Array.isArray(review.share) ? review.share : []
  if (!isCount(part) || !isCount(whole, Math.max(part, 1)) || extra !== undefined)
    return 'a share must be a fraction from 0 to 1, such as 2/3'
  return isListOf(review.advocates, isKey) ? undefined : 'advocates must be public keys'
}

/** Says why a value is no policy, or nothing when it is one. */
export function policyFault(policy: unknown): string | undefined {
  if (!isObject(policy) || !Array.isArray(policy.members)) return 'it has no list of members'
  const isRevocation = (each: unknown): boolean =>
    isObject(each) &&
    isKey(each.key) &&
    (each.last === null || typeof each.last === 'string') &&
    (each.dangling === undefined || isListOf(each.dangling, (id) => typeof id === 'string'))
  const fault =
    policy.members.map(memberFault).find(Boolean) ??
    rightsFault(policy.anyone) ??
    budgetFault(policy.budget) ??
    reviewFault(policy.review) ??
    (isListOf(policy.revoked, isRevocation) ? undefined : 'its revocations are malformed')
  if (fault) return fault

  const { members, anyone, revoked } = policy as unknown as Policy
  const keys = [...members, ...revoked].map(({ key }) => key)
  if (new Set(keys).size < keys.length)
    return 'a key cannot be listed twice, or be a member once it is revoked'
  if (anyone.includes('admin')) return 'only members can be admins'
  return members.some(({ rights }) => rights.includes('admin'))
    ? undefined
    : 'it must leave at least one admin'
}
