// Checks that stored JSON is an event which this release can fold.

import { MootError, type Warning } from '../errors.js'
import { LIMITS } from '../input.js'
import { isDeeperThan, isObject } from '../util.js'
import { OPTIONAL_FIELDS } from './content.js'
import { FORMAT_VERSION } from './events.js'

/** Where a store holds something that a later release wrote. */
export interface NewerFormat {
  /** Such as a file and line. */
  place: string
  version: number
}

/** Returns the format version of parsed JSON, if it is newer than this release knows. */
export function newerVersionOf(value: unknown): number | undefined {
  const version = (value as { v?: unknown } | null | undefined)?.v
  return Number.isSafeInteger(version) && Number(version) > FORMAT_VERSION ? Number(version) : undefined
}

function describeVersion({ place, version }: NewerFormat): string {
  return `${place} is in format version ${version}, and this Mootbook knows version ${FORMAT_VERSION}.`
}

/** The warning for each read of a store that holds a newer format. The read returns what it can. */
export function newerFormatWarning(found: NewerFormat): Warning {
  const message = `${describeVersion(found)} Entries or dissent may be missing here, and changes are refused. Upgrade Mootbook.`
  return { code: 'NEWER_FORMAT', message }
}

/**
 * The error for each change to such a store. A change that ignores some events could override a contest, or erase
 * only part of a text.
 */
export function newerFormatError(found: NewerFormat): MootError {
  return new MootError('UNSUPPORTED', `Nothing was changed: ${describeVersion(found)} Upgrade Mootbook.`)
}

type Check = (value: unknown) => boolean
type Shape = readonly (readonly [field: string, check: Check])[]

const text: Check = (value) => typeof value === 'string'
const name: Check = (value) => typeof value === 'string' && value !== ''
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value)
const list =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check)
const object =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) && Object.entries(fields).every(([field, check]) => check(value[field]))

const texts: Check = list(text)
const evidence: Check = list(object({ ref: text }))
const fieldsBesideText: Record<string, Check> = {
  topics: texts,
  kind: optional(text),
  related: optional(texts),
  // Fields that came later are not checked: format 1 let other programs store anything under their names.
  confidence: optional(OPTIONAL_FIELDS.confidence.isWellFormed),
  claim: optional(OPTIONAL_FIELDS.claim.isWellFormed),
}
const content: Record<string, Check> = { ...fieldsBesideText, text }
const proposal: Check = object({ action: text, content: optional(object(fieldsBesideText)) })
const creation: Record<string, Check> = { ...content, key: optional(name), evidence: optional(evidence) }

const record: Record<string, Check> = {
  key: name,
  topics: texts,
  text,
  related: texts,
  kind: optional(text),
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
  about: optional(object(record)),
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

/** Says why parsed JSON is not an event that `fold` can take. Returns undefined if it is one. */
export function eventFault(value: unknown): string | undefined {
  if (!isObject(value)) return 'it is not a JSON object'
  if (newerVersionOf(value)) return `it is in format version ${value.v}; upgrade Mootbook to read it`
  if (isDeeperThan(LIMITS.depth, value)) return `it is nested more than ${LIMITS.depth} levels deep`
  // A misspelt type would pass as one from a later release, and its entry would silently vanish.
  const meant =
    typeof value.type === 'string' &&
    !BODIES.has(value.type) &&
    value.type
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^a-z]/g, '')
  if (BODIES.has(meant)) return `its "type" must be spelt "${meant}"`
  return findFault(value, ENVELOPE) ?? findFault(value, BODIES.get(value.type) ?? [])
}

/** Says why parsed JSON is not a `ForeignRecord`. Returns undefined if it is one. */
export function recordFault(value: unknown): string | undefined {
  return isObject(value) ? findFault(value, Object.entries(record)) : 'it is not a JSON object'
}

function findFault(value: Record<string, unknown>, shape: Shape): string | undefined {
  for (const [field, check] of shape) {
    if (!check(value[field]))
      return `its "${field}" field is ${value[field] === undefined ? 'missing' : 'malformed'}`
  }
  return undefined
}
