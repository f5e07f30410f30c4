import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, delimiter, isAbsolute, join, resolve, sep } from 'node:path'
import { MootError } from '@mootbook/core'

export const DEFAULT_COMMAND: readonly string[] = ['moot']

const WORD: RegExp = /(?:"(?:\\["\\]|[^"])*"|'[^']*'|\\[\s"']|[^\s"'])+/g
const QUOTED: RegExp = /"((?:\\["\\]|[^"])*)"|'([^']*)'|\\([\s"'])/g
/** These fetch whatever package has the name, and Mootbook's names are not its own on npm. */
const FETCHER: RegExp = /(^|[\s/\\])(npx|pnpx|bunx|(npm|bun) (exec|x)|(pnpm|yarn) dlx)(\.cmd|\.exe)?(\s|$)/i
const PROJECT_VARIABLE: RegExp = /\$\{?(workspaceFolder|(CLAUDE|GEMINI|CURSOR)_PROJECT_DIR)(:-\.)?\}?/g

/** Splits as a shell would, but expands nothing. Any other backslash is kept, for Windows paths. */
export function wordsOf(line: string): string[] {
  return (line.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, double, single, escaped) => double?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped,
    ),
  )
}

/** Double quotes also work in cmd.exe, so they come first. */
export function shellLine(words: readonly string[]): string {
  return words
    .map((word) => {
      if (/^[\w@+:,./-]+$/.test(word)) return word
      return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`
    })
    .join(' ')
}

function withHome(word: string): string {
  return word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => homedir())
}

export function fetchesPackage(words: readonly string[]): boolean {
  return FETCHER.test(words.join(' '))
}

/** What `--command` says. */
export function parseCommand(line: string): string[] {
  const refusal = (why: string): MootError => new MootError('INVALID_INPUT', `--command ${why}`)
  if (/\p{Cc}/u.test(line)) throw refusal('must be one line, without control characters.')
  if (isAbsolute(line) && isProgram(line)) return [line]
  if (line.replace(WORD, '').trim() !== '') throw refusal('has a quote that is not closed.')
  const words = wordsOf(line).map(withHome)
  if (!words[0]) throw refusal('needs a program, as in --command "node /opt/mootbook/moot.cjs".')
  if (fetchesPackage(words))
    throw refusal(
      "must not fetch a package: Mootbook is not on npm, so it could run a stranger's. Give a path.",
    )
  return words
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

function searchPath(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute)
  // A package manager adds these for its own scripts, and a host will not have them.
  return process.env.npm_execpath ? folders.filter((folder) => basename(folder) !== '.bin') : folders
}

/** The program or script of a command that is not there, if any. It only looks, and runs nothing. */
export function missingPart(root: string, words: readonly string[]): string | undefined {
  const [program = '', script = ''] = words.map((word) =>
    withHome(word).replace(PROJECT_VARIABLE, () => root),
  )
  const endings = ['', ...(process.platform === 'win32' ? (process.env.PATHEXT ?? '').split(';') : [])]
  const places = /[/\\]/.test(program)
    ? [resolve(root, program)]
    : searchPath().map((folder) => join(folder, program))
  if (!places.some((place) => endings.some((ending) => isProgram(place + ending)))) return program
  return /\.[cm]?[jt]s$/.test(script) && !existsSync(resolve(root, script)) ? script : undefined
}

/** The file that this run was started from. Forward slashes need no quoting in any shell, and Windows takes them. */
export function ownScript(): string {
  return realpathSync(process.argv[1] ?? '.').replaceAll(sep, '/')
}

export function adviceOnMissing(part: string): string {
  const other = `moot init --command ${shellLine([shellLine(['node', ownScript()])])}`
  if (part !== DEFAULT_COMMAND[0]) return `Install it, or name another command, as in: ${other}`
  if (process.platform === 'win32')
    return `Install it with "npm install --global". Or, for this machine only: ${other}`
  return `A host cannot use an alias. Link it into a folder on PATH, as in: ln -s ${shellLine([ownScript()])} ~/.local/bin/moot. Or, for this machine only: ${other}`
}
