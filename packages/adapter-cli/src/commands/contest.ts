import { type EvidenceOptions, evidenceOption } from '../options.js'
import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const contest: Verb<EvidenceOptions> = {
  usage: 'contest <id> <reason>',
  summary: 'object to an entry; the objection then shows wherever the entry does',
  options: () => [evidenceOption()],
  async run(session, [id = '', argument], { evidence }) {
    const reason = await session.terminal.requiredText(argument, 'reason')
    const { entry } = await (await session.memory()).contest({ id, reason, evidence })
    await session.answer({ entry }, (style) => changeLine(entry, style))
  },
}
