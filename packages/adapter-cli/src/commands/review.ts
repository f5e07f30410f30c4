import { type ConfirmResult, type Memory, MootError, safeLine } from '@mootbook/core'
import { isLost, listAll } from '@mootbook/core/driver'
import { checkProject, diffProject, logEntry, restoreProject } from '@mootbook/sdk'
import { Option } from 'commander'
import { changeLine, freshnessLines } from '../render/listing.js'
import { type Session, UsageError, type Verb } from '../session.js'
import type { Style } from '../terminal/terminal.js'

interface ConfirmOptions {
  replaces?: string
  gone?: string
  allMoved?: boolean
}

/** An entry that also cites changed code is left out, since somebody must judge whether it still holds. */
async function findMoved(memory: Memory, { terminal }: Session): Promise<{ id: string; kb?: string }[]> {
  const citing = await listAll(memory, { citesCode: true })
  const moved = citing.filter(({ evidence }) => evidence.some(({ freshness }) => freshness === 'moved'))
  return moved.flatMap(({ id, key, kb, evidence }) => {
    if (!evidence.some(isLost)) return { id: key, kb }
    terminal.warn(
      `${id} was left, since it also cites code that has changed. Read it, then confirm it by its id.`,
    )
    return []
  })
}

async function isEntryId(memory: Memory, word: string): Promise<boolean> {
  try {
    await memory.get({ id: word })
    return true
  } catch (error) {
    if (error instanceof MootError && ['NOT_FOUND', 'INVALID_INPUT', 'TOO_LARGE'].includes(error.code))
      return false
    throw error
  }
}

function renderConfirmation({ entry, reanchored }: ConfirmResult, style: Style): string[] {
  const anchors = reanchored.map(
    ({ from, to }) => `anchored to ${safeLine(to)}${from === to ? '' : `, was ${safeLine(from)}`}`,
  )
  const details = [
    ...(anchors.length > 0 ? anchors : ['nothing to re-anchor']),
    ...freshnessLines(entry, style),
  ]
  return [...changeLine(entry, style), ...details.map((line) => `  ${line}`)]
}

export const REVIEW_VERBS: readonly Verb[] = [
  {
    usage: 'diff [gitref]',
    summary: 'say what this branch and working tree do to memory, compared with the main branch',
    options: () => [new Option('--markdown', "for a pull request's comment or a job summary")],
    async run(session, [since], { markdown }: { markdown?: boolean }) {
      const { diffAsMarkdown, diffAsText } = await import('../render/changes.js')
      const result = await diffProject(session.dir, { ...session.projectOptions, since })
      await session.answer(result, (style) => (markdown ? diffAsMarkdown(result) : diffAsText(result, style)))
    },
  },
  {
    usage: 'log <id>',
    summary: "give an entry's history, with its line of replacements",
    async run(session, [id = '']) {
      const { changesAsText } = await import('../render/changes.js')
      const result = await logEntry(await session.memory(), { id })
      await session.answer(result, (style) => changesAsText(result.changes, style))
    },
  },
  {
    usage: 'check',
    summary: 'list stale citations, open contests, lost events, dangling links and bad lines',
    options: () => [
      new Option(
        '--since <gitref>',
        'check a branch: deleted events, conflicts of the merge, and the cited code that it touches',
      ),
      new Option('--format <format>', 'markdown is for a pull request, github for annotations').choices([
        'text',
        'markdown',
        'github',
      ]),
    ],
    async run(session, _, { since, format }: { since?: string; format?: string }) {
      const { checkAsAnnotations, checkAsMarkdown, checkAsText, summariseCheck } = await import(
        '../render/check.js'
      )
      const report = await checkProject(session.dir, { ...session.projectOptions, since })
      await session.answerCheck(report, summariseCheck(report, since), (style) => {
        if (format === 'github') return checkAsAnnotations(report, since)
        return format === 'markdown' ? checkAsMarkdown(report, since) : checkAsText(report, since, style)
      })
    },
  },
  {
    usage: 'restore <gitref>',
    summary: 'bring back the events that were deleted since a commit',
    async run(session, [from = '']) {
      // These warn of the very loss that this command mends.
      session.mute(['MISSING_EVENTS', 'POLICY'])
      const { restoreAsText } = await import('../render/changes.js')
      const result = await restoreProject(session.dir, { ...session.projectOptions, from })
      await session.answer(result, (style) => restoreAsText(result, from, style))
    },
  },
  {
    usage: 'confirm [ids-or-ref...]',
    summary: 'say that entries still hold, and re-anchor their citations',
    options: () => [
      new Option('--replaces <ref>', 'the citation that is meant, if the entry has several'),
      new Option('--gone <note>', 'the cited code is gone for good; say what became of it'),
      new Option('--all-moved', 'every entry whose cited code has only moved, and not changed'),
    ],
    async run(session, words, { replaces, gone, allMoved }: ConfirmOptions) {
      if (allMoved && (words[0] ?? replaces ?? gone) !== undefined)
        throw new UsageError('--all-moved finds the entries itself, and takes no id, --replaces or --gone.')
      if (!allMoved && words.length === 0)
        throw new UsageError('Name the entries to confirm, or give --all-moved.')
      const memory = await session.memory()
      const [first = '', second = ''] = words
      const ref = words.length === 2 && !(await isEntryId(memory, second)) ? second : undefined
      const ids = ref === undefined ? words : [first]
      if (ids.length > 1 && (replaces ?? gone) !== undefined)
        throw new UsageError('--replaces and --gone are for one entry at a time.')
      // A mistyped id stops the command before any entry is changed.
      for (const id of ids) await memory.get({ id })
      const targets = allMoved ? await findMoved(memory, session) : ids.map((id) => ({ id }))

      const results: ConfirmResult[] = []
      const render = (style: Style): string[] =>
        targets.length === 0
          ? ['Nothing to re-anchor.']
          : results.flatMap((result) => renderConfirmation(result, style))
      try {
        for (const target of targets) results.push(await memory.confirm({ ...target, ref, replaces, gone }))
      } catch (error) {
        await session.explain(render)
        throw error
      }
      const entries = results.map(({ entry }) => entry)
      const reanchored = results.flatMap((result) => result.reanchored)
      await session.answer({ entry: entries[0], entries, reanchored }, render)
    },
  },
]
