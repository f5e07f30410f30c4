// The extension for a store whose events are signed.

import type { CountingRule } from '../fold/history.js'
import type { Attribution, Evidence } from '../model/entry.js'
import type { MemoryEvent } from '../model/events.js'
import type { Awaitable } from '../util.js'

export const RIGHTS = ['write', 'support', 'contest', 'adjudicate', 'admin'] as const
/** `adjudicate` is resolving and superseding; `admin` is changing the policy. */
export type Right = (typeof RIGHTS)[number]

export interface Identity {
  name: string
  /** The public key. */
  key: string
  /** What follows the name wherever this key is an author. */
  fingerprint: string
}

export interface Member {
  key: string
  name: string
  rights: Right[]
  /** Overrides the policy's budget. */
  budget?: number
}

/** What a claim must have been through before it can be accepted. */
export interface Review {
  /** Members other than its author who must have supported or contested it, each citing evidence. */
  quorum: number
  /** The fraction of them that must support it: `[2, 3]` is two thirds. */
  share: [number, number]
  /** Keys of members, of whom one is assigned to each claim and must contest it. */
  advocates: string[]
}

export interface Revocation {
  key: string
  /** The id of the key's last valid event: only it and what it had seen still count. Null if none does. */
  last: string | null
  /** The ids that the key's void events link to, and that were not in the graph when it was revoked. */
  dangling?: string[]
}

export interface Policy {
  /** In order of seniority, which decides between amendments that are made at once. */
  members: Member[]
  /** The rights of keys that are not members. */
  anyone: Right[]
  /** How many events each key may sign after the founding, policy changes aside. */
  budget?: number
  review?: Review
  revoked: Revocation[]
}

export interface PolicyState {
  /** Null when there is none, and anybody may do anything. */
  policy: Policy | null
  /** Set when this copy cannot tell which policy applies. `policy` is then null, although there may be one. */
  problem: string | null
  /** The policy events in force, from the founding to the present one. */
  history: { id: string; author: string; at: string }[]
  /** The policy event that this copy requires. */
  pinned: string | null
  /** The members, with how much of their budget they have used. */
  members: (Member & Identity & { used: number })[]
}

/** `member` is a public key, a fingerprint, or the name of a present member. Null clears a setting. */
export type Amendment =
  | { action: 'found' }
  | { action: 'admit'; member: string; name?: string; rights?: readonly Right[]; budget?: number | null }
  | { action: 'revoke'; member: string; last?: string | null }
  | {
      action: 'set'
      anyone?: readonly Right[]
      budget?: number | null
      review?: { quorum?: number; share?: readonly [number, number]; advocates?: readonly string[] } | null
    }

export interface Finding {
  /** For a missing event: a git commit that has it. */
  commit?: string
  code:
    | 'ALTERED'
    | 'BAD_LINE'
    | 'MISSING'
    | 'DROPPED'
    | 'POLICY'
    | 'DANGLING'
    | 'FORK'
    | 'UNCOUNTED'
    | 'EVIDENCE'
  message: string
  event?: string
  file?: string
  line?: number
}

export interface Verification {
  /** True when there are no problems. */
  ok: boolean
  /** How many distinct events are genuine. */
  events: number
  problems: Finding[]
  /** Worth a look, but possible without any tampering. */
  notices: Finding[]
}

export interface SyncResult {
  received: number
  sent: number
  /** Lines of the remote that failed verification, and were left there. */
  refused: number
}

/** What callers can do with a store of signed events. Each method rejects with a `MootError`. */
export interface Ledger {
  /** Checks every event afresh, trusting no index. `against` is a git commit whose events must all be here. */
  verify(request?: { against?: string }): Promise<Verification>
  /** Makes this copy and a git remote's the union of both. Safe to repeat. */
  sync(request: { remote: string }): Promise<SyncResult>
  /** The author's key, which is made if there is none. */
  identity(request?: Attribution): Promise<Identity>
  policy(): Promise<PolicyState>
  /** Signs a new version of the policy. */
  amend(request: Amendment & Attribution): Promise<PolicyState>
  /** Makes this copy require a policy event. Null forgets the pinned one. */
  pin(request: { event: string | null }): Promise<PolicyState>
}

/** The optional members of a `Driver` that signs. It signs each new event in `seal`. */
export interface SigningDriver {
  /** Core checks the requests, and fills in `author` and `agent`. */
  ledger?: Ledger
  /** Returns the rule for which events count, as the KB stands now. It is asked about these events and new ones. */
  rule?(events: readonly MemoryEvent[]): Awaitable<CountingRule>
  /** Checks a piece of evidence against its material, and returns it as it should be shown. */
  checkEvidence?(evidence: Evidence): Evidence
}
