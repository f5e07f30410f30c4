// The commands that maintain or test a store.
import { MootError } from '@mootbook/core'
import { Option } from 'commander'
import { integerOption, repeatableOption } from '../options.js'
import type { Verb } from '../session.js'
import type { SuiteOptions } from './conformance.js'

export const STORE_VERBS: readonly Verb[] = [
  {
    usage: 'reindex',
    summary: 'rebuild the search index from the log',
    async run(session) {
      const memory = await session.memory()
      await memory.reindex()
      await session.answer({ reindexed: true }, () => ['The index is rebuilt.'])
    },
  },
  {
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
  },
  {
    usage: 'conformance <module>',
    summary: 'test a store, given by path, package or name, on throwaway KBs',
    options: () => [
      new Option('--only <text>', 'run one capability, or the tests whose titles hold this text'),
      repeatableOption('--set <name=value>', 'a setting for the store; repeatable'),
      integerOption('--timeout <seconds>', 'for each test: 30 by default', 1, 999_999),
      integerOption('--seed <n>', 'picks the random sequences: 1 by default', -Infinity),
    ],
    async run(session, [store = ''], options: SuiteOptions) {
      await (await import('./conformance.js')).runConformance(session, store, options)
    },
  },
]
