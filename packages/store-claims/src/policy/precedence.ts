import type { Policy } from '@mootbook/core'
import type { PolicyEvent } from './policy-event.js'
import { isRevoked, may } from './rights.js'

/** An amendment with every version that builds on it. */
interface Side {
  first: PolicyEvent
  versions: PolicyEvent[]
  signers: string[]
}

/**
 * Which of the amendments to `base` is in force. They come in order of id. Whole sides are weighed,
 * in pairs, or a removed admin could come back by building on any amendment that once lost.
 */
export function prevailing(
  base: Policy,
  rivals: readonly PolicyEvent[],
  amendmentsTo: (event: PolicyEvent) => readonly PolicyEvent[],
): PolicyEvent | undefined {
  if (rivals.length < 2) return rivals[0]
  const rankOf = (signer: string): number => {
    const index = base.members.findIndex(({ key }) => key === signer)
    return index < 0 ? base.members.length : index
  }
  const sides = rivals.map((first): Side => {
    const versions = new Set([first])
    for (const each of versions) for (const next of amendmentsTo(each)) versions.add(next)
    const signers = [...new Set([...versions].map(({ signer }) => signer))]
    return { first, versions: [...versions], signers }
  })

  const isOut = (policy: Policy, key: string): boolean =>
    isRevoked(policy, key) || (may(base, key, 'admin') && !may(policy, key, 'admin'))
  /** The rank of the most senior key to sign a version without one of the other side's signers. */
  const removerRank = ({ versions }: Side, { signers }: Side): number =>
    versions
      .filter(({ policy }) => signers.some((key) => isOut(policy, key)))
      .reduce((least, { signer }) => Math.min(least, rankOf(signer)), Number.POSITIVE_INFINITY)
  const beats = (one: Side, other: Side): boolean => removerRank(one, other) < removerRank(other, one)
  const unbeaten = sides.filter((side) => !sides.some((other) => other !== side && beats(other, side)))
  const candidates = unbeaten.length > 0 ? unbeaten : sides
  return candidates.map(({ first }) => first).sort((a, b) => rankOf(a.signer) - rankOf(b.signer))[0]
}
