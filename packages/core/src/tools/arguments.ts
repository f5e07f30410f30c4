// Reads arguments as models really send them, and defines the parameters that several tools share.

import { quoted } from '../errors.js'
import { invalid } from '../input.js'
import { isObject } from '../util.js'
import type { Parameter, ToolDefinition } from './tool.js'

const EXPECTED: Record<Parameter['type'], string> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list of strings, such as ["a", "b"]',
}
const YES: RegExp = /^(?:true|yes|1)$/i
const NO: RegExp = /^(?:false|no|0)$/i

/** Parses a string that holds JSON. Anything else is returned unchanged. */
export function fromJson(value: unknown): unknown {
  if (typeof value !== 'string') return value
  try {
    return JSON.parse(value)
  } catch {
    return value
  }
}

/** Models that must fill in every field send one of these for "not given". */
function isFiller(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '')
}

/** Reads a list that was sent as text: JSON, a Python list, or a single item. Undefined if it is malformed. */
export function asList(value: unknown): unknown {
  if (typeof value !== 'string') return value
  const trimmed = value.trim()
  if (!/^[[{]/.test(trimmed)) return [value]
  const parsed = [trimmed, trimmed.replaceAll("'", '"')]
    .map(fromJson)
    .find((each) => typeof each === 'object')
  return parsed ?? /^\[([^"'[\]{}]*)\]$/.exec(trimmed)?.[1]?.split(',')
}

/** Converts a value to a type. Undefined if it cannot be read as one. */
function asType(type: Parameter['type'], value: unknown): unknown {
  if (type === 'array') {
    const list = asList(value)
    if (!Array.isArray(list) || list.some((item) => typeof item !== 'string')) return undefined
    return list.filter((item) => !isFiller(item))
  }
  const lone: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value
  if (typeof lone === 'object') return undefined
  const text = String(lone)
  if (type === 'string') return text
  if (type === 'boolean') return YES.test(text.trim()) || (NO.test(text.trim()) ? false : undefined)
  const number = typeof lone === 'boolean' ? Number.NaN : Number(text)
  return (type === 'integer' ? Number.isSafeInteger : Number.isFinite)(number) ? number : undefined
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

function parseValue(
  name: string,
  { type, enum: choices, mend }: Parameter,
  given: unknown,
  offered: readonly string[] | undefined,
): unknown {
  const value = asType(type, mend ? mend(given) : given)
  // The value is not quoted back, since it may be long or hold a secret.
  if (value === undefined) throw invalid(`${name} must be ${EXPECTED[type]}.`)
  if (!choices) return value
  const choice = choices.find((each) => plainName(each) === plainName(String(value)))
  if (!choice) throw invalid(`${name} must be one of: ${(offered ?? choices).join(', ')}.`)
  return choice
}

/**
 * Returns the arguments in the form of the tool's schema, or throws an error that names the field at fault. An error
 * suggests only what is `offered`.
 */
export function parseArguments(
  { parameters, reshape }: ToolDefinition,
  sent: unknown,
  offered: Record<string, Parameter>,
): Record<string, unknown> {
  const given = isFiller(sent) ? {} : fromJson(sent)
  if (!isObject(given)) throw invalid('The arguments must be a JSON object.')
  const known = Object.entries(parameters)
  const args: Record<string, unknown> = {}
  for (const [field, raw] of Object.entries(reshape?.(given) ?? given)) {
    if (isFiller(raw)) continue
    const [name, parameter] =
      known.find(([each, { aliases = [] }]) =>
        [each, ...aliases].map(plainName).includes(plainName(field)),
      ) ?? []
    if (!name || !parameter)
      throw invalid(
        `There is no argument ${quoted(field)}. This tool takes: ${Object.keys(offered).join(', ')}.`,
      )
    const value = parseValue(name, parameter, raw, offered[name]?.enum)
    if (name in args && JSON.stringify(args[name]) !== JSON.stringify(value))
      throw invalid(`${name} is given twice, also as ${quoted(field)}. Send it once.`)
    if (!isFiller(value)) args[name] = value
  }
  const missing = known.find(([name, { required }]) => required && !(name in args))
  if (missing) throw invalid(`${missing[0]} is missing.`)
  return args
}

/** Strips the marks around an id that was copied from a result or from prose. */
export function bareId(value: unknown): unknown {
  return typeof value === 'string' ? value.trim().replace(/^[#[`"']{1,3}|[\]`"']{1,3}$/g, '') : value
}

function asRefs(value: unknown): unknown {
  // `[id].tsx` and `[RFC 9110]` are references, though they begin like a list.
  if (typeof value === 'string' && !/^\s*[[{]\s*["'{\]]/.test(value)) return [value]
  const list = asList(value)
  const items: unknown[] = Array.isArray(list) ? list : [list]
  return items.map((item) => (isObject(item) && Object.keys(item).length === 1 ? item.ref : item))
}

/** Refuses a list of topics. Read as one odd topic, it would find nothing and not say why. */
function asOneTopic(value: unknown): unknown {
  const list = asList(value)
  if (!Array.isArray(list)) return value
  const topics = list.flatMap((item) =>
    typeof item === 'string' ? item.split(',').filter((part) => part.trim()) : [item],
  )
  if (topics.length > 1)
    throw invalid('topic takes one topic. Make a call for each, or search for them as words.')
  return topics[0] ?? ''
}

export const SCOPE: Parameter = {
  type: 'array',
  description: 'Folders or globs that it governs; "none" clears',
  aliases: ['scopes', 'globs', 'paths', 'appliesTo'],
  // `{a,b}/**` is a glob, though it begins like JSON.
  mend: asRefs,
}
export const ID: Parameter = { type: 'string', aliases: ['entry', 'entryId', 'memoryId'], mend: bareId }
export const KB: Parameter = { type: 'string', description: 'Only this knowledge base', needs: 'severalKbs' }
export const ALL: Parameter = { type: 'boolean', description: 'Retracted and superseded entries too' }
export const LIMIT: Parameter = { type: 'integer', aliases: ['maxResults', 'count', 'topK', 'k', 'n'] }
export const CURSOR: Parameter = {
  type: 'string',
  description: 'From a result that was cut',
  aliases: ['nextCursor'],
}
export const TOPIC: Parameter = { type: 'string', aliases: ['topics', 'tag', 'tags'], mend: asOneTopic }
export const EVIDENCE: Parameter = {
  type: 'array',
  description: 'Each a path, path:10-20, commit, URL or short text',
  aliases: ['refs', 'ref', 'citations', 'sources'],
  mend: asRefs,
}

/** The schema is flat, but models often send a claim as one object or list. */
export function spreadClaim({ claim, ...rest }: Record<string, unknown>): Record<string, unknown> {
  const given = fromJson(claim) || {}
  if (isObject(given)) return { ...rest, ...given }
  if (!Array.isArray(given) || ![0, 3].includes(given.length))
    throw invalid('claim must be given as three arguments: subject, predicate and object.')
  const [subject, predicate, object]: unknown[] = given
  return given.length === 0 ? rest : { ...rest, subject, predicate, object }
}
