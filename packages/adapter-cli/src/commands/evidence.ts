import { Option } from 'commander'
import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const evidence: Verb<{ upkeep?: boolean }> = {
  usage: 'evidence <id> <ref>',
  summary: 'attach a path, path:10-20, a commit, a URL or free text',
  options: () => [
    new Option('--upkeep', 'it leaves the meaning alone, as a link to an ADR does; works in any status'),
  ],
  async run(session, [id = '', ref = ''], { upkeep }) {
    const { entry } = await (await session.memory()).addEvidence({ id, evidence: [ref], upkeep })
    await session.answer({ entry }, (style) => changeLine(entry, style))
  },
}
