import {
  type CountingRule,
  type Entry,
  eventFault,
  type ForeignRecord,
  keysOf,
  type MemoryEvent,
} from '@mootbook/core'
import { groupBy, isObject, Reader, shortestAlias } from '@mootbook/core/driver'
import {
  findItems,
  type Log,
  type LogExtension,
  type LogItem,
  type LogLine,
  NO_ENTRY,
  openLog,
} from '@mootbook/log'
import { fromGnosis, GNOSIS_FILE } from '@mootbook/log/files'
import { attributed, forgeryOf, isCarrier, openSignedLog } from '@mootbook/store-claims/internal'
import type { ProjectOptions } from '../open-project.js'
import type { Range } from './range.js'
import { holdsFile, type Location, type Tree } from './tree.js'

/** A KB in a commit, or in the working tree, told by how it differs from the working tree. */
export interface Version {
  location: Location | undefined
  /** Whether this version has the file as the working tree does. */
  shares(file: string): boolean
  /** The lines of its other files, by key. */
  own: Map<string, LogItem[]>
  /** The keys of the entries that have a line which only one side holds. */
  differingKeys: string[]
}

/** Some entries of one version, as `fold` takes them. */
export interface Foldable {
  events: MemoryEvent[]
  records?: ForeignRecord[]
  rule?: CountingRule
}

export function serialise(item: LogItem): string {
  return JSON.stringify('event' in item ? item.event : item.record)
}

/** In a signed KB, the imported event that a signed one carries. Otherwise the event itself. */
export function unwrap(event: MemoryEvent, location: Location | undefined): MemoryEvent {
  return location?.isSigned && isCarrier(event) ? event.event : event
}

function listKeys(item: LogItem, location: Location | undefined): string[] {
  const keys = 'event' in item ? keysOf(unwrap(item.event, location)) : [item.record.key]
  return keys.length > 0 ? keys : [NO_ENTRY]
}

function parseItem(line: LogLine): LogItem | undefined {
  if (!('value' in line)) return undefined
  const { file, value } = line
  if (file !== GNOSIS_FILE) return eventFault(value) ? undefined : { file, event: value as MemoryEvent }
  const record = fromGnosis(value)
  return 'fault' in record ? undefined : { file, record }
}

/**
 * One KB across git's history. Only files that differ from the working tree are read from git. The rest comes from
 * the store's index, which also has the events that live in a safety copy alone.
 */
export class KbVersions {
  readonly name: string
  readonly working: Version
  /** Absent if the working tree keeps this KB outside the repository, or no longer has it. */
  readonly log: Log | undefined
  private readonly range: Range
  private readonly extension: LogExtension | undefined

  constructor(name: string, location: Location | undefined, range: Range, options: ProjectOptions) {
    this.name = name
    this.range = range
    this.working = { location, shares: () => true, own: new Map(), differingKeys: [] }
    if (!location) return
    const { onWarning, onProgress } = options
    const settings = { root: range.root, logDir: location.logDir, onWarning, onProgress }
    const signed = location.isSigned ? openSignedLog(settings) : undefined
    this.extension = signed?.extension
    this.log = signed?.log ?? openLog({ ...settings, layout: location.isGnosis ? 'gnosis' : 'own' })
  }

  async at({ kbs, files }: Tree): Promise<Version> {
    const location = kbs.get(this.name)
    const held = files.filter(({ name }) => holdsFile(location, name))
    const shared = new Set(
      held.flatMap(({ name, differs }) => (!differs && holdsFile(this.working.location, name) ? name : [])),
    )
    const here = await this.find({ exceptFiles: [...shared] })
    const linesHere = new Set(here.map(serialise))
    const there: LogItem[] = []
    for (const line of await this.range.git.linesOf(held.filter(({ name }) => !shared.has(name)))) {
      const item = parseItem(line)
      if (!item) continue
      const needsProof = location?.isSigned && !(this.extension && linesHere.has(serialise(item)))
      if (!needsProof || ('event' in item && !forgeryOf(item.event))) there.push(item)
    }
    const linesThere = new Set(there.map(serialise))
    const differingKeys = [
      ...there.flatMap((item) => (linesHere.has(serialise(item)) ? [] : listKeys(item, location))),
      ...here.flatMap((item) =>
        linesThere.has(serialise(item)) ? [] : listKeys(item, this.working.location),
      ),
    ]
    const own = groupBy(there, (item) => listKeys(item, location))
    return { location, shares: (file) => shared.has(file), own, differingKeys }
  }

  /** Each version's lines for these entries, and for all that they replace or are replaced by in any version. */
  async read(versions: readonly Version[], keys: readonly string[]): Promise<LogItem[][]> {
    const found = versions.map((): LogItem[] => [])
    const asked = new Set(keys)
    for (let next = [...asked]; next.length > 0; ) {
      const [round, here] = [next, await this.find({ keys: next })]
      next = []
      for (const [at, { own, shares, location }] of versions.entries()) {
        for (const item of [
          ...here.filter(({ file }) => shares(file)),
          ...round.flatMap((key) => own.get(key) ?? []),
        ]) {
          found[at]?.push(item)
          for (const key of listKeys(item, location)) if (!asked.has(key) && asked.add(key)) next.push(key)
        }
      }
    }
    return found
  }

  /** Signed events are judged by the policy that the working tree has, if it still has the signed KB. */
  async prepare(items: readonly LogItem[], location: Location | undefined): Promise<Foldable> {
    const stored = items.flatMap((item) => ('event' in item ? [item.event] : []))
    const records = items.flatMap((item) => ('record' in item ? [item.record] : []))
    const { log, extension } = this
    if (!location?.isSigned) return { events: stored, ...(location?.isGnosis && { records }) }
    if (!log || !extension)
      return { events: stored.map((event) => (isCarrier(event) ? attributed(event) : event)) }
    return log.read((tables) => {
      const events = extension.present(tables, stored)
      return { events, rule: extension.rule(tables, events) }
    })
  }

  /** The lines that a signed KB skips as forged although they have one of these ids. */
  findForgeries(ids: ReadonlySet<string>): Map<string, { file: string; event: MemoryEvent }> {
    const forged = new Map<string, { file: string; event: MemoryEvent }>()
    if (!this.extension || ids.size === 0) return forged
    this.log?.eachLine((line) => {
      const item =
        'value' in line && isObject(line.value) && ids.has(String(line.value.id)) && parseItem(line)
      if (item && 'event' in item) forged.set(item.event.id, item)
    })
    return forged
  }

  /** These entries as the store has them now, by key. */
  async readEntries(keys: readonly string[]): Promise<Map<string | undefined, Entry>> {
    if (!this.log) return new Map()
    const reader = new Reader(this.log.driver)
    const entries = await reader.entries([...new Set(keys)])
    const present = await reader.presenterOfStored(entries)
    return new Map(entries.map((entry) => [entry.key, { ...present(entry), kb: this.name }]))
  }

  /** Maps each key to the id that people see. */
  async aliases(keys: readonly string[]): Promise<(key: string) => string> {
    return this.log ? new Reader(this.log.driver).aliases(keys) : shortestAlias
  }

  private async find(which: Parameters<typeof findItems>[1]): Promise<LogItem[]> {
    return (await this.log?.read((tables) => findItems(tables, which))) ?? []
  }
}
