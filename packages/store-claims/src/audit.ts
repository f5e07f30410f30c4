import { type Evidence, eventFault, type Finding, isObject, keysOf, type MemoryEvent } from '@mootbook/core'
import type { LogLine } from '@mootbook/store-jsonl/internal'
import { isCarrier, SUFFIX } from './imports/carrier.js'
import { brief, type SignedEvent } from './signed-event.js'
import { forgeryOf } from './signing.js'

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
  /** For each event that another refers to, the one of those with the lowest id. */
  private readonly wanted: Map<string, Pick<SignedEvent, 'id' | 'type' | 'author'>> = new Map()
  /** The ids and keys that imported events have, which `seen` and `entry` may name. */
  private readonly carried: Set<string> = new Set()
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

  /** Events that are referred to but not here, and gaps in a key's numbers. */
  missing(): Finding[] {
    const altered = new Set(this.faults.map(({ event }) => event))
    const findings = inKeyOrder(this.wanted)
      .filter(([id]) => !this.has(id) && !altered.has(id))
      .filter(([id]) => this.chained.has(id) || !this.carried.has(id.replace(SUFFIX, '')))
      .map(
        ([id, by]): Finding => ({
          code: 'MISSING',
          event: id,
          message: `Event ${id} is missing: ${describe(by)} (${brief(by.id)}) had seen it.`,
        }),
      )
    for (const [, { author, ids }] of inKeyOrder(this.histories)) {
      let expected = 1
      for (const seq of [...ids.keys()].sort((a, b) => a - b)) {
        const numbers = seq - 1 > expected ? `numbers ${expected} to ${seq - 1}` : `number ${expected}`
        if (seq > expected)
          findings.push({ code: 'MISSING', message: `The history of ${author} lacks ${numbers}.` })
        expected = seq + 1
      }
    }
    return findings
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
    const { id, type, author, signer, seq, prev, seen } = event
    this.genuine.add(id)
    this.wanted.delete(id)
    for (const other of [...prev, ...seen, ...('entry' in event && event.entry ? [event.entry] : [])]) {
      if (!this.has(other) && id <= (this.wanted.get(other)?.id ?? id))
        this.wanted.set(other, { id, type, author })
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
