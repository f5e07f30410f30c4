// Lefthook rewrites its hook at each install and each change of its config, so our line goes in that config.
import { lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { lineEndOf } from '../../files/lines.js'
import { HOOK_LINE, LINE_MARK } from './script.js'

const CONFIG: RegExp = /^\.?lefthook\.ya?ml$/
const SECTION: RegExp = /^(pre-commit: *(?:#.*)?\r?\n)((?:(?:[ #].*)?(?:\r?\n|$))*)/m
const FIRST_INDENT: RegExp = /^( +)[^\s#]/m
const COMMAND: string = `mootbook: { run: '${HOOK_LINE}' }`
const IN_COMMANDS: string = `commands: { ${COMMAND} }`

export const LEFTHOOK_LINES: readonly string[] = [COMMAND, IN_COMMANDS]

/** The config at the top of the repository, unless it is a link. */
export function findLefthookConfig(top: string): string | undefined {
  return readdirSync(top)
    .filter((name) => CONFIG.test(name))
    .map((name) => join(top, name))
    .find((path) => lstatSync(path).isFile())
}

/** Adds our command as one line, which undo can delete. Nothing if `pre-commit` is not there in block style. */
export function addLefthookCommand(config: string): string | undefined {
  const section = SECTION.exec(config)
  const [, heading = '', body = ''] = section ?? []
  const indent = FIRST_INDENT.exec(body)?.[1]
  if (!section || !indent) return undefined
  const start = section.index + heading.length
  const insert = (at: number, line: string): string =>
    `${config.slice(0, at)}${line}${LINE_MARK}${lineEndOf(config)}${config.slice(at)}`

  const commands = new RegExp(`^${indent}["']?commands\\b.*\\r?\\n?`, 'm').exec(body)
  if (!commands) return insert(start, indent + IN_COMMANDS)
  const end = commands.index + commands[0].length
  const inner = FIRST_INDENT.exec(body.slice(end))?.[1] ?? ''
  return inner.length > indent.length ? insert(start + end, inner + COMMAND) : undefined
}
