// The commands that work on a store itself: its documents and SQL, its upkeep, and its tests.
import { MootError, safe, safeLine } from '@mootbook/core'
import type { DocumentMode, DocumentRequest, SqlValue } from '@mootbook/core/extensions'
import { Option } from 'commander'
import { integerOption, pickAction, refuseOtherOptions, repeatableOption } from '../options.js'
import { type Session, UsageError, type Verb } from '../session.js'
import type { SuiteOptions } from './conformance.js'

interface DocOptions {
  outline?: boolean
  revision?: string
  to?: string
  at?: 'start' | 'end'
  confirm?: boolean
}

/** What each action of `moot doc` takes beside its target. */
const DOC_ACTIONS: Record<'read' | DocumentMode, readonly (keyof DocOptions | 'text')[]> = {
  read: ['outline'],
  create: ['text', 'to', 'confirm'],
  edit: ['text', 'revision', 'confirm'],
  append: ['text', 'revision', 'at'],
  'replace-section': ['text', 'revision'],
  'delete-section': ['revision'],
  delete: ['revision', 'confirm'],
  move: ['revision', 'to', 'at'],
}

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' }

async function readDocument(session: Session, id: string, { outline }: DocOptions): Promise<void> {
  const { renderView } = await import('../render/document.js')
  const memory = await session.memory()
  const view = await memory.readDocument({ id, outline })
  await session.answer(view, (style) => renderView(view, style, outline))
}

async function changeDocument(session: Session, request: DocumentRequest): Promise<void> {
  const { renderChange, renderDetails } = await import('../render/document.js')
  try {
    const memory = await session.memory()
    const result = await memory.changeDocument(request)
    await session.answer(result, (style) => renderChange(result, style))
  } catch (error) {
    if (error instanceof MootError) await session.explain((style) => renderDetails(error, style))
    throw error
  }
}

/** Returns one line, with tabs between the values. */
function formatRow(row: readonly SqlValue[]): string {
  return row
    .map((value) => safe(String(value ?? '').replace(/[\\\t\n\r]/g, (mark) => ESCAPES[mark] ?? mark)))
    .join('\t')
}

export const STORE_VERBS: readonly Verb[] = [
  {
    usage: 'doc <action> <id|title> [text]',
    summary: `work on the documents of a KB that has them: ${Object.keys(DOC_ACTIONS).join(', ')}`,
    firstWords: () => Object.keys(DOC_ACTIONS),
    options: () => [
      new Option('--outline', 'read: the headings alone'),
      new Option('--revision <revision>', 'every change but create: from the read that showed it'),
      new Option('--to <id>', 'create, move: the parent document, or the heading or block to move to'),
      new Option('--at <place>', 'append, move: where in the document or section').choices(['start', 'end']),
      new Option(
        '--confirm',
        'create: despite similar titles; delete: with sub-documents; edit: despite inner blocks',
      ),
    ],
    async run(session, [action = '', target = '', argument], options: DocOptions) {
      const takes = pickAction('doc', DOC_ACTIONS, action)
      refuseOtherOptions(`doc ${action}`, options, takes)
      if (argument !== undefined && !takes.includes('text'))
        throw new UsageError(`"moot doc ${action}" takes no text.`)

      const mode = action as keyof typeof DOC_ACTIONS
      if (mode === 'read') return readDocument(session, target, options)
      if (mode === 'create') {
        const text = await session.optionalText(argument)
        return changeDocument(session, { ...options, mode, title: target, text })
      }
      const { revision } = options
      if (revision === undefined)
        throw new UsageError(`"moot doc ${action}" needs --revision. "moot doc read" prints it.`)
      const text = takes.includes('text') ? await session.requiredText(argument, 'text') : undefined
      return changeDocument(session, { ...options, mode, id: target, revision, text })
    },
  },
  {
    usage: 'sql [select]',
    summary: 'run one read-only SELECT over the KBs in scope that have SQL',
    options: () => [
      integerOption('--limit <n>', 'at most this many rows (50 by default, 1000 at most)', 1),
      integerOption('--offset <n>', 'skip this many rows'),
    ],
    async run(session, [argument], options: { limit?: number; offset?: number }) {
      const { standingLines } = await import('../render/document.js')
      const sql = await session.requiredText(argument, 'SELECT')
      const memory = await session.memory()
      const result = session.reported(await memory.query({ sql, ...options }))
      await session.answer(result, (style) => {
        const rows = [style.colors.bold(formatRow(result.columns)), ...result.rows.map(formatRow)]
        const entries = result.entries.flatMap(({ ids, entry }) => {
          const [head, ...dissent] = standingLines(entry, style)
          return [`${head}  ${safeLine(ids.join(' '))}`, ...dissent]
        })
        return entries.length > 0 ? [...rows, '', ...entries] : rows
      })
      if (result.next !== null)
        session.terminal.warn(`There are more rows. For the rest, add --offset ${result.next}.`)
    },
  },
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
