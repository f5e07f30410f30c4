import { readFileSync, statSync } from 'node:fs'
import { isObject, MootError, messageOf } from '@mootbook/core'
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

/** The parser's own message is not passed on: it quotes the file, which may hold a token. */
function syntaxProblem(text: string, error: unknown): string {
  if (/^<{7} /m.test(text)) return 'it holds git conflict markers. Finish the merge.'
  const position = /position (\d+)/.exec(messageOf(error))?.[1]
  const where = position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`
  return `it is not valid JSON${where}. JSON needs double quotes, and has no comments or trailing commas.`
}

/** A missing or empty file has no settings. */
export function readConfigFile(file: string): Settings {
  const text = readText(file)?.trimEnd()
  if (!text) return {}
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    throw badConfig(file, syntaxProblem(text, error))
  }
  if (!isObject(value)) throw badConfig(file, 'it must hold one JSON object.')
  const version = value.version ?? CONFIG_VERSION
  if (typeof version !== 'number') throw badConfig(file, `"version" must be the number ${CONFIG_VERSION}.`)
  if (version > CONFIG_VERSION)
    throw badConfig(file, `it is of version ${version}. Upgrade Mootbook to use it.`)
  return value
}
