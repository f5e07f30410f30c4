import type { ChangeResult, MemoryStore } from '@mootbook/core'
import { type ContentOptions, contentOptions, topicsOption } from '../options.js'
import { changeLine } from '../render/parts.js'
import type { Io } from '../terminal/io.js'
import type { Verb } from '../verb.js'

async function inEditor(io: Io, memory: MemoryStore, id: string): Promise<ChangeResult> {
  // An edit of nothing is refused like any other, so a refusal comes before the typing.
  const { entry } = await memory.edit({ id })
  const { editInEditor } = await import('../terminal/editor.js')
  return editInEditor(io, entry, (fields) =>
    memory.edit({ id: entry.key, revision: entry.revision, ...fields }),
  )
}

export const edit: Verb<ContentOptions & { topics?: string[] }> = {
  usage: 'edit <id> [text]',
  summary: 'reword an entry, from the argument, piped input or $EDITOR; beside options, piped text needs "-"',
  options: () => [topicsOption(), ...contentOptions()],
  async run(session, [id = '', argument], options) {
    // Input is left unread here, since it may belong to a loop around this command.
    const onlyFields = argument === undefined && Object.keys(options).length > 0
    const text = onlyFields ? undefined : await session.terminal.readText(argument)
    const memory = await session.memory()
    const result = await (text === undefined && !onlyFields
      ? inEditor(session.io, memory, id)
      : memory.edit({ id, text, ...options }))
    await session.answerChange(result, (entry, style) =>
      result.event === null ? ['no changes'] : changeLine(entry, style),
    )
  },
}
