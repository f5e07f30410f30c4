// Reads JSON with comments, as both configs and the hosts' settings are written.
// No message passes on a parser's own, which would quote the file and so perhaps a token.
import { readFileSync, statSync } from 'node:fs'
import { LIMITS, MootError, messageOf } from '@mootbook/core'
import { isDeeperThan, isObject } from '@mootbook/core/driver'
import { errorCode } from '@mootbook/node'
import { getNodeValue, type Node, parseTree, visit } from 'jsonc-parser'
import { decodeText } from '../text.js'

export const CONFIG_VERSION = 1
const MAX_BYTES: number = 1024 * 1024
const SYNTAX = { allowTrailingComma: true, allowEmptyContent: true }
const TOO_DEEP: string = `it is nested more than ${LIMITS.depth} levels deep.`
const NOT_AN_OBJECT = 'it must hold one JSON object.'

export type Settings = Record<string, unknown>

export function badConfig(file: string, problem: string): MootError {
  return new MootError('BAD_CONFIG', `${file}: ${problem}`)
}

/** The error for a file that cannot be parsed. `problem` is used unless an unfinished merge is the cause. */
export function badSyntax(file: string, text: string, problem: string): MootError {
  return badConfig(file, /^<{7} /m.test(text) ? 'it holds git conflict markers. Finish the merge.' : problem)
}

/** Parses one object, with comments and trailing commas. Returns undefined if there is nothing but comments. */
export function parseJsonTree(file: string, text: string): Node | undefined {
  // The parser recurses, so this first pass stops it before it can overflow the stack.
  let depth = 0
  const enter = (): void => {
    if (++depth > LIMITS.depth) throw badConfig(file, TOO_DEEP)
  }
  const leave = (): void => void depth--
  const onError = (_code: unknown, _offset: number, _length: number, line: number): never => {
    const advice = 'JSON needs double quotes, and a comma between fields.'
    throw badSyntax(file, text, `it is not valid JSON at line ${line + 1}. ${advice}`)
  }
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    SYNTAX,
  )
  const tree = parseTree(text, [], SYNTAX)
  if (tree && tree.type !== 'object') throw badConfig(file, NOT_AN_OBJECT)
  return tree
}

/** A node's value, with ordinary prototypes so that it compares equal to a literal. */
export function nodeValue(node: Node): unknown {
  return JSON.parse(JSON.stringify(getNodeValue(node)))
}

/** Like `parseJsonTree`, but gives the value. A blank file has no settings. */
export function parseJson(file: string, text: string): Settings {
  if (text === '') return {}
  let value: unknown
  try {
    // Every command reads config, and most files are plain JSON, which the native parser reads much faster.
    value = JSON.parse(text)
  } catch {
    const tree = parseJsonTree(file, text.trimEnd())
    value = tree ? nodeValue(tree) : {}
  }
  if (!isObject(value)) throw badConfig(file, NOT_AN_OBJECT)
  if (isDeeperThan(LIMITS.depth, value)) throw badConfig(file, TOO_DEEP)
  return value
}

/** A missing file reads as empty. */
export function readConfigText(file: string): string {
  try {
    const stats = statSync(file)
    if (!stats.isFile()) throw new Error('it is not a plain file.')
    if (stats.size > MAX_BYTES) throw new Error('it is over the limit of 1 MB.')
    return decodeText(readFileSync(file), 'it')
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error))) return ''
    throw badConfig(file, messageOf(error))
  }
}

/** `file` is only for messages. */
export function parseConfig(file: string, text: string): Settings {
  const settings = parseJson(file, text)
  const version = settings.version ?? CONFIG_VERSION
  if (typeof version !== 'number') throw badConfig(file, `"version" must be the number ${CONFIG_VERSION}.`)
  if (version > CONFIG_VERSION)
    throw badConfig(file, `it is of version ${version}. Upgrade Mootbook to use it.`)
  return settings
}

export function readConfigFile(file: string): Settings {
  return parseConfig(file, readConfigText(file))
}
