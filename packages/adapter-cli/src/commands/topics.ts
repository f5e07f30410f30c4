import { safeLine } from '@mootbook/core'
import type { Verb } from '../verb.js'

export const topics: Verb = {
  usage: 'topics',
  summary: 'list the topics of live entries, with counts',
  async run(session) {
    const result = session.reported(await (await session.memory()).topics())
    const width = String(result.topics[0]?.count).length
    await session.answer(result, ({ colors, roomy }) => {
      if (result.topics.length === 0 && roomy) return ['No topics yet.']
      return result.topics.map(
        ({ topic, count }) => `${String(count).padStart(width)}  ${colors.blue(safeLine(topic))}`,
      )
    })
  },
}
