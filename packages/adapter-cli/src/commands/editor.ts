import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type ChangeResult, type Content, type Memory, MootError, messageOf, safeLine } from '@mootbook/core'
import { decodeText } from '@mootbook/sdk'
import { collectList } from '../options.js'
import { normaliseText } from '../session.js'
import type { Io } from '../terminal/io.js'

const DIVIDER = '# ---'

type Editable = Pick<Content, 'topics' | 'related' | 'text'>

function formatDraft({ topics, related, text }: Editable): string {
  return `# Topics: ${safeLine(topics.join(', '))}\n# Related: ${safeLine(related.join(', '))}\n${DIVIDER}\n${text}\n`
}

/** A field whose line was deleted is left out, and so stays as it is. */
function parseDraft(draft: string): Partial<Editable> {
  const lines = draft.split(/\r?\n/)
  const divider = lines.findIndex((line) => line.trim() === DIVIDER)
  if (divider < 0)
    throw new MootError('INVALID_INPUT', `The line "${DIVIDER}" between the header and the text is gone.`)
  const fields: Partial<Editable> = { text: normaliseText(lines.slice(divider + 1).join('\n')) }
  for (const line of lines.slice(0, divider).filter((each) => each.trim() !== '')) {
    const [, field, list = ''] = /^\s*#\s*(topics|related)\s*:(.*)$/i.exec(line) ?? []
    if (field) fields[field.toLowerCase() as 'topics' | 'related'] = collectList(list)
    else if (!line.startsWith('#'))
      throw new MootError('INVALID_INPUT', `Text must go below the line "${DIVIDER}".`)
  }
  return fields
}

function runEditor(io: Io, file: string): void {
  const isWindows = process.platform === 'win32'
  const editor = io.env.EDITOR || io.env.VISUAL || (isWindows ? 'notepad' : 'vi')
  // Standard output may be a pipe that expects the answer alone, and an editor needs the screen.
  const stdio = [0, io.isTerminal(1) ? 1 : 2, 2]
  // As in git, the setting is a shell command, and the file is passed beside it as an argument.
  const { status } = isWindows
    ? spawnSync(`${editor} "${file}"`, { stdio, shell: true })
    : spawnSync('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio })
  if (status !== 0)
    throw new MootError(
      'INVALID_INPUT',
      `The editor (${editor}) failed, so nothing was changed. Check $EDITOR.`,
    )
}

/** Opens an entry in the user's editor and saves the result. If that fails, the draft is kept. */
export async function editInEditor(io: Io, memory: Memory, id: string): Promise<ChangeResult> {
  // An empty edit is refused like any other, so the user hears of a refusal before typing.
  const { entry } = await memory.edit({ id })
  const folder = mkdtempSync(join(tmpdir(), 'moot-edit-'))
  const file = join(folder, 'entry.txt')
  const original = Buffer.from(formatDraft(entry))
  const readDraft = (): Buffer => (existsSync(file) ? readFileSync(file) : original)
  let keepsDraft = false
  writeFileSync(file, original)
  try {
    runEditor(io, file)
    const draft = readDraft()
    const fields = draft.equals(original) ? {} : parseDraft(decodeText(draft, 'The edited file'))
    return await memory.edit({ id: entry.key, revision: entry.revision, ...fields })
  } catch (error) {
    keepsDraft = !readDraft().equals(original)
    if (!keepsDraft) throw error
    const code = error instanceof MootError ? error.code : 'STORAGE'
    throw new MootError(code, `${messageOf(error)} Your draft is kept in ${file}`, { cause: error })
  } finally {
    if (!keepsDraft) rmSync(folder, { recursive: true, force: true })
  }
}
