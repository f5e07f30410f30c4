import { type ChangeDocumentRequest, type DocumentPlan, MootError } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { append, deleteBlock, deleteSection, edit, replaceSection } from './edits.js'
import { reopenStrays } from './folding.js'
import type { History } from './history.js'
import { isMarked } from './kramdown.js'
import { checkMarkdown } from './markdown.js'
import { moveBlocks, moveDocument } from './moves.js'
import { locate, type Place } from './place.js'
import { brokenBy, type Reference, referencesTo } from './references.js'
import { coveredBy, revisionOf, scopeOf } from './revision.js'
import { documentsUnder, idsOf } from './subdocuments.js'
import { holderOf, type Tree } from './tree.js'
import { halfMade } from './unverified.js'
import { viewOf } from './view.js'
import { checkNotOutline, type Work } from './work.js'
import { Writer } from './writer.js'

type Applied = Awaited<ReturnType<DocumentPlan['apply']>>

/** The places that a request names. */
export interface Places {
  place: Place
  to: Place | undefined
}

function workOf(
  kernel: Kernel,
  { mode, text = '', at }: ChangeDocumentRequest,
  { place, to }: Places,
): Work | Promise<Work> {
  if (mode === 'edit') return edit(kernel, place, checkMarkdown(text))
  if (mode === 'append') return append(kernel, place, checkMarkdown(text), at)
  if (mode === 'replace-section') return replaceSection(place, checkMarkdown(text))
  if (mode === 'delete-section') return deleteSection(place)
  if (mode === 'delete') return deleteBlock(place)
  return place.steps.length === 0 ? moveDocument(place, to) : moveBlocks(place, to, at)
}

/** An edit is not asked to delete anything, so it does not silently cost a block its attributes or references. */
async function checkNothingLost(
  writer: Writer,
  { drops }: Work,
  references: readonly Reference[],
): Promise<void> {
  const ids = (drops?.whole ?? []).map(({ id }) => id)
  for (const node of [...(drops?.whole ?? []), ...(drops?.inside ?? [])])
    ids.push(...(await writer.heldBy(node)))
  const valued = ids.filter(
    (id) =>
      references.some(({ def_block_id }) => def_block_id === id) ||
      isMarked(holderOf(writer.tree, id)?.attributes.get(id) ?? new Map()),
  )
  if (valued.length === 0) return
  const message = `That would replace blocks that have attributes or are referred to: ${valued.slice(0, 8).join(', ')}. Edit each by its own id, or confirm to lose those.`
  throw new MootError('REFUSED', message)
}

/** Whether all that the scope now covers was either read by the caller or written by this change. */
function isAllSeen(scope: string, { tree: before, blocks }: Writer, after: Tree): boolean {
  const seen = new Set(coveredBy(before, scope)?.map(({ fingerprint }) => fingerprint))
  const touched = blocks.flatMap(({ id }) => [holderOf(before, id)?.id, holderOf(after, id)?.id])
  return (
    coveredBy(after, scope)?.every(({ id, fingerprint }) => seen.has(fingerprint) || touched.includes(id)) ??
    false
  )
}

/** Any change but making or deleting a document. */
export async function applyChange(
  kernel: Kernel,
  history: History,
  request: ChangeDocumentRequest,
  first: Places,
): Promise<Applied> {
  const { mode, revision, confirm } = request
  const { mirror, ref } = first.place.tree
  const destroys = mode !== 'append' && mode !== 'move'
  const scopeIn = (place: Place): string | undefined =>
    scopeOf(place, revision, { strict: mode === 'append' })
  const firstScope = scopeIn(first.place)
  if (firstScope === undefined) return { stale: await viewOf(kernel, first.place) }
  if (destroys || (mode === 'move' && first.place.steps.length > 0)) checkNotOutline(firstScope)
  const intended = await workOf(kernel, request, first)
  const references = intended.drops ? await referencesTo(kernel, [ref.id]) : []
  if (mode === 'edit' && !confirm)
    await checkNothingLost(new Writer(kernel, first.place.tree), intended, references)
  const snapshot = destroys && intended.run ? await history.snapshot(ref.id) : false
  // Moving a block takes a snapshot of its own.
  if (mode === 'move') await history.makeRoom(ref.id)

  // The kernel has no conditional write, so the check is made again as late as can be.
  const place = await locate(kernel, mirror, first.place.id)
  const to = first.to && (await locate(kernel, mirror, first.to.id))
  const scope = scopeIn(place)
  if (scope === undefined || place.tree.ref.id !== ref.id || to?.tree.ref.id !== first.to?.tree.ref.id)
    return { stale: await viewOf(kernel, place) }
  const writer = new Writer(kernel, place.tree)
  try {
    await (await workOf(kernel, request, { place, to })).run?.(writer)
    const { tree } = await locate(kernel, mirror, ref.id)
    await reopenStrays(kernel, tree)
    if (to && to.tree.ref.id !== ref.id)
      await reopenStrays(kernel, (await locate(kernel, mirror, to.tree.ref.id)).tree)
    const lost = writer.blocks.flatMap(({ change, id, held = [] }) =>
      change === 'removed' ? [id, ...held] : held,
    )
    const under = scope === ref.id ? idsOf(await documentsUnder(kernel, tree)) : []
    return {
      document: tree.ref,
      blocks: writer.blocks,
      brokenReferences: brokenBy(new Set(lost), references, mirror.notebook),
      snapshot,
      revision: isAllSeen(scope, writer, tree) ? revisionOf(tree, scope, under) : null,
      key: tree.key,
    }
  } catch (error) {
    throw halfMade(error, writer.blocks)
  }
}
