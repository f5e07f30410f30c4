// The rules and notes that each host loads by itself, so that a hook does not give it the same text again.
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { citationOf, dissentOf, type Entry } from '@mootbook/core'
import { isLost } from '@mootbook/core/driver'
import { isInProject, listNames, statIfExists, tryFiles } from '@mootbook/node'
import {
  COPILOT_RULE,
  CURSOR_RULE,
  listClaudeFolders,
  listGeminiFolders,
  listNotes,
  readSmallFile,
} from '../files/host-files.js'

interface Loads {
  /** From the project's root. */
  files: readonly string[]
  rules?: { folder: string; pattern: RegExp }
  listNoteFolders?(root: string): string[]
}

const AGENTS_FILE = 'AGENTS.md'
/** Codex and pi, which have no row, read this in place of AGENTS.md. */
const OVERRIDE_FILE = 'AGENTS.override.md'
const COPILOT: Loads = {
  files: [AGENTS_FILE, '.github/copilot-instructions.md'],
  rules: { folder: '.github/instructions', pattern: COPILOT_RULE },
}
const LOADS: Readonly<Record<string, Loads>> = {
  claude: { files: ['CLAUDE.md', '.claude/CLAUDE.md'], listNoteFolders: listClaudeFolders },
  gemini: { files: ['GEMINI.md'], listNoteFolders: listGeminiFolders },
  opencode: { files: [AGENTS_FILE] },
  cursor: { files: [AGENTS_FILE, '.cursorrules'], rules: { folder: '.cursor/rules', pattern: CURSOR_RULE } },
  vscode: COPILOT,
  copilot: COPILOT,
}
export const IMPORTS_AGENTS_FILE: RegExp = /(^|\s)@(\.\.?\/)?AGENTS\.md(?![\w/])/
/** Only an entry that came from a file of some host, or went into one, is worth reading files for. */
const CITES_HOST_FILE: RegExp =
  /(?:AGENTS|CLAUDE|GEMINI|RULE|instructions)\.md|\.mdc|\.cursorrules|\.md \(outside the project\)/i
/** Importing and promoting change markers, escapes, spacing and punctuation, and leave the words alone. */
const MARKUP: RegExp = /<!-- moot:entry \S+ -->|&#?\w+;|[^\S\n]|[!-/:-@[-`{-~]/g

function keepWords(text: string): string {
  return `${text.replace(MARKUP, '')}\n`
}

/** A link is followed only within the project. */
function readInProject(root: string, name: string): string {
  const path = tryFiles(() => realpathSync.native(join(root, name)))
  return path && isInProject(root, path) ? readSmallFile(path) : ''
}

/** Lists what is at or below a path, without following links to folders. */
function listFiles(root: string, name: string): string[] {
  if (!tryFiles(() => statIfExists(join(root, name)))?.isDirectory()) return [name]
  return listNames(join(root, name)).flatMap((child) => listFiles(root, `${name}/${child}`))
}

function readLoaded(host: string, root: string): string {
  const read = (name: string): string => readInProject(root, name)
  const loads = LOADS[host] ?? { files: [read(OVERRIDE_FILE) ? OVERRIDE_FILE : AGENTS_FILE] }
  const { files, rules, listNoteFolders } = loads
  const texts = files.map(read)
  const isSet = host === 'gemini' && read('.gemini/settings.json').includes(`"${AGENTS_FILE}"`)
  if (isSet || texts.some((text) => IMPORTS_AGENTS_FILE.test(text))) texts.push(read(AGENTS_FILE))
  const ruleFiles = rules ? listFiles(root, rules.folder).filter((name) => rules.pattern.test(name)) : []
  const notes = listNoteFolders?.(root).flatMap(listNotes) ?? []
  return [...texts, ...ruleFiles.map(read), ...notes.map(readSmallFile)].join('\n')
}

/** A file holds only an entry's words. What has been said against them, or has happened to the cited code, is news. */
function hasNews(entry: Entry): boolean {
  const { conflict, rivals, missing, evidence } = entry
  const isStale = evidence.some((item) => isLost(item) && !item.imported)
  return dissentOf(entry).length > 0 || Boolean(conflict ?? rivals ?? missing) || isStale
}

/**
 * Returns a test of whether a host has all that an entry would tell it. It goes by the text in this user's files, so
 * an entry that was reworded since, or that came from a teammate's notes, is not known. Files are read on first need.
 */
export function knownTo(host: string, root: string): (entry: Entry) => boolean {
  let loaded: string | undefined
  return (entry) => {
    const cited = entry.evidence.filter(({ ref }) => CITES_HOST_FILE.test(ref))
    if (cited.length === 0 || hasNews(entry)) return false
    const lines = keepWords(entry.text).split(/[\n›]/).filter(Boolean)
    // The last line must end where the file's does, or cutting off an exception would pass for no change.
    const isIn = (text: string): boolean =>
      text.includes(`${lines.at(-1)}\n`) && lines.every((line) => text.includes(line))
    // The cited rule is tried first. That spares reading the others, and finds those further down in the project.
    const rules = cited
      .flatMap((item) => citationOf(item)?.path ?? [])
      .filter((path) => LOADS[host]?.rules?.pattern.test(path))
    if (rules.some((path) => isIn(keepWords(readInProject(root, path))))) return true
    loaded ??= keepWords(readLoaded(host, root))
    return isIn(loaded)
  }
}
