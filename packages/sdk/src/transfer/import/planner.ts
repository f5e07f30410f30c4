// Matches each item against earlier imports, decides what it adds to the KB, and keeps the report.
import { type Evidence, type MemoryEvent, type MemoryStore, MootError } from '@mootbook/core'
import { checkName, checkWrite, type SecretFinder, shortestAlias } from '@mootbook/core/driver'
import { whyUncitable } from '../../citations/anchor.js'
import { formatFingerprint, takeFingerprint } from '../../citations/fingerprint.js'
import { formatRef, readSource, Source, type Unread } from '../../citations/source.js'
import type { MarkedEntries } from '../../promoted/markers.js'
import type { ImportedItem, ImportOutcome, ImportReport, SkipCode } from './api.js'
import { Blame } from './blame.js'
import { createEntry, EarlierImports, type KnownItem, type PlannedItem } from './events.js'
import { deriveId, type FoundFile, type Item, type Skip, shortHash, skip } from './importer.js'
import { readTextLines, type Sources } from './sources.js'
import { takeBack } from './undo.js'
import { planUpdate, skipped, type Update, type UpdateRequest } from './update.js'

/** How many items of one outcome or code, and how many notes, the report lists. */
const MAX_LISTED = 1000
/** After such a skip, an item that seems to have left the file may still be in it. */
const UNREAD: readonly SkipCode[] = ['MALFORMED', 'TOO_LARGE', 'UNREADABLE', 'UNRECOGNISED']
/** A file has the first of these that one of its items has. */
const FILE_OUTCOMES: readonly ImportOutcome[] = ['taken', 'updated', 'unchanged', 'skipped']
const TITLE_LENGTH = 100

interface Match {
  identity: string
  known: KnownItem | undefined
}

export class Planner {
  readonly earlier: EarlierImports = new EarlierImports()
  private readonly now: string = new Date().toISOString()
  /** How many items the report has of each outcome or code. */
  private readonly tally: Map<string, number> = new Map()
  private readonly blame: Blame = new Blame()
  /** By each file's name. */
  private readonly outcomes: Map<string, ImportOutcome> = new Map()
  /** The names of the files that were not read in full. */
  private readonly unread: Set<string> = new Set()
  /** By identity, the matches that `reserveKey` has made. */
  private readonly reserved: Map<string, Match> = new Map()
  // The next three go by the key of an item's first entry.
  /** The items that this import has met. */
  private readonly met: Set<string> = new Set()
  /** The earlier items that an item in a moved or copied file has been matched to. */
  private readonly claimed: Set<string> = new Set()
  /** The new entries that this import has given to earlier items. */
  private readonly latest: Map<string, string> = new Map()
  /** Updates to a signed store, whose policy decides only after the load whether they count. */
  private readonly pending: { item: PlannedItem; update: Update }[] = []
  /** The next item is likely to cite the same file. */
  private lastCited: { path: string; source: Source | Unread } | undefined

  constructor(
    private readonly sources: Sources,
    private readonly report: ImportReport,
    private readonly marked: MarkedEntries,
    /** Undefined if credentials are allowed. */
    readonly findSecret: SecretFinder | undefined,
  ) {}

  /**
   * For links between items: returns the key of an item's first entry before the item is planned.
   * Returns undefined if it has no entry and will get none.
   */
  reserveKey(item: Item, isImported: boolean): string | undefined {
    const match = this.match(item)
    this.reserved.set(item.identity, match)
    const { known, identity } = match
    const getsEntry = isImported && !item.doubt && !this.findFault(item)
    const first = item.writtenFrom ?? known?.item ?? (getsEntry ? identity : undefined)
    return first === undefined || this.earlier.removed.has(known?.entry ?? first) ? undefined : first
  }

  /** Returns the events of a new item, or for one that may have changed, the request to pass to `update`. */
  plan(given: Item): MemoryEvent[] | UpdateRequest {
    const { earlier, now } = this
    const item = this.prepare(given)
    const { file, line, first, key, known, likeness } = item
    if (item.writtenFrom !== undefined) {
      // Its content is not stored, but a record's deciders and status go into the entry's history.
      const fault = item.fate.is !== 'live' && this.findFault(item)
      return fault ? this.done({ outcome: 'skipped', ...fault }) : { item, evidence: [], now }
    }
    const place = { file: file.name, line, id: shortestAlias(first) }
    const title = item.content.text.slice(0, TITLE_LENGTH).split('\n', 1)[0]
    if (this.met.has(first))
      return this.done({
        outcome: 'skipped',
        code: 'DUPLICATE',
        message: 'it repeats an earlier item',
        ...place,
      })
    this.met.add(first)

    const isRemoved = earlier.removed.has(known?.entry ?? first)
    const isElsewhere = known !== undefined && known.origin !== file.origin
    // An item that is identified by its words is one entry in any file, and follows the file that it came from.
    const isSame = known?.version === item.version || (isElsewhere && key === undefined && !likeness)
    const isMoved = isElsewhere && likeness !== undefined && file.inProject !== undefined
    if (known && isSame && !isMoved && !isRemoved)
      return this.done({ outcome: 'unchanged', ...place, id: shortestAlias(known.entry), title })
    const fault = (known ? undefined : item.doubt) ?? this.findFault(item)
    if (fault) return this.done({ outcome: 'skipped', ...fault })

    for (const message of item.notes ?? [])
      if (this.report.notes.length < MAX_LISTED) this.report.notes.push({ file: file.name, line, message })
    const evidence = this.cite(item).map((each) => ({ ...each, imported: true }))
    this.attribute(item)
    if (known || isRemoved || earlier.foreign.has(first)) return { item, evidence, now }
    if (key !== undefined)
      earlier.addForeign({ key, createdAt: item.createdAt ?? '', text: item.content.text })
    this.count({ outcome: 'taken', ...place, title, ...this.preview(item) })
    return createEntry(item, [...evidence, ...(item.evidence ?? [])])
  }

  /** Reads an item's entry, and returns the events that update it. `isAgent` is for one that may only propose. */
  async update(store: MemoryStore, request: UpdateRequest, isAgent: boolean): Promise<MemoryEvent[]> {
    const { item } = request
    const { fate, first, known } = item
    // A replacement that came back into force has a new entry, and its first one stays retired.
    if (fate.is === 'superseded')
      fate.byNow = this.latest.get(fate.by) ?? this.earlier.items.get(fate.by)?.entry
    let update = await planUpdate(store, this.marked, request)
    if (isAgent && update.events.some(({ type }) => type !== 'evidence')) {
      const why =
        'it would change or settle an entry that is here, which only a person can. Ask one to run this import'
      update = skipped(known?.entry ?? first, why, 'NEEDS_PERSON')
    }
    if (update.key !== first) this.latest.set(first, update.key)
    if (store.ledger && update.outcome === 'updated') this.pending.push({ item, update })
    else this.countUpdate(item, update)
    return update.events
  }

  /** Deals with the earlier items that this import did not meet, and completes the report. */
  async finish(store: MemoryStore, files: readonly FoundFile[], isAgent: boolean): Promise<void> {
    for (const { item, update } of this.pending) {
      const key = item.known?.entry ?? item.first
      const { uncounted, contests } = (await store.get({ id: key })).entry
      const isOverruled = [...uncounted, ...contests].some(({ id }) =>
        update.events.some((event) => event.id === id),
      )
      const why = 'another key imported or signed its entry, so the update counts as a contest at most'
      this.countUpdate(item, isOverruled ? skipped(key, why) : update)
    }
    const { earlier, sources, report } = this
    const byName = new Map(files.map((file) => [file.name, file]))
    const misread: KnownItem[] = []
    for (const known of earlier.items.values()) {
      const { item, entry, origin, undone, alias = item, likeness } = known
      if (this.met.has(item) || undone || earlier.removed.has(entry) || !sources.covers(origin)) continue
      const name = sources.listed.get(origin)
      if (name === undefined ? sources.isStillInProject(origin) : this.unread.has(name)) continue
      // A file that was read as notes and is a record now, or the other way round, must not be here twice.
      const { format, kind } = byName.get(name ?? '') ?? {}
      const isRead = this.outcomes.get(name ?? '') !== 'skipped' || kind === 'template' || kind === 'index'
      const isMisread =
        likeness && format && isRead && (format === 'adr' || alias === deriveId('adr', origin))
      const message = 'it is no longer in its source, and stays as it is'
      if (isMisread && !isAgent) misread.push(known)
      else if ((isRead || format !== 'adr') && !earlier.retired.has(entry))
        this.count({ outcome: 'gone', ...this.locate(known), message })
    }
    await this.remove(store, misread, 'its file is now read in another way')

    for (const file of files) {
      const { name, format, kind } = file
      if (!this.outcomes.has(name)) this.skip(skip(file, 'EMPTY', 'it holds nothing to import'))
      if (kind !== 'template' && kind !== 'index') report.formats[format] = (report.formats[format] ?? 0) + 1
    }
    for (const [file, outcome] of this.outcomes)
      report.files.push({ file, outcome, format: byName.get(file)?.format })
  }

  /** Takes back what earlier imports of the path brought. */
  async undo(store: MemoryStore, path: string): Promise<void> {
    const { earlier, sources } = this
    for await (const batch of store.dump()) earlier.add(batch)
    // Listing the files finds those that are excluded.
    sources.listFiles()
    const brought = [...earlier.items.values()].filter(({ origin }) => sources.covers(origin))
    if (brought.length === 0)
      throw new MootError(
        'NOT_FOUND',
        `No entry here was imported from ${JSON.stringify(path)}. Give the path that the import was given. What an export brought cannot be taken back.`,
      )
    await this.remove(
      store,
      brought.filter(({ entry, undone }) => !undone && !earlier.removed.has(entry)),
    )
  }

  private async remove(store: MemoryStore, items: readonly KnownItem[], message?: string): Promise<void> {
    const events: MemoryEvent[] = []
    const linked = this.earlier.listLinked()
    for (const known of items.toSorted((a, b) => a.origin.localeCompare(b.origin))) {
      const keys = known.keys.filter((key) => !this.earlier.removed.has(key))
      const result = keys.some((key) => linked.has(key))
        ? undefined
        : await takeBack(store, { ...known, keys }, (origin) => this.sources.covers(origin))
      const place = this.locate(known)
      const why = 'it has been changed, discussed, pinned or linked here, so it stays'
      events.push(...(result ?? []))
      if (result) this.count({ outcome: 'removed', ...place, message })
      else this.count({ outcome: 'skipped', ...place, code: 'CHANGED_HERE', message: why })
    }
    if (events.length > 0 && !this.report.dryRun) await store.load({ batches: [{ events }] })
  }

  private locate({ origin, entry }: KnownItem): { file: string; id: string } {
    const { sources } = this
    const file = sources.listed.get(origin) ?? sources.toProjectPath(origin) ?? origin.replace(/.*[/:]/, '')
    return { file, id: shortestAlias(entry) }
  }

  /** Reports a file or a line that gave no item. */
  skip(skipped: Skip): void {
    if (UNREAD.includes(skipped.code)) this.unread.add(skipped.file)
    this.count({ outcome: 'skipped', ...skipped })
  }

  count(item: ImportedItem): void {
    const kind = item.code ?? item.outcome
    const before = this.tally.get(kind) ?? 0
    this.tally.set(kind, before + 1)
    this.report[item.outcome]++
    const rank = FILE_OUTCOMES.indexOf(item.outcome)
    if (rank >= 0 && rank <= FILE_OUTCOMES.indexOf(this.outcomes.get(item.file) ?? 'skipped'))
      this.outcomes.set(item.file, item.outcome)
    if (before < MAX_LISTED) this.report.items.push(item)
  }

  /** Counts an item that adds no events. */
  private done(item: ImportedItem): MemoryEvent[] {
    this.count(item)
    return []
  }

  private countUpdate(item: Item, { events, key, ...outcome }: Update): void {
    const place = { file: item.file.name, line: item.line, id: shortestAlias(key) }
    this.count({ ...outcome, ...place, ...(events.length > 0 && this.preview(item)) })
  }

  private preview({ content: { text } }: Item): Pick<ImportedItem, 'text'> {
    return this.report.dryRun ? { text } : {}
  }

  /** Says why an item cannot be an entry, if it cannot. */
  private findFault({ file, line, content, evidence, author, likeness }: Item): Skip | undefined {
    try {
      checkWrite({ ...content, evidence })
      if (author !== undefined) checkName(author, 'author')
    } catch (error) {
      if (!(error instanceof MootError)) throw error
      const code = error.code === 'TOO_LARGE' ? error.code : 'MALFORMED'
      return skip(file, code, `its ${error.message.replace(/\.$/, '')}`, line)
    }
    const secret = this.findSecret?.({ author, name: file.name, ...content, evidence })
    if (!secret) return undefined
    // The finder counts the lines of the entry's text, which are not the file's.
    const why = `its ${secret.replace(/, at line \d+$/, '')}`
    const lines = likeness === undefined ? [] : readTextLines(file)
    const holds = (each: string, at: number): boolean =>
      at + 1 >= line && this.findSecret?.(each) !== undefined
    const found = Array.isArray(lines) ? lines.findIndex(holds) + 1 : 0
    return skip(file, 'SECRET', found > 0 ? `${why}, at line ${found}` : why, found || line)
  }

  /** Gives a new item the author and date of its oldest line, and a changed one the author of its newest. */
  private attribute(item: PlannedItem): void {
    if (item.cites === undefined || this.report.dryRun || (item.author && item.createdAt)) return
    const commit = item.known ? this.blame.findNewest(item) : this.blame.listCommits(item)[0]
    if (!commit || this.findSecret?.(commit.author)) return
    item.author ??= commit.author
    item.createdAt ??= commit.at
  }

  private prepare(item: Item): PlannedItem {
    const { content, fate, file, cited, writtenFrom, key } = item
    const match = this.reserved.get(item.identity) ?? this.match(item)
    const known = writtenFrom === undefined ? match.known : undefined
    const first = writtenFrom ?? known?.item ?? key ?? match.identity
    const status = fate.is === 'superseded' ? fate.by : fate.is
    const version = shortHash(
      content,
      status,
      file.inProject === undefined ? undefined : cited,
      ...(item.evidence ?? []),
    )
    // Several times quicker than a spread that adds fields.
    return Object.assign({ first, version, known }, item, {
      identity: match.identity,
      content: item.topics ? { ...content, topics: item.topics } : content,
    })
  }

  /** Finds what an item was at the last import: by its key, by its identity, or in a file that was moved or copied. */
  private match({ identity: given, key, likeness, file }: Item): Match {
    const { earlier, sources } = this
    let identity = given
    let known = key === undefined ? earlier.findByIdentity(identity) : earlier.items.get(key)
    // An item that was taken back starts afresh, with a new identity. So does a new file at a path that another has
    // moved away from, which must not take over its entries.
    while (known && key === undefined && (known.undone || (likeness && known.origin !== file.origin))) {
      const next = earlier.findByIdentity(deriveId(identity))
      if (!next && !known.undone && !sources.isStillInProject(known.origin)) break
      identity = deriveId(identity)
      known = next
    }
    if (known || likeness === undefined) return { identity, known }
    known = earlier.byLikeness.get(likeness)?.find(({ item, origin }) => {
      const keepsItsFile =
        sources.listed.has(origin) || (file.inProject !== undefined && sources.isStillInProject(origin))
      return !keepsItsFile && !this.claimed.has(item)
    })
    if (known) this.claimed.add(known.item)
    return { identity, known }
  }

  private cite({ cites, file: { name, inProject: path } }: Item): Evidence[] {
    if (cites === undefined) return []
    // As plain words, since a path would be looked for in the project, and a full one is private.
    if (path === undefined) return [{ ref: `${name} (outside the project)` }]
    if (cites === 'name') return [{ ref: path }]
    const { root, marks } = this.sources
    if (this.lastCited?.path !== path) this.lastCited = { path, source: readSource(root, path) }
    const { source } = this.lastCited
    const citation = cites === 'file' ? { path } : { path, ...cites }
    if (!(source instanceof Source) || whyUncitable(source, citation)) return [{ ref: path }]
    const fingerprint = formatFingerprint({ ...takeFingerprint(source, citation), project: marks })
    return [{ ref: formatRef(citation), fingerprint }]
  }
}
