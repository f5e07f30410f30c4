import { logEntry } from '@mootbook/sdk'
import type { Verb } from '../verb.js'

export const log: Verb = {
  usage: 'log <id>',
  summary: "give an entry's history, with its line of replacements",
  async run(session, [id = '']) {
    const result = await logEntry(await session.memory(), { id })
    await session.answer(result, async (style) =>
      (await import('../render/changes.js')).changesAsText(result.changes, style),
    )
  },
}
