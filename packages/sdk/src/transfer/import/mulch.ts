// Imports mulch's records, which it keeps in `.mulch/expertise/<domain>.jsonl`: one entry for each.
import type { Evidence } from '@mootbook/core'
import { checkScope, isObject } from '@mootbook/core/driver'
import { fileStem } from './document.js'
import {
  deriveId,
  type FoundFile,
  type ImportContext,
  type Importer,
  type Item,
  limitTopics,
  makeTopics,
  type Skip,
  skip,
} from './importer.js'
import { parseJsonLines } from './sources.js'

type Fields = Record<string, unknown>

/** An item whose links are still mulch's ids. */
interface Draft {
  item: Item
  /** Its id, alone and after its domain. */
  names: string[]
  record: Fields
}

const TOPIC = 'mulch'
/** An agent adds an outcome each time that it applies a record, and may paste a test run into it. */
const MAX_OUTCOMES = 20
const MAX_REF_LENGTH = 500
/** Any other type is a kind of its own. */
const KINDS: ReadonlyMap<string, string> = new Map([
  ['convention', 'constraint'],
  ['failure', 'finding'],
])
/** The fields that are a record's words, in their order. */
const WORDS: readonly string[] = ['title', 'name', 'content', 'description', 'rationale']
/** The fields that are mapped otherwise, or are mulch's own upkeep. The rest follow the words, each with its name. */
const NOT_TEXT: RegExp =
  /^(?:id|type|classification|date|evidence|tags|relates_to|supersedes|outcomes?|files|dir_anchors|owner|status|archive_reason|\w+_at)$/
const ARCHIVE: RegExp = /(?<=^|[/:])archive(?=\/[^/]+$)/

export const importer: Importer = {
  fileName: /\.jsonl$/i,
  owns: (path) => /\/\.mulch\//.test(path),
  matchesLine: (value) => isObject(value) && 'classification' in value && 'recorded_at' in value,
  *read(files, context) {
    const drafts: Draft[] = []
    // The archive comes last, so that a record which is in both places is live.
    const rank = ({ name }: FoundFile): number => Number(ARCHIVE.test(name))
    const seen = new Set<string>()
    for (const file of files.toSorted((a, b) => rank(a) - rank(b)))
      for (const each of readRecords(file, seen, context))
        if ('code' in each) yield each
        else drafts.push(each)
    yield* resolveLinks(drafts, context)
  },
}

function listTexts(value: unknown): string[] {
  return [value].flat().flatMap((each) => {
    if (each === undefined || each === null) return []
    return (typeof each === 'string' ? each.trim() : JSON.stringify(each)) || []
  })
}

function* readRecords(
  found: FoundFile,
  seen: Set<string>,
  { onRead }: ImportContext,
): Generator<Draft | Skip> {
  const isArchive = ARCHIVE.test(found.name)
  // mulch moves a record to the archive to retire it, and its entry must follow.
  const file = { ...found, origin: found.origin.replace(ARCHIVE, 'expertise') }
  const domain = fileStem(file.path)
  for (const each of parseJsonLines(found, onRead)) {
    if ('code' in each) {
      // An archive begins with a comment.
      if (!(isArchive && each.line === 1)) yield each
      continue
    }
    const { line, value: record } = each
    const text = isObject(record) ? formatText(record) : ''
    if (!isObject(record) || typeof record.type !== 'string' || text === '') {
      yield skip(file, 'MALFORMED', 'it is not a record with a type and some text', line)
      continue
    }
    const [id = text] = listTexts(record.id)
    // An id is a hash of the name, so records without one share it.
    let identity = deriveId('mulch', file.origin, id)
    if (seen.has(identity)) identity = deriveId(identity, text)
    seen.add(identity)
    const places = [record.files, record.dir_anchors].flatMap(listTexts)
    const scope = places.filter(isScope)
    const time = Date.parse(listTexts(record.date ?? record.recorded_at)[0] ?? '')
    const status = isArchive ? 'archived' : listTexts(record.status)[0]?.toLowerCase()
    const isRetired = status === 'archived' || status === 'deprecated'
    const note = [`In mulch it is ${status}`, ...listTexts(record.archive_reason)].join(': ')
    const item: Item = {
      identity,
      file,
      line,
      content: {
        topics: makeTopics([domain, ...listTexts(record.tags)], TOPIC),
        text,
        kind: KINDS.get(record.type) ?? makeTopics([record.type], 'note').join(),
        related: [],
        ...(scope.length > 0 && { scope: checkScope(scope) }),
      },
      fate: isRetired ? { is: 'retracted', note: `${note}.` } : { is: 'live' },
      author: listTexts(record.owner)[0],
      createdAt: Number.isNaN(time) ? undefined : new Date(time).toISOString(),
      cites: 'name',
      evidence: listEvidence(record),
      doubt: isArchive ? skip(file, 'ARCHIVED', 'mulch has archived it', line) : undefined,
      notes: scope.length < places.length ? ['A file outside the project was left out of its scope.'] : [],
    }
    yield { item, names: [id, `${domain}:${id}`], record }
  }
}

function isScope(place: string, index: number): boolean {
  try {
    return index < 256 && checkScope([place]) !== undefined
  } catch {
    return false
  }
}

function formatText(record: Fields): string {
  const others = Object.keys(record).filter((field) => !WORDS.includes(field) && !NOT_TEXT.test(field))
  const labelled = others.flatMap((field) => {
    const value = listTexts(record[field]).join('; ')
    return value && `${field.charAt(0).toUpperCase()}${field.slice(1).replaceAll('_', ' ')}: ${value}`
  })
  return [...WORDS.flatMap((field) => listTexts(record[field])), ...labelled].filter(Boolean).join('\n\n')
}

/** A commit or a file stands for itself. A tracker's id follows the tracker's name. */
function listEvidence({ evidence, outcome, outcomes = outcome }: Fields): Evidence[] {
  const refs = Object.entries(isObject(evidence) ? evidence : {}).flatMap(([field, value]) =>
    listTexts(value).map((ref) =>
      /^(?:commit|file)$/.test(field) || ref.includes('://') ? ref : `${field} ${ref}`,
    ),
  )
  const results = [outcomes].flat().filter(isObject).slice(-MAX_OUTCOMES)
  for (const { status, agent, test_results, notes } of results)
    refs.push(
      `outcome: ${[status, agent && `by ${agent}`, test_results, notes].flatMap(listTexts).join(', ')}`,
    )
  return [...new Set(refs)].map((ref) => ({ ref: ref.replace(/\s+/g, ' ').slice(0, MAX_REF_LENGTH) }))
}

/** Turns mulch's ids into the keys of entries. A link to a record that is not imported is dropped. */
function* resolveLinks(drafts: readonly Draft[], { planner }: ImportContext): Generator<Item> {
  const keys = new Map<string, string | undefined>()
  const replacements = new Map<string, string | undefined>()
  for (const { item, names, record } of drafts) {
    const key = planner.reserveKey(item, true)
    for (const name of names) keys.set(name, keys.get(name) ?? key)
    for (const name of listTexts(record.supersedes))
      if (key && !names.includes(name)) replacements.set(name, key)
  }
  const pickTopics = limitTopics(drafts.map(({ item }) => item.content.topics))
  for (const { item, names, record } of drafts) {
    const related = new Set(listTexts(record.relates_to).flatMap((name) => keys.get(name) ?? []))
    const [by] = names.flatMap((name) => replacements.get(name) ?? [])
    yield {
      ...item,
      content: { ...item.content, related: [...related] },
      topics: pickTopics(item.content.topics) ?? [TOPIC],
      fate: by ? { is: 'superseded', by, note: 'In mulch, another record supersedes it.' } : item.fate,
    }
  }
}
