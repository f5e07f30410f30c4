import type { Link } from '../signed-event.js'
import type { PolicyEvent } from './policy-event.js'
import { budgetObjection, rightsObjection } from './rights.js'

/** Stands for the time before the founding, when anybody could do anything. */
export const UNGOVERNED = ''

/** Which policy an event answers to, and why it does not count under it. */
export interface Standing {
  policy: string
  why: string | null
}

/** Walks back from `id`, past nothing that is in `visited`, and adds what it meets. */
export function walkBack(
  id: string,
  prevOf: (id: string) => readonly string[],
  visited: Set<string>,
): string[] {
  const found: string[] = []
  const stack = [...prevOf(id)]
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (visited.has(next)) continue
    visited.add(next)
    found.push(next)
    for (const parent of prevOf(next)) stack.push(parent)
  }
  return found
}

/**
 * An event answers to the newest policy that had not seen it. What the signer claims to have seen
 * plays no part, so nobody escapes a policy by pretending to be from before it.
 */
export function standingsOf(
  links: ReadonlyMap<string, Link>,
  chain: readonly PolicyEvent[],
): Map<string, Standing> {
  const standings = new Map<string, Standing>()
  const present = chain.at(-1)
  if (!present) return standings
  const prevOf = (id: string): readonly string[] => links.get(id)?.prev ?? []
  const seen = new Set<string>()
  const earlier = new Map<string, PolicyEvent | undefined>()
  for (const [index, { id, policy }] of chain.entries()) {
    // A revocation has seen the event that it names, even when the links between them have been deleted.
    const parents = [...prevOf(id), ...policy.revoked.flatMap(({ last }) => last ?? [])]
    for (const event of walkBack(id, (each) => (each === id ? parents : prevOf(each)), seen))
      earlier.set(event, chain[index - 1])
  }
  // Links decide, and not numbers: a stolen key can sign a second history with any numbers.
  const stillValid = new Map(
    present.policy.revoked.map(({ key, last }) => [
      key,
      new Set(last === null ? [] : [last, ...walkBack(last, prevOf, new Set())]),
    ]),
  )

  const used = new Map<string, number>()
  const inSigningOrder = [...links.values()].sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1))
  for (const link of inSigningOrder) {
    if (link.type === 'policy') continue
    const { id, signer } = link
    const governing = earlier.has(id) ? earlier.get(id) : present
    const rank = (used.get(signer) ?? 0) + 1
    if (governing) used.set(signer, rank)
    const cutOff = stillValid.get(signer)?.has(id) === false
    const why = cutOff
      ? 'its key has been revoked'
      : governing &&
        (rightsObjection(governing.policy, link) ?? budgetObjection(governing.policy, signer, () => rank))
    standings.set(id, { policy: governing?.id ?? UNGOVERNED, why: why ?? null })
  }
  return standings
}
