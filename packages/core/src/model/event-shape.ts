import { FORMAT_VERSION } from './events.js'
import { newerVersionOf } from './newer-format.js'

/** Far below the depth at which printing an event would overflow the stack. */
export const MAX_DEPTH = 64

type Check = (value: unknown) => boolean
type Shape = readonly (readonly [field: string, check: Check])[]

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (levels === 0) return true
  for (const inner of Array.isArray(value) ? value : Object.values(value))
    if (isDeeperThan(levels - 1, inner)) return true
  return false
}

const text: Check = (value) => typeof value === 'string'
const name: Check = (value) => typeof value === 'string' && value !== ''
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value)
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check)
const objectOf =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([field, check]) => check(value[field]))

const texts: Check = listOf(text)
const evidence: Check = listOf(objectOf({ ref: text }))
const fieldsBesideText: Record<string, Check> = {
  topics: texts,
  kind: optional(text),
  related: optional(texts),
  confidence: optional((value) => typeof value === 'number'),
  claim: optional(objectOf({ subject: text, predicate: text, object: text })),
}
const content: Record<string, Check> = { ...fieldsBesideText, text }
const proposal: Check = objectOf({ action: text, content: optional(objectOf(fieldsBesideText)) })
const creation: Record<string, Check> = { ...content, key: optional(name), evidence: optional(evidence) }

const record: Record<string, Check> = {
  key: name,
  topics: texts,
  text,
  related: texts,
  author: optional(text),
  createdAt: text,
  updatedAt: text,
}

const ENVELOPE: Shape = Object.entries({
  v: (value: unknown) => value === FORMAT_VERSION,
  id: name,
  type: name,
  at: text,
  author: text,
  agent: optional(text),
  seen: texts,
  past: optional((value) => isObject(value) && texts(Object.values(value))),
  takes: optional(name),
  entry: optional(name),
  about: optional(objectOf(record)),
})

const BODIES: ReadonlyMap<unknown, Shape> = new Map(
  Object.entries<Record<string, Check>>({
    write: creation,
    edit: { entry: name, ...content },
    remove: { entry: name },
    redact: { entry: name },
    record: { entry: name },
    support: { entry: name, note: optional(text), evidence: optional(evidence) },
    contest: {
      entry: name,
      reason: text,
      replacement: optional(name),
      proposal: optional(proposal),
      evidence: optional(evidence),
    },
    evidence: { entry: name, evidence, replaces: optional(text) },
    supersede: { entry: name, ...creation, answers: optional(texts), by: optional(name) },
    resolve: {
      entry: name,
      verdict: optional(text),
      pick: optional(name),
      answers: optional(texts),
      note: optional(text),
    },
  }).map(([type, fields]) => [type, Object.entries(fields)]),
)

/** Says why parsed JSON is not an event that `fold` can take, or nothing when it is one. */
export function eventFault(value: unknown): string | undefined {
  if (!isObject(value)) return 'it is not a JSON object'
  if (newerVersionOf(value)) return `it is in format version ${value.v}; upgrade Mootbook to read it`
  if (isDeeperThan(MAX_DEPTH, value)) return `it is nested more than ${MAX_DEPTH} levels deep`
  // Left alone it would pass as a type from a later release, and its entry would vanish unremarked.
  const meant =
    typeof value.type === 'string' &&
    !BODIES.has(value.type) &&
    value.type
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^a-z]/g, '')
  if (BODIES.has(meant)) return `its "type" must be spelt "${meant}"`
  return faultIn(value, ENVELOPE) ?? faultIn(value, BODIES.get(value.type) ?? [])
}

/** Says why parsed JSON is not a `ForeignRecord`, or nothing when it is one. */
export function recordFault(value: unknown): string | undefined {
  return isObject(value) ? faultIn(value, Object.entries(record)) : 'it is not a JSON object'
}

function faultIn(value: Record<string, unknown>, shape: Shape): string | undefined {
  for (const [field, check] of shape) {
    if (!check(value[field]))
      return `its "${field}" field is ${value[field] === undefined ? 'missing' : 'malformed'}`
  }
  return undefined
}
