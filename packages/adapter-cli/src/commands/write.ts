import { type ContentOptions, contentOptions, type EvidenceOptions, evidenceOption } from '../options.js'
import { creationLine } from '../render/parts.js'
import { requiredText } from '../terminal/input.js'
import type { Verb } from '../verb.js'

export const write: Verb<ContentOptions & EvidenceOptions> = {
  usage: 'write <topics> [text]',
  summary: 'record an entry; topics take commas, and the text may be piped in',
  options: () => [...contentOptions(), evidenceOption()],
  async run(session, [topics = '', argument], options) {
    const text = await requiredText(argument, 'text')
    const { entry } = await (await session.memory()).write({ topics: [topics], text, ...options })
    await session.answer({ entry }, (style) => creationLine(entry, style))
  },
}
