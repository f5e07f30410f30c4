import { type ChangeDocumentRequest, type ChangedBlock, type DocumentPlan, MootError } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { isOurDocument, KEY_ATTRIBUTE } from '../ours.js'
import type { History } from './history.js'
import { locate, type Place } from './place.js'
import { brokenBy, referencesTo } from './references.js'
import { scopeOf } from './revision.js'
import { documentsUnder, idsOf } from './subdocuments.js'
import { attributesOf, blockOf, bodyOf, type Tree, treeOf } from './tree.js'
import { keyOf, viewOf } from './view.js'
import { checkNotOutline, invalid } from './work.js'

function removedFrom(tree: Tree): ChangedBlock[] {
  const blocks = bodyOf(tree).map((node) => {
    const held = [...node.attributes.keys()].filter((id) => id !== node.id)
    return { ...blockOf(node), ...(held.length > 0 && { held }) }
  })
  const all = [{ id: tree.ref.id, type: 'document', text: tree.ref.title }, ...blocks]
  return all.map((block) => ({ change: 'removed', ...block }))
}

/** Events ride on the documents of entries and on the store's own, so those are never swept away with another. */
function checkNoEventsGo([top, ...under]: readonly [Tree, ...Tree[]]): void {
  const kept = under.find(({ attributes }) => KEY_ATTRIBUTE in attributes || isOurDocument(attributes))
  if (kept)
    throw new MootError(
      'REFUSED',
      `Under ${top.ref.id} is ${kept.ref.id}, which holds the history of an entry. Move or remove that first.`,
    )
  if (KEY_ATTRIBUTE in top.attributes && under.length > 0)
    throw new MootError(
      'REFUSED',
      `${top.ref.id} is an entry with documents under it. Move or delete those first.`,
    )
}

/** The kernel takes the documents under it too. */
export async function planDeletion(
  kernel: Kernel,
  history: History,
  place: Place,
  { revision, confirm }: ChangeDocumentRequest,
): Promise<DocumentPlan> {
  const { id, tree } = place
  const subdocuments = idsOf(await documentsUnder(kernel, tree))
  const trees: [Tree, ...Tree[]] = [tree]
  for (const under of subdocuments) trees.push(...[(await treeOf(kernel, tree.notebook, under)) ?? []].flat())

  return {
    edits: [],
    removes: trees.flatMap((each) => keyOf(each) ?? []),
    async apply(remove) {
      checkNoEventsGo(trees)
      const references = await referencesTo(kernel, [id, ...subdocuments])
      await history.makeRoom(id)
      const now = await locate(kernel, tree.notebook, id)
      const under = idsOf(await documentsUnder(kernel, now.tree))
      const scope = scopeOf(now, revision, { strict: true, subdocuments: under })
      if (scope === undefined || under.some((each) => !subdocuments.includes(each)))
        return { stale: await viewOf(kernel, now) }
      checkNotOutline(scope)
      if (under.length > 0 && !confirm)
        throw invalid(
          `${id} has ${under.length} documents under it, which would go too. Move them, or confirm to delete them all.`,
        )

      const snapshot = await history.snapshot(id)
      const key = now.tree.attributes[KEY_ATTRIBUTE]
      const landed = async (): Promise<boolean> => (await attributesOf(kernel, id)).id === undefined
      if (key !== undefined) await remove([key])
      else await kernel.change('filetree/removeDocByID', { id }, { what: `the removal of ${id}`, landed })
      const blocks = [now.tree, ...trees.slice(1)].flatMap(removedFrom)
      const gone = new Set(blocks.flatMap((block) => [block.id, ...(block.held ?? [])]))
      const brokenReferences = brokenBy(gone, references, tree.notebook)
      return { document: tree.ref, blocks, brokenReferences, snapshot, revision: null, key: null }
    },
  }
}
