import { findSecret, keysOf, type MemoryEvent, type Stored } from '@mootbook/core'
import { shortestAlias } from '@mootbook/core/driver'
import { readExport } from '../export/lossless.js'
import { type Earlier, versionOf } from './earlier.js'
import { skip } from './item.js'
import { type JsonLine, jsonLines } from './read.js'
import type { SourceFile } from './sources.js'
import type { Tally } from './tally.js'

interface Reading {
  file: SourceFile
  earlier: Earlier
  tally: Tally
  refusesSecrets: boolean
  onRead(share: number): void
}

/**
 * The entries that hold a credential, with their whole lines of replacement: to leave out one event
 * could drop a contest, or bring back what was replaced.
 */
async function secretEntries({ file, tally }: Reading): Promise<Set<string>> {
  const secrets = new Map<string, string>()
  const links = new Map<string, string[]>()
  const lines = (function* () {
    for (const each of jsonLines(file)) if ('value' in each) yield each
  })()
  for await (const { events, records = [] } of readExport(lines, () => {})) {
    for (const item of [...events, ...records]) {
      const keys = 'id' in item ? keysOf(item) : [item.key]
      for (const key of keys.length > 1 ? keys : []) links.set(key, [...(links.get(key) ?? []), ...keys])
      const secret = findSecret(item)
      if (secret)
        for (const key of keys.length > 0 ? keys : [(item as MemoryEvent).id])
          secrets.set(key, `its ${secret}`)
    }
  }
  for (const [key, why] of secrets) {
    tally.add({ outcome: 'skipped', id: shortestAlias(key), ...skip(file, 'SECRET', why) })
    for (const other of links.get(key) ?? [])
      if (!secrets.has(other))
        secrets.set(other, 'it replaces, or is replaced by, an entry that holds a credential')
  }
  return new Set(secrets.keys())
}

/** A Mootbook export is history already, and goes in as it is. It is counted by entry. */
export async function* readHistory(reading: Reading): AsyncGenerator<Stored> {
  const { file, earlier, tally, onRead } = reading
  const left = reading.refusesSecrets ? await secretEntries(reading) : new Set<string>()
  const lines = (function* (): Generator<JsonLine> {
    for (const each of jsonLines(file, onRead)) {
      if ('value' in each) yield each
      else tally.add({ outcome: 'skipped', ...each })
    }
  })()
  const grows = new Map<string, boolean>()
  const isNew = (id: string, keys: readonly string[]): boolean => {
    if ([id, ...keys].some((key) => left.has(key))) return false
    const isHeld = earlier.held.has(id)
    earlier.held.add(id)
    for (const key of keys) grows.set(key, !isHeld || grows.get(key) === true)
    return !isHeld
  }
  const onFault = (line: number, why: string): void =>
    tally.add({ outcome: 'skipped', ...skip(file, 'MALFORMED', why, line) })
  for await (const { events, records = [] } of readExport(lines, onFault)) {
    const fresh = events.filter((event) => isNew(event.id, keysOf(event)))
    // The copies of one record go in together, or not at all.
    const changed = new Set(
      records.filter((record) => isNew(versionOf(record), [record.key])).map(({ key }) => key),
    )
    yield { events: fresh, records: records.filter(({ key }) => changed.has(key)) }
  }
  for (const [key, hasGrown] of grows) {
    const outcome = !hasGrown ? 'unchanged' : earlier.keys.has(key) ? 'updated' : 'taken'
    earlier.keys.add(key)
    tally.add({ outcome, file: file.name, id: shortestAlias(key) })
  }
}
