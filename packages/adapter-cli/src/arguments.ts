import type { Claim } from '@mootbook/core'
import { type Command, InvalidArgumentError } from 'commander'
import { UsageError } from './usage-error.js'

/** No real argument can hold a NUL, so it can mark text that commander must not take for an option. */
const MARK = '\0'
const OPTION_SHAPE: RegExp = /^--?[a-z][\w-]*(=\S*)?$/i

export function unmarked(argument: string): string {
  return argument.startsWith(MARK) ? argument.slice(1) : argument
}

/** Lets text begin with a dash, as `gn` does, and gives `--claim` exactly its three words. */
export function prepareArguments(args: readonly string[], program: Command): string[] {
  const options = [program, ...program.commands].flatMap((command) => command.options)
  const isOption = (argument: string): boolean =>
    OPTION_SHAPE.test(argument) ||
    /^-C[./~]\S*$/.test(argument) ||
    options.some(({ long }) => long !== undefined && argument.startsWith(`${long}=`))

  const prepared: string[] = []
  for (let index = 0; index < args.length; index++) {
    const argument = args[index] ?? ''
    if (argument === '--') return [...prepared, ...args.slice(index)]
    if (argument === '--claim') {
      const words = args.slice(index + 1, index + 4)
      if (words.length < 3 || words.some((word) => options.some(({ long }) => long === word))) {
        throw new UsageError('--claim takes three arguments: subject, predicate and object.')
      }
      prepared.push(argument, MARK + words.join(MARK))
      index += 3
    } else prepared.push(argument.startsWith('-') && !isOption(argument) ? MARK + argument : argument)
  }
  return prepared
}

export function isOptionShaped(argument: string): boolean {
  return OPTION_SHAPE.test(argument)
}

export function parseClaim(value: string): Claim {
  const [subject = '', predicate = '', object = ''] = unmarked(value).split(MARK)
  return { subject, predicate, object }
}

export function parseLimit(value: string): number {
  if (/^0*[1-9]\d{0,14}$/.test(value)) return Number(value)
  throw new UsageError(`--limit must be a whole number of 1 or more, not "${unmarked(value)}".`)
}

/** Only reads the number. Its range is core's to judge. */
export function parseConfidence(value: string): number {
  const number = /^(-?\d+(?:\.\d+)?)%?$/.exec(unmarked(value).trim())?.[1]
  if (number === undefined) throw new InvalidArgumentError('confidence must be a number from 0 to 100.')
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
