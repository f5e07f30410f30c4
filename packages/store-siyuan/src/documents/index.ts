import { type DocumentPlan, type DocumentRequest, type DocumentsDriver, MootError } from '@mootbook/core'
import { isBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import { isOurDocument } from '../ours.js'
import { applyChange } from './change.js'
import { create } from './create.js'
import { planDeletion } from './delete-document.js'
import { History } from './history.js'
import { locate, type Place } from './place.js'
import { keyOf, viewOf } from './view.js'

function checkNotOurs({ tree }: Place): void {
  if (!isOurDocument(tree.attributes)) return
  throw new MootError(
    'REFUSED',
    `${tree.ref.id} is the store's own document, which only it writes. Pick another.`,
  )
}

/** The notebook's documents, block by block. */
export function documentsOf(kernel: Kernel): DocumentsDriver {
  const history = new History(kernel)

  async function plan(request: DocumentRequest): Promise<DocumentPlan> {
    const { id: notebook } = await kernel.notebook()
    await kernel.checkWritable()
    const to = request.to === undefined ? undefined : await locate(kernel, notebook, request.to)
    if (to) checkNotOurs(to)
    if (request.mode === 'create')
      return { edits: [], removes: [], apply: () => create(kernel, notebook, request, to) }

    const place = await locate(kernel, notebook, request.id)
    checkNotOurs(place)
    const whole = place.steps.length === 0
    if (whole && request.mode === 'delete') return planDeletion(kernel, history, place, request)
    const reworded = whole && request.mode === 'move' ? [] : [place, ...(to ? [to] : [])]
    return {
      edits: reworded.flatMap(({ tree }) => keyOf(tree) ?? []),
      removes: [],
      apply: () => applyChange(kernel, history, request, { place, to }),
    }
  }

  return {
    isId: isBlockId,
    read: async ({ id, outline }) =>
      viewOf(kernel, await locate(kernel, (await kernel.notebook()).id, id), outline),
    plan,
  }
}
