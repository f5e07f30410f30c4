import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { CONTEXT_BUDGET, safeLine } from '@mootbook/core'
import { describeOutcome, parseAnswered } from '@mootbook/core/view'
import type { Option } from 'commander'
import { filterOptions, integerOption, type ListingOptions, repeatableOption, toFilter } from '../options.js'
import { renderEntries, renderHits } from '../render/listing.js'
import type { Verb } from '../session.js'

function listingOptions(): Option[] {
  return [integerOption('--limit <n>', 'at most this many entries (20 by default)', 1), ...filterOptions()]
}

/** Prefers the file in the working folder. Failing that, the library looks from the project's root. */
function locateFile(dir: string, file: string): string {
  return file.trim() !== '' && existsSync(resolve(dir, file)) ? resolve(dir, file) : file
}

export const READ_VERBS: readonly Verb[] = [
  {
    usage: 'search <query...>',
    summary: 'find entries by a question or words; also "phrase", prefix*, AND, OR, NOT',
    options: listingOptions,
    // People look up flags such as --no-verify.
    takesUnknownOptions: true,
    async run(session, words, options: ListingOptions) {
      const query = words.join(' ')
      const memory = await session.memory()
      const result = session.reported(await memory.search({ query, ...toFilter(options) }))
      await session.answer(result, (style) => {
        const outcome = describeOutcome(result)
        if (outcome) session.terminal.warn(outcome)
        if (result.hits.length === 0 && style.roomy) return ['No entries match.']
        return renderHits(result.hits, parseAnswered(query, result), style)
      })
    },
  },
  {
    usage: 'latest',
    summary: 'list the newest entries',
    options: listingOptions,
    async run(session, _, options: ListingOptions) {
      const memory = await session.memory()
      const { entries, cursor, unanswered } = session.reported(await memory.list(toFilter(options)))
      await session.answer({ entries, unanswered }, (style) => {
        const lines = renderEntries(entries, style)
        if (!style.roomy) return lines
        if (entries.length === 0) return ['No entries. Record one with: moot write <topics> <text>']
        if (cursor === null) return lines
        return [...lines, '', style.colors.dim('There are more; raise --limit to see them.')]
      })
    },
  },
  {
    usage: 'topics',
    summary: 'list the topics of live entries, with counts',
    async run(session) {
      const memory = await session.memory()
      const result = session.reported(await memory.topics())
      const width = String(result.topics[0]?.count).length
      await session.answer(result, ({ colors, roomy }) => {
        if (result.topics.length === 0 && roomy) return ['No topics yet.']
        return result.topics.map(
          ({ topic, count }) => `${String(count).padStart(width)}  ${colors.blue(safeLine(topic))}`,
        )
      })
    },
  },
  {
    usage: 'context [query...]',
    summary: 'print the entries that matter for a task, for a model; nothing if none does',
    options: () => [
      repeatableOption('--files <paths...>', 'the files that the task touches'),
      integerOption('--budget <chars>', 'at most this many characters (6000 by default)'),
    ],
    async run(session, words, { files, budget = CONTEXT_BUDGET }: { files?: string[]; budget?: number }) {
      const memory = await session.memory()
      const result = await memory.context({
        query: words.length > 0 ? words.join(' ') : undefined,
        files: files?.map((file) => locateFile(session.dir, file)),
        // The final line end counts too.
        budget: Math.max(0, budget - 1),
      })
      await session.answer(session.reported(result), () => (result.text === '' ? [] : [result.text]))
    },
  },
]
