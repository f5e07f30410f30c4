import { quoted } from '../errors.js'
import { isObject } from '../model/event-shape.js'
import { invalid } from '../store/input.js'
import type { Parameter, ToolDefinition } from './tool.js'

const EXPECTED: Record<Parameter['type'], string> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list of strings, such as ["a", "b"]',
}
const TRUTH: ReadonlyMap<string, boolean> = new Map([
  ['true', true],
  ['yes', true],
  ['1', true],
  ['false', false],
  ['no', false],
  ['0', false],
])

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

/** A list that was sent as text: JSON, a Python list, or its one item. Nothing if it only looks like a list. */
function listIn(text: string): unknown {
  const trimmed = text.trim()
  if (!/^[[{]/.test(trimmed)) return [text]
  const parsed = [trimmed, trimmed.replaceAll("'", '"')]
    .map(fromJson)
    .find((each) => typeof each === 'object')
  return parsed ?? /^\[([^"'[\]{}]*)\]$/.exec(trimmed)?.[1]?.split(',')
}

export function asList(value: unknown): unknown {
  return typeof value === 'string' ? listIn(value) : value
}

/** The value as its type, or nothing if it cannot be read as one. */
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
  if (type === 'boolean') return TRUTH.get(text.trim().toLowerCase())
  const number = typeof lone === 'boolean' ? Number.NaN : Number(text)
  return (type === 'integer' ? Number.isSafeInteger : Number.isFinite)(number) ? number : undefined
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '')
}

function read(name: string, { type, enum: choices, mend }: Parameter, given: unknown): unknown {
  const value = asType(type, mend ? mend(given) : given)
  // The value is not quoted back, since it may be long or hold a secret.
  if (value === undefined) throw invalid(`${name} must be ${EXPECTED[type]}.`)
  if (!choices) return value
  const choice = choices.find((each) => plainName(each) === plainName(String(value)))
  if (!choice) throw invalid(`${name} must be one of: ${choices.join(', ')}.`)
  return choice
}

/** Arguments as models really send them, in the form that the tool's schema gives. */
export function parseArguments(
  { parameters, reshape }: ToolDefinition,
  sent: unknown,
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
        `There is no argument ${quoted(field)}. This tool takes: ${Object.keys(parameters).join(', ')}.`,
      )
    const value = read(name, parameter, raw)
    if (name in args && JSON.stringify(args[name]) !== JSON.stringify(value))
      throw invalid(`${name} is given twice, also as ${quoted(field)}. Send it once.`)
    if (!isFiller(value)) args[name] = value
  }
  const missing = known.find(([name, { required }]) => required && !(name in args))
  if (missing) throw invalid(`${missing[0]} is missing.`)
  return args
}
