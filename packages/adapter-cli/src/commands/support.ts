import { type EvidenceOptions, evidenceOption } from '../options.js'
import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const support: Verb<EvidenceOptions> = {
  usage: 'support <id> [note]',
  summary: 'confirm an entry',
  options: () => [evidenceOption()],
  async run(session, [id = '', argument], { evidence }) {
    const note = await session.terminal.optionalText(argument)
    const { entry, event } = await (await session.memory()).support({ id, note, evidence })
    const uncounted = entry.uncounted.find((each) => each.id === event)
    if (uncounted) session.terminal.warn(`The support is recorded but not counted: ${uncounted.why}.`)
    await session.answer({ entry }, (style) => changeLine(entry, style))
  },
}
