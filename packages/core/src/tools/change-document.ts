import { type ErrorCode, MootError } from '../errors.js'
import type { Memory } from '../memory/api.js'
import {
  type Block,
  type ChangedBlock,
  DOCUMENT_MODES,
  type DocumentChange,
  type DocumentMode,
  type DocumentRef,
  type DocumentRequest,
  type DocumentView,
} from '../store/documents.js'
import { invalid } from '../store/input.js'
import { asAgent } from './changed.js'
import { blockItems, type Item, itemsOf, pageOf, refItem } from './document-view.js'
import { advised } from './failure.js'
import { inline } from './fence.js'
import { bareId } from './parameters.js'
import type { Parameter, Reply } from './tool.js'

export interface DocumentArgs {
  mode?: DocumentMode
  title?: string
  to?: string
  at?: 'start' | 'end'
  confirm?: boolean
}

export const DOCUMENT_PARAMETERS: { [Name in keyof DocumentArgs]-?: Parameter } = {
  mode: {
    type: 'string',
    enum: DOCUMENT_MODES,
    description:
      'In place of action, changes a SiYuan document: id is it, a heading or a block; text is Markdown. All but create need the revision from memory_read with view',
  },
  title: { type: 'string', description: 'For create' },
  to: {
    type: 'string',
    description: "The new parent, or a move's destination",
    aliases: ['parent', 'parentId'],
    mend: bareId,
  },
  at: { type: 'string', enum: ['start', 'end'] },
  confirm: { type: 'boolean', description: 'Only after a refusal asks for it', aliases: ['confirmNew'] },
}

/** An error's text has less room than a result, and each of its lines is quoted once more. */
const ERROR_RESERVE = 5_500
const SAMPLE: string = '"id":"20260105093000-u7ha2ze","revision":"<from memory_read>"'
const EXAMPLES: Record<DocumentMode, string> = {
  create: '"title":"Deploying","text":"# Linux"',
  edit: `${SAMPLE},"text":"New words."`,
  append: `${SAMPLE},"text":"More."`,
  'replace-section': `${SAMPLE},"text":"New body."`,
  'delete-section': SAMPLE,
  delete: SAMPLE,
  move: `${SAMPLE},"to":"20260105093000-k3xw9qa"`,
}

/** Models that must fill in every field send the defaults, which then say nothing. */
export function withoutDefaults<Args extends DocumentArgs>({ at, confirm, ...rest }: Args): Args {
  return { ...rest, ...(at === 'start' && { at }), ...(confirm && { confirm }) } as Args
}

function currentOf(view: DocumentView): string {
  const items = itemsOf(view, false)
  const { lines, count } = pageOf(view, items, ERROR_RESERVE)
  const whole = count === items.length
  const head = whole
    ? `revision ${view.revision}`
    : `Cut. memory_read with id ${view.id} and view "blocks" gives all of it, and its revision.`
  return [head, ...lines].join('\n')
}

function inTermsOfTools(error: MootError, mode: DocumentMode): MootError {
  const { current, matches, blocks, unknown, ...rest } = (error.details ?? {}) as {
    current?: DocumentView
    matches?: DocumentRef[]
    blocks?: ChangedBlock[]
    unknown?: Block[]
  }
  const text = (items: Item[] = []): string | undefined =>
    items.flatMap(({ lines }) => lines).join('\n') || undefined
  const advice: Partial<Record<ErrorCode, string>> = {
    INVALID_INPUT: `The form of the call: memory_write {"mode":"${mode}",${EXAMPLES[mode]}}`,
    CONFLICT: matches ? 'Use the mode "append" on a match, or repeat the call with confirm true.' : '',
    NOT_FOUND: 'memory_read with view "blocks" gives the ids of blocks.',
    REFUSED: '',
    UNSUPPORTED: 'For an entry, leave mode out: give topics and text, or action and id.',
  }
  return advised(error, advice[error.code], {
    ...rest,
    current: current && currentOf(current),
    matches: text(matches?.map((ref) => refItem('', 'document', ref))),
    landed: text(blocks?.flatMap((block) => blockItems('', block.change, block))),
    unknown: text(unknown?.flatMap((block) => blockItems('', '', block))),
  })
}

function reply(change: DocumentChange): Reply {
  const { blocks, brokenReferences, revision, snapshot } = change
  const broken = brokenReferences.map((data) => ({
    list: 'brokenReferences',
    data,
    lines: [inline(`BROKEN reference to ${data.to} from ${data.from ?? 'a block outside this KB'}`)],
  }))
  const items = [...broken, ...blocks.flatMap((block) => blockItems('blocks', block.change, block))]
  const { data, lines, count } = pageOf(change, items)
  const counts = ['added', 'edited', 'moved', 'removed']
    .map((kind) => [kind, blocks.filter((block) => block.change === kind).length] as const)
    .flatMap(([kind, total]) => (total > 0 ? `${total} ${kind}` : []))
  const rest = `This list was cut. memory_read gives what is there now${snapshot ? ", and the store's history has what was" : ''}.`
  return {
    data: { ...data, revision: revision ?? undefined, snapshot },
    stored: lines,
    notes: [
      counts.length > 0 ? `Done, and read back: ${counts.join(', ')}.` : 'There was nothing to change.',
      ...(broken.length > 0
        ? [`References that now point at nothing: ${broken.length}. Tell the user.`]
        : []),
      ...(revision === null ? [] : [`The revision of what you read is now ${revision}.`]),
      ...(count < items.length ? [rest] : []),
    ],
  }
}

export async function changeDocument(
  memory: Memory,
  {
    action,
    confidence,
    ...request
  }: DocumentArgs & { mode: DocumentMode; action?: string; confidence?: number },
): Promise<Reply> {
  try {
    if (action !== undefined && action !== request.mode)
      throw invalid('Give mode for a document or action for an entry, not both.')
    // Core refuses a field that the mode would drop. A model that must fill in every field sends 0 for none.
    const fields = { ...request, confidence: confidence || undefined, ...asAgent(memory) }
    return reply(await memory.changeDocument(fields as DocumentRequest))
  } catch (error) {
    throw error instanceof MootError ? inTermsOfTools(error, request.mode) : error
  }
}
