import { Option } from 'commander'
import { changeLine } from '../render/parts.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

const VERDICTS = ['accept', 'retract', 'take', 'decline'] as const

export const resolve: Verb<{ pick?: string }> = {
  usage: 'resolve <id> [verdict] [note]',
  secondWords: VERDICTS,
  summary: "accept or retract an entry, answering its open contests; or take or decline an agent's proposal",
  options: () => [
    new Option(
      '--pick <side>',
      'choose among concurrent changes, or among proposals; "moot show" lists them',
    ),
  ],
  async run(session, [id = '', word, argument], { pick }) {
    const verdict = VERDICTS.find((each) => each === word)
    if (verdict === undefined && (word !== undefined || pick === undefined)) {
      throw new UsageError(
        'Say "accept" or "retract" after the id, or for a proposal "take" or "decline". Only --pick can stand without one.',
      )
    }
    const note = await session.terminal.optionalText(argument)
    await session.answerChange(
      await (await session.memory()).resolve({ id, verdict, note, pick }),
      changeLine,
    )
  },
}
