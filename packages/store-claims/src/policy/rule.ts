import {
  type CountingRule,
  fold,
  type KnownEvent,
  keysOf,
  type MemoryEvent,
  type Policy,
} from '@mootbook/core'
import { isGap } from '@mootbook/core/driver'
import { isLegal } from '@mootbook/core/view'
import { type Imported, importedAuthor, isImported } from '../imports/attribution.js'
import { type SignedEvent, seenIds } from '../signed-event.js'
import { type Claimant, type Opinion, reviewObjection } from './review.js'
import { may, rightsObjection } from './rights.js'
import { type Standing, walkBack } from './standing.js'
import type { Succession } from './succession.js'

type Judgement = ReturnType<CountingRule>
type Decision = SignedEvent & Extract<KnownEvent, { type: 'resolve' | 'supersede' }>

const NEVER_COUNT: readonly string[] = ['edit', 'remove', 'redact', 'record']

function isDecision(event: MemoryEvent): event is Decision {
  return event.type === 'resolve' || event.type === 'supersede'
}

/** Answering contests without a verdict would restore an earlier acceptance, so it amounts to one. */
function accepts(event: Decision): boolean {
  if (event.type !== 'resolve') return false
  return event.verdict === undefined ? Boolean(event.answers?.length) : event.verdict === 'accept'
}

/** An imported event comes already judged: see `present`. */
function judgementOf({ imported: { why, asContest, by } }: Imported): Judgement {
  if (why !== undefined) return { counts: false, why }
  return { counts: true, asContest, attribute: (author) => importedAuthor(author, by) }
}

/** Judges the events of some entries, and new events about them. Pure, given the KB's policy and standings. */
class Judge {
  private readonly succession: Succession
  private readonly standings: ReadonlyMap<string, Standing>
  private readonly events: ReadonlyMap<string, SignedEvent>
  /** The keys of imported entries whose loaders disagree about what they say. */
  private readonly disputed: ReadonlySet<string>
  private readonly judged: Map<string, Judgement> = new Map()

  constructor(
    succession: Succession,
    standings: ReadonlyMap<string, Standing>,
    events: readonly MemoryEvent[],
  ) {
    this.succession = succession
    this.standings = standings
    this.events = new Map(events.map((event) => [event.id, event as SignedEvent]))
    this.disputed = new Set(
      events.filter((event) => isImported(event) && event.imported.disputed).flatMap(keysOf),
    )
  }

  // Signed ids are hashes, so no signed event can be in its own past, and this recursion ends.
  readonly rule: CountingRule = (event) => {
    // A placeholder gives the place of a missing event whose signature the log has checked.
    if (isGap(event)) return { counts: true }
    if (isImported(event)) return judgementOf(event)
    const judgement = this.judged.get(event.id) ?? this.judge(event as SignedEvent)
    this.judged.set(event.id, judgement)
    return judgement
  }

  private judge(event: SignedEvent): Judgement {
    if (NEVER_COUNT.includes(event.type))
      return { counts: false, why: 'nothing is edited or removed in a signed graph' }
    const { chain, doubt } = this.succession
    const standing = this.standings.get(event.id)
    const policy = (standing ? chain.find(({ id }) => id === standing.policy) : chain.at(-1))?.policy
    const barred = standing ? standing.why : policy && rightsObjection(policy, event)
    if (barred) return { counts: false, why: barred }
    const approves = event.type === 'support' || (isDecision(event) && accepts(event))
    if (approves && keysOf(event).some((key) => this.disputed.has(key)))
      return { counts: false, why: 'its entry was imported with differing words, and must be superseded' }
    const adjudicates = !doubt && (!policy || may(policy, event.signer, 'adjudicate'))
    if ('takes' in event && !(isDecision(event) && adjudicates))
      return { counts: false, why: 'taking a proposal needs a decision by a key that may adjudicate' }
    if (!isDecision(event)) return { counts: true }

    if (!adjudicates && event.type === 'supersede') return { counts: true, asContest: true }
    const past = this.pastOf(event)
    const why =
      doubt ?? this.settledObjection(event, past) ?? (policy && this.acceptanceObjection(policy, event, past))
    return why ? { counts: false, why } : { counts: true }
  }

  /** The entry's events that the signer had seen, oldest first, the contests that it answers included. */
  private pastOf(event: Decision): SignedEvent[] {
    const ofEntry = (id: string): SignedEvent[] => {
      const other = this.events.get(id)
      return other && keysOf(other).includes(event.entry) ? [other] : []
    }
    const seenBy = (id: string): readonly string[] =>
      id === event.id
        ? [event.entry, ...seenIds(event), ...(event.answers ?? [])]
        : ofEntry(id).flatMap(seenIds)
    const past = walkBack(event.id, seenBy, new Set()).flatMap(ofEntry).reverse()
    if (!past.some(isImported)) return past
    // An imported id is no hash, so a link through it can lead forward in time, and round in a loop.
    const bySignedLinks = new Set<string>()
    walkBack(event.id, (id) => (ofEntry(id).some(isImported) ? [] : seenBy(id)), bySignedLinks)
    return past.filter((each) => isImported(each) || !isDecision(each) || bySignedLinks.has(each.id))
  }

  /** Core refuses these, but a signer can write events without it. Nobody reopens a matter by writing last. */
  private settledObjection(event: Decision, past: readonly SignedEvent[]): string | undefined {
    // Judged oldest first, which keeps the recursion shallow.
    const decisions = past
      .filter(isDecision)
      .filter((each) => each.entry === event.entry && this.rule(each).counts)
    if (decisions.length === 0) return undefined
    const entry = fold(past, { rule: this.rule }).find(({ key }) => key === event.entry)
    if (!entry || isLegal(accepts(event) ? 'accept' : event.type, entry.status)) return undefined
    // A late contest of a replaced entry reopens an accepted replacement, and is in neither's past.
    const answered = new Set(decisions.flatMap(({ answers }) => answers ?? []))
    const reopened =
      entry.status === 'accepted' && event.answers?.some((id) => this.events.has(id) && !answered.has(id))
    return reopened ? undefined : `its author had seen that the entry was ${entry.status}`
  }

  private acceptanceObjection(
    policy: Policy,
    event: Decision,
    past: readonly SignedEvent[],
  ): string | undefined {
    if (event.type !== 'resolve' || !accepts(event)) return undefined
    // Picking a replacement accepts no claim: the replacement has its own review ahead.
    const picked = past.find(({ id }) => id === event.pick)
    if (picked?.type === 'supersede' && picked.entry === event.entry && this.retires(picked)) return undefined
    const claim = this.claimOf(event.entry)
    if (!claim) return 'its claim is missing'
    const opinions = past.flatMap((other): Opinion[] => {
      const cites = 'evidence' in other && Array.isArray(other.evidence) && other.evidence.length > 0
      const argues =
        other.type === 'support' ||
        other.type === 'contest' ||
        (other.type === 'supersede' && other.entry === event.entry)
      return argues && !isImported(other) && this.rule(other).counts
        ? [{ signer: other.signer, seq: other.seq, supports: other.type === 'support', cites }]
        : []
    })
    return reviewObjection(policy, claim, opinions)
  }

  /** An imported entry is its loader's claim: the carrier picks its advocate, and the loader has no vote on it. */
  private claimOf(key: string): Claimant | undefined {
    const signed = this.events.get(key)
    if (signed && !isImported(signed)) return signed
    const [first] = [...this.events.values()]
      .flatMap((event) =>
        isImported(event) && !event.imported.why && event.imported.brings.includes(key)
          ? [event.imported]
          : [],
      )
      .sort((a, b) => (a.carrier < b.carrier ? -1 : 1))
    return first && { id: first.carrier, signer: first.signer }
  }

  private retires(supersede: SignedEvent): boolean {
    const judgement = this.rule(supersede)
    return judgement.counts && !judgement.asContest
  }
}

export function ruleFor(
  succession: Succession,
  standings: ReadonlyMap<string, Standing>,
  events: readonly MemoryEvent[],
): CountingRule {
  return new Judge(succession, standings, events).rule
}
