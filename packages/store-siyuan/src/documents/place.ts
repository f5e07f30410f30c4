import { MootError } from '@mootbook/core'
import { isBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import {
  bodyOf,
  childrenOf,
  holderOf,
  holdsBlocks,
  type Node,
  type TopNode,
  type Tree,
  treeOf,
} from './tree.js'

/** A block among its siblings. */
export interface Step {
  parent: string
  /** At the top level, the status section is among them. */
  siblings: Node[]
  node: Node
}

/** What an id names. */
export interface Place {
  id: string
  tree: Tree
  /** From the top level down to the block. Empty for the document itself. */
  steps: Step[]
}

/** Between two siblings. Without `next`, after the last. */
export interface Gap {
  parent: string
  previous: Node | undefined
  next: Node | undefined
}

function isOurs(node: Node): boolean {
  return 'ours' in node && node.ours === true
}

function notFound(id: string): MootError {
  return new MootError(
    'NOT_FOUND',
    `This KB has no document or block ${id}. Search, or read the document again, to find an id.`,
  )
}

/** An item's attributes are written before all that it holds, and any other block's after. */
function towards(id: string, top: TopNode, siblings: readonly Node[]): Node | undefined {
  const order = [...top.attributes.keys()]
  const isBefore = (node: Node): boolean => order.indexOf(node.id) < order.indexOf(id)
  return (
    siblings.find((node) => node.id === id) ??
    (siblings[0]?.type === 'item' ? siblings.findLast(isBefore) : siblings.find((node) => !isBefore(node)))
  )
}

/** Finds a document, a block or an entry's key in the notebook. What is elsewhere is not told from what is nowhere. */
export async function locate(kernel: Kernel, mirror: Mirror, id: string): Promise<Place> {
  const block = isBlockId(id) ? id : mirror.catalog.home(id)?.id
  const tree = block === undefined ? undefined : await treeOf(kernel, mirror, block)
  if (!tree) throw notFound(id)
  if (!isBlockId(id) || id === tree.ref.id) return { id: tree.ref.id, tree, steps: [] }
  const top = holderOf(tree, id)
  if (!top) throw notFound(id)
  if (top.ours) {
    const message = `${id} is part of the status section, which only the store writes. Read ${tree.ref.id}, or contest or resolve the entry.`
    throw new MootError('REFUSED', message)
  }
  const steps: Step[] = [{ parent: tree.ref.id, siblings: tree.nodes, node: top }]
  for (let node: Node = top; node.id !== id; ) {
    const siblings: Node[] = holdsBlocks(node) ? await childrenOf(kernel, node.id) : []
    const child = towards(id, top, siblings)
    if (!child) throw notFound(id)
    steps.push({ parent: node.id, siblings, node: child })
    node = child
  }
  return { id, tree, steps }
}

/** A heading and its siblings up to the next heading of the same or a higher rank. Any other block, alone. */
export function extentOf({ siblings, node }: Omit<Step, 'parent'>): Node[] {
  const { level } = node
  if (level === undefined) return [node]
  const rest = siblings.slice(siblings.indexOf(node) + 1).filter((sibling) => !isOurs(sibling))
  const end = rest.findIndex((sibling) => sibling.level !== undefined && sibling.level <= level)
  return [node, ...(end < 0 ? rest : rest.slice(0, end))]
}

export function gapAfter({ parent, siblings }: Omit<Step, 'node'>, previous: Node | undefined): Gap {
  return { parent, previous, next: siblings[previous ? siblings.indexOf(previous) + 1 : 0] }
}

export function gapBefore(step: Omit<Step, 'node'>, next: Node | undefined): Gap {
  return gapAfter(step, next ? step.siblings[step.siblings.indexOf(next) - 1] : undefined)
}

/** The start or end of a document or a section; before or after any other block. */
export function gapAt({ tree, steps }: Place, at: 'start' | 'end' = 'end'): Gap {
  const step = steps.at(-1)
  if (!step) {
    const top = { parent: tree.ref.id, siblings: tree.nodes }
    return at === 'start' ? gapBefore(top, bodyOf(tree)[0]) : gapAfter(top, bodyOf(tree).at(-1))
  }
  if (at === 'end') return gapAfter(step, extentOf(step).at(-1))
  return step.node.level === undefined ? gapBefore(step, step.node) : gapAfter(step, step.node)
}

export function isAmongItems({ previous, next }: Gap): boolean {
  return (previous ?? next)?.type === 'item'
}
