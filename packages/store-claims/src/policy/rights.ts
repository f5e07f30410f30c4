import type { Member, Policy, Right } from '@mootbook/core'

/** Any one of these rights allows the event. A supersede without `adjudicate` counts as a contest. */
const NEEDED: ReadonlyMap<string, readonly Right[]> = new Map([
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

export function memberOf({ members }: Policy, signer: string): Member | undefined {
  return members.find(({ key }) => key === signer)
}

export function isRevoked({ revoked }: Policy, signer: string): boolean {
  return revoked.some(({ key }) => key === signer)
}

export function may(policy: Policy, signer: string, right: Right): boolean {
  return !isRevoked(policy, signer) && (memberOf(policy, signer)?.rights ?? policy.anyone).includes(right)
}

export function rightsObjection(
  policy: Policy,
  { signer, type }: { signer: string; type: string },
): string | undefined {
  if (isRevoked(policy, signer)) return 'its key has been revoked'
  const needed = NEEDED.get(type)
  if (!needed || needed.some((right) => may(policy, signer, right))) return undefined
  const who = memberOf(policy, signer) ? 'its author lacks' : 'its author is not a member, and so lacks'
  return `${who} the right "${needed.at(-1)}"`
}

/** `rank` gives 1 for the key's first event after the founding. It is asked only when there is a budget. */
export function budgetObjection(policy: Policy, signer: string, rank: () => number): string | undefined {
  const budget = memberOf(policy, signer)?.budget ?? policy.budget
  return budget !== undefined && rank() > budget
    ? `its author's budget of ${budget} events is used up`
    : undefined
}
