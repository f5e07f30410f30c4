import { readFileSync, statSync } from 'node:fs'
import { LIMITS, MootError, messageOf } from '@mootbook/core'
import { isDeeperThan, isObject } from '@mootbook/core/driver'
import { decodeText } from '../text.js'

export const CONFIG_VERSION = 1
const MAX_BYTES: number = 1024 * 1024

export type Settings = Record<string, unknown>

export function badConfig(file: string, problem: string): MootError {
  return new MootError('BAD_CONFIG', `${file}: ${problem}`)
}

function readText(file: string): string | undefined {
  try {
    const stats = statSync(file)
    if (!stats.isFile()) throw new Error('it is not a plain file.')
    if (stats.size > MAX_BYTES) throw new Error('it is over the limit of 1 MB.')
    return decodeText(readFileSync(file), 'it')
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw badConfig(file, messageOf(error))
  }
}

function parseFailure(text: string): string {
  try {
    JSON.parse(text)
    return ''
  } catch (error) {
    return messageOf(error)
  }
}

/** V8 gives no position for an unexpected token, so that is found as the shortest start that has one. */
function faultPosition(text: string): number {
  const hasStrayToken = (end: number): boolean =>
    /^Unexpected token|^".*" is not valid/s.test(parseFailure(text.slice(0, end)))
  if (!hasStrayToken(text.length))
    return Number(/ at position (\d+)/.exec(parseFailure(text))?.[1] ?? text.length)
  let [good, bad] = [0, text.length]
  while (bad - good > 1) {
    const middle = (good + bad) >> 1
    if (hasStrayToken(middle)) bad = middle
    else good = middle
  }
  return good
}

/** The parser's own message is not passed on: it quotes the file, which may hold a token. */
function syntaxProblem(text: string): string {
  if (/^<{7} /m.test(text)) return 'it holds git conflict markers. Finish the merge.'
  const line = text.slice(0, faultPosition(text)).split('\n').length
  return `it is not valid JSON at line ${line}. JSON needs double quotes, and a comma between fields.`
}

// Each passes over strings, and takes one that never ends, so that no input is scanned twice.
const COMMENT: RegExp = /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g
const TRAILING_COMMA: RegExp = /"(?:[^"\\]|\\.)*"?|,(?=\s*[\]}])/g

/** With spaces in their place, so that a fault is still found on its own line. */
function without(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => (found.startsWith('"') ? found : found.replace(/[^\n]/g, ' ')))
}

export function hasComments(file: string): boolean {
  const text = readText(file) ?? ''
  return without(COMMENT, text) !== text
}

/** A missing or empty file has no settings. */
export function readConfigFile(file: string): Settings {
  return parseConfig(file, readText(file) ?? '')
}

/** Comments and trailing commas are allowed, as in editors' settings. `file` is only for messages. */
export function parseConfig(file: string, content: string): Settings {
  const text = without(TRAILING_COMMA, without(COMMENT, content)).trimEnd()
  if (!text) return {}
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw badConfig(file, syntaxProblem(text))
  }
  if (!isObject(value)) throw badConfig(file, 'it must hold one JSON object.')
  if (isDeeperThan(LIMITS.depth, value))
    throw badConfig(file, `it is nested more than ${LIMITS.depth} levels deep.`)
  const version = value.version ?? CONFIG_VERSION
  if (typeof version !== 'number') throw badConfig(file, `"version" must be the number ${CONFIG_VERSION}.`)
  if (version > CONFIG_VERSION)
    throw badConfig(file, `it is of version ${version}. Upgrade Mootbook to use it.`)
  return value
}
