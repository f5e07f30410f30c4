import type { Claim } from '@mootbook/core'
import type { Command, Option } from 'commander'
import { UsageError } from './usage-error.js'

/** No real argument can hold a NUL, so it can mark text that commander must not take for an option. */
const MARK = '\0'
const OPTION_SHAPE: RegExp = /^--?[a-z][\w-]*(=\S*)?$/i
const CLAIM_USAGE = '--claim takes three arguments: subject, predicate and object.'

export function unmarked(argument: string): string {
  return argument.replaceAll(MARK, '')
}

function asText(argument: string): string {
  return argument.startsWith('-') ? MARK + argument : argument
}

/** Lets text begin with a dash, as `gn` does, and gives each option exactly its values. */
export function prepareArguments(args: readonly string[], program: Command): string[] {
  const options = [program, ...program.commands].flatMap((command) => command.options)
  const optionNamed = (word: string): Option | undefined =>
    options.find(({ long, short }) => word === long || word === short)
  const isOption = (argument: string): boolean =>
    OPTION_SHAPE.test(argument) ||
    /^-C[./~]\S*$/.test(argument) ||
    options.some(({ long }) => long !== undefined && argument.startsWith(`${long}=`))

  const prepared: string[] = []
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? ''
    if (argument === '--') return [...prepared, ...args.slice(index + 1).map(asText)]
    if (!optionNamed(argument)?.required) {
      prepared.push(isOption(argument) ? argument : asText(argument))
      continue
    }
    if (optionNamed(argument)?.variadic) {
      // Commander's own list would run on past `--` and past a global option.
      const rest = args.slice(index + 1)
      const end = rest.findIndex((value) => value === '--' || isOption(value))
      const values = end < 0 ? rest : rest.slice(0, end)
      if (values.length === 0) throw new UsageError(`${argument} needs a value.`)
      prepared.push(...values.map((value) => `${argument}=${value}`))
      index += values.length
      continue
    }
    const count = argument === '--claim' ? 3 : 1
    const values = args.slice(index + 1, index + 1 + count)
    // An unset shell variable leaves `--author --json`, which must not be taken for a name.
    if (values.length < count || values.some((value) => value === '--' || optionNamed(value))) {
      throw new UsageError(count === 1 ? `${argument} needs a value.` : CLAIM_USAGE)
    }
    prepared.push(argument, count === 1 ? asText(values.join('')) : MARK + values.join(MARK))
    index += count
  }
  return prepared
}

export function isOptionShaped(argument: string): boolean {
  return OPTION_SHAPE.test(argument)
}

export function parseClaim(value: string): Claim {
  const [subject = '', predicate = '', object = ''] = value.split(MARK).slice(1)
  if (!value.startsWith(MARK)) throw new UsageError(CLAIM_USAGE)
  return { subject, predicate, object }
}

export function parseLimit(value: string): number {
  if (/^0*[1-9]\d{0,14}$/.test(value)) return Number(value)
  throw new UsageError(`--limit must be a whole number of 1 or more, not "${unmarked(value)}".`)
}

/** Only reads the number. Its range is core's to judge. */
export function parseConfidence(value: string): number {
  const number = /^(-?\d+(?:\.\d+)?)%?$/.exec(unmarked(value).trim())?.[1]
  if (number === undefined)
    throw new UsageError(`--confidence must be a number from 0 to 100, not "${unmarked(value)}".`)
  return Number(number)
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, unmarked(value)]
}

export function collectList(value: string, earlier: string[] = []): string[] {
  const items = unmarked(value)
    .split(',')
    .map((item) => item.trim())
  return [...earlier, ...items.filter(Boolean)]
}
