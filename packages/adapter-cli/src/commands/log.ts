import type { Verb } from '../verb.js'

export const log: Verb = {
  usage: 'log <id>',
  summary: "give an entry's history, with its line of replacements",
  async run(session, [id = '']) {
    const { changesAsText, logEntry } = await import('../review/index.js')
    const result = await logEntry(await session.memory(), { id })
    await session.answer(result, (style) => changesAsText(result.changes, style))
  },
}
