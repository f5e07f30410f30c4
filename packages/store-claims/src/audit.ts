import {
  type Evidence,
  eventFault,
  type Finding,
  keysOf,
  type MemoryEvent,
  type Revocation,
} from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { LogLine } from '@mootbook/log'
import { isCarrier, SUFFIX } from './imports/carrier.js'
import { brief, referencesOf, type SignedEvent } from './signed-event.js'
import { forgeryOf } from './signing.js'

type Referrer = Pick<SignedEvent, 'id' | 'type' | 'author' | 'signer'>

/** The event on a line, if it is genuine; otherwise what is wrong with it. */
export function inspect(entry: LogLine): { event: SignedEvent } | { finding: Finding } {
  const { file, line } = entry
  const value = 'value' in entry ? entry.value : undefined
  const malformed = 'fault' in entry ? entry.fault : eventFault(value)
  const why = malformed ? `is malformed: ${malformed}` : forgeryOf(value as MemoryEvent)
  if (!why) return { event: value as SignedEvent }
  const id = isObject(value) && typeof value.id === 'string' ? value.id.slice(0, 64) : undefined
  if (id === undefined)
    return {
      finding: { code: 'BAD_LINE', file, line, message: `${file}:${line} is no event: ${malformed}.` },
    }
  return {
    finding: { code: 'ALTERED', event: id, file, line, message: `${file}:${line}: event ${id} ${why}.` },
  }
}

export function describe({ type, author }: Pick<SignedEvent, 'type' | 'author'>): string {
  return `the ${type} by ${author}`
}

export function commitmentOf({ sha256, ref }: Evidence): string {
  return `${sha256} ${ref}`
}

export function inKeyOrder<Value>(pairs: Iterable<[string, Value]>): [string, Value][] {
  return [...pairs].sort(([a], [b]) => (a < b ? -1 : 1))
}

/** Takes in every line of a graph, then says how its events fail to hang together, whatever their order. */
export class Audit {
  readonly faults: Finding[] = []
  /** Each distinct commitment, with the lowest id of the events that make it, and their entries' keys. */
  readonly commitments: Map<string, { event: string; evidence: Evidence; keys: string[] }> = new Map()
  private readonly genuine: Set<string> = new Set()
  /** For each event that is referred to and not here: of each key that refers to it, the event with the lowest id. */
  private readonly wanted: Map<string, Map<string, Referrer>> = new Map()
  /** The ids and keys that imported events have, which `seen` and `entry` may name. */
  private readonly carried: Set<string> = new Set()
  /** What a `prev` names, for which only a signed event will do. */
  private readonly chained: Set<string> = new Set()
  /** For each key: its author, and the ids of its events by number. */
  private readonly histories: Map<string, { author: string; ids: Map<number, string[]> }> = new Map()

  get size(): number {
    return this.genuine.size
  }

  has(id: string): boolean {
    return this.genuine.has(id)
  }

  take(line: LogLine): void {
    const inspected = inspect(line)
    if ('finding' in inspected) this.faults.push(inspected.finding)
    else if (!this.has(inspected.event.id)) this.add(inspected.event)
  }

  /**
   * Events that are referred to but not here, and gaps in a key's numbers. What only a revoked key vouches for,
   * and its revocation lists or voids, is `DANGLING`.
   */
  missing(revocations: readonly Revocation[]): Finding[] {
    const altered = new Set(this.faults.map(({ event }) => event))
    const revoked = new Map(
      revocations.map((each) => [each.key, { ...each, dangling: new Set(each.dangling) }]),
    )
    const findings = inKeyOrder(this.wanted)
      .filter(([id]) => !altered.has(id))
      .filter(([id]) => this.chained.has(id) || !this.carried.has(id.replace(SUFFIX, '')))
      .flatMap(([id, referrers]): Finding[] => {
        const all = [...referrers.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
        const witness = all.find(({ signer }) => !revoked.get(signer)?.dangling.has(id))
        const by = witness ?? all[0]
        if (!by) return []
        const who = `${describe(by)} (${brief(by.id)})`
        return witness
          ? [{ code: 'MISSING', event: id, message: `Event ${id} is missing: ${who} had seen it.` }]
          : [
              {
                code: 'DANGLING',
                event: id,
                message: `Event ${id} was not here when an admin revoked the key of ${who}, which links to it.`,
              },
            ]
      })
    for (const [signer, { author, ids }] of inKeyOrder(this.histories)) {
      const voidAfter = this.lastValidNumber(ids, revoked.get(signer))
      let expected = 1
      for (const seq of [...ids.keys()].sort((a, b) => a - b)) {
        const numbers = seq - 1 > expected ? `numbers ${expected} to ${seq - 1}` : `number ${expected}`
        const code = expected > voidAfter ? 'DANGLING' : 'MISSING'
        if (seq > expected) findings.push({ code, message: `The history of ${author} lacks ${numbers}.` })
        expected = seq + 1
      }
    }
    return findings
  }

  private lastValidNumber(
    ids: ReadonlyMap<number, string[]>,
    revocation: Pick<Revocation, 'last'> | undefined,
  ): number {
    if (revocation?.last === null) return 0
    const [seq] = (revocation && [...ids].find(([, twins]) => twins.includes(revocation.last ?? ''))) ?? []
    return seq ?? Number.POSITIVE_INFINITY
  }

  forked(): Finding[] {
    return inKeyOrder(this.histories).flatMap(([, { author, ids }]): Finding[] => {
      const [first] = [...ids].filter(([, twins]) => twins.length > 1).sort(([a], [b]) => a - b)
      if (!first) return []
      const [one, other] = first[1].toSorted()
      const message = `${author} signed two histories (a fork): events ${one} and ${other} both have number ${first[0]}. One key on two branches or machines does this; so does deceit.`
      return [{ code: 'FORK', event: other, message }]
    })
  }

  private add(event: SignedEvent): void {
    const { id, type, author, signer, seq, prev } = event
    this.genuine.add(id)
    this.wanted.delete(id)
    for (const other of referencesOf(event).filter((each) => !this.has(each))) {
      const referrers = this.wanted.get(other) ?? new Map<string, Referrer>()
      this.wanted.set(other, referrers)
      if (id <= (referrers.get(signer)?.id ?? id)) referrers.set(signer, { id, type, author, signer })
    }
    for (const parent of prev) if (!this.has(parent)) this.chained.add(parent)
    if (isCarrier(event))
      for (const name of [id, event.event.id, ...keysOf(event.event)]) this.carried.add(name)

    const history = this.histories.get(signer) ?? { author, ids: new Map() }
    this.histories.set(signer, history)
    if (author < history.author) history.author = author
    const twins = history.ids.get(seq)
    if (twins) twins.push(id)
    else history.ids.set(seq, [id])

    for (const evidence of 'evidence' in event && Array.isArray(event.evidence) ? event.evidence : []) {
      if (typeof evidence?.sha256 !== 'string' || typeof evidence.ref !== 'string') continue
      const name = commitmentOf(evidence)
      const known = this.commitments.get(name) ?? { event: id, evidence, keys: [] as string[] }
      known.keys.push(...keysOf(event))
      this.commitments.set(name, id < known.event ? { ...known, event: id } : known)
    }
  }
}
