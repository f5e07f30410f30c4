// Works out from a call of any host's tool which files the agent has read or changed, and by how much.
import { basename, dirname, join, resolve } from 'node:path'
import { isObject } from '@mootbook/core/driver'
import { listNames, statIfExists, tryFiles } from '@mootbook/node'

export interface ToolUse {
  /** The files that it read or changed, as absolute paths. */
  files: string[]
  changed: string[]
  /** How many lines it changed, roughly. */
  lines: number
  /** Whether it threw work away, as `git restore` does. */
  isUndo: boolean
}

// Some hosts call the hook for every tool, whatever its matcher says, so the tools are told apart here.
const READ_TOOL: RegExp = /^(?:read|read_file|read_many_files|view)$/i
const EDIT_TOOL: RegExp =
  /^(?:(?:multi|notebook)?edit|write|create|replace|apply_patch|(?:write|create|insert_edit_into)_file|(?:multi_)?replace_string_in_file)$/i
const SHELL_TOOL: RegExp = /^(?:bash|powershell|shell|run_shell_command|run_in_terminal)$/i

const PATH_KEY: RegExp = /^(?:(?:file_?|notebook_)?path|include)$/i
const FOLDER_KEY: RegExp = /^(?:dir_path|workdir|working_directory)$/
const PATCH_HEADER: RegExp = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm
const PRINTABLE_PATH: RegExp = /^[ -~\xa0-\uffff]{1,4096}$/
const MAX_FILES = 50

const READER: RegExp = /(?:^|[\s;&|("'/])(?:cat|head|tail|sed|awk|nl|bat|less|grep|rg|Get-Content)\s/i
const UNDO: RegExp =
  /(?:^|[;&|(\n]) {0,8}git (?:restore(?! --staged| -S)|revert|reset --hard|stash drop|checkout (?:\S+ )?(?:--|\.)(?:\s|$))/
/** Quotes do not end a search, so a name inside a script is found too. */
const WORD: RegExp = /(?=["']([^"'\n]+)["'])|(?:\\[ ()[\]]|[^\s"'`;&|<>(),=])+/g
const CD: RegExp = /\bcd\s+(?:"([^"]+)"|'([^']+)'|((?:\\ |[^\s;&|])+))/g
/** A file's name comes early, even in a command that holds a whole file. */
const MAX_COMMAND_READ = 4000
const MAX_FOLDERS = 4

/** A shell command has changed the files that it names and that are newer than `since`, in milliseconds. */
export function describeToolUse(tool: string, input: unknown, cwd: string, since: number): ToolUse {
  const parts = listParts(input)
  const texts = typeof input === 'string' ? [input] : stringsAt(parts, /^(?:command|input|patch|patchText)$/)
  const patch = texts.find((text) => text.includes('*** Begin Patch'))
  const use = (paths: readonly string[], lines: number): ToolUse => {
    const files = distinct(paths.filter((path) => PRINTABLE_PATH.test(path))).map((path) =>
      resolve(cwd, path),
    )
    return { files, changed: lines > 0 ? files : [], lines, isUndo: false }
  }
  if (READ_TOOL.test(tool)) return use(stringsAt(parts, PATH_KEY), 0)
  if (!EDIT_TOOL.test(tool) && !SHELL_TOOL.test(tool)) return use([], 0)
  if (patch) {
    const paths = Array.from(patch.matchAll(PATCH_HEADER), ([, path = '']) => path.trim())
    return use(paths, Math.max(1, ...[/^\+/gm, /^-/gm].map((sign) => patch.match(sign)?.length ?? 0)))
  }
  if (EDIT_TOOL.test(tool)) return use(stringsAt(parts, PATH_KEY), Math.max(1, countChangedLines(parts)))
  return describeCommand(texts[0] ?? '', resolve(cwd, stringsAt(parts, FOLDER_KEY)[0] ?? ''), since)
}

/** A tool that makes several edits has them in a list. */
function listParts(input: unknown): Record<string, unknown>[] {
  return isObject(input) ? [input, input.edits, input.replacements].flat().filter(isObject) : []
}

function stringsAt(parts: readonly object[], key: RegExp): string[] {
  return parts
    .flatMap((part) => Object.entries(part))
    .flatMap(([name, value]) => (key.test(name) ? value : []))
    .filter((value) => typeof value === 'string')
}

function distinct(files: readonly string[]): string[] {
  return [...new Set(files)].slice(0, MAX_FILES)
}

/** An edit repeats the lines around its change, and those do not count. */
function countChangedLines(parts: readonly object[]): number {
  const linesAt = (key: RegExp): Set<string> =>
    new Set(stringsAt(parts, key).flatMap((text) => text.split('\n').filter((line) => line.trim())))
  const [before, after] = [linesAt(/^old/), linesAt(/^(?:new|contents?$|file_text|code$)/)]
  const kept = [...before].filter((line) => after.has(line)).length
  return Math.max(before.size, after.size) - kept
}

/** It parses no shell: any word that names a file will do. */
function describeCommand(command: string, cwd: string, since: number): ToolUse {
  const start = command.slice(0, MAX_COMMAND_READ)
  const folders = [cwd]
  for (const [, ...name] of [...start.matchAll(CD)].slice(0, MAX_FOLDERS))
    folders.unshift(resolve(folders[0] ?? cwd, unescapeWord(name.join(''))))
  const words = Array.from(start.matchAll(WORD), ([bare, quoted]) => quoted ?? unescapeWord(bare))
  const modified = (path: string): number | undefined => {
    const stats = tryFiles(() => statIfExists(path))
    return stats?.isFile() ? stats.mtimeMs : undefined
  }
  const usable = folders.filter((folder) => PRINTABLE_PATH.test(folder))
  const named = [...new Set(words)]
    .filter((word) => PRINTABLE_PATH.test(word) && word !== '*')
    .flatMap(
      (word) =>
        usable
          .map((folder) => expandGlob(resolve(folder, word)).filter(modified))
          .find((found) => found.length > 0) ?? [],
    )
  const isUndo = UNDO.test(start)
  // What git does to a file that it names is no edit of the agent's.
  const changed =
    isUndo || /^git /.test(start) ? [] : distinct(named.filter((path) => Number(modified(path)) >= since))
  return {
    files: READER.test(start) ? distinct(named) : changed,
    changed,
    lines: changed.length > 0 ? Math.max(changed.length, command.trim().split('\n').length - 2) : 0,
    isUndo,
  }
}

/** Any other backslash is kept, for Windows paths. */
function unescapeWord(word: string): string {
  return word.replace(/\\([ ()[\]])/g, '$1')
}

/** Expands one `*` in a file's name. */
function expandGlob(path: string): string[] {
  const [start = '', end, ...rest] = basename(path).split('*')
  if (end === undefined || rest.length > 0) return [path]
  return listNames(dirname(path))
    .filter((name) => name.startsWith(start) && name.endsWith(end))
    .map((name) => join(dirname(path), name))
}
