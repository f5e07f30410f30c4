// The segment log with signatures: only genuine events get into its index, and each new one is signed and linked.
import { join, resolve } from 'node:path'
import {
  type CountingRule,
  type Evidence,
  keysOf,
  type MemoryEvent,
  MootError,
  messageOf,
  type Warning,
} from '@mootbook/core'
import { type Log, type LogExtension, type LogOptions, openLog, realRoot, type Tables } from '@mootbook/log'
import { userDir } from '@mootbook/node'
import { hashEvidence, listEvidence } from './evidence.js'
import * as graph from './graph.js'
import { unwrap } from './import-event.js'
import { resolveImports } from './imported-history.js'
import { Keyring } from './keyring.js'
import type { PolicyEvent } from './policy.js'
import { derivePublicKey, type SignedEvent, shortId, signatureFault, signEvent } from './signing.js'

export interface ClaimsOptions extends Omit<LogOptions, 'logDir'> {
  /** Where the segments go, relative to `root`. `.moot/claims` by default. */
  logDir?: string
  /** Holds private keys and pinned policies; keep it outside the repository. `mootbook` in the user's config folder by default. */
  trustDir?: string
}

const SEGMENT_BYTES: number = 4 * 1024 * 1024
const MAX_ATTEMPTS = 50

/** Keeps the graph's tables in step with the log. `LogExtension` says when each method is called. */
class GraphIndex implements LogExtension {
  readonly name: string = 'claims-3'
  readonly schema: string = graph.SCHEMA
  readonly rule: LogExtension['rule'] = graph.readRule
  /** The events that this process has just signed, as opposed to those that a sync or a load brings. */
  readonly signedHere: WeakSet<MemoryEvent> = new WeakSet()
  private readonly keyring: Keyring
  private readonly warn: (warning: Warning) => void
  /** Our new events that `admit` has found to count. They come last, so they change no other event's ruling. */
  private readonly admitted: Set<string> = new Set()
  private readonly keysToRefold: Set<string> = new Set()
  private hasDropped: boolean = false
  private mustJudge: boolean = false

  constructor(keyring: Keyring, warn: (warning: Warning) => void) {
    this.keyring = keyring
    this.warn = warn
  }

  add(tables: Tables, event: MemoryEvent, chunk: number): string | undefined {
    const fault = signatureFault(event)
    if (fault) return `event ${shortId(event.id)} ${fault}`
    for (const key of graph.addEvent(tables, event as SignedEvent, chunk)) this.keysToRefold.add(key)
    if (!this.admitted.delete(event.id)) this.mustJudge = true
    return undefined
  }

  drop(tables: Tables, chunk: number): void {
    for (const key of graph.dropChunk(tables, chunk)) this.keysToRefold.add(key)
    this.hasDropped = true
    this.mustJudge = true
  }

  isGenuine(event: MemoryEvent): boolean {
    return signatureFault(event) === undefined
  }

  isStale(tables: Tables): boolean {
    return graph.readPolicies(tables).pinned !== this.keyring.pinned()
  }

  keysOf(event: MemoryEvent): string[] {
    return keysOf(unwrap(event))
  }

  settle(tables: Tables): string[] {
    const keys = [...this.keysToRefold]
    this.keysToRefold.clear()
    if (this.hasDropped) graph.recomputeHeads(tables)
    this.hasDropped = false
    if (!this.mustJudge && !this.isStale(tables)) return keys
    this.mustJudge = false
    return keys.concat(graph.applyPolicy(tables, this.keyring.pinned()), this.pinFounding(tables))
  }

  /** Trust on first use: once the first founding is pinned, no other can take its place in this copy. */
  private pinFounding(tables: Tables): string[] {
    const { chain, pinned } = graph.readPolicies(tables)
    const [founding] = chain
    if (!founding || pinned !== null) return []
    try {
      this.keyring.pin(founding.id)
    } catch (error) {
      this.warn({ code: 'NO_PIN', message: messageOf(error) })
      return []
    }
    return graph.applyPolicy(tables, founding.id)
  }

  present(tables: Tables, events: MemoryEvent[]): MemoryEvent[] {
    let rule: CountingRule | undefined
    return resolveImports(events, {
      whyBarred(event) {
        rule ??= graph.readRule(tables, events)
        const judgement = rule(event)
        return judgement.counts ? undefined : judgement.why
      },
      isSharedId: (id) => graph.isSharedId(tables, id),
    })
  }

  admit(tables: Tables, events: readonly MemoryEvent[]): void {
    this.admitted.clear()
    // Our new events come from one change or one load, so they share a key and a type, and are numbered in order.
    const ours = events.filter((each): each is SignedEvent => this.signedHere.has(each))
    const [first] = ours
    if (!first) return
    const { signer, seq, type } = first
    const policy = graph.currentPolicy(tables)
    const amendsOldPolicy = type === 'policy' && (first as PolicyEvent).amends !== (policy?.id ?? null)
    // Another process got in first. Storing this too would make the key sign two histories.
    if (graph.lastSeq(tables, signer) >= seq || amendsOldPolicy)
      throw new MootError('CONFLICT', 'The graph has changed since the event was signed.')
    graph.checkAllowed(tables, signer, type, ours.length)
    if (policy && type !== 'policy') for (const { id } of ours) this.admitted.add(id)
  }

  warnings(tables: Tables): Warning[] {
    const warnings: Warning[] = []
    const missing = graph.listMissing(tables)
    const revocations = missing.length > 0 ? graph.listRevocations(tables) : []
    const excused = new Set(revocations.flatMap(({ dangling = [] }) => dangling))
    const [first, ...others] = missing.filter((id) => !excused.has(id))
    if (first !== undefined) {
      const which = `Event ${shortId(first)} ${others.length > 0 ? `and ${others.length} more are` : 'is'}`
      const message = `${which} missing from the graph, so dissent may be too. Run "moot verify" to see how to mend that.`
      warnings.push({ code: 'MISSING_EVENTS', message })
    }
    const problem = graph.policyProblem(tables)
    return problem ? [...warnings, { code: 'POLICY', message: problem }] : warnings
  }
}

/** Splits events into runs that each fill about one segment. */
export function splitIntoSegments<Item>(events: readonly Item[]): Item[][] {
  const segments: Item[][] = []
  let bytes = SEGMENT_BYTES
  for (const event of events) {
    if (bytes >= SEGMENT_BYTES) {
      segments.push([])
      bytes = 0
    }
    segments.at(-1)?.push(event)
    bytes += JSON.stringify(event).length
  }
  return segments
}

export class SignedLog {
  readonly log: Log
  readonly keyring: Keyring
  readonly index: GraphIndex

  constructor(options: ClaimsOptions & LogOptions) {
    const { logDir, trustDir = join(userDir('XDG_CONFIG_HOME'), 'mootbook') } = options
    const root = realRoot(options.root)
    const warn = (warning: Warning): void => options.onWarning?.(warning)
    this.keyring = new Keyring(resolve(trustDir), `${root}\n${logDir}`, warn)
    this.index = new GraphIndex(this.keyring, warn)
    this.log = openLog({ ...options, root }, this.index)
  }

  /** Signs events with an author's key. The first links to all that is here, and each other to the one before. */
  async sign(author: string, events: readonly MemoryEvent[]): Promise<SignedEvent[]> {
    const key = this.keyring.privateKey(author)
    let place = await this.log.read((tables) => graph.nextPlace(tables, derivePublicKey(key)))
    return events.map((event) => {
      const signed = signEvent(event, place, key)
      place = { seq: place.seq + 1, prev: [signed.id] }
      this.index.signedHere.add(signed)
      return signed
    })
  }

  /** Hashes a new event's evidence, and signs the event. */
  async seal(event: MemoryEvent): Promise<SignedEvent> {
    // Core draws a new id when an alias is taken. The hash must then change too, so part of that id is signed.
    const content = { ...event, evidence: await this.hashEvidence(event), nonce: event.id.slice(0, 6) }
    const [signed] = await this.sign(event.author, [content])
    return signed as SignedEvent
  }

  /** A replacement keeps the old entry's hashes as they were, even if the material has changed since. */
  private async hashEvidence(event: MemoryEvent): Promise<Evidence[] | undefined> {
    const { evidence } = event as { evidence?: Evidence[] }
    const inherits = event.type === 'supersede' && evidence?.some(({ sha256 }) => sha256 !== undefined)
    const earlier = inherits
      ? (await this.log.driver.read([event.entry ?? ''])).events.flatMap(listEvidence)
      : []
    const isInherited = ({ ref, sha256 }: Evidence): boolean =>
      sha256 !== undefined && earlier.some((old) => old?.ref === ref && old.sha256 === sha256)
    return evidence?.map((item) => (isInherited(item) ? item : hashEvidence(this.log.root, item)))
  }

  /** Stores signed events without a lifecycle check: a policy, or what a sync, a load or a restore brings. */
  async append(all: readonly MemoryEvent[]): Promise<void> {
    for (const events of splitIntoSegments(all)) await this.appendAtOnce(events)
  }

  private async appendAtOnce(events: MemoryEvent[]): Promise<void> {
    await this.log.driver.append({ events, entries: [], expected: [], records: [], erase: [] })
  }

  /** Stores what `sign` returns, in one append. It signs again if another process has changed the graph meanwhile. */
  async appendNew(sign: () => Promise<SignedEvent[]>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.appendAtOnce(await sign())
      } catch (error) {
        if (!(error instanceof MootError) || error.code !== 'CONFLICT' || attempt === MAX_ATTEMPTS)
          throw error
        await this.log.driver.refresh()
      }
    }
  }
}
