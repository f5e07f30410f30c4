// What an entry says: the part that an edit replaces. To add an optional field, add it to `OptionalContent` and
// to `OPTIONAL_FIELDS`. Requests, events, the fold, proposals and `View` all follow from those two. Flags, tool
// arguments and renderers do not: docs/contributing.md lists them.

import { quoted } from '../errors.js'
import { checkFlag, checkList, checkName, checkRequest, checkString, invalid, LIMITS } from '../input.js'
import { isObject } from '../util.js'
import { checkUntil, isDay } from './days.js'
import { checkTypedScope } from './scope.js'

export interface Claim {
  subject: string
  predicate: string
  object: string
}

export interface OptionalContent {
  /** 0 to 100. */
  confidence?: number
  claim?: Claim
  /** The folders, files and globs that the entry governs, from the project's root. */
  scope?: string[]
  /** A pinned entry opens every session. Only a person can pin or unpin. An entry has `true`, or no value. */
  pinned?: boolean
  /** The last day on which the entry holds, as `2027-03-31`. */
  until?: string
}

export interface Content extends OptionalContent {
  topics: string[]
  text: string
  kind: string
  related: string[]
}

/** Content as an event stores it. A field that has its default value is left out. */
export interface StoredContent extends OptionalContent {
  topics: string[]
  text: string
  kind?: string
  related?: string[]
}

interface FieldRules<Value> {
  /** Validates a caller's value, and returns what to store: undefined for a value that clears the field. */
  check(value: unknown): Value
  /** Whether a value in a stored event is one that `check` could have returned. Any other is ignored. */
  isWellFormed(value: unknown): boolean
}

export const CLAIM_PARTS: readonly (keyof Claim)[] = ['subject', 'predicate', 'object']
const DEFAULT_KIND = 'note'

export const OPTIONAL_FIELDS: { [Field in keyof Required<OptionalContent>]: FieldRules<Content[Field]> } = {
  confidence: { check: checkConfidence, isWellFormed: (value) => typeof value === 'number' },
  claim: {
    check: checkClaim,
    isWellFormed: (value) => isObject(value) && CLAIM_PARTS.every((part) => typeof value[part] === 'string'),
  },
  scope: {
    check: checkTypedScope,
    isWellFormed: (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      value.every((each) => typeof each === 'string' && each !== ''),
  },
  pinned: {
    check: (value) => checkFlag(value, 'pinned') || undefined,
    isWellFormed: (value) => value === true,
  },
  until: { check: checkUntil, isWellFormed: isDay },
}

export const OPTIONAL_NAMES = Object.keys(OPTIONAL_FIELDS) as readonly (keyof OptionalContent)[]
export const CONTENT_FIELDS: readonly (keyof Content)[] = [
  'topics',
  'text',
  'kind',
  ...OPTIONAL_NAMES,
  'related',
]

/** Copies the content fields out of an entry or an event, and fills in the defaults. */
export function pickContent(source: StoredContent): Content {
  const { topics, text, kind = DEFAULT_KIND, related = [] } = source
  const content: Content = { topics, text, kind, related }
  const optional: Partial<Record<keyof OptionalContent, unknown>> = content
  for (const field of OPTIONAL_NAMES)
    if (source[field] !== undefined && OPTIONAL_FIELDS[field].isWellFormed(source[field]))
      optional[field] = source[field]
  return content
}

export function toStoredContent({ kind, related, ...rest }: Content): StoredContent {
  return { ...rest, ...(kind !== DEFAULT_KIND && { kind }), ...(related.length > 0 && { related }) }
}

export function sameContent(a: Content, b: Content): boolean {
  const flatten = (content: Content, field: keyof Content): string =>
    JSON.stringify(field === 'claim' ? CLAIM_PARTS.map((part) => content.claim?.[part]) : content[field])
  return CONTENT_FIELDS.every((field) => flatten(a, field) === flatten(b, field))
}

/** Lists the fields of `content`, apart from its text, in which any of `others` differs: `kind: "note"`. */
export function differingFields(content: Content, others: readonly Content[]): string[] {
  const differs = (field: keyof Content): boolean =>
    field !== 'text' &&
    others.some((other) => JSON.stringify(other[field]) !== JSON.stringify(content[field]))
  return CONTENT_FIELDS.filter(differs).map(
    (field) => `${field}: ${JSON.stringify(content[field]) ?? 'none'}`,
  )
}

/** Collapses white space and composes accents, so that texts which read the same compare equal. */
export function normaliseText(text: string): string {
  // The pattern skips a lone space, which is much faster than replacing it with itself.
  return text
    .normalize('NFC')
    .replace(/[^\S ]\s*| \s+/g, ' ')
    .trim()
}

const ALREADY_NORMAL: RegExp = /^[a-z0-9]+(?:-[a-z0-9]+)*$/
let wordStart: RegExp | undefined

/** Puts a gap where a camelCase word begins: `parseHTTPReply` becomes `parse HTTP Reply`. */
export function splitCamelCase(word: string): string {
  const [lower, upper, digit] = ['\\p{Ll}', '\\p{Lu}', '\\p{Nd}']
  // Built on first use: Unicode classes cost milliseconds of start-up.
  wordStart ??= new RegExp(`(?<=${lower}|${digit})(?=${upper})|(?<=${upper})(?=${upper}${lower})`, 'gu')
  return word.replace(wordStart, ' ')
}

/** Lowercase with dashes: `KeymasterAuth` and `keymaster_auth` are `keymaster-auth`. May be empty. */
export function normaliseTopic(topic: string): string {
  if (ALREADY_NORMAL.test(topic)) return topic
  return splitCamelCase(topic.normalize('NFC'))
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean)
    .join('-')
}

export function checkTopic(value: unknown, field: string = 'topic'): string {
  const name = checkName(value, field)
  const topic = normaliseTopic(name)
  if (topic === '') throw invalid(`${field} ${quoted(name)} has no letters or digits.`)
  return topic
}

/** A comma always separates topics, and a stray one is ignored. */
export function checkTopics(value: unknown): string[] {
  const names = checkList(value, 'topics')
    .flatMap((topic) => checkString(topic, 'topic', LIMITS.nameLength * LIMITS.listLength).split(','))
    .filter((name) => name.trim() !== '')
  if (names.length === 0) throw invalid('topics is empty. Give at least one topic.')
  return [...new Set(checkList(names, 'topics').map((name) => checkTopic(name)))]
}

function checkConfidence(value: unknown): number {
  // Adding 0 turns -0 into 0.
  if (typeof value === 'number' && value >= 0 && value <= 100) return value + 0
  const given = typeof value === 'string' ? quoted(value) : String(value)
  throw invalid(`confidence must be a number from 0 to 100, not ${given}.`)
}

export function checkClaimPart(claim: Partial<Record<keyof Claim, unknown>>, part: keyof Claim): string {
  return checkName(claim[part], `claim.${part}`, LIMITS.refLength)
}

function checkClaim(value: unknown): Claim {
  if (!isObject(value)) throw invalid('claim must be an object with subject, predicate and object.')
  checkRequest(value, CLAIM_PARTS)
  return {
    subject: checkClaimPart(value, 'subject'),
    predicate: checkClaimPart(value, 'predicate'),
    object: checkClaimPart(value, 'object'),
  }
}
