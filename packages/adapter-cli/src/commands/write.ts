import { safeLine } from '@mootbook/core'
import { proposalNotice } from '@mootbook/core/view'
import { Option } from 'commander'
import {
  type ContentOptions,
  clearingOptions,
  contentOptions,
  listOption,
  repeatableOption,
  toContent,
} from '../options.js'
import { changeLine, creationLine, repeatNotice, similarNotice, termLines } from '../render/listing.js'
import { UsageError, type Verb } from '../session.js'

const VERDICTS = ['accept', 'retract', 'take', 'decline'] as const
const COPIES_REMAIN = 'It has left memory, but not the files above: edit or delete them.'
const BEYOND_REACH =
  'Git history keeps whatever was committed, and other tools may have copies, so change any secret that it held.'

function evidenceOption(): Option {
  return repeatableOption('--evidence <ref>', 'a path, path:10-20, a commit, a URL or free text; repeatable')
}

function topicsOption(): Option {
  return listOption('--topics <topics>', 'new topics, separated by commas')
}

export const WRITE_VERBS: readonly Verb[] = [
  {
    usage: 'write <topics> [text]',
    summary: 'record an entry; topics take commas, and the text may be piped in',
    options: () => [...contentOptions(), evidenceOption()],
    async run(session, [topics = '', argument], options: ContentOptions) {
      const text = await session.requiredText(argument, 'text')
      const memory = await session.memory()
      const { entry, event, similar, unsaved } = await memory.write({
        ...toContent(options, undefined),
        topics: [topics],
        text,
      })
      const repeat = event === null || undefined
      await session.answer({ entry, repeat, unsaved, similar }, (style) => {
        // On standard error, so that a script still gets the id alone.
        if (repeat) session.terminal.notice(repeatNotice(entry, unsaved ?? []))
        if (similar) session.terminal.notice(similarNotice(entry, similar))
        return creationLine(entry, style)
      })
    },
  },
  {
    usage: 'support <id> [note]',
    summary: 'vouch for an entry',
    options: () => [evidenceOption()],
    async run(session, [id = '', argument], { evidence }: ContentOptions) {
      const note = await session.optionalText(argument)
      const memory = await session.memory()
      const { entry, event } = await memory.support({ id, note, evidence })
      const uncounted = entry.uncounted.find((each) => each.id === event)
      if (uncounted) session.terminal.warn(`The support is recorded but not counted: ${uncounted.why}.`)
      await session.answerChange({ entry })
    },
  },
  {
    usage: 'contest <id> <reason>',
    summary: 'object to an entry; the objection then shows wherever the entry does',
    options: () => [evidenceOption()],
    async run(session, [id = '', argument], { evidence }: ContentOptions) {
      const reason = await session.requiredText(argument, 'reason')
      const memory = await session.memory()
      await session.answerChange(await memory.contest({ id, reason, evidence }))
    },
  },
  {
    usage: 'evidence <id> <ref>',
    summary: 'attach a path, path:10-20, a commit, a URL or free text',
    options: () => [
      new Option('--upkeep', 'it leaves the meaning alone, as a link to an ADR does; works in any status'),
    ],
    async run(session, [id = '', ref = ''], { upkeep }: { upkeep?: boolean }) {
      const memory = await session.memory()
      await session.answerChange(await memory.addEvidence({ id, evidence: [ref], upkeep }))
    },
  },
  {
    usage: 'supersede <id> [text]',
    summary:
      'replace an entry with a new one, which keeps its contests, and its citations and other fields unless they are given anew',
    options: () => [topicsOption(), ...contentOptions(), ...clearingOptions(), evidenceOption()],
    async run(session, [id = '', argument], options: ContentOptions) {
      const text = await session.requiredText(argument, 'text')
      const memory = await session.memory()
      const result = await memory.supersede({ id, text, ...toContent(options, null) })
      if (!result.proposed && result.entry.supersedes === null)
        session.terminal.warn(
          `This only proposes a replacement: ${id} is contested, and stands until an adjudicator retracts it.`,
        )
      await session.answerChange(result, creationLine)
    },
  },
  {
    usage: 'resolve <id> [verdict] [note]',
    summary:
      "accept or retract an entry, answering its open contests; or take or decline an agent's proposal",
    secondWords: VERDICTS,
    options: () => [
      new Option(
        '--pick <side>',
        'choose among concurrent changes, or among proposals; "moot show" lists them',
      ),
    ],
    async run(session, [id = '', word, argument], { pick }: { pick?: string }) {
      const verdict = VERDICTS.find((each) => each === word)
      if (verdict === undefined && (word !== undefined || pick === undefined)) {
        throw new UsageError(
          'Say "accept" or "retract" after the id, or for a proposal "take" or "decline". Only --pick can stand without one.',
        )
      }
      const note = await session.optionalText(argument)
      const memory = await session.memory()
      await session.answerChange(await memory.resolve({ id, verdict, note, pick }))
    },
  },
  {
    usage: 'edit <id> [text]',
    summary:
      'reword an entry, from the argument, piped input or $EDITOR; beside options, piped text needs "-"',
    options: () => [topicsOption(), ...contentOptions(), ...clearingOptions()],
    async run(session, [id = '', argument], options: ContentOptions) {
      // With options alone, standard input stays unread: it may belong to a loop around this command.
      const hasOnlyOptions = argument === undefined && Object.keys(options).length > 0
      const text = hasOnlyOptions ? undefined : await session.readText(argument)
      const memory = await session.memory()
      const result =
        text === undefined && !hasOnlyOptions
          ? await (await import('./editor.js')).editInEditor(session.io, memory, id)
          : await memory.edit({ id, text, ...toContent(options, null) })
      await session.answerChange(result, (entry, style) =>
        result.event === null ? ['no changes'] : [...changeLine(entry, style), ...termLines(entry, style)],
      )
    },
  },
  {
    usage: 'rm <id...>',
    summary: 'remove entries, all of them or none',
    options: () => [new Option('--purge', 'also erase the text from the files; works in any status')],
    async run(session, ids, { purge }: { purge?: boolean }) {
      const { terminal } = session
      const memory = await session.memory()
      const result = await memory.remove({ ids, purge })
      const { entries, dangling, proposed = [], copies } = result
      for (const { from, to } of dangling)
        terminal.warn(`${from} still lists the removed entry ${to} as related.`)
      for (const path of copies ?? []) terminal.warn(`${path} still holds the text.`)
      if (purge) terminal.warn(`${copies ? COPIES_REMAIN : 'The text is erased.'} ${BEYOND_REACH}`)
      await session.answer({ entry: entries[0] ?? proposed[0], ...result }, (style) => [
        ...entries.flatMap((entry) => (style.roomy ? changeLine(entry, style) : safeLine(entry.id))),
        ...proposed.map(({ id }) => safeLine(`${id} was not removed. ${proposalNotice(id)}`)),
      ])
    },
  },
]
