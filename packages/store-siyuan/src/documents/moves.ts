import { MootError } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { checkTextIsLeft } from './edits.js'
import { unfolded } from './folding.js'
import { extentOf, type Gap, gapAt, isAmongItems, type Place, type Step } from './place.js'
import type { Node } from './tree.js'
import type { Work } from './work.js'

/** A heading takes its section. */
export function moveBlocks(place: Place, to: Place | undefined, at?: 'start' | 'end'): Work {
  if (!to) throw invalid('to is missing. Give the document, heading or block to move it to.')
  const step = place.steps.at(-1) as Step
  const nodes = extentOf(step)
  const isMoved = (node: Node | undefined): boolean => nodes.some(({ id }) => id === node?.id)
  if (to.steps.some(({ node }) => isMoved(node)))
    throw invalid(`${place.id} cannot move into itself. Give a place outside it.`)
  const gap: Gap = gapAt(to, at)
  if (isMoved(gap.previous) || isMoved(gap.next)) return {}
  if ((step.node.type === 'item') !== isAmongItems(gap))
    throw invalid(
      'A list item can move only next to another item, and nothing else can. Move the whole list, or pick another place.',
    )
  if (to.tree.ref.id !== place.tree.ref.id) checkTextIsLeft(place, nodes)
  return { run: (writer) => unfolded(writer.kernel, [gap.previous, ...nodes], () => writer.move(nodes, gap)) }
}

export function moveDocument({ tree }: Place, to: Place | undefined): Work {
  const { id, title } = tree.ref
  if (to && to.steps.length > 0)
    throw invalid(
      `${to.id} is a block. A document can move only under a document, such as ${to.tree.ref.id}.`,
    )
  if (to?.tree.line.includes(id))
    throw new MootError('INVALID_INPUT', `${id} cannot move under itself. Give a document outside it.`)
  const line = [...(to?.tree.line ?? []), id]
  if (line.join() === tree.line.join()) return {}
  return {
    async run(writer) {
      const { kernel } = writer
      const landed = async (): Promise<boolean> => {
        const now = await kernel.call('block/getBlockInfo', { id })
        return now?.box === tree.mirror.notebook && now.path === `/${line.join('/')}.sy`
      }
      const body = { fromIDs: [id], toID: to?.id ?? tree.mirror.notebook }
      await kernel.change('filetree/moveDocsByID', body, { what: `the move of ${id}`, landed })
      writer.note('moved', { id, type: 'document', text: title })
    },
  }
}
