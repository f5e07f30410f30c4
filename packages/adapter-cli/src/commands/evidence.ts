import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const evidence: Verb = {
  usage: 'evidence <id> <ref>',
  summary: 'attach a path, path:10-20, a commit, a URL or free text',
  async run(session, [id = '', ref = '']) {
    const { entry } = await (await session.memory()).addEvidence({ id, evidence: [ref] })
    await session.answer({ entry }, (style) => changeLine(entry, style))
  },
}
