import { findSecret, type MemoryEvent, type MemoryStore, MootError } from '@mootbook/core'
import { checkName, checkWrite, shortestAlias } from '@mootbook/core/driver'
import type { ImportedItem } from './api.js'
import type { Earlier, Known } from './earlier.js'
import { firstEvents, type Placed } from './events.js'
import { citing } from './evidence.js'
import { derivedId, type Item, type Skip, shortHash, skip } from './item.js'
import type { Home, Sources } from './sources.js'
import type { Tally } from './tally.js'
import { planUpdate, type UpdateRequest } from './update.js'

const NAME: RegExp = /^[^\p{C}\s]{1,64}$/u

export interface PlannerOptions {
  home: Home
  sources: Sources
  /** Of the files that are being imported. */
  origins: ReadonlySet<string>
  earlier: Earlier
  refusesSecrets: boolean
  /** Whether an agent that may only propose is running the import. */
  isAgent: boolean
  tally: Tally
}

/** Decides what each item adds to the KB, and counts it. */
export class Planner {
  private readonly options: PlannerOptions
  private readonly cite: ReturnType<typeof citing>
  private readonly now: string = new Date().toISOString()
  /** The key of each item's first entry, for the items that others may link to. */
  private readonly firsts: Map<string, string> = new Map()
  /** The first entries of the items that this import has met. */
  private readonly met: Set<string> = new Set()
  /** The entries that this import has left items with, by their first entries. */
  private readonly latest: Map<string, string> = new Map()
  private readonly twinned: Set<string> = new Set()
  private readonly unjudged: {
    request: UpdateRequest
    what: Omit<ImportedItem, 'file'>
    entry: string
    ids: string[]
  }[] = []
  /** The ids in the file at hand that another entry has here, and what they become. */
  private renamed: Map<string, string> = new Map()
  /** The origins of which something was skipped, or that were not read: what seems to have left them may not have. */
  readonly doubtful: Set<string> = new Set()

  constructor(options: PlannerOptions) {
    this.options = options
    this.cite = citing(options.home)
  }

  /** Why an item cannot be an entry, if it cannot. */
  faultIn({ file, line, content, author, key }: Item): Skip | undefined {
    try {
      checkWrite(content)
      if (key !== undefined && !NAME.test(key)) throw new MootError('INVALID_INPUT', 'id is not a name.')
      if (author !== undefined) checkName(author, 'author')
    } catch (error) {
      if (!(error instanceof MootError)) throw error
      const code = error.code === 'TOO_LARGE' ? error.code : 'MALFORMED'
      return skip(file, code, `its ${error.message.replace(/\.$/, '')}`, line)
    }
    const secret = this.options.refusesSecrets && findSecret({ author, name: file.name, ...content })
    return secret ? skip(file, 'SECRET', `its ${secret}`, line) : undefined
  }

  /** Lets other items link to this one. With `isImported` false, only if the KB has it already. */
  expect(item: Item, isImported: boolean, promotedFrom?: string): boolean {
    const known = this.knownAs(item)
    const first = promotedFrom ?? known?.item ?? (isImported ? this.identityOf(item) : undefined)
    if (first === undefined || this.options.earlier.removed.has(known?.entry ?? first)) return false
    this.firsts.set(item.identity, first)
    return true
  }

  /** Finds the ids of a Gnosis file that stand for other entries here, before any link to them is followed. */
  beginFile(items: () => Iterable<Item | Skip>): void {
    this.renamed = new Map()
    const { earlier } = this.options
    if (!earlier.hasEntries) return
    for (const item of items()) {
      if ('code' in item || item.key === undefined) continue
      const holder = earlier.named.get(item.key)
      const isOther =
        holder && holder.createdAt !== item.createdAt && holder.text !== shortHash(item.content.text)
      const key = this.sourceOf(item) ?? (isOther ? item.key + item.identity.slice(0, 3) : undefined)
      if (key !== undefined) this.renamed.set(item.key, key)
    }
  }

  skip(skipped: Skip): void {
    this.options.tally.add({ outcome: 'skipped', ...skipped })
  }

  /** The events of a new item, or none. For one that may have changed, what `update` needs. */
  plan(given: Item): MemoryEvent[] | UpdateRequest {
    const first = this.sourceOf(given)
    return first === undefined ? this.planOwn(given) : this.planWrittenOut(given, first)
  }

  private sourceOf({ writtenFrom, key, createdAt }: Item): string | undefined {
    return key === undefined ? writtenFrom : this.options.earlier.sourceOfLine(key, createdAt)
  }

  private planWrittenOut(given: Item, first: string): MemoryEvent[] | UpdateRequest {
    // A record's deciders and status go into the entry's history.
    const fault = given.fate.is !== 'live' && this.faultIn(given)
    if (fault) {
      this.skip(fault)
      return []
    }
    const item = { ...this.place(given, undefined), first, writtenFrom: first }
    return { item, known: undefined, evidence: [], isCopy: true, now: this.now }
  }

  private planOwn(given: Item): MemoryEvent[] | UpdateRequest {
    const { earlier, tally } = this.options
    const known = this.knownAs(given)
    const item = this.place(given, known)
    const { file, line, first, key } = item
    const isRemoved = earlier.removed.has(known?.entry ?? first)
    const isRepeat = this.met.has(first)
    this.met.add(first)
    if (isRepeat)
      return this.counted(item, {
        outcome: 'skipped',
        code: 'DUPLICATE',
        message: 'it repeats an earlier item',
      })
    if (key !== undefined && key !== first && !known)
      tally.note({ file: file.name, line }, `Another entry has the id ${key}, so this one is ${first}.`)

    // A statement that stands in two files is one entry, which follows the file that it came from.
    const isElsewhere = known && known.origin !== file.origin
    const isSame = known?.version === item.version || (isElsewhere && key === undefined && !item.likeness)
    const isMoved = isElsewhere && item.likeness !== undefined && file.inProject !== undefined
    if (isSame && !isMoved && !isRemoved) return this.counted(item, { outcome: 'unchanged' }, known?.entry)
    const fault = (known ? undefined : item.doubt) ?? this.faultIn(item)
    if (fault) {
      this.skip(fault)
      return []
    }
    for (const note of item.notes ?? []) tally.note({ file: file.name, line }, note)
    const evidence = this.cite(item)
    if (known || isRemoved || earlier.named.has(first)) {
      const isCopy = Boolean(isElsewhere) && item.likeness !== undefined && file.inProject === undefined
      return { item, known, evidence, isCopy: isCopy && known?.likeness === item.likeness, now: this.now }
    }
    if (key !== undefined)
      earlier.name({ key: first, createdAt: item.createdAt ?? '', text: item.content.text })
    this.counted(item, { outcome: 'taken' })
    return firstEvents(item, evidence, this.now)
  }

  async update(store: MemoryStore, request: UpdateRequest): Promise<MemoryEvent[]> {
    const { fate, first } = request.item
    // A record that came back into force has a new entry, and its first one stays retired.
    if (fate.is === 'superseded')
      fate.byNow = this.latest.get(fate.by) ?? this.options.earlier.items.get(fate.by)?.entry
    const {
      events,
      outcome,
      entry,
      why,
      code = 'CHANGED_HERE',
    } = await planUpdate(store, request, this.options.isAgent)
    if (entry !== first) this.latest.set(first, entry)
    const what = { outcome, ...(outcome === 'skipped' && { code }), ...(why && { message: why }) }
    if (store.ledger && outcome === 'updated')
      this.unjudged.push({ request, what, entry, ids: events.map(({ id }) => id) })
    else this.counted(request.item, what, entry)
    return events
  }

  /** Counts the updates to a signed store, whose policy decides only once they are loaded whether they take effect. */
  async countJudged(store: MemoryStore): Promise<void> {
    for (const { request, what, entry, ids } of this.unjudged) {
      const key = request.known?.entry ?? request.item.first
      const { uncounted, contests } = (await store.get({ id: key })).entry
      const message = 'another key imported or signed its entry, so the update counts as a contest at most'
      if ([...uncounted, ...contests].some(({ id }) => ids.includes(id)))
        this.counted(request.item, { outcome: 'skipped', code: 'CHANGED_HERE', message }, key)
      else this.counted(request.item, what, entry)
    }
  }

  /** Lists the live entries whose items were not met, though their files were looked for. */
  countLeft(): void {
    const { earlier, sources, tally } = this.options
    for (const { item, entry, origin } of earlier.items.values()) {
      if (this.met.has(item) || earlier.removed.has(entry) || earlier.retired.has(entry)) continue
      const isUnread =
        this.doubtful.has(origin) || (!this.options.origins.has(origin) && sources.isStillInProject(origin))
      if (!sources.covers(origin) || isUnread) continue
      const file = sources.pathOf(origin) ?? origin.slice(origin.lastIndexOf('/') + 1)
      tally.add({
        outcome: 'gone',
        file,
        id: shortestAlias(entry),
        message: 'it is no longer in its source, and stays as it is',
      })
    }
  }

  private counted(
    { file, line, first }: Placed,
    what: Omit<ImportedItem, 'file'>,
    entry: string = first,
  ): MemoryEvent[] {
    const { tally } = this.options
    if (tally.lists(what)) tally.add({ ...what, file: file.name, line, id: shortestAlias(entry) })
    else tally.count(what)
    return []
  }

  /** A new file at the path that another has moved away from must not take over its entries. */
  private identityOf({ identity, likeness, file }: Item): string {
    const { earlier, sources } = this.options
    for (let own = identity; ; own = derivedId(own)) {
      const origin = likeness && earlier.byIdentity(own)?.origin
      if (!origin || origin === file.origin) return own
      if (!sources.isStillInProject(origin) && !earlier.byIdentity(derivedId(own))) return own
    }
  }

  private keyOf(id: string): string {
    return this.renamed.get(id) ?? id
  }

  /** The item that this one was at the last import: under its own identity, or else in a file that was copied or moved. */
  private knownAs(item: Item): Known | undefined {
    const { earlier, sources, origins } = this.options
    if (item.key !== undefined) return earlier.items.get(this.keyOf(item.key))
    const known = earlier.byIdentity(this.firsts.get(item.identity) ?? this.identityOf(item))
    if (known || this.firsts.has(item.identity)) return known
    const twin = earlier.like(item.likeness).find(({ item: first, origin }) => {
      const isOwnFile =
        origins.has(origin) || (item.file.inProject !== undefined && sources.isStillInProject(origin))
      return !isOwnFile && !this.twinned.has(first)
    })
    if (twin) this.twinned.add(twin.item)
    return twin
  }

  private place(item: Item, known: Known | undefined): Placed {
    const { key, cited, file } = item
    const identity = this.identityOf(item)
    const related = item.content.related.flatMap((id) =>
      key === undefined ? (this.firsts.get(id) ?? []) : this.keyOf(id),
    )
    const content = { ...item.content, related }
    let { fate, notes } = item
    if (fate.is === 'superseded') {
      const by = this.firsts.get(fate.by)
      if (by === undefined)
        notes = [
          ...(notes ?? []),
          `${fate.note} That is not imported, so until it is, this one is retracted.`,
        ]
      fate = by === undefined ? { is: 'retracted', note: fate.note } : { ...fate, by }
    }
    const fateSays = fate.is === 'superseded' ? fate.by : fate.is
    const version = shortHash(content, fateSays, file.inProject === undefined ? undefined : cited)
    const first = known?.item ?? (key === undefined ? identity : this.keyOf(key))
    // Several times quicker than a spread that adds fields.
    return Object.assign({ version, first }, item, { identity, content, fate, notes })
  }
}
