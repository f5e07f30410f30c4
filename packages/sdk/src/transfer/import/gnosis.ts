import type { ForeignRecord } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { fromGnosis } from '@mootbook/log/files'
import { derivedId, type Item, type Skip, skip } from './item.js'
import type { JsonLine } from './read.js'
import type { SourceFile } from './sources.js'

export function isGnosisLine(value: unknown): boolean {
  return isObject(value) && 'id' in value && 'text' in value && 'topics' in value && !('v' in value)
}

function itemOf(file: SourceFile, line: number, record: ForeignRecord): Item {
  const { key, topics, text, related, author, createdAt, updatedAt } = record
  return {
    identity: derivedId('gnosis', key, createdAt),
    key,
    file,
    line,
    content: { topics: topics.length > 0 ? topics : ['gnosis'], text, kind: 'note', related },
    fate: { is: 'live' },
    author,
    createdAt,
    updatedAt,
  }
}

type Lines = Iterable<JsonLine | Skip>

/** For each id that stands on several lines, as after a union merge, the line that was changed last. */
export function newestCopies(lines: Lines): Map<string, number> {
  const newest = new Map<string, { line: number; updatedAt: string }>()
  const repeated = new Map<string, number>()
  for (const each of lines) {
    if ('code' in each) continue
    const record = fromGnosis(each.value)
    if ('fault' in record) continue
    const other = newest.get(record.key)
    const isNewest = !other || other.updatedAt < record.updatedAt
    if (isNewest) newest.set(record.key, { line: each.line, updatedAt: record.updatedAt })
    if (other) repeated.set(record.key, isNewest ? each.line : other.line)
  }
  return repeated
}

export function* readGnosis(
  file: SourceFile,
  lines: Lines,
  newest: ReadonlyMap<string, number>,
): Generator<Item | Skip> {
  for (const each of lines) {
    if ('code' in each) {
      yield each
      continue
    }
    const record = fromGnosis(each.value)
    if ('fault' in record) {
      yield skip(file, 'MALFORMED', record.fault, each.line)
      continue
    }
    const taken = newest.get(record.key) ?? each.line
    yield taken === each.line
      ? itemOf(file, each.line, record)
      : skip(file, 'DUPLICATE', `line ${taken} has the same id, and is no older`, each.line)
  }
}
