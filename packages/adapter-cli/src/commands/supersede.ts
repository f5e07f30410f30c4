import {
  type ContentOptions,
  contentOptions,
  type EvidenceOptions,
  evidenceOption,
  topicsOption,
} from '../options.js'
import { creationLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const supersede: Verb<ContentOptions & EvidenceOptions & { topics?: string[] }> = {
  usage: 'supersede <id> [text]',
  summary:
    'replace an entry with a new one, which keeps its contests, and any citations, claim and confidence not given anew',
  options: () => [topicsOption(), ...contentOptions(), evidenceOption()],
  async run(session, [id = '', argument], options) {
    const text = await session.terminal.requiredText(argument, 'text')
    const result = await (await session.memory()).supersede({ id, text, ...options })
    if (!result.proposed && result.entry.supersedes === null)
      session.terminal.warn(
        `This only proposes a replacement: ${id} is contested, and stands until an adjudicator retracts it.`,
      )
    await session.answerChange(result, creationLine)
  },
}
