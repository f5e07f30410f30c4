// The rule that the fold asks whether an event counts. It adds to the policy's rulings what depends on an entry's own
// history: no decision on a settled entry, and no acceptance without the review that the policy asks for.
import { type CountingRule, fold, type KnownEvent, keysOf, type MemoryEvent } from '@mootbook/core'
import { ID_ALPHABET, isGap, isLegal } from '@mootbook/core/driver'
import type { Policy } from '@mootbook/core/extensions'
import { listEvidence } from './evidence.js'
import { importedAuthor, isImported } from './import-event.js'
import { findMember, hasRight, type PolicyHistory, type Ruling, whyForbidden } from './policy.js'
import { byId, formatAuthor, listAncestors, type SignedEvent, seenIds } from './signing.js'

type Judgement = ReturnType<CountingRule>
type Decision = SignedEvent & Extract<KnownEvent, { type: 'resolve' | 'supersede' }>
type Claim = Pick<SignedEvent, 'id' | 'signer'>

const NEVER_COUNTED: readonly string[] = ['edit', 'remove', 'redact', 'record']

function isDecision(event: MemoryEvent): event is Decision {
  return event.type === 'resolve' || event.type === 'supersede'
}

function isSupport({ type }: MemoryEvent): boolean {
  return type === 'support'
}

/** Answering contests without a verdict would restore an earlier acceptance, so it amounts to one. */
function accepts(event: Decision): boolean {
  if (event.type !== 'resolve') return false
  return event.verdict === undefined ? Boolean(event.answers?.length) : event.verdict === 'accept'
}

/** Says what the review of a claim still lacks. `opinions` are the supports and contests that count. */
function reviewGap(policy: Policy, claim: Claim, opinions: readonly SignedEvent[]): string | undefined {
  if (!policy.review) return undefined
  const { quorum, advocates, share } = policy.review
  const withEvidence = opinions.filter(
    (each) =>
      listEvidence(each).length > 0 && each.signer !== claim.signer && findMember(policy, each.signer),
  )
  const reviewers = new Set(withEvidence.map(({ signer }) => signer))
  // A key has one vote, whatever agents or names it speaks through: its latest, or on a tie its contest.
  // Changing one's mind needs no new evidence, or a withdrawn support would still count.
  const oldestFirst = opinions
    .filter(({ signer }) => reviewers.has(signer))
    .sort((a, b) => a.seq - b.seq || Number(isSupport(b)) - Number(isSupport(a)))
  const votes = [...new Map(oldestFirst.map((each) => [each.signer, isSupport(each)])).values()]
  if (votes.length < quorum)
    return `the review needs ${quorum} independent members who cite evidence, and has ${votes.length}`

  // The claim's id picks its devil's advocate among those who did not write it.
  const eligible = advocates.filter(
    (key) => key !== claim.signer && findMember(policy, key) && hasRight(policy, key, 'contest'),
  )
  const advocate = eligible[ID_ALPHABET.indexOf(claim.id.charAt(0)) % eligible.length]
  const hasArgued = withEvidence.some((each) => !isSupport(each) && (!advocate || each.signer === advocate))
  if (advocates.length > 0 && !hasArgued) {
    const who = advocate
      ? `its devil's advocate, ${formatAuthor(findMember(policy, advocate)?.name ?? '', advocate)},`
      : "a member acting as devil's advocate"
    return `the review needs ${who} to contest it, citing evidence`
  }

  const [part, whole] = share
  const inFavour = votes.filter(Boolean).length
  if (inFavour * whole >= part * votes.length) return undefined
  return `the review needs a share of ${part}/${whole} in favour, and has ${inFavour} of ${votes.length}`
}

/** Makes the rule for these events of some entries, and for new events about them. It is pure. */
export function createRule(
  { chain, doubt }: PolicyHistory,
  rulings: ReadonlyMap<string, Ruling>,
  given: readonly MemoryEvent[],
): CountingRule {
  const events = new Map(given.map((event) => [event.id, event as SignedEvent]))
  const disputedKeys = new Set(
    given.filter((each) => isImported(each) && each.imported.disputed).flatMap(keysOf),
  )
  const judged = new Map<string, Judgement>()

  // Signed ids are hashes, so no signed event can be in its own past, and this recursion ends.
  function rule(event: MemoryEvent): Judgement {
    // A placeholder stands for a missing event whose signature the log has checked.
    if (isGap(event)) return { counts: true }
    if (isImported(event)) {
      // `resolveImports` has judged it already.
      const { why, asContest, by } = event.imported
      if (why !== undefined) return { counts: false, why }
      return { counts: true, asContest, attribute: (author) => importedAuthor(author, by) }
    }
    const judgement = judged.get(event.id) ?? judge(event as SignedEvent)
    judged.set(event.id, judgement)
    return judgement
  }

  function judge(event: SignedEvent): Judgement {
    if (NEVER_COUNTED.includes(event.type))
      return { counts: false, why: 'nothing is edited or removed in a signed graph' }
    const ruling = rulings.get(event.id)
    const policy = (ruling ? chain.find(({ id }) => id === ruling.policy) : chain.at(-1))?.policy
    const barred = ruling ? ruling.why : policy && whyForbidden(policy, event)
    if (barred) return { counts: false, why: barred }
    const approves = isSupport(event) || (isDecision(event) && accepts(event))
    if (approves && keysOf(event).some((key) => disputedKeys.has(key)))
      return { counts: false, why: 'its entry was imported with differing words, and must be superseded' }
    const adjudicates = !doubt && (!policy || hasRight(policy, event.signer, 'adjudicate'))
    if ('takes' in event && !(isDecision(event) && adjudicates))
      return { counts: false, why: 'taking a proposal needs a decision by a key that may adjudicate' }
    if (!isDecision(event)) return { counts: true }

    if (!adjudicates && event.type === 'supersede') return { counts: true, asContest: true }
    const past = listPast(event)
    const why = doubt ?? whySettled(event, past) ?? (policy && whyUnreviewed(policy, event, past))
    return why ? { counts: false, why } : { counts: true }
  }

  /** The entry's events that the signer had seen, oldest first, including the contests that it answers. */
  function listPast(event: Decision): SignedEvent[] {
    const lookUp = (id: string): SignedEvent[] => {
      const other = events.get(id)
      return other && keysOf(other).includes(event.entry) ? [other] : []
    }
    const parents = (id: string): string[] =>
      id === event.id
        ? [event.entry, ...seenIds(event), ...(event.answers ?? [])]
        : lookUp(id).flatMap(seenIds)
    const past = listAncestors(event.id, parents).flatMap(lookUp).reverse()
    if (!past.some(isImported)) return past
    // An imported id is not a hash, so a link through it can lead forward in time, and round in a loop.
    const proven = new Set(listAncestors(event.id, (id) => (lookUp(id).some(isImported) ? [] : parents(id))))
    return past.filter((each) => isImported(each) || !isDecision(each) || proven.has(each.id))
  }

  /** Core refuses a decision on a settled entry, but a signer can write events without core. */
  function whySettled(event: Decision, past: readonly SignedEvent[]): string | undefined {
    // They are judged oldest first, which keeps the recursion shallow.
    const decisions = past
      .filter(isDecision)
      .filter((each) => each.entry === event.entry && rule(each).counts)
    if (decisions.length === 0) return undefined
    const entry = fold(past, { rule }).find(({ key }) => key === event.entry)
    if (!entry || isLegal(accepts(event) ? 'accept' : event.type, entry.status)) return undefined
    // A late contest of a replaced entry reopens an accepted replacement, and is in neither's past.
    const answered = new Set(decisions.flatMap(({ answers }) => answers ?? []))
    const reopened =
      entry.status === 'accepted' && event.answers?.some((id) => events.has(id) && !answered.has(id))
    return reopened ? undefined : `its author had seen that the entry was ${entry.status}`
  }

  function whyUnreviewed(policy: Policy, event: Decision, past: readonly SignedEvent[]): string | undefined {
    if (event.type !== 'resolve' || !accepts(event)) return undefined
    const replaces = (other: SignedEvent): boolean =>
      other.type === 'supersede' && other.entry === event.entry
    // Picking a replacement needs no review, because the replacement must still pass its own.
    const picked = past.find(({ id }) => id === event.pick)
    const judgement = picked && replaces(picked) ? rule(picked) : undefined
    if (judgement?.counts && !judgement.asContest) return undefined
    const claim = findClaim(event.entry)
    if (!claim) return 'its claim is missing'
    const opinions = past
      .filter((other) => isSupport(other) || other.type === 'contest' || replaces(other))
      .filter((other) => !isImported(other) && rule(other).counts)
    return reviewGap(policy, claim, opinions)
  }

  /** An imported entry is its loader's claim: the import event picks the advocate, and the loader has no vote. */
  function findClaim(key: string): Claim | undefined {
    const signed = events.get(key)
    if (signed && !isImported(signed)) return signed
    const loads = [...events.values()].flatMap((event) =>
      isImported(event) && !event.imported.why && event.imported.brings.includes(key)
        ? [{ id: event.imported.carrier, signer: event.imported.signer }]
        : [],
    )
    return loads.sort(byId)[0]
  }

  return rule
}
