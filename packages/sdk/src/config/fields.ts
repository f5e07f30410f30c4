import { MootError, type Warning, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { isObject, RESERVED_KB_NAMES } from '@mootbook/core/driver'
import { isPackageName } from '../third-party/packages.js'
import { badConfig, type Settings } from './json-file.js'

/** The repository's own KB, which exists without any config. */
export const OWN_KB = 'project'
/** A name becomes a folder's name, so it can hold no separator or dot. */
const NAME: RegExp = /^[a-z0-9][a-z0-9_-]{0,63}$/i
const KB_NAME_RULE: string = `Use letters, digits, - and _, and none of: ${RESERVED_KB_NAMES.join(', ')}.`
/** A command may open them all. */
const MOST_KBS = 100
/** What either config may hold at its top. */
export const TOP_FIELDS: readonly string[] = ['$schema', 'version', 'writes', 'kbs', 'defaultKBs']

export interface KbConfig {
  store?: string
  writes?: WriteMode
  /** The rest, for the store. */
  settings: Settings
}

export function sectionOf(file: string, field: string, value: unknown): Settings {
  if (value === undefined || value === null) return {}
  if (!isObject(value)) throw badConfig(file, `"${field}" must be an object.`)
  return value
}

export function textOf(file: string, field: string, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined
  if (typeof value !== 'string' || value.trim() === '')
    throw badConfig(file, `"${field}" must be a string that is not blank.`)
  return value.trim()
}

export function choiceOf<Choice extends string>(
  file: string,
  field: string,
  value: unknown,
  choices: readonly Choice[],
): Choice | undefined {
  const text = textOf(file, field, value)?.toLowerCase()
  const choice = choices.find((each) => each === text)
  if (text !== undefined && !choice)
    throw badConfig(file, `"${field}" must be one of: ${choices.join(', ')}.`)
  return choice
}

export function flagOf(file: string, field: string, value: unknown): boolean | undefined {
  if (value === undefined || value === null || typeof value === 'boolean') return value ?? undefined
  throw badConfig(file, `"${field}" must be true or false, without quotes.`)
}

export function secondsOf(file: string, field: string, value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined
  if (typeof value === 'number' && value >= 0) return value
  throw badConfig(file, `"${field}" must be a number of seconds, without quotes.`)
}

function isKbName(name: unknown): boolean {
  return typeof name === 'string' && NAME.test(name) && !RESERVED_KB_NAMES.includes(name)
}

/** Git on Windows refuses to check out a folder of such a name, and with it the whole repository. */
const WINDOWS_DEVICE: RegExp = /^(con|prn|aux|nul|com\d|lpt\d)$/i

/** For a KB that is to be made. */
export function checkKbName(name: string): string {
  if (WINDOWS_DEVICE.test(name))
    throw new MootError(
      'INVALID_INPUT',
      `"${name}" cannot name a KB, since Windows allows no folder of that name.`,
    )
  if (isKbName(name)) return name
  throw new MootError('INVALID_INPUT', `${JSON.stringify(name)} cannot name a KB. ${KB_NAME_RULE}`)
}

export function kbNamesOf(file: string, field: string, value: unknown): string[] | undefined {
  if (value === undefined || value === null) return undefined
  if (Array.isArray(value) && value.every(isKbName)) return value
  throw badConfig(file, `"${field}" must be a list of KBs' names, such as ["personal"].`)
}

/** Checked before any message can quote it: a connection URL, with its password, is a likely slip here. */
function storeOf(file: string, field: string, value: unknown): string | undefined {
  const store = textOf(file, field, value)
  if (store !== undefined && !isPackageName(store))
    throw badConfig(
      file,
      `"${field}" must be a store's name, such as "jsonl", or a package's, and not a path or URL.`,
    )
  return store?.toLowerCase()
}

/** A misspelt "writes" must not pass in silence. Only the fields' names are quoted, never their values. */
export function warnOfIgnored(
  file: string,
  fields: readonly string[],
  advice: string,
  warn: (warning: Warning) => void,
): void {
  if (fields.length === 0) return
  const names = fields.slice(0, 10).map((field) => JSON.stringify(field.slice(0, 80)))
  warn({ code: 'IGNORED_SETTING', file, message: `${file}: ignored ${names.join(', ')}. ${advice}` })
}

export function kbsOf(file: string, value: unknown): Map<string, KbConfig> {
  const sections = Object.entries(sectionOf(file, 'kbs', value))
  if (sections.length > MOST_KBS) throw badConfig(file, `"kbs" is over the limit of ${MOST_KBS} KBs.`)
  return new Map(
    sections.map(([name, config]): [string, KbConfig] => {
      if (!isKbName(name))
        throw badConfig(file, `${JSON.stringify(name.slice(0, 80))} cannot name a KB. ${KB_NAME_RULE}`)
      const { store, writes, ...settings } = sectionOf(file, `kbs.${name}`, config)
      return [
        name,
        {
          store: storeOf(file, `kbs.${name}.store`, store),
          writes: choiceOf(file, `kbs.${name}.writes`, writes, WRITE_MODES),
          settings,
        },
      ]
    }),
  )
}
