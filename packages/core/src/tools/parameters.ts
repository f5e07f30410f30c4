import { MootError } from '../errors.js'
import { isObject } from '../model/event-shape.js'
import { invalid } from '../store/input.js'
import { asList, fromJson } from './arguments.js'
import type { Parameter } from './tool.js'

const DEFAULT_LIMIT = 10
const MOST_AT_ONCE = 50

/** An id as it was copied from a result or from prose. */
export function bareId(value: unknown): unknown {
  return typeof value === 'string' ? value.trim().replace(/^[#[`"']{1,3}|[\]`"']{1,3}$/g, '') : value
}

function refsOf(value: unknown): unknown {
  // `[id].tsx` and `[RFC 9110]` are references, though they begin like a list.
  if (typeof value === 'string' && !/^\s*[[{]\s*["'{\]]/.test(value)) return [value]
  const list = asList(value)
  const items: unknown[] = Array.isArray(list) ? list : [list]
  return items.map((item) => (isObject(item) && Object.keys(item).length === 1 ? item.ref : item))
}

/** A list of topics, taken for one odd topic, would find nothing and say nothing of why. */
function oneTopic(value: unknown): unknown {
  const list = asList(value)
  if (!Array.isArray(list)) return value
  const topics = list.flatMap((item) =>
    typeof item === 'string' ? item.split(',').filter((part) => part.trim()) : [item],
  )
  if (topics.length > 1)
    throw invalid('topic takes one topic. Make a call for each, or search for them as words.')
  return topics[0] ?? ''
}

export const ID: Parameter = { type: 'string', aliases: ['entry', 'entryId', 'memoryId'], mend: bareId }
export const KB: Parameter = { type: 'string', description: 'Only this knowledge base' }
export const ALL: Parameter = { type: 'boolean', description: 'Retracted and superseded entries too' }
export const LIMIT: Parameter = { type: 'integer', aliases: ['maxResults', 'count', 'topK', 'k', 'n'] }
export const CURSOR: Parameter = {
  type: 'string',
  description: 'From a result that was cut',
  aliases: ['nextCursor'],
}
export const TOPIC: Parameter = { type: 'string', aliases: ['topics', 'tag', 'tags'], mend: oneTopic }
export const EVIDENCE: Parameter = {
  type: 'array',
  description: 'Each a path, path:10-20, commit, URL or short text',
  aliases: ['refs', 'ref', 'citations', 'sources'],
  mend: refsOf,
}

/** The schema is flat, and models send a claim whole all the same. */
export function withClaimSpread({ claim, ...rest }: Record<string, unknown>): Record<string, unknown> {
  const given = fromJson(claim) || {}
  if (isObject(given)) return { ...rest, ...given }
  if (!Array.isArray(given) || ![0, 3].includes(given.length))
    throw invalid('claim must be given as three arguments: subject, predicate and object.')
  const [subject, predicate, object]: unknown[] = given
  return given.length === 0 ? rest : { ...rest, subject, predicate, object }
}

/** A limit past the most is no error: the result says how to get the rest. */
export function pageSize(limit: number | undefined): number {
  if (limit !== undefined && limit < 0) throw invalid('limit must be 1 or more.')
  return Math.min(limit || DEFAULT_LIMIT, MOST_AT_ONCE)
}

/** For a cursor that is a count of what has been shown. */
export function offsetOf(cursor: string | undefined): number {
  if (cursor === undefined || /^\d{1,6}$/.test(cursor)) return Number(cursor ?? 0)
  throw invalid('cursor is not one that this tool returned. Leave it out to start from the beginning.')
}

/** For a cursor into one long thing, which also says at what version the reading began. */
export function startOfPart(
  what: 'entry' | 'document',
  cursor: string | undefined,
  version: string,
  length: number,
): number {
  if (cursor === undefined) return 0
  const [, offset, readAt] = /^(\d+):(.+)$/.exec(cursor) ?? []
  if (readAt !== undefined && readAt !== version)
    throw new MootError(
      'CONFLICT',
      `The ${what} has changed since the last part. Leave cursor out to start again.`,
    )
  if (!(Number(offset) < length)) throw invalid('cursor is not one that this tool returned. Leave it out.')
  return Number(offset)
}
