import { type ForeignRecord, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey } from '@mootbook/core/driver'
import { walkBack } from '../policy/standing.js'
import { seenIds } from '../signed-event.js'
import { attributed, type Imported, isImported } from './attribution.js'
import { asContest, limited, uncounted } from './authority.js'
import { type Carrier, hashOf, isCarrier, keysBroughtBy, SUFFIX, substanceOf, targetOf } from './carrier.js'
import { type Holding, holdingFor, holdingsOf, spelled, wordingIn } from './holding.js'

/** What only the whole graph can tell. */
export interface Graph {
  /** Why the policy does not count a carrier, if it does not. */
  barOf(carrier: Carrier): string | undefined
  isSharedId(id: string): boolean
}

type Linking = MemoryEvent & { answers?: string[]; pick?: string; takes?: string }

const STANCES: readonly string[] = ['edit', 'remove', 'resolve', 'supersede']

function grouped<Item>(items: Iterable<Item>, namesOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    for (const name of namesOf(item)) {
      const group = groups.get(name)
      if (group) group.push(item)
      else groups.set(name, [item])
    }
  }
  return groups
}

/** The fold keeps one event of each id, so events that share one must not go by it. */
function nameOf({ event }: Carrier, graph: Graph): string {
  return event.id.includes('~') || graph.isSharedId(event.id) ? `${event.id}~${substanceOf(event)}` : event.id
}

/** Turns the stored events of whole lines of replacement into those that are folded. Pure, given the graph. */
class Presenter {
  private readonly graph: Graph
  private readonly signed: MemoryEvent[]
  private readonly signedByKey: Map<string, MemoryEvent[]>
  private readonly signedKeys: Set<string>
  private readonly holdings: Map<string, Holding>
  /** The carriers of each imported event, by the id that it is shown under. */
  private readonly versions: Map<string, Carrier[]>
  /** The ids that are shown in place of one that several events have. */
  private readonly renamed: Map<string, string[]>

  constructor(events: readonly MemoryEvent[], graph: Graph) {
    const distinct = [...new Map(events.map((event) => [event.id, event])).values()]
    const carriers = distinct.filter(isCarrier).sort((a, b) => (a.id < b.id ? -1 : 1))
    this.graph = graph
    this.signed = distinct.filter((event) => !isCarrier(event))
    this.signedByKey = grouped(this.signed, keysOf)
    this.signedKeys = new Set(this.signed.flatMap((event) => createdKey(event) ?? []))
    this.holdings = holdingsOf(this.counting(carriers), this.signedKeys)
    this.versions = grouped(carriers, (carrier) => [nameOf(carrier, graph)])
    this.renamed = grouped(this.versions.keys(), (name) =>
      SUFFIX.test(name) ? [name.replace(SUFFIX, '')] : [],
    )
  }

  events(): MemoryEvent[] {
    const signedIds = new Set(this.signed.map(({ id }) => id))
    const imported = [...this.versions].flatMap(([name, carriers]) => {
      const [first] = carriers
      // The genuine event has arrived since, and stands in for its unsigned copy.
      const original =
        first && signedIds.has(first.event.id) && this.signed.find(({ id }) => id === first.event.id)
      return original && substanceOf(original) === substanceOf(first.event) ? [] : this.shown(name, carriers)
    })
    const importedByKey = grouped(imported, keysOf)
    const all = [...this.signed.map((event) => this.withTrueAbout(event, importedByKey)), ...imported].map(
      (event) => this.relinked(event),
    )
    const byId = new Map(all.map((event) => [event.id, event]))
    return [...all.map((event) => this.restrained(event, byId)), ...this.disputes()]
  }

  private counting(carriers: readonly Carrier[]): Carrier[] {
    return carriers.filter((carrier) => this.graph.barOf(carrier) === undefined)
  }

  private signersOf(name: string): Set<string> {
    return new Set(this.counting(this.versions.get(name) ?? []).map(({ signer }) => signer))
  }

  private shown(name: string, carriers: readonly Carrier[]): Imported[] {
    const counting = this.counting(carriers)
    const [first] = counting.length > 0 ? counting : carriers
    if (!first) return []
    const holding = holdingFor(this.holdings, first.event)
    const carrier = counting.find(({ signer }) => holding?.loaders.has(signer)) ?? first
    const created = createdKey(carrier.event)
    const event = {
      ...attributed(carrier),
      ...(name !== carrier.event.id && { id: name, ...(created !== undefined && { key: created }) }),
    }
    const key = targetOf(event) ?? ''
    const bar = this.graph.barOf(carrier)
    if (bar) return [uncounted(event, bar)]
    if (created !== undefined && this.signedKeys.has(created))
      return [uncounted(event, 'its id is that of a signed claim')]
    return [
      limited(event, {
        signers: this.signersOf(name),
        brings: counting.some((each) => keysBroughtBy(each).includes(key)),
        holding,
        isArgued: this.signedByKey.has(key),
      }),
    ]
  }

  /** A signer may name any wording that the loaders gave to a record, and none of its own. */
  private withTrueAbout({ about, ...event }: MemoryEvent, imported: Map<string, Imported[]>): MemoryEvent {
    const holding = holdingFor(this.holdings, event)
    if (!holding || (holding.hasCreation && !holding.hasRecord)) return event
    const told = (imported.get(holding.key) ?? []).filter(({ imported: { why } }) => why === undefined)
    const records = told
      .flatMap((each): ForeignRecord[] => (each.about && targetOf(each) === holding.key ? [each.about] : []))
      .sort((a, b) => (a.updatedAt + spelled(a) < b.updatedAt + spelled(b) ? 1 : -1))
    const [newest] = records
    if (!newest) return event
    const rewordings = told.flatMap((each) => wordingIn(each, holding.key) ?? [])
    const known = [
      ...records,
      ...rewordings.map(({ topics, text, related }) => ({ ...newest, topics, text, related })),
    ]
    return { ...event, about: known.find((each) => about && spelled(each) === spelled(about)) ?? newest }
  }

  private relinked(event: Linking): MemoryEvent {
    const names = (id: string): string[] => {
      const bare = id.replace(SUFFIX, '')
      if (this.versions.has(id)) return [id]
      return this.versions.has(bare) ? [bare] : [id, ...(this.renamed.get(id) ?? [])]
    }
    const { seen, past, answers, pick, takes, type } = event
    const isDecision = type === 'resolve' || type === 'supersede'
    return {
      ...event,
      seen: seen.flatMap(names),
      ...(past && {
        past: Object.fromEntries(
          Object.entries(past).flatMap(([id, was]) => names(id).map((name) => [name, was])),
        ),
      }),
      ...(takes !== undefined && { takes: names(takes).at(-1) }),
      ...(isDecision && answers && { answers: answers.flatMap(names) }),
      ...(type === 'resolve' && pick !== undefined && { pick: names(pick).at(-1) }),
    }
  }

  /** An imported event answers only its own loader's contests, and overrides no signed decision by having seen it. */
  private restrained(event: Linking, byId: ReadonlyMap<string, MemoryEvent>): MemoryEvent {
    if (!isImported(event)) return event
    const { answers, pick, takes, imported } = event as Linking & Imported
    const isOwn = (id: string): boolean => this.signersOf(id).has(imported.signer)
    const taken = takes !== undefined && !isOwn(takes) && { takes: undefined }
    if (!STANCES.includes(event.type)) return { ...event, ...taken }
    // Beyond the entry's own events, what is at hand depends on what else is being read.
    const here = (id: string): MemoryEvent[] => {
      const other = byId.get(id)
      return other && keysOf(other).includes(targetOf(event) ?? '') ? [other] : []
    }
    const isArgued = this.signedByKey.has(targetOf(event) ?? '')
    const past = isArgued
      ? walkBack(event.id, (id) => here(id).flatMap(seenIds), new Set()).flatMap(here)
      : []
    const stances = past.filter(({ type }) => STANCES.includes(type))
    const isSignedPick = here(pick ?? '').some((picked) => !isImported(picked))
    return {
      ...(event.type === 'resolve' && isSignedPick ? uncounted(event, 'it picks a signed side') : event),
      ...(Array.isArray(answers) && { answers: answers.filter(isOwn) }),
      ...taken,
      ...(!stances.every(isImported) && {
        seen: stances.filter(isImported).map(({ id }) => id),
        past: undefined,
      }),
    }
  }

  /** Each wording of a disputed entry stands as a contest of it, so that the one on show cannot pass for agreed. */
  private disputes(): Imported[] {
    return [...this.holdings.values()]
      .filter(({ carriers, isDisputed }) => carriers.length > 1 && isDisputed)
      .flatMap((holding) =>
        [...holding.wordings().values()].map(({ carrier, text }) => {
          const event = attributed(carrier)
          const id = `${carrier.id}~${hashOf([holding.key])}`
          const imported = { ...event.imported, disputed: true as const }
          const reason = `It was imported with differing words. One version is: ${text}`
          return asContest({ ...event, id, seen: [], imported }, reason, holding.key)
        }),
      )
  }
}

export function present(events: MemoryEvent[], graph: Graph): MemoryEvent[] {
  const isPlain = !events.some((event) => isCarrier(event) || event.about)
  return isPlain ? events : new Presenter(events, graph).events()
}
