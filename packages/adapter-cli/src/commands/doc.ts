import { DOCUMENT_MODES, type DocumentMode, type DocumentRequest, MootError } from '@mootbook/core'
import { Option } from 'commander'
import { renderChange, renderDetails, renderView } from '../render/document.js'
import type { Session } from '../session.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

interface DocOptions {
  outline?: boolean
  revision?: string
  to?: string
  at?: 'start' | 'end'
  confirm?: boolean
}

type Action = 'read' | DocumentMode

const ACTIONS: readonly Action[] = ['read', ...DOCUMENT_MODES]
const TAKES: Record<Action, readonly (keyof DocOptions | 'text')[]> = {
  read: ['outline'],
  create: ['text', 'to', 'confirm'],
  edit: ['text', 'revision', 'confirm'],
  append: ['text', 'revision', 'at'],
  'replace-section': ['text', 'revision'],
  'delete-section': ['revision'],
  delete: ['revision', 'confirm'],
  move: ['revision', 'to', 'at'],
}

function actionOf(name: string, text: string | undefined, options: DocOptions): Action {
  const action = ACTIONS.find((each) => each === name)
  if (!action) throw new UsageError(`There is no doc action "${name}". Use one of: ${ACTIONS.join(', ')}.`)
  const takes: readonly string[] = TAKES[action]
  const stray = Object.keys(options).find((option) => !takes.includes(option))
  if (stray) throw new UsageError(`"moot doc ${action}" does not take --${stray}.`)
  if (text !== undefined && !takes.includes('text'))
    throw new UsageError(`"moot doc ${action}" takes no text.`)
  if (takes.includes('revision') && options.revision === undefined)
    throw new UsageError(`"moot doc ${action}" needs --revision. "moot doc read" prints it.`)
  return action
}

async function requestOf(
  session: Session,
  mode: DocumentMode,
  target: string,
  argument: string | undefined,
  options: DocOptions,
): Promise<DocumentRequest> {
  if (mode === 'create')
    return { ...options, mode, title: target, text: await session.terminal.optionalText(argument) }
  const text = TAKES[mode].includes('text')
    ? await session.terminal.requiredText(argument, 'text')
    : undefined
  return { ...options, mode, id: target, revision: options.revision ?? '', text }
}

async function change(session: Session, request: DocumentRequest): Promise<void> {
  try {
    const result = await (await session.memory()).changeDocument(request)
    await session.answer(result, (style) => renderChange(result, style))
  } catch (error) {
    if (error instanceof MootError) await session.explain((style) => renderDetails(error, style))
    throw error
  }
}

export const doc: Verb<DocOptions> = {
  usage: 'doc <action> <id|title> [text]',
  summary: `work on a SiYuan KB's documents: ${ACTIONS.join(', ')}`,
  firstWords: () => ACTIONS,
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
  async run(session, [name = '', target = '', text], options) {
    const action = actionOf(name, text, options)
    if (action !== 'read') return change(session, await requestOf(session, action, target, text, options))
    const view = await (await session.memory()).readDocument({ id: target, outline: options.outline })
    await session.answer(view, (style) => renderView(view, style, options.outline))
  },
}
