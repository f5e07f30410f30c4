// Turns stored import events into the events that are folded. An imported event has its full effect only on an entry
// whose loaders have all imported it. On any other it can add dissent and evidence, which its loader could sign anyway.
import { type ForeignRecord, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey, groupBy, sortedJson } from '@mootbook/core/driver'
import {
  hashContent,
  hashJson,
  ID_SUFFIX,
  type ImportEvent,
  type Imported,
  isImportEvent,
  isImported,
  loadedKeys,
  targetKey,
  toImported,
} from './import-event.js'
import { byId, listAncestors, seenIds } from './signing.js'

/** What only the whole graph can tell. */
interface GraphFacts {
  /** Why the policy does not count an import event. Undefined if it counts. */
  whyBarred(event: ImportEvent): string | undefined
  /** Whether different events have this id. */
  isSharedId(id: string): boolean
}

type Wording = Pick<ForeignRecord, 'topics' | 'text' | 'related'> & { claim?: unknown }
type WithLinks = MemoryEvent & { answers?: string[]; pick?: string; takes?: string }

/** The events that overrule those of their kind which they have seen. */
const DECISIONS: readonly string[] = ['edit', 'remove', 'resolve', 'supersede']

/** The wording that an event gives the entry `key`, if any. */
function findWording(event: MemoryEvent, key: string): Wording | undefined {
  if (createdKey(event) !== key && event.type !== 'edit') return event.about
  const { topics, text, related = [], claim } = event as MemoryEvent & Wording
  return { topics, text, related, claim }
}

function serialise({ topics, text, related, claim }: Wording): string {
  return sortedJson([topics, text, related, claim])
}

/**
 * An entry that was imported, with the import events that loaded it. It can have several loaders: two copies can import
 * one source at once, and any key can pretend to have. Nothing tells who was first, so none has the last word.
 */
class ImportedEntry {
  readonly key: string
  /** In order of id. Where the loaders' records differ, that of the first is shown. */
  readonly imports: readonly ImportEvent[]
  readonly loaders: ReadonlySet<string>
  readonly creations: readonly ImportEvent[]
  readonly hasRecord: boolean

  constructor(key: string, imports: readonly ImportEvent[]) {
    this.key = key
    this.imports = imports
    this.loaders = new Set(imports.map(({ signer }) => signer))
    this.creations = imports.filter(({ event }) => createdKey(event) === key)
    this.hasRecord = imports.some(({ event }) => event.type === 'record')
  }

  /** Each distinct wording, with the first import event to bring it. */
  wordings(imports: readonly ImportEvent[] = this.imports): Map<string, { from: ImportEvent; text: string }> {
    const found = new Map<string, { from: ImportEvent; text: string }>()
    for (const from of imports) {
      const wording = findWording(from.event, this.key)
      if (wording && !found.has(serialise(wording)))
        found.set(serialise(wording), { from, text: wording.text })
    }
    return found
  }

  /** Whether it was created with two wordings, or its loaders have not imported the same ones. */
  isDisputed(): boolean {
    if (this.imports.length < 2) return false
    const byLoader = [...groupBy(this.imports, ({ signer }) => [signer]).values()]
    const versions = new Set(byLoader.map((imports) => [...this.wordings(imports).keys()].sort().join()))
    return this.wordings(this.creations).size > 1 || versions.size > 1
  }
}

function uncounted(event: Imported, why: string): Imported {
  return { ...event, imported: { ...event.imported, why } }
}

function toContest(event: Imported, entry: string, reason: string): Imported {
  const { v, id, at, author, agent, seen, imported } = event
  const voice = { author, ...(agent !== undefined && { agent }) }
  return { v, type: 'contest', id, at, ...voice, seen, entry, reason, imported }
}

/** Words a change that may not be made as the reason for a contest. Returns undefined if it objects to nothing. */
function describeObjection(event: MemoryEvent, key: string): string | undefined {
  const { type, verdict, note } = event as MemoryEvent & { verdict?: string; note?: string }
  if (type === 'resolve' && verdict === 'retract')
    return `The imported history retracts it${note ? `: ${note}` : '.'}`
  if (type === 'remove' || type === 'redact' || (type === 'record' && !event.about))
    return 'The imported history removes it.'
  const rewords = type === 'edit' || type === 'write' || type === 'record'
  return rewords ? `The imported history words it: ${findWording(event, key)?.text}` : undefined
}

/** Each wording of a disputed entry becomes a contest of it, so that the one on show cannot pass for agreed. */
function contestWordings(entry: ImportedEntry): Imported[] {
  return [...entry.wordings().values()].map(({ from, text }) => {
    const event = toImported(from)
    const id = `${from.id}~${hashJson([entry.key])}`
    const imported = { ...event.imported, disputed: true as const }
    const reason = `It was imported with differing words. One version is: ${text}`
    return toContest({ ...event, id, seen: [], imported }, entry.key, reason)
  })
}

class ImportResolver {
  private readonly graph: GraphFacts
  /** The events that are not import events, by id. */
  private readonly signed: Map<string, MemoryEvent>
  /** The keys of the entries that signed events created, and of those that any signed event is about. */
  private readonly signedClaims: Set<string>
  private readonly signedAbout: Set<string>
  private readonly entries: Map<string | undefined, ImportedEntry>
  /** The import events that hold each imported event, by the id that it is shown under. */
  private readonly copies: Map<string, ImportEvent[]>
  /** The suffixed ids that are shown in place of one that several events have. */
  private readonly suffixed: Map<string, string[]>

  constructor(events: readonly MemoryEvent[], graph: GraphFacts) {
    const distinct = [...new Map(events.map((event) => [event.id, event])).values()]
    const imports = distinct.filter(isImportEvent).sort(byId)
    const signed = distinct.filter((event) => !isImportEvent(event))
    this.graph = graph
    this.signed = new Map(signed.map((event) => [event.id, event]))
    this.signedClaims = new Set(signed.flatMap((event) => createdKey(event) ?? []))
    this.signedAbout = new Set(signed.flatMap(keysOf))
    // A signed claim has no loaders.
    const loads = groupBy(this.counted(imports), (each) =>
      loadedKeys(each).filter((key) => !this.signedClaims.has(key)),
    )
    this.entries = new Map([...loads].map(([key, own]) => [key, new ImportedEntry(key, own)]))
    // The fold keeps one event of each id, so events that share one are told apart by a suffix.
    this.copies = groupBy(imports, ({ event }) => [
      event.id.includes('~') || graph.isSharedId(event.id) ? `${event.id}~${hashContent(event)}` : event.id,
    ])
    const suffixed = [...this.copies.keys()].filter((id) => ID_SUFFIX.test(id))
    this.suffixed = groupBy(suffixed, (id) => [id.replace(ID_SUFFIX, '')])
  }

  resolve(): MemoryEvent[] {
    const imported = [...this.copies].flatMap(([id, copies]) => this.unwrap(id, copies) ?? [])
    const importedByKey = groupBy(imported, keysOf)
    const signed = [...this.signed.values()].map((event) => this.correctAbout(event, importedByKey))
    const all = [...signed, ...imported].map((event) => this.renameLinks(event))
    const allById = new Map(all.map((event) => [event.id, event]))
    return [
      ...all.map((event) => (isImported(event) ? this.limitLinks(event, allById) : event)),
      ...[...this.entries.values()].filter((entry) => entry.isDisputed()).flatMap(contestWordings),
    ]
  }

  private counted(imports: readonly ImportEvent[] = []): ImportEvent[] {
    return imports.filter((event) => this.graph.whyBarred(event) === undefined)
  }

  /** Makes one event out of all the import events that hold it. */
  private unwrap(id: string, copies: readonly ImportEvent[]): Imported | undefined {
    const [first] = copies
    if (!first) return undefined
    // The genuine event may have arrived since, and then stands in for its unsigned copy.
    const genuine = this.signed.get(first.event.id)
    if (genuine && hashContent(genuine) === hashContent(first.event)) return undefined

    const counted = this.counted(copies)
    const fallback = counted[0] ?? first
    const entry = this.entries.get(targetKey(fallback.event))
    const copy = counted.find(({ signer }) => entry?.loaders.has(signer)) ?? fallback
    const created = createdKey(copy.event)
    const event = {
      ...toImported(copy),
      ...(id !== copy.event.id && { id, ...(created !== undefined && { key: created }) }),
    }
    const barred = this.graph.whyBarred(copy)
    if (barred) return uncounted(event, barred)
    if (created !== undefined && this.signedClaims.has(created))
      return uncounted(event, 'its id is that of a signed claim')
    return this.limitEffect(event, counted, entry)
  }

  /** Cuts an event down to what its signers may do. `entry` is undefined if the event is about a signed claim. */
  private limitEffect(event: Imported, copies: ImportEvent[], entry: ImportedEntry | undefined): Imported {
    const key = targetKey(event)
    if (key === undefined) return event
    const signers = new Set(copies.map(({ signer }) => signer))
    if (entry && [...entry.loaders].every((loader) => signers.has(loader))) {
      const hides = event.type === 'redact' && this.signedAbout.has(key)
      return hides ? uncounted(event, 'it would hide signed events') : event
    }
    const loadsEntry = copies.some((copy) => loadedKeys(copy).includes(key))
    const isByFirstLoader = entry !== undefined && signers.has(entry.imports[0]?.signer ?? '')
    if (event.type === 'write' && loadsEntry) return event
    if (event.type === 'record' && event.about && loadsEntry)
      return isByFirstLoader ? event : uncounted(event, 'the record of another of its loaders is shown')

    // An `about` rewords its entry, so it stays only where the entry has no other wording.
    const { about: _about, ...withoutAbout } = event
    const keepsAbout = isByFirstLoader && entry.creations.length === 0 && !entry.hasRecord
    const bare: Imported = keepsAbout ? event : withoutAbout
    if (event.type === 'supersede') return { ...bare, imported: { ...bare.imported, asContest: true } }
    if (event.type === 'contest' || event.type === 'evidence') return bare
    const wording = createdKey(event) === key || event.type === 'record' ? findWording(event, key) : undefined
    const isKnownWording = wording && entry?.wordings().has(serialise(wording))
    const objection = isKnownWording ? undefined : describeObjection(event, key)
    if (objection) return { ...toContest(event, key, objection), ...(bare.about && { about: bare.about }) }
    const why = entry ? 'another key loaded its entry' : 'it is unsigned, and its entry is a signed claim'
    return uncounted(bare, why)
  }

  /** A signed event's `about` may repeat any wording that the loaders gave to a record, but may not invent one. */
  private correctAbout({ about, ...event }: MemoryEvent, imported: Map<string, Imported[]>): MemoryEvent {
    const entry = this.entries.get(targetKey(event))
    if (!entry || (entry.creations.length > 0 && !entry.hasRecord)) return event
    const counted = (imported.get(entry.key) ?? []).filter(({ imported: { why } }) => why === undefined)
    const records = counted
      .flatMap((each): ForeignRecord[] => (each.about && targetKey(each) === entry.key ? [each.about] : []))
      .sort((a, b) => (a.updatedAt + serialise(a) < b.updatedAt + serialise(b) ? 1 : -1))
    const [newest] = records
    if (!newest) return event
    const reworded = counted
      .flatMap((each) => findWording(each, entry.key) ?? [])
      .map(({ topics, text, related }) => ({ ...newest, topics, text, related }))
    const repeated = about && [...records, ...reworded].find((each) => serialise(each) === serialise(about))
    return { ...event, about: repeated ?? newest }
  }

  /** Points an event's links at the ids that the linked events are shown under. */
  private renameLinks(event: WithLinks): MemoryEvent {
    const rename = (id: string): string[] => {
      const bare = id.replace(ID_SUFFIX, '')
      if (this.copies.has(id)) return [id]
      return this.copies.has(bare) ? [bare] : [id, ...(this.suffixed.get(id) ?? [])]
    }
    const { seen, past, answers, pick, takes, type } = event
    const renamedPast = Object.entries(past ?? {}).flatMap(([id, was]) =>
      rename(id).map((each) => [each, was]),
    )
    return {
      ...event,
      seen: seen.flatMap(rename),
      ...(past && { past: Object.fromEntries(renamedPast) }),
      ...(takes !== undefined && { takes: rename(takes).at(-1) }),
      ...((type === 'resolve' || type === 'supersede') && answers && { answers: answers.flatMap(rename) }),
      ...(type === 'resolve' && pick !== undefined && { pick: rename(pick).at(-1) }),
    }
  }

  /** An imported event answers only its own loader's contests, and overrules no signed decision by having seen it. */
  private limitLinks(event: Imported & WithLinks, all: ReadonlyMap<string, MemoryEvent>): MemoryEvent {
    const { answers, pick, takes, imported } = event
    const isOwn = (id: string): boolean =>
      this.counted(this.copies.get(id)).some(({ signer }) => signer === imported.signer)
    const taken = takes !== undefined && !isOwn(takes) && { takes: undefined }
    if (!DECISIONS.includes(event.type)) return { ...event, ...taken }

    // Only the entry's own events are used, since which others are at hand depends on what else is being read.
    const key = targetKey(event) ?? ''
    const lookUp = (id: string): MemoryEvent[] => {
      const other = all.get(id)
      return other && keysOf(other).includes(key) ? [other] : []
    }
    const past = this.signedAbout.has(key) ? listAncestors(event.id, (id) => lookUp(id).flatMap(seenIds)) : []
    const decisions = past.flatMap(lookUp).filter(({ type }) => DECISIONS.includes(type))
    const picksSigned = event.type === 'resolve' && lookUp(pick ?? '').some((side) => !isImported(side))
    return {
      ...(picksSigned ? uncounted(event, 'it picks a signed side') : event),
      ...(Array.isArray(answers) && { answers: answers.filter(isOwn) }),
      ...taken,
      ...(!decisions.every(isImported) && {
        seen: decisions.filter(isImported).map(({ id }) => id),
        past: undefined,
      }),
    }
  }
}

/** Returns the events to fold. `events` must hold each entry with all that it replaces or is replaced by. */
export function resolveImports(events: MemoryEvent[], graph: GraphFacts): MemoryEvent[] {
  const isPlain = !events.some((event) => isImportEvent(event) || event.about)
  return isPlain ? events : new ImportResolver(events, graph).resolve()
}
