import type { Content } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { derivedId, type Item, type Skip, skip, topicsFrom } from './item.js'
import type { JsonLine } from './read.js'
import type { SourceFile } from './sources.js'

const TOPIC = 'mcp-memory'

/** What a line says, by the words that identify it, or why it cannot be read. */
type Statement = { words: string[]; content: Pick<Content, 'topics' | 'text' | 'kind' | 'claim'> } | string

function typeOf(value: unknown): string {
  return isObject(value) && typeof value.type === 'string' ? value.type.trim().toLowerCase() : ''
}

export function isMcpLine(value: unknown): boolean {
  if (!isObject(value)) return false
  return typeOf(value) === 'entity'
    ? 'observations' in value
    : typeOf(value) === 'relation' && 'relationType' in value
}

function wordsIn(value: unknown): string {
  return typeof value === 'string' ? value.trim() : ''
}

function* ofEntity(entity: Record<string, unknown>): Generator<Statement> {
  const [name, type] = [wordsIn(entity.name), wordsIn(entity.entityType)]
  const observations = entity.observations ?? []
  if (name === '') return yield 'its "name" field is missing or not a name'
  if (!Array.isArray(observations)) return yield 'its "observations" field is not a list'
  const topics = topicsFrom([name, type], TOPIC)
  if (observations.length === 0)
    yield { words: [name], content: { topics, kind: 'note', text: type ? `${name} (${type})` : name } }
  for (const [at, observation] of observations.entries()) {
    const said = wordsIn(observation)
    // An observation such as "Runs nightly" means nothing without its entity.
    if (said !== '')
      yield { words: [name, said], content: { topics, kind: 'note', text: `${name}: ${said}` } }
    else yield `its observation ${at + 1} is blank or not a string`
  }
}

function ofRelation(relation: Record<string, unknown>): Statement {
  const missing = ['from', 'relationType', 'to'].find((field) => wordsIn(relation[field]) === '')
  if (missing) return `its "${missing}" field is missing or not a name`
  const [subject, predicate, object] = [
    wordsIn(relation.from),
    wordsIn(relation.relationType),
    wordsIn(relation.to),
  ]
  const text = `${subject} ${predicate.replaceAll('_', ' ')} ${object}`
  const topics = topicsFrom([subject, object], TOPIC)
  return {
    words: [subject, predicate, object],
    content: { topics, kind: 'relation', text, claim: { subject, predicate, object } },
  }
}

function statementsIn(value: unknown): Iterable<Statement> {
  if (isObject(value) && typeOf(value) === 'entity') return ofEntity(value)
  if (isObject(value) && typeOf(value) === 'relation') return [ofRelation(value)]
  return ['it is neither an entity nor a relation']
}

/** The server's file has no ids, so a statement is known by its words, in whichever file it stands. */
export function* readMcpMemory(file: SourceFile, lines: Iterable<JsonLine | Skip>): Generator<Item | Skip> {
  for (const each of lines) {
    if ('code' in each) {
      yield each
      continue
    }
    for (const statement of statementsIn(each.value)) {
      if (typeof statement === 'string') yield skip(file, 'MALFORMED', statement, each.line)
      else
        yield {
          identity: derivedId('mcp-memory', ...statement.words.map((words) => words.normalize('NFC'))),
          file,
          line: each.line,
          content: Object.assign(statement.content, { related: [] }),
          fate: { is: 'live' },
          cites: 'name',
        }
    }
  }
}
