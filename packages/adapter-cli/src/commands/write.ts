import { type ContentOptions, contentOptions, type EvidenceOptions, evidenceOption } from '../options.js'
import { creationLine } from '../render/parts.js'
import { repeatNotice, similarNotice } from '../render/repeats.js'
import type { Verb } from '../verb.js'

export const write: Verb<ContentOptions & EvidenceOptions> = {
  usage: 'write <topics> [text]',
  summary: 'record an entry; topics take commas, and the text may be piped in',
  options: () => [...contentOptions(), evidenceOption()],
  async run(session, [topics = '', argument], options) {
    const text = await session.terminal.requiredText(argument, 'text')
    const memory = await session.memory()
    const { entry, event, similar, unsaved } = await memory.write({ topics: [topics], text, ...options })
    const repeat = event === null || undefined
    await session.answer({ entry, repeat, unsaved, similar }, (style) => {
      // On standard error, so that a script still gets the id alone.
      if (repeat) session.terminal.notice(repeatNotice(entry, unsaved ?? []))
      if (similar) session.terminal.notice(similarNotice(entry, similar))
      return creationLine(entry, style)
    })
  },
}
