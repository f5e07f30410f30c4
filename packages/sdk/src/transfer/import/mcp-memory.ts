// Imports the file of the MCP reference memory server: one entry for each observation, and a claim for each relation.
import type { Content } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { deriveId, type Importer, type Item, limitTopics, makeTopics, skip } from './importer.js'
import { JSON_FILE, readJsonLines } from './sources.js'

const TOPIC = 'mcp-memory'

type Statement = Pick<Item, 'identity' | 'content'>

export const importer: Importer = {
  fileName: JSON_FILE,
  matchesLine: (value) =>
    isObject(value) &&
    (hasType(value, 'entity')
      ? 'observations' in value
      : hasType(value, 'relation') && 'relationType' in value),
  *read(files, context) {
    function* listTopics(): Generator<string[]> {
      for (const file of files)
        for (const { value } of readJsonLines(file))
          if (isObject(value) && hasType(value, 'entity')) yield entityTopics(value)
    }
    const pickTopics = limitTopics(listTopics())
    for (const file of files)
      for (const { line, value } of readJsonLines(file, context))
        for (const statement of parseStatements(value))
          yield typeof statement === 'string'
            ? skip(file, 'MALFORMED', statement, line)
            : {
                ...statement,
                topics: pickTopics(statement.content.topics) ?? [TOPIC],
                file,
                line,
                fate: { is: 'live' },
                cites: 'name',
              }
  },
}

/** The file has no ids, so a statement is identified by its words, in whichever file it stands. */
function makeStatement(words: string[], content: Content): Statement {
  return { identity: deriveId('mcp-memory', ...words.map((each) => each.normalize('NFC'))), content }
}

function trimmed(value: unknown): string {
  return typeof value === 'string' ? value.trim() : ''
}

function hasType(line: Record<string, unknown>, type: string): boolean {
  return trimmed(line.type).toLowerCase() === type
}

/** A string among the results says why a part of the line cannot be read. */
function parseStatements(value: unknown): (Statement | string)[] {
  if (isObject(value) && hasType(value, 'entity')) return parseEntity(value)
  if (isObject(value) && hasType(value, 'relation')) return [parseRelation(value)]
  return ['it is neither an entity nor a relation']
}

function entityTopics({ name, entityType }: Record<string, unknown>): string[] {
  return makeTopics([trimmed(name), trimmed(entityType)], TOPIC)
}

function parseEntity(entity: Record<string, unknown>): (Statement | string)[] {
  const [name, type] = [trimmed(entity.name), trimmed(entity.entityType)]
  const observations = entity.observations ?? []
  if (name === '') return ['its "name" field is missing or not a name']
  if (!Array.isArray(observations)) return ['its "observations" field is not a list']
  const topics = entityTopics(entity)
  const note = (text: string): Content => ({ topics, kind: 'note', text, related: [] })
  if (observations.length === 0) return [makeStatement([name], note(type ? `${name} (${type})` : name))]
  // An observation such as "Runs nightly" means nothing without its entity's name.
  return observations
    .map(trimmed)
    .map((said, at) =>
      said === ''
        ? `its observation ${at + 1} is blank or not a string`
        : makeStatement([name, said], note(`${name}: ${said}`)),
    )
}

function parseRelation(relation: Record<string, unknown>): Statement | string {
  const fields = ['from', 'relationType', 'to']
  const words = fields.map((field) => trimmed(relation[field]))
  if (words.includes('')) return `its "${fields[words.indexOf('')]}" field is missing or not a name`
  const [subject = '', predicate = '', object = ''] = words
  const text = `${subject} ${predicate.replaceAll('_', ' ')} ${object}`
  const topics = makeTopics([subject, object], TOPIC)
  const claim = { subject, predicate, object }
  return makeStatement(words, { topics, kind: 'relation', text, claim, related: [] })
}
