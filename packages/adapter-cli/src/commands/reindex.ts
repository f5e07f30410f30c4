import type { Verb } from '../verb.js'

export const reindex: Verb = {
  usage: 'reindex',
  summary: 'rebuild the search index from the log',
  async run(session) {
    await (await session.memory()).reindex()
    await session.answer({ reindexed: true }, () => ['The index is rebuilt.'])
  },
}
