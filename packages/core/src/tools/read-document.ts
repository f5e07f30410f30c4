import { MootError } from '../errors.js'
import type { Memory } from '../memory/api.js'
import { digest } from '../model/ids.js'
import { restNote } from './bounds.js'
import { itemsOf, pageOf } from './document-view.js'
import { startOfPart } from './parameters.js'
import type { Reply } from './tool.js'

export interface ReadArgs {
  id: string
  view?: 'blocks' | 'outline'
  kb?: string
  cursor?: string
}

/** The revision comes with the last part alone, so that a model cannot change text that it has not been shown. */
export async function readDocument(
  memory: Memory,
  { id, view: wanted, kb, cursor: from }: ReadArgs,
): Promise<Reply> {
  const outline = wanted === 'outline'
  const view = await memory.readDocument({ id, kb, outline })
  const items = itemsOf(view, outline)
  const version = digest(view.revision)
  const start = startOfPart('document', from, version, items.length)
  const { data, lines, count } = pageOf(view, items.slice(start))
  const cursor = start + count < items.length ? `${start + count}:${version}` : undefined
  const use = outline
    ? 'It lets you append. To change text, read its heading or block by id.'
    : 'Give it to memory_write with mode.'
  return {
    data: { ...data, cursor, revision: cursor ? undefined : view.revision },
    stored: lines,
    notes: cursor
      ? [
          ...restNote('parts', cursor),
          'The last part has the revision. To change just one section or block, read that by its id.',
        ]
      : [`The revision of what was read is ${view.revision}. ${use}`],
  }
}

/** For an id that is no entry's. If it is no block's either, the first refusal stands. */
export async function readBlockInstead(memory: Memory, args: ReadArgs, error: unknown): Promise<Reply> {
  if (!(error instanceof MootError) || error.code !== 'NOT_FOUND') throw error
  return readDocument(memory, args).catch((second: unknown) => {
    throw second instanceof MootError && ['NOT_FOUND', 'UNSUPPORTED'].includes(second.code) ? error : second
  })
}
