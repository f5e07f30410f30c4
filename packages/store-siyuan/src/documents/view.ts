import type { DocumentView, Heading, Keyed } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { extentOf, type Place } from './place.js'
import { outlineRevision, revisionOf } from './revision.js'
import { documentsUnder, idsOf, refsOf } from './subdocuments.js'
import { blockOf, bodyOf, childrenOf, holdsBlocks, type Node, type Tree } from './tree.js'

function outlineOf(tree: Tree): Heading[] {
  return bodyOf(tree).flatMap(({ id, level, text }) =>
    level === undefined ? [] : { id, level, text: text.replace(/^#+ ?/, '') },
  )
}

async function shownBy(kernel: Kernel, { tree, steps }: Place): Promise<Node[]> {
  const step = steps.at(-1)
  if (!step) return bodyOf(tree)
  return holdsBlocks(step.node) ? childrenOf(kernel, step.node.id) : extentOf(step)
}

export async function viewOf(
  kernel: Kernel,
  place: Place,
  outline: boolean = false,
): Promise<Keyed<DocumentView>> {
  const { tree } = place
  const id = outline ? tree.ref.id : place.id
  const under = id === tree.ref.id ? await documentsUnder(kernel, tree) : []
  return {
    document: tree.ref,
    id,
    revision: outline ? outlineRevision(tree) : revisionOf(tree, id, idsOf(under)),
    outline: outlineOf(tree),
    blocks: outline ? [] : (await shownBy(kernel, place)).map(blockOf),
    subdocuments: refsOf(tree, under),
    key: tree.key,
  }
}
