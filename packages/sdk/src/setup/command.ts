// The command by which hosts run Mootbook: parsing it, quoting it for each shell, and checking that it exists.
import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path'
import { invalid } from '@mootbook/core/driver'
import type { HookSettings } from './hosts.js'

export const DEFAULT_COMMAND: readonly string[] = ['moot']

/** The committed script that runs the version which a team has pinned. */
export const LAUNCHER_FILE = '.moot/moot.cjs'

/**
 * Finds the launcher from any sub-folder. Claude Code runs hooks wherever its agent has gone, which may be another's
 * clone, so the search starts from the folder that the host names. With no quotes and no `!`, it suits every shell.
 */
const FIND_LAUNCHER: string =
  'for(d=process.env.CLAUDE_PROJECT_DIR||process.cwd();fs.existsSync(f=path.join(d,process.argv[1]))==false&&d>path.dirname(d);)d=path.dirname(d);require(f)'

export const PINNED_COMMAND: readonly string[] = ['node', '-e', FIND_LAUNCHER, LAUNCHER_FILE]

export function isPinned(command: readonly string[]): boolean {
  return command[2] === FIND_LAUNCHER
}

/** The command as someone would type it in the project's folder. */
export function shorten(command: readonly string[]): readonly string[] {
  return isPinned(command) ? command.toSpliced(1, 2) : command
}

const WORD: RegExp = /(?:"(?:\\["\\]|[^"])*"|'[^']*'|\\[\s"']|[^\s"'])+/g
const QUOTED: RegExp = /"((?:\\["\\]|[^"])*)"|'([^']*)'|\\([\s"'])/g
/** These fetch whatever package has the name, and Mootbook's names are not its own on npm. */
const FETCHER: RegExp = /(^|[\s/\\])(npx|pnpx|bunx|(npm|bun) (exec|x)|(pnpm|yarn) dlx)(\.cmd|\.exe)?(\s|$)/i
const PROJECT_VARIABLE: RegExp = /\$\{?(workspaceFolder|(CLAUDE|GEMINI|CURSOR)_PROJECT_DIR)(:-\.)?\}?/g

/** Splits as a shell would, but expands nothing. A backslash that escapes nothing is kept, for Windows paths. */
export function splitWords(line: string): string[] {
  return (line.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, double, single, escaped) => double?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped,
    ),
  )
}

/** Prefers double quotes, which also work in cmd.exe. */
export function shellLine(words: readonly string[]): string {
  return words
    .map((word) => {
      if (/^[\w@+:,./-]+$/.test(word)) return word
      return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`
    })
    .join(' ')
}

function powerShellLine(words: readonly string[]): string {
  const plain = words.join(' ')
  if (plain === shellLine(words)) return plain
  return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(' ')}`
}

/** The settings of a hook that runs `words`. They are committed, so the hook must exit 0 for a teammate who has no `moot`. */
export function hookCommand(
  { windowsKey, pipesInput }: HookSettings,
  words: readonly string[],
): Record<string, string> {
  const call = shellLine(words)
  // The space before `;` is for cmd.exe, which Codex may use, and which passes the rest on as arguments.
  if (windowsKey)
    return { command: `${call} 2>/dev/null || exit 0`, [windowsKey]: `${powerShellLine(words)} ; exit 0` }

  // One line must serve sh and PowerShell, which has no `/dev/null` and may have no `||`, so each gets its own half.
  // The half for sh is a group because Cursor appends its input as a here-document. PowerShell parses
  // that half too, and would take a quoted first word for an expression.
  const forSh = `{ ${/^["']/.test(call) ? 'command ' : ''}${call}; exit 0; } 2>/dev/null`
  // These characters cannot be quoted for both shells at once.
  if (/["'$`]/.test(words.join())) return { command: forSh }
  // To sh, `\"` does not end a string, which makes the first half an argument of `set`. PowerShell runs that half
  // and exits. Piped input reaches only its first command, `set`, which keeps it in the variable named `\`.
  const input = pipesInput ? "gv '\\' -ValueOnly | " : ''
  return { command: `set "\\"; try { ${input}${powerShellLine(words)} } catch {}; exit 0; '"\\'; ${forSh}` }
}

export function fetchesPackage(words: readonly string[]): boolean {
  return FETCHER.test(words.join(' '))
}

/** Parses the value of `--command`. */
export function parseCommand(line: string): string[] {
  if (/\p{Cc}/u.test(line)) throw invalid('--command must be one line, without control characters.')
  if (isAbsolute(line) && isProgram(line)) return [line]
  if (line.replace(WORD, '').trim() !== '') throw invalid('--command has a quote that is not closed.')
  const words = splitWords(line).map(expandHomeVariable)
  if (!words[0]) throw invalid('--command needs a program, as in --command "node /opt/mootbook/moot.cjs".')
  if (fetchesPackage(words))
    throw invalid(
      "--command must not fetch a package: Mootbook is not on npm, so it could run a stranger's. Give a path.",
    )
  return words
}

/** Returns the command's program or script if it does not exist. It runs nothing. */
export function findMissingPart(root: string, words: readonly string[]): string | undefined {
  const [program = '', script = ''] = shorten(words).map((word) =>
    expandHomeVariable(word).replace(PROJECT_VARIABLE, () => root),
  )
  // A package manager adds `.bin` folders to PATH for its own scripts, and a host will not have them.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !(process.env.npm_execpath && basename(folder) === '.bin'))
  const paths = /[/\\]/.test(program)
    ? [resolve(root, program)]
    : folders.map((folder) => join(folder, program))
  const endings = ['', ...(process.platform === 'win32' ? (process.env.PATHEXT ?? '').split(';') : [])]
  if (!paths.some((path) => endings.some((ending) => isProgram(path + ending)))) return program
  return /\.[cm]?[jt]s$/.test(script) && !existsSync(resolve(root, script)) ? script : undefined
}

/** `program` is the path of the `moot` script. */
export function adviceOnMissing(part: string, program: string = '/path/to/moot.cjs'): string {
  const other = `moot init --command ${shellLine([shellLine(['node', program])])}`
  if (part !== DEFAULT_COMMAND[0]) return `Install it, or name another command, as in: ${other}`
  if (process.platform === 'win32')
    return `Install it with "npm install --global". Or, for this machine only: ${other}`
  return `A host cannot use an alias. Link it into a folder on PATH, as in: ln -s ${shellLine([program])} ~/.local/bin/moot. Or, for this machine only: ${other}`
}

function expandHomeVariable(word: string): string {
  return word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => homedir())
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
