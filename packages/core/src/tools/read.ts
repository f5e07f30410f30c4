import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { boundary } from '../text/cut.js'
import { RESULT_BUDGET, restNote, sizeOf } from './bounds.js'
import { advised } from './failure.js'
import { QUOTE_MARK } from './fence.js'
import { CURSOR, ID, KB, startOfPart } from './parameters.js'
import { type ReadArgs, readBlockInstead, readDocument } from './read-document.js'
import { headline, renderView } from './render.js'
import type { Reply, ToolDefinition } from './tool.js'
import { BRIEF, type Detail, type EntryView, viewOf, WHOLE } from './view.js'

/** What stands above every part of a long entry, so that no part is read without its dissent. */
const REMINDER: Detail = { ...BRIEF, text: 200, items: 1 }
const PART_LENGTH: number = RESULT_BUDGET - 2_500

/** Where the part that begins at `start` ends: at a line's end if one is near. */
function partEnd(text: string, start: number): number {
  let length = PART_LENGTH
  // Quotes and line ends take more room in JSON.
  while (JSON.stringify(text.slice(start, start + length)).length > PART_LENGTH + 2)
    length = Math.floor(length * 0.9)
  if (start + length >= text.length) return text.length
  const lineEnd = text.lastIndexOf('\n', start + length - 1) + 1
  return lineEnd > start + length / 2 ? lineEnd : boundary(text, start + length)
}

function inParts(entry: Entry, whole: EntryView, from: string | undefined): Reply {
  const text = renderView(whole).join('\n')
  const start = startOfPart('entry', from, entry.revision, text.length)
  const end = partEnd(text, start)
  const startsMidLine = start > 0 && text[start - 1] !== '\n'
  const part = (startsMidLine ? QUOTE_MARK : '') + text.slice(start, end).replace(/\n$/, '')
  const cursor = end < text.length ? `${end}:${entry.revision}` : undefined
  const view = viewOf(entry, REMINDER)
  const isDisputed =
    entry.contests.length > 0 || view.missing || view.sides || view.rivals || view.supersededBy
  return {
    data: { entry: view, part, cursor },
    stored: [
      ...(isDisputed ? renderView(view) : [headline(view)]),
      '',
      `In full, characters ${start + 1} to ${end} of ${text.length}${startsMidLine ? ', from the middle of a line' : ''}:`,
      part,
    ],
    notes: restNote('parts', cursor),
  }
}

export const read: ToolDefinition<ReadArgs> = {
  name: 'memory_read',
  title: 'Read an entry',
  description: 'Read one entry whole, with its evidence, supports, contests and what replaced it.',
  effect: 'reads',
  parameters: {
    id: { ...ID, required: true },
    view: {
      type: 'string',
      enum: ['blocks', 'outline'],
      description: 'For a SiYuan document or heading: with block ids and a revision, to change it',
    },
    kb: KB,
    cursor: CURSOR,
  },
  output: { entry: 'object', cursor: 'string' },
  example: { id: 'kbdzdj' },

  async run(memory, args) {
    const { id, view, kb, cursor } = args
    if (view)
      return readDocument(memory, args).catch((error: unknown) => {
        const isEntry = error instanceof MootError && error.code === 'UNSUPPORTED'
        throw isEntry ? advised(error, 'To read an entry, leave view out.', undefined) : error
      })
    let entry: Entry
    try {
      entry = (await memory.get({ id, kb })).entry
    } catch (error) {
      return readBlockInstead(memory, args, error)
    }
    const whole = viewOf(entry, WHOLE)
    if (sizeOf(whole) > RESULT_BUDGET) return inParts(entry, whole, cursor)
    return { data: { entry: whole }, stored: renderView(whole) }
  },
}
