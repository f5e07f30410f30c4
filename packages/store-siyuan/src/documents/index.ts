import { type DocumentPlan, type DocumentRequest, type DocumentsDriver, MootError } from '@mootbook/core'
import { isBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import { applyChange } from './change.js'
import { create } from './create.js'
import { planDeletion } from './delete-document.js'
import type { History } from './history.js'
import { locate, type Place } from './place.js'
import { checkReach } from './reach.js'
import { hidingStatus } from './tree.js'
import { viewOf } from './view.js'

function checkNotOurs({ tree }: Place): void {
  if (tree.key !== null) return
  throw new MootError(
    'REFUSED',
    `${tree.ref.id} is the store's own document, which only it writes. Pick another.`,
  )
}

/** There it would be changed or moved along with what holds it. */
function checkStatusIsApart({ tree }: Place): void {
  const holder = hidingStatus(tree)
  if (holder)
    throw new MootError(
      'REFUSED',
      `The status section is inside block ${holder.id}. Drag it out in SiYuan first.`,
    )
}

/** The notebook's documents, block by block. The mirror, which core has refreshed, tells which entry each is. */
export function documentsOf(kernel: Kernel, mirror: Mirror, history: History): DocumentsDriver {
  async function plan(request: DocumentRequest): Promise<DocumentPlan> {
    await mirror.checkWritable()
    const to =
      request.to === undefined || request.to === mirror.notebook
        ? undefined
        : await locate(kernel, mirror, request.to)
    if (to) checkNotOurs(to)
    if (request.mode === 'create') {
      await checkReach(kernel, mirror, request.text ?? '')
      return { edits: [], removes: [], apply: () => create(kernel, mirror, request, to) }
    }

    const place = await locate(kernel, mirror, request.id)
    checkNotOurs(place)
    await checkReach(kernel, mirror, request.text ?? '', place.tree)
    const whole = place.steps.length === 0
    if (whole && request.mode === 'delete') return planDeletion(kernel, history, place, request)
    const reworded = whole && request.mode === 'move' ? [] : [place, ...(to ? [to] : [])]
    reworded.forEach(checkStatusIsApart)
    return {
      edits: reworded.flatMap(({ tree }) => tree.key ?? []),
      removes: [],
      apply: () => applyChange(kernel, history, request, { place, to }),
    }
  }

  return {
    isId: isBlockId,
    read: async ({ id, outline }) => viewOf(kernel, await locate(kernel, mirror, id), outline),
    plan,
  }
}
