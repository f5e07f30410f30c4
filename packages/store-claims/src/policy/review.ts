import type { Policy, Review } from '@mootbook/core'
import { ID_ALPHABET } from '@mootbook/core/driver'
import type { SignedEvent } from '../signed-event.js'
import { authorOf } from '../signing.js'
import { may, memberOf } from './rights.js'

export type Claimant = Pick<SignedEvent, 'id' | 'signer'>

/** A support or a contest. */
export interface Opinion {
  signer: string
  seq: number
  supports: boolean
  /** Whether it cites evidence. */
  cites: boolean
}

/** The claim's id picks its devil's advocate among those who did not write it. */
function advocateFor(policy: Policy, { advocates }: Review, claim: Claimant): string | undefined {
  const able = advocates.filter(
    (key) => key !== claim.signer && memberOf(policy, key) && may(policy, key, 'contest'),
  )
  return able[ID_ALPHABET.indexOf(claim.id.charAt(0)) % able.length]
}

/** Says what the review of a claim still lacks, or nothing when the claim may be accepted. */
export function reviewObjection(
  policy: Policy,
  claim: Claimant,
  opinions: readonly Opinion[],
): string | undefined {
  const { review } = policy
  if (!review) return undefined
  const cited = opinions.filter(
    ({ signer, cites }) => cites && signer !== claim.signer && memberOf(policy, signer),
  )
  const reviewers = new Set(cited.map(({ signer }) => signer))
  // Changing one's mind needs no new evidence, or a withdrawn support would still carry the claim.
  const independent = opinions.filter(({ signer }) => reviewers.has(signer))
  // A key has one vote, whatever agents or names it speaks through: its latest, or on a tie its contest.
  const inOrder = independent.toSorted((a, b) => a.seq - b.seq || Number(b.supports) - Number(a.supports))
  const votes = [...new Map(inOrder.map(({ signer, supports }) => [signer, supports])).values()]
  if (votes.length < review.quorum) {
    return `the review needs ${review.quorum} independent members who cite evidence, and has ${votes.length}`
  }

  const advocate = advocateFor(policy, review, claim)
  const argued = cited.some(({ signer, supports }) => !supports && signer === (advocate ?? signer))
  if (review.advocates.length > 0 && !argued) {
    const who = advocate
      ? `its devil's advocate, ${authorOf(memberOf(policy, advocate)?.name ?? '', advocate)},`
      : "a member acting as devil's advocate"
    return `the review needs ${who} to contest it, citing evidence`
  }

  const [part, whole] = review.share
  const inFavour = votes.filter(Boolean).length
  if (inFavour * whole >= part * votes.length) return undefined
  return `the review needs a share of ${part}/${whole} in favour, and has ${inFavour} of ${votes.length}`
}
