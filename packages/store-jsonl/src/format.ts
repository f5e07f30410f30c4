// Where the two layouts keep their files, and what a line of Gnosis's file holds. This entry loads no store.
import type { ForeignRecord } from '@mootbook/core'
import { isObject, normaliseTopic } from '@mootbook/core/driver'

/** `own` is segments alone. `gnosis` uses `.gnosis/entries.jsonl` in place, with segments beside it. */
export const LAYOUTS = ['own', 'gnosis'] as const
export type LayoutName = (typeof LAYOUTS)[number]

export const OWN_LOG = '.moot/log'
export const GNOSIS_DIR = '.gnosis'
export const GNOSIS_FILE = '.gnosis/entries.jsonl'
export const GNOSIS_LOG = '.gnosis/log'

/** RFC 3339, and the looser spellings of it that leave no doubt. No zone means UTC. */
const TIME: RegExp = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/i
/** The only spelling that `gn` reads. */
const STRICT_TIME: RegExp = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/

/** Returns the folder of a KB's segments in the own layout. */
export function logFolder({ kb, owner }: { kb: string; owner?: 'project' | 'user' }): string {
  return owner === 'user' || kb === 'project' ? OWN_LOG : `.moot/kbs/${kb}`
}

/** Returns the layout that the settings name. By default it is `gnosis` if Gnosis's files exist. */
export function chooseLayout(
  settings: { layout?: unknown } | undefined,
  exists: (path: string) => boolean,
): LayoutName {
  const named = typeof settings?.layout === 'string' ? settings.layout.trim().toLowerCase() : ''
  const isGnosis = named ? named === 'gnosis' : exists(GNOSIS_FILE) || exists(GNOSIS_LOG)
  return isGnosis ? 'gnosis' : 'own'
}

function parseTime(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined
  const [, date, time = '00:00', zone = 'Z'] = TIME.exec(value.trim()) ?? []
  const parsed = new Date(`${date}T${time}${/^[+-]/.test(zone) ? zone : 'Z'}`)
  return date === undefined || Number.isNaN(parsed.getTime()) ? undefined : parsed.toISOString()
}

function parseStrings(value: unknown): string[] | undefined {
  if (value === undefined || value === null) return []
  return Array.isArray(value) && value.every((item) => typeof item === 'string') ? value : undefined
}

/** Reads a line of `entries.jsonl`, or says why it is bad. */
export function fromGnosis(line: unknown): ForeignRecord | { fault: string } {
  if (!isObject(line)) return { fault: 'it is not a JSON object' }
  const bad = (field: string, expected: string): { fault: string } => ({
    fault: `its "${field}" field is ${line[field] === undefined ? 'missing' : `not ${expected}`}`,
  })
  const { id, text, author } = line
  const topics = parseStrings(line.topics)
  const related = parseStrings(line.related)
  const createdAt = parseTime(line.created_at ?? line.updated_at ?? '1970-01-01')
  const updatedAt = line.updated_at === line.created_at ? createdAt : parseTime(line.updated_at ?? createdAt)
  if (typeof id !== 'string' || id.trim() === '') return bad('id', 'a name')
  if (typeof text !== 'string') return bad('text', 'a string')
  if (typeof (author ?? '') !== 'string') return bad('author', 'a string')
  if (!topics) return bad('topics', 'a list of strings')
  if (!related) return bad('related', 'a list of strings')
  if (!createdAt) return bad('created_at', 'a time such as 2026-05-12T15:47:48Z')
  if (!updatedAt) return bad('updated_at', 'a time such as 2026-05-12T15:47:48Z')
  return {
    key: id.trim(),
    topics: [...new Set(topics.map(normaliseTopic).filter(Boolean))],
    text,
    related,
    ...(typeof author === 'string' && author !== '' && { author }),
    createdAt,
    updatedAt,
  }
}

/** Loaded history may hold any text as a time, and `gn` fails on the whole file for one that it cannot read. */
function toStrictTime(time: string): string {
  return STRICT_TIME.test(time) && parseTime(time) ? time : (parseTime(time) ?? new Date(0).toISOString())
}

/** Writes exactly the fields that `gn` knows, since it drops any other. `oldLine` keeps its finer creation time. */
export function toGnosis(record: ForeignRecord, oldLine?: unknown): object {
  const created = isObject(oldLine) ? oldLine.created_at : undefined
  const exact = typeof created === 'string' && STRICT_TIME.test(created) ? created : undefined
  return {
    id: record.key,
    topics: record.topics,
    text: record.text,
    author: record.author,
    related: record.related.length > 0 ? record.related : null,
    created_at: exact ?? toStrictTime(record.createdAt),
    updated_at: toStrictTime(record.updatedAt),
  }
}
