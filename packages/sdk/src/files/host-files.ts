// Where coding agents keep their rules in a repository, and their notes on it in the user's home.
import { readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative } from 'node:path'
import { findRepository, listNames, tryFiles } from '@mootbook/node'

/** Each matches the path of a rule file. The groups are the folder that it is for, and the host's file or folder there. */
export const CURSOR_RULE: RegExp = /^(.*\/)?(\.cursorrules$|\.cursor\/rules(?=\/.*(?:\.mdc|\/RULE\.md)$))/i
export const COPILOT_RULE: RegExp =
  /^(.*\/)?(\.github\/(?:copilot-instructions\.md$|instructions(?=\/.*\.instructions\.md$)))/i

const MAX_FILE_BYTES: number = 2 ** 20

/** Returns an empty string for anything but a small file that can be read. */
export function readSmallFile(path: string): string {
  const text = tryFiles(() => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : ''
  })
  return text ?? ''
}

/** Where Claude Code may keep this user's notes on a project. A linked worktree shares those of the main one. */
export function listClaudeFolders(root: string): string[] {
  const { top, commonDir = '' } = findRepository(root) ?? {}
  const main = top === root && basename(commonDir) === '.git' ? dirname(commonDir) : root
  const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude')
  return [...new Set([main, root])].map((path) =>
    join(home, 'projects', path.replace(/[^a-z\d]/gi, '-'), 'memory'),
  )
}

/** Where Gemini CLI keeps them. Two projects may have one name, so a file in each folder says whose it is. */
export function listGeminiFolders(root: string): string[] {
  const home = join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', 'tmp')
  return listNames(home).flatMap((name) => {
    const owner = readSmallFile(join(home, name, '.project_root')).trim()
    return owner && relative(owner, root) === '' ? [join(home, name, 'memory')] : []
  })
}

/** Lists the notes in such a folder. Its subfolders hold skills and drafts. */
export function listNotes(folder: string): string[] {
  return listNames(folder)
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .sort()
    .map((name) => join(folder, name))
}

/** Each host's folder of notes, and its name. Claude Code spells a project's absolute path with a dash for each separator. */
const NOTE_FOLDERS: readonly (readonly [RegExp, string])[] = [
  [/\/projects\/(?:[a-z]-)?-[a-z\d-]*\/memory\//i, 'Claude Code'],
  [/\/\.gemini\/tmp\/[^/]+\/memory\//, 'Gemini CLI'],
]

/** Names the host among whose private notes an absolute path, with slashes, lies. */
export function findNoteHost(path: string): string | undefined {
  return NOTE_FOLDERS.find(([folder]) => folder.test(path))?.[1]
}
