// The two lines that send an agent to memory, and whether a host will see them.

import type { Draft, Drafts } from '../files/drafts.js'
import { DEFAULT_COMMAND, shellLine } from './command.js'
import { type Addition, addLines } from './files/additions.js'
import { fieldOf, listOf, settingsOf } from './files/settings.js'
import type { Host } from './hosts.js'

export const AGENTS_FILE = 'AGENTS.md'

const IMPORT: RegExp = /(^|\s)@(\.\.?\/)?AGENTS\.md(?![\w/])/
const CODE_AND_COMMENTS: RegExp = /```[\s\S]*?```|`[^`\n]*`|<!--[\s\S]*?-->/g

/** A line counts in any wording, as long as it names its command. */
export function missingLines({ text = '' }: Draft): string[] {
  const said = text.replace(/\s+/g, ' ')
  return AGENTS_LINES.filter((line) => !said.includes(/`(.*)`/.exec(line)?.[1] ?? line))
}

export function addInstructions(draft: Draft, command: readonly string[]): Addition[] {
  const lines = missingLines(draft)
  if (lines.length === 0) return []
  const line = shellLine(command)
  const meaning = line === shellLine(DEFAULT_COMMAND) ? [] : [`In this repository, \`moot\` is \`${line}\`.`]
  return addLines(draft, [...lines, ...meaning])
}

function passesThemOn(draft: Draft): boolean {
  return missingLines(draft).length === 0 || IMPORT.test(draft.text?.replace(CODE_AND_COMMENTS, '') ?? '')
}

/** Whether the host reads AGENTS.md, or the same lines elsewhere. */
export function seesInstructions(drafts: Drafts, { name, instructions, mcp }: Host): boolean {
  if (!instructions) return true
  const nested = `.claude/${instructions.file}`
  if (name === 'claude' && drafts.has(nested) && passesThemOn(drafts.open(nested))) return true
  if (name === 'gemini') {
    const settings = settingsOf(drafts.open(mcp?.files[0] ?? ''))
    const names = fieldOf(settings, 'context', 'fileName') ?? fieldOf(settings, 'contextFileName')
    if (listOf(names).includes(AGENTS_FILE)) return true
  }
  return passesThemOn(drafts.open(instructions.file))
}

/** A file with words of its own gets only the lines: an import would change what else the host is told. */
export function addPointer(draft: Draft, importLine: string, command: readonly string[]): Addition[] {
  return draft.text?.trim() ? addInstructions(draft, command) : addLines(draft, [importLine])
}

export const AGENTS_LINES: readonly string[] = [
  'Before you start a task, run `moot help plan` and do as it says.',
  'Before you finish, run `moot help review`.',
]
