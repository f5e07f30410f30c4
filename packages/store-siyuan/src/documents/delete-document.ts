import { type ChangeDocumentRequest, type ChangedBlock, type DocumentPlan, MootError } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import type { Kernel } from '../kernel/kernel.js'
import { deleteDocument } from '../write/removal.js'
import type { History } from './history.js'
import { locate, type Place } from './place.js'
import { brokenBy, referencesTo } from './references.js'
import { scopeOf } from './revision.js'
import { documentsUnder, idsOf } from './subdocuments.js'
import { blockOf, bodyOf, type Tree } from './tree.js'
import { viewOf } from './view.js'
import { checkNotOutline } from './work.js'

function removedFrom(tree: Tree): ChangedBlock[] {
  const blocks = bodyOf(tree).map((node) => {
    const held = [...node.attributes.keys()].filter((id) => id !== node.id)
    return { ...blockOf(node), ...(held.length > 0 && { held }) }
  })
  const all = [{ id: tree.ref.id, type: 'document', text: tree.ref.title }, ...blocks]
  return all.map((block) => ({ change: 'removed', ...block }))
}

/** The store's own documents hold the events of entries that may live anywhere. */
function checkNoLogGoes(id: string, trees: readonly Tree[]): void {
  const ours = trees.find(({ key }) => key === null)
  if (!ours) return
  const message = `Under ${id} is ${ours.ref.id}, where the store keeps entries and their history. Move that out in SiYuan first.`
  throw new MootError('REFUSED', message)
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
  const trees = [tree]
  for (const under of subdocuments) trees.push((await locate(kernel, tree.mirror, under)).tree)

  return {
    edits: [],
    removes: trees.flatMap((each) => each.key ?? []),
    async apply(remove) {
      checkNoLogGoes(id, trees)
      const references = await referencesTo(kernel, [id, ...subdocuments])
      await history.makeRoom(id)
      const now = await locate(kernel, tree.mirror, id)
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
      const blocks = [now.tree, ...trees.slice(1)].flatMap(removedFrom)
      try {
        await remove()
        if (await tree.mirror.exists(id)) await deleteDocument({ kernel, mirror: tree.mirror }, id)
      } catch (error) {
        if (!(error instanceof MootError) || error.code !== 'UNVERIFIED') throw error
        const unknown = blocks.map(blockOf)
        throw new MootError('UNVERIFIED', error.message, { cause: error, details: { blocks: [], unknown } })
      }
      const gone = new Set(blocks.flatMap((block) => [block.id, ...(block.held ?? [])]))
      const brokenReferences = brokenBy(gone, references, tree.mirror.notebook)
      return { document: tree.ref, blocks, brokenReferences, snapshot, revision: null, key: null }
    },
  }
}
