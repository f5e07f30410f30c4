import { newId } from '../kernel.js'
import { newBlock } from './parse.js'
import { attach, type Block, detach, walk } from './tree.js'

/** What the kernel mends in a document, unasked: empty containers, and an id that is used twice. */
export function repair(root: Block): void {
  for (const block of walk(root).reverse()) {
    if (block.children.length > 0) continue
    if (block.type === 'd' || block.type === 'i') attach(block, 0, [newBlock('p')])
    else if (block.type === 'l' || block.type === 'b') detach(block)
  }
  const seen = new Set<string>()
  for (const block of walk(root)) {
    if (seen.has(block.id)) block.id = newId()
    seen.add(block.id)
  }
}

/** In new text, a reference to a block that does not exist loses its id. */
export function cutDeadReferences(blocks: Block[], exists: (id: string) => unknown): Block[] {
  for (const { text } of blocks.flatMap(walk)) {
    for (const ref of text.refs.filter(({ id }) => !exists(id))) {
      text.markdown = text.markdown.replace(ref.markdown, () => `(( '${ref.content}'))`)
    }
    text.refs = text.refs.filter(({ id }) => exists(id))
  }
  return blocks
}
