// The options that several commands share, and the step that prepares a command line for commander.
import type { Claim, Filter, Status } from '@mootbook/core'
import { type Command, Option } from 'commander'
import { UsageError } from './session.js'

/** No real argument can hold a NUL, so it can mark text that commander must not take for an option. */
export const MARK = '\0'
export const OPTION_SHAPE: RegExp = /^--?[a-z][\w-]*(=\S*)?$/i
const CLAIM_USAGE = '--claim takes three arguments: subject, predicate and object.'

const PATH_OPTIONS: readonly string[] = ['--scope', '--evidence']

function markAsText(argument: string): string {
  return argument.startsWith('-') ? MARK + argument : argument
}

export function unmark(argument: string): string {
  return argument.startsWith(MARK) ? argument.slice(1) : argument
}

/** A shell turns an unquoted glob into several paths, and the second would be taken for the entry's text. */
function refuseExpandedGlob(option: string, value: string, next: string = ''): void {
  const isAlike = (part: RegExp): boolean => {
    const own = part.exec(value)?.[0]
    return own !== undefined && own === part.exec(next)?.[0]
  }
  if (/[\s*]|:\/\/|^-/.test(next) || value.includes('*')) return
  if (!isAlike(/^[^/]*\//) && !isAlike(/(?:\.\w+|\/[^/.]*)$/)) return
  throw new UsageError(
    `${option} takes one value, and "${next}" follows it. If the shell expanded a glob, put it in quotes: ${option} 'src/**/*.ts'. For several paths, repeat ${option}.`,
  )
}

/** Lets text begin with a dash, and gives each option exactly its values. */
export function prepareArguments(args: readonly string[], program: Command): string[] {
  const options = [program, ...program.commands].flatMap((command) => command.options)
  const findOption = (word: string): Option | undefined =>
    options.find(({ long, short }) => word === long || word === short)
  const isOption = (argument: string): boolean =>
    OPTION_SHAPE.test(argument) ||
    /^-C[./~]\S*$/.test(argument) ||
    options.some(({ long }) => long !== undefined && argument.startsWith(`${long}=`))

  const prepared: string[] = []
  const rest = [...args]
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    if (argument === '--') return [...prepared, ...rest.map(markAsText)]
    const option = findOption(argument)
    if (!option?.required) {
      prepared.push(isOption(argument) ? argument : markAsText(argument))
    } else if (option.variadic) {
      // Commander's own list would run on past `--` and past a global option.
      const end = rest.findIndex((value) => value === '--' || isOption(value))
      const values = rest.splice(0, end < 0 ? rest.length : end)
      if (values.length === 0) throw new UsageError(`${argument} needs a value.`)
      prepared.push(...values.map((value) => `${argument}=${value}`))
    } else {
      const count = argument === '--claim' ? 3 : 1
      const values = rest.splice(0, count)
      // An unset shell variable leaves `--author --json`, which must not be taken for a name.
      if (values.length < count || values.some((value) => value === '--' || findOption(value)))
        throw new UsageError(count === 1 ? `${argument} needs a value.` : CLAIM_USAGE)
      if (PATH_OPTIONS.includes(argument)) refuseExpandedGlob(argument, values.join(''), rest[0])
      prepared.push(argument, count === 1 ? markAsText(values.join('')) : MARK + values.join(MARK))
    }
  }
  return prepared
}

function parseClaim(value: string): Claim {
  const [subject = '', predicate = '', object] = value.split(MARK)
  if (object === undefined) throw new UsageError(CLAIM_USAGE)
  return { subject, predicate, object }
}

/** Only reads the number. Core checks its range. */
function parseConfidence(value: string): number {
  const number = /^(-?\d+(?:\.\d+)?)%?$/.exec(value.trim())?.[1]
  if (number === undefined)
    throw new UsageError(`--confidence must be a number from 0 to 100, not "${value}".`)
  return Number(number)
}

/** Parses a list that is separated by commas, adding to the values of earlier uses of the option. */
export function collectList(value: string, earlier: string[] = []): string[] {
  const items = value.split(',').map((item) => item.trim())
  return [...earlier, ...items.filter(Boolean)]
}

export function listOption(flags: string, help: string): Option {
  return new Option(flags, help).argParser(collectList)
}

export function repeatableOption(flags: string, help: string): Option {
  return new Option(flags, help).argParser((value, earlier?: string[] | false) => [...(earlier || []), value])
}

export function integerOption(flags: string, help: string, min: number = 0, max: number = Infinity): Option {
  const option = new Option(flags, help)
  return option.argParser((value) => {
    const number = Number(value)
    if (/^-?\d+$/.test(value) && Number.isSafeInteger(number) && number >= min && number <= max) return number
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of ${min} or more` : ''
    throw new UsageError(`${option.long} must be a whole number${range}, not "${value}".`)
  })
}

export interface ContentOptions {
  topics?: string[]
  related?: string[]
  kind?: string
  confidence?: number
  claim?: Claim
  evidence?: string[]
  /** False for `--no-scope`, and likewise below. */
  scope?: string[] | false
  pin?: boolean
  until?: string | false
}

/** Turns the parsed options into the fields that the library takes. `cleared` stands for `--no-until`. */
export function toContent<Cleared>(
  { scope, pin, until, ...rest }: ContentOptions,
  cleared: Cleared,
): typeof rest & { scope?: string[]; pinned?: boolean; until?: string | Cleared } {
  return {
    ...rest,
    scope: scope === false ? [] : scope,
    pinned: pin,
    until: until === false ? cleared : until,
  }
}

export function contentOptions(): Option[] {
  return [
    listOption('--related <ids>', 'related entries, separated by commas'),
    new Option('--kind <kind>', 'note, decision, constraint, finding, rejected, or your own word'),
    new Option('--confidence <n>', 'from 0 to 100').argParser(parseConfidence),
    new Option('--claim <subject predicate object>', 'what it asserts, in three arguments').argParser(
      parseClaim,
    ),
    repeatableOption('--scope <glob>', 'a folder, file or quoted glob that it governs; repeatable'),
    new Option('--pin', 'open every session with it'),
    new Option('--until <day>', 'the last day on which it holds, as YYYY-MM-DD'),
  ]
}

/** For a change to an entry that exists. They must come after `contentOptions`, or commander gives them defaults. */
export function clearingOptions(): Option[] {
  return [
    new Option('--no-scope', 'clear its scope'),
    new Option('--no-pin', 'unpin it'),
    new Option('--no-until', 'clear its last day'),
  ]
}

export function allOption(): Option {
  return new Option('--all', 'include retracted and superseded entries')
}

export function markdownOption(): Option {
  return new Option('--markdown', 'print Markdown')
}

export interface ListingOptions
  extends Pick<Filter, 'all' | 'topic' | 'kind' | 'file' | 'pinned'>,
    Partial<Claim> {
  limit?: number
  status?: Status[]
}

export function filterOptions(): Option[] {
  return [
    allOption(),
    new Option('--topic <topic>', 'only entries with this topic'),
    new Option('--kind <kind>', 'only entries of this kind'),
    new Option('--file <path>', 'only entries that cite or govern this file, or something in this folder'),
    new Option('--pinned', 'only pinned entries'),
    listOption('--status <statuses>', 'only entries in these statuses, separated by commas'),
    ...['subject', 'predicate', 'object'].map(
      (part) => new Option(`--${part} <text>`, `only claims with exactly this ${part}`),
    ),
  ]
}

/** Turns the parsed options into the filter that the library takes. */
export function toFilter({
  subject,
  predicate,
  object,
  ...rest
}: ListingOptions): Filter & { limit?: number } {
  if (rest.status?.includes('removed'))
    throw new UsageError('Removed entries are not listed. "moot log <id>" shows what happened to one.')
  return { ...rest, claim: { subject, predicate, object } }
}

/** For a command with several actions: returns the one with this name. */
export function pickAction<Action>(command: string, actions: Record<string, Action>, name: string): Action {
  if (Object.hasOwn(actions, name)) return actions[name] as Action
  throw new UsageError(
    `There is no ${command} action "${name}". Use one of: ${Object.keys(actions).join(', ')}.`,
  )
}

/** For a command with several actions: refuses an option that this action does not take. */
export function refuseOtherOptions(command: string, given: object, allowed: readonly string[]): void {
  const stray = Object.keys(given).find((option) => !allowed.includes(option))
  if (stray) throw new UsageError(`"moot ${command}" does not take --${stray}.`)
}
