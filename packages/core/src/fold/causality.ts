import { DECISION_TYPES, isDecision, type MemoryEvent } from '../model/events.js'
import { compareText } from '../model/ids.js'

/** How many earlier decisions an event lists. Order is lost only if all of them go missing at once. */
export const DECISIONS_LISTED = 16

interface Node {
  bit: bigint
  /** The bits of every event that its links lead to. */
  ancestors: bigint
  /** The bits of every event that its author had seen. */
  past: bigint
  depth: number
  parents: string[]
}

/** What the author of each event of one entry had seen. Clocks play no part. */
export class Causality {
  /** Every event after all that it had seen; ties go by id. */
  readonly ordered: MemoryEvent[]
  private readonly nodes: Map<string, Node> = new Map()
  private readonly listingPast: Set<string> = new Set()
  /** The bits of the decisions since the creation. */
  private decisions: bigint = 0n

  /** `creation` comes before everything, even when the links to it were lost. */
  constructor(events: readonly MemoryEvent[], creation?: MemoryEvent) {
    const byId = new Map(events.map((event) => [event.id, event]))
    const parentsOf = (event: MemoryEvent): string[] => {
      if (event === creation) return []
      return creation ? [creation.id, ...event.seen] : event.seen
    }
    const earlierIds = (event: MemoryEvent): string[] =>
      event.past && event !== creation ? Object.keys(event.past) : []
    const entered = new Set<string>()
    // A stack, not recursion, because a history can be thousands deep. A link that closes a loop is dropped.
    const stack = [...events].sort((a, b) => compareText(a.id, b.id))
    for (let event = stack.at(-1); event; event = stack.at(-1)) {
      if (entered.has(event.id)) {
        stack.pop()
        if (!this.nodes.has(event.id))
          this.place(event, parentsOf(event), earlierIds(event), event === creation)
        continue
      }
      entered.add(event.id)
      if (event.past) this.listingPast.add(event.id)
      for (const id of [...parentsOf(event), ...earlierIds(event)]) {
        const parent = byId.get(id)
        if (parent && !entered.has(id)) stack.push(parent)
      }
    }
    const depth = (event: MemoryEvent): number => this.nodes.get(event.id)?.depth ?? 0
    this.ordered = [...events].sort((a, b) => depth(a) - depth(b) || compareText(a.id, b.id))
  }

  saw(later: { id: string }, earlier: { id: string }): boolean {
    return ((this.nodes.get(later.id)?.past ?? 0n) & (this.nodes.get(earlier.id)?.bit ?? 0n)) !== 0n
  }

  /** The events that this one names as seen, without those that are missing or close a loop. */
  parentsOf(id: string): readonly string[] {
    return this.nodes.get(id)?.parents ?? []
  }

  /**
   * Those of `events` that none of the others had seen. Depth would change with a gap, so events that list their
   * past come last and go by id.
   */
  latest<Event extends { id: string }>(events: readonly Event[]): Event[] {
    const seen = events.reduce((all, { id }) => all | (this.nodes.get(id)?.past ?? 0n), 0n)
    const rank = ({ id }: Event): string => (this.listingPast.has(id) ? id : '')
    return events
      .filter(({ id }) => (seen & (this.nodes.get(id)?.bit ?? 0n)) === 0n)
      .sort((a, b) => compareText(rank(a), rank(b)))
  }

  private place(
    event: MemoryEvent,
    seen: readonly string[],
    earlier: readonly string[],
    isCreation: boolean,
  ): void {
    const parents: string[] = []
    let ancestors = 0n
    let past = 0n
    let depth = 0
    for (const [at, parentId] of [...seen, ...earlier].entries()) {
      const parent = this.nodes.get(parentId)
      // An earlier event becomes a parent only when a gap has cut the path to it.
      if (!parent || (at >= seen.length && (past & parent.bit) !== 0n)) continue
      parents.push(parentId)
      ancestors |= parent.ancestors | parent.bit
      past |= parent.past | parent.bit
      depth = Math.max(depth, parent.depth + 1)
    }
    const bit = 1n << BigInt(this.nodes.size)
    this.nodes.set(event.id, { bit, ancestors, past: ancestors & ~this.unlisted(event), depth, parents })
    if (!isCreation && isDecision(event)) this.decisions |= bit
  }

  /** The decisions that an event had room to list and did not. If its links lead to one, it was missing at the time. */
  private unlisted({ past }: MemoryEvent): bigint {
    if (
      !past ||
      Object.values(past).filter((type) => DECISION_TYPES.includes(type)).length >= DECISIONS_LISTED
    )
      return 0n
    return Object.keys(past).reduce((rest, id) => rest & ~(this.nodes.get(id)?.bit ?? 0n), this.decisions)
  }
}
