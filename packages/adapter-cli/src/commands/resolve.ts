import { Option } from 'commander'
import { changeLine } from '../render/parts.js'
import { optionalText } from '../terminal/input.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export const resolve: Verb<{ pick?: string }> = {
  usage: 'resolve <id> [accept|retract] [note]',
  summary: 'settle an entry, answering its open contests',
  options: () => [
    new Option('--pick <side>', 'choose among concurrent changes; "moot show" lists the sides'),
  ],
  async run(session, [id = '', word, argument], { pick }) {
    const verdict = word === 'accept' || word === 'retract' ? word : undefined
    if (verdict === undefined && (word !== undefined || pick === undefined)) {
      throw new UsageError('Say "accept" or "retract" after the id. Only --pick can stand without either.')
    }
    const note = await optionalText(argument)
    const { entry } = await (await session.memory()).resolve({ id, verdict, note, pick })
    await session.answer({ entry }, (style) => changeLine(entry, style))
  },
}
