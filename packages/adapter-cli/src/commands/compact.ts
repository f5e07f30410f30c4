import { MootError } from '@mootbook/core'
import type { Verb } from '../verb.js'

export const compact: Verb = {
  usage: 'compact',
  summary: "join the log's small files, so that every call is quicker",
  async run(session) {
    const memory = await session.memory()
    if (!memory.compact)
      throw new MootError(
        'UNSUPPORTED',
        `The KB "${memory.kb}" keeps no log of files, so it needs no compacting.`,
      )
    const { before, after } = await memory.compact()
    await session.answer({ before, after }, () => [
      after < before
        ? `The log's ${before} files are now ${after}. In git, commit the deletions with the new files.`
        : 'Nothing to compact. That takes five or more small files, and in a repository only those that are committed.',
    ])
  },
}
