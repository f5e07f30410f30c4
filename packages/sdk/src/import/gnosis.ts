import type { ForeignRecord } from '@mootbook/core'
import { isObject } from '@mootbook/core/internal'
import { fromGnosis } from '@mootbook/store-jsonl/internal/system'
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

export function* readGnosis(file: SourceFile, lines: Iterable<JsonLine | Skip>): Generator<Item | Skip> {
  for (const each of lines) {
    if ('code' in each) {
      yield each
      continue
    }
    const record = fromGnosis(each.value)
    yield 'fault' in record
      ? skip(file, 'MALFORMED', record.fault, each.line)
      : itemOf(file, each.line, record)
  }
}
