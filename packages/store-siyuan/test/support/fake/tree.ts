import { timestamp } from '../kernel.js'
import type { Inline } from './inline.js'

export interface Block {
  id: string
  /** As in the `type` column: `d`, `p`, `h`, `l`, `i`, `b`, `c`, `m`, `t`, `tb`, `s`, `html`, … */
  type: string
  subtype: string
  /** All but `id`. */
  attrs: Record<string, string>
  /** A leaf's whole text, or what opens a container: a task's box, a callout's or super block's first line. */
  text: Inline
  /** The number of an ordered list's first item. */
  start?: number
  parent?: Block
  children: Block[]
}

const CONTAINERS = ['d', 'l', 'i', 'b', 's', 'callout', 'tabs', 'tab', 'mindmap', 'mindmap_item']

export const isContainer = (block: Block) => CONTAINERS.includes(block.type)
export const isFolded = (block: Block) => block.type === 'h' && block.attrs.fold === '1'
export const walk = (block: Block): Block[] => [block, ...block.children.flatMap(walk)]
export const rootOf = (block: Block): Block => (block.parent ? rootOf(block.parent) : block)
const siblings = (block: Block) => block.parent?.children ?? []
export const position = (block: Block) => siblings(block).indexOf(block)

/** Lower is higher; what is not a heading ranks below every heading. */
const rank = (block: Block) => (block.type === 'h' ? Number(block.subtype[1]) : 7)

/** A heading is a leaf. Its section is the siblings up to the next heading of the same or a higher rank. */
export function section(heading: Block): Block[] {
  const following = siblings(heading).slice(position(heading) + 1)
  const end = following.findIndex((block) => rank(block) <= rank(heading))
  return end < 0 ? following : following.slice(0, end)
}

/** The heading whose section holds the block, else its container. */
export function outlineParent(block: Block): Block | undefined {
  const earlier = siblings(block).slice(0, position(block))
  return earlier.findLast((sibling) => rank(sibling) < rank(block)) ?? block.parent
}

export function detach(block: Block): void {
  if (block.parent) block.parent.children.splice(position(block), 1)
  block.parent = undefined
}

export function attach(parent: Block, index: number, blocks: Block[]): void {
  parent.children.splice(index, 0, ...blocks)
  for (const block of blocks) block.parent = parent
}

export function attachAfter(anchor: Block, blocks: Block[]): void {
  if (anchor.parent) attach(anchor.parent, position(anchor) + 1, blocks)
}

/** Stamps the block and all above it as changed now. */
export function touch(block: Block): void {
  const now = timestamp()
  for (let at: Block | undefined = block; at; at = outlineParent(at)) at.attrs.updated = now
}
