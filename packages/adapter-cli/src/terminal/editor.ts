import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Content, MootError, messageOf, safeLine } from '@mootbook/core'
import { decodeText } from '@mootbook/sdk'
import { collectList } from '../arguments.js'
import type { Io } from './io.js'
import { normalizeText } from './terminal.js'

const DIVIDER = '# ---'

export type Editable = Pick<Content, 'topics' | 'related' | 'text'>

function toBuffer({ topics, related, text }: Editable): string {
  return `# Topics: ${safeLine(topics.join(', '))}\n# Related: ${safeLine(related.join(', '))}\n${DIVIDER}\n${text}\n`
}

/** A field whose line was deleted is left out, and so stays as it is. */
function fromBuffer(buffer: string): Partial<Editable> {
  const lines = buffer.split(/\r?\n/)
  const divider = lines.findIndex((line) => line.trim() === DIVIDER)
  if (divider < 0)
    throw new MootError('INVALID_INPUT', `The line "${DIVIDER}" between the header and the text is gone.`)
  const fields: Partial<Editable> = { text: normalizeText(lines.slice(divider + 1).join('\n')) }
  for (const line of lines.slice(0, divider).filter((each) => each.trim() !== '')) {
    const [, field, list = ''] = /^\s*#\s*(topics|related)\s*:(.*)$/i.exec(line) ?? []
    if (field) fields[field.toLowerCase() as 'topics' | 'related'] = collectList(list)
    else if (!line.startsWith('#'))
      throw new MootError('INVALID_INPUT', `Text must go below the line "${DIVIDER}".`)
  }
  return fields
}

function runEditor(io: Io, file: string): void {
  const editor = io.env.EDITOR || io.env.VISUAL || (process.platform === 'win32' ? 'notepad' : 'vi')
  // Standard output may be a pipe that expects the answer alone, and an editor needs the screen.
  const stdio = [0, io.isTerminal(1) ? 1 : 2, 2]
  // As in git, the setting is a shell command; the file is passed beside it as an argument.
  const { status } =
    process.platform === 'win32'
      ? spawnSync(`${editor} "${file}"`, { stdio, shell: true })
      : spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio })
  if (status !== 0)
    throw new MootError(
      'INVALID_INPUT',
      `The editor (${editor}) failed, so nothing was changed. Check $EDITOR.`,
    )
}

/** Opens an entry in the user's editor and hands the result to `save`. If that fails, the draft is kept. */
export async function editInEditor<Result>(
  io: Io,
  entry: Editable,
  save: (fields: Partial<Editable>) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'moot-edit-'))
  const file = join(folder, 'entry.txt')
  const original = Buffer.from(toBuffer(entry))
  let draft = original
  let keepDraft = false
  writeFileSync(file, original)
  try {
    try {
      runEditor(io, file)
    } finally {
      if (existsSync(file)) draft = readFileSync(file)
    }
    return await save(draft.equals(original) ? {} : fromBuffer(decodeText(draft, 'The edited file')))
  } catch (error) {
    keepDraft = !draft.equals(original)
    if (!keepDraft) throw error
    const code = error instanceof MootError ? error.code : 'STORAGE'
    throw new MootError(code, `${messageOf(error)} Your draft is kept in ${file}`, { cause: error })
  } finally {
    if (!keepDraft) rmSync(folder, { recursive: true, force: true })
  }
}
